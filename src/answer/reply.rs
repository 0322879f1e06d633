//! What a model says about its own answer: that there is none, or that something is missing.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{markers, regex};

/// Begins a reply that has no answer.
pub const NOT_FOUND: &str = "NOT FOUND";
/// Begins the line that names what else the answer needs.
pub const MISSING: &str = "MISSING";

/// The most of that line that is searched for.
const MISSING_BYTES: usize = 400;

/// A reply, with the lines that are meant for us taken out of it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reply {
    /// The Markdown that is meant for the user.
    pub text: String,
    /// Whether the model found no answer in the passages.
    pub not_found: bool,
    /// What it would need besides.
    pub missing: Option<String>,
}

impl Reply {
    /// Reads a whole reply. One that follows no format is all text.
    pub fn parse(raw: &str) -> Self {
        static LABELS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            let not_found = r"^[\s*_#]*(?:NOT[ _]FOUND|(?i:not found)[*_]*(?:[:.]|$))[\s*_:.–—-]*";
            let missing = r"(?m)(?:^[ *_>-]*Missing|[*_]*\bMISSING)[*_]*:[ *_]*(.*)$";
            [not_found, missing].map(regex)
        });
        let [not_found, missing] = &*LABELS;
        let rest = not_found.replace(raw, "");
        let wanted = missing.captures(&rest).map(|line| {
            let wanted = markers::strip(&line[1]);
            let wanted = &wanted[..wanted.floor_char_boundary(MISSING_BYTES)];
            wanted.replace(char::is_control, " ").trim_matches([' ', '.', '*', '_']).to_owned()
        });
        let is_nothing =
            |wanted: &str| matches!(&*wanted.to_lowercase(), "" | "-" | "n/a" | "none" | "nothing");
        let text = missing.replace_all(&rest, "").trim().to_owned();
        Self {
            not_found: not_found.is_match(raw) || text.is_empty(),
            missing: wanted.filter(|wanted| !is_nothing(wanted)),
            text,
        }
    }

    /// The part of an unfinished reply that can be shown: no half of a label, marker or style.
    pub fn draft(raw: &str) -> String {
        let labels = [NOT_FOUND, MISSING].map(|label| format!("{label}:"));
        let last_line = raw.rfind('\n').map_or(0, |at| at + 1);
        let begun = raw[last_line..].trim_matches(['*', ' ']);
        let in_label = labels.iter().any(|label| label.starts_with(begun));
        let mut shown = Self::parse(if in_label { &raw[..last_line] } else { raw }).text;
        let open = shown.rfind(['[', '【']).filter(|&at| !shown[at..].contains([']', '】', '\n']));
        shown.truncate(open.unwrap_or(shown.len()));
        shown.truncate(shown.trim_end_matches(['*', ' ']).len());
        if shown.matches("**").count() % 2 == 1 {
            shown.push_str("**");
        }
        shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_read_however_they_are_dressed() {
        for raw in [
            "NOT FOUND: No ratio is given.\nMISSING: current liabilities",
            "**Not found.** No ratio is given.\n\n- **Missing:** current liabilities.",
            "NOT_FOUND - No ratio is given. MISSING: current liabilities [2]",
        ] {
            let (text, missing) = ("No ratio is given.".into(), Some("current liabilities".into()));
            assert_eq!(Reply::parse(raw), Reply { text, not_found: true, missing }, "{raw}");
        }
    }

    #[test]
    fn ordinary_words_are_not_labels() {
        let raw = "Not found in nature, it is made. Two are missing: A and B.";
        assert_eq!(Reply::parse(raw), Reply { text: raw.into(), ..Reply::default() });
        assert_eq!(Reply::parse("42\nMISSING: none").missing, None);
    }

    #[test]
    fn a_draft_shows_no_half_of_anything() {
        let raw = "NOT FOUND: It is **not given** [12].\nMISSING: sales";
        for end in 0..=raw.len() {
            let draft = Reply::draft(&raw[..end]);
            assert!(!draft.contains(['N', 'M']), "{draft}");
            assert_eq!(draft.contains('['), draft.contains(']'), "{draft}");
            assert_eq!(draft.matches('*').count() % 4, 0, "{draft}");
        }
    }
}

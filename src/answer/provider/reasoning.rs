//! Open models reason aloud between tags, and not every server takes that out.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

/// A model's text as it arrives. Some chat templates put the opening tag in the prompt, so that
/// what looked like the answer turns out, at the closing tag, to have been reasoning.
#[derive(Default)]
pub struct Transcript {
    text: String,
    /// Where the answer begins, once reasoning has ended.
    answer_at: Option<usize>,
}

impl Transcript {
    pub fn push(&mut self, piece: &str) {
        let unsearched =
            self.text.floor_char_boundary(self.text.len().saturating_sub(CLOSE.len() - 1));
        self.text.push_str(piece);
        self.answer_at = self.answer_at.or_else(|| {
            let mut tags =
                self.text[unsearched..].match_indices(CLOSE).map(|(at, _)| unsearched + at);
            tags.find(|&at| is_reasoning(&self.text[..at])).map(|at| at + CLOSE.len())
        });
    }

    /// Its size, with the reasoning.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn has_reasoned(&self) -> bool {
        self.answer_at.is_some()
    }

    /// The text that is not known to be reasoning.
    pub fn answer(&self) -> &str {
        let text = self.text[self.answer_at.unwrap_or(0)..].trim_start();
        let is_reasoning = text.starts_with(OPEN) || OPEN.starts_with(text);
        if is_reasoning && !self.has_reasoned() { "" } else { text }
    }
}

/// Whether the text before a closing tag is reasoning, and not an answer that speaks of the tags.
fn is_reasoning(text: &str) -> bool {
    let mentions_them = text.ends_with('`') || text.contains(OPEN);
    text.trim_start().starts_with(OPEN) || !mentions_them
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer, which must not depend on where the text was split.
    fn answer(text: &str) -> String {
        let read = |pieces: &[&str]| {
            let mut transcript = Transcript::default();
            pieces.iter().for_each(|piece| transcript.push(piece));
            transcript.answer().to_owned()
        };
        let whole = read(&[text]);
        for (at, _) in text.char_indices() {
            assert_eq!(read(&[&text[..at], &text[at..]]), whole, "{text} at {at}");
        }
        whole
    }

    #[test]
    fn reasoning_is_dropped_with_or_without_its_opening_tag() {
        for text in ["\n<think>Größe?</think>It is 4.", "Größe, 売上?\n</think>\n\nIt is 4."]
        {
            assert_eq!(answer(text), "It is 4.");
        }
        for unfinished in ["<thi", "<think>Perhaps 5", "Perhaps 5.</think>"] {
            assert_eq!(answer(unfinished), "");
        }
    }

    #[test]
    fn an_answer_may_speak_of_the_tags() {
        for text in ["It ends at `</think>`.", "It lies between <think> and </think>, in full."] {
            assert_eq!(answer(text), text);
            assert_eq!(answer(&format!("Hm.</think>{text}")), text);
        }
    }
}

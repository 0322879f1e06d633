//! Splitting text into words, and giving each word one spelling.

use std::ops::Range;

/// Whether a character belongs to a script that is written without spaces between words.
/// Hangul counts too, since its particles are joined to the words before them.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0E01}'..='\u{0EFF}'
        | '\u{2E80}'..='\u{2FDF}'
        | '\u{3005}'
        | '\u{3041}'..='\u{30FA}'
        | '\u{30FC}'
        | '\u{3400}'..='\u{9FFF}'
        | '\u{AC00}'..='\u{D7AF}'
        | '\u{F900}'..='\u{FAFF}'
        | '\u{FF66}'..='\u{FF9F}'
        | '\u{20000}'..='\u{3FFFF}')
}

/// Whether a word is the sign that opens an item of a list.
pub fn is_bullet(text: &str) -> bool {
    matches!(
        text.parse(),
        Ok('•' | '‣' | '⁃' | '∙' | '·' | '・' | '\u{25a0}'..='\u{25ff}' | '\u{2713}'..='\u{27bf}')
    )
}

/// The raised digits, in order.
pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether a character is a raised digit, as the mark of a footnote is.
pub fn is_superscript(c: char) -> bool {
    SUPERSCRIPTS.contains(&c)
}

/// The length of a text for budgets: its spaced words, and half a word for each unspaced character.
pub fn length_in_words(text: &str) -> usize {
    let unspaced =
        if text.is_ascii() { 0 } else { text.chars().filter(|&c| is_unspaced(c)).count() };
    text.split_whitespace().count() + unspaced / 2
}

/// A word in lower case, without accents, vowel points or compatibility forms.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let optional_mark = |c: &char| matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' | '\u{640}' | '\u{64B}'..='\u{65F}');
    decomposed_without(word, optional_mark).chars().flat_map(char::to_lowercase).collect()
}

/// A word in NFC, less some of the characters of its NFKD.
#[cfg(any(feature = "full", not(target_family = "wasm")))]
fn decomposed_without(word: &str, is_dropped: impl Fn(&char) -> bool) -> String {
    use unicode_normalization::UnicodeNormalization;
    word.nfkd().filter(|c| !is_dropped(c)).nfc().collect()
}

/// The widget leaves it to the browser, since Unicode's tables would be a fifth of its download.
#[cfg(all(not(feature = "full"), target_family = "wasm"))]
fn decomposed_without(word: &str, is_dropped: impl Fn(&char) -> bool) -> String {
    let normal = |text: &str, form| String::from(js_sys::JsString::from(text).normalize(form));
    normal(&normal(word, "NFKD").replace(|c| is_dropped(&c), ""), "NFC")
}

/// The byte ranges of a text's words.
///
/// A number keeps its separators (`1,200.5`) and an abbreviation its signs (`R&D`, `U.S`). Letters
/// part from digits (`FY`, `2019`) except in short codes (`Q2`). Unspaced scripts give each
/// character and each pair, which needs no dictionary and so cannot split a query differently.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    let mut pending_pair = None;
    let mut run_end = 0;
    std::iter::from_fn(move || {
        if let Some(pair) = pending_pair.take() {
            return Some(pair);
        }
        let (skipped, first) = text[at..].char_indices().find(|&(_, c)| c.is_alphanumeric())?;
        let start = at + skipped;
        at = start + first.len_utf8();
        if is_unspaced(first) {
            let second = text[at..].chars().next().filter(|&c| is_unspaced(c));
            pending_pair = second.map(|second| start..at + second.len_utf8());
            return Some(start..at);
        }
        if start >= run_end {
            run_end = start + run_length(&text[start..]);
            if run_end - start <= LONGEST_CODE {
                at = run_end;
                return Some(start..at);
            }
        }
        let changes_kind = |c: char| c.is_alphanumeric() && c.is_numeric() != first.is_numeric();
        at = text[start..run_end].find(changes_kind).map_or(run_end, |length| start + length);
        Some(start..at)
    })
}

/// Whether a word has a capital that the start of a sentence does not explain.
pub fn has_own_capital(text: &str, word: Range<usize>) -> bool {
    let before = text[..word.start].trim_end_matches([' ', '¿', '¡']);
    let opens_sentence = before.is_empty() || before.ends_with(['.', '?', '!', '\n']);
    text[word].chars().skip(usize::from(opens_sentence)).any(char::is_uppercase)
}

/// The byte ranges of the parts of a word such as `parseHTMLPage`; none if it has only one.
pub fn camel_parts(word: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, pair) in (1..).zip(word.as_bytes().windows(2)) {
        // The last of several capitals starts a word, unless only a plural's "s" follows.
        let ends_acronym = pair[0].is_ascii_uppercase()
            && matches!(word.as_bytes().get(at + 1..at + 3), Some([b'a'..=b'z', b'a'..=b'z']));
        if pair[1].is_ascii_uppercase() && (pair[0].is_ascii_lowercase() || ends_acronym) {
            parts.push(std::mem::replace(&mut start, at)..at);
        }
    }
    parts.extend((start > 0).then_some(start..word.len()));
    parts
}

/// The combining marks that are not letters already: accents, vowel points, nuktas and viramas.
/// Unicode's whole table would add 10 kB to the widget.
fn is_mark(c: char) -> bool {
    let is_indic_sign = matches!(c, '\u{900}'..='\u{DFF}') && !matches!(c, '।' | '॥');
    is_indic_sign
        || matches!(c,
            '\u{300}'..='\u{36F}'
            | '\u{483}'..='\u{489}'
            | '\u{591}'..='\u{5AF}'
            | '\u{1039}'..='\u{103A}'
            | '\u{17C9}'..='\u{17D3}'
            | '\u{1DC0}'..='\u{1DFF}')
}

const LONGEST_CODE: usize = 3;

/// The length in bytes of the letters, digits and inner signs with which `text` starts.
fn run_length(text: &str) -> usize {
    let mut previous = ' ';
    let mut since_sign = 0;
    for (at, c) in text.char_indices() {
        let mut ahead = text[at + c.len_utf8()..].chars();
        let joins = match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' => true,
            ',' | '.' if previous.is_numeric() => ahead.next().is_some_and(char::is_numeric),
            '&' | '.' => {
                let short = since_sign <= if c == '&' { 2 } else { 1 };
                let lone_letter = ahead.next().is_some_and(char::is_alphabetic)
                    && !ahead.next().is_some_and(char::is_alphanumeric);
                short && lone_letter && previous.is_alphabetic()
            }
            _ if c.is_ascii() => false,
            _ => !is_unspaced(c) && (c.is_alphanumeric() || is_mark(c) || c == '\u{AD}'),
        };
        if !joins {
            return at;
        }
        since_sign = if c.is_alphanumeric() { since_sign + 1 } else { 0 };
        previous = c;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(text: &str) -> Vec<&str> {
        words(text).map(|range| &text[range]).collect()
    }

    #[test]
    fn keeps_numbers_and_abbreviations_whole() {
        assert_eq!(
            split("U.S. R&D rose 1,200.5, in Q2 of FY2019."),
            ["U.S", "R&D", "rose", "1,200.5", "in", "Q2", "of", "FY", "2019"]
        );
    }

    #[test]
    fn finds_the_parts_of_camel_case() {
        let parts = |word: &'static str| camel_parts(word).into_iter().map(|part| &word[part]);
        assert!(parts("parseHTMLPageById").eq(["parse", "HTML", "Page", "By", "Id"]));
        assert!(parts("URLs").chain(parts("Plain")).eq([""; 0]));
    }

    #[test]
    fn gives_characters_and_pairs_in_unspaced_scripts() {
        assert_eq!(split("PDF東京都。"), ["PDF", "東", "東京", "京", "京都", "都"]);
    }

    #[test]
    fn folds_case_accents_and_ligatures_but_not_voicing_marks() {
        assert_eq!(fold("Éﬃcace"), "efficace");
        assert_eq!(fold("ガ"), "ガ");
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn covers_every_letter_and_digit_in_order(text in "[aZé1٣ .,&東ガ\u{301}\u{AD}-]{0,24}") {
            let found: Vec<_> = words(&text).collect();
            prop_assert!(found.is_sorted_by_key(|word| word.start));
            prop_assert!(found.iter().all(|word| text.get(word.clone()).is_some_and(|word| !word.is_empty())));
            for (at, _) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
                prop_assert!(found.iter().any(|word| word.contains(&at)));
            }
        }
    }
}

//! Splitting text into words, and giving each word one spelling.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::script::{Script, is_unspaced, word_ends};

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

/// The length of a text for budgets: its spaced words, and part of a word for each unspaced character.
pub fn length_in_words(text: &str) -> usize {
    text.split_whitespace().count() + tenths(text) / 10
}

fn tenths(text: &str) -> usize {
    if text.is_ascii() { 0 } else { text.chars().map(|c| Script::of(c).tenths()).sum() }
}

/// A text in runs that count one word each, as far as that can be done without cutting any.
pub fn spaced(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut owed = 0_usize;
    let starts_run = move |word: &Range<usize>| {
        let is_due = owed >= 10 || text[..word.start].ends_with(char::is_whitespace);
        owed = owed.saturating_sub(10 * usize::from(is_due)) + tenths(&text[word.clone()]);
        is_due
    };
    let starts = words(text).filter(starts_run).map(|word| word.start);
    let bounds = chain!([0], starts, [text.len()]).dedup().tuple_windows();
    bounds.map(|(start, end)| start..start + text[start..end].trim_end().len())
}

/// A word in lower case, without accents, vowel points or compatibility forms, and with ASCII digits.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let optional_mark = |c: &char| matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' | '\u{640}' | '\u{64B}'..='\u{65F}');
    let bare = decomposed_without(word, optional_mark);
    bare.chars().map(|c| digit(c).unwrap_or(c)).flat_map(char::to_lowercase).collect()
}

/// The ASCII character for a digit of another script, or for one of Arabic's separators of digits.
pub(super) fn digit(c: char) -> Option<char> {
    const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
    match c {
        '٫' => Some('.'),
        '٬' => Some(','),
        _ => ZEROS
            .iter()
            .find_map(|&zero| char::from_digit((c as u32).checked_sub(zero as u32)?, 10)),
    }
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
/// part from digits (`FY`, `2019`) except in short codes (`Q2`). Unspaced scripts are cut by
/// dictionary.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    let mut pending = Vec::new().into_iter();
    let mut run_end = 0;
    std::iter::from_fn(move || {
        if let Some(word) = pending.next() {
            return Some(word);
        }
        let (skipped, first) = text[at..].char_indices().find(|&(_, c)| c.is_alphanumeric())?;
        let start = at + skipped;
        at = start + first.len_utf8();
        if is_unspaced(first) {
            at =
                text[start..].find(|c| !is_unspaced(c)).map_or(text.len(), |length| start + length);
            let ends = word_ends(&text[start..at]).into_iter().map(|end| start + end);
            let bounds = [start].into_iter().chain(ends).tuple_windows();
            pending = bounds.map(|(from, to)| from..to).collect_vec().into_iter();
            return pending.next();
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
pub(super) fn is_mark(c: char) -> bool {
    let is_indic_sign = matches!(c, '\u{900}'..='\u{DFF}') && !matches!(c, '।' | '॥');
    is_indic_sign
        || matches!(c,
            '\u{300}'..='\u{36F}'
            | '\u{483}'..='\u{489}'
            | '\u{591}'..='\u{5AF}'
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
            ',' | '.' | '٫' | '٬' if previous.is_numeric() => {
                ahead.next().is_some_and(char::is_numeric)
            }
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
    fn finds_the_words_of_every_script() {
        assert_eq!(split("PDFの売上は増加。"), ["PDF", "の", "売上", "は", "増加"]);
        assert_eq!(split("公司的收入增加"), ["公司", "的", "收入", "增加"]);
        assert_eq!(split("โรงงานผลิตน้ำตาล๒๐ตัน"), ["โรงงาน", "ผลิต", "น้ำตาล", "๒๐", "ตัน"]);
        assert_eq!(split("राजस्व बढ़ा। الإيرادات ١٬٢٠٠"), ["राजस्व", "बढ़ा", "الإيرادات", "١٬٢٠٠"]);
        assert_eq!(split("2019년 매출은"), ["2019", "년", "매출은"]);
    }

    #[test]
    fn a_run_cuts_no_word() {
        let text = "โรงงานผลิตน้ำตาลและไฟฟ้า for the mill";
        let runs = spaced(text).map(|run| &text[run]).collect_vec();
        assert_eq!(runs, ["โรงงาน", "ผลิต", "น้ำตาล", "และไฟฟ้า", "for", "the", "mill"]);
    }

    #[test]
    fn folds_case_accents_and_ligatures_but_not_voicing_marks() {
        assert_eq!(fold("Éﬃcace"), "efficace");
        assert_eq!(fold("ガ"), "ガ");
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn covers_every_letter_and_digit_in_order(text in "[aZé1٣ .,&東ガก\u{E48}한\u{301}\u{AD}-]{0,24}") {
            let found: Vec<_> = words(&text).collect();
            prop_assert!(found.is_sorted_by_key(|word| word.start));
            prop_assert!(found.iter().all(|word| text.get(word.clone()).is_some_and(|word| !word.is_empty())));
            for (at, _) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
                prop_assert!(found.iter().any(|word| word.contains(&at)));
            }
        }
    }
}

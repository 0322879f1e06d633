//! What a word or a short text is, judged by its characters alone.

use crate::document::numerals::parse_roman;
pub use crate::text::is_bullet;
use crate::text::quantity::CURRENCY_SIGNS;

use crate::text::{SUPERSCRIPTS, Script};
pub use crate::text::{is_right_to_left, is_superscript};

/// Whether a character belongs to a script that is written without spaces.
pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether two words meet in such a script, so that no space belongs between them.
pub fn join_unspaced(word: &str, next: &str) -> bool {
    word.ends_with(is_unspaced) && next.starts_with(is_unspaced)
}

/// The same over the end of a line. Thai has spaces, but far more lines end where there is none.
pub fn wraps_unspaced(word: &str, next: &str) -> bool {
    let is_thai = |character| Script::of(character).spaces_phrases();
    join_unspaced(word, next) || (word.ends_with(is_thai) && next.starts_with(is_thai))
}

/// The raised form of a digit; any other character as it is.
pub fn superscript(character: char) -> char {
    character.to_digit(10).map_or(character, |digit| SUPERSCRIPTS[digit as usize])
}

/// The raised forms of the first letters, which serve as marks.
pub const RAISED_LETTERS: [char; 8] = ['ᵃ', 'ᵇ', 'ᶜ', 'ᵈ', 'ᵉ', 'ᶠ', 'ᵍ', 'ʰ'];

pub fn raised_letter(letter: char) -> Option<char> {
    ('a'..).zip(RAISED_LETTERS).find(|&(plain, _)| plain == letter).map(|(_, raised)| raised)
}

/// About how many words a text has, in any script.
pub fn word_count(text: &str) -> usize {
    text.split_whitespace().count() + text.chars().filter(|&c| is_unspaced(c)).count() / 2
}

pub fn starts_lowercase(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub fn is_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.chars().filter(|c| c.is_uppercase()).count() >= 3
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(|c| matches!(c, '"' | '”' | '’' | ')') || is_superscript(c))
        .ends_with(['.', '!', '?', ':', ';', '。', '！', '？', '：', '；', '।', '؟'])
}

pub fn is_currency(text: &str) -> bool {
    text.strip_prefix(CURRENCY_SIGNS) == Some("") || matches!(text, "US$" | "$(" | "($")
}

/// Whether a word is a number as tables print them, or a dash that stands for none.
pub fn is_amount(text: &str) -> bool {
    if text.starts_with(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'N' | 'n')) {
        return false;
    }
    let bare = text.trim_matches(|c| {
        CURRENCY_SIGNS.contains(&c) || "()%+*±<>".contains(c) || is_superscript(c)
    });
    let digits = bare.trim_start_matches(['-', '−', '–', '—', '$']);
    let is_number = digits.ends_with(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'.'));
    is_number || (digits.is_empty() && !bare.is_empty()) || matches!(bare, "N/A" | "n/a" | "NM")
}

pub fn is_year(text: &str) -> bool {
    let digits = text.trim_end_matches(|c| c == '*' || is_superscript(c));
    digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

/// Whether a word is a row of dots that leads the eye to a number.
pub fn is_leader(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '.' | '·' | '…'))
}

/// Whether a word is a rule that was typed, not drawn.
pub fn is_typed_rule(text: &str) -> bool {
    text.chars().count() >= 5
        && text.chars().all(|c| matches!(c, '_' | '-' | '=' | '—' | '–' | '─'))
}

/// Whether a word can start an item of a list: a bullet, a dash, `3.`, `(b)`, `iv)` or `[12]`.
pub fn is_marker(text: &str) -> bool {
    if is_bullet(text) || matches!(text, "-" | "–" | "—" | "*" | "o" | "»" | "\u{fffd}") {
        return true;
    }
    let Some(counter) = text.strip_suffix(['.', ')', ']', '、', '）']) else { return false };
    let counter = counter.strip_prefix(['(', '[', '（']).unwrap_or(counter);
    match counter.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => true,
        digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => digits.len() <= 3,
        _ => counter.len() <= 5 && parse_roman(counter).is_some_and(|number| number < 40),
    }
}

/// How deep a section number such as `3`, `3.2.` or `A.1` is.
pub fn section_depth(word: &str) -> Option<u8> {
    let is_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let mut parts = word.strip_suffix('.').unwrap_or(word).split('.');
    let first = parts.next()?;
    let is_letter = word.len() > 1 && matches!(first.as_bytes(), [b'A'..=b'Z']);
    let rest = parts.take(6).try_fold(0, |depth, part| is_number(part).then_some(depth + 1))?;
    (is_number(first) || is_letter).then_some(rest + 1)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Captioned {
    Table,
    Figure,
    Either,
}

/// What a text captions, if it starts like "Table 2:" and not like "Table 2 shows".
pub fn caption_of(text: &str) -> Option<Captioned> {
    let name_end = text.find(|c: char| !c.is_alphabetic()).filter(|&end| end <= 12)?;
    let captioned = match text[..name_end].to_lowercase().as_str() {
        "table" | "tab" | "tabelle" | "tableau" | "tabla" | "表" => Captioned::Table,
        "figure" | "fig" | "chart" | "graph" | "diagram" | "map" | "photo" | "plate" | "figura"
        | "abbildung" | "abb" | "図" | "图" | "圖" => Captioned::Figure,
        "exhibit" => Captioned::Either,
        _ => return None,
    };
    // A document with few of them may not number them.
    if text[name_end..].starts_with(": ") && !starts_lowercase(text) {
        return Some(captioned);
    }
    let mut words = text[name_end..].trim_start_matches('.').split_whitespace();
    let number = words.next()?;
    let bare = number.trim_end_matches([':', '.']);
    let is_number = bare.chars().take(3).any(char::is_numeric)
        || parse_roman(bare).is_some() && !starts_lowercase(bare)
        || matches!(bare.as_bytes(), [b'A'..=b'Z']);
    let is_sentence = number.ends_with([',', ')'])
        || (bare == number && words.next().is_some_and(starts_lowercase));
    (is_number && !is_sentence && !starts_lowercase(text)).then_some(captioned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_amounts() {
        assert!(["1,234", "(0.5)%", "$(12)", "—", "−3.2", "12¹"].into_iter().all(is_amount));
        assert!(!["31,", "Q3", "$", "10-K", "", "1."].into_iter().any(is_amount));
    }

    #[test]
    fn knows_list_markers_and_section_numbers() {
        assert!(["•", "3.", "(b)", "iv)", "[12]"].into_iter().all(is_marker));
        assert!(!["2019.", "etc.", "mix.", "3"].into_iter().any(is_marker));
        assert_eq!(["3", "3.2.", "A.1", "A", "2019"].map(section_depth)[..3], [1, 2, 2].map(Some));
        assert_eq!(["A", "2019", "3.x"].map(section_depth), [None; 3]);
    }

    #[test]
    fn tells_a_caption_from_a_mention() {
        assert_eq!(caption_of("Table 2: Results"), Some(Captioned::Table));
        assert_eq!(caption_of("Fig. 3 Sales by region"), Some(Captioned::Figure));
        assert_eq!(caption_of("Table: Results"), Some(Captioned::Table));
        assert_eq!(["Table 2 shows the results", "Table of Contents"].map(caption_of), [None; 2]);
    }
}

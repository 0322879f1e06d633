//! Sentence boundaries.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Language, Script, Sense, Senses, fold, length_in_words, words};

/// Words whose full stop seldom ends a sentence.
const ABBREVIATIONS: &[&str] = &[
    "al", "approx", "ca", "cf", "co", "corp", "dr", "eq", "fig", "figs", "inc", "ltd", "mr", "mrs",
    "ms", "no", "nr", "pp", "prof", "sec", "st", "tab", "vol", "vs",
];

/// The fewest words before a space that is taken to end a Thai sentence, and after it.
const PHRASE_WORDS: [usize; 2] = [18, 6];

/// The byte ranges of a text's sentences, without surrounding space. Each line break ends one, so
/// the rows of a table count as sentences.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (offset, piece) in text.split_sentence_bound_indices() {
        let start = offset + piece.len() - piece.trim_start().len();
        let end = offset + piece.trim_end().len();
        match found.last_mut() {
            _ if start >= end => {}
            Some(last)
                if !text[last.end..start].contains('\n')
                    && runs_on(&text[last.clone()], &text[start..end]) =>
            {
                last.end = end;
            }
            _ => found.push(start..end),
        }
    }
    if text.is_ascii() {
        return found;
    }
    found.into_iter().flat_map(|sentence| unpunctuated(text, sentence)).collect()
}

/// Whether a text ends as a statement does.
pub fn ends_sentence(text: &str) -> bool {
    let ends = |c| ".!;。！।".contains(c) || Script::of(c).spaces_phrases();
    text.trim_end_matches(['”', '"', ')', '’', '」']).ends_with(ends)
}

/// Thai has no full stop, and puts a space after a clause or a name as it does after a sentence.
/// So one ends at the first space that leaves enough before it, unless a word joins the two sides.
fn unpunctuated(text: &str, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_thai = |c| Script::of(c).spaces_phrases();
    let is_break = move |before: &str, after: &str| {
        let joins = || {
            let first = words(after).next().map_or("", |word| &after[word]);
            Language::Thai.senses(&fold(first)).has_any(&[Sense::Joining, Sense::Of])
        };
        before.ends_with(is_thai)
            && after.starts_with(is_thai)
            && length_in_words(before) >= PHRASE_WORDS[0]
            && length_in_words(after) >= PHRASE_WORDS[1]
            && !joins()
    };
    std::iter::from_fn(move || {
        let (start, own) = (rest.start, text.get(rest.clone()).filter(|own| !own.is_empty())?);
        let mut spaces = own.match_indices(' ').map(|(at, _)| at);
        let length = spaces.find(|&at| is_break(&own[..at], &own[at + 1..])).unwrap_or(own.len());
        rest.start += length + 1;
        Some(start..start + length)
    })
}

/// Whether a piece ends in an abbreviation or an initial, or is just a list's number.
fn runs_on(piece: &str, next: &str) -> bool {
    let Some(body) = piece.strip_suffix('.') else { return false };
    let word = body.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(body);
    let is_initial = word.parse().is_ok_and(|letter: char| {
        letter.is_ascii_alphabetic() || Script::of(letter) == Script::Cyrillic
    });
    // "Im 19. Jahrhundert".
    let is_ordinal = word.len() <= 2
        && word.parse::<u8>().is_ok()
        && body.rsplit(' ').nth(1).is_some_and(|before| {
            Language::German.senses(&fold(before)).has_any(&[Sense::Determiner, Sense::Preposition])
        })
        && Language::detect(piece) == Language::German;
    // "Dec. 17", "29. August", "Rs. 5" and "5 Mio. Euro".
    let senses = |word: &str| Senses::in_any_language(&fold(word));
    let first = || senses(next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default());
    let is_in_quantity = word.len() <= 4
        && match word.parse::<u8>() {
            Ok(_) => first().has(Sense::Month) && Language::detect(piece) != Language::English,
            Err(_) if next.starts_with(char::is_numeric) => {
                senses(word).has(Sense::Month)
                    || (word.len() == 2 && senses(word).has(Sense::Currency))
            }
            Err(_) => word.len() == 3 && senses(word).has(Sense::Scale),
        };
    is_initial
        || is_ordinal
        || is_in_quantity
        || (body.len() <= 8 && !body.contains(char::is_alphabetic))
        || ABBREVIATIONS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn abbreviations_and_decimals_end_no_sentence() {
        assert_eq!(
            split("1. See Fig. 2 for the U.S. Navy. It grew 3.5%. "),
            ["1. See Fig. 2 for the U.S. Navy.", "It grew 3.5%."]
        );
    }

    #[test]
    fn nor_do_dates_and_scales() {
        for text in [
            "It fell on Dec. 17, 2018.",
            "Es sind am 29. August 5 Mio. Euro.",
            "Sie wurde im 19. Jahrhundert gebaut.",
            "Его построил Н. Тесла.",
        ] {
            assert_eq!(split(text), [text]);
        }
    }

    #[test]
    fn rows_and_ideographic_stops_do() {
        assert_eq!(split("Acme Inc.\nTotal | 5"), ["Acme Inc.", "Total | 5"]);
        assert_eq!(split("売上は増えた。利益は減った。"), ["売上は増えた。", "利益は減った。"]);
        assert_eq!(split("आय बढ़ी। लाभ घटा।"), ["आय बढ़ी।", "लाभ घटा।"]);
        assert_eq!(split("هل زادت؟ نعم."), ["هل زادت؟", "نعم."]);
    }

    #[test]
    fn a_thai_sentence_ends_at_a_space_but_not_at_a_number_or_a_conjunction() {
        let first = "โรงงานแห่งนี้สร้างขึ้นริมแม่น้ำเพื่อผลิตน้ำตาลและไฟฟ้าให้กับชาวบ้านในหมู่บ้านใกล้เคียงจำนวน 200 คน \
                     และยังคงเปิดดำเนินการอยู่จนถึงทุกวันนี้";
        let second = "เขื่อนถูกรื้อถอนเมื่อปีที่แล้วเพื่อให้ปลาว่ายผ่านได้";
        assert_eq!(split(&[first, second].join(" ")), [first, second]);
    }
}

//! Sentence boundaries.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Language, Sense, Senses, fold};

/// Words whose full stop seldom ends a sentence.
const ABBREVIATIONS: &[&str] = &[
    "al", "approx", "ca", "cf", "co", "corp", "dr", "eq", "fig", "figs", "inc", "ltd", "mr", "mrs",
    "ms", "no", "nr", "pp", "prof", "sec", "st", "tab", "vol", "vs",
];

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
    found
}

/// Whether a piece ends in an abbreviation or an initial, or is just a list's number.
fn runs_on(piece: &str, next: &str) -> bool {
    let Some(body) = piece.strip_suffix('.') else { return false };
    let word = body.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(body);
    let is_initial = word.len() == 1 && word.starts_with(char::is_alphabetic);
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
        for text in ["It fell on Dec. 17, 2018.", "Es sind am 29. August 5 Mio. Euro."] {
            assert_eq!(split(text), [text]);
        }
    }

    #[test]
    fn rows_and_ideographic_stops_do() {
        assert_eq!(split("Acme Inc.\nTotal | 5"), ["Acme Inc.", "Total | 5"]);
        assert_eq!(split("売上は増えた。利益は減った。"), ["売上は増えた。", "利益は減った。"]);
    }
}

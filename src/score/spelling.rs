//! Guessing what a mistyped word was meant to be.

use itertools::Itertools;

use super::Source;
use super::question::Word;
use crate::solve::Ranked;
use crate::text::{Analyzer, Language, Term, fold};

/// Shorter words are too often one slip away from an unrelated one, such as "horse" from "house".
const LEAST_LETTERS: usize = 6;
const LEAST_TO_REPLACE: usize = 8;
const MOST_LETTERS: usize = 24;
/// How many letters a suffix such as "ish" has at most.
const LONGEST_SUFFIX: usize = 3;
/// In how many passages a stem is looked up for its spelling.
const MOST_PASSAGES: usize = 64;

/// For a word that no source has, the nearby one that they use most, as they spell it.
pub fn correction(word: &Word, language: Language, sources: &[Source]) -> Option<Word> {
    let uses = |term: Term| -> usize {
        sources.iter().map(|source| source.segment.postings.of(term).len()).sum()
    };
    let typed = word.term?;
    // A document in another language has the word under another stem.
    let may_have = |Source { segment, .. }: &Source| {
        segment.language != language || segment.holders_elsewhere(typed) > 0
    };
    if uses(typed) > 0 || !word.senses.is_empty() || sources.iter().any(may_have) {
        return None;
    }
    let mut analyzer = Analyzer::new(language);
    let typed = word.text.to_lowercase();
    let mut near = near_spellings(&typed);
    // One more letter makes another word of a common one, as in "charger".
    near.retain(|near| word.is_proper || typed.strip_suffix('r') != Some(near));
    let known = near.iter().filter_map(|text| Some((text, analyzer.term(text)?)));
    let known = known.filter(|&(_, term)| uses(term) > 0);
    known.best_first(|&(_, term)| uses(term) as f32).find_map(|(near, term)| {
        let texts = sources.iter().flat_map(|Source { segment, .. }| {
            segment.postings.of(term).iter().map(|posting| &segment.node(posting.node).text)
        });
        let text = texts.take(MOST_PASSAGES).find_map(|text| {
            let tokens = analyzer.tokens(text).into_iter().filter(|token| token.term == term);
            tokens.map(|token| &text[token.range]).find(|printed| is_form_of(near, printed))
        })?;
        // Stemmers leave many endings of other languages, and another ending is no slip to tell of.
        let is_inflected = language != Language::English
            && typed.starts_with(&near[..near.len() - 1])
            && typed.len() <= near.len() + 1;
        let text = if is_inflected { &word.text } else { text };
        Some(Word { text: text.to_owned(), term: Some(term), ..word.clone() })
    })
}

/// Whether a printed word is this spelling, give or take a last letter. A shared stem is too little:
/// "adversing" has that of "adversely".
fn is_form_of(spelling: &str, printed: &str) -> bool {
    let printed = fold(printed);
    let ending = printed.strip_prefix(spelling).or(spelling.strip_prefix(&printed));
    ending.is_some_and(|ending| ending.len() <= 1)
}

/// The spellings that are one slip or one suffix away from a word in Latin letters. Its first letter
/// is trusted.
fn near_spellings(word: &str) -> Vec<String> {
    let length = word.len();
    if !(LEAST_LETTERS..=MOST_LETTERS).contains(&length)
        || !word.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return Vec::new();
    }
    let roots = (length - LONGEST_SUFFIX).max(LEAST_LETTERS)..length - 1;
    let mut spellings = roots.map(|end| word[..end].to_owned()).collect_vec();
    for at in 1..length {
        let (before, letter, after) = (&word[..at], &word[at..=at], &word[at + 1..]);
        spellings.push([before, after].concat());
        if let Some((next, rest)) = after.split_at_checked(1) {
            spellings.push([before, next, letter, rest].concat());
        }
        for other in 'a'..='z' {
            spellings.push(format!("{before}{other}{letter}{after}"));
            if length >= LEAST_TO_REPLACE {
                spellings.push(format!("{before}{other}{after}"));
            }
        }
    }
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slip_is_undone_in_long_words_only() {
        for slip in ["harbuor", "harbourr", "harbor"] {
            assert!(near_spellings(slip).iter().any(|near| near == "harbour"), "{slip}");
        }
        assert!(near_spellings("sedimant").iter().any(|near| near == "sediment"));
        assert!(near_spellings("horse").is_empty() && near_spellings("größer").is_empty());
    }

    #[test]
    fn a_shared_stem_makes_no_correction() {
        assert!(is_form_of("sediment", "Sediments") && is_form_of("harbours", "harbour"));
        assert!(near_spellings("greenish").iter().all(|near| !is_form_of(near, "gree")));
        assert!(!is_form_of("adversing", "adversely") && !is_form_of("camparan", "campo"));
    }
}

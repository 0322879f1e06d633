//! Guessing what a mistyped word was meant to be.

use super::Source;
use super::question::Word;
use crate::text::{Analyzer, Language, Term};

/// Shorter words are too often one slip away from an unrelated one, such as "horse" from "house".
const LEAST_LETTERS: usize = 6;
const LEAST_TO_REPLACE: usize = 8;
const MOST_LETTERS: usize = 24;

/// Replaces a word that no source has with the nearby spelling that they use most.
pub fn correct(word: &mut Word, language: Language, sources: &[Source]) {
    let uses = |term: Term| -> usize {
        sources.iter().map(|source| source.segment.postings.of(term).len()).sum()
    };
    // A document in another language has the word under another stem.
    if uses(word.term) > 0 || sources.iter().any(|source| source.segment.language != language) {
        return;
    }
    let mut analyzer = Analyzer::new(language);
    let known = near_spellings(&word.text).into_iter().filter_map(|text| {
        let term = analyzer.term(&text)?;
        Some((uses(term), text, term)).filter(|&(uses, ..)| uses > 0)
    });
    if let Some((_, text, term)) = known.max_by_key(|&(uses, ..)| uses) {
        (word.text, word.term) = (text, term);
    }
}

/// The spellings that are one slip away from a word in Latin letters. Its first letter is trusted.
fn near_spellings(word: &str) -> Vec<String> {
    let length = word.len();
    if !(LEAST_LETTERS..=MOST_LETTERS).contains(&length)
        || !word.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return Vec::new();
    }
    let mut spellings = Vec::new();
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
}

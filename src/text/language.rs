//! Telling languages apart by their function words, which are also the words that search ignores.

use itertools::Itertools;
use rust_stemmers::Algorithm;
use serde::{Deserialize, Serialize};

use super::lexicon::LEXICONS;
use super::{Sense, fold, has_own_capital, is_unspaced, words};

/// A language whose words are stemmed, or [`Language::Other`].
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Language {
    #[default]
    English,
    German,
    French,
    Spanish,
    Italian,
    Portuguese,
    Dutch,
    Swedish,
    Polish,
    Russian,
    /// Any other script. Its Latin words, being mostly English, are stemmed as such.
    Other,
}

/// By how many votes a short text must prefer another language to the one that is expected.
const CONFIDENT_LEAD: usize = 2;

impl Language {
    /// The language of most of a text. English wins ties.
    pub fn detect(text: &str) -> Self {
        let folded = words(text).map(|range| fold(&text[range])).collect_vec();
        // Single letters are as often variables or list markers.
        let voters = folded.iter().filter(|word| word.len() > 1).counts();
        let votes = |language: Self| {
            // A table may have no function word, but "Tausend" tells as much.
            let is_own = |word: &str| match language.senses(word) {
                senses if senses.has(Sense::Scale) => {
                    word.len() > 3 && Self::English.senses(word).is_empty()
                }
                senses => senses.has(Sense::Function),
            };
            let own = voters.iter().filter(|(word, _)| is_own(word));
            own.map(|(_, count)| count).sum()
        };
        Self::elected(&folded, votes)
    }

    /// The language of a question or another short text: the one that is `expected`, unless the
    /// text clearly has another. Names cast no vote, so "MIT license" is not German.
    pub fn of_short(text: &str, expected: Self) -> Self {
        let all = words(text).collect_vec();
        let folded = all.iter().map(|word| fold(&text[word.clone()])).collect_vec();
        let is_name = |at: usize| has_own_capital(text, all[at].clone());
        let voters = (0..all.len()).filter(|&at| !is_name(at) && folded[at].len() > 1);
        let voters = voters.map(|at| folded[at].as_str()).unique().collect_vec();
        let votes = |language: Self| {
            let senses = voters.iter().map(|word| language.senses(word)).collect_vec();
            let count = |sense| senses.iter().filter(|senses| senses.has(sense)).count();
            // A request such as "Zusammenfassung" has no function word to go by.
            let is_request = senses.iter().all(|senses| !senses.is_empty())
                && count(Sense::Overview) + count(Sense::Continuing) > 0;
            count(Sense::Function)
                + count(Sense::Interrogative)
                + CONFIDENT_LEAD * usize::from(is_request)
        };
        let language = Self::elected(&folded, votes);
        let is_by_script = matches!(language, Self::Russian | Self::Other)
            || (expected == Self::Russian && text.is_ascii());
        let is_confident = is_by_script || votes(language) >= votes(expected) + CONFIDENT_LEAD;
        if is_confident { language } else { expected }
    }

    /// The language with most votes, unless most of the words are in another script.
    fn elected(folded: &[String], votes: impl Fn(Self) -> usize) -> Self {
        let (mut latin, mut other) = (0, 0);
        for first in folded.iter().filter_map(|word| word.chars().next()) {
            match first {
                // Each unspaced character gives two words, and a real word has about two characters.
                _ if is_unspaced(first) => other += 1,
                '\u{370}'.. => other += 4,
                _ if first.is_alphabetic() => latin += 4,
                _ => {}
            }
        }
        let spaced = LEXICONS.iter().map(|&(language, _)| language).filter(|&it| it != Self::Other);
        match spaced.rev().max_by_key(|&language| votes(language)) {
            Some(Self::Russian) => Self::Russian,
            Some(language) if latin >= other => language,
            _ => Self::Other,
        }
    }

    /// Whether `1,5` is one and a half, and `1.500` fifteen hundred.
    pub fn has_decimal_comma(self) -> bool {
        !matches!(self, Self::English | Self::Other)
    }

    pub(super) fn stemmer(self) -> Option<Algorithm> {
        Some(match self {
            Self::English | Self::Other => Algorithm::English,
            Self::German => Algorithm::German,
            Self::French => Algorithm::French,
            Self::Spanish => Algorithm::Spanish,
            Self::Italian => Algorithm::Italian,
            Self::Portuguese => Algorithm::Portuguese,
            Self::Dutch => Algorithm::Dutch,
            Self::Swedish => Algorithm::Swedish,
            Self::Russian => Algorithm::Russian,
            Self::Polish => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_languages_apart() {
        for (text, language) in [
            ("What was the revenue in 2019?", Language::English),
            ("Wie hoch war der Umsatz im Jahr 2019?", Language::German),
            ("Quel est le chiffre d'affaires de la société ?", Language::French),
            ("¿Cuáles son los ingresos del año?", Language::Spanish),
            ("Какая была выручка за год?", Language::Russian),
            ("2019年の売上高はいくらですか", Language::Other),
            ("Revenue 2019", Language::English),
        ] {
            assert_eq!(Language::detect(text), language, "{text}");
        }
    }

    #[test]
    fn a_short_text_has_the_expected_language_unless_it_clearly_has_another() {
        for text in
            ["MIT license terms", "die casting", "Los Angeles to Las Vegas", "EN 1090", "2019"]
        {
            assert_eq!(Language::of_short(text, Language::English), Language::English, "{text}");
        }
        for text in ["Wo steht das Haus?", "Warum?", "Zusammenfassung"] {
            assert_eq!(Language::of_short(text, Language::English), Language::German, "{text}");
        }
        assert_eq!(Language::of_short("Umsatz in 2019", Language::German), Language::German);
        assert_eq!(Language::of_short("What is Umsatz?", Language::German), Language::English);
    }
}

//! One lexicon for each language: the words that rules know, and what each can mean.
//!
//! An entry is a [`Sense`] and its words, folded as [`fold`](super::fold) leaves them. In the list,
//! `/` parts the spellings of one word, `_` joins a phrase, and `+s` adds a form with that ending.

mod asian;
mod english;
mod germanic;
mod romance;
mod sense;
mod slavic;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::sense::{LabelKind, Sense, Senses};
use super::{Language, is_unspaced};

type Lexicon = &'static [(Sense, &'static str)];

/// In the order in which languages win ties.
pub const LEXICONS: [(Language, Lexicon); 11] = [
    (Language::English, english::ENGLISH),
    (Language::German, germanic::GERMAN),
    (Language::French, romance::FRENCH),
    (Language::Spanish, romance::SPANISH),
    (Language::Italian, romance::ITALIAN),
    (Language::Portuguese, romance::PORTUGUESE),
    (Language::Dutch, germanic::DUTCH),
    (Language::Swedish, germanic::SWEDISH),
    (Language::Polish, slavic::POLISH),
    (Language::Russian, slavic::RUSSIAN),
    (Language::Other, asian::ASIAN),
];

/// A word or phrase, filed under its first word.
struct Entry {
    language: Language,
    /// The words that follow in a phrase. In unspaced scripts each character is one.
    rest: Vec<&'static str>,
    senses: Senses,
}

static ENTRIES: LazyLock<FxHashMap<String, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<String, Vec<Entry>>::default();
    for (language, lexicon) in LEXICONS {
        for &(sense, list) in lexicon {
            for (rank, word) in (0..).zip(list.split(' ')) {
                let senses = Senses::of(sense, rank);
                for spelling in word.split('/') {
                    let (phrase, ending) = spelling.split_once('+').unwrap_or((spelling, ""));
                    let mut parts = phrase.split('_').flat_map(|p| p.split_inclusive(is_unspaced));
                    let first = parts.next().unwrap_or_default();
                    let longer = (!ending.is_empty()).then(|| [first, ending].concat());
                    for form in longer.into_iter().chain([first.to_owned()]) {
                        let entry = Entry { language, rest: parts.clone().collect(), senses };
                        entries.entry(form).or_default().push(entry);
                    }
                }
            }
        }
    }
    entries
});

fn entries(folded: &str) -> impl Iterator<Item = &'static Entry> + Clone + use<> {
    ENTRIES.get(folded).into_iter().flatten()
}

impl Senses {
    /// What a folded word can mean in any language. For names such as "Tabelle 3", whose number
    /// rules out a chance likeness.
    pub fn in_any_language(folded: &str) -> Self {
        let (first, rest) = match folded.chars().next().filter(|&first| is_unspaced(first)) {
            Some(first) => folded.split_at(first.len_utf8()),
            None => (folded, ""),
        };
        let own = entries(first).filter(|entry| entry.rest.concat() == rest);
        own.map(|entry| entry.senses).fold(Self::default(), Self::union)
    }
}

impl Language {
    /// What a folded word can mean in this language.
    pub fn senses(self, folded: &str) -> Senses {
        let own = entries(folded).filter(|entry| entry.rest.is_empty() && self.has(entry));
        own.map(|entry| entry.senses).fold(Senses::default(), Senses::union)
    }

    /// The senses of each of some folded words. Those of a phrase go to all its words.
    pub fn senses_of_each(self, folded: &[&str]) -> Vec<Senses> {
        let mut all = vec![Senses::default(); folded.len()];
        for (at, word) in folded.iter().enumerate() {
            let follows = |entry: &&Entry| folded[at + 1..].starts_with(&entry.rest);
            for entry in entries(word).filter(|entry| self.has(entry)).filter(follows) {
                let phrase = &mut all[at..=at + entry.rest.len()];
                phrase.iter_mut().for_each(|senses| *senses = senses.union(entry.senses));
            }
        }
        all
    }

    /// The other names of what a folded word or phrase names.
    pub fn aliases(self, folded: &str) -> impl Iterator<Item = &'static str> {
        let things = english::ALIASES.iter().filter(move |_| self == Self::English);
        let names = things.filter(move |names| names.contains(&folded)).copied().flatten();
        names.copied().filter(move |&name| name != folded)
    }

    /// Words in other scripts mix with English ones, and can be mistaken for none.
    fn has(self, entry: &Entry) -> bool {
        let language = if self == Self::Other { Self::English } else { self };
        entry.language == language || entry.language == Self::Other
    }
}

#[cfg(test)]
mod tests {
    use super::super::fold;
    use super::*;

    #[test]
    fn every_word_is_folded_and_has_one_rank() {
        for (word, entries) in &*ENTRIES {
            for entry in entries {
                let is_folded = |part: &str| !part.is_empty() && fold(part) == part;
                assert!(is_folded(word) && entry.rest.iter().copied().all(is_folded), "{word}");
                let twins = entries.iter().filter(|other| {
                    (other.language, &other.rest) == (entry.language, &entry.rest)
                        && other.senses.is_ranked()
                });
                assert!(twins.count() <= 1, "{word}");
            }
        }
    }

    #[test]
    fn a_word_has_its_senses_only_in_its_own_language() {
        assert!(Language::German.senses("mit").has(Sense::Function));
        assert_eq!(Language::English.senses("mit"), Senses::default());
        assert_eq!(Language::Spanish.senses("once").rank(Sense::Cardinal), Some(11));
        assert_eq!(Language::English.senses("once").rank(Sense::Cardinal), None);
    }

    #[test]
    fn a_phrase_gives_its_sense_to_all_its_words() {
        let percent = |words| -> Vec<bool> {
            Language::English.senses_of_each(words).iter().map(|s| s.has(Sense::Percent)).collect()
        };
        assert_eq!(percent(&["per", "cent", "per", "share"]), [true, true, false, false]);
    }
}

//! One lexicon for each language: the words that rules know, and what each can mean.
//!
//! An entry is a [`Sense`] and its words, which match whatever [`fold`]s to the same. In the list,
//! `/` parts the spellings of one word, `_` joins a phrase, in which `*` is any word, and `+s` adds
//! a form with that ending.

mod arabic;
mod east_asian;
mod english;
mod germanic;
mod hindi;
mod romance;
mod sense;
mod slavic;
mod south_east_asian;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::sense::{LabelKind, Sense, Senses};
use super::{Language, fold, is_unspaced};

type Lexicon = &'static [(Sense, &'static str)];

/// In the order in which languages win ties.
pub const LEXICONS: [(Language, Lexicon); 17] = [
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
    (Language::Vietnamese, south_east_asian::VIETNAMESE),
    (Language::Thai, south_east_asian::THAI),
    (Language::Arabic, arabic::ARABIC),
    (Language::Hindi, hindi::HINDI),
    (Language::Chinese, east_asian::CHINESE),
    (Language::Japanese, east_asian::JAPANESE),
    (Language::Korean, east_asian::KOREAN),
];

/// The most characters of an entry in an unspaced script.
const LONGEST_UNSPACED: usize = 12;
/// Into how many words a dictionary cuts one at most.
const LONGEST_CUT: usize = 4;

/// A word or phrase, filed under its first word.
struct Entry {
    language: Language,
    /// The words that follow in a phrase.
    rest: Vec<String>,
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
                    let mut parts = phrase.split('_');
                    let first = parts.next().unwrap_or_default();
                    let longer = (!ending.is_empty()).then(|| fold(&[first, ending].concat()));
                    for form in longer.into_iter().chain([fold(first)]) {
                        let rest = parts.clone().map(fold).collect();
                        let entry = Entry { language, rest, senses };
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
        union(entries(folded))
    }
}

/// The bytes of the longest word of any lexicon with which an unspaced text starts.
pub fn longest_opening(text: &str) -> Option<usize> {
    let letters = text.char_indices().take_while(|&(_, c)| is_unspaced(c)).take(LONGEST_UNSPACED);
    let ends = letters.map(|(at, letter)| at + letter.len_utf8());
    ends.filter(|&end| ENTRIES.contains_key(&text[..end])).last()
}

/// The senses of those entries that are single words.
fn union(entries: impl Iterator<Item = &'static Entry>) -> Senses {
    let words = entries.filter(|entry| entry.rest.is_empty());
    words.map(|entry| entry.senses).fold(Senses::default(), Senses::union)
}

impl Language {
    /// What a folded word can mean in this language, or in the English that is mixed with it.
    pub fn senses(self, folded: &str) -> Senses {
        union(entries(folded).filter(|entry| self.has(entry)))
    }

    /// The same without that English.
    pub(super) fn own_senses(self, folded: &str) -> Senses {
        union(entries(folded).filter(|entry| entry.language == self))
    }

    /// The senses of each of some folded words. Those of a phrase go to all its words, and in an
    /// unspaced script any entry is one that a dictionary may have cut.
    pub fn senses_of_each(self, folded: &[&str]) -> Vec<Senses> {
        let mut all = vec![Senses::default(); folded.len()];
        let mut give = |words: std::ops::RangeInclusive<usize>, given: Senses| {
            all[words].iter_mut().for_each(|senses| *senses = senses.union(given));
        };
        for (at, word) in folded.iter().enumerate() {
            let follows = |entry: &&Entry| {
                folded[at + 1..].get(..entry.rest.len()).is_some_and(|next| {
                    entry.rest.iter().zip(next).all(|(own, word)| own == word || own == "*")
                })
            };
            for entry in entries(word).filter(|entry| self.has(entry)).filter(follows) {
                give(at..=at + entry.rest.len(), entry.senses);
            }
            let run = folded[at..].iter().take_while(|word| word.starts_with(is_unspaced));
            for last in at + 1..at + run.take(LONGEST_CUT).count() {
                give(at..=last, self.senses(&folded[at..=last].concat()));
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

    fn has(self, entry: &Entry) -> bool {
        entry.language == self || (entry.language == Self::English && self.borrows_english())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_folded_and_has_one_rank() {
        for (word, entries) in &*ENTRIES {
            for entry in entries {
                let is_folded = |part: &String| !part.is_empty() && fold(part) == *part;
                assert!(is_folded(word) && entry.rest.iter().all(is_folded), "{word}");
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

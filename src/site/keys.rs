//! What postings are filed under. Indexing and asking share these functions.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::address;
use crate::text::{Analyzer, Language, Term, camel_parts, crc32, fold, is_unspaced, words};

/// The most keys that are looked up for one question, since each may cost a download.
const MAX_SOUGHT: usize = 40;
/// What a whole identifier, and a pair of words in a heading, count beside a word.
const IDENTIFIER_WEIGHT: f32 = 0.6;
const PAIR_WEIGHT: f32 = 0.3;

/// The hash of a word, an identifier, a pair of words or an address. Its first number decides the
/// shard, so that keys which are sought together can be stored together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(#[serde(with = "postcard::fixint::le")] u32, u16);

impl Key {
    fn of(kind: u8, text: &str) -> Self {
        Self(crc32(text.as_bytes()), kind.into())
    }

    pub(super) fn word(term: Term) -> Self {
        Self(u64::from(term) as u32, 0)
    }

    /// The key of all the parts of a page.
    pub fn page(path: &str) -> Self {
        Self::of(1, address::page(path))
    }

    /// The key of the page at an address that is relative to the site's root.
    pub fn page_at(url: &str) -> Self {
        Self::page(&address::decode(url))
    }

    /// The key by which links lead to a section.
    #[cfg(feature = "full")]
    pub(super) fn section(url: &str) -> Self {
        Self::of(2, url)
    }

    /// The key of this word together with another.
    fn beside(self, other: &str) -> Self {
        Self(self.0, crc32(other.as_bytes()) as u16 | 4)
    }

    pub(super) fn shard(self, shards: usize) -> usize {
        self.0 as usize % shards
    }
}

/// A key that a question looks up.
#[derive(Debug, Clone, PartialEq)]
pub struct Sought {
    pub key: Key,
    /// How much it counts, before its rarity is known.
    pub weight: f32,
    /// Its term, if it is a single word.
    pub term: Option<Term>,
}

impl Sought {
    /// The keys of a question, in each of the site's languages.
    pub fn in_question(question: &str, languages: &[Language]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let mut add = |key, weight, term| {
            if all.len() < MAX_SOUGHT && all.iter().all(|known| known.key != key) {
                all.push(Self { key, weight, term });
            }
        };
        for key in identifiers(question) {
            add(key, IDENTIFIER_WEIGHT, None);
        }
        let mut analyzers: Vec<_> = languages.iter().copied().map(Analyzer::new).collect();
        for term in analyzers.iter_mut().flat_map(|analyzer| analyzer.terms(question)) {
            add(Key::word(term), 1.0, Some(term));
        }
        for key in analyzers.iter_mut().flat_map(|analyzer| pairs(question, analyzer)) {
            add(key, PAIR_WEIGHT, None);
        }
        all
    }
}

/// The keys of whole identifiers, whatever their case and signs: of each name that has several
/// words, and of each two names that a `.` or `::` joins.
pub fn identifiers(text: &str) -> Vec<Key> {
    let is_within = |c: char| (c.is_alphanumeric() && !is_unspaced(c)) || "_-.:".contains(c);
    let key = |names: &[&str]| Key::of(3, &fold(&names.concat()).replace(['_', '-'], ""));
    let mut keys = Vec::new();
    for run in text.split(|c| !is_within(c)) {
        let mut previous = None;
        for name in run.split(['.', ':']).filter(|name| name.contains(char::is_alphabetic)) {
            if name.contains(['_', '-']) || !camel_parts(name).is_empty() {
                keys.push(key(&[name]));
            }
            keys.extend(previous.replace(name).map(|previous| key(&[previous, name])));
        }
    }
    keys
}

/// The keys of neighbouring words. Function words count here, since headings such as "The with
/// statement" turn on them.
pub fn pairs(text: &str, analyzer: &mut Analyzer) -> Vec<Key> {
    let all: Vec<Range<usize>> = words(text).collect();
    let pair = |two: &[Range<usize>]| {
        let (first, second) = (&text[two[0].clone()], &text[two[1].clone()]);
        match (analyzer.term(first), analyzer.term(second)) {
            (Some(first), Some(second)) => {
                Some(Key::word(first).beside(&u64::from(second).to_string()))
            }
            (None, Some(second)) if !is_article(first) => {
                Some(Key::word(second).beside(&fold(first)))
            }
            _ => None,
        }
    };
    all.windows(2).filter_map(pair).collect()
}

fn is_article(word: &str) -> bool {
    ["a", "an", "the", "i"].iter().any(|article| word.eq_ignore_ascii_case(article))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_match_across_styles_and_by_their_ends() {
        assert_eq!(identifiers("read_to_string()"), identifiers("Call readToString."));
        assert_eq!(identifiers("os.path.join")[1..], identifiers("Path::join"));
        assert!(identifiers("Plain words. Version 3.11: none").is_empty());
    }

    #[test]
    fn a_pair_lies_in_the_shard_of_its_word() {
        let sought = Sought::in_question("the with statement", &[Language::English]);
        let [word, pair] = &sought[..] else { panic!("{sought:?}") };
        assert_ne!(word.key, pair.key);
        assert_eq!(word.key.shard(97), pair.key.shard(97));
    }
}

//! Words, terms, sentences and quantities. Indexing and querying share this one path.

mod checksum;
mod language;
mod lexicon;
pub mod quantity;
mod script;
mod sentences;
mod terms;
mod words;

pub(crate) use self::checksum::crc32;
pub use self::language::Language;
pub use self::lexicon::{LabelKind, Sense, Senses};
pub use self::script::{Script, is_right_to_left, is_unspaced};
pub use self::sentences::{ends_sentence, sentences};
pub use self::terms::{Analyzer, Term, Token};
pub use self::words::{
    SUPERSCRIPTS, camel_parts, fold, has_own_capital, is_bullet, is_superscript, length_in_words,
    spaced, words,
};

/// Whether two parts of one text share a byte.
pub fn overlap(a: &std::ops::Range<usize>, b: &std::ops::Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Compiles a pattern of our own.
pub fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the pattern is valid")
}

//! Whether the words that a reply quotes are in its sources.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::answer::markdown::{Line, LineKind};
use crate::answer::regex;
use crate::text::fold;

/// Whether a text has a quote's words, in their order. An ellipsis stands for any others.
pub fn holds(text: &str, quote: &str) -> bool {
    let text = letters(text);
    let mut pieces = quote.split('…').flat_map(|piece| piece.split("...")).map(letters);
    let rest = |rest: usize, piece: String| Some(rest + text[rest..].find(&piece)? + piece.len());
    pieces.try_fold(0, rest).is_some()
}

/// The bytes between each pair of quotation marks, or all of a block quote.
pub fn quotes(line: &Line) -> Vec<Range<usize>> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"„([^“”]+)[“”]|“([^”]+)”|«([^»]+)»|「([^」]+)」|\B"([^"]+)""#));
    let inner = |found: regex_lite::Captures| Some(found.iter().skip(1).flatten().next()?.range());
    let marked = QUOTED.captures_iter(&line.text).filter_map(inner).collect_vec();
    let whole = (line.kind == LineKind::Quote && marked.is_empty()).then_some(0..line.text.len());
    let has_words = |quote: &Range<usize>| line.text[quote.clone()].contains(char::is_alphabetic);
    let all = marked.into_iter().chain(whole);
    all.filter(|quote| line.kind != LineKind::Code && has_words(quote)).collect()
}

/// What is left of a text without case, accents, spaces and punctuation, which copying changes.
/// A decimal point stays.
fn letters(text: &str) -> String {
    let folded = fold(text);
    let in_number = |at: usize| {
        folded[..at].ends_with(char::is_numeric) && folded[at + 1..].starts_with(char::is_numeric)
    };
    let kept =
        folded.char_indices().filter(|&(at, c)| c.is_alphanumeric() || (c == '.' && in_number(at)));
    kept.map(|(_, character)| character).collect()
}

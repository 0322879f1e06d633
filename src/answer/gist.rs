//! An answer in one line, as a grid has room for.

use itertools::Itertools;

use super::{BodyBlock, Citation, Span, Style};
use crate::text::length_in_words;

/// The most words of a model's that count as a short answer.
const SHORT_WORDS: usize = 12;

/// What a reply opens with, and what bears that out.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Gist {
    pub text: String,
    /// Whether it is the few words that answer, and not a sentence that has them.
    pub is_short: bool,
    /// Its position among the reply's citations.
    pub citation: Option<usize>,
}

impl Gist {
    /// That of the blocks that quote one finding, which may have a `short` answer.
    pub fn quoted(blocks: &[BodyBlock], citations: &[Citation], short: Option<&str>) -> Self {
        let spans = || blocks.iter().flat_map(BodyBlock::spans);
        let is_plain = |span: &&Span| !matches!(span, Span::Text { style: Style::Strong, .. });
        let citation = cited(spans().skip_while(is_plain)).chain(cited(spans())).next();
        let line = |block: &BodyBlock| match block {
            BodyBlock::Table { .. } => {
                let rows = cited(block.spans()).filter_map(|at| citations.get(at)?.table.as_ref());
                rows.map(|row| &row.text).join("; ")
            }
            _ => words(block.spans()),
        };
        let text = short.map_or_else(|| blocks.iter().map(line).join(" "), str::to_owned);
        Self { text, is_short: short.is_some(), citation }
    }

    /// That of what a model wrote: its opening, with any list that this leads to.
    pub fn written(blocks: &[BodyBlock]) -> Self {
        let is_item = |block: &&BodyBlock| matches!(block, BodyBlock::Item { .. });
        let mut rest = blocks.iter().skip_while(|block| matches!(block, BodyBlock::Heading { .. }));
        let opening = rest.next().into_iter().chain(rest.take_while(is_item));
        let text = opening.map(|block| words(block.spans())).join(" ");
        let is_short = length_in_words(&text) <= SHORT_WORDS;
        let text = if is_short { text.trim_end_matches('.').to_owned() } else { text };
        Self { text, is_short, citation: cited(blocks.iter().flat_map(BodyBlock::spans)).next() }
    }

    /// That of an answer in several parts.
    pub fn joined(parts: Vec<Self>) -> Self {
        Self {
            text: parts.iter().map(|part| &part.text).join("; "),
            is_short: parts.iter().all(|part| part.is_short),
            citation: parts.first().and_then(|first| first.citation),
        }
    }
}

fn cited<'a>(spans: impl IntoIterator<Item = &'a Span>) -> impl Iterator<Item = usize> {
    spans.into_iter().filter_map(|span| match span {
        Span::Citation { index } => Some(*index),
        Span::Text { .. } => None,
    })
}

fn words(spans: Vec<&Span>) -> String {
    let texts = spans.into_iter().filter_map(|span| match span {
        Span::Text { text, .. } => Some(text.as_str()),
        Span::Citation { .. } => None,
    });
    texts.collect::<String>().split_whitespace().join(" ")
}

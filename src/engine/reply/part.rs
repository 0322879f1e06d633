//! A quoted reply for a host that shows whole passages, and so not the body's own quotes.

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use crate::answer::{Body, BodyBlock, Span};

/// Passages, and what leads to them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct ReplyPart {
    /// A short answer, the part of the question that is served, or a doubt. It cites nothing.
    pub lead: Vec<BodyBlock>,
    /// The positions of its passages among the reply's citations.
    pub passages: Vec<usize>,
}

impl ReplyPart {
    /// A part for each run of short answers and notes, with what is cited from there to the next.
    pub(super) fn all(Body { blocks, citations, .. }: &Body) -> Vec<Self> {
        // Neighbouring citations of one passage are shown as one.
        let position =
            |index: usize| citations[..=index].chunk_by(|a, b| a.number == b.number).count() - 1;
        let part = |blocks: &[BodyBlock]| {
            let cited = blocks.iter().flat_map(BodyBlock::spans).filter_map(|span| match span {
                Span::Citation { index } => Some(position(*index)),
                Span::Text { .. } => None,
            });
            let lead = blocks.iter().filter_map(as_lead).collect();
            Self { lead, passages: cited.unique().collect() }
        };
        let is_lead = |block: &BodyBlock| as_lead(block).is_some();
        let parts = blocks.chunk_by(|block, next| is_lead(block) || !is_lead(next)).map(part);
        parts.filter(|part| *part != Self::default()).collect()
    }
}

/// The block without its citations, if it is in our own words.
fn as_lead(block: &BodyBlock) -> Option<BodyBlock> {
    let words = |spans: &[Span]| {
        spans.iter().filter(|span| matches!(span, Span::Text { .. })).cloned().collect()
    };
    match block {
        BodyBlock::Short { spans } => Some(BodyBlock::Short { spans: words(spans) }),
        BodyBlock::Note { spans } => Some(BodyBlock::Note { spans: words(spans) }),
        _ => None,
    }
}

//! From evidence to an answer: prompts, model APIs, checked citations, quotes and the gate.

mod body;
mod check;
mod cite;
mod follow_up;
mod gate;
mod gist;
mod instructions;
mod markdown;
mod marked;
mod markers;
mod notices;
mod phrases;
mod pictures;
mod prompt;
pub mod provider;
pub mod quote;
mod render;
mod reply;
mod setting;
mod summary;
mod support;
mod table_quote;

pub use self::body::{Body, BodyBlock, Check, Citation, Locate, Span, Style};
pub use self::cite::Checker;
pub use self::follow_up::{Exchange, Reading, Subject};
pub use self::gate::{Finding, Gate, consistency};
pub use self::gist::Gist;
pub use self::notices::{Notice, corrections, no_answer, with_corrections};
pub use self::pictures::Picture;
pub use self::prompt::{Brief, Task};
pub use self::reply::Reply;
pub use self::setting::Shelf;
pub use self::summary::summary;
pub use self::support::{never_mentioned, seems_answerable};
pub use self::table_quote::TableQuote;
use crate::text::regex;

/// Evidence of our own making, for the tests of this module.
#[cfg(test)]
fn passages(texts: &[&str]) -> Vec<crate::select::Evidence> {
    let passage = |(page, text): (u32, &&str)| crate::select::Evidence {
        file: "report.pdf".to_owned(),
        passage: page,
        page,
        label: page.to_string(),
        text: (*text).to_owned(),
        ..Default::default()
    };
    (101..).zip(texts).map(passage).collect()
}

/// A passage that is a table with one header row, cut as a document's would be.
#[cfg(test)]
fn table_passage(title: &str, rows: &[&[&str]]) -> crate::select::Evidence {
    use crate::document::{Block, BlockKind, Document, Page, Table};
    let rows = rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
    let title = Some(title.to_owned()).filter(|title| !title.is_empty());
    let mut table = Table { rows, header_rows: 1, title, ..Table::default() };
    table.find_unit();
    let blocks = vec![Block::new(table.text(), BlockKind::Table(table))];
    let pages = vec![Page { number: 1, blocks, ..Page::default() }];
    let node =
        crate::graph::Passages::of(&Document { pages, ..Document::default() }).nodes.remove(0);
    let crate::graph::Node { modality, title, lead, table, text, .. } = node;
    crate::select::Evidence { modality, title, lead, table, ..passages(&[&text]).remove(0) }
}

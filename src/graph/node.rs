//! The unit of evidence.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::TableRows;
use crate::document::{Block, BlockId, Rect};

/// What a node is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Modality {
    /// A passage of whole sentences.
    #[default]
    Text,
    /// A group of a table's rows, under its title and header.
    Table,
    /// A picture or chart, with its caption and labels.
    Figure,
}

/// Whether a node is content, or apparatus that matches many questions and answers few.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Body,
    /// The first occurrence of a running header or footer.
    Running,
    /// Part of a table of contents.
    Contents,
    /// Part of a bibliography.
    Bibliography,
}

/// A piece of a node's text that was copied from a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Origin {
    /// The byte offset of its start in the node's text.
    pub start: u32,
    /// The byte offset of its end.
    pub end: u32,
    /// The block.
    pub block: BlockId,
    /// The byte offset of its start in the block's text.
    pub offset: u32,
    /// Whether the block is code, in which a full stop or a line break ends no sentence.
    #[serde(skip)]
    pub is_code: bool,
}

impl Origin {
    /// The bytes of the block of code, among some spans, that holds a byte of the node's text.
    pub(crate) fn code_at(spans: &[Self], at: usize) -> Option<Range<usize>> {
        let code = spans.iter().filter(|span| span.is_code);
        code.map(|span| span.start as usize..span.end as usize).find(|code| code.contains(&at))
    }

    /// The bytes of the block's text that this span has of a range of the node's text.
    pub fn in_block(&self, range: Range<usize>) -> Option<Range<usize>> {
        let (start, end) = (range.start.max(self.start as usize), range.end.min(self.end as usize));
        let shift = |at: usize| at - self.start as usize + self.offset as usize;
        (start < end).then(|| shift(start)..shift(end))
    }
}

/// A passage, a group of table rows or a figure. It lies on one page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub modality: Modality,
    pub role: Role,
    /// The physical page, from 1.
    pub page: u32,
    /// The innermost section that holds it.
    pub section: Option<u32>,
    /// Its text, with a line for each block or table row.
    pub text: String,
    /// How many leading bytes of the text are a heading, title or caption.
    pub title: u32,
    /// How many leading bytes are that or a table's header.
    pub lead: u32,
    pub rect: Rect,
    /// Where its text is printed.
    pub spans: Vec<Origin>,
    /// Its cells, if it is part of a table.
    pub table: Option<TableRows>,
    /// The address of its picture, if that is a file of its own.
    #[serde(skip)]
    pub picture: Option<String>,
}

impl Node {
    pub fn title(&self) -> &str {
        &self.text[..self.title as usize]
    }

    /// The block that its last line came from: for a table or figure, the thing itself.
    pub fn last_block(&self) -> Option<BlockId> {
        self.spans.last().map(|span| span.block)
    }

    /// Adds a line that has no place of its own on the page.
    pub(super) fn push_line(&mut self, line: &str) {
        if !self.text.is_empty() && !line.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(line);
    }

    /// Adds part of a block's text as a line.
    pub(super) fn push_span(&mut self, id: BlockId, block: &Block, range: Range<usize>) {
        let (offset, length) = (range.start as u32, range.len() as u32);
        self.push_line(&block.text[range]);
        let (end, is_code) = (self.text.len() as u32, block.is_code());
        self.spans.push(Origin { start: end - length, end, block: id, offset, is_code });
    }

    /// Marks all the text so far as its title.
    pub fn end_title(&mut self) {
        self.title = self.text.len() as u32;
        self.lead = self.title;
    }
}

//! An answer as it is shown: text with styles, checks and citations, and no markup left in it.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::TableQuote;
use super::render::Format;
use crate::document::Rect;
use crate::index::DocumentId;
use crate::select::Evidence;

/// The content of an answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Body {
    /// The whole as plain text, in which `[n]` cites the `n`th passage of the evidence.
    pub text: String,
    /// The whole with its structure.
    pub blocks: Vec<BodyBlock>,
    /// What [`Span::Citation`] refers to, in order of first use.
    pub citations: Vec<Citation>,
}

/// A paragraph or other unit of an answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BodyBlock {
    /// Running text.
    Paragraph {
        /// Its content.
        spans: Vec<Span>,
    },
    /// The answer in a few words, which the blocks after it bear out.
    Short {
        /// Its content.
        spans: Vec<Span>,
    },
    /// Our own words about what follows: the part of the question that it serves, or a doubt.
    Note {
        /// Its content.
        spans: Vec<Span>,
    },
    /// A heading.
    Heading {
        /// Its content.
        spans: Vec<Span>,
    },
    /// An item of a list. Items that follow each other form one list.
    Item {
        /// How deeply it is nested, from 0.
        depth: u32,
        /// Its number, if the list has numbers.
        number: Option<u32>,
        /// Its content.
        spans: Vec<Span>,
    },
    /// Words taken from a document.
    Quote {
        /// Its content.
        spans: Vec<Span>,
    },
    /// Preformatted text.
    Code {
        /// Its content.
        spans: Vec<Span>,
    },
    /// A table.
    Table {
        /// The rows, each a list of cells. The first is the header.
        rows: Vec<Vec<Vec<Span>>>,
        /// The title and unit of the table that the rows are quoted from.
        #[tsify(optional)]
        caption: Option<String>,
        /// The unit alone.
        #[tsify(optional)]
        unit: Option<String>,
        /// The phrase that the headers after the first all begin with, which can span them instead.
        #[tsify(optional)]
        spanning: Option<String>,
    },
}

/// A run of text in one style, or a citation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Span {
    /// Text, to be shown as it is.
    Text {
        /// The characters.
        text: String,
        /// How to set them.
        style: Style,
        /// What became of checking them, if they are a number or a quote.
        check: Option<Check>,
    },
    /// A citation of what precedes it.
    Citation {
        /// Its position in [`Body::citations`].
        index: usize,
    },
}

/// How text is set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// As usual.
    #[default]
    Plain,
    /// In bold.
    Strong,
    /// In italics.
    Emphasis,
    /// In a fixed-width font.
    Code,
    /// As TeX, within the line.
    Math,
    /// As TeX, on a line of its own.
    DisplayMath,
}

/// How a number or quote in an answer stands to the passages that it cites, from the best to
/// the worst.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Check {
    /// It is in their text.
    Quoted,
    /// It follows from numbers that are.
    Derived {
        /// The calculation, such as `(120 − 100) / 100`.
        working: String,
    },
    /// It is not in their text, but the model also saw a picture of them.
    Picture,
    /// Nothing that was cited bears it out.
    Unverified,
}

/// The part of a passage that supports a claim.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Citation {
    /// The passage's position in the evidence, from 1: the `n` of `[n]`.
    pub number: usize,
    /// The document's id.
    pub document: DocumentId,
    /// The document's name.
    pub file: String,
    /// The physical page, from 1.
    pub page: u32,
    /// The page's number as printed.
    pub label: String,
    /// The sentence or row; for a figure, all of its text.
    pub quote: String,
    /// Its bytes in the passage's text.
    #[serde(skip)]
    pub(crate) range: Range<usize>,
    /// The same as cells under their headers, if it is part of a table.
    pub table: Option<TableQuote>,
    /// Where that is on the page.
    pub rects: Vec<Rect>,
    /// Whether the model gave no citation, and this one was found by comparing words.
    pub inferred: bool,
    /// Whether its claim holds a number or quote that is [`Check::Unverified`].
    pub unverified: bool,
}

/// Finds the boxes on a page that cover some bytes of a passage.
pub type Locate<'a> = &'a dyn Fn(&Evidence, Range<usize>) -> Vec<Rect>;

impl Citation {
    pub(crate) fn new(
        evidence: &[Evidence],
        at: usize,
        part: Range<usize>,
        locate: Locate,
    ) -> Self {
        let passage = &evidence[at];
        Self {
            number: at + 1,
            document: passage.document.clone(),
            file: passage.file.clone(),
            page: passage.page,
            label: passage.label.clone(),
            quote: passage.text[part.clone()].to_owned(),
            range: part.clone(),
            table: TableQuote::of(passage, &part),
            rects: locate(passage, part),
            inferred: false,
            unverified: false,
        }
    }
}

impl Span {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::Text { text: text.into(), style: Style::Plain, check: None }
    }

    pub(crate) fn emphasised(text: &str) -> Self {
        Self::Text { text: text.into(), style: Style::Emphasis, check: None }
    }
}

impl Body {
    pub(crate) fn new(blocks: Vec<BodyBlock>, citations: Vec<Citation>) -> Self {
        let numbers = citations.iter().map(|citation| citation.number).collect_vec();
        Self { text: Format::Plain.write(&blocks, &numbers), blocks, citations }
    }

    /// Blocks as Markdown, with nothing in it that a viewer would load or run. `numbers` has what
    /// each of their citations is to be called.
    pub fn markdown(blocks: &[BodyBlock], numbers: &[usize]) -> String {
        Format::Markdown.write(blocks, numbers)
    }

    /// Each number and quote that was checked, with the outcome.
    pub fn checks(&self) -> impl Iterator<Item = (&str, &Check)> {
        self.blocks.iter().flat_map(BodyBlock::spans).filter_map(|span| match span {
            Span::Text { text, check, .. } => Some((text.as_str(), check.as_ref()?)),
            Span::Citation { .. } => None,
        })
    }
}

impl BodyBlock {
    pub(crate) fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Paragraph { spans }
            | Self::Short { spans }
            | Self::Note { spans }
            | Self::Heading { spans }
            | Self::Item { spans, .. }
            | Self::Quote { spans }
            | Self::Code { spans } => spans.iter().collect(),
            Self::Table { rows, .. } => rows.iter().flatten().flatten().collect(),
        }
    }
}

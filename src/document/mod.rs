//! A document as layout analysis leaves it: pages of blocks in reading order.

mod markup;
pub(crate) mod numerals;
pub(crate) mod profile;
mod rect;
mod table;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::markup::{BlockType, SiteBlock};
pub use self::profile::Profile;
pub use self::rect::Rect;
pub(crate) use self::table::{CELL_SEPARATOR, row_in_words, shared_opening};
pub use self::table::{CellSpan, Table};
use crate::diagnostic::Warning;

/// Everything read from one file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Document {
    /// The title, from the metadata or the first page.
    pub title: Option<String>,
    /// The authors, from the metadata or the first page.
    pub authors: Vec<String>,
    /// The company or body that issued it.
    pub organisation: Option<String>,
    /// Its date or the end of its period, as in [`Profile::date`].
    pub date: Option<String>,
    /// What it is, such as `annual report` or `paper`.
    pub kind: Option<String>,
    /// Every page, readable or not, so that page `n` is `pages[n - 1]`.
    pub pages: Vec<Page>,
    /// The file's bookmarks or, without any, its headings.
    pub outline: Vec<OutlineEntry>,
    /// What could not be read.
    pub warnings: Vec<Warning>,
}

impl Document {
    /// What its first pages say that it is.
    pub fn profile(&self) -> Profile {
        Profile {
            title: self.title.clone(),
            authors: self.authors.clone(),
            organisation: self.organisation.clone(),
            date: self.date.clone(),
            kind: self.kind.clone(),
        }
    }

    /// The page with this physical number, from 1.
    pub fn page(&self, number: u32) -> Option<&Page> {
        self.pages.get((number as usize).checked_sub(1)?)
    }

    /// The block with this id.
    pub fn block(&self, id: BlockId) -> Option<&Block> {
        self.page(id.page)?.blocks.get(id.index as usize)
    }

    /// Every block, in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        self.pages.iter().flat_map(|page| {
            let ids = (0..).map(|index| BlockId { page: page.number, index });
            ids.zip(&page.blocks)
        })
    }
}

/// One page of a file, or one section of a site.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Page {
    /// Its position, from 1. In a file, that is the physical number.
    pub number: u32,
    /// How a reader finds it.
    #[serde(skip)]
    pub anchor: Anchor,
    /// The number as printed, such as `iv`; the physical one if none is known.
    pub label: String,
    /// The displayed width, in points.
    pub width: f32,
    /// The displayed height, in points.
    pub height: f32,
    /// Where the text came from.
    pub source: TextSource,
    /// The content, in reading order.
    pub blocks: Vec<Block>,
    /// The clickable areas.
    pub links: Vec<Link>,
}

/// How a reader finds a page. Only files are stored, so this never is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// By counting the pages of its file.
    #[default]
    Numbered,
    /// At this address, relative to the root of its site.
    Address(String),
}

impl Anchor {
    /// The physical number of the page at this position, if it has one.
    pub(crate) fn number(&self, position: u32) -> Option<u32> {
        (*self == Self::Numbered).then_some(position)
    }

    /// The address of the page at this position. Browsers' PDF viewers understand `#page=3`.
    pub(crate) fn url(&self, position: u32) -> String {
        match self {
            Self::Numbered => format!("#page={position}"),
            Self::Address(url) => url.clone(),
        }
    }
}

/// Where a page's text came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum TextSource {
    /// The file's own text.
    #[default]
    Embedded,
    /// The page is a picture that OCR has yet to read.
    AwaitingOcr,
    /// OCR read some or all of it.
    Ocr,
    /// The page could not be read; a warning says why.
    Unreadable,
}

/// A block's place in its document.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify,
)]
pub struct BlockId {
    /// The physical page, from 1.
    pub page: u32,
    /// The position among the page's blocks.
    pub index: u32,
}

/// A paragraph, heading, table, figure or other unit of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Block {
    /// What the block is.
    pub kind: BlockKind,
    /// Its text. Wrapped lines are joined. A table's is [`Table::text`], and a figure has the
    /// labels inside it.
    pub text: String,
    /// Its box.
    pub rect: Rect,
    /// Where each word of `text` is printed, in the order of the text.
    pub words: Vec<Word>,
    /// How it is marked up, if it is from a web page.
    #[serde(skip)]
    pub markup: Option<Box<SiteBlock>>,
}

impl Block {
    /// A block that has no place on a page yet.
    pub fn new(text: String, kind: BlockKind) -> Self {
        Self { kind, text, rect: Rect::default(), words: Vec::new(), markup: None }
    }

    pub(crate) fn is_code(&self) -> bool {
        self.kind == BlockKind::Code
            || self.markup.as_ref().is_some_and(|markup| markup.kind == BlockType::Code)
    }

    /// The boxes that cover a byte range of the text, one for each printed line.
    pub fn line_rects(&self, range: Range<usize>) -> Vec<Rect> {
        let is_covered =
            |word: &&Word| (word.start as usize) < range.end && range.start < word.end as usize;
        let mut lines: Vec<Rect> = Vec::new();
        for &Word { rect, .. } in self.words.iter().filter(is_covered) {
            match lines.last_mut() {
                Some(line) if line.overlap_y(rect) > 0.5 * line.height().min(rect.height()) => {
                    *line = line.union(rect);
                }
                _ => lines.push(rect),
            }
        }
        lines
    }
}

/// A run of a block's text that is printed in one piece. A hyphenated word is two of these.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Word {
    /// The byte offset of its start in the block's text.
    pub start: u32,
    /// The byte offset of its end.
    pub end: u32,
    /// Its box.
    pub rect: Rect,
}

impl Word {
    /// The same word after `bytes` have been inserted before it.
    #[must_use]
    pub(crate) fn shifted(self, bytes: u32) -> Self {
        Self { start: self.start + bytes, end: self.end + bytes, ..self }
    }
}

/// The role of a block.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum BlockKind {
    /// A heading.
    Heading {
        /// The depth in the hierarchy, from 1.
        level: u8,
    },
    /// Running text.
    Paragraph,
    /// One item of a list, with its marker.
    ListItem,
    /// The caption of a table or figure.
    Caption,
    /// A note at the foot of the page.
    Footnote,
    /// A table.
    Table(Table),
    /// A picture or chart.
    Figure(Figure),
    /// Text that repeats at the top of pages.
    Header,
    /// Text that repeats at the foot of pages, or a page number.
    Footer,
    /// Entries of a table of contents.
    Contents,
    /// Entries of a bibliography.
    Bibliography,
    /// A listing, whose text keeps its line ends and indents.
    Code,
}

impl BlockKind {
    pub(crate) fn is_running(&self) -> bool {
        matches!(self, Self::Header | Self::Footer)
    }

    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Heading { .. } => "heading",
            Self::Paragraph => "paragraph",
            Self::ListItem => "list_item",
            Self::Caption => "caption",
            Self::Footnote => "footnote",
            Self::Table(_) => "table",
            Self::Figure(_) => "figure",
            Self::Header => "header",
            Self::Footer => "footer",
            Self::Contents => "contents",
            Self::Bibliography => "bibliography",
            Self::Code => "code",
        }
    }
}

/// A picture or chart. The block's box is the crop to show a model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Figure {
    /// Its caption.
    pub caption: Option<BlockId>,
}

/// A clickable area of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Link {
    /// The area.
    pub rect: Rect,
    /// Where it leads.
    pub target: LinkTarget,
}

/// Where a link leads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum LinkTarget {
    /// A place in the same document.
    Internal(Destination),
    /// An `http`, `https` or `mailto` address.
    External(String),
}

/// A place in a document.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Destination {
    /// The physical page, from 1.
    pub page: u32,
    /// The distance from the top of the page, in points.
    pub y: f32,
}

/// A line of the outline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct OutlineEntry {
    /// Its text.
    pub title: String,
    /// The depth in the hierarchy, from 1.
    pub level: u8,
    /// Where it leads.
    pub destination: Destination,
}

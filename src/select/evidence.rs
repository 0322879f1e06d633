//! What selection returns: the evidence, and the reasons for it.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use crate::document::{Anchor, Profile, Rect};
use crate::graph::{Modality, Origin, Role, TableRow, TableRows};
use crate::index::DocumentId;
use crate::score::{Alias, Link, MainPoint, Scores, SoughtWord, Trial};
use crate::solve::flow::Network;
use crate::text::{Language, sentences};

/// The evidence for one question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Selection {
    /// The passages: those that the user marked, and then the others, best first.
    pub evidence: Vec<Evidence>,
    /// The paths of the flow, in the order in which the replicator game left them. Only the flow selector has any.
    pub chains: Vec<Chain>,
    /// The parts of the question. The first is the whole of it, except in an overview.
    pub aspects: Vec<AspectFlow>,
    /// The share of the budget that reached evidence. It is 1 for the other selectors.
    pub saturation: f32,
    /// The share of the routed flow that took paths of several passages.
    pub chained_share: f32,
    /// The words that were searched for.
    pub words: Vec<SoughtWord>,
    /// The other names that the documents have for things in the question.
    #[serde(skip)]
    pub(crate) aliases: Vec<Alias>,
    /// Pages, figures, tables and sections that the question names and no document has.
    pub not_found: Vec<String>,
    /// Whether the question is about whole documents, pages or sections, which the evidence samples.
    pub overview: bool,
    /// How many scanned pages of the searched documents OCR had yet to read.
    pub unread_pages: u32,
    /// What System 2 changed before this pass. Empty in a first pass.
    pub edits: Vec<Edit>,
    /// The network that the flow selector solved.
    #[serde(skip)]
    pub network: Option<Network>,
    /// What the weights of links are fitted to, if the tuning asks for it.
    #[serde(skip)]
    pub(crate) trials: Vec<Trial>,
}

impl Selection {
    /// Keeps the evidence at these positions, in this order, and the chains that stay whole.
    pub(crate) fn rearrange(&mut self, order: &[usize]) {
        self.evidence = order.iter().map(|&at| std::mem::take(&mut self.evidence[at])).collect();
        self.chains.retain_mut(|chain| {
            chain.steps.iter_mut().all(|step| {
                let at = order.iter().position(|&old| old == step.evidence as usize);
                at.map(|at| step.evidence = at as u32).is_some()
            })
        });
    }

    /// The evidence that the user marked.
    pub fn marked(&self) -> &[Evidence] {
        &self.evidence[..self.evidence.partition_point(|passage| passage.marked)]
    }
}

/// A passage, group of table rows or figure that was chosen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Evidence {
    /// Its document.
    pub document: DocumentId,
    /// That document's name.
    pub file: String,
    /// What that document is.
    #[serde(skip)]
    pub profile: Arc<Profile>,
    /// Its number among the document's passages, which is the same in both passes.
    pub passage: u32,
    /// The position of its page, from 1. In a file, that is the physical number.
    pub page: u32,
    /// How a reader finds that page.
    #[serde(skip)]
    pub anchor: Anchor,
    /// The page's number as printed.
    pub label: String,
    /// The language of its document.
    #[serde(skip)]
    pub language: Language,
    /// Whether its document's `camelCase` words are found by their parts too.
    #[serde(skip)]
    pub splits_camels: bool,
    /// The headings above it, outermost first.
    pub headings: Vec<String>,
    /// The headings that are lines of its text.
    #[serde(skip)]
    pub(crate) own_headings: Vec<String>,
    /// Whether it is content or apparatus.
    #[serde(skip)]
    pub(crate) role: Role,
    /// What it is.
    pub modality: Modality,
    /// Its text, with a line for each block or table row. A picture may have none.
    pub text: String,
    /// How many leading bytes of the text are a heading, title or caption.
    pub title: u32,
    /// How many leading bytes are that or a table's header.
    pub lead: u32,
    /// Its cells, if it is part of a table.
    pub table: Option<TableRows>,
    /// Its most telling sentence or row or, if it is marked, all the marked words.
    pub summary: String,
    /// What it holds of the main points, in an overview.
    #[serde(skip)]
    pub(crate) points: Vec<MainPoint>,
    /// Its most telling words.
    pub keywords: Vec<String>,
    /// Its box. For a table it is that of the whole table, unless it is marked.
    pub rect: Rect,
    /// The address of its picture, if that is a file of its own.
    #[serde(skip)]
    pub picture: Option<String>,
    /// Whether its page is a scan.
    pub scanned: bool,
    /// Where its text is printed.
    pub spans: Vec<Origin>,
    /// Why it was chosen.
    pub why: Why,
    /// Whether the user marked it. It then holds only the marked words, rows or picture, and the
    /// whole passage of the same number may follow.
    pub marked: bool,
    /// The positions of the columns that are marked of its rows, unless all are.
    #[serde(skip)]
    pub marked_columns: Vec<usize>,
    /// The row and column of the report's own figure, if the question is only that row's label.
    #[serde(skip)]
    pub(crate) line_item: Option<(usize, usize)>,
    /// The region that the user drew, if this is the first passage in it.
    #[serde(skip)]
    pub region: Option<Rect>,
}

impl Evidence {
    /// The physical number of its page, if it has one.
    pub(crate) fn page_number(&self) -> Option<u32> {
        self.anchor.number(self.page)
    }

    /// Whether any of these is the same passage, whatever it was chosen for.
    pub(crate) fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.document == self.document && other.passage == self.passage)
    }

    /// The position among some passages of the one that leads to it, and the name by which it does.
    pub(crate) fn referrer(&self, among: &[Self]) -> Option<(usize, &str)> {
        let Referrer { document, passage, name } = self.why.led_by.as_ref()?;
        Some((
            among.iter().position(|it| it.document == *document && it.passage == *passage)?,
            name,
        ))
    }

    /// Whether another is the same passage with the same words.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.is_among(std::slice::from_ref(other))
            && self.marked == other.marked
            && self.text == other.text
    }

    /// The heading that a byte of its text lies in.
    pub(crate) fn heading_at(&self, at: usize) -> Option<&str> {
        let line =
            self.text[self.text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next()?;
        self.own_headings.iter().map(String::as_str).find(|&heading| heading == line)
    }

    /// Whether a block of code starts within these bytes.
    pub(crate) fn has_code(&self, bytes: &Range<usize>) -> bool {
        self.spans.iter().any(|span| span.is_code && bytes.contains(&(span.start as usize)))
    }

    /// The bytes of what can be quoted from it: its sentences and blocks of code, or a table's
    /// title and rows.
    pub fn units(&self) -> Vec<Range<usize>> {
        let Some(table) = &self.table else {
            let whole = |own: Range<usize>| Origin::code_at(&self.spans, own.start).unwrap_or(own);
            return sentences(&self.text).into_iter().map(whole).dedup().collect();
        };
        let mut units = sentences(&self.text[..self.title as usize]);
        units.extend(table.rows.iter().map(TableRow::range));
        units
    }
}

/// The reasons for one piece of evidence. Its paths are the [`Chain`]s that step on it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Why {
    /// Its signals, and the scores made of them.
    pub scores: Scores,
    /// The share of the budget that flowed through it.
    pub flow: f32,
    /// The passage that names it in the first chain to reach it, if any does.
    #[serde(skip)]
    pub(crate) led_by: Option<Referrer>,
}

/// A passage, and the name by which it leads to another.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Referrer {
    pub document: DocumentId,
    pub passage: u32,
    pub name: String,
}

/// A path of the flow through one or more passages.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Chain {
    /// The part of the question that it serves, as an index of [`Selection::aspects`].
    pub aspect: u32,
    /// Its passages, in the order of the flow.
    pub steps: Vec<Step>,
    /// The share of the budget that took it.
    pub flow: f32,
    /// Its share of the population when the replicator game ended.
    pub share: f32,
}

impl Chain {
    /// The links between its passages, in order.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.steps.iter().filter_map(|step| step.via.as_ref())
    }
}

/// One passage of a chain.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Step {
    /// The passage, as an index of [`Selection::evidence`].
    pub evidence: u32,
    /// The link that led here. The first step has none.
    pub via: Option<Link>,
}

/// A part of the question, and how well it was served.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct AspectFlow {
    /// Its words, or the name of its page, section or document.
    pub text: String,
    /// The share of its own budget that reached evidence.
    pub saturation: f32,
}

/// A change that System 2 made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Twice as many passages became sources, and twice as many links were followed.
    Widened,
    /// This many passages became dearer to end at.
    Reweighted(u32),
    /// The reader found this name, and chains were led on by it.
    Followed(String),
    /// This was searched for as a further part of the question.
    Sought(String),
}

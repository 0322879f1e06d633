//! From marks on pages to the words, rows and pictures that lie under them.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Focus, Mark};
use crate::document::{Block, BlockId, BlockKind, Document, Page, Rect, Word, row_in_words};
use crate::graph::{Modality, Node, Origin, Role, TableRow, lines};
use crate::index::{DocumentId, Segment};
use crate::text::overlap;

/// How much of a picture a region must cover, or the picture of the region, to be about it.
const PICTURE_SHARE: f32 = 0.25;

/// What a focus marks of its document.
#[derive(Debug, Clone)]
pub struct Marking {
    pub document: DocumentId,
    /// Mark by mark: a picture first, and then the words in reading order.
    pub passages: Vec<Marked>,
}

/// Marked words, rows or a picture, from one node.
#[derive(Debug, Clone)]
pub struct Marked {
    /// That node or, for a mark that lies outside all, the nearest.
    pub node: u32,
    /// The marked words, rows or picture alone.
    pub excerpt: Node,
    /// The columns that are marked of those rows, unless all are.
    pub columns: Vec<usize>,
    /// The region that was drawn. Only the first passage in it has it.
    pub region: Option<Rect>,
}

impl Marking {
    /// A mark on a page that the document lacks marks nothing.
    pub fn new(focus: &Focus, document: &Document, segment: &Segment) -> Self {
        let on_pages = focus.marks.iter().filter_map(|mark| {
            let page = document.page(mark.page)?;
            let nodes = segment.pages.get(mark.page as usize - 1)?.nodes.clone();
            MarkedPage { mark, page, segment, nodes, seen: FxHashSet::default() }.passages()
        });
        Self { document: focus.document.clone(), passages: on_pages.flatten().collect() }
    }
}

impl Marked {
    fn new(node: u32, excerpt: Node) -> Self {
        Self { node, excerpt, columns: Vec::new(), region: None }
    }

    /// These runs of a node's text, if there are any.
    fn text(id: u32, node: &Node, runs: &[Run]) -> Option<Self> {
        let rect = Rect::around(runs.iter().map(|run| run.rect))?;
        let excerpt = node.excerpt(runs.iter().map(|run| run.bytes.clone()));
        Some(Self::new(id, Node { rect, ..excerpt }))
    }

    /// The rows that these runs touch, if there are any.
    fn rows(id: u32, node: &Node, title: &[Range<usize>], runs: &[Run]) -> Option<Self> {
        let cells = runs.iter().filter(|run| !run.is_in_title(node));
        let rect = Rect::around(cells.clone().map(|run| run.rect))?;
        let parts = cells.map(|run| run.bytes.clone()).collect_vec();
        let excerpt = Node { rect, ..node.rows_at(&parts, title)? };
        Some(Self { columns: columns_at(node, &parts), ..Self::new(id, excerpt) })
    }

    /// The words by which to find more about it. A table's head would find all its other rows.
    pub fn topic(&self) -> &str {
        let Node { text, table, lead, .. } = &self.excerpt;
        if table.is_some() { &text[*lead as usize..] } else { text }
    }

    /// The marked words on one line. Cells come with their labels and headers.
    pub fn words(&self) -> String {
        let Node { text, table, .. } = &self.excerpt;
        let Some(table) = table else { return text.replace('\n', " ") };
        let is_said = |at| at == 0 || self.columns.is_empty() || self.columns.contains(&at);
        let in_words = |row: &TableRow| {
            let cells = row.labelled(text).into_iter().enumerate();
            let said = cells.map(|(at, cell)| if is_said(at) { cell } else { String::new() });
            row_in_words(&table.columns, &said.collect_vec())
        };
        table.rows.iter().map(in_words).join(" · ")
    }
}

impl Mark {
    fn is_region(&self) -> bool {
        self.lines.is_empty()
    }

    /// Boxes of neighbouring lines overlap, so a word counts only if its centre is marked.
    fn holds(&self, word: &Word) -> bool {
        let holds = |area: &Rect| area.holds_centre_of(word.rect);
        holds(&self.rect) && (self.is_region() || self.lines.iter().any(holds))
    }

    fn is_on_picture(&self, node: &Node) -> bool {
        let least = PICTURE_SHARE * self.rect.area().min(node.rect.area());
        self.is_region()
            && node.modality == Modality::Figure
            && self.rect.shared_area(node.rect) > least
    }
}

/// Marked words that follow each other.
struct Run {
    /// Their bytes in a node's text.
    bytes: Range<usize>,
    rect: Rect,
}

/// One mark, while the nodes of its page are gone through.
struct MarkedPage<'a> {
    mark: &'a Mark,
    page: &'a Page,
    segment: &'a Segment,
    nodes: Range<u32>,
    /// Where the spans so far start in their blocks. Each group of a table's rows repeats its head.
    seen: FxHashSet<(BlockId, u32)>,
}

impl<'a> MarkedPage<'a> {
    fn passages(mut self) -> Option<Vec<Marked>> {
        let Self { mark, segment, .. } = self;
        let mut picture: Option<Marked> = None;
        let mut worded = Vec::new();
        // A selection that goes on to the next page is not about the footer on its way.
        for id in self.nodes.clone().filter(|&id| segment.node(id).role != Role::Running) {
            let node = segment.node(id);
            let (mut runs, title) = (self.runs(node), self.title(node));
            let mut rows = None;
            if mark.is_on_picture(node) {
                let picture = picture.get_or_insert_with(|| Marked::new(id, self.crop(id)));
                add_figure(&mut picture.excerpt, node, &title, &runs);
            } else {
                rows = Marked::rows(id, node, &title, &runs);
            }
            if mark.is_on_picture(node) || rows.is_some() {
                runs.retain(|run| run.is_in_title(node) && !run.touches(&title));
            }
            worded.extend(Marked::text(id, node, &runs).into_iter().chain(rows));
        }
        let mut passages = picture.into_iter().chain(worded).collect_vec();
        if passages.is_empty() {
            passages.push(self.stray()?);
        }
        passages[0].region = mark.is_region().then_some(mark.rect);
        Some(passages)
    }

    /// The lines of a node's title that name it. A scrap of prose before it is there too.
    fn title(&self, node: &Node) -> Vec<Range<usize>> {
        let named = node.table.as_ref().and_then(|table| table.title.as_deref());
        let names_it = |line: &Range<usize>| {
            let span = node.spans.iter().find(|span| span.in_block(line.clone()).is_some());
            let block = span.and_then(|span| self.block(span));
            let text = &node.text[line.clone()];
            block.is_none_or(|it| matches!(it.kind, BlockKind::Caption | BlockKind::Heading { .. }))
                || named.is_some_and(|title| title.lines().any(|name| text.contains(name)))
        };
        lines(node.title()).into_iter().filter(names_it).collect()
    }

    /// What a mark outside all passages has: a running line, or only its looks.
    fn stray(&mut self) -> Option<Marked> {
        let distance = |&id: &u32| {
            let (mark, node) = (self.mark.rect, self.segment.node(id).rect);
            mark.overlap_x(node).min(0.0).hypot(mark.overlap_y(node).min(0.0))
        };
        let nearest = self.nodes.clone().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let whole = Node::of_page(self.page);
        let text = Marked::text(nearest, &whole, &self.runs(&whole));
        Some(text.unwrap_or_else(|| Marked::new(nearest, self.crop(nearest))))
    }

    /// The marked area as a figure without words, in the section of a node.
    fn crop(&self, id: u32) -> Node {
        let blank = self.segment.node(id).excerpt([]);
        Node { modality: Modality::Figure, rect: self.mark.rect, ..blank }
    }

    /// The marked words of a node that no earlier one had.
    fn runs(&mut self, node: &Node) -> Vec<Run> {
        let mut runs = Vec::new();
        for span in &node.spans {
            let Some(block) = self.block(span) else { continue };
            let words = block.words.iter().filter_map(|word| Some((word, bytes_of(word, span)?)));
            let by_mark = words.chunk_by(|(word, _)| self.mark.holds(word));
            let marked = by_mark.into_iter().filter(|&(is_marked, _)| is_marked);
            let own = marked.filter_map(|(_, words)| {
                words.map(|(word, bytes)| Run { bytes, rect: word.rect }).reduce(Run::up_to)
            });
            let own = own.collect_vec();
            if !own.is_empty() && self.seen.insert((span.block, span.offset)) {
                runs.extend(own);
            }
        }
        runs
    }

    /// The block of a span, if it is on this page. A table may have its header from an earlier one.
    fn block(&self, span: &Origin) -> Option<&'a Block> {
        let block = self.page.blocks.get(span.block.index as usize);
        block.filter(|_| span.block.page == self.page.number)
    }
}

impl Run {
    fn up_to(self, last: Self) -> Self {
        Self { bytes: self.bytes.start..last.bytes.end, rect: self.rect.union(last.rect) }
    }

    fn is_in_title(&self, node: &Node) -> bool {
        self.bytes.end <= node.title as usize
    }

    fn touches(&self, parts: &[Range<usize>]) -> bool {
        parts.iter().any(|part| overlap(part, &self.bytes))
    }
}

/// Adds to a crop what names a figure that it lies on, and the labels that it has of it.
fn add_figure(crop: &mut Node, figure: &Node, title: &[Range<usize>], runs: &[Run]) {
    let is_first = crop.text.is_empty();
    for line in title {
        if !crop.text.contains(&figure.text[line.clone()]) {
            crop.copy_line(figure, line.clone());
        }
    }
    if is_first {
        crop.end_title();
    }
    for label in runs.iter().filter(|run| !run.is_in_title(figure)) {
        crop.copy_line(figure, label.bytes.clone());
    }
}

/// The bytes of a node's text that a word of one of its blocks has within this span.
fn bytes_of(word: &Word, span: &Origin) -> Option<Range<usize>> {
    let [start, end] = [word.start, word.end]
        .map(|at| (span.start + at.saturating_sub(span.offset)).min(span.end) as usize);
    (start < end).then_some(start..end)
}

/// The columns of values that some parts of a table touch, if they leave any of their rows' out.
fn columns_at(node: &Node, parts: &[Range<usize>]) -> Vec<usize> {
    let rows = node.table.iter().flat_map(|table| &table.rows);
    let touched = rows.filter(|row| parts.iter().any(|part| row.touches(part)));
    let values = touched.flat_map(|row| row.cells.iter().enumerate().skip(1));
    let filled = values.filter(|(_, (start, end))| start < end);
    let (marked, unmarked): (Vec<_>, Vec<_>) = filled.partition(|&(_, &(start, end))| {
        parts.iter().any(|part| overlap(part, &(start as usize..end as usize)))
    });
    let marked = marked.into_iter().map(|(column, _)| column).sorted().dedup().collect_vec();
    let is_narrower = unmarked.iter().any(|(column, _)| !marked.contains(column));
    if is_narrower { marked } else { Vec::new() }
}

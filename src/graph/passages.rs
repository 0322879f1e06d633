//! Cutting a document's blocks into nodes.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Modality, Node, Role, TableRow, TableRows};
use crate::document::{Block, BlockId, BlockKind, Document, Page, Rect, Table};
use crate::text::{length_in_words, sentences};

/// The length at which a passage ends with its sentence.
const PASSAGE_WORDS: usize = 100;
/// Less than this is a scrap, which joins its neighbour.
const SCRAP_WORDS: usize = 30;
/// The length at which a group of rows ends. Separators and signs count as words.
const ROW_GROUP_WORDS: usize = 170;
/// A run of text this long is cut even where no sentence ends.
const LONGEST_PIECE_BYTES: usize = 1_200;
/// What is kept of a heading or caption where it is repeated.
const LONGEST_TITLE_BYTES: usize = 300;

/// A heading and all that lies under it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// Its depth, from 1.
    pub level: u8,
    /// The section that holds it, which comes before it.
    pub parent: Option<u32>,
    /// Its nodes, those of its subsections included.
    pub nodes: Range<u32>,
}

/// A document's nodes and sections, in reading order. Every page has at least one node.
#[derive(Debug, Clone, Default)]
pub struct Passages {
    pub nodes: Vec<Node>,
    pub sections: Vec<Section>,
}

impl Passages {
    pub fn of(document: &Document) -> Self {
        let captions = (document.blocks())
            .filter_map(|(id, block)| caption_of(block).filter(|caption| caption.page == id.page));
        let mut cutter = Cutter {
            document,
            attached_captions: captions.collect(),
            running_seen: FxHashSet::default(),
            done: Self::default(),
            section: None,
            open: Node::default(),
            open_words: 0,
        };
        document.pages.iter().for_each(|page| cutter.cut_page(page));
        cutter.close_sections(0);
        cutter.done
    }
}

fn caption_of(block: &Block) -> Option<BlockId> {
    match &block.kind {
        BlockKind::Table(table) => table.caption,
        BlockKind::Figure(figure) => figure.caption,
        _ => None,
    }
}

struct Cutter<'a> {
    document: &'a Document,
    attached_captions: FxHashSet<BlockId>,
    running_seen: FxHashSet<String>,
    done: Passages,
    section: Option<u32>,
    /// The passage that is being filled.
    open: Node,
    open_words: usize,
}

impl Cutter<'_> {
    fn cut_page(&mut self, page: &Page) {
        let first_node = self.done.nodes.len();
        let mut running = Vec::new();
        for (index, block) in (0..).zip(&page.blocks) {
            let id = BlockId { page: page.number, index };
            match &block.kind {
                BlockKind::Heading { level } => self.add_heading(id, block, *level),
                BlockKind::Table(table) => self.add_table(id, block, table),
                BlockKind::Figure(_) => self.add_figure(id, block),
                BlockKind::Caption if self.attached_captions.contains(&id) => {}
                BlockKind::Header | BlockKind::Footer => running.push((id, block)),
                BlockKind::Contents => self.add_text(id, block, Role::Contents),
                BlockKind::Bibliography => self.add_text(id, block, Role::Bibliography),
                _ => self.add_text(id, block, Role::Body),
            }
        }
        self.close_passage();
        // Each running line is kept once, but a number that is not the page's makes it another line.
        let numbers = [&page.label, &page.number.to_string()];
        for (id, block) in running {
            let words = block.text.split(|c: char| !c.is_alphanumeric());
            let own: String = words.filter(|word| numbers.iter().all(|n| n != word)).collect();
            let letters = own.chars().filter(|c| c.is_alphabetic()).count();
            if letters > 4 && self.running_seen.insert(own) {
                self.add_text(id, block, Role::Running);
            }
        }
        self.close_passage();
        if self.done.nodes.len() == first_node {
            let rect = Rect::new(0.0, 0.0, page.width, page.height);
            let blank = self.blank(Modality::Figure, page.number, rect);
            self.done.nodes.push(blank);
        }
    }

    fn add_heading(&mut self, id: BlockId, block: &Block, level: u8) {
        if self.open_words >= SCRAP_WORDS || self.open.role != Role::Body {
            self.close_passage();
        }
        self.close_sections(level);
        let start = self.done.nodes.len() as u32;
        let title = block.text[..block.text.floor_char_boundary(LONGEST_TITLE_BYTES)].to_owned();
        let section = Section { title, level, parent: self.section, nodes: start..start };
        self.section = Some(self.done.sections.len() as u32);
        self.done.sections.push(section);

        let only_headings = self.open.text.len() == self.open.title as usize;
        self.add_text(id, block, Role::Body);
        if only_headings {
            self.open.end_title();
            self.open.section = self.section;
        }
    }

    /// Ends the open sections that are at least this deep.
    fn close_sections(&mut self, level: u8) {
        let end = self.done.nodes.len() as u32 + u32::from(!self.open.spans.is_empty());
        while let Some(section) = self.section.map(|open| &mut self.done.sections[open as usize])
            && section.level >= level
        {
            section.nodes.end = end;
            self.section = section.parent;
        }
    }

    fn add_text(&mut self, id: BlockId, block: &Block, role: Role) {
        if role != self.open.role && self.open.text.len() > self.open.title as usize {
            self.close_passage();
        }
        let mut left = length_in_words(&block.text);
        let fits = self.open_words + left <= PASSAGE_WORDS + SCRAP_WORDS
            && block.text.len() <= LONGEST_PIECE_BYTES;
        // Most blocks fit whole, and finding sentences is slow. Code stays with what introduces it.
        if fits || block.is_code() {
            return self.extend_passage(id, block, 0..block.text.len(), role);
        }
        if self.open_words >= PASSAGE_WORDS - SCRAP_WORDS {
            self.close_passage();
        }
        let mut start = None;
        let mut words = 0;
        for piece in pieces(&block.text) {
            let length = length_in_words(&block.text[piece.clone()]).max(piece.len() / 16);
            let from = *start.get_or_insert(piece.start);
            (words, left) = (words + length, left.saturating_sub(length));
            let is_full = self.open_words + words >= PASSAGE_WORDS;
            if is_full
                && (left >= SCRAP_WORDS || block.text.len() - piece.end > LONGEST_PIECE_BYTES)
            {
                self.extend_passage(id, block, from..piece.end, role);
                self.close_passage();
                (start, words) = (None, 0);
            }
        }
        if let Some(from) = start {
            self.extend_passage(id, block, from..block.text.len(), role);
        }
    }

    fn extend_passage(&mut self, id: BlockId, block: &Block, range: Range<usize>, role: Role) {
        let lines = (range.len() < block.text.len()).then(|| block.line_rects(range.clone()));
        let rect = lines.into_iter().flatten().reduce(Rect::union).unwrap_or(block.rect);
        if self.open.spans.is_empty() {
            self.open = self.blank(Modality::Text, id.page, rect);
        }
        self.open_words += length_in_words(&block.text[range.clone()]).max(1);
        self.open.role = role;
        self.open.rect = self.open.rect.union(rect);
        self.open.push_span(id, block, range);
    }

    fn close_passage(&mut self) {
        let passage = std::mem::take(&mut self.open);
        self.open_words = 0;
        if !passage.text.is_empty() {
            self.done.nodes.push(passage);
        }
    }

    fn blank(&self, modality: Modality, page: u32, rect: Rect) -> Node {
        Node { modality, page, rect, section: self.section, ..Node::default() }
    }

    /// Starts a table or figure, under the scrap of text before it and its caption.
    fn start_titled(&mut self, modality: Modality, id: BlockId, block: &Block) -> Node {
        let mut node = self.blank(modality, id.page, block.rect);
        if self.open_words < SCRAP_WORDS && self.open.role == Role::Body {
            let scrap = std::mem::take(&mut self.open);
            (node.text, node.spans) = (scrap.text, scrap.spans);
        }
        self.close_passage();
        if let Some(caption_id) = caption_of(block)
            && let Some(caption) = self.document.block(caption_id)
            && let Some(opening) = pieces(&caption.text).into_iter().reduce(|opening, next| {
                if next.end <= LONGEST_TITLE_BYTES || opening.len() < 40 {
                    opening.start..next.end
                } else {
                    opening
                }
            })
        {
            // A long caption is a passage of its own, so that no row group repeats it all.
            if opening.end < caption.text.len() && caption_id.page == id.page {
                self.add_text(caption_id, caption, Role::Body);
                self.close_passage();
            }
            node.push_span(caption_id, caption, opening);
        }
        node
    }

    fn add_figure(&mut self, id: BlockId, block: &Block) {
        let mut head = self.start_titled(Modality::Figure, id, block);
        head.end_title();
        head.picture = block.markup.as_ref().and_then(|markup| markup.picture.clone());
        // Pictures without words cannot be told apart by a question, so neighbours are one node.
        if head.text.is_empty()
            && block.text.is_empty()
            && let Some(last) = self.done.nodes.last_mut()
            && (last.modality, last.page) == (Modality::Figure, id.page)
            && last.text.is_empty()
        {
            last.rect = last.rect.union(block.rect);
            return;
        }
        // A chart's picture makes little sense without the heading that names it.
        let title = caption_of(block).and_then(|caption| self.document.block(caption));
        let title = title.filter(|title| matches!(title.kind, BlockKind::Heading { .. }));
        head.rect = title.map_or(head.rect, |title| head.rect.union(title.rect));
        self.done.nodes.extend(groups(&block.text, pieces(&block.text)).into_iter().map(|group| {
            let mut node = head.clone();
            node.push_span(id, block, group);
            node
        }));
    }

    fn add_table(&mut self, id: BlockId, block: &Block, table: &Table) {
        let mut head = self.start_titled(Modality::Table, id, block);
        let (first_id, first_block, first_table) = first_part(self.document, (id, block, table));
        let inherited = caption_of(first_block).filter(|_| first_id != id);
        let inherited = inherited.and_then(|caption| self.document.block(caption));
        let titles = table.title.as_ref().or(first_table.title.as_ref());
        let headed = if table.header_rows > 0 { table } else { first_table };
        let names = titles.or(inherited.map(|caption| &caption.text));
        let names = names.into_iter().flat_map(|title| title.lines()).chain(headed.banners());
        let title = names.map(|line| shortened(line, LONGEST_TITLE_BYTES)).join("\n");
        let title = Some(title).filter(|title| !title.is_empty());
        let titles = titles.into_iter().chain(inherited.map(|caption| &caption.text));
        for line in titles.flat_map(|title| title.lines()) {
            if line.len() <= LONGEST_TITLE_BYTES && !head.text.replace('\n', " ").contains(line) {
                head.push_line(line);
            }
        }
        head.end_title();

        let mut rows = lines(&block.text);
        let own_header = header(&block.text, table);
        match own_header.clone().filter(|header| header.end < block.text.len()) {
            Some(header) => {
                rows.retain(|row| row.start > header.end);
                head.push_span(id, block, header);
            }
            None if first_id != id => {
                if let Some(header) = header(&first_block.text, first_table) {
                    head.push_span(first_id, first_block, header);
                }
            }
            None => {}
        }
        head.lead = head.text.len() as u32;

        let columns = headed.column_headers();
        let columns = columns.iter().map(|column| shortened(column, LONGEST_TITLE_BYTES)).collect();
        let unit = table.unit.as_ref().or(first_table.unit.as_ref()).cloned();
        let about = TableRows { title, unit, columns, rows: Vec::new() };
        let body = TableRow::all(&block.words, table);
        self.done.nodes.extend(groups(&block.text, rows).into_iter().map(|group| {
            let mut node = head.clone();
            node.push_span(id, block, group.clone());
            let start = node.text.len() - group.len();
            let first = body.partition_point(|row| row.end() <= group.start);
            let inside = body[first..].iter().take_while(|row| row.start() < group.end);
            let rows = inside.filter_map(|row| row.copied(&group, start)).collect();
            Node { table: Some(TableRows { rows, ..about.clone() }), ..node }
        }));
    }
}

type TablePart<'a> = (BlockId, &'a Block, &'a Table);

/// The part with which a table that runs over several pages starts.
fn first_part<'a>(document: &'a Document, mut part: TablePart<'a>) -> TablePart<'a> {
    while let Some(id) = part.2.continues.filter(|&earlier| earlier < part.0)
        && let Some(block @ Block { kind: BlockKind::Table(table), .. }) = document.block(id)
    {
        part = (id, block, table);
    }
    part
}

/// Joins `units` of a block's text into groups of even length.
fn groups(text: &str, units: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let length = |unit: &Range<usize>| length_in_words(&text[unit.clone()]).max(unit.len() / 16);
    let total: usize = units.iter().map(length).sum();
    let target = total.div_ceil(total.div_ceil(ROW_GROUP_WORDS).max(1));
    let mut groups = vec![units.first().map_or(0..0, |first| first.start..first.start)];
    let mut words = 0;
    for unit in units {
        match groups.last_mut() {
            Some(group) if words < target => group.end = unit.end,
            _ => {
                groups.push(unit.clone());
                words = 0;
            }
        }
        words += length(&unit);
    }
    groups
}

/// A text of at most about this many bytes, which shows it if it was cut.
fn shortened(text: &str, bytes: usize) -> String {
    match text.len() <= bytes {
        true => text.to_owned(),
        false => text[..text.floor_char_boundary(bytes)].to_owned() + "…",
    }
}

/// The bytes of a table's header rows, unless they are too long to repeat.
fn header(text: &str, table: &Table) -> Option<Range<usize>> {
    let rows = text.split('\n').take(table.header_rows as usize);
    let end = rows.map(|row| row.len() + 1).sum::<usize>().checked_sub(1)?;
    (end <= LONGEST_PIECE_BYTES / 2).then_some(0..end)
}

/// A text's lines, with endless ones cut.
pub fn lines(text: &str) -> Vec<Range<usize>> {
    let ranges = text.split('\n').scan(0, |start, line| {
        let range = *start..*start + line.len();
        *start = range.end + 1;
        Some(range)
    });
    ranges.flat_map(|line| bounded(text, line)).collect()
}

/// A text's sentences, with endless ones cut.
fn pieces(text: &str) -> Vec<Range<usize>> {
    sentences(text).into_iter().flat_map(|sentence| bounded(text, sentence)).collect()
}

fn bounded(text: &str, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let (start, mut end) = (rest.start, rest.end);
        if rest.len() > LONGEST_PIECE_BYTES {
            let limit = text.floor_char_boundary(start + LONGEST_PIECE_BYTES / 2);
            end = text[start..limit].rfind(' ').map_or(limit, |space| start + space + 1);
        }
        rest.start = end;
        (start < end).then_some(start..end)
    })
}

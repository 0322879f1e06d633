//! Equally long rules or edges of shading, one under another, and the text between them.

use itertools::Itertools;

use super::cells::Row;
use crate::document::Rect;
use crate::layout::line::{Line, into_rows};
use crate::layout::rules::{Rule, Rules, TOLERANCE};
use crate::layout::share;

/// Anything shorter underlines a word or a number.
const MIN_WIDTH: f32 = 90.0;
/// How many of the widest stacks are tried, which bounds the work on a hostile page.
const MAX_STACKS: usize = 24;
/// Rules that are closer than this are a double line, or the gap between two shaded rows.
const MIN_BAND: f32 = 6.0;
/// More white space than this, in ems, is not the padding of a row.
const MAX_PADDING: f32 = 3.5;

pub struct Stack {
    pub x0: f32,
    pub x1: f32,
    /// From the top down.
    pub levels: Vec<f32>,
}

impl Stack {
    /// The stacks of a page, the widest first.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let edges = rules.horizontal.iter().chain(&rules.shading);
        let mut edges = edges.filter(|edge| edge.to - edge.from >= MIN_WIDTH).collect_vec();
        edges.sort_by(|a, b| a.from.total_cmp(&b.from));
        let mut stacks = Vec::new();
        for flush in edges.chunk_by_mut(|a, b| b.from - a.from < TOLERANCE) {
            flush.sort_by(|a, b| a.to.total_cmp(&b.to));
            stacks.extend(flush.chunk_by(|a, b| b.to - a.to < TOLERANCE).filter_map(Self::new));
        }
        stacks.sort_by(|a, b| (b.x1 - b.x0).total_cmp(&(a.x1 - a.x0)));
        stacks.truncate(MAX_STACKS);
        stacks
    }

    fn new(edges: &[&Rule]) -> Option<Self> {
        let mut levels = edges.iter().map(|edge| edge.at).sorted_by(f32::total_cmp).collect_vec();
        levels.dedup_by(|next, level| *next - *level < MIN_BAND);
        (levels.len() > 1).then(|| Self { x0: edges[0].from, x1: edges[0].to, levels })
    }

    /// The bands between its levels, from the top down.
    pub fn bands(&self, spans: &[Line], rules: &Rules) -> Vec<Band> {
        let mut within = vec![Vec::new(); self.levels.len() + 1];
        for span in spans.iter().filter(|span| span.rect.x1 > self.x0 && span.rect.x0 < self.x1) {
            within[self.levels.partition_point(|&level| level < span.core().centre_y())].push(span);
        }
        let band = |((&top, &bottom), spans): ((&f32, &f32), &Vec<&Line>)| {
            let lines = into_rows(spans.iter().copied().cloned().collect());
            let rows = lines.into_iter().map(|line| Row::new(line, rules)).collect();
            Band { rect: Rect::new(self.x0, top, self.x1, bottom), rows }
        };
        self.levels.iter().tuple_windows().zip(&within[1..]).map(band).collect()
    }
}

/// The space between two levels of a stack.
pub struct Band {
    pub rect: Rect,
    pub rows: Vec<Row>,
}

impl Band {
    pub fn has_cells(&self) -> bool {
        self.rows.iter().any(|row| row.cells.len() > 1)
            || self.rows.windows(2).any(|pair| pair[1].is_staggered_with(&pair[0]))
    }

    /// Whether it has text, which keeps within its sides and is no caption.
    pub fn is_enclosed(&self) -> bool {
        let is_within =
            |line: &Line| self.rect.overlap_x(line.rect) > line.rect.width() - line.size;
        !self.rows.is_empty()
            && self.rows.iter().all(|Row { line, .. }| is_within(line) && line.caption().is_none())
    }

    /// Whether it may be some rows of a table whose text is of this size.
    pub fn is_tabular(&self, em: f32) -> bool {
        if self.rows.is_empty() {
            return self.rect.height() < 1.2 * em;
        }
        let lines = || self.rows.iter().map(|row| &row.line);
        let edges = lines().flat_map(|line| [line.rect.y0, line.rect.y1]);
        let edges = [self.rect.y0].into_iter().chain(edges).chain([self.rect.y1]);
        let mut spaces = edges.tuples().map(|(above, below)| below - above);
        let fits = match self.has_cells() {
            true => spaces.all(|space| space < MAX_PADDING * em) && !self.is_two_columns(),
            // A title or a sentence between two tables has more room than a label within one.
            false => self.is_indented() || (self.rows.len() <= 2 && spaces.sum::<f32>() < 1.5 * em),
        };
        let is_underlined = |line: &Line| self.rect.y1 - line.baseline < 0.15 * line.size;
        fits && self.is_enclosed()
            && !lines().any(is_underlined)
            && lines().all(|line| line.size < 1.3 * em)
            && !self.rows.iter().any(|row| is_paragraph(row, self.rect))
    }

    /// Whether it leaves the first column empty.
    pub fn is_indented(&self) -> bool {
        let indent = self.rect.x0 + 0.2 * self.rect.width();
        let is_centred =
            |line: &Line| (line.rect.centre_x() - self.rect.centre_x()).abs() < line.size;
        self.rows.iter().all(|Row { line, .. }| line.rect.x0 > indent && !is_centred(line))
    }

    /// Whether it is the body of a page that is set in columns.
    fn is_two_columns(&self) -> bool {
        let starts_with_prose = |row: &Row| {
            row.cells.first().and_then(|cell| row.text_of(cell)).is_some_and(|text| {
                text.is_prose() && text.rect.x0 < self.rect.x0 + 3.0 * text.size
            })
        };
        self.rows.len() >= 12
            && share(&self.rows, starts_with_prose) > 0.4
            && share(&self.rows, Row::has_values) < 0.3
    }
}

/// Whether a row is a line of running text from one side of a frame to the other.
pub fn is_paragraph(Row { line, cells, .. }: &Row, frame: Rect) -> bool {
    cells.len() == 1
        && line.rect.x0 < frame.x0 + 3.0 * line.size
        && line.rect.width() > 0.7 * frame.width()
        && line.is_prose()
}

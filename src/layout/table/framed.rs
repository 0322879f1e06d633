//! Tables that rules or shading bound above and below, but do not divide into cells.

use itertools::Itertools;

use super::bands::{Band, Stack, is_paragraph};
use super::cells::Row;
use super::contents;
use super::grid::{self, MAX_HEADER_LINES, Slot};
use super::tabulate::{Marks, tabulate};
use crate::document::Rect;
use crate::layout::compose::Piece;
use crate::layout::line::{Line, into_rows};
use crate::layout::rules::Rules;
use crate::layout::tokens::Captioned;
use crate::layout::{figures, median, share};
use crate::pdf::{Shape, ShapeKind};

/// How far from a frame, in ems, text is searched for more of its table.
const REACH: f32 = 3.0;
/// How deep a row outside a frame may be, in ems.
const OUTER_ROW: f32 = 12.0;
/// How many frames are compared with the whole page, which bounds the work on a hostile one.
const MAX_FRAMES: usize = 12;

/// Takes the text of the tables within these stacks out of `spans`, and returns the tables.
pub fn take(
    stacks: &[Stack],
    rules: &Rules,
    shapes: &[Shape],
    spans: &mut Vec<Line>,
) -> Vec<Piece> {
    let mut tables = Vec::new();
    for stack in stacks {
        let bands = stack.bands(spans, rules);
        let rows = bands.iter().filter(|band| band.has_cells()).flat_map(|band| &band.rows);
        let em = median(rows.map(|row| row.line.size));
        let page = Surroundings { rules, shapes, spans };
        let tabular = bands.split(|band| !em.is_some_and(|em| band.is_tabular(em))).map(trimmed);
        let lists = bands.split(|band| !band.is_enclosed());
        let tabular = tabular
            .filter(|run| !run.is_empty())
            .take(MAX_FRAMES)
            .filter_map(|run| page.table(run));
        let lists = lists
            .filter(|run| run.len() > 1)
            .take(MAX_FRAMES)
            .filter_map(|run| page.one_column(run));
        for (frame, table) in tabular.chain(lists).collect_vec() {
            let is_level = |span: &Line| (frame.y0..frame.y1).contains(&span.core().centre_y());
            spans.retain(|span| !(is_level(span) && frame.overlap_x(span.rect) > 0.0));
            tables.push(table);
        }
    }
    tables
}

/// A run of bands without the titles above its table and the notes below.
fn trimmed(bands: &[Band]) -> &[Band] {
    let is_own = |band: &Band| band.has_cells() || (!band.rows.is_empty() && band.is_indented());
    let start = bands.iter().position(is_own).unwrap_or(bands.len());
    let end = bands.iter().rposition(Band::has_cells).map_or(start, |last| last + 1);
    // The blank rows of a form have only their labels.
    let is_form = bands[start..end].len() == 1 && bands.len() - end > 1;
    &bands[start..if is_form { bands.len() } else { end }]
}

/// Whether some bands hold no second header, and no columns of prose beside their figures.
fn is_one_table(bands: &[&Band]) -> bool {
    let rows = || bands.iter().flat_map(|band| &band.rows).filter(|row| row.cells.len() > 1);
    if share(rows(), Row::has_values) < 0.3 {
        return !rows()
            .skip_while(|row| row.line.is_bold())
            .skip(2)
            .any(|row| row.line.is_bold() && !row.has_values());
    }
    let is_header = |row: &Row| row.is_years() || (!row.has_values() && row.line.is_bold());
    let has_values = |band: &Band| band.rows.iter().any(Row::has_values);
    let mut body = bands.iter().skip_while(|band| !has_values(band));
    let is_prose = |row: &&Row| {
        row.cells.iter().all(|cell| row.text_of(cell).is_some_and(|text| text.is_prose()))
    };
    !rows().skip_while(|row| !row.has_values()).any(is_header)
        && body.all(|band| {
            has_values(band) || !band.has_cells() || (band.rows.len() == 1 && !band.is_indented())
        })
        && rows().filter(is_prose).count() < 2
}

fn frame_of(bands: &[Band]) -> Option<Rect> {
    Rect::around(bands.iter().map(|band| band.rect))
}

struct Surroundings<'a> {
    rules: &'a Rules,
    shapes: &'a [Shape],
    spans: &'a [Line],
}

impl Surroundings<'_> {
    /// The table that fills some bands. What is not plainly a whole table is left to be judged by
    /// its alignment, with the text around it.
    fn table(&self, bands: &[Band]) -> Option<(Rect, Piece)> {
        let ruled = frame_of(bands)?;
        let own = || bands.iter().flat_map(|band| &band.rows);
        let em = own().next()?.line.size;
        // Rules between the rows alone, or stripes, leave out the first row or the last.
        let is_open = bands.len() > 1 && share(own(), Row::has_values) < 0.5;
        let [above, below] = self
            .neighbours(ruled, OUTER_ROW * em)
            .map(|lines| self.outer_row(lines, ruled).filter(|_| is_open));
        let bands = above.iter().chain(bands).chain(&below).collect_vec();
        let frame = Rect::around(bands.iter().map(|band| band.rect))?;
        let rows = bands.iter().flat_map(|band| &band.rows).collect_vec();

        let is_headed = match &bands[..] {
            [_] => !rows[0].has_values() && self.rules.ruled_share(frame.grown(-em)) > 0.5,
            [header, body] if header.rows.len() == 1 && body.rows.len() > 2 => true,
            _ => !rows[0].has_values() && bands[0].rows.len() <= MAX_HEADER_LINES,
        };
        if !is_headed
            || !is_one_table(&bands)
            || self.runs_on(frame, em)
            || self.runs_aside(frame, &rows)
        {
            return None;
        }
        let rows = rows.into_iter().cloned().collect_vec();
        if contents::block(&rows, false).is_some() || self.is_chart(frame) {
            return None;
        }
        let marks = Marks { rules: self.rules, is_drawn_in_order: true, frame: Some(frame) };
        Some((frame, tabulate(&rows, marks)?))
    }

    /// The row that the nearest of some lines make, outside a frame and against it.
    fn outer_row(&self, lines: Vec<Line>, frame: Rect) -> Option<Band> {
        let mut rect = frame;
        let is_own = |row: &Row| {
            let gap = -rect.overlap_y(row.line.rect) / row.line.size;
            let is_near = gap < if rect == frame { 1.2 } else { 0.5 };
            rect = rect.union(row.line.rect);
            is_near && !is_paragraph(row, frame)
        };
        let mut rows = lines
            .into_iter()
            .map(|line| Row::new(line, self.rules))
            .take_while(is_own)
            .collect_vec();
        rows.sort_by(|a, b| a.line.baseline.total_cmp(&b.line.baseline));
        let Rect { y0, y1, .. } = Rect::around(rows.iter().map(|row| row.line.rect))?;
        let band = Band { rect: Rect { y0, y1, ..frame }, rows };
        (band.has_cells() && band.is_enclosed() && !band.rows[0].starts_with_mark()).then_some(band)
    }

    /// Whether its rows were drawn with text to the side of the frame, as when the rules belong to
    /// just some of a table's columns.
    fn runs_aside(&self, frame: Rect, rows: &[&Row]) -> bool {
        let orders = rows.iter().map(|row| row.line.orders());
        let (first, last) =
            orders.fold((u32::MAX, 0), |all, own| (all.0.min(own.0), all.1.max(own.1)));
        self.spans.iter().any(|span| {
            (first..last).contains(&span.first().order)
                && frame.overlap_y(span.core()) > 0.0
                && frame.overlap_x(span.rect) <= 0.0
        })
    }

    /// The printed lines just above a frame and just below it, the nearest first.
    fn neighbours(&self, frame: Rect, reach: f32) -> [Vec<Line>; 2] {
        let within = |y0, y1| {
            let area = Rect { y0, y1, ..frame };
            into_rows(
                self.spans
                    .iter()
                    .filter(|span| area.holds_centre_of(span.core()))
                    .cloned()
                    .collect(),
            )
        };
        let mut above = within(frame.y0 - reach, frame.y0);
        above.reverse();
        [above, within(frame.y1, frame.y1 + reach)]
    }

    /// Whether the table has rows or headings outside its frame.
    fn runs_on(&self, frame: Rect, em: f32) -> bool {
        let [above, below] = self.neighbours(frame, 2.0 * REACH * em);
        let is_heading = |line: &Line| {
            frame.y0 - line.rect.y1 < em
                && line.rect.x0 > frame.x0 + 0.3 * frame.width()
                && line.rect.centre_x() > frame.centre_x() + em
        };
        let has_cells = |lines: Vec<Line>| {
            let near = lines.into_iter().take_while(|line| line.caption().is_none());
            let mut rows = near.map(|line| Row::new(line, self.rules));
            rows.any(|row| {
                let is_near = frame.overlap_y(row.line.rect) > -0.5 * REACH * em;
                row.cells.len() > 1
                    && (row.has_values() || (is_near && !row.starts_with_mark()))
                    && (row.line.size - em).abs() < 0.35 * em
            })
        };
        above.first().is_some_and(is_heading) || has_cells(above) || has_cells(below)
    }

    /// Whether the rules are the grid lines of a chart.
    fn is_chart(&self, frame: Rect) -> bool {
        let is_plot = |&Shape { rect, kind }: &Shape| {
            kind == ShapeKind::Drawing
                && rect.shared_area(frame) > 0.9 * rect.area()
                && (0.1..0.85).contains(&(rect.area() / frame.area()))
                && rect.height() > 0.4 * frame.height()
                && rect.width() > 0.4 * frame.width()
        };
        self.shapes.iter().any(is_plot) || figures::has_bars(frame, self.shapes, self.spans)
    }

    /// A table of one column, with a row for each band. Rules part much else, so it needs a box and
    /// a bold header, or a caption.
    fn one_column(&self, bands: &[Band]) -> Option<(Rect, Piece)> {
        let frame = frame_of(bands)?;
        let [Row { line: header, .. }] = &bands[0].rows[..] else { return None };
        if bands.iter().any(Band::has_cells) {
            return None;
        }
        let is_boxed = || {
            let side = |x: f32| Rect { x0: x, x1: x, ..frame };
            let has_side = |x: f32| self.rules.divides_sideways(side(x - 2.0), side(x + 2.0));
            bands.len() > 3
                && header.is_bold()
                && bands.iter().all(|band| band.rows.len() <= 2)
                && has_side(frame.x0)
                && has_side(frame.x1)
        };
        let is_captioned = || {
            let names_table = |lines: &Vec<Line>| {
                lines.first().is_some_and(|line| line.caption() == Some(Captioned::Table))
            };
            !bands.iter().flat_map(|band| &band.rows).any(|row| row.line.is_prose())
                && self.neighbours(frame, REACH * header.size).iter().any(names_table)
        };
        let row = |band: &Band| {
            vec![Slot { lines: band.rows.iter().map(|row| row.line.clone()).collect(), reach: 0 }]
        };
        (is_boxed() || is_captioned())
            .then(|| (frame, grid::compose(&bands.iter().map(row).collect_vec(), 1, Some(frame))))
    }
}

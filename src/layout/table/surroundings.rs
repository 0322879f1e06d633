//! What the rest of a page shows about a frame that may hold a table.

use itertools::Itertools;

use super::bands::{Band, is_paragraph};
use super::cells::Row;
use crate::document::Rect;
use crate::layout::figures;
use crate::layout::line::{Line, into_rows};
use crate::layout::rules::Rules;
use crate::layout::tokens::Captioned;
use crate::pdf::{Shape, ShapeKind};

/// How far from a frame, in ems, its caption or a row of words may stand. A row of figures may
/// stand twice as far.
const REACH: f32 = 3.0;
/// How deep a row outside a frame may be, in ems.
const OUTER_ROW: f32 = 12.0;

pub struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub shapes: &'a [Shape],
    pub spans: &'a [Line],
}

impl Surroundings<'_> {
    /// The rows just above and below a frame. Stripes, or rules between the rows alone, leave out
    /// the first row or the last.
    pub fn outer_rows(&self, frame: Rect, em: f32) -> [Option<Band>; 2] {
        self.neighbours(frame, OUTER_ROW * em).map(|lines| self.outer_row(lines, frame))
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

    /// Whether the table has rows or headings outside its frame.
    pub fn runs_on(&self, frame: Rect, em: f32) -> bool {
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

    /// Whether its rows were drawn with text to the side of the frame, as when the rules belong to
    /// just some of a table's columns.
    pub fn runs_aside(&self, frame: Rect, rows: &[&Row]) -> bool {
        let orders = rows.iter().map(|row| row.line.orders());
        let (first, last) =
            orders.fold((u32::MAX, 0), |all, own| (all.0.min(own.0), all.1.max(own.1)));
        self.spans.iter().any(|span| {
            (first..last).contains(&span.first().order)
                && frame.overlap_y(span.core()) > 0.0
                && frame.overlap_x(span.rect) <= 0.0
        })
    }

    pub fn is_captioned(&self, frame: Rect, em: f32) -> bool {
        let names_table = |line: &Line| line.caption() == Some(Captioned::Table);
        self.neighbours(frame, REACH * em).iter().flatten().any(names_table)
    }

    /// Whether the rules are the grid lines of a chart.
    pub fn is_chart(&self, frame: Rect) -> bool {
        let is_plot = |&Shape { rect, kind }: &Shape| {
            kind == ShapeKind::Drawing
                && rect.shared_area(frame) > 0.9 * rect.area()
                && (0.1..0.85).contains(&(rect.area() / frame.area()))
                && rect.height() > 0.4 * frame.height()
                && rect.width() > 0.4 * frame.width()
        };
        self.shapes.iter().any(is_plot) || figures::has_bars(frame, self.shapes, self.spans)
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
}

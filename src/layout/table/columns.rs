//! The columns in which the cells of some rows line up.

use std::ops::Range;

use super::cells::{Cell, Row};
use super::grid::Slot;
use crate::layout::rules::{Rule, Rules, between};

/// Merging settles in a few rounds; the bound is for hostile pages.
const MAX_ROUNDS: usize = 12;

/// The left and right edge of each column, from left to right.
pub struct Columns(Vec<(f32, f32)>);

impl Columns {
    pub fn new(rows: &[Row], rules: &Rules) -> Self {
        // Narrow cells go first, so that a cell that spans columns finds them there already.
        let mut cells: Vec<&Cell> = rows.iter().flat_map(|row| &row.cells).collect();
        cells.sort_by(|a, b| (a.x1 - a.x0).total_cmp(&(b.x1 - b.x0)));
        let mut columns = Self(Vec::new());
        for cell in cells {
            let covered = columns.touched_by(cell);
            match &mut columns.0[covered.clone()] {
                [] => columns.0.insert(covered.start, (cell.x0, cell.x1.max(cell.x0))),
                [(x0, x1)] => (*x0, *x1) = (x0.min(cell.x0), x1.max(cell.x1)),
                _ => {}
            }
        }
        for _ in 0..MAX_ROUNDS {
            if !columns.merge_false_neighbours(rows, rules) {
                break;
            }
        }
        columns
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The left and right edge of some adjacent columns.
    pub fn extent(&self, columns: &Range<usize>) -> (f32, f32) {
        (self.0[columns.start].0, self.0[columns.end - 1].1)
    }

    pub fn centre(&self, columns: &Range<usize>) -> f32 {
        let (x0, x1) = self.extent(columns);
        x0.midpoint(x1)
    }

    /// The left and right edge of the white space before a column.
    pub fn gutter_before(&self, column: usize) -> (f32, f32) {
        (self.0[column - 1].1, self.0[column].0)
    }

    fn touched_by(&self, cell: &Cell) -> Range<usize> {
        let start = self.0.partition_point(|&(_, x1)| x1 < cell.x0);
        start..start + self.0[start..].partition_point(|&(x0, _)| x0 <= cell.x1)
    }

    /// The columns that a cell of these rows lies in: at least one, and just one for a number.
    pub fn of(&self, cell: &Cell) -> Range<usize> {
        let touched = self.touched_by(cell);
        let overlap = |column: &usize| cell.overlap(self.0[*column].0, self.0[*column].1);
        let best = touched.clone().max_by(|a, b| overlap(a).total_cmp(&overlap(b)));
        let best = best.unwrap_or(touched.start.min(self.len() - 1));
        if cell.is_value || touched.len() < 2 { best..best + 1 } else { touched }
    }

    /// Puts each cell of a line into the first of its columns that the cell before has left free.
    pub fn place(&self, row: &Row, covered: impl Fn(&Cell) -> Range<usize>) -> Vec<Slot> {
        let mut slots = vec![Slot::default(); self.len()];
        let mut previous: Option<usize> = None;
        for cell in &row.cells {
            let Some(text) = row.text_of(cell) else { continue };
            let covered = covered(cell);
            let free = previous.map_or(0, |column| column + 1);
            let column = covered.start.max(free).min(covered.end - 1).max(previous.unwrap_or(0));
            if let Some(previous) = previous.filter(|&previous| previous < column) {
                slots[previous].reach = slots[previous].reach.min(column - previous - 1);
            }
            slots[column].reach = (covered.end - 1).saturating_sub(column);
            match slots[column].lines.last_mut() {
                Some(line) => line.absorb(text),
                None => slots[column].lines.push(text),
            }
            previous = Some(column);
        }
        slots
    }

    /// Indented labels, loosely set lines and headers that are centred over numbers that are not
    /// all split a column in two. The halves are seldom both filled in one row.
    fn merge_false_neighbours(&mut self, rows: &[Row], rules: &Rules) -> bool {
        let zeros = || vec![0usize; self.len()];
        let (mut both_filled, mut bridged, mut last_filled) = (zeros(), zeros(), zeros());
        for (index, row) in rows.iter().enumerate() {
            let mut previous_end = None;
            for touched in row.cells.iter().map(|cell| self.touched_by(cell)) {
                if previous_end == Some(touched.start) && touched.start > 0 {
                    both_filled[touched.start - 1] += 1;
                }
                (touched.start..touched.end.saturating_sub(1)).for_each(|left| bridged[left] += 1);
                touched.clone().for_each(|column| last_filled[column] = index);
                previous_end = Some(touched.end);
            }
        }
        let header_end = rows.iter().position(Row::has_values).unwrap_or(1);
        let em = rows[0].line.size;
        let middle = rows[rows.len() / 2].line.baseline;
        let is_walled = |x0, x1| {
            between(&rules.vertical, x0, x1)
                .iter()
                .any(|rule| rule.covers(middle) && is_wall(rule, em))
        };
        let has_walls = self.0.windows(2).any(|pair| is_walled(pair[0].1, pair[1].0));
        let mut merged = Vec::with_capacity(self.len());
        let mut left = 0;
        while let Some(&(x0, x1)) = self.0.get(left) {
            let partner = self.0.get(left + 1).filter(|&&(next_x0, _)| {
                let is_header_only = last_filled[left].min(last_filled[left + 1]) < header_end;
                let reach = if is_header_only { 4.0 } else { 1.5 } * em;
                let is_near = next_x0 - x1 < reach || (has_walls && is_header_only && left > 0);
                !is_walled(x1, next_x0)
                    && (bridged[left] > 2 * both_filled[left]
                        || (both_filled[left] == 0 && is_near))
            });
            merged.push((x0, partner.map_or(x1, |&(_, x1)| x1)));
            left += 1 + usize::from(partner.is_some());
        }
        let changed = merged.len() < self.len();
        self.0 = merged;
        changed
    }
}

/// Whether a vertical rule divides columns. A shorter one may be a sliver of a shaded row.
pub fn is_wall(rule: &Rule, em: f32) -> bool {
    rule.to - rule.from > 2.0 * em
}

//! The columns in which the cells of some rows line up.

use std::ops::Range;

use super::cells::{Cell, Row};

/// Merging settles in a few rounds; the bound is for hostile pages.
const MAX_ROUNDS: usize = 12;

/// The left and right edge of each column, from left to right.
pub struct Columns(Vec<(f32, f32)>);

impl Columns {
    pub fn new(rows: &[Row]) -> Self {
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
            if !columns.merge_false_neighbours(rows) {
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

    /// Indented labels, loosely set lines and headers that are centred over numbers that are not
    /// all split a column in two. The halves are seldom both filled in one row.
    fn merge_false_neighbours(&mut self, rows: &[Row]) -> bool {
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
        let mut merged = Vec::with_capacity(self.len());
        let mut left = 0;
        while let Some(&(x0, x1)) = self.0.get(left) {
            let partner = self.0.get(left + 1).filter(|&&(next_x0, _)| {
                let is_header_only = last_filled[left].min(last_filled[left + 1]) < header_end;
                let reach = if is_header_only { 4.0 } else { 1.5 } * em;
                bridged[left] > 2 * both_filled[left]
                    || (both_filled[left] == 0 && next_x0 - x1 < reach)
            });
            merged.push((x0, partner.map_or(x1, |&(_, x1)| x1)));
            left += 1 + usize::from(partner.is_some());
        }
        let changed = merged.len() < self.len();
        self.0 = merged;
        changed
    }
}

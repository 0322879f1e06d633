//! Labels that cover several rows of a table without a grid.

use std::ops::Range;

use itertools::Itertools;

use super::columns::Columns;
use super::grid::{self, Slot, filled};
use super::tabulate::Marks;
use crate::document::Rect;

/// How many of the first columns may hold such labels.
const LABEL_COLUMNS: usize = 2;
/// The most rows that one label covers.
const MAX_DEPTH: usize = 40;

/// Gives each row the label that covers it. A blank cell under a label may be just that, so the
/// label must be centred on its rows, or be ruled off with them.
pub fn repeat_labels(rows: &mut [Vec<Slot>], columns: &Columns, marks: Marks<'_>) {
    for column in 0..LABEL_COLUMNS.min(columns.len().saturating_sub(2)) {
        let beside: Vec<Option<Rect>> = rows.iter().map(|row| extent(&row[column + 1..])).collect();
        let (x0, x1) = columns.extent(&(column..column + 1));
        let is_ruled_above =
            |row: usize| match (row.checked_sub(1).and_then(|row| beside[row]), beside[row]) {
                (Some(above), Some(below)) => marks.parts(Rect::new(x0, above.y1, x1, below.y0)),
                _ => false,
            };
        let starts = (1..rows.len()).filter(|&row| is_ruled_above(row));
        let edges = [0].into_iter().chain(starts).chain([rows.len()]).collect_vec();
        for (&start, &end) in edges.iter().tuple_windows() {
            repeat_within(&mut rows[start..end], &beside[start..end], column, edges.len() > 2);
        }
    }
}

/// The same for rows that no rule parts in this column. `beside` are the boxes of their other cells.
fn repeat_within(
    rows: &mut [Vec<Slot>],
    beside: &[Option<Rect>],
    column: usize,
    is_ruled_off: bool,
) {
    // The first row that no label has, and whether all before it are covered by centred labels.
    let (mut free, mut is_chained) = (0, true);
    for row in 0..rows.len() {
        let label = extent(&rows[row][column..=column]).filter(|_| row >= free);
        let Some((label, own)) = label.zip(beside[row]) else { continue };
        let is_open = |&other: &usize| {
            rows[other][column].is_empty() && filled(&rows[other][column + 1..]).nth(1).is_some()
        };
        let start = (free..row).rev().take(MAX_DEPTH).take_while(is_open).last().unwrap_or(row);
        let end =
            1 + (row + 1..rows.len()).take(MAX_DEPTH).take_while(is_open).last().unwrap_or(row);
        let is_sublabel = |slot: &Slot| !slot.is_empty() && !slot.is_value();
        let has_sublabels = rows[start..end].iter().all(|row| is_sublabel(&row[column + 1]));
        let is_level =
            (own.y0..=own.y1).contains(&label.centre_y()) || (label.y0 - own.y0).abs() < 1.0;

        let covered = if is_ruled_off && has_sublabels && end - start == rows.len() {
            Some(start..end)
        } else if is_chained && has_sublabels && start < row {
            centred(label, (row + 1..=end).map(|end| start..end), beside)
        } else if is_level {
            None
        } else {
            let upwards = (start..row).map(|start| start..row + 1);
            centred(label, (row + 1..=end).map(|end| row..end).chain(upwards), beside)
        };
        is_chained &= covered.is_some() || end - start == 1;
        free = covered.as_ref().map_or(row + 1, |covered| covered.end);
        if let Some(Range { start, end }) = covered {
            grid::repeat(&mut rows[start..end], row - start, column);
        }
    }
}

/// The box around the middles of some cells' letters.
fn extent(slots: &[Slot]) -> Option<Rect> {
    Rect::around(slots.iter().flat_map(|slot| &slot.lines).map(|line| line.core()))
}

/// The stretch of rows, among some, whose middle is nearest to that of a label, if it is near.
fn centred(
    label: Rect,
    stretches: impl Iterator<Item = Range<usize>>,
    beside: &[Option<Rect>],
) -> Option<Range<usize>> {
    let offset = |rows: &Range<usize>| {
        let (top, bottom) = beside[rows.start].zip(beside[rows.end - 1])?;
        Some(((top.y0.midpoint(bottom.y1) - label.centre_y()).abs(), top.height()))
    };
    let offsets = stretches.filter_map(|rows| Some((offset(&rows)?, rows)));
    let ((offset, depth), rows) = offsets.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    (offset < depth.min(label.height()) && rows.len() > 1).then_some(rows)
}

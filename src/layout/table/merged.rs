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
            let mut free = start;
            for row in start..end {
                let Some(label) = extent(&rows[row][column..=column]).filter(|_| row >= free)
                else {
                    continue;
                };
                let is_open = |&other: &usize| {
                    rows[other][column].is_empty()
                        && filled(&rows[other][column + 1..]).nth(1).is_some()
                };
                let first =
                    (free..row).rev().take(MAX_DEPTH).take_while(is_open).last().unwrap_or(row);
                let last = (row + 1..end).take(MAX_DEPTH).take_while(is_open).last().unwrap_or(row);
                let has_sublabels = || {
                    rows[first..=last]
                        .iter()
                        .all(|row| !row[column + 1].is_empty() && !row[column + 1].is_value())
                };
                let covered =
                    match edges.len() > 2 && (first, last + 1) == (start, end) && has_sublabels() {
                        true => Some(start..end),
                        false => centred(label, row, first..last + 1, &beside),
                    };
                free = covered.as_ref().map_or(row + 1, |covered| covered.end);
                if let Some(covered) = covered {
                    grid::repeat(&mut rows[covered.clone()], row - covered.start, column);
                }
            }
        }
    }
}

/// The box around the middles of some cells' letters.
fn extent(slots: &[Slot]) -> Option<Rect> {
    Rect::around(slots.iter().flat_map(|slot| &slot.lines).map(|line| line.core()))
}

/// The rows, among those that are `open`, on which a label that was drawn with `row` is centred.
fn centred(
    label: Rect,
    row: usize,
    open: Range<usize>,
    beside: &[Option<Rect>],
) -> Option<Range<usize>> {
    let own = beside[row]?;
    if (own.y0..=own.y1).contains(&label.centre_y()) || (label.y0 - own.y0).abs() < 1.0 {
        return None;
    }
    let offset = |rows: &Range<usize>| {
        let (top, bottom) = beside[rows.start].zip(beside[rows.end - 1])?;
        Some((top.y0.midpoint(bottom.y1) - label.centre_y()).abs())
    };
    let downwards = (row + 2..=open.end).map(|end| row..end);
    let upwards = (open.start..row).map(|start| start..row + 1);
    let offsets = downwards.chain(upwards).filter_map(|rows| Some((offset(&rows)?, rows)));
    let (offset, rows) = offsets.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (offset < own.height().min(label.height())).then_some(rows)
}

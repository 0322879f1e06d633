//! The parts of a table's body that were each drawn in one stroke.
//!
//! Most programs draw a row cell by cell, from the left, so the order of drawing shows which lines
//! belong together however the cells wrap and are aligned. Where it shows nothing, each printed
//! line is a part.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{Row, STAGGERED};
use super::columns::Columns;
use super::grid::Slot;
use crate::layout::line::Line;

/// The most lines of a cell that may hang down beside the rows after its own.
const MAX_OVERHANG: usize = 3;

/// Cells that belong to one row.
pub struct Stroke {
    pub slots: Vec<Slot>,
    /// Whether the drawing went back to the left to begin it.
    pub returns: bool,
}

/// One printed line of a cell.
struct Fragment {
    /// The index of that line in the table.
    level: usize,
    column: usize,
    reach: usize,
    is_value: bool,
    text: Line,
}

impl Fragment {
    fn order(&self) -> u32 {
        self.text.first().order
    }
}

/// The parts of a body, from the top down.
pub fn all(lines: &[Row], columns: &Columns, is_drawn_in_order: bool) -> Vec<Stroke> {
    let mut fragments = Vec::new();
    for (level, line) in lines.iter().enumerate() {
        for (column, slot) in columns.place(line, |cell| columns.of(cell)).into_iter().enumerate() {
            let (reach, is_value) = (slot.reach, slot.is_value());
            let fragment = |text| Fragment { level, column, reach, is_value, text };
            fragments.extend(slot.lines.into_iter().map(fragment));
        }
    }
    let passes = match is_drawn_in_order {
        true => {
            fragments.sort_by_key(Fragment::order);
            passes(&fragments, columns.len())
        }
        false => vec![Pass { range: 0..fragments.len(), top: 0, is_row: false }],
    };
    let mut fragments = fragments.into_iter();
    let mut strokes = Vec::new();
    for Pass { range, is_row, .. } in passes {
        let mut pass = fragments.by_ref().take(range.len()).collect_vec();
        pass.sort_by_key(|fragment| fragment.level);
        let starts = starts(&pass, is_row);
        for (index, (fragment, starts)) in pass.into_iter().zip(starts).enumerate() {
            if starts {
                let slots = vec![Slot::default(); columns.len()];
                let returns = if is_row {
                    index == 0
                } else {
                    is_drawn_in_order && is_drawn_along(&lines[fragment.level])
                };
                strokes.push(Stroke { slots, returns });
            }
            if let Some(Stroke { slots, .. }) = strokes.last_mut() {
                let slot = &mut slots[fragment.column];
                slot.reach = slot.reach.max(fragment.reach);
                slot.lines.push(fragment.text);
            }
        }
    }
    strokes
}

/// Fragments that were drawn one after another, and lie below those drawn before.
struct Pass {
    range: Range<usize>,
    /// Its first printed line.
    top: usize,
    /// Whether it went from left to right once, and can be a row.
    is_row: bool,
}

fn passes(drawn: &[Fragment], width: usize) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    // The lowest line so far in each column.
    let mut lowest = vec![None; width];
    let mut previous: &[Fragment] = &[];
    for run in drawn.chunk_by(|a, b| a.column <= b.column) {
        let start = passes.last().map_or(0, |pass| pass.range.end);
        let top = run.iter().map(|fragment| fragment.level).min().unwrap_or(0);
        let is_row = run.len() < drawn.len() && !has_stacked_values(run);
        let mut pass = Pass { range: start..start + run.len(), top, is_row };
        let mut is_tangled =
            run.iter().any(|fragment| lowest[fragment.column] >= Some(fragment.level))
                || previous.iter().filter(|above| above.level >= top).count() > MAX_OVERHANG;
        while let Some(above) =
            passes.pop_if(|above| std::mem::take(&mut is_tangled) || above.top >= pass.top)
        {
            pass = Pass {
                range: above.range.start..pass.range.end,
                top: above.top.min(pass.top),
                is_row: false,
            };
        }
        passes.push(pass);
        for fragment in run {
            lowest[fragment.column] = lowest[fragment.column].max(Some(fragment.level));
        }
        previous = run;
    }
    passes
}

/// Whether the last two cells of a line were drawn one straight after the other.
fn is_drawn_along(Row { line, cells, .. }: &Row) -> bool {
    matches!(&cells[..], [.., left, right] if line.words[left.words.end - 1].order + 1 == line.words[right.words.start].order)
}

/// Whether a column has one number under another, which makes two rows.
fn has_stacked_values(run: &[Fragment]) -> bool {
    run.iter().tuple_windows().any(|(a, b)| a.column == b.column && a.is_value && b.is_value)
}

/// Whether each fragment of a pass, from the top down, starts a part. A row does not show where it
/// begins if its first cell follows a lone label, nor where it ends, so it is cut wherever all that
/// is above was drawn before all that is below.
fn starts(pass: &[Fragment], is_row: bool) -> Vec<bool> {
    let mut earliest_below = pass.iter().map(Fragment::order).collect_vec();
    for index in (1..pass.len()).rev() {
        earliest_below[index - 1] = earliest_below[index - 1].min(earliest_below[index]);
    }
    let mut latest = 0;
    let later = pass.iter().tuple_windows().zip(earliest_below.into_iter().skip(1)).map(
        |((above, below), earliest)| {
            latest = above.order().max(latest);
            let is_under = below.text.baseline - above.text.baseline > STAGGERED * below.text.size;
            below.level > above.level && (!is_row || (is_under && latest < earliest))
        },
    );
    [true].into_iter().chain(later).collect()
}

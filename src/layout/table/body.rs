//! The rows under the header of a table without a grid, whose cells may wrap.

use itertools::Itertools;

use super::cells::{Row, STAGGERED};
use super::columns::Columns;
use super::grid::{Slot, filled, has_values, is_label_only};
use super::merged;
use super::strokes::{self, Stroke};
use super::tabulate::Marks;
use crate::document::Rect;
use crate::layout::line::Line;
use crate::layout::tokens;

/// The usual bound on the distance between the baselines of one cell, in ems.
const LINE_STEP: f32 = 1.45;
/// The same where something else shows that they are one cell.
const WIDE_STEP: f32 = 2.0;
/// The same between two paragraphs of one cell.
const PARAGRAPH_STEP: f32 = 2.7;

pub fn rows(lines: &[Row], columns: &Columns, marks: Marks<'_>) -> Vec<Vec<Slot>> {
    let strokes = strokes::all(lines, columns, marks.is_drawn_in_order);
    let gaps =
        strokes.iter().tuple_windows().map(|(a, b)| Gap::new(&a.slots, &b.slots, columns, marks));
    let wrapping = Wrapping::new(&strokes, &gaps.collect_vec(), columns);
    let mut rows: Vec<Vec<Slot>> = Vec::new();
    for stroke in strokes {
        let continues = |row: &&mut Vec<Slot>| {
            wrapping.continues(row, &stroke, Gap::new(row, &stroke.slots, columns, marks))
        };
        match rows.last_mut().filter(continues) {
            Some(row) => {
                for (slot, more) in row.iter_mut().zip(stroke.slots) {
                    slot.lines.extend(more.lines);
                    slot.reach = slot.reach.max(more.reach);
                }
            }
            None => rows.push(stroke.slots),
        }
    }
    merged::repeat_labels(&mut rows, columns, marks);
    rows
}

/// What lies between two strokes.
#[derive(Clone, Copy)]
struct Gap {
    /// The distance between their nearest baselines, in ems.
    step: f32,
    is_ruled: bool,
}

impl Gap {
    fn new(above: &[Slot], below: &[Slot], columns: &Columns, marks: Marks<'_>) -> Self {
        let by_baseline = |a: &&Line, b: &&Line| a.baseline.total_cmp(&b.baseline);
        // A label that covers several rows hangs down beside them.
        let start = below.iter().position(|slot| !slot.is_empty()).unwrap_or(0);
        let start =
            if is_full(below) && filled(&above[start..]).next().is_some() { start } else { 0 };
        let last = above[start..].iter().filter_map(|slot| slot.lines.last()).max_by(by_baseline);
        let first = below.iter().flat_map(|slot| &slot.lines).min_by(by_baseline);
        let Some((last, first)) = last.zip(first) else {
            return Self { step: 0.0, is_ruled: false };
        };
        let (x0, x1) = columns.extent(&(start..columns.len()));
        let is_ruled = marks.parts(Rect::new(x0, last.baseline, x1, first.core().y0));
        Self { step: (first.baseline - last.baseline) / first.size, is_ruled }
    }
}

fn is_full(row: &[Slot]) -> bool {
    filled(row).nth(1).is_some()
}

fn runs_on(line: &Line) -> bool {
    // A lone letter numbers its row.
    tokens::starts_lowercase(&line.first().text)
        && (line.words.len() > 1 || line.first().text.len() > 1)
}

/// Whether a stroke has several cells, each of which begins afresh.
fn is_fresh(stroke: &Stroke) -> bool {
    is_full(&stroke.slots) && !filled(&stroke.slots).any(|slot| runs_on(&slot.lines[0]))
}

/// What shows that a stroke carries on the cells of the row above it.
struct Wrapping<'a> {
    columns: &'a Columns,
    /// Whether the lines of a cell are drawn together, so that a return to the left starts a row.
    is_drawn_by_cells: bool,
    has_row_rules: bool,
    /// Whether no two rows share the space between two rules.
    is_ruled_throughout: bool,
    /// The step from one row to the next, in ems. Padding makes it more than that within a cell.
    row_step: Option<f32>,
}

impl<'a> Wrapping<'a> {
    fn new(strokes: &[Stroke], gaps: &[Gap], columns: &'a Columns) -> Self {
        let is_row = |stroke: &Stroke| {
            has_values(&stroke.slots)
                || (is_fresh(stroke) && (stroke.returns || !stroke.slots[0].is_empty()))
        };
        let later = || strokes.iter().skip(1).zip(gaps);
        let mut has_row = strokes.first().is_some_and(is_row);
        let shares_band = later().any(|(stroke, gap)| {
            let had_row = has_row && !gap.is_ruled;
            has_row = had_row || is_row(stroke);
            had_row && is_row(stroke)
        });
        let steps = later()
            .filter(|(stroke, gap)| is_row(stroke) && stroke.returns && gap.step > STAGGERED);
        let steps = steps.map(|(_, gap)| gap.step).sorted_by(f32::total_cmp).collect_vec();
        let rules = gaps.iter().filter(|gap| gap.is_ruled).count();
        let wraps = |stroke: &Stroke| {
            is_full(&stroke.slots) && stroke.slots.iter().any(|slot| slot.lines.len() > 1)
        };
        Self {
            columns,
            is_drawn_by_cells: strokes.iter().any(wraps),
            has_row_rules: rules >= 2 && 6 * rules >= strokes.len(),
            is_ruled_throughout: rules >= 2 && !shares_band,
            row_step: steps.get(steps.len() / 4).copied(),
        }
    }

    fn continues(&self, row: &[Slot], stroke: &Stroke, Gap { step, is_ruled }: Gap) -> bool {
        let line = &stroke.slots[..];
        let clashes = |(a, b): (&Slot, &Slot)| a.is_value() && b.is_value();
        let restarts = stroke.returns && is_full(line) && is_full(row);
        if is_ruled
            || row.iter().zip(line).any(clashes)
            || (has_values(row) && has_values(line))
            || (restarts && self.is_drawn_by_cells)
        {
            return false;
        }
        let is_close = self.row_step.is_some_and(|row_step| step < WIDE_STEP.min(0.87 * row_step));
        let is_bound = step < STAGGERED || is_close || self.is_ruled_throughout;
        if let (Some(label), Some(rest)) = (row[0].lines.last(), line[0].lines.first())
            && is_label_only(row)
        {
            return self.continues_label(
                label,
                rest,
                step,
                is_bound && (is_full(line) || !self.fits(0, label, rest)),
            );
        }
        let is_numeric = has_values(row) || has_values(line);
        let is_new_label = line[0].lines.first().is_some_and(|label| !runs_on(label));
        let follows_value =
            row.iter().zip(line).any(|(above, below)| above.is_value() && !below.is_empty());
        if is_bound
            && !follows_value
            && !(is_new_label && stroke.returns && (is_numeric || self.is_drawn_by_cells))
        {
            return true;
        }
        let is_top_of_cell = !is_full(row) && row[0].is_empty() && !is_numeric;
        let is_open = |line: &Line| !line.is_bold() && !tokens::ends_sentence(&line.last().text);
        if is_top_of_cell
            && step <= LINE_STEP
            && row.iter().filter_map(|slot| slot.lines.last()).all(is_open)
        {
            return true;
        }
        let is_new_row = is_fresh(stroke) && stroke.returns;
        if self.has_row_rules && !is_numeric && !is_label_only(row) && !is_new_row {
            return true;
        }
        let is_next_paragraph = !stroke.returns
            && step < PARAGRAPH_STEP
            && is_full(row)
            && matches!((row, line), ([.., above], [before @ .., _]) if above.lines.len() > 1 && before.iter().all(Slot::is_empty));
        if is_next_paragraph && !has_values(line) {
            return true;
        }
        if step > LINE_STEP || (restarts && self.has_room(row, line)) {
            return false;
        }
        match line[0].lines.first() {
            None => is_label_only(row) || !has_values(line),
            Some(rest) => runs_on(rest) && !has_values(line) && (step < 1.25 || !is_numeric),
        }
    }

    /// Whether a label that is alone in its row goes on, and does not name a group of rows.
    fn continues_label(&self, label: &Line, rest: &Line, step: f32, is_bound: bool) -> bool {
        let last = label.last().text.as_str();
        let is_alike = label.is_bold() == rest.is_bold();
        let is_filled = !self.fits(0, label, rest);
        let is_wrapped = is_filled
            && (label.words.len() > 3
                || (self.has_row_rules && rest.rect.x0 < label.rect.x0 + 1.0));
        let is_unfinished = last.ends_with([',', '-'])
            || matches!(last, "and" | "of" | "for" | "to" | "in" | "the" | "from");
        let reads_on = runs_on(rest) || is_unfinished || (is_wrapped && is_alike);
        let is_held = is_bound && is_alike && (is_filled || rest.rect.x0 < label.rect.x0 + 1.0);
        !last.ends_with(':') && ((step <= LINE_STEP && reads_on) || (step < WIDE_STEP && is_held))
    }

    /// Whether most of a line's cells would have begun in the row above, had they been part of it.
    fn has_room(&self, row: &[Slot], line: &[Slot]) -> bool {
        let pairs = row.iter().zip(line).enumerate();
        let mut fitting = pairs.filter_map(|(column, (above, below))| {
            Some(self.fits(column, above.lines.last()?, below.lines.first()?))
        });
        fitting.any(|fits| fits)
            || filled(line).all(|slot| slot.lines[0].words.len() < 3 && !runs_on(&slot.lines[0]))
    }

    /// Whether the first word of `rest` would fit after `line` in their column.
    fn fits(&self, column: usize, line: &Line, rest: &Line) -> bool {
        self.columns.extent(&(column..column + 1)).1 - line.rect.x1
            >= rest.first().rect.width() + 0.25 * line.size
    }
}

//! Tables whose cells a grid of rules marks out.

use std::ops::Range;

use itertools::Itertools;

use super::cells::Row;
use super::grid::{self, Slot, filled};
use super::lattice::Lattice;
use crate::layout::compose::Piece;
use crate::layout::line::{Line, into_rows};
use crate::layout::rules::Rules;
use crate::layout::words::Runs;
use crate::layout::{figures, share, tokens};
use crate::pdf::Shape;

/// Takes the text within a lattice out of `runs`, if the rules make a table of it.
pub fn take(lattice: &Lattice, rules: &Rules, shapes: &[Shape], runs: &mut Runs) -> Option<Piece> {
    let holds = |span: &&Line| lattice.rect.holds_centre_of(span.rect);
    let (upright, sideways) =
        (runs.upright.iter().filter(holds), runs.sideways.iter().filter(holds));
    if upright.clone().count() < 3.max(sideways.clone().count() / 2) {
        return None;
    }
    let mut rows = vec![vec![Slot::default(); lattice.width()]; lattice.height()];
    for span in upright {
        let (row, column) =
            (lattice.row_at(span.rect.centre_y()), lattice.column_at(span.rect.centre_x()));
        rows[row][column].lines.push(span.clone());
    }
    merge_across(lattice, &mut rows);
    rows.iter_mut()
        .flatten()
        .for_each(|slot| slot.lines = into_rows(std::mem::take(&mut slot.lines)));
    if !is_complete(&rows, rules) {
        return None;
    }
    for span in sideways {
        let (row, column) =
            (lattice.row_at(span.rect.centre_y()), lattice.column_at(span.rect.centre_x()));
        let start = (0..=column).rfind(|&column| lattice.has_left_edge(row, column)).unwrap_or(0);
        rows[row][start].lines.push(span.clone());
    }
    let (rows, header_rows) = finished(merge_down(lattice, &mut rows), rows);

    let counts = || rows.iter().map(|row| filled(row).count());
    let density =
        counts().sum::<usize>() as f32 / (grid::used_columns(&rows).len() * rows.len()) as f32;
    if rows.len() < 2
        || counts().all(|count| count < 2)
        || density < 0.2
        || 4 * rows.len() < lattice.height()
        || (density < 0.5 && figures::has_bars(lattice.rect, shapes, &runs.upright))
    {
        return None;
    }
    runs.upright.retain(|span| !holds(&span));
    runs.sideways.retain(|span| !holds(&span));
    Some(grid::compose(&rows, header_rows, Some(lattice.rect)))
}

/// The stretches of `0..length` between the places that have an edge.
fn stretches(length: usize, has_edge: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let edges = (0..length).filter(|&at| has_edge(at)).chain([length]);
    edges.tuple_windows().map(|(start, end)| start..end).collect()
}

/// Makes one cell of those in a row that no rule parts, unless their text keeps to its columns.
fn merge_across(lattice: &Lattice, rows: &mut [Vec<Slot>]) {
    let is_usual =
        |column| share(0..lattice.height(), |row| lattice.has_left_edge(row, column)) >= 0.5;
    let is_usual = (0..lattice.width()).map(is_usual).collect_vec();
    for (row, slots) in rows.iter_mut().enumerate() {
        for open in stretches(lattice.width(), |column| lattice.has_left_edge(row, column)) {
            let area = lattice.cells(row..row + 1, open.clone());
            let used = open.clone().filter(|&column| !slots[column].is_empty()).collect_vec();
            let lines = || used.iter().flat_map(|&column| &slots[column].lines);
            let is_confined = |line: &Line| {
                lattice.column_at(line.rect.x0 + 1.0) == lattice.column_at(line.rect.x1 - 1.0)
            };
            let is_figure_aside = |line: &Line| {
                line.first().text.contains(|c: char| c.is_ascii_digit())
                    && (line.rect.centre_x() - area.centre_x()).abs() > line.size
            };
            let keeps_to_columns = used.last().is_some_and(|&last| last > open.start)
                && used.iter().all(|&column| is_usual[column])
                && lines().all(is_confined)
                && (used.len() > 1 || lines().all(is_figure_aside));
            if !keeps_to_columns {
                let lines =
                    slots[open.clone()].iter_mut().flat_map(|slot| slot.lines.drain(..)).collect();
                slots[open.start] = Slot { lines, reach: open.len() - 1 };
            }
        }
    }
}

/// A cell that covers several rows.
struct Tall {
    rows: Range<usize>,
    column: usize,
}

/// Moves the text of each cell that covers several rows to the first of them.
fn merge_down(lattice: &Lattice, rows: &mut [Vec<Slot>]) -> Vec<Tall> {
    let mut tall = Vec::new();
    for column in 0..lattice.width() {
        for open in stretches(lattice.height(), |row| lattice.has_top_edge(row, column)) {
            let slots = || rows[open.clone()].iter().map(|row| &row[column]);
            let is_alike = slots().map(|slot| slot.reach).all_equal()
                && open.clone().all(|row| lattice.has_left_edge(row, column));
            let used = slots().filter(|slot| !slot.is_empty()).collect_vec();
            // A column that is open down its length has an entry for each row.
            let is_one_text =
                used.iter().tuple_windows().all(|(above, below)| runs_into(above, below));
            if open.len() > 1 && is_alike && !used.is_empty() && is_one_text {
                let lines = rows[open.clone()]
                    .iter_mut()
                    .flat_map(|row| row[column].lines.drain(..))
                    .collect();
                rows[open.start][column].lines = lines;
                tall.push(Tall { rows: open, column });
            }
        }
    }
    tall
}

fn runs_into(above: &Slot, below: &Slot) -> bool {
    let Some((last, next)) = above.lines.last().zip(below.lines.first()) else { return false };
    let is_drawn_next = next.orders().0.wrapping_sub(last.orders().1) <= 2;
    let is_wrapped = next.baseline - last.baseline < 1.3 * next.size;
    !(last.is_amounts() && next.is_amounts()) && (is_drawn_next || is_wrapped)
}

/// The rows that have text, with the tall cells in each, and how many of them are the header.
fn finished(tall: Vec<Tall>, mut rows: Vec<Vec<Slot>>) -> (Vec<Vec<Slot>>, usize) {
    let kept = rows.iter().positions(|row| filled(row).next().is_some()).collect_vec();
    rows.retain(|row| filled(row).next().is_some());
    let index = |row: usize| kept.partition_point(|&other| other < row);
    let tall = tall
        .iter()
        .map(|tall| (index(tall.rows.start)..index(tall.rows.end), tall.column))
        .collect_vec();

    let first_stack =
        rows.iter().position(|row| row.iter().skip(1).any(is_stack)).unwrap_or(rows.len());
    let mut header_rows = grid::header_length(&rows).min(first_stack.max(1));
    // A name that covers several rows beside a heading that covers several columns is all header.
    let has_groups = |row: &Vec<Slot>| filled(row).any(|slot| slot.reach > 0);
    let depth = tall.iter().filter(|(covered, _)| {
        covered.start < header_rows.max(1) && has_groups(&rows[covered.start])
    });
    let depth = depth.map(|(covered, _)| covered.end).max().unwrap_or(0);
    if depth < rows.len() && depth <= header_rows + 3 {
        header_rows = header_rows.max(depth);
    }
    for (covered, column) in tall.into_iter().filter(|(covered, _)| covered.start >= header_rows) {
        grid::repeat(&mut rows[covered], 0, column);
    }
    for row in &mut rows[..header_rows] {
        if let Some((column, _)) = grid::lone_unit(row).filter(|&(at, _)| row[at].reach > 0) {
            grid::spread(row, column);
        }
    }
    let body = rows.split_off(header_rows);
    rows.extend(body.into_iter().flat_map(unstacked));
    (rows, header_rows)
}

/// Whether the rules mark out all the cells. If not, alignment has to.
fn is_complete(rows: &[Vec<Slot>], rules: &Rules) -> bool {
    let lines = rows.iter().flatten().flat_map(|slot| &slot.lines);
    let has_cells = |row: Row| row.has_values() || row.cells.len() > 2;
    let is_divided = |line: &Line| line.words.len() > 1 && has_cells(Row::new(line.clone(), rules));
    let depth = |row: &[Slot]| row.iter().map(|slot| slot.lines.len()).max().unwrap_or(0);
    let Some(deepest) = rows.iter().max_by_key(|row| depth(row)) else { return false };
    let total: usize = rows.iter().map(|row| depth(row)).sum();
    let is_one_row = || {
        let is_headed = rows.iter().filter(|row| filled(row).count() > 1).count() > 1;
        is_headed && is_drawn_by_cells(deepest) && !deepest.iter().any(is_stack)
    };
    let is_body = depth(deepest) > 2 && 10 * depth(deepest) >= 6 * total;
    share(lines, is_divided) < 0.1 && (!is_body || is_one_row())
}

/// Whether each cell of a row was finished before the next was begun.
fn is_drawn_by_cells(row: &[Slot]) -> bool {
    row.iter().flat_map(|slot| &slot.lines).map(|line| line.first().order).is_sorted()
}

fn is_stack(slot: &Slot) -> bool {
    slot.lines.len() > 1 && slot.lines.iter().all(Line::is_amounts)
}

/// Divides a ruled row that holds several rows of figures, or of words that were drawn as rows.
fn unstacked(row: Vec<Slot>) -> Vec<Vec<Slot>> {
    let is_listed =
        |slot: &Slot| !slot.lines.iter().any(|line| tokens::starts_lowercase(&line.first().text));
    let is_drawn_as_rows = !is_drawn_by_cells(&row) && row.iter().all(is_listed);
    let stacks = row.iter().filter(|slot| is_stack(slot) || is_drawn_as_rows);
    let Some(stack) = stacks.max_by_key(|slot| (is_stack(slot), slot.lines.len())) else {
        return vec![row];
    };
    let baselines = stack.lines.iter().map(|line| line.baseline).collect_vec();
    // A number that wraps in a narrow cell has no label of its own on each line.
    let is_deep = |slot: &Slot| slot.lines.len() >= baselines.len();
    let deep = row.iter().filter(|slot| is_deep(slot)).count();
    let least = if is_stack(stack) { row.len() / 2 } else { row.len() - 1 };
    if baselines.len() < 2
        || deep < least.max(2)
        || !(is_deep(&row[0]) || (is_deep(&row[1]) && !is_stack(&row[1])))
    {
        return vec![row];
    }
    let covers_all = !is_deep(&row[0]);
    let mut rows = vec![vec![Slot::default(); row.len()]; baselines.len()];
    for (column, slot) in row.into_iter().enumerate() {
        // A label that wraps has its numbers beside its first line or its last.
        let hangs =
            slot.lines.first().is_some_and(|line| line.baseline > baselines[0] - 0.4 * line.size)
                && slot.lines.last().is_some_and(|line| {
                    line.baseline > baselines[baselines.len() - 1] + 0.4 * line.size
                });
        for line in slot.lines {
            let index = match hangs {
                true => baselines[1..].partition_point(|&y| y < line.baseline + 0.4 * line.size),
                false => baselines[..baselines.len() - 1]
                    .partition_point(|&y| y < line.baseline - 0.4 * line.size),
            };
            rows[if column == 0 && covers_all { 0 } else { index }][column].lines.push(line);
        }
    }
    if covers_all {
        grid::repeat(&mut rows, 0, 0);
    }
    rows
}

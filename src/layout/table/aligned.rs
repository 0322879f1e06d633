//! Tables that only the alignment of their cells marks out.

use std::ops::Range;

use super::cells::{Cell, Row};
use super::contents::{self, page_of};
use super::tabulate::{MAX_COLUMNS, Marks, tabulate};
use crate::document::BlockKind;
use crate::layout::compose::Piece;
use crate::layout::line::Line;
use crate::layout::paragraphs::{self, Setting};
use crate::layout::{share, tokens};

/// The widest white space between two rows of one table, in ems.
const MAX_ROW_GAP: f32 = 3.0;
/// How many lines in a row may fill just the first column.
const MAX_LABEL_LINES: usize = 7;
/// The widest white space between two lines of one cell, in ems.
const TIGHT: f32 = 0.45;
/// White space of this many ems sets a row off from the one above.
const SET_OFF: f32 = 0.9;

/// Divides rows, given from the top down, into tables and the paragraphs between them.
pub fn among_text(lines: Vec<Line>, setting: &Setting<'_>) -> Vec<Piece> {
    let rows: Vec<Row> = lines.into_iter().map(|line| Row::new(line, setting.rules)).collect();
    let mut tables: Vec<(Range<usize>, Piece)> = Vec::new();
    let marks =
        Marks { rules: setting.rules, is_drawn_in_order: setting.is_drawn_in_order, frame: None };
    let is_seed = |&index: &usize| rows[index].cells.len() > 1 && !stands_apart(&rows[index..]);
    let mut next = 0;
    while let Some(seed) = (next..rows.len()).find(is_seed) {
        next = before_notes(&rows[..end_of_table(&rows, seed)], seed);
        let floor = tables.last().map_or(0, |(range, _)| range.end);
        let range = start_of_table(&rows[..next], floor, seed)..next;
        let entries =
            (seed..next).find(|&index| page_of(&rows[index]).is_some()).unwrap_or(seed)..next;
        let follows_contents =
            tables.last().is_some_and(|(_, piece)| piece.block.kind == BlockKind::Contents);
        if let Some(contents) = contents::block(&rows[entries.clone()], follows_contents) {
            tables.push((entries, contents));
        } else if let Some(table) = tabulate(&rows[range.clone()], marks) {
            tables.push((range, table));
        }
    }

    let mut lines = rows.into_iter().map(|row| row.line);
    let (mut pieces, mut taken) = (Vec::new(), 0);
    for (range, table) in tables {
        let above = lines.by_ref().take(range.start - taken).collect();
        pieces.extend(paragraphs::group(above, setting).into_iter().chain([table]));
        lines.by_ref().take(range.len()).for_each(drop);
        taken = range.end;
    }
    pieces.extend(paragraphs::group(lines.collect(), setting));
    pieces
}

/// The white space between two rows, in ems.
fn gap(above: &Row, below: &Row) -> f32 {
    (below.line.rect.y0 - above.line.rect.y1) / above.line.size.max(below.line.size)
}

fn overlapped(cell: &Cell, row: &Row) -> usize {
    row.cells.iter().take(MAX_COLUMNS).filter(|other| other.overlap(cell.x0, cell.x1) > 0.0).count()
}

/// Whether the first row is a running header or a title in two parts, and no part of the table
/// under it.
fn stands_apart(rows: &[Row]) -> bool {
    let [row, next, ..] = rows else { return false };
    let Some(model) = rows[1..].iter().take(3).find(|row| row.cells.len() > 1) else {
        return false;
    };
    row.cells.len() < model.cells.len()
        && gap(row, next) > SET_OFF
        && (overlapped(&row.cells[0], model) > 1 && row.line.rect.x0 < model.cells[0].x1
            || row.line.size > 1.25 * model.line.size)
        && !row.has_values()
}

/// The index after the last row of the table whose first row with several cells is `seed`.
fn end_of_table(rows: &[Row], seed: usize) -> usize {
    // The latest row with several cells, and the one that has the most.
    let (mut latest, mut fullest) = (seed, seed);
    let mut left = rows[seed].line.rect.x0;
    let mut has_values = rows[seed].has_values();
    let (mut end, mut label_lines) = (seed + 1, 0);
    for (index, row) in rows.iter().enumerate().skip(seed + 1) {
        let (gap, em) = (gap(&rows[index - 1], row), row.line.size);
        let is_indented = row.line.rect.x0 > left + 4.0 * em;
        if gap > MAX_ROW_GAP || row.line.caption().is_some() && row.cells.len() == 1 {
            break;
        }
        match &row.cells[..] {
            [] => {}
            [cell]
                if end == index
                    && overlapped(cell, &rows[fullest]) < 2
                    && row.is_staggered_with(&rows[index - 1]) =>
            {
                (latest, end, label_lines) = (index, index + 1, 0);
            }
            [cell] => {
                let model = &rows[fullest];
                let last = &model.cells[model.cells.len() - 1];
                let reaches_last = cell.x1 > last.x0 && cell.x0 < left + 4.0 * em;
                let straddles =
                    overlapped(cell, model) > 1 || (reaches_last && row.line.is_prose());
                // A title across the columns may name a group of rows.
                let is_group_title = is_indented && (!has_values || !row.line.is_prose());
                label_lines += usize::from(!is_indented);
                let interrupts = straddles && !is_group_title;
                let follows_closely = end == index && gap < TIGHT;
                if interrupts && follows_closely && !has_values {
                    // The row above was the first line of a paragraph.
                    return (index - 1).max(seed + 1);
                }
                if interrupts || label_lines > MAX_LABEL_LINES || em > 1.3 * model.line.size {
                    break;
                }
                let runs_on = is_indented || tokens::starts_lowercase(&row.line.first().text);
                if follows_closely && runs_on && !(straddles && has_values) {
                    end = index + 1;
                }
            }
            cells => {
                let is_header = !row.has_values()
                    && !cells[0].is_value
                    && (is_indented || cells[1].is_amount || row.line.is_bold());
                let is_set_off = gap > SET_OFF || latest + 1 < index;
                let fits = |a: &Row, b: &Row| share(&a.cells, |cell| overlapped(cell, b) > 1) < 0.5;
                let is_unlike =
                    !fits(row, &rows[fullest]) || (has_values && !fits(&rows[latest], row));
                if is_set_off && ((has_values && is_header) || is_unlike) {
                    break;
                }
                if cells.len() >= rows[fullest].cells.len() {
                    fullest = index;
                }
                left = left.min(row.line.rect.x0);
                has_values |= row.has_values();
                (latest, end, label_lines) = (index, index + 1, 0);
            }
        }
    }
    end
}

/// The index of the rule or note with which the notes under a table of figures begin, or else of
/// the table's end.
fn before_notes(rows: &[Row], seed: usize) -> usize {
    let Some(last) = rows[seed..].iter().rposition(Row::has_values) else { return rows.len() };
    let begins_notes = |&index: &usize| {
        let row @ Row { line, cells, .. } = &rows[index];
        cells.is_empty() || (cells.len() <= 2 && row.starts_with_mark() && line.words.len() > 3)
    };
    (seed + last + 1..rows.len()).find(begins_notes).unwrap_or(rows.len())
}

/// The index of the first row, taking in the headers that stand alone above the columns.
fn start_of_table(rows: &[Row], floor: usize, seed: usize) -> usize {
    let body = rows[seed..].iter().filter(|row| row.cells.len() > 1);
    let left = body.clone().map(|row| row.line.rect.x0).fold(f32::MAX, f32::min);
    let labels = body.filter(|row| row.cells[0].x0 < left + 4.0 * row.line.size);
    let label_edge = labels.map(|row| row.cells[0].x1).fold(left, f32::max);
    let heads = |&index: &usize| {
        let (row, below) = (&rows[index], &rows[index + 1]);
        let wraps_label = index + 1 == seed
            && tokens::starts_lowercase(&below.line.first().text)
            && below.has_values()
            && row.line.rect.x1 < below.cells[1].x0;
        let starts_word =
            |cell: &Cell| row.line.words.iter().take(MAX_COLUMNS).any(|word| cell.starts_at(word));
        let is_crowded = below.cells.len() > 2 && below.cells.iter().all(starts_word);
        (row.line.rect.x0 > label_edge || wraps_label || is_crowded)
            && gap(row, below) < 1.0
            && row.line.size < 1.2 * below.line.size
            && row.line.caption().is_none()
    };
    (floor..seed).rev().take(4).take_while(heads).last().unwrap_or(seed)
}

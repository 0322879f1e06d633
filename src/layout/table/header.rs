//! The header of a table without a grid: where it ends, and the rows that its lines make.

use itertools::Itertools;

use super::cells::Row;
use super::columns::Columns;
use super::grid::{self, MAX_HEADER_LINES, Slot, has_values};
use super::headings::Headings;
use super::tabulate::Marks;
use crate::document::Rect;
use crate::layout::rules::Rules;
use crate::layout::tokens;

/// How many of a table's printed lines are its header.
pub fn length(lines: &[Row], columns: &Columns, marks: Marks<'_>) -> usize {
    let slots = lines.iter().map(|row| columns.place(row, |cell| columns.of(cell))).collect_vec();
    let (x0, x1) = columns.extent(&(0..columns.len()));
    let gap = |index: usize| {
        Rect::new(x0, lines[index - 1].line.baseline, x1, lines[index].line.core().y0)
    };
    let mut length = grid::header_length(&slots);

    // The first row may begin above its numbers, if those are centred on its other cells.
    let is_within_row = |index: usize| {
        let earliest = lines[index..].iter().take(3).map(|row| row.line.orders().0).min();
        let is_drawn_later =
            marks.is_drawn_in_order && Some(lines[index - 1].line.orders().1) > earliest;
        (is_drawn_later || lines[index].is_staggered_with(&lines[index - 1]))
            && !marks.parts(gap(index))
    };
    if lines.get(length).is_some_and(Row::has_values) {
        length = (1..=length).rev().take(4).find(|&index| !is_within_row(index)).unwrap_or(length);
    }

    let mut parted = (1..lines.len()).filter(|&index| marks.parts(gap(index)));
    if let Some(rule) = parted.next().filter(|&index| index <= MAX_HEADER_LINES) {
        let rows_under = lines[rule..parted.next().unwrap_or(lines.len())]
            .iter()
            .filter(|row| row.cells.len() > 1 && columns.of(&row.cells[0]).start == 0);
        let is_set_apart = marks.frame.is_some() && rule <= 4 && rows_under.count() > 2;
        let is_whole = |index: usize| lines[index].cells.len() == columns.len();
        let names_group = grid::is_label_only(&slots[rule])
            && grid::lone_unit(&slots[rule]).is_none()
            && !slots[rule + 1..length.max(rule + 1)]
                .iter()
                .any(|row| row[0].is_empty() && grid::filled(row).count() > 1);
        let starts_body = (is_whole(rule) || names_group)
            && (0..rule).any(is_whole)
            && !lines[rule].line.is_bold()
            && !lines[rule].cells.iter().any(|cell| cell.is_amount);
        let is_text = !slots.iter().any(|row| has_values(row));
        let heads_values = lines[rule].has_values()
            && lines[rule - 1].cells.len() > 1
            && !lines[..rule].iter().any(Row::has_values);
        if (rule > length && (is_set_apart || heads_values || (is_text && length > 0)))
            || (rule < length && starts_body)
        {
            length = rule;
        }
    }

    // A cell that wraps is drawn before the cells to its right, and one that spans columns stands
    // over their names.
    let goes_on = |length: usize| {
        let (header, next) = (&lines[..length], &lines[length]);
        let (first, last) = next.line.orders();
        let latest = header.iter().map(|row| row.line.orders().1).max().unwrap_or(0);
        let is_wrapped = marks.is_drawn_in_order
            && (first < latest
                || (first == latest + 1 && slots[length][0].is_empty() && next.cells.len() == 1))
            && last <= latest + next.line.words.len() as u32
            && gap(length).height() < next.line.size
            && !marks.parts(gap(length));
        let names_columns = slots[length][0].is_empty()
            && (1..columns.len()).any(|column| {
                slots[..length].iter().all(|row| row[column].is_empty())
                    && !slots[length][column].is_empty()
            });
        !next.has_values() && (is_wrapped || names_columns)
    };
    let most = MAX_HEADER_LINES.min(lines.len() - 1);
    match length {
        0 => 0,
        _ => (length..=most).find(|&length| !goes_on(length)).unwrap_or(length),
    }
}

/// The rows that a header's printed lines make.
pub fn rows(lines: &[Row], columns: &Columns, rules: &Rules) -> Vec<Vec<Slot>> {
    let headings = Headings { lines, columns, rules };
    let mut rows: Vec<Vec<Slot>> = Vec::new();
    for (index, row) in lines.iter().enumerate() {
        let mut line = columns.place(row, |cell| headings.columns_of(index, cell));
        let unit = grid::lone_unit(&line).filter(|(column, note)| {
            let is_underlined = || {
                let (above, own) = (lines[index - 1].line.core(), row.line.core());
                rules.ruled_share(Rect::new(own.x0, above.y1, own.x1, own.y0)) > 0.5
            };
            let above =
                rows.iter().flat_map(|row| &row[*column].lines).flat_map(|line| &line.words);
            // What only finishes the name of one column is not the whole table's.
            match column {
                0 => index + 1 == lines.len(),
                _ => {
                    above.clone().next().is_none()
                        || above.clone().any(|word| tokens::is_year(&word.text))
                        || line[*column].reach > 0
                        || note.exceptions.is_some()
                        || is_underlined()
                }
            }
        });
        if let Some((column, _)) = unit {
            grid::spread(&mut line, column);
        }
        rows.push(line);
    }
    settle(&mut rows);
    rows
}

/// Lets each cell sink until it rests on another, and joins the two if they head the same columns.
/// However its lines were staggered, a header then has one row for each tier.
fn settle(rows: &mut Vec<Vec<Slot>>) {
    let width = rows.first().map_or(0, Vec::len);
    for (row, column) in (0..rows.len()).rev().cartesian_product(0..width) {
        let mut cell = std::mem::take(&mut rows[row][column]);
        if cell.is_empty() {
            continue;
        }
        let bears = |slots: &Vec<Slot>| {
            let mut left = slots[..=column + cell.reach].iter().enumerate();
            left.any(|(start, slot)| !slot.is_empty() && start + slot.reach >= column)
        };
        let floor = (row + 1..rows.len()).find(|&below| bears(&rows[below])).unwrap_or(rows.len());
        let is_alike = |slot: &&mut Slot| {
            !slot.is_empty() && slot.reach == cell.reach && cell.reach + 1 < width
        };
        match rows.get_mut(floor).map(|slots| &mut slots[column]).filter(is_alike) {
            Some(rest) => drop(rest.lines.splice(0..0, cell.lines.drain(..))),
            None => rows[floor - 1][column] = cell,
        }
    }
    rows.retain(|row| grid::filled(row).next().is_some());
}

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
    let by_text = grid::header_length(&slots);
    let table = Printed { lines, slots, columns, marks };
    let length = table.without_first_row(by_text);
    let length = table.ruled_off(length).unwrap_or(length);
    let mut longer = length..=MAX_HEADER_LINES.min(lines.len() - 1);
    longer.find(|&length| length == 0 || !table.goes_on(length)).unwrap_or(length)
}

/// The printed lines of a table, and the cells of each by column.
struct Printed<'a> {
    lines: &'a [Row],
    slots: Vec<Vec<Slot>>,
    columns: &'a Columns,
    marks: Marks<'a>,
}

impl Printed<'_> {
    fn gap_above(&self, index: usize) -> Rect {
        let (x0, x1) = self.columns.extent(&(0..self.columns.len()));
        Rect::new(x0, self.lines[index - 1].line.baseline, x1, self.lines[index].line.core().y0)
    }

    fn is_ruled_above(&self, index: usize) -> bool {
        self.marks.parts(self.gap_above(index))
    }

    /// The first row begins above its numbers, if those are centred on its other cells.
    fn without_first_row(&self, length: usize) -> usize {
        let lines = self.lines;
        let is_within_row = |index: usize| {
            let earliest = lines[index..].iter().take(3).map(|row| row.line.orders().0).min();
            let is_drawn_later =
                self.marks.is_drawn_in_order && Some(lines[index - 1].line.orders().1) > earliest;
            (is_drawn_later || lines[index].is_staggered_with(&lines[index - 1]))
                && !self.is_ruled_above(index)
        };
        let start = || (1..=length).rev().take(4).find(|&index| !is_within_row(index));
        lines.get(length).filter(|row| row.has_values()).and_then(|_| start()).unwrap_or(length)
    }

    /// The line under the first rule, if the header ends there and not where its text suggests.
    fn ruled_off(&self, length: usize) -> Option<usize> {
        let Self { lines, slots, .. } = self;
        let mut rules = (1..lines.len()).filter(|&index| self.is_ruled_above(index));
        let rule = rules.next().filter(|&index| index <= MAX_HEADER_LINES)?;
        let (first, cells) = (&lines[rule], &slots[rule]);
        let is_full = |row: &[Slot]| grid::filled(row).count() > 1;
        let ends_here = if rule > length {
            let under = &slots[rule..rules.next().unwrap_or(lines.len())];
            let rows_under = under.iter().filter(|row| is_full(row) && !row[0].is_empty()).count();
            let is_set_apart = self.marks.frame.is_some() && rule <= 4 && rows_under > 2;
            let heads_values = first.has_values()
                && is_full(&slots[rule - 1])
                && !lines[..rule].iter().any(Row::has_values);
            is_set_apart || heads_values || (length > 0 && !slots.iter().any(|row| has_values(row)))
        } else {
            // Rows of words may come before the first row of numbers.
            let is_whole = |row: &Row| row.cells.len() == self.columns.len();
            let names_group = grid::is_label_only(cells)
                && grid::lone_unit(cells).is_none()
                && !slots[rule..length].iter().any(|row| row[0].is_empty() && is_full(row));
            (is_whole(first) || names_group)
                && lines[..rule].iter().any(is_whole)
                && !first.line.is_bold()
                && !first.cells.iter().any(|cell| cell.is_amount)
        };
        ends_here.then_some(rule)
    }

    /// Whether the line after a header is the rest of its cells, or names the columns under them.
    fn goes_on(&self, length: usize) -> bool {
        let (next, cells) = (&self.lines[length], &self.slots[length]);
        let (first, last) = next.line.orders();
        let latest = self.lines[..length].iter().map(|row| row.line.orders().1).max().unwrap_or(0);
        let ends_last_cell = first == latest + 1 && cells[0].is_empty() && next.cells.len() == 1;
        let is_wrapped = self.marks.is_drawn_in_order
            && (first < latest || ends_last_cell)
            && last <= latest + next.line.words.len() as u32
            && self.gap_above(length).height() < next.line.size
            && !self.is_ruled_above(length);
        let is_unnamed =
            |column: usize| self.slots[..length].iter().all(|row| row[column].is_empty());
        let names_columns = cells[0].is_empty()
            && (1..cells.len()).any(|column| !cells[column].is_empty() && is_unnamed(column));
        !next.has_values() && (is_wrapped || names_columns)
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

//! Cells in rows and columns, and the block that they make.

use itertools::Itertools;

use crate::document::{BlockKind, CELL_SEPARATOR, CellSpan, Rect, Table};
use crate::layout::compose::{Composer, Piece};
use crate::layout::line::Line;
use crate::layout::{share, tokens};
use crate::text::quantity::UnitNote;

pub const MAX_HEADER_LINES: usize = 8;
/// A merged cell with more words is no label, and is read just once.
const MAX_REPEATED_WORDS: usize = 24;

/// One cell of a finished table.
#[derive(Debug, Clone, Default)]
pub struct Slot {
    pub lines: Vec<Line>,
    /// How many columns to its right it also covers.
    pub reach: usize,
}

impl Slot {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// What it says of the numbers' unit, if it says nothing else.
    fn unit_note(&self) -> Option<UnitNote> {
        let text = self.lines.iter().flat_map(|line| &line.words).map(|word| &word.text).join(" ");
        UnitNote::find(&text).filter(|note| note.range.len() == text.len())
    }

    /// Whether it is a number other than a year.
    pub fn is_value(&self) -> bool {
        matches!(&self.lines[..], [line] if line.is_amounts()
            && line.words.iter().any(|word| tokens::is_amount(&word.text))
            && !tokens::is_year(&line.first().text))
    }
}

pub fn filled(row: &[Slot]) -> impl Iterator<Item = &Slot> {
    row.iter().filter(|slot| !slot.is_empty())
}

pub fn used_columns(rows: &[Vec<Slot>]) -> Vec<usize> {
    let columns = 0..rows.first().map_or(0, Vec::len);
    columns.filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect()
}

/// Whether any cell after the first is a value.
pub fn has_values(row: &[Slot]) -> bool {
    row.iter().skip(1).any(Slot::is_value)
}

/// Whether the first cell alone is filled, as in a row that names a group of rows.
pub fn is_label_only(row: &[Slot]) -> bool {
    row.iter().skip(1).all(Slot::is_empty)
}

/// The column of a row's only cell, with its note, if that gives a scale.
pub fn lone_unit(row: &[Slot]) -> Option<(usize, UnitNote)> {
    let column = row.iter().positions(|slot| !slot.is_empty()).exactly_one().ok()?;
    Some((column, row[column].unit_note().filter(|note| !note.scales.is_empty())?))
}

/// Makes the cell in this column cover its whole row.
pub fn spread(row: &mut [Slot], column: usize) {
    let lines = std::mem::take(&mut row[column]).lines;
    row[0] = Slot { lines, reach: row.len() - 1 };
}

/// Gives all of some rows the cell that one of them has in a column, so that each reads alone.
pub fn repeat(rows: &mut [Vec<Slot>], from: usize, column: usize) {
    let cell = std::mem::take(&mut rows[from][column]);
    let words: usize = cell.lines.iter().map(|line| line.words.len()).sum();
    let count = if words > MAX_REPEATED_WORDS { 1 } else { rows.len() };
    rows[..count].iter_mut().for_each(|row| row[column] = cell.clone());
}

/// Whether a row is only the end of a long cell that began on the page before.
fn is_carried_over(row: &[Slot]) -> bool {
    let Ok(Slot { lines, .. }) = filled(row).exactly_one() else { return false };
    lines.len() > 2 && tokens::starts_lowercase(&lines[0].first().text)
}

fn is_bold(row: &[Slot]) -> bool {
    row.iter().flat_map(|slot| &slot.lines).all(Line::is_bold)
}

pub fn header_length(rows: &[Vec<Slot>]) -> usize {
    if let [first, rest @ ..] = rows
        && first.len() > 2
        && first[0].reach == first.len() - 1
        && rest.len() > 1
        && let length @ 1.. = header_length(rest)
    {
        // A banner across the top stands over the header.
        return 1 + length;
    }
    let first_values = rows.iter().position(|row| has_values(row)).unwrap_or(0);
    let (above, body) = rows.split_at(first_values);
    // A short table may be mostly header, which leaves the labels' column empty.
    let counted = if above.iter().all(|row| row[0].is_empty()) { body } else { rows };
    if share(counted, |row| has_values(row)) >= 0.3 {
        let heads = |row: &Vec<Slot>| {
            (!is_label_only(row) && !is_carried_over(row)) || lone_unit(row).is_some()
        };
        let length = above.iter().rposition(heads).map_or(0, |last| last + 1);
        return if length > MAX_HEADER_LINES { 1 } else { length };
    }
    let bold = &rows[..rows.iter().take_while(|row| is_bold(row)).count()];
    match bold.iter().rposition(|row| !is_label_only(row)).map_or(0, |last| last + 1) {
        bold @ 1..=5 if bold < rows.len() => bold,
        // Two columns without a marked header are names and their values.
        _ => usize::from(rows.first().is_some_and(|row| row.len() > 2 && !has_values(row))),
    }
}

/// The block for equally long rows of cells. Columns that are empty throughout are left out.
pub fn compose(rows: &[Vec<Slot>], header_rows: usize, extent: Option<Rect>) -> Piece {
    let kept = used_columns(rows);
    let mut table = Table { header_rows: header_rows as u32, ..Table::default() };
    let mut composer = Composer::default();
    for (row, slots) in (0..).zip(rows) {
        composer.push_separator(if row > 0 { "\n" } else { "" });
        let mut last_filled = 0;
        let mut cells = Vec::with_capacity(kept.len());
        for (column, &original) in (0..).zip(&kept) {
            let slot = &slots[original];
            if !slot.is_empty() {
                let passed = column - std::mem::replace(&mut last_filled, column);
                composer.push_separator(&CELL_SEPARATOR.repeat(passed as usize));
            }
            let start = composer.text().len();
            composer.push_wrapped(&slot.lines);
            cells.push(composer.text()[start..].to_owned());
            let columns =
                kept.partition_point(|&other| other <= original + slot.reach) as u32 - column;
            if columns > 1 && !slot.is_empty() {
                table.spans.push(CellSpan { row, column, columns });
            }
        }
        table.rows.push(cells);
    }
    let (header, body) = rows.split_at(header_rows);
    let has_marked_header =
        header.first().is_some_and(|row| is_bold(row) || body.iter().any(|row| has_values(row)));
    Piece { has_marked_header, ..composer.finish(BlockKind::Table(table), extent) }
}

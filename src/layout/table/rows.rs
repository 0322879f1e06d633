//! The printed lines of a borderless table, put into its header and its rows.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{Cell, Row};
use super::columns::Columns;
use super::grid::{self, Slot, filled, has_values, is_label_only};
use crate::document::Rect;
use crate::layout::line::Line;
use crate::layout::paragraphs::Setting;
use crate::layout::rules::{Rules, between};
use crate::layout::{share, tokens};

/// The rows of a table, and how many of them are its header.
pub fn assemble(lines: &[Row], columns: &Columns, setting: &Setting) -> (Vec<Vec<Slot>>, usize) {
    let &Setting { rules, is_drawn_in_order, .. } = setting;
    let mut slots: Vec<Vec<Slot>> =
        lines.iter().map(|row| place(row, columns, |cell| columns.of(cell))).collect();
    let (x0, x1) = columns.extent(&(0..columns.len()));
    let is_ruled_above = |index: usize| {
        let (above, below) = (lines[index - 1].line.core(), lines[index].line.core());
        let gap = Rect::new(x0, above.y1, x1, below.y0);
        rules.ruled_share(gap).max(rules.shaded_share(gap)) > 0.8
    };
    let ruled: Vec<bool> = (0..lines.len()).map(|i| i > 0 && is_ruled_above(i)).collect();

    let mut header_length = grid::header_length(&slots);
    if header_length == 1 && !slots.iter().any(|row| has_values(row)) {
        header_length = ruled.iter().take(4).position(|&is_ruled| is_ruled).unwrap_or(1);
    }
    let mut rows: Vec<Vec<Slot>> = Vec::new();
    for (index, row) in lines[..header_length].iter().enumerate() {
        let under = &lines[index + 1..header_length];
        let mut line = place(row, columns, |cell| headed_columns(row, cell, under, columns, rules));
        let unit = grid::lone_unit(&line).filter(|(column, note)| {
            let is_underlined = || {
                let (above, own) = (lines[index - 1].line.core(), row.line.core());
                rules.ruled_share(Rect::new(own.x0, above.y1, own.x1, own.y0)) > 0.5
            };
            let above =
                rows.iter().flat_map(|row| &row[*column].lines).flat_map(|line| &line.words);
            // What only finishes the name of one column is not the whole table's.
            match column {
                0 => under.is_empty(),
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
        // Lines that only wrap the names of single columns are one row.
        match rows.last_mut().filter(|above| unit.is_none() && is_wrapped_header(above, &line)) {
            Some(above) => merge(above, line),
            None => rows.push(line),
        }
    }
    let header_rows = rows.len();

    let body = &lines[header_length..];
    let interleaved =
        share(body.iter().tuple_windows(), |(a, b)| b.line.orders().0 < a.line.orders().1);
    let body_rules = ruled.iter().skip(header_length + 1).filter(|&&is_ruled| is_ruled).count();
    let wrapping = Wrapping {
        is_drawn_by_rows: is_drawn_in_order && interleaved < 0.9,
        has_row_rules: body_rules >= 2 && 6 * body_rules >= body.len(),
        label_edge: columns.extent(&(0..1)).1,
    };
    let mut last_drawn = 0;
    for (index, line) in slots.drain(..).enumerate().skip(header_length) {
        let (first, last) = lines[index].line.orders();
        let continues = |row: &&mut Vec<Slot>| {
            let step = lines[index].line.baseline - lines[index - 1].line.baseline;
            !ruled[index]
                && wrapping.continues(row, &line, step / lines[index].line.size, first < last_drawn)
        };
        if let Some(row) = rows[header_rows..].last_mut().filter(continues) {
            merge(row, line);
            last_drawn = last_drawn.max(last);
        } else {
            rows.push(line);
            last_drawn = last;
        }
    }
    (rows, header_rows)
}

/// Puts each cell of a line into the first of its columns that the cell before has left free.
fn place(row: &Row, columns: &Columns, covered: impl Fn(&Cell) -> Range<usize>) -> Vec<Slot> {
    let mut slots = vec![Slot::default(); columns.len()];
    let mut previous: Option<usize> = None;
    for cell in &row.cells {
        let Some(text) = row.text_of(cell) else { continue };
        let covered = covered(cell);
        let free = previous.map_or(0, |column| column + 1);
        let column = covered.start.max(free).min(covered.end - 1).max(previous.unwrap_or(0));
        if let Some(previous) = previous.filter(|&previous| previous < column) {
            slots[previous].reach = slots[previous].reach.min(column - previous - 1);
        }
        slots[column].reach = (covered.end - 1).saturating_sub(column);
        match slots[column].lines.last_mut() {
            Some(line) => line.absorb(text),
            None => slots[column].lines.push(text),
        }
        previous = Some(column);
    }
    slots
}

/// The columns that a header cell heads, which may be more than its text covers. `under` are the
/// header's lines below its own.
fn headed_columns(
    row: &Row,
    cell: &Cell,
    under: &[Row],
    columns: &Columns,
    rules: &Rules,
) -> Range<usize> {
    let own = columns.of(cell);
    let Some((below, further)) = under.split_first().filter(|_| own.start > 0) else { return own };
    let others = row.cells.iter().filter(|other| other.words != cell.words).map(|c| columns.of(c));
    let free = others.fold(1..columns.len(), |free, other| match other.start < own.start {
        true => free.start.max(other.end).min(own.start)..free.end,
        false => free.start..free.end.min(other.start).max(own.end),
    });
    let middle = 0.5 * (cell.x0 + cell.x1);

    let underlines = between(&rules.horizontal, row.line.baseline, below.line.core().y0);
    if let Some(rule) = underlines.iter().find(|rule| rule.covers(middle)) {
        let mut under =
            free.clone().filter(|&column| rule.covers(columns.centre(&(column..column + 1))));
        let is_its_own = row.cells.iter().filter(|c| rule.covers(0.5 * (c.x0 + c.x1))).count() == 1;
        if let Some(first) = under.next().filter(|_| is_its_own) {
            return first.min(own.start)..(under.next_back().unwrap_or(first) + 1).max(own.end);
        }
    }
    let heads_years = below.cells.iter().skip(1).all(|cell| cell.is_amount);
    let known_to_span = heads_years && below.cells.len() > row.cells.len();
    if let Some(group) = even_group(row, cell, columns, known_to_span) {
        return group;
    }
    // Headings that all go on in the next line head what their ends do.
    let is_over = |a: &Cell, b: &Cell| a.overlap(b.x0, b.x1) > 0.0;
    if row.cells.len() > 1
        && row.cells.len() == below.cells.len()
        && row.cells.iter().zip(&below.cells).all(|(a, b)| is_over(a, b))
        && let Some(end) = below.cells.iter().find(|end| is_over(cell, end))
    {
        return headed_columns(below, end, further, columns, rules);
    }
    if own.len() < 2 && !heads_years {
        return own;
    }
    let ranges = (free.start..=own.start).cartesian_product(own.end..=free.end).map(|(a, b)| a..b);
    let centred =
        ranges.filter(|range| (columns.centre(range) - middle).abs() < 1.5 * row.line.size);
    centred.max_by_key(Range::len).unwrap_or(own)
}

/// A cell's share of the columns, if its line's cells each stand over the middle of as many. Where
/// they are `known_to_span`, anywhere over those will do.
fn even_group(
    row: &Row,
    cell: &Cell,
    columns: &Columns,
    known_to_span: bool,
) -> Option<Range<usize>> {
    let heads = row.cells.iter().filter(|own| columns.of(own).start > 0).collect_vec();
    let width = (columns.len() - 1).checked_div(heads.len())?;
    let group = |at: usize| 1 + at * width..1 + (at + 1) * width;
    let is_centred = |(at, head): (usize, &&Cell)| {
        let off = |range: Range<usize>| (columns.centre(&range) - head.x0.midpoint(head.x1)).abs();
        let Range { start, end } = group(at);
        let is_over = (start..end).contains(&columns.of(head).start);
        off(start..end) < off(start..start + 1).min(off(end - 1..end)) || (known_to_span && is_over)
    };
    let is_even = heads.len() > 1
        && width > 1
        && group(heads.len()).start == columns.len()
        && heads.iter().enumerate().all(is_centred);
    heads.iter().position(|head| head.words == cell.words).filter(|_| is_even).map(group)
}

fn is_wrapped_header(above: &[Slot], below: &[Slot]) -> bool {
    above.iter().zip(below).all(|(above, below)| above.is_empty() || above.reach == below.reach)
        && below.iter().enumerate().all(|(column, slot)| {
            slot.is_empty() || above[column + 1..][..slot.reach].iter().all(Slot::is_empty)
        })
}

fn merge(row: &mut [Slot], line: Vec<Slot>) {
    for (slot, more) in row.iter_mut().zip(line) {
        slot.lines.extend(more.lines);
        slot.reach = slot.reach.max(more.reach);
    }
}

/// What shows that a line carries on the cells of the row above it.
struct Wrapping {
    is_drawn_by_rows: bool,
    has_row_rules: bool,
    /// The right edge of the first column.
    label_edge: f32,
}

impl Wrapping {
    /// `step` is the distance from the line above, in ems.
    fn continues(&self, row: &[Slot], line: &[Slot], step: f32, is_drawn_within_row: bool) -> bool {
        let clashes = |(a, b): (&Slot, &Slot)| a.is_value() && b.is_value();
        if row.iter().zip(line).any(clashes) || (has_values(row) && has_values(line)) {
            return false;
        }
        if self.is_drawn_by_rows && is_drawn_within_row {
            return true;
        }
        let runs_on = |line: &Line| tokens::starts_lowercase(&line.first().text);
        let is_numeric = has_values(row) || has_values(line);
        let is_new_row = filled(line).count() > 1
            && !filled(line).flat_map(|slot| &slot.lines).any(runs_on)
            && self.is_drawn_by_rows;
        if self.has_row_rules && !is_numeric && !is_label_only(row) && !is_new_row {
            return true;
        }
        if step > 1.45 {
            return false;
        }

        match (row[0].lines.last(), line[0].lines.first()) {
            (Some(label), Some(rest)) if is_label_only(row) => {
                let room = self.label_edge - label.rect.x1;
                let is_full = room < rest.first().rect.width()
                    && (label.words.len() > 3
                        || (self.has_row_rules && rest.rect.x0 < label.rect.x0 + 1.0));
                let last = label.last().text.as_str();
                let is_unfinished = last.ends_with([',', '-'])
                    || matches!(last, "and" | "of" | "for" | "to" | "in" | "the" | "from");
                let is_wrapped = is_full && label.is_bold() == rest.is_bold();
                !last.ends_with(':') && (runs_on(rest) || is_unfinished || is_wrapped)
            }
            (_, None) => is_label_only(row) || !has_values(line),
            (_, Some(rest)) => runs_on(rest) && !has_values(line) && (step < 1.25 || !is_numeric),
        }
    }
}

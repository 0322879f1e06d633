//! The header of a table without a grid: where it ends, and which columns each of its cells heads.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{Cell, Row};
use super::columns::Columns;
use super::grid::{self, MAX_HEADER_LINES, Slot, has_values};
use super::tabulate::Marks;
use crate::document::Rect;
use crate::layout::rules::{Rules, between};
use crate::layout::tokens;

/// How many of a table's printed lines are its header.
pub fn length(lines: &[Row], columns: &Columns, marks: Marks<'_>) -> usize {
    let slots = lines.iter().map(|row| columns.place(row, |cell| columns.of(cell))).collect_vec();
    let (x0, x1) = columns.extent(&(0..columns.len()));
    let gap = |index: usize| Rect::new(x0, lines[index - 1].line.baseline, x1, lines[index].line.core().y0);
    let mut length = grid::header_length(&slots);

    let mut parted = (1..lines.len()).filter(|&index| marks.parts(gap(index)));
    if let Some(rule) = parted.next().filter(|&index| index <= MAX_HEADER_LINES) {
        let rows_under = lines[rule..parted.next().unwrap_or(lines.len())].iter().filter(|row| row.cells.len() > 1 && columns.of(&row.cells[0]).start == 0);
        let is_set_apart = marks.frame.is_some() && rule <= 4 && rows_under.count() > 2;
        let is_whole = |index: usize| lines[index].cells.len() == columns.len();
        let starts_body = is_whole(rule)
            && (0..rule).any(is_whole)
            && !lines[rule].line.is_bold()
            && !lines[rule].cells.iter().any(|cell| cell.is_amount);
        let is_text = !slots.iter().any(|row| has_values(row));
        if (rule > length && (is_set_apart || (is_text && length > 0))) || (rule < length && starts_body) {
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
            && (first < latest || (first == latest + 1 && slots[length][0].is_empty() && next.cells.len() == 1))
            && last <= latest + next.line.words.len() as u32
            && gap(length).height() < next.line.size
            && !marks.parts(gap(length));
        let names_columns = slots[length][0].is_empty()
            && header.iter().all(|row| row.cells.len() < next.cells.len());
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
    let mut rows: Vec<Vec<Slot>> = Vec::new();
    for (index, row) in lines.iter().enumerate() {
        // A cell that is centred on several lines stands between them.
        let is_tier = |below: &&Row| below.line.baseline - row.line.baseline > 0.8 * row.line.size && below.cells.last().is_some_and(|cell| columns.of(cell).end > 1);
        let under = lines[index + 1..].iter().filter(is_tier).collect_vec();
        let mut line = columns.place(row, |cell| headed_columns(row, cell, &under, columns, rules));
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
        let is_alike = |slot: &&mut Slot| !slot.is_empty() && slot.reach == cell.reach && cell.reach + 1 < width;
        match rows.get_mut(floor).map(|slots| &mut slots[column]).filter(is_alike) {
            Some(rest) => drop(rest.lines.splice(0..0, cell.lines.drain(..))),
            None => rows[floor - 1][column] = cell,
        }
    }
    rows.retain(|row| grid::filled(row).next().is_some());
}

/// The columns that a header cell heads, which may be more than its text covers. `under` are the
/// header's lines below its own.
fn headed_columns(
    row: &Row,
    cell: &Cell,
    under: &[&Row],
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
    let middle = cell.centre();
    let centre = |column: usize| columns.centre(&(column..column + 1));
    let widened = |covers: &dyn Fn(f32) -> bool| {
        let mut covered = free.clone().filter(|&column| covers(centre(column)));
        let first = covered.next()?;
        Some(first.min(own.start)..(covered.next_back().unwrap_or(first) + 1).max(own.end))
    };
    let is_alone = |covers: &dyn Fn(f32) -> bool| row.cells.iter().filter(|cell| covers(cell.centre())).count() == 1;

    let wall = |x0: f32, x1: f32| between(&rules.vertical, x0, x1).iter().filter(|rule| rule.covers(row.line.core().centre_y())).map(|rule| rule.at);
    let (left, right) = columns.extent(&(0..columns.len()));
    if let Some(from) = wall(left, middle).next_back() {
        let to = wall(middle, right).next().unwrap_or(right);
        let covers = |x: f32| (from..=to).contains(&x);
        if let Some(walled) = widened(&covers).filter(|_| is_alone(&covers)) {
            return walled;
        }
    }
    let underlines = between(&rules.horizontal, row.line.baseline, below.line.core().y0);
    if let Some(rule) = underlines.iter().find(|rule| rule.covers(middle)) {
        let covers = |x: f32| rule.covers(x);
        if let Some(underlined) = widened(&covers).filter(|_| is_alone(&covers)) {
            return underlined;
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
    if own.len() < 2 && !heads_years && !is_over_group(row, cell, under, rules) {
        return own;
    }
    let ranges = (free.start..=own.start).cartesian_product(own.end..=free.end).map(|(a, b)| a..b);
    let centred =
        ranges.filter(|range| (columns.centre(range) - middle).abs() < 1.5 * row.line.size);
    centred.max_by_key(Range::len).unwrap_or(own)
}

/// Whether a cell that is no wider than one column is yet more than the first line of its name:
/// a rule or a row's gap parts it from the cell below.
fn is_over_group(row: &Row, cell: &Cell, under: &[&Row], rules: &Rules) -> bool {
    let is_under = |other: &Cell| other.overlap(cell.x0, cell.x1) > 0.0;
    under.iter().find(|below| below.cells.iter().any(is_under)).is_some_and(|below| {
        let gap = Rect::new(cell.x0, row.line.baseline, cell.x1, below.line.core().y0);
        let beside = Rect { x0: gap.x0 - row.line.size, x1: gap.x1 + row.line.size, ..gap };
        below.cells.len() > row.cells.len()
            && (gap.height() > row.line.size || rules.ruled_share(beside) > 0.99)
    })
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
        let off = |range: Range<usize>| (columns.centre(&range) - head.centre()).abs();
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


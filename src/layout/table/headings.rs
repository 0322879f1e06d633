//! The columns that each cell of a header heads, which may be more than its text covers.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{Cell, Row, STAGGERED};
use super::columns::{Columns, is_wall};
use crate::document::Rect;
use crate::layout::rules::{Rules, between};

/// The printed lines of a header.
pub struct Headings<'a> {
    pub lines: &'a [Row],
    pub columns: &'a Columns,
    pub rules: &'a Rules,
}

impl Headings<'_> {
    /// The columns that a cell of the line with this index heads.
    pub fn columns_of(&self, index: usize, cell: &Cell) -> Range<usize> {
        let Self { lines, columns, .. } = *self;
        let (row, own) = (&lines[index], columns.of(cell));
        // A cell that is centred on several lines stands between them.
        let is_level = |other: &Row| {
            (other.line.baseline - row.line.baseline).abs() < STAGGERED * row.line.size
        };
        let is_tier = |&below: &usize| {
            !is_level(&lines[below])
                && lines[below].cells.last().is_some_and(|cell| columns.of(cell).end > 1)
        };
        let Some(next) = (index + 1..lines.len()).find(is_tier).filter(|_| own.start > 0) else {
            return own;
        };
        let below = &lines[next];
        let rest = self.rest_of(row, cell, below);
        if let Some(rest) = rest.filter(|rest| {
            below.line.words[rest.words.start].order == row.line.words[cell.words.end - 1].order + 1
        }) {
            let rest = self.columns_of(next, rest);
            return rest.start.min(own.start)..rest.end.max(own.end);
        }

        let level = lines.iter().filter(|other| is_level(other)).flat_map(|other| &other.cells);
        let others = level.filter(|&other| !std::ptr::eq(other, cell)).collect_vec();
        let free =
            others.iter().map(|other| columns.of(other)).fold(1..columns.len(), |free, other| {
                match other.start < own.start {
                    true => free.start.max(other.end).min(own.start)..free.end,
                    false => free.start..free.end.min(other.start).max(own.end),
                }
            });
        let is_its_own =
            |extent: &Range<f32>| !others.iter().any(|other| extent.contains(&other.centre()));
        if let Some(extent) = self.marked_extents(row, cell, below).find(is_its_own) {
            let mut under = free
                .clone()
                .filter(|&column| extent.contains(&columns.centre(&(column..column + 1))));
            if let Some(first) = under.next() {
                return first.min(own.start)..(under.next_back().unwrap_or(first) + 1).max(own.end);
            }
        }

        let below = lines[next..]
            .iter()
            .take(2)
            .filter(|other| other.line.baseline - below.line.baseline < STAGGERED * row.line.size)
            .max_by_key(|other| other.cells.len())
            .unwrap_or(below);
        let heads_years = below.cells.iter().skip(1).all(|cell| cell.is_amount);

        let known_to_span = (heads_years || rest.is_none()) && below.cells.len() > row.cells.len();
        if let Some(group) = even_group(&others, cell, columns, known_to_span) {
            return group;
        }
        // Headings that all go on in the next line head what their ends do.
        let is_over = |a: &Cell, b: &Cell| a.overlap(b.x0, b.x1) > 0.0;
        if row.cells.len() > 1
            && row.cells.len() == below.cells.len()
            && row.cells.iter().zip(&below.cells).all(|(a, b)| is_over(a, b))
            && let Some(end) = below.cells.iter().find(|end| is_over(cell, end))
        {
            return self.columns_of(next, end);
        }
        if own.len() < 2 && !heads_years && !known_to_span {
            return own;
        }
        let ranges =
            (free.start..=own.start).cartesian_product(own.end..=free.end).map(|(a, b)| a..b);
        let centred = ranges
            .filter(|range| (columns.centre(range) - cell.centre()).abs() < 1.5 * row.line.size);
        centred.max_by_key(Range::len).unwrap_or(own)
    }

    /// The cell of the line below that could be the rest of this one.
    fn rest_of<'b>(&self, row: &Row, cell: &Cell, below: &'b Row) -> Option<&'b Cell> {
        let under = below
            .cells
            .iter()
            .filter(|other| other.overlap(cell.x0, cell.x1) > 0.0)
            .exactly_one()
            .ok()?;
        let offsets = [under.x0 - cell.x0, under.x1 - cell.x1, under.centre() - cell.centre()];
        let is_in_line = offsets.iter().any(|offset| offset.abs() < 0.3 * row.line.size);
        (is_in_line && !self.is_set_off(row, cell, below)).then_some(under)
    }

    /// Whether a rule or the padding of a row parts a cell from the line below.
    fn is_set_off(&self, row: &Row, cell: &Cell, below: &Row) -> bool {
        let em = row.line.size;
        let gap = Rect::new(cell.x0, row.line.baseline, cell.x1, below.line.core().y0);
        gap.height() > em || self.rules.ruled_share(gap) > 0.99
    }

    /// From wall to wall around a cell, and from end to end of the rule under it.
    fn marked_extents(
        &self,
        row: &Row,
        cell: &Cell,
        below: &Row,
    ) -> impl Iterator<Item = Range<f32>> {
        let middle = cell.centre();
        let (left, right) = self.columns.extent(&(0..self.columns.len()));
        let walls = |x0: f32, x1: f32| {
            let rules = between(&self.rules.vertical, x0, x1).iter();
            rules.filter(|rule| {
                is_wall(rule, row.line.size) && rule.covers(row.line.core().centre_y())
            })
        };
        let next_wall = walls(middle, right).next().map_or(right, |wall| wall.at);
        let walled = walls(left, middle).next_back().map(|wall| wall.at..next_wall);
        let underlines = between(&self.rules.horizontal, row.line.baseline, below.line.core().y0);
        let underlined =
            underlines.iter().find(|rule| rule.covers(middle)).map(|rule| rule.from..rule.to);
        walled.into_iter().chain(underlined)
    }
}

/// A cell's share of the columns, if its line's cells each stand over the middle of as many. Where
/// they are `known_to_span`, anywhere over those will do.
fn even_group(
    others: &[&Cell],
    cell: &Cell,
    columns: &Columns,
    known_to_span: bool,
) -> Option<Range<usize>> {
    let heads = others.iter().copied().chain([cell]).filter(|own| columns.of(own).start > 0);
    let heads = heads.sorted_by(|a, b| a.x0.total_cmp(&b.x0)).collect_vec();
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
    heads.iter().position(|&head| std::ptr::eq(head, cell)).filter(|_| is_even).map(group)
}

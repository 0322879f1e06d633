//! The cells of a node that is part of a table.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{Table, Word};
use crate::text::overlap;

/// How much further in than a label the rows under it start, in points.
const INDENT: f32 = 2.0;

/// Some rows of a table, with all that is needed to read them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TableRows {
    /// The table's title or caption.
    pub title: Option<String>,
    /// The unit and scale of its numbers, as printed.
    pub unit: Option<String>,
    /// What heads each column.
    pub columns: Vec<String>,
    /// The rows.
    pub rows: Vec<TableRow>,
}

/// A row under a table's header.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TableRow {
    /// The label that it stands under, as "Basic" does under "Earnings per share".
    pub group: Option<String>,
    /// Where each cell starts and ends in the passage's text, in bytes. The first is its label.
    pub cells: Vec<(u32, u32)>,
}

impl TableRow {
    /// The rows under a table's header, with positions in the text of its block. The block's `words`
    /// show which labels are indented.
    pub fn all(words: &[Word], table: &Table) -> Vec<Self> {
        let ranges = table.cell_ranges().into_iter().skip(table.header_rows as usize);
        let labels = table.body().iter().filter_map(|row| row.first()).counts();
        let indent = |cell: &Range<usize>| {
            let word = words.partition_point(|word| (word.start as usize) < cell.start);
            words.get(word).filter(|_| !cell.is_empty()).map(|word| word.rect.x0)
        };
        // The latest row that is only a label, its indent, and whether all rows since lie further in.
        let mut above: Option<(&String, Option<f32>, bool)> = None;
        let rows = table.body().iter().zip(ranges).filter_map(|(cells, ranges)| {
            let (label, own) = (cells.first()?, indent(ranges.first()?));
            if cells[1..].iter().all(String::is_empty) {
                above = Some((label, own, true));
            } else if let Some((_, outer, is_inside)) = &mut above {
                *is_inside &= outer.zip(own).is_some_and(|(outer, own)| own > outer + INDENT);
            }
            // Where nothing is indented, the end of a group does not show. But a label that recurs
            // has nothing else to tell it apart.
            let group = above.filter(|&(group, _, is_inside)| {
                !std::ptr::eq(group, label) && (is_inside || labels[label] > 1)
            });
            Some(Self {
                group: group.map(|(group, ..)| group.clone()).filter(|group| !group.is_empty()),
                cells: ranges.iter().map(|cell| (cell.start as u32, cell.end as u32)).collect(),
            })
        });
        rows.collect()
    }

    /// The bytes from its first filled cell to its last.
    pub fn range(&self) -> Range<usize> {
        let mut filled = self.cells.iter().filter(|(start, end)| start < end);
        let Some(&(start, end)) = filled.next() else { return 0..0 };
        start as usize..filled.next_back().map_or(end, |last| last.1) as usize
    }

    /// Whether any of these bytes lie in its [range](Self::range).
    pub fn touches(&self, part: &Range<usize>) -> bool {
        overlap(&self.range(), part)
    }

    /// Its cells, given the text that holds them.
    pub fn texts<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let cell = |&(start, end): &(u32, u32)| text.get(start as usize..end as usize);
        self.cells.iter().map(cell).map(Option::unwrap_or_default)
    }

    /// Its cells, with a label that includes the one that it stands under.
    pub fn labelled(&self, text: &str) -> Vec<String> {
        let mut cells = self.texts(text).map(str::to_owned).collect_vec();
        if let (Some(group), Some(label)) = (&self.group, cells.first_mut()) {
            *label = format!("{}: {label}", group.trim_end_matches(':'));
        }
        cells
    }

    pub(super) fn start(&self) -> usize {
        self.cells.first().map_or(0, |cell| cell.0 as usize)
    }

    pub(super) fn end(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.1 as usize)
    }

    /// What it has within some bytes of its text, once those are copied to byte `to` of another.
    pub(super) fn copied(&self, part: &Range<usize>, to: usize) -> Option<Self> {
        let moved = |at: u32| ((at as usize).clamp(part.start, part.end) - part.start + to) as u32;
        self.touches(part).then(|| Self {
            group: self.group.clone(),
            cells: self.cells.iter().map(|&(start, end)| (moved(start), moved(end))).collect(),
        })
    }
}

//! A row of words, divided where a table's cells would be.

use std::ops::Range;

use itertools::Itertools;

use super::columns::Columns;
use crate::layout::line::{Line, Word};
use crate::layout::rules::Rules;
use crate::layout::tokens;

/// Lines that are closer than this, in ems, stand side by side and not one under the other.
pub const STAGGERED: f32 = 0.8;
/// A gap of this many ems is more than a space, though too narrow to part cells by itself.
const WIDE_SPACE: f32 = 0.42;

/// The words of one cell on one printed line.
#[derive(Debug, Clone)]
pub struct Cell {
    /// The indices of its words in the row.
    pub words: Range<usize>,
    /// Its extent, without a currency sign that stands apart.
    pub x0: f32,
    pub x1: f32,
    /// Whether it is a number and nothing else.
    pub is_amount: bool,
    /// Whether it is a number and not a year, which would more likely head a column.
    pub is_value: bool,
}

impl Cell {
    fn new(all: &[Word], words: Range<usize>) -> Self {
        let (first, last) = (&all[words.start], &all[words.end - 1]);
        let is_amount = words.len() == 1 && tokens::is_amount(&first.text);
        let is_value = is_amount && !tokens::is_year(&first.text);
        Self { words, x0: first.rect.x0, x1: last.rect.x1, is_amount, is_value }
    }

    pub fn centre(&self) -> f32 {
        self.x0.midpoint(self.x1)
    }

    pub fn starts_at(&self, word: &Word) -> bool {
        is_flush(word, self.x0)
    }

    pub fn overlap(&self, x0: f32, x1: f32) -> f32 {
        self.x1.min(x1) - self.x0.max(x0)
    }
}

#[derive(Debug, Clone)]
pub struct Row {
    pub line: Line,
    pub cells: Vec<Cell>,
    /// Whether dots lead from one cell to the next.
    pub has_leader: bool,
}

impl Row {
    pub fn new(line: Line, rules: &Rules) -> Self {
        let (words, em) = (&line.words, line.size);
        if words.iter().all(|word| tokens::is_typed_rule(&word.text)) {
            return Self { line, cells: Vec::new(), has_leader: false };
        }
        let widest = line.widest_space(1.5 * em);

        let mut cells: Vec<Cell> = Vec::new();
        let (mut has_leader, mut after_leader) = (false, false);
        for (index, word) in words.iter().enumerate() {
            if is_leader(words, index) {
                (has_leader, after_leader) = (true, true);
                continue;
            }
            let alone @ Cell { x0, x1, is_amount, .. } = Cell::new(words, index..index + 1);
            let is_led_to = std::mem::replace(&mut after_leader, word.text.ends_with("...."));
            has_leader |= after_leader;
            let Some(cell) = cells.last_mut().filter(|_| !is_led_to) else {
                cells.push(alone);
                continue;
            };
            let last = &words[index - 1];
            let gap = x0 - last.rect.x1;
            if cell.words.len() == 1 && tokens::is_currency(&last.text) && is_amount {
                *cell = Cell { words: cell.words.start..index + 1, is_value: true, ..alone };
            } else if cell.is_amount && is_suffix(word, last) {
                cell.words.end = index + 1;
            } else if (gap > widest && !(cell.words == (0..1) && is_list_marker(last, word)))
                || (cell.is_amount && is_amount && gap > 0.33 * em)
                || (tokens::is_currency(&word.text) && (cell.is_amount || gap > 0.5 * em))
                || rules.divides_sideways(last.rect, word.rect)
            {
                cells.push(alone);
            } else {
                let words = cell.words.start..index + 1;
                *cell = Cell { words, x0: cell.x0, x1, is_amount: false, is_value: false };
            }
        }
        // The space after a heading's number is as wide as that between cells.
        if let [number, title] = &cells[..]
            && number.words.len() == 1
            && tokens::section_depth(&words[0].text).is_some()
            && title.x0 - number.x1 < 2.0 * em
            && (line.is_bold() || tokens::is_capitals(&words[1].text))
        {
            cells = vec![Cell { words: 0..words.len(), x0: number.x0, ..title.clone() }];
        }
        Self { line, cells, has_leader }
    }

    /// Divides each cell that is really several, which fill their columns and so nearly touch.
    pub fn part_crowded_cells(&mut self, columns: &Columns) {
        let words = &self.line.words;
        let parts = |cell: Cell| match crowded_starts(words, &cell, columns) {
            Some(starts) => {
                let edges = [cell.words.start].into_iter().chain(starts).chain([cell.words.end]);
                edges.tuple_windows().map(|(start, end)| Cell::new(words, start..end)).collect()
            }
            None => vec![cell],
        };
        if self.cells.iter().any(|cell| columns.of(cell).len() > 1) {
            self.cells = self.cells.drain(..).flat_map(parts).collect();
        }
    }

    /// A cell's words, without the dots that trail them.
    pub fn text_of(&self, cell: &Cell) -> Option<Line> {
        let mut words = self.line.words[cell.words.clone()].to_vec();
        if let Some(last) = words.last_mut().filter(|word| word.text.ends_with("....")) {
            last.text.truncate(last.text.trim_end_matches('.').len());
        }
        Line::new(words)
    }

    /// Whether any cell after the first is a value.
    pub fn has_values(&self) -> bool {
        self.cells.iter().skip(1).any(|cell| cell.is_value)
    }

    /// Whether its cells stand beside those of the row above, half a line lower, as happens where
    /// cells of unequal depth are centred.
    pub fn is_staggered_with(&self, above: &Self) -> bool {
        let is_clear = |cell: &Cell| {
            let next = above.cells.partition_point(|other| other.x1 < cell.x0);
            above.cells.get(next).is_none_or(|other| other.x0 > cell.x1 + 0.5 * self.line.size)
        };
        self.line.baseline - above.line.baseline < STAGGERED * self.line.size.min(above.line.size)
            && self.cells.iter().all(is_clear)
    }

    /// Whether all its cells after the first are years, which head columns.
    pub fn is_years(&self) -> bool {
        self.cells.len() > 1 && self.cells[1..].iter().all(|cell| cell.is_amount && !cell.is_value)
    }

    /// Whether it starts as a note or an item of a list does.
    pub fn starts_with_mark(&self) -> bool {
        let first = &self.line.first().text;
        tokens::is_marker(first)
            || first.trim_start_matches('(').starts_with(tokens::is_superscript)
            || first.starts_with('*')
    }
}

fn is_flush(word: &Word, edge: f32) -> bool {
    (word.rect.x0 - edge).abs() < 0.05 * word.size
}

/// The word that starts each further column of a cell, if one plainly does at every gutter. The
/// spaces of a heading that spans columns fall anywhere.
fn crowded_starts(words: &[Word], cell: &Cell, columns: &Columns) -> Option<Vec<usize>> {
    let covered = Some(columns.of(cell)).filter(|covered| covered.len() > 1)?;
    let gap = |index: usize| (words[index].rect.x0 - words[index - 1].rect.x1) / words[index].size;
    let mut inner = cell.words.start + 1..cell.words.end;
    let narrowest = inner.clone().map(gap).fold(f32::MAX, f32::min);
    let has_spaces = cell.words.len() > covered.len();
    let wide = if has_spaces { WIDE_SPACE.max(1.4 * narrowest) } else { WIDE_SPACE };
    let start = |column: usize| {
        let (left, right) = columns.gutter_before(column);
        inner.find(|&index| {
            let is_in_gutter = words[index].rect.x0 > left && words[index - 1].rect.x1 < right;
            (is_in_gutter && gap(index) > wide)
                || (covered.len() > 2 && is_flush(&words[index], right))
        })
    };
    (covered.start + 1..covered.end).map(start).collect()
}

/// Whether a word is a row of dots, or one of a row of spaced dots.
fn is_leader(words: &[Word], index: usize) -> bool {
    let is_dots = |index: usize| words.get(index).is_some_and(|word| tokens::is_leader(&word.text));
    let run = |indices: &mut dyn Iterator<Item = usize>| {
        indices.take(4).take_while(|&i| is_dots(i)).count()
    };
    is_dots(index)
        && (words[index].text.len() > 3 || run(&mut (index..)) + run(&mut (0..index).rev()) > 3)
}

/// What follows a number within its cell: a bracket, a unit or a note mark.
fn is_suffix(word: &Word, number: &Word) -> bool {
    let gap = (word.rect.x0 - number.rect.x1) / number.size;
    let is_unit =
        matches!(&*word.text, ")" | "%" | ")%" | "%)" | "*" | "**" | "x" | "bps" | "pts" | "±");
    let is_mark = word.size < 0.85 * number.size && word.text.chars().count() <= 6;
    ((is_unit || number.text == "±") && gap < 1.5) || (is_mark && gap < 3.0)
}

fn is_list_marker(marker: &Word, next: &Word) -> bool {
    tokens::is_marker(&marker.text)
        && next.rect.x0 - marker.rect.x1 < 4.0 * next.size
        && !tokens::is_amount(&next.text)
}

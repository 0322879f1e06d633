//! A row of words, divided where a table's cells would be.

use crate::layout::line::{Line, Word};
use crate::layout::rules::Rules;
use crate::layout::tokens;

/// The words of one cell on one printed line.
#[derive(Debug, Clone)]
pub struct Cell {
    /// The indices of its words in the row.
    pub words: std::ops::Range<usize>,
    /// Its extent, without a currency sign that stands apart.
    pub x0: f32,
    pub x1: f32,
    /// Whether it is a number and nothing else.
    pub is_amount: bool,
    /// Whether it is a number and not a year, which would more likely head a column.
    pub is_value: bool,
}

impl Cell {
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
            let is_amount = tokens::is_amount(&word.text);
            let is_value = is_amount && !tokens::is_year(&word.text);
            let (x0, x1) = (word.rect.x0, word.rect.x1);
            let alone = Cell { words: index..index + 1, x0, x1, is_amount, is_value };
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

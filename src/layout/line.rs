//! Words, and rows of them.

use itertools::Itertools;

use super::tokens::{self, Captioned};
use super::{median, share};
use crate::document::Rect;
use crate::pdf::Style;

/// The least gap between cells or columns, in ems. A typewriter's space is 0.6.
const CELL_GAP: f32 = 0.8;

/// Characters printed without a gap.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub rect: Rect,
    pub baseline: f32,
    pub size: f32,
    pub style: Style,
    /// Its place in the order of drawing, which is usually the order in which it was written.
    pub order: u32,
}

/// One or more words on a baseline, from left to right.
#[derive(Debug, Clone)]
pub struct Line {
    pub words: Vec<Word>,
    pub rect: Rect,
    /// The baseline of its longest word.
    pub baseline: f32,
    /// The font size of its longest word.
    pub size: f32,
}

impl Line {
    pub fn new(words: Vec<Word>) -> Option<Self> {
        let rect = Rect::around(words.iter().map(|word| word.rect))?;
        let &Word { baseline, size, .. } =
            words.iter().max_by(|a, b| a.rect.width().total_cmp(&b.rect.width()))?;
        Some(Self { words, rect, baseline, size })
    }

    pub fn absorb(&mut self, other: Self) {
        if other.rect.width() > self.rect.width() {
            (self.baseline, self.size) = (other.baseline, other.size);
        }
        self.rect = self.rect.union(other.rect);
        self.words.extend(other.words);
    }

    /// Cuts the line before each word for which `is_cut` holds, given the words since the last cut.
    pub fn split(self, mut is_cut: impl FnMut(&[Word], &Word) -> bool) -> Vec<Self> {
        let (mut words, mut cuts) = (self.words, vec![0]);
        for end in 1..words.len() {
            if is_cut(&words[cuts[cuts.len() - 1]..end], &words[end]) {
                cuts.push(end);
            }
        }
        let later = cuts[1..].iter().rev().map(|&cut| words.split_off(cut)).collect_vec();
        [words].into_iter().chain(later.into_iter().rev()).filter_map(Self::new).collect()
    }

    pub fn first(&self) -> &Word {
        &self.words[0]
    }

    pub fn last(&self) -> &Word {
        &self.words[self.words.len() - 1]
    }

    /// The first and last of its words' places in the order of drawing.
    pub fn orders(&self) -> (u32, u32) {
        let orders = self.words.iter().map(|word| word.order);
        orders.fold((u32::MAX, 0), |(first, last), order| (first.min(order), last.max(order)))
    }

    /// The box without ascenders and descenders, which tightly set lines do not share.
    pub fn core(&self) -> Rect {
        Rect { y0: self.baseline - 0.55 * self.size, y1: self.baseline, ..self.rect }
    }

    /// The widest gap that is only a space. Justification widens all the spaces of a line alike,
    /// and is believed up to `most`.
    pub fn widest_space(&self, most: f32) -> f32 {
        let gaps = self.words.windows(2).map(|pair| pair[1].rect.x0 - pair[0].rect.x1);
        let usual = CELL_GAP * self.size;
        let is_justified = gaps.clone().any(|gap| gap > usual) && self.is_prose();
        if is_justified { usual.max(1.3 * median(gaps).unwrap_or(0.0).min(most)) } else { usual }
    }

    pub fn is_bold(&self) -> bool {
        let lettered = self.words.iter().filter(|word| word.text.contains(char::is_alphanumeric));
        share(lettered, |word| word.style.bold) > 0.85
    }

    /// Whether it reads like a line of running text, and not like a label or a row of figures.
    pub fn is_prose(&self) -> bool {
        let is_running =
            |word: &Word| word.text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
        self.rect.width() > 10.0 * self.size
            && (self.words.len() >= 4 || self.first().text.contains(tokens::is_unspaced))
            && share(&self.words, is_running) >= 0.4
    }

    pub fn is_amounts(&self) -> bool {
        let is_figure = |text: &str| {
            tokens::is_amount(text) || tokens::is_currency(text) || matches!(text, "%" | ")" | ")%")
        };
        self.words.iter().all(|word| is_figure(&word.text))
    }

    pub fn caption(&self) -> Option<Captioned> {
        let first = &self.first().text;
        if first.len() > 16 || tokens::starts_lowercase(first) {
            return None;
        }
        tokens::caption_of(&self.words.iter().take(3).map(|word| &word.text).join(" "))
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < 0.3 * self.size.min(other.size)
    }
}

/// Joins the lines that stand side by side, and returns the rows from the top down.
pub fn into_rows(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        let fits = |row: &&mut Vec<Line>| {
            let (top, size) = (row[0].baseline, row[0].size.min(line.size));
            // A raised note mark comes first, and must not keep its own row out.
            let reach = if row[0].rect.width() < 2.0 * line.size { line.size } else { size };
            line.baseline - top < 0.45 * reach
                && row.iter().rev().take(64).all(|other| other.rect.overlap_x(line.rect) < size)
        };
        match rows.last_mut().filter(fits) {
            Some(row) => row.push(line),
            None => rows.push(vec![line]),
        }
    }
    let join = |mut row: Vec<Line>| {
        row.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        row.into_iter().reduce(|mut joined, next| {
            joined.absorb(next);
            joined
        })
    };
    rows.into_iter().filter_map(join).collect()
}

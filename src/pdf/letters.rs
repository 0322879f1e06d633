//! A page's glyphs while they are recorded and sifted, with how each was drawn.

use std::mem;
use std::ops::Range;

use super::bands::{Bands, dot};
use super::canvas::Ink;
use super::characters::push_plain;
use super::content::{Content, Glyph};
use crate::document::Rect;

#[derive(Debug, Clone)]
pub struct Letter {
    pub glyph: Glyph,
    pub ink: Ink,
    pub source: Source,
}

/// Where a glyph's characters come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Its font's map.
    Mapped,
    /// Other evidence, or none.
    Guessed,
    /// Text that the file spells out, in the order in which it is read.
    Stated,
}

impl Letter {
    /// The middle of its body.
    pub fn centre(&self) -> [f32; 2] {
        self.glyph.point(0.5 * self.glyph.advance, 0.3 * self.glyph.size)
    }

    /// Whether the next letter carries on the same line of type, in the same ink.
    pub fn runs_into(&self, next: &Self) -> bool {
        let (glyph, (along, below)) = (&self.glyph, self.glyph.offset_to(&next.glyph));
        below.abs() < 0.05 * glyph.size
            && (0.0..glyph.advance + glyph.size).contains(&along)
            && (glyph.size - next.glyph.size).abs() < 0.05 * glyph.size
            && self.ink == next.ink
    }
}

/// The box around letters that run into each other.
pub fn extent(line: &[Letter]) -> Rect {
    line[0].glyph.rect().union(line[line.len() - 1].glyph.rect())
}

#[derive(Default)]
pub struct Letters {
    /// Their characters, among those of letters that are gone.
    pub text: String,
    pub all: Vec<Letter>,
    /// Whether a space has been drawn since the last letter.
    pub after_space: bool,
}

impl Letters {
    pub fn text_of(&self, letter: &Letter) -> &str {
        letter.glyph.text_in(&self.text)
    }

    /// What some of the letters say, with the spaces that were drawn between them.
    pub fn spell(&self, indices: impl IntoIterator<Item = usize>) -> String {
        let mut text = String::new();
        for letter in indices.into_iter().map(|index| &self.all[index]) {
            text.extend((letter.glyph.after_space && !text.is_empty()).then_some(' '));
            text.push_str(self.text_of(letter));
        }
        text
    }

    /// Appends characters in their plain form, and returns their place.
    pub fn write(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        text.chars().for_each(|character| push_plain(&mut self.text, character));
        start..self.text.len() as u32
    }

    /// Records a letter for the text from `start` on, unless that is blank or far out of view.
    pub fn push(&mut self, start: usize, mut letter: Letter) {
        let meaning = &self.text.as_bytes()[start..];
        let trimmed = meaning.trim_ascii_start();
        self.after_space |= trimmed.len() < meaning.len();
        let (first, length) = (self.text.len() - trimmed.len(), trimmed.trim_ascii_end().len());

        let glyph = &mut letter.glyph;
        let [x, y] = glyph.origin;
        let is_near = glyph.size > 0.0
            && (glyph.size + glyph.advance).is_finite()
            && letter.ink.clip.grown(0.5 * glyph.size).holds_centre_of(Rect::new(x, y, x, y));
        if length == 0 || !is_near {
            self.text.truncate(start);
            return;
        }
        glyph.text = first as u32..(first + length) as u32;
        glyph.after_space = mem::replace(&mut self.after_space, length < trimmed.len());
        self.all.push(letter);
    }

    /// The stretches in which each letter runs into the next.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.all.chunk_by(Letter::runs_into).scan(0, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        })
    }

    /// Finds the first `count` letters by their centres.
    pub fn index_of_centres(&self, count: usize, page: Rect) -> Bands {
        Bands::new(page.height(), self.all.iter().take(count).map(|letter| dot(letter.centre())))
    }

    /// The text and the glyphs, without what was taken out.
    pub fn into_content(self) -> Content {
        let guessed = self.all.iter().filter(|letter| letter.source == Source::Guessed).count();
        let mut glyphs: Vec<Glyph> = self.all.into_iter().map(|letter| letter.glyph).collect();
        let mut text = self.text;
        if glyphs.iter().map(|glyph| glyph.text.len()).sum::<usize>() < text.len() {
            let whole = mem::take(&mut text);
            for Glyph { text: place, .. } in &mut glyphs {
                let start = text.len() as u32;
                text.push_str(&whole[place.start as usize..place.end as usize]);
                *place = start..text.len() as u32;
            }
        }
        Content { text, glyphs, guessed, ..Content::default() }
    }
}

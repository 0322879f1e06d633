//! Text that a file states for whatever a marked sequence draws.

use hayro_syntax::object::{self, Dict};

use super::canvas::Canvas;
use super::characters::is_private;
use super::content::Glyph;
use super::letters::{Letter, Letters, Source};
use super::objects::decode;
use crate::document::Rect;

/// The tallest picture that stands for a character, such as an emoji or an ornate initial.
const TALLEST_CHARACTER: f32 = 72.0;

pub struct ActualText {
    pub text: String,
    pub first_letter: usize,
    first_shape: usize,
}

impl ActualText {
    pub fn begin(properties: &Dict<'_>, letters: &Letters, canvas: &Canvas) -> Option<Self> {
        let text = decode(properties.get::<object::String<'_>>("ActualText")?.as_bytes());
        Some(Self { text, first_letter: letters.all.len(), first_shape: canvas.shapes.len() })
    }

    /// The letter that takes the place of those drawn since, unless they are better kept.
    pub fn replacement(&self, letters: &mut Letters, canvas: &Canvas) -> Option<Letter> {
        let drawn = letters.all.get(self.first_letter..).unwrap_or_default();
        let Some((first, last)) = drawn.first().zip(drawn.last()) else {
            let shapes = canvas.shapes[self.first_shape..].iter().map(|shape| shape.rect);
            let rect = Rect::around(shapes).filter(|rect| rect.height() < TALLEST_CHARACTER)?;
            let origin = [rect.x0, rect.y1 - Glyph::DESCENT * rect.height()];
            let glyph = Glyph::upright(origin, rect.width(), rect.height());
            return Some(Letter { glyph, ink: canvas.plain_ink(), source: Source::Stated });
        };
        let says_the_same = (drawn.iter().flat_map(|letter| letters.text_of(letter).chars()))
            .eq(self.text.chars().filter(|c| !c.is_whitespace()));
        if says_the_same {
            let drawn = &mut letters.all[self.first_letter..];
            drawn.iter_mut().for_each(|letter| letter.source = Source::Stated);
            return None;
        }
        // One box for several lines would ruin the layout, so legible glyphs are kept.
        let spans_lines = first.glyph.offset_to(&last.glyph).1.abs() > first.glyph.size;
        let is_legible = drawn.iter().all(|letter| letter.source != Source::Guessed);
        if is_legible && (spans_lines || self.text.contains(is_private)) {
            return None;
        }
        let mut letter = first.clone();
        if spans_lines {
            letter.glyph.reach_over(&last.glyph);
        } else {
            // The first glyph may be a mark, which stands off the baseline.
            let base = drawn.iter().find(|letter| letter.glyph.advance > 0.0).unwrap_or(first);
            letter.glyph.origin = base.glyph.origin;
            drawn.iter().for_each(|other| letter.glyph.reach_over(&other.glyph));
        }
        letters.after_space |= letter.glyph.after_space;
        Some(letter)
    }
}

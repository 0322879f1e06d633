//! What a page draws, as plain data in the coordinates of [`Rect`].

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::{Link, Rect};

/// The marks that a person sees on one page, in the order in which they are drawn.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Content {
    /// The displayed width.
    pub width: f32,
    /// The displayed height.
    pub height: f32,
    /// The characters of all glyphs. A glyph of unknown meaning is U+FFFD.
    pub text: String,
    /// The glyphs, without the spaces.
    pub glyphs: Vec<Glyph>,
    /// How many of the glyphs have no Unicode map, so that their characters are guessed.
    pub guessed: usize,
    /// The boxes of the text that is struck out, which shows but is not content.
    pub struck: Vec<Rect>,
    /// Everything else that is painted.
    pub shapes: Vec<Shape>,
    /// The clickable areas.
    pub links: Vec<Link>,
    /// The comments, which a viewer shows beside the page or in a box of their own.
    pub notes: Vec<Note>,
}

/// A comment on a page.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    /// Its icon, or what it marks.
    pub rect: Rect,
    /// What it says, on one line.
    pub text: String,
}

impl Content {
    /// The characters that a glyph stands for.
    pub fn text_of(&self, glyph: &Glyph) -> &str {
        glyph.text_in(&self.text)
    }
}

/// One printed character or ligature.
#[derive(Debug, Clone, PartialEq)]
pub struct Glyph {
    /// Its bytes in [`Content::text`].
    pub text: Range<u32>,
    /// Where it starts, on the baseline.
    pub origin: [f32; 2],
    /// The unit vector along the baseline.
    pub direction: [f32; 2],
    /// Its extent along the baseline.
    pub advance: f32,
    /// The font size.
    pub size: f32,
    /// The look of its font.
    pub style: Style,
    /// Whether a space was drawn just before it.
    pub after_space: bool,
}

impl Glyph {
    /// How far a line of text reaches above its baseline, as a share of the font size.
    pub const ASCENT: f32 = 0.78;
    /// How far it reaches below.
    pub const DESCENT: f32 = 0.22;

    /// One in a regular font on a level line, that has no text yet.
    pub(super) fn upright(origin: [f32; 2], advance: f32, size: f32) -> Self {
        let (direction, style) = ([1.0, 0.0], Style::default());
        Self { text: 0..0, origin, direction, advance, size, style, after_space: false }
    }

    /// Its characters, among those of its page.
    pub(super) fn text_in<'t>(&self, text: &'t str) -> &'t str {
        &text[self.text.start as usize..self.text.end as usize]
    }

    /// The box that holds it.
    pub fn rect(&self) -> Rect {
        let ([x, y], [dx, dy]) = (self.origin, self.direction);
        let (ascent, descent) = (Self::ASCENT * self.size, Self::DESCENT * self.size);
        let end = [x + dx * self.advance, y + dy * self.advance];
        let top = |[x, y]: [f32; 2]| [x + dy * ascent, y - dx * ascent];
        let bottom = |[x, y]: [f32; 2]| [x - dy * descent, y + dx * descent];
        Rect::spanning(top([x, y]), bottom(end)).union(Rect::spanning(bottom([x, y]), top(end)))
    }

    /// The point that lies `along` its baseline and `above` it.
    pub(super) fn point(&self, along: f32, above: f32) -> [f32; 2] {
        let ([x, y], [dx, dy]) = (self.origin, self.direction);
        [x + dx * along + dy * above, y + dy * along - dx * above]
    }

    /// Lengthens it to the end of another glyph on its line.
    pub(super) fn reach_over(&mut self, other: &Self) {
        self.advance = self.advance.max(self.offset_to(other).0 + other.advance);
    }

    /// Where another glyph starts: how far along this one's baseline, and how far below it.
    pub fn offset_to(&self, other: &Self) -> (f32, f32) {
        let (x, y) = (other.origin[0] - self.origin[0], other.origin[1] - self.origin[1]);
        let [dx, dy] = self.direction;
        (x * dx + y * dy, y * dx - x * dy)
    }
}

/// The look of a font.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Style {
    /// Whether it is heavier than regular.
    pub bold: bool,
    /// Whether it slants.
    pub italic: bool,
    /// Tells the fonts of a file apart. Zero if the font is unknown.
    pub face: u16,
    /// Its red, green and blue, as they show on white paper.
    pub colour: [u8; 3],
}

/// A painted thing that is not text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    /// The part of its box that shows.
    pub rect: Rect,
    /// What it is.
    pub kind: ShapeKind,
}

/// The kinds of [`Shape`] that layout tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeKind {
    /// A horizontal or vertical line.
    Rule,
    /// A rectangle filled with this red, green and blue, which is not white.
    Fill([u8; 3]),
    /// A path with curves or slanted lines.
    Drawing,
    /// A raster image.
    Picture,
}

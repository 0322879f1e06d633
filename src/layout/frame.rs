//! The page turned so that most of its text reads from left to right.

use crate::document::Rect;
use crate::pdf::Content;

/// How many turned glyphs an upright one outweighs.
const UPRIGHT_WEIGHT: usize = 3;

/// A rotation of the displayed page. Vertical writing is a page that is turned once.
#[derive(Debug, Clone, Copy, Default)]
pub struct Frame {
    /// Counter-clockwise.
    quarter_turns: usize,
    /// The width and height once turned.
    size: [f32; 2],
}

impl Frame {
    pub fn turn_upright(content: &mut Content) -> Self {
        let mut votes = [0usize; 4];
        for glyph in &content.glyphs {
            let [x, y] = glyph.direction;
            if let Some(turns) = [x, y, -x, -y].iter().position(|&part| part > 0.95) {
                votes[turns] += 1;
            }
        }
        // A table on its side may have more letters than the prose around it.
        votes[0] *= UPRIGHT_WEIGHT;
        let quarter_turns = (0..4).rev().max_by_key(|&turns| votes[turns]).unwrap_or(0);
        for _ in 0..quarter_turns {
            let width = content.width;
            for glyph in &mut content.glyphs {
                glyph.origin = [glyph.origin[1], width - glyph.origin[0]];
                glyph.direction = [glyph.direction[1], -glyph.direction[0]];
            }
            content.shapes.iter_mut().for_each(|shape| shape.rect = turned(shape.rect, width));
            (content.width, content.height) = (content.height, width);
        }
        Self { quarter_turns, size: [content.width, content.height] }
    }

    /// Where a box of the upright page is displayed.
    pub fn displayed(self, rect: Rect) -> Rect {
        (0..(4 - self.quarter_turns) % 4).fold(rect, |rect, turn| turned(rect, self.size[turn % 2]))
    }
}

fn turned(rect: Rect, page_width: f32) -> Rect {
    Rect::new(rect.y0, page_width - rect.x1, rect.y1, page_width - rect.x0)
}

//! Painted areas, as far as they decide whether text can be seen.

use hayro_interpret::FillRule;
use kurbo::{Affine, BezPath, Line, Point, Shape as _};

use super::paths::{self, to_rect};
use crate::document::Rect;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const PAPER: Colour = [u8::MAX; 3];
/// The difference, of 255, that the eye misses in small print.
const SAME_COLOUR: u8 = 8;
/// A path with more segments is known only by its box.
const MAX_SEGMENTS: usize = 160;

pub fn is_same_colour(a: Colour, b: Colour) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= SAME_COLOUR)
}

/// A layer of paint.
pub struct Coat {
    /// The part of its box that the clip lets through.
    pub rect: Rect,
    pub outline: Outline,
    /// None for a picture, a pattern or a blend.
    pub colour: Option<Colour>,
    pub is_opaque: bool,
    pub is_picture: bool,
}

/// Which part of its box a coat fills.
pub enum Outline {
    Box,
    Path(BezPath, FillRule),
    Vague,
}

impl Outline {
    pub fn of(path: &BezPath, transform: Affine, rule: FillRule) -> Self {
        if paths::is_box(path, transform) {
            return Self::Box;
        }
        if path.elements().len() > MAX_SEGMENTS {
            return Self::Vague;
        }
        Self::Path(paths::closed(path, transform), rule)
    }

    /// The box and the outline of a thick line.
    pub fn band(line: Line, width: f32) -> (Rect, Self) {
        let half = 0.5 * f64::from(width);
        let path = kurbo::Rect::new(0.0, -half, line.length(), half).to_path(0.0);
        let transform =
            Affine::rotate((line.p1 - line.p0).atan2()).then_translate(line.p0.to_vec2());
        let rect = to_rect(transform.transform_rect_bbox(path.bounding_box()));
        (rect, Self::of(&path, transform, FillRule::NonZero))
    }
}

impl Coat {
    /// Paint somewhere in a box.
    pub fn vague(rect: Rect, colour: Option<Colour>) -> Self {
        Self { rect, outline: Outline::Vague, colour, is_opaque: false, is_picture: false }
    }

    /// Whether it may have put paint on a point.
    pub fn reaches(&self, [x, y]: [f32; 2]) -> bool {
        self.rect.holds_centre_of(Rect::new(x, y, x, y))
            && match &self.outline {
                Outline::Box | Outline::Vague => true,
                Outline::Path(path, rule) => {
                    let winding = path.winding(Point::new(x.into(), y.into()));
                    if *rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
                }
            }
    }

    /// Whether it is sure to hide whatever it reaches.
    pub fn hides(&self) -> bool {
        self.is_opaque && !matches!(self.outline, Outline::Vague)
    }

    /// The comparisons that testing a point takes.
    pub fn cost(&self) -> usize {
        match &self.outline {
            Outline::Path(path, _) => path.elements().len(),
            Outline::Box | Outline::Vague => 1,
        }
    }
}

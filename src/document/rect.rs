//! Boxes on a page.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A box in points, on the page as it is displayed: after rotation and cropping, with the origin
/// at the top left and `y` growing downwards. Every stage uses this one convention.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Rect {
    /// The left edge.
    pub x0: f32,
    /// The top edge.
    pub y0: f32,
    /// The right edge.
    pub x1: f32,
    /// The bottom edge.
    pub y1: f32,
}

impl Rect {
    /// The box with these edges.
    pub const fn new(x0: f32, y0: f32, x1: f32, y1: f32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    /// The extent from left to right.
    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    /// The extent from top to bottom.
    pub fn height(self) -> f32 {
        self.y1 - self.y0
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            self.x0.min(other.x0),
            self.y0.min(other.y0),
            self.x1.max(other.x1),
            self.y1.max(other.y1),
        )
    }

    /// The width that the two share; negative for the gap between them.
    pub fn overlap_x(self, other: Self) -> f32 {
        self.x1.min(other.x1) - self.x0.max(other.x0)
    }

    /// The height that the two share; negative for the gap between them.
    pub fn overlap_y(self, other: Self) -> f32 {
        self.y1.min(other.y1) - self.y0.max(other.y0)
    }

    /// Whether the two share any area.
    pub fn intersects(self, other: Self) -> bool {
        self.overlap_x(other) > 0.0 && self.overlap_y(other) > 0.0
    }
}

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

    /// The box with these opposite corners.
    pub fn spanning([x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> Self {
        Self::new(x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1))
    }

    /// The smallest box that holds all of these, if there are any.
    pub fn around(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    /// The extent from left to right.
    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    /// The extent from top to bottom.
    pub fn height(self) -> f32 {
        self.y1 - self.y0
    }

    /// The width times the height.
    pub fn area(self) -> f32 {
        self.width() * self.height()
    }

    /// Halfway between the left and right edges.
    pub fn centre_x(self) -> f32 {
        0.5 * (self.x0 + self.x1)
    }

    /// Halfway between the top and bottom edges.
    pub fn centre_y(self) -> f32 {
        0.5 * (self.y0 + self.y1)
    }

    /// The box with every edge moved outwards.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)
    }

    /// The part that lies within `bounds`, which may be a line.
    pub fn clipped(self, bounds: Self) -> Option<Self> {
        let touches = self.x0 <= bounds.x1
            && bounds.x0 <= self.x1
            && self.y0 <= bounds.y1
            && bounds.y0 <= self.y1;
        let part = Self::new(
            self.x0.max(bounds.x0),
            self.y0.max(bounds.y0),
            self.x1.min(bounds.x1),
            self.y1.min(bounds.y1),
        );
        (touches && part.width() >= 0.0 && part.height() >= 0.0).then_some(part)
    }

    /// The area that the two share.
    pub fn shared_area(self, other: Self) -> f32 {
        self.overlap_x(other).max(0.0) * self.overlap_y(other).max(0.0)
    }

    /// Whether all of `other` lies in this box.
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Whether the centre of `other` lies in this box.
    pub fn holds_centre_of(self, other: Self) -> bool {
        (self.x0..=self.x1).contains(&other.centre_x())
            && (self.y0..=self.y1).contains(&other.centre_y())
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

//! A page's horizontal and vertical lines, mended from the pieces in which they are drawn.

use itertools::Itertools;

use crate::document::Rect;
use crate::pdf::{Shape, ShapeKind};

/// How far apart two strokes may be and still read as one line, or as touching.
pub const TOLERANCE: f32 = 2.5;
/// Anything shorter is a tick or a dot.
const MIN_LENGTH: f32 = 5.0;
/// How many shapes before a fill are searched for one that it lies on.
const RECENT_SHAPES: usize = 16;

/// A line that lies `at` one coordinate and runs `from` and `to` along the other.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Rule {
    pub fn covers(self, position: f32) -> bool {
        (self.from - TOLERANCE..=self.to + TOLERANCE).contains(&position)
    }

    pub fn overlap(self, from: f32, to: f32) -> f32 {
        (self.to.min(to) - self.from.max(from)).max(0.0)
    }
}

/// Each list is sorted by [`Rule::at`].
pub struct Rules {
    pub horizontal: Vec<Rule>,
    pub vertical: Vec<Rule>,
    /// The top and bottom edges of shaded areas, which part rows as lines do.
    pub shading: Vec<Rule>,
}

impl Rules {
    pub fn new(shapes: &[Shape]) -> Self {
        let (mut horizontal, mut vertical, mut shading) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &Shape { rect, kind }) in shapes.iter().enumerate() {
            let across = |at| Rule { at, from: rect.x0, to: rect.x1 };
            let down = |at| Rule { at, from: rect.y0, to: rect.y1 };
            match kind {
                ShapeKind::Rule if rect.width() >= rect.height() => {
                    horizontal.push(across(rect.centre_y()));
                }
                ShapeKind::Rule => vertical.push(down(rect.centre_x())),
                ShapeKind::Fill(_) if is_repainted(&shapes[..=index]) => {}
                ShapeKind::Fill(_) => shading.extend([across(rect.y0), across(rect.y1)]),
                // A cell with round corners.
                ShapeKind::Drawing
                    if rect.width() > 4.0 * MIN_LENGTH && rect.height() > 2.0 * MIN_LENGTH =>
                {
                    shading.extend([across(rect.y0), across(rect.y1)]);
                }
                ShapeKind::Drawing | ShapeKind::Picture => {}
            }
        }
        let [horizontal, vertical, shading] = [horizontal, vertical, shading].map(mended);
        Self { horizontal, vertical, shading }
    }

    /// Whether a vertical line runs between two boxes that stand side by side.
    pub fn divides_sideways(&self, left: Rect, right: Rect) -> bool {
        let (above, below) = (left.y0 + 0.2 * left.height(), left.y1 - 0.2 * left.height());
        between(&self.vertical, left.x1 - 0.5, right.x0 + 0.5)
            .iter()
            .any(|rule| rule.from <= above && below <= rule.to)
    }

    /// The share of a gap's width along which a horizontal line runs through it.
    pub fn ruled_share(&self, gap: Rect) -> f32 {
        covered_share(&self.horizontal, gap)
    }

    /// The same for the edges of shading.
    pub fn shaded_share(&self, gap: Rect) -> f32 {
        covered_share(&self.shading, gap)
    }
}

/// Whether the last shape only paints part of a recent one again, as word processors do behind each
/// line of a shaded cell.
pub fn is_repainted(shapes: &[Shape]) -> bool {
    let [before @ .., last] = shapes else { return false };
    let covers = |shape: &Shape| shape.kind == last.kind && shape.rect.grown(1.0).holds(last.rect);
    before.iter().rev().take(RECENT_SHAPES).any(covers)
}

fn covered_share(rules: &[Rule], gap: Rect) -> f32 {
    let levels = between(rules, gap.y0, gap.y1).chunk_by(|a, b| a.at == b.at);
    let lengths = levels.map(|level| level.iter().map(|rule| rule.overlap(gap.x0, gap.x1)).sum());
    lengths.fold(0.0, f32::max) / gap.width().max(1.0)
}

/// The rules of a sorted list that lie between two coordinates.
pub fn between(rules: &[Rule], low: f32, high: f32) -> &[Rule] {
    let rules = &rules[rules.partition_point(|rule| rule.at < low)..];
    &rules[..rules.partition_point(|rule| rule.at <= high)]
}

fn mended(mut pieces: Vec<Rule>) -> Vec<Rule> {
    pieces.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut level = f32::MIN;
    for piece in &mut pieces {
        if piece.at - level > 0.6 * TOLERANCE {
            level = piece.at;
        }
        piece.at = level;
    }
    pieces.sort_by(|a, b| a.at.total_cmp(&b.at).then(a.from.total_cmp(&b.from)));
    let rules = pieces.into_iter().coalesce(|rule, next| {
        let continues = next.at == rule.at && next.from <= rule.to + TOLERANCE;
        if continues { Ok(Rule { to: rule.to.max(next.to), ..rule }) } else { Err((rule, next)) }
    });
    rules.filter(|rule| rule.to - rule.from >= MIN_LENGTH).collect()
}

//! Painted paths, reduced to the rules, fills and drawings that layout looks at.

use kurbo::{Affine, BezPath, PathEl, Point};

use super::content::ShapeKind;
use crate::document::Rect;

const RULE_THICKNESS: f32 = 2.5;
/// How far a line may stray from the horizontal or vertical.
const SLACK: f64 = 0.5;

/// Converts a box that is already in page coordinates.
pub fn to_rect(rect: kurbo::Rect) -> Rect {
    Rect::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
}

/// Whether a painted box is so thin that it reads as a line.
pub fn is_rule(rect: Rect) -> bool {
    rect.width().min(rect.height()) <= RULE_THICKNESS
}

pub fn filled(
    path: &BezPath,
    transform: Affine,
    colour: [u8; 3],
    mut emit: impl FnMut(Rect, ShapeKind),
) {
    let mut drawing: Option<Rect> = None;
    for_each_subpath(path, transform, |points, is_square| {
        let rect = bounds(points);
        if is_square && points.len() <= 6 {
            emit(rect, if is_rule(rect) { ShapeKind::Rule } else { ShapeKind::Fill(colour) });
        } else if is_rule(rect) && rect.width().max(rect.height()) > 8.0 * RULE_THICKNESS {
            // Browsers draw borders as mitred trapezoids.
            emit(rect, ShapeKind::Rule);
        } else {
            drawing = Some(drawing.map_or(rect, |drawing| drawing.union(rect)));
        }
    });
    drawing.into_iter().for_each(|rect| emit(rect, ShapeKind::Drawing));
}

pub fn stroked(path: &BezPath, transform: Affine, mut emit: impl FnMut(Rect, ShapeKind)) {
    for_each_subpath(path, transform, |points, is_square| {
        if is_square {
            points.windows(2).for_each(|side| emit(bounds(side), ShapeKind::Rule));
        } else {
            emit(bounds(points), ShapeKind::Drawing);
        }
    });
}

/// Visits the points of each subpath, with whether all its sides are horizontal or vertical lines.
fn for_each_subpath(path: &BezPath, transform: Affine, mut visit: impl FnMut(&[Point], bool)) {
    let is_move = |element: &PathEl| matches!(element, PathEl::MoveTo(_));
    let is_curve = |element: &PathEl| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..));
    let mut points = Vec::new();
    for subpath in path.elements().chunk_by(|_, next| !is_move(next)) {
        points.clear();
        for &element in subpath {
            match transform * element {
                PathEl::MoveTo(point) | PathEl::LineTo(point) => points.push(point),
                PathEl::ClosePath => points.extend(points.first().copied()),
                PathEl::QuadTo(control, end) => points.extend([control, end]),
                PathEl::CurveTo(first, second, end) => points.extend([first.midpoint(second), end]),
            }
        }
        let on_axis = |side: &[Point]| {
            (side[0].x - side[1].x).abs().min((side[0].y - side[1].y).abs()) < SLACK
        };
        if points.len() > 1 {
            visit(&points, !subpath.iter().any(is_curve) && points.windows(2).all(on_axis));
        }
    }
}

fn bounds(points: &[Point]) -> Rect {
    let start = kurbo::Rect::from_points(points[0], points[0]);
    to_rect(points.iter().fold(start, |rect, &point| rect.union_pt(point)))
}

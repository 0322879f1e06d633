//! Painted paths, reduced to the rules, fills and drawings that layout looks at.

use kurbo::PathEl::{ClosePath, CurveTo, LineTo, MoveTo, QuadTo};
use kurbo::{Affine, BezPath, Line, PathEl, Point};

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

/// The subpaths that are one straight line.
pub fn lone_lines(path: &BezPath) -> impl Iterator<Item = Line> {
    subpaths(path).filter_map(|subpath| match *subpath {
        [MoveTo(from), LineTo(to)] | [MoveTo(from), LineTo(to), ClosePath] => {
            Some(Line::new(from, to))
        }
        _ => None,
    })
}

/// The line along the middle of a bar, and the bar's thickness.
pub fn axis(bar: Rect) -> (Line, f32) {
    let point = |x: f32, y: f32| Point::new(x.into(), y.into());
    let (x, y) = (bar.centre_x(), bar.centre_y());
    match bar.width() >= bar.height() {
        true => (Line::new(point(bar.x0, y), point(bar.x1, y)), bar.height()),
        false => (Line::new(point(x, bar.y0), point(x, bar.y1)), bar.width()),
    }
}

/// Whether a path is one rectangle that comes to lie square on the page.
pub fn is_box(path: &BezPath, transform: Affine) -> bool {
    let [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ref rest @ ..] = *path.elements() else {
        return false;
    };
    let closes = |element: &PathEl| element.end_point().is_none_or(|end| end == a);
    let [a, b, c, d] = [a, b, c, d].map(|corner| transform * corner);
    rest.iter().all(closes) && [[a, b], [b, c], [c, d], [d, a]].iter().all(|side| is_on_axis(side))
}

/// Whether a path goes round something, and ends where it starts.
pub fn is_loop(path: &BezPath) -> bool {
    let [MoveTo(start), _, _, .., last] = *path.elements() else { return false };
    last.end_point().is_none_or(|end| end == start) && lone_lines(path).next().is_none()
}

/// A path on the page, with each subpath closed as filling closes it.
pub fn closed(path: &BezPath, transform: Affine) -> BezPath {
    let elements = subpaths(path).flat_map(|subpath| subpath.iter().chain([&ClosePath]));
    elements.map(|&element| transform * element).collect()
}

fn is_on_axis(side: &[Point]) -> bool {
    (side[0].x - side[1].x).abs().min((side[0].y - side[1].y).abs()) < SLACK
}

fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, MoveTo(_)))
}

/// Visits the points of each subpath, with whether all its sides are horizontal or vertical lines.
fn for_each_subpath(path: &BezPath, transform: Affine, mut visit: impl FnMut(&[Point], bool)) {
    let is_curve = |element: &PathEl| matches!(element, QuadTo(..) | CurveTo(..));
    let mut points = Vec::new();
    for subpath in subpaths(path) {
        points.clear();
        for &element in subpath {
            match transform * element {
                MoveTo(point) | LineTo(point) => points.push(point),
                ClosePath => points.extend(points.first().copied()),
                QuadTo(control, end) => points.extend([control, end]),
                CurveTo(first, second, end) => points.extend([first.midpoint(second), end]),
            }
        }
        if points.len() > 1 {
            visit(&points, !subpath.iter().any(is_curve) && points.windows(2).all(is_on_axis));
        }
    }
}

fn bounds(points: &[Point]) -> Rect {
    let start = kurbo::Rect::from_points(points[0], points[0]);
    to_rect(points.iter().fold(start, |rect, &point| rect.union_pt(point)))
}

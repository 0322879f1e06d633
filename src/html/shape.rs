//! Telling a tick or a cross by its outline, since MkDocs Material inlines icons without a name.

use std::ops::RangeInclusive;

use itertools::Itertools;
use kurbo::{BezPath, Circle, ParamCurve, PathEl, Point, Rect, Shape};
use scraper::ElementRef;

use super::css;

/// A longer path, or one of more segments, draws something else.
const MAX_PATH_BYTES: usize = 1_500;
const MAX_SEGMENTS: usize = 100;
/// No icon needs longer numbers, and an arc is cut into more curves the larger it is.
const MAX_DIGITS: usize = 8;
const POINTS_PER_SEGMENT: u8 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Tick,
    Cross,
}

impl Mark {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Tick => "✓",
            Self::Cross => "✗",
        }
    }

    /// Its strokes in the unit square, its width by its height, and how far an outline may stray.
    fn model(self) -> (&'static str, RangeInclusive<f64>, f64) {
        match self {
            Self::Tick => ("M.05 .58L.34 .92L.95 .08", 1.0..=1.6, 0.22),
            Self::Cross => ("M.05 .05L.95 .95M.95 .05L.05 .95", 0.9..=1.1, 0.21),
        }
    }
}

/// The mark that an `svg` draws, alone or in a round or square frame.
pub fn of(svg: ElementRef) -> Option<Mark> {
    if !css::is(svg, "svg") || svg.child_elements().any(|part| !css::is(part, "path title")) {
        return None;
    }
    let mut outlines = Vec::new();
    for path in svg.child_elements().filter_map(|part| part.attr("d")) {
        let path = parse(path)?;
        let subpaths = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        outlines.extend(subpaths.filter_map(|part| Outline::of(&part.iter().copied().collect())));
    }
    let (frames, drawn): (Vec<_>, Vec<_>) = outlines.into_iter().partition(Outline::is_frame);
    let [outline] = &drawn[..] else { return None };
    if !frames.iter().all(|frame| frame.bounds.contains_rect(outline.bounds)) {
        return None;
    }
    [Mark::Tick, Mark::Cross].into_iter().find(|mark| {
        let (strokes, aspects, tolerance) = mark.model();
        aspects.contains(&outline.aspect())
            && (*mark == Mark::Tick || outline.is_symmetric())
            && parse(strokes)
                .is_some_and(|strokes| outline.distance(&points(&strokes)) <= tolerance)
    })
}

fn parse(path: &str) -> Option<BezPath> {
    let mut numbers = path.split(|c: char| !c.is_ascii_digit());
    let is_modest = path.len() <= MAX_PATH_BYTES
        && !path.contains(['e', 'E'])
        && numbers.all(|digits| digits.len() <= MAX_DIGITS);
    let parsed = is_modest.then(|| BezPath::from_svg(path).ok())??;
    (parsed.elements().len() <= MAX_SEGMENTS).then_some(parsed)
}

/// Points along a figure, which is stretched to fill the unit square.
struct Outline {
    points: Vec<Point>,
    bounds: Rect,
}

impl Outline {
    fn of(path: &BezPath) -> Option<Self> {
        let bounds = Some(path.bounding_box()).filter(|bounds| bounds.area() > 0.0)?;
        let unit = |Point { x, y }| {
            Point::new((x - bounds.x0) / bounds.width(), (y - bounds.y0) / bounds.height())
        };
        let points = points(path).into_iter().map(unit).collect();
        Some(Self { points, bounds })
    }

    fn aspect(&self) -> f64 {
        self.bounds.width() / self.bounds.height()
    }

    fn is_frame(&self) -> bool {
        let frames = [
            Circle::new((0.5, 0.5), 0.5).to_path(0.01),
            Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.01),
        ];
        (0.9..=1.1).contains(&self.aspect())
            && frames.iter().any(|frame| self.distance(&points(frame)) <= 0.1)
    }

    /// Whether it looks the same upside down, as a cross does and an aeroplane does not.
    fn is_symmetric(&self) -> bool {
        let turned = self.points.iter().map(|point| Point::new(1.0 - point.x, 1.0 - point.y));
        self.distance(&turned.collect_vec()) <= 0.06
    }

    /// The Hausdorff distance: the farthest that a point of either lies from the other.
    fn distance(&self, model: &[Point]) -> f64 {
        let farthest = |from: &[Point], to: &[Point]| {
            let nearest = |a: &Point| to.iter().map(|b| a.distance(*b)).fold(f64::MAX, f64::min);
            from.iter().map(nearest).fold(0.0, f64::max)
        };
        farthest(&self.points, model).max(farthest(model, &self.points))
    }
}

fn points(path: &BezPath) -> Vec<Point> {
    let steps = (0..=POINTS_PER_SEGMENT).map(|n| f64::from(n) / f64::from(POINTS_PER_SEGMENT));
    path.segments().cartesian_product(steps).map(|(segment, t)| segment.eval(t)).collect()
}

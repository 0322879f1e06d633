//! Pictures and vector charts, each with the labels printed in and around it.

mod bars;
mod labels;

use std::cmp::Reverse;

use itertools::Itertools;

use super::clusters::touching;
use super::compose::Piece;
use super::line::Line;
use super::rules::Rules;
use super::tokens::Captioned;
use super::words::Runs;
use super::{median, share};
use crate::document::Rect;
use crate::pdf::{Shape, ShapeKind};

/// Anything that covers less of the page is an icon or a logo.
const MIN_PAGE_SHARE: f32 = 0.012;
const MIN_SIDE: f32 = 28.0;
/// Anything that covers more of the page, and has text on it, is a background or a scan.
const MAX_PAGE_SHARE: f32 = 0.7;
/// How far apart the strokes of one drawing may lie.
const REACH: f32 = 7.0;
/// How many large shapes are compared with the text, which bounds the work on a hostile page.
const MAX_CHECKED: usize = 400;
const MAX_CAPTIONS: usize = 24;

/// Takes the figures' labels out of `runs`, and returns the figures.
pub fn take(shapes: &[Shape], rules: &Rules, page: Rect, runs: &mut Runs) -> Vec<Piece> {
    let spans = &runs.upright;
    let mut regions = pictures(shapes, page, spans);
    regions.extend(drawings(shapes, rules, page, spans));
    let captions = spans.iter().filter(|span| span.caption() == Some(Captioned::Figure));
    let captioned = |caption| above_caption(caption, shapes, page, spans);
    regions.extend(captions.take(MAX_CAPTIONS).filter_map(captioned));
    regions.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
    regions.truncate(MAX_CHECKED);

    let mut merged: Vec<Region> = Vec::new();
    for region in regions {
        let overlaps = |other: &&mut Region| {
            let shared = other.rect.shared_area(region.rect) / region.rect.area();
            shared > 0.7 || (shared > 0.2 && !holds_text(other.rect.union(region.rect), spans))
        };
        match merged.iter_mut().find(overlaps) {
            Some(other) => {
                other.rect = other.rect.union(region.rect);
                other.is_drawn |= region.is_drawn;
            }
            None => merged.push(region),
        }
    }
    let body_size = median(spans.iter().filter(|span| span.is_prose()).map(|span| span.size));
    merged.into_iter().map(|region| labels::take(region, page, body_size, runs)).collect()
}

/// Whether the bars of a chart stand within a box.
pub fn has_bars(rect: Rect, shapes: &[Shape], spans: &[Line]) -> bool {
    let inside = shapes.iter().copied().filter(|shape| rect.holds_centre_of(shape.rect));
    !bars::find(&inside.collect_vec(), spans).is_empty()
}

struct Region {
    rect: Rect,
    /// A drawing's labels stand around it, while a picture has its own inside.
    is_drawn: bool,
}

fn of_kind(shapes: &[Shape], kind: ShapeKind) -> impl Iterator<Item = Rect> {
    shapes.iter().filter(move |shape| shape.kind == kind).map(|shape| shape.rect)
}

fn is_large(rect: Rect, page: Rect) -> bool {
    rect.area() >= MIN_PAGE_SHARE * page.area() && rect.width().min(rect.height()) >= MIN_SIDE
}

fn within(rect: Rect, spans: &[Line]) -> impl Iterator<Item = &Line> + Clone {
    spans.iter().filter(move |span| rect.holds_centre_of(span.rect))
}

/// The share of a box that text covers.
fn inked(rect: Rect, spans: &[Line]) -> f32 {
    spans.iter().map(|span| span.rect.shared_area(rect)).sum::<f32>() / rect.area().max(1.0)
}

/// Whether a box is the backdrop of text that is meant to be read as text.
fn holds_text(rect: Rect, spans: &[Line]) -> bool {
    let prose = within(rect, spans).filter(|span| span.is_prose());
    let prose_area: f32 = prose.clone().map(|span| span.rect.area()).sum();
    inked(rect, spans) > 0.3
        || prose_area > 0.12 * rect.area()
        || (prose.count() >= 3 && share(within(rect, spans), Line::is_prose) > 0.4)
}

/// Whether a drawn box has little in it but a sentence or two, as a tip or a warning does.
fn is_callout(rect: Rect, spans: &[Line]) -> bool {
    let (prose, other): (Vec<_>, Vec<_>) = within(rect, spans).partition(|span| span.is_prose());
    prose.iter().any(|span| span.rect.width() > 0.4 * rect.width())
        && other.len() <= prose.len() + 1
}

fn is_backdrop(rect: Rect, page: Rect, spans: &[Line]) -> bool {
    let word_count = || within(rect, spans).map(|span| span.words.len()).sum::<usize>();
    (rect.area() > MAX_PAGE_SHARE * page.area() && word_count() > 0) || holds_text(rect, spans)
}

fn pictures(shapes: &[Shape], page: Rect, spans: &[Line]) -> Vec<Region> {
    let mut rects: Vec<Rect> = of_kind(shapes, ShapeKind::Picture).collect();
    // Large pictures are often stored as strips or tiles.
    rects.dedup_by(|tile, whole| {
        let joined = whole.union(*tile);
        let abuts = whole.grown(1.0).intersects(*tile)
            && whole.shared_area(*tile) < 0.5 * tile.area()
            && joined.area() < 1.05 * (whole.area() + tile.area());
        if abuts {
            *whole = joined;
        }
        abuts
    });
    let large = rects.into_iter().filter(|&rect| is_large(rect, page)).take(MAX_CHECKED);
    let shown = large.filter(|&rect| !is_backdrop(rect, page, spans));
    shown.map(|rect| Region { rect, is_drawn: false }).collect()
}

fn drawings(shapes: &[Shape], rules: &Rules, page: Rect, spans: &[Line]) -> Vec<Region> {
    let mut checked = 0;
    let mut is_frame = |rect: Rect| {
        checked += usize::from(is_large(rect, page));
        is_large(rect, page)
            && (checked > MAX_CHECKED
                || rect.area() > 0.5 * page.area()
                || rect.width() > 0.95 * page.width()
                || rect.height() > 0.95 * page.height()
                || holds_text(rect, spans)
                || is_callout(rect, spans))
    };
    let mut marks: Vec<Rect> =
        of_kind(shapes, ShapeKind::Drawing).filter(|&rect| !is_frame(rect)).collect();
    let mut reaches: Vec<Rect> = marks.iter().map(|mark| mark.grown(REACH)).collect();
    for (bar, reach) in bars::find(shapes, spans) {
        marks.push(bar);
        reaches.push(reach);
    }
    let stroke_count = marks.len();
    if stroke_count == 0 {
        return Vec::new();
    }
    // Icons and small pictures are parts of diagrams too.
    marks.extend(of_kind(shapes, ShapeKind::Picture).filter(|&rect| !is_large(rect, page)));
    reaches.extend(marks[stroke_count..].iter().map(|mark| mark.grown(REACH)));

    let region = |group: Vec<usize>| {
        let rect = Rect::around(group.iter().map(|&index| marks[index]))?;
        let has_figures = || within(rect.grown(3.0 * REACH), spans).any(Line::is_amounts);
        let is_intricate = group[0] < stroke_count && (group.len() >= 4 || has_figures());
        let is_figure = |&rect: &Rect| is_large(rect, page) && !is_backdrop(rect, page, spans);
        let extents = is_intricate.then(|| [with_axes(rect, rules), rect])?;
        Some(Region { rect: extents.into_iter().find(is_figure)?, is_drawn: true })
    };
    let largest = touching(&reaches, page).into_iter().sorted_by_key(|group| Reverse(group.len()));
    largest.take(MAX_CHECKED).filter_map(region).collect()
}

/// Adds the axes and grid lines that run through a drawing or along its edge.
fn with_axes(drawing: Rect, rules: &Rules) -> Rect {
    let across =
        rules.horizontal.iter().map(|rule| Rect::new(rule.from, rule.at, rule.to, rule.at));
    let down = rules.vertical.iter().map(|rule| Rect::new(rule.at, rule.from, rule.at, rule.to));
    let lines = across.chain(down);
    (0..2).fold(drawing, |rect, _| {
        let belongs = |line: &Rect| {
            line.clipped(rect.grown(REACH)).is_some()
                && line.width() < 1.6 * drawing.width() + MIN_SIDE
                && line.height() < 3.0 * drawing.height() + MIN_SIDE
        };
        lines.clone().filter(belongs).fold(rect, Rect::union)
    })
}

/// What is painted above a caption such as "Figure 2" is one figure, however much text it holds
/// and however many panels it has.
fn above_caption(caption: &Line, shapes: &[Shape], page: Rect, spans: &[Line]) -> Option<Region> {
    let em = caption.size;
    let is_part = |shape: &&Shape| {
        shape.kind != ShapeKind::Rule
            && shape.rect.area() < MAX_PAGE_SHARE * page.area()
            && !shape.rect.holds_centre_of(caption.rect)
    };
    let parts = shapes.iter().filter(is_part).map(|shape| shape.rect);
    let beside = |rect: &Rect| rect.overlap_x(caption.rect) > 0.0;
    let starts_below = |rect: Rect| (0.0..4.0 * em).contains(&(rect.y0 - caption.rect.y1));
    let above = parts.clone().filter(|rect| rect.y1 < caption.rect.y0 + 0.3 * em);
    let above = above.sorted_by(|a, b| b.y1.total_cmp(&a.y1)).collect_vec();

    let large = above.iter().filter(|&&rect| is_large(rect, page)).take(MAX_CHECKED).collect_vec();
    let ends_figure = |span: &&Line| {
        let is_text = span.is_prose() && span.size >= 0.95 * em && span.rect.width() > 16.0 * em;
        beside(&span.rect)
            && span.rect.y1 < caption.rect.y0
            && (span.caption().is_some()
                || (is_text && !large.iter().any(|r| r.holds_centre_of(span.rect))))
    };
    let barrier = spans.iter().filter(ends_figure).max_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let ceiling = barrier.map_or(0.0, |span| span.baseline);

    let mut figure: Option<Rect> = None;
    for rect in above.into_iter().filter(|rect| rect.y0 >= ceiling) {
        let reach = figure.map_or(caption.rect, |figure| figure.union(caption.rect));
        if rect.y1 < reach.y0 - 4.0 * em {
            break;
        }
        if rect.overlap_x(reach) > 0.0 {
            figure = Some(figure.map_or(rect, |figure| figure.union(rect)));
        }
    }
    // Where captions head their figures, what lies above belongs to the caption before.
    let heads_figure =
        || parts.filter(beside).any(starts_below) && barrier.is_some_and(|b| b.caption().is_some());
    let rect = figure.filter(|&rect| is_large(rect, page) && !heads_figure())?;
    // One picture has nothing around it but the letters of its panels, over the caption.
    let is_drawn = shapes.iter().filter(|shape| rect.holds_centre_of(shape.rect)).count() > 1;
    let lettered = within(Rect { y0: rect.y1, y1: caption.rect.y0, ..rect }, spans)
        .filter(|span| !span.is_prose());
    Some(Region { rect: lettered.fold(rect, |rect, span| rect.union(span.rect)), is_drawn })
}

//! Pictures and vector charts, each with the labels printed in and around it.

use itertools::Itertools;

use super::clusters::touching;
use super::compose::{Composer, Piece};
use super::line::{Line, into_rows};
use super::rules::Rules;
use super::{median, share, tokens};
use crate::document::{BlockKind, Figure, Rect};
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

/// Takes the figures' labels out of `spans` and `sideways`, and returns the figures.
pub fn take(
    shapes: &[Shape],
    rules: &Rules,
    page: Rect,
    spans: &mut Vec<Line>,
    sideways: &mut Vec<Line>,
) -> Vec<Piece> {
    let mut regions = pictures(shapes, page, spans);
    regions.extend(drawings(shapes, rules, page, spans));
    regions.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
    regions.truncate(MAX_CHECKED);

    let mut merged: Vec<Region> = Vec::new();
    for region in regions {
        let overlaps = |other: &&mut Region| {
            other.rect.shared_area(region.rect) > 0.2 * region.rect.area()
                && !holds_text(other.rect.union(region.rect), spans)
        };
        match merged.iter_mut().find(overlaps) {
            Some(other) => {
                other.rect = other.rect.union(region.rect);
                other.is_drawn |= region.is_drawn;
            }
            None => merged.push(region),
        }
    }
    merged.into_iter().map(|region| with_labels(region, page, spans, sideways)).collect()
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
                || holds_text(rect, spans))
    };
    let mut marks: Vec<Rect> =
        of_kind(shapes, ShapeKind::Drawing).filter(|&rect| !is_frame(rect)).collect();
    let mut reaches: Vec<Rect> = marks.iter().map(|mark| mark.grown(REACH)).collect();
    for (bar, reach) in bars(shapes, spans) {
        marks.push(bar);
        reaches.push(reach);
    }
    let stroke_count = marks.len();
    if stroke_count == 0 {
        return Vec::new();
    }
    // Icons and small pictures are parts of diagrams too.
    let icons = of_kind(shapes, ShapeKind::Picture).filter(|&rect| !is_large(rect, page));
    marks.extend(icons);
    reaches.extend(marks[stroke_count..].iter().map(|mark| mark.grown(REACH)));

    let region = |group: Vec<usize>| {
        let rect = Rect::around(group.iter().map(|&index| marks[index]))?;
        let has_figures = || within(rect.grown(3.0 * REACH), spans).any(Line::is_amounts);
        let is_intricate = group[0] < stroke_count && (group.len() >= 4 || has_figures());
        let with_axes = with_axes(rect, rules);
        [with_axes, rect]
            .into_iter()
            .find(|&rect| is_intricate && is_large(rect, page) && !is_backdrop(rect, page, spans))
            .map(|rect| Region { rect, is_drawn: true })
    };
    let groups = touching(&reaches, page).into_iter();
    groups
        .sorted_by_key(|group| std::cmp::Reverse(group.len()))
        .take(MAX_CHECKED)
        .filter_map(region)
        .collect()
}

/// The bars of bar charts, each with the area in which its neighbours would lie. Unlike the shaded
/// cells of a table, bars are equally thick and seldom equally long.
fn bars(shapes: &[Shape], spans: &[Line]) -> Vec<(Rect, Rect)> {
    let transposed = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    let mut found = Vec::new();
    for lay_flat in [|rect| rect, transposed] {
        let mut flat: Vec<Rect> = of_kind(shapes, ShapeKind::Fill).map(lay_flat).collect();
        flat.sort_by(|a, b| a.height().total_cmp(&b.height()));
        for group in flat.chunk_by(|a, b| b.height() - a.height() < 0.3) {
            let distinct = |measure: fn(&Rect) -> f32| {
                group.iter().map(|bar| measure(bar).round() as i32).sorted().dedup().count()
            };
            let has_base = |edge| group.len() - distinct(edge) >= 2;
            let sample = || group.iter().take(8).map(|&bar| lay_flat(bar));
            if group.len() >= 3
                && group[0].height() < 90.0
                && distinct(|bar| bar.y0) >= 3
                && distinct(|bar| bar.width()) >= 3.max(group.len().min(60) * 2 / 5)
                && (has_base(|bar| bar.x0) || has_base(|bar| bar.x1))
                && share(sample(), |bar| inked(bar, spans) > 0.5) < 0.5
            {
                found.extend(group.iter().map(|&bar| {
                    let apart = bar.height() + REACH;
                    let reach =
                        Rect::new(bar.x0 - REACH, bar.y0 - apart, bar.x1 + REACH, bar.y1 + apart);
                    (lay_flat(bar), lay_flat(reach))
                }));
            }
        }
    }
    found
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

fn with_labels(
    region: Region,
    page: Rect,
    spans: &mut Vec<Line>,
    sideways: &mut Vec<Line>,
) -> Piece {
    let mut rect = region.rect;
    let is_caption = |span: &Line| tokens::caption_of(&span.text()).is_some();
    let is_inside = |rect: Rect, span: &Line| span.rect.shared_area(rect) > 0.6 * span.rect.area();
    let mut labels: Vec<Line> =
        spans.extract_if(.., |span| is_inside(rect, span) && !is_caption(span)).collect();

    // Ticks, then axis titles, then a legend.
    for _ in 0..if region.is_drawn { 3 } else { 0 } {
        let largest = 1.25 * median(labels.iter().map(|label| label.size)).unwrap_or(11.0);
        let is_label = |span: &Line| {
            let is_beside = span.rect.overlap_y(rect) > 0.5 * span.rect.height();
            let reach = if is_beside { 2.2 } else { 1.1 } * span.size;
            span.rect.grown(reach).intersects(rect)
                && (span.size <= largest || span.is_amounts())
                && (is_beside || !span.is_prose())
                && !is_caption(span)
                && !is_part_of_paragraph(span, spans)
        };
        let mut chosen = spans.iter().map(is_label).collect_vec().into_iter();
        labels.extend(spans.extract_if(.., |_| chosen.next() == Some(true)));
        rect = labels.iter().fold(rect, |rect, label| rect.union(label.rect));
    }

    let mut composer = Composer::default();
    let is_near = |span: &mut Line| {
        let reach = if region.is_drawn { 2.0 * span.size } else { 0.0 };
        rect.grown(reach).holds_centre_of(span.rect)
    };
    let turned = sideways.extract_if(.., is_near).collect_vec();
    for (index, row) in into_rows(labels).into_iter().chain(turned).enumerate() {
        composer.push_separator(if index > 0 { "\n" } else { "" });
        composer.push_wrapped(&[row]);
    }
    composer.finish(BlockKind::Figure(Figure::default()), rect.clipped(page))
}

/// Whether a span is running text, or the short last line of some.
fn is_part_of_paragraph(span: &Line, spans: &[Line]) -> bool {
    let is_long = |line: &Line| line.is_prose() && line.rect.width() > 16.0 * line.size;
    spans.iter().any(|other| {
        let step = (span.baseline - other.baseline).abs();
        (0.5 * span.size..1.7 * span.size).contains(&step)
            && (other.size - span.size).abs() < 0.3
            && (other.rect.x0 - span.rect.x0).abs() < 2.0 * span.size
            && is_long(other)
    })
}

//! The text that belongs to a figure.

use itertools::Itertools;

use super::Region;
use crate::document::{BlockKind, Figure, Rect};
use crate::layout::compose::{Composer, Piece};
use crate::layout::line::{Line, into_rows};
use crate::layout::words::Runs;
use crate::layout::{median, share};

/// Labels lie in rings around a drawing: ticks, then the titles of axes, then a legend.
const RINGS: usize = 5;
/// How many spans near a figure are considered, which bounds the work on a hostile page.
const MAX_NEAR: usize = 300;

/// Takes a figure's labels out of `runs`, and returns the figure.
pub(super) fn take(region: Region, page: Rect, body_size: Option<f32>, runs: &mut Runs) -> Piece {
    let Runs { upright: spans, sideways } = runs;
    let mut rect = region.rect;
    let is_inside = |span: &mut Line| {
        span.rect.shared_area(rect) > 0.6 * span.rect.area() && span.caption().is_none()
    };
    let mut labels = spans.extract_if(.., is_inside).collect_vec();

    // The bars of a chart may be a picture, with its numbers set over and around that.
    let is_drawn = region.is_drawn || labels.iter().filter(|label| label.is_amounts()).count() > 2;
    for _ in 0..if is_drawn { RINGS } else { 0 } {
        let usual = median(labels.iter().map(|label| label.size));
        let largest = 1.25 * usual.unwrap_or(11.0);
        let near = spans.iter().positions(|span| is_within_reach(span, rect, &labels));
        let is_label = |&index: &usize| {
            let span = &spans[index];
            let is_title = span.rect.y1 <= rect.y0
                && span.is_bold()
                && usual.or(body_size).is_some_and(|size| span.size > 1.1 * size)
                && body_size.is_none_or(|size| span.size >= size);
            ((span.size <= largest && !is_title) || span.is_amounts())
                && span.caption().is_none()
                && !is_running_text(span, spans, body_size)
        };
        let chosen = near.take(MAX_NEAR).filter(is_label).collect_vec();
        if chosen.is_empty() {
            break;
        }
        labels.extend(chosen.into_iter().rev().map(|index| spans.swap_remove(index)));
        rect = labels.iter().fold(rect, |rect, label| rect.union(label.rect));
    }

    let is_near = |span: &mut Line| {
        let reach = if is_drawn { 2.0 * span.size } else { 0.0 };
        rect.grown(reach).holds_centre_of(span.rect)
    };
    let turned = sideways.extract_if(.., is_near).map(|label| vec![label]);
    let mut composer = Composer::default();
    for (index, lines) in in_order(labels).into_iter().chain(turned).enumerate() {
        composer.push_separator(if index > 0 { "\n" } else { "" });
        composer.push_wrapped(&lines);
    }
    composer.finish(BlockKind::Figure(Figure::default()), rect.clipped(page))
}

fn is_within_reach(span: &Line, figure: Rect, labels: &[Line]) -> bool {
    let em = span.size;
    if span.rect.overlap_y(figure) > 0.5 * span.rect.height() {
        return span.rect.overlap_x(figure) > -2.5 * em;
    }
    // The ticks of an axis stand far apart, but in line.
    let is_next_tick =
        |label: &Line| label.is_amounts() && (label.rect.x1 - span.rect.x1).abs() < 1.0;
    let is_tick = span.is_amounts() && span.rect.grown(5.0 * em).intersects(figure);
    let reach = if span.words.len() <= 4 { 1.4 } else { 1.0 } * em;
    (span.rect.grown(reach).intersects(figure) && !span.is_prose())
        || (is_tick
            && labels.iter().take(MAX_NEAR).filter(|label| is_next_tick(label)).count() >= 2)
}

/// Whether a span is a line of a paragraph: its short last one, or one of a narrow column.
fn is_running_text(span: &Line, spans: &[Line], body_size: Option<f32>) -> bool {
    let is_body_size = body_size.is_some_and(|size| span.size > 0.97 * size);
    let mut neighbours = spans.iter().filter(|other| {
        let step = (span.baseline - other.baseline).abs();
        (0.5 * span.size..1.8 * span.size).contains(&step)
            && (other.size - span.size).abs() < 0.3
            && (other.rect.x0 - span.rect.x0).abs() < 2.0 * span.size
    });
    neighbours.any(|other| {
        (other.is_prose() && other.rect.width() > 16.0 * other.size)
            || (is_body_size
                && other.words.len() + span.words.len() >= 6
                && (other.rect.x0 - span.rect.x0).abs() < 0.5)
    })
}

/// A chart reads by rows, which keeps each value with its name. A diagram reads box by box, in
/// the order in which it was drawn.
fn in_order(mut labels: Vec<Line>) -> Vec<Vec<Line>> {
    if share(&labels, Line::is_amounts) >= 0.2 {
        return into_rows(labels).into_iter().map(|row| vec![row]).collect();
    }
    labels.sort_by_key(|label| label.first().order);
    let wraps = |a: &Line, b: &Line| {
        a.rect.overlap_x(b.rect) > -a.size
            && (-0.3 * a.size..1.6 * a.size).contains(&(b.baseline - a.baseline))
    };
    labels.chunk_by(wraps).map(<[Line]>::to_vec).collect()
}

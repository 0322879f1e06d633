//! Tick boxes that are only drawn, as on a printed web page or a flattened form.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Tick;
use crate::document::Rect;
use crate::pdf::bands::Bands;
use crate::pdf::canvas::{Canvas, Pen, Sign};
use crate::pdf::letters::Letters;

/// The side of a box, in points. A hollow bullet is smaller.
const SIDE: RangeInclusive<f32> = 6.0..=Sign::LARGEST;
/// How far the edges of a frame and of its ground may differ, as a share of its side.
const SLACK: f32 = 0.12;
/// The least of its box that a mark spans.
const SMALLEST_MARK: f32 = 0.3;
/// A cross has two strokes. Hatching has more.
const MOST_STROKES: usize = 2;

/// Whether a character that stands in a box ticks it. A disc or a block may be a key's colour.
pub fn is_mark(text: &str) -> bool {
    matches!(text, "x" | "X" | "×" | "✓" | "✔" | "✕" | "✖" | "✗" | "✘")
}

/// The boxes that stand among others of their size, some ticked and some empty, and all on lines of
/// text. Bullets, icons and the keys of charts do not.
pub fn find(letters: &Letters, canvas: &Canvas, fields: &[Tick]) -> Vec<Tick> {
    let is_square = |rect: Rect| {
        SIDE.contains(&rect.height())
            && (rect.width() - rect.height()).abs() < SLACK * rect.height()
    };
    if !canvas.signs.iter().any(|sign| sign.pen == Pen::Frame && is_square(sign.rect)) {
        return Vec::new();
    }
    let signs = Bands::new(canvas.page.height(), canvas.signs.iter().map(|sign| sign.rect));
    let centres = letters.index_of_centres(letters.all.len(), canvas.page);
    let boxes = canvas.signs.iter().enumerate().filter_map(|(at, &Sign { rect, pen })| {
        if pen == Pen::Line || !is_square(rect) {
            return None;
        }
        let near = signs.touching(rect).into_iter().map(|at| (at, canvas.signs[at]));
        let (own, marks): (Vec<_>, Vec<_>) = near.partition(|(_, sign)| is_outline(*sign, rect));
        let is_first = own.first().is_some_and(|&(first, _)| first == at);
        if !is_first || fields.iter().any(|field| field.rect.intersects(rect)) {
            return None;
        }
        let [own, marks] = [own, marks].map(|all| all.into_iter().map(|it| it.1).collect_vec());
        let written = letters.spell(centres.touching(rect));
        Some(Tick { rect, is_on: state(rect, &own, &marks, &written)? })
    });
    let boxes = boxes.sorted_by(|a, b| a.rect.height().total_cmp(&b.rect.height())).collect_vec();
    let is_on_a_line = |tick: &Tick| {
        let Rect { x0, x1, .. } = canvas.page;
        let level = centres.touching(Rect { x0, x1, ..tick.rect });
        level.iter().any(|&at| !tick.rect.holds_centre_of(letters.all[at].glyph.rect()))
    };
    let sets = boxes.chunk_by(|a, b| b.rect.height() < (1.0 + SLACK) * a.rect.height());
    sets.filter(|set| !set.iter().map(|tick| tick.is_on).all_equal())
        .filter(|set| set.iter().all(is_on_a_line))
        .flatten()
        .copied()
        .collect()
}

/// Whether a sign is the frame or the ground of a box.
fn is_outline(Sign { rect, pen }: Sign, of: Rect) -> bool {
    let slack = SLACK * of.height();
    pen != Pen::Line && of.grown(slack).holds(rect) && rect.grown(slack).holds(of)
}

/// Whether a box is ticked, if it is plainly that or empty.
fn state(rect: Rect, own: &[Sign], marks: &[Sign], written: &str) -> Option<bool> {
    let has = |pen| own.iter().any(|sign| sign.pen == pen);
    let is_dark = has(Pen::DarkFill);
    if !is_dark && !has(Pen::Frame) {
        return None;
    }
    let ticks_it = |mark: &Sign| {
        rect.grown(2.0 * SLACK * rect.height()).holds(mark.rect)
            && mark.rect.width().min(mark.rect.height()) > SMALLEST_MARK * rect.height()
            && mark.pen != if is_dark { Pen::DarkFill } else { Pen::LightFill }
    };
    match (marks.len(), written) {
        (0, "") => (!is_dark).then_some(false),
        (0, _) => is_mark(written).then_some(true),
        (..=MOST_STROKES, "") => marks.iter().all(ticks_it).then_some(true),
        _ => None,
    }
}

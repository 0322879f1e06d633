//! Tick boxes and radio buttons, set as characters in the lines of their labels.

mod drawn;

use std::mem;

use itertools::Itertools;

use crate::document::Rect;
use crate::pdf::bands::Bands;
use crate::pdf::canvas::{Canvas, Sign};
use crate::pdf::content::Glyph;
use crate::pdf::letters::{Letter, Letters, Source};

/// How far a label may stand from its box, in heights of the box.
const REACH: f32 = 2.5;
/// The space that is left before a label, in ems.
const SPACE: f32 = 0.3;
/// The size of a box that has no label, at most.
const LARGEST: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Tick {
    pub rect: Rect,
    pub is_on: bool,
}

/// Puts ☒ or ☐ among the letters for each of a form's ticks and each that is drawn, in place of
/// any box that the page prints there.
pub fn place(mut ticks: Vec<Tick>, letters: &mut Letters, canvas: &mut Canvas) {
    let drawn = drawn::find(letters, canvas, &ticks);
    if !drawn.is_empty() {
        // Layout would take what is left of a box for a bullet.
        let boxes = Bands::new(canvas.page.height(), drawn.iter().map(|tick| tick.rect));
        canvas
            .shapes
            .retain(|shape| !Sign::fits(shape.rect) || boxes.touching(shape.rect).is_empty());
    }
    ticks.extend(drawn);
    if ticks.is_empty() {
        return;
    }
    let index = letters.index_of_centres(letters.all.len(), canvas.page);
    let mut is_replaced = vec![false; letters.all.len()];
    let mut placed = Vec::new();
    for Tick { rect, is_on } in ticks {
        for at in index.touching(rect) {
            let text = letters.text_of(&letters.all[at]);
            is_replaced[at] = drawn::is_mark(text) || !text.contains(char::is_alphanumeric);
        }
        let reach = REACH * rect.height().max(LARGEST);
        let nearest = |x0: f32, x1: f32| {
            let near = index.touching(Rect { x0, x1, ..rect }).into_iter();
            let distance = |&at: &usize| (letters.all[at].centre()[0] - rect.centre_x()).abs();
            near.filter(|&at| !is_replaced[at] && letters.all[at].glyph.direction == [1.0, 0.0])
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let (after, before) =
            (nearest(rect.x1, rect.x1 + reach), nearest(rect.x0 - reach, rect.x0));

        let size = rect.height().clamp(1.0, LARGEST);
        let mut glyph = Glyph::upright([rect.x0, rect.centre_y() + 0.3 * size], rect.width(), size);
        if let Some(label) = after.or(before).map(|at| &letters.all[at].glyph) {
            (glyph.origin[1], glyph.size, glyph.style) = (label.origin[1], label.size, label.style);
        }
        if let Some(label) = after.map(|at| &mut letters.all[at].glyph) {
            glyph.advance = (label.origin[0] - SPACE * label.size - rect.x0).max(0.0);
            label.after_space = true;
        }
        (glyph.text, glyph.after_space) = (letters.write(if is_on { "☒" } else { "☐" }), true);
        let position = after.or(before.map(|at| at + 1)).unwrap_or(letters.all.len());
        placed.push((position, Letter { glyph, ink: canvas.plain_ink(), source: Source::Stated }));
    }
    placed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.glyph.origin[0].total_cmp(&b.1.glyph.origin[0])));
    let own =
        mem::take(&mut letters.all).into_iter().enumerate().filter(|&(at, _)| !is_replaced[at]);
    let merged = placed.into_iter().merge_by(own, |tick, letter| tick.0 <= letter.0);
    letters.all = merged.map(|(_, letter)| letter).collect();
}

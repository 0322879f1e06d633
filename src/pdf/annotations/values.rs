//! The values of fields, which are drawn after the whole page, moved to where they are read.

use std::ops::Range;

use itertools::Itertools;

use crate::document::Rect;
use crate::pdf::bands::dot;
use crate::pdf::letters::Letters;

/// How far a label may end before its value, in ems.
const REACH: f32 = 20.0;

/// A field's box, and the letters in it.
pub struct Value {
    pub rect: Rect,
    pub letters: Range<usize>,
}

/// Puts each value of one line after the text to its left, in place of any dots that it fills in.
pub fn place(values: &[Value], letters: &mut Letters, page: Rect) {
    let Some(first) = values.first() else { return };
    let index = letters.index_of_centres(first.letters.start, page);
    let mut places = (0..letters.all.len()).map(Some).collect_vec();
    for Value { rect, letters: own } in values {
        let (start, end) = (&letters.all[own.start], &letters.all[own.end - 1]);
        let (size, [_, y]) = (start.glyph.size, start.centre());
        if start.glyph.offset_to(&end.glyph).1.abs() > 0.5 * size {
            continue;
        }
        let line = Rect { y0: y - 0.6 * size, y1: y + 0.6 * size, ..*rect };
        // A field seldom has quite the width of its blank.
        let is_blank = |&at: &usize| matches!(letters.text_of(&letters.all[at]), "_" | "." | "…");
        if index.touching(line).iter().all(is_blank) {
            let is_under = |&at: &usize| line.holds_centre_of(dot(letters.all[at].centre()));
            let is_rule = |&at: &usize| letters.text_of(&letters.all[at]) == "_";
            let near = index.touching(Rect { x0: rect.x0 - size, x1: rect.x1 + size, ..line });
            near.iter().filter(|at| is_under(at) || is_rule(at)).for_each(|&at| places[at] = None);
        }
        let before = index.touching(Rect { x0: rect.x0 - REACH * size, x1: rect.x0, ..line });
        let x = |&at: &usize| letters.all[at].glyph.origin[0];
        if let Some(label) = before.into_iter().max_by(|a, b| x(a).total_cmp(&x(b))) {
            places[own.clone()].fill(Some(label));
            letters.all[own.start].glyph.after_space = true;
        }
    }
    let order =
        places.into_iter().enumerate().filter_map(|(at, place)| Some((place?, at))).sorted();
    letters.all = order.map(|(_, at)| letters.all[at].clone()).collect();
}

//! Text that is typed over covered text, and so is read in its place.

use std::ops::Range;

use itertools::Itertools;

use super::Fate;
use crate::document::Rect;
use crate::pdf::bands::{Bands, dot};
use crate::pdf::letters::{Letter, extent};

/// How far a correction may stray from the baseline of what it replaces, in ems.
const STRAY: f32 = 0.35;

/// The indices of the letters that are seen, with each correction moved to what it replaces.
pub fn order(
    letters: &mut [Letter],
    lines: &[Range<usize>],
    fates: &[Fate],
    page: Rect,
) -> Vec<usize> {
    let mut holes = Vec::new();
    for line in lines {
        let mut start = line.start;
        for alike in fates[line.clone()].chunk_by(|a, b| a == b) {
            holes.extend((alike[0] == Fate::Covered).then_some(start..start + alike.len()));
            start += alike.len();
        }
    }
    // A page that is painted over and begun again has an order of its own.
    if 2 * holes.iter().map(Range::len).sum::<usize>() > letters.len() {
        holes.clear();
    }
    let index = Bands::new(page.height(), holes.iter().map(|hole| extent(&letters[hole.clone()])));

    let mut places = Vec::with_capacity(lines.len());
    for line in lines {
        let first = &letters[line.start];
        let is_replaced = |&start: &usize| {
            let old = &letters[start].glyph;
            start < line.start && old.offset_to(&first.glyph).1.abs() < STRAY * old.size
        };
        let starts = index.touching(dot(first.centre())).into_iter().map(|hole| holes[hole].start);
        let replaced = starts.filter(is_replaced).min();
        if let Some(start) = replaced {
            letters[line.start].glyph.after_space |= letters[start].glyph.after_space;
        }
        let seen = line.clone().filter(|&index| fates[index] == Fate::Seen);
        places.extend(seen.map(|index| (replaced.unwrap_or(index), index)));
    }
    places.into_iter().sorted().map(|(_, index)| index).collect()
}

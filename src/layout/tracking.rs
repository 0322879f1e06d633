//! Text whose letters are spaced out, as in a heading.

use std::ops::Range;

use itertools::Itertools;

use super::words::gap;
use super::{median, share};
use crate::pdf::{Content, Glyph};

/// From this many ems on, tracking is as wide as a space, and only the letters tell which it is.
const WIDE: f32 = 0.45;
/// How far kerning moves a letter from its place, in ems.
const KERNING: f32 = 0.07;
/// How much wider than the gaps between letters those between words are, in ems.
const WORD_GAP: f32 = 0.17;
const MIN_LETTERS: usize = 4;

/// The glyphs of a word in its run, and the extra space between them.
#[derive(Clone)]
pub struct Spaced {
    pub glyphs: Range<usize>,
    pub tracking: f32,
}

/// The extra space between all letters of a run, if it is less than would part words.
pub fn slight(run: &[Glyph]) -> f32 {
    let gaps = || {
        let unspaced = run.windows(2).filter(|pair| !pair[1].after_space);
        unspaced.map(|pair| gap(&pair[0], &pair[1]))
    };
    if run.len() < MIN_LETTERS || share(gaps(), |gap| gap > 0.06 * run[0].size) < 0.8 {
        return 0.0;
    }
    median(gaps()).filter(|&gap| gap < WIDE * run[0].size).unwrap_or(0.0)
}

/// Makes words of the stretches of a run that fell apart into single letters.
pub fn close_up(content: &Content, run: &[Glyph], words: &mut Vec<Spaced>) {
    let are_letters = |a: &Spaced, b: &Spaced| a.glyphs.len() == 1 && b.glyphs.len() == 1;
    if words.chunk_by(are_letters).all(|stretch| stretch.len() < MIN_LETTERS) {
        return;
    }
    let mut closed = Vec::new();
    for stretch in words.chunk_by(are_letters) {
        let glyphs = &run[stretch[0].glyphs.start..stretch[stretch.len() - 1].glyphs.end];
        let Some(tracking) = wide(content, glyphs).filter(|_| stretch.len() >= MIN_LETTERS) else {
            closed.extend_from_slice(stretch);
            continue;
        };
        let is_one_word = |a: &Spaced, b: &Spaced| {
            let (a, b) = (&run[a.glyphs.start], &run[b.glyphs.start]);
            gap(a, b) - tracking < WORD_GAP * a.size
        };
        closed.extend(stretch.chunk_by(is_one_word).map(|letters| Spaced {
            glyphs: letters[0].glyphs.start..letters[letters.len() - 1].glyphs.end,
            tracking,
        }));
    }
    *words = closed;
}

/// The gap between glyphs that spell something, and are no row of marks, grades or variables.
fn wide(content: &Content, glyphs: &[Glyph]) -> Option<f32> {
    let characters = glyphs.iter().flat_map(|glyph| content.text_of(glyph).chars());
    let cased = characters.filter(|c| c.is_uppercase() || c.is_lowercase());
    let letters = cased.flat_map(char::to_lowercase).collect_vec();
    let is_spelt = letters.len() >= MIN_LETTERS
        && 2 * letters.len() > glyphs.len()
        && letters.iter().unique().count() >= 3
        && letters.iter().any(|&c| !c.is_ascii() || "aeiou".contains(c))
        && share(letters.iter().tuple_windows(), |(&a, &b)| b as u32 == a as u32 + 1) < 0.6
        && share(glyphs, |glyph| content.text_of(glyph).starts_with(is_operator)) < 0.15;
    if !is_spelt {
        return None;
    }
    let pairs = || glyphs.iter().tuple_windows();
    let evenness = |measure: fn(&Glyph, &Glyph) -> f32| {
        let usual = median(pairs().map(|(a, b)| measure(a, b))).unwrap_or(0.0);
        (usual, share(pairs(), |(a, b)| (measure(a, b) - usual).abs() < KERNING * a.size))
    };
    // The cells of a grid have their starts or their middles evenly apart, and not their gaps.
    let (tracking, of_gaps) = evenness(gap);
    let (_, of_starts) = evenness(|a, b| a.offset_to(b).0);
    let (_, of_middles) = evenness(|a, b| a.offset_to(b).0 + 0.5 * (b.advance - a.advance));
    let is_grid = of_starts.max(of_middles) > of_gaps.max(0.95);
    (of_gaps >= 0.55 && !is_grid && tracking < 1.6 * glyphs[0].size).then_some(tracking)
}

fn is_operator(character: char) -> bool {
    matches!(character, '=' | '+' | '−' | '×' | '*' | '<' | '>' | '|' | '\u{2200}'..='\u{22ff}')
}

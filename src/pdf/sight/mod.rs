//! Leaves of a page's letters those that a person sees and takes to be in force.

mod corrections;
mod hidden;
mod struck;

use super::bands::Bands;
use super::canvas::Canvas;
use super::letters::Letters;
use crate::document::Rect;

/// What becomes of a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Seen,
    /// Clipped, clear, minute, or in the colour of its ground.
    Unseen,
    Covered,
    UnderPicture,
    Struck,
}

/// Takes out what is hidden or struck. Annotations strike whatever lies in `struck_areas`.
/// Returns the boxes of what was struck.
pub fn sift(letters: &mut Letters, canvas: &mut Canvas, struck_areas: &[Rect]) -> Vec<Rect> {
    let lines: Vec<_> = letters.lines().collect();
    let coats = Bands::new(canvas.page.height(), canvas.coats.iter().map(|coat| coat.rect));
    let mut fates = hidden::judge(&mut letters.all, &lines, canvas, &coats);
    struck::by_strokes(letters, &lines, canvas, &coats, &mut fates);
    struck::by_areas(&letters.all, &lines, struck_areas, canvas.page, &mut fates);
    if fates.iter().all(|&fate| fate == Fate::Seen) {
        return Vec::new();
    }
    let struck = lines.iter().filter_map(|line| {
        let struck = line.clone().filter(|&at| fates[at] == Fate::Struck);
        Rect::around(struck.map(|at| letters.all[at].glyph.rect()))
    });
    let struck = struck.collect();

    struck::close_gaps(&mut letters.all, &fates);
    for (letter, before) in letters.all.iter_mut().skip(1).zip(&fates) {
        letter.glyph.after_space |= *before == Fate::Unseen;
    }
    let order = corrections::order(&mut letters.all, &lines, &fates, canvas.page);
    letters.all = order.into_iter().map(|index| letters.all[index].clone()).collect();
    struck
}

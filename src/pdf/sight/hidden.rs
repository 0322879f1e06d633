//! Letters that are clipped, covered, clear, minute, or in the colour of their ground. Doubt keeps them.

use std::ops::Range;

use super::Fate;
use crate::document::Rect;
use crate::pdf::bands::Bands;
use crate::pdf::canvas::{Canvas, Ink};
use crate::pdf::coats::{Coat, Colour, Outline, PAPER, is_same_colour};
use crate::pdf::content::Glyph;
use crate::pdf::letters::{Letter, extent};

/// Points that must all be hidden for a letter to be, as shares of its advance and of its size.
const PROBES: [[f32; 2]; 5] = [[0.5, 0.3], [0.3, 0.15], [0.7, 0.15], [0.3, 0.5], [0.7, 0.5]];
/// Smaller type, in points, is a speck at any zoom.
const SMALLEST_TYPE: f32 = 0.5;
/// On a page that is lower than this, so may its type be.
const LOWEST_PAGE: f32 = 400.0;
/// The narrowest clip that shows any of a letter, in ems.
const NARROWEST_CLIP: f32 = 0.1;
/// The lowest fill that hides a letter, in ems.
const LOWEST_COVER: f32 = 0.5;
/// The tallest shape that may be the outline of a letter, in ems.
const TALLEST_OUTLINE: f32 = 3.0;

/// The coats that touch a line, each from the bottom up.
struct Stack<'c> {
    below: &'c [&'c Coat],
    above: &'c [&'c Coat],
}

/// The fate of each letter. One that a clip cuts through is trimmed.
pub fn judge(
    letters: &mut [Letter],
    lines: &[Range<usize>],
    canvas: &Canvas,
    coats: &Bands,
) -> Vec<Fate> {
    let mut fates = vec![Fate::Seen; letters.len()];
    let smallest = SMALLEST_TYPE * (canvas.page.height() / LOWEST_PAGE).min(1.0);
    for range in lines {
        let (line, fates) = (&mut letters[range.clone()], &mut fates[range.clone()]);
        let (area, ink) = (extent(line), line[0].ink);
        let indices = coats.touching(area);
        let near: Vec<&Coat> = indices.iter().map(|&index| &canvas.coats[index]).collect();
        let (below, above) = near.split_at(indices.partition_point(|&i| i < ink.coats as usize));
        let stack = Stack { below, above };
        let cost = || line.len() * near.iter().map(|coat| coat.cost()).sum::<usize>();
        if !canvas.is_overfull() && stack.may_hide(ink) && coats.afford(cost()) {
            stack.judge(line, fates);
        }
        if !ink.clip.holds(area) {
            clip(line, fates);
        }
        // The size of a scan's text layer says nothing of the print.
        if !ink.is_clear && line.iter().all(|it| it.glyph.size.max(it.glyph.advance) < smallest) {
            fates.fill(Fate::Unseen);
        }
    }
    spare_text_under_scan(letters, canvas, &mut fates);
    fates
}

impl Stack<'_> {
    fn may_hide(&self, ink: Ink) -> bool {
        let grounds = || self.below.iter().filter_map(|coat| coat.colour).chain([PAPER]);
        ink.is_clear
            || self.above.iter().any(|coat| coat.hides())
            || ink.colour.is_some_and(|colour| grounds().any(|other| is_same_colour(colour, other)))
    }

    fn judge(&self, line: &[Letter], fates: &mut [Fate]) {
        let ink = line[0].ink;
        // Outlines leave gaps between letters, so clear text is judged a line at a time.
        let is_stray = ink.is_clear
            && 3 * line.iter().filter(|letter| self.may_depict(letter)).count() < line.len();
        for (letter, fate) in line.iter().zip(fates) {
            let glyph = &letter.glyph;
            let probes = PROBES.map(|[x, y]| glyph.point(x * glyph.advance, y * glyph.size));
            let blends_in = |colour| probes.iter().all(|&probe| self.has_ground(probe, colour));
            *fate = match self.cover(probes[0], glyph) {
                Some(cover)
                    if probes[1..].iter().all(|&probe| self.cover(probe, glyph).is_some()) =>
                {
                    if cover.is_picture {
                        Fate::UnderPicture
                    } else {
                        Fate::Covered
                    }
                }
                _ if is_stray => Fate::Unseen,
                _ if !ink.is_clear && ink.colour.is_some_and(blends_in) => Fate::Unseen,
                _ => Fate::Seen,
            };
        }
    }

    /// The topmost coat that hides a point of a glyph. A watermark shows between the shaded rows of
    /// a table, each of which is much lower than it.
    fn cover(&self, point: [f32; 2], glyph: &Glyph) -> Option<&Coat> {
        let is_high =
            |coat: &Coat| coat.is_picture || coat.rect.height() > LOWEST_COVER * glyph.size;
        let mut from_the_top = self.above.iter().rev().copied();
        from_the_top.find(|coat| coat.hides() && is_high(coat) && coat.reaches(point))
    }

    /// Whether the ground at a point is sure to have this colour.
    fn has_ground(&self, point: [f32; 2], colour: Colour) -> bool {
        let differs = |coat: &Coat| !coat.colour.is_some_and(|own| is_same_colour(own, colour));
        let mut reaching = self.below.iter().rev().filter(|coat| coat.reaches(point));
        let deciding = reaching.find(|coat| differs(coat) || coat.hides());
        deciding.map_or(is_same_colour(colour, PAPER), |coat| !differs(coat))
            // White text may be the layer of a scan whose paper is masked out.
            && !self.above.iter().any(|coat| coat.is_picture && coat.reaches(point))
    }

    /// Whether a picture or outlines may show what a clear letter says.
    fn may_depict(&self, letter: &Letter) -> bool {
        let depicts = |coat: &Coat| {
            let may_be_lettering = match coat.outline {
                Outline::Box => false,
                Outline::Path(..) => coat.rect.height() < TALLEST_OUTLINE * letter.glyph.size,
                Outline::Vague => true,
            };
            (coat.is_picture || may_be_lettering) && coat.rect.intersects(letter.glyph.rect())
        };
        let mut from_the_top = self.below.iter().chain(self.above).rev();
        from_the_top
            .find(|coat| depicts(coat) || (coat.hides() && coat.reaches(letter.centre())))
            .is_some_and(|coat| depicts(coat))
    }
}

fn clip(line: &mut [Letter], fates: &mut [Fate]) {
    for (Letter { glyph, ink, .. }, fate) in line.iter_mut().zip(fates) {
        if !shows_through(glyph, ink.clip) {
            *fate = Fate::Unseen;
        } else if glyph.direction == [1.0, 0.0] {
            // What is cut off must not reach into the next cell.
            glyph.advance = glyph.advance.min(ink.clip.x1 - glyph.origin[0]).max(0.0);
        }
    }
}

/// Whether half of a glyph's width and a third of its height show. Some programs clip each word to
/// its ink, so the same share of a smaller clip is enough.
fn shows_through(glyph: &Glyph, clip: Rect) -> bool {
    // A mark has no advance, and lies to either side of its origin.
    let margin = if glyph.advance == 0.0 { 0.5 * glyph.size } else { 0.0 };
    let rect = glyph.rect().grown(margin);
    let is_level = glyph.direction[0].abs() > glyph.direction[1].abs();
    let [across, down] = if is_level { [0.5, 0.33] } else { [0.33, 0.5] };
    clip.width().min(clip.height()) > NARROWEST_CLIP * glyph.size
        && rect.overlap_x(clip) >= across * rect.width().min(clip.width())
        && rect.overlap_y(clip) >= down * rect.height().min(clip.height())
}

/// OCR programs may lay the scan over the text that they found, in any ink.
fn spare_text_under_scan(letters: &[Letter], canvas: &Canvas, fates: &mut [Fate]) {
    let under = fates.iter().filter(|&&fate| fate == Fate::UnderPicture).count();
    if under == 0 {
        return;
    }
    let pictures = canvas.coats.iter().filter(|coat| coat.is_picture);
    let fills_page = pictures.map(|coat| coat.rect.area()).sum::<f32>() > 0.5 * canvas.page.area();
    let is_scan = under as f32 > if fills_page { 0.5 } else { 0.9 } * letters.len() as f32;
    for (letter, fate) in letters.iter().zip(fates) {
        if *fate == Fate::UnderPicture {
            *fate = if is_scan || letter.ink.is_clear { Fate::Seen } else { Fate::Covered };
        }
    }
}

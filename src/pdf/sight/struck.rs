//! Letters that a line or an annotation strikes out.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use kurbo::{Line, Point, Shape as _};

use super::Fate;
use crate::document::Rect;
use crate::pdf::bands::{Bands, dot};
use crate::pdf::canvas::{Canvas, Stroke};
use crate::pdf::coats::{Coat, PAPER, is_same_colour};
use crate::pdf::content::{Glyph, ShapeKind};
use crate::pdf::letters::{Letter, Letters, extent};
use crate::pdf::paths::to_rect;

/// How far above the baseline a strike runs, in ems: over an underline, and under the bar of "x̄".
const HEIGHTS: RangeInclusive<f32> = 0.16..=0.47;
/// The thickest strike, in ems.
const THICKEST: f32 = 0.25;
/// How far a strike may run past its words, and past one or two letters, in ems.
const OVERSHOOT: f32 = 1.0;
const SHORT_OVERSHOOT: f32 = 0.65;
/// The widest gap between the pieces of one line, and how far they may be out of line, in points.
const PIECE_GAP: f64 = 4.0;
const PIECE_OFFSET: f64 = 0.2;
/// The widest gap between neighbours in a sentence, in ems.
const WORD_GAP: f32 = 0.8;

/// Marks the letters that are struck by a drawn line, and takes that line out of the shapes.
pub fn by_strokes(
    letters: &Letters,
    lines: &[Range<usize>],
    canvas: &mut Canvas,
    coats: &Bands,
    fates: &mut [Fate],
) {
    let strokes = joined(&canvas.strokes);
    let index = Bands::new(canvas.page.height(), strokes.iter().map(bounds));
    let mut crossings = Vec::new();
    for line in lines {
        for stroke in index.touching(waist(&letters.all[line.clone()])) {
            let is_crossed = |&at: &usize| {
                fates[at] == Fate::Seen && crosses(&strokes[stroke], &letters.all[at].glyph)
            };
            // Sorting and keeping a crossing costs as much as many comparisons.
            if index.afford(32 * line.len()) {
                crossings.extend(line.clone().filter(is_crossed).map(|letter| (stroke, letter)));
            }
        }
    }
    crossings.sort_unstable();

    // Signs alone are no evidence, since a formula or a border may be built of them and a line.
    let has_word = |crossings: &&[(usize, usize)]| {
        let mut texts = crossings.iter().map(|&(_, at)| letters.text_of(&letters.all[at]));
        texts.any(|text| text.contains(char::is_alphanumeric))
    };
    let (of_words, of_signs): (Vec<_>, Vec<_>) =
        crossings.chunk_by(|a, b| a.0 == b.0).partition(has_word);
    let mut strikes = Vec::new();
    for crossings in of_words.into_iter().chain(of_signs) {
        let ((stroke, first), (_, last)) = (crossings[0], crossings[crossings.len() - 1]);
        let crossed = crossings.iter().map(|&(_, letter)| &letters.all[letter]).collect_vec();
        let is_struck = |at: usize| fates.get(at) == Some(&Fate::Struck);
        let stroke = &strokes[stroke];
        if (has_word(&crossings) || is_struck(first.wrapping_sub(1)) || is_struck(last + 1))
            && fits(stroke, &crossed)
            && shows(stroke, crossed[crossed.len() / 2], canvas, coats)
        {
            crossings.iter().for_each(|&(_, letter)| fates[letter] = Fate::Struck);
            strikes.push(bounds(stroke).grown(stroke.width));
        }
    }
    if !strikes.is_empty() {
        let strikes = Bands::new(canvas.page.height(), strikes);
        let middle = |rect: Rect| dot([rect.centre_x(), rect.centre_y()]);
        canvas.shapes.retain(|shape| {
            shape.kind != ShapeKind::Rule || strikes.touching(middle(shape.rect)).is_empty()
        });
    }
}

/// Marks the letters that lie in the areas of strike-out annotations.
pub fn by_areas(
    letters: &[Letter],
    lines: &[Range<usize>],
    areas: &[Rect],
    page: Rect,
    fates: &mut [Fate],
) {
    if areas.is_empty() {
        return;
    }
    let index = Bands::new(page.height(), areas.iter().copied());
    for line in lines.iter().filter(|&at| !index.touching(extent(&letters[at.clone()])).is_empty())
    {
        for at in line.clone().filter(|&at| !index.touching(dot(letters[at].centre())).is_empty()) {
            fates[at] = Fate::Struck;
        }
    }
}

/// Stretches a neighbour over each struck stretch, whose gap would read as a column or an indent.
pub fn close_gaps(letters: &mut [Letter], fates: &[Fate]) {
    let adjoin = |a: &Glyph, b: &Glyph| {
        let ((along, below), size) = (a.offset_to(b), a.size.max(b.size));
        below.abs() < 0.5 * size && (0.0..a.advance + WORD_GAP * size).contains(&along)
    };
    let mut first = 0;
    for last in (0..letters.len()).filter(|&at| fates[at] == Fate::Struck) {
        let follows = last > 0 && adjoin(&letters[last - 1].glyph, &letters[last].glyph);
        if !follows || fates[last - 1] != Fate::Struck {
            first = last;
        }
        let next = letters.get(last + 1).filter(|next| adjoin(&letters[last].glyph, &next.glyph));
        if next.is_some() && fates[last + 1] == Fate::Struck {
            continue;
        }
        let (start, end) = (letters[first].glyph.clone(), letters[last].glyph.clone());
        let before = first.checked_sub(1).filter(|&at| adjoin(&letters[at].glyph, &start));
        if next.is_some() && (start.after_space || before.is_none()) {
            let next = &mut letters[last + 1].glyph;
            let back = next.offset_to(&start).0;
            (next.origin, next.advance) = (next.point(back, 0.0), next.advance - back);
            next.after_space = true;
        } else if let Some(before) = before {
            letters[before].glyph.reach_over(&end);
        }
    }
}

/// Strikes and dashed rules are both drawn in pieces, which only together show how far they run.
fn joined(pieces: &[Stroke]) -> Vec<Stroke> {
    let mut strokes: Vec<Stroke> = Vec::with_capacity(pieces.len());
    for &piece in pieces {
        match strokes.last_mut().filter(|stroke| continues(stroke.line, piece.line)) {
            Some(stroke) => stroke.line.p1 = piece.line.p1,
            None => strokes.push(piece),
        }
    }
    strokes
}

fn continues(line: Line, next: Line) -> bool {
    let ((start, aside), (end, end_aside)) = (locate(line, next.p0), locate(line, next.p1));
    let length = line.length();
    aside.abs().max(end_aside.abs()) < PIECE_OFFSET
        && (0.0..length + PIECE_GAP).contains(&start)
        && end > length
}

/// How far along a line a point lies, and how far beside it.
fn locate(line: Line, point: Point) -> (f64, f64) {
    let (direction, offset) = (line.p1 - line.p0, point - line.p0);
    let length = direction.hypot2().sqrt();
    (direction.dot(offset) / length, direction.cross(offset) / length)
}

fn bounds(stroke: &Stroke) -> Rect {
    to_rect(stroke.line.bounding_box())
}

/// The box through which a strike of these letters must pass.
fn waist(line: &[Letter]) -> Rect {
    let (first, last) = (&line[0].glyph, &line[line.len() - 1].glyph);
    let (low, high) = (HEIGHTS.start() * first.size, HEIGHTS.end() * first.size);
    Rect::spanning(first.point(0.0, low), last.point(last.advance, high))
        .union(Rect::spanning(first.point(0.0, high), last.point(last.advance, low)))
}

/// The ends of a stroke, as how far along a glyph's baseline and how far above it, in that order.
fn ends(stroke: &Stroke, glyph: &Glyph) -> [(f32, f32); 2] {
    let [a, b] = [stroke.line.p0, stroke.line.p1].map(|end| {
        let (along, below) =
            glyph.offset_to(&Glyph::upright([end.x as f32, end.y as f32], 0.0, 0.0));
        (along, -below)
    });
    if a.0 <= b.0 { [a, b] } else { [b, a] }
}

fn crosses(stroke: &Stroke, glyph: &Glyph) -> bool {
    let ([(start, left), (end, right)], middle) = (ends(stroke, glyph), 0.5 * glyph.advance);
    let is_at_height = |height: f32| HEIGHTS.contains(&(height / glyph.size));
    (start..=end).contains(&middle)
        && is_at_height(left)
        && is_at_height(right)
        && stroke.width <= THICKEST * glyph.size
}

/// Whether a line starts and ends with the letters that it crosses, as rules and grids do not.
fn fits(stroke: &Stroke, crossed: &[&Letter]) -> bool {
    let (mut before, mut after) = (f32::MAX, f32::MAX);
    for Letter { glyph, .. } in crossed {
        let [(start, _), (end, _)] = ends(stroke, glyph);
        (before, after) = (before.min(-start), after.min(end - glyph.advance));
    }
    let (first, length) = (crossed[0], stroke.line.length() as f32);
    let reach = first.glyph.size * if crossed.len() > 2 { OVERSHOOT } else { SHORT_OVERSHOOT };
    let struck_share = (length - before - after) / length;
    // A word processor strikes spaces and tabs too, in the colour of the text.
    let takes_in_blanks = stroke.ink.colour == first.ink.colour && struck_share > 0.85;
    (before.max(after) <= reach || takes_in_blanks) && struck_share < 1.25
}

/// Whether a line shows where it crosses a letter. Labels are often given a ground that hides it.
fn shows(stroke: &Stroke, letter: &Letter, canvas: &Canvas, coats: &Bands) -> bool {
    let point = letter.centre();
    let is_white = stroke.ink.colour.is_some_and(|colour| is_same_colour(colour, PAPER));
    let near = coats.touching(dot(point)).into_iter();
    let mut later = near.filter(|&at| at >= stroke.ink.coats as usize).map(|at| &canvas.coats[at]);
    // A strike that is a filled bar is a coat itself, and so is its twin.
    let is_ground =
        |coat: &Coat| coat.hides() && coat.reaches(point) && coat.colour != stroke.ink.colour;
    (!is_white || stroke.ink.colour == letter.ink.colour)
        && stroke.ink.clip.holds_centre_of(dot(point))
        && !later.any(is_ground)
}

//! Fractions that are set on two levels, brought down to their line as in "3 1/2".

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::tokens;
use super::words::is_raised;
use crate::document::Rect;
use crate::pdf::{Content, Glyph, ShapeKind};

/// The most glyphs above or below a bar.
const LONGEST_TERM: usize = 40;
/// How many rules at the height of a bar are tried, which bounds the work on a hostile page.
const MAX_TRIED_BARS: usize = 32;
/// The space that parts a fraction from the whole number before it, in ems.
const SPACE: f32 = 0.15;

struct Fraction<'a> {
    /// The indices of all its glyphs.
    glyphs: Range<usize>,
    numerator: &'a [Glyph],
    denominator: &'a [Glyph],
    /// Its place, and the baseline and size that it takes.
    extent: Rect,
    baseline: f32,
    size: f32,
}

/// The page with one glyph for each fraction.
pub fn flatten(content: &Content) -> Cow<'_, Content> {
    let fractions = find(content);
    if fractions.is_empty() {
        return Cow::Borrowed(content);
    }
    let mut flat = content.clone();
    for Fraction { glyphs, numerator, denominator, extent, baseline, size } in fractions {
        let start = flat.text.len() as u32;
        flat.text += &format!("{}/{}", term(content, numerator), term(content, denominator));
        let margin = (SPACE * size).min(0.4 * extent.width());
        let next = content.glyphs.get(glyphs.end);
        let touches_word =
            next.is_some_and(|it| content.text_of(it).starts_with(char::is_alphanumeric));
        flat.glyphs[glyphs.clone()].iter_mut().for_each(|glyph| glyph.text = 0..0);
        flat.glyphs[glyphs.start] = Glyph {
            text: start..flat.text.len() as u32,
            origin: [extent.x0 + margin, baseline],
            advance: extent.width() - if touches_word { 1.5 * margin } else { margin },
            size,
            after_space: true,
            ..numerator[0].clone()
        };
        if touches_word {
            flat.glyphs[glyphs.end].after_space = true;
        }
    }
    flat.glyphs.retain(|glyph| !glyph.text.is_empty());
    Cow::Owned(flat)
}

fn find(content: &Content) -> Vec<Fraction<'_>> {
    let rules = content.shapes.iter().filter(|shape| shape.kind == ShapeKind::Rule);
    let level = rules.map(|shape| shape.rect).filter(|rect| rect.width() > 2.0 * rect.height());
    let bars = level.sorted_by(|a, b| a.centre_y().total_cmp(&b.centre_y())).collect_vec();
    let mut fractions: Vec<Fraction<'_>> = Vec::new();
    for (index, (a, b)) in content.glyphs.iter().tuple_windows().enumerate() {
        if a.origin[1] == b.origin[1] || a.direction[0] < 0.99 || b.direction[0] < 0.99 {
            continue;
        }
        let found = stacked(content, index + 1, &bars).or_else(|| slanted(content, index + 1));
        let taken = fractions.last().map_or(0, |last| last.glyphs.end);
        fractions.extend(found.filter(|fraction| fraction.glyphs.start >= taken));
    }
    fractions
}

fn extent(glyphs: &[Glyph]) -> Rect {
    Rect::around(glyphs.iter().map(Glyph::rect)).unwrap_or_default()
}

/// The fraction with a bar whose second term, in the order of drawing, starts at this glyph.
fn stacked<'a>(content: &'a Content, at: usize, bars: &[Rect]) -> Option<Fraction<'a>> {
    let (before, after) = content.glyphs.split_at(at);
    let (last, next) = (before.last()?, after.first()?);
    let em = last.size.max(next.size);
    let (top, bottom) = (last.origin[1].min(next.origin[1]), last.origin[1].max(next.origin[1]));
    if !(0.6 * em..2.0 * em).contains(&(bottom - top)) || next.origin[0] > last.rect().x1 + em {
        return None;
    }
    let is_along = |bar: Rect, glyph: &Glyph| (bar.x0..bar.x1).contains(&glyph.rect().centre_x());
    let between = bars[bars.partition_point(|bar| bar.centre_y() < top)..].iter();
    let between = between.take_while(|bar| bar.centre_y() < bottom - 0.4 * em);
    let &bar = between.take(MAX_TRIED_BARS).find(|&&b| is_along(b, last) && is_along(b, next))?;

    let is_beside = |glyph: &Glyph, other: &Glyph| {
        is_along(bar, glyph) && (glyph.origin[1] - other.origin[1]).abs() < 0.55 * em
    };
    let start =
        at - before.iter().rev().take(LONGEST_TERM).take_while(|g| is_beside(g, last)).count();
    let end = at + after.iter().take(LONGEST_TERM).take_while(|g| is_beside(g, next)).count();
    let (mut numerator, mut denominator) = (&before[start..], &content.glyphs[at..end]);
    if last.origin[1] > next.origin[1] {
        std::mem::swap(&mut numerator, &mut denominator);
    }
    let terms = [numerator, denominator].map(extent);
    let fits_bar = terms.iter().all(|term| (term.centre_x() - bar.centre_x()).abs() < 0.25 * em)
        && (bar.width() - terms[0].width().max(terms[1].width())).abs() < 0.8 * em;

    // The bar of a fraction is level with the middle of its line, and the rule over a total is not.
    let neighbours = || before[..start].last().into_iter().chain(content.glyphs.get(end));
    let host = neighbours().find(|glyph| {
        (0.12..0.5).contains(&((glyph.origin[1] - bar.centre_y()) / glyph.size))
            && glyph.rect().overlap_x(bar) > -0.7 * glyph.size
    });
    let value = |glyphs| term(content, glyphs).parse::<u8>().ok();
    let is_small_and_proper = || {
        value(numerator).zip(value(denominator)).is_some_and(|(above, below)| above < below)
            && neighbours().all(|glyph| em < 0.85 * glyph.size)
    };
    let (baseline, size) = match host.filter(|_| fits_bar) {
        Some(host) => (host.origin[1], host.size),
        None if fits_bar && is_small_and_proper() => {
            let size = neighbours().next()?.size;
            (bar.centre_y() + 0.27 * size, size)
        }
        None => return None,
    };
    Some(Fraction { glyphs: start..end, numerator, denominator, extent: bar, baseline, size })
}

/// The fraction of raised digits over a slash at this glyph.
fn slanted(content: &Content, at: usize) -> Option<Fraction<'_>> {
    let (before, [slash, after @ ..]) = content.glyphs.split_at(at) else { return None };
    if !matches!(content.text_of(slash), "/" | "⁄") {
        return None;
    }
    let is_small_digit = |glyph: &Glyph, heights: Range<f32>| {
        let (along, below) = slash.offset_to(glyph);
        glyph.size < 0.87 * slash.size
            && heights.contains(&(-below / slash.size))
            && along.abs() < 1.5 * slash.size
            && content.text_of(glyph).starts_with(|c: char| c.is_ascii_digit())
    };
    let raised = before.iter().rev().take(3).take_while(|g| is_small_digit(g, 0.15..0.7)).count();
    let lowered = after.iter().take(3).take_while(|g| is_small_digit(g, -0.4..0.1)).count();
    let glyphs = at - raised..at + 1 + lowered;
    (raised > 0 && lowered > 0).then(|| Fraction {
        numerator: &before[glyphs.start..],
        denominator: &after[..lowered],
        extent: extent(&content.glyphs[glyphs.clone()]),
        baseline: slash.origin[1],
        size: slash.size,
        glyphs,
    })
}

/// A numerator or denominator, in brackets unless it is one number or one name.
fn term(content: &Content, glyphs: &[Glyph]) -> String {
    let mut text = String::new();
    for glyph in glyphs {
        let characters = content.text_of(glyph);
        let parts_words = glyph.after_space
            && text.ends_with(char::is_alphanumeric)
            && characters.starts_with(char::is_alphanumeric);
        text.extend(parts_words.then_some(' '));
        let is_raised = is_raised(glyph, &glyphs[0]);
        text.extend(characters.chars().map(|c| if is_raised { tokens::superscript(c) } else { c }));
    }
    let is_name = text.chars().all(|c| c.is_alphabetic() || tokens::is_superscript(c));
    if is_name || tokens::is_amount(&text) { text } else { format!("({text})") }
}

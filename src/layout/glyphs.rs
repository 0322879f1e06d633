//! Repairs to what is drawn for the eye alone: overprinting, direction, initials and accents.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::char::compose;

use super::tokens;
use crate::document::Rect;
use crate::pdf::{Content, Glyph};

/// Leaves one glyph, on its line, for each character that a person sees.
pub fn tidy(content: &mut Content) {
    drop_overprints(content);
    order_from_the_left(content);
    for index in 1..content.glyphs.len() {
        shrink_initial(content, index - 1);
        compose_accent(content, index - 1);
        join_tick_box(content, index - 1);
    }
    content.glyphs.retain(|glyph| !glyph.text.is_empty());
}

/// Bold and shadows are faked by drawing a glyph again almost in the same place.
fn drop_overprints(content: &mut Content) {
    let is_crowded = crowded(&content.glyphs);
    if !is_crowded.contains(&true) {
        return;
    }
    let mut seen = FxHashMap::default();
    let mut kept: Vec<Glyph> = Vec::with_capacity(content.glyphs.len());
    for (glyph, is_crowded) in std::mem::take(&mut content.glyphs).into_iter().zip(is_crowded) {
        if !is_crowded {
            kept.push(glyph);
            continue;
        }
        let text = content.text_of(&glyph);
        let reach = overprint_reach(&glyph);
        let per_cell = 1.0 / glyph.size.max(1.0);
        let cell = |at: f32| (at * per_cell) as i32;
        let cells = |at: f32| cell(at - reach)..=cell(at + reach);
        let ([x, y], first) = (glyph.origin, text.chars().next());

        let is_same = |&index: &usize| {
            let [other_x, other_y] = kept[index].origin;
            (x - other_x).abs().max((y - other_y).abs()) <= reach
                && content.text_of(&kept[index]) == text
        };
        let original = cells(x).find_map(|column| {
            cells(y).find_map(|row| {
                seen.get(&(first, column, row))
                    .and_then(|both: &[usize; 2]| both.iter().copied().find(is_same))
            })
        });
        match original {
            Some(index) => kept[index].style.bold |= kept[index].origin != glyph.origin,
            None => {
                // A cell remembers its first and its latest glyph, as "ll" fits in one.
                seen.entry((first, cell(x), cell(y))).or_insert([kept.len(); 2])[1] = kept.len();
                kept.push(glyph);
            }
        }
    }
    content.glyphs = kept;
}

fn overprint_reach(glyph: &Glyph) -> f32 {
    (0.12 * glyph.size).min(0.4 * glyph.advance).max(0.01)
}

/// For each glyph, whether another may lie within its reach. Comparing whole lines spares most
/// pages the comparing of glyphs.
fn crowded(glyphs: &[Glyph]) -> Vec<bool> {
    const MOST_BESIDE: usize = 32;
    let widest_reach = |glyph: &Glyph| 0.12 * glyph.size + 0.01;
    let moves_on = |glyph: &Glyph, next: &Glyph| {
        (glyph.origin[1], glyph.size) == (next.origin[1], next.size)
            && next.origin[0] - glyph.origin[0] > widest_reach(glyph)
    };
    let mut end = 0;
    let lines = glyphs.chunk_by(moves_on).map(|line| {
        end += line.len();
        let origins = Rect::spanning(line[0].origin, line[line.len() - 1].origin);
        (origins.grown(widest_reach(&line[0])), end - line.len()..end)
    });
    let lines = lines.sorted_by(|a, b| a.0.y0.total_cmp(&b.0.y0)).collect_vec();

    let mut is_near = vec![false; lines.len()];
    // The lowest edge of a line that had too many beside it to compare.
    let mut uncompared = f32::MIN;
    for (at, &(rect, _)) in lines.iter().enumerate() {
        let beside = (at + 1..lines.len()).take_while(|&other| lines[other].0.y0 <= rect.y1);
        if beside.clone().nth(MOST_BESIDE).is_some() {
            uncompared = uncompared.max(rect.y1);
        }
        is_near[at] |= rect.y0 <= uncompared;
        for other in beside.take(MOST_BESIDE).filter(|&other| lines[other].0.overlap_x(rect) >= 0.0)
        {
            (is_near[at], is_near[other]) = (true, true);
        }
    }
    let mut is_crowded = vec![false; glyphs.len()];
    lines.into_iter().zip(is_near).for_each(|((_, line), is_near)| is_crowded[line].fill(is_near));
    is_crowded
}

/// Most programs draw right-to-left words from the left, as layout expects. Apple's do not.
fn order_from_the_left(Content { text, glyphs, .. }: &mut Content) {
    let is_backward =
        |glyph: &Glyph| text[glyph.text.start as usize..].starts_with(tokens::is_right_to_left);
    let steps_left = |glyph: &Glyph, next: &Glyph| {
        let (along, below) = glyph.offset_to(next);
        along < 0.0
            && (along + next.advance).abs() < 0.25 * next.size.min(2.0 * next.advance)
            && below.abs() < 0.3 * next.size
            && !next.after_space
            && is_backward(glyph)
            && is_backward(next)
    };
    for word in glyphs.chunk_by_mut(steps_left).filter(|word| word.len() > 1) {
        let after_space = std::mem::take(&mut word[0].after_space);
        word.reverse();
        word[0].after_space = after_space;
    }
}

/// A dropped capital belongs to the first of the lines that it stands beside.
fn shrink_initial(content: &mut Content, index: usize) {
    let (initial, next) = (&content.glyphs[index], &content.glyphs[index + 1]);
    if initial.size < 2.0 * next.size || !content.text_of(initial).starts_with(char::is_uppercase) {
        return;
    }
    let (along, below) = initial.offset_to(next);
    let stands_alone = index == 0 || content.glyphs[index - 1].size < 0.7 * initial.size;
    if stands_alone
        && (-initial.size..-0.8 * next.size).contains(&below)
        && (along - initial.advance).abs() < next.size
        && next.direction == [1.0, 0.0]
    {
        let origin = [initial.origin[0], next.origin[1]];
        content.glyphs[index] =
            Glyph { origin, advance: along, size: next.size, style: next.style, ..initial.clone() };
    }
}

/// A tick box that starts a line belongs to its label, and is no column of its own.
fn join_tick_box(content: &mut Content, index: usize) {
    let (tick, label) = (&content.glyphs[index], &content.glyphs[index + 1]);
    if tick.text.len() != '☐'.len_utf8() || !matches!(content.text_of(tick), "☐" | "☑" | "☒")
    {
        return;
    }
    let is_level = |other: &Glyph| tick.offset_to(other).1.abs() < 0.35 * tick.size;
    let along = tick.offset_to(label).0;
    if is_level(label)
        && !content.glyphs[..index].last().is_some_and(is_level)
        && (tick.advance + 0.3 * tick.size..4.5 * tick.size).contains(&along)
        && content.text_of(label).starts_with(char::is_alphanumeric)
    {
        content.glyphs[index].advance = along - 0.3 * tick.size;
    }
}

/// TeX draws "é" as an accent with an "e" under it.
fn compose_accent(content: &mut Content, index: usize) {
    let (accent, letter) = (&content.glyphs[index], &content.glyphs[index + 1]);
    let mark = match content.text_of(accent) {
        "`" => '\u{300}',
        "´" => '\u{301}',
        "ˆ" => '\u{302}',
        "˜" => '\u{303}',
        "¯" => '\u{304}',
        "˘" => '\u{306}',
        "˙" => '\u{307}',
        "¨" => '\u{308}',
        "˚" => '\u{30a}',
        "˝" => '\u{30b}',
        "ˇ" => '\u{30c}',
        "¸" => '\u{327}',
        _ => return,
    };
    let base = content.text_of(letter).chars().next().map(|c| if c == 'ı' { 'i' } else { c });
    if accent.offset_to(letter).0.abs() < 0.6 * accent.advance
        && let Some(composed) = base.and_then(|base| compose(base, mark))
    {
        let (start, after_space) = (content.text.len() as u32, accent.after_space);
        content.text.push(composed);
        content.glyphs[index].text = 0..0;
        content.glyphs[index + 1].text = start..content.text.len() as u32;
        content.glyphs[index + 1].after_space = after_space;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn glyph() -> impl Strategy<Value = Glyph> {
        (0.0f32..300.0, 0..8u8, 1..4u8).prop_map(|(x, row, size)| Glyph {
            text: 0..0,
            origin: [x, 0.9 * f32::from(row * row)],
            direction: [1.0, 0.0],
            advance: 9.0,
            size: 6.0 * f32::from(size),
            style: Default::default(),
            after_space: false,
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn glyphs_within_reach_are_crowded(glyphs in prop::collection::vec(glyph(), 0..200)) {
            let is_crowded = crowded(&glyphs);
            for [(i, a), (j, b)] in glyphs.iter().enumerate().array_combinations() {
                let (along, below) = a.offset_to(b);
                let distance = along.abs().max(below.abs());
                prop_assert!(distance > overprint_reach(b) || (is_crowded[i] && is_crowded[j]));
            }
        }
    }
}

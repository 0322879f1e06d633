//! Glyphs to words, and words to spans: pieces of a line that no wide gap or rule divides.

use itertools::Itertools;

use super::line::{Line, Word};
use super::rules::Rules;
use super::tracking::{self, Spaced};
use super::{fractions, right_to_left, tokens};
use crate::pdf::{Content, Glyph};

/// The least gap between words, in ems. Kerning stays below it and squeezed spaces above.
const WORD_GAP: f32 = 0.13;
/// The most bytes of a note mark, such as `(1)(2)`, and how many spans are searched for its word.
const LONGEST_MARK: usize = 9;
const MARK_SEARCH: usize = 48;

/// A page's text, as runs of words along a line.
#[derive(Default)]
pub struct Runs {
    pub upright: Vec<Line>,
    /// Text at any other angle, with its words in reading order.
    pub sideways: Vec<Line>,
}

/// The text of a page, in spans.
pub fn read(content: &Content, rules: &Rules) -> Runs {
    let mut runs = runs(&fractions::flatten(content));
    runs.upright = spans(runs.upright, rules);
    runs.upright.iter_mut().chain(&mut runs.sideways).for_each(right_to_left::restore_order);
    runs
}

/// Groups the glyphs that were drawn one after another into words.
fn runs(content: &Content) -> Runs {
    let mut runs = Runs::default();
    let (mut order, mut spaced) = (0, Vec::new());
    for run in content.glyphs.chunk_by(continues_line) {
        let tracking = tracking::slight(run);
        let mut start = 0;
        for end in 1..=run.len() {
            if end == run.len() || ends_word(content, &run[start..end], &run[end], tracking) {
                spaced.push(Spaced { glyphs: start..end, tracking });
                start = end;
            }
        }
        tracking::close_up(content, run, &mut spaced);
        let numbered = spaced.drain(..).zip(order..);
        let words = numbered.map(|(spaced, order)| word(content, run, spaced, order)).collect_vec();
        order += words.len() as u32;
        let lines = if run[0].direction[0] > 0.99 { &mut runs.upright } else { &mut runs.sideways };
        lines.extend(Line::new(words));
    }
    runs
}

pub fn gap(glyph: &Glyph, next: &Glyph) -> f32 {
    glyph.offset_to(next).0 - glyph.advance
}

fn continues_line(glyph: &Glyph, next: &Glyph) -> bool {
    let ([x, y], [next_x, next_y]) = (glyph.direction, next.direction);
    let (along, below) = glyph.offset_to(next);
    let (smaller, larger) = (glyph.size.min(next.size), glyph.size.max(next.size));
    // Only a change of size, as to a subscript, excuses a large step off the baseline.
    let step = if smaller < 0.9 * larger { 0.6 } else { 0.35 };
    x * next_x + y * next_y > 0.95
        && below.abs() < step * larger
        && (-0.25 * larger..glyph.advance + 2.5 * larger).contains(&along)
}

pub fn is_raised(glyph: &Glyph, beside: &Glyph) -> bool {
    glyph.size < 0.87 * beside.size && beside.offset_to(glyph).1 < -0.2 * beside.size
}

fn ends_word(content: &Content, word: &[Glyph], next: &Glyph, tracking: f32) -> bool {
    let last = &word[word.len() - 1];
    let (size, gap) = (last.size.max(next.size), gap(last, next) - tracking);
    let starts = |glyph, test: fn(char) -> bool| content.text_of(glyph).starts_with(test);
    if next.after_space {
        // Some programs kern by drawing a space and stepping back over it.
        return gap > 0.03 * size || tracking > 0.0 || last.advance == 0.0;
    }
    if gap > WORD_GAP * size {
        return gap > 0.6 * size
            || !(starts(last, tokens::is_unspaced) || starts(next, tokens::is_unspaced));
    }
    // A note mark is no part of the word that it follows or starts, but an exponent is.
    let ends_in_letters = || word.len() > 3 && starts(last, char::is_alphabetic);
    (is_raised(next, last) && !starts(next, char::is_lowercase) && ends_in_letters())
        || (is_raised(&word[0], next) && starts(next, char::is_alphabetic))
        || (word.len() == 1 && tokens::is_bullet(content.text_of(last)))
        || starts_or_ends_leader(content, word, next)
}

/// Dots that lead to a number often touch it, and the label before them.
fn starts_or_ends_leader(content: &Content, word: &[Glyph], next: &Glyph) -> bool {
    let is_dot = |glyph: &Glyph| tokens::is_leader(content.text_of(glyph));
    word.len() > 3 && word[word.len() - 4..].iter().all(is_dot) && !is_dot(next)
}

fn word(content: &Content, run: &[Glyph], spaced: Spaced, order: u32) -> Word {
    let Spaced { glyphs: range, tracking } = spaced;
    let glyphs = &run[range.clone()];
    let main = glyphs.iter().fold(&glyphs[0], |a, b| if b.size > 1.1 * a.size { b } else { a });
    let neighbours = [Some(main), run[..range.start].last(), run.get(range.end)];
    let mut text = String::with_capacity(glyphs.len());
    for glyph in glyphs {
        let characters = content.text_of(glyph);
        if neighbours.iter().flatten().any(|beside| is_raised(glyph, beside)) {
            // A raised letter after a name is the mark of an affiliation, and no part of it.
            let name = text.trim_end_matches(|c| c == ',' || tokens::RAISED_LETTERS.contains(&c));
            let is_name = name.len() > 2
                && name.starts_with(char::is_uppercase)
                && name.ends_with(char::is_lowercase);
            let raised =
                |c| tokens::raised_letter(c).filter(|_| is_name).unwrap_or(tokens::superscript(c));
            text.extend(characters.chars().map(raised));
        } else if characters.starts_with(tokens::is_right_to_left) {
            // Words stay in visual order until they are whole, so a ligature must follow suit.
            text.extend(characters.chars().rev());
        } else {
            text.push_str(characters);
        }
    }
    let mut last = glyphs[glyphs.len() - 1].clone();
    // A spaced-out word takes in the tracking after it, or its spaces would pass for gutters.
    let is_spaced_out = tracking > 0.0 && !tokens::is_leader(content.text_of(&run[run.len() / 2]));
    if let Some(next) = run.get(range.end).filter(|_| is_spaced_out) {
        last.advance += (gap(&last, next) - 0.5 * last.size).min(3.0 * tracking).max(0.0);
    }
    let rect = glyphs[0].rect().union(last.rect()).union(main.rect());
    let style = glyphs[glyphs.len() / 2].style;
    Word { text, rect, baseline: main.origin[1], size: main.size, style, order }
}

/// Joins runs that touch, whatever their order of drawing, and cuts them at gaps and rules.
pub fn spans(runs: Vec<Line>, rules: &Rules) -> Vec<Line> {
    let mut pieces: Vec<Line> = runs.into_iter().flat_map(|run| cut(run, rules)).collect();
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut spans: Vec<Line> = Vec::with_capacity(pieces.len());
    let mut pieces = pieces.into_iter().peekable();
    while let Some(first) = pieces.next() {
        let mut row = pieces.peeking_take_while(|piece| piece.is_level_with(&first)).collect_vec();
        row.insert(0, first);
        row.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        let row_start = spans.len();
        for piece in row {
            match spans[row_start..].last_mut().filter(|span| adjoins(span, &piece, rules)) {
                Some(span) => append(span, piece),
                None => spans.push(piece),
            }
        }
    }
    attach_marks(spans)
}

/// Joins each raised note mark that was drawn by itself to the span with the word that it follows. The spans
/// are in the order of their baselines, so that one follows soon.
fn attach_marks(mut spans: Vec<Line>) -> Vec<Line> {
    let mut is_attached = vec![false; spans.len()];
    for (at, is_mark) in is_attached.iter_mut().enumerate() {
        let ([.., mark], below) = spans.split_at_mut(at + 1) else { continue };
        let [word] = &mark.words[..] else { continue };
        if word.text.len() > LONGEST_MARK {
            continue;
        }
        let place = below.iter_mut().take(MARK_SEARCH).find_map(|host| {
            let is_raised = (0.35..0.87).contains(&(word.size / host.size))
                && (0.2..0.7).contains(&((host.baseline - word.baseline) / host.size));
            let at = host.words.partition_point(|other| other.rect.x0 < word.rect.x0);
            let follows = (word.rect.x0 - host.words[..at].last()?.rect.x1).abs() < 0.4 * host.size;
            let fits = host.words.get(at).is_none_or(|next| next.rect.x0 > word.rect.centre_x());
            (is_raised && follows && fits).then_some((host, at))
        });
        if let Some((host, at)) = place {
            let text = word.text.chars().map(tokens::superscript).collect();
            host.rect = host.rect.union(word.rect);
            host.words.insert(at, Word { text, ..word.clone() });
            *is_mark = true;
        }
    }
    spans.into_iter().zip(is_attached).filter(|(_, is_mark)| !is_mark).map(|(s, _)| s).collect()
}

fn cut(run: Line, rules: &Rules) -> Vec<Line> {
    let widest = run.widest_space(f32::INFINITY);
    run.split(|before, word| {
        let last = before[before.len() - 1].rect;
        word.rect.x0 - last.x1 > widest || rules.divides_sideways(last, word.rect)
    })
}

fn adjoins(span: &Line, piece: &Line, rules: &Rules) -> bool {
    let (gap, size) = (piece.rect.x0 - span.rect.x1, span.size.min(piece.size));
    let is_marker = span.words.len() == 1
        && tokens::is_marker(&span.first().text)
        && (tokens::is_bullet(&span.first().text) || !tokens::is_amount(&span.first().text));
    let reach = if is_marker && !piece.is_amounts() { 3.5 } else { 0.6 };
    (-0.6 * size..reach * size).contains(&gap) && !rules.divides_sideways(span.rect, piece.rect)
}

fn append(span: &mut Line, mut piece: Line) {
    let size = span.size.min(piece.size);
    let (last, first) = (span.last(), piece.first());
    let reach = if tokens::join_unspaced(&last.text, &first.text) { 0.5 } else { WORD_GAP };
    if first.rect.x0 - last.rect.x1 < reach * size
        && !tokens::is_bullet(&last.text)
        && let Some(last) = span.words.last_mut()
    {
        let first = piece.words.remove(0);
        last.text.push_str(&first.text);
        last.rect = last.rect.union(first.rect);
    }
    span.absorb(piece);
}

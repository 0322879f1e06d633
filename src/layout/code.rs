//! Listings of code, whose line ends and indents carry meaning.
//!
//! Type of fixed pitch is not enough to tell one, as letters and tables are typed in it too.

use std::ops::Range;

use itertools::Itertools;

use super::compose::{Composer, Piece};
use super::line::{Line, Word};
use super::typewriter::Typewriters;
use super::{median, share, tokens};
use crate::document::BlockKind;
use crate::pdf::{Shape, ShapeKind};

/// The longest step between two lines of a listing, in ems: that over two blank lines.
const MAX_STEP: f32 = 4.4;
/// The longest step between two lines with no blank one between them, in ems.
const MAX_LEADING: f32 = 1.75;
/// The most spaces that stand for one gap.
const MAX_SPACES: usize = 120;
/// The share of lines that must have code's punctuation, and the same where the face alone sets
/// them apart from the text around.
const CODED_SHARE: f32 = 0.4;
const CODED_SHARE_SET_APART: f32 = 0.15;
/// How many shapes are compared with the text, which bounds the work on a hostile page.
const MAX_FRAMES: usize = 64;

/// Takes the boxes around listings out of a page's shapes, or they would pass for diagrams.
pub fn drop_frames(shapes: &mut Vec<Shape>, spans: &[Line], typewriters: &Typewriters) {
    let is_code = |span: &&Line| typewriters.typed(span) && is_coded(span);
    let Some(em) = spans.iter().find(is_code).map(|span| span.size) else { return };
    let mut tried = 0;
    shapes.retain(|&Shape { rect, kind }| {
        let is_box = kind == ShapeKind::Drawing && rect.width() > 16.0 * em && rect.height() > em;
        tried += usize::from(is_box);
        let held = || spans.iter().filter(|span| rect.holds_centre_of(span.rect));
        !(is_box
            && tried <= MAX_FRAMES
            && held().any(|span| is_code(&span))
            && share(held(), |span| typewriters.typed(span)) > 0.8)
    });
}

/// Divides rows, given from the top down, into listings and what `read` makes of the others.
pub fn among_text(
    rows: Vec<Line>,
    typewriters: &Typewriters,
    mut read: impl FnMut(Vec<Line>) -> Vec<Piece>,
) -> Vec<Piece> {
    let listings = typed_stretches(&rows, typewriters)
        .into_iter()
        .filter(|stretch| is_listing(&rows, stretch.clone(), typewriters))
        .collect_vec();
    let (mut pieces, mut rows, mut taken) = (Vec::new(), rows.into_iter(), 0);
    for listing in listings {
        pieces.extend(read(rows.by_ref().take(listing.start - taken).collect()));
        pieces.push(compose(rows.by_ref().take(listing.len()).collect()));
        taken = listing.end;
    }
    pieces.extend(read(rows.collect()));
    pieces
}

/// The distance between two baselines, in ems.
fn step(above: &Line, below: &Line) -> f32 {
    (below.baseline - above.baseline) / below.size
}

/// The stretches of rows in fixed pitch that no paragraph of sentences interrupts.
fn typed_stretches(rows: &[Line], typewriters: &Typewriters) -> Vec<Range<usize>> {
    let is_typed = |row: &Line| typewriters.typed(row);
    let is_within = |most: f32, a: &Line, b: &Line| {
        is_typed(a) && is_typed(b) && step(a, b) < most && (a.size - b.size).abs() < 0.15 * b.size
    };
    let is_sentence = |row: &Line| row.words.len() >= 7 && row.is_prose() && !is_coded(row);
    let mut stretches: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    for paragraph in rows.chunk_by(|a, b| is_within(MAX_LEADING, a, b)) {
        let start = end;
        end += paragraph.len();
        let is_text = || share(paragraph, is_sentence) >= 0.5 && share(paragraph, is_coded) < 0.25;
        if !is_typed(&paragraph[0]) || is_text() {
            continue;
        }
        match stretches.last_mut() {
            Some(open)
                if open.end == start && is_within(MAX_STEP, &rows[start - 1], &rows[start]) =>
            {
                open.end = end;
            }
            _ => stretches.push(start..end),
        }
    }
    stretches
}

fn is_listing(rows: &[Line], stretch: Range<usize>, typewriters: &Typewriters) -> bool {
    let (above, lines) = (rows[..stretch.start].last(), &rows[stretch]);
    let worded = || lines.iter().filter(|line| !tokens::is_typed_rule(&line.first().text));
    let coded = share(worded(), is_coded);
    let has_cells = |line: &Line| {
        let mut pairs = without_counter(line).iter().tuple_windows();
        pairs.any(|(a, b)| b.rect.x0 - a.rect.x1 > line.size || b.text == "|")
    };
    // A long name in a sentence may fill a line of it.
    let ends_paragraph = above.is_some_and(|above| {
        step(above, &lines[0]) < 1.4 && !tokens::ends_sentence(&above.last().text)
    });
    match lines {
        [line] => typewriters.are_set_apart && !ends_paragraph && is_command(line),
        _ if share(worded(), has_cells) >= 0.5 => coded > 0.5,
        _ if typewriters.are_set_apart => {
            coded >= CODED_SHARE_SET_APART || share(lines, is_command) > 0.5 || is_statement(lines)
        }
        _ => coded >= CODED_SHARE,
    }
}

/// Whether lines are held together by their indents or a closing semicolon, and no sentence ends.
fn is_statement(lines: &[Line]) -> bool {
    let opens_block =
        |(a, b): (&Line, &Line)| a.last().text.ends_with(':') && b.rect.x0 > a.rect.x0 + b.size;
    !lines.iter().any(|line| line.last().text.ends_with('.'))
        && (lines.last().is_some_and(|line| line.last().text.ends_with(';'))
            || lines.iter().tuple_windows().any(opens_block))
}

fn is_command(line: &Line) -> bool {
    let first = &line.first().text;
    let is_phrase = line.words.len() > 1 && tokens::starts_lowercase(first) && !is_address(first);
    is_coded(line) || (is_phrase && !line.last().text.ends_with('.'))
}

fn is_address(word: &str) -> bool {
    let is_host = |rest: &str| rest.starts_with(char::is_alphanumeric) && rest.contains('.');
    ["//", "@"].iter().any(|sign| word.split_once(sign).is_some_and(|(_, rest)| is_host(rest)))
}

/// Whether a line has punctuation that sentences and tables do without.
fn is_coded(line: &Line) -> bool {
    let is_call = |word: &str| {
        let mut pairs = word.chars().tuple_windows();
        pairs.any(|(a, b)| a.is_alphabetic() && matches!(b, '(' | '[')) && !word.contains("(s)")
    };
    let is_code = |word: &str| {
        let is_blank = word.contains("___") || tokens::is_typed_rule(word);
        let has_sign = word.contains(['{', '}', '=', '\\', '_'])
            || ["->", "::", "//", "/*", "*/", "&&", "</", ");"].iter().any(|s| word.contains(s))
            || ["--", "<", "#", "$", "./"].iter().any(|sign| {
                word.strip_prefix(sign).is_some_and(|rest| rest.starts_with(char::is_lowercase))
            });
        (has_sign || is_call(word)) && !is_blank && !is_address(word)
    };
    let is_prompted = matches!(without_counter(line), [prompt, next, ..]
        if matches!(&*prompt.text, "$" | "#" | ">>>") && next.rect.x0 - prompt.rect.x1 < line.size
            && !tokens::is_amount(&next.text));
    // Authors share the end of their addresses, as in "{ann, bo}@a.example".
    let is_byline = line.last().text.contains("}@");
    is_prompted || !is_byline && line.words.iter().any(|word| is_code(&word.text))
}

fn counter(line: &Line) -> Option<u16> {
    line.first().text.parse().ok()
}

fn without_counter(line: &Line) -> &[Word] {
    &line.words[usize::from(counter(line).is_some())..]
}

fn compose(lines: Vec<Line>) -> Piece {
    let is_numbered = lines.len() > 1
        && (lines.iter().map(counter).tuple_windows())
            .all(|(a, b)| a.zip(b).is_some_and(|(a, b)| a.checked_add(1) == Some(b)));
    let words_of = |index: usize| &lines[index].words[usize::from(is_numbered)..];
    let words = || (0..lines.len()).flat_map(words_of);
    let widths = words().map(|word| word.rect.width() / word.text.chars().count() as f32);
    let pitch = median(widths).unwrap_or(1.0);
    let margin = words().map(|word| word.rect.x0).fold(f32::MAX, f32::min);
    let steps = lines.iter().tuple_windows().map(|(a, b)| step(a, b));
    let leading = steps.fold(f32::MAX, f32::min).max(1.0);

    let mut composer = Composer::default();
    for (index, line) in lines.iter().enumerate() {
        if index > 0 && !composer.text().is_empty() {
            let breaks = (step(&lines[index - 1], line) / leading).round().max(1.0);
            composer.push_separator(&"\n".repeat(breaks as usize));
        }
        let mut x = margin;
        composer.push_spaced(words_of(index), |word| {
            let gap = word.rect.x0 - std::mem::replace(&mut x, word.rect.x1);
            ((gap / pitch).round() as usize).min(MAX_SPACES)
        });
    }
    composer.finish(BlockKind::Code, None)
}

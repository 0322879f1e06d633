//! Text that is stamped across a page, over or under what the page says.

use itertools::Itertools;

use super::compose::{Composer, Piece};
use super::line::Line;
use super::median;
use super::words::Runs;
use crate::document::{BlockKind, Rect};
use crate::pdf::{Shape, ShapeKind};

/// How many times the size of the page's text a watermark's is, unless it is repeated.
const LARGE: f32 = 1.9;
/// How many lines are compared with the text, which bounds the work on a hostile page.
const MAX_CHECKED: usize = 64;
/// The least of red, green and blue in a pale tint.
const PALE: u8 = 150;

/// Takes a page's watermarks out of `runs`, and returns them as running text, each wording once.
pub fn take(runs: &mut Runs, shapes: &[Shape], page: Rect) -> Option<Piece> {
    let Runs { upright, sideways } = runs;
    let sizes = upright.iter().flat_map(|span| span.words.iter().map(|word| word.size));
    let body = median(sizes)?;
    let is_large = |line: &Line| line.size > LARGE * body;
    let is_worded = |line: &Line| line.words.iter().map(|word| word.text.len()).sum::<usize>() > 3;
    let crosses_text = |line: &Line| covered_words(line, upright) >= 2;
    let is_faint = |line: &Line| {
        let is_backdrop =
            |shape: &Shape| shape.kind != ShapeKind::Rule && shape.rect.holds_centre_of(line.rect);
        line.size > 1.5 * LARGE * body
            && line.first().style.colour.iter().all(|&part| part >= PALE)
            && page.grown(-0.3 * page.width().min(page.height())).holds_centre_of(line.rect)
            && !shapes.iter().any(is_backdrop)
    };

    let level = upright.iter().filter(|span| is_large(span) && is_worded(span)).take(MAX_CHECKED);
    let level = level.filter(|span| crosses_text(span) || is_faint(span));
    let turned =
        sideways.iter().filter(|line| is_worded(line) && (is_large(line) || is_slanted(line)));
    let turned = turned.take(MAX_CHECKED).filter(|line| {
        let is_tiled = || sideways.iter().filter(|other| text(other).eq(text(line))).count() >= 3;
        (is_large(line) && is_slanted(line))
            || (crosses_text(line) && (is_large(line) || is_tiled()))
    });
    // Other lines and copies of a watermark may happen to cross nothing.
    let look = |line: &Line| (line.size.round() as u32, line.first().style);
    let [level, turned] = [level.map(look).collect_vec(), turned.map(look).collect_vec()];
    let marks = (upright.extract_if(.., |span| level.contains(&look(span))))
        .chain(sideways.extract_if(.., |line| turned.contains(&look(line))));
    let marks = marks.unique_by(|line| text(line).join(" ")).collect_vec();
    (!marks.is_empty()).then(|| Composer::paragraph(BlockKind::Footer, &marks))
}

fn text(line: &Line) -> impl Iterator<Item = &str> {
    line.words.iter().map(|word| word.text.as_str())
}

/// A line that runs straight up or down has a box no thicker than itself.
fn is_slanted(line: &Line) -> bool {
    line.rect.width().min(line.rect.height()) > 1.7 * line.size
}

/// How many words of other, level lines lie among the letters of a line.
fn covered_words(line: &Line, spans: &[Line]) -> usize {
    let is_level = line.rect.height() < 1.3 * line.size;
    let letters = if is_level { line.core() } else { line.rect };
    let crossed = spans.iter().filter(|span| {
        span.rect.intersects(letters) && (!is_level || LARGE * span.size < line.size)
    });
    crossed.flat_map(|span| &span.words).filter(|word| letters.holds_centre_of(word.rect)).count()
}

//! Which pages need OCR, and Tesseract's TSV as the same runs of words that glyphs give.

use itertools::Itertools;

use super::line::{Line, Word};
use super::{median, share, tokens};
use crate::document::Rect;
use crate::pdf::{Content, Glyph, ShapeKind, Style};

const LITTLE_TEXT: usize = 250;
/// Pictures that cover this share of such a page are worth reading.
const LARGE_PICTURE: f32 = 0.25;
/// Tesseract's confidence, of 100, below which a word is noise, and above which it is sure.
const NOISE: f32 = 20.0;
const SURE: f32 = 70.0;
const MAX_WORDS: usize = 50_000;

/// Whether a page shows text that it does not hold as text.
pub fn is_wanted(content: &Content) -> bool {
    let shapes = |kind| content.shapes.iter().filter(move |shape| shape.kind == kind);
    let page = content.width * content.height;
    let pictured = shapes(ShapeKind::Picture).map(|shape| shape.rect.area()).sum::<f32>() / page;
    // Text that was turned into outlines is many small drawings.
    let is_outlined =
        || shapes(ShapeKind::Drawing).filter(|s| s.rect.height() < 60.0).count() >= 20;
    match content.glyphs.len() {
        0 => pictured > 0.02 || is_outlined(),
        1..40 => pictured > LARGE_PICTURE || is_outlined(),
        count => count < LITTLE_TEXT && pictured > LARGE_PICTURE,
    }
}

/// Whether a page's text is nonsense, as it is when its fonts have no map or a wrong one.
pub fn is_garbled(content: &Content, runs: &[Line]) -> bool {
    let unknown = content.text.matches(char::REPLACEMENT_CHARACTER).count();
    if unknown >= 8 && 5 * unknown > content.glyphs.len() {
        return true;
    }
    let words = runs.iter().flat_map(|run| &run.words).map(|word| word.text.as_str());
    let words =
        words.filter(|word| word.len() >= 4 && !tokens::is_leader(word)).take(300).collect_vec();
    let limit = if 2 * content.guessed > content.glyphs.len() { 0.25 } else { 0.6 };
    words.len() >= 10 && share(words, is_nonsense) > limit
}

/// Words of any language keep to one kind of character, and those in Latin letters have vowels.
fn is_nonsense(word: &str) -> bool {
    let word = word.trim_matches(|c: char| ".,;:!?()\"“”".contains(c));
    if word.contains(tokens::is_unspaced) || tokens::is_amount(word) {
        return false;
    }
    let symbols = word.chars().filter(|&c| "!\"#$%&*+;<=>?@[\\]^`{|}~¡¢¤¦§¨©«¬®¯±´¶¸¿".contains(c));
    let is_unpronounceable = word.len() >= 5
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() && !b"aeiouyAEIOUY".contains(&byte));
    let accented = word.chars().filter(|c| ('\u{c0}'..='\u{24f}').contains(c)).count();
    symbols.count() >= 2 || is_unpronounceable || (accented >= 4 && 3 * accented > word.len())
}

/// A word as Tesseract reports it.
struct Reading<'a> {
    /// The numbers of its block, paragraph and line.
    line: [u32; 3],
    ink: Rect,
    confidence: f32,
    text: &'a str,
}

/// The runs of words in a TSV, scaled to the page. Lines that make no sense are left out.
pub fn runs(tsv: &str, page: Rect, first_order: u32) -> Vec<Line> {
    let mut scale = None;
    let readings = tsv.lines().filter_map(|row| {
        let mut fields = row.splitn(12, '\t');
        let numbers = fields.by_ref().take(11).map_while(|field| field.parse::<f32>().ok());
        let [level, _, block, paragraph, line, _, left, top, width, height, confidence] =
            numbers.filter(|number| number.is_finite()).collect_array()?;
        if level == 1.0 && width >= 1.0 && height >= 1.0 {
            scale = Some([page.width() / width, page.height() / height]);
        }
        let ([x, y], text) = (scale?, fields.next()?.trim());
        let ink = Rect::new(left * x, top * y, (left + width) * x, (top + height) * y);
        let ink = ink.clipped(page).filter(|ink| ink.area() > 0.0)?;
        let is_word = level == 5.0 && !text.is_empty() && !text.contains(char::is_control);
        let line = [block, paragraph, line].map(|number| number as u32);
        is_word.then_some(Reading { line, ink, confidence, text })
    });
    let readings = readings.take(MAX_WORDS).collect_vec();
    let mut orders = first_order..;
    let lines = readings.chunk_by(|a, b| a.line == b.line);
    lines.filter(|line| is_legible(line)).filter_map(|line| run(line, &mut orders)).collect()
}

/// Photographs and ornaments yield short, doubtful words.
fn is_legible(line: &[Reading<'_>]) -> bool {
    line.iter().any(|word| {
        let letters = word.text.chars().filter(|c| c.is_alphanumeric()).count();
        match letters {
            0 => false,
            1 | 2 if !word.text.contains(|c: char| c.is_numeric() || tokens::is_unspaced(c)) => {
                word.confidence >= 90.0
            }
            1..=4 => word.confidence >= SURE,
            _ => word.confidence >= 2.0 * NOISE,
        }
    })
}

fn run(line: &[Reading<'_>], orders: &mut impl Iterator<Item = u32>) -> Option<Line> {
    let lettered = || line.iter().filter(|word| word.text.contains(char::is_alphanumeric));
    let size = median(lettered().map(|word| {
        let (above, below) = ink_extent(word.text);
        word.ink.height() / (above + below)
    }))?;
    let baseline = median(lettered().map(|word| word.ink.y1 - ink_extent(word.text).1 * size))?;

    let mut words: Vec<Word> = Vec::new();
    for (index, reading) in line.iter().enumerate() {
        // A bullet is read as whichever character is most like a blob, and a rule as a bar.
        let is_bullet = index == 0
            && matches!(reading.text, "e" | "¢" | "«" | "°" | "©" | "@" | "=" | "*" | "+");
        let is_noise = reading.confidence < NOISE && reading.text.len() < 4;
        if !is_bullet && (is_noise || reading.text == "|") {
            continue;
        }
        let text = if is_bullet { "•" } else { reading.text };
        // On a tilted scan the ink strays from the line, and a highlight must follow it.
        let y0 = (baseline - Glyph::ASCENT * size).min(reading.ink.y0.max(baseline - 1.2 * size));
        let y1 = (baseline + Glyph::DESCENT * size).max(reading.ink.y1.min(baseline + 0.6 * size));
        let rect = Rect { y0, y1, ..reading.ink };
        match words.last_mut() {
            Some(last)
                if tokens::join_unspaced(&last.text, text) && rect.x0 - last.rect.x1 < size =>
            {
                last.text.push_str(text);
                last.rect = last.rect.union(rect);
            }
            _ => {
                let (style, order) = (Style::default(), orders.next()?);
                words.push(Word { text: text.to_owned(), rect, baseline, size, style, order });
            }
        }
    }
    words.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
    Line::new(words)
}

/// How far a word's ink reaches above and below the baseline, in ems.
fn ink_extent(text: &str) -> (f32, f32) {
    if text.contains(tokens::is_unspaced) {
        return (0.8, 0.12);
    }
    let is_short = text.chars().all(|c| "acegmnopqrsuvwxyz.,-:".contains(c));
    let below = if text.contains(['g', 'j', 'p', 'q', 'y', '(', ')']) {
        0.21
    } else if text.contains([',', ';', '$']) {
        0.12
    } else {
        0.0
    };
    (if is_short { 0.52 } else { 0.73 }, below)
}

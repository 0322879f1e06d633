//! Text that a file leaves to the viewer to set: typed notes and the values of fields.

use hayro_interpret::font::StandardFont;
use hayro_syntax::object::Dict;
use itertools::Itertools;
use unicode_bidi::BidiInfo;

use crate::document::Rect;
use crate::pdf::canvas::Ink;
use crate::pdf::characters::plain;
use crate::pdf::content::Glyph;
use crate::pdf::fonts::standard;
use crate::pdf::letters::{Letter, Letters, Source};
use crate::pdf::objects::text;

const USUAL_SIZE: f32 = 10.0;
const SMALLEST_SIZE: f32 = 1.0;
/// The margin within the box, in points.
const INSET: f32 = 2.0;
/// The distance between baselines, in ems.
const LEADING: f32 = 1.15;

/// Text set to fit a box.
pub struct Typed {
    pub rect: Rect,
    /// Whether the box has an older text, which this one replaces.
    pub covers: bool,
    pub characters: Vec<(char, Glyph)>,
}

/// The font size in an annotation's default appearance, unless it is left open.
pub fn font_size(annotation: &Dict<'_>) -> Option<f32> {
    let appearance = text(annotation, "DA")?;
    let (size, _) = appearance.split(' ').tuple_windows().find(|&(_, next)| next == "Tf")?;
    size.parse().ok().filter(|size: &f32| size.is_normal() && *size > 0.0)
}

impl Typed {
    pub const FONT: StandardFont = StandardFont::Helvetica;

    pub fn new(text: &str, rect: Rect, size: Option<f32>, covers: bool) -> Self {
        let paragraphs =
            text.split(['\r', '\n']).map(plain).filter(|p| !p.is_empty()).collect_vec();
        let mut size = size.unwrap_or(USUAL_SIZE).min(rect.height()).max(SMALLEST_SIZE);
        let lines = loop {
            let measure = (rect.width() - INSET) / size;
            let lines = paragraphs.iter().flat_map(|text| wrapped(text, measure)).collect_vec();
            let fits = (lines.len() as f32 - 1.0) * LEADING * size + size <= rect.height()
                && lines.iter().all(|line| width(line) <= measure);
            if fits || size <= SMALLEST_SIZE {
                break lines;
            }
            size = (0.9 * size).max(SMALLEST_SIZE);
        };

        let spare = rect.height() - size - (lines.len() as f32 - 1.0) * LEADING * size;
        let mut y = rect.y0 + (0.5 * spare).clamp(0.0, size) + Glyph::ASCENT * size;
        let mut characters = Vec::new();
        for line in lines {
            let bidi = BidiInfo::new(line, None);
            let parts =
                bidi.paragraphs.iter().map(|part| bidi.reorder_line(part, part.range.clone()));
            let mut x = rect.x0 + INSET;
            for character in parts.collect::<String>().chars().chain([' ']) {
                characters
                    .push((character, Glyph::upright([x, y], advance(character) * size, size)));
                x += advance(character) * size;
            }
            y += LEADING * size;
        }
        Self { rect, covers, characters }
    }

    pub fn text(&self) -> String {
        self.characters.iter().map(|(character, _)| character).collect()
    }

    pub fn record(&self, letters: &mut Letters, ink: Ink) {
        letters.after_space = true;
        for (character, glyph) in &self.characters {
            let start = letters.text.len();
            letters.text.push(*character);
            letters.push(start, Letter { glyph: glyph.clone(), ink, source: Source::Stated });
        }
    }
}

/// In ems.
fn advance(character: char) -> f32 {
    standard::width(Typed::FONT, character).map_or(0.55, |width| width / 1000.0)
}

fn width(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

/// Breaks a paragraph at its spaces into lines of `measure` ems.
fn wrapped(paragraph: &str, measure: f32) -> Vec<&str> {
    let (mut lines, mut start, mut end, mut length) = (Vec::new(), 0, 0, 0.0);
    for word in paragraph.split_inclusive(' ') {
        if end > start && length + width(word.trim_end()) > measure {
            lines.push(paragraph[start..end].trim_end());
            (start, length) = (end, 0.0);
        }
        end += word.len();
        length += width(word);
    }
    lines.push(&paragraph[start..]);
    lines
}

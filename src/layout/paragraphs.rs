//! The lines of one column, grouped into paragraphs, list items and captions.

use itertools::Itertools;

use super::compose::{Composer, Piece};
use super::line::Line;
use super::rules::Rules;
use super::{median, tokens};
use crate::document::{BlockKind, Rect};

/// The distance between baselines, in ems, where a page gives no sign of its own.
const USUAL_PITCH: f32 = 1.25;
/// A gap within a row, in ems, that parts two texts.
const PARTING_GAP: f32 = 3.0;
/// How many of the latest paragraphs a line may continue.
const MAX_OPEN: usize = 12;

/// What decides where paragraphs end on a page.
pub struct Setting<'a> {
    pub rules: &'a Rules,
    /// The ratio by which the sizes of two lines of one paragraph may differ.
    pub size_tolerance: f32,
}

/// Groups rows, given from the top down.
pub fn group(rows: Vec<Line>, setting: &Setting<'_>) -> Vec<Piece> {
    let pitch = pitch(&rows);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in rows.into_iter().flat_map(parted) {
        let mut open = paragraphs.iter_mut().rev().take(MAX_OPEN);
        let above = open.find(|paragraph| paragraph.last().rect.overlap_x(line.rect) > 0.0);
        match above.filter(|paragraph| paragraph.is_continued_by(&line, pitch, setting)) {
            Some(paragraph) => {
                paragraph.rect = paragraph.rect.union(line.rect);
                paragraph.lines.push(line);
            }
            None => paragraphs.push(Paragraph { rect: line.rect, lines: vec![line] }),
        }
    }
    paragraphs
        .iter()
        .map(|paragraph| Composer::paragraph(paragraph.kind(), &paragraph.lines))
        .collect()
}

/// The distance between baselines where a sentence plainly runs on, in ems.
fn pitch(rows: &[Line]) -> f32 {
    let running = rows.iter().tuple_windows().filter(|(above, below)| {
        above.is_prose()
            && !tokens::ends_sentence(&above.last().text)
            && below.first().text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
    });
    let pitches = running.map(|(above, below)| (below.baseline - above.baseline) / above.size);
    median(pitches.filter(|pitch| (0.9..2.7).contains(pitch))).unwrap_or(USUAL_PITCH)
}

fn parted(row: Line) -> Vec<Line> {
    let size = row.size;
    row.split(|before, word| {
        let last = &before[before.len() - 1];
        let gap = word.rect.x0 - last.rect.x1;
        // A number or a label such as "Item 7." is set off from its text by a tab.
        let is_label = || {
            before.len() <= 2
                && (tokens::is_marker(&last.text)
                    || tokens::section_depth(&last.text).is_some()
                    || last.text.ends_with(['.', ':']))
        };
        gap > PARTING_GAP * size && !(gap < 4.0 * PARTING_GAP * size && is_label())
    })
}

struct Paragraph {
    lines: Vec<Line>,
    rect: Rect,
}

impl Paragraph {
    fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    fn kind(&self) -> BlockKind {
        let first = &self.lines[0];
        if is_caption(first) {
            BlockKind::Caption
        } else if starts_item(first) {
            BlockKind::ListItem
        } else {
            BlockKind::Paragraph
        }
    }

    fn is_continued_by(&self, line: &Line, pitch: f32, setting: &Setting<'_>) -> bool {
        let (last, em) = (self.last(), line.size);
        let step = line.baseline - last.baseline;
        let widest_step = match &self.lines[..] {
            [.., before, _] => (last.baseline - before.baseline).max(em) + 0.25 * em,
            _ => (pitch.max(USUAL_PITCH) + 0.25) * em,
        };
        let gap = Rect { y0: last.baseline + 0.3 * em, y1: line.baseline - 0.7 * em, ..self.rect };
        if last.size.max(em) > setting.size_tolerance * last.size.min(em)
            || !(0.3 * em..widest_step * (setting.size_tolerance - 0.08)).contains(&step)
            || setting.rules.ruled_share(gap) > 0.95
        {
            return false;
        }

        let ends_sentence = tokens::ends_sentence(&last.last().text);
        let room = self.rect.x1.max(line.rect.x1) - last.rect.x1;
        let next_word = match line.first().text.starts_with(tokens::is_unspaced) {
            true => 2.0 * em,
            false => line.first().rect.width(),
        };
        let indent = line.rect.x0 - last.rect.x0;
        let is_centred = (line.rect.centre_x() - last.rect.centre_x()).abs() < 0.5 * em;
        let is_flush_right = (line.rect.x1 - last.rect.x1).abs() < 0.2 * em;
        let ends_early = room > next_word + em;

        if starts_item(line) || is_caption(line) {
            let is_next_item = starts_item(&self.lines[0])
                && (line.rect.x0 - self.lines[0].rect.x0).abs() < 0.7 * em;
            if tokens::is_bullet(&line.first().text) || ends_sentence || ends_early || is_next_item
            {
                return false;
            }
        }
        if line.first().text.starts_with(tokens::is_superscript) {
            return false;
        }
        if !ends_sentence && tokens::starts_lowercase(&line.first().text) {
            return true;
        }
        // A heading may sit as close to its text as the lines of that text do.
        let is_heading_above = self.lines.len() <= 3 && last.is_bold() && !line.first().style.bold;
        if is_heading_above || (line.is_bold() && !last.last().style.bold) {
            return false;
        }
        if (is_centred || is_flush_right) && indent.abs() > 0.3 * em && !ends_sentence {
            return true;
        }
        let is_shifted = match self.lines.len() {
            // The first line may be indented or hang.
            1 => indent.abs() > 6.0 * em,
            _ => indent.abs() > 0.7 * em && (ends_sentence || indent < 0.0),
        };
        !ends_early && !is_shifted
    }
}

fn starts_item(line: &Line) -> bool {
    let is_initial = |text: &str| matches!(text.as_bytes(), [b'A'..=b'Z', b'.']);
    match &line.words[..] {
        [marker, next, ..] if tokens::is_marker(&marker.text) => {
            !is_initial(&marker.text) || next.rect.x0 - marker.rect.x1 > 0.5 * line.size
        }
        _ => false,
    }
}

fn is_caption(line: &Line) -> bool {
    line.first().text.len() <= 16
        && tokens::caption_of(&line.words.iter().take(3).map(|word| &word.text).join(" ")).is_some()
}

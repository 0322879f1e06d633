//! The lines of one column, grouped into paragraphs, list items and captions.

use itertools::Itertools;

use super::compose::{Composer, Piece};
use super::line::{Line, Word};
use super::right_to_left::reads_leftward;
use super::rules::Rules;
use super::{median, tokens};
use crate::document::{Block, BlockKind, Rect};
use crate::pdf::{Shape, ShapeKind};

/// The distance between baselines, in ems, where a page gives no sign of its own.
const USUAL_PITCH: f32 = 1.25;
/// The same between two lines of what is plainly one sentence.
const WIDE_PITCH: f32 = 1.6;
/// A gap within a row, in ems, that parts two texts.
const PARTING_GAP: f32 = 3.0;
/// How many of the latest paragraphs a line may continue.
const MAX_OPEN: usize = 12;

/// What decides where paragraphs and the rows of tables end on a page.
pub struct Setting<'a> {
    pub rules: &'a Rules,
    /// The ratio by which the sizes of two lines of one paragraph may differ.
    pub size_tolerance: f32,
    pub is_drawn_in_order: bool,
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
    paragraphs.iter().map(Paragraph::piece).collect()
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
        let is_number =
            || tokens::is_marker(&last.text) || tokens::section_depth(&last.text).is_some();
        let is_label = || before.len() <= 2 && (is_number() || last.text.ends_with(['.', ':']));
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

    fn piece(&self) -> Piece {
        let kind = match &self.lines[0] {
            first if first.caption().is_some() => BlockKind::Caption,
            first if starts_item(first) => BlockKind::ListItem,
            _ => BlockKind::Paragraph,
        };
        Composer::paragraph(kind, &self.lines)
    }

    fn is_continued_by(&self, line: &Line, pitch: f32, setting: &Setting<'_>) -> bool {
        let (last, em) = (self.last(), line.size);
        let step = line.baseline - last.baseline;
        let ends_sentence = tokens::ends_sentence(&last.last().text);
        let runs_on = !ends_sentence && tokens::starts_lowercase(&line.first().text);
        let usual_step = match &self.lines[..] {
            [.., before, _] => (last.baseline - before.baseline).max(em),
            _ if runs_on => pitch.max(WIDE_PITCH) * em,
            _ => pitch.max(USUAL_PITCH) * em,
        };
        let is_near = |a: f32, b: f32| a.max(b) <= setting.size_tolerance * a.min(b);
        // Small capitals are a line's usual size or its largest, as its words fall.
        let largest = |line: &Line| line.words.iter().map(|word| word.size).fold(0.0, f32::max);
        let is_same_size = is_near(last.size, em)
            || (tokens::is_capitals(&line.first().text) && is_near(largest(last), largest(line)));
        // A rule parts two lines if it is longer than an underline would be.
        let Rect { x0, x1, .. } = last.rect.grown(em);
        let gap = Rect::new(x0, last.baseline + 0.3 * em, x1, line.baseline - 0.7 * em);
        if !is_same_size
            || !(0.3 * em..usual_step + (setting.size_tolerance - 0.83) * em).contains(&step)
            || (!runs_on && setting.rules.ruled_share(gap) > 0.99)
        {
            return false;
        }

        let room = self.rect.x1.max(line.rect.x1) - last.rect.x1;
        let next_word = match line.first().text.starts_with(tokens::is_unspaced) {
            true => 2.0 * em,
            false => line.first().rect.width(),
        };
        let indent = line.rect.x0 - last.rect.x0;
        let is_centred = (line.rect.centre_x() - last.rect.centre_x()).abs() < 0.5 * em;
        let is_flush_right = (line.rect.x1 - last.rect.x1).abs() < 0.2 * em;
        let ends_early = room > next_word + em;

        if starts_item(line) || line.caption().is_some() {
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
        if runs_on {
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
        [_, .., marker] if reads_leftward(line) => tokens::is_marker(&marker.text),
        [marker, next, ..] if tokens::is_marker(&marker.text) => {
            !is_initial(&marker.text) || next.rect.x0 - marker.rect.x1 > 0.5 * line.size
        }
        // A step's number may be set off by its weight alone.
        [number, next, ..] if number.style.bold && !next.style.bold => {
            number.text.len() <= 2 && number.text.parse::<u8>().is_ok()
        }
        _ => false,
    }
}

/// Gives a bullet to each span that has one drawn before it as a small shape.
pub fn add_drawn_bullets(spans: &mut [Line], shapes: &[Shape]) {
    let is_dot = |rect: &Rect| {
        (1.5..7.0).contains(&rect.width()) && (rect.width() - rect.height()).abs() < 0.5
    };
    let solid = shapes.iter().filter(|shape| shape.kind != ShapeKind::Rule);
    let mut dots = solid.map(|shape| shape.rect).filter(is_dot).collect_vec();
    dots.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    for span in spans.iter_mut().filter(|span| !starts_item(span) && !span.is_amounts()) {
        let before = Rect { x0: span.rect.x0 - 2.0 * span.size, x1: span.rect.x0, ..span.core() };
        let level = &dots[dots.partition_point(|dot| dot.y1 < before.y0)..];
        if let Some(dot) = level.iter().take(16).find(|&&dot| before.holds_centre_of(dot)) {
            let rect = Rect { x0: dot.x0, x1: dot.x1, ..span.first().rect };
            span.rect = span.rect.union(rect);
            span.words.insert(0, Word { text: "•".to_owned(), rect, ..span.first().clone() });
        }
    }
}

/// Joins the parts of a paragraph that narrows or widens beside a figure or a sidebar.
pub fn rejoin(pieces: impl Iterator<Item = Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    for piece in pieces {
        let (rect, em) = (piece.block.rect, piece.size);
        let runs_on = tokens::starts_lowercase(&piece.block.text);
        let runs_into = |above: &&mut Piece| {
            let Block { kind, text, rect: upper, .. } = &above.block;
            matches!(kind, BlockKind::Paragraph | BlockKind::ListItem)
                && (-0.3 * em..0.8 * em).contains(&(rect.y0 - upper.y1))
                && (upper.x0 - rect.x0).abs().min((upper.x1 - rect.x1).abs()) < 0.3 * em
                && (above.size - em).abs() < 0.2
                && (upper.width() - rect.width()).abs() > if runs_on { 1.5 } else { 6.0 } * em
                && above.line_count.max(piece.line_count) > 1
                && above.style.bold == piece.style.bold
                && !tokens::ends_sentence(text)
                && (runs_on || piece.line_count.min(above.line_count) > 1)
        };
        let open = if piece.block.kind == BlockKind::Paragraph { MAX_OPEN } else { 0 };
        match joined.iter_mut().rev().take(open).find(runs_into) {
            Some(above) => above.append(piece),
            None => joined.push(piece),
        }
    }
    joined
}

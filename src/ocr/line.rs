//! From the letters read in a strip to a line of type, with its baseline, size and spacing.

use itertools::Itertools;
use kurbo::{Affine, Point};
use serde::{Deserialize, Serialize};

use crate::compute::Planes;
use crate::document::Rect;

/// The height of a capital or an ascender, in ems.
const CAPITAL: f32 = 0.74;
/// A gap of this many ems between two letters is a space, whether or not one was read.
const PLAIN_GAP: f32 = 0.7;

/// A character, as a recogniser finds it in the picture of a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Letter {
    pub character: char,
    /// In pixels from the left.
    pub centre: f32,
    /// From 0 to 1.
    pub confidence: f32,
}

impl Letter {
    /// The mean confidence of some letters; zero if there are none.
    pub fn confidence<'a>(letters: impl IntoIterator<Item = &'a Self>) -> f32 {
        let add = |(sum, count), letter: &Self| (sum + letter.confidence, count + 1);
        let (sum, count) = letters.into_iter().fold((0.0, 0), add);
        sum / count.max(1) as f32
    }
}

/// A line of text that OCR has read, in the coordinates of [`Rect`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScannedLine {
    /// A point on the baseline.
    pub origin: [f32; 2],
    /// The unit vector along the baseline.
    pub direction: [f32; 2],
    /// The font size.
    pub size: f32,
    /// The characters, as they stand from left to right.
    pub marks: Vec<ScannedChar>,
}

/// A character of a [`ScannedLine`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ScannedChar {
    /// Which it is.
    pub character: char,
    /// How far along the baseline it starts.
    pub start: f32,
    /// How far along it ends.
    pub end: f32,
    /// Whether it starts a word.
    pub after_space: bool,
}

impl ScannedLine {
    /// The point that is so far along the baseline.
    pub fn at(&self, along: f32) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + along * self.direction[axis])
    }

    /// The box around the bodies of some of its marks, which follow each other.
    pub fn rect(&self, marks: &[ScannedChar]) -> Rect {
        let [dx, dy] = self.direction.map(|part| part * CAPITAL * self.size);
        let ends = marks.first().zip(marks.last()).map(|(first, last)| [first.start, last.end]);
        let upright = |[x, y]: [f32; 2]| Rect::spanning([x, y], [x + dy, y - dx]);
        let [start, end] = ends.unwrap_or_default().map(|along| upright(self.at(along)));
        start.union(end)
    }

    /// `to_page` puts the picture's pixels on the page.
    pub(super) fn new(letters: &[Letter], picture: &Planes, to_page: Affine) -> Self {
        let [a, b, c, d, ..] = to_page.as_coeffs();
        let (across, down) = (a.hypot(b), c.hypot(d));
        let (baseline, em) = measure(picture, letters);
        let (origin, size) = (to_page * Point::new(0.0, baseline.into()), em * down as f32);
        Self {
            origin: [origin.x as f32, origin.y as f32],
            direction: [(a / across) as f32, (b / across) as f32],
            size,
            marks: marks(letters, across as f32, size),
        }
    }
}

/// Gives the letters of a word the room up to each other, and those at its ends their usual width.
fn marks(letters: &[Letter], scale: f32, size: f32) -> Vec<ScannedChar> {
    let mut marks: Vec<ScannedChar> = Vec::with_capacity(letters.len());
    let (mut after_space, mut last_centre) = (true, 0.0);
    for &Letter { character, centre, .. } in letters {
        if character.is_whitespace() {
            after_space = true;
            continue;
        }
        let centre = centre * scale;
        let half = 0.5 * size * usual_width(character);
        let mut mark =
            ScannedChar { character, start: centre - half, end: centre + half, after_space };
        if let Some(last) = marks.last_mut() {
            mark.after_space |= mark.start - last.end > PLAIN_GAP * size;
            let (middle, apart) = (0.5 * (last_centre + centre), centre - last_centre);
            (last.end, mark.start) = match mark.after_space {
                true => {
                    (last.end.min(middle - 0.15 * apart), mark.start.max(middle + 0.15 * apart))
                }
                false => (middle, middle),
            };
        }
        marks.push(mark);
        (after_space, last_centre) = (false, centre);
    }
    marks
}

/// Whether it fills an em, as Chinese, Japanese and Korean characters do.
fn is_square(character: char) -> bool {
    ('\u{2e80}'..='\u{ff60}').contains(&character)
}

pub(super) fn is_narrow(character: char) -> bool {
    "fijlrtI.,:;'’!()".contains(character)
}

/// In ems.
fn usual_width(character: char) -> f32 {
    match character {
        _ if is_square(character) => 1.0,
        'm' | 'w' | 'M' | 'W' | '%' => 0.85,
        _ if is_narrow(character) => 0.33,
        _ if character.is_uppercase() => 0.7,
        _ => 0.55,
    }
}

/// The baseline and the font size, in pixels. Rows that cross letters change often from left to
/// right, whatever the colours, and rules do not.
fn measure(picture: &Planes, letters: &[Letter]) -> (f32, f32) {
    /// The shares of the busiest row's changes that the body of the letters has, and their tops.
    const BODY: f32 = 0.45;
    const ASCENDERS: f32 = 0.07;
    let [height, width] = picture.size();
    let changes = |row: &[f32]| row.array_windows().map(|[a, b]| (a - b).abs()).sum::<f32>();
    let in_row =
        |y| (0..3).map(|colour| changes(&picture.plane(colour)[y * width..][..width])).sum();
    let rows: Vec<f32> = (0..height).map(in_row).collect();
    let middle = height / 3..2 * height / 3;
    let busiest =
        middle.start + rows[middle].iter().position_max_by(|a, b| a.total_cmp(b)).unwrap_or(0);
    let calmest = rows[..busiest].iter().copied().fold(rows[busiest], f32::min);
    let range = rows[busiest] - calmest;
    let reaches = |share: f32| move |&&row: &&f32| row > calmest + share * range;

    let written = letters.iter().map(|letter| letter.character);
    let is_ideographic = 2 * written.clone().filter(|&c| is_square(c)).count() > letters.len();
    let foot = if is_ideographic { ASCENDERS } else { BODY };
    let bottom = busiest + rows[busiest..].iter().take_while(reaches(foot)).count();
    let top = busiest - rows[..busiest].iter().rev().take_while(reaches(ASCENDERS)).count();
    let is_short = written.clone().all(|c| "acegmnopqrsuvwxyz.,-: ".contains(c));
    let (above, below) = match (is_ideographic, is_short) {
        (true, _) => (0.83, 0.1),
        (_, true) => (0.52, 0.0),
        _ => (CAPITAL, 0.0),
    };
    let em =
        ((bottom - top) as f32 / (above + below)).clamp(0.35 * height as f32, 1.1 * height as f32);
    (bottom as f32 - below * em, em)
}

//! What a strip says, and which way it reads.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;
use kurbo::Affine;

use super::detect::Strip;
use super::line::{Letter, is_narrow};
use super::lstm::Lstm;
use super::scripts;
use super::sheet::Sheet;
use crate::compute::{Planes, See, in_parallel};

/// The height of the lines that the network was trained on. It reads most as well when they are
/// pressed lower, which saves a third of the time.
const FULL_HEIGHT: usize = 48;
const LOW_HEIGHT: usize = 32;
/// The columns for which one character is read.
const STEP: usize = 8;
const MAX_LINE_WIDTH: usize = 4_800;
/// Narrow type is read better for being a little wider.
const STRETCH: f64 = 1.05;
/// A box that is this much longer one way holds a line that runs that way.
const OBLONG: f64 = 1.5;
/// So much of so many lines is read both ways, to tell which way up the page is.
const TRIAL_LINES: usize = 3;
const TRIAL_LENGTH: f64 = 8.0;
/// A letter that is less sure than this speaks against its reading.
const SURE: f32 = 0.8;
/// A word with a letter that is less sure than this gets a second look, at this share of its height.
const CERTAIN: f32 = 0.95;
const CLOSER: f64 = 0.85;
const LEGIBLE: f32 = 0.6;

/// The models that read lines.
pub struct Recogniser {
    pub network: Box<dyn See>,
    /// The characters of the network's classes, but for the first, which is none.
    pub alphabet: Vec<char>,
    /// The models of the scripts that the network lacks.
    pub scripts: Vec<Lstm>,
}

/// A strip, with what it says.
pub struct Reading {
    pub strip: Strip,
    pub picture: Planes,
    pub letters: Vec<Letter>,
}

impl Recogniser {
    /// How many quarters of a turn most lines are from reading left to right.
    pub fn quarter_turns(&self, sheet: &Sheet, strips: &[Strip]) -> u32 {
        let excess: f64 = strips.iter().map(|strip| strip.length - strip.height).sum();
        let quarters = u32::from(excess < 0.0);
        let by_slenderness =
            |a: &Strip, b: &Strip| (a.length * b.height).total_cmp(&(b.length * a.height));
        let trials = (strips.iter().map(|strip| strip.turned(quarters)))
            .k_largest_by(TRIAL_LINES, by_slenderness)
            .map(|own| Strip { length: own.length.min(TRIAL_LENGTH * own.height), ..own })
            .collect_vec();
        let merit = |turn| -> f32 {
            in_parallel(&trials, |trial| self.read(sheet, trial.turned(turn), LOW_HEIGHT).merit())
                .iter()
                .sum()
        };
        if merit(2) > merit(0) { quarters + 2 } else { quarters }
    }

    /// A line that lies across the others, such as the title of an axis, may run up or down.
    pub fn read_any_way(&self, sheet: &Sheet, strip: Strip) -> Reading {
        let turns: &[u32] = match strip.height / strip.length {
            ..OBLONG => &[0],
            // The box may also hold one narrow character.
            tallness if tallness < 2.0 * OBLONG => &[1, 3, 0],
            _ => &[1, 3],
        };
        let ways = turns.iter().map(|&turn| self.read(sheet, strip.turned(turn), LOW_HEIGHT));
        let glance = ways.max_by(|a, b| a.merit().total_cmp(&b.merit())).expect("there is a turn");
        Reading { letters: self.second_look(sheet, &glance), ..glance }
    }

    /// The letters of a reading, with each doubtful word read again, closer and at full height.
    fn second_look(&self, sheet: &Sheet, glance: &Reading) -> Vec<Letter> {
        let width = glance.picture.size()[1] as f32;
        let is_doubtful =
            |letter: &Letter| letter.character.is_alphanumeric() && letter.confidence < CERTAIN;
        let mut letters = Vec::new();
        let mut start = 0.0;
        for spaced in glance.letters.split_inclusive(|letter| letter.character == ' ') {
            let (word, space) = match spaced {
                [word @ .., space] if space.character == ' ' => (word, Some(*space)),
                word => (word, None),
            };
            let end = space.map_or(width, |space| space.centre);
            let again = word.iter().any(is_doubtful).then(|| {
                let part = glance.strip.part(start / width, end / width);
                let again =
                    self.read(sheet, Strip { height: CLOSER * part.height, ..part }, FULL_HEIGHT);
                let scale = (end - start) / again.picture.size()[1] as f32;
                let placed =
                    |letter: &Letter| Letter { centre: start + scale * letter.centre, ..*letter };
                again.letters.iter().map(placed).collect_vec()
            });
            let again = again.filter(|again| !again.is_empty() && merit(again) > merit(word));
            letters.extend(again.as_deref().unwrap_or(word).iter().copied().chain(space));
            start = end;
        }
        letters
    }

    fn read(&self, sheet: &Sheet, strip: Strip, height: usize) -> Reading {
        let width = (STRETCH * FULL_HEIGHT as f64 * strip.length / strip.height) as usize;
        let width = width.clamp(2 * STEP, MAX_LINE_WIDTH).next_multiple_of(STEP);
        let sample = |columns: Range<usize>, height| {
            let pixel = Affine::scale_non_uniform(1.0 / width as f64, 1.0 / height as f64);
            let start = Affine::translate((columns.start as f64, 0.0));
            sheet.sample(strip.place() * pixel * start, [height, columns.len()])
        };
        let picture = sample(0..width, height);
        let greys = LazyCell::new(|| greys(&sample(0..width, FULL_HEIGHT)));
        let others = self.scripts.iter().map(|script| script.read(&greys, width));
        let letters = match others.max_by(|a, b| merit(a).total_cmp(&merit(b))) {
            // Beside a script that it does not know, the network misreads its own as well.
            Some(other) => {
                let own = scripts::doubtful(&other, width).into_iter().map(|columns| {
                    let (start, length) = (columns.start, columns.len().next_multiple_of(STEP));
                    self.letters(sample(start..start + length, height), start)
                });
                own.fold(other, |line, own| scripts::merge(line, &own))
            }
            None => self.letters(picture.clone(), 0),
        };
        Reading { strip, picture, letters }
    }

    /// What the network reads in a picture that starts `left` pixels into its line. A character may
    /// take several steps, and two that are alike have a blank one between them.
    fn letters(&self, picture: Planes, left: usize) -> Vec<Letter> {
        let steps = self.network.see(picture);
        let mut start = 0;
        let runs = steps.plane(0).chunk_by(|a, b| a == b).filter_map(|run| {
            let own = start..start + run.len();
            start = own.end;
            let character = *self.alphabet.get((run[0] as usize).checked_sub(1)?)?;
            // A narrow letter fits in one step, and a doubtful second may hide its neighbour.
            let overall = if is_narrow(character) { f32::min } else { f32::max };
            Some(Letter {
                character,
                centre: left as f32 + (STEP * (own.start + own.end)) as f32 / 2.0,
                confidence: steps.plane(1)[own].iter().copied().reduce(overall)?,
            })
        });
        runs.collect()
    }
}

impl Reading {
    fn merit(&self) -> f32 {
        merit(&self.letters)
    }

    /// Photographs and ornaments yield a few doubtful letters.
    pub fn is_legible(&self) -> bool {
        let written = self.letters.iter().filter(|letter| !letter.character.is_whitespace());
        Letter::confidence(written.clone()) > if written.count() < 4 { SURE } else { LEGIBLE }
    }
}

fn merit(letters: &[Letter]) -> f32 {
    letters.iter().map(|letter| letter.confidence - SURE).sum()
}

/// From 0 for black to 1 for white.
fn greys(picture: &Planes) -> Vec<f32> {
    let colours = itertools::izip!(picture.plane(0), picture.plane(1), picture.plane(2));
    colours.map(|(blue, green, red)| 0.5 + 0.06 * blue + 0.29 * green + 0.15 * red).collect()
}

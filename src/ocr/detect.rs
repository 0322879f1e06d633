//! Where the lines of text are, at whatever angle.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use itertools::Itertools;
use kurbo::{Affine, Point, Vec2};

use super::sheet::Sheet;
use crate::compute::{Planes, See};

/// The detector sees one pixel for so many of the sheet's, each way.
const COARSENESS: usize = 2;
/// The blank pixels that it is shown around the ink.
const MARGIN: f64 = 24.0;
/// Its coarsest features stand for so many pixels.
const TILE: usize = 32;
/// The logit above which a pixel is in the core of a line, and that which the core must average.
const IN_CORE: f32 = -0.85;
const LIKELY: f32 = 0.0;
/// The network was trained on lines shrunk to their cores. This grows them back.
const GROWTH: f64 = 1.6;
/// A core shows its own angle if it is so many times as long as thick.
const ELONGATED: f64 = 3.0;
const PRECISE: f64 = 12.0;
/// A short line within this many radians of the page's angle has that angle.
const SLANT: f64 = 0.2;
const MAX_LINES: usize = 5_000;

/// The box of a line, in the sheet's pixels.
#[derive(Debug, Clone, Copy)]
pub struct Strip {
    pub centre: Point,
    /// The direction in which it is read, in radians clockwise from the right.
    pub angle: f64,
    pub length: f64,
    pub height: f64,
}

impl Strip {
    /// The same box, read in the direction that is so many quarters of a turn further.
    pub fn turned(self, quarters: u32) -> Self {
        let angle = self.angle + f64::from(quarters) * FRAC_PI_2;
        match quarters % 2 {
            0 => Self { angle, ..self },
            _ => Self { angle, length: self.height, height: self.length, ..self },
        }
    }

    /// The stretch between two shares of its length.
    pub fn part(self, from: f32, to: f32) -> Self {
        let centre = self.place() * Point::new(f64::from(from + to) / 2.0, 0.5);
        Self { centre, length: f64::from(to - from) * self.length, ..self }
    }

    /// From the unit square to the sheet.
    pub fn place(self) -> Affine {
        Affine::translate(self.centre.to_vec2())
            * Affine::rotate(self.angle)
            * Affine::scale_non_uniform(self.length, self.height)
            * Affine::translate((-0.5, -0.5))
    }
}

/// The lines of a sheet, each at the angle of its box that is nearest to so many quarters of a turn.
pub fn strips(detector: &dyn See, sheet: &Sheet, quarters: u32) -> Vec<Strip> {
    let Some(printed) = sheet.printed().map(|ink| ink.inflate(MARGIN, MARGIN)) else {
        return Vec::new();
    };
    let angle = f64::from(quarters) * FRAC_PI_2;
    let printed = Affine::rotate(-angle).transform_rect_bbox(printed);
    let sides = [printed.height(), printed.width()];
    let size = sides.map(|side| (side as usize).div_ceil(COARSENESS).next_multiple_of(TILE));
    let to_sheet = Affine::rotate(angle)
        * Affine::translate(printed.origin().to_vec2())
        * Affine::scale(COARSENESS as f64);
    let logits = unfolded(&detector.see(sheet.sample(to_sheet, size)));
    let cores = cores(logits, size[1]);
    let skew = skew(&cores);
    let strips = cores.iter().map(|core| core.strip(skew)).map(|strip| Strip {
        centre: to_sheet * strip.centre,
        length: COARSENESS as f64 * strip.length,
        height: COARSENESS as f64 * strip.height,
        angle: angle + strip.angle,
    });
    strips.collect()
}

/// The detector's output, with a value for each pixel of its input.
fn unfolded(output: &Planes) -> Vec<f32> {
    let width = output.size()[1];
    let mut logits = vec![0.0; 16 * output.area()];
    for place in 0..16 {
        let (y, x) = ((place >> 3) * 2 + (place >> 1 & 1), (place >> 2 & 1) * 2 + (place & 1));
        let rows = logits.chunks_exact_mut(4 * width).skip(y).step_by(4);
        for (row, source) in rows.zip(output.plane(place).chunks_exact(width)) {
            row[x..].iter_mut().step_by(4).zip(source).for_each(|(logit, value)| *logit = *value);
        }
    }
    logits
}

/// Pixels that touch, and are all likely to be in the middle of a line.
struct Core {
    pixels: Vec<Vec2>,
    /// The direction in which they spread most, brought within an eighth of a turn of level.
    angle: f64,
    /// How many times further they spread that way than across it.
    elongation: f64,
}

fn cores(mut logits: Vec<f32>, width: usize) -> Vec<Core> {
    let mut cores = Vec::new();
    let mut pending = Vec::new();
    for seed in 0..logits.len() {
        if logits[seed] <= IN_CORE || cores.len() == MAX_LINES {
            continue;
        }
        let (mut pixels, mut total) = (Vec::new(), 0.0);
        pending.push(seed);
        while let Some(at) = pending.pop() {
            let Some(logit) = logits.get_mut(at).filter(|logit| **logit > IN_CORE) else {
                continue;
            };
            total += std::mem::replace(logit, f32::MIN);
            let (x, y) = (at % width, at / width);
            pixels.push(Vec2::new(x as f64 + 0.5, y as f64 + 0.5));
            pending.extend([at.wrapping_sub(width), at + width]);
            pending.extend(
                (x > 0).then(|| at - 1).into_iter().chain((x + 1 < width).then_some(at + 1)),
            );
        }
        if pixels.len() >= 6 && total > LIKELY * pixels.len() as f32 {
            cores.push(Core::new(pixels));
        }
    }
    cores
}

/// The angle by which most of the text is off the level or the upright.
fn skew(cores: &[Core]) -> f64 {
    let lines = cores.iter().filter(|core| core.elongation > ELONGATED);
    let lines = lines.sorted_by(|a, b| a.angle.total_cmp(&b.angle)).collect_vec();
    let mut to_middle = lines.iter().map(|core| core.elongation).sum::<f64>() / 2.0;
    let middle = lines.iter().find(|core| {
        to_middle -= core.elongation;
        to_middle <= 0.0
    });
    middle.map_or(0.0, |core| core.angle)
}

impl Core {
    fn new(pixels: Vec<Vec2>) -> Self {
        let count = pixels.len() as f64;
        let mean = pixels.iter().copied().sum::<Vec2>() / count;
        let moment =
            |of: fn(Vec2) -> f64| pixels.iter().map(|&at| of(at - mean)).sum::<f64>() / count;
        let (xx, yy, xy) = (moment(|d| d.x * d.x), moment(|d| d.y * d.y), moment(|d| d.x * d.y));
        let (sum, difference) = (xx + yy + 1.0 / 6.0, (xx - yy).hypot(2.0 * xy));
        let angle = 0.5 * (2.0 * xy).atan2(xx - yy);
        let angle = (angle + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4;
        Self { pixels, angle, elongation: ((sum + difference) / (sum - difference)).sqrt() }
    }

    fn strip(&self, skew: f64) -> Strip {
        let is_slanted = self.elongation > ELONGATED && (self.angle - skew).abs() > SLANT;
        let angle = if is_slanted || self.elongation > PRECISE { self.angle } else { skew };
        let level = Affine::rotate(-angle);
        let corners = self.pixels.iter().map(|pixel| level * pixel.to_point());
        let pixel_boxes = corners.map(|at| kurbo::Rect::from_center_size(at, (2.0, 2.0)));
        let core = pixel_boxes.reduce(|a, b| a.union(b)).unwrap_or_default();
        let margin = GROWTH * core.area() / (core.width() + core.height());
        Strip {
            centre: Affine::rotate(angle) * core.center(),
            angle,
            length: core.width() + margin,
            height: core.height() + margin,
        }
    }
}

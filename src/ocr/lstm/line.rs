//! Makes a detector's crop look like the lines that the models were trained on: dark on light, at
//! full contrast, with the ink filling the height.

use std::ops::Range;

use itertools::Itertools;

use super::matrix::ONE;

/// A crop whose ink differs less than this from its paper is blank.
const LEAST_CONTRAST: f32 = 0.04;
/// The share of full ink above which a pixel belongs to a letter.
const INKED: f32 = 0.4;
/// Ink that fills less of a crop's height than this has no tall letters, and is not enlarged more.
const LEAST_FILL: f32 = 0.5;
/// The height that the network sees, for each unit of the ink's.
const HEADROOM: f32 = 1.35;
/// The paper at each end, as a share of the height. The models invent punctuation in a wide margin.
const MARGIN: f32 = 0.06;

/// Pixels from `-ONE` (ink) to `ONE` (paper).
pub struct Line {
    /// Column after column, with a frame of paper one pixel wide for the convolution.
    framed: Vec<i16>,
    height: usize,
    /// The crop's x at its left edge.
    left: f32,
    /// The side of its pixels, in the crop's.
    pitch: f32,
    source_width: f32,
}

impl Line {
    /// Nothing, if the crop is blank.
    pub fn prepare(grey: &[f32], width: usize, height: usize) -> Option<Self> {
        let ink = ink(grey, width)?;
        let rows = ink.chunks_exact(width).collect_vec();
        let own = &rows[own_rows(&rows)];
        let inked = (0..width).filter(|&x| own.iter().any(|row| row[x] > INKED));
        let (first, last) = inked.minmax().into_option()?;

        let span = (own.len() as f32).max(rows.len() as f32 * LEAST_FILL) * HEADROOM;
        let (left, right) = (first as f32 - span * MARGIN, (last + 1) as f32 + span * MARGIN);
        let (top, pitch) = ((own.len() as f32 - span) / 2.0, span / height as f32);
        let columns = ((right - left) / pitch) as usize;
        let mut framed = vec![ONE as i16; (columns + 2) * (height + 2)];
        for (x, column) in framed.chunks_mut(height + 2).skip(1).take(columns).enumerate() {
            let x = left + (x as f32 + 0.5) * pitch;
            for (y, pixel) in column[1..=height].iter_mut().enumerate() {
                let y = top + (y as f32 + 0.5) * pitch;
                let ink = interpolate(own, y, |row| interpolate(row, x, |&ink| ink));
                *pixel = ((1.0 - 2.0 * ink.clamp(0.0, 1.0)) * ONE) as i16;
            }
        }
        Some(Self { framed, height, left, pitch, source_width: width as f32 })
    }

    pub fn width(&self) -> usize {
        self.framed.len() / (self.height + 2) - 2
    }

    /// Column 0, and the first and last pixel of each, are the frame.
    pub fn framed_column(&self, x: usize) -> &[i16] {
        &self.framed[x * (self.height + 2)..][..self.height + 2]
    }

    /// Where a place along the line is in the crop.
    pub fn source_x(&self, x: f32) -> f32 {
        (self.left + x * self.pitch).clamp(0.0, self.source_width)
    }
}

/// Each pixel on a scale from 0 (paper) to 1 (the middle of a stroke).
fn ink(grey: &[f32], width: usize) -> Option<Vec<f32>> {
    // Most of a crop is paper, and the ink pulls the mean to its own side.
    let paper = quantile(grey.to_vec(), 0.5)?;
    let side = grey.iter().map(|value| value - paper).sum::<f32>().signum();
    let depth = |value: &f32| (value - paper) * side;
    let deepest = |x| grey.iter().skip(x).step_by(width).map(depth).fold(0.0, f32::max);
    let strokes = (0..width).map(deepest).filter(|&depth| depth > LEAST_CONTRAST);
    let contrast = quantile(strokes.collect(), 0.75)?;
    Some(grey.iter().map(|value| depth(value) / contrast).collect())
}

/// The rows that hold the line's own ink. Its neighbours end at the emptiest row near each edge.
fn own_rows(rows: &[&[f32]]) -> Range<usize> {
    let inked = rows.iter().map(|row| row.iter().filter(|&&ink| ink > INKED).count()).collect_vec();
    let margin = |inked: &[usize]| {
        let gap = inked[..inked.len() / 4].iter().position_min().unwrap_or(0);
        gap + inked[gap..inked.len() / 2].iter().take_while(|&&count| count <= inked[gap]).count()
    };
    margin(&inked)..rows.len() - margin(&inked.iter().rev().copied().collect_vec())
}

/// The value at a place among items that are each 1 wide, and zero beyond them.
fn interpolate<T>(items: &[T], place: f32, value: impl Fn(&T) -> f32) -> f32 {
    let after = (place + 0.5).max(0.0);
    let (index, share) = (after as usize, after - after as usize as f32);
    let at = |index| items.get(index).map_or(0.0, &value);
    at(index.wrapping_sub(1)) * (1.0 - share) + at(index) * share
}

fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let index = (values.len() as f32 * share) as usize;
    (index < values.len()).then(|| *values.select_nth_unstable_by(index, f32::total_cmp).1)
}

//! The picture that OCR is given, and the sampling of it.

use kurbo::{Affine, Point};
use serde::{Deserialize, Serialize};
use wide::{f32x4, i32x4};

use crate::compute::Planes;
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;
use crate::pdf::Bitmap;

/// A picture of a page, or of part of it.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// The pixels.
    pub bitmap: Bitmap,
    /// What they show, and what of that is to be read.
    pub errand: Errand,
}

/// What OCR is to read of a page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    /// The part of the page that holds all that is wanted.
    pub region: Rect,
    /// Where lines are sought.
    pub wanted: Vec<Rect>,
    /// The lines that are known already.
    pub known: Vec<Rect>,
}

impl Errand {
    /// Whether a line in this box is worth reading.
    pub(super) fn asks_for(&self, line: Rect) -> bool {
        const MOSTLY: f32 = 0.8;
        let is_level = |known: &&Rect| {
            known.overlap_y(line) > 0.5 * known.height().min(line.height())
                && known.overlap_x(line) > 0.0
        };
        let known = self.known.iter().filter(is_level).map(|known| known.overlap_x(line));
        // A line's box has a margin, which no text fills.
        let is_known = known.sum::<f32>() > MOSTLY * (line.width() - 0.5 * line.height()).max(0.0);
        !is_known && self.wanted.iter().any(|wanted| wanted.intersects(line))
    }
}

impl Sheet {
    /// The sheet as a message to another worker.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Bitmap { width, height, rgba } = &self.bitmap;
        let head = postcard::to_stdvec(&(width, height, &self.errand)).expect("it is plain data");
        [&head[..], rgba].concat()
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self> {
        let read = postcard::take_from_bytes::<(u32, u32, Errand)>(&bytes).ok();
        let whole = read.filter(|&((width, height, _), rgba)| {
            !rgba.is_empty() && rgba.len() as u64 == 4 * u64::from(width) * u64::from(height)
        });
        let ((width, height, errand), rgba) =
            whole.ok_or_else(|| Error::new(Code::Crashed, "The picture of the page was lost."))?;
        bytes.drain(..bytes.len() - rgba.len());
        Ok(Self { bitmap: Bitmap { width, height, rgba: bytes }, errand })
    }

    /// The pixels that are not blank margin, if any are.
    pub(super) fn printed(&self) -> Option<kurbo::Rect> {
        /// How far the noise of a scan strays from the colour of its corner.
        const NOISE: u8 = 24;
        let (pixels, width) = (self.bitmap.rgba.as_chunks::<4>().0, self.bitmap.width as usize);
        let is_ink =
            |pixel: &[u8; 4]| (0..3).any(|part| pixel[part].abs_diff(pixels[0][part]) > NOISE);
        let rows = pixels.chunks_exact(width).enumerate().step_by(2).filter_map(|(y, row)| {
            let (left, right) = (row.iter().position(is_ink)?, row.iter().rposition(is_ink)?);
            Some(kurbo::Rect::new(left as f64, y as f64, (right + 1) as f64, (y + 1) as f64))
        });
        rows.reduce(|a, b| a.union(b))
    }

    /// From pixels to points on the page.
    pub(super) fn to_page(&self) -> Affine {
        let Rect { x0, y0, x1, .. } = self.errand.region;
        let scale = f64::from(x1 - x0) / f64::from(self.bitmap.width);
        Affine::translate((f64::from(x0), f64::from(y0))) * Affine::scale(scale)
    }

    /// A picture of this height and width, whose pixels `place` puts on the sheet. It has what the
    /// networks expect: blue, green and red, from -1 to 1. Beyond the sheet its edge goes on.
    pub(super) fn sample(&self, place: Affine, size @ [height, width]: [usize; 2]) -> Planes {
        let [a, b, c, d, ..] = place.as_coeffs();
        // A pixel that covers several of the sheet's is the mean of several samples.
        let samples = |length: f64| (length / 2.0).ceil().clamp(1.0, 4.0) as usize;
        let (across, down) = (samples(a.hypot(b) - 0.01), samples(c.hypot(d) - 0.01));
        let fine = place * Affine::scale_non_uniform(1.0 / across as f64, 1.0 / down as f64);
        let step = [a, b].map(|part| (part / across as f64) as f32);
        let scale = 2.0 / (255 * across * down) as f32;

        let mut planes = Planes::zeros(3, size);
        let mut sums = vec![f32x4::ZERO; width];
        for y in 0..height {
            for fine_y in y * down..(y + 1) * down {
                let start = fine * Point::new(0.5, fine_y as f64 + 0.5);
                let mut at = [start.x as f32 - 0.5, start.y as f32 - 0.5];
                for sum in &mut sums {
                    for _ in 0..across {
                        *sum += self.between_pixels(at);
                        at = [at[0] + step[0], at[1] + step[1]];
                    }
                }
            }
            for channel in 0..3 {
                let row = planes.plane_mut(channel)[y * width..].iter_mut();
                row.zip(&sums)
                    .for_each(|(value, sum)| *value = sum.as_array()[2 - channel] * scale - 1.0);
            }
            sums.fill(f32x4::ZERO);
        }
        planes
    }

    fn between_pixels(&self, [x, y]: [f32; 2]) -> f32x4 {
        let Bitmap { width, height, ref rgba } = self.bitmap;
        let around = |at: f32, count: u32| {
            let (at, last) = (at.max(0.0), count as usize - 1);
            let before = (at as u32 as usize).min(last);
            (before, (before + 1).min(last), (at - before as f32).min(1.0))
        };
        let ((left, right, across), (top, bottom, down)) = (around(x, width), around(y, height));
        let pixel = |x: usize, y: usize| {
            let bytes = rgba.as_chunks::<4>().0[y * width as usize + x];
            i32x4::from_array(bytes.map(i32::from)).round_float()
        };
        let row = |y| pixel(left, y) + (pixel(right, y) - pixel(left, y)) * across;
        row(top) + (row(bottom) - row(top)) * down
    }
}

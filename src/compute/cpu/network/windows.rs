//! The operations that look at a window around each pixel.

use itertools::iproduct;

use super::pixels::{load, store, zeros};
use crate::compute::cpu::forward::activate;
use crate::compute::cpu::lanes::Lanes;
use crate::compute::cpu::linear::{Packed, Quantised};
use crate::compute::cpu::simd::Simd;
use crate::compute::network::{Activation, Window};
use crate::compute::planes::{Planes, WIDEST_STRIP};

/// Rows of a plane, with zeros around them. The columns that a stride passes over are set apart,
/// so that each place in the window is consecutive for consecutive pixels of the output.
struct Framed {
    window: Window,
    /// The length of one row's every `stride`-th column.
    span: usize,
    /// Where each place in the window is, for the first pixel.
    taps: Vec<usize>,
    values: Vec<f32>,
}

impl Framed {
    /// Room for the windows of so many rows and columns of the output.
    fn new(window: Window, [rows, columns]: [usize; 2]) -> Self {
        let Window { size: [height, width], stride: [down, across] } = window;
        let span = columns + width + WIDEST_STRIP;
        let taps = iproduct!(0..height, 0..width);
        let taps = taps.map(|(y, x)| (y * across + x % across) * span + x / across).collect();
        Self { window, span, taps, values: vec![0.0; ((rows - 1) * down + height) * across * span] }
    }

    /// Takes from a plane what the output needs from this row on.
    fn fill(&mut self, plane: &[f32], width: usize, first_row: usize) {
        let ([top, left], [down, across]) = (self.window.margin(), self.window.stride);
        for (y, row) in (first_row * down..).zip(self.values.chunks_exact_mut(across * self.span)) {
            let source = y.checked_sub(top).and_then(|y| plane.get(y * width..(y + 1) * width));
            match source {
                None => row.fill(0.0),
                Some(source) if across == 1 => row[left..][..width].copy_from_slice(source),
                Some(source) => {
                    for (x, first) in (left..).zip(0..across.min(width)) {
                        let phase = &mut row[x % across * self.span + x / across..];
                        let columns = source[first..].iter().step_by(across);
                        phase.iter_mut().zip(columns).for_each(|(place, value)| *place = *value);
                    }
                }
            }
        }
    }

    /// Each place in the windows of a strip of pixels.
    #[inline(always)]
    fn windows<S: Simd>(&self, simd: S, y: usize, x: usize) -> impl Iterator<Item = Lanes<S>> {
        let [down, across] = self.window.stride;
        let values = &self.values[y * down * across * self.span + x..];
        self.taps.iter().map(
            #[inline(always)]
            move |&tap| Lanes::load(simd, &values[tap..]),
        )
    }
}

pub fn convolve<'a, S: Simd>(
    simd: S,
    window: Window,
    layers: impl Iterator<Item = (&'a Packed<S>, Activation)> + Clone,
    input: &Planes,
    output: &mut Planes,
) {
    let mut strip = zeros(simd, layers.clone().next().map_or(0, |(first, _)| first.inputs()));
    let mut hidden =
        zeros(simd, layers.clone().map(|(layer, _)| layer.outputs()).max().unwrap_or(0));
    let mut quantised = Quantised::new(simd);
    let mut pass = |strip: &[Lanes<S>], at: usize, output: &mut Planes| {
        for (index, (layer, activation)) in layers.clone().enumerate() {
            quantised.set(if index == 0 { strip } else { &hidden[..layer.inputs()] });
            layer.apply(&quantised, &mut hidden);
            activate(simd, activation, &mut hidden[..layer.outputs()]);
        }
        store(simd, &hidden, at, output);
    };

    if window == Window::PIXEL {
        for at in (0..input.area()).step_by(Lanes::<S>::COUNT) {
            load(simd, input, at, &mut strip);
            pass(&strip, at, output);
        }
        return;
    }
    let [height, width] = output.size();
    let mut frames: Vec<_> = input.roomy().map(|_| Framed::new(window, [1, width])).collect();
    for y in 0..height {
        for (channel, frame) in frames.iter_mut().enumerate() {
            frame.fill(input.plane(channel), input.size()[1], y);
        }
        // The last strip of a row spills into the next, which is written after it.
        for x in (0..width).step_by(Lanes::<S>::COUNT) {
            simd.run(
                #[inline(always)]
                || {
                    for (frame, places) in frames.iter().zip(strip.chunks_exact_mut(window.area()))
                    {
                        for (place, lanes) in places.iter_mut().zip(frame.windows(simd, 0, x)) {
                            *place = lanes;
                        }
                    }
                },
            );
            pass(&strip, y * width + x, output);
        }
    }
}

pub fn depthwise<S: Simd>(
    simd: S,
    window: Window,
    (weights, bias): (&[f32], &[f32]),
    activation: Activation,
    input: &Planes,
    output: &mut Planes,
) {
    each_window(
        simd,
        window,
        (input, output),
        #[inline(always)]
        |channel, frame, y, x| {
            let mut sum = Lanes::splat(simd, bias[channel]);
            for (lanes, &weight) in
                frame.windows(simd, y, x).zip(&weights[channel * window.area()..])
            {
                sum = lanes.mul_add(Lanes::splat(simd, weight), sum);
            }
            sum.activated(activation)
        },
    );
}

pub fn peak<S: Simd>(simd: S, window: Window, input: &Planes, output: &mut Planes) {
    each_window(
        simd,
        window,
        (input, output),
        #[inline(always)]
        |_, frame, y, x| {
            let mut peak = Lanes::splat(simd, 0.0);
            for lanes in frame.windows(simd, y, x) {
                peak = peak.max(lanes);
            }
            peak
        },
    );
}

/// Fills each plane of the output from the same of the input, a strip at a time.
fn each_window<S: Simd>(
    simd: S,
    window: Window,
    (input, output): (&Planes, &mut Planes),
    reduce: impl Fn(usize, &Framed, usize, usize) -> Lanes<S>,
) {
    let [height, width] = output.size();
    let mut frame = Framed::new(window, [height, width]);
    for (channel, plane) in output.roomy_mut().enumerate() {
        frame.fill(input.plane(channel), input.size()[1], 0);
        simd.run(
            #[inline(always)]
            || {
                for y in 0..height {
                    for x in (0..width).step_by(Lanes::<S>::COUNT) {
                        reduce(channel, &frame, y, x).store(&mut plane[y * width + x..]);
                    }
                }
            },
        );
    }
}

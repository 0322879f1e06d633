//! The operations that look at a window around each pixel.

use itertools::{iproduct, izip};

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

    /// For each place in the window, its values along a row of the output.
    #[inline(always)]
    fn places(&self, y: usize) -> impl Iterator<Item = &[f32]> {
        let [down, across] = self.window.stride;
        let values = &self.values[y * down * across * self.span..];
        self.taps.iter().map(move |&tap| &values[tap..])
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
                        for (lanes, values) in places.iter_mut().zip(frame.places(0)) {
                            *lanes = Lanes::load(simd, &values[x..]);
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
    each_row(
        simd,
        window,
        (input, output),
        #[inline(always)]
        |channel, frame, y, sums| {
            let weights = &weights[channel * window.area()..][..window.area()];
            let (threes, rest) = weights.as_chunks::<3>();
            let mut places = frame.places(y);
            let mut strips = || places.next().unwrap_or_default().chunks_exact(Lanes::<S>::COUNT);
            sums.fill(Lanes::splat(simd, bias[channel]));
            // Three places at a time spare most loads and stores of the sums.
            for &[u, v, w] in threes {
                for (sum, a, b, c) in izip!(&mut *sums, strips(), strips(), strips()) {
                    *sum = weighed(simd, c, w, weighed(simd, b, v, weighed(simd, a, u, *sum)));
                }
            }
            for &weight in rest {
                for (sum, values) in sums.iter_mut().zip(strips()) {
                    *sum = weighed(simd, values, weight, *sum);
                }
            }
            if activation != Activation::None {
                activate(simd, activation, sums);
            }
        },
    );
}

#[inline(always)]
fn weighed<S: Simd>(simd: S, values: &[f32], weight: f32, sum: Lanes<S>) -> Lanes<S> {
    Lanes::load(simd, values).mul_add(Lanes::splat(simd, weight), sum)
}

pub fn peak<S: Simd>(simd: S, window: Window, input: &Planes, output: &mut Planes) {
    each_row(
        simd,
        window,
        (input, output),
        #[inline(always)]
        |_, frame, y, peaks| {
            peaks.fill(Lanes::splat(simd, 0.0));
            for place in frame.places(y) {
                for (peak, values) in peaks.iter_mut().zip(place.chunks_exact(Lanes::<S>::COUNT)) {
                    *peak = peak.max(Lanes::load(simd, values));
                }
            }
        },
    );
}

/// Has `make` fill each row of each plane of the output from the same plane of the input.
fn each_row<S: Simd>(
    simd: S,
    window: Window,
    (input, output): (&Planes, &mut Planes),
    make: impl Fn(usize, &Framed, usize, &mut [Lanes<S>]),
) {
    let [height, width] = output.size();
    let mut frame = Framed::new(window, [height, width]);
    let mut row = zeros(simd, width.div_ceil(Lanes::<S>::COUNT));
    for (channel, plane) in output.roomy_mut().enumerate() {
        frame.fill(input.plane(channel), input.size()[1], 0);
        simd.run(
            #[inline(always)]
            || {
                for y in 0..height {
                    make(channel, &frame, y, &mut row);
                    let strips = plane[y * width..].chunks_exact_mut(Lanes::<S>::COUNT);
                    row.iter().zip(strips).for_each(|(lanes, values)| lanes.store(values));
                }
            },
        );
    }
}

//! The operations that take all the channels of a pixel together.

use crate::compute::cpu::attention::Head;
use crate::compute::cpu::forward::add_and_normalise;
use crate::compute::cpu::lanes::Lanes;
use crate::compute::cpu::linear::{Packed, Quantised};
use crate::compute::cpu::simd::Simd;
use crate::compute::planes::Planes;
use crate::compute::weights::Norm;

/// The best class is sought in the best group of so many.
const CLASS_GROUP: usize = 128;

/// Reads the strip of pixels that starts `at`.
pub fn load<S: Simd>(simd: S, planes: &Planes, at: usize, strip: &mut [Lanes<S>]) {
    simd.run(
        #[inline(always)]
        || {
            for (lanes, plane) in strip.iter_mut().zip(planes.roomy()) {
                *lanes = Lanes::load(simd, &plane[at..]);
            }
        },
    );
}

pub fn store<S: Simd>(simd: S, strip: &[Lanes<S>], at: usize, planes: &mut Planes) {
    simd.run(
        #[inline(always)]
        || {
            for (lanes, plane) in strip.iter().zip(planes.roomy_mut()) {
                lanes.store(&mut plane[at..]);
            }
        },
    );
}

pub fn zeros<S: Simd>(simd: S, count: usize) -> Vec<Lanes<S>> {
    vec![Lanes::splat(simd, 0.0); count]
}

pub fn normalise<S: Simd>(simd: S, norm: &Norm, epsilon: f32, input: &Planes, output: &mut Planes) {
    let (mut strip, nothing) = (zeros(simd, input.channels()), zeros(simd, input.channels()));
    for at in (0..input.area()).step_by(Lanes::<S>::COUNT) {
        load(simd, input, at, &mut strip);
        add_and_normalise(simd, &mut strip, &nothing, norm, epsilon);
        store(simd, &strip, at, output);
    }
}

pub fn attend<S: Simd>(simd: S, heads: usize, input: &Planes, output: &mut Planes) {
    let (width, starts) = (output.channels(), (0..input.area()).step_by(Lanes::<S>::COUNT));
    let mut projections = zeros(simd, starts.len() * input.channels());
    for (at, strip) in starts.clone().zip(projections.chunks_exact_mut(input.channels())) {
        load(simd, input, at, strip);
    }
    let mut scores = zeros(simd, starts.len() * Lanes::<S>::COUNT);
    for (index, at) in starts.enumerate() {
        let mut strip = zeros(simd, width);
        for (head, mixed) in strip.chunks_exact_mut(width / heads).enumerate() {
            let (features, text) = (head * mixed.len()..(head + 1) * mixed.len(), 0..input.area());
            Head { simd, projections: &projections, width, features, text }.attend(
                index,
                &mut scores,
                mixed,
            );
        }
        store(simd, &strip, at, output);
    }
}

/// Of the other groups than the best, only the peaks count towards the probability.
pub fn classify<S: Simd>(simd: S, layer: &Packed<S>, input: &Planes, output: &mut Planes) {
    let (mut strip, mut quantised) = (zeros(simd, layer.inputs()), Quantised::new(simd));
    let mut logits = zeros(simd, layer.outputs());
    let mut peaks = zeros(simd, logits.len().div_ceil(CLASS_GROUP));
    for at in (0..input.area()).step_by(Lanes::<S>::COUNT) {
        load(simd, input, at, &mut strip);
        quantised.set(&strip);
        layer.apply(&quantised, &mut logits);
        simd.run(
            #[inline(always)]
            || {
                for (peak, group) in peaks.iter_mut().zip(logits.chunks(CLASS_GROUP)) {
                    let mut greatest = group[0];
                    for &[a, b] in group.as_chunks().0 {
                        greatest = greatest.max(a.max(b));
                    }
                    *peak = greatest;
                }
            },
        );
        for lane in 0..Lanes::<S>::COUNT.min(input.area() - at) {
            let (group, among_groups) = best(&peaks, lane);
            let members = logits.chunks(CLASS_GROUP).nth(group).unwrap_or_default();
            let (member, in_group) = best(members, lane);
            output.plane_mut(0)[at + lane] = (group * CLASS_GROUP + member) as f32;
            output.plane_mut(1)[at + lane] = 1.0 / (among_groups + in_group - 1.0);
        }
    }
}

/// The greatest logit in a lane, and the odds of all against it.
fn best<S: Simd>(logits: &[Lanes<S>], lane: usize) -> (usize, f32) {
    const NEGLIGIBLE: f32 = -8.0;
    let logits = logits.iter().map(|lanes| lanes.tokens()[lane]);
    let greater = |a: (usize, f32), b: (usize, f32)| if b.1 > a.1 { b } else { a };
    let (index, peak) = logits.clone().enumerate().fold((0, f32::MIN), greater);
    let rivals = logits.map(|logit| logit - peak).filter(|&lead| lead > NEGLIGIBLE);
    (index, rivals.map(f32::exp).sum())
}

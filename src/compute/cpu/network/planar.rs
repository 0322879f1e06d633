//! The operations that take a whole plane at a time.

use crate::compute::planes::Planes;
use crate::compute::weights::{Linear, WIDTH_STEP};

pub fn gate(squeeze: &Linear, expand: &Linear, least: f32, input: &Planes, output: &mut Planes) {
    let mut means = vec![0.0; squeeze.inputs()];
    for (channel, mean) in means.iter_mut().enumerate().take(input.channels()) {
        *mean = sum(input.plane(channel)) / input.area() as f32;
    }
    let squeezed: Vec<_> = squeeze.apply(&means).map(|value| value.max(0.0)).collect();
    for (channel, share) in expand.apply(&squeezed).enumerate().take(input.channels()) {
        let factor = least + share.clamp(0.0, 1.0);
        let pixels = output.plane_mut(channel).iter_mut().zip(input.plane(channel));
        pixels.for_each(|(scaled, value)| *scaled = value * factor);
    }
}

/// In eight lanes, so that the compiler may vectorise it.
fn sum(values: &[f32]) -> f32 {
    let (groups, rest) = values.as_chunks::<WIDTH_STEP>();
    let mut sums = [0.0; WIDTH_STEP];
    for group in groups {
        sums.iter_mut().zip(group).for_each(|(sum, value)| *sum += value);
    }
    sums.iter().chain(rest).sum()
}

pub fn flatten(input: &Planes, output: &mut Planes) {
    let [height, width] = input.size();
    for channel in 0..input.channels() {
        let means = output.plane_mut(channel);
        means.fill(0.0);
        for row in input.plane(channel).chunks_exact(width) {
            let pairs = means.iter_mut().zip(row.as_chunks().0);
            pairs.for_each(|(mean, [a, b])| *mean += (a + b) / (2 * height) as f32);
        }
    }
}

pub fn add(inputs: &[&Planes], output: &mut Planes) {
    let width = output.size()[1];
    for channel in 0..output.channels() {
        let sums = output.plane_mut(channel);
        sums.copy_from_slice(inputs[0].plane(channel));
        for input in &inputs[1..] {
            merge(input, channel, sums, width, |sum, value| *sum += value);
        }
    }
}

pub fn stack(inputs: &[&Planes], output: &mut Planes) {
    let width = output.size()[1];
    let planes = inputs.iter().flat_map(|input| (0..input.channels()).map(move |at| (input, at)));
    for (stacked, (input, channel)) in planes.enumerate() {
        merge(input, channel, output.plane_mut(stacked), width, |place, value| *place = value);
    }
}

/// Takes one of the input's planes into one that is a whole number of times as wide and high.
fn merge(
    input: &Planes,
    channel: usize,
    plane: &mut [f32],
    width: usize,
    take: impl Fn(&mut f32, f32),
) {
    let (source, source_width) = (input.plane(channel), input.size()[1]);
    let factor = width / source_width;
    if factor == 1 {
        return plane.iter_mut().zip(source).for_each(|(place, &value)| take(place, value));
    }
    for (y, row) in plane.chunks_exact_mut(width).enumerate() {
        for (run, &value) in row.chunks_exact_mut(factor).zip(&source[y / factor * source_width..])
        {
            run.iter_mut().for_each(|place| take(place, value));
        }
    }
}

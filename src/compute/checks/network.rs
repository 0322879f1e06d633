//! Each operation of a convolutional network against its formula, on every instruction set.

use itertools::iproduct;

use super::Random;
use super::reference::{apply, attend, dot, gelu, linear, norm, normalise};
use crate::compute::network::{Activation, Network, Operation, Window};
use crate::compute::{Planes, cpu};

const CHANNELS: usize = 24;
/// Heights and widths at the edges of every strip.
const SIZES: [[usize; 2]; 6] = [[1, 2], [2, 7], [3, 8], [6, 33], [5, 64], [4, 70]];

pub async fn every_operation_of_a_network_matches_its_formula() {
    let mut random = Random::new();
    for (operation, size) in iproduct!(operations(&mut random), SIZES) {
        let mut picture = Planes::zeros(CHANNELS, size);
        for channel in 0..CHANNELS {
            picture.plane_mut(channel).copy_from_slice(&random.floats(size[0] * size[1], 0.2, 1.0));
        }
        for set in cpu::available() {
            // The operation runs twice, the second time in memory that holds old values.
            let mut network = Network::default();
            let first = network.push(operation.clone(), &[Network::PICTURE]);
            network.push(Operation::Stack, &[first]);
            network.push(operation.clone(), &[Network::PICTURE]);
            let seen = set.prepare_network(network).see(picture.clone());
            for (y, x) in iproduct!(0..seen.size()[0], 0..seen.size()[1]) {
                let got = pixel(&seen, y, x);
                let error = error(&operation, &picture, [y, x], &got);
                assert!(error < 0.08, "{} is off by {error} in {size:?}", set.name());
            }
        }
    }
}

pub async fn smaller_inputs_are_enlarged() {
    let mut picture = Planes::zeros(1, [2, 4]);
    picture.plane_mut(0).copy_from_slice(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
    for set in cpu::available() {
        let mut network = Network::default();
        let halve = Operation::Peak(Window { size: [2, 2], stride: [2, 2] });
        let small = network.push(halve, &[Network::PICTURE]);
        let sum = network.push(Operation::Add, &[Network::PICTURE, small]);
        network.push(Operation::Stack, &[small, sum]);
        let seen = set.prepare_network(network).see(picture.clone());
        assert_eq!(seen.plane(0), [6.0, 6.0, 8.0, 8.0, 6.0, 6.0, 8.0, 8.0]);
        assert_eq!(seen.plane(1), [7.0, 8.0, 11.0, 12.0, 11.0, 12.0, 15.0, 16.0]);
    }
}

fn operations(random: &mut Random) -> Vec<Operation> {
    let mut operations = vec![
        Operation::Gate {
            squeeze: linear(random, CHANNELS, 8),
            expand: linear(random, 8, CHANNELS),
            least: 1.0,
        },
        Operation::Normalise { norm: norm(random, CHANNELS), epsilon: 1e-5 },
        Operation::Attend { heads: 1 },
        Operation::Flatten,
        Operation::Classify(linear(random, CHANNELS, 304)),
    ];
    for (size, stride, activation) in [
        ([1, 1], [1, 1], Activation::Gelu),
        ([2, 2], [1, 1], Activation::Relu),
        ([3, 3], [2, 1], Activation::None),
        ([3, 3], [2, 2], Activation::Silu),
        ([3, 2], [3, 2], Activation::None),
        ([1, 7], [1, 1], Activation::Relu),
    ] {
        let window = Window { size, stride };
        let first = (linear(random, CHANNELS * window.area(), 16), activation);
        let layers = vec![first, (linear(random, 16, 8), Activation::None)];
        let weights = random.floats(CHANNELS * window.area(), 0.0, 1.0);
        operations.extend([
            Operation::Convolve { window, layers, channels: 5 },
            Operation::Depthwise {
                window,
                weights,
                bias: random.floats(CHANNELS, 0.0, 1.0),
                activation,
            },
            Operation::Peak(window),
        ]);
    }
    operations
}

/// How far one pixel of an operation's output is from what it should be.
fn error(operation: &Operation, input: &Planes, [y, x]: [usize; 2], got: &[f32]) -> f32 {
    let channels = 0..input.channels();
    let around = |window: Window, channel| -> Vec<f32> {
        let ([top, left], [height, width]) = (window.margin(), input.size());
        let value = |(down, across): (usize, usize)| {
            let y = (y * window.stride[0] + down).checked_sub(top).filter(|&y| y < height)?;
            let x = (x * window.stride[1] + across).checked_sub(left).filter(|&x| x < width)?;
            Some(input.plane(channel)[y * width + x])
        };
        iproduct!(0..window.size[0], 0..window.size[1]).map(|at| value(at).unwrap_or(0.0)).collect()
    };
    let expected: Vec<f32> = match operation {
        Operation::Convolve { window, layers, .. } => {
            let patch = channels.flat_map(|channel| around(*window, channel)).collect();
            layers.iter().fold(patch, |values: Vec<f32>, (layer, activation)| {
                apply(layer, &values).into_iter().map(|sum| activated(*activation, sum)).collect()
            })
        }
        Operation::Depthwise { window, weights, bias, activation } => channels
            .map(|at| dot(&around(*window, at), &weights[at * window.area()..]) + bias[at])
            .map(|sum| activated(*activation, sum))
            .collect(),
        Operation::Peak(window) => {
            channels.map(|at| around(*window, at).into_iter().fold(0.0, f32::max)).collect()
        }
        Operation::Flatten => {
            let [height, width] = input.size();
            let places = iproduct!(0..height, 2 * x..2 * x + 2);
            let sum = |at| places.clone().map(|(y, x)| input.plane(at)[y * width + x]).sum::<f32>();
            channels.map(|at| sum(at) / (2 * height) as f32).collect()
        }
        Operation::Gate { squeeze, expand, least } => {
            let mean = |channel| input.plane(channel).iter().sum::<f32>() / input.area() as f32;
            let squeezed = apply(squeeze, &channels.map(mean).collect::<Vec<_>>());
            let shares =
                apply(expand, &squeezed.iter().map(|sum| sum.max(0.0)).collect::<Vec<_>>());
            let scaled = |(value, share): (f32, f32)| value * (least + share.clamp(0.0, 1.0));
            pixel(input, y, x).into_iter().zip(shares).map(scaled).collect()
        }
        Operation::Normalise { norm, epsilon } => {
            normalise(*epsilon, norm, &pixel(input, y, x), &[0.0; CHANNELS])
        }
        Operation::Attend { heads } => {
            let all = iproduct!(0..input.size()[0], 0..input.size()[1]);
            let all: Vec<_> = all.map(|(y, x)| pixel(input, y, x)).collect();
            attend(*heads, &pixel(input, y, x), &all)
        }
        // Rounding may choose between two classes that are all but equal.
        Operation::Classify(layer) => {
            let logits = apply(layer, &pixel(input, y, x));
            let chosen = logits[got[0] as usize];
            let probability = 1.0 / logits.iter().map(|logit| (logit - chosen).exp()).sum::<f32>();
            assert!((0.9 * probability..=1.0).contains(&got[1]));
            return logits.iter().fold(0.0, |lead, logit| lead.max(logit - chosen));
        }
        Operation::Add | Operation::Stack => unreachable!("they have a check of their own"),
    };
    got.iter().zip(expected).map(|(got, expected)| (got - expected).abs()).fold(0.0, f32::max)
}

fn pixel(planes: &Planes, y: usize, x: usize) -> Vec<f32> {
    (0..planes.channels()).map(|channel| planes.plane(channel)[y * planes.size()[1] + x]).collect()
}

fn activated(activation: Activation, x: f32) -> f32 {
    match activation {
        Activation::None => x,
        Activation::Relu => x.max(0.0),
        Activation::Gelu => gelu(x),
        Activation::Silu => x / (1.0 + (-x).exp()),
    }
}

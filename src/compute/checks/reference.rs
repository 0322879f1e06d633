//! BERT as the formulas read, one token at a time, and small random models for it.

use super::Random;
use crate::compute::weights::{Layer, Linear, Matrix, Norm, Pooling, Weights};

pub const VOCABULARY: usize = 50;
const SEPARATOR: u32 = 7;

/// The widths of a state, of a head and of the feed-forward network.
pub fn model(
    random: &mut Random,
    [width, head, inner]: [usize; 3],
    heads: usize,
    pooling: Pooling,
) -> Weights {
    let mut layer = || {
        let mut query_key_value = linear(random, width, 3 * heads * head);
        let queries = &mut query_key_value.weights.scales[..heads * head];
        queries.iter_mut().for_each(|scale| *scale *= 2.0 / (head as f32).sqrt());
        Layer {
            query_key_value,
            merge: linear(random, heads * head, width),
            attention_norm: norm(random, width),
            expand: linear(random, width, inner),
            contract: linear(random, inner, width),
            output_norm: norm(random, width),
        }
    };
    Weights {
        layers: vec![layer(), layer()],
        words: Matrix::quantise(&random.floats(VOCABULARY * width, 0.0, 1.0), width),
        rare_words: None,
        positions: random.floats(130 * width, 0.0, 0.5),
        embedding_norm: norm(random, width),
        heads,
        epsilon: 1e-5,
        pooling,
        separator: (pooling == Pooling::None).then_some(SEPARATOR),
    }
}

pub fn linear(random: &mut Random, inputs: usize, outputs: usize) -> Linear {
    let rows = random.floats(inputs * outputs, 0.0, 2.0 / (inputs as f32).sqrt());
    Linear { weights: Matrix::quantise(&rows, inputs), bias: random.floats(outputs, 0.0, 0.2) }
}

pub fn norm(random: &mut Random, width: usize) -> Norm {
    Norm { gain: random.floats(width, 1.0, 0.3), bias: random.floats(width, 0.0, 0.1) }
}

/// A text's vector, of any length, or the states of all its tokens.
pub fn encode(weights: &Weights, text: &[u32]) -> Vec<f32> {
    let embed = |(at, &word): (usize, &u32)| {
        let is_second = weights.separator.is_some_and(|token| text[..at].contains(&token));
        let position = at + if is_second { weights.max_tokens() } else { 0 };
        let position = &weights.positions[position * weights.width()..][..weights.width()];
        normalise(
            weights.epsilon,
            &weights.embedding_norm,
            &row(&weights.words, word as usize),
            position,
        )
    };
    let mut states: Vec<_> = text.iter().enumerate().map(embed).collect();
    for layer in &weights.layers {
        let projections: Vec<_> =
            states.iter().map(|state| apply(&layer.query_key_value, state)).collect();
        for (state, own) in states.iter_mut().zip(&projections) {
            let merged = apply(&layer.merge, &attend(weights.heads, own, &projections));
            *state = normalise(weights.epsilon, &layer.attention_norm, state, &merged);
            let inner: Vec<_> = apply(&layer.expand, state).into_iter().map(gelu).collect();
            *state = normalise(
                weights.epsilon,
                &layer.output_norm,
                state,
                &apply(&layer.contract, &inner),
            );
        }
    }
    if weights.pooling == Pooling::None {
        return states.concat();
    }
    let pool = |feature: usize| {
        let values = states.iter().map(|state| state[feature]);
        match weights.pooling {
            Pooling::Mean => values.sum(),
            Pooling::First | Pooling::None => states[0][feature],
            Pooling::Max => values.fold(f32::MIN, f32::max),
        }
    };
    (0..weights.width()).map(pool).collect()
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn row(matrix: &Matrix, index: usize) -> Vec<f32> {
    matrix.row(index).iter().map(|&value| f32::from(value) * matrix.scales[index]).collect()
}

pub fn apply(linear: &Linear, input: &[f32]) -> Vec<f32> {
    let output = |index| dot(&row(&linear.weights, index), input) + linear.bias[index];
    (0..linear.outputs()).map(output).collect()
}

pub fn normalise(epsilon: f32, norm: &Norm, a: &[f32], b: &[f32]) -> Vec<f32> {
    let count = a.len() as f32;
    let mean = a.iter().chain(b).sum::<f32>() / count;
    let centred: Vec<_> = a.iter().zip(b).map(|(a, b)| a + b - mean).collect();
    let deviation = (dot(&centred, &centred) / count + epsilon).sqrt();
    (0..a.len()).map(|i| centred[i] / deviation * norm.gain[i] + norm.bias[i]).collect()
}

pub fn attend(heads: usize, own: &[f32], all: &[Vec<f32>]) -> Vec<f32> {
    let width = own.len() / 3;
    let mut context = Vec::new();
    for first in (0..width).step_by(width / heads) {
        let head = first..first + width / heads;
        let share =
            |other: &Vec<f32>| dot(&own[head.clone()], &other[width..][head.clone()]).exp2();
        let shares: Vec<_> = all.iter().map(share).collect();
        for feature in head {
            let values: Vec<_> = all.iter().map(|other| other[2 * width + feature]).collect();
            context.push(dot(&shares, &values) / shares.iter().sum::<f32>());
        }
    }
    context
}

/// By the series Φ(x) = ½ + φ(x) · (x + x³/3 + x⁵/15 + …).
pub fn gelu(input: f32) -> f32 {
    let x = f64::from(input).clamp(-6.0, 6.0);
    let terms = (1..80)
        .scan(x, |term, n| Some(std::mem::replace(term, *term * x * x / f64::from(2 * n + 1))));
    let density = (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    input * (0.5 + density * terms.sum::<f64>()) as f32
}

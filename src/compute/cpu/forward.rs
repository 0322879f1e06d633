//! BERT's forward pass over a batch of texts, packed end to end without padding.

use std::ops::Range;

use super::Forward;
use super::attention::Head;
use super::lanes::Lanes;
use super::linear::{Packed, Quantised};
use super::simd::Simd;
use crate::compute::network::Activation;
use crate::compute::weights::{Layer, Norm, Pooling, Weights};

/// A model's matrices, packed for one instruction set.
pub struct Model<S> {
    simd: S,
    layers: Vec<Layer<Packed<S>>>,
}

impl<S: Simd> Model<S> {
    pub fn new(simd: S, weights: &Weights) -> Self {
        let pack = |layer: &Layer| layer.map(|linear| Packed::new(simd, linear), Norm::clone);
        Self { simd, layers: weights.layers.iter().map(pack).collect() }
    }
}

impl<S: Simd> Forward for Model<S> {
    fn forward(&self, weights: &Weights, texts: &[Vec<u32>]) -> Vec<f32> {
        let mut pass = Pass::new(self.simd, weights, texts);
        for (layer, packed) in weights.layers.iter().zip(&self.layers) {
            pass.project(packed);
            if S::LEVELS < u8::MAX.into() {
                pass.project_first_tokens(layer);
            }
            pass.attend();
            pass.merge(packed);
            pass.feed_forward(packed);
        }
        pass.pool()
    }
}

/// A batch on its way through the layers. No lane affects another except through attention within
/// a text, so a text's vector does not depend on its batch.
struct Pass<'a, S: Simd> {
    simd: S,
    weights: &'a Weights,
    texts: Vec<Range<usize>>,
    // Each holds every strip of the batch.
    states: Vec<Lanes<S>>,
    projections: Vec<Lanes<S>>,
    context: Vec<Lanes<S>>,
    // One for each token.
    scores: Vec<Lanes<S>>,
    // Each holds the strip in hand.
    quantised: Quantised<S>,
    inner: Vec<Lanes<S>>,
    update: Vec<Lanes<S>>,
}

impl<'a, S: Simd> Pass<'a, S> {
    const LANES: usize = Lanes::<S>::COUNT;

    fn new(simd: S, weights: &'a Weights, texts: &[Vec<u32>]) -> Self {
        let mut end = 0;
        let span = |text: &Vec<u32>| {
            end += text.len();
            end - text.len()..end
        };
        let spans = texts.iter().map(span).collect();
        let strips = end.div_ceil(Self::LANES);
        let zeros = |count| vec![Lanes::splat(simd, 0.0); count];
        let mut pass = Self {
            simd,
            weights,
            texts: spans,
            states: zeros(strips * weights.width()),
            projections: zeros(strips * 3 * weights.attention_width()),
            context: zeros(strips * weights.attention_width()),
            scores: zeros(strips * Self::LANES),
            quantised: Quantised::new(simd),
            inner: zeros(weights.inner_width()),
            update: zeros(weights.width()),
        };
        pass.embed(texts);
        pass
    }

    fn embed(&mut self, texts: &[Vec<u32>]) {
        let (simd, weights, width) = (self.simd, self.weights, self.weights.width());
        let tokens = texts.iter().flat_map(|text| text.iter().zip(weights.position_rows(text)));
        for (token, (&word, position)) in tokens.enumerate() {
            let (row, scale) = weights.word(word);
            let features = row.iter().zip(&weights.positions[position * width..]);
            let strip = &mut self.states[token / Self::LANES * width..];
            for (state, (&word, position)) in strip.iter_mut().zip(features) {
                state.tokens_mut()[token % Self::LANES] = f32::from(word) * scale + position;
            }
        }
        for strip in self.states.chunks_exact_mut(width) {
            add_and_normalise(simd, strip, &self.update, &weights.embedding_norm, weights.epsilon);
        }
    }

    fn project(&mut self, layer: &Layer<Packed<S>>) {
        let strips = self.states.chunks_exact(self.weights.width());
        let projections = self.projections.chunks_exact_mut(3 * self.weights.attention_width());
        for (strip, projections) in strips.zip(projections) {
            self.quantised.set(strip);
            layer.query_key_value.apply(&self.quantised, projections);
        }
    }

    /// Projects each text's first token again, without rounding it. Every token attends to that
    /// one, and one of its features is so large that seven bits leave too little for the others.
    fn project_first_tokens(&mut self, layer: &Layer) {
        let linear = &layer.query_key_value;
        for text in &self.texts {
            let (strip, lane) = (text.start / Self::LANES, text.start % Self::LANES);
            let states = &self.states[strip * linear.inputs()..][..linear.inputs()];
            let input: Vec<f32> = states.iter().map(|state| state.tokens()[lane]).collect();
            let outputs = &mut self.projections[strip * linear.outputs()..];
            for (output, value) in outputs.iter_mut().zip(linear.apply(&input)) {
                output.tokens_mut()[lane] = value;
            }
        }
    }

    fn attend(&mut self) {
        let width = self.weights.attention_width();
        let head_width = width / self.weights.heads;
        for text in &self.texts {
            for first in (0..width).step_by(head_width) {
                let head = Head {
                    simd: self.simd,
                    projections: &self.projections,
                    width,
                    features: first..first + head_width,
                    text: text.clone(),
                };
                for strip in head.strips() {
                    let output = &mut self.context[strip * width + first..][..head_width];
                    head.attend(strip, &mut self.scores, output);
                }
            }
        }
    }

    fn merge(&mut self, layer: &Layer<Packed<S>>) {
        let Self { simd, weights, .. } = *self;
        let context = self.context.chunks_exact(weights.attention_width());
        for (strip, context) in self.states.chunks_exact_mut(weights.width()).zip(context) {
            self.quantised.set(context);
            layer.merge.apply(&self.quantised, &mut self.update);
            add_and_normalise(simd, strip, &self.update, &layer.attention_norm, weights.epsilon);
        }
    }

    fn feed_forward(&mut self, layer: &Layer<Packed<S>>) {
        let Self { simd, weights, .. } = *self;
        for strip in self.states.chunks_exact_mut(weights.width()) {
            self.quantised.set(strip);
            layer.expand.apply(&self.quantised, &mut self.inner);
            activate(simd, Activation::Gelu, &mut self.inner);
            self.quantised.set(&self.inner);
            layer.contract.apply(&self.quantised, &mut self.update);
            add_and_normalise(simd, strip, &self.update, &layer.output_norm, weights.epsilon);
        }
    }

    /// A row for each text, or for each token. A mean is left as a sum.
    fn pool(&self) -> Vec<f32> {
        let width = self.weights.width();
        let features = |token: usize| {
            let strip = &self.states[token / Self::LANES * width..][..width];
            strip.iter().map(move |state| state.tokens()[token % Self::LANES])
        };
        let pooled = self.weights.pooled(&self.texts);
        let mut rows = Vec::with_capacity(pooled.len() * width);
        for (index, text) in pooled.iter().enumerate() {
            rows.extend(features(text.start));
            for token in text.clone().skip(1) {
                let pairs = rows[index * width..].iter_mut().zip(features(token));
                match self.weights.pooling {
                    Pooling::Mean => pairs.for_each(|(pooled, value)| *pooled += value),
                    Pooling::Max => pairs.for_each(|(pooled, value)| *pooled = pooled.max(value)),
                    Pooling::First | Pooling::None => break,
                }
            }
        }
        rows
    }
}

pub fn activate<S: Simd>(simd: S, activation: Activation, strip: &mut [Lanes<S>]) {
    simd.run(
        #[inline(always)]
        || {
            for value in strip {
                *value = value.activated(activation);
            }
        },
    );
}

pub fn add_and_normalise<S: Simd>(
    simd: S,
    strip: &mut [Lanes<S>],
    update: &[Lanes<S>],
    norm: &Norm,
    epsilon: f32,
) {
    simd.run(
        #[inline(always)]
        || {
            let share = Lanes::splat(simd, 1.0 / strip.len() as f32);
            let (mut sum, mut squares) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 0.0));
            for (value, &update) in strip.iter_mut().zip(update) {
                *value = *value + update;
                (sum, squares) = (sum + *value, value.mul_add(*value, squares));
            }
            let mean = sum * share;
            let variance = (squares * share - mean * mean).max(Lanes::splat(simd, 1e-20));
            let scale = Lanes::splat(simd, 1.0) / (variance + Lanes::splat(simd, epsilon)).sqrt();
            for (value, (&gain, &bias)) in strip.iter_mut().zip(norm.gain.iter().zip(&norm.bias)) {
                let standard = (*value - mean) * scale;
                *value = standard.mul_add(Lanes::splat(simd, gain), Lanes::splat(simd, bias));
            }
        },
    );
}

//! The two networks of PP-OCRv6 small, put together from the parameters of their ONNX files.

use std::f32::consts::LOG2_E;
use std::iter::Peekable;
use std::vec;

use super::onnx::Filter;
use crate::compute::network::Activation::{self, Gelu, Relu, Silu};
use crate::compute::network::{Network, Operation, Value, Window};
use crate::compute::weights::{Linear, Matrix, Norm, WIDTH_STEP, padded};

const HEADS: usize = 8;
/// The slopes of the hard sigmoids in the backbone and in the detector's neck.
const BACKBONE_SLOPE: f32 = 1.0 / 6.0;
const NECK_SLOPE: f32 = 0.2;

/// From a picture to the logits of text. Each pixel of the output has those of 4 × 4 of the input
/// in its channels, by halves and then by quarters.
pub fn detector(filters: Vec<Filter>) -> Option<Network> {
    let mut net = Builder::new(filters);
    let mut features = net.stem()?;
    let mut levels = Vec::new();
    for blocks in [2, 3, 5, 3] {
        features = net.blocks(features, blocks)?;
        levels.push(features);
    }
    let mut pyramid: Vec<Value> = Vec::new();
    for level in levels.into_iter().rev() {
        let own = net.convolve(level, Activation::None)?;
        let own = net.gate(own, NECK_SLOPE, 1.0)?;
        pyramid.push(pyramid.last().map_or(own, |&coarser| net.add(own, coarser)));
    }
    for level in &mut pyramid {
        *level = net.depthwise(*level, Activation::None)?;
        *level = net.convolve(*level, Activation::None)?;
        *level = net.gate(*level, NECK_SLOPE, 1.0)?;
    }
    let stacked = net.network.push(Operation::Stack, &pyramid);
    let (fuse, halves, quarters) = (net.next()?, net.next()?, net.next()?);
    net.layers(
        stacked,
        [(fuse, Relu), (halves, Relu), (for_each_half(&quarters), Activation::None)],
    );
    net.finish()
}

/// From a line to the likeliest character at every eighth column.
pub fn recogniser(filters: Vec<Filter>) -> Option<Network> {
    let mut net = Builder::new(filters);
    let features = net.stem()?;
    let features = net.blocks(features, 13)?;

    let columns = net.network.push(Operation::Flatten, &[features]);
    let (bypass, states) = (net.convolve(columns, Silu)?, net.convolve(columns, Silu)?);
    let nearby = net.depthwise(states, Silu)?;
    let mut states = net.add(states, nearby);
    for _ in 0..2 {
        states = net.transformer(states)?;
    }
    let states = net.normalise(states, 1e-6)?;
    let states = net.add(states, bypass);
    let classes = linear(&net.next()?, f32::MIN);
    net.network.push(Operation::Classify(classes), &[states]);
    net.finish()
}

struct Builder {
    network: Network,
    filters: Peekable<vec::IntoIter<Filter>>,
}

impl Builder {
    fn new(filters: Vec<Filter>) -> Self {
        Self { network: Network::default(), filters: filters.into_iter().peekable() }
    }

    fn next(&mut self) -> Option<Filter> {
        self.filters.next()
    }

    fn finish(mut self) -> Option<Network> {
        self.next().is_none().then_some(self.network)
    }

    /// A quarter of the height and width.
    fn stem(&mut self) -> Option<Value> {
        let half = self.convolve(Network::PICTURE, Relu)?;
        let detail = self.convolve(half, Relu)?;
        let detail = self.convolve(detail, Relu)?;
        let peaks = Operation::Peak(Window { size: [2, 2], stride: [1, 1] });
        let peaks = self.network.push(peaks, &[half]);
        let both = self.network.push(Operation::Stack, &[peaks, detail]);
        let layers = [(self.next()?, Relu), (self.next()?, Relu)];
        Some(self.layers(both, layers))
    }

    fn blocks(&mut self, mut features: Value, count: usize) -> Option<Value> {
        for _ in 0..count {
            features = self.depthwise(features, Activation::None)?;
            if self.filters.peek().is_some_and(|next| next.bias.len() < next.inputs()) {
                features = self.gate(features, BACKBONE_SLOPE, 0.0)?;
            }
            let (expand, contract) = (self.next()?, self.next()?);
            let keeps_its_width = expand.inputs() == contract.bias.len();
            let mixed = self.layers(features, [(expand, Gelu), (contract, Activation::None)]);
            features = if keeps_its_width { self.add(features, mixed) } else { mixed };
        }
        Some(features)
    }

    fn transformer(&mut self, states: Value) -> Option<Value> {
        let normal = self.normalise(states, 1e-5)?;
        let (mut project, merge) = (self.next()?, self.next()?);
        let (width, head) = (project.inputs(), project.inputs() / HEADS);
        let query_factor = LOG2_E / (head as f32).sqrt();
        project.rescale(|output| (if output < width { query_factor } else { 1.0 }, 0.0));
        let project = Filter {
            weights: padded(&project.weights, head, width).collect(),
            bias: padded(&project.bias, head, 1).collect(),
            ..project
        };
        let merge = Filter { weights: padded(&merge.weights, head, 1).collect(), ..merge };

        let projections = self.layers(normal, [(project, Activation::None)]);
        let context = self.network.push(Operation::Attend { heads: HEADS }, &[projections]);
        let update = self.layers(context, [(merge, Activation::None)]);
        let states = self.add(states, update);
        let normal = self.normalise(states, 1e-5)?;
        let layers = [(self.next()?, Silu), (self.next()?, Activation::None)];
        let update = self.layers(normal, layers);
        Some(self.add(states, update))
    }

    fn convolve(&mut self, input: Value, activation: Activation) -> Option<Value> {
        let filter = self.next()?;
        Some(self.layers(input, [(filter, activation)]))
    }

    fn layers<const N: usize>(&mut self, input: Value, layers: [(Filter, Activation); N]) -> Value {
        let (window, channels) = (layers[0].0.window, layers[N - 1].0.bias.len());
        let layers = layers.map(|(filter, activation)| (linear(&filter, 0.0), activation)).into();
        self.network.push(Operation::Convolve { window, layers, channels }, &[input])
    }

    fn depthwise(&mut self, input: Value, activation: Activation) -> Option<Value> {
        let Filter { weights, bias, window } = self.next()?;
        Some(
            self.network.push(Operation::Depthwise { window, weights, bias, activation }, &[input]),
        )
    }

    fn gate(&mut self, input: Value, slope: f32, least: f32) -> Option<Value> {
        let (squeeze, mut expand) = (self.next()?, self.next()?);
        expand.rescale(|_| (slope, 0.5));
        let (squeeze, expand) = (linear(&squeeze, 0.0), linear(&expand, 0.0));
        Some(self.network.push(Operation::Gate { squeeze, expand, least }, &[input]))
    }

    fn normalise(&mut self, input: Value, epsilon: f32) -> Option<Value> {
        let Filter { weights: gain, bias, .. } = self.next()?;
        Some(
            self.network
                .push(Operation::Normalise { norm: Norm { gain, bias }, epsilon }, &[input]),
        )
    }

    fn add(&mut self, larger: Value, other: Value) -> Value {
        self.network.push(Operation::Add, &[larger, other])
    }
}

/// A filter in the widths that the kernels take. The outputs that it gains are all `filler`.
fn linear(filter: &Filter, filler: f32) -> Linear {
    let [inputs, outputs] =
        [filter.inputs(), filter.bias.len()].map(|n| n.next_multiple_of(WIDTH_STEP));
    let (mut weights, mut bias) =
        (padded(&filter.weights, filter.inputs(), 1).collect::<Vec<_>>(), filter.bias.clone());
    weights.resize(inputs * outputs, 0.0);
    bias.resize(outputs, filler);
    Linear { weights: Matrix::quantise(&weights, inputs), bias }
}

/// A filter that enlarges a picture which has been enlarged once, and is still in the channels.
fn for_each_half(filter: &Filter) -> Filter {
    const PLACES: usize = 4;
    let weights = (0..PLACES).flat_map(|half| {
        let spread =
            move |&weight| (0..PLACES).map(move |at| if at == half { weight } else { 0.0 });
        filter.weights.iter().flat_map(spread)
    });
    Filter { weights: weights.collect(), bias: filter.bias.repeat(PLACES), window: Window::PIXEL }
}

//! A convolutional network as data: a list of operations, with every matrix in int8.

use serde::{Deserialize, Serialize};

use super::planes::Planes;
use super::weights::{Linear, Norm};

/// Value 0 is the picture that goes in, node `n` makes value `n + 1`, and the last one comes out.
#[derive(Default, Serialize, Deserialize)]
pub struct Network {
    pub(super) nodes: Vec<Node>,
}

/// The picture, or what a node makes of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value(pub(super) usize);

#[derive(Serialize, Deserialize)]
pub(super) struct Node {
    pub operation: Operation,
    pub inputs: Vec<Value>,
}

impl Network {
    pub const PICTURE: Value = Value(0);

    pub fn push(&mut self, operation: Operation, inputs: &[Value]) -> Value {
        self.nodes.push(Node { operation, inputs: inputs.to_vec() });
        Value(self.nodes.len())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Operation {
    /// Passes the window around each pixel through some layers, and keeps the first `channels`.
    Convolve { window: Window, layers: Vec<(Linear, Activation)>, channels: usize },
    /// Weighs the window around each pixel, in each channel by itself.
    Depthwise { window: Window, weights: Vec<f32>, bias: Vec<f32>, activation: Activation },
    /// The greatest value in the window around each pixel, or zero if that is greater.
    Peak(Window),
    /// One row: the mean of every two columns, of which there is an even number.
    Flatten,
    /// Scales each channel by `least` plus a share from 0 to 1, made from the means of them all.
    Gate { squeeze: Linear, expand: Linear, least: f32 },
    /// Normalises each pixel over its channels.
    Normalise { norm: Norm, epsilon: f32 },
    /// Self-attention among the pixels. The channels are queries, scaled as BERT's are, then keys,
    /// then values.
    Attend { heads: usize },
    /// Two channels: the greatest of the layer's outputs for each pixel, and its probability.
    Classify(Linear),
    /// The sum of the inputs, each enlarged to the size of the first.
    Add,
    /// The channels of all the inputs, each enlarged to the size of the last.
    Stack,
}

impl Operation {
    /// The channels and the size of what it makes of these.
    pub(super) fn output_shape(&self, inputs: &[&Planes]) -> (usize, [usize; 2]) {
        let (own, size) = (inputs[0].channels(), inputs[0].size());
        match *self {
            Self::Convolve { window, channels, .. } => (channels, window.output_size(size)),
            Self::Depthwise { window, .. } | Self::Peak(window) => (own, window.output_size(size)),
            Self::Gate { .. } | Self::Normalise { .. } | Self::Add => (own, size),
            Self::Flatten => (own, [1, size[1] / 2]),
            Self::Attend { .. } => (own / 3, size),
            Self::Classify(_) => (2, size),
            Self::Stack => {
                let channels = inputs.iter().map(|input| input.channels()).sum();
                (channels, inputs[inputs.len() - 1].size())
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activation {
    None,
    Relu,
    Gelu,
    Silu,
}

/// The pixels that make one of the output. Each pair is down, then across. Outside the picture
/// they are zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
}

impl Window {
    pub const PIXEL: Self = Self { size: [1, 1], stride: [1, 1] };

    pub fn area(self) -> usize {
        self.size[0] * self.size[1]
    }

    /// How far the first window reaches out of the picture.
    pub(super) fn margin(self) -> [usize; 2] {
        self.size.map(|side| (side - 1) / 2)
    }

    fn output_size(self, input: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| input[axis].div_ceil(self.stride[axis]))
    }
}

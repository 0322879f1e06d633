//! A convolutional network on the encoder's kernels, with neighbouring pixels in the lanes.

mod pixels;
mod planar;
mod windows;

use super::See;
use super::linear::Packed;
use super::simd::Simd;
use crate::compute::network::{Network, Node, Operation, Value};
use crate::compute::planes::Planes;

/// A network, with its matrices packed for one instruction set.
pub struct Model<S> {
    simd: S,
    nodes: Vec<(Node, Vec<Packed<S>>)>,
    /// For each value, the last node that reads it.
    last_use: Vec<usize>,
}

impl<S: Simd> Model<S> {
    pub fn new(simd: S, Network { nodes }: Network) -> Self {
        let mut last_use = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            node.inputs.iter().for_each(|input| last_use[input.0] = index);
        }
        let pack = |node: Node| {
            let packed = match &node.operation {
                Operation::Convolve { layers, .. } => {
                    layers.iter().map(|(linear, _)| Packed::new(simd, linear)).collect()
                }
                Operation::Classify(linear) => vec![Packed::new(simd, linear)],
                _ => Vec::new(),
            };
            (node, packed)
        };
        Self { simd, nodes: nodes.into_iter().map(pack).collect(), last_use }
    }

    fn apply(
        &self,
        (Node { operation, .. }, packed): &(Node, Vec<Packed<S>>),
        inputs: &[&Planes],
        output: &mut Planes,
    ) {
        let (simd, input) = (self.simd, inputs[0]);
        match operation {
            Operation::Convolve { window, layers, .. } => {
                let layers = packed.iter().zip(layers.iter().map(|&(_, activation)| activation));
                windows::convolve(simd, *window, layers, input, output);
            }
            Operation::Depthwise { window, weights, bias, activation } => {
                windows::depthwise(simd, *window, (weights, bias), *activation, input, output);
            }
            Operation::Peak(window) => windows::peak(simd, *window, input, output),
            Operation::Gate { squeeze, expand, least } => {
                planar::gate(squeeze, expand, *least, input, output);
            }
            Operation::Normalise { norm, epsilon } => {
                pixels::normalise(simd, norm, *epsilon, input, output);
            }
            Operation::Attend { heads } => pixels::attend(simd, *heads, input, output),
            Operation::Classify(_) => pixels::classify(simd, &packed[0], input, output),
            Operation::Flatten => planar::flatten(input, output),
            Operation::Add => planar::add(inputs, output),
            Operation::Stack => planar::stack(inputs, output),
        }
    }
}

impl<S: Simd> See for Model<S> {
    fn see(&self, picture: Planes) -> Planes {
        let mut values = vec![Some(picture)];
        // Fresh memory costs more than most operations do, so that of dead values is used again.
        let mut spare: Vec<Vec<f32>> = Vec::new();
        for (index, step @ (node, _)) in self.nodes.iter().enumerate() {
            let inputs: Vec<_> = node.inputs.iter().flat_map(|input| &values[input.0]).collect();
            let (channels, size) = node.operation.output_shape(&inputs);
            let mut output = Planes::in_place_of(spare.pop().unwrap_or_default(), channels, size);
            self.apply(step, &inputs, &mut output);
            for Value(dead) in node.inputs.iter().filter(|input| self.last_use[input.0] == index) {
                spare.extend(values[*dead].take().map(Planes::into_buffer));
            }
            values.push(Some(output));
        }
        values.pop().flatten().expect("nothing reads the last value")
    }
}

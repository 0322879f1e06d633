//! The parameters of an ONNX model, in the order in which it uses them.

use std::collections::HashMap;

use rten_onnx::onnx::{ModelProto, NodeProto, TensorProto};

use crate::compute::network::Window;

const BATCH_NORM_EPSILON: f32 = 1e-5;

/// A convolution, a matrix product or the gain of a norm, with all that is folded into it.
pub struct Filter {
    /// A row for each output.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub window: Window,
}

impl Filter {
    pub fn inputs(&self) -> usize {
        self.weights.len() / self.bias.len()
    }

    /// Makes each output `factor · output + offset`.
    pub fn rescale(&mut self, change: impl Fn(usize) -> (f32, f32)) {
        let inputs = self.inputs();
        for (index, (row, bias)) in self.weights.chunks_mut(inputs).zip(&mut self.bias).enumerate()
        {
            let (factor, offset) = change(index);
            row.iter_mut().for_each(|weight| *weight *= factor);
            *bias = *bias * factor + offset;
        }
    }
}

/// A model's filters, and its notes about itself.
pub fn read(bytes: &[u8]) -> Option<(Vec<Filter>, HashMap<String, String>)> {
    let ModelProto { graph, metadata_props, .. } = ModelProto::parse_buf(bytes).ok()?;
    let graph = graph?;
    let mut tensors: HashMap<&str, &TensorProto> = graph
        .initializer
        .iter()
        .filter_map(|tensor| Some((tensor.name.as_deref()?, tensor)))
        .collect();
    let mut filters: Vec<Filter> = Vec::new();
    for node in &graph.node {
        let own: Vec<_> = node.input.iter().filter_map(|name| tensors.get(&**name)).collect();
        let Some(&&tensor) = own.first() else { continue };
        let shape: Vec<usize> = tensor.dims.iter().map(|&side| side as usize).collect();
        let values = floats(tensor);
        let plain = |weights, outputs, window| Filter { weights, bias: vec![0.0; outputs], window };
        match (node.op_type.as_deref()?, &shape[..]) {
            ("Identity", _) => drop(tensors.insert(node.output.first()?, tensor)),
            ("Conv", &[outputs, _, height, width]) => {
                let window = Window { size: [height, width], stride: stride(node)? };
                filters.push(plain(values, outputs, window));
            }
            // An enlarging convolution is a product with an output for each place of each channel.
            ("MatMul" | "ConvTranspose", &[inputs, ..]) => {
                let outputs = values.len() / inputs;
                let column = |output| values.iter().skip(output).step_by(outputs).copied();
                filters.push(plain(
                    (0..outputs).flat_map(column).collect(),
                    outputs,
                    Window::PIXEL,
                ));
            }
            ("Mul", &[outputs @ (2..)]) => filters.push(plain(values, outputs, Window::PIXEL)),
            ("Add", [_, _, _, _] | [(2..)]) => {
                let filter = filters.last_mut()?;
                let places = filter.bias.len() / values.len();
                filter.rescale(|output| (1.0, values[output / places]));
            }
            ("BatchNormalization", _) => {
                let [offset, mean, variance] = [1, 2, 3].map(|at| own.get(at).map(|t| floats(t)));
                let (offset, mean, variance) = (offset?, mean?, variance?);
                filters.last_mut()?.rescale(|output| {
                    let factor = values[output] / (variance[output] + BATCH_NORM_EPSILON).sqrt();
                    (factor, offset[output] - mean[output] * factor)
                });
            }
            _ => {}
        }
    }
    let notes = metadata_props.into_iter().filter_map(|note| note.key.zip(note.value));
    Some((filters, notes.collect()))
}

fn floats(tensor: &TensorProto) -> Vec<f32> {
    tensor.raw_data.iter().flat_map(|bytes| bytemuck::pod_collect_to_vec(&bytes.borrow())).collect()
}

fn stride(node: &NodeProto) -> Option<[usize; 2]> {
    let strides = node.attribute.iter().find(|own| own.name.as_deref() == Some("strides"))?;
    Some(strides.ints.first_chunk()?.map(|stride| stride as usize))
}

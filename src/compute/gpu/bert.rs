//! BERT's forward pass, with the weights resident and texts packed end to end.

use std::sync::Mutex;

use wgpu::{Buffer, BufferSlice};

use super::job::Job;
use super::{Gpu, shader};
use crate::compute::weights::{Layer, Linear, Norm, Weights};

/// WebGPU's default limit on a binding, in words.
const MAX_BINDING: usize = 32 << 20;
/// Tokens and outputs in a workgroup of `linear.wgsl`.
const LINEAR_TILE: usize = 128;
/// Queries in a workgroup of `attention.wgsl`.
const QUERY_TILE: usize = 32;

/// What `linear.wgsl` does with each output.
#[derive(Clone, Copy)]
enum Finish {
    Store,
    Gelu,
    Add,
}

/// A model's weights on the device. The table of words stays behind, since it is large and a batch
/// needs little of it.
pub struct Model {
    positions: Buffer,
    embedding_norm: Buffer,
    layers: Vec<Layer<Product, Buffer>>,
    scratch: Mutex<Scratch>,
}

struct Product {
    inputs: usize,
    outputs: usize,
    /// For each four columns, a word from each row.
    weights: Buffer,
    /// Each row's scale, then each row's bias.
    terms: Buffer,
}

/// The activations. Submissions run in order, so all share them.
struct Scratch {
    tokens: usize,
    states: Buffer,
    context: Buffer,
    /// First the projections, and then the inside of the feed-forward network.
    wide: Buffer,
}

impl Model {
    pub fn upload(gpu: &Gpu, weights: &Weights) -> Self {
        let norm =
            |norm: &Norm| gpu.upload(&[&norm.gain, &norm.bias, &[weights.epsilon; 4][..]].concat());
        let product = |linear: &Linear| Product::upload(gpu, linear);
        Self {
            positions: gpu.upload(&weights.positions),
            embedding_norm: norm(&weights.embedding_norm),
            layers: weights.layers.iter().map(|layer| layer.map(product, norm)).collect(),
            scratch: Mutex::new(Scratch::new(gpu, weights, 0)),
        }
    }

    /// The most tokens in a batch.
    pub fn capacity(weights: &Weights) -> usize {
        (MAX_BINDING / widest(weights)).min(1 << 14)
    }

    /// Submits a batch at once. The future gives a row for each text.
    pub fn forward<'a>(
        &'a self,
        gpu: &'a Gpu,
        weights: &'a Weights,
        texts: &'a [Vec<u32>],
    ) -> impl Future<Output = Option<Vec<f32>>> + 'a {
        gpu.submit(move |job| self.record(job, weights, texts))
    }

    fn record(&self, job: &mut Job<'_>, weights: &Weights, texts: &[Vec<u32>]) -> Buffer {
        let gpu = job.gpu;
        let (width, attention, heads) = (weights.width(), weights.attention_width(), weights.heads);
        let batch = Batch::upload(gpu, weights, texts);
        let tokens = batch.tokens;
        let mut scratch = self.scratch.lock().expect("recording does not panic");
        if scratch.tokens < tokens {
            let room = tokens.next_power_of_two().min(Self::capacity(weights)).max(tokens);
            *scratch = Scratch::new(gpu, weights, room);
        }
        let bytes = |width: usize| ..(4 * tokens * width) as u64;
        let (states, context) =
            (scratch.states.slice(bytes(width)), scratch.context.slice(bytes(attention)));
        let projections = scratch.wide.slice(bytes(3 * attention));
        let inner = scratch.wide.slice(bytes(weights.inner_width()));

        let quads = [("QUADS", width / 4)];
        let embed = gpu.pipeline(shader!("embed"), &quads);
        let norm = gpu.pipeline(shader!("norm"), &quads);
        let attend = gpu
            .pipeline(shader!("attention"), &[("HEADS", heads), ("QUADS", attention / heads / 4)]);
        let pool =
            gpu.pipeline(shader!("pool"), &[quads[0], ("POOLING", weights.pooling as usize)]);

        job.run(&embed, &[batch.words.slice(..), self.positions.slice(..), states], [tokens, 1]);
        job.run(&norm, &[self.embedding_norm.slice(..), states], [tokens, 1]);
        let tiles = batch.tiles.slice(..);
        for layer in &self.layers {
            layer.query_key_value.record(job, states, projections, Finish::Store);
            job.run(&attend, &[tiles, projections, context], [batch.tile_count, heads]);
            layer.merge.record(job, context, states, Finish::Add);
            job.run(&norm, &[layer.attention_norm.slice(..), states], [tokens, 1]);
            layer.expand.record(job, states, inner, Finish::Gelu);
            layer.contract.record(job, inner, states, Finish::Add);
            job.run(&norm, &[layer.output_norm.slice(..), states], [tokens, 1]);
        }
        let pooled = gpu.buffer(batch.rows * width);
        job.run(&pool, &[batch.spans.slice(..), states, pooled.slice(..)], [batch.rows, 1]);
        pooled
    }
}

impl Product {
    fn upload(gpu: &Gpu, linear: &Linear) -> Self {
        let (inputs, outputs, matrix) = (linear.inputs(), linear.outputs(), &linear.weights);
        let words = (0..inputs / 4)
            .flat_map(|quad| (0..outputs).map(move |row| matrix.row(row).as_chunks::<4>().0[quad]));
        Self {
            inputs,
            outputs,
            weights: gpu.upload(&words.collect::<Vec<_>>()),
            terms: gpu.upload(&[&matrix.scales[..], &linear.bias].concat()),
        }
    }

    fn record(&self, job: &mut Job, input: BufferSlice, output: BufferSlice, finish: Finish) {
        let shape = [
            ("INPUT_QUADS", self.inputs / 4),
            ("OUTPUT_QUADS", self.outputs / 4),
            ("FINISH", finish as usize),
        ];
        let tokens = input.size() as usize / 4 / self.inputs;
        job.run(
            &job.gpu.pipeline(shader!("linear"), &shape),
            &[self.weights.slice(..), self.terms.slice(..), input, output],
            [self.outputs.div_ceil(LINEAR_TILE), tokens.div_ceil(LINEAR_TILE)],
        );
    }
}

impl Scratch {
    fn new(gpu: &Gpu, weights: &Weights, tokens: usize) -> Self {
        Self {
            tokens,
            states: gpu.buffer(tokens * weights.width()),
            context: gpu.buffer(tokens * weights.attention_width()),
            wide: gpu.buffer(tokens * widest(weights)),
        }
    }
}

fn widest(weights: &Weights) -> usize {
    weights.width().max(weights.inner_width()).max(3 * weights.attention_width())
}

/// The texts of one submission, in the layouts that the shaders declare.
struct Batch {
    tokens: usize,
    /// How many rows of output it gives.
    rows: usize,
    words: Buffer,
    spans: Buffer,
    tiles: Buffer,
    tile_count: usize,
}

impl Batch {
    fn upload(gpu: &Gpu, weights: &Weights, texts: &[Vec<u32>]) -> Self {
        let (mut words, mut spans, mut tiles) = (Vec::<u8>::new(), Vec::new(), Vec::new());
        let mut end = 0;
        for text in texts {
            for (position, &word) in weights.position_rows(text).zip(text) {
                let (row, scale) = weights.word(word);
                words.extend(scale.to_le_bytes());
                words.extend((position as u32).to_le_bytes());
                words.extend(bytemuck::cast_slice::<_, u8>(&row));
            }
            let start = end;
            end += text.len() as u32;
            spans.push(start as usize..end as usize);
            tiles.extend((start..end).step_by(QUERY_TILE).map(|first| [start, end, first]));
        }
        let pooled = weights.pooled(&spans).into_iter();
        let spans: Vec<_> = pooled.map(|span| [span.start as u32, span.end as u32]).collect();
        Self {
            tokens: end as usize,
            rows: spans.len(),
            words: gpu.upload(&words),
            spans: gpu.upload(&spans),
            tiles: gpu.upload(&tiles),
            tile_count: tiles.len(),
        }
    }
}

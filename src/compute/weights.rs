//! The parameters of a BERT encoder, and the int8 matrices that other models share with it.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Codes;

/// Every width is a multiple of this, so that no kernel has a ragged edge among the features.
pub const WIDTH_STEP: usize = 8;
/// The widest layer whose integer sums cannot overflow.
const MAX_WIDTH: usize = 8192;
/// The widest attention head that the GPU keeps in registers.
const MAX_HEAD_WIDTH: usize = 64;

/// A BERT encoder whose activation is GELU.
#[derive(Clone, Serialize, Deserialize)]
pub struct Weights {
    /// A row for each token of the vocabulary, or for its first.
    pub words: Matrix,
    /// The rows of the tokens after those.
    #[serde(skip)]
    pub rare_words: Option<Codes>,
    /// A row of `words.columns` values for each position.
    pub positions: Vec<f32>,
    /// Applied to the sum of word and position.
    pub embedding_norm: Norm,
    pub layers: Vec<Layer>,
    pub heads: usize,
    /// Added to the variance in every [`Norm`].
    pub epsilon: f32,
    pub pooling: Pooling,
    /// The token that parts two texts, if the model tells them apart. `positions` then has a second
    /// half, for the tokens after it.
    #[serde(skip)]
    pub separator: Option<u32>,
}

/// One transformer block.
#[derive(Clone, Serialize, Deserialize)]
pub struct Layer<L = Linear, N = Norm> {
    /// The three projections, stacked. Queries are scaled so that softmax is `2^(q·k)`, normalised.
    pub query_key_value: L,
    pub merge: L,
    /// Applied to the input plus the merged heads.
    pub attention_norm: N,
    pub expand: L,
    pub contract: L,
    /// Applied to the network's input plus its output.
    pub output_norm: N,
}

impl Layer {
    /// The same block in the form that one processor reads.
    pub fn map<L, N>(&self, pack: impl Fn(&Linear) -> L, norm: impl Fn(&Norm) -> N) -> Layer<L, N> {
        Layer {
            query_key_value: pack(&self.query_key_value),
            merge: pack(&self.merge),
            attention_norm: norm(&self.attention_norm),
            expand: pack(&self.expand),
            contract: pack(&self.contract),
            output_norm: norm(&self.output_norm),
        }
    }
}

/// `weights · x + bias`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Linear {
    /// A row for each output.
    pub weights: Matrix,
    pub bias: Vec<f32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Norm {
    pub gain: Vec<f32>,
    pub bias: Vec<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pooling {
    Mean,
    /// The first, which is `[CLS]`.
    First,
    /// The greatest value of each feature.
    Max,
    /// Each token keeps a row of its own.
    None,
}

/// Rows of int8, each with its own scale.
#[derive(Clone, Serialize, Deserialize)]
pub struct Matrix {
    pub(super) columns: usize,
    #[serde(with = "super::signed_bytes")]
    pub(super) values: Vec<i8>,
    pub(super) scales: Vec<f32>,
}

impl Matrix {
    /// Rounds rows of `columns` values each.
    pub fn quantise(values: &[f32], columns: usize) -> Self {
        let rows = values.chunks_exact(columns);
        let mut matrix = Self { columns, values: Vec::with_capacity(values.len()), scales: vec![] };
        for row in rows {
            let scale = row.iter().fold(0.0_f32, |peak, value| peak.max(value.abs())) / 127.0;
            matrix.values.extend(row.iter().map(|value| (value / scale).round() as i8));
            matrix.scales.push(scale);
        }
        matrix
    }

    pub(super) fn rows(&self) -> usize {
        self.scales.len()
    }

    pub(super) fn row(&self, index: usize) -> &[i8] {
        &self.values[index * self.columns..][..self.columns]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.rows().checked_mul(self.columns) == Some(self.values.len())
            && self.scales.iter().all(|scale| scale.is_finite())
    }
}

impl Linear {
    pub(super) fn inputs(&self) -> usize {
        self.weights.columns
    }

    pub(super) fn outputs(&self) -> usize {
        self.weights.rows()
    }

    /// The outputs for one input, which is not rounded.
    pub(super) fn apply(&self, input: &[f32]) -> impl Iterator<Item = f32> {
        let rows = self.weights.scales.iter().zip(&self.bias).enumerate();
        rows.map(|(row, (scale, bias))| dot(self.weights.row(row), input) * scale + bias)
    }

    pub(super) fn maps(&self, inputs: usize, outputs: usize) -> bool {
        self.weights.is_whole()
            && (self.inputs(), self.outputs(), self.bias.len()) == (inputs, outputs, outputs)
    }
}

/// Widens each group of features, such as a head, to a multiple of [`WIDTH_STEP`] with features of
/// zeros, which change nothing.
pub fn padded(values: &[f32], group: usize, per_feature: usize) -> impl Iterator<Item = f32> {
    let padding = (group.next_multiple_of(WIDTH_STEP) - group) * per_feature;
    let groups = values.chunks(group.saturating_mul(per_feature));
    groups.flat_map(move |values| values.iter().copied().chain(std::iter::repeat_n(0.0, padding)))
}

/// Summed in eight lanes, so that the compiler may vectorise it.
fn dot(weights: &[i8], input: &[f32]) -> f32 {
    let mut sums = [0.0; WIDTH_STEP];
    let (weights, input) = (weights.as_chunks::<WIDTH_STEP>().0, input.as_chunks::<WIDTH_STEP>().0);
    for (weights, input) in weights.iter().zip(input) {
        for lane in 0..WIDTH_STEP {
            sums[lane] += f32::from(weights[lane]) * input[lane];
        }
    }
    sums.iter().sum()
}

impl Weights {
    /// The length of a token's state, and of a text's vector.
    pub fn width(&self) -> usize {
        self.words.columns
    }

    pub fn max_tokens(&self) -> usize {
        self.positions.len() / self.width() / if self.separator.is_some() { 2 } else { 1 }
    }

    /// The row of [`Self::positions`] for each token of a text.
    pub(super) fn position_rows(&self, text: &[u32]) -> impl Iterator<Item = usize> + use<> {
        let separator = text.iter().position(|&token| Some(token) == self.separator);
        let (second, half) = (separator.map_or(text.len(), |at| at + 1), self.max_tokens());
        (0..second).chain(half + second..half + text.len())
    }

    /// The tokens that each row of output is made from, given those of each text.
    pub(super) fn pooled(&self, texts: &[Range<usize>]) -> Vec<Range<usize>> {
        match self.pooling {
            Pooling::None => texts.iter().cloned().flatten().map(|at| at..at + 1).collect(),
            _ => texts.to_vec(),
        }
    }

    pub fn vocabulary(&self) -> usize {
        self.words.rows() + self.rare_words.as_ref().map_or(0, Codes::rows)
    }

    /// The row of a token, and its scale.
    pub(super) fn word(&self, token: u32) -> (Cow<'_, [i8]>, f32) {
        let (token, whole) = (token as usize, self.words.rows());
        match self.rare_words.as_ref().filter(|_| token >= whole) {
            Some(rare) => {
                let row = Matrix::quantise(&rare.row(token - whole), self.width());
                (row.values.into(), row.scales[0])
            }
            None => (self.words.row(token).into(), self.words.scales[token]),
        }
    }

    /// The width of all heads together.
    pub(super) fn attention_width(&self) -> usize {
        self.layers[0].merge.inputs()
    }

    /// The width inside the feed-forward network.
    pub(super) fn inner_width(&self) -> usize {
        self.layers[0].expand.outputs()
    }

    /// Checks everything that the kernels rely on, and says what is wrong.
    pub fn check(&self) -> Result<(), String> {
        if self.layers.is_empty() || self.heads == 0 {
            return Err("it has no layers or no attention heads".into());
        }
        let (width, attention, inner) = (self.width(), self.attention_width(), self.inner_width());
        let head = attention / self.heads;
        let fits =
            |width: usize, most| (1..=most).contains(&width) && width.is_multiple_of(WIDTH_STEP);
        let widths_fit = [width, attention, inner].iter().all(|&width| fits(width, MAX_WIDTH));
        if !widths_fit || !fits(head, MAX_HEAD_WIDTH) {
            return Err(format!(
                "its widths must be multiples of {WIDTH_STEP}, at most {MAX_WIDTH} for a layer and \
                 {MAX_HEAD_WIDTH} for a head"
            ));
        }
        let norm_fits = |norm: &Norm| (norm.gain.len(), norm.bias.len()) == (width, width);
        let layer_fits = |layer: &Layer| {
            layer.query_key_value.maps(width, 3 * attention)
                && layer.merge.maps(attention, width)
                && layer.expand.maps(width, inner)
                && layer.contract.maps(inner, width)
                && norm_fits(&layer.attention_norm)
                && norm_fits(&layer.output_norm)
        };
        let whole = self.words.is_whole()
            && self.rare_words.as_ref().is_none_or(|rare| rare.has_width(width))
            && head * self.heads == attention
            && self.max_tokens() > 0
            && self.positions.len().is_multiple_of(width)
            && norm_fits(&self.embedding_norm)
            && self.layers.iter().all(layer_fits);
        if whole { Ok(()) } else { Err("its tensors do not fit together".into()) }
    }
}

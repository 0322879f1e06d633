//! From the tensors of a Hugging Face `BertModel`, `RobertaModel` or `XLMRobertaModel` to int8 weights.

use std::f32::consts::LOG2_E;

use half::{bf16, f16};
use itertools::Itertools;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use super::{not_understood, unusable};
use crate::compute::weights::{Layer, Linear, Matrix, Norm, Pooling, Weights, padded};
use crate::diagnostic::Result;

/// `config.json`, with the defaults of `BertConfig`.
#[derive(Deserialize)]
#[serde(default)]
pub struct Config {
    model_type: String,
    hidden_act: String,
    position_embedding_type: String,
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            model_type: "bert".into(),
            hidden_act: "gelu".into(),
            position_embedding_type: "absolute".into(),
            hidden_size: 768,
            num_attention_heads: 12,
            num_hidden_layers: 12,
            layer_norm_eps: 1e-12,
        }
    }
}

impl Config {
    /// Refuses a model that is not of this `architecture`, or that the kernels cannot run.
    pub fn parse(json: &[u8], architecture: &str) -> Result<Self> {
        let config: Self =
            serde_json::from_slice(json).map_err(|error| not_understood("config.json", error))?;
        let fault = if config.model_type != architecture {
            format!(
                "its architecture is {:?}, not {}",
                config.model_type,
                architecture.to_uppercase()
            )
        } else if !config.hidden_act.starts_with("gelu") {
            format!("its activation is {:?}, not GELU", config.hidden_act)
        } else if config.position_embedding_type != "absolute" {
            format!("its positions are {:?}, not absolute", config.position_embedding_type)
        } else if config.hidden_size == 0
            || !config.hidden_size.is_multiple_of(config.num_attention_heads)
        {
            "its heads do not divide its width".into()
        } else {
            return Ok(config);
        };
        Err(unusable(fault))
    }

    /// The architecture whose tensors it has.
    fn family(&self) -> &str {
        self.model_type.trim_start_matches("xlm-")
    }
}

pub struct Tensors<'a> {
    file: SafeTensors<'a>,
    config: &'a Config,
}

impl<'a> Tensors<'a> {
    pub fn open(bytes: &'a [u8], config: &'a Config) -> Result<Self> {
        let file = SafeTensors::deserialize(bytes)
            .map_err(|error| unusable(format!("its model.safetensors is damaged ({error})")))?;
        Ok(Self { file, config })
    }

    /// With a `separator`, the tokens after it have the second type.
    pub fn weights(
        &self,
        pooling: Pooling,
        max_tokens: usize,
        separator: Option<u32>,
    ) -> Result<Weights> {
        let (config, width) = (self.config, self.config.hidden_size);
        // RoBERTa counts positions from the id after that of its padding.
        let first = if config.family() == "roberta" { 2 } else { 0 };
        let plain = self.floats("embeddings.position_embeddings.weight")?;
        let plain = plain.iter().skip(first * width).take(max_tokens.saturating_mul(width));
        // Each type's embedding joins a copy of the positions'.
        let types = self.floats("embeddings.token_type_embeddings.weight")?;
        let positions = (types.chunks(width).take(if separator.is_some() { 2 } else { 1 }))
            .flat_map(|kind| plain.clone().zip(kind.iter().cycle()).map(|(a, b)| a + b));

        let weights = Weights {
            words: Matrix::quantise(&self.words()?, width),
            rare_words: None,
            positions: positions.collect(),
            embedding_norm: self.norm("embeddings")?,
            layers: (0..config.num_hidden_layers).map(|index| self.layer(index)).try_collect()?,
            heads: config.num_attention_heads,
            epsilon: config.layer_norm_eps,
            pooling,
            separator,
        };
        weights.check().map_err(unusable)?;
        Ok(weights)
    }

    /// A row for each token.
    pub fn words(&self) -> Result<Vec<f32>> {
        self.floats("embeddings.word_embeddings.weight")
    }

    fn layer(&self, index: usize) -> Result<Layer> {
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let width = self.config.hidden_size;
        let head = width / self.config.num_attention_heads;

        let (mut stacked, mut bias) = (Vec::new(), Vec::new());
        let query_factor = LOG2_E / (head as f32).sqrt();
        for (part, factor) in [("query", query_factor), ("key", 1.0), ("value", 1.0)] {
            let (rows, offsets) = self.dense(&name(&format!("attention.self.{part}")))?;
            stacked.extend(padded(&rows, head, width).map(|value| value * factor));
            bias.extend(padded(&offsets, head, 1).map(|value| value * factor));
        }
        let (merge, merge_bias) = self.dense(&name("attention.output.dense"))?;
        let feed_forward = |part| self.dense(&name(part)).map(|(rows, bias)| linear(&rows, bias));
        Ok(Layer {
            query_key_value: linear(&stacked, bias),
            merge: linear(&padded(&merge, head, 1).collect::<Vec<_>>(), merge_bias),
            attention_norm: self.norm(&name("attention.output"))?,
            expand: feed_forward("intermediate.dense")?,
            contract: feed_forward("output.dense")?,
            output_norm: self.norm(&name("output"))?,
        })
    }

    /// The rows and the bias of a linear layer.
    pub fn dense(&self, name: &str) -> Result<(Vec<f32>, Vec<f32>)> {
        Ok((self.floats(&format!("{name}.weight"))?, self.floats(&format!("{name}.bias"))?))
    }

    fn norm(&self, parent: &str) -> Result<Norm> {
        let part = |name: &str| self.floats(&format!("{parent}.LayerNorm.{name}"));
        // Checkpoints that began in TensorFlow keep its names.
        let gain = part("weight").or_else(|error| part("gamma").or(Err(error)))?;
        Ok(Norm { gain, bias: part("bias").or_else(|error| part("beta").or(Err(error)))? })
    }

    fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let prefixed = format!("{}.{name}", self.config.family());
        let tensor = self.file.tensor(name).or_else(|_| self.file.tensor(&prefixed));
        let tensor = tensor.map_err(|_| unusable(format!("it has no tensor {name}")))?;
        let bytes = tensor.data();
        let halves = bytes.as_chunks().0.iter().copied();
        let values: Vec<f32> = match tensor.dtype() {
            Dtype::F32 => bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
            Dtype::F16 => halves.map(|half| f16::from_le_bytes(half).to_f32()).collect(),
            Dtype::BF16 => halves.map(|half| bf16::from_le_bytes(half).to_f32()).collect(),
            other => return Err(unusable(format!("its tensor {name} holds {other}, not floats"))),
        };
        if values.is_empty() || !values.iter().all(|value| value.is_finite()) {
            return Err(unusable(format!("its tensor {name} is damaged")));
        }
        Ok(values)
    }
}

fn linear(rows: &[f32], bias: Vec<f32>) -> Linear {
    Linear { weights: Matrix::quantise(rows, rows.len().div_ceil(bias.len())), bias }
}

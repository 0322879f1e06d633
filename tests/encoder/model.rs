//! A tiny BERT of arbitrary weights, laid out as sentence-transformers saves one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use flowreader::Backend;
use flowreader::Result;
use flowreader::embed::{Encoder, ModelFiles, convert};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

/// Two heads of 12, which the kernels must pad.
pub const WIDTH: usize = 24;
const INNER: usize = 32;
const POSITIONS: usize = 64;

/// Each file by its path.
#[derive(Clone)]
pub struct Model(pub BTreeMap<String, Vec<u8>>);

impl Model {
    pub fn new() -> Self {
        let pieces = ('a'..='z').flat_map(|letter| [letter.to_string(), format!("##{letter}")]);
        let words = ["[UNK]", "[CLS]", "[SEP]"].map(String::from).into_iter().chain(pieces);
        let vocabulary: BTreeMap<String, usize> = words.zip(0..).collect();
        let config = json!({
            "model_type": "bert", "hidden_size": WIDTH, "num_attention_heads": 2, "num_hidden_layers": 1,
        });
        Self(BTreeMap::from([("model.safetensors".into(), tensors(vocabulary.len()))]))
            .with("config.json", config)
            .with("tokenizer.json", tokenizer(&vocabulary))
    }

    pub fn with(mut self, path: &str, content: Value) -> Self {
        self.0.insert(path.into(), content.to_string().into());
        self
    }

    pub fn save(&self, folder: &Path) {
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    pub fn encoder(&self, name: &str) -> Result<Encoder> {
        Encoder::load(&convert(name, self)?, Backend::cpu())
    }
}

impl ModelFiles for Model {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(path).cloned())
    }
}

fn tokenizer(vocabulary: &BTreeMap<String, usize>) -> Value {
    json!({
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
            "strip_accents": null, "lowercase": true,
        },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2] },
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": vocabulary,
        },
    })
}

fn tensors(words: usize) -> Vec<u8> {
    let mut shapes = Vec::new();
    for (name, rows) in [("word", words), ("position", POSITIONS), ("token_type", 2)] {
        shapes.push((format!("embeddings.{name}_embeddings.weight"), vec![rows, WIDTH]));
    }
    for (name, shape) in [
        ("embeddings.LayerNorm", &[WIDTH][..]),
        ("encoder.layer.0.attention.self.query", &[WIDTH, WIDTH]),
        ("encoder.layer.0.attention.self.key", &[WIDTH, WIDTH]),
        ("encoder.layer.0.attention.self.value", &[WIDTH, WIDTH]),
        ("encoder.layer.0.attention.output.dense", &[WIDTH, WIDTH]),
        ("encoder.layer.0.attention.output.LayerNorm", &[WIDTH]),
        ("encoder.layer.0.intermediate.dense", &[INNER, WIDTH]),
        ("encoder.layer.0.output.dense", &[WIDTH, INNER]),
        ("encoder.layer.0.output.LayerNorm", &[WIDTH]),
    ] {
        shapes.push((format!("{name}.weight"), shape.to_vec()));
        shapes.push((format!("{name}.bias"), vec![shape[0]]));
    }

    let mut noise = (0..).map(|index: u32| 0.3 * f64::from(index).powi(2).sin() as f32);
    let fill = |(name, shape): &(String, Vec<usize>)| {
        let centre = if name.ends_with("LayerNorm.weight") { 1.0 } else { 0.0 };
        let values = noise.by_ref().take(shape.iter().product());
        values.flat_map(|value| f32::to_le_bytes(centre + value)).collect()
    };
    let data: Vec<Vec<u8>> = shapes.iter().map(fill).collect();
    let views = (shapes.into_iter().zip(&data))
        .map(|((name, shape), data)| (name, TensorView::new(Dtype::F32, shape, data).unwrap()));
    safetensors::serialize(views, None).unwrap()
}

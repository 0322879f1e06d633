//! Tokens to vectors, on whichever back end serves.

use std::sync::OnceLock;

use super::cpu::{self, Forward};
use super::weights::Weights;
use super::{Backend, Vectors, in_parallel};

/// Tokens in a batch on the CPU: enough to fill the lanes, few enough to stay in cache.
const CPU_BATCH: usize = 512;

/// A BERT model on a back end.
pub struct Bert {
    weights: Weights,
    backend: Backend,
    on_cpu: OnceLock<Box<dyn Forward>>,
}

impl Bert {
    /// Nothing is packed or uploaded until it is needed.
    ///
    /// # Errors
    /// With the reason, if the kernels cannot run these weights.
    pub fn new(weights: Weights, backend: Backend) -> Result<Self, String> {
        weights.check()?;
        Ok(Self { weights, backend, on_cpu: OnceLock::new() })
    }

    /// The length of its vectors.
    pub fn width(&self) -> usize {
        self.weights.width()
    }

    /// The most tokens in one text.
    pub fn max_tokens(&self) -> usize {
        self.weights.max_tokens()
    }

    /// Where it runs.
    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// A vector for each text.
    ///
    /// # Errors
    /// With the reason, if a text is empty or too long, or has a token that the model lacks.
    pub async fn encode(&self, texts: &[Vec<u32>]) -> Result<Vectors, String> {
        let known = |&token: &u32| (token as usize) < self.weights.vocabulary();
        let fits = |text: &Vec<u32>| {
            (1..=self.max_tokens()).contains(&text.len()) && text.iter().all(known)
        };
        if !texts.iter().all(fits) {
            return Err("its tokenizer does not fit its weights".into());
        }
        let mut vectors = Vectors::new(self.width());
        self.encode_on_cpu(texts, &mut vectors);
        Ok(vectors)
    }

    fn encode_on_cpu(&self, texts: &[Vec<u32>], vectors: &mut Vectors) {
        let weights = &self.weights;
        let model = self.on_cpu.get_or_init(|| cpu::fastest().prepare(weights));
        let encode = |batch: &&[Vec<u32>]| {
            Vectors::from_rows(
                weights.width(),
                model.forward(weights, batch).chunks(weights.width()),
            )
        };
        for batch in in_parallel(&batches(texts, CPU_BATCH), encode) {
            vectors.extend(batch.iter());
        }
    }
}

/// Runs of texts with at most `budget` tokens, or of one longer text.
fn batches(mut texts: &[Vec<u32>], budget: usize) -> Vec<&[Vec<u32>]> {
    let mut batches = Vec::new();
    while !texts.is_empty() {
        let mut tokens = 0;
        let fitting = texts.iter().take_while(|text| {
            tokens += text.len();
            tokens <= budget
        });
        let (batch, rest) = texts.split_at(fitting.count().max(1));
        batches.push(batch);
        texts = rest;
    }
    batches
}

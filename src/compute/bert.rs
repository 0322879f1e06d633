//! Tokens to vectors, on whichever back end serves.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::cpu::Forward;
use super::gpu::{self, Gpu};
use super::weights::Weights;
use super::{Backend, Preference, Vectors, in_parallel};

/// Tokens in a batch on the CPU: enough to fill the lanes, few enough to stay in cache.
const CPU_BATCH: usize = 512;
/// Tokens in the first batch on the GPU, and the fewest that `auto` sends there.
const GPU_BATCH: usize = 512;
/// Batches on the GPU are sized to take this long, so that the screen can be drawn between them.
const GPU_BATCH_SECONDS: f64 = 0.03;

pub struct Bert {
    weights: Weights,
    pub backend: Backend,
    on_cpu: OnceLock<Box<dyn Forward>>,
    on_gpu: OnceLock<gpu::Model>,
    /// The tokens in its next batch.
    gpu_batch: AtomicUsize,
}

impl Bert {
    /// Nothing is packed or uploaded until it is needed.
    pub fn new(weights: Weights, backend: Backend) -> Result<Self, String> {
        weights.check()?;
        let (on_cpu, on_gpu) = Default::default();
        Ok(Self { weights, backend, on_cpu, on_gpu, gpu_batch: GPU_BATCH.into() })
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// A vector for each text, unless one is empty or too long, or has a token that the model lacks.
    pub async fn encode(&self, texts: &[Vec<u32>]) -> Result<Vectors, String> {
        let width = self.weights.width();
        Ok(Vectors::from_rows(width, self.rows(texts).await?.chunks(width)))
    }

    /// The same before it is rounded: the pooled states, one row after another.
    pub async fn rows(&self, texts: &[Vec<u32>]) -> Result<Vec<f32>, String> {
        let known = |&token: &u32| (token as usize) < self.weights.vocabulary();
        let lengths = 1..=self.weights.max_tokens();
        let fits = |text: &Vec<u32>| lengths.contains(&text.len()) && text.iter().all(known);
        if !texts.iter().all(fits) {
            return Err("its tokenizer does not fit its weights".into());
        }
        let is_large = tokens(texts) >= GPU_BATCH;
        if is_large {
            self.race().await;
        }
        let (mut rows, done) = match self.backend.gpu(is_large) {
            Some(gpu) => self.encode_on_gpu(gpu, texts).await,
            None => (Vec::new(), 0),
        };
        rows.extend(self.encode_on_cpu(&texts[done..]).into_iter().flatten());
        Ok(rows)
    }

    /// Under `auto`, times both processors once. Many cores can outrun a small GPU.
    async fn race(&self) {
        let backend = &self.backend;
        let is_open =
            backend.preference == Preference::Auto && backend.gpu_is_faster.get().is_none();
        let Some(gpu) = backend.gpu(true).filter(|_| is_open) else { return };
        let length = self.weights.max_tokens().min(128);
        let trial = |tokens: usize| vec![vec![0; length]; tokens / length];
        let (for_gpu, for_cpu) = (trial(4 * GPU_BATCH), trial(threads() * CPU_BATCH));

        // The first round compiles, packs and finds the size of a batch. The second counts.
        let mut rates = [0.0; 2];
        for _ in 0..2 {
            let start = seconds();
            let on_gpu = self.encode_on_gpu(gpu, &for_gpu).await.1;
            let middle = seconds();
            self.encode_on_cpu(&for_cpu);
            let on_cpu = for_cpu.len() * (1 + backend.spare_workers as usize);
            rates = [on_gpu as f64 / (middle - start), on_cpu as f64 / (seconds() - middle)];
        }
        backend.gpu_is_faster.get_or_init(|| rates[0] > rates[1]);
    }

    /// The rows of the texts up to where the device fails, and how many texts those are.
    async fn encode_on_gpu(&self, gpu: &Gpu, mut texts: &[Vec<u32>]) -> (Vec<f32>, usize) {
        let weights = &self.weights;
        let model = self.on_gpu.get_or_init(|| gpu::Model::upload(gpu, weights));
        let (mut all, mut done) = (Vec::new(), 0);
        let mut submitted = VecDeque::new();
        let mut start = seconds();
        loop {
            // The device works on one batch while the other is prepared or read.
            while submitted.len() < 2 && !texts.is_empty() {
                let batch = take_batch(&mut texts, self.gpu_batch.load(Relaxed));
                submitted.push_back((batch, model.forward(gpu, weights, batch)));
            }
            let Some((batch, rows)) = submitted.pop_front() else { return (all, done) };
            let Some(rows) = rows.await else { return (all, done) };
            all.extend(rows);
            done += batch.len();

            let elapsed = seconds() - std::mem::replace(&mut start, seconds());
            let ideal = (tokens(batch) as f64 * GPU_BATCH_SECONDS / elapsed) as usize;
            let last = self.gpu_batch.load(Relaxed);
            let next = ideal.clamp(last / 2, last * 2).max(GPU_BATCH / 2);
            self.gpu_batch.store(next.min(gpu::Model::capacity(weights)), Relaxed);
        }
    }

    /// The rows of each batch.
    fn encode_on_cpu(&self, mut texts: &[Vec<u32>]) -> Vec<Vec<f32>> {
        let weights = &self.weights;
        // A few texts are still worth sharing among the cores.
        let size = tokens(texts).div_ceil(threads()).min(CPU_BATCH);
        let batches =
            std::iter::from_fn(|| (!texts.is_empty()).then(|| take_batch(&mut texts, size)));
        let (on_cpu, instructions) = (&self.on_cpu, self.backend.instruction_set());
        in_parallel(&batches.collect::<Vec<_>>(), |batch| {
            let model = on_cpu.get_or_init(|| instructions.prepare(weights));
            model.forward(weights, batch)
        })
    }
}

fn threads() -> usize {
    #[cfg(target_family = "wasm")]
    return 1;
    #[cfg(not(target_family = "wasm"))]
    rayon::current_num_threads()
}

fn tokens(texts: &[Vec<u32>]) -> usize {
    texts.iter().map(Vec::len).sum()
}

/// Removes the first texts, of at most `budget` tokens, or else one longer text.
fn take_batch<'a>(texts: &mut &'a [Vec<u32>], budget: usize) -> &'a [Vec<u32>] {
    let mut tokens = 0;
    let fitting = texts.iter().take_while(|text| {
        tokens += text.len();
        tokens <= budget
    });
    let (batch, rest) = texts.split_at(fitting.count().max(1));
    *texts = rest;
    batch
}

/// A clock for durations.
fn seconds() -> f64 {
    #[cfg(target_family = "wasm")]
    return js_sys::Date::now() / 1000.0;
    #[cfg(not(target_family = "wasm"))]
    std::time::UNIX_EPOCH.elapsed().map_or(0.0, |time| time.as_secs_f64())
}

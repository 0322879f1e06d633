//! The forward pass, on every instruction set and on the GPU.

use std::sync::LazyLock;

use super::reference::{self, VOCABULARY, dot};
use super::{Random, forced_gpu};
use crate::compute::weights::{Pooling, Weights};
use crate::compute::{Backend, Bert, Preference, cpu, gpu};

struct Case {
    weights: Weights,
    texts: Vec<Vec<u32>>,
    expected: Vec<Vec<f32>>,
}

/// Widths and lengths on each side of every tile: 4, 8, 16, 32 and 128.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut random = Random::new();
    let cases: [(_, _, _, &[usize]); 5] = [
        ([24, 8, 40], 2, Pooling::Mean, &[1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 129]),
        ([136, 32, 120], 2, Pooling::Max, &[127]),
        ([128, 64, 264], 1, Pooling::First, &[64, 63, 1]),
        ([32, 24, 16], 3, Pooling::Max, &[1, 128]),
        ([32, 16, 48], 2, Pooling::None, &[65, 1, 60, 64]),
    ];
    let case = |(widths, heads, pooling, lengths): (_, _, _, &[usize])| {
        let weights = reference::model(&mut random, widths, heads, pooling);
        let text = |&length: &usize| (0..length).map(|_| random.below(VOCABULARY)).collect();
        let texts: Vec<Vec<u32>> = lengths.iter().map(text).collect();
        let rows: Vec<_> =
            texts.iter().flat_map(|text| reference::encode(&weights, text)).collect();
        let expected = rows.chunks(weights.width()).map(<[f32]>::to_vec).collect();
        Case { weights, texts, expected }
    };
    cases.into_iter().map(case).collect()
});

impl Case {
    /// The greatest distance of a row from the reference's, as a share of its length.
    fn error(&self, rows: &[f32]) -> f32 {
        assert_eq!(rows.len(), self.expected.len() * self.weights.width());
        assert!(rows.iter().all(|value| value.is_finite()));
        let error = |(row, expected): (&[f32], &Vec<f32>)| {
            let difference: Vec<_> = row.iter().zip(expected).map(|(a, b)| a - b).collect();
            (dot(&difference, &difference) / dot(expected, expected)).sqrt()
        };
        rows.chunks(self.weights.width()).zip(&self.expected).map(error).fold(0.0, f32::max)
    }
}

pub async fn every_instruction_set_matches_the_reference() {
    for set in cpu::available() {
        for case @ Case { weights, texts, .. } in &*CASES {
            let error = case.error(&set.prepare(weights).forward(weights, texts));
            let allowed = if set.name() == "portable SIMD" { 0.004 } else { 0.05 };
            assert!(error < allowed, "{} is off by {error}", set.name());
        }
    }
}

pub async fn a_vector_does_not_depend_on_its_batch() {
    let Case { weights, texts, .. } = &CASES[0];
    for set in cpu::available() {
        let model = set.prepare(weights);
        let alone: Vec<_> = texts.chunks(1).flat_map(|text| model.forward(weights, text)).collect();
        assert_eq!(model.forward(weights, texts), alone, "{}", set.name());
    }
}

pub async fn the_gpu_matches_the_reference() {
    let backend = forced_gpu().await;
    let gpu = backend.gpu(true).unwrap();
    for case @ Case { weights, texts, .. } in &*CASES {
        let rows = gpu::Model::upload(gpu, weights).forward(gpu, weights, texts).await;
        assert_eq!(gpu.fault(), None);
        let error = case.error(&rows.unwrap());
        assert!(error < 1e-4, "off by {error}");
    }
}

fn many_texts() -> Vec<Vec<u32>> {
    CASES[0].texts.iter().cycle().take(90).cloned().collect()
}

async fn encode_checked(bert: &Bert) {
    let vectors = bert.encode(&many_texts()).await.unwrap();
    assert_eq!(vectors.len(), 90);
    for (vector, expected) in vectors.iter().zip(CASES[0].expected.iter().cycle()) {
        assert!(dot(&vector.to_f32(), expected) > 0.998 * dot(expected, expected).sqrt());
    }
}

pub async fn many_batches_keep_their_order() {
    for backend in [Backend::cpu(), forced_gpu().await] {
        encode_checked(&Bert::new(CASES[0].weights.clone(), backend.clone()).unwrap()).await;
        assert_eq!(backend.warning(), None);
    }
}

pub async fn the_cpu_takes_over_from_a_lost_device() {
    let backend = forced_gpu().await;
    let bert = Bert::new(CASES[0].weights.clone(), backend.clone()).unwrap();
    encode_checked(&bert).await;
    backend.gpu(true).unwrap().lose();
    encode_checked(&bert).await;
    assert!(backend.describe().starts_with("CPU"));
    assert!(backend.warning().unwrap().message.contains("the CPU has taken over"));
}

pub async fn auto_drops_a_gpu_that_the_cpu_outruns() {
    let mut backend = forced_gpu().await.against_workers(1_000_000);
    backend.preference = Preference::Auto;
    assert!(backend.is_gpu());
    encode_checked(&Bert::new(CASES[0].weights.clone(), backend.clone()).unwrap()).await;
    assert!(!backend.is_gpu());
    assert_eq!(backend.warning(), None);
}

pub async fn refuses_tokens_and_weights_that_do_not_fit() {
    let bert = Bert::new(CASES[0].weights.clone(), Backend::cpu()).unwrap();
    for text in [vec![], vec![VOCABULARY as u32], vec![0; 131]] {
        assert!(bert.encode(&[text]).await.is_err());
    }
    let mut weights = CASES[0].weights.clone();
    weights.layers[1].contract.bias.pop();
    assert!(Bert::new(weights, Backend::cpu()).is_err());
}

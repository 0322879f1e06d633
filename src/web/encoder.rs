//! The encoder, for workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::compute::{Backend, Preference};
use crate::diagnostic::{Result, Warning};
use crate::embed::{self, Role};

/// Where an encoder runs.
#[derive(Serialize, Tsify)]
pub struct Processor {
    gpu: bool,
    description: String,
    warning: Option<Warning>,
}

/// A sentence encoder.
#[wasm_bindgen]
pub struct Encoder(embed::Encoder);

#[wasm_bindgen]
impl Encoder {
    /// Reads a model file. `auto` keeps the GPU only if it is faster than `workers` copies on the
    /// CPU would be.
    pub async fn load(model: Vec<u8>, backend: Ts<Preference>, workers: u32) -> Result<Self> {
        let backend = Backend::select(from_js(&backend)?).await;
        Ok(Self(embed::Encoder::load(&model, backend.against_workers(workers))?))
    }

    /// The integers of each text's vector, one row after another.
    pub async fn encode(&self, texts: Vec<String>, role: Ts<Role>) -> Result<js_sys::Int8Array> {
        let vectors = self.0.encode(&texts, from_js(&role)?).await?;
        Ok(vectors.values().into())
    }

    /// Where it runs now.
    pub fn processor(&self) -> Result<Ts<Processor>> {
        let backend = self.0.backend();
        let (gpu, description) = (backend.is_gpu(), backend.describe());
        to_js(&Processor { gpu, description, warning: backend.warning() })
    }
}

/// The names of the kernels' checks.
#[cfg(feature = "kernel-checks")]
#[wasm_bindgen]
pub fn kernel_checks() -> Vec<String> {
    crate::compute::checks::NAMES.iter().map(|&name| name.to_owned()).collect()
}

/// Runs one of them, and traps if it fails.
#[cfg(feature = "kernel-checks")]
#[wasm_bindgen]
pub async fn run_kernel_check(name: String) {
    crate::compute::checks::run(&name).await;
}

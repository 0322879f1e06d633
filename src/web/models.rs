//! The encoder, the reader and OCR, for workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::compute::{Backend, Pair, Preference, Reading};
use crate::diagnostic::{Result, Warning};
use crate::embed::{self, Role};
use crate::engine::ingest;
use crate::ocr::{self, Sheet};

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

/// One of the reader's models.
#[wasm_bindgen]
pub struct Reader {
    model: embed::Reader,
    backend: Backend,
}

#[wasm_bindgen]
impl Reader {
    /// Reads a model file as [`Encoder::load`] does, and spares the first question all setting up.
    pub async fn load(model: Vec<u8>, backend: Ts<Preference>, workers: u32) -> Result<Self> {
        let backend = Backend::select(from_js(&backend)?).await.against_workers(workers);
        let loaded = embed::Reader::load(&model, backend.clone())?;
        // WASM never gives memory back, so the packed weights should take the file's place.
        drop(model);
        let pair = |words| Pair { question: "Why?".to_owned(), text: "so ".repeat(words) };
        // A small call packs the weights for the CPU. A large one uploads them, and times the GPU.
        loaded.read(&[pair(1)]).await?;
        if backend.is_gpu() {
            loaded.read(&vec![pair(200); 3]).await?;
        }
        Ok(Self { model: loaded, backend })
    }

    /// A reading of each pair.
    pub async fn read(&self, pairs: Vec<Ts<Pair>>) -> Result<Vec<Ts<Reading>>> {
        let pairs = pairs.iter().map(from_js).collect::<Result<Vec<_>>>()?;
        self.model.read(&pairs).await?.iter().map(to_js).collect()
    }

    /// Whether large calls go to the GPU now.
    pub fn is_on_gpu(&self) -> bool {
        self.backend.is_gpu()
    }
}

/// The models that read text from pixels.
#[wasm_bindgen]
pub struct Ocr(ocr::Ocr);

#[wasm_bindgen]
impl Ocr {
    /// Reads the model file, and the file of each other script.
    #[wasm_bindgen(constructor)]
    pub fn load(model: &[u8], scripts: Vec<js_sys::Uint8Array>) -> Result<Self> {
        let scripts: Vec<_> = scripts.iter().map(js_sys::Uint8Array::to_vec).collect();
        ocr::Ocr::load(model, &scripts, &Backend::cpu()).map(Self)
    }

    /// From a `PdfFile`'s sheet to the message that ingestion waits for.
    pub fn read(&self, sheet: Vec<u8>) -> Result<Vec<u8>> {
        Ok(ingest::encode(&self.0.read(&Sheet::from_bytes(sheet)?)))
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

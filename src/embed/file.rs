//! The model file: everything that an encoder needs, with a version and a checksum.

use serde::{Deserialize, Serialize};

use super::unusable;
use crate::compute::weights::Weights;
use crate::diagnostic::Result;

const MAGIC: [u8; 4] = *b"FREN";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct ModelFile {
    pub id: String,
    /// In the canonical form of `tokenizer.json`.
    pub tokenizer: String,
    pub preparation: Preparation,
    pub weights: Weights,
}

/// What is done to a text before it is tokenised.
#[derive(Serialize, Deserialize)]
pub struct Preparation {
    pub query_prefix: String,
    pub passage_prefix: String,
    pub lower_case: bool,
}

impl ModelFile {
    pub fn write(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("a model is plain data");
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let Some(&[MAGIC, version, checksum]) = bytes.as_chunks().0.first_chunk() else {
            return Err(unusable("its file is not a FlowReader model"));
        };
        let (version, body) = (u32::from_le_bytes(version), &bytes[12..]);
        if version != VERSION {
            let reason =
                format!("its file has version {version}, and this release reads {VERSION}");
            return Err(unusable(reason));
        }
        let whole = crc32fast::hash(body) == u32::from_le_bytes(checksum);
        let model = whole.then(|| postcard::from_bytes(body).ok()).flatten();
        model.ok_or_else(|| unusable("its file is damaged"))
    }
}

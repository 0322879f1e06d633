//! A model's file: all that it needs, with a version and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::unusable;
use crate::diagnostic::Result;

const VERSION: u32 = 1;

/// `magic` tells the kinds of model apart.
pub fn write(magic: [u8; 4], model: &impl Serialize) -> Vec<u8> {
    let body = postcard::to_stdvec(model).expect("a model is plain data");
    [&magic[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

pub fn read<T: DeserializeOwned>(magic: [u8; 4], bytes: &[u8]) -> Result<T> {
    read_with::<T, ()>(magic, bytes).map(|(model, _)| model)
}

/// A model and, if it was written as the first of a pair, the second.
pub fn read_with<T: DeserializeOwned, More: DeserializeOwned>(
    magic: [u8; 4],
    bytes: &[u8],
) -> Result<(T, Option<More>)> {
    let header = bytes.as_chunks().0.first_chunk().filter(|[own, _, _]| *own == magic);
    let Some(&[_, version, checksum]) = header else {
        return Err(unusable("its file is not a FlowReader model"));
    };
    let (version, body) = (u32::from_le_bytes(version), &bytes[12..]);
    if version != VERSION {
        let reason = format!("its file has version {version}, and this release reads {VERSION}");
        return Err(unusable(reason));
    }
    let whole = crc32fast::hash(body) == u32::from_le_bytes(checksum);
    let parts = || match postcard::take_from_bytes(body).ok()? {
        (model, []) => Some((model, None)),
        (model, more) => Some((model, Some(postcard::from_bytes(more).ok()?))),
    };
    let model = whole.then(parts).flatten();
    model.ok_or_else(|| unusable("its file is damaged"))
}

//! Serde for `Vec<i8>` as one block of bytes, where the default visits each element.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserializer, Serializer};

pub fn serialize<S: Serializer>(values: &[i8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<i8>, D::Error> {
    deserializer.deserialize_bytes(SignedBytes)
}

struct SignedBytes;

impl Visitor<'_> for SignedBytes {
    type Value = Vec<i8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<i8>, E> {
        Ok(bytemuck::cast_slice(bytes).to_vec())
    }
}

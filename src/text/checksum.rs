//! CRC-32, which hashes terms and guards stored bytes.

#[cfg(any(feature = "full", not(target_family = "wasm")))]
pub use crc32fast::hash as crc32;

/// The widget works bit by bit, since the faster way takes 16 kB of tables that do not compress.
#[cfg(all(not(feature = "full"), target_family = "wasm"))]
pub fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

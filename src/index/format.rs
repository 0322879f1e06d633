//! Stored bytes: a magic number, a version, a CRC-32 of the content, and the content as postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostic::{Code, Error, Result};
use crate::text::crc32;

/// A kind of file that can be made again from its source, so that only one version is read.
#[derive(Debug, Clone, Copy)]
pub struct Format {
    /// What messages call it.
    pub name: &'static str,
    pub magic: [u8; 4],
    /// The version that is written and read.
    pub version: u32,
}

impl Format {
    pub fn write(&self, value: &impl Serialize) -> Vec<u8> {
        let content = postcard::to_stdvec(value).expect("stored types have known lengths");
        let checksum = crc32(&content);
        [&self.magic[..], &self.version.to_le_bytes(), &checksum.to_le_bytes(), &content].concat()
    }

    /// Refuses bytes that are damaged or of another version.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let (header, content) = bytes.split_at_checked(12).ok_or_else(|| self.damaged())?;
        let &[magic, version, checksum] = header.as_chunks().0 else { return Err(self.damaged()) };
        let version = u32::from_le_bytes(version);
        if magic == self.magic && version != self.version {
            let age = if version > self.version { "a newer" } else { "an older" };
            let message = format!("The {} was written by {age} release.", self.name);
            return Err(Error::new(Code::BadStoredData, message));
        }
        if magic != self.magic || u32::from_le_bytes(checksum) != crc32(content) {
            return Err(self.damaged());
        }
        postcard::from_bytes(content).map_err(|_| self.damaged())
    }

    pub fn damaged(&self) -> Error {
        Error::new(Code::BadStoredData, format!("The {} is damaged.", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { name: "note", magic: *b"NOTE", version: 2 };

    #[test]
    fn names_the_reason_for_a_refusal() {
        let bytes = FORMAT.write(&"text");
        let read =
            |format: Format, bytes: &[u8]| format.read::<String>(bytes).map_err(|e| e.message);
        assert_eq!(read(FORMAT, &bytes).unwrap(), "text");
        assert!(read(Format { version: 1, ..FORMAT }, &bytes).unwrap_err().contains("newer"));
        for end in 0..bytes.len() {
            assert_eq!(read(FORMAT, &bytes[..end]).unwrap_err(), "The note is damaged.");
        }
    }
}

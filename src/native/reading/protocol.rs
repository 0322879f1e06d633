//! What the CLI and its child process say to each other, over the child's standard streams.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::document::Rect;
use crate::pdf::Info;

/// The parent sends a frame with the file, one with the password, and then requests. The child
/// answers the password with a `Result<Opened>`, and each request with the `Result` named here.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// For a `PageLayout`.
    LayOut { page: u32, ocr: Option<String> },
    /// For the bytes of a PPM image.
    RenderForOcr { page: u32 },
    /// For the bytes of a JPEG.
    Crop { page: u32, region: Option<Rect>, pixels: u32 },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Opened {
    pub info: Info,
    pub needed_password: bool,
}

pub fn write_frame(output: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    output.write_all(bytes)?;
    output.flush()
}

pub fn read_frame(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let mut bytes = Vec::with_capacity(length.min(crate::pdf::MAX_FILE_BYTES) as usize);
    if (input.take(length).read_to_end(&mut bytes)? as u64) < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

pub fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    write_frame(output, &postcard::to_stdvec(message).map_err(io::Error::other)?)
}

pub fn decode<T: DeserializeOwned>(frame: &[u8]) -> io::Result<T> {
    postcard::from_bytes(frame).map_err(io::Error::other)
}

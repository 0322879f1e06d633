//! The local models on the command line: finding, caching, exporting and running them.

mod commands;
mod export;
mod reader;
mod source;

use clap::Args;

pub use self::commands::{EmbedArgs, embed};
pub use self::export::{ExportEncoderArgs, ExportReaderArgs, export_encoder, export_reader, write};
pub use self::reader::Readers;
use self::source::Source;
pub use self::source::agent;
use super::cache::{Cache, Key, Shelf};
use crate::compute::{Backend, Preference};
use crate::diagnostic::Result;
use crate::embed::{Encoder, convert};
use crate::index::EncoderTag;

pub const DEFAULT_ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";

/// Which encoder runs, and where.
#[derive(Debug, Clone, Args)]
pub struct EncoderArgs {
    /// A BERT sentence encoder, by its name on the model hub or as a folder, or `none`
    #[arg(long, value_name = "none|NAME|FOLDER", default_value = DEFAULT_ENCODER)]
    pub encoder: String,
    /// Where the encoder and the solvers run
    #[arg(long, value_enum, default_value_t)]
    pub backend: Preference,
}

/// The chosen encoder, or `None` for `none`. A hub's model is downloaded on first use.
pub fn load(args: &EncoderArgs, cache: &Cache, backend: &Backend) -> Result<Option<Encoder>> {
    if args.encoder == "none" {
        return Ok(None);
    }
    open(&args.encoder, cache, backend).map(|(encoder, _)| Some(encoder))
}

/// What an index records of an encoder.
pub fn tag(encoder: &Encoder) -> EncoderTag {
    EncoderTag { id: encoder.id().to_owned(), english_only: encoder.english_only() }
}

/// The encoder and its model file.
fn open(name: &str, cache: &Cache, backend: &Backend) -> Result<(Encoder, Vec<u8>)> {
    let source = Source::named(name)?;
    let load = |bytes: &[u8]| Encoder::load(bytes, backend.clone());
    cached(&source.key(), cache, || convert(&source.name(), &source), load)
}

/// A model and its file. A cached file that does not load is made again.
pub fn cached<T>(
    key: &Key,
    cache: &Cache,
    convert: impl FnOnce() -> Result<Vec<u8>>,
    load: impl Fn(&[u8]) -> Result<T>,
) -> Result<(T, Vec<u8>)> {
    if let Some(bytes) = cache.get(Shelf::Encoders, key)
        && let Ok(model) = load(&bytes)
    {
        return Ok((model, bytes));
    }
    let bytes = convert()?;
    let model = load(&bytes)?;
    cache.put(Shelf::Encoders, key, &bytes);
    Ok((model, bytes))
}

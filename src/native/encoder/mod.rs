//! The local models on the command line: finding, caching, exporting and running them.

mod commands;
mod export;
mod reader;
mod source;

use std::cell::OnceCell;

use clap::Args;

pub use self::commands::{EmbedArgs, embed};
pub use self::export::{ExportEncoderArgs, ExportReaderArgs, export_encoder, export_reader, write};
pub use self::reader::Readers;
use self::source::Source;
pub use self::source::agent;
use super::cache::{Cache, Key, Shelf};
use super::terminal::warn;
use crate::compute::{Backend, Preference};
use crate::diagnostic::{Error, Result};
use crate::embed::{Encoder, convert, convert_compact};
use crate::index::{EncoderTag, Family};

pub const DEFAULT_ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// It joins the default one for other languages. An encoder that the user names serves them all.
const MULTILINGUAL_ENCODER: &str = "ibm-granite/granite-embedding-107m-multilingual";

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

/// The encoders that `--encoder` stands for. A hub's model is downloaded on first use.
pub struct Encoders<'a> {
    name: &'a str,
    cache: &'a Cache,
    pub backend: Backend,
    /// The named one, and the multilingual one.
    loaded: [OnceCell<Result<Option<Encoder>>>; 2],
}

impl<'a> Encoders<'a> {
    pub fn new(name: &'a str, cache: &'a Cache, backend: Backend) -> Self {
        Self { name, cache, backend, loaded: Default::default() }
    }

    /// That of a family, unless the name is `none`. Questions work without a default one, but one
    /// that the user named is not silently left out.
    pub fn of(&self, family: Family) -> Result<Option<&Encoder>> {
        let is_default = self.name == DEFAULT_ENCODER;
        let is_second = is_default && family == Family::Multilingual;
        let name = if is_second { MULTILINGUAL_ENCODER } else { self.name };
        let loaded = self.loaded[usize::from(is_second)].get_or_init(|| {
            let opened = (name != "none").then(|| open(name, self.cache, &self.backend));
            match opened.transpose() {
                Err(error) if is_default => {
                    warn(format_args!("{error} Searching by words and structure alone."));
                    Ok(None)
                }
                opened => Ok(opened?.map(|(encoder, _)| encoder)),
            }
        });
        loaded.as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    /// What tells their indexes from those of others. It loads no default one.
    pub fn id(&self) -> Result<&str> {
        if self.name == DEFAULT_ENCODER {
            return Ok(self.name);
        }
        Ok(self.of(Family::English)?.map_or("none", Encoder::id))
    }
}

/// What an index records of an encoder.
pub fn tag(encoder: &Encoder) -> EncoderTag {
    EncoderTag { id: encoder.id().to_owned(), english_only: encoder.english_only() }
}

/// The encoder and its model file.
fn open(name: &str, cache: &Cache, backend: &Backend) -> Result<(Encoder, Vec<u8>)> {
    let source = Source::named(name)?;
    let load = |bytes: &[u8]| Encoder::load(bytes, backend.clone());
    let convert = || match name {
        MULTILINGUAL_ENCODER => pollster::block_on(convert_compact(name, &source)),
        _ => convert(&source.name(), &source),
    };
    cached(&source.key(), cache, convert, load)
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

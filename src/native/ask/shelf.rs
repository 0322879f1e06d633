//! The documents in hand, indexed once and cached by their content.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::Found;
use crate::answer::Picture;
use crate::compute::{Backend, Pair, Reading, Skill};
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::embed::{Encoder, Role};
use crate::engine::ask::{Event, Host, PICTURE_PIXELS};
use crate::engine::ingest::{Ingested, Plan};
use crate::engine::{Indexed, Library};
use crate::graph::Evolution;
use crate::index::Embeddings;
use crate::native::cache::Cache;
use crate::native::encoder::{self, DEFAULT_ENCODER, EncoderArgs, Readers};
use crate::native::reading::{ReadingArgs, Source};
use crate::native::terminal::warn;

struct Held {
    source: Source,
    indexed: Indexed,
}

/// The documents of the current question, and the means to read more.
pub struct Shelf<'a> {
    reading: &'a ReadingArgs,
    encoder_args: &'a EncoderArgs,
    evolution: Evolution,
    cache: &'a Cache,
    backend: Backend,
    encoder: OnceCell<Result<Option<Encoder>>>,
    readers: Readers<'a>,
    held: BTreeMap<PathBuf, Result<Held>>,
}

impl<'a> Shelf<'a> {
    pub async fn new(
        reading: &'a ReadingArgs,
        encoder_args: &'a EncoderArgs,
        evolution: Evolution,
        reader: &'a str,
        cache: &'a Cache,
    ) -> Result<Self> {
        let backend = Backend::select(encoder_args.backend).await;
        let (encoder, held) = Default::default();
        let readers = Readers::new(reader, cache, backend.clone())?;
        Ok(Self { reading, encoder_args, evolution, cache, backend, encoder, readers, held })
    }

    /// Reads these files and lets go of all others. A bad file in a folder is left out with a
    /// warning; one that the user named is an error.
    pub async fn hold(&mut self, files: &[Found]) -> Result<Library> {
        self.held.retain(|path, _| files.iter().any(|file| file.path == *path));
        let mut library = Library::default();
        for file in files {
            if !self.held.contains_key(&file.path) {
                let held = self.open(file).await.map_err(|error| error.in_file(&file.name));
                if let (Err(error), false) = (&held, file.is_named) {
                    warn(format_args!("left out {error}"));
                }
                self.held.insert(file.path.clone(), held);
            }
            match &self.held[&file.path] {
                Ok(held) if library.get(&held.source.id).is_none() => {
                    library.insert(held.source.id.clone(), file.name.clone(), held.indexed.clone());
                }
                Err(error) if file.is_named || error.code == Code::Encoder => {
                    return Err(error.clone());
                }
                _ => {}
            }
        }
        Ok(library)
    }

    /// A warning for each file that could not be read.
    pub fn left_out(&self) -> impl Iterator<Item = Warning> {
        let errors = self.held.values().filter_map(|held| held.as_ref().err().cloned());
        errors.map(|error| Warning { message: format!("Left out {}", error.message), ..error })
    }

    /// The encoder, loaded when first needed. Questions work without the default one, but one that
    /// the user named is not silently left out.
    fn encoder(&self) -> Result<Option<&Encoder>> {
        let loaded = self.encoder.get_or_init(|| {
            match encoder::load(self.encoder_args, self.cache, &self.backend) {
                Err(error) if self.encoder_args.encoder == DEFAULT_ENCODER => {
                    warn(format_args!("{error} Searching by words and structure alone."));
                    Ok(None)
                }
                loaded => loaded,
            }
        });
        loaded.as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    async fn open(&self, file: &Found) -> Result<Held> {
        let source = Source::open(&file.path, self.reading)?;
        let plan = Plan { evolution: self.evolution, ..self.reading.plan() };
        let Ingested { read, setbacks } = source.ingest(&plan, self.cache, self.encoder()?).await?;
        setbacks.iter().for_each(|setback| warn(format_args!("{}: {setback}", file.name)));
        Ok(Held { source, indexed: read.into_indexed() })
    }
}

impl Host for Shelf<'_> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn encode(&self, texts: &[String]) -> Option<Embeddings> {
        let encoder = self.encoder().ok()??;
        let vectors = encoder.encode(texts, Role::Query).await.map_err(warn).ok()?;
        let mut encoded = Embeddings::new(encoder::tag(encoder));
        encoded.add(texts, &vectors);
        Some(encoded)
    }

    async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        self.readers.read(skill, pairs).await
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        let held = self.held.values().flatten().find(|held| held.source.id == picture.document);
        let held =
            held.ok_or_else(|| Error::new(Code::BadInput, "The document is no longer open."))?;
        held.source.crop(picture.page, picture.region, PICTURE_PIXELS)
    }

    fn report(&self, event: Event) {
        match event {
            Event::Warning { warning } => warn(warning),
            Event::Retry { error, wait_ms, .. } => {
                let seconds = wait_ms.div_ceil(1000);
                warn(format_args!("{} Trying again in {seconds} s.", error.message));
            }
            _ => {}
        }
    }
}

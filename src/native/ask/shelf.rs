//! The documents in hand, indexed once and cached by their content.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::Found;
use crate::answer::Picture;
use crate::compute::{Backend, Pair, Reading, Skill};
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::embed::Role;
use crate::engine::ask::{Event, Host, Needs, PICTURE_PIXELS, Question};
use crate::engine::ingest::{Ingested, Plan};
use crate::engine::{Indexed, Library};
use crate::graph::Evolution;
use crate::index::{Embeddings, Family};
use crate::native::cache::Cache;
use crate::native::encoder::{self, EncoderArgs, Encoders, Readers};
use crate::native::reading::{ReadingArgs, Source};
use crate::native::terminal::warn;

struct Held {
    source: Source,
    name: String,
    indexed: Indexed,
    /// Whether it has been read for questions in other languages.
    is_multilingual: bool,
}

/// The documents of the current question, and the means to read more.
pub struct Shelf<'a> {
    reading: &'a ReadingArgs,
    evolution: Evolution,
    cache: &'a Cache,
    encoders: Encoders<'a>,
    /// That of the current question.
    family: Family,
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
        let (family, held) = Default::default();
        let readers = Readers::new(reader, cache, backend.clone())?;
        let encoders = Encoders::new(&encoder_args.encoder, cache, backend);
        Ok(Self { reading, evolution, cache, encoders, family, readers, held })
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

    /// Chooses the encoder for a question, and gives the library the vectors that it lacks for that.
    pub async fn prepare(&mut self, library: &mut Library, question: &Question) -> Result<()> {
        let Needs { family, unencoded, .. } = Needs::of(library, question);
        self.family = family;
        let plan = Plan { multilingual: true, ..self.plan() };
        let lacks = |held: &&mut Held| !held.is_multilingual && unencoded.contains(&held.source.id);
        for held in self.held.values_mut().flatten().filter(lacks) {
            let ingested = held.source.ingest(&plan, self.cache, Some(&self.encoders)).await?;
            (held.indexed, held.is_multilingual) = (told(ingested, &held.name), true);
            library.replace(&held.source.id, held.indexed.clone());
        }
        Ok(())
    }

    /// A warning for each file that could not be read.
    pub fn left_out(&self) -> impl Iterator<Item = Warning> {
        let errors = self.held.values().filter_map(|held| held.as_ref().err().cloned());
        errors.map(|error| Warning { message: format!("Left out {}", error.message), ..error })
    }

    fn plan(&self) -> Plan {
        Plan { evolution: self.evolution, ..self.reading.plan() }
    }

    async fn open(&self, file: &Found) -> Result<Held> {
        let source = Source::open(&file.path, self.reading)?;
        let ingested = source.ingest(&self.plan(), self.cache, Some(&self.encoders)).await?;
        let indexed = told(ingested, &file.name);
        Ok(Held { source, name: file.name.clone(), indexed, is_multilingual: false })
    }
}

/// The index, once the user has been told what went wrong with it.
fn told(Ingested { read, setbacks }: Ingested, name: &str) -> Indexed {
    setbacks.iter().for_each(|setback| warn(format_args!("{name}: {setback}")));
    read.into_indexed()
}

impl Host for Shelf<'_> {
    fn backend(&self) -> &Backend {
        &self.encoders.backend
    }

    async fn encode(&self, texts: &[String]) -> Option<Embeddings> {
        let encoder = self.encoders.of(self.family).ok()??;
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

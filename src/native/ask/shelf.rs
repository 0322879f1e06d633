//! The documents in hand, indexed once and cached by their content.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;

use super::files::Found;
use crate::answer::Picture;
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::embed::{Encoder, Role};
use crate::engine::ask::{Event, Host, PICTURE_PIXELS};
use crate::engine::{Indexed, Library};
use crate::graph::Evolution;
use crate::index::{DocumentId, Embeddings, EncoderTag};
use crate::native::cache::{Cache, Key};
use crate::native::encoder::{self, DEFAULT_ENCODER, EncoderArgs};
use crate::native::reading::{ReadingArgs, Source};
use crate::native::terminal;

const INDEXES: &str = "indexes";
const VECTORS: &str = "vectors";

struct Held {
    id: DocumentId,
    name: String,
    source: Source,
    indexed: Indexed,
}

impl Held {
    /// What could not be read, told under the file's name.
    fn warnings(&self) -> impl Iterator<Item = Warning> {
        let named =
            |warning: &Warning| Warning::new(warning.code, format!("{}: {warning}", self.name));
        self.indexed.document().warnings.iter().map(named)
    }
}

/// The documents of the current question, and the means to read more.
pub struct Shelf<'a> {
    reading: &'a ReadingArgs,
    encoder_args: &'a EncoderArgs,
    evolution: Evolution,
    cache: &'a Cache,
    backend: Backend,
    encoder: OnceCell<Result<Option<Encoder>>>,
    held: BTreeMap<PathBuf, Result<Held>>,
}

impl<'a> Shelf<'a> {
    /// An empty shelf, which reads and encodes as the arguments say.
    pub async fn new(
        reading: &'a ReadingArgs,
        encoder_args: &'a EncoderArgs,
        evolution: Evolution,
        cache: &'a Cache,
    ) -> Self {
        let backend = encoder_args.backend().await;
        Self {
            reading,
            encoder_args,
            evolution,
            cache,
            backend,
            encoder: OnceCell::new(),
            held: BTreeMap::new(),
        }
    }

    /// Reads these files and lets go of all others. A bad file in a folder is left out with a
    /// warning; one that the user named is an error.
    pub async fn hold(&mut self, files: &[Found]) -> Result<Library> {
        self.held.retain(|path, _| files.iter().any(|file| file.path == *path));
        let mut library = Library::default();
        for file in files {
            if !self.held.contains_key(&file.path) {
                let held = self.read(file).await;
                let held = held.map_err(|error| Error {
                    message: format!("{}: {}", file.name, error.message),
                    ..error
                });
                for warning in held.iter().flat_map(Held::warnings) {
                    terminal::tell(format_args!("warning: {warning}"));
                }
                if let (Err(error), false) = (&held, file.is_named) {
                    terminal::tell(format_args!("warning: left out {error}"));
                }
                self.held.insert(file.path.clone(), held);
            }
            match &self.held[&file.path] {
                Ok(held) if library.get(&held.id).is_none() => {
                    library.insert(held.id.clone(), file.name.clone(), held.indexed.clone());
                }
                Err(error) if file.is_named || error.code == Code::Encoder => {
                    return Err(error.clone());
                }
                _ => {}
            }
        }
        Ok(library)
    }

    /// A warning for each file, and each page of a file, that is held and cannot be searched.
    pub fn omissions(&self) -> Vec<Warning> {
        let of_file = |held: &Result<Held>| match held {
            Ok(held) => held.warnings().collect(),
            Err(error) => {
                vec![Warning { message: format!("Left out {}", error.message), ..error.clone() }]
            }
        };
        self.held.values().flat_map(of_file).collect()
    }

    /// The encoder, loaded when first needed. Questions work without the default one, but one that
    /// the user named is not silently left out.
    fn encoder(&self) -> Result<Option<&Encoder>> {
        let loaded = self.encoder.get_or_init(|| {
            match encoder::load(self.encoder_args, self.cache, &self.backend) {
                Err(error) if self.encoder_args.encoder == DEFAULT_ENCODER => {
                    terminal::tell(format_args!(
                        "warning: {error} Searching by words and structure alone."
                    ));
                    Ok(None)
                }
                loaded => loaded,
            }
        });
        loaded.as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    async fn read(&self, file: &Found) -> Result<Held> {
        let source = Source::open(&file.path, self.reading, self.cache)?;
        let document = source.document()?;
        let encoder = self.encoder()?;
        let id = DocumentId(source.key().as_str().to_owned());
        let encoder_id = encoder.map_or("none", Encoder::id).as_bytes();
        let evolution = format!("{:?}", self.evolution);
        let key = Key::of(&[id.0.as_bytes(), encoder_id, evolution.as_bytes()]);

        // The document is compared, since OCR may since have read pages that it could not before.
        let cached =
            self.cache.get(INDEXES, &key).and_then(|bytes| Indexed::from_bytes(&bytes).ok());
        if let Some(indexed) = cached.filter(|indexed| *indexed.document() == document) {
            return Ok(Held { id, name: file.name.clone(), source, indexed });
        }
        let keep = |shelf, key: &Key, bytes: Vec<u8>| {
            if !source.is_private() {
                self.cache.put(shelf, key, &bytes);
            }
        };
        let mut indexed = Indexed::new(document);
        if let Some(encoder) = encoder {
            if stderr().is_terminal() {
                terminal::tell(format_args!("Indexing {}…", file.name));
            }
            let key = Key::of(&[source.content_key().as_str().as_bytes(), encoder_id]);
            let cached =
                self.cache.get(VECTORS, &key).and_then(|bytes| Embeddings::from_bytes(&bytes).ok());
            let mut known = cached.unwrap_or_else(|| Embeddings::new(tag(encoder)));
            let texts = indexed.texts_to_encode(&known);
            if !texts.is_empty() {
                known.add(&texts, &encoder.encode(&texts, Role::Passage).await?);
                keep(VECTORS, &key, known.to_bytes());
            }
            indexed = indexed.evolved(&known, self.evolution, &self.backend).await?;
        }
        keep(INDEXES, &key, indexed.to_bytes());
        Ok(Held { id, name: file.name.clone(), source, indexed })
    }
}

fn tag(encoder: &Encoder) -> EncoderTag {
    EncoderTag { id: encoder.id().to_owned(), english_only: encoder.english_only() }
}

impl Host for Shelf<'_> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn encode(&self, texts: &[String]) -> Option<Embeddings> {
        let encoder = self.encoder().ok()??;
        let vectors = encoder.encode(texts, Role::Query).await;
        let vectors =
            vectors.map_err(|error| terminal::tell(format_args!("warning: {error}"))).ok()?;
        let mut encoded = Embeddings::new(tag(encoder));
        encoded.add(texts, &vectors);
        Some(encoded)
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        let held = self.held.values().flatten().find(|held| held.id == picture.document);
        let held =
            held.ok_or_else(|| Error::new(Code::BadInput, "The document is no longer open."))?;
        held.source.crop(picture.page, picture.region, PICTURE_PIXELS)
    }

    fn report(&self, event: Event) {
        match event {
            Event::Warning { warning } => terminal::tell(format_args!("warning: {warning}")),
            Event::Retry { error, wait_ms, .. } => {
                terminal::tell(format_args!(
                    "warning: {} Trying again in {} s.",
                    error.message,
                    wait_ms.div_ceil(1000)
                ));
            }
            _ => {}
        }
    }
}

//! One file, with the child process, models and cache that read it.

use std::fs::File;
use std::io::{IsTerminal, Read, stderr, stdin};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_channel::oneshot;
use futures_util::stream::{self, LocalBoxStream, StreamExt};

use super::ReadingArgs;
use super::session::{Request, Session};
use crate::compute::{Backend, Vectors};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;
use crate::embed::{Encoder, Role};
use crate::engine::ingest::{self, Ingested, Kept, Plan, Stage, Workers};
use crate::index::{DocumentId, EncoderTag, Family};
use crate::native::cache::{Cache, Key, Shelf};
use crate::native::encoder::{self, Encoders};
use crate::native::ocr::OcrModels;
use crate::native::terminal;
use crate::ocr::{Scan, Sheet, other_scripts};
use crate::pdf;

const PASSWORD_ATTEMPTS: usize = 3;

/// A PDF file. Its child process starts when it is first needed, and ends when this is dropped.
pub struct Source {
    pub id: DocumentId,
    name: String,
    can_ask_password: bool,
    session: Arc<Mutex<Session>>,
    ocr_models: OcrModels,
}

impl Source {
    /// Loads a file, without parsing it yet.
    pub fn open(path: &Path, args: &ReadingArgs) -> Result<Self> {
        let bytes = load(path)?;
        let session = |bytes| Session::new(bytes, args.password.clone(), args.page_timeout);
        Ok(Self {
            id: DocumentId(Key::digest(&bytes).as_str().to_owned()),
            name: path.display().to_string(),
            can_ask_password: args.password.is_none()
                && stdin().is_terminal()
                && stderr().is_terminal(),
            session: Arc::new(Mutex::new(session(bytes))),
            ocr_models: args.ocr_models.clone(),
        })
    }

    /// Reads the file, asking for a password if it needs one and someone can answer.
    pub async fn ingest(
        &self,
        plan: &Plan,
        cache: &Cache,
        encoders: Option<&Encoders<'_>>,
    ) -> Result<Ingested> {
        let encoders_id = encoders.map(Encoders::id).transpose()?;
        let workers = Programs { source: self, plan, cache, encoders, encoders_id };
        let mut attempts = 0..if self.can_ask_password { PASSWORD_ATTEMPTS } else { 0 };
        loop {
            let outcome = ingest::ingest(plan, &workers).await;
            terminal::status("");
            match outcome {
                Err(error) if matches!(error.code, Code::PasswordNeeded | Code::WrongPassword) => {
                    let retry =
                        if error.code == Code::WrongPassword { "Wrong password. " } else { "" };
                    let prompt = terminal::inert(&format!("{retry}Password for {}: ", self.name));
                    match attempts.next().and_then(|_| rpassword::prompt_password(prompt).ok()) {
                        Some(password) => lock(&self.session).password = Some(password),
                        None => return Err(error.with_hint("Give its password with --password.")),
                    }
                }
                outcome => return outcome,
            }
        }
    }

    /// A JPEG of a page, or of a region of it, whose longer side has at most `pixels`.
    pub fn crop(&self, page: u32, region: Option<Rect>, pixels: u32) -> Result<Vec<u8>> {
        let request = Request::Crop { page, region, pixels };
        lock(&self.session).ask(&request).map_err(|error| error.on_page(page))
    }
}

fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::new(Code::Io, format!("The file cannot be read: {error}."));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    pdf::check_size(size)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(pdf::MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    pdf::check_size(bytes.len() as u64)?;
    Ok(bytes)
}

struct Programs<'a> {
    source: &'a Source,
    plan: &'a Plan,
    cache: &'a Cache,
    encoders: Option<&'a Encoders<'a>>,
    encoders_id: Option<&'a str>,
}

impl Programs<'_> {
    fn encoder_of(&self, family: Family) -> Option<&Encoder> {
        self.encoders?.of(family).ok()?
    }

    /// Names all that a result depends on.
    fn place(&self, name: Kept) -> (Shelf, Key) {
        let (Plan { ocr, evolution, .. }, encoder) = (self.plan, self.encoders_id);
        let scripts = ocr.as_deref().map(other_scripts);
        let (shelf, inputs) = match name {
            Kept::Index => {
                let release = env!("CARGO_PKG_VERSION");
                (Shelf::Indexes, format!("{release} {scripts:?} {encoder:?} {evolution:?}"))
            }
            Kept::Vectors(family) => {
                (Shelf::Vectors, self.encoder_of(family).map_or("", Encoder::id).to_owned())
            }
            Kept::Ocr(page) => (Shelf::Ocr, format!("{page} {scripts:?}")),
        };
        (shelf, Key::of(&[self.source.id.0.as_bytes(), inputs.as_bytes()]))
    }
}

impl Workers for Programs<'_> {
    fn read(&self, job: Vec<u8>) -> LocalBoxStream<'_, Result<Vec<u8>>> {
        let first = lock(&self.source.session).ask(&Request::Read(job));
        let rest = std::iter::repeat_with(|| lock(&self.source.session).reply());
        stream::iter([first].into_iter().chain(rest)).boxed_local()
    }

    async fn recognise(&self, page: u32, scripts: &[String]) -> Result<Scan> {
        let ocr = self.source.ocr_models.load(scripts, self.cache)?;
        let (session, (sender, result)) = (self.source.session.clone(), oneshot::channel());
        rayon::spawn(move || {
            let mut session = lock(&session);
            // Once the page is no longer wanted, the child may be in the middle of a job.
            if sender.is_canceled() {
                return;
            }
            let sheet = session.ask(&Request::Sheet { page });
            drop(session);
            _ = sender.send(sheet.and_then(Sheet::from_bytes).map(|sheet| ocr.read(&sheet)));
        });
        result.await.expect("a panic in the pool aborts").map_err(|error| error.on_page(page))
    }

    async fn encoder(&self, family: Family) -> Result<Option<EncoderTag>> {
        Ok(self.encoder_of(family).map(encoder::tag))
    }

    async fn encode(&self, family: Family, texts: &[String]) -> Result<Vectors> {
        let encoder =
            self.encoder_of(family).ok_or_else(|| Error::new(Code::Encoder, "There is none."))?;
        encoder.encode(texts, Role::Passage).await
    }

    fn backend(&self) -> Backend {
        self.encoders.map_or_else(Backend::cpu, |encoders| encoders.backend.clone())
    }

    async fn recall(&self, name: Kept) -> Option<Vec<u8>> {
        let (shelf, key) = self.place(name);
        self.cache.get(shelf, &key)
    }

    async fn keep(&self, name: Kept, bytes: Vec<u8>) {
        if !lock(&self.source.session).needed_password {
            let (shelf, key) = self.place(name);
            self.cache.put(shelf, &key, &bytes);
        }
    }

    fn progress(&self, stage: Stage, done: usize, total: usize) {
        let work = match stage {
            Stage::Reading => return,
            Stage::Ocr => "Reading scans",
            Stage::Vectors => "Indexing",
        };
        terminal::status(&format!("{work}: {done} of {total}"));
    }
}

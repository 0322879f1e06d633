//! Files to documents, with the PDF itself handled by a child process that may crash.

mod child;
mod extract;
mod json;
mod markdown;
mod overlay;
mod protocol;
mod session;
mod tesseract;

use std::fs::File;
use std::io::{IsTerminal, Read, stderr, stdin};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

pub use self::child::{CHILD_COMMAND, serve};
pub use self::extract::{ExtractArgs, extract};
use self::session::Session;
use self::tesseract::Tesseract;
use super::cache::{Cache, Key};
use super::terminal;
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::document::{Document, Rect, TextSource};
use crate::layout::{self, Draft};
use crate::pdf::{self, Info};

const DOCUMENTS: &str = "documents";
const OCR_RESULTS: &str = "ocr";
/// Changes with the image or the settings that Tesseract is given.
const OCR_VERSION: &[u8] = b"1";
const PASSWORD_ATTEMPTS: usize = 3;

/// How PDFs are read.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// The password of an encrypted PDF; without it, a terminal asks
    #[arg(long, env = "FLOWREADER_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// The language of scanned pages, as Tesseract names it: eng, deu, jpn, eng+fra
    #[arg(long, value_name = "LANGUAGE", default_value = "eng", env = "FLOWREADER_OCR_LANGUAGE")]
    pub ocr_language: String,
    /// Leave scanned pages unread
    #[arg(long)]
    pub no_ocr: bool,
    /// The Tesseract program
    #[arg(long, value_name = "PATH", default_value = "tesseract", env = "FLOWREADER_TESSERACT")]
    pub tesseract: PathBuf,
    /// Give a page up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = pdf::PAGE_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub page_timeout: u32,
}

/// A PDF file. Its child process starts when it is first needed, and ends when this is dropped.
pub struct Source {
    name: String,
    content: Key,
    args: ReadingArgs,
    cache: Cache,
    session: Mutex<Session>,
}

impl Source {
    /// Loads a file, without parsing it yet.
    pub fn open(path: &Path, args: &ReadingArgs, cache: &Cache) -> Result<Self> {
        let bytes = load(path)?;
        let timeout = Duration::from_secs(args.page_timeout.into());
        Ok(Self {
            name: terminal::inert(&path.display().to_string()),
            content: Key::of(&[&bytes]),
            args: args.clone(),
            cache: cache.clone(),
            session: Mutex::new(Session::new(bytes, args.password.clone(), timeout)),
        })
    }

    /// Names the file's bytes alone.
    pub fn content_key(&self) -> Key {
        self.content.clone()
    }

    /// Names everything that [`Self::document`] depends on.
    pub fn key(&self) -> Key {
        let language = if self.args.no_ocr { "" } else { &self.args.ocr_language };
        let versions = format!("{} {}", env!("CARGO_PKG_VERSION"), layout::VERSION);
        Key::of(&[
            self.content.as_str().as_bytes(),
            language.as_bytes(),
            versions.as_bytes(),
            OCR_VERSION,
        ])
    }

    /// Whether the file needed a password, so that nothing read from it may be stored. This is
    /// known once [`Self::document`] has returned.
    pub fn is_private(&self) -> bool {
        self.session().needed_password()
    }

    /// Whether reading the file again could give more, as after a time-out or once Tesseract is
    /// installed, so that nothing derived from this document should be stored.
    pub fn is_provisional(&self, document: &Document) -> bool {
        let is_unread = document.pages.iter().any(|page| page.source == TextSource::AwaitingOcr);
        (is_unread && !self.args.no_ocr) || self.session().has_failed()
    }

    /// The document with its scans read, from the cache if it is there.
    pub fn document(&self) -> Result<Document> {
        let cached = self.cache.get(DOCUMENTS, &self.key());
        if let Some(document) = cached.and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
            return Ok(document);
        }
        let document = self.read(&(1..=u32::MAX))?;
        if !self.is_private()
            && !self.is_provisional(&document)
            && let Ok(bytes) = postcard::to_stdvec(&document)
        {
            self.cache.put(DOCUMENTS, &self.key(), &bytes);
        }
        Ok(document)
    }

    /// A JPEG of a page, or of a region of it, whose longer side has at most `pixels`.
    pub fn crop(&self, page: u32, region: Option<Rect>, pixels: u32) -> Result<Vec<u8>> {
        self.unlock()?;
        self.session().crop(page, region, pixels).map_err(|error| error.on_page(page))
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens the file in the child, asking for a password if it needs one and someone can answer.
    fn unlock(&self) -> Result<Info> {
        let mut session = self.session();
        let can_ask =
            self.args.password.is_none() && stdin().is_terminal() && stderr().is_terminal();
        let mut attempts = 0..if can_ask { PASSWORD_ATTEMPTS } else { 0 };
        loop {
            match session.info() {
                Err(error) if matches!(error.code, Code::PasswordNeeded | Code::WrongPassword) => {
                    let retry =
                        if error.code == Code::WrongPassword { "Wrong password. " } else { "" };
                    let prompt = format!("{retry}Password for {}: ", self.name);
                    match attempts.next().and_then(|_| rpassword::prompt_password(prompt).ok()) {
                        Some(password) => session.set_password(password),
                        None => return Err(error.with_hint("Give its password with --password.")),
                    }
                }
                opened => return opened,
            }
        }
    }

    /// Lays out every page, since each one's role depends on the others, and reads these scans.
    fn read(&self, scans: &RangeInclusive<u32>) -> Result<Document> {
        let info = self.unlock()?;
        let page_count = info.pages.len() as u32;
        let mut draft = Draft::new(info);
        for page in 1..=page_count {
            self.lay_out(&mut draft, page, None);
        }
        let unread = |draft: &Draft| {
            draft.awaiting_ocr().into_iter().filter(|page| scans.contains(page)).collect_vec()
        };
        let obstacle = match self.args.no_ocr {
            true => Some(Error::new(Code::Ocr, "OCR is turned off.")),
            false => self.read_scans(unread(&draft), &mut draft),
        };
        let mut document = draft.document();
        document.warnings.extend(obstacle.and_then(|why| unread_warning(&unread(&draft), why)));
        Ok(document)
    }

    fn lay_out(&self, draft: &mut Draft, page: u32, ocr: Option<String>) {
        match self.session().lay_out(page, ocr) {
            Ok(layout) => draft.insert(layout),
            Err(error) => draft.skip(page, error),
        }
    }

    /// Runs OCR on these pages, and returns what kept Tesseract from running, if anything did.
    fn read_scans(&self, pages: Vec<u32>, draft: &mut Draft) -> Option<Error> {
        let tesseract = Tesseract::new(&self.args.tesseract, &self.args.ocr_language, pages.len());
        let results: Vec<_> =
            pages.par_iter().map(|&page| self.recognise(page, &tesseract)).collect();
        let mut obstacle = None;
        for (page, result) in pages.into_iter().zip(results) {
            match result {
                Ok(tsv) => self.lay_out(draft, page, Some(tsv)),
                Err(error) if error.page.is_some() => draft.skip(page, error),
                Err(error) => obstacle = Some(error),
            }
        }
        obstacle
    }

    /// Tesseract's TSV for a page. An error names the page only if that page is at fault.
    fn recognise(&self, page: u32, tesseract: &Tesseract<'_>) -> Result<String> {
        let (content, language) =
            (self.content.as_str().as_bytes(), self.args.ocr_language.as_bytes());
        let key = Key::of(&[content, &page.to_le_bytes(), language, OCR_VERSION]);
        if let Some(tsv) = self.cache.get(OCR_RESULTS, &key).and_then(|b| String::from_utf8(b).ok())
        {
            return Ok(tsv);
        }
        tesseract.check()?;
        let image = self.session().render_for_ocr(page);
        let tsv =
            image.and_then(|image| tesseract.recognise(&image)).map_err(|e| e.on_page(page))?;
        if !self.is_private() {
            self.cache.put(OCR_RESULTS, &key, tsv.as_bytes());
        }
        Ok(tsv)
    }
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

fn unread_warning(pages: &[u32], why: Error) -> Option<Warning> {
    let runs = pages.chunk_by(|page, next| page + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        single => single.iter().join(""),
    });
    let list = runs.format(", ");
    let unread = match pages {
        [] => return None,
        [_] => format!("Page {list} has text in pictures, which went unread."),
        _ => format!("Pages {list} have text in pictures, which went unread."),
    };
    Some(Warning { message: format!("{unread} {}", why.message), ..why })
}

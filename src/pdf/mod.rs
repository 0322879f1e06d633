//! PDF bytes to glyphs, rules, pictures and pixels. The only user of hayro.
//!
//! A hostile file can make any call here panic, loop or exhaust memory, so callers run them in a
//! worker or child process that they can throw away.

mod actual_text;
mod annotations;
mod bands;
mod canvas;
mod catalog;
mod characters;
mod coats;
mod content;
mod destinations;
mod extract;
mod file;
mod fonts;
mod letters;
mod objects;
mod paths;
mod portfolio;
mod recorder;
mod render;
mod sight;
mod syllables;
mod ticks;

use hayro_syntax::page::Page;

pub use self::catalog::{Info, PageInfo};
pub(crate) use self::characters::folded;
pub use self::content::{Content, Glyph, Note, Shape, ShapeKind, Style};
use self::file::{Caches, File};
pub(crate) use self::paths::to_rect;
use self::portfolio::{Part, Unread};
use self::render::Substitutes;
pub use self::render::{Bitmap, CjkFont};
use crate::diagnostic::{Code, Error, Result};
use crate::document::LinkTarget;

/// The largest file that is opened.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// The most pages that a file may have.
pub const MAX_PAGES: u32 = 20_000;
/// How long a caller waits for one page before giving it up.
pub const PAGE_SECONDS: u32 = 30;
/// The most drawing instructions that a page may have, once decompressed.
pub const MAX_PAGE_BYTES: usize = 256 << 20;
/// The most characters that a page may have.
pub const MAX_PAGE_GLYPHS: usize = 500_000;
/// The most pixels that one picture in a page may have.
pub const MAX_IMAGE_PIXELS: u64 = 200_000_000;
/// The most pixels that are rendered at once.
pub const MAX_RENDER_PIXELS: u32 = 1 << 25;

/// An open PDF. Pages are numbered from 1, and those of a portfolio's files follow its own.
pub struct Pdf {
    parts: Vec<Part>,
    unread: Unread,
    substitutes: Substitutes,
    needed_password: bool,
}

impl Pdf {
    /// Opens a file. The password is tried only if the file needs one.
    pub fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Self> {
        let (file, needed_password) = File::open(bytes, password)?;
        let (parts, unread) = portfolio::unpack(file, password.filter(|_| needed_password));
        Ok(Self { parts, unread, substitutes: Substitutes::default(), needed_password })
    }

    /// Makes the same PDF for another thread, without opening it again.
    pub(crate) fn twin(&self) -> impl FnOnce() -> Self + Send + use<> {
        let shared = self.parts.iter().map(|part| part.map(|file| file.borrow_owner().clone()));
        let (shared, needed_password) = (shared.collect::<Vec<_>>(), self.needed_password);
        let (unread, substitutes) = (self.unread.clone(), self.substitutes.clone());
        move || {
            let parts = shared.iter().map(|part| part.map(|pdf| File::of(pdf.clone()))).collect();
            Self { parts, unread, substitutes, needed_password }
        }
    }

    /// The number of pages.
    pub fn page_count(&self) -> u32 {
        self.parts.last().map_or(0, |part| part.offset + part.file.page_count())
    }

    /// Whether the file opens only with a password.
    pub fn needed_password(&self) -> bool {
        self.needed_password
    }

    /// What the file says about itself, without reading any page's content.
    pub fn info(&self) -> Info {
        let read = |part: &Part| {
            part.file.with_dependent(|pdf, caches| Info::read(pdf, &caches.destinations))
        };
        let mut info = read(&self.parts[0]);
        self.parts[1..].iter().for_each(|part| info.append(read(part), &part.name, part.depth));
        Info { warnings: self.unread.clone().warnings(&self.parts), ..info }
    }

    /// Everything that a page shows.
    pub fn content(&self, number: u32) -> Result<Content> {
        let extracted = self.with_page(number, extract::extract)?;
        let (mut content, _) = extracted.map_err(|error| error.on_page(number))?;
        for link in &mut content.links {
            if let LinkTarget::Internal(destination) = &mut link.target {
                destination.page += self.part(number)?.offset;
            }
        }
        Ok(content)
    }

    fn part(&self, number: u32) -> Result<&Part> {
        let started = &self.parts[..self.parts.partition_point(|part| part.offset < number)];
        let part = started.last().filter(|_| number <= self.page_count());
        part.ok_or_else(|| no_such_page(number, self.page_count() as usize))
    }

    fn with_page<T>(
        &self,
        number: u32,
        work: impl for<'a> FnOnce(&'a Page<'a>, &Caches<'a>) -> T,
    ) -> Result<T> {
        let Part { file, offset, .. } = self.part(number)?;
        Ok(file.with_dependent(|pdf, caches| {
            work(&pdf.pages()[(number - offset - 1) as usize], caches)
        }))
    }
}

/// Refuses a file that is past [`MAX_FILE_BYTES`], which callers can do before they load it.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let (size, limit) = (bytes.div_ceil(1 << 20), MAX_FILE_BYTES >> 20);
    let message = format!("The file has {size} MiB; the limit is {limit} MiB.");
    Err(Error::new(Code::Limit, message).with_hint("Split it into parts."))
}

pub(crate) fn no_such_page(number: u32, count: usize) -> Error {
    Error::new(Code::BadInput, format!("There is no page {number}; the last is {count}."))
}

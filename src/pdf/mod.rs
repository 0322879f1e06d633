//! PDF bytes to glyphs, rules, pictures and pixels. The only user of hayro.
//!
//! A hostile file can make any call here panic, loop or exhaust memory, so callers run them in a
//! worker or child process that they can throw away.

mod annotations;
mod catalog;
mod characters;
mod content;
mod destinations;
mod extract;
mod fonts;
mod objects;
mod paths;
mod render;

use std::cell::RefCell;

use hayro::RenderCache;
use hayro_interpret::InterpreterCache;
use hayro_syntax::page::Page;
use hayro_syntax::{DecryptionError, LoadPdfError};
use self_cell::self_cell;

pub use self::catalog::{Info, PageInfo};
pub use self::content::{Content, Glyph, Shape, ShapeKind, Style};
use self::destinations::Destinations;
use self::fonts::Fonts;
pub(crate) use self::paths::to_rect;
use self::render::Substitutes;
pub use self::render::{Bitmap, CjkFont};
use crate::diagnostic::{Code, Error, Result};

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

/// What is remembered between pages.
struct Caches<'a> {
    interpreter: InterpreterCache<'a>,
    render: RenderCache<'a>,
    destinations: Destinations<'a>,
}

self_cell!(
    struct File {
        owner: hayro_syntax::Pdf,
        #[not_covariant]
        dependent: Caches,
    }
);

/// An open PDF. Pages are numbered from 1.
pub struct Pdf {
    file: File,
    fonts: RefCell<Fonts>,
    substitutes: Substitutes,
    needed_password: bool,
}

impl Pdf {
    /// Opens a file. The password is tried only if the file needs one.
    pub fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let data = hayro_syntax::PdfData::from(bytes);
        let locked = LoadPdfError::Decryption(DecryptionError::PasswordProtected);
        let mut opened = hayro_syntax::Pdf::new(data.clone());
        let needed_password = opened.as_ref().is_err_and(|error| *error == locked);
        if needed_password && let Some(password) = password {
            opened = hayro_syntax::Pdf::new_with_password(data.clone(), password);
        }
        let pdf = opened.map_err(|error| refusal(error, data.as_ref(), password.is_some()))?;

        match pdf.pages().len() {
            0 => return Err(Error::new(Code::Damaged, "The PDF has no pages.")),
            count if count > MAX_PAGES as usize => {
                let message = format!("The PDF has {count} pages; the limit is {MAX_PAGES}.");
                return Err(Error::new(Code::Limit, message).with_hint("Split it into parts."));
            }
            _ => {}
        }
        let file = File::new(pdf, |pdf| Caches {
            interpreter: InterpreterCache::new(),
            render: RenderCache::new(),
            destinations: Destinations::new(pdf),
        });
        let (fonts, substitutes) = Default::default();
        Ok(Self { file, fonts, substitutes, needed_password })
    }

    /// The number of pages.
    pub fn page_count(&self) -> u32 {
        self.file.borrow_owner().pages().len() as u32
    }

    /// Whether the file opens only with a password.
    pub fn needed_password(&self) -> bool {
        self.needed_password
    }

    /// What the file says about itself, without reading any page's content.
    pub fn info(&self) -> Info {
        self.file.with_dependent(|pdf, caches| Info::read(pdf, &caches.destinations))
    }

    /// Everything that a page draws.
    pub fn content(&self, number: u32) -> Result<Content> {
        self.file.with_dependent(|pdf, caches| {
            let page = page(pdf, number)?;
            let mut content =
                extract::extract(page, &caches.interpreter, &mut self.fonts.borrow_mut())
                    .map_err(|error| error.on_page(number))?;
            annotations::add(page, &caches.destinations, &mut content);
            Ok(content)
        })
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

fn page(pdf: &hayro_syntax::Pdf, number: u32) -> Result<&Page<'_>> {
    let pages = pdf.pages();
    let page = (number as usize).checked_sub(1).and_then(|index| pages.get(index));
    page.ok_or_else(|| no_such_page(number, pages.len()))
}

pub(crate) fn no_such_page(number: u32, count: usize) -> Error {
    Error::new(Code::BadInput, format!("There is no page {number}; the last is {count}."))
}

fn refusal(error: LoadPdfError, bytes: &[u8], had_password: bool) -> Error {
    let has_header = || bytes.windows(5).take(1 << 16).any(|window| window == b"%PDF-");
    match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) if had_password => {
            Error::new(Code::WrongPassword, "The password does not open this PDF.")
        }
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            Error::new(Code::PasswordNeeded, "This PDF needs a password.")
        }
        LoadPdfError::Decryption(_) => {
            Error::new(Code::Damaged, "The PDF's encryption is damaged or of an unsupported kind.")
                .with_hint("Save a copy without encryption, and open that.")
        }
        LoadPdfError::Invalid if bytes.is_empty() => Error::new(Code::NotPdf, "The file is empty."),
        LoadPdfError::Invalid if has_header() => {
            Error::new(Code::Damaged, "The PDF is too damaged to open.")
                .with_hint("If it was downloaded, download it again.")
        }
        LoadPdfError::Invalid => Error::new(Code::NotPdf, "The file is not a PDF."),
    }
}

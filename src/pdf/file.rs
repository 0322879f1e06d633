//! One PDF file, with what is remembered between its pages.

use std::cell::RefCell;
use std::sync::Arc;

use hayro::RenderCache;
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt};
use hayro_syntax::page::Page;
use hayro_syntax::{DecryptionError, LoadPdfError};
use self_cell::self_cell;

use super::destinations::Destinations;
use super::fonts::Fonts;
use super::{MAX_PAGES, check_size};
use crate::diagnostic::{Code, Error, Result};

pub struct Caches<'a> {
    interpreter: InterpreterCache<'a>,
    pub render: RenderCache<'a>,
    pub destinations: Destinations<'a>,
    pub fonts: RefCell<Fonts<'a>>,
}

impl<'a> Caches<'a> {
    /// The state in which instructions draw on a page as it is displayed.
    pub fn context(&self, page: &Page<'a>) -> Context<'a> {
        let (width, height) = page.render_dimensions();
        let area = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        Context::new(
            transform,
            area,
            &self.interpreter,
            page.xref(),
            InterpreterSettings::default(),
        )
    }
}

self_cell!(
    pub struct File {
        owner: Arc<hayro_syntax::Pdf>,
        #[not_covariant]
        dependent: Caches,
    }
);

impl File {
    /// Also says whether the password was needed.
    pub fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<(Self, bool)> {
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
        Ok((Self::of(Arc::new(pdf)), needed_password))
    }

    /// One that has remembered nothing yet.
    pub fn of(pdf: Arc<hayro_syntax::Pdf>) -> Self {
        Self::new(pdf, |pdf| Caches {
            interpreter: InterpreterCache::new(),
            render: RenderCache::new(),
            destinations: Destinations::new(pdf),
            fonts: RefCell::default(),
        })
    }

    pub fn page_count(&self) -> u32 {
        self.borrow_owner().pages().len() as u32
    }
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

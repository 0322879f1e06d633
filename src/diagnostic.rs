//! Errors and warnings, in the form in which a person reads them.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A result whose error can be shown to the user as it is.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault that stopped the work.
pub type Error = Diagnostic;

/// A fault that the work went on without, reported beside its result.
#[tsify::declare]
pub type Warning = Diagnostic;

/// What went wrong, for programs. People read [`Diagnostic::message`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// An argument, setting or question that cannot be used.
    BadInput,
    /// A file or folder could not be read or written.
    Io,
    /// Input past a documented limit.
    Limit,
    /// The user stopped the work.
    Cancelled,
    /// A worker or child process died.
    Crashed,

    /// The file is not a PDF.
    NotPdf,
    /// The PDF is too damaged to open.
    Damaged,
    /// The PDF is encrypted and no password was given.
    PasswordNeeded,
    /// The given password does not open the PDF.
    WrongPassword,
    /// One page could not be read.
    PageUnreadable,
    /// Scanned pages have not been read by OCR.
    Ocr,

    /// Stored data is damaged, or comes from a newer release.
    BadStoredData,
    /// Browser storage is full or blocked.
    Storage,
    /// The sentence encoder could not be loaded or run.
    Encoder,
    /// The GPU is absent or was lost.
    Gpu,

    /// A server could not be reached.
    Network,
    /// A server does not accept calls from this page's origin.
    Cors,
    /// The provider rejected the key.
    BadKey,
    /// The provider account has no credit left.
    NoCredit,
    /// The provider limits the rate of requests.
    RateLimited,
    /// The provider is overloaded, or still loading the model.
    Overloaded,
    /// The provider has no such model.
    UnknownModel,
    /// The request does not fit the model's context.
    ContextOverflow,
    /// The model takes no images.
    TextOnlyModel,
    /// The model declined to answer.
    Refused,
    /// The reply stopped arriving.
    Stalled,
    /// The reply was empty, malformed or unfinished.
    BrokenStream,
    /// The reply reached the model's output limit.
    Truncated,
    /// Any other failure that the provider reported.
    Provider,
    /// A page has characters whose meaning could not be found.
    Illegible,
}

/// A fault with its cause and, where there is one, its remedy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// What happened, as a sentence.
    pub message: String,
    /// What the user can do about it, as a sentence.
    pub hint: Option<String>,
    /// The physical page concerned, from 1.
    pub page: Option<u32>,
}

impl Diagnostic {
    /// A fault with no hint and no page.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None, page: None }
    }

    /// Adds the remedy.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Names the file concerned.
    pub(crate) fn in_file(self, name: impl fmt::Display) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }

    /// Names the physical page, from 1.
    #[must_use]
    pub fn on_page(self, page: u32) -> Self {
        Self { page: Some(page), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(page) = self.page {
            write!(f, "Page {page}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Diagnostic {}

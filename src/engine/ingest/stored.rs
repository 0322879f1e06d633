//! Results as they are kept between visits.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Result;
use crate::engine::{Indexed, library};
use crate::index::Format;
use crate::layout::{self, Draft};

const FORMAT: Format =
    Format { version: library::FORMAT.version << 16 | layout::VERSION, ..library::FORMAT };

/// That of a [`Scan`](crate::ocr::Scan). Its version is raised when OCR comes to read better.
pub const SCAN_FORMAT: Format = Format { name: "result of OCR", magic: *b"FRSC", version: 1 };

#[derive(Serialize, Deserialize)]
pub struct Stored<'a> {
    pub indexed: Indexed,
    /// The layouts, while there are scans whose text may yet join them.
    pub draft: Option<Cow<'a, Draft>>,
    /// Whether a page was lost to a crash or a stall.
    pub is_harmed: bool,
}

impl Stored<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// Fails for an index that is damaged or that another release made.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let stored: Self = FORMAT.read(bytes)?;
        if stored.indexed.segment.is_consistent() { Ok(stored) } else { Err(FORMAT.damaged()) }
    }
}

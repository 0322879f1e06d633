//! Files to documents, with the PDF itself handled by a child process that may crash.

mod child;
mod extract;
mod json;
mod markdown;
mod overlay;
mod session;
mod source;
mod table;

pub use self::child::{CHILD_COMMAND, serve};
pub use self::extract::{ExtractArgs, extract};
pub use self::source::Source;
use crate::engine::ingest::{Plan, Reuse};
use crate::native::ocr::OcrModels;
use crate::pdf;

/// How PDFs are read.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// The password of an encrypted PDF; without it, a terminal asks
    #[arg(long, env = "FLOWREADER_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// The language of scans, if it is not in Latin letters, Chinese or Japanese: kor, rus, ara+heb
    #[arg(long, value_name = "LANGUAGE", default_value = "eng", env = "FLOWREADER_OCR_LANGUAGE")]
    pub ocr_language: String,
    /// Leave scans and pictures unread
    #[arg(long)]
    pub no_ocr: bool,
    #[command(flatten)]
    pub ocr_models: OcrModels,
    /// Give a page up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = pdf::PAGE_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub page_timeout: u32,
}

impl ReadingArgs {
    /// The plan that indexes a whole file in this way.
    pub fn plan(&self) -> Plan {
        let ocr = (!self.no_ocr).then(|| self.ocr_language.clone());
        Plan {
            ocr,
            reuse: Reuse::Unharmed,
            page_seconds: self.page_timeout,
            in_parallel: true,
            ..Plan::default()
        }
    }
}

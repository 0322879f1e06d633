//! What a question cannot search of the documents that it covers.

use itertools::Itertools;

use crate::diagnostic::{Code, Warning};
use crate::document::{Document, TextSource};

/// A warning, under the document's name, for each reason that keeps pages of it from being searched.
pub fn omissions(name: &str, document: &Document) -> Vec<Warning> {
    let faults = &document.warnings;
    let unreadable = faults.iter().unique_by(|fault| &fault.message).map(|fault| {
        let alike = faults.iter().filter(|other| other.message == fault.message);
        let pages = alike.filter_map(|other| other.page).collect_vec();
        let message = match fault.code {
            _ if pages.is_empty() => fault.message.clone(),
            Code::Illegible => format!("{}: {}", listed(&pages), fault.message),
            _ => format!("{} could not be searched. {}", listed(&pages), fault.message),
        };
        Warning { message, page: None, ..fault.clone() }
    });
    unreadable.chain(unread_scans(document)).map(|warning| warning.in_file(name)).collect()
}

/// A warning that names the pages which await OCR, if any do.
pub fn unread_scans(document: &Document) -> Option<Warning> {
    let scans = document.pages.iter().filter(|page| page.source == TextSource::AwaitingOcr);
    let pages = scans.map(|page| page.number).collect_vec();
    let verb = if pages.len() == 1 { "has" } else { "have" };
    let message = format!("{} {verb} text in pictures, which OCR has not read.", listed(&pages));
    (!pages.is_empty()).then(|| Warning::new(Code::Ocr, message))
}

/// As in "Pages 2-4, 7".
fn listed(pages: &[u32]) -> String {
    let runs = pages.chunk_by(|page, next| page + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        single => single.iter().join(""),
    });
    format!("Page{} {}", if pages.len() == 1 { "" } else { "s" }, runs.format(", "))
}

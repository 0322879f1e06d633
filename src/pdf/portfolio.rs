//! The files within a PDF. Those of a portfolio are read as further pages, and the rest reported.

use std::collections::BTreeMap;

use hayro_syntax::object::{Dict, Stream};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::objects::{text, tree_entries};
use super::{File, MAX_PAGES, annotations};
use crate::diagnostic::{Code, Warning};

/// The most files of a portfolio that are read, their size together, and how deep they may nest.
const MAX_FILES: usize = 500;
const MAX_BYTES: usize = 512 << 20;
const MAX_DEPTH: u8 = 3;
/// The most files that a warning names, and the most characters of a name.
const MAX_NAMED: usize = 5;
const MAX_NAME: usize = 100;

/// A file whose pages are among those of a [`Pdf`](super::Pdf).
pub struct Part<F = File> {
    pub file: F,
    /// How many pages come before its first.
    pub offset: u32,
    /// How many portfolios it lies within.
    pub depth: u8,
    pub name: String,
}

impl<F> Part<F> {
    pub fn map<G>(&self, convert: impl FnOnce(&F) -> G) -> Part<G> {
        let Self { ref file, offset, depth, ref name } = *self;
        Part { file: convert(file), offset, depth, name: name.clone() }
    }
}

/// Why an attached file is not read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    NoPortfolio,
    NotPdf,
    Locked,
    Damaged,
    Limit,
}

/// The names of the attached files that are not read.
#[derive(Clone, Default)]
pub struct Unread(BTreeMap<Obstacle, Vec<String>>);

struct Unpacker<'p> {
    password: Option<&'p str>,
    parts: Vec<Part>,
    unread: Unread,
    pages: u32,
    files: usize,
    bytes: usize,
}

/// A file and then, if it is a portfolio, the PDFs in it.
pub fn unpack(file: File, password: Option<&str>) -> (Vec<Part>, Unread) {
    let (parts, unread) = Default::default();
    let mut unpacker = Unpacker { password, parts, unread, pages: 0, files: 0, bytes: 0 };
    unpacker.add(file, String::new(), 0);
    (unpacker.parts, unpacker.unread)
}

impl Unpacker<'_> {
    fn add(&mut self, file: File, name: String, depth: u8) {
        let offset = self.pages;
        self.pages += file.page_count();
        let at = self.parts.len();
        file.with_dependent(|_, caches| {
            let catalog = caches.destinations.catalog();
            let tree =
                catalog.get::<Dict<'_>>("Names").and_then(|names| names.get("EmbeddedFiles"));
            let entries = tree_entries(tree, "Names").into_iter();
            let attached = entries.filter_map(|(_, entry)| attachment(&entry.into_dict()?));
            for (name, stream) in attached {
                let opened = match catalog.contains_key("Collection") {
                    true => self.open(&stream, depth),
                    false => Err(Obstacle::NoPortfolio),
                };
                match opened {
                    Ok(file) => self.add(file, name, depth + 1),
                    Err(obstacle) => self.unread.0.entry(obstacle).or_default().push(name),
                }
            }
        });
        self.parts.insert(at, Part { file, offset, depth, name });
    }

    fn open(&mut self, stream: &Stream<'_>, depth: u8) -> Result<File, Obstacle> {
        let stated = stream.dict().get::<Dict<'_>>("Params").and_then(|params| params.get("Size"));
        let room = MAX_BYTES.saturating_sub(self.bytes);
        if depth >= MAX_DEPTH || self.files >= MAX_FILES || stated.unwrap_or(1usize) > room {
            return Err(Obstacle::Limit);
        }
        let bytes = stream.decoded_data().map_err(|_| Obstacle::Damaged)?;
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes.len());
        if bytes.len() > room {
            return Err(Obstacle::Limit);
        }
        // Other kinds of file may hold a PDF further in.
        if !bytes.windows(5).take(1024).any(|window| window == b"%PDF-") {
            return Err(Obstacle::NotPdf);
        }
        match File::open(bytes.into_owned(), self.password) {
            Ok((file, _)) if self.pages + file.page_count() <= MAX_PAGES => Ok(file),
            Ok(_) => Err(Obstacle::Limit),
            Err(error) => Err(match error.code {
                Code::PasswordNeeded | Code::WrongPassword => Obstacle::Locked,
                Code::Limit => Obstacle::Limit,
                _ => Obstacle::Damaged,
            }),
        }
    }
}

/// The name and the data of a file specification, if the file is embedded.
fn attachment<'a>(specification: &Dict<'a>) -> Option<(String, Stream<'a>)> {
    let streams = specification.get::<Dict<'a>>("EF")?;
    let name = text(specification, "UF").or_else(|| text(specification, "F"));
    let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| "unnamed".to_owned());
    Some((name.chars().take(MAX_NAME).collect(), streams.get("F").or_else(|| streams.get("UF"))?))
}

impl Unread {
    /// One warning for each obstacle. Files that are pinned to a page count as attached too.
    pub fn warnings(mut self, parts: &[Part]) -> Vec<Warning> {
        let mut known: FxHashSet<String> = self.0.values().flatten().cloned().collect();
        known.extend(parts.iter().map(|part| part.name.clone()));
        for page in parts.iter().flat_map(|part| part.file.borrow_owner().pages().iter()) {
            let pinned =
                annotations::all(page).into_iter().filter_map(|a| attachment(&a.get("FS")?));
            for (name, _) in pinned.filter(|(name, _)| known.insert(name.clone())) {
                self.0.entry(Obstacle::NoPortfolio).or_default().push(name);
            }
        }
        self.0.iter().map(|(&obstacle, names)| warning(obstacle, names)).collect()
    }
}

fn warning(obstacle: Obstacle, names: &[String]) -> Warning {
    let (code, cause) = match obstacle {
        Obstacle::NoPortfolio => (Code::Limit, "only a portfolio's are"),
        Obstacle::NotPdf => (Code::NotPdf, "only PDFs are"),
        Obstacle::Locked => (Code::Limit, "a password is needed"),
        Obstacle::Damaged => (Code::Damaged, "the data is damaged"),
        Obstacle::Limit => (Code::Limit, "the portfolio is past a limit"),
    };
    let mut list = names.iter().take(MAX_NAMED).map(|name| format!("“{name}”")).join(", ");
    if names.len() > MAX_NAMED {
        list += &format!(" and {} more", names.len() - MAX_NAMED);
    }
    let (subject, hint) = match names.len() {
        1 => ("An attached file was", "Save it from a PDF viewer, and open it by itself."),
        _ => ("Some attached files were", "Save the attachments from a PDF viewer, and open each."),
    };
    Warning::new(code, format!("{subject} not read, as {cause}: {list}.")).with_hint(hint)
}

//! From the paths that a user gives to the PDFs that they mean.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::diagnostic::{Code, Error, Result};
use crate::native::terminal;

#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    /// The path as the user would write it.
    pub name: String,
    /// Whether the user named it, rather than its folder.
    pub is_named: bool,
}

/// The named files, and the PDFs at any depth in the named folders, in a fixed order.
pub fn find(base: &Path, paths: &[PathBuf]) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    for given in paths {
        let root = base.join(given);
        if !root.is_dir() {
            found.push(Found { path: root, name: given.display().to_string(), is_named: true });
            continue;
        }
        let is_hidden =
            |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry));
        let readable = entries.filter_map(|entry| entry.map_err(terminal::warn).ok());
        let before = found.len();
        for entry in readable.filter(|entry| entry.file_type().is_file() && is_pdf(entry.path())) {
            let path = entry.into_path();
            let name = given.join(path.strip_prefix(&root).unwrap_or(&path)).display().to_string();
            found.push(Found { path, name, is_named: false });
        }
        if found.len() == before {
            let empty = Error::new(Code::BadInput, "The folder holds no PDF.");
            return Err(empty.in_file(given.display()));
        }
    }
    Ok(found)
}

/// Whether a file's name says that it is a PDF, or its first bytes do.
fn is_pdf(path: &Path) -> bool {
    let starts_as_pdf = || {
        let mut start = [0; 5];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && &start == b"%PDF-"
    };
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
        || starts_as_pdf()
}

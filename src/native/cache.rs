//! Slow results, kept on disk under a hash of what they were computed from.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::terminal;
use crate::diagnostic::{Code, Error, Result};

/// The name of a cached result.
pub struct Key(String);

impl Key {
    /// The SHA-256 of some bytes.
    pub fn digest(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Hashes everything that the result depends on.
    pub fn of(parts: &[&[u8]]) -> Self {
        let framed = |part: &&[u8]| [&(part.len() as u64).to_le_bytes(), *part].concat();
        Self::digest(&parts.iter().flat_map(framed).collect::<Vec<_>>())
    }

    /// The hash, in hexadecimal.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A kind of result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Indexes,
    Vectors,
    Ocr,
    Encoders,
}

/// A folder of results that can all be computed again, so that a missing, damaged or unwritable
/// entry costs only time.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Cache")]
pub struct Cache {
    /// Where results are kept [default: flowreader, in the user's cache folder]
    #[arg(long, value_name = "FOLDER", env = "FLOWREADER_CACHE", global = true)]
    cache: Option<PathBuf>,
    /// The size past which the results that were used longest ago are removed
    #[arg(long, value_name = "MB", env = "FLOWREADER_CACHE_LIMIT", global = true)]
    #[arg(default_value_t = 2000)]
    cache_limit: u64,
    /// Neither use nor keep anything that was read from a document
    #[arg(long, global = true)]
    no_cache: bool,
    #[arg(skip)]
    has_grown: Cell<bool>,
}

/// A file of the cache.
struct Entry {
    used: SystemTime,
    bytes: u64,
    path: PathBuf,
}

impl Cache {
    /// The entry on this shelf, if it is there and whole.
    pub fn get(&self, shelf: Shelf, key: &Key) -> Option<Vec<u8>> {
        let path = self.shelf(shelf)?.join(&key.0);
        let mut bytes = fs::read(&path).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        let whole = crc32fast::hash(content) == u32::from_le_bytes(*checksum);
        bytes.truncate(content.len());
        _ = File::options().write(true).open(path).map(|file| file.set_modified(SystemTime::now()));
        whole.then_some(bytes)
    }

    /// Stores an entry if the disk allows it. Failing to keep a result must not fail the command.
    pub fn put(&self, shelf: Shelf, key: &Key, bytes: &[u8]) {
        if self.shelf(shelf).is_some_and(|folder| write_whole(&folder, &key.0, bytes).is_ok()) {
            self.has_grown.set(true);
        }
    }

    /// If anything was stored, removes what was used longest ago until the rest fits the limit.
    pub fn trim(&self) {
        let mut entries = if self.has_grown.take() { self.entries() } else { return };
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.used));
        let mut total = 0;
        for Entry { bytes, path, .. } in entries {
            total += bytes;
            if total > self.cache_limit.saturating_mul(1_000_000) {
                _ = fs::remove_file(path);
            }
        }
    }

    /// `flowreader cache`: says where it is and how large, after emptying it if asked to.
    pub fn show(&self, clear: bool) -> Result<()> {
        for Entry { path, .. } in self.entries().iter().filter(|_| clear) {
            fs::remove_file(path).map_err(|error| {
                Error::new(Code::Io, format!("{} cannot be removed: {error}.", path.display()))
            })?;
        }
        let used = self.entries().iter().map(|entry| entry.bytes).sum::<u64>().div_ceil(1_000_000);
        terminal::print(format!("{}: {used} of {} MB", self.root().display(), self.cache_limit))
    }

    fn root(&self) -> PathBuf {
        let default = || dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("flowreader");
        self.cache.clone().unwrap_or_else(default)
    }

    fn shelf(&self, shelf: Shelf) -> Option<PathBuf> {
        let is_used = !self.no_cache || shelf == Shelf::Encoders;
        is_used.then(|| self.root().join(format!("{shelf:?}").to_lowercase()))
    }

    /// Only files that are named by a key, since the user may have named a folder that has others.
    fn entries(&self) -> Vec<Entry> {
        // The last is no longer written, but what it has is the text of documents too.
        let shelves = ["indexes", "vectors", "ocr", "encoders", "documents"];
        let files = shelves.iter().flat_map(|name| fs::read_dir(self.root().join(name))).flatten();
        let entry = |file: fs::DirEntry| {
            let (name, about) = (file.file_name().into_string().ok()?, file.metadata().ok()?);
            let key = name.split_once(PARTIAL).map_or(&*name, |(key, _)| key);
            let is_ours = key.len() == 64 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
            let used = about.modified().ok().filter(|_| is_ours && about.is_file())?;
            Some(Entry { used, bytes: about.len(), path: file.path() })
        };
        files.flatten().filter_map(entry).collect()
    }
}

/// Follows the key in the name of an entry that is being written.
const PARTIAL: &str = ".partial";

/// Writes by renaming, so that another process never reads half an entry. The file is readable by
/// its owner alone, since it may hold the text of a private document.
fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::with_prefix_in([name, PARTIAL].concat(), folder)?;
    file.write_all(bytes)?;
    file.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn returns_what_was_stored_unless_it_was_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { cache: Some(folder.path().into()), ..Cache::default() };
        let key = Key::of(&[b"file"]);
        assert_eq!(cache.get(Shelf::Ocr, &key), None);

        cache.put(Shelf::Ocr, &key, b"result");
        assert_eq!(cache.get(Shelf::Ocr, &key).unwrap(), b"result");

        fs::write(folder.path().join("ocr").join(key.as_str()), b"resul").unwrap();
        assert_eq!(cache.get(Shelf::Ocr, &key), None);
    }

    #[test]
    fn keys_depend_on_where_the_parts_divide() {
        assert_ne!(Key::of(&[b"ab", b"c"]).0, Key::of(&[b"a", b"bc"]).0);
    }
}

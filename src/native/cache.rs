//! Slow results, kept on disk under a hash of what they were computed from.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sha2::{Digest, Sha256};

/// The name of a cached result.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key(String);

impl Key {
    /// Hashes everything that the result depends on.
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Self(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// The hash, in hexadecimal.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A folder of results that can all be computed again, so that a missing, damaged or unwritable
/// entry costs only time.
#[derive(Debug, Clone)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    /// The cache in this folder.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The cache in `$FLOWREADER_CACHE`, or else in the user's cache folder.
    pub fn for_user() -> Self {
        let default = || dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("flowreader");
        Self::at(env::var_os("FLOWREADER_CACHE").map_or_else(default, PathBuf::from))
    }

    /// The entry on this shelf, if it is there and whole.
    pub fn get(&self, shelf: &str, key: &Key) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.root.join(shelf).join(&key.0)).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        let whole = crc32fast::hash(content) == u32::from_le_bytes(*checksum);
        bytes.truncate(content.len());
        whole.then_some(bytes)
    }

    /// Stores an entry if the disk allows it.
    pub fn put(&self, shelf: &str, key: &Key, bytes: &[u8]) {
        // The caller holds the result already; failing to keep it must not fail the command.
        let _ = write_whole(&self.root.join(shelf), &key.0, bytes);
    }
}

/// Writes by renaming, so that another process never reads half an entry. The file is readable by
/// its owner alone, since it may hold the text of a private document.
fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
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
        let (cache, key) = (Cache::at(folder.path()), Key::of(&[b"file"]));
        assert_eq!(cache.get("text", &key), None);

        cache.put("text", &key, b"result");
        assert_eq!(cache.get("text", &key).unwrap(), b"result");

        fs::write(folder.path().join("text").join(key.as_str()), b"resul").unwrap();
        assert_eq!(cache.get("text", &key), None);
    }

    #[test]
    fn keys_depend_on_where_the_parts_divide() {
        assert_ne!(Key::of(&[b"ab", b"c"]), Key::of(&[b"a", b"bc"]));
    }
}

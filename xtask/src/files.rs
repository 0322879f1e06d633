//! Listing, copying and fingerprinting folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use xshell::Shell;

/// Copies the files under one folder to another.
pub fn copy_folder(sh: &Shell, from: &str, to: &str) -> Result<()> {
    for file in files_in(sh, from)? {
        let copy = Path::new(to).join(&file);
        sh.create_dir(copy.parent().unwrap_or(Path::new(to)))?;
        sh.copy_file(Path::new(from).join(&file), copy)?;
    }
    Ok(())
}

/// The fingerprint of each file under a folder, by its URL from there.
pub fn fingerprints(sh: &Shell, folder: &str) -> Result<BTreeMap<String, String>> {
    let entry = |file: PathBuf| {
        let bytes = sh.read_binary_file(Path::new(folder).join(&file))?;
        Ok((file.to_string_lossy().replace('\\', "/"), fingerprint(&bytes)))
    };
    files_in(sh, folder)?.into_iter().map(entry).collect()
}

/// One fingerprint of a folder's files and their names.
pub fn folder_fingerprint(sh: &Shell, folder: &str) -> Result<String> {
    Ok(fingerprint(&serde_json::to_vec(&fingerprints(sh, folder)?)?))
}

/// A short hash.
pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The files under a folder, as paths from it.
pub fn files_in(sh: &Shell, folder: &str) -> Result<Vec<PathBuf>> {
    let root = sh.current_dir().join(folder);
    let mut files = Vec::new();
    for entry in WalkDir::new(&root).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot list {folder}"))?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(&root)?.to_owned());
        }
    }
    Ok(files)
}

//! The files of a site's index. Each is named after its content.

use std::fmt::Write;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::article::SiteBlock;
use crate::diagnostic::Result;
use crate::index::Format;
use crate::text::Language;

/// The indexer writes the code that reads an index beside it, so there is one version to read.
pub(super) const FORMAT: Format = Format { name: "site index", magic: *b"FRST", version: 3 };

/// The start of the SHA-256 of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Name(pub [u8; 6]);

impl Name {
    pub fn file(self) -> String {
        let mut name = String::new();
        self.0.iter().for_each(|byte| _ = write!(name, "{byte:02x}"));
        name + ".bin"
    }
}

/// The one file that every question needs. It names the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The languages in which words were stemmed.
    pub languages: Vec<Language>,
    /// How many pages and PDFs were indexed.
    pub articles: u32,
    pub(super) shards: Vec<Name>,
    pub(super) fragments: Vec<Name>,
    /// How many parts each fragment has. Parts are numbered through all of them.
    pub(super) parts: Vec<u8>,
}

impl Manifest {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let manifest: Self = FORMAT.read(bytes)?;
        let is_whole =
            !manifest.shards.is_empty() && manifest.parts.len() == manifest.fragments.len();
        if is_whole { Ok(manifest) } else { Err(FORMAT.damaged()) }
    }

    pub fn part_count(&self) -> usize {
        self.parts.iter().map(|&parts| usize::from(parts)).sum()
    }

    /// The file that holds a key's postings.
    pub fn shard_of(&self, key: Key) -> String {
        self.shards[key.shard(self.shards.len())].file()
    }

    /// The file that holds a part, and the number of that file's first part.
    pub fn fragment_of(&self, part: u32) -> Option<(String, u32)> {
        let mut end = 0;
        self.fragments.iter().zip(&self.parts).find_map(|(name, &parts)| {
            end += u32::from(parts);
            (part < end).then(|| (name.file(), end - u32::from(parts)))
        })
    }
}

/// The postings of some keys, in the order of the keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shard(pub(super) Vec<Entry>);

/// The parts that have a key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub key: Key,
    /// How many more have it, too faintly to be listed.
    pub unlisted: u32,
    /// The number of each, less that of the one before.
    pub gaps: Vec<u32>,
    /// How strongly each has it, up to [`FULL_IMPACT`].
    pub impacts: Vec<u8>,
}

/// Few levels compress well.
pub(super) const FULL_IMPACT: u8 = 48;

impl Entry {
    pub fn postings(&self) -> impl Iterator<Item = (u32, u8)> {
        let parts = self.gaps.iter().scan(0_u32, |part, &gap| {
            *part = part.saturating_add(gap);
            Some(*part)
        });
        parts.zip(self.impacts.iter().copied())
    }
}

impl Shard {
    /// Reads several files as one.
    pub fn from_files(files: &[Vec<u8>]) -> Result<Self> {
        let shards = files.iter().map(|bytes| FORMAT.read(bytes).map(|Self(entries)| entries));
        shards.flatten_ok().try_collect().map(Self)
    }

    /// The parts that have a key, in order.
    pub fn parts(&self, key: Key) -> impl Iterator<Item = u32> {
        self.entry(key).into_iter().flat_map(Entry::postings).map(|(part, _)| part)
    }

    pub(super) fn entry(&self, key: Key) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }
}

/// Parts of one article that follow each other.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Fragment(pub Vec<Part>);

impl Fragment {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.read(bytes)
    }
}

/// A section, or a stretch of a long one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Its section's address, relative to the site's root.
    pub url: String,
    /// The title of its article and then the headings above it. There is at least the title.
    pub trail: Vec<String>,
    /// In a PDF, its page's number as printed.
    pub page_label: Option<String>,
    /// The key by which links lead to it, if any does.
    pub key: Option<Key>,
    pub blocks: Vec<SiteBlock>,
    /// Its links: the block that holds each, and the key of the part that it leads to.
    pub links: Vec<(u32, Key)>,
}

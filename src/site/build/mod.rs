//! Writing the index of a site. The same articles give the same files, in whatever order they come.

mod links;
mod menus;
mod parts;
mod pieces;
mod postings;
mod repeats;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sha2::{Digest, Sha256};

use self::parts::Drafted;
use super::stored::{Entry, FORMAT, Name};
use super::{Fragment, Manifest, Shard};
use crate::article::{Article, SiteBlock};

/// About how large the files are before compression. Smaller ones waste less of a download, but
/// each takes six bytes of the manifest.
const SHARD_BYTES: usize = 3_000;
const FRAGMENT_BYTES: usize = 6_000;
const FRAGMENT_PARTS: usize = 32;

/// Collects a site's articles.
#[derive(Debug, Default)]
pub struct Builder {
    articles: BTreeMap<String, Article>,
    pictures: BTreeSet<String>,
}

/// A site's index.
#[derive(Debug, Default)]
pub struct Built {
    /// The name of the manifest.
    pub manifest: String,
    pub files: BTreeMap<String, Vec<u8>>,
    pub articles: u32,
    /// The paths of the articles that only repeated others.
    pub repeats: Vec<String>,
}

impl Builder {
    /// Adds the article in the file at this path under the site's folder.
    pub fn add(&mut self, path: String, article: Article) {
        if !article.sections.is_empty() {
            self.articles.insert(path, article);
        }
    }

    /// Notes a picture in the site's folder. A figure shows no other.
    #[allow(dead_code, reason = "only the browser calls it")]
    pub fn add_picture(&mut self, path: String) {
        self.pictures.insert(path);
    }

    pub fn finish(mut self) -> Built {
        menus::remove(&mut self.articles);
        let mut built = Built { repeats: repeats::remove(&mut self.articles), ..Built::default() };
        built.articles = self.articles.len() as u32;
        let mut drafted = parts::cut(self.articles, &self.pictures);
        links::connect(&mut drafted);
        let (languages, entries) = postings::weigh(&drafted);

        let shards = shards(entries).iter().map(|shard| built.store(shard)).collect();
        let stored = drafted.into_iter().flat_map(fragments);
        let (fragments, parts) =
            stored.map(|fragment| (built.store(&fragment), fragment.0.len() as u8)).unzip();
        let manifest = Manifest { languages, articles: built.articles, shards, fragments, parts };
        built.manifest = built.store(&manifest).file();
        built
    }
}

impl Built {
    fn store(&mut self, content: &impl Serialize) -> Name {
        let bytes = FORMAT.write(content);
        let hash = Sha256::digest(&bytes);
        let name = Name(std::array::from_fn(|at| hash[at]));
        self.files.insert(name.file(), bytes);
        name
    }
}

fn shards(entries: Vec<Entry>) -> Vec<Shard> {
    let bytes: usize = entries.iter().map(|entry| 8 + 2 * entry.gaps.len()).sum();
    let count = bytes.div_ceil(SHARD_BYTES).max(1);
    let mut shards = vec![Shard::default(); count];
    entries.into_iter().for_each(|entry| shards[entry.key.shard(count)].0.push(entry));
    shards
}

/// No fragment spans articles, so that a change to one leaves the others' files as they were.
fn fragments(article: Drafted) -> Vec<Fragment> {
    let mut fragments: Vec<Fragment> = Vec::new();
    let mut bytes = 0;
    for part in article.parts.into_iter().map(|draft| draft.part) {
        let size: usize = part.blocks.iter().map(SiteBlock::size).sum();
        bytes += size;
        match fragments.last_mut() {
            Some(open) if bytes <= FRAGMENT_BYTES && open.0.len() < FRAGMENT_PARTS => {
                open.0.push(part)
            }
            _ => {
                fragments.push(Fragment(vec![part]));
                bytes = size;
            }
        }
    }
    fragments
}

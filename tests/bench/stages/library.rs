//! A library, indexed by the command line's code and cache.

use std::fs;
use std::path::{Path, PathBuf};

use crate::engine::ingest::Stored;
use crate::graph::Evolution;
use crate::native::ask::{Shelf, find};
use crate::native::cache::Cache;
use crate::native::encoder::EncoderArgs;
use crate::native::reading::ReadingArgs;
use serde_json::json;

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {
    pdfs: PathBuf,
    out: PathBuf,
    #[command(flatten)]
    encoder: EncoderArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// For each document, writes ID.index, ID.json with its passages, and ID.vectors with theirs.
pub async fn export(Args { pdfs, out, encoder, reading }: &Args, cache: &Cache) -> Outcome {
    let mut shelf = Shelf::new(reading, encoder, Evolution::default(), "none", cache).await?;
    let library = shelf.hold(&find(Path::new(""), std::slice::from_ref(pdfs))?).await?;
    for (id, name, indexed) in library.iter() {
        let (segment, file) = (indexed.segment(), out.join(&id.0));
        let vectors = &segment.dense().first().ok_or("a document has no vectors")?.vectors;
        let passages: Vec<_> =
            segment.nodes().map(|node| json!({ "text": node.text, "page": node.page })).collect();
        let stored = Stored { indexed: indexed.clone(), draft: None, is_harmed: false };
        fs::write(file.with_extension("index"), stored.to_bytes())?;
        fs::write(file.with_extension("json"), json!(passages).to_string())?;
        fs::write(file.with_extension("vectors"), bytemuck::cast_slice(vectors.values()))?;
        println!("{}", json!({ "id": id.0, "name": name, "pages": segment.pages.len() }));
    }
    Ok(())
}

//! The document in the form that `extract --json` promises.

use serde::Serialize;
use serde_json::{Value, json};

use crate::diagnostic::{Code, Error, Result, Warning};
use crate::document::{
    Block, BlockKind, Document, Link, OutlineEntry, Page, Profile, Rect, TextSource,
};

#[derive(Serialize)]
struct DocumentJson<'a> {
    #[serde(flatten)]
    profile: Profile,
    outline: &'a [OutlineEntry],
    warnings: &'a [Warning],
    pages: Vec<PageJson<'a>>,
}

#[derive(Serialize)]
struct PageJson<'a> {
    page: u32,
    label: &'a str,
    width: f32,
    height: f32,
    source: TextSource,
    blocks: Vec<BlockJson<'a>>,
    links: &'a [Link],
}

#[derive(Serialize)]
struct BlockJson<'a> {
    kind: &'static str,
    text: &'a str,
    rect: Rect,
    /// The fields that only this kind has.
    #[serde(flatten)]
    details: Value,
}

pub fn render(document: &Document) -> Result<String> {
    let Document { pages, outline, warnings, .. } = document;
    let pages = pages.iter().map(page).collect();
    serde_json::to_string(&DocumentJson { profile: document.profile(), outline, warnings, pages })
        .map_err(|error| Error::new(Code::Io, format!("The JSON could not be written: {error}.")))
}

fn page(page: &Page) -> PageJson<'_> {
    let &Page { number, ref label, width, height, source, ref blocks, ref links, .. } = page;
    let blocks = blocks.iter().map(block).collect();
    PageJson { page: number, label, width, height, source, blocks, links }
}

fn block(block: &Block) -> BlockJson<'_> {
    let details = match &block.kind {
        BlockKind::Heading { level } => json!({ "level": level }),
        BlockKind::Table(table) => json!(table),
        BlockKind::Figure(figure) => json!(figure),
        _ => json!({}),
    };
    BlockJson { kind: block.kind.name(), text: &block.text, rect: block.rect, details }
}

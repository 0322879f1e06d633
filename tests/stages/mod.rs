//! Tests of the private stages. The crate includes this folder, so that they can be reached.

mod answers;
mod ingest;
mod retrieval;

use crate::document::{Block, Page};

fn page(number: u32, blocks: Vec<Block>) -> Page {
    Page {
        number,
        label: number.to_string(),
        width: 600.0,
        height: 800.0,
        blocks,
        ..Page::default()
    }
}

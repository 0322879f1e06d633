//! Small documents made of blocks, and a short way to ask them.

use crate::compute::{Backend, Vectors};
use crate::document::{Block, BlockId, BlockKind, Document, Figure, Rect, Table, Word};
use crate::engine::{Indexed, Library, Retrieval, Tuning};
use crate::index::{DocumentId, Embeddings, EncoderTag};
use crate::score::Query;
use crate::select::{Selection, Selector};
use pollster::block_on;

pub fn block(kind: BlockKind, text: &str) -> Block {
    Block::new(text.to_owned(), kind)
}

pub fn text(text: &str) -> Block {
    block(BlockKind::Paragraph, text)
}

pub fn heading(level: u8, text: &str) -> Block {
    block(BlockKind::Heading { level }, text)
}

pub fn caption(text: &str) -> Block {
    block(BlockKind::Caption, text)
}

pub fn figure(labels: &str, caption: Option<BlockId>) -> Block {
    block(BlockKind::Figure(Figure { caption }), labels)
}

/// A table whose rows are given as lines of cells between commas.
pub fn table(rows: &str, table: Table) -> Block {
    let rows = rows.lines().map(|row| row.split(',').map(str::to_owned).collect()).collect();
    let table = Table { rows, ..table };
    let text = table.text();
    block(BlockKind::Table(table), &text)
}

/// A paragraph of this many words that is like no other and answers no question.
pub fn filler(seed: u32, words: u32) -> Block {
    let word = |position: u32| {
        let letters = (seed * 1_000 + position).to_string().into_bytes().into_iter();
        let stop = if position % 10 == 9 { "." } else { "" };
        format!(
            "Z{}{stop}",
            letters.map(|digit| char::from(digit - b'0' + b'f')).collect::<String>()
        )
    };
    text(&(0..words).map(word).collect::<Vec<_>>().join(" "))
}

/// Lays each block out as one line, a point wide for each byte and 20 points below the last.
pub fn document(pages: Vec<Vec<Block>>) -> Document {
    let pages = (1..).zip(pages).map(|(number, mut blocks): (u32, _)| {
        for (line, block) in (0_u16..).zip(&mut blocks) {
            let y = f32::from(line) * 20.0;
            let rect = |start: usize, end: usize| Rect::new(start as f32, y, end as f32, y + 10.0);
            block.rect = rect(0, block.text.len().max(1));
            let mut start = 0;
            for word in block.text.split([' ', '\n']) {
                let end = start + word.len();
                block.words.push(Word {
                    start: start as u32,
                    end: end as u32,
                    rect: rect(start, end),
                });
                start = end + 1;
            }
        }
        crate::tests::page(number, blocks)
    });
    Document { pages: pages.collect(), ..Document::default() }
}

/// The pages, followed by enough others that not everything fits the budget.
pub fn padded(mut pages: Vec<Vec<Block>>) -> Document {
    pages.extend((100..160).map(|seed| vec![filler(seed, 100)]));
    document(pages)
}

pub fn library<const N: usize>(documents: [(&str, Document); N]) -> Library {
    let mut library = Library::default();
    for (name, document) in documents {
        library.insert(DocumentId(name.to_owned()), name.to_owned(), Indexed::new(document));
    }
    library
}

pub fn query(question: &str) -> Query {
    Query { question: question.to_owned(), ..Query::default() }
}

pub fn start(library: &Library, query: &Query, selector: Selector) -> Retrieval {
    Retrieval::new(library, query, selector, &Tuning::default()).unwrap()
}

pub fn select(retrieval: &mut Retrieval) -> Selection {
    block_on(retrieval.select(None, &Backend::cpu()))
}

pub fn ask(library: &Library, question: &str) -> Selection {
    select(&mut start(library, &query(question), Selector::Flow))
}

/// The first distinct pages of the evidence.
pub fn pages(selection: &Selection, count: usize) -> Vec<u32> {
    let mut pages = Vec::new();
    for passage in &selection.evidence {
        if !pages.contains(&passage.page) {
            pages.push(passage.page);
        }
    }
    pages.truncate(count);
    pages
}

/// Vectors with one dimension for each topic, which any of the topic's words sets.
pub fn encode(texts: &[String], topics: &[&[&str]]) -> Embeddings {
    let rows = texts.iter().map(|text| {
        let set = topics
            .iter()
            .map(|words| f32::from(u8::from(words.iter().any(|word| text.contains(word)))));
        set.chain([0.2]).collect::<Vec<_>>()
    });
    let mut embeddings =
        Embeddings::new(EncoderTag { id: "topics".to_owned(), english_only: true });
    embeddings.add(texts, &Vectors::from_rows(topics.len() + 1, rows));
    embeddings
}

pub fn with_vectors(document: Document, topics: &[&[&str]]) -> Indexed {
    let indexed = Indexed::new(document);
    let known = encode(&indexed.texts_to_encode(&encode(&[], topics)), topics);
    block_on(indexed.with_vectors(&known, &Backend::cpu())).unwrap()
}

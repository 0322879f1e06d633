//! A library, a model and a clock that all live in memory.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::Backend;
use crate::DocumentId;
use crate::answer::provider::{HttpRequest, Provider};
use crate::document::{Block, BlockKind, Document, Rect, Table};
use crate::engine::ask::Picture;
use crate::engine::ask::{self, Answer, Config, Effort, Event, Host, Http, Question, Response};
use crate::engine::{Indexed, Library};
use crate::{Code, Error, Result};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

/// A page for each text. One whose lines have cells is a table.
pub fn library(documents: &[(&str, &[&str])]) -> Library {
    let page = |(number, text): (u32, &&str)| {
        let rows = text.lines().map(|row| row.split(" | ").map(str::to_owned).collect()).collect();
        let table = BlockKind::Table(Table { rows, header_rows: 1, ..Table::default() });
        let kind = if text.contains(" | ") { table } else { BlockKind::Paragraph };
        let rect = Rect::new(72.0, 72.0, 500.0, 200.0);
        let blocks = vec![Block { rect, ..Block::new((*text).to_owned(), kind) }];
        crate::tests::page(number, blocks)
    };
    let mut library = Library::default();
    for &(name, pages) in documents {
        let document =
            Document { pages: (1..).zip(pages).map(page).collect(), ..Document::default() };
        library.insert(DocumentId(name.to_owned()), format!("{name}.pdf"), Indexed::new(document));
    }
    library
}

/// A host that cannot draw, and a server whose replies are a status and a text.
pub struct Stage<'a> {
    script: &'a dyn Fn(usize) -> (u16, String),
    backend: Backend,
    pub requests: RefCell<Vec<Value>>,
    pub events: RefCell<Vec<Event>>,
    /// How long the pauses between retries have taken.
    pub paused: Cell<Duration>,
}

impl<'a> Stage<'a> {
    pub fn new(script: &'a dyn Fn(usize) -> (u16, String)) -> Self {
        let (requests, events, paused) = Default::default();
        Self { script, backend: Backend::cpu(), requests, events, paused }
    }

    pub fn ask(&self, library: &Library, question: &Question, effort: Effort) -> Result<Answer> {
        let config = Config { provider: Some(provider()), effort, ..Config::default() };
        pollster::block_on(ask::ask(library, question, &config, self, self))
    }
}

/// The model that a [`Stage`] plays.
pub fn provider() -> Provider {
    let provider = json!({ "kind": "compatible", "base_url": "http://model.test", "model": "m" });
    serde_json::from_value(provider).unwrap()
}

/// The answer without a provider.
pub fn quote(library: &Library, question: &Question) -> Answer {
    let stage = Stage::new(&|_| panic!("nothing may be sent"));
    pollster::block_on(ask::ask(library, question, &Config::default(), &stage, &stage)).unwrap()
}

impl Host for Stage<'_> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn picture(&self, _: &Picture) -> Result<Vec<u8>> {
        Err(Error::new(Code::PageUnreadable, "It could not be drawn."))
    }

    fn report(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }
}

impl Http for Stage<'_> {
    async fn send(&self, request: &HttpRequest) -> Result<Response, String> {
        let (status, text) = (self.script)(self.requests.borrow().len());
        self.requests
            .borrow_mut()
            .push(serde_json::from_str(request.body.as_ref().unwrap()).unwrap());
        let words = text.split_inclusive(' ').map(|word| {
            format!("data: {}\n\n", json!({ "choices": [{ "delta": { "content": word } }] }))
        });
        let chunks: Vec<_> = match status {
            200 => words.chain(["data: [DONE]\n\n".to_owned()]).collect(),
            _ => vec![text],
        };
        let body = stream::iter(chunks).map(|chunk| Ok(chunk.into_bytes())).boxed_local();
        Ok(Response { status, retry_after: None, body })
    }

    /// Replies are ready at once, so no time-out is ever waited on.
    async fn sleep(&self, duration: Duration) {
        self.paused.update(|paused| paused + duration);
    }
}

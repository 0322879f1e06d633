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
use crate::native::encoder::Readers;
use crate::{Code, Error, Pair, Reading, Result, Skill};
use futures_util::{StreamExt, stream};
use itertools::Itertools;
use serde_json::{Value, json};

/// A page for each text. One whose lines have cells is a table. Any other has a block for each line,
/// which after "# " is a heading.
pub fn library(documents: &[(&str, &[&str])]) -> Library {
    let page = |(number, text): (u32, &&str)| {
        let width = text.lines().map(|row| row.split(" | ").count()).max().unwrap_or(0);
        let cells = |row: &str| {
            row.split(" | ").map(str::to_owned).pad_using(width, |_| String::new()).collect()
        };
        let rows = text.lines().map(cells).collect();
        let mut table = Table { rows, header_rows: 1, ..Table::default() };
        table.find_unit();
        let line = |line: &str| match line.strip_prefix("# ") {
            Some(heading) => Block::new(heading.to_owned(), BlockKind::Heading { level: 1 }),
            None => Block::new(line.to_owned(), BlockKind::Paragraph),
        };
        let mut blocks = match text.contains(" | ") {
            true => vec![Block::new(table.text(), BlockKind::Table(table))],
            false => text.lines().map(line).collect(),
        };
        blocks.iter_mut().for_each(|block| block.rect = Rect::new(72.0, 72.0, 500.0, 200.0));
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
    readers: Option<&'a Readers<'a>>,
    pub requests: RefCell<Vec<Value>>,
    pub events: RefCell<Vec<Event>>,
    /// How long the pauses between retries have taken.
    pub paused: Cell<Duration>,
}

impl<'a> Stage<'a> {
    pub fn new(script: &'a dyn Fn(usize) -> (u16, String)) -> Self {
        let (requests, events, paused) = Default::default();
        Self { script, backend: Backend::cpu(), readers: None, requests, events, paused }
    }

    /// One that has the reader, and to whose server nothing may be sent.
    pub fn reading(readers: &'a Readers<'a>) -> Self {
        Self { readers: Some(readers), ..Self::new(&|_| panic!("nothing may be sent")) }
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

    async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        self.readers?.read(skill, pairs).await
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

//! What answering needs from the browser or the operating system.

#![expect(async_fn_in_trait, reason = "no future here is `Send`")]

use std::time::Duration;

use futures_util::stream::LocalBoxStream;

use super::Event;
use crate::answer::Picture;
use crate::answer::provider::HttpRequest;
use crate::compute::{Backend, Pair, Reading, Skill};
use crate::diagnostic::Result;
use crate::index::Embeddings;

/// The longest side of a picture for a model, in pixels. Most scale a larger one down.
pub const PICTURE_PIXELS: u32 = 1400;

/// The program in which a question is asked.
pub trait Host {
    /// Where the arithmetic of retrieval runs.
    fn backend(&self) -> &Backend;

    /// The vectors of these texts as queries, by the encoder that the question
    /// [needs](super::Needs), unless there is none or it is not ready.
    async fn encode(&self, _texts: &[String]) -> Option<Embeddings> {
        None
    }

    /// What one of the reader's models makes of each pair, unless it is not yet ready.
    async fn read(&self, _skill: Skill, _pairs: &[Pair]) -> Option<Vec<Reading>> {
        None
    }

    /// A JPEG of part of a page, at most [`PICTURE_PIXELS`] on its longest side.
    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>>;

    /// Shows progress.
    fn report(&self, _event: Event) {}
}

/// The network and the clock. Dropping a request's future or its body aborts it.
pub trait Http {
    /// Sends a request without cookies, and follows no redirect. The error is the cause, in words.
    async fn send(&self, request: &HttpRequest) -> Result<Response, String>;

    /// Whether a server answers at this address although [`Self::send`] failed, as one does that
    /// forbids this page's origin. The request carries no key.
    async fn is_there(&self, _url: &str) -> bool {
        false
    }

    /// Waits.
    async fn sleep(&self, duration: Duration);
}

/// A response whose body is still arriving.
pub struct Response {
    /// The status; 0 for a redirect that a browser hides.
    pub status: u16,
    /// The `retry-after` header, if it can be read.
    pub retry_after: Option<String>,
    /// The pieces of the body. An error means that the connection broke.
    pub body: LocalBoxStream<'static, Result<Vec<u8>, String>>,
}

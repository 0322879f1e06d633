//! Answering a question: route, read, judge and, at most once, repair and read again.

mod caller;
mod client;
mod cover;
mod each;
mod efforts;
mod host;
mod inquiry;
mod needs;
mod persistence;
mod quoted;
mod read;
mod readings;
mod rounding;
mod run;
mod types;

pub(crate) use self::client::Client;
pub use self::each::ask_one;
pub use self::host::{Host, Http, PICTURE_PIXELS, Response};
pub use self::needs::Needs;
use self::run::Audience;
pub(super) use self::run::Run;
pub use self::types::{Answer, Config, Effort, Event, Question, SecondPass, Usage};
use super::Library;
pub use crate::answer::provider::{HttpRequest, Key, Provider, ProviderKind};
pub use crate::answer::{Body, BodyBlock, Check, Citation, Exchange, Picture, Span, Style};
use crate::diagnostic::Result;

/// Answers a question from the library. Dropping the future stops it, and aborts its requests.
///
/// # Errors
/// If the question cannot be asked, or the provider fails. Any evidence has been reported by then.
pub async fn ask(
    library: &Library,
    question: &Question,
    config: &Config,
    host: &impl Host,
    http: &impl Http,
) -> Result<Answer> {
    let run = Run::open(library, question, config, host, Audience::Reader).await?;
    match each::meant(library, question, &run.subject) {
        Some(round) => run.each(round, http).await,
        None => run.answer(http).await,
    }
}

//! Answering a question: route, read, judge and, at most once, repair and read again.

mod caller;
mod client;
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

use itertools::Itertools;

pub(crate) use self::client::Client;
pub use self::host::{Host, Http, PICTURE_PIXELS, Response};
pub use self::needs::Needs;
pub(super) use self::run::Run;
pub use self::types::{Answer, Config, Effort, Event, Question, SecondPass, Usage};
use super::{Library, check_question, omissions};
pub use crate::answer::provider::{HttpRequest, Key, Provider, ProviderKind};
pub use crate::answer::{Body, BodyBlock, Check, Citation, Exchange, Picture, Span, Style};
use crate::diagnostic::Result;
use crate::score::Query;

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
    let Question { text, documents, focus, .. } = question.clone();
    check_question(&text)?;
    let subject = needs::subject(library, question);
    let query = Query { question: text, documents, focus };
    let run = Run::new(library, subject, &query, config, host).await?;
    if run.subject.is_thanks() {
        return Ok(run.welcome());
    }
    for (_, name, indexed) in library.among(query.documents.as_deref()).sorted_by_key(|it| it.1) {
        omissions(name, indexed.document()).into_iter().for_each(|gap| run.progress.warn(gap));
    }
    match &config.provider {
        Some(provider) => run.written(provider, config.effort, http).await,
        None => Ok(run.quoted().await),
    }
}

//! Answering a question: route, read, judge and, at most once, repair and read again.

mod caller;
mod client;
mod efforts;
mod host;
mod read;
mod run;
mod types;

use std::rc::Rc;

use self::caller::Caller;
pub use self::client::Client;
pub use self::host::{Host, Http, PICTURE_PIXELS, Response};
use self::run::Run;
pub use self::types::{Answer, Config, Effort, Event, Question, SecondPass, Usage};
use super::Library;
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
    let Some(provider) = &config.provider else {
        return quote(library, question, config, host).await;
    };
    let mut run = Run::new(library, question, config, host)?;
    let first = run.select(1).await;
    if first.evidence.is_empty() {
        return Ok(run.abstain(first));
    }
    let client = Client::new(http, provider)?;
    let model = client.model(provider).await?;
    let caller = Caller::new(library, Rc::clone(&run.progress), client, model);
    run.written(&caller, config.effort, first).await
}

/// Answers by quoting, whatever provider is set. It has no way to reach the network.
///
/// # Errors
/// If the question cannot be asked.
pub async fn quote(
    library: &Library,
    question: &Question,
    config: &Config,
    host: &impl Host,
) -> Result<Answer> {
    let mut run = Run::new(library, question, config, host)?;
    let first = run.select(1).await;
    Ok(run.quoted(first).await)
}

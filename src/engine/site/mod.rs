//! Asking a site. Its static index only says what to fetch, and that is asked like any library.

mod gather;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use tsify::Tsify;

use self::gather::gather;
use super::ask::{Config, Effort, Host, Http, Run};
use super::reply::{Reply, SiteEvent, Watched};
use crate::answer::provider::Provider;
use crate::answer::{Exchange, Picture};
use crate::compute::Backend;
use crate::diagnostic::Result;
use crate::score::Query;

/// The most words of evidence. A site's owner may be paying, for questions that are simple.
const EVIDENCE_WORDS: usize = 2_000;

/// Where a site's files come from, and where progress goes.
pub trait SiteHost {
    /// The files of the index that have these names, in the same order.
    async fn files(&self, names: &[String]) -> Result<Vec<Vec<u8>>>;

    /// A JPEG of the picture at an address that is relative to the site's root.
    async fn picture(&self, url: &str) -> Result<Vec<u8>>;

    fn report(&self, event: SiteEvent);
}

/// A visitor's question in its conversation.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct SiteQuestion {
    /// The visitor's words.
    pub text: String,
    /// The exchanges before it, oldest first.
    pub earlier: Vec<Exchange>,
    /// The page that the visitor is on, relative to the site's root.
    pub page: String,
}

/// Answers with the passages that fit best. Nothing is sent anywhere.
pub async fn quote(
    manifest: &[u8],
    question: &SiteQuestion,
    host: &impl SiteHost,
) -> Result<Reply> {
    let (library, subject) = gather(manifest, question, false, host).await?;
    let host = Fetcher { host, backend: Backend::cpu() };
    Ok(Reply::of(
        &library,
        Run::new(&library, subject, &Query::default(), &config(), &host).await?.sections().await,
    ))
}

/// Has a model write the answer. Dropping the future stops it, and aborts its requests.
#[allow(dead_code, reason = "only the browser calls it")]
pub async fn ask(
    manifest: &[u8],
    question: &SiteQuestion,
    provider: &Provider,
    host: &impl SiteHost,
    http: &impl Http,
) -> Result<Reply> {
    // A passage that shares no word with the question is of use only to a model.
    let (library, subject) = gather(manifest, question, true, host).await?;
    let (fetcher, show) = (Fetcher { host, backend: Backend::cpu() }, |event| host.report(event));
    let host = Watched::new(&library, &fetcher, &show);
    let config = config();
    let run = Run::new(&library, subject, &Query::default(), &config, &host).await?;
    let answer = run.written(provider, Effort::Standard, http).await?;
    Ok(Reply::of(&library, answer))
}

fn config() -> Config {
    let mut config = Config::default();
    config.tuning.select.words = EVIDENCE_WORDS;
    config
}

/// A host that has no encoder, and fetches its pictures.
struct Fetcher<'a, H> {
    host: &'a H,
    backend: Backend,
}

impl<H: SiteHost> Host for Fetcher<'_, H> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        self.host.picture(picture.address.as_deref().unwrap_or_default()).await
    }
}

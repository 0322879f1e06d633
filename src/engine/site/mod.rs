//! Asking a site from its static index, with the same selection as any library.

mod citation;
mod fragment;
mod gather;
mod passages;
mod reply;
#[cfg(test)]
mod tests;
mod written;

use serde::Deserialize;
use tsify::Tsify;

pub use self::citation::{PassageBlock, PassageTable, SiteCitation};
pub use self::reply::{Reply, SiteEvent};
use super::{Indexed, Library, Retrieval, Tuning};
use crate::answer::{self, Exchange, Gate, Subject};
use crate::compute::Backend;
use crate::diagnostic::Result;
use crate::index::DocumentId;
use crate::score::Query;
use crate::select::Selector;
use crate::site::{Excerpt, Manifest};

/// What the rank of a passage's part in the whole site adds to its log-odds.
const STANDING_WEIGHT: f32 = 12.0;

/// Where a site's files come from, and where progress goes.
#[expect(async_fn_in_trait, reason = "no future here is `Send`")]
pub trait SiteHost {
    /// The files of the index that have these names, in the same order.
    async fn files(&self, names: &[String]) -> Result<Vec<Vec<u8>>>;

    /// A JPEG of the picture at an address that is relative to the site's root.
    async fn picture(&self, url: &str) -> Result<Vec<u8>>;

    /// Shows progress.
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

/// An indexed site.
#[derive(Debug, Clone)]
pub struct Site {
    manifest: Manifest,
}

/// What was fetched for a question, ready to be asked.
struct Gathered {
    excerpt: Excerpt,
    library: Library,
    subject: Subject,
}

impl Site {
    /// Opens the site that has this manifest.
    ///
    /// # Errors
    /// If the bytes are damaged or of another version.
    pub fn open(manifest: &[u8]) -> Result<Self> {
        Ok(Self { manifest: Manifest::from_bytes(manifest)? })
    }

    /// Answers with the passages that fit best. Nothing is sent anywhere.
    ///
    /// # Errors
    /// If the question is empty or too long, or a file of the index is missing or damaged.
    pub async fn quote(&self, question: &SiteQuestion, host: &impl SiteHost) -> Result<Reply> {
        let Gathered { excerpt, library, subject } = self.gathered(question, false, host).await?;
        let mut retrieval =
            Retrieval::of(&library, &subject.search, &Query::default(), Selector::Flow, &tuning())?;
        let backend = Backend::cpu();
        let mut selection = retrieval.select(None, &backend).await;
        let triggers = Gate { saturation: selection.saturation, ..Gate::default() }.triggers();
        if !triggers.is_empty() {
            retrieval.repair(&triggers, None);
            selection = retrieval.select(None, &backend).await;
        }
        let said = subject.recalled.iter().filter(|_| subject.wants_more);
        let said: String = said.map(|exchange| exchange.answer.as_str()).collect();
        let passages = passages::best(&excerpt, &selection, &said);
        Ok(Reply::quoted(passages, answer::seems_answerable(&selection)))
    }

    async fn gathered(
        &self,
        question: &SiteQuestion,
        follow_links: bool,
        host: &impl SiteHost,
    ) -> Result<Gathered> {
        super::check_question(&question.text)?;
        let language = self.manifest.languages.first().copied().unwrap_or_default();
        let subject = Subject::of(&question.text, &question.earlier, language, |_| true);
        let (mut excerpt, ranking, overview) =
            gather::excerpt(&self.manifest, &subject.search, &question.page, host).await?;
        // A passage that shares no word with the question is of use only to a model.
        if follow_links && !overview {
            gather::linked(&self.manifest, &ranking, &mut excerpt, host).await?;
        }
        let document = excerpt.document();
        let segment = excerpt.segment(&document, &ranking, overview);
        let mut library = Library::default();
        library.insert(
            DocumentId::default(),
            String::new(),
            Indexed::with_segment(document, segment),
        );
        Ok(Gathered { excerpt, library, subject })
    }
}

fn tuning() -> Tuning {
    let mut tuning = Tuning::default();
    tuning.score.weights.document = STANDING_WEIGHT;
    // An excerpt's first pages are no front matter.
    tuning.score.weights.opening = 0.0;
    tuning
}

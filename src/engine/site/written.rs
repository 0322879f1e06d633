//! Answers that a model writes from a site.

use std::cell::RefCell;

use super::citation::Spot;
use super::{
    Gathered, Reply, Site, SiteCitation, SiteEvent, SiteHost, SiteQuestion, passages, tuning,
};
use crate::answer::provider::Provider;
use crate::answer::{Body, Citation, Picture};
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result};
use crate::engine::ask::{self, Config, Event, Host, Http, Question};
use crate::index::Embeddings;
use crate::select::{Evidence, Selection};
use crate::site::Excerpt;

/// The most words that a model reads. A site's owner may be paying, for questions that are simple.
const EVIDENCE_WORDS: usize = 2_000;

impl Site {
    /// Has a model write the answer. Dropping the future stops it, and aborts its requests.
    ///
    /// # Errors
    /// As [`Self::quote`], or if the provider fails.
    pub async fn ask(
        &self,
        question: &SiteQuestion,
        provider: Provider,
        host: &impl SiteHost,
        http: &impl Http,
    ) -> Result<Reply> {
        let Gathered { excerpt, library, .. } = self.gathered(question, true, host).await?;
        let mut config = Config { provider: Some(provider), tuning: tuning(), ..Config::default() };
        config.tuning.select.words = EVIDENCE_WORDS;
        let SiteQuestion { text, earlier, .. } = question.clone();
        let question = Question { text, earlier, ..Question::default() };

        let selection = RefCell::default();
        let adapter = Adapter { host, excerpt: &excerpt, backend: Backend::cpu(), selection };
        let answer = ask::ask(&library, &question, &config, &adapter, http).await?;
        // Those about a page are of tables and figures that have no picture.
        let warnings = answer.warnings.iter().filter(|warning| warning.page.is_none());
        let closest = answer.abstained.then(|| passages::best(&excerpt, &answer.selection, ""));
        Ok(Reply {
            model: answer.model,
            abstained: answer.abstained,
            closest: closest.unwrap_or_default(),
            warnings: warnings.map(ToString::to_string).collect(),
            ..reply(&excerpt, &answer.selection, answer.body)
        })
    }
}

fn reply(excerpt: &Excerpt, selection: &Selection, body: Body) -> Reply {
    let citations = body.citations.iter().map(|cited| {
        let passage = selection.evidence.get(cited.number - 1);
        let blocks = passage.map(|passage| excerpt.blocks_of(passage)).unwrap_or_default();
        let spots = passage.map(|passage| spots(excerpt, passage, cited)).unwrap_or_default();
        let mut shown =
            SiteCitation::new(cited.number, excerpt.on_page(cited.page), blocks, &spots);
        if spots.is_empty() {
            shown.quote.clone_from(cited.table.as_ref().map_or(&cited.quote, |rows| &rows.text));
        }
        shown
    });
    Reply {
        citations: citations.collect(),
        text: body.text,
        blocks: body.blocks,
        ..Reply::default()
    }
}

/// Where in its passage a citation's quote stands.
fn spots(excerpt: &Excerpt, passage: &Evidence, cited: &Citation) -> Vec<Spot> {
    // The same words may also be part of a longer line, in another tab.
    let units = passage.units();
    let spans = units.iter().map(|unit| unit.start..unit.start + cited.quote.len());
    let mut whole = spans.filter(|span| units.iter().any(|unit| unit.end == span.end));
    let bytes = whole.find(|span| passage.text.get(span.clone()) == Some(&cited.quote));
    let origins = excerpt.origins(passage, bytes.unwrap_or(0..passage.text.len()));
    origins.into_iter().map(|(block, range)| Spot { block, range }).collect()
}

/// Turns the pages of an excerpt back into the places of its site.
struct Adapter<'a, H> {
    host: &'a H,
    excerpt: &'a Excerpt,
    backend: Backend,
    /// The evidence that drafts cite.
    selection: RefCell<Selection>,
}

impl<H: SiteHost> Host for Adapter<'_, H> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn encode(&self, _texts: &[String]) -> Option<Embeddings> {
        None
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        let url = picture.region.and_then(|region| self.excerpt.picture(picture.page, region));
        self.host.picture(url.ok_or_else(|| Error::new(Code::Io, "The site has none."))?).await
    }

    fn report(&self, event: Event) {
        self.host.report(match event {
            Event::Evidence { selection, .. } => {
                let passages = passages::best(self.excerpt, &selection, "");
                self.selection.replace(selection);
                SiteEvent::Passages { passages }
            }
            Event::Draft { body } => {
                SiteEvent::Draft { reply: reply(self.excerpt, &self.selection.borrow(), body) }
            }
            Event::Retry { error, .. } => SiteEvent::Retry { message: error.message },
            _ => return,
        });
    }
}

//! An answer as the widget and the npm package show it, whether it is from a site or from PDFs.

mod citation;
mod fragment;
mod part;
mod watch;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

pub use self::citation::SiteCitation;
pub use self::part::ReplyPart;
pub(super) use self::watch::Watched;
use super::Library;
use super::ask::{self, Answer, Config, Host, Http, Question};
use super::grid::EachRow;
use crate::answer::provider::Provider;
use crate::answer::{Body, BodyBlock};
use crate::diagnostic::Result;
use crate::select::{Evidence, Selection};

/// How many sections are shown of evidence that nothing cites.
const CLOSEST: usize = 4;

/// Answers as [`ask::ask`] does by default, and reports its progress.
pub async fn ask(
    library: &Library,
    question: &Question,
    provider: Option<Provider>,
    host: &impl Host,
    http: &impl Http,
    report: impl Fn(SiteEvent),
) -> Result<Reply> {
    let config = Config { provider, ..Config::default() };
    let host = Watched::new(library, host, &report);
    Ok(Reply::of(library, ask::ask(library, question, &config, &host, http).await?))
}

/// The answer to a visitor's question. Nothing in it is markup.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Reply {
    /// The whole as plain text, in which `[n]` refers to the citation with that number.
    pub text: String,
    /// What a model wrote. Without one this is empty, and the cited passages are the answer.
    pub blocks: Vec<BodyBlock>,
    /// The passages that are cited: the best first or, under a model, in order of first use.
    pub citations: Vec<SiteCitation>,
    /// Without a model, those passages under the short answers and notes that lead to them.
    pub parts: Vec<ReplyPart>,
    /// What to show before quoted passages: that a word was taken for another.
    pub notice: Option<String>,
    /// What was searched for, if the question leant on earlier ones.
    pub searched: Option<String>,
    /// The model that wrote it.
    pub model: Option<String>,
    /// Whether the documents seem not to hold the answer.
    pub abstained: bool,
    /// Whether it is put forward as the answer, and not only as the closest passages.
    pub sure: bool,
    /// The few words or the cell that answer, with their unit.
    pub short_answer: Option<String>,
    /// If it abstains, the passages that came closest.
    pub closest: Vec<SiteCitation>,
    /// Exactly the passages that a model is or would be given. `[n]` is the `n`th.
    pub evidence: Vec<ReplyEvidence>,
    /// Each PDF's own answer, if the question was about each of several.
    #[tsify(optional)]
    pub each: Option<Vec<EachRow>>,
    /// What was left out or went wrong.
    pub warnings: Vec<String>,
}

/// A passage as a model reads it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ReplyEvidence {
    /// The address of its heading, or of its page in a PDF.
    pub url: String,
    /// The name of its PDF, unless it is from a site.
    pub file: Option<String>,
    /// The physical page in that file, from 1.
    pub page: Option<u32>,
    /// Its text.
    pub text: String,
}

/// Progress towards an answer.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SiteEvent {
    /// The answer so far. It replaces the draft before it.
    Draft {
        /// Its content, not yet checked.
        reply: Box<Reply>,
    },
    /// The passages that are about to be read. They are of use even if that fails.
    Passages {
        /// The best of them.
        passages: Vec<SiteCitation>,
    },
    /// A call to the model failed, and will be made again.
    Retry {
        /// The failure.
        message: String,
    },
}

impl Reply {
    pub(super) fn of(library: &Library, answer: Answer) -> Self {
        let Answer { body, model, abstained, sure, short_answer, selection, warnings, .. } = answer;
        let content = match model {
            Some(_) => Self::written(library, &selection, body),
            None => Self::quoted(library, &selection, body),
        };
        Self {
            model,
            abstained,
            sure,
            short_answer,
            searched: answer.searched,
            each: answer.each,
            closest: if abstained { closest(library, &selection) } else { Vec::new() },
            evidence: selection.evidence.iter().map(ReplyEvidence::of).collect(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            ..content
        }
    }

    /// A citation for each claim.
    fn written(library: &Library, selection: &Selection, body: Body) -> Self {
        let Body { text, blocks, citations, .. } = body;
        let shown = citations.iter().map(|cited| {
            SiteCitation::new(library, selection, cited.number, std::slice::from_ref(cited))
        });
        Self { text, blocks, citations: shown.collect(), ..Self::default() }
    }

    /// A citation for each passage, with all that is quoted from it.
    fn quoted(library: &Library, selection: &Selection, body: Body) -> Self {
        let passages = body.citations.chunk_by(|a, b| a.number == b.number);
        let shown = passages.map(|own| SiteCitation::new(library, selection, own[0].number, own));
        let notice = match body.blocks.first() {
            Some(BodyBlock::Paragraph { .. }) if !body.citations.is_empty() => {
                body.text.lines().next()
            }
            _ => None,
        };
        Self {
            citations: shown.collect(),
            parts: ReplyPart::all(&body),
            notice: notice.map(str::to_owned),
            text: body.text,
            ..Self::default()
        }
    }
}

impl ReplyEvidence {
    fn of(passage: &Evidence) -> Self {
        let page = passage.page_number();
        let file = page.map(|_| passage.file.clone());
        Self { url: passage.anchor.url(passage.page), file, page, text: passage.text.clone() }
    }
}

/// The best passage of each of the best sections.
fn closest(library: &Library, selection: &Selection) -> Vec<SiteCitation> {
    let url = |passage: &Evidence| passage.anchor.url(passage.page);
    let best = (1..).zip(&selection.evidence).unique_by(|(_, passage)| url(passage)).take(CLOSEST);
    best.map(|(number, _)| SiteCitation::new(library, selection, number, &[])).collect()
}

//! From a question to a small graph of scored passages.
//!
//! The question is read into words, parts and named places. Those choose the documents, then the
//! candidates, and the candidates with their neighbours form the [`WorkingGraph`]. From the best,
//! [`link`]s lead on to passages that the question does not name.

mod aliases;
mod aspects;
mod bound;
mod candidates;
mod documents;
mod identity;
mod link;
mod marking;
mod matches;
mod overview;
mod places;
mod query;
mod question;
mod search;
mod signals;
mod spelling;
mod working;

use serde::{Deserialize, Serialize};

pub use self::aliases::Alias;
pub use self::aspects::{Aspect, Scope};
pub use self::identity::Identity;
pub use self::link::{Lead, Link, LinkKind, Trial};
pub use self::marking::{Marked, Marking};
pub use self::overview::{MainPoint, asks_for_overview};
pub use self::query::{Focus, Mark, Query, SoughtWord};
pub use self::question::{AnswerKind, Conjunct, Description, Each, Extreme, Facet, Question, Word};
pub use self::search::{Place, Search, Source};
pub use self::signals::{Scores, Signals};
pub use self::working::{Candidate, WorkingGraph};

/// The constants of scoring. `docs/method.md` says what each is worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// What each signal adds to the log-odds that a passage is evidence.
    pub weights: Signals,
    /// The fall in log-odds that divides relevance by e.
    pub temperature: f32,
    /// The shares of smoothed relevance (φ) and of PageRank (ψ) in the score. Relevance has the rest.
    pub propagation: [f32; 2],
    /// How many of the best passages are candidates.
    pub candidates: usize,
    /// How much a word counts that names the document, and so is no guide within it.
    pub naming_emphasis: f32,
    /// How much a word counts that the documents use only in passing.
    pub passing_emphasis: f32,
    /// How much a word counts that seems to be about the asking, and not about the subject.
    pub aside_emphasis: f32,
    /// How far the score for a part of the question rests on that part alone.
    pub part_focus: f32,
    /// The share of the budget that is split among the parts of the question.
    pub part_share: f32,
    /// Those of following links.
    pub links: link::Params,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            weights: Signals::WEIGHTS,
            temperature: 3.0,
            propagation: [0.25, 0.25],
            candidates: 120,
            naming_emphasis: 0.1,
            passing_emphasis: 0.5,
            aside_emphasis: 0.05,
            part_focus: 0.3,
            part_share: 0.5,
            links: link::Params::default(),
        }
    }
}

//! What a visitor is shown.

use serde::Serialize;
use tsify::Tsify;

use super::SiteCitation;
use crate::answer::BodyBlock;

/// The answer to a visitor's question. Nothing in it is markup.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Reply {
    /// The whole as plain text, in which `[n]` refers to the citation with that number.
    pub text: String,
    /// What a model wrote. Without one this is empty, and the cited passages are the answer.
    pub blocks: Vec<BodyBlock>,
    /// The passages that are cited: the best first or, under a model, in order of first use.
    pub citations: Vec<SiteCitation>,
    /// The model that wrote it.
    pub model: Option<String>,
    /// Whether the site seems not to hold the answer.
    pub abstained: bool,
    /// If so, the passages that came closest.
    pub closest: Vec<SiteCitation>,
    /// What was left out or went wrong.
    pub warnings: Vec<String>,
}

/// Progress towards a model's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SiteEvent {
    /// The answer so far. It replaces the draft before it.
    Draft {
        /// Its content, not yet checked.
        reply: Reply,
    },
    /// The passages that the model is about to read. They are of use even if it fails.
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
    pub(super) fn quoted(passages: Vec<SiteCitation>, is_answer: bool) -> Self {
        if passages.is_empty() || !is_answer {
            let text = "No answer to this was found.".to_owned();
            return Self { text, abstained: true, closest: passages, ..Self::default() };
        }
        let lines: Vec<String> =
            passages.iter().map(|cited| format!("> {} [{}]", cited.quote, cited.number)).collect();
        Self { text: lines.join("\n\n"), citations: passages, ..Self::default() }
    }
}

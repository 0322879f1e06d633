//! What goes into a question, and what comes out.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::answer::provider::Provider;
use crate::answer::quote::Trial;
use crate::answer::{Body, Exchange, Gate, Gist};
use crate::diagnostic::Diagnostic;
use crate::engine::Tuning;
use crate::engine::grid::EachRow;
use crate::index::DocumentId;
use crate::score::Focus;
use crate::select::{Edit, Selection, Selector, Trigger};

/// How questions are answered.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(default)]
pub struct Config {
    /// The model that writes answers. Without one, they are quoted and nothing is sent anywhere.
    pub provider: Option<Provider>,
    /// How the model reads.
    pub effort: Effort,
    /// How evidence is chosen.
    pub selector: Selector,
    /// The constants of retrieval.
    #[serde(skip)]
    pub tuning: Tuning,
}

/// How much reading a model does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// One call reads all the evidence: at most 2 calls a question.
    #[default]
    Standard,
    /// A worker reads each chain and a synthesiser answers: at most 24 calls a question.
    Thorough,
}

impl Effort {
    /// The most calls that one question makes, without their retries.
    pub fn most_calls(self) -> usize {
        match self {
            Self::Standard => 2,
            Self::Thorough => 24,
        }
    }
}

/// A question in its conversation.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct Question {
    /// The user's words.
    pub text: String,
    /// The exchanges before it, oldest first.
    #[serde(default)]
    pub earlier: Vec<Exchange>,
    /// The documents that may be used; all of them if there is no list.
    #[serde(default)]
    pub documents: Option<Vec<DocumentId>>,
    /// What the user marked. It leads the evidence.
    #[serde(default)]
    pub focus: Option<Focus>,
}

/// Progress towards an answer.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Evidence was chosen, or cut down to fit the model. Later drafts cite it.
    Evidence {
        /// 1, or 2 after System 2.
        pass: u8,
        /// The evidence.
        selection: Selection,
    },
    /// The reader is about to read what the search found.
    Found {
        /// The passages, in the order of the search.
        selection: Selection,
    },
    /// Workers are reading the chains, or the documents are being asked one by one.
    Reading {
        /// How many have finished or failed.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// The answer so far. It replaces the draft before it.
    Draft {
        /// Its content, not yet checked.
        body: Body,
    },
    /// A call failed, and will be made again.
    Retry {
        /// The failure.
        error: Diagnostic,
        /// Which retry this is, from 1.
        attempt: u32,
        /// The pause before it.
        wait_ms: u32,
    },
    /// System 2 has edited the network and routed again.
    SecondPass {
        /// Why, and to what effect.
        second_pass: SecondPass,
    },
    /// Something was left out or went wrong. It is in [`Answer::warnings`] too.
    Warning {
        /// What.
        warning: Diagnostic,
    },
}

/// The outcome of a question.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Answer {
    /// The content.
    pub body: Body,
    /// The model that wrote it. Without one, it is quoted from the documents.
    pub model: Option<String>,
    /// Whether it says that the documents do not hold the answer.
    pub abstained: bool,
    /// Whether it is put forward as the answer. If it neither is nor abstains, it has the closest
    /// passages, or answers only some parts of the question.
    pub sure: bool,
    /// The few words or the cell that answer, with their unit. The body opens with them.
    pub short_answer: Option<String>,
    /// Whether the reader's models were wanted and not at hand, so that words alone chose.
    pub lacked_reader: bool,
    /// What the model said that it still lacked.
    pub missing: Option<String>,
    /// What was searched for, if the question leant on earlier ones.
    pub searched: Option<String>,
    /// Exactly the passages that the model was or would be given, and the reasons for them.
    pub selection: Selection,
    /// What the gate saw after the first pass.
    pub gate: Gate,
    /// System 2's run, if the gate started it.
    pub second_pass: Option<SecondPass>,
    /// What the model was used for.
    pub usage: Usage,
    /// What was left out or went wrong.
    pub warnings: Vec<Diagnostic>,
    /// Each document's own answer, in the order of the body's rows, if the question was about each.
    pub each: Option<Vec<EachRow>>,
    /// What a quoted reply opens with, sure or not.
    #[serde(skip)]
    pub(crate) gist: Option<Gist>,
    /// What the weights of quoting are fitted to, if the tuning asks for it.
    #[serde(skip)]
    pub(crate) trials: Option<Vec<Trial>>,
}

/// A run of System 2.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SecondPass {
    /// What started it.
    pub triggers: Vec<Trigger>,
    /// The same, as a sentence.
    pub reason: String,
    /// What it changed in the network.
    pub edits: Vec<Edit>,
    /// How many passages it found that the first pass had not.
    pub new_passages: usize,
}

/// The cost of a question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Usage {
    /// Calls to the model, without their retries.
    pub calls: u32,
    /// Requests that repeated a failed one.
    pub retries: u32,
    /// The tokens of the prompts.
    pub input_tokens: u32,
    /// The tokens of the replies, with their reasoning.
    pub output_tokens: u32,
    /// Whether a server gave no count, so that some of these tokens are our estimate.
    pub estimated: bool,
}

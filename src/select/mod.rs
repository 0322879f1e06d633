//! From scored candidates to evidence: by flow, by dominant set, or simply the best.

mod chains;
mod completion;
mod dominant;
mod evidence;
mod network;
mod packing;
mod params;
mod pass;
mod repair;
mod terrain;
mod verdict;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::completion::complete_tables;
pub use self::evidence::{AspectFlow, Chain, Edit, Evidence, Selection, Step, Why};
pub use self::packing::describe;
pub use self::params::Params;
pub use self::pass::Pass;
pub use self::repair::{Overlay, Trigger};
pub use self::verdict::Verdict;
use crate::score::{Search, WorkingGraph};

/// How evidence is chosen among the scored passages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Selector {
    /// Min-cost flow along links, then replicator dynamics among its paths.
    #[default]
    Flow,
    /// The constrained dominant set.
    Cds,
    /// The highest scores.
    Topk,
}

/// What a selector chooses from.
#[derive(Clone, Copy)]
struct Pool<'a> {
    search: &'a Search,
    working: &'a WorkingGraph,
    params: &'a Params,
    /// The most words of evidence.
    words: usize,
}

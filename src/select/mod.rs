//! From scored candidates to evidence: by flow, by dominant set, or simply the best.

mod chains;
mod completion;
mod dominant;
mod evidence;
mod network;
mod packing;
mod repair;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::completion::complete_tables;
pub use self::evidence::{AspectFlow, Chain, Edit, Evidence, Selection, Step, Why};
use self::network::Routing;
pub use self::packing::describe;
pub use self::repair::{Overlay, Pass, Trigger};
use crate::compute::Backend;
use crate::score::{Search, WorkingGraph};

/// How evidence is chosen among the scored passages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Selector {
    /// Min-cost flow, then replicator dynamics among its paths.
    #[default]
    Flow,
    /// The constrained dominant set.
    Cds,
    /// The highest scores.
    Topk,
}

/// The constants of selection. `docs/method.md` says what each is worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// The most words of evidence.
    pub words: usize,
    /// The most passages of evidence.
    pub passages: usize,
    /// The most sources for each aspect.
    pub sources: usize,
    /// The most sinks.
    pub sinks: usize,
    /// What a passage that has all that is sought can take in, as a share of the aspect's budget.
    pub intake: f32,
    /// What a perfect sink can give out, as a share of the budget.
    pub outlet: f32,
    /// What each further share of flow through one page costs.
    pub repeat_cost: f32,
    /// What a step along the weakest edge costs.
    pub step_cost: f32,
    /// What lying on the strongest chain adds to a passage's score when evidence is ordered.
    pub chain_bonus: f32,
    /// The least score, in that order, of the best passage for a part of the question.
    pub part_floor: f32,
    /// What is left of a passage's score for each passage of its page that is evidence already.
    pub page_decay: f32,
    /// How much the dominant set prizes difference between passages, against their scores.
    pub diversity: f32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            words: 4_000,
            passages: 60,
            sources: 8,
            sinks: 16,
            intake: 0.45,
            outlet: 0.22,
            repeat_cost: 0.25,
            step_cost: 0.5,
            chain_bonus: 0.05,
            part_floor: 1.0,
            page_decay: 0.7,
            diversity: 0.3,
        }
    }
}

/// What a selector chooses from.
#[derive(Clone, Copy)]
struct Pool<'a> {
    search: &'a Search,
    working: &'a WorkingGraph,
    /// The ranks of the candidates that repeat no better one.
    distinct: &'a [usize],
    params: &'a Params,
}

/// Chooses the evidence, and keeps what System 2 would need to repair the choice.
pub async fn select(
    search: &Search,
    mut working: WorkingGraph,
    selector: Selector,
    overlay: &Overlay,
    params: &Params,
    backend: &Backend,
) -> (Selection, Pass) {
    let mut edits = overlay.apply(search, &mut working);
    let distinct = packing::distinct(search, &working);
    let pool = Pool { search, working: &working, distinct: &distinct, params };
    let routing = (selector == Selector::Flow).then(|| Routing::solve(pool, overlay));
    let mut routes = Vec::new();
    let order = match (&routing, selector) {
        (Some(routing), _) => {
            routes = chains::compete(pool, &routing.routes, backend).await;
            chains::order(pool, &routes)
        }
        (None, Selector::Cds) => dominant::order(pool, backend).await,
        (None, _) => distinct.clone(),
    };
    let chosen = packing::within_budget(pool, packing::points_first(pool, order));

    edits.extend(overlay.sought.clone().map(Edit::Sought));
    let selection = packing::selection(pool, &chosen, routing.as_ref(), &routes, edits);
    (selection, Pass::new(search, working, &chosen, routing))
}

//! The constants of selection, and the costs that follow from them. A cost is minus the logarithm of
//! a chance, so the cheapest path is the likeliest chain.

use serde::{Deserialize, Serialize};

/// A lower score is as good as none.
const LEAST_SCORE: f32 = 1e-6;

/// The constants of selection. `docs/method.md` says what each is worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// The most words of evidence.
    pub words: usize,
    /// The same once a reader has said where the answer is.
    pub words_read: usize,
    /// The most passages of evidence.
    pub passages: usize,
    /// The power of a passage's score that is its chance of being needed.
    pub steepness: f32,
    /// The cost above which a chain is not worth an arc.
    pub ceiling: f32,
    /// How much more than a chain's first unit of flow each further one costs.
    pub margin: f32,
    /// What each cheaper chain that ends on the same page adds to the cost of one.
    pub repeat: f32,
    /// How many passages take in more of an aspect than a unit for each chain.
    pub sources: usize,
    /// What a passage that has all that is sought can take in, as a share of the aspect's budget.
    pub intake: f32,
    /// What such a passage can give out, as a share of the budget.
    pub outlet: f32,
    /// What it costs to trust the search where a reader found no answer.
    pub unanswered: f32,
    /// What it costs to end at a passage that System 2 doubts.
    pub doubt: f32,
    /// What two chains that end on one page take from each other's payoff.
    pub rivalry: f32,
    /// The most steps of the game among the chains.
    pub generations: u32,
    /// How much the dominant set prizes difference between passages, against their scores.
    pub diversity: f32,
    /// Whether System 2 may run.
    pub second_pass: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            words: 4_000,
            words_read: 2_000,
            passages: 60,
            steepness: 4.0,
            ceiling: 22.0,
            margin: 10.0,
            repeat: 1.3,
            sources: 8,
            intake: 0.45,
            outlet: 0.3,
            unanswered: 1.2,
            doubt: 2.0,
            rivalry: 0.45,
            generations: 20,
            diversity: 0.3,
            second_pass: true,
        }
    }
}

impl Params {
    /// What it costs to take a passage of some score.
    pub(super) fn cost_of(&self, score: f32) -> f32 {
        -self.steepness * score.clamp(LEAST_SCORE, 1.0).ln()
    }

    /// What a chain of some cost in the search costs once a reader has given it this `favour`.
    /// Either may be right that it is needed, so their chances add up.
    pub(super) fn cost_as_read(&self, cost: f32, favour: f32) -> f32 {
        -((-cost - self.unanswered).exp() + favour.min(1.0)).ln()
    }
}

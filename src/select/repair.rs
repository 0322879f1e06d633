//! System 2: edits to one question's network. The index never changes.

use serde::Serialize;
use tsify::Tsify;

use super::{Edit, Pass};
use crate::score::Place;

/// Why a second pass is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Too little of the budget reached evidence.
    LowSaturation,
    /// The readers' answers conflict.
    Inconsistent,
    /// No reader found a supported answer.
    Unsupported,
}

/// The changes under which a question is routed again.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overlay {
    /// What was added to the question as missing.
    pub sought: Option<String>,
    widen: bool,
    doubted: Vec<Place>,
}

impl Overlay {
    /// How many times as many sources and links there are.
    pub(super) fn widening(&self) -> usize {
        1 + usize::from(self.widen)
    }

    /// Whether it costs more to end at a passage.
    pub(super) fn doubts(&self, place: Place) -> bool {
        self.doubted.contains(&place)
    }

    pub(super) fn edits(&self) -> Vec<Edit> {
        let reweighted = Some(self.doubted.len() as u32).filter(|&count| count > 0);
        let edits = [
            self.widen.then_some(Edit::Widened),
            reweighted.map(Edit::Reweighted),
            self.sought.clone().map(Edit::Sought),
        ];
        edits.into_iter().flatten().collect()
    }
}

impl Pass {
    /// The edits that answer the triggers. Selectors without a network have none.
    pub fn repair(&self, triggers: &[Trigger]) -> Overlay {
        let has = |trigger| self.has_network() && triggers.contains(&trigger);
        let leading = self.leading().map(|candidate| candidate.place);
        Overlay {
            sought: None,
            widen: has(Trigger::LowSaturation) || has(Trigger::Unsupported),
            doubted: leading.filter(|_| has(Trigger::Inconsistent)).collect(),
        }
    }
}

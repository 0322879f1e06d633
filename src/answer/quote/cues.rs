//! What speaks for and against a unit as the answer.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The cues of one unit, or what each is worth. Most lie between 0 and 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[serde(deny_unknown_fields)]
#[repr(C)]
pub struct Cues {
    /// One, for every unit. Its weight sets them all against there being no answer.
    pub any: f32,
    /// The share of the question's weight that no document has.
    pub absent: f32,
    pub size: f32,
    pub described: f32,
    /// The share of the rest that the unit has. A cell has the words of its row and column.
    pub words: f32,
    /// That share with the heading above it and the sentence before it.
    pub nearby: f32,
    /// That share in all of its passage.
    pub around: f32,
    pub rarest: f32,
    /// The share of the question's pairs of words that it has side by side.
    pub phrases: f32,
    /// The share of the question's names, numbers and codes that its passage lacks.
    pub unnamed: f32,
    /// Whether it is of other years than those that are asked about.
    pub other_year: f32,
    /// Whether it lacks the number or name that is asked for, or only repeats the question.
    pub uninformative: f32,
    /// The logarithm of its passage's score in the search.
    pub search: f32,
    pub rank: f32,
    /// The cosine of its passage with the question.
    pub passage_meaning: f32,
    /// How far its own cosine lies above that of the others. The reader has no need of it.
    pub meaning: f32,
    pub row: f32,
    /// How much of a row's label the question has.
    pub label: f32,
    pub exact_label: f32,
    /// Whether the question picks one cell of the row.
    pub cell: f32,
    pub header: f32,
    /// Whether it is a line that is no sentence.
    pub fragment: f32,
    pub figure: f32,
    pub length: f32,
    pub opening: f32,
    /// Whether it belongs to a list, and one is asked for.
    pub list: f32,
    pub wants_list: f32,
    /// The judge's odds for its passage.
    pub passage_judged: f32,
    /// The judge's odds for the unit.
    pub judged: f32,
    /// The pointer's odds that it holds an answer.
    pub pointed: f32,
    /// The best of those odds among all units, which says more of the question than of any one.
    pub best_judged: f32,
    pub best_pointed: f32,
}

impl Cues {
    /// The sum of these cues, each times its weight.
    pub(super) fn weighed(&self, weights: &Self) -> f32 {
        let floats = |cues| bytemuck::cast_slice::<Self, f32>(std::slice::from_ref(cues));
        floats(self).iter().zip(floats(weights)).map(|(cue, weight)| cue * weight).sum()
    }
}

/// A cue that holds or does not.
pub fn whether(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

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
    /// That share again if the unit is in another language, where it says little.
    pub across: f32,
    /// The share of the rest that the unit has. A cell has the words of its row and column.
    pub words: f32,
    /// That share with the heading above it and the sentence before it.
    pub nearby: f32,
    /// The root of how many of the question's words are not among those.
    pub unmet: f32,
    /// Whether a name in the question is not among those.
    pub unnamed: f32,
    /// Whether it lacks the number or name that is asked for, or only repeats the question.
    pub uninformative: f32,
    /// Whether it is a line that is no sentence.
    pub fragment: f32,
    /// Whether it belongs to a list or introduces one, and one is asked for.
    pub list: f32,
    /// The logarithm of its passage's rank in the search.
    pub rank: f32,
    /// How far its cosine with the question lies above that of the other units.
    pub meaning: f32,
    /// Whether it is read after the sentences by which a chain leads to it.
    pub linked: f32,
    /// The root of the chance of that chain's links.
    pub link: f32,
    /// Whether it is a table's row.
    pub row: f32,
    /// How much of the row's label the question has.
    pub label: f32,
    /// How much of its column's header.
    pub header: f32,
    /// Whether the question picks one cell of the row.
    pub cell: f32,
    /// Whether another row of its table has more of the question.
    pub outdone: f32,
    /// The judge's odds for its passage.
    pub passage_judged: f32,
    /// The judge's odds for the unit.
    pub judged: f32,
    /// The best of those odds. They say more of a question than of its answer, so only a unit's
    /// distance from the best should count.
    pub best_judged: f32,
    /// The pointer's odds that it holds an answer.
    pub pointed: f32,
    /// How sure the pointer is of which words those would be.
    pub sharpness: f32,
}

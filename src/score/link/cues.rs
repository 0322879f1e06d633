//! What speaks for and against a link as the next step towards an answer.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The cues of one link, or what each is worth. Shares are of the weight of the question's words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[serde(default, deny_unknown_fields)]
#[repr(C)]
pub struct Cues {
    /// Whether the near end mentions the far end's heading.
    pub heading: f32,
    /// Whether the far end mentions the near end's.
    pub mention: f32,
    /// Whether they share a name.
    pub name: f32,
    /// Whether the far end also defines that name.
    pub defined: f32,
    /// Whether it has the name in its title.
    pub titled: f32,
    /// Whether the near end refers to it by a number or a mark.
    pub reference: f32,
    /// Whether the document's graph joins them.
    pub edge: f32,
    /// Whether nothing ties them.
    pub rest: f32,
    /// The logarithm of the number of passages to which the same tie leads.
    pub common: f32,
    /// How rare the words of the name are.
    pub rare: f32,
    /// How much of the name the question has itself.
    pub asked: f32,
    /// How much of what the near end has of the question is in the sentence with the name.
    pub sentence: f32,
    /// How late in the near end that is.
    pub late: f32,
    /// Whether it is in a table.
    pub row: f32,
    /// The root of the share that the chain lacks and the far end has.
    pub gain: f32,
    /// The same, if words tie them.
    pub spoken_gain: f32,
    /// The share that the chain lacks and the far end's page has.
    pub page_gain: f32,
    /// The share that the far end has in all.
    pub coverage: f32,
    /// How much closer in meaning to the question it is than the near end.
    pub closer: f32,
    /// Its own odds against the best passage's, in tens.
    pub odds: f32,
    /// The same, if words tie them.
    pub spoken_odds: f32,
    /// The logarithm of the number of the question's words.
    pub length: f32,
    /// If words tie them, whether the question describes something by a clause.
    pub described: f32,
    /// If they do, the root of how many of its phrases hang on others: "the wife of its author".
    pub nested: f32,
    /// How many links lie before it.
    pub depth: f32,
}

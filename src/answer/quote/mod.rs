//! Answers without a model, by quoting the unit that answers.
//!
//! Each sentence, row and figure of the evidence is a [`unit`], to which a chain of the flow may be
//! the [`approach`]. What is [`sought`] gives it
//! [`cues`], by whose [`weights`] a [`shortlist`] ranks it: first by its words, and then by what the
//! models make of the best in [`reading`] them. The winner grows to an [`extent`] or a [`list`], may give a
//! [`short`] answer, a [`cell`] or a [`calculation`], and is set out by the [`writer`] if
//! [`compose`] finds it likely enough.

mod approach;
mod calculation;
mod cell;
mod compose;
mod cues;
mod extent;
mod extreme;
mod finding;
pub mod line_item;
mod list;
mod plan;
mod reading;
mod short;
mod shortlist;
mod sought;
mod unit;
mod weights;
mod writer;

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use self::compose::{Quoted, Trial, compose, sections, trials};
use self::cues::Cues;
pub use self::finding::Finding;
pub use self::plan::{Detour, Plan};
pub use self::shortlist::Shortlist;
use super::Locate;
use crate::select::Evidence;
use crate::text::overlap;

/// The constants of quoting. `docs/method.md` says how they were found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// What each cue adds to the log-odds that a unit answers, where words alone decide.
    pub by_words: Cues,
    /// The same once an encoder has compared it with the question.
    pub by_meaning: Cues,
    /// The same once the reader has read it.
    pub by_reader: Cues,
    /// The same where the multilingual judge has.
    pub by_multilingual: Cues,
    /// How many tokens the judge reads of passages, and then the encoder, the judge and the pointer
    /// of ever fewer units.
    pub tokens: [usize; 4],
    /// The least chance at which a quote is put forward as the answer.
    pub sure: f32,
    /// The chance below which the reader says that the documents do not answer.
    pub hopeless: f32,
    /// The chance below which System 2 has more read.
    pub doubtful: f32,
    /// Whether an answer keeps what the weights are fitted to.
    pub trials: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            by_words: weights::BY_WORDS,
            by_meaning: weights::BY_MEANING,
            by_reader: weights::BY_READER,
            by_multilingual: weights::BY_MULTILINGUAL,
            tokens: [2_300, 2_000, 1_100, 500],
            sure: 0.48,
            hopeless: 0.04,
            doubtful: 0.12,
            trials: false,
        }
    }
}

/// What quoting needs of the documents beside the evidence.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub locate: Locate<'a>,
    /// The passage with some number in the document of another.
    pub passage: &'a dyn Fn(&Evidence, u32) -> Option<Evidence>,
}

impl Sources<'_> {
    /// The passages before (-1) or after (1) one, nearest first. What the user marked has none.
    fn beside(&self, passage: &Rc<Evidence>, step: i32) -> impl Iterator<Item = Rc<Evidence>> {
        let next = move |last: &Rc<Evidence>| {
            let number = last.passage.checked_add_signed(step).filter(|_| !last.marked)?;
            (self.passage)(last, number).map(Rc::new)
        };
        std::iter::successors(Some(Rc::clone(passage)), next).skip(1)
    }
}

/// Some bytes of a passage.
#[derive(Debug, Clone)]
pub struct Excerpt {
    passage: Rc<Evidence>,
    range: Range<usize>,
    /// Whether words are left out before it, and after it.
    cut: [bool; 2],
}

impl Excerpt {
    fn new(passage: &Rc<Evidence>, range: Range<usize>) -> Self {
        Self { passage: Rc::clone(passage), range, cut: [false; 2] }
    }

    fn overlaps(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.passage, &other.passage) && overlap(&self.range, &other.range)
    }

    fn text(&self) -> &str {
        &self.passage.text[self.range.clone()]
    }
}

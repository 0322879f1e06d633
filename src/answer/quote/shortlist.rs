//! The units that may answer one question, best first, each with its chance of doing so.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Params;
use super::approach::approached;
use super::cues::Cues;
use super::sought::Sought;
use super::unit::Unit;
use crate::compute::Pair;
use crate::graph::Role;
use crate::score::Question;
use crate::select::{Evidence, Selection, Verdict};
use crate::solve::{Ranked, weighed, whether};

/// How many units an encoder compares with the question, where there is no reader.
pub(super) const ENCODED: usize = 32;
/// What it adds to a unit's odds that the user marked it, or named its page.
const POINTED_AT: f32 = 4.0;
/// What it takes from them that it is about another year.
const ASTRAY: f32 = 2.5;
/// What it adds that its column is to be compared, which no model sees in one row.
const COMPARED: f32 = 2.5;
/// What it adds that the report repeats its figure, which no model sees either.
const LINE_ITEM: f32 = 6.0;
/// What it adds that it is signed under the role that is asked about.
const SIGNED: f32 = 3.0;

pub struct Shortlist {
    pub(super) sought: Sought,
    pub(super) units: Vec<Unit>,
    pub(super) weights: Cues,
    /// The passages that the judge has read, with its odds.
    pub(super) judged: Vec<(Rc<Evidence>, f32)>,
}

impl Shortlist {
    /// Ranks by words. Whatever `already_said` holds is passed over.
    pub fn new(
        question: &Question,
        selection: &Selection,
        already_said: &str,
        params: &Params,
    ) -> Self {
        let sought = Sought::new(question, selection);
        let is_wanted = |passage: &Evidence| match passage.role {
            Role::Body => true,
            role => {
                passage.marked
                    || question.wishes.role == Some(role)
                    || passage.why.scores.signals.named > 0.5
            }
        };
        let own = selection.evidence.iter().enumerate().map(|(rank, passage)| {
            let wanted = is_wanted(passage).then(|| Unit::all(&Rc::new(passage.clone()), &sought));
            let mut units = wanted.unwrap_or_default();
            units.iter_mut().for_each(|unit| unit.cues.rank = (1.0 + rank as f32).ln());
            units
        });
        let own = own.collect_vec();
        let chained = approached(&selection.chains, &own, &sought);
        let units = own.into_iter().flatten().chain(chained);
        let unsaid = |mut unit: Unit| {
            let text = &unit.passage.text;
            let is_said = |part: &Range<usize>| {
                text[part.clone()].split(['\n', '|']).all(|it| already_said.contains(it.trim()))
            };
            let mut parts =
                unit.passage.units().into_iter().filter(|part| unit.range.contains(&part.start));
            unit.range.start = parts
                .find(|part| !is_said(part))
                .filter(|_| unit.around != 0 || unit.passage.marked)?
                .start;
            Some(unit)
        };
        let units = if already_said.is_empty() {
            units.collect()
        } else {
            units.filter_map(unsaid).collect()
        };
        let mut shortlist = Self { sought, units, weights: params.by_words, judged: Vec::new() };
        shortlist.sort();
        shortlist
    }

    pub fn is_read(&self) -> bool {
        !self.judged.is_empty()
    }

    pub fn question(&self) -> &Question {
        &self.sought.question
    }

    /// The same but for the passages that were read for another.
    pub fn without(mut self, other: &Self) -> Self {
        self.units.retain(|unit| !other.judged.iter().any(|(read, _)| read.is_same(&unit.passage)));
        self
    }

    /// Adds the units of a further reading of the same question.
    pub fn absorb(&mut self, other: Self) {
        if other.is_read() {
            self.units.extend(other.units);
            self.judged.extend(other.judged);
            let best = self.units.iter().map(|unit| unit.cues.judged).fold(f32::MIN, f32::max);
            self.units.iter_mut().for_each(|unit| unit.cues.best_judged = best);
            self.sort();
        }
    }

    /// Each unit's chance of being the answer. What is left is the chance that none is.
    pub(super) fn chances(&self) -> impl Iterator<Item = f32> {
        let odds = self.units.iter().map(|unit| odds(unit, &self.weights).exp());
        let total = 1.0 + odds.clone().sum::<f32>();
        odds.map(move |odds| odds / total)
    }

    /// How likely each unit that the pointer read is to answer, with the chain that leads to it.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let total: f32 = self.chances().sum();
        self.units.iter().zip(self.chances()).map(move |(unit, chance)| {
            let hops = unit.approach.iter().flat_map(|approach| &approach.hops);
            let own = Verdict::new(&unit.passage, chance, chance / total);
            hops.rev().fold(own, |verdict, hop| verdict.after(&hop.unit.passage, &hop.link))
        })
    }

    /// The units that stand on their own, best first.
    pub(super) fn direct(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.approach.is_none())
    }

    /// Whether one of the best few units has a word.
    pub fn mentions(&self, word: &str) -> bool {
        self.direct().take(3).any(|unit| unit.terms & self.sought.in_text(word) != 0)
    }

    /// What a model would read of the units whose passages have most of some words, best first.
    pub fn about(&self, words: &str) -> impl Iterator<Item = String> {
        let terms = self.sought.in_text(words);
        let share = |terms| self.sought.share(terms);
        let is_about = move |unit: &&Unit| {
            unit.passage.marked || share(unit.around & terms) >= share(terms) / 2.0
        };
        self.direct().filter(is_about).map(|unit| unit.reading().0)
    }

    /// A text as the reader would be given it for this question.
    pub fn pair(&self, text: &str) -> Pair {
        self.sought.pair(text.to_owned())
    }

    /// The share of the question's weight that a text has.
    pub fn coverage(&self, text: &str) -> f32 {
        self.sought.share(self.sought.in_text(text))
    }

    /// Whether one of the best few units has most of each of these phrases, and is about them
    /// together. Two cells of one row are not.
    pub fn joins(&self, phrases: [&str; 2]) -> bool {
        let [first, second] = phrases.map(|phrase| self.sought.in_text(phrase));
        let has = |unit: &Unit, terms| {
            terms != 0 && self.sought.share(unit.terms & terms) >= 0.75 * self.sought.share(terms)
        };
        self.direct().take(3).any(|unit| has(unit, first & !second) && has(unit, second & !first))
    }

    /// Whether each of two phrases names a row or a column of its own among the best units.
    pub fn tabulates(&self, phrases: [&str; 2]) -> bool {
        let tables = self
            .direct()
            .take(ENCODED)
            .filter_map(|unit| Some((unit.row.as_ref()?, &unit.passage)));
        let labels = tables.flat_map(|(row, passage)| {
            passage.table.iter().flat_map(|table| table.columns.clone()).chain([row.label(passage)])
        });
        let labels = labels
            .filter(|label| self.sought.echo(label) > 0.5)
            .map(|label| self.sought.in_text(&label))
            .collect_vec();
        let [first, second] = phrases.map(|phrase| self.sought.in_text(phrase));
        let names = |own: u64, other: u64| {
            own != 0 && labels.iter().any(|label| label & own == own && label & other & !own == 0)
        };
        names(first, second) && names(second, first)
    }

    pub(super) fn sort(&mut self) {
        self.units = self.units.drain(..).best_first(|unit| odds(unit, &self.weights)).collect();
    }
}

pub(super) fn odds(unit: &Unit, weights: &Cues) -> f32 {
    let named = if unit.passage.marked { 1.0 } else { unit.passage.why.scores.signals.named / 2.0 };
    weighed(&unit.cues, weights) + POINTED_AT * named - ASTRAY * whether(unit.is_astray)
        + COMPARED * whether(unit.is_compared)
        + SIGNED * whether(unit.signer.is_some())
        + LINE_ITEM * whether(unit.is_line_item())
}

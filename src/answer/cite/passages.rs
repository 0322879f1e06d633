//! Finds the sentence, row or figure that a claim rests on.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::answer::Picture;
use crate::graph::Modality;
use crate::select::Evidence;
use crate::text::{Analyzer, Language, Term};

/// A number says far more about where a claim came from than a word does.
const NUMBER_WEIGHT: f32 = 3.0;
/// The sentence or row that was found to state a quantity comes before any that shares words.
const STATED_WEIGHT: f32 = 1000.0;
/// What the rest of the sentence and the question count for, beside the clause that is cited.
const CONTEXT_WEIGHT: f32 = 0.2;
/// The share of a sentence's weight that a passage must hold to be taken for its source.
const ATTRIBUTION_SHARE: f32 = 0.45;

/// The evidence that was sent, ready for comparison.
pub struct Passages<'a> {
    pub evidence: &'a [Evidence],
    /// The language of the best of it.
    pub language: Language,
    /// The passages with a picture that may show more than their text says.
    pub pictured: Vec<usize>,
    question: &'a str,
    /// For each passage, its sentences or rows.
    units: Vec<Vec<Unit>>,
    /// How many units hold each term.
    counts: FxHashMap<Term, u32>,
    analyzer: Analyzer,
}

struct Unit {
    range: Range<usize>,
    terms: Vec<Term>,
}

/// The terms of a claim, with what each counts for.
type Weights = Vec<(Term, f32)>;

impl<'a> Passages<'a> {
    pub fn new(question: &'a str, evidence: &'a [Evidence], pictured: &[usize]) -> Self {
        let language = evidence.first().map(|best| best.language).unwrap_or_default();
        let mut analyzer = Analyzer::new(language);
        let mut split = |passage: &Evidence| {
            let text = &passage.text;
            let unit = |range: Range<usize>| Unit {
                terms: analyzer.terms(&text[range.clone()]).into_iter().sorted().dedup().collect(),
                range,
            };
            passage.units().into_iter().map(unit).collect_vec()
        };
        let units = evidence.iter().map(&mut split).collect_vec();
        let mut counts = FxHashMap::default();
        for &term in units.iter().flatten().flat_map(|unit| &unit.terms) {
            *counts.entry(term).or_default() += 1;
        }
        let pictured =
            pictured.iter().copied().filter(|&at| Picture::is_needed(&evidence[at])).collect();
        Self { evidence, language, pictured, question, units, counts, analyzer }
    }

    /// The bytes of a passage that best support a clause; all of them for a figure, or if no
    /// word is shared, as when the answer is in another language. `stated` has the bytes at which
    /// the passage gives the clause's quantities.
    pub fn narrow(
        &mut self,
        passage: usize,
        clause: &str,
        sentence: &str,
        stated: &[usize],
    ) -> Range<usize> {
        let mut weights = self.weigh(clause, 1.0);
        weights.extend(self.weigh(sentence, CONTEXT_WEIGHT));
        weights.extend(self.weigh(self.question, CONTEXT_WEIGHT));
        let (evidence, units) = (&self.evidence[passage], &self.units[passage]);
        // A table's header names the years, but it is a row that holds the fact.
        let score = |unit: &Unit| match unit.range.start < evidence.lead as usize {
            true => held(&weights, &[unit]) / 2.0,
            false => held(&weights, &[unit]),
        };
        let states = |unit: &Unit| stated.iter().any(|at| unit.range.contains(at));
        let scores =
            units.iter().map(|unit| score(unit) + if states(unit) { STATED_WEIGHT } else { 0.0 });
        let best = position_of_best(scores);
        let Some(best) = best.filter(|_| evidence.modality != Modality::Figure) else {
            return 0..evidence.text.len();
        };
        // A claim that draws on two sentences or rows that touch gets both.
        let alone = held(&weights, &[&units[best]]);
        let beside = [best.checked_sub(1), Some(best + 1)].into_iter().flatten();
        let adds_much = |other: &&Unit| {
            other.range.start >= evidence.lead as usize
                && match states(&units[best]) {
                    true => states(other),
                    false => held(&weights, &[&units[best], other]) >= 1.5 * alone,
                }
        };
        let used = beside.filter_map(|at| units.get(at)).filter(adds_much).chain([&units[best]]);
        let ends = used.flat_map(|unit| [unit.range.start, unit.range.end]).minmax().into_option();
        ends.map_or(0..0, |(start, end)| start..end)
    }

    /// The passage that a sentence without a marker came from, if that can be told.
    pub fn attribute(&mut self, sentence: &str) -> Option<usize> {
        let own = self.weigh(sentence, 1.0);
        let context = self.weigh(self.question, CONTEXT_WEIGHT);
        let score = |units: &Vec<Unit>| {
            let in_one = units.iter().map(|unit| held(&own, &[unit]) + held(&context, &[unit]));
            let all = units.iter().collect_vec();
            match held(&own, &all) {
                found if found > 0.0 => found + in_one.fold(0.0, f32::max),
                _ => 0.0,
            }
        };
        let total: f32 = own.iter().map(|&(_, weight)| weight).sum();
        let best = position_of_best(self.units.iter().map(score)).filter(|&at| {
            held(&own, &self.units[at].iter().collect_vec()) >= ATTRIBUTION_SHARE * total
        });

        // Where the words point at no text, a number that none holds was read from a picture.
        best.or_else(|| {
            let asked = self.analyzer.terms(self.question);
            let is_new = self.analyzer.tokens(sentence).into_iter().any(|token| {
                sentence[token.range].starts_with(char::is_numeric)
                    && !self.counts.contains_key(&token.term)
                    && !asked.contains(&token.term)
            });
            self.pictured.first().copied().filter(|_| is_new)
        })
    }

    /// Rare terms count more. One that no passage holds counts little, being mostly paraphrase.
    fn weigh(&mut self, text: &str, scale: f32) -> Weights {
        let units = self.units.iter().map(Vec::len).sum::<usize>() as f32;
        let asked = self.analyzer.terms(self.question);
        let tokens = self.analyzer.tokens(text).into_iter().unique_by(|token| token.term);
        let weights = tokens.map(|token| {
            let rarity =
                self.counts.get(&token.term).map_or(1.0, |&n| (1.0 + units / n as f32).ln());
            let is_finding =
                text[token.range].starts_with(char::is_numeric) && !asked.contains(&token.term);
            (token.term, scale * rarity * if is_finding { NUMBER_WEIGHT } else { 1.0 })
        });
        weights.collect()
    }
}

/// All that the model is told of a passage.
pub fn told(passage: &Evidence) -> String {
    let Evidence { text, file, label, headings, .. } = passage;
    let page = passage.page_number().iter().join("");
    format!("{text}\n{}\n{file}\n{page}\n{label}", headings.join("\n"))
}

/// The weight of the terms that any of these units holds.
fn held(weights: &Weights, units: &[&Unit]) -> f32 {
    let holds = |term| units.iter().any(|unit| unit.terms.binary_search(term).is_ok());
    weights.iter().filter(|(term, _)| holds(term)).map(|&(_, weight)| weight).sum()
}

/// The first of the highest scores, unless all are zero.
fn position_of_best(scores: impl Iterator<Item = f32>) -> Option<usize> {
    let positive = scores.enumerate().filter(|&(_, score)| score > 0.0);
    positive.min_by(|(_, a), (_, b)| b.total_cmp(a)).map(|(at, _)| at)
}

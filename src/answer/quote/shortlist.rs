//! The units that may answer one question, best first, each with its chance of doing so.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Params;
use super::approach::approached;
use super::cues::Cues;
use super::short::{of_year, widened};
use super::sought::Sought;
use super::unit::Unit;
use crate::compute::{Pair, Reading, Skill};
use crate::graph::{Modality, Role};
use crate::index::Embeddings;
use crate::score::Question;
use crate::select::{Evidence, Selection, Verdict};
use crate::solve::{Ranked, weighed, whether};
use crate::text::Language;

/// How many units an encoder compares with the question, where there is no reader.
const ENCODED: usize = 32;
/// The models' odds run from about −12 to 12, and cues from about −1 to 1.
const ODDS_PER_CUE: f32 = 5.0;
/// The pointer's odds against an answer that lies outside the unit, as in its heading.
const BESIDE_THE_POINT: f32 = -8.0;
/// What a passage's odds count for in choosing the units that the judge reads.
const PASSAGE_WEIGHT: f32 = 1.5;
/// What it adds to a unit's odds that the user marked it, or named its page.
const POINTED_AT: f32 = 4.0;
/// What it takes from them that it is about another year.
const ASTRAY: f32 = 2.5;
/// What it adds that its column is to be compared, which no model sees in one row.
const COMPARED: f32 = 2.5;

pub struct Shortlist {
    pub(super) sought: Sought,
    pub(super) units: Vec<Unit>,
    weights: Cues,
    /// The passages that the judge has read, with its odds.
    judged: Vec<(Rc<Evidence>, f32)>,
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

    /// Whether the reader knows the language of the question and of the best passage.
    pub fn is_readable(&self) -> bool {
        let language = self.units.first().map(|best| best.passage.language);
        [language, Some(self.sought.question.language)] == [Some(Language::English); 2]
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

    /// Favours the units that are closest in meaning, if the search could trust an encoder.
    pub async fn weigh(
        &mut self,
        encode: impl AsyncFn(&[String]) -> Option<Embeddings>,
        params: &Params,
    ) -> Option<()> {
        self.units.first()?.passage.why.scores.cosine?;
        let count = self.units.len().min(ENCODED);
        compare(&mut self.units[..count], &self.sought, encode).await?;
        self.units.truncate(count);
        self.weights = params.by_meaning;
        self.sort();
        Some(())
    }

    /// Narrows the units down with ever costlier models. It spends this `share` of a question's tokens. If a model fails, nothing changes.
    pub async fn read(
        &mut self,
        read: impl AsyncFn(Skill, &[Pair]) -> Option<Vec<Reading>>,
        encode: impl AsyncFn(&[String]) -> Option<Embeddings>,
        share: f32,
        params: &Params,
    ) -> Option<()> {
        let [for_passages, for_encoder, for_units, for_pointer] =
            params.tokens.map(|tokens| (tokens as f32 * share) as usize);
        let read = async |skill, pairs: Vec<Pair>, budget| {
            let pairs = within(pairs, budget);
            read(skill, &pairs).await.filter(|readings| readings.len() == pairs.len())
        };

        let passages = self
            .units
            .iter()
            .map(|unit| &unit.passage)
            .unique_by(|it| Rc::as_ptr(it))
            .collect_vec();
        let readings = read(
            Skill::Judge,
            passages.iter().map(|it| self.sought.pair(gist(it))).collect(),
            for_passages,
        )
        .await?;
        let judged =
            passages.into_iter().cloned().zip(readings.iter().map(|it| it.odds)).collect_vec();
        let units = self.units.iter().filter_map(|unit| {
            // A chain's last passage alone may seem beside the point.
            let hops = unit.approach.iter().flat_map(|approach| &approach.hops);
            let chain = hops.map(|hop| &hop.unit).chain([unit]);
            let read =
                chain.filter_map(|own| judged.iter().find(|it| Rc::ptr_eq(&it.0, &own.passage)));
            let odds = read.map(|&(_, odds)| odds).reduce(f32::max)?;
            Some(Unit {
                cues: Cues { passage_judged: odds / ODDS_PER_CUE, ..unit.cues },
                ..unit.clone()
            })
        });
        let promise = |weights: Cues| {
            move |unit: &Unit| odds(unit, &weights) + PASSAGE_WEIGHT * unit.cues.passage_judged
        };
        let mut units = units.best_first(promise(params.by_words)).collect_vec();

        let in_full =
            |units: &[Unit]| units.iter().map(|it| self.sought.pair(it.in_full())).collect();
        units.truncate(within(in_full(&units), for_encoder).len());
        let compared = compare(&mut units, &self.sought, encode).await;
        let weights = compared.map_or(params.by_words, |()| params.by_meaning);
        let mut units = units.into_iter().best_first(promise(weights)).collect_vec();

        let readings = read(Skill::Judge, in_full(&units), for_units).await?;
        let best_judged = readings.iter().map(|it| it.odds).fold(f32::MIN, f32::max) / ODDS_PER_CUE;
        units.truncate(readings.len());
        for (unit, Reading { odds, .. }) in units.iter_mut().zip(readings) {
            unit.cues = Cues { judged: odds / ODDS_PER_CUE, best_judged, ..unit.cues };
        }
        let mut units =
            units.into_iter().best_first(|unit| odds(unit, &params.by_reader)).collect_vec();

        let asked = units.iter().map(|unit| unit.asked(&self.sought)).collect();
        let readings = read(Skill::Point, asked, for_pointer).await?;
        units.truncate(readings.len());
        units.iter_mut().zip(readings).for_each(|(unit, reading)| self.point(unit, reading));
        (self.units, self.judged, self.weights) = (units, judged, params.by_reader);
        self.sort();
        Some(())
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

    fn sort(&mut self) {
        self.units = self.units.drain(..).best_first(|unit| odds(unit, &self.weights)).collect();
    }

    fn point(&self, unit: &mut Unit, reading: Reading) {
        let (text, stretches) = unit.reading();
        let lead = self.sought.pair(text.clone()).text.len() - text.len();
        unit.answer = stretches.into_iter().find_map(|(at, own)| {
            let [start, end] = [reading.start, reading.end]
                .map(|byte| own.start + byte.saturating_sub(lead + at).min(own.len()));
            unit.passage
                .text
                .get(start..end)
                .filter(|words| words.contains(char::is_alphanumeric))?;
            Some(widened(&unit.passage.text, &own, start..end, &self.sought))
        });
        unit.answer = of_year(unit, &self.sought).or(unit.answer.take());
        unit.cues.sharpness = reading.sharpness * whether(unit.answer.is_some());
        let odds =
            if unit.answer.is_some() { reading.odds } else { reading.odds.min(BESIDE_THE_POINT) };
        unit.cues.pointed = odds / ODDS_PER_CUE;
    }
}

/// The first pairs, as far as so many tokens go.
fn within(pairs: Vec<Pair>, budget: usize) -> Vec<Pair> {
    let mut spent = 0;
    let has_room = |pair: &Pair| {
        spent += pair.tokens();
        spent < budget
    };
    pairs.into_iter().take_while_inclusive(has_room).collect()
}

/// Sets how far the meaning of each unit lies nearer to the question's than that of the others.
async fn compare(
    units: &mut [Unit],
    sought: &Sought,
    encode: impl AsyncFn(&[String]) -> Option<Embeddings>,
) -> Option<()> {
    let texts = units.iter().map(Unit::in_full).chain([sought.wording().to_owned()]).collect_vec();
    let vectors = encode(&texts).await?;
    let cosine = |text: &String| Some(vectors.get(text)?.cosine(vectors.get(sought.wording())?));
    let cosines: Vec<f32> = texts[..units.len()].iter().map(cosine).collect::<Option<_>>()?;
    let mean = cosines.iter().sum::<f32>() / cosines.len() as f32;
    units.iter_mut().zip(cosines).for_each(|(unit, cosine)| unit.cues.meaning = cosine - mean);
    Some(())
}

pub(super) fn odds(unit: &Unit, weights: &Cues) -> f32 {
    let named = if unit.passage.marked { 1.0 } else { unit.passage.why.scores.signals.named / 2.0 };
    weighed(&unit.cues, weights) + POINTED_AT * named - ASTRAY * whether(unit.is_astray)
        + COMPARED * whether(unit.is_compared)
}

/// What the judge reads of a passage. A table's numbers would take most of its tokens.
fn gist(passage: &Evidence) -> String {
    let heading = passage.headings.last().filter(|heading| !passage.text.contains(*heading));
    let (lead, body) = passage.text.split_at(passage.lead as usize);
    let telling =
        |word: &&str| passage.modality != Modality::Table || word.contains(char::is_alphabetic);
    let words = lead
        .split_whitespace()
        .filter(|word| *word != "|")
        .chain(body.split_whitespace().filter(telling));
    heading.map(String::as_str).into_iter().chain(words).join(" ")
}

//! How the reader's models narrow a shortlist down.

use std::rc::Rc;

use itertools::Itertools;

use super::cues::Cues;
use super::short::{is_issuer, of_year, only_quantity, widened};
use super::shortlist::{ENCODED, odds};
use super::sought::Sought;
use super::unit::Unit;
use super::{Params, Shortlist};
use crate::compute::{Pair, Reading, Skill};
use crate::graph::Modality;
use crate::index::{Embeddings, Family};
use crate::select::Evidence;
use crate::solve::{Ranked, whether};
use crate::text::Language;

/// The models' odds run from about −12 to 12, and cues from about −1 to 1.
const ODDS_PER_CUE: f32 = 5.0;
/// The pointer's odds against an answer that lies outside the unit, as in its heading.
const BESIDE_THE_POINT: f32 = -8.0;
/// What a passage's odds count for in choosing the units that the judge reads.
const PASSAGE_WEIGHT: f32 = 1.5;
/// How many of the best units stay for a judge that has no pointer after it.
const KEPT: usize = 10;

impl Shortlist {
    /// The judge that knows the language of the question, and of every unit.
    pub fn judge(&self) -> Skill {
        let languages = self.units.iter().map(|unit| unit.passage.language);
        match Family::of(languages.chain([self.sought.question.language])) {
            Family::English => Skill::Judge,
            Family::Multilingual => Skill::MultilingualJudge,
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

    /// Has the models read it, with this `share` of a question's tokens. If they fail, nothing changes.
    pub async fn read(
        &mut self,
        read: impl AsyncFn(Skill, &[Pair]) -> Option<Vec<Reading>>,
        encode: impl AsyncFn(&[String]) -> Option<Embeddings>,
        share: f32,
        params: &Params,
    ) -> Option<()> {
        self.units.first()?;
        let asked = self.sought.question.language;
        let is_english = |unit: &Unit| [asked, unit.passage.language] == [Language::English; 2];
        if self.units.iter().all(is_english) {
            return self.narrow(&read, &encode, share, params).await;
        }
        let english = self.units.iter().filter(|unit| is_english(unit)).cloned().collect();
        let in_any_language = self.narrow(&read, &encode, share, params).await;
        // Only the English models point at the answer, so they have the last word where they can.
        if self.units.first().is_some_and(is_english) {
            let all = std::mem::replace(&mut self.units, english);
            if self.narrow(&read, &encode, share, params).await.is_some() {
                return Some(());
            }
            self.units = all;
        }
        in_any_language
    }

    /// Ever costlier models read ever fewer units.
    async fn narrow(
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

        let judge = self.judge();
        let passages = self
            .units
            .iter()
            .map(|unit| &unit.passage)
            .unique_by(|it| Rc::as_ptr(it))
            .collect_vec();
        let readings = read(
            judge,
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

        let readings = read(judge, in_full(&units), for_units).await?;
        let best_judged = readings.iter().map(|it| it.odds).fold(f32::MIN, f32::max) / ODDS_PER_CUE;
        units.truncate(readings.len());
        for (unit, Reading { odds, .. }) in units.iter_mut().zip(readings) {
            unit.cues = Cues { judged: odds / ODDS_PER_CUE, best_judged, ..unit.cues };
        }
        let weights = if judge == Skill::Judge { params.by_reader } else { params.by_multilingual };
        let mut units = units.into_iter().best_first(|unit| odds(unit, &weights)).collect_vec();

        if judge == Skill::Judge {
            let asked = units.iter().map(|unit| unit.asked(&self.sought)).collect();
            let readings = read(Skill::Point, asked, for_pointer).await?;
            units.truncate(readings.len());
            units.iter_mut().zip(readings).for_each(|(unit, reading)| self.point(unit, reading));
        } else {
            units.truncate(KEPT);
            for unit in &mut units {
                (unit.answer, unit.is_only_judged) = (only_quantity(unit, &self.sought), true);
            }
        }
        (self.units, self.judged, self.weights) = (units, judged, weights);
        self.sort();
        Some(())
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
        if self.sought.asks_who() && unit.answer.as_ref().is_some_and(|it| is_issuer(unit, it)) {
            (unit.answer, unit.is_astray) = (None, true);
        }
        let reading = match unit.signer.clone() {
            Some(name) => {
                (unit.answer, unit.is_astray) = (Some(name), false);
                Reading { odds: reading.odds.max(0.0), ..reading }
            }
            None => reading,
        };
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

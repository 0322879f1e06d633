//! Choosing the documents before the passages.

use std::collections::BTreeSet;

use itertools::{Itertools, chain};

use super::Source;
use super::identity::Identity;
use super::question::Word;
use crate::index::rarity;
use crate::solve::whether;
use crate::text::quantity::year_of;
use crate::text::{Analyzer, Sense, fold};

/// What a word is worth as the subject of a document's text, where a word of its name is worth one.
const IN_TEXT: f32 = 0.5;
/// What a date in the name is worth. It tells an author's documents apart, and names no author.
const DATE: f32 = 0.4;
/// A document with less than this share of a named one's score is not searched.
const LEAST_STANDING: f32 = 0.3;
/// What one loses for being of an earlier year, or of a quarter, that was not asked for.
const UNUSUAL: f32 = 0.15;

/// How a question points at the documents.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choice {
    /// For each document, from 0 to 1, how well it fits; none if it need not be searched.
    pub standing: Vec<Option<f32>>,
    /// The documents that are named, the best for each name.
    pub named: Vec<usize>,
    /// The words that name them, by position.
    pub naming_words: BTreeSet<usize>,
}

/// What one word says of one document.
#[derive(Debug, Clone, Copy, Default)]
struct Clue {
    worth: f32,
    names: bool,
}

/// Matches the question's words against each document's name, title, authors and text.
pub fn choose(question: &[&Word], sources: &[Source]) -> Choice {
    let latest = latest_year(question, sources);
    let question = &chain!(question.iter().copied(), &latest).collect_vec();
    let clues = clues(question, sources);
    let mut choice = Choice { standing: vec![None; sources.len()], ..Choice::default() };
    loop {
        let open = || (0..question.len()).filter(|word| !choice.naming_words.contains(word));
        let total = |clues: &Vec<Clue>| open().map(|word| clues[word].worth).sum();
        let totals: Vec<f32> = clues.iter().map(total).collect();
        let new_names = |source: usize| open().filter(|&at| clues[source][at].names).collect_vec();
        let named = (0..sources.len()).rev().filter(|&source| !new_names(source).is_empty());
        let Some(best) = named.max_by(|&a, &b| totals[a].total_cmp(&totals[b])) else {
            if choice.named.is_empty() {
                // Words tell apart only documents of one language. Weak clues should move little, so
                // they are set against a whole name's worth.
                let scored = sources.iter().map(|source| source.segment.language).zip(totals);
                let tops = scored.clone().into_grouping_map().reduce(|top, _, own| top.max(own));
                let standing = |(language, total): (_, f32)| {
                    let top: f32 = tops[&language];
                    Some(1.0 - (top - total) / top.max(rarity(1, sources.len())))
                };
                choice.standing = scored.map(standing).collect();
            }
            return choice;
        };
        let naming = new_names(best);
        for (standing, total) in choice.standing.iter_mut().zip(&totals) {
            let share = (total / totals[best].max(f32::MIN_POSITIVE)).min(1.0);
            // An author's documents are much alike, so a small lead must count for much.
            if share >= LEAST_STANDING && share.powi(3) >= standing.unwrap_or(0.0) {
                *standing = Some(share.powi(3));
            }
        }
        choice.standing[best] = Some(1.0);
        choice.named.push(best);
        choice.naming_words.extend(naming);
    }
}

impl Choice {
    /// Of one author's documents, a question more likely means the latest unless it gives a year, and
    /// that for a whole year unless it gives a quarter.
    pub fn prefer_usual(&mut self, question: &[&Word], sources: &[Source]) {
        if self.named.len() != 1 || sources.len() == 1 {
            return;
        }
        let asked = question.iter().map(|word| spelled_out(word)).collect_vec();
        let year = |words: &[String]| words.iter().filter_map(|word| year_of(word)).max();
        let searched = sources.iter().zip(&mut self.standing);
        let searched = searched.filter_map(|(it, standing)| {
            Some((standing.as_mut()?, Identity::of(it).name, &it.profile))
        });
        let searched = searched.collect_vec();
        let latest = searched.iter().filter_map(|(_, name, _)| year(name)).max();
        for (standing, name, profile) in searched {
            let is_old =
                year(&asked).is_none() && year(&name).is_some_and(|own| Some(own) < latest);
            let is_partial = !has_period(&asked) && (has_period(&name) || profile.is_interim());
            *standing -= UNUSUAL * (whether(is_old) + whether(is_partial));
        }
    }
}

/// "The latest" stands for the last year in the name of any document that the other words choose.
fn latest_year(question: &[&Word], sources: &[Source]) -> Option<Word> {
    let (latest, others): (Vec<&Word>, Vec<_>) =
        question.iter().partition(|word| word.is(Sense::Latest));
    let word = *latest.first()?;
    let chosen =
        sources.iter().zip(choose(&others, sources).standing).filter(|(_, its)| its.is_some());
    let text = chosen
        .flat_map(|(source, _)| Identity::of(source).name)
        .filter(|word| is_year(word))
        .max()?;
    Some(Word { term: None, text, ..word.clone() })
}

/// For each document, a clue for each word.
fn clues(question: &[&Word], sources: &[Source]) -> Vec<Vec<Clue>> {
    let folded: Vec<String> = question.iter().map(|word| spelled_out(word)).collect();
    let identities: Vec<Vec<f32>> =
        sources.iter().map(|source| Identity::of(source).matches(question, &folded)).collect();
    let latest_year = folded.iter().filter(|word| is_year(word)).max();

    let mut clues = vec![vec![Clue::default(); question.len()]; sources.len()];
    for (position, (word, spelling)) in question.iter().zip(&folded).enumerate() {
        if folded[..position].contains(spelling) {
            continue;
        }
        let holders = |source: &Source| Some(source.segment.postings.of(word.term?).len());
        let holders = sources.iter().map(|source| holders(source).unwrap_or(0)).collect_vec();
        let in_texts = holders.iter().filter(|&&nodes| nodes > 0).count();
        let in_names = identities.iter().filter(|matched| matched[position] > 0.0).count();
        let is_date = (is_year(spelling) && !word.dates_document) || is_period(spelling);
        // A report also covers the years before its own.
        let kind = match is_date {
            true if is_year(spelling) && Some(spelling) != latest_year => DATE / 2.0,
            true => DATE,
            false => 1.0,
        };
        let is_distinctive =
            word.is_proper || word.dates_document || in_texts * 3 <= sources.len().max(3);
        for (source, clues) in clues.iter_mut().enumerate() {
            let identity = identities[source][position];
            let density =
                holders[source] as f32 / sources[source].segment.graph.node_count().max(1) as f32;
            let names = !is_date && identity > 0.0 && (is_distinctive || identity > 1.0);
            let identity = identity.min(1.0) * if names || is_date { kind } else { 0.2 };
            let worth = identity * rarity(if is_date { 1 } else { in_names }, sources.len())
                + kind * IN_TEXT * density / (density + 0.02) * rarity(in_texts, sources.len());
            clues[position] = Clue { worth, names };
        }
    }
    clues
}

/// A word folded, with the year of "FY22" in full.
fn spelled_out(word: &Word) -> String {
    let year = format!("20{}", word.text);
    let is_short_year =
        is_year(&year) && Analyzer::new(Default::default()).term(&year) == word.term;
    if is_short_year { year } else { fold(&word.text) }
}

pub(super) fn is_year(folded: &str) -> bool {
    year_of(folded).is_some()
}

/// Whether some words name one. "2023Q2" is three words.
fn has_period(words: &[String]) -> bool {
    words.iter().any(|word| is_period(word))
        || words.windows(2).any(|pair| is_period(&pair.concat()))
}

/// Whether a word is a quarter or half, such as `q2`.
fn is_period(folded: &str) -> bool {
    matches!(folded.as_bytes(), [b'q' | b'h', b'1'..=b'4'])
}

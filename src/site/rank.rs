//! Ranking every part of a site from the postings alone.

use itertools::Itertools;

use super::stored::FULL_IMPACT;
use super::{Shard, Sought};
use crate::index::rarity;
use crate::solve::Ranked;
use crate::text::Term;

/// How far a part's score rests on having all of the question's words.
const COORDINATION: f32 = 0.5;

/// How the parts of a site match a question.
#[derive(Debug, Clone, Default)]
pub struct Ranking {
    /// Each part's score, from 0 to 1 for the best.
    pub(super) scores: Vec<f32>,
    /// For each key, the best part that has it.
    champions: Vec<u32>,
    /// How many parts have each of the question's terms.
    pub(super) holders: Vec<(Term, usize)>,
}

impl Ranking {
    /// Ranks a site of so many parts, given the postings of the keys that are sought.
    pub fn new(parts: usize, sought: &[Sought], postings: &Shard) -> Self {
        let mut ranking = Self { scores: vec![0.0; parts], ..Self::default() };
        let (mut covered, mut total) = (vec![0.0; parts], f32::MIN_POSITIVE);
        for sought in sought {
            let entry = postings.entry(sought.key);
            let holders =
                entry.map_or(0, |entry| entry.gaps.len().saturating_add(entry.unlisted as usize));
            ranking.holders.extend(sought.term.map(|term| (term, holders)));
            let Some(entry) = entry else { continue };
            let rarity = rarity(holders, parts).max(0.05);
            let coverage = if sought.term.is_some() { rarity } else { 0.0 };
            total += coverage;
            for (part, impact) in entry.postings().filter(|&(part, _)| (part as usize) < parts) {
                let strength = f32::from(impact) / f32::from(FULL_IMPACT);
                ranking.scores[part as usize] += sought.weight * rarity * strength;
                covered[part as usize] += coverage;
            }
        }
        for (score, covered) in ranking.scores.iter_mut().zip(covered) {
            *score *= 1.0 - COORDINATION + COORDINATION * covered / total;
        }
        let best = ranking.scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        ranking.scores.iter_mut().for_each(|score| *score /= best);

        let better = |&a: &u32, &b: &u32| ranking.score(b).total_cmp(&ranking.score(a));
        let words = sought.iter().filter(|sought| sought.term.is_some());
        let champions = words.filter_map(|word| postings.parts(word.key).min_by(better));
        ranking.champions = champions.collect();
        ranking
    }

    /// A part's score, from 0 to 1 for the best.
    pub fn score(&self, part: u32) -> f32 {
        self.scores.get(part as usize).copied().unwrap_or_default()
    }

    /// At most `count` parts: the best first, but so that no word of the question goes without one.
    pub fn best(&self, count: usize) -> Vec<u32> {
        let matching = (0..self.scores.len() as u32).filter(|&part| self.score(part) > 0.0);
        let ranked = matching.best_first(|&part| self.score(part));
        let leading = ranked.clone().take(count / 4).chain(self.champions.iter().copied());
        leading.chain(ranked).unique().take(count).collect()
    }
}

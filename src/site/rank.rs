//! Ranking every part of a site from the postings alone.

use super::stored::FULL_IMPACT;
use super::{Shard, Sought};
use crate::index::rarity;
use crate::text::Term;

/// How far a part's score rests on having all of the question's words.
const COORDINATION: f32 = 0.5;

/// How the parts of a site match a question.
#[derive(Debug, Clone, Default)]
pub struct Ranking {
    /// Each part's score, from 0 to 1 for the best.
    scores: Vec<f32>,
    /// For each key, the best part that has it.
    champions: Vec<u32>,
    /// How rare each of the question's terms is in the whole site.
    pub rarities: Vec<(Term, f32)>,
}

impl Ranking {
    /// Ranks a site of so many parts, given each sought key with its shard.
    pub fn new(parts: usize, sought: &[(&Sought, &Shard)]) -> Self {
        let mut ranking = Self { scores: vec![0.0; parts], ..Self::default() };
        let (mut covered, mut total) = (vec![0.0; parts], f32::MIN_POSITIVE);
        let entries =
            || sought.iter().filter_map(|(sought, shard)| Some((sought, shard.entry(sought.key)?)));
        for (sought, entry) in entries() {
            let rarity =
                rarity(entry.gaps.len().saturating_add(entry.unlisted as usize), parts).max(0.05);
            ranking.rarities.extend(sought.term.map(|term| (term, rarity)));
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

        let champions =
            entries().filter(|(sought, _)| sought.term.is_some()).filter_map(|(_, entry)| {
                let holders = entry.postings().map(|(part, _)| part);
                holders.min_by(|&a, &b| ranking.score(b).total_cmp(&ranking.score(a)))
            });
        ranking.champions = champions.collect();
        ranking
    }

    /// A part's score, from 0 to 1 for the best.
    pub fn score(&self, part: u32) -> f32 {
        self.scores.get(part as usize).copied().unwrap_or_default()
    }

    /// At most `count` parts: the best first, but so that no word of the question goes without one.
    pub fn best(&self, count: usize) -> Vec<u32> {
        let mut matching: Vec<u64> = (0_u32..)
            .zip(&self.scores)
            .filter(|&(_, &score)| score > 0.0)
            .map(|(part, score)| u64::from(!score.to_bits()) << 32 | u64::from(part))
            .collect();
        matching.sort_unstable();
        let ranked = matching.iter().map(|&packed| packed as u32);
        let mut best = Vec::new();
        for part in
            ranked.clone().take(count / 4).chain(self.champions.iter().copied()).chain(ranked)
        {
            if best.len() == count {
                break;
            } else if !best.contains(&part) {
                best.push(part);
            }
        }
        best
    }
}

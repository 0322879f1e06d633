//! The symbols that a model knows, and the search for those that its output spells.
//!
//! The network emits codes, and a symbol is spelt with one or more: a Korean syllable takes three.

use std::collections::HashMap;

use itertools::Itertools;

use super::file::{Part, Reader, check, damaged};
use crate::diagnostic::Result;

/// The list of symbols begins with the space, and two marks that are not text.
const SPACE: usize = 0;
const FIRST_PRINTED: usize = 3;
/// The most codes that the format allows for a symbol.
const LONGEST_SPELLING: usize = 9;
/// The node of the trie at which every spelling begins.
const ROOT: usize = 0;
/// How many readings are kept at each step.
const BEAM: usize = 8;
/// A code whose log probability is below this is not tried.
const LEAST_SCORE: f32 = -10.0;

/// A trie of the spellings.
pub struct Alphabet {
    /// The node that follows a node and a code.
    edges: HashMap<(usize, usize), usize>,
    /// The symbol that ends at each node, if one does.
    texts: Vec<Option<String>>,
    /// The code that stands between others, and for nothing.
    blank: usize,
}

/// A symbol as it was read.
pub struct Symbol<'a> {
    pub text: &'a str,
    /// The middle of the steps that spelt it.
    pub step: f32,
    /// The probability of its weakest code.
    pub confidence: f32,
}

/// One way to read the line up to a step.
#[derive(Clone, Copy)]
struct Reading {
    /// Its place among the readings of the step before.
    parent: usize,
    /// How far it has come in its last symbol.
    node: usize,
    code: usize,
    /// Whether its last symbol begins at this step.
    begins: bool,
    /// The log probability of this step's code, and of all its codes.
    score: f32,
    total: f32,
}

impl Alphabet {
    pub fn read(file: &[u8], blank: usize) -> Result<Self> {
        let mut symbols = Reader::open(file, Part::Symbols)?;
        let mut recoder = Reader::open(file, Part::Recoder)?;
        let count: usize = symbols.first_word()?.parse().map_err(|_| damaged())?;
        check(recoder.numbers()? == [count])?;
        let (mut edges, mut texts) = (HashMap::new(), vec![None]);
        for index in 0..count {
            let (word, _is_normalised) = (symbols.first_word()?, recoder.byte()?);
            let spelling = recoder.list()?;
            check((1..=LONGEST_SPELLING).contains(&spelling.len()))?;
            let text = match index {
                SPACE => " ",
                FIRST_PRINTED.. => word,
                _ => continue,
            };
            let node = spelling.iter().fold(ROOT, |node, &code| {
                *edges.entry((node, u32::from_le_bytes(code) as usize)).or_insert_with(|| {
                    texts.push(None);
                    texts.len() - 1
                })
            });
            // The Greek model often gives the micro sign for mu, which a search would then miss.
            texts[node] = Some(text.replace('\u{B5}', "\u{3BC}"));
        }
        Ok(Self { edges, texts, blank })
    }

    /// The likeliest path through the steps that spells whole symbols. Taking the best code of
    /// each step would lose a syllable whenever one of its codes came second.
    pub fn decode(&self, steps: impl Iterator<Item = Vec<f32>>) -> Vec<Symbol<'_>> {
        let start = Reading {
            parent: 0,
            node: ROOT,
            code: self.blank,
            begins: false,
            score: 0.0,
            total: 0.0,
        };
        let mut beams = vec![vec![start]];
        for scores in steps {
            beams.push(self.advance(&beams[beams.len() - 1], &scores));
        }

        let is_whole =
            |reading: &Reading| reading.node == ROOT || self.texts[reading.node].is_some();
        let mut place = beams[beams.len() - 1].iter().position(is_whole).unwrap_or(0);
        let backwards = beams[1..].iter().rev().map(|beam| {
            let reading = beam[place];
            place = reading.parent;
            reading
        });
        let path = backwards.collect_vec().into_iter().rev().enumerate();
        let path = path.filter(|(_, reading)| reading.code != self.blank).collect_vec();
        path.chunk_by(|_, (_, next)| !next.begins).filter_map(|run| self.symbol(run)).collect()
    }

    /// The best readings after one more step, best first.
    fn advance(&self, beam: &[Reading], scores: &[f32]) -> Vec<Reading> {
        let likely = scores.iter().positions(|&score| score > LEAST_SCORE);
        let codes = likely.filter(|&code| code != self.blank).chain([self.blank]);
        let mut readings = Vec::new();
        for (code, (parent, last)) in codes.cartesian_product(beam.iter().enumerate()) {
            let (score, total) = (scores[code], last.total + scores[code]);
            let reading = |node, begins| Reading { parent, node, code, begins, score, total };
            if code == self.blank || code == last.code {
                readings.push(reading(last.node, false));
                continue;
            }
            let follow = |from| Some(reading(*self.edges.get(&(from, code))?, from == ROOT));
            readings.extend(follow(last.node));
            if self.texts[last.node].is_some() {
                readings.extend(follow(ROOT));
            }
        }
        readings.sort_by(|a, b| b.total.total_cmp(&a.total));
        readings.into_iter().unique_by(|reading| (reading.node, reading.code)).take(BEAM).collect()
    }

    /// The symbol that a run of steps spells.
    fn symbol(&self, run: &[(usize, Reading)]) -> Option<Symbol<'_>> {
        let ((first, _), (last, reading)) = (run.first()?, run.last()?);
        let peaks = run.chunk_by(|(_, a), (_, b)| a.node == b.node).map(|repeats| {
            repeats.iter().map(|(_, reading)| reading.score.exp()).fold(0.0, f32::max)
        });
        Some(Symbol {
            text: self.texts[reading.node].as_deref()?,
            step: (first + last) as f32 / 2.0,
            confidence: peaks.fold(1.0, f32::min),
        })
    }
}

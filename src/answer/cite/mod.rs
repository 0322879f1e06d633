//! Checks what a model wrote against the passages that it was sent.

mod numbers;
mod passages;
mod verify;

use std::ops::Range;

use itertools::Itertools;

pub use self::numbers::{Number, numbers};
use self::passages::Passages;
use self::verify::Verifier;
use super::markdown::{self, Line, LineKind};
use super::{Body, Check, Citation, Locate};
use crate::select::Evidence;
use crate::text::sentences;

/// Turns the replies to one prompt into bodies.
pub struct Checker<'a> {
    question: &'a str,
    passages: Passages<'a>,
    locate: Locate<'a>,
}

/// A whole reply, checked.
#[derive(Debug)]
pub struct Checked {
    /// What to show.
    pub body: Body,
    /// The numbers that it cited although no such passage was sent. They are not in the body.
    pub unsent: Vec<usize>,
}

/// A sentence or row of a reply.
struct Claim {
    line: usize,
    range: Range<usize>,
    /// Where it cites, and which passage, from 0.
    sources: Vec<(usize, usize)>,
    inferred: bool,
}

impl<'a> Checker<'a> {
    /// A checker for exactly the evidence that was sent. `pictured` lists the passages whose
    /// picture went with it.
    pub fn new(
        question: &'a str,
        evidence: &'a [Evidence],
        pictured: &[usize],
        locate: Locate<'a>,
    ) -> Self {
        Self { question, passages: Passages::new(question, evidence, pictured), locate }
    }

    /// An unfinished reply. Its citations work, but nothing is judged: a marker may yet follow.
    pub fn draft(&mut self, reply: &str) -> Body {
        let (lines, claims, _) = self.read(reply);
        self.cite(lines, &claims)
    }

    /// A whole reply. Unless it says that it found no answer, a reply without one valid marker
    /// is attributed by its words.
    pub fn check(&mut self, reply: &str, not_found: bool) -> Checked {
        let (mut lines, mut claims, unsent) = self.read(reply);
        if !not_found && claims.iter().all(|claim| claim.sources.is_empty()) {
            claims.iter_mut().for_each(|claim| self.attribute(&lines[claim.line], claim));
        }
        let sources = |claim: &Claim| claim.sources.iter().map(|&(_, at)| at).collect_vec();
        let all_sources = claims.iter().flat_map(sources).unique().collect_vec();
        let mut verifier = Verifier::new(self.question, reply, &self.passages, not_found);
        for (index, line) in lines.iter_mut().enumerate() {
            let start = claims.partition_point(|claim| claim.line < index);
            let own = claims[start..].iter().take_while(|claim| claim.line == index);
            // A sentence without a marker leans on the rest of the reply.
            let cited = own.map(|claim| match sources(claim) {
                none if none.is_empty() => (claim.range.clone(), all_sources.clone()),
                sources => (claim.range.clone(), sources),
            });
            line.checks = verifier.line(line, &cited.collect_vec());
        }
        Checked { body: self.cite(lines, &claims), unsent }
    }

    fn read(&self, reply: &str) -> (Vec<Line>, Vec<Claim>, Vec<usize>) {
        let evidence = self.passages.evidence;
        let lines = markdown::parse(reply, |text| evidence.iter().any(|e| e.text.contains(text)));
        let (mut claims, mut unsent) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            let ranges = match line.kind {
                LineKind::Row { .. } | LineKind::Code | LineKind::Quote => Vec::new(),
                _ => sentences(&line.text),
            };
            let whole = ranges.is_empty().then(|| 0..line.text.trim_end().len());
            let first = claims.len();
            let claim = |range| Claim { line: index, range, sources: Vec::new(), inferred: false };
            claims.extend(ranges.into_iter().chain(whole).map(claim));
            let own = &mut claims[first..];
            for &(at, number) in line.markers.iter().unique() {
                let claim = own.partition_point(|claim| claim.range.start < at).saturating_sub(1);
                match (1..=evidence.len()).contains(&number) {
                    true => own[claim].sources.push((at, number - 1)),
                    false => unsent.push(number),
                }
            }
        }
        (lines, claims, unsent.into_iter().sorted().dedup().collect())
    }

    fn attribute(&mut self, line: &Line, claim: &mut Claim) {
        if !matches!(line.kind, LineKind::Heading | LineKind::Row { header: true }) {
            let source = self.passages.attribute(&line.text[claim.range.clone()]);
            claim.sources.extend(source.map(|source| (claim.range.end, source)));
            claim.inferred = true;
        }
    }

    fn cite(&mut self, mut lines: Vec<Line>, claims: &[Claim]) -> Body {
        let mut citations: Vec<Citation> = Vec::new();
        for claim in claims {
            let line = &mut lines[claim.line];
            let unverified = (line.checks.iter()).any(|(part, check)| {
                *check == Check::Unverified && claim.range.contains(&part.start)
            });
            for &(at, source) in &claim.sources {
                // A marker within a sentence speaks for the words since the marker before it.
                let earlier = claim.sources.iter().map(|&(at, _)| at).filter(|&other| other < at);
                let clause = line.text.get(earlier.max().unwrap_or(claim.range.start)..at);
                let sentence = &line.text[claim.range.clone()];
                let part = self.passages.narrow(source, clause.unwrap_or_default(), sentence);
                let citation = Citation {
                    inferred: claim.inferred,
                    unverified,
                    ..Citation::new(self.passages.evidence, source, part, self.locate)
                };
                let known = citations.iter().position(|known| *known == citation);
                line.citations.push((at, known.unwrap_or(citations.len())));
                citations.extend(known.is_none().then_some(citation));
            }
        }
        Body::new(markdown::blocks(&lines), citations)
    }
}

#[cfg(test)]
mod tests;

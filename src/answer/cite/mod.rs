//! Checks what a model wrote against the passages that it was sent.

mod passages;
mod quotes;

use std::ops::Range;

use itertools::Itertools;

use self::passages::{Passages, told};
use super::check::{Case, Cited, Verdict};
use super::markdown::{self, Line, LineKind, Sources};
use super::{Body, Check, Citation, Locate};
use crate::select::Evidence;
use crate::text::{overlap, sentences};

/// Turns the replies to one prompt into bodies.
pub struct Checker<'a> {
    question: &'a str,
    passages: Passages<'a>,
    locate: Locate<'a>,
}

/// A whole reply, checked.
#[derive(Debug)]
pub struct Checked {
    pub body: Body,
    /// The numbers that it cited although no such passage was sent. They are not in the body.
    pub unsent: Vec<usize>,
}

/// A sentence or row of a reply.
#[derive(Default)]
struct Claim {
    line: usize,
    range: Range<usize>,
    /// Where it cites, and which passage, from 0.
    sources: Vec<(usize, usize)>,
    inferred: bool,
    /// Where it has a quantity, and the passage and bytes that state that.
    support: Vec<(usize, usize, Range<usize>)>,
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
        let own = |claim: &Claim| claim.sources.iter().map(|&(_, at)| at).unique().collect_vec();
        let all = claims.iter().flat_map(own).unique().collect_vec();
        // A sentence without a marker leans on the rest of the reply.
        let or_all = |own: Vec<usize>| if own.is_empty() { all.clone() } else { own };
        let cited = claims.iter().map(|claim| Cited {
            line: claim.line,
            range: claim.range.clone(),
            sources: or_all(own(claim)),
            is_marked: !claim.sources.is_empty(),
        });
        let cited = cited.collect_vec();
        self.check_quotes(&mut lines, &cited);

        let (question, &Passages { evidence, language, .. }) = (self.question, &self.passages);
        let case = Case { question, evidence, language, lines: &lines, claims: &cited, not_found };
        let verdicts = case.verdicts();
        let quoted = lines.iter().map(|line| line.checks.len()).collect_vec();
        for Verdict { claim, range, check, source } in verdicts {
            let (start, Cited { line, sources, .. }) = (range.start, &cited[claim]);
            let checks = &mut lines[*line].checks;
            // A quote is judged as a whole.
            if !checks[..quoted[*line]].iter().any(|(quote, _)| quote.contains(&start)) {
                checks.push((range, check.unwrap_or_else(|| self.not_in_text(sources))));
            }
            claims[claim].support.extend(source.map(|(passage, bytes)| (start, passage, bytes)));
        }
        Checked { body: self.cite(lines, &claims), unsent }
    }

    fn check_quotes(&self, lines: &mut [Line], claims: &[Cited]) {
        for (index, line) in lines.iter_mut().enumerate() {
            for quote in quotes::quotes(line) {
                let touched =
                    claims.iter().filter(|it| it.line == index && overlap(&it.range, &quote));
                let cited = touched.flat_map(|claim| &claim.sources).copied().collect_vec();
                let is_in = |text: &str| quotes::holds(text, &line.text[quote.clone()]);
                let check = match cited.iter().any(|&at| is_in(&told(&self.passages.evidence[at])))
                {
                    true => Check::Quoted,
                    // Nothing is claimed by quoting the question.
                    false if is_in(self.question) => continue,
                    false => self.not_in_text(&cited),
                };
                line.checks.push((quote, check));
            }
        }
    }

    fn not_in_text(&self, sources: &[usize]) -> Check {
        match sources.iter().any(|source| self.passages.pictured.contains(source)) {
            true => Check::Picture,
            false => Check::Unverified,
        }
    }

    fn read(&self, reply: &str) -> (Vec<Line>, Vec<Claim>, Vec<usize>) {
        let evidence = self.passages.evidence;
        let has = |text: &str| {
            self.question.contains(text) || evidence.iter().any(|own| own.text.contains(text))
        };
        let lines = markdown::parse(reply, &Sources { count: evidence.len(), has: &has });
        let (mut claims, mut unsent) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            let ranges = match line.kind {
                LineKind::Row { .. } | LineKind::Code | LineKind::Quote => Vec::new(),
                _ => sentences(&line.text),
            };
            let whole = ranges.is_empty().then(|| 0..line.text.trim_end().len());
            let first = claims.len();
            let claim = |range| Claim { line: index, range, ..Claim::default() };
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
                let clause = earlier.max().unwrap_or(claim.range.start)..at;
                let stated = (claim.support.iter())
                    .filter(|(place, passage, _)| clause.contains(place) && *passage == source);
                let stated = stated.map(|(.., bytes)| bytes.start).collect_vec();
                let clause = line.text.get(clause).unwrap_or_default();
                let sentence = &line.text[claim.range.clone()];
                let part = self.passages.narrow(source, clause, sentence, &stated);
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

//! The number check: each quantity of a reply is in the passages that it cites, follows from
//! quantities that are, or is unverified.
//!
//! A reply and its sources are read alike, into [`mention`]s of quantities. A source's become
//! [`facts`]. A [`claimed`] quantity holds if a fact has its amount ([`agreement`]), its sign and year
//! ([`bearing`]), and no other fact fits its words better ([`naming`]). What is left must be the
//! result of the reply's own [`working`], or of a calculation that a short [`search`] finds. The
//! [`ledger`] keeps track.

mod agreement;
mod bearing;
mod cells;
mod claimed;
mod clauses;
mod dates;
mod exempt;
mod facts;
mod figure;
mod ledger;
mod mention;
mod naming;
mod operations;
mod search;
mod statements;
#[cfg(test)]
mod tests;
mod working;
mod years;

use std::ops::Range;

use itertools::Itertools;

pub use self::agreement::rounds;
use self::claimed::{Claimed, Setting};
pub use self::facts::{Fact, Facts};
use self::ledger::Ledger;
use self::mention::Sentence;
use super::Check;
use super::markdown::Line;
use crate::select::Evidence;
use crate::text::{Analyzer, Language};

/// A sentence or row of a reply.
pub struct Cited {
    pub line: usize,
    /// Its bytes in that line.
    pub range: Range<usize>,
    /// The passages that it rests on, from 0.
    pub sources: Vec<usize>,
    /// Whether it names them itself.
    pub is_marked: bool,
}

/// What became of one quantity of a reply.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub claim: usize,
    /// Its bytes in its line.
    pub range: Range<usize>,
    /// Nothing if the cited text has no such number, which a picture may yet have.
    pub check: Option<Check>,
    /// The passage and the bytes that state it.
    pub source: Option<(usize, Range<usize>)>,
}

/// A reply, with what it answers and rests on.
pub struct Case<'a> {
    pub question: &'a str,
    pub evidence: &'a [Evidence],
    /// The language of the best passage.
    pub language: Language,
    pub lines: &'a [Line],
    pub claims: &'a [Cited],
    /// A reply that finds no answer repeats the question's numbers, and claims nothing by them.
    pub not_found: bool,
}

impl Case<'_> {
    /// The verdict on each quantity that claims something, in order.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut analyzer = Analyzer::new(self.language);
        let read = |(at, passage)| Facts::of(at, passage, &mut analyzer);
        let facts = self.evidence.iter().enumerate().map(read).collect_vec();
        let said = self.lines.iter().map(|line| &line.text).join("\n");
        let language = Language::of_short(&said, Language::of_short(self.question, self.language));
        let question = Sentence::read(self.question, language, &mut analyzer);
        let statements =
            statements::read(self.lines, self.claims, &question, language, &mut analyzer);
        let sentences = statements.iter().map(|statement| &statement.sentence).chain([&question]);
        let named_years = sentences.flat_map(Sentence::years).unique().collect();
        let setting = Setting { question: &question, facts: &facts, case: self, named_years };
        Ledger::new(&Claimed::all(&setting, &statements)).verdicts()
    }
}

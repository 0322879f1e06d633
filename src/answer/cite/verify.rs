//! Judges each number and quote of a reply by the passages that it cites.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::numbers::{Number, numbers};
use super::passages::{Passages, told};
use crate::answer::Check;
use crate::answer::markdown::{Line, LineKind};
use crate::text::{Language, fold};

/// How many of the nearest verified numbers a calculation may draw on.
const OPERANDS: usize = 5;
/// A passage with more numbers than this offers a calculation for almost any result.
const FEW_NUMBERS: usize = 8;

/// Reads a reply from start to end, since later numbers may be derived from earlier ones.
pub struct Verifier<'a> {
    question: &'a str,
    asked: Vec<Number>,
    /// A reply that finds no answer repeats the question's numbers, and claims nothing by them.
    not_found: bool,
    language: Language,
    passages: &'a Passages<'a>,
    /// The numbers that have held up so far, the latest last.
    verified: Vec<(Number, Check)>,
}

impl<'a> Verifier<'a> {
    pub fn new(question: &'a str, reply: &str, passages: &'a Passages, not_found: bool) -> Self {
        let language = Language::detect(&format!("{question}\n{reply}"));
        let asked = numbers(question, language);
        Self { question, asked, not_found, language, passages, verified: Vec::new() }
    }

    /// The checks of a line, given the bytes of each of its claims and the passages that it cites.
    pub fn line(
        &mut self,
        line: &Line,
        claims: &[(Range<usize>, Vec<usize>)],
    ) -> Vec<(Range<usize>, Check)> {
        let mut checks = Vec::new();
        for quote in quotes(line) {
            let touched = claims.iter().filter(|(c, _)| c.start < quote.end && quote.start < c.end);
            let sources = touched.flat_map(|(_, sources)| sources).copied().collect_vec();
            checks.extend(self.quote(&line.text[quote.clone()], &sources).map(|c| (quote, c)));
        }
        let quoted = checks.len();
        for (claim, sources) in claims {
            let mut stated = numbers(&line.text[claim.clone()], self.language);
            let place =
                |number: &Number| claim.start + number.range.start..claim.start + number.range.end;
            stated.retain(|number| {
                let is_exponent = number.range.len() == 1 && line.in_formula(place(number).start);
                let is_echo = self.not_found && self.asked.iter().any(|asked| asked.is(number));
                !is_exponent && !is_echo
            });
            for (number, check) in stated.iter().zip(self.numbers(&stated, sources)) {
                let place = place(number);
                if !checks[..quoted].iter().any(|(quote, _)| quote.contains(&place.start)) {
                    checks.push((place, check));
                }
            }
        }
        checks
    }

    /// Nothing is claimed by quoting the question.
    fn quote(&self, quote: &str, sources: &[usize]) -> Option<Check> {
        let pieces =
            quote.split('…').flat_map(|piece| piece.split("...")).map(letters).collect_vec();
        let holds = |text: &str| {
            let text = letters(text);
            let rest =
                |rest: usize, piece: &String| Some(rest + text[rest..].find(piece)? + piece.len());
            pieces.iter().try_fold(0, rest).is_some()
        };
        match sources.iter().any(|&at| holds(&told(&self.passages.evidence[at]))) {
            true => Some(Check::Quoted),
            false if holds(self.question) => None,
            false => Some(self.not_in_text(sources)),
        }
    }

    fn numbers(&mut self, stated: &[Number], sources: &[usize]) -> Vec<Check> {
        let cited = sources.iter().flat_map(|&at| &self.passages.numbers[at]).collect_vec();
        let mut checks = stated.iter().map(|n| self.in_text(n, sources, &cited)).collect_vec();
        // The numbers of a passage's page, file and headings are no amounts.
        let amounts = sources.iter().flat_map(|&at| {
            let end = self.passages.evidence[at].text.len();
            self.passages.numbers[at].iter().filter(move |number| number.range.end <= end)
        });
        let amounts = amounts.collect_vec();
        // A result may stand before its operands, or be the operand of another.
        for _ in 0..2 {
            for at in 0..stated.len() {
                if checks[at].is_none() {
                    let sound = stated.iter().zip(&checks).enumerate();
                    let sound = sound.filter(|(_, (_, check))| check.is_some());
                    let nearest =
                        sound.sorted_by_key(|(other, _)| other.abs_diff(at)).take(OPERANDS);
                    let near =
                        nearest.sorted_by_key(|&(other, _)| other).map(|(_, (number, _))| {
                            // "4.8 million" stands for the table's 4,800 in a calculation.
                            let restated =
                                cited.iter().find(|cited| number.restates(cited).is_some());
                            let is_cited = cited.iter().any(|cited| cited.is(number));
                            restated.filter(|_| !is_cited).copied().unwrap_or(number)
                        });
                    checks[at] = self.calculated(&stated[at], &near.collect_vec(), &amounts);
                }
            }
        }
        let checks =
            checks.into_iter().map(|c| c.unwrap_or(self.not_in_text(sources))).collect_vec();
        let sound = stated.iter().cloned().zip(checks.clone());
        self.verified.extend(sound.filter(|(_, check)| *check != Check::Unverified));
        checks
    }

    fn in_text(&self, number: &Number, sources: &[usize], cited: &[&Number]) -> Option<Check> {
        let is_spelt = |&at: &usize| number.is_spelt_in(&self.passages.evidence[at].text);
        if cited.iter().any(|cited| cited.is(number)) || sources.iter().any(is_spelt) {
            return Some(Check::Quoted);
        }
        let working = cited.iter().find_map(|cited| number.restates(cited))?;
        Some(Check::Derived { working })
    }

    fn calculated(&self, number: &Number, near: &[&Number], cited: &[&Number]) -> Option<Check> {
        let earlier = &self.verified[self.verified.len().saturating_sub(4 * OPERANDS)..];
        let repeated = earlier.iter().find(|(n, check)| *check != Check::Quoted && n.is(number));
        if let Some((_, check)) = repeated {
            return Some(check.clone());
        }
        let recent = earlier.iter().rev().map(|(number, _)| number).filter(|n| !n.is_year());
        let mut operands = recent.take(OPERANDS - near.len().min(OPERANDS - 2)).collect_vec();
        operands.reverse();
        operands.extend(near.iter().copied().chain(self.asked.iter().take(2)));
        let working = (number.follows_from(near).or_else(|| number.follows_from(&operands)))
            .or_else(|| {
                // With operands that the answer does not state, a short result is met by chance.
                let is_telling = cited.len() <= FEW_NUMBERS && number.significant_digits() >= 3;
                is_telling.then(|| number.follows_from(cited)).flatten()
            })?;
        Some(Check::Derived { working })
    }

    fn not_in_text(&self, sources: &[usize]) -> Check {
        match sources.iter().any(|source| self.passages.pictured.contains(source)) {
            true => Check::Picture,
            false => Check::Unverified,
        }
    }
}

/// The bytes between each pair of quotation marks, or all of a block quote.
fn quotes(line: &Line) -> Vec<Range<usize>> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"„([^“”]+)[“”]|“([^”]+)”|«([^»]+)»|「([^」]+)」|\B"([^"]+)""#)
            .expect("the pattern is valid")
    });
    let inner = |found: regex_lite::Captures| Some(found.iter().skip(1).flatten().next()?.range());
    let marked = QUOTED.captures_iter(&line.text).filter_map(inner).collect_vec();
    let whole = (line.kind == LineKind::Quote && marked.is_empty()).then_some(0..line.text.len());
    let has_words = |quote: &Range<usize>| line.text[quote.clone()].contains(char::is_alphabetic);
    marked
        .into_iter()
        .chain(whole)
        .filter(|_| line.kind != LineKind::Code)
        .filter(has_words)
        .collect()
}

/// What is left of a text without case, accents, spaces and punctuation, which copying changes.
/// A decimal point stays.
fn letters(text: &str) -> String {
    let folded = fold(text);
    let in_number = |at: usize| {
        folded[..at].ends_with(char::is_numeric) && folded[at + 1..].starts_with(char::is_numeric)
    };
    let kept =
        folded.char_indices().filter(|&(at, c)| c.is_alphanumeric() || (c == '.' && in_number(at)));
    kept.map(|(_, character)| character).collect()
}

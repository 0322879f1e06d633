//! Finds the calculation behind a number that a reply gives without its working.
//!
//! Enough calculations would fit any number by chance. So those that the sentence's words point at
//! are tried first, and only as many as the number's precision can tell apart.

use itertools::Itertools;

use super::agreement::leeway;
use super::claimed::Claimed;
use super::facts::{Fact, Place};
use super::figure::Figure;
use super::naming::Usage;
use super::operations::Operations;
use crate::text::Sense;
use crate::text::quantity::{Amount, Spelling};

/// The most that the chance may be of an invented number fitting one of the calculations tried.
const CHANCE: f64 = 0.04;
/// An invented number is taken to lie within this factor of a calculation that it might fit.
const PLAUSIBLE: f64 = 3.0;
/// A number within this factor of an operand is more likely that operand, mistaken.
const TRIFLE: f64 = 1.03;
/// No calculation that costs more than this is tried, unless the number is too exact for chance.
const FAR_FETCHED: f32 = 3.5;
const TOO_EXACT: f64 = 1000.0;
/// How many of the reply's numbers, of a passage's rows or sentences, and of those that the claim
/// names best, are operands.
const SAID: usize = 12;
const LINES: usize = 40;
const NAMED: usize = 4;

/// An amount, and what it may be calculated from.
pub struct Search<'a> {
    pub claimed: &'a Claimed<'a>,
    pub amount: Amount,
    /// The reply's numbers that are borne out, nearest first, each with how many sentences away.
    pub said: Vec<(&'a Figure, usize)>,
    /// Whether the source has the number for something else, so that little else will do.
    pub is_misplaced: bool,
}

/// Operands that belong together, and how far-fetched it is to use them.
type Operands = (Vec<Figure>, f32);

impl Search<'_> {
    /// The likeliest calculation that gives the number.
    pub fn run(&self) -> Option<Figure> {
        self.span_of_years().or_else(|| self.calculation())
    }

    /// The years between two that the reply names, or from one to the other.
    fn span_of_years(&self) -> Option<Figure> {
        let own = &self.claimed.sentence().lexemes[self.claimed.mention.quantity.lexemes.clone()];
        let is_in_years = own.iter().any(|word| word.senses.has(Sense::Year));
        let named = self.claimed.setting.named_years.iter().filter(|_| is_in_years);
        let (first, last) = named.minmax().into_option()?;
        let spans = [
            (last - first, format!("{last} − {first}")),
            (last - first + 1, format!("{first} to {last}")),
        ];
        let is_stated = |span: u32| span > 1 && f64::from(span) == self.amount.number;
        let (_, working) = spans.into_iter().find(|&(span, _)| is_stated(span))?;
        Some(Figure::given(&self.amount, working))
    }

    fn calculation(&self) -> Option<Figure> {
        let (stated, operations) =
            (self.claimed.stated(self.amount), Operations::new(self.claimed, self.amount));
        let (below, above) = leeway(&self.amount);
        let affordable = CHANCE * 2.0 * PLAUSIBLE.ln() * self.amount.number / (below + above);
        let limit = match affordable {
            _ if self.is_misplaced => FAR_FETCHED / 2.0,
            TOO_EXACT.. => 1.5 * FAR_FETCHED,
            _ => FAR_FETCHED,
        };

        let is_alone = |own: &Figure| {
            let own = Figure { unit: self.amount.unit, ..own.clone() };
            own.stated_as(&stated).is_some()
        };
        // What one operand alone would round to shows nothing of the others.
        let is_idle = |operands: &[Figure]| {
            let mut alike = operands.iter().filter(|own| own.is_share() == self.amount.is_share());
            operands.len() > 1 && alike.any(is_alone)
        };
        // Nor does a trifle that is added to a number which the reply may have mistaken.
        let is_trifling = |operands: &[Figure]| {
            let is_near = |own: &Figure| own.is_within(TRIFLE, &stated);
            operands.len() > 1 && !self.amount.is_share() && operands.iter().any(is_near)
        };
        let sourced = self.sourced().into_iter().filter(|(operands, _)| !is_trifling(operands));
        // A sentence that gives two operands, or a number that the source has for something else,
        // seldom rests on others.
        let given = self.said.iter().filter(|(own, away)| *away == 0 && !own.is_share()).count();
        let aside = if given > 1 || self.is_misplaced { FAR_FETCHED } else { 0.0 };
        let sourced = sourced.map(|(operands, cost)| (operands, cost + aside));
        let all = self.said().into_iter().chain(sourced).filter(|(operands, _)| !is_idle(operands));
        let results = all.flat_map(|(operands, cost)| {
            operations.results(&operands).into_iter().map(move |(result, own)| (result, own + cost))
        });
        let plausible =
            results.filter(|(result, cost)| *cost <= limit && result.is_within(PLAUSIBLE, &stated));
        let likeliest = plausible.sorted_by(|a, b| a.1.total_cmp(&b.1)).map(|(result, _)| result);
        let distinct = likeliest.unique_by(|result| (result.exact.abs() as f32).to_bits());
        // One digit is too easily met, unless the sentence gives the operands.
        distinct
            .take((affordable as usize).max(usize::from(self.amount.spelling == Spelling::Digits)))
            .find_map(|result| result.stated_as(&stated))
    }

    /// Pairs and runs of the reply's own numbers.
    fn said(&self) -> Vec<Operands> {
        let distinct = self.said.iter().unique_by(|(figure, _)| figure.exact.abs().to_bits());
        let (shares, others): (Vec<_>, Vec<_>) =
            distinct.partition(|(figure, _)| figure.is_share());
        let near = &self.claimed.mention.near;
        let group = |members: &[(usize, &(&Figure, usize))]| {
            let figures = members.iter().map(|(_, (figure, _))| (*figure).clone()).collect_vec();
            let distance = members
                .iter()
                .map(|&(rank, &(_, away))| 0.05 * rank as f32 + 0.3 * away.min(2) as f32);
            // Each operand that the clause names makes them likelier.
            let is_named = |figure: &&Figure| figure.subject.iter().any(|term| near.contains(term));
            let unnamed =
                1.0 - figures.iter().filter(is_named).count() as f32 / figures.len() as f32;
            let years = figures.iter().filter_map(|own| own.year).collect_vec();
            let is_one_thing =
                |(a, b): (&Figure, &Figure)| a.subject.iter().any(|term| b.subject.contains(term));
            let is_astray =
                !years.iter().all_equal() && !figures.iter().tuple_windows().all(is_one_thing);
            let cost =
                distance.sum::<f32>() / members.len() as f32 + unnamed + 1.5 * f32::from(is_astray);
            (figures, cost + self.cost_of_years(&years).min(1.5))
        };
        let [shares, others] =
            [shares, others].map(|kind| kind.into_iter().take(SAID).enumerate().collect_vec());
        let mut all = Vec::new();
        for kind in [&shares, &others] {
            all.extend(kind.iter().copied().array_combinations().map(|pair: [_; 2]| group(&pair)));
            all.extend((3..=kind.len()).flat_map(|length| kind.windows(length)).map(group));
        }
        let nearest = shares.iter().take(2);
        all.extend(nearest.clone().chain(others.iter().take(2)).map(|&single| group(&[single])));
        let mixed = nearest.cartesian_product(others.iter().take(NAMED));
        all.extend(mixed.map(|(&a, &b)| group(&[a, b])));
        all
    }

    /// The cited rows and sentences, each with how far the claim is from naming it, from 0 to 1.
    fn lines<'f>(&self, facts: &'f [&'f Fact], usage: &Usage) -> Vec<(&'f [&'f Fact], f32)> {
        let line = |fact: &Fact| match fact.place {
            Place::Cell { row, .. } => (fact.passage, row, true),
            Place::Sentence(start) => (fact.passage, start, false),
        };
        let is_said = |fact: &&Fact| {
            let exact = Figure::of(fact, fact.powers[0]).exact;
            self.said.iter().any(|(said, away)| *away == 0 && said.exact.abs() == exact)
        };
        let naming = |line: &[&Fact]| {
            let named = line.iter().map(|fact| usage.naming(fact)).fold(0.0, f32::max);
            named + 2.0 * f32::from(line.iter().any(is_said))
        };
        let lines = facts.chunk_by(|a, b| line(a) == line(b)).map(|line| (line, naming(line)));
        let lines = lines.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(LINES).collect_vec();
        let best = lines.first().map_or(0.0, |&(_, naming)| naming).max(f32::MIN_POSITIVE);
        let away = |naming: f32| 1.0 - naming / best;
        lines.iter().map(|&(line, naming)| (&line[..line.len().min(SAID)], away(naming))).collect()
    }

    /// Cells of one row or of one column, and amounts of one sentence or of two.
    fn sourced(&self) -> Vec<Operands> {
        let is_operand = |fact: &&Fact| {
            !fact.is_year() && !fact.range.is_empty() && fact.amount.spelling != Spelling::Ordinal
        };
        let (facts, usage) =
            (self.claimed.facts().filter(is_operand).collect_vec(), self.claimed.usage());
        let lines = self.lines(&facts, &usage);
        let group = |members: &[&Fact], distance: f32, cost: f32| {
            let years = members.iter().flat_map(|fact| &fact.years).copied().collect_vec();
            let columns =
                members.iter().map(|fact| usage.of(&fact.column, fact)).sum::<f32>().min(3.0);
            let cost = cost + 0.6 + 2.0 * distance + self.cost_of_years(&years) - 0.1 * columns;
            (members.iter().map(|fact| Figure::signed(fact)).collect(), cost)
        };

        let mut all = Vec::new();
        for (rank, &(line, distance)) in lines.iter().enumerate() {
            for [(first, a), (second, b)] in line.iter().copied().enumerate().array_combinations() {
                let cost = 0.2 * (second - first - 1) as f32 + 0.05 * first as f32;
                all.push(group(&[a, b], distance, cost));
            }
            all.extend((line.len() > 2).then(|| group(line, distance, 0.0)));
            let singles = line.iter().filter(|_| rank == 0);
            all.extend(singles.map(|&single| group(&[single], distance, 0.0)));
            for &(other, its_distance) in lines.iter().skip(rank + 1).filter(|_| rank < NAMED) {
                let pairs = line.iter().cartesian_product(other).filter(|(a, b)| is_in_line(a, b));
                let distance = distance.midpoint(its_distance);
                all.extend(pairs.map(|(a, b)| group(&[a, b], distance, 0.3)));
            }
        }
        // The rows that are named best may be added up.
        for first in lines.iter().take(1).flat_map(|&(line, _)| line) {
            let is_under = |fact: &&Fact| is_in_line(first, fact);
            let in_column =
                lines.iter().filter_map(|(line, _)| line.iter().copied().find(is_under));
            let named = in_column.take(SAID).collect_vec();
            let run = |length: usize| group(&named[..length], 0.0, 0.3 + 0.1 * length as f32);
            all.extend((3..=named.len()).map(run));
        }
        all
    }

    /// What it costs that operands are not for the years that the claim names.
    fn cost_of_years(&self, years: &[u32]) -> f32 {
        let (first, last) = (years.iter().min(), years.iter().max());
        let is_undated = self.claimed.mention.years.is_empty();
        let named = [self.claimed.sentence().years(), self.claimed.setting.question.years()];
        match named.into_iter().find(|named| !named.is_empty()).as_deref() {
            _ if years.is_empty() => 0.0,
            // A change "in 2021" is one from the year before, and "since 2019" one to any later year.
            Some([only]) if last == Some(only) || (is_undated && years.contains(only)) => 0.0,
            Some([_]) => f32::INFINITY,
            Some(named) if first < named.iter().min() || last > named.iter().max() => 2.0,
            _ => 0.0,
        }
    }
}

/// Whether two facts of different rows or sentences are for the same time.
fn is_in_line(a: &Fact, b: &Fact) -> bool {
    match (a.place, b.place) {
        (Place::Cell { column, .. }, Place::Cell { column: its, .. }) if a.column == b.column => {
            column == its
        }
        _ => a.years == b.years || !(a.is_cell() && b.is_cell()),
    }
}

//! Which years a sentence states each of its amounts for.

use std::ops::Range;

use itertools::Itertools;

use super::clauses::Clauses;
use super::mention::{Mention, Part};
use crate::text::Sense::{Base, Determiner, Earlier, Fiscal, Joining, Later, Year};
use crate::text::quantity::Quantity;

/// Gives years to a sentence's amounts.
pub fn assign(clauses: &Clauses, amounts: &mut [Mention]) {
    for amount in &mut *amounts {
        let (own, part) = (&amount.quantity.lexemes, &amount.clause);
        amount.years = years_in(clauses, own.end..part.end);
        // "In 2021 it rose from 5" does not say when it was 5.
        let steps = clauses.lexemes[own.end..part.end].iter().any(|word| word.senses.has(Earlier));
        if amount.years.is_empty() && amount.part != Part::From && !steps {
            amount.years = years_in(clauses, part.start..own.start);
        }
    }
    spread(clauses, amounts);
    pair_lists(clauses, amounts);
}

/// The years among some lexemes, but not one that is only compared with: "since 2019".
fn years_in(clauses: &Clauses, part: Range<usize>) -> Vec<u32> {
    let is_base = |date: &&Quantity| {
        let before = clauses.lexemes[..date.lexemes.start].iter().rev().map(|word| word.senses);
        let mut before = before.filter(|senses| !senses.has_any(&[Fiscal, Year, Determiner]));
        before.next().is_some_and(|word| word.has(Base))
            || before.next().is_some_and(|word| word.has(Base) && word.has(Joining))
    };
    let inside = clauses.quantities.iter().filter(|date| part.contains(&date.lexemes.start));
    inside.filter(|date| !is_base(date)).filter_map(|date| date.date()?.year).collect()
}

/// A year that ends a clause holds for all its amounts, and one that opens the sentence holds until
/// another time is named.
fn spread(clauses: &Clauses, amounts: &mut [Mention]) {
    for at in (1..amounts.len()).rev() {
        let [earlier, later] = &mut amounts[at - 1..=at] else { continue };
        let is_one_clause = earlier.clause.end >= later.quantity.lexemes.start;
        if earlier.years.is_empty()
            && is_one_clause
            && ![earlier.part, later.part].contains(&Part::From)
        {
            earlier.years.clone_from(&later.years);
        }
    }
    let opening = amounts.first().map(|first| years_in(clauses, 0..first.quantity.lexemes.start));
    for amount in amounts.iter_mut().skip(1) {
        let clause = &clauses.lexemes[amount.clause.clone()];
        let steps = clause.iter().any(|word| word.senses.has_any(&[Earlier, Later, Base]));
        if steps || !amount.years.is_empty() {
            break;
        }
        amount.years = opening.clone().unwrap_or_default();
    }
}

/// In "5, 6 and 7 in 2019, 2020 and 2021" each amount has its own year.
fn pair_lists(clauses: &Clauses, amounts: &mut [Mention]) {
    let dates =
        clauses.quantities.iter().filter_map(|date| Some((date, date.date()?.year?))).collect_vec();
    let runs = dates.chunk_by(|a, b| clauses.are_listed(a.0, b.0));
    let series = runs.filter(|run| run.len() > 1).collect_vec();
    for list in amounts.chunk_by_mut(|a, b| clauses.are_listed(&a.quantity, &b.quantity)) {
        let start = list[0].quantity.lexemes.start;
        let distance = |run: &&&[(&Quantity, u32)]| run[0].0.lexemes.start.abs_diff(start);
        let Some(nearest) = series.iter().min_by_key(distance) else { return };
        let named = nearest.iter().map(|&(_, year)| year).collect_vec();
        let is_paired = named.len() == list.len();
        for (at, own) in list.iter_mut().enumerate() {
            if is_paired {
                own.years = vec![named[at]];
            } else if own.years.iter().any(|year| named.contains(year)) {
                own.years.clone_from(&named);
            }
        }
    }
}

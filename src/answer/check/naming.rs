//! Whether a claim's words are those of the row, column or clause that has its number. A claim may
//! paraphrase freely, so it is held against a fact only where another fits its words clearly better.

use itertools::Itertools;

use super::claimed::Claimed;
use super::facts::{Fact, Place};
use super::mention::{Mention, Wording};
use crate::text::Term;

/// What a word counts for outside the amount's own clause.
const AFAR: f32 = 0.4;
/// By how many words a rival must lead: a faint one, a plain one, and so many that its name need not
/// be complete.
const FAINT_LEAD: f32 = 0.3;
const PLAIN_LEAD: f32 = 0.6;
const WIDE_LEAD: f32 = 1.4;

/// The words of a claim, by how plainly they are said of one amount.
pub struct Usage<'a> {
    claimed: &'a Claimed<'a>,
    /// The words of the sentence, lead-in or question that belong to no other amount.
    free: Wording,
    /// All the words of those.
    around: Wording,
}

impl<'a> Claimed<'a> {
    pub fn usage(&'a self) -> Usage<'a> {
        let (words, frame) = (&self.sentence().words, &self.statement.frame);
        let is_free = |term: &Term| !self.other_amounts().any(|other| other.near.contains(term));
        let mut free: Wording = words.iter().copied().filter(is_free).collect();
        // What stands alone in the first sentence answers the question as it was put.
        let unit = |mention: &Mention| mention.amount().map(|amount| amount.unit);
        if self.place.0 == 0 && self.other_amounts().all(|other| unit(other) != unit(self.mention))
        {
            free.extend(frame);
        }
        Usage { claimed: self, free, around: words.iter().chain(frame.iter()).copied().collect() }
    }

    fn other_amounts(&self) -> impl Iterator<Item = &'a Mention> {
        let mentions = self.sentence().mentions.iter();
        mentions.filter(|other| other.amount().is_some() && !std::ptr::eq(*other, self.mention))
    }
}

impl Usage<'_> {
    /// What a word of a fact counts for, if only the words `afar` count outside the clause.
    fn weight(&self, term: &Term, fact: &Fact, afar: &Wording) -> f32 {
        let has = |said: &Wording| {
            said.contains(term)
                || (fact.label.contains(term) && fact.initials.iter().any(|own| said.contains(own)))
        };
        if has(&self.claimed.mention.near) { 1.0 } else { AFAR * f32::from(has(afar)) }
    }

    /// How much it uses of some words of a fact.
    pub fn of(&self, terms: &[Term], fact: &Fact) -> f32 {
        terms.iter().map(|term| self.weight(term, fact, &self.around)).sum()
    }

    /// How much it uses of some words of a rival, which must be said of this amount and no other.
    fn of_rival(&self, terms: &[Term], rival: &Fact) -> f32 {
        terms.iter().map(|term| self.weight(term, rival, &self.free)).sum()
    }

    /// How well it names a fact's row or clause.
    pub fn naming(&self, fact: &Fact) -> f32 {
        let length = (fact.label.len() as f32).max(1.0);
        self.of(&fact.label, fact).powi(2) / length.sqrt() + 0.3 * self.of(&fact.group, fact)
    }

    /// Whether the claim's words are those of another row, column or clause than the fact's.
    pub fn misnames(&self, fact: &Fact) -> bool {
        let rivals = self.claimed.facts().filter(|other| other.amount.number != fact.amount.number);
        let mut rivals = rivals.filter(|other| fact.is_like(other));
        rivals.any(|other| self.prefers(fact, other) && !self.is_taken(other))
    }

    /// Whether the sentence gives a fact's number to words that fit it about as well as this amount's.
    fn is_taken(&self, fact: &Fact) -> bool {
        let is_its = |term: &&Term| fact.label.contains(term) || fact.column.contains(term);
        let used = |mention: &Mention| mention.near.iter().filter(is_its).count();
        self.claimed.other_amounts().any(|other| {
            let agrees =
                other.amount().and_then(|&amount| self.claimed.stated(amount).agreement(fact));
            agrees.is_some() && 2 * used(other) >= used(self.claimed.mention)
        })
    }

    /// Whether another amount of the claim's sentence is from the same sentence as a fact.
    fn rests_on(&self, fact: &Fact) -> bool {
        let is_beside = |own: &&Fact| (own.passage, own.place) == (fact.passage, fact.place);
        let beside = self.claimed.facts().filter(is_beside);
        let amounts = self.claimed.other_amounts().filter_map(Mention::amount).collect_vec();
        beside.cartesian_product(amounts).any(|(own, &amount)| {
            self.claimed.stated(amount).agreement(own).is_some_and(|how| how.is_verbatim)
        })
    }

    fn prefers(&self, fact: &Fact, other: &Fact) -> bool {
        let is_here = fact.passage == other.passage;
        match (fact.place, other.place) {
            (Place::Cell { row, .. }, Place::Cell { row: its, .. }) if is_here && row == its => {
                fact.years == other.years && self.prefers_column(fact, other)
            }
            (Place::Cell { column, .. }, Place::Cell { column: its, .. }) => {
                column == its && fact.column == other.column && self.prefers_row(fact, other)
            }
            (Place::Sentence(own), Place::Sentence(its)) => {
                is_here && self.prefers_clause(fact, other, own == its)
            }
            _ => false,
        }
    }

    fn prefers_row(&self, fact: &Fact, other: &Fact) -> bool {
        let own =
            self.of(&beyond(&[&fact.label, &fact.group], &[&other.label, &other.group]), fact);
        let its = beyond(&[&other.label, &other.group], &[&fact.label, &fact.group, &fact.column]);
        let title = &self.claimed.setting.facts[fact.passage].title;
        let lead = self.of_rival(&its, other) - own;
        let is_used = |term: &&Term| self.weight(term, other, &self.free) > 0.0;
        let is_titled = its.iter().filter(is_used).all(|term| title.contains(term));
        let used = other.label.iter().filter(is_used).count();
        // "Net income" is not "Net income per share", although it has no word against that.
        let is_its_very_name = own == 0.0
            && (other.label.len() > 1
                && other.label.len() < fact.label.len()
                && (other.group == fact.group || other.group.is_empty()))
            && other.label.iter().all(|term| self.claimed.mention.near.contains(term));
        match used as f32 / other.label.len().max(1) as f32 {
            // What names no part is about the whole.
            _ if fact.is_total && is_titled && !is_its_very_name => false,
            0.99.. => lead >= FAINT_LEAD || is_its_very_name,
            _ if is_titled => false,
            0.5.. => lead >= FAINT_LEAD || is_its_very_name,
            0.3.. => lead > PLAIN_LEAD,
            _ => lead >= WIDE_LEAD,
        }
    }

    fn prefers_column(&self, fact: &Fact, other: &Fact) -> bool {
        let own = self.of(&beyond(&[&fact.column], &[&other.column]), fact);
        let its = beyond(&[&other.column], &[&fact.column, &fact.label, &fact.group]);
        // A reply names its column once, and then goes through the rows.
        match own == 0.0 {
            true => self.of_rival(&its, other) >= FAINT_LEAD || self.of(&its, other) > PLAIN_LEAD,
            false => self.of_rival(&its, other) > own + PLAIN_LEAD,
        }
    }

    fn prefers_clause(&self, fact: &Fact, other: &Fact, is_same_sentence: bool) -> bool {
        // A name is seldom paraphrased, so it outweighs other words.
        let uses_name = |own: &Fact, its: &Fact, afar| {
            let names = beyond(&[&own.names], &[&its.label]);
            names.iter().map(|name| self.weight(name, own, afar)).reduce(f32::max)
        };
        match (uses_name(fact, other, &self.around), uses_name(other, fact, &self.free)) {
            (Some(0.0), Some(1.0)) if is_same_sentence && fact.years == other.years => return true,
            (Some(1.0), None | Some(..1.0)) => return false,
            _ => {}
        }
        let is_other_year =
            !fact.years.is_empty() && !other.years.is_empty() && fact.years != other.years;
        // A word that many clauses have tells little of any.
        let all = &self.claimed.setting.facts[fact.passage].amounts;
        let telling = |term: &Term| {
            let having = all.iter().filter(|own| own.label.contains(term)).map(|own| &own.label);
            1.0 / (having.dedup().count().max(1) as f32).sqrt()
        };
        let sum = |terms: Vec<Term>, fact, afar| -> f32 {
            terms.iter().map(|term| telling(term) * self.weight(term, fact, afar)).sum()
        };
        let [own, its] =
            [fact, other].map(|it| if is_same_sentence { &it.label } else { &it.group });
        let lead = sum(beyond(&[&other.label], &[own]), other, &self.free)
            - sum(beyond(&[own], &[its]), fact, &self.around);
        // "1,700 wells" is not "1,700 pumping stations".
        let noun = self.claimed.mention.noun;
        let counts_its =
            noun.is_some_and(|noun| other.label.contains(&noun) && !own.contains(&noun));
        match is_same_sentence {
            _ if counts_its && fact.noun.is_some() && other.noun == noun => {
                is_same_sentence || lead >= FAINT_LEAD
            }
            true => !is_other_year && lead >= PLAIN_LEAD,
            false if self.rests_on(other) && !self.rests_on(fact) => lead >= FAINT_LEAD,
            false => lead >= WIDE_LEAD || (counts_its && fact.noun.is_some() && lead >= PLAIN_LEAD),
        }
    }
}

/// The words of some lists that none of the `known` lists has.
fn beyond(lists: &[&[Term]], known: &[&[Term]]) -> Vec<Term> {
    let all = lists.iter().copied().flatten().copied();
    all.filter(|term| known.iter().all(|known| !known.contains(term))).unique().collect()
}

//! Whether a fact with the right number also has the sign and the year that a claim gives it.

use super::claimed::Claimed;
use super::facts::{Dated, Fact, Place};
use super::mention::{Direction, Part};
use crate::text::Sense;
use crate::text::quantity::{Date, Sign};

impl Claimed<'_> {
    /// Whether it has another sign or direction than the fact.
    pub fn reverses(&self, fact: &Fact) -> bool {
        let sign = self.mention.amount().map(|amount| amount.sign);
        if sign == Some(Sign::Minus) {
            let directions = [fact.polarity, fact.change];
            return !fact.is_negative()
                && !directions.contains(&Some(Direction::Down))
                && directions != [None; 2];
        }
        if let (Some(own), Some(other)) = (self.mention.change(), fact.change) {
            return own != other;
        }
        let is_change =
            self.mention.change().is_some() || (fact.change.is_some() && !fact.is_cell());
        let is_signed = sign == Some(Sign::Brackets) && fact.is_negative();
        let Some(side) = self.mention.side.filter(|_| !is_change && !is_signed) else {
            return sign == Some(Sign::Plus) && fact.is_negative();
        };
        // A claim that uses the label's own word for a deduction takes no side.
        let is_echo = fact.is_deduction && side.word.is_some_and(|word| fact.label.contains(&word));
        match (side.sense, fact.side) {
            (Sense::Outlay, Some(Sense::Credit)) | (Sense::Credit, Some(Sense::Outlay)) => true,
            // A credit is negative among costs, and positive elsewhere.
            (Sense::Credit, _) if fact.is_cell() && fact.is_among_costs => !fact.is_negative(),
            _ => {
                !is_echo && side.direction().zip(fact.polarity).is_some_and(|(own, its)| own != its)
            }
        }
    }

    /// Whether it is given to another year than the fact is for.
    pub fn misdates(&self, fact: &Fact) -> bool {
        let is_implied = self.mention.years.is_empty();
        let is_named = fact.years.iter().any(|year| self.setting.named_years.contains(year));
        let is_compared = self.mention.part == Part::From
            || self.sentence().says_of(self.mention, &[Sense::Earlier, Sense::Later]);
        let implied =
            self.statement.current_year.filter(|_| fact.is_cell() && !is_named && !is_compared);
        let years = if is_implied { Vec::from_iter(implied) } else { self.mention.years.clone() };
        let has_year = |fact: &Fact| fact.years.iter().any(|year| years.contains(year));
        if years.is_empty() || fact.years.is_empty() || has_year(fact) {
            return false;
        }
        let is_beside = |other: &&Fact| match (fact.place, other.place) {
            (Place::Cell { .. }, Place::Cell { .. }) => true,
            (own, its) => own == its && fact.is_like(other),
        };
        // A fiscal year may end early in the one after that which names it.
        let is_near = |year: u32, date: Date| {
            date.year == Some(year)
                || (date.year == Some(year + 1) && date.month.is_some_and(|month| month <= 3))
        };
        let facts = &self.setting.facts[fact.passage];
        let is_at_hand =
            |own: &&Dated| fact.is_cell() || own.about.is_empty() || own.about == fact.group;
        let at_hand = facts.dates.iter().filter(is_at_hand);
        let is_heard_of =
            years.iter().any(|&year| at_hand.clone().any(|own| is_near(year, own.date)));
        facts.amounts.iter().filter(is_beside).any(has_year) || (!is_implied && !is_heard_of)
    }
}

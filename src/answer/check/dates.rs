//! Whether the passages have a date that a claim gives.

use super::claimed::Claimed;
use super::facts::Dated;
use crate::text::quantity::Date;

/// By how many of the claim's words another sentence must fit better, to show that the date is that
/// of another event.
const CLEAR_LEAD: usize = 2;

impl Claimed<'_> {
    /// Whether a cited passage gives this date, and to nothing else than the claim does.
    pub fn has_date(&self, date: Date) -> bool {
        let cited = self.cited().flat_map(|facts| &facts.dates);
        let has_year = |year| {
            cited.clone().any(|other| other.date.year == Some(year))
                || self.setting.question.years().contains(&year)
        };
        let is_same = |other: &&Dated| {
            let agrees = |own: Option<u32>, its| own.is_none() || own == its;
            let is_year_apart = date.month.is_some()
                && other.date.year.is_none()
                && date.year.is_some_and(has_year);
            agrees(date.month, other.date.month)
                && agrees(date.day, other.date.day)
                && (agrees(date.year, other.date.year) || is_year_apart)
        };
        // A year that only dates an amount is judged with that, and may come from any passage.
        if date.month.is_none() && self.sentence().mentions.iter().any(|own| own.amount().is_some())
        {
            let mut anywhere = self.setting.facts.iter().flat_map(|facts| &facts.dates);
            return anywhere.any(|other| is_same(&other));
        }
        let said = [&self.sentence().words[..], &self.statement.frame].concat();
        let fit = |dated: &Dated| dated.about.iter().filter(|term| said.contains(term)).count();
        let like = cited.clone().filter(|other| other.date.month.is_some() == date.month.is_some());
        let best = like.map(fit).max().unwrap_or(0);
        let mut same = cited.clone().filter(is_same);
        same.any(|own| own.about.is_empty() || fit(own) + CLEAR_LEAD > best)
    }
}

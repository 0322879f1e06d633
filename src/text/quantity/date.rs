//! Years and dates.

use std::ops::Range;

use super::{Lexeme, Quantity, Shape};
use crate::text::{Language, Sense, is_unspaced};

/// The year before the first of each [`Sense::Era`].
const ERAS: [u32; 3] = [2018, 1988, 1925];
/// By how much Thailand's years are ahead.
const BUDDHIST_LEAD: u32 = 543;

/// A day, month or year: as much of a date as is given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Date {
    /// The year, in full.
    pub year: Option<u32>,
    /// The month, from 1.
    pub month: Option<u32>,
    /// The day, from 1.
    pub day: Option<u32>,
}

impl Date {
    /// As `2021`, `2021-08` or `2021-08-29`, which sort by time. It must have a year.
    pub fn iso(self) -> Option<String> {
        let finer = [self.month, self.day].into_iter().map_while(|part| part);
        Some(finer.fold(self.year?.to_string(), |text, part| format!("{text}-{part:02}")))
    }
}

/// The year that four digits most likely are.
pub fn year_of(word: &str) -> Option<u32> {
    word.parse().ok().filter(|year| word.len() == 4 && (1800..2100).contains(year))
}

/// The date that starts at a lexeme, with its lexemes.
pub fn read(
    lexemes: &[Lexeme],
    at: usize,
    last: Option<&Quantity>,
) -> Option<(Range<usize>, Date)> {
    let rest = &lexemes[at..];
    let (length, date) = in_figures(rest)
        .or_else(|| with_counters(rest))
        .or_else(|| with_month(rest))
        .or_else(|| end_of_days(lexemes, at, last?))
        .or_else(|| Some((1, Date { year: Some(year(lexemes, at, last)?), ..Date::default() })))?;
    Some((at..at + length, date))
}

/// The year that a lexeme most likely is, in the calendar of its language.
fn calendar_year(lexeme: &Lexeme) -> Option<u32> {
    let buddhist = lexeme.integer().filter(|_| lexeme.language == Language::Thai);
    let buddhist = buddhist.filter(|year| (2400..2600).contains(year));
    year_of(&lexeme.folded).or(buddhist.map(|year| year - BUDDHIST_LEAD))
}

fn year(lexemes: &[Lexeme], at: usize, last: Option<&Quantity>) -> Option<u32> {
    let (own, before) = (&lexemes[at], lexemes[..at].last());
    let is_amount = lexemes.get(at + 1).is_some_and(Lexeme::is_unit)
        || before.is_some_and(|sign| sign.shape != Shape::Word && sign.currency().is_some());
    if is_amount || own.range.len() < own.folded.len() {
        return None;
    }
    // The `20` of `FY20` and of `2019–20`.
    let short = own.integer().filter(|_| own.folded.len() == 2);
    let fiscal = short.filter(|_| before.is_some_and(|word| word.senses.has(Sense::Fiscal)));
    let joined = last.filter(|last| last.lexemes.end + 1 == at && own.is_attached);
    let first = joined.filter(|_| before.is_some_and(|sign| sign.is('-') || sign.is('/')));
    let first = first.and_then(Quantity::date).and_then(|date| date.year);
    let following = first.zip(short).map(|(first, short)| first / 100 * 100 + short);
    let is_grouped = own.range.len() % own.folded.len().max(1) != 0;
    (calendar_year(own).filter(|_| !is_grouped))
        .or(fiscal.map(|short| 2000 + short))
        .or(following.filter(|&following| Some(following) > first))
}

/// The `7, 2021` of `February 1–7, 2021`.
fn end_of_days(lexemes: &[Lexeme], at: usize, last: &Quantity) -> Option<(usize, Date)> {
    let first = last.date().filter(|first| first.year.is_none() && last.lexemes.end + 1 == at)?;
    let is_link = lexemes[at - 1].is('-')
        || lexemes[at - 1].senses.has_any(&[Sense::Until, Sense::Connective]);
    let day = lexemes[at]
        .integer()
        .filter(|&day| is_link && day <= 31 && first.day.is_some_and(|first| first < day))?;
    match &lexemes[at + 1..] {
        [comma, year, ..]
            if comma.is(',')
                && let year @ Some(_) = year_of(&year.folded) =>
        {
            Some((3, Date { year, day: Some(day), ..first }))
        }
        [next, ..] if next.shape == Shape::Word || next.is_unit() => None,
        _ => Some((1, Date { day: Some(day), ..first })),
    }
}

/// `2021-08-29`, `8/29/2021` or `29.08.2021`.
fn in_figures(rest: &[Lexeme]) -> Option<(usize, Date)> {
    let (length, parts): (usize, Vec<&str>) = match rest {
        [dotted, ..] if dotted.shape == Shape::Digits(None) => {
            (1, dotted.folded.split('.').collect())
        }
        [a, first, b, second, c, ..]
            if (first.is('/') || first.is('-'))
                && first.shape == second.shape
                && rest[1..5].iter().all(|lexeme| lexeme.is_attached) =>
        {
            (5, vec![&a.folded, &b.folded, &c.folded])
        }
        _ => return None,
    };
    let [a, b, c] = parts[..] else { return None };
    let number = |part: &str| part.parse::<u32>().ok().filter(|_| part.len() <= 2);
    let (year, month, day) = match (year_of(a), number(a), number(b)?) {
        (Some(year), _, month) => (year, month, number(c)?),
        (_, Some(day), month)
            if length == 1 || day > 12 || !rest[0].language.puts_month_first() =>
        {
            (year_of(c)?, month, day)
        }
        (_, month, day) => (year_of(c)?, month?, day),
    };
    let date = Date { year: Some(year), month: Some(month), day: Some(day) };
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some((length, date))
}

/// `2021年8月29日`, `令和3年` or `ngày 29 tháng 8 năm 2021`. A day or a year alone may be a duration.
fn with_counters(rest: &[Lexeme]) -> Option<(usize, Date)> {
    let era = rest.first()?.senses.rank(Sense::Era).map(|rank| ERAS[rank as usize]);
    let (mut parts, mut end) = ([None; 3], usize::from(era.is_some()));
    while let [first, second, ..] = &rest[end..] {
        let follows = second.folded.starts_with(is_unspaced);
        let (number, counter) = if follows { (first, second) } else { (second, first) };
        let is_in_place = follows || !counter.folded.starts_with(is_unspaced);
        let rank = counter.senses.rank(Sense::Calendar).filter(|_| is_in_place);
        let Some((rank, number)) = rank.zip(number.integer()) else { break };
        let part = match (rank, era) {
            (0, Some(era)) => Some(era + number),
            (0, None) => year_of(&number.to_string()),
            _ => {
                Some(number).filter(|number| (1..=if rank == 1 { 12 } else { 31 }).contains(number))
            }
        };
        if part.is_none() || parts[rank as usize].is_some() {
            break;
        }
        (parts[rank as usize], end) = (part, end + 2);
    }
    let [year, month, day] = parts;
    year.or(month).map(|_| (end, Date { year, month, day }))
}

/// `August 29, 2021`, `29th of Aug. 2021`, or as much of those as has the month and a number.
fn with_month(rest: &[Lexeme]) -> Option<(usize, Date)> {
    let is =
        |at: usize, holds: &dyn Fn(&Lexeme) -> bool| usize::from(rest.get(at).is_some_and(holds));
    let day_at = |at: usize| {
        let day = rest.get(at)?.integer().filter(|day| (1..=31).contains(day))?;
        let ending = is(at + 1, &|next| {
            next.is_attached && next.shape == Shape::Word && !next.senses.has(Sense::Month)
        });
        (is(at + 1, &Lexeme::is_unit) == 0).then_some((day, at + 1 + ending))
    };
    let past_filler = |at: usize| {
        at + is(at, &|l| l.is('.') || l.is(',') || l.is('-') || matches!(&*l.folded, "of" | "de"))
    };
    let leading = day_at(0);
    let at = leading.map_or(0, |(_, end)| past_filler(end));
    let name = rest.get(at)?;
    let month = name.senses.rank(Sense::Month)? + 1;
    let mut end = at + 1;
    let trailing = day_at(end + is(end, &|next| next.is('.'))).filter(|_| leading.is_none());
    end = trailing.map_or(end, |(_, end)| end);
    let year = rest.get(past_filler(end)).and_then(calendar_year);
    end = if year.is_some() { past_filler(end) + 1 } else { end };
    let day = leading.or(trailing).map(|(day, _)| day);
    // "5 may apply" is no date.
    let is_date = year.is_some() || (day.is_some() && (name.has_capital || name.folded.len() > 5));
    is_date.then_some((end, Date { year, month: Some(month), day }))
}

//! Dividing a sentence's words among its amounts.

use std::ops::Range;

use itertools::Itertools;

use super::mention::{Direction, Mention, Part, Side, Wording};
use super::years;
use crate::text::Sense::{self, *};
use crate::text::Token;
use crate::text::quantity::{Amount, Lexeme, Quantity, Shape, Unit, Value};

/// How many words before and after an amount may say that it is a change.
const TREND_BEFORE: usize = 8;
const TREND_AFTER: usize = 3;
/// Words that compare or date, and give a clause no subject of its own.
const LINKING: [Sense; 15] = [
    Function,
    Joining,
    Base,
    Until,
    Rise,
    Fall,
    Larger,
    Smaller,
    About,
    Year,
    Fiscal,
    Earlier,
    Scale,
    Per,
    Respectively,
];

pub struct Clauses<'a> {
    pub lexemes: &'a [Lexeme],
    pub quantities: Vec<Quantity>,
    /// For each lexeme, the position of the quantity that it is part of.
    owners: Vec<Option<usize>>,
    tokens: Vec<Token>,
}

fn is_hedge(word: &Lexeme) -> bool {
    word.senses.has_any(&[About, Above, Below])
}

/// Whether an amount may only describe another.
fn is_descriptive(amount: &Amount) -> bool {
    amount.number < 1000.0
        && amount.scale.is_none()
        && matches!(amount.unit, None | Some(Unit::Measure(_)))
}

impl<'a> Clauses<'a> {
    pub fn new(lexemes: &'a [Lexeme], quantities: Vec<Quantity>, tokens: Vec<Token>) -> Self {
        let mut owners = vec![None; lexemes.len()];
        for (at, quantity) in quantities.iter().enumerate() {
            owners[quantity.lexemes.clone()].fill(Some(at));
        }
        Self { lexemes, quantities, owners, tokens }
    }

    /// Whether two quantities follow each other as the items of a list do.
    pub fn are_listed(&self, first: &Quantity, second: &Quantity) -> bool {
        let gap = &self.lexemes[first.lexemes.end..second.lexemes.start];
        let joins = |link: &Lexeme| link.is(',') || link.senses.has_any(&[Connective, Fiscal]);
        !gap.is_empty() && gap.iter().all(joins)
    }

    pub fn mentions(&self) -> Vec<Mention> {
        let mut amounts: Vec<Mention> = Vec::new();
        for quantity in self.quantities.iter().filter(|own| own.amount().is_some()) {
            let clause = self.clause(quantity);
            let mut mention = self.amount(quantity, &clause);
            // "Up from 5" and "or 5%" speak of what the amount before them spoke of.
            if let Some(previous) = amounts.last() {
                let leans = !self.has_subject(clause.clone());
                if leans || clause.start < previous.clause.end || self.is_slight(clause.clone()) {
                    mention.near.extend(&previous.near);
                }
                let goes_on = leans && !self.is_share_of(quantity);
                mention.trend = mention.trend.or(previous.trend.filter(|_| goes_on));
            }
            amounts.push(mention);
        }
        self.share_within_lists(&mut amounts);
        years::assign(self, &mut amounts);

        let others = self.quantities.iter().filter(|other| other.amount().is_none());
        let in_order = |a: &Mention, b: &Mention| a.quantity.range.start < b.quantity.range.start;
        amounts.into_iter().merge_by(others.map(Mention::bare), in_order).collect()
    }

    /// The words among some lexemes that can name something. A small number can, as in "ages 18 to 29"
    /// and "three months".
    pub fn wording(&self, part: Range<usize>) -> Wording {
        let names = |&at: &usize| match self.owners[at] {
            Some(owner) => match &self.quantities[owner].value {
                Value::Amount(amount) => is_descriptive(amount),
                // The 30 of "30 June" does not name "30 days".
                Value::Date(_) => self.lexemes[at].folded.len() > 2,
                Value::Locator(_) => true,
            },
            None => self.lexemes[at].has_capital || !self.lexemes[at].senses.has_any(&LINKING),
        };
        let starts = part.filter(names).map(|at| self.lexemes[at].range.start).collect_vec();
        let own =
            self.tokens.iter().filter(|token| starts.binary_search(&token.range.start).is_ok());
        own.map(|token| token.term).collect()
    }

    fn is_break(&self, at: usize) -> bool {
        let lexeme = &self.lexemes[at];
        let is_sign =
            matches!(lexeme.shape, Shape::Sign(',' | ';' | '(' | ')' | '\n' | '—' | '=' | '≈'));
        self.owners[at].is_none()
            && (is_sign || lexeme.senses.has_any(&[Joining, Connective, Base, Later]))
    }

    /// The breaks among some lexemes, without those of an aside that begins and ends among them.
    fn breaks(&self, part: Range<usize>) -> Vec<usize> {
        let mut breaks: Vec<usize> = Vec::new();
        for at in part.filter(|&at| self.is_break(at)) {
            let open = breaks.iter().rposition(|&open| self.lexemes[open].is('('));
            match open.filter(|_| self.lexemes[at].is(')')) {
                Some(open) => breaks.truncate(open),
                None => breaks.push(at),
            }
        }
        breaks
    }

    /// Where the words between two amounts stop speaking of the first, if they do.
    fn divide(&self, gap: Range<usize>) -> Option<usize> {
        let breaks = self.breaks(gap.clone());
        let (&first, &last) = (breaks.first()?, breaks.last()?);
        // In "5% in Spain and Portugal and 7% in France" each amount comes before its words.
        let is_plain_and = |at: &usize| self.lexemes[*at].senses.has(Connective);
        let leads = !self.has_subject(last..gap.end) && self.has_subject(gap.start..first);
        let is_one_list = breaks[..breaks.len() - 1].iter().all(is_plain_and);
        Some(if leads && is_one_list { last } else { first })
    }

    /// The lexemes that speak of an amount. One that only describes it does not end them.
    fn clause(&self, own: &Quantity) -> Range<usize> {
        let is_bare = |quantity: &Quantity| quantity.amount().is_some_and(is_descriptive);
        let amounts = self.quantities.iter().filter(|other| other.amount().is_some());
        let bounds = amounts.filter(|other| is_bare(own) || !is_bare(other));
        let (before, after): (Vec<_>, Vec<_>) = bounds
            .filter(|other| other.range != own.range)
            .partition(|other| other.range.start < own.range.start);
        let start = before.last().map_or(0, |previous| {
            self.divide(previous.lexemes.end..own.lexemes.start).unwrap_or(previous.lexemes.end)
        });
        let end = match after.first() {
            Some(next) => {
                self.divide(own.lexemes.end..next.lexemes.start).unwrap_or(next.lexemes.start)
            }
            None => {
                let end = self.lexemes.len();
                let mut breaks = self.breaks(own.lexemes.end..end).into_iter();
                breaks.find(|&at| !self.lexemes[at].senses.has(Connective)).unwrap_or(end)
            }
        };
        start..end
    }

    fn subject(&self, part: Range<usize>) -> impl Iterator<Item = &Lexeme> {
        let words = part.filter(|&at| self.owners[at].is_none()).map(|at| &self.lexemes[at]);
        words.filter(|word| {
            word.shape == Shape::Word && !word.senses.has_any(&LINKING) && !word.senses.has(Moment)
        })
    }

    fn has_subject(&self, part: Range<usize>) -> bool {
        self.subject(part).next().is_some()
    }

    /// Whether a clause has just one word of its own, such as "previously", and that is no name.
    fn is_slight(&self, part: Range<usize>) -> bool {
        let is_aside = self.lexemes[part.start].is(',') || self.lexemes[part.start].is('(');
        // "While 40% object" stands by itself.
        let mut opening = self.lexemes[part.clone()].iter().take(2);
        let is_joined = opening.any(|word| word.senses.has(Joining) && !word.senses.has(Base));
        is_aside
            && !is_joined
            && self.subject(part).exactly_one().is_ok_and(|word| !word.has_capital)
    }

    /// Whether an amount is a part of what follows it: "98% of the increase".
    fn is_share_of(&self, quantity: &Quantity) -> bool {
        quantity.amount().is_some_and(|amount| amount.unit == Some(Unit::Percent))
            && self.lexemes.get(quantity.lexemes.end).is_some_and(|next| next.senses.has(Of))
    }

    fn amount(&self, quantity: &Quantity, clause: &Range<usize>) -> Mention {
        let own = &quantity.lexemes;
        let (before, after) = (clause.start..own.start, own.end..clause.end);
        let is_filler =
            |word: &&Lexeme| is_hedge(word) || word.senses.has_any(&[Indefinite, Gain, Loss]);
        let mut leading = self.lexemes[before.clone()].iter().rev().skip_while(is_filler);
        let part = match (leading.next(), leading.next()) {
            (Some(word), _) if word.senses.has(Base) => Part::From,
            (_, Some(word)) if word.senses.has(Base) && word.senses.has(Joining) => Part::From,
            (Some(word), _) if word.senses.has(Until) => Part::To,
            _ => Part::Plain,
        };
        let nearest =
            after.clone().take(3).take_while(|&at| !self.lexemes[at].senses.has(Function));
        let side = nearest.chain(before.clone().rev()).find_map(|at| {
            let sense = [Credit, Gain, Loss, Outlay]
                .into_iter()
                .find(|&sense| self.lexemes[at].senses.has(sense))?;
            Some(Side { sense, word: self.wording(at..at + 1).first().copied() })
        });
        let noun = after.clone().next().filter(|&at| self.lexemes[at].senses.is_empty());
        Mention {
            clause: clause.clone(),
            near: self.wording(clause.clone()),
            noun: noun.and_then(|at| self.wording(at..at + 1).first().copied()),
            trend: self.trend(before, after, side).filter(|_| !self.is_share_of(quantity)),
            side,
            part,
            ..Mention::bare(quantity)
        }
    }

    /// In "5% higher" the word follows. Otherwise it is the last before the amount, in its own part
    /// of the sentence.
    fn trend(
        &self,
        before: Range<usize>,
        after: Range<usize>,
        side: Option<Side>,
    ) -> Option<Direction> {
        let direction = |word: &Lexeme, up: &[Sense], down: &[Sense]| match word.senses {
            // "Made up", "up to".
            senses if senses.has_any(&[Ratio, Sum, Below]) => None,
            senses if senses.has_any(up) => Some(Direction::Up),
            senses if senses.has_any(down) => Some(Direction::Down),
            _ => None,
        };
        let following = self.lexemes[after].iter().take(TREND_AFTER);
        let mut following = following.take_while(|word| !word.senses.has(Function));
        let before = &self.lexemes[before];
        let link = before.iter().rev().find(|word| !is_hedge(word)).map(|word| word.senses);
        let is_noun =
            |pair: &[Lexeme]| pair[0].senses.has_any(&[Rise, Fall]) && pair[1].folded == "in";
        let reaches_back = link
            .is_some_and(|link| link.has(By) || (link.has(Of) && before.windows(2).any(is_noun)));
        let preceding =
            before.iter().rev().take(if reaches_back { usize::MAX } else { TREND_BEFORE });
        let mut preceding =
            preceding.take_while(|word| !word.is(',') && !word.is(';') && !word.is(':'));
        // What improves rises only if it is a gain.
        let rises =
            if side.is_some_and(|side| side.sense == Gain) { &[Rise, Better][..] } else { &[Rise] };
        (following.find_map(|word| direction(word, &[Rise, Larger], &[Fall, Smaller])))
            .or_else(|| preceding.find_map(|word| direction(word, rises, &[Fall])))
    }

    /// The amounts of "5, 6 and 7" share their words, unless the sentence names each "respectively".
    fn share_within_lists(&self, amounts: &mut [Mention]) {
        let follows = |a: &Mention, b: &Mention| self.are_listed(&a.quantity, &b.quantity);
        for list in amounts.chunk_by_mut(follows).filter(|list| list.len() > 1) {
            let Mention { mut near, side, trend, part, .. } = list[0].clone();
            near.extend(&list[list.len() - 1].near);
            let names = self.names(list);
            for (at, own) in list.iter_mut().enumerate() {
                (own.side, own.trend, own.part) = (own.side.or(side), own.trend.or(trend), part);
                own.near = names.get(at).unwrap_or(&near).clone();
            }
        }
    }

    /// One name for each amount of a list, if a list of as many follows or precedes it.
    fn names(&self, list: &[Mention]) -> Vec<Wording> {
        let (start, end) =
            (list[0].quantity.lexemes.start, list[list.len() - 1].quantity.lexemes.end);
        let is_stop = |&at: &usize| self.lexemes[at].senses.has(Respectively);
        let Some(stop) = (end..self.lexemes.len()).find(is_stop) else { return Vec::new() };
        let dates = self.quantities.iter().filter(|other| other.date().is_some());
        let is_dated = dates.tuple_windows().any(|(a, b)| self.are_listed(a, b));
        let items = |part: Range<usize>| {
            let cuts = [part.start].into_iter().chain(self.breaks(part.clone())).chain([part.end]);
            let items = cuts.tuple_windows().map(|(from, to)| from..to);
            items.filter(|item| self.has_subject(item.clone())).collect_vec()
        };
        // "On A, B and C, with gains of 1, 2 and 3": the names end where the last "and" has its item.
        let last_and =
            self.breaks(0..start).into_iter().rfind(|&at| self.lexemes[at].senses.has(Connective));
        let lead_in =
            last_and.and_then(|at| self.breaks(at + 1..start).first().copied()).unwrap_or(start);
        let names = [items(end..stop), items(0..lead_in)]
            .into_iter()
            .find(|names| names.len() >= list.len() && !is_dated);
        let names = names.map(|names| names[names.len() - list.len()..].to_vec());
        names.into_iter().flatten().map(|name| self.wording(name)).collect()
    }
}

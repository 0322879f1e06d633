//! A number with what stands around it: its sign, currency, scale, unit and hedge.

use std::ops::Range;

use super::digits::Number;
use super::{Lexeme, Quantity, Shape, Value, spelt, year_of};
use crate::text::{Language, Sense};

/// How much or how many.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Amount {
    /// The number as written, without its sign or scale.
    pub number: f64,
    pub decimals: i32,
    pub sign: Sign,
    /// The power of ten of a word such as "million".
    pub scale: Option<i32>,
    pub unit: Option<Unit>,
    /// Whether it is said to be inexact.
    pub hedge: Option<Hedge>,
    pub spelling: Spelling,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sign {
    #[default]
    Unmarked,
    Plus,
    Minus,
    /// By brackets, which are a minus in accounts and an aside in prose.
    Brackets,
}

/// What an amount counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Percent,
    /// The difference of two percentages. Basis points are these at a scale of −2.
    Points,
    Times,
    /// Money, by its rank in [`Sense::Currency`].
    Currency(u32),
    /// A length, time or the like, by its rank in [`Sense::Measure`].
    Measure(u32),
}

/// Where the true number is said to lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hedge {
    About,
    Above,
    Below,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `12`.
    #[default]
    Digits,
    /// "Twelve".
    Words,
    /// "A third", as a percentage.
    Fraction,
    /// `12th`.
    Ordinal,
}

impl Unit {
    /// Whether it is a percentage, or the difference of two.
    pub fn is_share(self) -> bool {
        matches!(self, Self::Percent | Self::Points)
    }

    pub fn is_money(self) -> bool {
        matches!(self, Self::Currency(_))
    }
}

impl Amount {
    /// The number that a year's digits may be instead, as in "2000 samples".
    pub fn of_year(year: u32) -> Self {
        Self { number: year.into(), ..Self::default() }
    }

    /// Its size, with its own scale.
    pub fn size(&self) -> f64 {
        self.number * 10_f64.powi(self.scale.unwrap_or(0))
    }

    pub fn is_share(&self) -> bool {
        self.unit.is_some_and(Unit::is_share)
    }

    /// Whether it is a number and nothing more.
    pub fn is_bare(&self) -> bool {
        self.scale.is_none() && self.unit.is_none()
    }
}

/// The amount whose number starts at `at`, with its lexemes. None of those comes before `floor`.
pub fn read(lexemes: &[Lexeme], at: usize, floor: usize) -> Option<(Range<usize>, Amount)> {
    let (amount, end) = match lexemes[at].shape {
        Shape::Digits(number) if !follows_name(lexemes, at) => {
            let Number { value, decimals } = number?;
            (Amount { number: value, decimals, ..Amount::default() }, at + 1)
        }
        Shape::Word => in_words(lexemes, at)?,
        _ => return None,
    };
    let mut reader = Reader { lexemes, floor, own: at..end, amount };
    let opened = reader.read_prefix();
    let closed = reader.read_suffix(opened)?;
    let Reader { mut own, mut amount, .. } = reader;
    if closed {
        amount.sign = if amount.sign == Sign::Unmarked { Sign::Brackets } else { amount.sign };
    } else if opened {
        own.start += lexemes[own.start..at].iter().position(|l| l.is('(')).map_or(0, |at| at + 1);
    }
    amount.hedge = hedge(&lexemes[floor..own.start]);
    Some((own, amount))
}

fn in_words(lexemes: &[Lexeme], at: usize) -> Option<(Amount, usize)> {
    if let Some((share, end)) = spelt::share(lexemes, at) {
        let (unit, spelling) = (Some(Unit::Percent), Spelling::Fraction);
        return Some((Amount { number: 100.0 * share, unit, spelling, ..Amount::default() }, end));
    }
    let (number, end) = spelt::cardinal(lexemes, at)?;
    let decimals = i32::from(number.fract() != 0.0);
    Some((Amount { number, decimals, spelling: Spelling::Words, ..Amount::default() }, end))
}

/// Whether digits end a name such as `Q2` or `GPT-4`.
fn follows_name(lexemes: &[Lexeme], at: usize) -> bool {
    let is_name = |word: &Lexeme| {
        word.shape == Shape::Word && word.folded.is_ascii() && word.currency().is_none()
    };
    lexemes[at].is_attached
        && match &lexemes[..at] {
            [.., word, hyphen] if hyphen.is('-') => hyphen.is_attached && word.has_capital,
            [.., word] => is_name(word),
            [] => false,
        }
}

fn hedge(before: &[Lexeme]) -> Option<Hedge> {
    let word = before.last()?;
    [(Sense::Below, Hedge::Below), (Sense::About, Hedge::About), (Sense::Above, Hedge::Above)]
        .into_iter()
        .find_map(|(sense, hedge)| word.senses.has(sense).then_some(hedge))
        .or((word.is('~') || word.is('≈')).then_some(Hedge::About))
}

struct Reader<'a> {
    lexemes: &'a [Lexeme],
    floor: usize,
    own: Range<usize>,
    amount: Amount,
}

impl Reader<'_> {
    /// Takes in the currency, sign and bracket before the number. Returns whether it met the bracket.
    fn read_prefix(&mut self) -> bool {
        let mut opened = false;
        while let Some(at) = self.own.start.checked_sub(1).filter(|&at| at >= self.floor) {
            let lexeme = &self.lexemes[at];
            let is_code = lexeme.shape != Shape::Word || lexeme.folded.len() <= 3;
            match lexeme.currency().filter(|_| is_code && self.amount.unit.is_none()) {
                Some(currency) => self.amount.unit = Some(Unit::Currency(currency)),
                // The point of "Rs. 5".
                None if lexeme.is('.')
                    && self.lexemes[self.floor..at].last().is_some_and(|code| {
                        code.folded.len() == 2 && code.currency().is_some()
                    }) => {}
                None if lexeme.is('(') && !opened => opened = true,
                None if self.amount.sign == Sign::Unmarked && self.is_sign(at) => {
                    self.amount.sign = if lexeme.is('-') { Sign::Minus } else { Sign::Plus };
                }
                None => break,
            }
            self.own.start = at;
        }
        opened
    }

    /// Whether a plus or minus belongs to the number after it, and joins no two things.
    fn is_sign(&self, at: usize) -> bool {
        let sign = &self.lexemes[at];
        let joins = at.checked_sub(1).is_some_and(|before| {
            let ends_operand = before < self.floor || self.lexemes[before].is(')');
            ends_operand
                || (sign.is_attached && !matches!(self.lexemes[before].shape, Shape::Sign(_)))
        });
        (sign.is('-') || sign.is('+')) && self.lexemes[at + 1].is_attached && !joins
    }

    fn peek(&self, ahead: usize) -> Option<&Lexeme> {
        self.lexemes.get(self.own.end + ahead)
    }

    /// Takes in the scale and unit. Returns whether the bracket was closed, or nothing if the digits
    /// begin a name such as `10-K`.
    fn read_suffix(&mut self, opened: bool) -> Option<bool> {
        let close = |reader: &mut Self| {
            let closes = opened && reader.peek(0).is_some_and(|next| next.is(')'));
            reader.own.end += usize::from(closes);
            closes
        };
        let opens_late = opened && !self.lexemes[self.own.start].is('(');
        let closed_early = close(self);
        let bare_end = self.own.end;
        self.read_scale();
        self.read_lower_myriads();
        self.read_unit();
        // Brackets around the digits alone, as in "$(2.4) billion", are no aside.
        if closed_early
            && (opens_late || self.own.end > bare_end)
            && self.amount.spelling == Spelling::Digits
        {
            let before = self.lexemes[..self.own.start].last();
            let is_repeat = before.is_some_and(|word| word.senses.number().is_some());
            self.amount.sign = if is_repeat { Sign::Brackets } else { Sign::Minus };
        }
        let next = self.peek(0).filter(|next| next.is_attached && self.own.end == bare_end);
        let is_letter = |word: &Lexeme| word.has_capital && word.folded.len() == 1;
        match next.filter(|_| self.amount.is_bare() && !closed_early) {
            Some(ending) if matches!(&*ending.folded, "st" | "nd" | "rd" | "th") => {
                (self.amount.spelling, self.own.end) = (Spelling::Ordinal, bare_end + 1);
            }
            Some(letter) if is_letter(letter) => return None,
            Some(hyphen) if hyphen.is('-') && self.peek(1).is_some_and(is_letter) => return None,
            _ => {}
        }
        Some(closed_early || close(self))
    }

    fn read_scale(&mut self) {
        let is_money = |lexeme: Option<&Lexeme>| lexeme.and_then(Lexeme::currency).is_some();
        let is_long = |word: &Lexeme| word.senses.has(Sense::Scale) && word.folded.len() > 3;
        let is_joined =
            self.peek(0).is_some_and(|hyphen| hyphen.is('-')) && self.peek(1).is_some_and(is_long);
        self.own.end += usize::from(is_joined);
        if self.peek(0).is_some_and(|word| word.senses.has(Sense::Cent)) {
            (self.amount.scale, self.own.end) = (Some(-2), self.own.end + 1);
        }
        while let Some(word) = self.peek(0)
            && let Some(power) = word.power()
        {
            // `5 m` is a length, and `3M` a name, unless they are money.
            let is_priced = self.amount.unit.is_some() || is_money(self.peek(1));
            let is_short = word.folded.len() <= 2
                && word.folded != "bn"
                && word.language != Language::Vietnamese;
            let is_clear = word.is_attached && (word.folded == "k" || word.has_capital);
            if is_short && !is_priced && !is_clear {
                return;
            }
            self.amount.scale = Some(self.amount.scale.unwrap_or(0) + power);
            self.own.end += 1;
            // The point of "Mio. €".
            let is_cut = self.peek(0).is_some_and(|point| point.is('.'))
                && (is_money(self.peek(1)) || self.peek(1).is_some_and(|next| next.folded == "us"));
            self.own.end += usize::from(is_cut && self.amount.unit.is_none());
        }
    }

    /// Takes in the rest of `1億2000万` or `3万5000`, which is one number.
    fn read_lower_myriads(&mut self) {
        while self.lexemes[self.own.end - 1].senses.has(Sense::Myriad)
            && let Some(scale) = self.amount.scale
            && let Some(next) = self.peek(0)
            && (next.is_attached || next.language == Language::Korean)
            && let Shape::Digits(Some(Number { value, decimals: 0 })) = next.shape
        {
            let powers = self.lexemes[self.own.end + 1..].iter().map_while(Lexeme::power);
            let (words, power) = (powers.clone().count(), powers.sum::<i32>());
            let room = 10_f64.powi(scale - power);
            if value >= room {
                return;
            }
            self.amount.number = self.amount.number * room + value;
            self.amount.scale = Some(power).filter(|&power| power > 0);
            self.own.end += 1 + words;
        }
    }

    fn read_unit(&mut self) {
        let filler = self.peek(0).filter(|next| {
            (next.is('-') && next.is_attached) || matches!(&*next.folded, "us" | "de")
        });
        let mut skipped = usize::from(filler.is_some());
        skipped += usize::from(skipped == 1 && self.peek(1).is_some_and(|next| next.is('-')));
        let Some(word) = self.peek(skipped) else { return };
        // A currency sign that a number follows is that number's.
        let is_prefix = self.peek(skipped + 1).is_some_and(|next| {
            next.is_attached && (matches!(next.shape, Shape::Digits(_)) || next.is('('))
        });
        let multiplies = self.peek(skipped + 1).is_some_and(|next| {
            matches!(next.shape, Shape::Digits(_) | Shape::Fraction | Shape::Sign('('))
                || next.currency().is_some()
        });
        let named = [
            (Sense::BasisPoint, Unit::Points),
            (Sense::Point, Unit::Points),
            (Sense::Percent, Unit::Percent),
        ];
        let phrase = named.into_iter().find(|&(sense, _)| word.senses.has(sense));
        let unit = match phrase {
            _ if word.is('%') => Some(Unit::Percent),
            Some((_, unit)) => Some(unit),
            None if word.is('×') || word.senses.has(Sense::Times) => {
                (!multiplies).then_some(Unit::Times)
            }
            None => (word.currency().filter(|_| !is_prefix).map(Unit::Currency))
                .or(word.senses.rank(Sense::Measure).map(Unit::Measure)),
        };
        // "2019 $ million" heads a column.
        let is_year = year_of(&self.lexemes[self.own.end - 1].folded).is_some();
        let is_heading = is_year
            && self.lexemes[self.own.end..].iter().take(3).any(|next| next.power().is_some());
        if is_heading || unit.is_none() || self.amount.unit.is_some_and(|own| Some(own) != unit) {
            return;
        }
        let is_same = |next: &Lexeme| phrase.is_some_and(|(sense, _)| next.senses.has(sense));
        let length = 1 + usize::from(self.peek(skipped + 1).is_some_and(is_same));
        if word.senses.has(Sense::BasisPoint) {
            self.amount.scale = Some(-2);
        }
        self.amount.unit = unit;
        self.own.end += skipped + length;
    }
}

/// Gives the start of a range or list, as in "5 to 7 million", the scale and unit of its end.
pub fn share_units(quantities: &mut [Quantity], lexemes: &[Lexeme]) {
    for at in (1..quantities.len()).rev() {
        let ([.., first], [second, ..]) = quantities.split_at_mut(at) else { continue };
        let between = &lexemes[first.lexemes.end..second.lexemes.start];
        let is_range = between.iter().all(|link| !link.senses.has(Sense::Connective));
        let joins = match between {
            [dash] if dash.is('-') => dash.is_attached,
            [word] => word.senses.has_any(&[Sense::Until, Sense::Connective]),
            _ => false,
        };
        if let (true, Value::Amount(start), Value::Amount(end)) =
            (joins, &mut first.value, &mut second.value)
            && start.scale.is_none()
            && start.unit != Some(Unit::Percent)
            && start.unit.zip(end.unit).is_none_or(|(first, second)| first == second)
            && start.number <= 10.0 * end.number
        {
            (start.scale, start.unit) = (end.scale, start.unit.or(end.unit));
            end.unit = end.unit.or(start.unit.filter(|unit| is_range && unit.is_money()));
        }
    }
}

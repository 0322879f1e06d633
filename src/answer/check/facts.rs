//! The quantities that a passage states, each with what it is the quantity of.

use std::ops::Range;

use itertools::Itertools;

use super::cells;
use super::mention::{Direction, Mention, Part, Sentence, Wording};
use crate::graph::Modality;
use crate::select::Evidence;
use crate::text::quantity::{
    Amount, Date, Lexeme, Shape, Sign, Spelling, Unit, UnitNote, Value, lex, year_of,
};
use crate::text::{Analyzer, Sense, Term, sentences};

const LONGEST_INITIALS: usize = 5;

/// An amount that a passage states.
#[derive(Debug, Clone, Default)]
pub struct Fact {
    /// Its passage, from 0.
    pub passage: usize,
    /// Its bytes there.
    pub range: Range<usize>,
    pub text: String,
    /// What is printed, with the unit that its row, column or table gives it.
    pub amount: Amount,
    /// The powers of ten that it may be in, the likeliest first. A table may not say.
    pub powers: Vec<i32>,
    /// The unit that the numbers around it are marked with.
    pub likely_unit: Option<Unit>,
    pub place: Place,
    /// Its row's label, or the words of its clause.
    pub label: Wording,
    /// Those of its words that are names.
    pub names: Wording,
    /// The initials of that label, as in "R&D".
    pub initials: Vec<Term>,
    /// The label that its row stands under, or the words of its sentence.
    pub group: Wording,
    pub column: Wording,
    /// The word that it counts.
    pub noun: Option<Term>,
    pub years: Vec<u32>,
    /// Whether it is a profit or a loss, if that can be told.
    pub polarity: Option<Direction>,
    /// What its sentence calls it: a [`Sense::Credit`], an [`Sense::Outlay`] or the like.
    pub side: Option<Sense>,
    /// Whether its row or table is one of costs, among which a credit is negative.
    pub is_among_costs: bool,
    /// Whether its row sums up others.
    pub is_total: bool,
    /// Whether its labels say that it is so much for each of something.
    pub is_rate: bool,
    /// Whether its minus only says that it is taken off, as all in its row are.
    pub is_deduction: bool,
    /// The direction of the change that it is the size of.
    pub change: Option<Direction>,
    /// Whether a change starts from it or ends at it.
    pub part: Part,
}

/// Where in its passage a fact stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In the sentence that starts at this byte.
    Sentence(usize),
    Cell {
        row: usize,
        column: usize,
    },
}

impl Default for Place {
    fn default() -> Self {
        Self::Sentence(0)
    }
}

/// A date that a passage states.
#[derive(Debug, Clone)]
pub struct Dated {
    pub date: Date,
    /// The words of its sentence; none for a header or title, which dates all under it.
    pub about: Wording,
}

/// All that a passage says with numbers.
#[derive(Debug, Default)]
pub struct Facts {
    pub amounts: Vec<Fact>,
    pub dates: Vec<Dated>,
    /// The words of its table's title, which speak of every row.
    pub title: Wording,
    /// The lexemes of all that the model was told of it, in which to look for names.
    pub told: Vec<Lexeme>,
}

impl Fact {
    pub fn is_cell(&self) -> bool {
        matches!(self.place, Place::Cell { .. })
    }

    pub fn is_negative(&self) -> bool {
        self.amount.sign == Sign::Minus || (self.amount.sign == Sign::Brackets && self.is_cell())
    }

    pub fn is_year(&self) -> bool {
        year_of(&self.text).is_some()
    }

    /// Whether it could be mistaken for another fact.
    pub fn is_like(&self, other: &Self) -> bool {
        // Accounts print a currency sign only in some rows.
        let unit = |fact: &Self| {
            fact.amount.unit.filter(|unit| {
                !(fact.is_cell() && matches!(unit, Unit::Currency(_) | Unit::Percent))
            })
        };
        let is_share = |fact: &Self| fact.amount.unit.or(fact.likely_unit) == Some(Unit::Percent);
        let kind = |fact: &Self| {
            (unit(fact), is_share(fact), fact.is_year(), fact.is_cell().then(|| fact.powers[0]))
        };
        kind(self) == kind(other)
    }

    /// A fact as a sentence states it.
    fn in_sentence(mention: &Mention, amount: Amount, sentence: &Sentence) -> Self {
        // A chart prints its numbers bare, and so may a sentence that has said "per cent" once.
        let is_share =
            |own: &Mention| own.amount().is_some_and(|own| own.unit == Some(Unit::Percent));
        let is_prose = sentence.lexemes.last().is_some_and(|last| last.is('.'));
        let may_be_share = amount.is_bare()
            && amount.number <= 100.0
            && amount.sign != Sign::Brackets
            && mention.noun.is_none()
            && (!is_prose || sentence.mentions.iter().any(is_share));
        let explicit = (amount.sign == Sign::Minus).then_some(Direction::Down);
        Self {
            range: mention.quantity.range.clone(),
            powers: vec![amount.scale.unwrap_or(0)],
            likely_unit: may_be_share.then_some(Unit::Percent),
            label: mention.near.clone(),
            names: mention.near.shared_with(&sentence.names),
            group: sentence.words.clone(),
            noun: mention.noun,
            years: mention.years.clone(),
            polarity: explicit.or(mention.side.and_then(|side| side.direction())),
            side: mention.side.map(|side| side.sense),
            change: explicit.or(mention.change()).filter(|_| mention.part == Part::Plain),
            part: mention.part,
            amount,
            ..Self::default()
        }
    }
}

impl Facts {
    /// Reads the passage at this position in the evidence.
    pub fn of(at: usize, passage: &Evidence, analyzer: &mut Analyzer) -> Self {
        let Evidence { text, headings, file, label, .. } = passage;
        let page = passage.page_number().map(|page| page.to_string()).unwrap_or_default();
        let (mut facts, language) = (Self::default(), passage.language);
        let about = format!("{}\n{}", headings.join("\n"), file.replace('_', " "));
        let about = Sentence::read(&about, language, analyzer);
        facts.add_dates(&about, false);
        facts.told = about.lexemes;
        let told = format!("{text}\n{page}\n{label}");
        facts.told.extend(lex(&told, language));

        let prose_end = if passage.table.is_some() { passage.title as usize } else { text.len() };
        for sentence in sentences(&text[..prose_end]) {
            // A chart's values stand side by side, and must not be read as one long number.
            let spaced = match passage.modality {
                Modality::Figure => text[sentence.clone()].replace(' ', "\r"),
                _ => text[sentence.clone()].to_owned(),
            };
            let read = Sentence::read(&spaced, language, analyzer);
            facts.add_sentence(&read, sentence.start, sentence.start >= passage.lead as usize);
        }
        match &passage.table {
            Some(table) => cells::add(&mut facts, passage, table, analyzer),
            // A table may have been taken for text, or a chart may name its scale.
            None => {
                let notes = text.lines().filter_map(UnitNote::find);
                let scales = notes.flat_map(|note| note.scales).collect_vec();
                let mut units = facts.amounts.iter().filter_map(|fact| fact.amount.unit);
                let currency = units.find(|unit| unit.is_money());
                let unscaled = facts.amounts.iter_mut().filter(|fact| fact.amount.scale.is_none());
                for fact in unscaled {
                    let is_sum = passage.modality == Modality::Figure && fact.amount.number >= 1e3;
                    fact.likely_unit = fact.likely_unit.or(currency.filter(|_| is_sum));
                    let unstated = if is_sum { &cells::UNSTATED_POWERS[1..] } else { &[] };
                    fact.powers.extend(if scales.is_empty() { unstated } else { &scales });
                }
            }
        }
        for fact in &mut facts.amounts {
            fact.passage = at;
            if fact.text.is_empty() {
                text.get(fact.range.clone()).unwrap_or_default().clone_into(&mut fact.text);
            }
        }
        facts
    }

    /// Whether the model was told these digits anywhere in or about the passage.
    pub fn tells(&self, digits: &str) -> bool {
        self.told.iter().any(|lexeme| lexeme.folded == digits)
    }

    /// Adds what a sentence that starts at this byte says.
    pub fn add_sentence(&mut self, sentence: &Sentence, start: usize, is_body: bool) {
        self.add_dates(sentence, is_body);
        for mention in sentence.mentions.iter().filter(|own| !is_numbering(own, &sentence.lexemes))
        {
            let amount = match mention.quantity.value {
                Value::Amount(amount) => amount,
                // "2000 samples".
                Value::Date(Date { year: Some(year), month: None, .. }) => Amount::of_year(year),
                _ => continue,
            };
            let fact = Fact::in_sentence(mention, amount, sentence);
            let range = start + fact.range.start..start + fact.range.end;
            self.amounts.push(Fact { range, place: Place::Sentence(start), ..fact });
        }
    }

    pub fn add_dates(&mut self, sentence: &Sentence, is_body: bool) {
        let about = if is_body { sentence.words.clone() } else { Wording::default() };
        let dates = sentence.mentions.iter().filter_map(|own| own.quantity.date()).unique();
        self.dates.extend(dates.map(|date| Dated { date, about: about.clone() }));
    }
}

/// What a name may be shortened to: "SG&A" or "capex", for the words that it begins with.
pub fn initials(name: &[Lexeme], analyzer: &mut Analyzer) -> Vec<Term> {
    let words =
        name.iter().take_while(|word| !word.is('(')).filter(|word| word.shape == Shape::Word);
    let telling = words.clone().filter(|word| !word.senses.has(Sense::Function));
    let start =
        |word: &Lexeme, letters: usize| word.folded.chars().take(letters).collect::<String>();
    let mut short = Vec::new();
    for words in
        [words.take(LONGEST_INITIALS).collect_vec(), telling.take(LONGEST_INITIALS).collect()]
    {
        let of_first = |count: usize| words[..count].iter().map(|word| start(word, 1)).join("");
        short.extend((2..=words.len()).map(of_first));
        if let [first, second, ..] = words[..] {
            short.extend([2, 3].map(|letters| start(first, letters) + &start(second, 2)));
        }
    }
    short.iter().filter_map(|short| analyzer.term(short)).unique().collect()
}

/// Whether a number only counts a heading, an item of a list, a note or a reference.
pub fn is_numbering(mention: &Mention, lexemes: &[Lexeme]) -> bool {
    let Some(amount) = mention.amount().filter(|amount| amount.is_bare()) else { return false };
    let own = &mention.quantity.lexemes;
    let (before, after) = (lexemes[..own.start].last(), lexemes.get(own.end));
    let is_marker = after.is_some_and(|next| next.is('.') || next.is(')') || next.has_capital);
    let is_small = amount.number < 100.0 && amount.spelling == Spelling::Digits;
    let opens = own.start == 0 && is_small && is_marker && lexemes.len() > own.end + 1;
    let follows_word = before.is_none_or(|word| !matches!(word.shape, Shape::Digits(_)));
    let is_note = amount.sign == Sign::Brackets && amount.number < 10.0 && amount.decimals == 0;
    opens
        || (is_note
            && follows_word
            && after.is_none_or(|next| next.shape != Shape::Word || next.has_capital))
        || (before.is_some_and(|open| open.is('[')) && after.is_some_and(|close| close.is(']')))
}

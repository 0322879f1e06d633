//! The facts of a table: each cell with its row, column, unit and scale.

use itertools::Itertools;

use super::facts::{Fact, Facts, Place, initials};
use super::mention::{Direction, Sentence, Wording};
use crate::graph::TableRows;
use crate::select::Evidence;
use crate::text::quantity::{Amount, Shape, Sign, Unit, UnitNote, Value};
use crate::text::{Analyzer, Language, Sense, Term, Token};

/// The scales in which a table that names none may be.
pub const UNSTATED_POWERS: [i32; 3] = [0, 3, 6];
/// A cell with more words than this beside its number is prose.
const CELL_WORDS: usize = 3;

/// A row's label, a column's header or the table's unit.
struct Label {
    read: Sentence,
    /// Its words, without those of its note.
    name: Wording,
    initials: Vec<Term>,
    note: UnitNote,
    /// The words of [`UnitNote::exceptions`].
    exceptions: Vec<Term>,
}

impl Label {
    fn read(text: &str, language: Language, analyzer: &mut Analyzer) -> Self {
        let note = UnitNote::find(text).unwrap_or_default();
        let exceptions =
            note.exceptions.clone().map_or(Vec::new(), |part| analyzer.terms(&text[part]));
        let is_scale = !note.scales.is_empty();
        let blank = if is_scale { " ".repeat(note.range.len()) } else { String::new() };
        let mut named = text.to_owned();
        named.replace_range(note.range.start..note.range.start + blank.len(), &blank);
        let read = Sentence::read(&named, language, analyzer);
        // Here a number is a word like any other: "Rung 2".
        let is_number = |token: &Token| named[token.range.clone()].starts_with(char::is_numeric);
        let numbers = analyzer.tokens(&named).into_iter().filter(is_number);
        let name = read.words.iter().copied().chain(numbers.map(|token| token.term)).collect();
        let initials = initials(&read.lexemes, analyzer);
        Self { read, name, initials, note, exceptions }
    }

    fn says(&self, sense: Sense) -> bool {
        self.read.says(&[sense])
    }

    /// Whether it has a word of this sense in brackets.
    fn brackets(&self, sense: Sense) -> bool {
        let mut pairs = self.read.lexemes.iter().tuple_windows();
        pairs.any(|(open, word)| open.is('(') && word.senses.has(sense))
    }

    fn says_percent(&self) -> bool {
        self.says(Sense::Percent)
            || self.read.lexemes.iter().enumerate().any(|(at, sign)| {
                let follows_number =
                    at > 0 && matches!(self.read.lexemes[at - 1].shape, Shape::Digits(_));
                sign.is('%') && !(follows_number && sign.is_attached)
            })
    }
}

fn any_says(labels: &[&Label], sense: Sense) -> bool {
    labels.iter().any(|label| label.says(sense))
}

/// Adds the facts of a passage's rows.
pub fn add(facts: &mut Facts, passage: &Evidence, table: &TableRows, analyzer: &mut Analyzer) {
    let (text, language) = (&passage.text, passage.language);
    let label = |text: &str, analyzer: &mut Analyzer| Label::read(text, language, analyzer);
    let unit = label(table.unit.as_deref().unwrap_or_default(), analyzer);
    let columns = table.columns.iter().map(|header| label(header, analyzer)).collect_vec();
    for (header, column) in table.columns.iter().zip(&columns) {
        let first = facts.amounts.len();
        facts.add_sentence(&column.read, 0, false);
        for fact in &mut facts.amounts[first..] {
            (fact.text, fact.range) = (header[fact.range.clone()].to_owned(), 0..0);
        }
    }

    let title = label(table.title.as_deref().unwrap_or_default(), analyzer);
    facts.add_dates(&title.read, false);
    facts.title = title.name;

    let first_cell = facts.amounts.len();
    let mut heading = label("", analyzer);
    for (row, cells) in table.rows.iter().enumerate() {
        let texts = cells.texts(text).collect_vec();
        let read = texts.iter().map(|cell| Sentence::read(cell, language, analyzer)).collect_vec();
        let is_value =
            |cell: &Sentence| !cell.mentions.is_empty() && cell.words.len() <= CELL_WORDS;
        // Whatever a row says in words tells it from the others.
        let words = (texts.iter().zip(&read).enumerate())
            .filter(|(column, (_, cell))| *column == 0 || !is_value(cell))
            .map(|(_, (text, _))| text);
        let name = label(&words.into_iter().join("\n"), analyzer);
        let group = label(cells.group.as_deref().unwrap_or_default(), analyzer);

        let first_in_row = facts.amounts.len();
        for (column, (cell, &(start, _))) in read.iter().zip(&cells.cells).enumerate() {
            let first = facts.amounts.len();
            let header = columns.get(column).filter(|_| {
                is_value(cell)
                    && (column > 0
                        || cell.lexemes.iter().all(|part| part.shape != Shape::Word)
                            && cell.mentions.len() == 1)
            });
            let Some(header) = header else {
                facts.add_sentence(cell, start as usize, false);
                facts.amounts[first..].iter_mut().for_each(|fact| fact.group.extend(&name.name));
                continue;
            };
            // A column of notes holds their numbers.
            if header.says(Sense::Note) && header.name.len() == 1 {
                continue;
            }
            facts.add_dates(cell, false);
            let frame =
                Frame { unit: &unit, column: header, row: &name, group: &group, heading: &heading };
            facts.amounts.extend(cell.mentions.iter().filter_map(|mention| {
                let amount = match mention.quantity.value {
                    Value::Amount(amount) => amount,
                    Value::Date(date) => Amount::of_year(date.year?),
                    Value::Locator(_) => return None,
                };
                let own = &mention.quantity.range;
                let range = start as usize + own.start..start as usize + own.end;
                Some(Fact { range, place: Place::Cell { row, column }, ..frame.fact(amount) })
            }));
        }
        // "Income (expense)" says what its brackets mean.
        if !(name.brackets(Sense::Loss) || name.brackets(Sense::Outlay)) {
            mark_deductions(&mut facts.amounts[first_in_row..]);
        }
        mark_direction(&mut facts.amounts[first_in_row..], &name);
        if texts.iter().skip(1).all(|cell| cell.is_empty()) {
            heading = name;
        }
    }
    guess_units(&mut facts.amounts[first_cell..], unit.note.unit);
}

/// What stands around a cell.
struct Frame<'a> {
    unit: &'a Label,
    column: &'a Label,
    row: &'a Label,
    group: &'a Label,
    /// The last row above it that is only a label, whether or not the cell belongs under that.
    heading: &'a Label,
}

impl Frame<'_> {
    fn fact(&self, mut amount: Amount) -> Fact {
        let own = [self.row, self.column, self.group];
        let percent = ((self.column.says_percent() && amount.number < 1000.0)
            || self.row.note.unit == Some(Unit::Percent))
        .then_some(Unit::Percent);
        let named = own.iter().find_map(|label| label.note.unit);
        amount.unit = amount.unit.or(percent).or(named);
        let is_negative = matches!(amount.sign, Sign::Minus | Sign::Brackets);
        let mut years = [self.column, self.row].map(|label| label.read.years()).concat();
        if years.is_empty() {
            years = self.group.read.years();
        }
        Fact {
            powers: self.powers(&amount),
            likely_unit: (amount.number < 1000.0 && own.iter().any(|label| label.says_percent()))
                .then_some(Unit::Percent),
            label: self.row.name.clone(),
            names: self.row.read.names.shared_with(&self.row.name),
            initials: self.row.initials.clone(),
            is_among_costs: !self.row.says(Sense::Gain)
                && any_says(&[self.row, self.group, self.heading], Sense::Outlay),
            group: self.group.name.clone(),
            column: self.column.name.clone(),
            // A "loss rate" is no loss.
            polarity: self.polarity(is_negative).filter(|&polarity| {
                is_negative || polarity == Direction::Up || amount.unit != Some(Unit::Percent)
            }),
            is_rate: any_says(&own, Sense::Per),
            is_total: self.row.says(Sense::Sum),
            change: self.change(is_negative, &amount),
            years,
            amount,
            ..Fact::default()
        }
    }

    fn powers(&self, amount: &Amount) -> Vec<i32> {
        if amount.scale.is_some()
            || matches!(amount.unit, Some(Unit::Percent | Unit::Points | Unit::Times))
        {
            return vec![amount.scale.unwrap_or(0)];
        }
        let own = [self.row, self.column, self.group];
        let is_rate = any_says(&own, Sense::Per);
        let mut notes = own.into_iter().chain([self.unit, self.heading]);
        let Some(noted) = notes.find(|label| !label.note.scales.is_empty()) else {
            return if is_rate { vec![0] } else { UNSTATED_POWERS.into() };
        };
        let mut labels = own.into_iter().chain([self.heading]);
        let is_excepted =
            labels.any(|label| label.name.iter().any(|term| noted.exceptions.contains(term)));
        let has_exceptions = noted.note.exceptions.is_some();
        // Sums in thousands or millions are seldom given to the cent, and prices are.
        let is_price = amount.decimals >= 2 && amount.number < 1000.0;
        match noted.note.scales[..] {
            _ if is_price && (is_rate || is_excepted) => vec![0],
            // Nothing is a million millions: the note is for other cells.
            [6, ..] if amount.number >= 1e7 => vec![0],
            _ if is_excepted => [&noted.note.scales[..], &[0]].concat(),
            [main, ..]
                if is_rate
                    || is_price
                    || (has_exceptions && amount.unit.is_none() && amount.decimals > 0) =>
            {
                vec![main, 0]
            }
            _ => noted.note.scales[..1].into(),
        }
    }

    fn polarity(&self, is_negative: bool) -> Option<Direction> {
        let is_loss =
            [self.row, self.group].map(|label| label.says(Sense::Loss) && !label.says(Sense::Gain));
        match is_negative {
            // The brackets of a "(gain)" mark the gain.
            true if self.row.brackets(Sense::Gain) => Some(Direction::Up),
            // Among costs, and where it is taken back, a gain is negative.
            true if self.row.says(Sense::Credit) && !self.row.says(Sense::Loss) => None,
            true => Some(Direction::Down),
            false if is_loss[0] || self.row.brackets(Sense::Gain) => Some(Direction::Down),
            false if is_loss[1] || self.row.says(Sense::Outlay) => None,
            false => Some(Direction::Up),
        }
    }

    fn change(&self, is_negative: bool, amount: &Amount) -> Option<Direction> {
        let says = |sense| any_says(&[self.row, self.column, self.group, self.heading], sense);
        match (self.row.says(Sense::Rise), self.row.says(Sense::Fall)) {
            // "Increase in stock" is negative in a cash flow, and still an increase.
            (true, false) if amount.unit != Some(Unit::Percent) => None,
            (false, true) => None,
            _ if self.row.brackets(Sense::Rise) => None,
            _ if is_negative => Some(Direction::Down),
            _ => (says(Sense::Change) || says(Sense::Rise) || amount.sign == Sign::Plus)
                .then_some(Direction::Up),
        }
    }
}

fn mark_deductions(row: &mut [Fact]) {
    let is_deduction =
        row.iter().filter(|fact| fact.is_cell()).all(Fact::is_negative) && row.len() > 1;
    row.iter_mut().for_each(|fact| fact.is_deduction = is_deduction);
}

/// A row that is called a decrease is one, unless its signs differ.
fn mark_direction(row: &mut [Fact], label: &Label) {
    let direction = match (label.says(Sense::Rise), label.says(Sense::Fall)) {
        (true, false) if !row.iter().any(Fact::is_negative) => Direction::Up,
        (false, true) if row.iter().map(Fact::is_negative).all_equal() => Direction::Down,
        _ => return,
    };
    row.iter_mut().for_each(|fact| fact.change = Some(direction));
}

/// Accounts print a currency or percent sign only in some rows of a column.
fn guess_units(facts: &mut [Fact], of_table: Option<Unit>) {
    let column =
        |fact: &Fact| if let Place::Cell { column, .. } = fact.place { Some(column) } else { None };
    let marked =
        facts.iter().filter_map(|fact| Some((column(fact)?, fact.amount.unit?))).into_group_map();
    for fact in facts.iter_mut().filter(|fact| fact.likely_unit.is_none()) {
        let units = column(fact).and_then(|at| marked.get(&at)).map_or(&[][..], Vec::as_slice);
        let usual = units.iter().find(|unit| unit.is_money()).or(units.first()).copied();
        let may_be_share = fact.amount.number <= 100.0 && !fact.is_rate;
        let usual = usual.filter(|&unit| unit != Unit::Percent || may_be_share);
        fact.likely_unit = usual.or(of_table).filter(|_| fact.is_cell());
    }
}

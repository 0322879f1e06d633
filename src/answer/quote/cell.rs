//! Which cells of a row a question asks for, and what a cell's number is worth.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Excerpt;
use super::sought::{Sought, years};
use super::unit::says;
use crate::answer::check::Facts;
use crate::graph::{TableRow, TableRows};
use crate::score::AnswerKind;
use crate::select::Evidence;
use crate::solve::Ranked;
use crate::solve::whether;
use crate::text::quantity::{CURRENCY_SIGNS, Unit, UnitNote};
use crate::text::{Analyzer, Language, Sense, length_in_words};

/// The most cells of a row that are read as possible answers.
const MOST_COLUMNS: usize = 4;
/// A cell is part of the question, and no answer to it, if the question has this much of it.
const ECHOED: f32 = 0.5;
/// The most words of a cell that the reader is shown for telling its row from the others.
const KEY_WORDS: usize = 14;
const SCALES: [(i32, &str); 3] = [(3, " thousand"), (6, " million"), (9, " billion")];

/// A table's row, as it bears on a question.
#[derive(Debug, Clone)]
pub struct Row {
    /// Its position among the rows of its passage.
    pub at: usize,
    /// The columns that tell which row it is.
    pub keys: Vec<usize>,
    /// The columns that fit the question best. There are several if its words cannot tell.
    pub columns: Vec<usize>,
    /// The label above it, if the question names that.
    group: Option<String>,
}

/// One cell of a table.
#[derive(Debug, Clone)]
pub struct Cell {
    pub passage: Rc<Evidence>,
    pub row: usize,
    pub column: usize,
}

/// The number in a cell.
#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    /// Its digits, with its sign and without its point.
    pub digits: i128,
    pub decimals: u32,
    /// The power of ten that its table gives it.
    pub power: i32,
    pub unit: Option<Unit>,
}

impl Row {
    /// A row that is only a label gives none. `above` is the last such label.
    pub fn read(passage: &Evidence, at: usize, above: &str, sought: &Sought) -> Option<Self> {
        let (table, row) = row_of(passage, at);
        let texts = row.texts(&passage.text).collect_vec();
        let filled = texts.iter().positions(|text| !text.is_empty()).collect_vec();
        if filled.iter().all(|&column| column == 0) && table.columns.len() > 1 {
            return None;
        }
        let header = |column: usize| table.columns.get(column).map_or("", String::as_str);
        let is_named = |&column: &usize| {
            let is_number = !texts[column].contains(char::is_alphabetic)
                && years(texts[column]).next().is_none();
            !is_number && sought.echo(texts[column]) >= ECHOED
        };
        // "Which wheel is of oak?" names a row by another cell, and asks for its label.
        let asks_label = sought.echo(texts[0]) == 0.0
            && sought.question.wishes.answer != Some(AnswerKind::Quantity)
            && (filled.iter().any(is_named) || sought.echo(header(0)) >= ECHOED);
        let first_words =
            filled.iter().copied().find(|&column| texts[column].contains(char::is_alphabetic));
        let is_key = |column: &usize| {
            is_named(column)
                || !asks_label
                    && (*column == 0 || (Some(*column) == first_words && *column == filled[0]))
        };
        let (keys, open): (Vec<_>, Vec<_>) = filled.iter().partition(|column| is_key(column));

        let in_keys = keys.iter().fold(0, |terms, &key: &usize| terms | sought.in_text(texts[key]));
        let wishes = sought.question.wishes;
        let wants_number = wishes.number || wishes.answer == Some(AnswerKind::Quantity);
        let fit = |&column: &usize| {
            let (header, text) = (header(column), texts[column]);
            let (held, has_digit) = (sought.in_text(header), text.contains(char::is_numeric));
            let is_share = header.contains('%') || text.contains('%');
            let is_marked = passage.marked_columns.contains(&column);
            sought.share(held & !in_keys)
                + 0.3 * whether(held & sought.years != 0)
                + 0.6
                    * whether(
                        sought.says(&[Sense::Change])
                            && says(header, Sense::Change, passage)
                            && is_share == sought.wants_share(),
                    )
                + 0.1 * sought.echo(header)
                + 0.05 * whether(is_share == sought.wants_share())
                + whether(has_digit) * if wants_number { 0.5 } else { 0.05 }
                - whether(sought.is_other_year(header))
                + 2.0 * whether(is_marked)
        };
        let best = open.iter().map(fit).fold(f32::MIN, f32::max);
        let mut columns =
            open.into_iter().filter(|column| fit(column) >= best - 0.02).collect_vec();
        // A question without a year is about the last one.
        let year = |&column: &usize| years(header(column)).max();
        if let Some(last) = columns
            .iter()
            .map(year)
            .max()
            .filter(|_| sought.years == 0 && columns.iter().all(|it| year(it).is_some()))
        {
            columns.retain(|column| year(column) == last);
        }
        columns.truncate(MOST_COLUMNS);
        if let Some((_, column)) = passage.line_item.filter(|&(row, _)| row == at) {
            columns = vec![column];
        }
        let group =
            row.group.clone().or_else(|| (sought.echo(above) >= ECHOED).then(|| above.to_owned()));
        Some(Self { at, keys, columns, group })
    }

    /// The cell that names it best.
    pub fn label(&self, passage: &Evidence) -> String {
        let texts = row_of(passage, self.at).1.texts(&passage.text).collect_vec();
        self.keys.last().map_or("", |&key| texts[key]).to_owned()
    }

    /// The labels and headers that say when its cells hold.
    pub fn period(&self, passage: &Evidence) -> String {
        let (table, row) = row_of(passage, self.at);
        let headers = self.columns.iter().filter_map(|&column| table.columns.get(column));
        headers
            .chain(&self.group)
            .map(String::as_str)
            .chain(row.texts(&passage.text).next())
            .join(" ")
    }

    /// Adds it to a text as a sentence. Gives the byte of that at which each open cell begins, with
    /// the cell's own bytes.
    pub fn write(&self, passage: &Evidence, text: &mut String) -> Vec<(usize, Range<usize>)> {
        let (table, row) = row_of(passage, self.at);
        let texts = row.texts(&passage.text).collect_vec();
        let keys =
            self.keys.iter().map(|&key| texts[key].split_whitespace().take(KEY_WORDS).join(" "));
        let group = self.group.iter().map(|group| group.trim_end_matches(':').to_owned());
        text.push_str(&group.chain(keys).join(", "));
        let stretches = self.columns.iter().enumerate().map(|(at, &column)| {
            text.push_str(if at == 0 { ": " } else { ", " });
            let header = table.columns.get(column).filter(|header| !header.is_empty());
            text.extend(header.into_iter().flat_map(|header| [header, " is "]));
            let (start, (from, to)) = (text.len(), row.cells[column]);
            text.push_str(texts[column]);
            (start, from as usize..to as usize)
        });
        let stretches = stretches.collect();
        text.push('.');
        stretches
    }
}

impl Cell {
    /// Each filled cell of a row but its label.
    pub fn all(passage: &Rc<Evidence>, row: usize) -> impl Iterator<Item = Self> {
        let cells = (1..row_of(passage, row).1.cells.len()).map(move |column| Self {
            passage: Rc::clone(passage),
            row,
            column,
        });
        cells.filter(|cell| !cell.text().is_empty())
    }

    /// The one of several that fits the question best. Of equals it is the nearest to `column`.
    pub fn best(cells: impl Iterator<Item = Self>, column: usize, sought: &Sought) -> Option<Self> {
        let fit = |cell: &Self| {
            let is_share = cell.header().contains('%') || cell.text().contains('%');
            sought.share(sought.in_text(cell.header()) & !sought.years)
                - 0.1 * whether(is_share)
                - 0.001 * cell.column.abs_diff(column) as f32
        };
        cells.best_first(fit).next()
    }

    pub fn table(&self) -> &TableRows {
        row_of(&self.passage, self.row).0
    }

    pub fn cells(&self) -> &TableRow {
        row_of(&self.passage, self.row).1
    }

    pub fn range(&self) -> Range<usize> {
        let (start, end) = self.cells().cells.get(self.column).copied().unwrap_or_default();
        start as usize..end as usize
    }

    pub fn text(&self) -> &str {
        &self.passage.text[self.range()]
    }

    pub fn header(&self) -> &str {
        self.table().columns.get(self.column).map_or("", String::as_str)
    }

    /// The first cell of its row that has anything in it.
    pub fn label(&self) -> &str {
        self.cells().texts(&self.passage.text).find(|text| !text.is_empty()).unwrap_or_default()
    }

    pub fn row_excerpt(&self) -> Excerpt {
        Excerpt::new(&self.passage, self.cells().range())
    }

    /// Its number, if it is one number and little else. A scale that the table leaves in doubt is
    /// left out.
    pub fn value(&self) -> Option<Value> {
        let facts = Facts::of(0, &self.passage, &mut Analyzer::new(self.passage.language));
        let own = facts
            .amounts
            .iter()
            .filter(|fact| fact.is_cell() && self.range().contains(&fact.range.start));
        let fact = own.exactly_one().ok().filter(|fact| !fact.is_year())?;
        let decimals =
            u32::try_from(fact.amount.decimals).ok().filter(|&decimals| decimals < 10)?;
        let size = (fact.amount.number * 10_f64.powi(decimals as i32)).round();
        (size < 1e15).then(|| Value {
            digits: size as i128 * if fact.is_negative() { -1 } else { 1 },
            decimals,
            power: if let [power] = fact.powers[..] { power } else { 0 },
            unit: fact.amount.unit.or(self.likely_currency(fact.likely_unit)),
        })
    }

    /// What it prints, with the currency and scale that its table gives it.
    pub fn with_unit(&self) -> String {
        let printed = self.text();
        let is_bare = !printed.contains(char::is_alphabetic) && length_in_words(printed) <= 2;
        let Some(value) = self.value().filter(|_| is_bare) else { return printed.to_owned() };
        let percent =
            if value.unit == Some(Unit::Percent) && !printed.contains('%') { "%" } else { "" };
        let sign = value.currency().filter(|&sign| !printed.contains(sign));
        format!("{}{printed}{percent}{}", sign.iter().join(""), self.scale(&value))
    }

    /// Accounts print a currency sign only in the first row and in totals. So a cell between two
    /// that have it is money, and one after the last may be a count, unless the table's note says
    /// what all are.
    fn likely_currency(&self, likely: Option<Unit>) -> Option<Unit> {
        let cell =
            |row: &TableRow| row.texts(&self.passage.text).nth(self.column).unwrap_or_default();
        let (above, below) = self.table().rows.split_at(self.row);
        let has_sign = |row: &TableRow| cell(row).contains(CURRENCY_SIGNS);
        let is_mixed = self.table().rows.iter().any(|row| cell(row).contains('%'));
        let note = self.table().unit.as_deref().and_then(UnitNote::find).unwrap_or_default();
        let is_between = above.iter().any(has_sign) && below.iter().any(has_sign);
        let is_plain = !is_mixed && note.exceptions.is_none();
        likely.filter(|unit| unit.is_money() && is_plain && (is_between || note.unit == likely))
    }

    /// "Million" or the like, after a space. A table in another language says it in its own words.
    pub fn scale(&self, value: &Value) -> String {
        match (SCALES.iter().find(|(power, _)| *power == value.power), &self.table().unit) {
            (Some((_, word)), _) if self.passage.language == Language::English => {
                (*word).to_owned()
            }
            (Some(_), Some(note)) => format!(" {note}"),
            _ => String::new(),
        }
    }
}

impl Value {
    pub fn currency(&self) -> Option<char> {
        let Some(Unit::Currency(rank)) = self.unit else { return None };
        CURRENCY_SIGNS.get(rank as usize).copied()
    }

    /// Its size in the scale of its table.
    pub fn number(&self) -> f64 {
        self.digits as f64 / 10_f64.powi(self.decimals as i32)
    }
}

fn row_of(passage: &Evidence, at: usize) -> (&TableRows, &TableRow) {
    let table = passage.table.as_ref().expect("only a table has rows");
    (table, &table.rows[at])
}

//! "In which year was it highest?": the header or label of the cell that passes a comparison.

use std::rc::Rc;

use itertools::Itertools;

use super::Sources;
use super::cell::{Cell, Value};
use super::sought::{Sought, years};
use super::unit::says;
use crate::score::Word;
use crate::select::Evidence;
use crate::text::Sense::{self, Greatest, Larger, Least, Smaller};
use crate::text::quantity::{lex, quantities};

/// How many passages a table may run on for, each way.
const TABLE_PASSAGES: usize = 6;

/// The outcome of comparing the cells of a row or column.
pub struct Extreme {
    /// The years, headers or labels of the cells that passed, or their value if that is asked for.
    pub name: String,
    pub compared: Vec<Cell>,
    /// Their positions among those.
    pub passed: Vec<usize>,
}

/// Compares along the row or down the column of the cell that fits the question best.
pub fn extreme(cell: &Cell, sought: &Sought, sources: Sources) -> Option<Extreme> {
    let words = &sought.question.words;
    let in_labels = sought.in_text(cell.label()) | sought.in_text(cell.header());
    let is_free = |word: &&Word| sought.in_text(&word.text) & in_labels == 0;
    let degree = words
        .iter()
        .filter(is_free)
        .find(|word| word.senses.has_any(&[Greatest, Least, Larger, Smaller]))?;
    // What grew most is not what is largest.
    let labels =
        [cell.label(), cell.header(), cell.cells().group.as_deref().unwrap_or_default()].join("\n");
    let changes = [Sense::Change, Sense::Rise, Sense::Fall];
    let asks_change =
        words.iter().any(|word| word.senses.has_any(&changes) && !word.is(Sense::Joining));
    if asks_change && !changes.iter().any(|&sense| says(&labels, sense, &cell.passage)) {
        return None;
    }
    let wants_more = degree.senses.has_any(&[Greatest, Larger]);
    let asking =
        words.iter().position(|word| word.is(Sense::Interrogative) && !word.is(Sense::Degree));
    // "What is the highest rent?" asks for the number, and "which mill has it?" for a name.
    let mut noun =
        asking.into_iter().flat_map(|at| &words[at + 1..]).take_while(|word| word.term.is_some());
    let asks_name =
        noun.clone().next().is_some() || asking.is_some_and(|at| words[at].is(Sense::Name));
    let asks_year = noun.any(|word| word.is(Sense::Year));
    let (has_year, is_named) =
        (years(cell.header()).next().is_some(), sought.echo(cell.label()) > 0.5);
    if !asks_name && !degree.senses.has_any(&[Greatest, Least]) {
        return None;
    }
    let along_row = match (asks_year, asks_name) {
        (true, _) => has_year,
        (_, true) => {
            is_named
                && cell.table().columns.iter().skip(1).any(|header| years(header).next().is_none())
        }
        _ => is_named && has_year && sought.years == 0,
    };
    let mut cells =
        if along_row { row(cell, asks_year || !asks_name, sought) } else { column(cell, sources) };
    // Several rows may have the label that the question names.
    cells.retain(|other| along_row || asks_name || !is_named || other.label() == cell.label());
    let (compared, values): (Vec<_>, Vec<_>) =
        cells.into_iter().filter_map(|cell| Some((cell.clone(), cell.value()?))).unzip();
    if values.len() < 2 || !values.iter().map(|value| value.power).all_equal() {
        return None;
    }

    let direction = if wants_more { 1.0 } else { -1.0 };
    // Costs are often printed in brackets, and the largest is then the furthest from zero.
    let are_negative = values.iter().all(|value| value.digits < 0);
    let size =
        |value: &Value| direction * if are_negative { -value.number() } else { value.number() };
    let passed = match threshold(sought, &values[0]) {
        Some(limit) => {
            values.iter().positions(|value| size(value) > direction * limit).collect_vec()
        }
        None => {
            let best = values.iter().map(size).fold(f64::MIN, f64::max);
            values.iter().positions(|value| size(value) == best).collect()
        }
    };
    let name = |&at: &usize| {
        if !asks_name {
            return compared[at].with_unit();
        }
        let name = if along_row { compared[at].header() } else { compared[at].label() };
        years(name)
            .exactly_one()
            .ok()
            .filter(|_| asks_year)
            .map_or(name.to_owned(), |year| year.to_string())
    };
    let name = passed.iter().map(name).unique().join(", ");
    (!name.is_empty()).then_some(Extreme { name, compared, passed })
}

/// The cells of the row that are like this one but for their year, or their column.
fn row(cell: &Cell, by_year: bool, sought: &Sought) -> Vec<Cell> {
    let year = |cell: &Cell| years(cell.header()).exactly_one().ok();
    let all = Cell::all(&cell.passage, cell.row).collect_vec();
    if !by_year {
        let is_like = |other: &Cell| {
            !says(other.header(), Sense::Sum, &cell.passage) && year(other) == year(cell)
        };
        return all.into_iter().filter(is_like).collect();
    }
    let of_year = |wanted| {
        Cell::best(
            all.iter().filter(|other| year(other) == Some(wanted)).cloned(),
            cell.column,
            sought,
        )
    };
    all.iter().filter_map(year).unique().filter_map(of_year).collect()
}

/// The cells above and below it in its group of rows, without totals.
fn column(cell: &Cell, sources: Sources) -> Vec<Cell> {
    let block = |passage: &Evidence| passage.spans.last().map(|span| span.block);
    let rest = |step| {
        let beside = sources.beside(&cell.passage, step).take(TABLE_PASSAGES);
        beside.take_while(|other| other.table.is_some() && block(other) == block(&cell.passage))
    };
    let passages =
        rest(-1).collect_vec().into_iter().rev().chain([Rc::clone(&cell.passage)]).chain(rest(1));
    let all = passages.flat_map(|passage| {
        let rows = 0..passage.table.as_ref().map_or(0, |table| table.rows.len());
        rows.map(move |row| Cell { passage: Rc::clone(&passage), row, ..cell.clone() })
    });
    let all = all.collect_vec();
    let is_it = |other: &Cell| Rc::ptr_eq(&other.passage, &cell.passage) && other.row == cell.row;
    let mut groups = all.split(|other| Cell::all(&other.passage, other.row).next().is_none());
    let group = groups.find(|group| group.iter().any(is_it)).unwrap_or_default();
    group.iter().filter(|other| !says(other.label(), Sense::Sum, &cell.passage)).cloned().collect()
}

/// The number after "than", in the scale of the table. Without a scale of its own it may be meant
/// in that scale or in full, and is taken the way that brings it nearer to the cells.
fn threshold(sought: &Sought, like: &Value) -> Option<f64> {
    let question = &sought.question;
    let than =
        question.words.iter().find(|word| word.is(Sense::Base) && word.is(Sense::Pairing))?;
    let found = quantities(&lex(&question.text[than.range.end..], question.language));
    let amount = found.first()?.amount()?;
    let readings = [amount.size() / 10_f64.powi(like.power), amount.number];
    let distance = |reading: &f64| (reading / like.number().abs()).ln().abs();
    let readings = &readings[..if amount.scale.is_some() && like.power > 0 { 1 } else { 2 }];
    readings.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

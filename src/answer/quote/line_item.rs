//! Which of an annual report's many rows with one label is meant: "total assets" alone are the whole
//! company's, and not a segment's or a pension plan's.
//!
//! No model can tell those rows apart, but the report does. It prints its own figure several times,
//! in the statements, the summary and the notes, and that figure is seldom less than a part's.

use std::rc::Rc;

use itertools::Itertools;

use super::cell::{Cell, Value};
use super::sought::{Sought, years};
use crate::document::profile::ANNUAL;
use crate::graph::{Node, TableRow};
use crate::index::Segment;
use crate::score::{Question, Word};
use crate::select::{Evidence, Selection};
use crate::solve::{Ranked, whether};
use crate::text::Sense;

/// A question with more words of its own says more than a label.
const LABEL_WORDS: usize = 6;
/// For how many tables it counts that a figure is the greatest.
const GREATEST: f32 = 1.5;
/// The same for one that is printed elsewhere too, since a statement may leave its totals unlabelled.
const FAMILIAR: f32 = 2.0;
/// The same for the total of what the question names, in its own words.
const VERBATIM: f32 = 1.0;
/// Figures with fewer digits agree by chance.
const LEAST_DIGITS: i128 = 100;
/// The same where their labels do not agree too.
const DISTINCTIVE_DIGITS: i128 = 1_000;

/// Puts first the table with the report's own figure, if a question is only a label that it
/// has. `passage` gives a passage of that report by its number.
pub fn settle(
    question: &Question,
    selection: &mut Selection,
    segment: &Segment,
    passage: impl Fn(u32) -> Option<Evidence>,
) -> Option<()> {
    use Sense::*;
    let profile = &selection.evidence.first().filter(|best| !best.marked)?.profile;
    let is_plain =
        |word: &Word| !word.senses.has_any(&[Change, Rise, Fall, Reason, Greatest, Least]);
    let is_bare = question.subject().count() <= LABEL_WORDS
        && question.places.is_empty()
        && question.words.iter().all(is_plain);
    profile.kind.as_deref().filter(|&kind| kind == ANNUAL && is_bare && !selection.overview)?;
    let sought = Sought::new(question, selection);
    let labelled = (0..).zip(segment.nodes()).filter_map(|(number, node)| {
        let rows =
            node.table.as_ref()?.rows.iter().positions(|row| sought.is_label(&label(node, row)));
        let rows = Some(rows.collect_vec()).filter(|rows| !rows.is_empty())?;
        let passage = Rc::new(passage(number)?);
        Some(rows.into_iter().flat_map(|row| Cell::all(&passage, row)).collect_vec())
    });
    let cells = labelled.flatten().collect_vec();
    let asked = question.words.iter().filter_map(|word| word.year()).at_most_one().ok()?;
    let is_past = |year: &u32| profile.year().is_none_or(|own| *year <= own);
    let year = asked.or_else(|| cells.iter().filter_map(year_of).filter(is_past).max())?;
    let figures = cells.into_iter().filter(|cell| year_of(cell) == Some(year)).filter_map(|cell| {
        let is_share = |value: &Value| value.unit.is_some_and(|unit| unit.is_share());
        cell.value()
            .filter(|value| is_share(value) == sought.wants_share())
            .map(|value| (cell, value))
    });
    let figures = figures.collect_vec();
    let printings = |cell: &Cell| {
        let digits = segment.analyzer().terms(cell.text()).pop();
        digits.map_or(0, |digits| segment.postings.of(digits).len())
    };
    let own = own_figure(&figures, &question.text.to_lowercase(), printings)?;
    // The only table with the label may be a note's, unless its figure is printed elsewhere too.
    let Cell { passage, row, column } =
        (printings(own) > 1 || tables(figures.iter()) > 1).then_some(own)?.clone();

    let known = selection.evidence.iter().position(|known| known.is_same(&passage));
    let at = known.unwrap_or(selection.evidence.len());
    selection.evidence.extend(known.is_none().then(|| Evidence::clone(&passage)));
    selection.evidence[at].line_item = Some((row, column));
    let others = (0..selection.evidence.len()).filter(|&other| other != at);
    selection.rearrange(&[at].into_iter().chain(others).collect_vec());
    Some(())
}

/// "Total" alone is the total of its group, and "Net earnings" under "Per share" is no sum of money.
fn label(node: &Node, row: &TableRow) -> String {
    let own = row.texts(&node.text).next().unwrap_or_default();
    let is_rate = |group: &str| group.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("per "));
    let is_total = own.trim().eq_ignore_ascii_case("total");
    let group = row.group.as_deref().filter(|group| is_total || is_rate(group));
    group.into_iter().chain([own]).join(" ")
}

fn year_of(cell: &Cell) -> Option<u32> {
    let group = || years(cell.cells().group.as_deref()?).max();
    years(cell.header()).max().or_else(group)
}

fn tables<'a>(figures: impl Iterator<Item = &'a (Cell, Value)>) -> usize {
    figures.unique_by(|(cell, _)| cell.passage.spans.last().map(|span| span.block)).count()
}

/// The fullest printing of the figure that most tables agree on. `printings` counts the passages that
/// have a cell's digits, under whatever label.
fn own_figure<'a>(
    figures: &'a [(Cell, Value)],
    asked: &str,
    printings: impl Fn(&Cell) -> usize,
) -> Option<&'a Cell> {
    let size = |value: &Value| value.number().abs() * 10_f64.powi(value.power);
    let (_, greatest) = figures.iter().max_by(|a, b| size(&a.1).total_cmp(&size(&b.1)))?;
    let support = |(cell, value): &(Cell, Value)| {
        let agreeing = tables(figures.iter().filter(|(_, other)| agree(value, other)));
        let is_familiar = figures.iter().any(|(cell, other)| {
            agree(value, other) && other.digits.abs() >= DISTINCTIVE_DIGITS && printings(cell) > 1
        });
        let fullness = whether(value.power != 0)
            + whether(cell.with_unit() != cell.text()) / 4.0
            + whether(value.unit.is_some()) / 2.0;
        // "Net sales" may stand for "revenue", unless a row is called its total.
        let label = cell.label().to_lowercase();
        let is_verbatim = label
            .strip_prefix("total ")
            .is_some_and(|own| asked.contains(own.trim_end_matches('s')));
        agreeing as f32
            + FAMILIAR * whether(is_familiar)
            + VERBATIM * whether(is_verbatim)
            + GREATEST * whether(agree(value, greatest))
            + fullness / 10.0
    };
    figures.iter().best_first(|it| support(it)).next().map(|(cell, _)| cell)
}

/// Whether one figure is another rounded. Their scales are not compared, since a table may lack its own.
fn agree(a: &Value, b: &Value) -> bool {
    let (brief, full) =
        if a.digits.abs() <= b.digits.abs() { (a.digits, b.digits) } else { (b.digits, a.digits) };
    let rounded =
        |places| (full.abs() + 10_i128.pow(places) / 2) / 10_i128.pow(places) * full.signum();
    brief == full || (brief.abs() >= LEAST_DIGITS && (1..9).any(|places| rounded(places) == brief))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn value(digits: i128) -> Value {
        Value { digits, decimals: 0, power: 0, unit: None }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_figure_agrees_with_its_rounding_and_not_with_its_negative(digits in 1_000_000_i128..1_000_000_000) {
            let brief = (digits + 500) / 1000;
            prop_assert!(agree(&value(digits), &value(brief)) && agree(&value(brief), &value(digits)));
            prop_assert!(!agree(&value(digits), &value(-brief)));
            prop_assert!(!agree(&value(digits), &value(brief + 2)));
        }
    }
}

//! What one question's shortlist comes to: a quote, perhaps a short answer, and a chance.

use std::rc::Rc;

use itertools::Itertools;

use super::approach::Hop;
use super::calculation::{Calculation, Operation};
use super::cell::Cell;
use super::extent::{balanced, headless, loosened, read_on, trimmed, whole};
use super::extreme::extreme;
use super::list::List;
use super::short::short_answer;
use super::sought::{Sought, years};
use super::unit::{Unit, says};
use super::{Excerpt, Params, Shortlist, Sources};
use crate::graph::Modality;
use crate::solve::Ranked;
use crate::text::{Sense, fold, length_in_words, overlap};

/// The most words of a quote that must show its answer at a glance, and of one that need not.
const GLANCE_WORDS: usize = 32;
const LONGEST_WORDS: usize = 110;
/// Where nothing has pointed at the answer, any cut may lose it. Such a quote is filled out to the
/// first of these, and cut only at the second.
const UNPOINTED_WORDS: usize = 44;
const LONGEST_UNPOINTED_WORDS: usize = 64;
/// The length up to which a paragraph is quoted on, for a question that one sentence seldom answers.
const PARAGRAPH_WORDS: usize = 90;
/// The most words of a sentence that only leads to the answer.
const LINK_WORDS: usize = 14;
/// The most of one that shares the glance with another: its link, or the rival of a long shot.
const BRIEF_WORDS: usize = 18;
const LONG_SHOT: f32 = 0.3;
/// What a chance counts for without the pointer. A judge tells that a sentence is on the subject,
/// and not that it has the answer.
const JUDGE_ALONE: f32 = 0.7;
/// How many lines after the best sentence the list that is asked for may start.
const LIST_REACH: usize = 3;
/// A unit that lacks more of a question's words answers only its first step, as a rule.
const MOST_UNMET: usize = 3;
/// The most words of a cell that is a short answer.
const CELL_WORDS: usize = 12;

/// One way of answering a question.
pub struct Finding {
    pub(super) quote: Quote,
    pub short: Option<String>,
    /// How the short answer was calculated, if it was.
    pub(super) working: Option<String>,
    /// The chance that it is right.
    pub chance: f32,
    /// Whether it cannot be sure, whatever its chance: it is about another year, model or owner,
    /// lacks much of what is asked, or is a chart's loose labels.
    pub(super) is_doubtful: bool,
    pub(super) unit: Unit,
    /// What leads to it, in order, each with the name by which it does.
    pub(super) links: Vec<(Quote, String)>,
}

pub(super) enum Quote {
    Words(Vec<Excerpt>),
    List(List),
    /// Cells of a table, and the positions among them of those that answer.
    Cells(Vec<Cell>, Vec<usize>),
}

impl Quote {
    /// The row or the words by which a chain leads on.
    fn of(hop: &Hop, sought: &Sought) -> Self {
        match &hop.unit.row {
            Some(row) => {
                let cell = |&column: &usize| Cell {
                    passage: Rc::clone(&hop.unit.passage),
                    row: row.at,
                    column,
                };
                Self::Cells(row.columns.iter().map(cell).collect(), Vec::new())
            }
            None => Self::Words(vec![hop.excerpt(LINK_WORDS, sought)]),
        }
    }
}

impl Shortlist {
    pub fn best(&self, sources: Sources) -> Option<Finding> {
        self.findings(1, sources).pop()
    }

    /// The best unit that has the words, if the question is only whether they are mentioned.
    pub(super) fn mention(&self, sources: Sources) -> Option<Finding> {
        let mut units = self.direct().filter(|_| self.sought.asks_for_mention());
        let unit = units.find(|unit| self.sought.is_mentioned_in(unit.excerpt().text()))?;
        Some(Finding::new(unit, 1.0, &self.sought, sources))
    }

    /// Whether a chain leads to an answer that can be put forward.
    pub fn is_sure_by_chain(&self, sources: Sources, params: &Params) -> bool {
        self.best(sources)
            .is_some_and(|best| !best.links.is_empty() && best.sureness() >= params.sure)
    }

    /// The best ways of answering, of which none repeats a better one. Those that agree on the
    /// short answer lend each other their chance.
    pub(super) fn findings(&self, most: usize, sources: Sources) -> Vec<Finding> {
        let mut findings: Vec<(f32, Finding)> = Vec::new();
        for (unit, chance) in self.units.iter().zip(self.chances()).take(3 * most) {
            let finding = Finding::new(unit, chance, &self.sought, sources);
            match findings.iter_mut().find(|(_, better)| better.agrees_with(&finding)) {
                Some((_, better)) => better.chance += chance,
                None => findings.push((chance, finding)),
            }
        }
        // Several sources speak for a short answer, but a sentence is no better for being repeated.
        let support = |(own, finding): &(f32, Finding)| {
            if finding.short.is_some() { finding.chance } else { *own }
        };
        findings.into_iter().best_first(support).take(most).map(|(_, finding)| finding).collect()
    }
}

impl Finding {
    pub(super) fn new(unit: &Unit, chance: f32, sought: &Sought, sources: Sources) -> Self {
        let is_chart = unit.passage.modality == Modality::Figure && unit.cues.fragment > 0.0;
        // "At noon" is a time without a digit, which only the pointer knows.
        let is_empty = unit.cues.uninformative > 0.0 && unit.cues.pointed < 1.0;
        // Both rules rest on English words.
        let falls_short = sought.lacking(unit.nearby) > MOST_UNMET || is_empty;
        let is_beside = unit.is_astray || (falls_short && !unit.is_only_judged);
        let is_doubtful =
            sought.is_foreign || is_beside || (is_chart && !sought.question.wishes.picture);
        // A sentence that speaks of "the authors" or "the title" has not named them.
        let wants_fact = sought.question.facet(|_| false).is_some();
        let finding = |quote, short: Option<String>| Self {
            is_doubtful: is_doubtful
                || short.as_ref().map_or(wants_fact, |short| sought.refuses(short)),
            quote,
            short: short.filter(|short| !sought.refuses(short)),
            working: None,
            chance,
            unit: unit.clone(),
            links: unit
                .approach
                .iter()
                .flat_map(|it| &it.hops)
                .map(|hop| (Quote::of(hop, sought), hop.link.name.clone()))
                .collect(),
        };
        let Some(row) = &unit.row else {
            let short = short_answer(unit, sought);
            return finding(prose(unit, short.is_some(), chance, sought, sources), short);
        };
        let cell = |&column: &usize| Cell { passage: unit.passage.clone(), row: row.at, column };
        let mut cells = row.columns.iter().map(cell).collect_vec();
        let Some(first) = cells.first().cloned() else {
            return finding(Quote::Words(vec![unit.excerpt()]), None);
        };
        if sought.asks_whether()
            && !says(first.text(), Sense::Yes, &first.passage)
            && !says(first.text(), Sense::No, &first.passage)
        {
            return Self { is_doubtful: true, ..finding(Quote::Cells(cells, Vec::new()), None) };
        }
        if let Some(found) = extreme(&first, sought, sources) {
            let compared = finding(Quote::Cells(found.compared, found.passed), Some(found.name));
            return Self { is_doubtful: sought.is_foreign || unit.is_astray, ..compared };
        }
        // A comparison that could not be made is not answered by one of its cells.
        if sought.wants_extreme() && first.value().is_some() {
            return Self { is_doubtful: true, ..finding(Quote::Cells(cells, Vec::new()), None) };
        }
        let operation = Operation::asked(
            &sought.question,
            sought,
            &[&unit.heading, first.label(), first.header()].join("\n"),
            true,
        );
        let labels =
            [first.label(), first.header(), first.cells().group.as_deref().unwrap_or_default()]
                .join("\n");
        let is_stated = says(first.header(), Sense::Change, &first.passage)
            || (first.text().contains('%')
                && [Sense::Change, Sense::Rise, Sense::Fall]
                    .iter()
                    .any(|&sense| says(&labels, sense, &first.passage)));
        if let Some(series) = over_years(&first, operation, sought).filter(|_| !is_stated) {
            let done = operation.and_then(|operation| operation.apply(&series));
            let each = series
                .iter()
                .map(|cell| format!("{}: {}", years(cell.header()).join("–"), cell.with_unit()))
                .join("; ");
            let (short, working) = done
                .map_or((each, None), |Calculation { result, working }| (result, Some(working)));
            let all = (0..series.len()).collect();
            return Self { working, ..finding(Quote::Cells(series, all), Some(short)) };
        }
        // Where the words fit several columns alike, the pointer may still tell them apart.
        let pointed = cells
            .iter()
            .find(|cell| unit.answer.as_ref().is_some_and(|it| cell.range().contains(&it.start)));
        if let Some(pointed) = pointed.filter(|_| unit.cues.pointed > 1.0).cloned() {
            cells = vec![pointed];
        }
        let only = cells
            .iter()
            .exactly_one()
            .ok()
            .filter(|cell| cell.text().contains(char::is_alphanumeric));
        let signer = unit.signer.clone().map(|name| unit.passage.text[name].to_owned());
        let short = only
            .map(|cell| signer.unwrap_or_else(|| cell.with_unit()))
            .filter(|short| length_in_words(short) <= CELL_WORDS);
        let answering = Vec::from_iter(short.as_ref().map(|_| 0));
        finding(Quote::Cells(cells, answering), short)
    }

    /// The name that it gives: a short answer, or the label of a row that was found by its cells.
    pub fn name(&self, shortlist: &Shortlist) -> Option<String> {
        let label = match &self.quote {
            Quote::Cells(cells, _) if cells.iter().map(Cell::label).all_equal() => {
                cells.first().map(Cell::label)
            }
            _ => None,
        };
        let label = label.filter(|label| shortlist.sought.echo(label) < 0.5);
        let short = self.short.as_deref().filter(|short| short.starts_with(char::is_alphabetic));
        let is_compared =
            matches!(&self.quote, Quote::Cells(cells, _) if cells.len() > 1) && short.is_some();
        let name = if is_compared { short } else { label.or(short) };
        let name = name.filter(|name| name.chars().nth(1).is_some());
        // The pointer may run on from a heading into the sentence that repeats it.
        name.map(|name| name.split(' ').dedup().join(" "))
    }

    /// The same, led to by the finding that names its subject.
    pub(super) fn after(self, naming: Self, name: &str, sought: &Sought) -> Self {
        let link = match naming.quote {
            Quote::Words(_) => Quote::Words(vec![trimmed(
                headless(naming.unit.excerpt()),
                naming.unit.answer.as_ref(),
                LINK_WORDS,
                sought,
            )]),
            // Of the rows that were compared, the one that passed is the link.
            Quote::Cells(cells, passed) if !passed.is_empty() => {
                Quote::Cells(passed.iter().map(|&at| cells[at].clone()).collect(), Vec::new())
            }
            other => other,
        };
        Self {
            links: [(link, name.to_owned())].into_iter().chain(self.links).collect(),
            chance: self.chance * naming.chance,
            is_doubtful: self.is_doubtful || naming.is_doubtful,
            ..self
        }
    }

    /// Its chance, as far as that counts towards being sure.
    pub(super) fn sureness(&self) -> f32 {
        let trust = if self.unit.is_only_judged { JUDGE_ALONE } else { 1.0 };
        if self.is_doubtful { 0.0 } else { trust * self.chance }
    }

    pub(super) fn is_marked(&self) -> bool {
        self.unit.passage.marked
    }

    /// The cell that is its answer, if one alone is.
    pub(super) fn cell(&self) -> Option<&Cell> {
        let Quote::Cells(cells, answering) = &self.quote else { return None };
        cells.first().filter(|_| cells.len() == 1 && answering.len() == 1)
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let digits = |text: &String| fold(text).replace(|c: char| !c.is_alphanumeric(), "");
        let same_answer = self.short.as_ref().map(digits).zip(other.short.as_ref().map(digits));
        let first_item = |finding: &Self| match &finding.quote {
            Quote::List(list) => Some(list.items[0].pieces[0].text().to_owned()),
            _ => None,
        };
        same_answer.is_some_and(|(a, b)| a == b)
            || first_item(self).is_some_and(|own| Some(own) == first_item(other))
            || self.unit.excerpt().overlaps(&other.unit.excerpt())
            || matches!(&self.quote, Quote::Words(own) if own.iter().any(|it| it.overlaps(&other.unit.excerpt())))
            || self.quotes_as(other)
    }

    /// Whether another only quotes one of its links.
    pub(super) fn passes(&self, other: &Self) -> bool {
        let Excerpt { passage, range, .. } = other.unit.excerpt();
        let mut quoted = self.links.iter().flat_map(|(link, _)| match link {
            Quote::Words(pieces) => &pieces[..],
            _ => &[],
        });
        quoted.any(|link| link.passage.is_same(&passage) && overlap(&link.range, &range))
    }

    pub(super) fn quotes_as(&self, other: &Self) -> bool {
        self.unit.excerpt().text() == other.unit.excerpt().text()
    }
}

fn prose(unit: &Unit, has_short: bool, chance: f32, sought: &Sought, sources: Sources) -> Quote {
    let (own, wants_list) = (unit.excerpt(), sought.wants_list() && !has_short);
    let introduces = !has_short && own.text().contains(":\n") || own.text().ends_with(':');
    let signs = |sign| own.text().matches(sign).count();
    let is_enumeration =
        !has_short && !introduces && (signs(';') > 1 || (wants_list && signs(',') > 2));
    let reach = match () {
        () if introduces => 1,
        () if is_enumeration && !sought.question.wishes.steps => 0,
        () => LIST_REACH,
    };
    let list = (wants_list || introduces)
        .then(|| List::around(&own, reach, wants_list, sources))
        .flatten();
    if let Some(list) = list {
        return Quote::List(if sought.question.wishes.steps {
            list
        } else {
            list.abridged(LONGEST_WORDS)
        });
    }
    let is_unpointed = unit.is_only_judged && unit.answer.is_none() && chance >= LONG_SHOT;
    let most = match () {
        () if wants_list || is_enumeration => LONGEST_WORDS,
        () if unit.answer.is_some() && (unit.approach.is_some() || chance < LONG_SHOT) => {
            BRIEF_WORDS
        }
        () if is_unpointed => LONGEST_UNPOINTED_WORDS,
        () => GLANCE_WORDS,
    };
    // What is listed in a sentence matters more than all that leads up to it.
    let listed = own
        .text()
        .find(": ")
        .filter(|_| is_enumeration)
        .map(|at| own.range.start + at..own.range.end);
    let is_open = wants_list || (!has_short && sought.says(&[Sense::Reason]));
    let pieces = whole(unit, sources).into_iter().map(|piece| {
        let is_own = Rc::ptr_eq(&piece.passage, &own.passage) && piece.range == own.range;
        let piece = match () {
            () if unit.approach.is_some() => headless(piece),
            () if is_own && is_unpointed && piece.passage.table.is_none() => {
                balanced(piece, UNPOINTED_WORDS)
            }
            () => piece,
        };
        let piece = trimmed(
            loosened(piece),
            listed.as_ref().or(unit.answer.as_ref()).filter(|_| is_own),
            most,
            sought,
        );
        if is_own && is_open && !piece.cut[1] && piece.passage.table.is_none() {
            read_on(piece, PARAGRAPH_WORDS)
        } else {
            piece
        }
    });
    Quote::Words(pieces.collect())
}

/// The cells of a row for each of several years that are asked about, the earliest first. A change
/// in one year is that since the year before.
fn over_years(cell: &Cell, operation: Option<Operation>, sought: &Sought) -> Option<Vec<Cell>> {
    let year = |cell: &Cell| years(cell.header()).exactly_one().ok();
    let words = &sought.question.words;
    let mut wanted = words.iter().filter_map(|word| word.year()).sorted().dedup().collect_vec();
    let is_change = matches!(operation, Some(Operation::Change | Operation::Growth));
    match wanted[..] {
        [] | [_] if is_change => wanted = vec![year(cell)? - 1, year(cell)?],
        [first, last] if !is_change && sought.says(&[Sense::Until]) => {
            wanted = (first..=last).collect()
        }
        [] | [_] => return None,
        _ => {}
    }
    let of_year = |wanted| {
        let cells = Cell::all(&cell.passage, cell.row).filter(|other| year(other) == Some(wanted));
        Cell::best(cells, cell.column, sought)
    };
    wanted.into_iter().map(of_year).collect()
}

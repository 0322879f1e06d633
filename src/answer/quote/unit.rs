//! The units that can be quoted from a passage, each with the cues of its words.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Excerpt;
use super::approach::Approach;
use super::cell::Row;
use super::cues::Cues;
use super::list::Marker;
use super::short::signer;
use super::sought::{Sought, Terms};
use crate::compute::Pair;
use crate::graph::{Modality, TableRow};
use crate::score::AnswerKind;
use crate::select::Evidence;
use crate::solve::whether;
use crate::text::{Sense, ends_sentence, fold, length_in_words, words};

/// A line that is no sentence, such as a label, takes in its neighbours up to this length.
const FRAGMENT_WORDS: usize = 12;
/// The most words of a heading or title that are read with a unit.
const HEADING_WORDS: usize = 14;
/// How many units after it a list may start, for a unit to introduce it.
const LEAD_IN: usize = 2;

/// A sentence, a few short lines or a table's row.
#[derive(Debug, Clone)]
pub struct Unit {
    pub passage: Rc<Evidence>,
    /// Its bytes, with those of the sentence before it if it leans on that.
    pub range: Range<usize>,
    /// The heading or title that it stands under.
    pub heading: String,
    pub row: Option<Row>,
    /// The sought terms that it has, with its heading.
    pub terms: Terms,
    /// Those with the terms of the sentence before it, and of its approach.
    pub nearby: Terms,
    /// The sentences by which a chain leads to it, if it is read after them.
    pub approach: Option<Rc<Approach>>,
    /// Those that its passage has.
    pub around: Terms,
    pub cues: Cues,
    /// Whether it is about another year than the question, or another of a numbered series.
    pub is_astray: bool,
    /// Whether it is a row of the column in which the greatest or least is sought.
    pub is_compared: bool,
    /// Whether the multilingual judge has read it, after which no pointer does.
    pub is_only_judged: bool,
    /// The bytes of the name that it is signed with, if "who" is asked of a role that stands by it.
    pub signer: Option<Range<usize>>,
    /// The bytes that are taken for the answer.
    pub answer: Option<Range<usize>>,
}

impl Unit {
    /// All those of a passage. A heading alone is none, unless it is marked or a name is wanted.
    pub fn all(passage: &Rc<Evidence>, sought: &Sought) -> Vec<Self> {
        let named = [&passage.text, &passage.file].into_iter().chain(&passage.headings);
        let around = named.fold(0, |terms, text| terms | sought.in_text(text));
        let across = sought.absent * whether(passage.language != sought.question.language);
        let shared = Cues { any: 1.0, absent: sought.absent, across, ..Cues::default() };
        let mut units = prose(passage, sought, shared);
        units.extend(rows(passage, sought, shared));
        // A row may name all that a "why" is about, and still gives no reason.
        let wants_reason =
            sought.question.wishes.answer == Some(AnswerKind::Reason) && !passage.marked;
        units.retain(|unit| !(wants_reason && unit.row.is_some() && unit.cues.uninformative > 0.0));
        units.iter_mut().for_each(|unit| unit.around = around);
        let rows =
            units.iter().filter(|unit| unit.row.is_some()).map(|unit| unit.terms).collect_vec();
        for unit in units.iter_mut().filter(|unit| unit.row.is_some()) {
            let most = rows.iter().map(|&other| sought.share(other)).fold(0.0, f32::max);
            unit.cues.outdone = whether(most > sought.share(unit.terms));
        }
        units
    }

    /// Whether it is the row with a report's own figure.
    pub fn is_line_item(&self) -> bool {
        self.row.as_ref().zip(self.passage.line_item).is_some_and(|(own, (row, _))| own.at == row)
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::new(&self.passage, self.range.clone())
    }

    /// What a model reads of it, and where in that each stretch of the passage's text begins.
    pub fn reading(&self) -> (String, Vec<(usize, Range<usize>)>) {
        let is_quoted = self.row.is_none() && self.excerpt().text().starts_with(&self.heading);
        let mut text = self
            .heading
            .split_whitespace()
            .take(if is_quoted { 0 } else { HEADING_WORDS })
            .join(" ");
        text.push_str(if text.is_empty() || text.ends_with(['.', ':']) { " " } else { ": " });
        let mut text = text.trim_start().to_owned();
        let stretches = match &self.row {
            Some(row) => row.write(&self.passage, &mut text),
            None => {
                let start = text.len();
                text.push_str(&self.passage.text[self.range.clone()].replace('\n', " "));
                vec![(start, self.range.clone())]
            }
        };
        (text, stretches)
    }

    /// That text after its approach, as a model judges whether all of the question is there.
    pub fn in_full(&self) -> String {
        let before = self.approach.iter().map(|approach| approach.reading.clone());
        before.chain([self.reading().0]).join(" ")
    }

    /// That text alone with what is left of the question, as a model points at the answer.
    pub fn asked(&self, sought: &Sought) -> Pair {
        let pair = sought.pair(self.reading().0);
        let left = self.approach.as_ref().map(|approach| approach.question(self, sought));
        Pair { question: left.unwrap_or(pair.question), ..pair }
    }

    /// `own` is the text that it is judged by, and `before` what else explains it.
    fn new(
        excerpt: Excerpt,
        heading: &str,
        own: &str,
        before: &str,
        sought: &Sought,
        cues: Cues,
    ) -> Self {
        let tokens = sought.tokens(own);
        let held = sought.among(&tokens);
        let terms = held | sought.in_text(heading);
        let nearby = terms | sought.in_text(before);
        let cues = Cues {
            words: sought.share(held),
            nearby: sought.share(nearby),
            unmet: (sought.lacking(nearby) as f32).sqrt(),
            unnamed: whether(sought.names & !nearby != 0),

            uninformative: whether(!sought.is_informed_by(own, &tokens)),
            ..cues
        };
        let Excerpt { passage, range, .. } = excerpt;
        // A role follows the name, or heads what a firm signs. One that is only mentioned is another's.
        let is_signed_for = |name: &Range<usize>| {
            let after = &passage.text[name.end..range.end];
            let is_firm = says(&passage.text[name.clone()], Sense::LegalForm, &passage);
            let above = if is_firm || after.trim().is_empty() { heading } else { "" };
            sought.asks_who() && [above, after].iter().any(|role| sought.is_phrase_in(role))
        };
        Self {
            signer: signer(&passage.text, range.clone(), passage.language).filter(is_signed_for),
            passage,
            range,
            heading: heading.to_owned(),
            row: None,
            terms,
            nearby,
            approach: None,
            around: 0,
            is_compared: false,
            is_only_judged: false,
            is_astray: sought.is_other_year(own) || sought.is_other_name(own),
            cues,
            answer: None,
        }
    }
}

fn prose(passage: &Rc<Evidence>, sought: &Sought, shared: Cues) -> Vec<Unit> {
    let text = &passage.text;
    let mut sentences = passage.units();
    sentences
        .truncate(sentences.len() - passage.table.as_ref().map_or(0, |table| table.rows.len()));
    let is_heading = |at: usize| {
        // Steps are often set as headings.
        let is_set = passage.heading_at(sentences[at].start).map(|line| !is_step(line, sought));
        !passage.marked
            && is_set.unwrap_or_else(|| is_run_in(text, &sentences[at], sentences.get(at + 1)))
    };
    // A heading may be the name that is asked for, and is then quoted with what follows it.
    let wants_name = sought.question.wishes.answer == Some(AnswerKind::Name);
    let mut heading = passage.headings.last().map_or("", String::as_str);
    let mut units: Vec<Unit> = Vec::new();
    for (at, own) in sentences.iter().enumerate() {
        let is_last = at + 1 == sentences.len() || is_heading(at + 1);
        if is_heading(at) && !(wants_name && is_last) {
            heading = passage.heading_at(own.start).unwrap_or(&text[own.clone()]);
            continue;
        }
        if !text[own.clone()].contains(char::is_alphabetic)
            && !units.is_empty()
            && passage.modality == Modality::Text
        {
            continue;
        }
        let mut range = filled_out(passage, &sentences, at);
        let before = at.checked_sub(1).filter(|&last| wants_name || !is_heading(last));
        let is_named = before.is_some_and(is_heading) && !is_heading(at);
        let before = before.map(|last| sentences[last].clone());
        let own_text = &text[range.clone()];
        if let Some(last) = before.as_ref().filter(|_| is_named || leans(own_text, passage)) {
            range.start = range.start.min(last.start);
        }
        if units.last().is_some_and(|last| last.range == range) {
            continue;
        }
        let mut lines =
            sentences[at..].iter().take(1 + LEAD_IN).map(|next| line_of(text, next.start));
        let cues = Cues {
            fragment: whether(!ends_sentence(&text[own.clone()])),
            list: whether(sought.wants_list() && lines.any(|line| Marker::of(line).is_some())),
            ..shared
        };
        let explains = if passage.modality == Modality::Figure {
            0..passage.title as usize
        } else {
            before.unwrap_or(0..0)
        };
        units.push(Unit::new(
            Excerpt::new(passage, range),
            heading,
            own_text,
            &text[explains],
            sought,
            cues,
        ));
    }
    units
}

fn rows(passage: &Rc<Evidence>, sought: &Sought, shared: Cues) -> Vec<Unit> {
    let Some(table) = &passage.table else { return Vec::new() };
    let lead = &passage.text[..passage.lead as usize];
    let title = table.title.as_deref().or(passage.text[..passage.title as usize].lines().last());
    let section =
        passage.headings.last().filter(|section| length_in_words(section) <= HEADING_WORDS / 2);
    let section = section
        .map(String::as_str)
        .filter(|section| !title.is_some_and(|title| title.contains(section)));
    let heading = &section.into_iter().chain(title).join(". ");
    // A list of subsidiaries has "Where incorporated" too, and none of them is "the company".
    let is_company = |row: &&TableRow| {
        let label = row.texts(&passage.text).next().unwrap_or_default();
        label.contains(' ')
            && says(label, Sense::LegalForm, passage)
            && !label.contains(char::is_numeric)
    };
    let is_of_others = sought.says(&[Sense::Issuer])
        && 2 * table.rows.iter().filter(is_company).count() > table.rows.len().max(2);
    let mut above = "";
    let units = table.rows.iter().enumerate().filter_map(|(at, cells)| {
        let Some(row) = Row::read(passage, at, above, sought) else {
            above = cells.texts(&passage.text).next()?;
            return None;
        };
        let mut own = String::new();
        row.write(passage, &mut own);

        let header = row.columns.iter().filter_map(|&column| table.columns.get(column));
        let cues = Cues {
            row: 1.0,
            label: sought.echo(&row.label(passage)),
            cell: whether(row.columns.len() == 1),
            header: header.map(|header| sought.echo(header)).fold(0.0, f32::max),
            ..shared
        };
        let before = [
            above,
            &lead[..passage.title as usize],
            table.columns.first().map_or("", String::as_str),
        ]
        .join("\n");
        let unit =
            Unit::new(Excerpt::new(passage, cells.range()), heading, &own, &before, sought, cues);
        let values = row
            .columns
            .iter()
            .filter_map(|&column| cells.texts(&passage.text).nth(column))
            .join(" ");
        let is_astray = is_of_others && cues.label < 0.5
            || sought.is_other_year(&row.period(passage))
            || sought.is_other_name(&own);
        let uninformative = whether(!sought.is_informed_by(&values, &sought.tokens(&values)));
        Some(Unit {
            row: Some(row),
            is_astray,
            is_compared: sought.wants_extreme() && cues.header >= 0.5 && cues.label < 0.5,
            cues: Cues { uninformative, ..unit.cues },
            ..unit
        })
    });
    units.collect()
}

/// Whether a text has a word of some sense.
pub fn says(text: &str, sense: Sense, passage: &Evidence) -> bool {
    words(text).any(|word| passage.language.senses(&fold(&text[word])).has(sense))
}

/// Whether a sentence is a few capitalised words that open a paragraph, and so its heading.
fn is_run_in(text: &str, own: &Range<usize>, next: Option<&Range<usize>>) -> bool {
    let opens = own.start == 0 || text[..own.start].ends_with('\n');
    let goes_on = next.is_some_and(|next| !text[own.end..next.start].contains('\n'));
    let own = &text[own.clone()];
    let own = Marker::of(own).map_or(own, |marker| &own[marker.length..]);
    let is_title =
        |word: &str| word.starts_with(|c: char| c.is_uppercase() || c == '(') || word.len() <= 3;
    opens
        && goes_on
        && length_in_words(own) <= HEADING_WORDS / 2
        && !own.contains(char::is_numeric)
        && own.split(' ').all(is_title)
}

fn is_step(heading: &str, sought: &Sought) -> bool {
    sought.question.wishes.steps && Marker::of(heading).is_some() && ends_sentence(heading)
}

/// The line that holds a byte.
fn line_of(text: &str, at: usize) -> &str {
    text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default()
}

/// Whether a sentence opens with a word that stands for something in the one before.
pub fn leans(sentence: &str, passage: &Evidence) -> bool {
    let first = words(sentence).next().map_or("", |word| &sentence[word]);
    let senses = passage.language.senses(&fold(first));
    senses.has_any(&[Sense::Pronoun, Sense::PersonalPronoun]) && !senses.has(Sense::WeakPronoun)
}

/// A label or question leaves its point to the lines after it, or else to those before.
fn filled_out(passage: &Evidence, sentences: &[Range<usize>], at: usize) -> Range<usize> {
    let is_fragment = |range: &Range<usize>| {
        let text = &passage.text[range.clone()];
        let least = if ends_sentence(text) { 3 } else { FRAGMENT_WORDS };
        (text.ends_with([':', '?']) || length_in_words(text) < least) && !passage.has_code(range)
    };
    let is_text = |other: &&Range<usize>| passage.heading_at(other.start).is_none();
    let mut range = sentences[at].clone();
    let mut after = sentences[at + 1..].iter().take_while(is_text);
    while let (true, Some(next)) = (is_fragment(&range), after.next()) {
        range.end = next.end;
    }
    let mut before =
        sentences[..at].iter().rev().take_while(|last| is_text(last) && !passage.has_code(last));
    while let (true, Some(previous)) = (is_fragment(&range), before.next()) {
        range.start = previous.start;
    }
    range
}

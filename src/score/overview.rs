//! Questions about whole documents, pages or sections. Their evidence is the passages that hold the
//! main points, and a sample of every section.

use std::ops::Range;

use itertools::Itertools;

use super::aspects::Stretch;
use super::question::{Named, NamedPlace, Question, Word};
use super::{Aspect, Place, Scope, Source};
use crate::graph::{Label, Role};
use crate::index::{Salience, Segment};
use crate::solve::Ranked;
use crate::text::{LabelKind, Sense, Term};

/// About as many passages as the budget of words holds.
const STRETCHES: usize = 30;
/// How many passages of each stretch are considered.
const REPRESENTATIVES: usize = 3;
/// The most points in a summary of one thing, and about the most in one of several.
const POINTS: usize = 8;
const POINTS_IN_ALL: usize = 12;
/// The fewest points that a short text is given, and for how many passages it gets one more.
const FEWEST_POINTS: usize = 3;
const NODES_A_POINT: usize = 6;
/// How many summaries are made ready: the first, and one for "Tell me more".
const ROUNDS: usize = 2;

/// A sentence or title that a summary quotes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MainPoint {
    /// Its bytes in its passage.
    pub range: Range<usize>,
    /// Its place among the points of its document, page or section, from 0 for the best.
    pub rank: usize,
    /// How often more must be asked for before it is quoted.
    pub round: usize,
}

/// The passages that an overview considers.
#[derive(Debug, Default)]
pub struct Sample {
    /// Each with its score: every stretch's best scores above every stretch's second best.
    pub(super) passages: Vec<(Place, f32)>,
    /// The pages or sections that the question names, if it does.
    pub(super) named: Vec<Stretch>,
    /// How many documents, pages or sections there was no room for.
    pub left_out: usize,
    points: Vec<(Place, MainPoint)>,
}

/// Whether a question asks for an overview, and has no subject but the documents themselves, which
/// the `naming` words name.
pub fn asks_for_overview(question: &Question, naming: &[Term]) -> bool {
    question.places.is_empty() && asks_for_summary(question, naming)
}

fn asks_for_summary(question: &Question, naming: &[Term]) -> bool {
    use Sense::*;
    let has = |sense| question.words.iter().any(|word| word.is(sense));
    let is_general = |word: &&Word| {
        word.senses.has_any(&[Overview, Salient, General, Document, Container, Cardinal])
            || word.term.is_some_and(|term| naming.contains(&term))
    };
    let has_subject = question.subject().any(|word| !is_general(&word));
    let is_about_doing = has(Speaker) && has(Interrogative);
    !has_subject && (has(Overview) || (has(Salient) && has(General))) && !is_about_doing
}

/// What a question wants summed up, if that is all that it wants: each source, or the pages and
/// sections that it names, as "What is on page 3?" does.
pub fn subjects(question: &Question, naming: &[Term], sources: &[Source]) -> Vec<Stretch> {
    let only_names = question.subject().next().is_none() && question.wishes.answer.is_none();
    let is_text = |place: &NamedPlace| match place.named {
        Named::Label(Label { kind, .. }) | Named::Nth(kind, _) | Named::Last(kind) => {
            kind == LabelKind::Page || kind >= LabelKind::Section
        }
        Named::Pages(..) => true,
    };
    let sources = (0..).zip(sources.iter().map(|source| &source.segment));
    if asks_for_overview(question, naming) {
        let whole = |segment: &Segment| 0..segment.graph.node_count() as u32;
        return sources.map(|(source, segment)| Stretch::sure(source, whole(segment))).collect();
    }
    if !(only_names || asks_for_summary(question, naming)) || !question.places.iter().all(is_text) {
        return Vec::new();
    }
    let mut subjects = Vec::new();
    for NamedPlace { named, .. } in &question.places {
        let known = subjects.len();
        for (source, segment) in sources.clone() {
            let meant = named.resolve(segment).into_iter().filter(|(nodes, _)| !nodes.is_empty());
            let meant = meant.map(|(nodes, sureness)| Stretch { source, nodes, sureness });
            subjects.extend(meant.coalesce(joined));
        }
        // A place that was not found is searched for by its words.
        if subjects.len() == known {
            return Vec::new();
        }
    }
    subjects
}

/// Two stretches as one, if the second goes on from the first, as the pages of a range do.
fn joined(a: Stretch, b: Stretch) -> Result<Stretch, (Stretch, Stretch)> {
    match a.nodes.end == b.nodes.start && a.sureness == b.sureness {
        true => Ok(Stretch { nodes: a.nodes.start..b.nodes.end, ..a }),
        false => Err((a, b)),
    }
}

impl Sample {
    /// The sample of some [`subjects`], and aspects that cover them, cut at their sections.
    pub fn of(
        mut subjects: Vec<Stretch>,
        are_named: bool,
        sources: &[Source],
    ) -> (Self, Vec<Aspect>) {
        let left_out = subjects.len().saturating_sub(STRETCHES);
        subjects.truncate(STRETCHES);
        let (mut sample, mut aspects) = (Self { left_out, ..Self::default() }, Vec::new());
        // "Page 3" is summed up as the page that is printed so, though the third is evidence too.
        let is_meant = |subject: &&Stretch| {
            let mut own = subjects.iter().filter(|other| other.source == subject.source);
            own.all(|other| other.sureness <= subject.sureness)
        };
        let most =
            (POINTS_IN_ALL / subjects.iter().filter(is_meant).count().max(1)).clamp(1, POINTS);
        for subject in &subjects {
            let Source { name, segment, .. } = &sources[subject.source as usize];
            let salience = Salience::of(segment, subject.nodes.clone());
            if is_meant(&subject) {
                let count = most.min(FEWEST_POINTS + subject.nodes.len() / NODES_A_POINT);
                sample.add_points(subject.source, &salience, count);
            }
            for nodes in stretches(segment, subject.nodes.clone(), STRETCHES / subjects.len()) {
                let is_content = |&node: &u32| are_named || segment.node(node).role == Role::Body;
                let best = salience.ranked(nodes.clone()).filter(is_content).take(REPRESENTATIVES);
                let first = segment.node(nodes.start);
                let text = match segment.sections_of(first).next() {
                    Some(section) if sources.len() == 1 => section.title.clone(),
                    _ => format!("{name}, from page {}", segment.page_of(first).label),
                };
                let stretch = Stretch { nodes, ..*subject };
                sample.add_passages(&stretch, best);
                aspects.push(Aspect { text, scope: Scope::Within(stretch) });
            }
        }
        sample.named = if are_named { subjects } else { Vec::new() };
        (sample, aspects)
    }

    /// The main points that a passage holds, best first.
    pub fn points_in(&self, place: Place) -> impl Iterator<Item = &MainPoint> {
        self.points.iter().filter(move |(own, _)| *own == place).map(|(_, point)| point)
    }

    fn add_points(&mut self, source: u32, salience: &Salience, count: usize) {
        for (rank, point) in salience.main_points(ROUNDS * count).into_iter().enumerate() {
            let place = Place { source, node: point.node };
            self.points.push((place, MainPoint { range: point.range, rank, round: rank / count }));
        }
    }

    /// Adds a stretch's passages with points, and then its `best` others.
    fn add_passages(&mut self, stretch: &Stretch, best: impl Iterator<Item = u32>) {
        let Stretch { source, ref nodes, sureness } = *stretch;
        let pointed = self.points.iter().map(|&(place, _)| place);
        let pointed = pointed.filter(|place| place.source == source && nodes.contains(&place.node));
        let mut rank = 0.0;
        for place in pointed.chain(best.map(|node| Place { source, node })) {
            if self.passages.iter().all(|&(known, _)| known != place) {
                rank += 1.0;
                self.passages.push((place, sureness / rank));
            }
        }
    }
}

/// At most `count` stretches: the outermost sections that fit, then halves of the longest.
fn stretches(segment: &Segment, nodes: Range<u32>, count: usize) -> Vec<Range<u32>> {
    let mut cuts = vec![nodes.start, nodes.end];
    for level in segment.sections.iter().map(|section| section.level).ordered_by(Ord::cmp).dedup() {
        let sections = segment.sections.iter().filter(|section| section.level == level);
        let starts = sections.map(|section| section.nodes.start).filter(|at| nodes.contains(at));
        let finer = cuts.iter().copied().chain(starts).ordered_by(Ord::cmp).dedup().collect_vec();
        if finer.len() > count + 1 {
            break;
        }
        cuts = finer;
    }
    while cuts.len() <= count
        && let Some((at, pair)) =
            cuts.windows(2).enumerate().max_by_key(|(_, pair)| pair[1] - pair[0])
        && pair[1] - pair[0] > 1
    {
        cuts.insert(at + 1, pair[0].midpoint(pair[1]));
    }
    cuts.into_iter().dedup().tuple_windows().map(|(start, end)| start..end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_question_without_a_subject_wants_an_overview() {
        let wants = |text| asks_for_overview(&Question::read(text, Default::default()), &[]);
        for text in [
            "Summarise this",
            "Compare these three",
            "What is this paper about?",
            "Key points, please",
            "この文書を要約して",
        ] {
            assert!(wants(text), "{text}");
        }
        for text in [
            "Summarise the eel counts",
            "Summarise section 3",
            "What is this?",
            "What is maintenance?",
            "What is the key?",
            "How do I compare two files?",
        ] {
            assert!(!wants(text), "{text}");
        }
    }
}

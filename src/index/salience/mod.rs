//! What matters most in a document, or in a part of it, when no question says what to look for.
//!
//! A sentence is worth the product of four things: how much it uses the words that the whole
//! dwells on, where it stands, how well it reads alone, and whether it is restated. Notices,
//! signatures and the like lose on most of them, so nothing has to know them by their words.

mod echo;
mod form;
mod sentence;
mod standing;
mod topic;

use std::ops::Range;

use itertools::Itertools;

use self::form::Form;
use self::standing::Standing;
use self::topic::Topic;
use super::Segment;
use crate::solve::Ranked;
use crate::text::{Analyzer, Term};

/// How many passages are read as sentences, for each point that is wanted.
const SHORTLIST: usize = 10;
/// A point must be worth this share of the best sentence.
const FLOOR: f32 = 0.04;
/// What a sentence loses for standing right beside a point that was chosen.
const CROWDING: f32 = 0.55;
/// The shares of its words' weight from which a sentence begins to repeat another, and only does so.
const ALIKE: f32 = 0.25;
const REPEAT: f32 = 0.7;

/// A sentence or title that helps to sum up what it lies in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Point {
    pub node: u32,
    /// Its bytes in that node's text.
    pub range: Range<usize>,
}

/// How much each of a run of nodes says of them all. It costs one pass over the postings.
pub struct Salience<'a> {
    segment: &'a Segment,
    nodes: Range<u32>,
    topic: Topic<'a>,
    /// What each node is worth, whichever of its sentences is taken.
    worths: Vec<f32>,
    standings: Vec<Standing>,
    form: Form,
}

struct Candidate {
    point: Point,
    /// Its distinct terms, with their rarities.
    terms: Vec<(Term, f32)>,
    worth: f32,
    synopsis: f32,
}

impl<'a> Salience<'a> {
    pub fn of(segment: &'a Segment, nodes: Range<u32>) -> Self {
        let topic = Topic::of(&segment.postings, nodes.clone());
        let form = Form::of(segment, nodes.clone());
        let standings = Standing::all(segment, nodes.clone());
        let measures = topic.centralities().into_iter().zip(&standings);
        let worths = nodes.clone().zip(measures).map(|(node, (centrality, standing))| {
            centrality * centrality * standing.factor * form.of_node(segment.node(node))
        });
        Self { segment, worths: worths.collect(), nodes, topic, standings, form }
    }

    /// Some of the nodes, best first.
    pub fn ranked(&self, nodes: Range<u32>) -> impl Iterator<Item = u32> + use<> {
        nodes.best_first(|&node| self.worths[self.position(node)])
    }

    /// At most `count` points, best first, each unlike and away from those before it.
    pub fn main_points(&self, count: usize) -> Vec<Point> {
        let mut analyzer = self.segment.analyzer();
        let shortlist = self.ranked(self.nodes.clone()).take(SHORTLIST * count);
        let mut open =
            shortlist.flat_map(|node| self.candidates(node, &mut analyzer)).collect_vec();
        let floor = FLOOR * open.iter().map(|candidate| candidate.worth).fold(0.0, f32::max);
        let reach = self.nodes.len() as f32 / count as f32;
        let mut points = Vec::new();
        open.retain(|candidate| candidate.worth > floor);
        while points.len() < count
            && let Some(at) = open.iter().position_min_by(|a, b| b.worth.total_cmp(&a.worth))
        {
            let best = open.remove(at);
            for other in &mut open {
                let distance = other.point.node.abs_diff(best.point.node) as f32;
                // A document's own summary is main points side by side.
                let nearness = (1.0 - distance / reach).max(0.0) * (1.0 - 0.5 * other.synopsis);
                let crowding = CROWDING * nearness;
                let novelty = (REPEAT - other.shared_with(&best)) / (REPEAT - ALIKE);
                other.worth *= (1.0 - crowding) * novelty.clamp(0.0, 1.0);
            }
            open.retain(|candidate| candidate.worth > 0.0);
            points.push(best.point);
        }
        points
    }

    fn position(&self, node: u32) -> usize {
        (node - self.nodes.start) as usize
    }

    fn candidates(&self, node: u32, analyzer: &mut Analyzer) -> Vec<Candidate> {
        let Segment { postings, graph, .. } = self.segment;
        let (passage, synopsis) =
            (self.segment.node(node), self.standings[self.position(node)].synopsis);
        let candidate = |(range, form): (Range<usize>, f32)| {
            // Sentences that differ only in their numbers are alike.
            let text = &passage.text[range.clone()];
            let mut tokens = analyzer.tokens(text);
            tokens.retain(|token| text[token.range.clone()].contains(char::is_alphabetic));
            let terms = tokens.into_iter().map(|token| token.term);
            let terms = terms.ordered_by(Ord::cmp).dedup().collect_vec();
            let echo = echo::of(postings, graph.node_count(), node, &terms);
            let centrality = topic::centrality(
                terms.iter().map(|&term| self.topic.weight(term)).sum(),
                terms.len(),
            );
            let terms = terms.into_iter().map(|term| (term, postings.rarity(term))).collect_vec();
            // What merely points at another place shares its words too.
            let echo = echo.min(1.0 + (echo - 1.0) * form);
            let worth = self.worths[self.position(node)] * centrality * echo * form;
            Candidate { point: Point { node, range }, terms, worth, synopsis }
        };
        self.form.sentences(passage, synopsis > 0.5).into_iter().map(candidate).collect()
    }
}

impl Candidate {
    /// The share of its weight that lies in terms which the other has too.
    fn shared_with(&self, other: &Self) -> f32 {
        let shared = self.terms.iter().filter(|term| other.terms.contains(term));
        shared.map(|term| term.1).sum::<f32>() / self.terms.iter().map(|term| term.1).sum::<f32>()
    }
}

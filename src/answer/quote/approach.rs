//! The sentences by which a chain of the flow leads to a unit. Together they may have all of a
//! question of which no passage has more than a part.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Excerpt;
use super::cues::Cues;
use super::extent::{headless, trimmed};
use super::sought::{Sought, Terms, capitalised};
use super::unit::Unit;
use crate::score::{Link, LinkKind, Question, Word};
use crate::select::{Chain, Step};
use crate::solve::whether;
use crate::text::Sense;

/// How many of the best chains are read as such, and how likely their links must be.
const MOST_CHAINS: usize = 6;
const LEAST_CHANCE: f32 = 0.02;
/// The least share of a question that only the linking sentences have.
const LEAST_LED: f32 = 0.2;
/// The most words of a linking sentence that a model reads.
const READ_WORDS: usize = 24;

/// A unit, and the link that leads on from it.
#[derive(Debug, Clone)]
pub struct Hop {
    pub unit: Unit,
    pub link: Link,
}

/// The hops before a unit, in order.
#[derive(Debug)]
pub struct Approach {
    pub hops: Vec<Hop>,
    /// What a model reads of them.
    pub reading: String,
}

impl Approach {
    /// The sought terms that its hops have.
    fn terms(&self) -> Terms {
        self.hops.iter().fold(0, |all, hop| all | hop.unit.terms)
    }

    /// The question that is left for a unit: the last link's name stands for the words that only the
    /// hops have, so that "Where was the author of Brand born?" asks for "the author Henrik Ibsen".
    pub fn question(&self, unit: &Unit, sought: &Sought) -> String {
        let Question { text, words, .. } = &sought.question;
        let name = self.hops.last().map_or("", |hop| &hop.link.name);
        let spent = self.terms() & (!unit.terms | sought.names);
        // A function word goes with the word that follows it.
        let phrases =
            words.split_inclusive(|word| word.term.is_some() || word.is(Sense::Interrogative));
        let phrases =
            phrases.map(|phrase| (phrase, sought.in_text(&phrase[phrase.len() - 1].text) & spent));
        let phrases = phrases.collect_vec();
        let heaviest =
            phrases.iter().position_max_by(|a, b| sought.share(a.1).total_cmp(&sought.share(b.1)));
        let kept = phrases.iter().enumerate().flat_map(|(at, &(phrase, terms))| {
            let stays = |word: &&Word| {
                terms == 0 || word.senses.has_any(&[Sense::Auxiliary, Sense::Supporting])
            };
            let own = phrase.iter().filter(stays).map(|word| &text[word.range.clone()]);
            own.chain((Some(at) == heaviest).then_some(name)).collect_vec()
        });
        capitalised(&kept.collect_vec().join(" ")) + "?"
    }
}

impl Hop {
    /// The bytes of the name by which it leads on, if its unit has that.
    fn mention(&self) -> Option<&Range<usize>> {
        self.link.mention.as_ref().filter(|name| self.unit.range.contains(&name.start))
    }

    /// About so many words of its unit, with that name.
    pub fn excerpt(&self, most: usize, sought: &Sought) -> Excerpt {
        trimmed(headless(self.unit.excerpt()), self.mention(), most, sought)
    }

    /// The unit of a passage that has a link's name or, failing that, most of the question.
    fn of(units: &[Unit], link: &Link) -> Option<Self> {
        let has_name =
            |unit: &&Unit| link.mention.as_ref().is_some_and(|it| unit.range.contains(&it.start));
        let fullest = || units.iter().rev().max_by(|a, b| a.cues.words.total_cmp(&b.cues.words));
        Some(Self {
            unit: units.iter().find(has_name).or_else(fullest)?.clone(),
            link: link.clone(),
        })
    }

    fn reading(&self, sought: &Sought) -> String {
        Unit { range: self.excerpt(READ_WORDS, sought).range, ..self.unit.clone() }.reading().0
    }

    /// Whether a unit of the far passage is about what the link names.
    fn reaches(&self, far: &Unit, before: Option<&Unit>) -> bool {
        let name = self.link.name.to_lowercase();
        let before = before.filter(|_| far.row.is_none()).map(Unit::excerpt);
        let texts = [
            far.excerpt().text(),
            &far.heading,
            before.as_ref().map_or("", Excerpt::text),
            &far.passage.text[..far.passage.lead as usize],
        ]
        .map(str::to_lowercase);
        self.link.kind == LinkKind::Heading
            || self.link.kind.is_pointer()
            || texts.iter().any(|text| text.contains(&name))
    }
}

/// The units that the `chains` reach, each with its approach. `units` are those of each passage of
/// the evidence.
pub fn approached(chains: &[Chain], units: &[Vec<Unit>], sought: &Sought) -> Vec<Unit> {
    let mut found = Vec::new();
    // A plain question takes no way round, unless the document itself sends its reader on.
    let is_direct = sought.question.indirection().is_direct();
    let chains = chains
        .iter()
        .filter(|chain| !is_direct || chain.links().all(|link| link.kind.is_pointer()));
    let spoken = chains.filter_map(|chain| Some((&chain.steps, spoken_chance(chain)?)));
    let distinct = spoken.unique_by(|(steps, _)| steps.iter().map(|it| it.evidence).collect_vec());
    for (steps, chance) in distinct.take(MOST_CHAINS) {
        let hop = |(near, far): (&Step, &Step)| {
            Hop::of(&units[near.evidence as usize], far.via.as_ref()?)
        };
        let hops: Option<Vec<Hop>> = steps.iter().tuple_windows().map(hop).collect();
        let (Some(hops), Some(last)) = (hops, steps.last()) else { continue };
        let reading = hops.iter().map(|hop| hop.reading(sought)).join(" ");
        let (approach, far) = (Rc::new(Approach { hops, reading }), &units[last.evidence as usize]);
        let before = approach.terms();
        let reached = far.iter().enumerate().filter(|&(at, unit)| {
            let last = at.checked_sub(1).map(|last| &far[last]);
            // A unit that has nearly all that its approach has can stand alone.
            sought.share(before & !unit.nearby) >= LEAST_LED
                && approach.hops.last().is_some_and(|hop| hop.reaches(unit, last))
        });
        found.extend(reached.map(|(_, unit)| after(&approach, unit, chance, sought)));
    }
    found
}

/// The chance of a chain's links, if it has any and all can be quoted.
fn spoken_chance(chain: &Chain) -> Option<f32> {
    let links = chain.links();
    let chance =
        links.map(|link| link.chance * whether(link.kind.is_spoken())).reduce(|a, b| a * b);
    chance.filter(|&chance| chance >= LEAST_CHANCE)
}

/// A unit with the cues that it has together with its approach.
fn after(approach: &Rc<Approach>, unit: &Unit, chance: f32, sought: &Sought) -> Unit {
    let nearby = unit.nearby | approach.terms();
    let cues = Cues {
        nearby: sought.share(nearby),
        unnamed: whether(sought.names & !nearby != 0),
        rank: approach.hops.iter().map(|hop| hop.unit.cues.rank).fold(0.0, f32::max),
        linked: 1.0,
        link: chance.sqrt(),
        unmet: (sought.lacking(nearby) as f32).sqrt(),
        ..unit.cues
    };
    Unit { approach: Some(Rc::clone(approach)), nearby, cues, ..unit.clone() }
}

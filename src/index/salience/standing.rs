//! What a node's place says of its importance.

use std::ops::Range;

use crate::graph::{Role, Section};
use crate::index::Segment;
use crate::text::{Sense, Senses, fold, words};

/// What opening a section that is all of the text adds. One of a tenth adds a third of that.
const OPENING: f32 = 8.0;
/// A section with more than this share of the text is the whole under its title.
const WHOLE: f32 = 0.8;
/// What lying in the document's own abstract, summary or conclusion adds.
const SYNOPSIS: f32 = 4.0;
/// After how many nodes half of that is left.
const SYNOPSIS_REACH: f32 = 6.0;
/// Within what share of the text the lead of its first node is halved, and what is always left.
const EARLY: f32 = 0.12;
const LAST: f32 = 0.1;
/// What is left to a node that follows the bibliography.
const APPENDED: f32 = 0.2;

#[derive(Debug, Clone, Copy, Default)]
pub struct Standing {
    /// The factor that its place gives it.
    pub factor: f32,
    /// How surely it is part of the document's own summary, from 0 to 1.
    pub synopsis: f32,
}

impl Standing {
    /// That of each of these nodes.
    pub fn all(segment: &Segment, nodes: Range<u32>) -> Vec<Self> {
        let count = nodes.len() as f32;
        let mut all = vec![Self::default(); nodes.len()];
        let sections = segment.sections.iter().filter(|it| nodes.contains(&it.nodes.start));
        for (section, next) in sections.clone().zip(sections.skip(1).map(Some).chain([None])) {
            let own = section.nodes.start..section.nodes.end.min(nodes.end);
            let share = own.len() as f32 / count;
            // A part is not introduced by whatever section comes first in it, nor a document by
            // its cover.
            let is_container =
                share > WHOLE || next.is_some_and(|next| next.nodes.start == own.start);
            let opening = if is_container { 0.0 } else { OPENING * share.sqrt() };
            // One that lies deep sums up only its own section.
            let synopsis =
                f32::from(is_synopsis(section)) / f32::from(section.level.max(2) - 1).powf(1.5);
            let members = all.iter_mut().skip((own.start - nodes.start) as usize).take(own.len());
            for (depth, member) in members.enumerate().map(|(depth, it)| (depth as f32, it)) {
                member.factor = member.factor.max(opening / (1.0 + depth));
                member.synopsis = member.synopsis.max(synopsis / (1.0 + depth / SYNOPSIS_REACH));
            }
        }
        let is_bibliography = |&node: &u32| segment.node(node).role == Role::Bibliography;
        let end_of_body = nodes.clone().rfind(is_bibliography).unwrap_or(nodes.end);
        for (node, Self { factor, synopsis }) in nodes.clone().zip(&mut all) {
            let position = (node - nodes.start) as f32 / count;
            let early = LAST + (1.0 - LAST) / (1.0 + position / EARLY);
            let appended = if node > end_of_body { APPENDED } else { 1.0 };
            *factor = ((1.0 + *factor) * early + SYNOPSIS * *synopsis * early.sqrt()) * appended;
        }
        all
    }
}

/// Whether a heading is little more than "Summary". "Summary of our accounting policies" has a subject.
fn is_synopsis(Section { title, .. }: &Section) -> bool {
    let names = |word: &&str| Senses::in_any_language(&fold(word)).has(Sense::Synopsis);
    let all =
        || words(title).map(|word| &title[word]).filter(|it| it.contains(char::is_alphabetic));
    all().any(|word| names(&word)) && all().filter(|word| !names(word)).count() <= 3
}

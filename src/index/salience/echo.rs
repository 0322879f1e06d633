//! Whether a document says a thing again. It restates its main points once or twice, far apart, and
//! repeats a standing notice many times.

use crate::index::Postings;
use crate::text::Term;

/// From this share of a sentence's weight a passage begins to echo it, and from this it copies it.
const ECHO: f32 = 0.45;
const COPY: f32 = 0.95;
/// What a full echo adds.
const RESTATED: f32 = 1.5;
/// With more copies than this, a sentence is a notice, and keeps this much.
const MOST_COPIES: usize = 3;
const NOTICE: f32 = 0.2;
/// An echo lies at least this share of the document away.
const FAR: f32 = 0.04;
/// The rarity that every sentence is taken to have besides, as a few common words meet by chance.
const BALLAST: f32 = 6.0;

/// A factor for a sentence of a node, given its distinct terms and the number of all nodes.
pub fn of(postings: &Postings, nodes: usize, node: u32, terms: &[Term]) -> f32 {
    let (mut held, mut total) = (vec![0.0; nodes], 0.0);
    for &term in terms {
        let rarity = postings.rarity(term);
        total += rarity;
        for holder in postings.of(term).iter().filter(|holder| holder.count > 0) {
            held[holder.node as usize] += rarity;
        }
    }
    if held.iter().filter(|&&weight| weight > COPY * total).count() > 1 + MOST_COPIES {
        return NOTICE;
    }
    let is_far = |other: u32| other.abs_diff(node) as f32 > 1.0 + FAR * nodes as f32;
    let far = (0..).zip(held).filter(|&(other, _)| is_far(other));
    let share = far.map(|(_, weight)| weight).fold(0.0, f32::max) / (total + BALLAST);
    1.0 + RESTATED * (share - ECHO).max(0.0) / (1.0 - ECHO)
}

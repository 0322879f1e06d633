//! The evidence in the light of what the reader made of it.

use itertools::Itertools;

use crate::answer::quote::{Params, Plan};
use crate::select::{Evidence, Selection};
use crate::solve::Ranked;
use crate::text::length_in_words;

/// The rank in the search that a passage counts as having if only a part's search found it.
const LATE_RANK: usize = 8;

/// Moves up what the reader favours, and keeps as much as a model needs of evidence in that order.
pub fn reorder(selection: &mut Selection, plan: &Plan, params: &Params) {
    let shortlists = plan.shortlists();
    if shortlists.is_empty() || !shortlists.iter().all(|shortlist| shortlist.is_read()) {
        return;
    }
    let found = selection.evidence.len();
    let favoured = shortlists.iter().flat_map(|shortlist| shortlist.favoured()).collect_vec();
    for (passage, _) in &favoured {
        if !selection.evidence.iter().any(|known| known.is_same(passage)) {
            selection.evidence.push(Evidence::clone(passage));
        }
    }
    let worth = |&(rank, passage): &(usize, &Evidence)| {
        let own = favoured.iter().filter(|(other, _)| other.is_same(passage));
        let favour = own.map(|&(_, favour)| favour).fold(0.0, f32::max);
        let rank = if rank < found { rank } else { LATE_RANK };
        if passage.marked {
            f32::INFINITY
        } else {
            params.favour * favour - (1.0 + rank as f32).ln()
        }
    };
    let mut left = params.words;
    let fits = |(_, passage): &(usize, &Evidence)| {
        let rest = left.checked_sub(length_in_words(&passage.text));
        left = rest.unwrap_or(left);
        rest.is_some() || passage.marked
    };
    let order = selection
        .evidence
        .iter()
        .enumerate()
        .best_first(worth)
        .filter(fits)
        .map(|(at, _)| at)
        .collect_vec();
    selection.rearrange(&order);
}

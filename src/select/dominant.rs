//! Evidence as the dominant set that must hold the question.

use itertools::Itertools;
use nalgebra::DMatrix;

use super::Pool;
use crate::compute::Backend;
use crate::solve::{Ranked, dominant_set};

/// How many of the best candidates play.
const PLAYERS: usize = 40;
/// A smaller share is on its way to extinction.
const LEAST_SHARE: f32 = 1e-4;

/// The members of the set, heaviest first, and then the other candidates by score.
pub async fn order(pool: Pool<'_>, backend: &Backend) -> Vec<usize> {
    let Pool { search, working, distinct, params } = pool;
    let players = distinct.iter().take(PLAYERS).map(|&rank| working.get(rank)).collect_vec();
    let to_query = players.iter().map(|player| player.scores.score).collect_vec();
    let likeness = DMatrix::from_fn(players.len(), players.len(), |i, j| {
        search.similarity(players[i], players[j])
    });
    let game =
        dominant_set::game(&to_query, |i, j| params.diversity * (1.0 - likeness[(i, j)]).max(0.0));
    let shares = backend.replicate(&game).await.values;

    let members = distinct.iter().zip(&shares[1..]).filter(|&(_, &share)| share >= LEAST_SHARE);
    let heaviest_first = members.best_first(|&(_, &share)| share).map(|(rank, _)| rank);
    heaviest_first.chain(distinct).copied().unique().collect()
}

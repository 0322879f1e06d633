//! Evidence as the dominant set that must hold the question.

use nalgebra::DMatrix;

use super::Pool;
use crate::compute::Backend;
use crate::solve::{Ranked, dominant_set};

/// How many of the best candidates play.
const PLAYERS: usize = 40;
/// A smaller share is on its way to extinction.
const LEAST_SHARE: f32 = 1e-4;

/// The members of the set, heaviest first, and then the other `ranked` candidates by score.
pub async fn order(
    Pool { search, working, params, .. }: Pool<'_>,
    ranked: Vec<(usize, f32)>,
    backend: &Backend,
) -> Vec<(usize, f32)> {
    let (players, to_query): (Vec<_>, Vec<_>) =
        ranked.iter().take(PLAYERS).map(|&(rank, score)| (working.get(rank), score)).unzip();
    let likeness = DMatrix::from_fn(players.len(), players.len(), |i, j| {
        search.similarity(players[i], players[j])
    });
    let game =
        dominant_set::game(&to_query, |i, j| params.diversity * (1.0 - likeness[(i, j)]).max(0.0));
    let shares = backend.replicate(&game).await.values;

    let share = |&(at, _): &(usize, _)| {
        shares.get(at + 1).copied().filter(|&it| it >= LEAST_SHARE).unwrap_or(0.0)
    };
    ranked.into_iter().enumerate().best_first(share).map(|(_, candidate)| candidate).collect()
}

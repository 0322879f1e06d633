//! Putting things in order of a score.

use std::vec;

/// Orders an iterator's items.
pub trait Ranked: Iterator + Sized {
    /// The items from the highest score to the lowest. Ties keep their order.
    fn best_first(self, score: impl FnMut(&Self::Item) -> f32) -> vec::IntoIter<Self::Item> {
        let items: Vec<_> = self.collect();
        let order = descending(items.iter().map(score).collect());
        let mut items: Vec<_> = items.into_iter().map(Some).collect();
        order
            .into_iter()
            .filter_map(|position| items[position].take())
            .collect::<Vec<_>>()
            .into_iter()
    }
}

impl<I: Iterator> Ranked for I {}

/// One sort for every type of item. A copy of it for each would swell the widget.
fn descending(scores: Vec<f32>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    order
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn is_a_stable_sort(scores in prop::collection::vec(-3..3_i8, 0..40)) {
            let items = || scores.iter().copied().enumerate();
            let ranked = items().best_first(|&(_, score)| score.into()).collect_vec();
            prop_assert_eq!(ranked, items().sorted_by_key(|&(_, score)| -score).collect_vec());
        }
    }
}

//! Putting things in order with one sort. A copy of it for each type of item would swell the widget.

use std::cmp::Ordering;
use std::vec;

/// Orders an iterator's items. Ties keep their order.
pub trait Ranked: Iterator + Sized {
    /// The items from the highest score to the lowest.
    fn best_first(self, score: impl FnMut(&Self::Item) -> f32) -> vec::IntoIter<Self::Item> {
        let items: Vec<_> = self.collect();
        let scores: Vec<_> = items.iter().map(score).collect();
        arranged(items, &order(scores.len(), &|a, b| scores[b].total_cmp(&scores[a])))
    }

    /// The items from the least to the greatest.
    fn ordered_by(
        self,
        compare: impl Fn(&Self::Item, &Self::Item) -> Ordering,
    ) -> vec::IntoIter<Self::Item> {
        let items: Vec<_> = self.collect();
        let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
        arranged(items, &order)
    }
}

impl<I: Iterator> Ranked for I {}

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

fn arranged<T>(items: Vec<T>, order: &[usize]) -> vec::IntoIter<T> {
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.iter().filter_map(|&position| items[position].take()).collect::<Vec<_>>().into_iter()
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

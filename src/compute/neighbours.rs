//! Nearest neighbours among the rows of a matrix.

use std::ops::Range;

use super::{Vectors, in_parallel};

/// Rows are compared within blocks of at most this many, so that the work grows linearly.
const BLOCK: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    pub row: u32,
    pub cosine: f32,
}

/// Divides `rows` into the fewest blocks, of nearly equal size.
pub fn blocks(rows: usize) -> impl Iterator<Item = Range<usize>> {
    let size = rows.div_ceil(rows.div_ceil(BLOCK).max(1)).max(1);
    (0..rows).step_by(size).map(move |start| start..rows.min(start + size))
}

/// For each row of the block, the `k` others in it that are closest.
pub fn within(vectors: &Vectors, block: Range<usize>, k: usize) -> Vec<Vec<Neighbour>> {
    in_parallel(&block.clone().collect::<Vec<_>>(), |&index| {
        let query = vectors.row(index);
        let mut closest: Vec<Neighbour> = Vec::with_capacity(k.min(block.len()) + 1);
        for row in block.clone().filter(|&row| row != index) {
            let cosine = vectors.row(row).cosine(query);
            if closest.len() < k || closest.last().is_some_and(|last| cosine > last.cosine) {
                let place = closest.partition_point(|other| other.cosine >= cosine);
                closest.insert(place, Neighbour { row: row as u32, cosine });
                closest.truncate(k);
            }
        }
        closest
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn are_the_head_of_a_full_sort(rows in vec(vec(-2..3_i8, 3), 0..40), k in 0..8_usize) {
            let vectors = Vectors::from_values(3, rows.concat()).unwrap();
            let found = within(&vectors, 0..rows.len(), k);
            prop_assert_eq!(found.len(), rows.len());
            for ((index, query), found) in (0..).zip(vectors.iter()).zip(found) {
                let others = (0..).zip(vectors.iter()).filter(|&(row, _)| row != index);
                let mut sorted: Vec<_> = others
                    .map(|(row, other)| Neighbour { row, cosine: other.cosine(query) })
                    .collect();
                sorted.sort_by(|a, b| b.cosine.partial_cmp(&a.cosine).unwrap());
                sorted.truncate(k);
                prop_assert_eq!(found, sorted);
            }
        }

        #[test]
        fn blocks_cover_the_rows_and_none_is_small(rows in 0..20_000_usize) {
            prop_assert!(blocks(rows).flatten().eq(0..rows));
            let sizes = rows.min(BLOCK / 2 - 10)..=BLOCK;
            prop_assert!(blocks(rows).all(|block| sizes.contains(&block.len())));
        }
    }
}

//! Rows that are kept as a few bytes each, by product quantisation.

use nalgebra::{DMatrix, DVector, SymmetricEigen};
use serde::{Deserialize, Serialize};

use super::in_parallel;
use super::weights::{Linear, Matrix};

/// The centroids of a group, so that one byte names any.
const CENTROIDS: usize = 256;
/// How many rows the axes and centroids are fitted to, and in how many rounds.
const SAMPLE: usize = 16_384;
const ROUNDS: usize = 8;
/// How many rows are turned and coded at a time.
const BATCH: usize = 2048;

/// Each row is a length and a direction. The direction is turned to the rows' principal axes, which
/// are dealt into groups of about equal variance, and each group is replaced by its nearest centroid.
#[derive(Clone, Serialize, Deserialize)]
pub struct Codes {
    /// From the axes back to the features, about the mean row.
    back: Linear,
    /// The centroids of each group in turn, a row each.
    centroids: Matrix,
    /// For each row, its length in steps and then a centroid of each group.
    #[serde(with = "super::signed_bytes")]
    codes: Vec<i8>,
    step: f32,
}

impl Codes {
    /// Codes rows of `width` values, with one byte for each `group` of them.
    pub fn fit(values: &[f32], width: usize, group: usize) -> Self {
        let stride = (values.len() / width).div_ceil(SAMPLE);
        let sample: Vec<f32> = values.chunks(width).step_by(stride).flatten().copied().collect();
        let frame = Frame::of(&sample, width, group);
        let (directions, _) = frame.polar(&sample);
        let firsts: Vec<usize> = (0..width).step_by(group).collect();
        let books = in_parallel(&firsts, |&first| {
            let parts = directions.as_slice().chunks(width).map(|row| &row[first..first + group]);
            Book::fit(&parts.collect::<Vec<_>>())
        });

        let batches: Vec<&[f32]> = values.chunks(BATCH * width).collect();
        let coded = in_parallel(&batches, |batch| {
            let (directions, lengths) = frame.polar(batch);
            let parts = directions.as_slice().chunks(group).zip(books.iter().cycle());
            (parts.map(|(part, book)| book.nearest(part) as i8).collect::<Vec<_>>(), lengths)
        });
        let longest = coded.iter().flat_map(|(_, lengths)| lengths).fold(0.0, |a, &b| b.max(a));
        let step = longest / f32::from(u8::MAX);
        let rows = coded.iter().flat_map(|(codes, lengths)| codes.chunks(books.len()).zip(lengths));
        let codes = rows.flat_map(|(codes, length)| {
            std::iter::once((length / step).round() as u8 as i8).chain(codes.iter().copied())
        });

        let centroids: Vec<f32> = books.iter().flat_map(Book::rows).collect();
        let turn = Matrix::quantise(frame.onto_axes.as_slice(), width);
        Self {
            back: Linear { weights: turn, bias: frame.mean.as_slice().to_vec() },
            centroids: Matrix::quantise(&centroids, group),
            codes: codes.collect(),
            step,
        }
    }

    pub fn rows(&self) -> usize {
        self.codes.len() / self.bytes_per_row()
    }

    pub fn row(&self, index: usize) -> Vec<f32> {
        let own = &self.codes[index * self.bytes_per_row()..][..self.bytes_per_row()];
        let centroid = |(group, &code): (usize, &i8)| {
            let row = group * CENTROIDS + usize::from(code as u8);
            let scale = self.centroids.scales[row];
            self.centroids.row(row).iter().map(move |&value| f32::from(value) * scale)
        };
        let direction: Vec<f32> = own[1..].iter().enumerate().flat_map(centroid).collect();
        // Centroids are means, and so shorter than what they stand for.
        let direction = DVector::from_vec(direction).try_normalize(0.0);
        let length = f32::from(own[0] as u8) * self.step;
        match direction {
            Some(direction) => self.back.apply((direction * length).as_slice()).collect(),
            None => self.back.bias.clone(),
        }
    }

    /// Whether its parts fit together, and give rows of this width.
    pub(super) fn has_width(&self, width: usize) -> bool {
        self.back.maps(width, width)
            && self.centroids.is_whole()
            && self.centroids.values.len() == CENTROIDS * width
            && self.centroids.rows().is_multiple_of(CENTROIDS)
            && self.step.is_finite()
    }

    fn bytes_per_row(&self) -> usize {
        1 + self.centroids.rows() / CENTROIDS
    }
}

/// The mean of some rows and their principal axes.
struct Frame {
    mean: DVector<f32>,
    /// A row for each axis.
    onto_axes: DMatrix<f32>,
}

impl Frame {
    fn of(sample: &[f32], width: usize, group: usize) -> Self {
        let mut rows = DMatrix::from_column_slice(width, sample.len() / width, sample);
        let mean = rows.column_mean();
        rows.column_iter_mut().for_each(|mut row| row -= &mean);
        let SymmetricEigen { eigenvalues, eigenvectors } =
            (&rows * rows.transpose()).symmetric_eigen();
        let mut ranked: Vec<usize> = (0..width).collect();
        ranked.sort_by(|&a, &b| eigenvalues[b].total_cmp(&eigenvalues[a]));
        // Dealt to and fro, so that no group gets the greatest of every round.
        let groups = width / group;
        let dealt = (0..width).map(|at| {
            let (hand, round) = (at / group, at % group);
            ranked[round * groups + if round % 2 == 0 { hand } else { groups - 1 - hand }]
        });
        let axes = eigenvectors.select_columns(&dealt.collect::<Vec<_>>());
        Self { mean, onto_axes: axes.transpose() }
    }

    /// The direction of each row from the mean, as a column, and its distance.
    fn polar(&self, values: &[f32]) -> (DMatrix<f32>, Vec<f32>) {
        let width = self.mean.len();
        let mut rows = DMatrix::from_column_slice(width, values.len() / width, values);
        rows.column_iter_mut().for_each(|mut row| row -= &self.mean);
        let mut turned = &self.onto_axes * rows;
        let lengths = turned.column_iter_mut().map(|mut row| row.try_normalize_mut(0.0));
        let lengths = lengths.map(Option::unwrap_or_default).collect();
        (turned, lengths)
    }
}

/// The centroids of one group: for each of its axes, the value that each has there.
struct Book(Vec<[f32; CENTROIDS]>);

impl Book {
    /// Lloyd's algorithm, from evenly spread points.
    fn fit(points: &[&[f32]]) -> Self {
        let seeds = |axis| std::array::from_fn(|at| points[at * points.len() / CENTROIDS][axis]);
        let mut book = Self((0..points[0].len()).map(seeds).collect());
        for _ in 0..ROUNDS {
            let nearest: Vec<usize> = points.iter().map(|point| book.nearest(point)).collect();
            let mut counts = [0.0; CENTROIDS];
            for (point, &own) in points.iter().zip(&nearest) {
                counts[own] += 1.0;
                for (axis, value) in book.0.iter_mut().zip(*point) {
                    axis[own] += (value - axis[own]) / counts[own];
                }
            }
        }
        book
    }

    fn nearest(&self, point: &[f32]) -> usize {
        let mut distances = [0.0_f32; CENTROIDS];
        for (axis, value) in self.0.iter().zip(point) {
            for (distance, own) in distances.iter_mut().zip(axis) {
                *distance += (own - value) * (own - value);
            }
        }
        // Positive floats are ordered as their bits are, whose least the compiler finds with SIMD.
        let keyed = (0_i32..).zip(distances).map(|(at, far)| far.to_bits() as i32 & !0xFF | at);
        keyed.min().map_or(0, |key| key as usize & 0xFF)
    }

    fn rows(&self) -> impl Iterator<Item = f32> {
        (0..CENTROIDS).flat_map(|at| self.0.iter().map(move |axis| axis[at]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const WIDTH: usize = 16;

    /// The squared error of the decoded rows, as a share of the rows' spread about zero.
    fn loss(values: &[f32], group: usize) -> f32 {
        let codes = Codes::fit(values, WIDTH, group);
        assert!(codes.has_width(WIDTH) && codes.rows() * WIDTH == values.len());
        let decoded = (0..codes.rows()).flat_map(|row| codes.row(row));
        let errors = decoded.zip(values).map(|(decoded, value)| (decoded - value).powi(2));
        errors.sum::<f32>() / values.iter().map(|value| value * value).sum::<f32>()
    }

    fn rows(count: usize) -> impl Strategy<Value = Vec<f32>> {
        prop::collection::vec(-1.0_f32..1.0, count * WIDTH)
    }

    proptest! {
        #![proptest_config(crate::seeded(2))]

        #[test]
        fn rows_that_each_have_a_centroid_come_back_as_they_were(values in rows(100)) {
            prop_assert!(loss(&values, 8) < 0.001);
        }

        #[test]
        fn more_bytes_lose_less(values in rows(700)) {
            let [fine, coarse] = [4, 8].map(|group| loss(&values, group));
            prop_assert!(fine < 0.1 && fine < coarse && coarse < 0.3, "{fine} {coarse}");
        }
    }
}

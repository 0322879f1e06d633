//! Unit vectors in one byte a dimension.

use serde::{Deserialize, Serialize};
use wide::{i8x16, i16x8, i16x16, i32x4};

/// A matrix of unit rows, stored as int8 with one scale a row. A row of zeros stays zero.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Vectors {
    dimensions: usize,
    #[serde(with = "super::signed_bytes")]
    values: Vec<i8>,
    scales: Vec<f32>,
}

/// One row of [`Vectors`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Vector<'a> {
    pub(super) values: &'a [i8],
    pub(super) scale: f32,
}

impl Vectors {
    pub(crate) fn new(dimensions: usize) -> Self {
        Self { dimensions, ..Self::default() }
    }

    /// The directions of `rows`, which need not have unit length.
    pub fn from_rows(dimensions: usize, rows: impl IntoIterator<Item: AsRef<[f32]>>) -> Self {
        let mut vectors = Self::new(dimensions);
        rows.into_iter().for_each(|row| vectors.push(row.as_ref()));
        vectors
    }

    /// Adds the direction of `row`.
    pub(crate) fn push(&mut self, row: &[f32]) {
        assert_eq!(row.len(), self.dimensions, "rows must have equal dimensions");
        let peak = row.iter().fold(0.0f32, |peak, value| peak.max(value.abs()));
        let start = self.values.len();
        self.values.extend(row.iter().map(|value| (value / peak * 127.0).round() as i8));
        self.scales.push(unit_scale(&self.values[start..]));
    }

    /// The rows whose [`Self::values`] these are, if they make whole rows.
    pub fn from_values(dimensions: usize, values: Vec<i8>) -> Option<Self> {
        (dimensions > 0 && values.len().is_multiple_of(dimensions)).then(|| {
            let scales = values.chunks(dimensions).map(unit_scale).collect();
            Self { dimensions, values, scales }
        })
    }

    /// The integers of every row, which are enough to rebuild it.
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.scales.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.scales.is_empty()
    }

    /// The length of each row.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// One row.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, index: usize) -> Vector<'_> {
        let values = &self.values[index * self.dimensions..][..self.dimensions];
        Vector { values, scale: self.scales[index] }
    }

    /// The rows in order. Collect any of them to make new `Vectors`.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vector<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Extend<Vector<'a>> for Vectors {
    fn extend<I: IntoIterator<Item = Vector<'a>>>(&mut self, rows: I) {
        for row in rows {
            if self.is_empty() {
                self.dimensions = row.values.len();
            }
            assert_eq!(row.values.len(), self.dimensions, "rows must have equal dimensions");
            self.values.extend_from_slice(row.values);
            self.scales.push(row.scale);
        }
    }
}

impl<'a> FromIterator<Vector<'a>> for Vectors {
    fn from_iter<I: IntoIterator<Item = Vector<'a>>>(rows: I) -> Self {
        let mut vectors = Self::default();
        vectors.extend(rows);
        vectors
    }
}

impl Vector<'_> {
    /// The cosine with a vector from the same encoder.
    pub fn cosine(self, other: Vector<'_>) -> f32 {
        dot(self.values, other.values) as f32 * (self.scale * other.scale)
    }

    /// The components, at unit length.
    pub fn to_f32(self) -> Vec<f32> {
        self.values.iter().map(|&value| f32::from(value) * self.scale).collect()
    }
}

fn unit_scale(row: &[i8]) -> f32 {
    let length = (dot(row, row) as f32).sqrt();
    if length > 0.0 { length.recip() } else { 0.0 }
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    let widen =
        |bytes| -> [i16x8; 2] { bytemuck::cast(i16x16::from_i8x16(i8x16::from_array(bytes))) };
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let mut sums = i32x4::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        let (a, b) = (widen(a), widen(b));
        sums += a[0].dot(b[0]) + a[1].dot(b[1]);
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| i32::from(a) * i32::from(b));
    sums.reduce_add() + rest.sum::<i32>()
}

/// Stored bytes may be damaged, and the kernels rely on the lengths.
#[derive(Deserialize)]
struct Unchecked {
    dimensions: usize,
    #[serde(with = "super::signed_bytes")]
    values: Vec<i8>,
    scales: Vec<f32>,
}

impl TryFrom<Unchecked> for Vectors {
    type Error = &'static str;

    fn try_from(Unchecked { dimensions, values, scales }: Unchecked) -> Result<Self, Self::Error> {
        if dimensions.checked_mul(scales.len()) != Some(values.len()) {
            return Err("the vectors do not have their stated size");
        }
        Ok(Self { dimensions, values, scales })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn cosines_survive_rounding_and_transfer(pairs in vec((0.1..1_f32, -1.0..-0.1_f32), 1..70)) {
            let (a, b): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
            let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            let exact = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();

            let vectors = Vectors::from_rows(a.len(), [&a, &b]);
            prop_assert!((vectors.row(0).cosine(vectors.row(1)) - exact).abs() < 0.01);
            let rebuilt = Vectors::from_values(a.len(), vectors.values().to_vec());
            prop_assert_eq!(rebuilt, Some(vectors));
        }
    }
}

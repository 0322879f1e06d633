//! Matrix products in integers, a strip of tokens at a time.

use super::lanes::{Lanes, ROUNDER};
use super::simd::{MAX_ROWS, Simd};
use crate::compute::weights::Linear;

/// A strip's activations as small whole numbers: each is `step · integer + least`, with a `step`
/// and a `least` for each token.
pub struct Quantised<S: Simd> {
    simd: S,
    /// [`Simd::PER_LANE`] consecutive features in each lane.
    groups: Vec<[S::Integers; 2]>,
    step: Lanes<S>,
    least: Lanes<S>,
}

impl<S: Simd> Quantised<S> {
    pub fn new(simd: S) -> Self {
        let zero = Lanes::splat(simd, 0.0);
        Self { simd, groups: Vec::new(), step: zero, least: zero }
    }

    pub fn set(&mut self, strip: &[Lanes<S>]) {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                let (mut low, mut high) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 1e-12));
                for &[a, b] in strip.as_chunks().0 {
                    (low, high) = (low.min(a.min(b)), high.max(a.max(b)));
                }
                // Zero gets a level of its own: most of GELU's outputs are near it, and would
                // otherwise all be wrong in the same direction. That can cost one level.
                let per_unit = Lanes::splat(simd, f32::from(S::LEVELS) - 1.01) / (high - low);
                let rounder = Lanes::splat(simd, ROUNDER);
                let rounded_zero = (Lanes::splat(simd, 0.505) - low * per_unit) + rounder;
                self.step = Lanes::splat(simd, 1.0) / per_unit;
                self.least = (rounder - rounded_zero) * self.step;

                // The rounder's bits are shifted out of every feature but the first.
                let (bits, rounder_bits) = (32 / S::PER_LANE as u32, ROUNDER.to_bits());
                let excess = (0..32).step_by(bits as usize).map(|shift| rounder_bits << shift);
                let start = [simd.splat_integer(excess.fold(0, u32::wrapping_sub) as i32); 2];
                self.groups.resize(strip.len() / S::PER_LANE, start);
                for (group, features) in self.groups.iter_mut().zip(strip.chunks_exact(S::PER_LANE))
                {
                    let mut packed = start;
                    for (index, feature) in features.iter().enumerate() {
                        let [a, b] = feature.mul_add(per_unit, rounded_zero).halves;
                        let shift = index as u32 * bits;
                        packed[0] = simd.add_shifted(packed[0], simd.bits(a), shift);
                        packed[1] = simd.add_shifted(packed[1], simd.bits(b), shift);
                    }
                    *group = packed;
                }
            },
        );
    }
}

/// A [`Linear`] in the order in which its product reads it.
pub struct Packed<S> {
    simd: S,
    /// For each tile of [`Simd::ROWS`] rows, for each group of columns, a lane from each row.
    lanes: Vec<i32>,
    rows: Vec<Row>,
}

/// What turns a row's integer sum into its output.
struct Row {
    scale: f32,
    /// The sum of its integers.
    total: f32,
    bias: f32,
}

impl<S: Simd> Packed<S> {
    pub fn new(simd: S, linear: &Linear) -> Self {
        let matrix = &linear.weights;
        let groups = linear.inputs() / S::PER_LANE;
        let mut lanes = vec![0; linear.outputs() * groups];
        for row in 0..linear.outputs() {
            let tile = &mut lanes[row / S::ROWS * S::ROWS * groups..];
            let places = tile.chunks_exact_mut(S::ROWS);
            for (place, group) in places.zip(matrix.row(row).chunks_exact(S::PER_LANE)) {
                place[row % S::ROWS] = match *group {
                    [a, b] => bytemuck::cast([a, b].map(i16::from)),
                    _ => bytemuck::pod_read_unaligned(bytemuck::cast_slice(group)),
                };
            }
        }
        let row = |index| Row {
            scale: matrix.scales[index],
            total: matrix.row(index).iter().copied().map(i32::from).sum::<i32>() as f32,
            bias: linear.bias[index],
        };
        Self { simd, lanes, rows: (0..linear.outputs()).map(row).collect() }
    }

    pub fn inputs(&self) -> usize {
        self.lanes.len() / self.rows.len() * S::PER_LANE
    }

    pub fn outputs(&self) -> usize {
        self.rows.len()
    }

    /// Writes the outputs for one strip.
    pub fn apply(&self, input: &Quantised<S>, output: &mut [Lanes<S>]) {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                let tiles = self.lanes.chunks_exact(input.groups.len() * S::ROWS);
                let rows = self.rows.chunks_exact(S::ROWS).zip(output.chunks_exact_mut(S::ROWS));
                for (tile, (rows, output)) in tiles.zip(rows) {
                    let sums = tile_sums(simd, &input.groups, tile);
                    for index in 0..S::ROWS {
                        let ([a, b], row) = (sums[index], &rows[index]);
                        let sum = Lanes::new(simd, [simd.convert(a), simd.convert(b)]);
                        let offset = input.least * Lanes::splat(simd, row.total);
                        output[index] = sum
                            .mul_add(input.step, offset)
                            .mul_add(Lanes::splat(simd, row.scale), Lanes::splat(simd, row.bias));
                    }
                }
            },
        );
    }
}

/// The loop in which the encoder spends most of its time. The sums stay in registers.
#[inline(always)]
pub fn tile_sums<S: Simd>(
    simd: S,
    groups: &[[S::Integers; 2]],
    tile: &[i32],
) -> [[S::Integers; 2]; MAX_ROWS] {
    let mut sums = [[simd.splat_integer(0); 2]; MAX_ROWS];
    // As a constant, a browser would build this again for every product.
    let ones = std::hint::black_box(simd.splat_integer(0x0001_0001));
    // Unrolled, this loop makes a browser's compiler spill them.
    for (&[a, b], weights) in groups.iter().zip(tile.chunks_exact(S::ROWS)) {
        for row in 0..S::ROWS {
            let weight = simd.splat_integer(weights[row]);
            sums[row] =
                [simd.dot(sums[row][0], a, weight, ones), simd.dot(sums[row][1], b, weight, ones)];
        }
    }
    sums
}

//! Self-attention, with a query in each lane.

use std::ops::Range;

use super::lanes::Lanes;
use super::simd::{MAX_ROWS, Simd};

/// One attention head over one text.
pub struct Head<'a, S: Simd> {
    pub simd: S,
    /// The strips of the whole batch, each with every head's queries, then keys, then values.
    pub projections: &'a [Lanes<S>],
    /// The width of all heads together.
    pub width: usize,
    /// This head's part of that width.
    pub features: Range<usize>,
    /// The text's tokens within the batch.
    pub text: Range<usize>,
}

const QUERIES: usize = 0;
const KEYS: usize = 1;
const VALUES: usize = 2;

impl<S: Simd> Head<'_, S> {
    /// Writes the head's output for those tokens of a strip that belong to the text. `scores` has
    /// room for every token of the batch.
    pub fn attend(&self, strip: usize, scores: &mut [Lanes<S>], output: &mut [Lanes<S>]) {
        self.simd.run(
            #[inline(always)]
            || self.score(self.part(strip, QUERIES), scores),
        );
        let scale = self.simd.run(
            #[inline(always)]
            || softmax(self.simd, &mut scores[self.text.clone()]),
        );
        self.simd.run(
            #[inline(always)]
            || self.mix(scores, scale, self.lanes_in(strip), output),
        );
    }

    #[inline(always)]
    pub fn strips(&self) -> Range<usize> {
        self.text.start / Lanes::<S>::COUNT..self.text.end.div_ceil(Lanes::<S>::COUNT)
    }

    #[inline(always)]
    fn lanes_in(&self, strip: usize) -> Range<usize> {
        let first = strip * Lanes::<S>::COUNT;
        self.text.start.saturating_sub(first)..(self.text.end - first).min(Lanes::<S>::COUNT)
    }

    #[inline(always)]
    fn part(&self, strip: usize, part: usize) -> &[Lanes<S>] {
        &self.projections[(3 * strip + part) * self.width..][self.features.clone()]
    }

    /// The product of the queries with each key. Tiles of keys are aligned, so the first and last
    /// also score a few tokens of other texts, which nothing reads.
    #[inline(always)]
    fn score(&self, queries: &[Lanes<S>], scores: &mut [Lanes<S>]) {
        let tiles_in_strip = Lanes::<S>::COUNT / S::ROWS;
        for tile in self.text.start / S::ROWS..self.text.end.div_ceil(S::ROWS) {
            let (keys, lane) =
                (self.part(tile / tiles_in_strip, KEYS), tile % tiles_in_strip * S::ROWS);
            let mut sums = [Lanes::splat(self.simd, 0.0); MAX_ROWS];
            for (&query, key) in queries.iter().zip(keys) {
                let key = &key.tokens()[lane..][..S::ROWS];
                for row in 0..S::ROWS {
                    sums[row] = query.mul_add(Lanes::splat(self.simd, key[row]), sums[row]);
                }
            }
            scores[tile * S::ROWS..][..S::ROWS].copy_from_slice(&sums[..S::ROWS]);
        }
    }

    /// The sum of the values, weighted by `shares · scale`, into the given lanes of `output`.
    #[inline(always)]
    fn mix(
        &self,
        shares: &[Lanes<S>],
        scale: Lanes<S>,
        lanes: Range<usize>,
        output: &mut [Lanes<S>],
    ) {
        let mut inside = Lanes::splat(self.simd, 0.0);
        inside.tokens_mut()[lanes].fill(1.0);
        let (scale, outside) = (scale * inside, Lanes::splat(self.simd, 1.0) - inside);
        for (tile, output) in output.chunks_exact_mut(S::ROWS).enumerate() {
            let mut sums = [Lanes::splat(self.simd, 0.0); MAX_ROWS];
            for strip in self.strips() {
                let values = &self.part(strip, VALUES)[tile * S::ROWS..][..S::ROWS];
                let shares = &shares[strip * Lanes::<S>::COUNT..][..Lanes::<S>::COUNT];
                for lane in self.lanes_in(strip) {
                    for row in 0..S::ROWS {
                        let value = Lanes::splat(self.simd, values[row].tokens()[lane]);
                        sums[row] = shares[lane].mul_add(value, sums[row]);
                    }
                }
            }
            for row in 0..S::ROWS {
                output[row] = sums[row].mul_add(scale, output[row] * outside);
            }
        }
    }
}

/// Turns scores into shares, and returns the factor that makes them sum to one.
#[inline(always)]
fn softmax<S: Simd>(simd: S, scores: &mut [Lanes<S>]) -> Lanes<S> {
    let mut peak = scores[scores.len() - 1];
    for &[a, b] in scores.as_chunks().0 {
        peak = peak.max(a.max(b));
    }
    let mut total = Lanes::splat(simd, 0.0);
    for score in scores {
        *score = (*score - peak).exp2();
        total = total + *score;
    }
    Lanes::splat(simd, 1.0) / total
}

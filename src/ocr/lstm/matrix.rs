//! Matrices of int8 weights, and the activations that they multiply.

use bytemuck::cast;
use wide::{f32x16, i16x32, i32x16};

use super::file::{Reader, check, unusable};
use crate::diagnostic::Result;

/// The rows that are multiplied together.
pub const LANES: usize = 16;
/// The integer that stands for an activation of 1.
pub const ONE: f32 = 127.0;
/// The flags of a matrix that has int8 weights and `f64` scales.
const INTEGER_FORMAT: u8 = 0x81;

/// `weights · x + bias`.
pub struct Matrix {
    pub rows: usize,
    tiles: Vec<Tile>,
}

/// [`LANES`] rows. Those past the matrix's last give zero.
struct Tile {
    /// For each pair of columns, the two weights of each row.
    weights: Vec<i16x32>,
    bias: i32x16,
    scale: f32x16,
}

impl Matrix {
    pub fn read(reader: &mut Reader, inputs: usize) -> Result<Self> {
        if reader.byte()? & INTEGER_FORMAT != INTEGER_FORMAT {
            return Err(unusable("its weights are floating-point numbers, not integers"));
        }
        // The last column is the bias.
        let [rows, columns] = reader.numbers()?;
        let _filler = reader.byte()?;
        let values: &[i8] = bytemuck::cast_slice(reader.bytes(rows.saturating_mul(columns))?);
        // Some writers pad the scales to the width of their registers.
        let scales = reader.list()?;
        check(rows > 0 && columns.checked_sub(1) == Some(inputs) && scales.len() >= rows)?;

        let tiles = values.chunks(LANES * columns).zip(scales.chunks(LANES));
        let tiles = tiles.map(|(values, scales)| {
            let mut weights = vec![[[0_i16; 2]; LANES]; inputs.div_ceil(2)];
            let (mut bias, mut scale) = ([0; LANES], [0.0; LANES]);
            for (lane, row) in values.chunks(columns).enumerate() {
                for (column, &weight) in row[..inputs].iter().enumerate() {
                    weights[column / 2][lane][column % 2] = weight.into();
                }
                bias[lane] = i32::from(row[inputs]) * ONE as i32;
                scale[lane] = f64::from_le_bytes(scales[lane]) as f32 / ONE;
            }
            let weights = weights.into_iter().map(cast).collect();
            Tile { weights, bias: bias.into(), scale: scale.into() }
        });
        Ok(Self { rows, tiles: tiles.collect() })
    }

    /// The outputs, [`LANES`] at a time. `input` is padded to an even length.
    pub fn apply(&self, input: &[i16]) -> impl Iterator<Item = f32x16> {
        self.tiles.iter().map(|tile| {
            let mut sums = tile.bias;
            for (weights, &pair) in tile.weights.iter().zip(input.as_chunks::<2>().0) {
                sums += weights.dot(cast(i32x16::splat(cast(pair))));
            }
            sums.round_float() * tile.scale
        })
    }
}

/// Activations from -1 to 1, as the next matrix takes them.
#[inline]
pub fn quantise(activations: f32x16) -> [i16; LANES] {
    (activations * ONE).fast_round_int().to_array().map(|value| value as i16)
}

/// A Padé approximant. Its error of 1e-4 is far below that of [`quantise`].
#[inline]
pub fn tanh(x: f32x16) -> f32x16 {
    let x = x.fast_clamp(f32x16::splat(-4.97), f32x16::splat(4.97));
    let square = x * x;
    x * (((square + 378.0) * square + 17_325.0) * square + 135_135.0)
        / (((square * 28.0 + 3150.0) * square + 62_370.0) * square + 135_135.0)
}

#[inline]
pub fn sigmoid(x: f32x16) -> f32x16 {
    tanh(x * 0.5) * 0.5 + 0.5
}

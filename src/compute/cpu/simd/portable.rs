//! What every processor has.

use std::array::from_fn;

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{Simd, intrinsics};

/// Plain arrays, which the compiler vectorises for the target's baseline.
#[derive(Clone, Copy)]
pub struct Portable;

// SAFETY: `Floats` is an array of `f32`.
unsafe impl Simd for Portable {
    type Floats = [f32; 4];
    type Integers = [i32; 4];

    const NAME: &str = "portable SIMD";
    const ROWS: usize = 4;
    const PER_LANE: usize = 2;
    const LEVELS: u16 = 2047;

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    intrinsics! {
        splat(value: f32) -> [f32; 4] = [value; 4];
        add(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = from_fn(|i| a[i] + b[i]);
        sub(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = from_fn(|i| a[i] - b[i]);
        mul(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = from_fn(|i| a[i] * b[i]);
        div(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = from_fn(|i| a[i] / b[i]);
        min(a: [f32; 4], b: [f32; 4]) -> [f32; 4] =
            from_fn(|i| if a[i] < b[i] { a[i] } else { b[i] });
        max(a: [f32; 4], b: [f32; 4]) -> [f32; 4] =
            from_fn(|i| if a[i] > b[i] { a[i] } else { b[i] });
        sqrt(a: [f32; 4]) -> [f32; 4] = a.map(f32::sqrt);
        mul_add(a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] =
            from_fn(|i| a[i] * b[i] + c[i]);
        bits(a: [f32; 4]) -> [i32; 4] = cast(a);
        with_bits(a: [i32; 4]) -> [f32; 4] = cast(a);
        convert(a: [i32; 4]) -> [f32; 4] = a.map(|lane| lane as f32);
        splat_integer(value: i32) -> [i32; 4] = [value; 4];
        add_shifted(a: [i32; 4], b: [i32; 4], shift: u32) -> [i32; 4] =
            from_fn(|i| a[i].wrapping_add(b[i] << shift));
        dot(sums: [i32; 4], activations: [i32; 4], weights: [i32; 4], _ones: [i32; 4]) -> [i32; 4] =
            (i32x4::from_array(sums) + cast::<_, i16x8>(activations).dot(cast(weights))).to_array();
    }
}

//! WebAssembly's SIMD.

use std::arch::wasm32::*;

use super::{Simd, intrinsics};

/// A module with a relaxed instruction does not load where they are unknown, so this is decided
/// when building, and the page chooses between two builds.
const RELAXED: bool = cfg!(feature = "relaxed-simd");

/// simd128, and relaxed SIMD in the build that has it. The `FUSED` dot product is one instruction
/// on recent processors. On others, browsers make a slower job of it than we do in steps.
#[derive(Clone, Copy)]
pub struct Wasm<const FUSED: bool>;

// SAFETY: `v128` is sixteen plain bytes.
unsafe impl<const FUSED: bool> Simd for Wasm<FUSED> {
    type Floats = v128;
    type Integers = v128;

    const NAME: &str = if RELAXED { "relaxed SIMD" } else { "simd128" };
    const ROWS: usize = 4;
    const PER_LANE: usize = if RELAXED { 4 } else { 2 };
    const LEVELS: u16 = if RELAXED { 127 } else { 2047 };

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[cfg_attr(feature = "relaxed-simd", target_feature(enable = "relaxed-simd"))]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        enabled(kernel)
    }

    intrinsics! {
        splat(value: f32) -> v128 = f32x4_splat(value);
        add(a: v128, b: v128) -> v128 = f32x4_add(a, b);
        sub(a: v128, b: v128) -> v128 = f32x4_sub(a, b);
        mul(a: v128, b: v128) -> v128 = f32x4_mul(a, b);
        div(a: v128, b: v128) -> v128 = f32x4_div(a, b);
        min(a: v128, b: v128) -> v128 = f32x4_pmin(a, b);
        max(a: v128, b: v128) -> v128 = f32x4_pmax(a, b);
        sqrt(a: v128) -> v128 = f32x4_sqrt(a);
        mul_add(a: v128, b: v128, c: v128) -> v128 =
            if RELAXED { f32x4_relaxed_madd(a, b, c) } else { f32x4_add(f32x4_mul(a, b), c) };
        bits(a: v128) -> v128 = a;
        with_bits(a: v128) -> v128 = a;
        convert(a: v128) -> v128 = f32x4_convert_i32x4(a);
        splat_integer(value: i32) -> v128 = i32x4_splat(value);
        add_shifted(a: v128, b: v128, shift: u32) -> v128 = i32x4_add(a, i32x4_shl(b, shift));
    }

    #[inline(always)]
    fn dot(self, sums: v128, activations: v128, weights: v128, ones: v128) -> v128 {
        match (RELAXED, FUSED) {
            (true, true) => i32x4_relaxed_dot_i8x16_i7x16_add(weights, activations, sums),
            (true, false) => {
                let pairs = i16x8_relaxed_dot_i8x16_i7x16(weights, activations);
                i32x4_add(sums, i32x4_dot_i16x8(pairs, ones))
            }
            (false, _) => i32x4_add(sums, i32x4_dot_i16x8(activations, weights)),
        }
    }
}

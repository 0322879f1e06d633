//! Arm's Neon.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::{Simd, intrinsics};

/// Neon with its int8 dot product.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("dotprod").then_some(Self(()))
    }
}

// SAFETY: `float32x4_t` is four `f32`.
unsafe impl Simd for Neon {
    type Floats = float32x4_t;
    type Integers = int32x4_t;

    const NAME: &str = "Neon";
    const ROWS: usize = 8;
    const PER_LANE: usize = 4;
    const LEVELS: u16 = 127;

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "dotprod")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found this feature.
        unsafe { enabled(kernel) }
    }

    intrinsics! {
        splat(value: f32) -> float32x4_t = vdupq_n_f32(value);
        add(a: float32x4_t, b: float32x4_t) -> float32x4_t = vaddq_f32(a, b);
        sub(a: float32x4_t, b: float32x4_t) -> float32x4_t = vsubq_f32(a, b);
        mul(a: float32x4_t, b: float32x4_t) -> float32x4_t = vmulq_f32(a, b);
        div(a: float32x4_t, b: float32x4_t) -> float32x4_t = vdivq_f32(a, b);
        min(a: float32x4_t, b: float32x4_t) -> float32x4_t = vminq_f32(a, b);
        max(a: float32x4_t, b: float32x4_t) -> float32x4_t = vmaxq_f32(a, b);
        sqrt(a: float32x4_t) -> float32x4_t = vsqrtq_f32(a);
        mul_add(a: float32x4_t, b: float32x4_t, c: float32x4_t) -> float32x4_t =
            vfmaq_f32(c, a, b);
        bits(a: float32x4_t) -> int32x4_t = vreinterpretq_s32_f32(a);
        with_bits(a: int32x4_t) -> float32x4_t = vreinterpretq_f32_s32(a);
        convert(a: int32x4_t) -> float32x4_t = vcvtq_f32_s32(a);
        splat_integer(value: i32) -> int32x4_t = vdupq_n_s32(value);
        add_shifted(a: int32x4_t, b: int32x4_t, shift: u32) -> int32x4_t =
            vaddq_s32(a, vshlq_s32(b, vdupq_n_s32(shift as i32)));
        dot(sums: int32x4_t, activations: int32x4_t, weights: int32x4_t, _ones: int32x4_t) -> int32x4_t =
            signed_dot(sums, activations, weights);
    }
}

/// `vdotq_s32`, which stable Rust lacks.
#[inline]
#[target_feature(enable = "dotprod")]
fn signed_dot(mut sums: int32x4_t, a: int32x4_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: the instruction touches only these three registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b", inout(vreg) sums, in(vreg) a, in(vreg) b,
            options(pure, nomem, nostack),
        );
    }
    sums
}

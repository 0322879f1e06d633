//! AVX-512 and AVX2.

use std::arch::x86_64::*;

use super::{Simd, intrinsics};

/// AVX-512 with its int8 dot product.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni"))
            .then_some(Self(()))
    }
}

// SAFETY: `__m512` is sixteen `f32`.
unsafe impl Simd for Avx512 {
    type Floats = __m512;
    type Integers = __m512i;

    const NAME: &str = "AVX-512 VNNI";
    const ROWS: usize = 8;
    const PER_LANE: usize = 4;
    const LEVELS: u16 = 255;

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vnni")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(kernel) }
    }

    intrinsics! {
        splat(value: f32) -> __m512 = _mm512_set1_ps(value);
        add(a: __m512, b: __m512) -> __m512 = _mm512_add_ps(a, b);
        sub(a: __m512, b: __m512) -> __m512 = _mm512_sub_ps(a, b);
        mul(a: __m512, b: __m512) -> __m512 = _mm512_mul_ps(a, b);
        div(a: __m512, b: __m512) -> __m512 = _mm512_div_ps(a, b);
        min(a: __m512, b: __m512) -> __m512 = _mm512_min_ps(a, b);
        max(a: __m512, b: __m512) -> __m512 = _mm512_max_ps(a, b);
        sqrt(a: __m512) -> __m512 = _mm512_sqrt_ps(a);
        mul_add(a: __m512, b: __m512, c: __m512) -> __m512 = _mm512_fmadd_ps(a, b, c);
        bits(a: __m512) -> __m512i = _mm512_castps_si512(a);
        with_bits(a: __m512i) -> __m512 = _mm512_castsi512_ps(a);
        convert(a: __m512i) -> __m512 = _mm512_cvtepi32_ps(a);
        splat_integer(value: i32) -> __m512i = _mm512_set1_epi32(value);
        add_shifted(a: __m512i, b: __m512i, shift: u32) -> __m512i =
            _mm512_add_epi32(a, _mm512_sllv_epi32(b, _mm512_set1_epi32(shift as i32)));
        dot(sums: __m512i, activations: __m512i, weights: __m512i, _ones: __m512i) -> __m512i =
            _mm512_dpbusd_epi32(sums, activations, weights);
    }
}

/// AVX2, with or without the int8 dot product of AVX-VNNI.
#[derive(Clone, Copy)]
pub struct Avx2<const VNNI: bool>(());

impl<const VNNI: bool> Avx2<VNNI> {
    pub fn detect() -> Option<Self> {
        let base = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        (base && (!VNNI || is_x86_feature_detected!("avxvnni"))).then_some(Self(()))
    }
}

// SAFETY: `__m256` is eight `f32`.
unsafe impl<const VNNI: bool> Simd for Avx2<VNNI> {
    type Floats = __m256;
    type Integers = __m256i;

    const NAME: &str = if VNNI { "AVX-VNNI" } else { "AVX2" };
    const ROWS: usize = 4;
    const PER_LANE: usize = 4;
    // Without VNNI, pairs of products are summed in 16 bits, where larger ones would saturate.
    const LEVELS: u16 = if VNNI { 255 } else { 129 };

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma")]
        fn plain<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[target_feature(enable = "avx2,fma,avxvnni")]
        fn with_vnni<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found these features.
        unsafe { if VNNI { with_vnni(kernel) } else { plain(kernel) } }
    }

    intrinsics! {
        splat(value: f32) -> __m256 = _mm256_set1_ps(value);
        add(a: __m256, b: __m256) -> __m256 = _mm256_add_ps(a, b);
        sub(a: __m256, b: __m256) -> __m256 = _mm256_sub_ps(a, b);
        mul(a: __m256, b: __m256) -> __m256 = _mm256_mul_ps(a, b);
        div(a: __m256, b: __m256) -> __m256 = _mm256_div_ps(a, b);
        min(a: __m256, b: __m256) -> __m256 = _mm256_min_ps(a, b);
        max(a: __m256, b: __m256) -> __m256 = _mm256_max_ps(a, b);
        sqrt(a: __m256) -> __m256 = _mm256_sqrt_ps(a);
        mul_add(a: __m256, b: __m256, c: __m256) -> __m256 = _mm256_fmadd_ps(a, b, c);
        bits(a: __m256) -> __m256i = _mm256_castps_si256(a);
        with_bits(a: __m256i) -> __m256 = _mm256_castsi256_ps(a);
        convert(a: __m256i) -> __m256 = _mm256_cvtepi32_ps(a);
        splat_integer(value: i32) -> __m256i = _mm256_set1_epi32(value);
        add_shifted(a: __m256i, b: __m256i, shift: u32) -> __m256i =
            _mm256_add_epi32(a, _mm256_sllv_epi32(b, _mm256_set1_epi32(shift as i32)));
        dot(sums: __m256i, activations: __m256i, weights: __m256i, ones: __m256i) -> __m256i =
            if VNNI {
                _mm256_dpbusd_avx_epi32(sums, activations, weights)
            } else {
                let pairs = _mm256_maddubs_epi16(activations, weights);
                _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, ones))
            };
    }
}

//! One feature of several consecutive tokens, a token in each lane.
//!
//! With tokens in the lanes, every sum, maximum and norm runs down a column of registers, and no
//! kernel ever shuffles or reduces within one. A *strip* is a slice of [`Lanes`], one for each
//! feature of the same tokens.

use std::f32::consts::LOG2_E;
use std::ops::{Add, Div, Mul, Sub};
use std::slice;

use super::simd::Simd;
use crate::compute::network::Activation;

/// Adding this to a small number rounds it, and leaves the integer in the low bits of the sum.
pub const ROUNDER: f32 = (3 << 22) as f32;

/// Two registers, so that each value that is loaded to multiply them is used twice.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    simd: S,
    pub halves: [S::Floats; 2],
}

/// Applies an operation of [`Simd`] to both halves.
macro_rules! each_half {
    ($method:ident, $first:expr $(, $other:expr)*) => {
        Lanes::new($first.simd, [
            $first.simd.$method($first.halves[0] $(, $other.halves[0])*),
            $first.simd.$method($first.halves[1] $(, $other.halves[1])*),
        ])
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_half!($method, self, other)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Lanes<S> {
    /// The number of tokens.
    pub const COUNT: usize = size_of::<[S::Floats; 2]>() / size_of::<f32>();

    #[inline(always)]
    pub fn new(simd: S, halves: [S::Floats; 2]) -> Self {
        Self { simd, halves }
    }

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self::new(simd, [simd.splat(value); 2])
    }

    /// The first [`Self::COUNT`] values.
    #[inline(always)]
    pub fn load(simd: S, values: &[f32]) -> Self {
        let halves = values[..Self::COUNT].as_ptr().cast::<S::Floats>();
        // SAFETY: `Simd` promises that two halves are `COUNT` values of `f32`, with any bits. Copied
        // as a slice, they would pass through the stack in WASM.
        Self::new(simd, unsafe { [halves.read_unaligned(), halves.add(1).read_unaligned()] })
    }

    #[inline(always)]
    pub fn store(self, values: &mut [f32]) {
        let halves = values[..Self::COUNT].as_mut_ptr().cast::<S::Floats>();
        // SAFETY: as above.
        unsafe {
            halves.write_unaligned(self.halves[0]);
            halves.add(1).write_unaligned(self.halves[1]);
        }
    }

    #[inline(always)]
    pub fn tokens(&self) -> &[f32] {
        // SAFETY: `Simd` promises that the halves are `COUNT` values of `f32`.
        unsafe { slice::from_raw_parts(self.halves.as_ptr().cast(), Self::COUNT) }
    }

    #[inline(always)]
    pub fn tokens_mut(&mut self) -> &mut [f32] {
        // SAFETY: as above, and any bits are valid for them.
        unsafe { slice::from_raw_parts_mut(self.halves.as_mut_ptr().cast(), Self::COUNT) }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        each_half!(min, self, other)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        each_half!(max, self, other)
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        each_half!(sqrt, self)
    }

    /// `self · factor + addend`.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        each_half!(mul_add, self, factor, addend)
    }

    /// `2^self` for `self ≤ 60`, within a ten-thousandth. It stops far above the subnormal
    /// numbers, on which arithmetic is very slow.
    #[inline(always)]
    pub fn exp2(self) -> Self {
        let simd = self.simd;
        let rounder = Self::splat(simd, ROUNDER);
        let exponent = self.max(Self::splat(simd, -60.0));
        let whole = exponent + rounder;
        let fraction = exponent - (whole - rounder);
        let mut power = fraction.polynomial([0.055_171_87, 0.242_611_64, 0.693_261, 0.999_928_04]);
        for half in 0..2 {
            let (mantissa, whole) = (simd.bits(power.halves[half]), simd.bits(whole.halves[half]));
            power.halves[half] = simd.with_bits(simd.add_shifted(mantissa, whole, 23));
        }
        power
    }

    #[inline(always)]
    pub fn activated(self, activation: Activation) -> Self {
        let simd = self.simd;
        match activation {
            Activation::None => self,
            Activation::Relu => self.max(Self::splat(simd, 0.0)),
            Activation::Gelu => self.gelu(),
            Activation::Silu => {
                let exponent = (self * Self::splat(simd, -LOG2_E)).min(Self::splat(simd, 60.0));
                self / (exponent.exp2() + Self::splat(simd, 1.0))
            }
        }
    }

    /// `x · Φ(x)`, within 0.0006, by a minimax polynomial that reaches 0 and 1 at `∓LIMIT`.
    #[inline(always)]
    fn gelu(self) -> Self {
        const LIMIT: f32 = 3.75;
        const ODD_TERMS: [f32; 6] = [
            -4.671_701_5e-7,
            2.602_234e-5,
            -6.054_076_5e-4,
            7.773_27e-3,
            -0.062_386_634,
            0.396_305_85,
        ];
        let simd = self.simd;
        let x = self.max(Self::splat(simd, -LIMIT));
        let bounded = x.min(Self::splat(simd, LIMIT));
        x * (bounded * bounded).polynomial(ODD_TERMS).mul_add(bounded, Self::splat(simd, 0.5))
    }

    /// The highest power comes first.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: [f32; N]) -> Self {
        let mut sum = Self::splat(self.simd, coefficients[0]);
        for &coefficient in &coefficients[1..] {
            sum = sum.mul_add(self, Self::splat(self.simd, coefficient));
        }
        sum
    }
}

//! The few vector operations that the models need, for each instruction set.

#[cfg(target_arch = "aarch64")]
pub mod arm;
#[cfg(not(target_family = "wasm"))]
pub mod portable;
#[cfg(target_family = "wasm")]
pub mod wasm;
#[cfg(target_arch = "x86_64")]
pub mod x86;

/// The greatest [`Simd::ROWS`].
pub const MAX_ROWS: usize = 8;

/// An instruction set. A value proves that the processor has it.
///
/// # Safety
/// `Floats` must be laid out as a run of `f32`, with every bit pattern valid.
pub unsafe trait Simd: Copy + Send + Sync + 'static {
    /// A register of `f32`.
    type Floats: Copy;
    /// A register of as many `i32`.
    type Integers: Copy;

    const NAME: &str;
    /// The rows in a tile of a matrix product. Each takes two registers for its sums.
    const ROWS: usize;
    /// How many integers [`Self::dot`] finds in a lane: four of 8 bits or two of 16.
    const PER_LANE: usize;
    /// The greatest activation that [`Self::dot`] takes. The least is zero.
    const LEVELS: u16;

    /// Runs a kernel in a function of its own, compiled for this instruction set. Browsers
    /// optimise a function only between calls, so a kernel should be short and called often.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn splat(self, value: f32) -> Self::Floats;
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn div(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sqrt(self, a: Self::Floats) -> Self::Floats;
    /// `a · b + c`, fused where that is faster.
    fn mul_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;

    fn bits(self, a: Self::Floats) -> Self::Integers;
    fn with_bits(self, a: Self::Integers) -> Self::Floats;
    fn convert(self, a: Self::Integers) -> Self::Floats;

    fn splat_integer(self, value: i32) -> Self::Integers;
    /// `a + (b << shift)`, wrapping.
    fn add_shifted(self, a: Self::Integers, b: Self::Integers, shift: u32) -> Self::Integers;
    /// Adds to each lane of `sums` the dot product of the integers packed in that lane. `ones`
    /// has a one in every 16 bits, for the instruction sets that take two steps.
    fn dot(
        self,
        sums: Self::Integers,
        activations: Self::Integers,
        weights: Self::Integers,
        ones: Self::Integers,
    ) -> Self::Integers;
}

/// Implements methods of [`Simd`] as one expression of intrinsics each.
macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some instruction sets are always there")]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists, so the processor has these instructions.
            unsafe { $body }
        }
    )*};
}
use intrinsics;

//! Times the two ways of a relaxed dot product, since WebAssembly cannot ask for the processor's
//! features. Both give the same integers, so only speed depends on the outcome.

use std::hint::black_box;
use std::sync::LazyLock;

use super::linear::tile_sums;
use super::simd::Simd;
use super::simd::wasm::Wasm;

const ROUNDS: usize = 5;
const ROUND_MILLISECONDS: f64 = 6.0;
const GROUPS: usize = 512;

pub fn steps_are_faster() -> bool {
    static OUTCOME: LazyLock<bool> = LazyLock::new(|| {
        // The best of several rounds, since the first run before the browser has optimised them.
        let rounds = (0..ROUNDS).map(|_| (tiles(Wasm::<false>), tiles(Wasm::<true>)));
        let (in_steps, fused) = rounds.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        in_steps > fused
    });
    *OUTCOME
}

/// How many tiles are multiplied in one round.
fn tiles<S: Simd>(simd: S) -> usize {
    let (groups, tile) = (vec![[simd.splat_integer(1); 2]; GROUPS], vec![1; GROUPS * S::ROWS]);
    let end = js_sys::Date::now() + ROUND_MILLISECONDS;
    let multiply = || {
        black_box(simd.run(
            #[inline(always)]
            || tile_sums(simd, black_box(&groups), black_box(&tile)),
        ))
    };
    std::iter::repeat_with(multiply).take_while(|_| js_sys::Date::now() < end).count()
}

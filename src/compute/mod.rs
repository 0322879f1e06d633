//! Numeric kernels, on the CPU or the GPU.

#[cfg(feature = "full")]
mod backend;
#[cfg(feature = "full")]
mod bert;
#[cfg(any(test, feature = "kernel-checks"))]
pub mod checks;
#[cfg(feature = "full")]
mod codes;
#[cfg(feature = "full")]
mod cpu;
#[cfg(feature = "full")]
mod gpu;
mod neighbours;
#[cfg(feature = "full")]
pub mod network;
mod pairs;
#[cfg(feature = "full")]
mod planes;
mod signed_bytes;
mod solvers;
mod vectors;
#[cfg(feature = "full")]
pub mod weights;

#[cfg(feature = "full")]
pub use self::backend::{Backend, Preference};
#[cfg(feature = "full")]
pub use self::bert::Bert;
#[cfg(feature = "full")]
pub use self::codes::Codes;
#[cfg(feature = "full")]
pub use self::cpu::See;
pub use self::neighbours::Neighbour;
pub use self::pairs::{Pair, Reading, Skill};
#[cfg(feature = "full")]
pub use self::planes::Planes;
#[cfg(not(feature = "full"))]
pub use self::solvers::Backend;
pub use self::vectors::{Vector, Vectors};

/// Maps on every core natively. In the browser, each core has a worker of its own instead.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(not(target_family = "wasm"))]
    use rayon::prelude::*;
    #[cfg(not(target_family = "wasm"))]
    let items = items.par_iter();
    #[cfg(target_family = "wasm")]
    let items = items.iter();
    items.map(map).collect()
}

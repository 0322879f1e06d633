//! Numeric kernels, on the CPU or the GPU.

mod backend;
mod bert;
#[cfg(any(test, feature = "kernel-checks"))]
pub mod checks;
mod cpu;
mod gpu;
mod neighbours;
mod signed_bytes;
mod vectors;
pub mod weights;

pub use self::backend::{Backend, Preference};
pub use self::bert::Bert;
pub use self::neighbours::Neighbour;
pub use self::vectors::{Vector, Vectors};

/// Maps on every core natively. In the browser, each core has a worker of its own instead.
fn in_parallel<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(not(target_family = "wasm"))]
    use rayon::prelude::*;
    #[cfg(not(target_family = "wasm"))]
    let items = items.par_iter();
    #[cfg(target_family = "wasm")]
    let items = items.iter();
    items.map(map).collect()
}

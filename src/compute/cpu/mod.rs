//! The models on the CPU: one set of kernels, compiled for each instruction set.

mod attention;
mod forward;
mod lanes;
mod linear;
mod network;
mod simd;
#[cfg(all(target_family = "wasm", feature = "relaxed-simd"))]
mod trial;

use self::simd::Simd;
use super::network::Network;
use super::planes::Planes;
use super::weights::Weights;

/// An instruction set that this processor has.
pub trait InstructionSet: Sync {
    fn name(&self) -> &'static str;

    /// Packs the model's matrices for it.
    fn prepare(&self, weights: &Weights) -> Box<dyn Forward>;
    fn prepare_network(&self, network: Network) -> Box<dyn See>;
}

/// A network that is ready to run.
pub trait See: Send + Sync {
    /// What it makes of a picture, which has at least one pixel.
    fn see(&self, picture: Planes) -> Planes;
}

pub trait Forward: Send + Sync {
    /// A row for each text, given the weights that were prepared. No text may be empty.
    fn forward(&self, weights: &Weights, texts: &[Vec<u32>]) -> Vec<f32>;
}

impl<S: Simd> InstructionSet for S {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn prepare(&self, weights: &Weights) -> Box<dyn Forward> {
        Box::new(forward::Model::new(*self, weights))
    }

    fn prepare_network(&self, network: Network) -> Box<dyn See> {
        Box::new(network::Model::new(*self, network))
    }
}

/// Every instruction set here, the fastest first.
pub fn available() -> impl Iterator<Item = Box<dyn InstructionSet>> {
    fn boxed(simd: impl Simd) -> Box<dyn InstructionSet> {
        Box::new(simd)
    }
    let candidates = [
        #[cfg(target_arch = "x86_64")]
        simd::x86::Avx512::detect().map(boxed),
        #[cfg(target_arch = "x86_64")]
        simd::x86::Avx2::<true>::detect().map(boxed),
        #[cfg(target_arch = "x86_64")]
        simd::x86::Avx2::<false>::detect().map(boxed),
        #[cfg(target_arch = "aarch64")]
        simd::arm::Neon::detect().map(boxed),
        #[cfg(all(target_family = "wasm", feature = "relaxed-simd"))]
        trial::steps_are_faster().then(|| boxed(simd::wasm::Wasm::<false>)),
        #[cfg(target_family = "wasm")]
        Some(boxed(simd::wasm::Wasm::<true>)),
        #[cfg(not(target_family = "wasm"))]
        Some(boxed(simd::portable::Portable)),
    ];
    candidates.into_iter().flatten()
}

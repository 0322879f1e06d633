//! Every kernel against a plain reference, at the edges of its tiles. `cargo test` runs these
//! natively, and a build with the `kernel-checks` feature lets a browser run them.

mod encoder;
mod network;
mod reference;
mod solvers;

use self::encoder::*;
use self::network::*;
use self::solvers::*;
use super::{Backend, Preference};

macro_rules! checks {
    ($($name:ident,)*) => {
        /// What [`run`] takes.
        #[cfg(feature = "kernel-checks")]
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];

        /// Panics if the check fails.
        #[cfg(feature = "kernel-checks")]
        pub async fn run(name: &str) {
            match name {
                $(stringify!($name) => $name().await,)*
                _ => panic!("there is no check named {name}"),
            }
        }

        #[cfg(test)]
        mod tests {$(
            #[test]
            fn $name() {
                pollster::block_on(super::$name());
            }
        )*}
    };
}

checks! {
    every_instruction_set_matches_the_reference,
    a_vector_does_not_depend_on_its_batch,
    every_operation_of_a_network_matches_its_formula,
    smaller_inputs_are_enlarged,
    the_gpu_matches_the_reference,
    many_batches_keep_their_order,
    the_cpu_takes_over_from_a_lost_device,
    auto_drops_a_gpu_that_the_cpu_outruns,
    refuses_tokens_and_weights_that_do_not_fit,
    gpu_cosines_equal_the_cpus,
    gpu_neighbours_equal_the_cpus,
    gpu_propagation_matches_the_cpus,
    gpu_replicator_matches_the_cpus,
    each_solver_outlives_a_lost_device,
    auto_leaves_a_software_adapter_alone,
}

/// The same numbers on every run and every target.
struct Random(u64);

impl Random {
    fn new() -> Self {
        Self(7)
    }

    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 32) as u32
    }

    fn below(&mut self, end: usize) -> u32 {
        self.next() % end as u32
    }

    /// Spread evenly over `centre ± spread`.
    fn floats(&mut self, count: usize, centre: f32, spread: f32) -> Vec<f32> {
        let float = |_| centre + spread * (self.next() as i32 as f32 / i32::MAX as f32);
        (0..count).map(float).collect()
    }
}

async fn forced_gpu() -> Backend {
    let backend = Backend::select(Preference::Gpu).await;
    assert!(backend.is_gpu(), "this needs a GPU, or a software one such as mesa-vulkan-drivers");
    backend
}

async fn auto_leaves_a_software_adapter_alone() {
    let is_software = forced_gpu().await.describe().contains("in software");
    let auto = Backend::select(Preference::Auto).await;
    assert_eq!(auto.is_gpu(), !is_software);
    assert_eq!(auto.warning(), None);
}

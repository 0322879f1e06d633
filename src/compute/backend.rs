//! Which processor does each piece of work.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::cpu;
use super::gpu::Gpu;
use super::network::Network;
use crate::diagnostic::{Code, Warning};

/// Which back end the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    /// A hardware GPU for work that is large enough to gain from it, otherwise the CPU.
    #[default]
    Auto,
    /// The CPU alone.
    Cpu,
    /// The GPU for every kernel, even through a software adapter.
    Gpu,
}

/// Where kernels run. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Backend {
    pub(super) preference: Preference,
    /// Other workers that would share the encoder's work if it ran on the CPU.
    pub(super) spare_workers: u32,
    /// Under `auto`, whether the GPU encoded faster than the CPU, once both have been timed.
    pub(super) gpu_is_faster: Arc<OnceLock<bool>>,
    /// The position of the CPU's instruction set among those available.
    instruction_set: usize,
    gpu: Option<Arc<Gpu>>,
}

impl Backend {
    /// The CPU alone.
    pub fn cpu() -> Self {
        Self { preference: Preference::Cpu, ..Self::default() }
    }

    /// The CPU under each instruction set that it has, the fastest first.
    pub fn every_cpu() -> impl Iterator<Item = Self> {
        (0..cpu::available().count()).map(|instruction_set| Self { instruction_set, ..Self::cpu() })
    }

    /// The CPU under the instructions that every one has.
    pub(crate) fn portable() -> Self {
        Self::every_cpu().last().unwrap_or_else(Self::cpu)
    }

    /// The best back end that this machine has for the preference.
    pub async fn select(preference: Preference) -> Self {
        let gpu = match preference {
            Preference::Cpu => None,
            Preference::Auto | Preference::Gpu => Gpu::open(preference == Preference::Gpu).await,
        };
        Self { preference, gpu: gpu.map(Arc::new), ..Self::default() }
    }

    /// Makes `auto` compare the GPU with this many copies of the encoder on the CPU.
    #[must_use]
    pub fn against_workers(self, workers: u32) -> Self {
        Self { spare_workers: workers.saturating_sub(1), ..self }
    }

    /// Whether large work goes to a GPU.
    pub fn is_gpu(&self) -> bool {
        self.gpu(true).is_some()
    }

    /// The processor that large work goes to, for people.
    pub fn describe(&self) -> String {
        match self.gpu(true) {
            Some(gpu) => format!("GPU ({})", gpu.name),
            None => format!("CPU ({})", self.instruction_set().name()),
        }
    }

    /// The names of the kernels that the GPU has been given so far, in alphabetical order.
    pub fn gpu_kernels(&self) -> Vec<&'static str> {
        self.gpu.as_deref().map(Gpu::kernels).unwrap_or_default()
    }

    /// Why the CPU is doing work that was meant for the GPU, if it is.
    pub fn warning(&self) -> Option<Warning> {
        let message = match (&self.gpu, self.preference) {
            (Some(gpu), _) => {
                let reason = gpu.fault()?.split_whitespace().collect::<Vec<_>>().join(" ");
                format!("The GPU failed ({reason}), so the CPU has taken over.")
            }
            (None, Preference::Gpu) => "No GPU is available, so the CPU is used.".to_owned(),
            (None, _) => return None,
        };
        Some(Warning::new(Code::Gpu, message))
    }

    /// Readies a convolutional network. These run on the CPU alone.
    pub(crate) fn prepare(&self, network: Network) -> Box<dyn cpu::See> {
        self.instruction_set().prepare_network(network)
    }

    pub(super) fn instruction_set(&self) -> Box<dyn cpu::InstructionSet> {
        cpu::available().nth(self.instruction_set).expect("every target has a baseline")
    }

    /// The GPU, if it works and this work should go to it.
    pub(super) fn gpu(&self, is_large: bool) -> Option<&Gpu> {
        let gains = is_large && self.gpu_is_faster.get() != Some(&false);
        let wanted = gains || self.preference == Preference::Gpu;
        self.gpu.as_deref().filter(|gpu| wanted && gpu.fault().is_none())
    }
}

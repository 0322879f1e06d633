//! The kernels in WGSL, natively and on WebGPU, within WebGPU's default limits.
//!
//! Every operation returns `None` if the device fails, and the caller repeats it on the CPU.

mod bert;
mod iterate;
mod job;
mod vectors;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;
use wgpu::{Buffer, BufferUsages, ComputePipeline};

pub use self::bert::Model;

/// A shader's name and text.
#[derive(Clone, Copy)]
struct Shader(&'static str, &'static str);

/// The shader in the files of these names.
macro_rules! shader {
    ($($name:literal),+) => {
        super::Shader([$($name),+][0], concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),+))
    };
}
use shader;

#[derive(Debug)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub name: String,
    /// The first failure, after which the device is not used again.
    fault: Arc<OnceLock<String>>,
    pipelines: Mutex<BTreeMap<(&'static str, String), ComputePipeline>>,
}

impl Gpu {
    /// The fastest device, if there is one.
    pub async fn open(allow_software: bool) -> Option<Self> {
        #[cfg(target_family = "wasm")]
        if !wgpu::util::is_browser_webgpu_supported().await {
            return None;
        }
        #[cfg(target_os = "linux")]
        if !allow_software && !has_device_file() {
            return None;
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.ok()?;
        let info = adapter.get_info();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        if software && !allow_software {
            return None;
        }
        let (device, queue) = adapter.request_device(&Default::default()).await.ok()?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device
            .set_device_lost_callback(move |_, _| drop(on_loss.set("the device was lost".into())));

        let name = if info.name.is_empty() { "WebGPU" } else { &info.name };
        let name = if software { format!("{name}, in software") } else { name.to_owned() };
        Some(Self { device, queue, name, fault, pipelines: Mutex::default() })
    }

    /// The names of the shaders that have been compiled, which happens only to run them.
    pub fn kernels(&self) -> Vec<&'static str> {
        let pipelines = self.pipelines.lock().expect("compiling does not panic");
        pipelines.keys().map(|&(name, _)| name).dedup().collect()
    }

    /// Why the device is out of use, if it is.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    /// Loses the device, as a driver's reset would.
    #[cfg(any(test, feature = "kernel-checks"))]
    pub fn lose(&self) {
        self.device.destroy();
    }

    fn fail<T>(&self, reason: impl ToString) -> Option<T> {
        self.fault.get_or_init(|| reason.to_string());
        None
    }

    /// Shapes are compiled in as constants, and the number of rows is the length of a binding, so
    /// that no kernel needs uniforms.
    fn pipeline(&self, Shader(name, text): Shader, constants: &[(&str, usize)]) -> ComputePipeline {
        let header = constants.iter().map(|(name, value)| format!("const {name} = {value}u;\n"));
        let mut pipelines = self.pipelines.lock().expect("compiling does not panic");
        let compile = |(_, header): &(_, String)| {
            let source = wgpu::ShaderSource::Wgsl(format!("{header}{text}").into());
            let module = wgpu::ShaderModuleDescriptor { label: Some(name), source };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: None,
                module: &self.device.create_shader_module(module),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        pipelines.entry((name, header.collect())).or_insert_with_key(compile).clone()
    }

    /// A buffer of `words` zeros, for kernels to read and write.
    fn buffer(&self, words: usize) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        // A binding cannot be empty.
        self.allocate(4 * words.max(1) as u64, usage)
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> Buffer {
        let buffer = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&buffer)
    }

    /// A buffer that holds `values`, which are whole words.
    fn upload(&self, values: &[impl bytemuck::Pod]) -> Buffer {
        let buffer = self.buffer(size_of_val(values) / 4);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        buffer
    }
}

/// Where Linux has no GPU, starting Vulkan would only load Mesa's software driver, which is slow to
/// load and prints complaints.
#[cfg(target_os = "linux")]
fn has_device_file() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    devices.iter().any(|path| std::path::Path::new(path).exists())
}

//! One submission: kernels in order, then a read of the result that does not block the browser.

use futures_channel::oneshot;
use wgpu::{Buffer, BufferSlice, BufferUsages, ComputePipeline, ErrorFilter};

use super::Gpu;

pub struct Job<'a> {
    pub gpu: &'a Gpu,
    pass: wgpu::ComputePass<'a>,
}

impl Job<'_> {
    /// Runs a grid of workgroups, with the buffers bound in order.
    pub fn run(&mut self, pipeline: &ComputePipeline, buffers: &[BufferSlice], [x, y]: [usize; 2]) {
        let entries = (0..).zip(buffers).map(|(binding, slice)| {
            let size = slice.size().try_into().ok();
            let part = wgpu::BufferBinding { buffer: slice.buffer(), offset: slice.offset(), size };
            wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(part) }
        });
        let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        self.pass.set_pipeline(pipeline);
        self.pass.set_bind_group(0, &group, &[]);
        self.pass.dispatch_workgroups(x as u32, y as u32, 1);
    }
}

impl Gpu {
    /// Submits at once what `record` records. The future gives the buffer that it returns.
    pub(super) fn submit<T: bytemuck::Pod, R: FnOnce(&mut Job<'_>) -> Buffer>(
        &self,
        record: R,
    ) -> impl Future<Output = Option<Vec<T>>> + use<'_, T, R> {
        // Without scopes, a browser may report an error only after the result has been read.
        let filters = [ErrorFilter::Validation, ErrorFilter::OutOfMemory, ErrorFilter::Internal];
        let [outer, middle, inner] = filters.map(|filter| self.device.push_error_scope(filter));

        let mut commands = self.device.create_command_encoder(&Default::default());
        let result =
            record(&mut Job { gpu: self, pass: commands.begin_compute_pass(&Default::default()) });
        let copy = self.allocate(result.size(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        commands.copy_buffer_to_buffer(&result, 0, &copy, 0, None);
        let submission = self.queue.submit([commands.finish()]);
        let (sender, mapped) = oneshot::channel();
        copy.map_async(wgpu::MapMode::Read, .., |outcome| drop(sender.send(outcome)));
        let errors = [inner.pop(), middle.pop(), outer.pop()];

        async move {
            for error in errors {
                if let Some(error) = error.await {
                    return self.fail(error);
                }
            }
            // A browser polls by itself.
            if cfg!(not(target_family = "wasm")) {
                let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
                if self.fault().is_some() || self.device.poll(wait).is_err() {
                    return self.fail("the device stopped answering");
                }
            }
            let (Ok(Ok(())), None) = (mapped.await, self.fault()) else {
                return self.fail("the device was lost");
            };
            let bytes = copy.get_mapped_range(..).map_or_else(|error| self.fail(error), Some)?;
            Some(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
        }
    }
}

//! Fixed-point iterations. One workgroup takes many steps in a submission and tests for the end
//! itself, since reading back after each step would cost far more than the step.

use wgpu::Buffer;

use super::{Gpu, Shader, shader};
use crate::solve::{Iterate, Propagation, Replicator};

/// The size of the workgroup.
const THREADS: usize = 128;
/// Turns of a loop that one thread takes in a submission. This keeps it to milliseconds, and under
/// the 65,535 at which Mesa's software device silently stops looping.
const TURNS: usize = 30_000;

impl Gpu {
    /// `None` also if a single step is too long for one workgroup.
    pub async fn propagate(&self, propagation: &Propagation) -> Option<Iterate> {
        let Propagation { matrix, bias, tolerance, max_steps } = propagation;
        let turns_of_row = |row: &[u32]| (row[1] - row[0]) as usize + 4;
        let turns = matrix.row_starts.windows(2).map(turns_of_row).collect::<Vec<_>>();
        let turns = turns.chunks(THREADS).filter_map(|rows| rows.iter().max()).sum();
        let inputs = [
            self.upload(&matrix.row_starts),
            self.upload(&matrix.columns),
            self.upload(&matrix.values),
            self.upload(bias),
        ];
        self.iterate(shader!("propagate", "iterate"), &inputs, bias, *tolerance, *max_steps, turns)
            .await
    }

    /// `None` also if a single step is too long for one workgroup.
    pub async fn replicate(&self, replicator: &Replicator) -> Option<Iterate> {
        let Replicator { payoff, start, mixing, tolerance, max_steps } = replicator;
        let turns = start.len().div_ceil(THREADS) * (start.len() + 4);
        let inputs = [self.upload(payoff.as_slice()), self.upload(&[*mixing, Replicator::EXTINCT])];
        self.iterate(shader!("replicate", "iterate"), &inputs, start, *tolerance, *max_steps, turns)
            .await
    }

    async fn iterate(
        &self,
        shader: Shader,
        inputs: &[Buffer],
        start: &[f32],
        tolerance: f32,
        max_steps: u32,
        turns_per_step: usize,
    ) -> Option<Iterate> {
        // Each of a step's two reductions takes some turns too.
        let steps_at_once = (TURNS / (turns_per_step + 24)) as u32;
        if steps_at_once == 0 || start.is_empty() {
            return None;
        }
        let mut iterate = Iterate { values: start.to_vec(), settled: false };
        let mut steps_left = max_steps;
        while steps_left > 0 && !iterate.settled {
            let steps = steps_left.min(steps_at_once);
            let state = self.submit::<f32, _>(|job| {
                let state =
                    self.upload(&[&[tolerance, steps as f32, 0.0], &iterate.values[..]].concat());
                let next = self.buffer(start.len());
                let buffers =
                    [&state, &next].into_iter().chain(inputs).map(|buffer| buffer.slice(..));
                job.run(&self.pipeline(shader, &[]), &buffers.collect::<Vec<_>>(), [1, 1]);
                state
            });
            let state = state.await?;
            iterate = Iterate { values: state[3..].to_vec(), settled: state[2] > 0.0 };
            steps_left -= steps;
        }
        Some(iterate)
    }
}

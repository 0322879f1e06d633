
// Repeats `advance`, from the file before this one, until it reports that the values have settled.

struct State {
    tolerance: f32,
    steps: f32,
    settled: f32,
    values: array<f32>,
}

@group(0) @binding(0) var<storage, read_write> state: State;
@group(0) @binding(1) var<storage, read_write> next: array<f32>;

const THREADS = 128u;

var<workgroup> parts: array<vec2f, THREADS>;
var<workgroup> finished: u32;

// The sum and the greatest of the threads' values. It also makes their writes visible.
fn combine(thread: u32, value: f32) -> vec2f {
    parts[thread] = vec2f(value);
    storageBarrier();
    for (var stride = THREADS / 2u; stride > 0u; stride /= 2u) {
        workgroupBarrier();
        if thread < stride {
            let other = parts[thread + stride];
            parts[thread] = vec2f(parts[thread].x + other.x, max(parts[thread].y, other.y));
        }
    }
    workgroupBarrier();
    let combined = parts[0];
    workgroupBarrier();
    return combined;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var taken = 1.0; ; taken += 1.0) {
        let settled = advance(thread, arrayLength(&next));
        if thread == 0u {
            state.settled = f32(settled);
            finished = u32(settled || taken >= state.steps);
        }
        storageBarrier();
        if workgroupUniformLoad(&finished) != 0u {
            break;
        }
    }
}

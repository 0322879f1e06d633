// Layer normalisation in place. A workgroup for each token, whose state has QUADS quads.

struct Norm {
    gain: array<vec4f, QUADS>,
    bias: array<vec4f, QUADS>,
    epsilon: f32,
}

@group(0) @binding(0) var<storage> norm: Norm;
@group(0) @binding(1) var<storage, read_write> states: array<vec4f>;

// Each thread's sum and sum of squares.
var<workgroup> moments: array<vec2f, 32>;

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let first = group.x * QUADS;
    var own = vec2f();
    for (var quad = thread; quad < QUADS; quad += 32u) {
        let value = states[first + quad];
        own += vec2f(dot(value, vec4f(1.0)), dot(value, value));
    }
    moments[thread] = own;
    workgroupBarrier();

    var means = vec2f();
    for (var other = 0u; other < 32u; other++) {
        means += moments[other];
    }
    means /= f32(4u * QUADS);
    let scale = inverseSqrt(max(means.y - means.x * means.x, 1e-20) + norm.epsilon);
    for (var quad = thread; quad < QUADS; quad += 32u) {
        let standard = (states[first + quad] - means.x) * scale;
        states[first + quad] = fma(standard, norm.gain[quad], norm.bias[quad]);
    }
}

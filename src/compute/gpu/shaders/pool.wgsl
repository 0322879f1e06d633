// A text's direction: the sum of its tokens (POOLING 0), the first (1) or the greatest of each
// feature (2). A workgroup for each text, or for each token (3) as a text of its own.

@group(0) @binding(0) var<storage> spans: array<vec2u>;
@group(0) @binding(1) var<storage> states: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> pooled: array<vec4f>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = spans[group.x];
    for (var quad = thread; quad < QUADS; quad += 128u) {
        var value = states[span.x * QUADS + quad];
        for (var token = span.x + 1u; POOLING != 1u && token < span.y; token++) {
            let other = states[token * QUADS + quad];
            value = select(value + other, max(value, other), POOLING == 2u);
        }
        pooled[group.x * QUADS + quad] = value;
    }
}

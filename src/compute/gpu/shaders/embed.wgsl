// A token's first state: its word's row plus its position's. A workgroup for each token.
// A quad is four consecutive features, and a state has QUADS of them.

struct Word {
    scale: f32,
    position: u32,
    quads: array<u32, QUADS>,
}

@group(0) @binding(0) var<storage> words: array<Word>;
@group(0) @binding(1) var<storage> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> states: array<vec4f>;

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let token = group.x;
    let scale = 127.0 * words[token].scale;
    let position = words[token].position * QUADS;
    for (var quad = thread; quad < QUADS; quad += 32u) {
        let word = unpack4x8snorm(words[token].quads[quad]) * scale;
        states[token * QUADS + quad] = word + positions[position + quad];
    }
}

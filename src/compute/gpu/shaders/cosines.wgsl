// The cosine of each query with each row, in tiles of 16 by 16. A vector has WORDS words.

struct Vector {
    scale: f32,
    words: array<i32, WORDS>,
}

@group(0) @binding(0) var<storage> queries: array<Vector>;
@group(0) @binding(1) var<storage> rows: array<Vector>;
@group(0) @binding(2) var<storage, read_write> cosines: array<f32>;

var<workgroup> query_quads: array<array<vec4i, 16>, 16>;
// The spare place keeps the rows in different memory banks.
var<workgroup> row_quads: array<array<vec4i, 17>, 16>;

fn widen(word: i32) -> vec4i {
    return (vec4i(word) << vec4u(24, 16, 8, 0)) >> vec4u(24);
}

@compute @workgroup_size(16, 16)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let counts = vec2u(arrayLength(&rows), arrayLength(&queries));
    let loaded = min(group.xy * 16u + thread.y, counts - 1u);
    var sum = 0;
    for (var first = 0u; first < WORDS; first += 16u) {
        let word = min(first + thread.x, WORDS - 1u);
        let query = select(0, queries[loaded.y].words[word], first + thread.x < WORDS);
        query_quads[thread.y][thread.x] = widen(query);
        row_quads[thread.y][thread.x] = widen(rows[loaded.x].words[word]);
        workgroupBarrier();
        for (var quad = 0u; quad < 16u; quad++) {
            sum += dot(query_quads[thread.y][quad], row_quads[thread.x][quad]);
        }
        workgroupBarrier();
    }
    let at = group.xy * 16u + thread.xy;
    if all(at < counts) {
        cosines[at.y * counts.x + at.x] = f32(sum) * (rows[at.x].scale * queries[at.y].scale);
    }
}

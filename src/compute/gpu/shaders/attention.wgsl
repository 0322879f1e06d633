// Self-attention with a running softmax, so that no matrix of scores is stored. A workgroup takes
// one head of 32 queries from one text. There are HEADS heads of QUADS quads.

struct Tile {
    start: u32,
    end: u32,
    first_query: u32,
}

@group(0) @binding(0) var<storage> tiles: array<Tile>;
@group(0) @binding(1) var<storage> projections: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> context: array<vec4f>;

const WIDTH = HEADS * QUADS;
const KEYS = 16u;
// Below every score.
const NOTHING = -1e30;

var<workgroup> keys: array<array<vec4f, QUADS>, KEYS>;
var<workgroup> values: array<array<vec4f, QUADS>, KEYS>;

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let head = group.y * QUADS;
    let token = tile.first_query + thread;
    var query: array<vec4f, QUADS>;
    var mixed: array<vec4f, QUADS>;
    for (var quad = 0u; quad < QUADS; quad++) {
        query[quad] = projections[min(token, tile.end - 1u) * 3u * WIDTH + head + quad];
    }

    var peak = NOTHING;
    var total = 0.0;
    for (var first = tile.start; first < tile.end; first += KEYS) {
        for (var item = thread; item < KEYS * QUADS; item += 32u) {
            let key = item / QUADS;
            let quad = item % QUADS;
            let at = min(first + key, tile.end - 1u) * 3u * WIDTH + head + quad;
            keys[key][quad] = projections[at + WIDTH];
            values[key][quad] = projections[at + 2u * WIDTH];
        }
        workgroupBarrier();
        for (var key = 0u; key < KEYS && first + key < tile.end; key += 4u) {
            var scores = vec4f();
            for (var quad = 0u; quad < QUADS; quad++) {
                scores += query[quad] * mat4x4f(
                    keys[key][quad], keys[key + 1u][quad], keys[key + 2u][quad], keys[key + 3u][quad],
                );
            }
            let inside = first + key + vec4u(0, 1, 2, 3) < vec4u(tile.end);
            scores = select(vec4f(NOTHING), scores, inside);
            let higher = max(max(max(scores.x, scores.y), max(scores.z, scores.w)), peak);
            let shares = exp2(max(scores - higher, vec4f(-100.0)));
            let fade = exp2(max(peak - higher, -100.0));
            peak = higher;
            total = total * fade + dot(shares, vec4f(1.0));
            for (var quad = 0u; quad < QUADS; quad++) {
                mixed[quad] = mixed[quad] * fade + mat4x4f(
                    values[key][quad], values[key + 1u][quad], values[key + 2u][quad], values[key + 3u][quad],
                ) * shares;
            }
        }
        workgroupBarrier();
    }

    if token < tile.end {
        for (var quad = 0u; quad < QUADS; quad++) {
            context[token * WIDTH + head + quad] = mixed[quad] / total;
        }
    }
}

// The K greatest of each row of a square matrix, apart from its diagonal. Ties go to the earlier
// column. A workgroup for each row finds, K times, the best that comes after the last one found.

struct Neighbour {
    row: u32,
    cosine: f32,
}

@group(0) @binding(0) var<storage> cosines: array<f32>;
@group(0) @binding(1) var<storage, read_write> closest: array<Neighbour>;

var<workgroup> candidates: array<Neighbour, 32>;

fn precedes(a: Neighbour, b: Neighbour) -> bool {
    return a.cosine > b.cosine || (a.cosine == b.cosine && a.row < b.row);
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let count = arrayLength(&closest) / K;
    var last = Neighbour(0, 2.0);
    for (var rank = 0u; rank < K; rank++) {
        var best = Neighbour(0, -2.0);
        for (var row = thread; row < count; row += 32u) {
            let other = Neighbour(row, cosines[group.x * count + row]);
            if row != group.x && precedes(last, other) && precedes(other, best) {
                best = other;
            }
        }
        candidates[thread] = best;
        workgroupBarrier();
        for (var other = 0u; other < 32u; other++) {
            if precedes(candidates[other], best) {
                best = candidates[other];
            }
        }
        workgroupBarrier();
        last = best;
        if thread == 0u {
            closest[group.x * K + rank] = best;
        }
    }
}

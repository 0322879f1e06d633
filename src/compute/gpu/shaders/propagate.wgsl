// One step of x ← bias + matrix · x, for a matrix in compressed rows.

@group(0) @binding(2) var<storage> row_starts: array<u32>;
@group(0) @binding(3) var<storage> columns: array<u32>;
@group(0) @binding(4) var<storage> entries: array<f32>;
@group(0) @binding(5) var<storage> bias: array<f32>;

fn advance(thread: u32, count: u32) -> bool {
    var change = 0.0;
    for (var row = thread; row < count; row += THREADS) {
        var sum = 0.0;
        for (var entry = row_starts[row]; entry < row_starts[row + 1u]; entry++) {
            sum += entries[entry] * state.values[columns[entry]];
        }
        next[row] = bias[row] + sum;
        change = max(change, abs(next[row] - state.values[row]));
    }
    let greatest_change = combine(thread, change).y;
    for (var row = thread; row < count; row += THREADS) {
        state.values[row] = next[row];
    }
    return greatest_change <= state.tolerance;
}

// One step of x ← (1 - mixing) · x∘Ax / xᵀAx + mixing / n.

struct Settings {
    mixing: f32,
    // A smaller share counts as none.
    extinct: f32,
}

// A, by columns.
@group(0) @binding(2) var<storage> payoff: array<f32>;
@group(0) @binding(3) var<storage> settings: Settings;

fn advance(thread: u32, count: u32) -> bool {
    var earned = 0.0;
    for (var row = thread; row < count; row += THREADS) {
        var fitness = 0.0;
        for (var column = 0u; column < count; column++) {
            fitness += payoff[column * count + row] * state.values[column];
        }
        next[row] = fitness * state.values[row];
        earned += next[row];
    }
    let mean_fitness = combine(thread, earned).x;

    var squares = 0.0;
    for (var row = thread; row < count && mean_fitness > 0.0; row += THREADS) {
        let share = (1.0 - settings.mixing) * next[row] / mean_fitness + settings.mixing / f32(count);
        squares += (share - state.values[row]) * (share - state.values[row]);
        state.values[row] = select(share, 0.0, share < settings.extinct);
    }
    let distance = sqrt(combine(thread, squares).x);
    return mean_fitness <= 0.0 || distance < state.tolerance;
}

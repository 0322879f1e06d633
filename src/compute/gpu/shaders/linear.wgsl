// weights · input + bias, fused with what follows it: nothing (FINISH 0), GELU (1), or adding to
// the output (2). A workgroup makes 128 outputs of 128 tokens, and each thread 8 of 8, from slabs
// of 16 inputs that fill the 16 KiB of workgroup memory. The weights are widened as they load.

struct Terms {
    scales: array<vec4f, OUTPUT_QUADS>,
    biases: array<vec4f, OUTPUT_QUADS>,
}

@group(0) @binding(0) var<storage> weights: array<vec4u>;
@group(0) @binding(1) var<storage> terms: Terms;
@group(0) @binding(2) var<storage> input: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> output: array<vec4f>;

// For each of the slab's inputs, 32 quads of tokens and then 32 quads of outputs.
var<workgroup> slab: array<array<vec4f, 64>, 16>;

// Four inputs of four tokens or of four outputs: one thread's share of a slab.
fn fetch(group: vec3u, place: u32, quad: u32, tokens: u32) -> mat4x4f {
    if quad >= INPUT_QUADS {
        return mat4x4f();
    }
    if place < 32u {
        let rows = min(group.y * 128u + place * 4u + vec4u(0, 1, 2, 3), vec4u(tokens - 1u));
        let at = rows * INPUT_QUADS + quad;
        return mat4x4f(input[at.x], input[at.y], input[at.z], input[at.w]);
    }
    let words = weights[quad * OUTPUT_QUADS + min(group.x * 32u + place - 32u, OUTPUT_QUADS - 1u)];
    return mat4x4f(
        unpack4x8snorm(words.x),
        unpack4x8snorm(words.y),
        unpack4x8snorm(words.z),
        unpack4x8snorm(words.w),
    );
}

// A column for each token.
fn add_products(sums: mat4x4f, outputs: vec4f, tokens: vec4f) -> mat4x4f {
    return mat4x4f(
        fma(outputs, tokens.xxxx, sums[0]),
        fma(outputs, tokens.yyyy, sums[1]),
        fma(outputs, tokens.zzzz, sums[2]),
        fma(outputs, tokens.wwww, sums[3]),
    );
}

// With erf as in Abramowitz and Stegun, 7.1.26.
fn gelu(x: vec4f) -> vec4f {
    let t = 1.0 / (1.0 + 0.23164189 * abs(x));
    let series = (((1.0614054 * t - 1.453152) * t + 1.4214137) * t - 0.28449674) * t + 0.2548296;
    return max(x, vec4f()) - 0.5 * abs(x) * series * t * exp(-0.5 * x * x);
}

fn finish(sum: vec4f, token: u32, quad: u32, tokens: u32) {
    if token >= tokens || quad >= OUTPUT_QUADS {
        return;
    }
    let at = token * OUTPUT_QUADS + quad;
    let value = fma(sum, 127.0 * terms.scales[quad], terms.biases[quad]);
    if FINISH == 0u {
        output[at] = value;
    } else if FINISH == 1u {
        output[at] = gelu(value);
    } else {
        output[at] += value;
    }
}

fn finish_four(sums: mat4x4f, token: u32, quad: u32, tokens: u32) {
    finish(sums[0], token, quad, tokens);
    finish(sums[1], token + 1u, quad, tokens);
    finish(sums[2], token + 2u, quad, tokens);
    finish(sums[3], token + 3u, quad, tokens);
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tokens = arrayLength(&input) / INPUT_QUADS;
    let place = thread % 64u;
    let depth = thread / 64u;
    // Neighbouring threads take neighbouring quads of outputs, so their reads do not collide.
    let column = thread % 16u;
    let row = thread / 16u * 2u;
    let token = group.y * 128u + row * 4u;

    var top_left = mat4x4f();
    var top_right = mat4x4f();
    var bottom_left = mat4x4f();
    var bottom_right = mat4x4f();
    var ahead = fetch(group, place, depth, tokens);
    for (var quad = 0u; quad < INPUT_QUADS; quad += 4u) {
        let by_input = transpose(ahead);
        slab[depth * 4u][place] = by_input[0];
        slab[depth * 4u + 1u][place] = by_input[1];
        slab[depth * 4u + 2u][place] = by_input[2];
        slab[depth * 4u + 3u][place] = by_input[3];
        workgroupBarrier();
        // The next slab travels while this one is multiplied.
        ahead = fetch(group, place, quad + 4u + depth, tokens);
        if token < tokens {
            for (var k = 0u; k < 16u; k++) {
                let top = slab[k][row];
                let bottom = slab[k][row + 1u];
                let left = slab[k][32u + column];
                let right = slab[k][48u + column];
                top_left = add_products(top_left, left, top);
                top_right = add_products(top_right, right, top);
                bottom_left = add_products(bottom_left, left, bottom);
                bottom_right = add_products(bottom_right, right, bottom);
            }
        }
        workgroupBarrier();
    }

    let quad = group.x * 32u + column;
    finish_four(top_left, token, quad, tokens);
    finish_four(top_right, token, quad + 16u, tokens);
    finish_four(bottom_left, token + 4u, quad, tokens);
    finish_four(bottom_right, token + 4u, quad + 16u, tokens);
}

//! What each cue is worth, as `tests/bench/fit-links.mjs` writes it.

use super::{Cues, EntryCues};

pub const LINK: Cues = Cues {
    asked: -3.0,
    closer: 2.9,
    common: -1.6,
    coverage: -2.7,
    defined: 1.0,
    depth: -1.0,
    described: 1.3,
    edge: -1.8,
    gain: 1.5,
    heading: 0.4,
    late: -1.4,
    length: -1.9,
    mention: -0.7,
    name: -1.4,
    nested: 0.8,
    odds: 2.7,
    page_gain: 1.2,
    rare: 2.3,
    reference: 2.6,
    rest: -2.6,
    row: -1.6,
    sentence: 2.8,
    spoken_gain: 4.3,
    spoken_odds: 1.4,
    titled: 1.1,
};

pub const ENTRY: EntryCues = EntryCues {
    any: 0.1,
    fit: 1.8,
    holders: -0.6,
    proper: -0.1,
    rank: -1.7,
    score: 2.2,
    share: 0.9,
    substance: 0.7,
    title: 0.8,
    unserved: 1.4,
    words: 0.5,
};

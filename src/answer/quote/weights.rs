//! What each cue is worth, as `tests/bench/fit-quotes.mjs` writes it.

use super::Cues;

pub const BY_WORDS: Cues = Cues {
    absent: -1.9,
    any: -2.7,
    best_judged: 0.0,
    cell: 0.7,
    fragment: -0.7,
    header: 0.9,
    judged: 0.0,
    label: 3.0,
    list: 0.9,
    meaning: 11.0,
    nearby: 0.7,
    outdone: -1.2,
    passage_judged: 0.0,
    pointed: 0.0,
    rank: -0.8,
    row: -1.4,
    sharpness: 0.0,
    uninformative: -2.7,
    words: 1.4,
};

pub const BY_READER: Cues = Cues {
    absent: -1.2,
    any: -0.3,
    best_judged: -1.5,
    cell: 0.8,
    fragment: 0.0,
    header: 0.0,
    judged: 1.7,
    label: 2.8,
    list: 1.0,
    meaning: 4.2,
    nearby: 0.0,
    outdone: -0.9,
    passage_judged: 0.2,
    pointed: 0.6,
    rank: -0.4,
    row: -1.3,
    sharpness: 0.7,
    uninformative: -1.5,
    words: 0.0,
};

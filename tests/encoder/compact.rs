//! The default multilingual encoder, whose tokenizer and rare words are our own.

use std::io::Read;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use flowreader::embed::{Encoder, Role};
use flowreader::{Backend, Preference};
use itertools::Itertools;
use pollster::block_on;

use crate::agreement::exported;

static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let packed = exported("sentence-transformers/all-MiniLM-L6-v2", "/multilingual/pieces");
    let mut model = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut model).unwrap();
    model
});

/// Each beside one of texts.json, from the twenty-first on.
const TRANSLATIONS: [&str; 11] = [
    "The bridge was closed to lorries in spring, because the girders had cracks.",
    "The council put off the vote on the budget until December.",
    "How many employees did the factory have when it closed?",
    "The lake's water is seldom very warm in summer.",
    "The new library is due to open next spring.",
    "The company's spending on research grew by twelve per cent last year.",
    "There was less rain this year than usual.",
    "The new museum opened its doors in March.",
    "The bridge over the river took two years to finish.",
    "The exhibition report was published in June.",
    "This report has three chapters.",
];

fn texts() -> Vec<String> {
    serde_json::from_str(include_str!("texts.json")).unwrap()
}

#[test]
fn its_tokens_are_those_of_the_published_tokenizer() {
    let encoder = Encoder::load(&MODEL, Backend::cpu()).unwrap();
    let rows = include_str!("reference/xlm-roberta.tokens.csv").lines();
    for (text, row) in texts().iter().zip_eq(rows) {
        assert_eq!(encoder.tokenise(text, Role::Passage).unwrap().iter().join(","), row, "{text}");
    }
}

#[test]
fn a_sentence_is_nearest_to_its_translation_on_every_back_end() {
    let (foreign, english) = (&texts()[20..31], TRANSLATIONS.map(str::to_owned));
    for backend in Backend::every_cpu().chain([block_on(Backend::select(Preference::Gpu))]) {
        let encoder = Encoder::load(&MODEL, backend.clone()).unwrap();
        let [foreign, english] = [foreign, &english]
            .map(|texts| block_on(encoder.encode(texts, Role::Passage)).unwrap());
        assert_eq!(backend.warning(), None);
        for (at, vector) in foreign.iter().enumerate() {
            let cosines = english.iter().map(|other| vector.cosine(other));
            assert_eq!(cosines.position_max_by(f32::total_cmp), Some(at), "{}", backend.describe());
        }
    }
}

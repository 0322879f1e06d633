//! Models that are damaged, or of a kind that cannot run, are refused with the reason.

use flowreader::Backend;
use flowreader::embed::{Encoder, Role, convert};
use pollster::block_on;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::model::Model;

fn reason(model: &Model) -> String {
    model.encoder("tiny").err().unwrap().message
}

#[test]
fn another_kind_of_model_is_refused_by_name() {
    for (path, content, named) in [
        ("config.json", json!({ "model_type": "mpnet" }), "\"mpnet\", not BERT"),
        ("config.json", json!({ "hidden_act": "relu" }), "\"relu\", not GELU"),
        ("config.json", json!({ "num_attention_heads": 0 }), "heads do not divide"),
        (
            "config.json",
            json!({ "hidden_size": 24, "num_attention_heads": 2 }),
            "no tensor encoder.layer.1.",
        ),
        ("modules.json", json!([{ "type": "models.Dense" }]), "\"Dense\" module"),
        ("1_Pooling/config.json", json!({ "pooling_mode": "lasttoken" }), "lasttoken"),
        ("sentence_bert_config.json", json!({ "max_seq_length": 1 }), "no room"),
    ] {
        let reason = reason(&Model::new().with(path, content));
        assert!(reason.contains(named), "{reason}");
    }
}

#[test]
fn a_missing_or_cut_file_is_named() {
    for path in Model::new().0.into_keys() {
        let mut model = Model::new();
        model.0.get_mut(&path).unwrap().pop();
        assert!(reason(&model).contains(&format!("its {path} is")), "{}", reason(&model));
        model.0.remove(&path);
        assert!(reason(&model).contains(&format!("it has no {path}")));
    }
}

#[test]
fn a_changed_model_file_is_detected() {
    let whole = convert("tiny", &Model::new()).unwrap();
    let reason = |bytes: &[u8]| Encoder::load(bytes, Backend::cpu()).err().unwrap().message;
    let flipped = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 2;
        reason(&bytes)
    };
    assert!(reason(b"<!doctype html>").contains("not a FlowReader model"));
    assert!(flipped(4).contains("version 3, and this release reads 1"));
    for at in (12..whole.len()).step_by(97) {
        assert!(flipped(at).contains("damaged") && reason(&whole[..at]).contains("damaged"));
    }
}

/// It may fail, but not panic.
fn try_out(encoder: &Encoder) {
    if let Ok(vectors) = block_on(encoder.encode(&["", "eels at the mill, 7 水"], Role::Passage)) {
        assert_eq!((vectors.len(), vectors.dimensions()), (2, encoder.dimensions()));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 256, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn no_change_under_a_valid_checksum_panics(edits in vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = convert("tiny", &Model::new()).unwrap();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes[12..]) = byte;
        }
        let checksum = crc32fast::hash(&bytes[12..]);
        bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
        Encoder::load(&bytes, Backend::cpu()).iter().for_each(try_out);
    }

    #[test]
    fn no_change_to_a_published_number_panics(edits in vec((any::<[Index; 2]>(), b'0'..=b'9'), 1..4)) {
        let mut model = Model::new();
        for ([file, at], digit) in edits {
            let bytes = model.0.values_mut().nth(file.index(3)).unwrap();
            let mut digits: Vec<_> = bytes.iter_mut().filter(|byte| byte.is_ascii_digit()).collect();
            **at.get_mut(&mut digits) = digit;
        }
        model.encoder("tiny").iter().for_each(try_out);
    }
}

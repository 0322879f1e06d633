//! Our vectors beside those that reference.py took from sentence-transformers.

use std::fs;
use std::process::Command;

use flowreader::embed::{Encoder, Role};
use flowreader::{Backend, Preference};
use nalgebra::DVector;
use pollster::block_on;

/// A file of the manifest's, by way of the user's own cache, which spares the download next time.
pub fn exported(name: &str, pieces: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut export = Command::new(env!("CARGO_BIN_EXE_flowreader"));
    export.args(["export-encoder", "--encoder", name]).arg(folder.path());
    crate::printed(export.output().unwrap());
    let manifest = fs::read(folder.path().join("encoder.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
    let pieces = manifest.pointer(pieces).unwrap().as_array().unwrap().iter();
    pieces
        .flat_map(|piece| fs::read(folder.path().join(piece["file"].as_str().unwrap())).unwrap())
        .collect()
}

fn assert_agrees(name: &str, role: Role, reference: &str) {
    let texts: Vec<String> = serde_json::from_str(include_str!("texts.json")).unwrap();
    let parse = |row: &str| row.split(',').map(|value| value.parse().unwrap()).collect();
    let expected: Vec<DVector<f32>> =
        reference.lines().map(|row| DVector::from_vec(parse(row)).normalize()).collect();
    assert_eq!(expected.len(), texts.len());

    let model = exported(name, "/pieces");
    let gpu = block_on(Backend::select(Preference::Gpu));
    for backend in Backend::every_cpu().chain([gpu]) {
        let encoder = Encoder::load(&model, backend.clone()).unwrap();
        let vectors = block_on(encoder.encode(&texts, role)).unwrap();
        assert_eq!(backend.warning(), None);

        let pairs = vectors.iter().zip(&expected);
        let cosines = pairs.map(|(vector, expected)| DVector::from(vector.to_f32()).dot(expected));
        let cosines = DVector::from_iterator(texts.len(), cosines);
        let (mean, least) = (cosines.mean(), cosines.min());
        let report = format!("{name} on {}: mean {mean:.4}, least {least:.4}", backend.describe());
        println!("{report}");
        assert!(mean >= 0.99 && least >= 0.98, "{report}");
    }
}

#[test]
fn the_default_encoder_agrees_on_every_back_end() {
    let reference = include_str!("reference/all-MiniLM-L6-v2.passage.csv");
    assert_agrees("sentence-transformers/all-MiniLM-L6-v2", Role::Passage, reference);
}

#[test]
#[ignore = "downloads 480 MB"]
fn a_named_multilingual_encoder_agrees_on_every_back_end() {
    let reference = include_str!("reference/paraphrase-multilingual-MiniLM-L12-v2.passage.csv");
    assert_agrees("paraphrase-multilingual-MiniLM-L12-v2", Role::Passage, reference);
}

#[test]
#[ignore = "downloads 130 MB"]
fn e5_agrees_under_each_of_its_prefixes() {
    let name = "intfloat/e5-small-v2";
    assert_agrees(name, Role::Passage, include_str!("reference/e5-small-v2.passage.csv"));
    assert_agrees(name, Role::Query, include_str!("reference/e5-small-v2.query.csv"));
}

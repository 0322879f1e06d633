//! Other encoders, by folder and by name, with their own pooling and prefixes.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::{fs, thread};

use flowreader::embed::{Encoder, Role};
use flowreader::{Backend, Vectors};
use itertools::Itertools;
use pollster::block_on;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::tempdir;

use crate::model::{Model, WIDTH};
use crate::{feed, flowreader, printed, refusal};

fn encode(model: &Model, name: &str, text: &str, role: Role) -> Vectors {
    block_on(model.encoder(name).unwrap().encode(&[text], role)).unwrap()
}

/// Serves a model as `owner/tiny`. Returns the hub's address and the paths that it is asked for.
fn hub(model: Model) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (log, requests) = channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head = lines.take_while(|line| !line.is_empty()).collect_vec();
            let path = head[0].split(' ').nth(1).unwrap();
            log.send(path.to_owned()).unwrap();
            let file = path.strip_prefix("/owner/tiny/resolve/main/").and_then(|f| model.0.get(f));
            let (status, body) = file.map_or((404, &[][..]), |file| (200, file));
            let headers = format!("connection: close\r\ncontent-length: {}", body.len());
            let head = format!("HTTP/1.1 {status} \r\n{headers}\r\n\r\n");
            stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        }
    });
    (address, requests)
}

#[test]
fn each_pooling_gives_its_own_vectors_and_id() {
    let pooled = |config| Model::new().with("1_Pooling/config.json", config);
    let vector = |model: &Model| encode(model, "tiny", "eels at the mill", Role::Passage);
    let models = ["mean", "cls", "max"].map(|mode| pooled(json!({ "pooling_mode": mode })));
    assert!(models.iter().map(|model| vector(model).values().to_vec()).all_unique());
    assert!(models.iter().map(|model| model.encoder("tiny").unwrap().id().to_owned()).all_unique());

    let flagged = json!({ "pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false });
    assert_eq!(vector(&pooled(flagged)), vector(&models[1]));
    assert_eq!(vector(&Model::new()), vector(&models[0]));
}

#[test]
fn prefixes_come_from_the_settings_or_the_family() {
    let plain = |text| encode(&Model::new(), "tiny", text, Role::Passage);
    let prompts = json!({ "prompts": { "query": "find ", "document": "keep " } });
    let declared = Model::new().with("config_sentence_transformers.json", prompts);
    assert_eq!(encode(&declared, "tiny", "eels", Role::Query), plain("find eels"));
    assert_eq!(encode(&declared, "tiny", "eels", Role::Passage), plain("keep eels"));
    assert_eq!(encode(&Model::new(), "owner/e5-tiny", "eels", Role::Query), plain("query: eels"));
}

#[test]
fn a_long_text_is_cut_at_the_models_length() {
    let length = |model: Model| {
        let text = "é ".repeat(100_000);
        model.encoder("tiny").unwrap().tokenise(&text, Role::Passage).unwrap().len()
    };
    let tokenizer =
        |most| Model::new().with("tokenizer_config.json", json!({ "model_max_length": most }));
    assert_eq!(length(Model::new()), 64);
    assert_eq!(length(tokenizer(1e30)), 64);
    assert_eq!(length(tokenizer(20.0)), 20);
    assert_eq!(
        length(tokenizer(20.0).with("sentence_bert_config.json", json!({ "max_seq_length": 9 }))),
        9
    );
}

#[test]
fn a_folder_is_exported_for_the_browser_and_read_again_when_it_changes() {
    let home = tempdir().unwrap();
    let export = |model: Model| {
        model.save(&home.path().join("mine"));
        let args = ["export-encoder", "site", "--encoder", "mine"];
        printed(flowreader(home.path()).args(args).output().unwrap());
        let read = |file: &str| fs::read(home.path().join("site").join(file)).unwrap();
        let manifest: Value = serde_json::from_slice(&read("encoder.json")).unwrap();
        let piece = &manifest["pieces"][0];
        let bytes = read(piece["file"].as_str().unwrap());
        assert_eq!(piece["sha256"], format!("{:02x}", Sha256::digest(&bytes).iter().format("")));
        assert_eq!(manifest["dimensions"], WIDTH);
        let id = Encoder::load(&bytes, Backend::cpu()).unwrap().id().to_owned();
        assert!(id.starts_with("mine@") && manifest["id"] == id);
        id
    };
    let changed = Model::new().with("1_Pooling/config.json", json!({ "pooling_mode": "max" }));
    assert_ne!(export(Model::new()), export(changed));
}

#[test]
fn a_hubs_model_is_fetched_once_and_again_if_its_copy_is_damaged() {
    let (home, (address, requests)) = (tempdir().unwrap(), hub(Model::new()));
    let embed = |name| {
        let mut command = flowreader(home.path());
        feed(command.env("HF_ENDPOINT", &address).args(["embed", "--encoder", name]), "eels")
    };
    let downloads = || requests.try_iter().filter(|path| path.ends_with(".safetensors")).count();
    let expected = encode(&Model::new(), "tiny", "eels", Role::Passage).row(0).to_f32();
    let vector = || serde_json::from_str::<Vec<f32>>(&printed(embed("owner/tiny"))).unwrap();
    assert_eq!((vector(), downloads()), (expected.clone(), 1));
    assert_eq!((vector(), downloads()), (expected.clone(), 0));

    let mut copies = fs::read_dir(home.path().join("cache/encoders")).unwrap();
    let copy = copies.next().unwrap().unwrap().path();
    fs::write(&copy, &fs::read(&copy).unwrap()[..500]).unwrap();
    assert_eq!((vector(), downloads()), (expected, 1));

    let missing = feed(
        flowreader(home.path()).env("HF_ENDPOINT", &address).args([
            "embed",
            "--encoder",
            "owner/none",
        ]),
        "",
    );
    assert!(refusal(missing).contains("no folder or public model named owner/none"));
}

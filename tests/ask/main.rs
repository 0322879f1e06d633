//! `flowreader ask` as a user runs it, without an encoder or a model.

mod desk;

use serde_json::json;

use crate::desk::Desk;

const EELS: &[&str] =
    &["The survey began in March.", "Volunteers counted 4,200 eels at Corran Weir."];
const OTTERS: &[&str] = &["Two otters were seen near the old mill."];
const QUESTION: &str = "How many eels were counted at Corran Weir?";

#[test]
fn an_answer_quotes_and_cites_the_page() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    let printed = desk.ask(&["eels.pdf", QUESTION]).text();
    assert!(printed.starts_with("Quoted from the documents:"), "{printed}");
    assert!(printed.contains("4,200") && printed.contains("[1] eels.pdf, page 2"), "{printed}");
}

#[test]
fn every_selector_prints_the_documented_json() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    for selector in ["flow", "cds", "topk"] {
        let line = &desk.ask(&["eels.pdf", QUESTION, "--json", "--selector", selector]).lines()[0];
        for (list, text) in [("citations", "quote"), ("evidence", "text")] {
            let first = &line[list][0];
            assert_eq!([&first["file"], &first["page"]], [&json!("eels.pdf"), &json!(2)]);
            assert_eq!(first[text], EELS[1]);
        }
        assert_eq!([&line["abstained"], &line["calls"]], [&json!(false), &json!(0)]);
    }
}

#[test]
fn a_folder_gives_its_pdfs_whatever_their_names_and_a_bad_one_is_left_out() {
    let desk = Desk::with([("shelf/Ålar 鰻.PDF", EELS), ("shelf/deep/otters", OTTERS)]);
    desk.write("shelf/broken.pdf", b"not a PDF");
    desk.write("shelf/notes.txt", b"eels");
    let run = desk.ask(&["shelf", QUESTION, "--json"]);
    assert!(run.errors.contains("broken.pdf") && !run.errors.contains("notes.txt"));
    assert_eq!(run.lines()[0]["evidence"][0]["file"], "shelf/Ålar 鰻.PDF");
    let other = desk.ask(&["shelf", OTTERS[0], "--json"]);
    assert_eq!(other.lines()[0]["evidence"][0]["file"], "shelf/deep/otters");
}

#[test]
fn a_failure_names_its_cause() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    desk.write("letter.pdf", b"Dear reader");
    desk.write("empty/notes.txt", b"");
    for (arguments, cause) in [
        (&["letter.pdf", QUESTION][..], "not a PDF"),
        (&["missing.pdf", QUESTION], "missing.pdf"),
        (&["empty", QUESTION], "holds no PDF"),
        (&["eels.pdf"], "question is missing"),
        (&["eels.pdf", " "], "question is empty"),
        (&["eels.pdf", &"eel ".repeat(2_001)], "8000 characters"),
    ] {
        let run = desk.ask(arguments);
        assert!(!run.succeeded && run.errors.contains(cause), "{cause}: {}", run.errors);
    }
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let desk = Desk::with([("set/eels.pdf", EELS), ("set/otters.pdf", OTTERS)]);
    let first = json!({"id": "a", "question": QUESTION, "files": ["eels.pdf"], "other": 1});
    let second = json!({"id": 2, "question": "Where were otters seen?", "files": ["."]});
    let run = |bytes: &[u8]| {
        desk.write("set/batch.jsonl", bytes);
        desk.ask(&["--batch", "set/batch.jsonl", "--json"]).lines()
    };
    let clean = run(format!("{first}\n{second}\n").as_bytes());
    assert_eq!([&clean[0]["id"], &clean[1]["id"]], [&json!("a"), &json!(2)]);
    assert_eq!(clean[1]["citations"][0]["quote"], OTTERS[0]);

    let untidy = format!("\u{FEFF}{first}\r\n\r\n  \r\n{second}");
    assert_eq!(run(untidy.as_bytes()), clean);
    assert_eq!(run(&untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_bad_line_does_not_stop_a_batch() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    let line = |id: u32, file: &str| json!({"id": id, "question": QUESTION, "files": [file]});
    let batch = format!("{}\n{{oops\n{}\n", line(1, "missing.pdf"), line(3, "eels.pdf"));
    desk.write("batch.jsonl", batch.as_bytes());
    let run = desk.ask(&["--batch", "batch.jsonl", "--json"]);
    assert!(!run.succeeded && run.errors.contains("line 2") && run.errors.contains("2 of 3"));
    let lines: Vec<serde_json::Value> =
        run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["error"].is_object() && lines[1]["error"].is_object());
    assert_eq!(lines[2]["citations"][0]["page"], 2);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    let ask = || desk.ask(&["eels.pdf", QUESTION, "--json"]).lines();
    let first = ask();
    let cached = desk.cached_files();
    assert!(!cached.is_empty());
    assert_eq!(ask(), first);
    for file in cached {
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(file, &bytes[..bytes.len() / 2]).unwrap();
    }
    assert_eq!(ask(), first);
}

#[test]
fn the_cache_can_be_bypassed_and_cleared_of_its_own_files() {
    let desk = Desk::with([("eels.pdf", EELS)]);
    let bypassing = desk.ask(&["eels.pdf", QUESTION, "--no-cache"]).text();
    assert!(desk.cached_files().is_empty());
    assert_eq!(desk.ask(&["eels.pdf", QUESTION]).text(), bypassing);
    assert!(desk.run(&["cache"]).text().ends_with(".cache: 1 of 2000 MB\n"));

    desk.write(".cache/indexes/thesis.txt", b"Mine");
    assert!(desk.run(&["cache", "--clear"]).text().ends_with(": 0 of 2000 MB\n"));
    let [left] = &desk.cached_files()[..] else { panic!("{:?}", desk.cached_files()) };
    assert!(left.ends_with("thesis.txt"));
}

#[test]
fn a_full_cache_loses_what_was_used_longest_ago() {
    let desk = Desk::with([("eels.pdf", EELS), ("otters.pdf", OTTERS)]);
    desk.ask(&["eels.pdf", QUESTION]).text();
    let eels = desk.cached_files().remove(0);
    let large = format!(".cache/vectors/{}", "a".repeat(64));
    desk.write(&large, &vec![0; 1_000_000]);
    // The oldest entry is used again, which leaves the large one as the stalest.
    let file = std::fs::File::options().write(true).open(&eels).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    desk.ask(&["eels.pdf", "otters.pdf", QUESTION, "--cache-limit", "1"]).text();
    let left = desk.cached_files();
    assert!(left.len() == 2 && left.contains(&eels), "{left:?}");
    assert!(!left.iter().any(|path| path.ends_with(&large)));
}

#[test]
#[cfg(unix)]
fn terminal_escapes_in_a_name_stay_text() {
    let name = "eels\u{1B}]0;title\u{7}\u{9B}2J.pdf";
    let desk = Desk::with([(name, EELS)]);
    let is_escape = |c: char| c.is_control() && c != '\n';
    let missing = format!("no {name}");
    for arguments in [&[name, QUESTION][..], &[name, QUESTION, "--json"], &[&missing, QUESTION]] {
        let run = desk.ask(arguments);
        let printed = run.output + &run.errors;
        assert!(printed.contains("eels") && !printed.contains(is_escape), "{printed:?}");
    }
    let line = &desk.ask(&[name, QUESTION, "--json"]).lines()[0];
    assert_eq!(line["evidence"][0]["file"], name);
}

#[test]
fn each_gives_every_file_a_line_of_its_own() {
    let desk = Desk::with([("shelf/a.pdf", EELS), ("shelf/c.pdf", OTTERS), ("shelf/d.pdf", EELS)]);
    desk.write("shelf/b.pdf", b"not a PDF");
    let lines = desk.ask(&["shelf", QUESTION, "--each", "--json"]).lines();
    let files: Vec<_> = lines.iter().map(|line| line["file"].as_str().unwrap()).collect();
    assert_eq!(files, ["shelf/a.pdf", "shelf/b.pdf", "shelf/c.pdf", "shelf/d.pdf"]);
    assert_eq!(lines[1]["error"]["code"], "not_pdf");
    assert_eq!(
        [&lines[2]["abstained"], &lines[2]["cell"]["status"]],
        [&json!(true), &json!("not_found")]
    );
    assert_eq!(lines[3]["citations"][0]["file"], "shelf/d.pdf");
    assert!(lines[3]["cell"]["text"].as_str().unwrap().contains("4,200"));

    let named = desk.ask(&["shelf/b.pdf", "shelf/a.pdf", QUESTION, "--each"]);
    assert!(!named.succeeded && named.output.contains("4,200"), "{}", named.errors);
}

#[test]
fn a_batch_for_each_is_a_grid_in_csv() {
    let desk = Desk::with([("=eels.pdf", EELS), ("otters.pdf", OTTERS)]);
    let line = |question| json!({ "question": question, "files": ["=eels.pdf", "otters.pdf"] });
    desk.write(
        "asked.jsonl",
        format!("{}\n{}", line(QUESTION), line("Where were otters seen?")).as_bytes(),
    );
    let csv = desk.ask(&["--batch", "asked.jsonl", "--each", "--csv"]).text();
    let [header, eels, otters] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert!(header.ends_with("Where were otters seen? (page)"), "{header}");
    assert!(
        eels.starts_with("'=eels.pdf,") && eels.contains("4,200") && eels.ends_with(",not found,"),
        "{eels}"
    );
    assert!(otters.contains("not found") && otters.ends_with(",1"), "{otters}");
}

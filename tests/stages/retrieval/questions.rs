use crate::answer::seems_answerable;
use crate::compute::Backend;
use crate::diagnostic::Code;
use crate::document::{BlockId, BlockKind, Document, Rect};
use crate::engine::{Library, Retrieval, Tuning};
use crate::index::DocumentId;
use crate::score::{Focus, Mark, Query};
use crate::select::Selector;

use super::fixture::*;

fn report(fact: &str) -> Document {
    padded(vec![vec![filler(1, 50)], vec![text(fact)]])
}

#[test]
fn a_page_is_found_by_its_printed_number_and_then_by_its_place() {
    let mut document = padded(Vec::new());
    for page in &mut document.pages {
        page.label = (page.number + 20).to_string();
    }
    let library = library([("a.pdf", document)]);
    assert_eq!(pages(&ask(&library, "What is on page 27?"), 2), [7, 27]);
    assert_eq!(pages(&ask(&library, "What is on the last page?"), 1), [60]);
    assert_eq!(ask(&library, "What is on page 400?").not_found, ["page 400"]);
}

#[test]
fn figures_and_sections_are_found_by_name() {
    let library = library([(
        "a.pdf",
        padded(vec![
            vec![text("Figure 2 shows the trend, as Figure 2 should, and section 4 explains it.")],
            vec![heading(1, "4 Results"), filler(1, 60)],
            vec![
                heading(1, "5 Costs"),
                figure("May June", Some(BlockId { page: 3, index: 2 })),
                caption("Figure 2: Eels"),
            ],
        ]),
    )]);
    assert_eq!(pages(&ask(&library, "Describe Fig. 2"), 1), [3]);
    assert_eq!(pages(&ask(&library, "Summarise section 4"), 1), [2]);
}

#[test]
fn a_slip_is_corrected_and_a_name_that_is_nowhere_is_noticed() {
    let library = library([(
        "a.pdf",
        padded(vec![vec![text("Eels pass the weir.")], vec![text("Sediment fills the harbour.")]]),
    )]);
    assert_eq!(pages(&ask(&library, "What about the sedimant?"), 1), [2]);
    let is_answerable = |question| seems_answerable(&ask(&library, question));
    assert!(is_answerable("Do eels pass the weir?"));
    assert!(!is_answerable("Do eels pass the weir at Oxbury?"));
    assert!(!is_answerable("Did eels pass the weir in 2019?"));
}

#[test]
fn a_word_that_seems_to_ask_is_still_searched_for() {
    let facts = [
        "The cover charge is five crowns.",
        "Sort order follows the date.",
        "Keep a following distance.",
        "Keep a distance.",
    ];
    let library = library([(
        "a.pdf",
        padded(
            [vec![filler(1, 50)]].into_iter().chain(facts.map(|fact| vec![text(fact)])).collect(),
        ),
    )]);
    assert_eq!(pages(&ask(&library, "What is the cover charge?"), 1), [2]);
    assert_eq!(pages(&ask(&library, "Sort order is wrong. Why?"), 1), [3]);
    assert_eq!(pages(&ask(&library, "Which following distance?"), 1), [4]);

    let words = ask(&library, "Please explain the charge. Round to two places.").words;
    let weight = |text| words.iter().find(|word| word.text == text).expect(text).weight;
    for aside in ["Please", "explain", "Round", "places"] {
        assert!(0.0 < weight(aside) && weight(aside) < weight("charge") / 4.0, "{aside}");
    }
}

#[test]
fn a_document_is_found_by_company_year_title_or_author() {
    let paper = Document {
        title: Some("Sediment transport below small dams".to_owned()),
        authors: vec!["Tarrow Institute".to_owned()],
        ..report("Revenue is not our subject, but revenue, revenue and revenue are words.")
    };
    let library = library([
        ("NORTHMILL_2019.pdf", report("Revenue was 10.")),
        ("NORTHMILL_2021.pdf", report("Revenue was 12, and 10 in 2019.")),
        ("sedge-works-2019.pdf", report("Revenue was 7.")),
        ("1234.5678.pdf", paper),
    ]);
    let first = |question| ask(&library, question).evidence.swap_remove(0).file;
    assert_eq!(first("What was North Mill's revenue in FY2019?"), "NORTHMILL_2019.pdf");
    assert_eq!(first("What was Northmill's revenue in FY21?"), "NORTHMILL_2021.pdf");
    assert_eq!(first("What was the 2019 revenue of Sedge Works?"), "sedge-works-2019.pdf");
    assert_eq!(first("What does the Tarrow paper find?"), "1234.5678.pdf");
    assert_eq!(first("summarise sediment transport below small dams"), "1234.5678.pdf");

    let both = ask(&library, "Was the revenue of Sedge Works above that of North Mill in 2019?");
    let files: Vec<_> = both.evidence.iter().take(3).map(|passage| passage.file.as_str()).collect();
    assert!(
        files.contains(&"NORTHMILL_2019.pdf") && files.contains(&"sedge-works-2019.pdf"),
        "{files:?}"
    );
}

#[test]
fn only_selected_documents_are_searched() {
    let library =
        library([("a.pdf", report("Otters eat eels.")), ("b.pdf", report("Herons eat frogs."))]);
    let query = Query {
        documents: Some(vec![DocumentId("b.pdf".to_owned())]),
        ..query("What do otters eat?")
    };
    let selection = select(&mut start(&library, &query, Selector::Flow));
    assert!(
        !selection.evidence.is_empty()
            && selection.evidence.iter().all(|passage| passage.file == "b.pdf")
    );
}

#[test]
fn an_overview_samples_every_section_of_every_document() {
    let chapters = |seed: u32| {
        let chapter = move |chapter: u32| {
            let length = if chapter == 0 { 60 } else { 2 };
            (0..length).map(move |page| match page {
                0 => vec![
                    heading(1, &format!("Chapter {chapter}")),
                    filler(seed + chapter * 100, 100),
                ],
                _ => vec![filler(seed + chapter * 100 + page, 100)],
            })
        };
        document((0..8).flat_map(chapter).collect())
    };
    let library =
        library([("a.pdf", chapters(0)), ("b.pdf", chapters(1_000)), ("c.pdf", chapters(2_000))]);
    for selector in [Selector::Flow, Selector::Cds, Selector::Topk] {
        let selection = select(&mut start(&library, &query("Compare these three"), selector));
        let covered: std::collections::BTreeSet<_> =
            selection.evidence.iter().map(|passage| (&passage.file, &passage.headings)).collect();
        assert_eq!(covered.len(), 24, "{selector:?}");
    }
}

#[test]
fn a_selected_region_comes_first() {
    let library = library([("a.pdf", report("Otters eat eels."))]);
    let focus = Focus {
        document: DocumentId("a.pdf".to_owned()),
        marks: vec![Mark { page: 9, rect: Rect::new(0.0, 0.0, 50.0, 5.0), lines: Vec::new() }],
    };
    let query = Query { focus: Some(focus), ..query("What does this mean?") };
    assert_eq!(pages(&select(&mut start(&library, &query, Selector::Flow)), 1), [9]);
}

#[test]
fn apparatus_gives_way_unless_it_is_asked_for() {
    let library = library([(
        "a.pdf",
        padded(vec![
            vec![block(BlockKind::Contents, "Eel migration 3")],
            vec![block(
                BlockKind::Bibliography,
                "Eel migration. River Notes. Eel migration revisited. River Notes.",
            )],
            vec![text(
                "Eel migration peaks on dark autumn nights after heavy rain has raised the river.",
            )],
        ]),
    )]);
    assert_eq!(pages(&ask(&library, "When is the eel migration?"), 1), [3]);
    assert_eq!(pages(&ask(&library, "Which references are about eel migration?"), 1), [2]);
}

#[test]
fn other_languages_match_by_stem_or_by_character() {
    let pages_of =
        |sentences: [&str; 3]| document(sentences.map(|sentence| vec![text(sentence)]).into());
    let german = pages_of([
        "Der Fluss ist lang und die Ufer sind steil.",
        "Das Wehr wurde im Mai entfernt.",
        "Die Häuser stehen an der Mühle.",
    ]);
    assert_eq!(pages(&ask(&library([("a.pdf", german)]), "Wo steht das Haus?"), 1), [3]);
    let japanese =
        pages_of(["川は長く、岸は急である。", "売上高は前年より増加した。", "工場は東京にある。"]);
    assert_eq!(pages(&ask(&library([("a.pdf", japanese)]), "売上高はどうなりましたか"), 1), [2]);
}

#[test]
fn an_english_encoder_does_not_drown_matches_in_another_language() {
    let topics: &[&[&str]] = &[&["Wann", "Fluss"]];
    let sentences = [
        "Der Fluss ist lang und das Wehr ist alt.",
        "Das Wehr wurde im Mai entfernt.",
        "Die Ufer sind steil.",
    ];
    let mut library = Library::default();
    let indexed =
        with_vectors(document(sentences.map(|sentence| vec![text(sentence)]).into()), topics);
    library.insert(DocumentId::default(), "a.pdf".to_owned(), indexed);
    let mut retrieval = start(&library, &query("Wann wurde das Wehr entfernt?"), Selector::Flow);
    let encoded = encode(&retrieval.texts_to_encode(), topics);
    assert_eq!(
        pages(&pollster::block_on(retrieval.select(Some(&encoded), &Backend::cpu())), 1),
        [2]
    );
}

#[test]
fn questions_that_cannot_be_asked_are_refused_with_the_cause() {
    let full = library([("a.pdf", report("Otters eat eels."))]);
    let code = |library, question: &str| {
        Retrieval::new(library, &query(question), Selector::Flow, &Tuning::default())
            .unwrap_err()
            .code
    };
    let empty = Library::default();
    assert_eq!(code(&full, " "), Code::BadInput);
    assert_eq!(code(&full, &"eel ".repeat(3_000)), Code::Limit);
    assert_eq!(code(&empty, "eels"), Code::BadInput);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 256,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_question_gets_finite_scores(
        question in "(page|pages|Table|Fig\\.|first|last|FY|eels|and|to|summarise|[0-9]{1,11}|[ ,.?\\[\\]\"–-]|[表页éİ§A]| ){1,14}x",
    ) {
        let library = library([("a.pdf", document(vec![vec![text("Table 1: eels")], vec![]])), ("", document(Vec::new()))]);
        for selector in [Selector::Flow, Selector::Cds] {
            let selection = select(&mut start(&library, &query(&question), selector));
            proptest::prop_assert!((0.0..=1.0).contains(&selection.saturation));
            for passage in &selection.evidence {
                proptest::prop_assert!((0.0..=1.001).contains(&passage.why.scores.score));
            }
        }
    }
}

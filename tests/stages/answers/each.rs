//! Questions about each document, and about what a document is.

use itertools::Itertools;

use super::reader::with_readers;
use super::stage::{self, Stage, provider, quote};
use crate::DocumentId;
use crate::answer::Exchange;
use crate::document::Profile;
use crate::engine::Library;
use crate::engine::ask::{self, Answer, Config, Effort, Question};
use crate::engine::grid::{Cell, Status};

fn id(name: &str) -> DocumentId {
    DocumentId(name.to_owned())
}

fn annual(organisation: &str, year: &str) -> Profile {
    Profile {
        title: Some(format!("{organisation} annual report {year}")),
        organisation: Some(organisation.to_owned()),
        date: Some(format!("{year}-12-31")),
        kind: Some("annual report".to_owned()),
        ..Profile::default()
    }
}

/// Three companies whose files have names that say nothing. The last has no rent.
fn filings() -> Library {
    let mut library = stage::library(&[
        (
            "1",
            &[
                "We grind rye.",
                "(in thousands) | 2019 | 2018\nRent | $900 | $700\nWages | $50 | $40",
            ],
        ),
        (
            "2",
            &["We bake bread.", "(in millions) | 2021 | 2020\nRent | $1.2 | $0.3\nWages | $5 | $4"],
        ),
        ("3", &["We keep bees.", "(in millions) | 2020 | 2019\nHoney | $8 | $7\nWages | $2 | $1"]),
    ]);
    for (name, organisation, year) in [
        ("1", "Tarrow Mills", "2019"),
        ("2", "Corran Bakers", "2021"),
        ("3", "Sedge Hives", "2020"),
    ] {
        library.correct(&id(name), annual(organisation, year));
    }
    library
}

fn question(text: &str) -> Question {
    Question { text: text.to_owned(), ..Question::default() }
}

fn cells(answer: &Answer) -> Vec<(&str, &str)> {
    answer.each.iter().flatten().map(|row| (&*row.file, &*row.cell.text)).collect()
}

#[test]
fn each_document_answers_for_itself_and_borrows_nothing() {
    let answer = quote(&filings(), &question("What was the rent of each company?"));
    let expected = [("2.pdf", "$1.2 million"), ("1.pdf", "$900 thousand"), ("3.pdf", "")];
    assert_eq!(cells(&answer), expected);
    assert_eq!(answer.each.as_ref().unwrap()[2].cell.status, Status::NotFound);
    for citation in &answer.body.citations {
        assert_eq!(answer.selection.evidence[citation.number - 1].document, citation.document);
    }
}

#[test]
fn the_highest_is_found_by_value_and_only_if_every_document_has_a_figure() {
    let wages = quote(&filings(), &question("Which company had the lowest wages?"));
    assert_eq!(wages.short_answer.as_deref(), Some("1.pdf: $50 thousand"));
    assert_eq!(cells(&wages).iter().map(|cell| cell.0).collect_vec(), ["1.pdf", "3.pdf", "2.pdf"]);

    let rent = quote(&filings(), &question("Which of these has the highest rent?"));
    assert_eq!((cells(&rent)[0].0, &rent.short_answer, rent.sure), ("2.pdf", &None, false));
}

#[test]
fn they_are_the_documents_of_the_last_question() {
    let after = |last: &str, text| {
        let last = Exchange { question: last.to_owned(), ..Exchange::default() };
        quote(&filings(), &Question { earlier: vec![last], ..question(text) })
    };
    let first = "What was the rent of each company?";
    let wages = after(first, "And what wages did they pay?");
    assert_eq!(cells(&wages).iter().map(|cell| cell.0).collect_vec(), ["2.pdf", "3.pdf", "1.pdf"]);
    let rent = after(&wages.searched.unwrap(), "What was their rent?");
    assert_eq!(cells(&rent)[0], ("2.pdf", "$1.2 million"));

    assert_eq!(after(first, "What did Tarrow pay their workers?").each, None);
    assert_eq!(after("What was the rent?", "And what wages did they pay?").each, None);
}

#[test]
fn other_questions_are_still_one_search() {
    let mut library = filings();
    assert_eq!(quote(&library, &question("What was the rent in each year?")).each, None);
    assert_eq!(quote(&library, &question("Summarise each document")).each, None);
    for name in ["1", "2", "3"] {
        library.correct(&id(name), Profile::default());
    }
    assert_eq!(quote(&library, &question("What was the rent of each company?")).each, None);
    assert!(quote(&library, &question("What was the rent in each report?")).each.is_some());
}

#[test]
fn a_model_reads_every_documents_passage_in_one_call() {
    let stage = Stage::new(&|_| (200, "Corran paid $1.2 million [1].".to_owned()));
    let answer =
        stage.ask(&filings(), &question("What rent did each company pay?"), Effort::Thorough);
    assert_eq!(answer.unwrap().usage.calls, 1);
    let sent = stage.requests.borrow()[0].to_string();
    assert!(sent.contains("Tarrow Mills annual report 2019") && sent.contains("$1.2"), "{sent}");
}

#[test]
fn a_models_cell_is_unsure_unless_its_own_document_bears_it_out() {
    let cell = |reply: &str| {
        let script = |_| (200, reply.to_owned());
        let (stage, config) =
            (Stage::new(&script), Config { provider: Some(provider()), ..Config::default() });
        let library = filings();
        let asked = pollster::block_on(ask::ask_one(
            &library,
            &id("1"),
            "What was the rent?",
            &config,
            &stage,
            &stage,
        ));
        assert!(!stage.requests.borrow()[0].to_string().contains("$1.2"));
        Cell::of(&asked.unwrap())
    };
    let right = cell("$900 thousand [1].");
    assert_eq!(
        (right.status, &*right.text, right.value),
        (Status::Sure, "$900 thousand", Some(900_000.0))
    );
    assert_eq!(cell("$1.2 million [1].").status, Status::Unsure);
    assert_eq!(cell("NOT FOUND: It has no rent."), Cell::default());
}

#[test]
fn a_document_is_asked_for_by_its_issuer_or_its_year() {
    for (text, file) in [
        ("What were Corran's wages?", "2.pdf"),
        ("What are the wages in the 2019 report?", "1.pdf"),
    ] {
        let answer = quote(&filings(), &question(text));
        assert!(answer.selection.evidence.iter().all(|passage| passage.file == file), "{text}");
    }
}

#[test]
fn a_cover_answers_only_with_what_it_prints() {
    let mut library =
        stage::library(&[("paper", &["Silt in Harbours\nAda Roe, Bo Lind", "Silt settles."])]);
    let authors = |names: &[&str]| Profile {
        authors: names.iter().map(ToString::to_string).collect(),
        ..Profile::default()
    };
    library.correct(&id("paper"), authors(&["Ada Roe", "Bo Lind"]));
    let answer = quote(&library, &question("Who is the second author?"));
    assert_eq!(
        (answer.short_answer.as_deref(), &*answer.body.citations[0].quote),
        (Some("Bo Lind"), "Bo Lind")
    );

    library.correct(&id("paper"), authors(&["The Typist"]));
    assert!(!quote(&library, &question("Who wrote it?")).body.text.contains("Typist"));
}

#[test]
fn a_title_is_found_in_other_capitals_and_a_mention_of_one_is_no_answer() {
    let pages = ["SILT – HOW IT SETTLES\nAda Roe", "Give each plot a title. The title is centred."];
    let mut library = stage::library(&[("paper", &pages)]);
    let mut titled = |title: &str| {
        library.correct(&id("paper"), Profile { title: Some(title.into()), ..Profile::default() });
        quote(&library, &question("What is the title?"))
    };
    let answer = titled("Silt: How It Settles");
    assert_eq!(answer.short_answer.as_deref(), Some("Silt: How It Settles"));
    assert_eq!(answer.body.citations[0].page, 1);
    assert!(!titled("Draft 3").sure);
}

#[test]
fn a_bare_label_is_the_figure_that_an_annual_report_repeats() {
    let pages = [
        "Pension plan | 2021\nTotal assets | 5,099\nShares | 40",
        "Summary (in millions) | 2021 | 2020\nTotal assets | $61,274 | $58,110\nDebt | $9 | $8",
        "Milling | 2021\nTotal assets | 31,500\nMills | 12",
        "Balance | 2021 | 2020\nCash | 210 | 190\nTotal assets | 61,274 | 58,110",
    ];
    let mut library = stage::library(&[("mill", &pages)]);
    let settled = |library: &Library, text| {
        let answer = quote(library, &question(text));
        answer.selection.evidence[0].line_item.and(answer.short_answer)
    };
    assert_eq!(settled(&library, "What were the total assets?"), None);
    library.correct(&id("mill"), annual("Tarrow Mills", "2021"));
    assert_eq!(
        settled(&library, "What were the total assets?").as_deref(),
        Some("$61,274 million")
    );
    assert_eq!(settled(&library, "Total assets in 2020").as_deref(), Some("$58,110 million"));
    assert_eq!(settled(&library, "What were the pension plan's total assets?"), None);
}

#[test]
fn a_figure_that_is_repeated_without_its_label_outweighs_a_greater_one() {
    let pages = [
        "Summary | 2021 | 2020\nRevenue | 61,274 | 58,110\nDebt | 9 | 8",
        "As if merged | 2021 | 2020\nRevenue | 63,900 | 60,450\nProfit | 7 | 6",
        "By mill | 2021\nNorth | 30,000\nSouth | 31,274\nAll mills | 61,274",
        "By grain | 2021\nRye | 20,000\nOats | 41,274\nAll grains | 61,274",
    ];
    let mut library = stage::library(&[("mill", &pages)]);
    library.correct(&id("mill"), annual("Tarrow Mills", "2021"));
    let answer = quote(&library, &question("What was the revenue?"));
    assert_eq!(answer.short_answer.as_deref(), Some("61,274"));
}

#[test]
fn an_annual_report_answers_for_its_own_year_unless_another_is_asked_for() {
    let pages = ["Sales of flour were $30.7 million and $38.5 million in 2020 and 2021."];
    let mut library = stage::library(&[("mill", &pages)]);
    with_readers(|readers| {
        let stage = Stage::reading(readers);
        for (year, text, sales) in [
            ("2020", "What were the sales of flour?", "$30.7 million"),
            ("2021", "What were the sales of flour?", "$38.5 million"),
            ("2021", "What were the sales of flour in 2020?", "$30.7 million"),
        ] {
            library.correct(&id("mill"), annual("Tarrow Mills", year));
            let (question, config) = (question(text), Config::default());
            let answer = pollster::block_on(ask::ask(&library, &question, &config, &stage, &stage));
            assert_eq!(answer.unwrap().short_answer.as_deref(), Some(sales), "{year}: {text}");
        }
    });
}

#[test]
fn a_signature_answers_only_for_the_role_beside_it() {
    let pages = ["Name | Role\n/s/ Ada Roe | Executive Vice President and Chief Financial Officer"];
    let library = stage::library(&[("mill", &pages)]);
    let short = |text| quote(&library, &question(text)).short_answer;
    assert_eq!(short("Who is the chief financial officer?").as_deref(), Some("Ada Roe"));
    assert_ne!(short("Who is the chief executive officer?").as_deref(), Some("Ada Roe"));
}

#[test]
fn a_subsidiary_is_not_the_company() {
    let pages = [
        "Name | Where incorporated\nTarrow Boats Ltd | Malta\nTarrow Rye LLC | Ohio\nQuay Inc | Utah",
        "The company was incorporated in Maine.",
    ];
    let library = stage::library(&[("mill", &pages)]);
    let page = |text| quote(&library, &question(text)).body.citations[0].page;
    assert_eq!(page("Where is the company incorporated?"), 2);
    assert_eq!(page("Where is the company Tarrow Boats incorporated?"), 1);
}

#[test]
fn a_mention_is_sure_and_its_absence_is_not_found() {
    let answer = quote(&filings(), &question("Which of these reports mention honey?"));
    let statuses = answer.each.iter().flatten().map(|row| row.cell.status).collect_vec();
    assert_eq!(statuses, [Status::Sure, Status::NotFound, Status::NotFound]);
}

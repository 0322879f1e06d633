//! What a model is sent.

use itertools::Itertools;

use super::super::retrieval::fixture::*;
use super::stage::{Stage, quote};
use crate::answer::{Picture, Shelf};
use crate::document::{Block, BlockId, Document, Rect, Table};
use crate::engine::Library;
use crate::engine::ask::{Answer, Effort, Question};
use crate::score;
use crate::select::Selection;

/// The answer, and the text of the first request.
fn sent(library: &Library, text: &str) -> (Answer, String) {
    let stage = Stage::new(&|_| (200, "So it is [1].".to_owned()));
    let question = Question { text: text.to_owned(), ..Question::default() };
    let answer = stage.ask(library, &question, Effort::Standard).unwrap();
    let request = stage.requests.borrow()[0]["messages"][1]["content"].as_str().unwrap().to_owned();
    let texts =
        |answer: &Answer| answer.selection.evidence.iter().map(|it| it.text.clone()).collect_vec();
    assert_eq!(texts(&answer), texts(&quote(library, &question)));
    assert!(texts(&answer).iter().all(|text| request.contains(&format!(">\n{text}\n</passage>"))));
    (answer, request)
}

/// A ledger that is cut into several groups of rows, of which only the first has an otter.
fn ledger(rows: u32) -> Library {
    let body = (0..rows).map(|row| format!("{},{row},{row}", filler(row, 2).text)).join("\n");
    let rows = format!("Beast,Spring,Autumn\nOtters,4,7\n{body}");
    let table = table(&rows, Table { header_rows: 1, ..Table::default() });
    let rivals = (0..60).map(|page| vec![text("Otters swim."), filler(200 + page, 100)]);
    library([("a.pdf", document([vec![table]].into_iter().chain(rivals).collect()))])
}

#[test]
fn a_table_is_completed_after_the_evidence_within_a_bound_and_its_header_is_not_repeated() {
    for (rows, is_whole) in [(70, true), (400, false)] {
        let library = ledger(rows);
        let question = "Otters in spring?";
        let mut retrieval = start(&library, &query(question), Default::default());
        let mut before = select(&mut retrieval);
        let first = before.evidence.iter().position(|it| it.text.contains("Otters | 4")).unwrap();
        let prose = before.evidence.iter().positions(|passage| passage.table.is_none());
        before.rearrange(&[first].into_iter().chain(prose).collect_vec());
        let mut after = before.clone();
        retrieval.complete_tables(&mut after);

        let (kept, added) = after.evidence.split_at(before.evidence.len());
        assert_eq!(kept, before.evidence);
        let text = added.iter().map(|rows| &rows.text).join("\n");
        assert!((100..=400).contains(&text.split_whitespace().count()) && !text.contains("Spring"));
        assert_eq!(text.ends_with(&format!("| {}", rows - 1)), is_whole);
        for passage in added {
            let rows = passage.table.iter().flat_map(|table| &table.rows);
            let mut rows = rows.map(|row| row.texts(&passage.text).join(" | "));
            assert_eq!(rows.join("\n"), passage.text);
        }
    }
}

#[test]
fn passages_come_in_page_order_with_their_own_numbers_and_the_best_page_last() {
    let pages = |texts: &[&str]| document(texts.iter().map(|page| vec![text(page)]).collect());
    let best = "Otters eat eels at the weir.";
    let library = library([
        ("a.pdf", pages(&["Herons fly.", "Frogs eat.", best, "Otters nap.", "Voles dig."])),
        ("b.pdf", pages(&["Mills grind.", "Eels are long."])),
    ]);
    let (answer, request) = sent(&library, "Do otters eat eels at the weir?");
    let mut places = request.split("cite=\"[").skip(1).map(|tag| {
        let passage = &answer.selection.evidence[tag[..1].parse::<usize>().unwrap() - 1];
        format!("{}{}", &passage.file[..1], passage.page)
    });
    assert_eq!(places.join(" "), "b1 b2 a1 a5 a2 a3 a4");
    assert!(request.contains("cite=\"[1]\" file=\"a.pdf\" page=\"3\""));
}

#[test]
fn a_section_is_named_only_while_its_heading_can_be_trusted() {
    let fact = |beast: &str, seed| vec![text(&format!("{beast} swim.")), filler(seed, 40)];
    let library = library([(
        "a.pdf",
        document(vec![
            vec![heading(1, "Item 6 Reserved"), filler(1, 40)],
            fact("Otters", 2),
            vec![text("Item 7 Results, which was not seen to be a heading"), filler(3, 40)],
            vec![heading(1, "Birds"), filler(4, 40)],
            fact("Herons", 5),
            fact("Ducks", 6),
            fact("Voles", 7),
        ]),
    )]);
    let (_, request) = sent(&library, "Which swim?");
    let labelled = request.lines().filter_map(|line| line.split_once(" page=")).map(|it| it.1);
    assert_eq!(
        labelled.filter(|tag| tag.contains("section")).sorted().collect_vec(),
        [r#""2" section="Item 6 Reserved">"#, r#""5" section="Birds">"#, r#""6" section="Birds">"#]
    );
}

/// A document of letter-sized pages, whose blocks have these boxes.
fn laid_out(pages: Vec<Vec<(Block, [f32; 4])>>) -> Library {
    let page = |(number, blocks): (u32, Vec<(Block, [f32; 4])>)| {
        let placed = |(block, [x0, y0, x1, y1]): (Block, [f32; 4])| Block {
            rect: Rect::new(x0, y0, x1, y1),
            ..block
        };
        let page = crate::tests::page(number, blocks.into_iter().map(placed).collect());
        crate::document::Page { width: 612.0, height: 792.0, ..page }
    };
    library([(
        "a.pdf",
        Document { pages: (1..).zip(pages).map(page).collect(), ..Document::default() },
    )])
}

fn pictures(library: &Library, question: &str) -> Vec<(u32, Option<Rect>)> {
    let Selection { evidence, .. } = ask(library, question);
    let question = score::Question::read(question, Default::default());
    let planned = Picture::plan(&question, &evidence, Shelf(&library.held())).into_iter().flatten();
    planned.map(|it| (it.page, it.region)).sorted_by_key(|it| it.0).dedup().collect()
}

#[test]
fn a_figure_comes_with_its_title_and_caption_and_decoration_or_a_clear_table_not_at_all() {
    let rows = table("Beast,Count\nEels,7", Table { header_rows: 1, ..Table::default() });
    let library = laid_out(vec![
        vec![
            (heading(1, "Eels by month"), [50.0, 170.0, 560.0, 190.0]),
            (figure("May June", Some(BlockId { page: 1, index: 2 })), [100.0, 200.0, 300.0, 400.0]),
            (caption("Figure 1: Eels"), [100.0, 430.0, 300.0, 440.0]),
            (filler(1, 80), [100.0, 450.0, 300.0, 700.0]),
        ],
        vec![(rows, [100.0, 100.0, 500.0, 300.0]), (figure("", None), [20.0, 720.0, 60.0, 760.0])],
    ]);
    let crop = Rect::new(44.0, 164.0, 566.0, 446.0);
    assert_eq!(pictures(&library, "When do eels run?"), [(1, Some(crop))]);
    let (answer, _) = sent(&library, "When do eels run?");
    assert!(answer.selection.evidence.iter().all(|passage| !passage.text.is_empty()));
}

#[test]
fn a_page_of_many_crops_or_whose_looks_are_asked_about_comes_once_and_whole() {
    let panel = |y: f32| (figure(&format!("Eels {y}"), None), [100.0, y, 300.0, y + 100.0]);
    let library = laid_out(vec![
        vec![panel(100.0), panel(300.0), panel(500.0)],
        vec![(text("Received."), [100.0, 100.0, 200.0, 110.0])],
    ]);
    assert_eq!(pictures(&library, "Where are eels?"), [(1, None)]);
    assert!(pictures(&library, "What colour is the stamp on page 2?").contains(&(2, None)));
}

#[test]
fn a_question_about_looks_is_told_how_much_it_was_not_shown() {
    let chart = |page| vec![(figure(&format!("Eels {page}"), None), [100.0, 100.0, 500.0, 400.0])];
    let mut pages = (0..3).map(chart).collect_vec();
    pages.push(vec![(text("The end."), [100.0, 100.0, 200.0, 110.0])]);
    let library = laid_out(pages);
    // This host can draw nothing.
    let (_, request) = sent(&library, "How many charts are there?");
    assert!(
        request.contains("has 4 pages, 3 of them with pictures. You are shown pictures from 0")
    );
    assert!(!sent(&library, "Where are eels?").1.contains("You are shown"));
}

#[test]
fn a_chain_is_sent_in_its_order_with_its_link() {
    let pages = [
        "Ada Quillon was born in Marlbeck.",
        "The sluice was designed by the engineer Ada Quillon.",
    ];
    let library = library([("a.pdf", padded(pages.map(|page| vec![text(page)]).to_vec()))]);
    let (_, request) = sent(&library, "Where was the engineer who designed the sluice born?");
    let places =
        [pages[1], r#"linked="from [1] by Ada Quillon""#, pages[0]].map(|part| request.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{request}");
}

//! Questions about what the user marked.

use itertools::{Itertools, chain};
use proptest::prelude::*;

use super::exchange;
use super::stage::{Stage, quote};
use crate::document::{BlockId, BlockKind, Document, Rect, Table};
use crate::engine::ask::{Answer, Effort, Exchange, Picture, Question};
use crate::graph::Modality;
use crate::tests::retrieval::fixture::*;
use crate::{DocumentId, Focus, Library, Mark};

const CROPS: &str = "Crop,Sacks,Price\nWheat,310,12\nBarley,240,9\nOats,95,7";

fn mill() -> Document {
    let title = Some("Harvest (in thousands)".to_owned());
    let unit = Some("(in thousands)".to_owned());
    let crops = Table { header_rows: 1, title, unit, ..Table::default() };
    document(vec![
        vec![
            text("The mill stands by the river. Floods closed it twice. The wheel was"),
            block(BlockKind::Footer, "Annual report of the mill"),
        ],
        vec![text("rebuilt in oak. The auditor is Quill and Ledger.")],
        vec![text("Rye failed."), table(CROPS, crops)],
        vec![
            figure("Spring Summer Autumn", Some(BlockId { page: 4, index: 1 })),
            caption("Figure 1. Flour by season"),
        ],
    ])
}

fn shelf() -> Library {
    library([("mill", mill())])
}

/// A selection of these words, where they are first printed.
fn selected(words: &str) -> Mark {
    let mark = mill().blocks().find_map(|(id, block)| {
        let start = block.text.find(words)?;
        let lines = block.line_rects(start..start + words.len());
        Some(Mark { page: id.page, rect: Rect::around(lines.clone())?, lines })
    });
    mark.unwrap()
}

fn boxed(words: &str) -> Mark {
    Mark { lines: Vec::new(), ..selected(words) }
}

fn about(text: &str, marks: impl IntoIterator<Item = Mark>) -> Question {
    let document = DocumentId("mill".to_owned());
    let focus = Some(Focus { document, marks: marks.into_iter().collect() });
    Question { text: text.to_owned(), focus, ..Question::default() }
}

fn explain(marks: impl IntoIterator<Item = Mark>) -> Answer {
    quote(&shelf(), &about("Explain this.", marks))
}

fn marked(answer: &Answer) -> Vec<&str> {
    answer.selection.marked().iter().map(|passage| passage.text.as_str()).collect()
}

/// The text of each request that a model is sent.
fn requests(mark: Mark, effort: Effort) -> Vec<String> {
    let stage = Stage::new(&|_| (200, "ANSWER: Grain [1]".to_owned()));
    stage.ask(&shelf(), &about("What about the auditor and this?", [mark]), effort).unwrap();
    let requests = stage.requests.take();
    requests.iter().map(|request| request["messages"].to_string().replace('\\', "")).collect()
}

#[test]
fn marked_words_lead_and_their_passage_follows() {
    let mark = selected("Floods closed it twice.");
    let answer = explain([mark.clone()]);
    assert_eq!(marked(&answer), ["Floods closed it twice."]);
    assert!(answer.selection.evidence[1].text.starts_with("The mill stands"));
    assert_eq!(answer.body.citations[0].rects, mark.lines);
}

#[test]
fn a_passage_that_is_marked_whole_is_not_repeated() {
    let answer = explain([selected("rebuilt in oak. The auditor is Quill and Ledger.")]);
    assert_eq!(answer.selection.evidence.iter().filter(|passage| passage.page == 2).count(), 1);
}

#[test]
fn a_marked_row_keeps_its_header_title_and_unit() {
    for (row, said) in [("Barley | 240 | 9", "Sacks: 240"), ("Oats | 95 | 7", "Sacks: 95")] {
        let answer = explain([boxed(row)]);
        let whole = format!("Harvest (in thousands)\nCrop | Sacks | Price\n{row}");
        assert_eq!(marked(&answer), [whole]);
        let cited = &answer.body.citations[0];
        assert!(cited.table.as_ref().unwrap().text.contains(said));
        assert_eq!(cited.table.as_ref().unwrap().unit.as_deref(), Some("(in thousands)"));
        assert_eq!(cited.rects, [boxed(row).rect]);
    }
}

#[test]
fn prose_above_a_table_is_marked_apart_from_its_rows() {
    let rect = boxed("Rye failed.").rect.union(boxed("Wheat | 310 | 12").rect);
    let answer = explain([Mark { page: 3, rect, lines: Vec::new() }]);
    let rows = "Harvest (in thousands)\nCrop | Sacks | Price\nWheat | 310 | 12";
    assert_eq!(marked(&answer), ["Rye failed.", rows]);
}

#[test]
fn a_header_too_long_to_repeat_is_kept_when_it_is_marked() {
    let cells = format!("Crop,{}\nWheat,310", "Sacks-".repeat(110));
    let block = table(&cells, Table { header_rows: 1, ..Table::default() });
    let whole = block.text.clone();
    let mark = Mark { page: 1, rect: Rect::new(0.0, 0.0, 900.0, 10.0), lines: Vec::new() };
    let library = library([("mill", document(vec![vec![block]]))]);
    assert_eq!(marked(&quote(&library, &about("Explain this.", [mark]))), [whole]);
}

#[test]
fn a_model_is_told_which_row_and_cell_are_marked() {
    let [row] = &requests(boxed("Oats | 95 | 7"), Effort::Standard)[..] else { panic!() };
    assert!(row.contains(r#"marked="yes""#) && row.contains("The user marked [1]"), "{row}");
    let [cell] = &requests(selected("240"), Effort::Standard)[..] else { panic!() };
    assert!(cell.contains(r#"marked="only under Sacks""#), "{cell}");
    assert_eq!(explain([selected("240")]).selection.evidence[0].summary, "Barley — Sacks: 240");
    assert_eq!(explain([selected("Oats")]).selection.evidence[0].marked_columns, [0; 0]);
}

#[test]
fn every_worker_reads_what_is_marked() {
    let requests = requests(selected("Floods"), Effort::Thorough);
    assert!(requests.len() > 2);
    assert!(requests.iter().all(|it| it.contains("The user marked [1]") && it.contains("river")));
}

#[test]
fn marks_span_pages_and_pass_over_the_footer() {
    let [end, footer] = ["The wheel was", "Annual report of the mill"].map(selected);
    let lines = vec![end.rect, footer.rect];
    let first = Mark { page: 1, rect: end.rect.union(footer.rect), lines };
    let answer = explain([first, selected("rebuilt in oak.")]);
    assert_eq!(marked(&answer), ["The wheel was", "rebuilt in oak."]);
    assert_eq!(marked(&explain([footer])), ["Annual report of the mill"]);
}

#[test]
fn a_region_on_a_picture_or_on_nothing_is_cropped_exactly() {
    let blank = Mark { page: 1, rect: Rect::new(200.0, 300.0, 260.0, 340.0), lines: Vec::new() };
    for (mark, text) in [(boxed("Summer"), "Figure 1. Flour by season\nSummer"), (blank, "")] {
        let answer = explain([mark.clone()]);
        assert_eq!(marked(&answer), [text]);
        let crop = &answer.selection.evidence[0];
        assert_eq!(crop.modality, Modality::Figure);
        let plan =
            Picture::plan(&Default::default(), &answer.selection.evidence, Default::default());
        assert_eq!(plan[0].as_ref().unwrap().region, Some(mark.rect));
    }
}

#[test]
fn marks_on_pages_that_the_document_lacks_are_ignored() {
    let answer = explain([0, 99].map(|page| Mark { page, ..boxed("Floods") }));
    assert_eq!(marked(&answer), [""; 0]);
}

#[test]
fn marks_carry_into_follow_ups_until_the_subject_changes() {
    let mut earlier = Vec::new();
    let mut ask = |question: Question| {
        let answer = quote(&shelf(), &Question { earlier: earlier.clone(), ..question.clone() });
        earlier.push(Exchange { focus: question.focus, ..exchange(&question.text, &answer) });
        answer.selection.marked().iter().map(|passage| &passage.summary).join("")
    };
    let plain = |text: &str| Question { text: text.to_owned(), ..Question::default() };
    ask(about("Explain this.", [selected("Floods")]));
    let barley = ask(about("What is this?", [boxed("Barley | 240 | 9")]));
    assert_eq!(ask(plain("What is its price?")), barley);
    assert_eq!(ask(plain("Why?")), barley);
    assert_eq!(ask(plain("Who is the auditor?")), "");
    assert_eq!(ask(plain("Why?")), "");
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn exactly_the_words_under_a_region_are_marked_where_they_are_printed(
        lengths in prop::collection::vec(1..300u32, 1..5),
        corners in [0.0..1500f32, 0.0..80f32, 0.0..1500f32, 0.0..80f32],
    ) {
        let blocks = (1..).zip(lengths).map(|(seed, words)| filler(seed, words));
        let document = document(vec![blocks.collect()]);
        let rect = Rect::spanning([corners[0], corners[1]], [corners[2], corners[3]]);
        let under = document.blocks().flat_map(|(_, block)| {
            let words = block.words.iter().filter(|word| rect.holds_centre_of(word.rect));
            words.map(|word| (block.text[word.start as usize..word.end as usize].to_owned(), vec![word.rect]))
        });
        let under = under.collect_vec();

        let library = library([("mill", document)]);
        let answer = quote(&library, &about("Explain this.", [Mark { page: 1, rect, lines: Vec::new() }]));
        let mut found = Vec::new();
        for passage in answer.selection.marked() {
            for word in passage.text.split_whitespace() {
                let start = passage.text.find(word).unwrap();
                found.push((word.to_owned(), library.highlight(passage, start..start + word.len())));
            }
        }
        prop_assert_eq!(found, under);
    }

    #[test]
    fn exactly_the_rows_under_a_region_are_marked_with_their_cells(
        values in prop::collection::vec(["(é1)?", "(2 kg)?"], 1..120),
        edges in [0.0..1500f32, 0.0..1500f32],
    ) {
        let rows = values.iter().enumerate().map(|(at, [a, b])| format!("Row{at},{a},{b}"));
        let header = "Name,Left,Right".to_owned();
        let cells = Table { header_rows: 1, ..Table::default() };
        let mut document = document(vec![vec![table(&chain([header], rows).join("\n"), cells)]]);
        let block = &mut document.pages[0].blocks[0];
        block.words.retain(|word| !matches!(&block.text[word.start as usize..word.end as usize], "" | "|"));
        let BlockKind::Table(whole) = block.kind.clone() else { unreachable!() };
        let rect = Rect::spanning([edges[0], 0.0], [edges[1], 10.0]);
        let words = block.words.iter().filter(|word| rect.holds_centre_of(word.rect)).collect_vec();
        let under = whole.rows.iter().zip(whole.cell_ranges()).skip(1).filter(|(_, cells)| {
            cells.iter().any(|cell| words.iter().any(|word| cell.contains(&(word.start as usize))))
        });
        let under = under.map(|(row, _)| row.clone()).collect_vec();

        let question = about("Explain this.", [Mark { page: 1, rect, lines: Vec::new() }]);
        let answer = quote(&library([("mill", document)]), &question);
        let found = answer.selection.marked().iter().flat_map(|passage| {
            let rows = passage.table.iter().flat_map(|table| &table.rows);
            rows.map(|row| row.texts(&passage.text).map(str::to_owned).collect_vec())
        });
        prop_assert_eq!(found.collect_vec(), under);
    }
}

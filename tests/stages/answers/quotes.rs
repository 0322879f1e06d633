//! The unit that is quoted, and what is made of it, where words alone must choose.

use proptest::prelude::*;

use super::stage::{library, quote};
use crate::engine::ask::{Answer, BodyBlock, Check, Question};

const COSTS: &str = "(in thousands) | 2023 | 2024 | 2022\nWages | $1,900 | $2,090 | $1,750\n\
                     Rent, etc. A | 600 | 450 | 700\nFuel |  | 70 | 65\nTotal costs | $2,500 | $2,610 | $2,515";
const YIELDS: &str =
    "Field | Sacks | Soil\nLong Acre | 310 | Clay\nMill Piece | 420 | Wet sand\nTotal | 730 | ";

fn ask(pages: &[&str], text: &str) -> Answer {
    let question = Question { text: text.to_owned(), ..Question::default() };
    quote(&library(&[("report", pages)]), &question)
}

fn short(table: &str, text: &str) -> String {
    let answer = ask(&[table], text);
    answer.short_answer.unwrap_or_else(|| panic!("{text}: {}", answer.body.text))
}

#[test]
fn the_sentence_with_the_kind_of_answer_comes_first() {
    let pages = ["Eels passed the weir at night.", "In all, 412 eels passed the weir."];
    assert_eq!(ask(&pages, "How many eels passed?").body.citations[0].page, 2);
}

#[test]
fn a_label_is_quoted_with_its_value_and_a_heading_never_alone() {
    let page = "The mill is old.\nHead miller:\nJ. Roe runs it.\nIt grinds rye.";
    let answer = ask(&[page], "Who is the head miller?");
    assert!(answer.body.citations[0].quote.contains("Head miller:\nJ. Roe runs it."));
    let answer = ask(&["# Sluice gates\nBoth are oak, and open upstream."], "sluice gates");
    assert_eq!(answer.body.citations[0].quote, "Both are oak, and open upstream.");
}

#[test]
fn a_sentence_comes_with_the_one_that_it_leans_on_and_with_its_other_half() {
    let page = "Rye is sown early. The wheel is oak. It was replaced in 1790.";
    let answer = ask(&[page], "When was anything replaced?");
    assert_eq!(answer.body.citations[0].quote, "The wheel is oak. It was replaced in 1790.");
    let answer = ask(
        &["Rye is sown early. The weir cost the parish", "some 900 crowns. Oats follow."],
        "What did the weir cost the parish?",
    );
    assert!(
        answer.body.text.contains("cost the parish [1] some 900 crowns. [2]"),
        "{}",
        answer.body.text
    );
}

#[test]
fn a_long_sentence_is_cut_to_what_is_asked_and_shows_it() {
    let filler = "grain sacks, ".repeat(40);
    let body = ask(
        &[&format!("It holds {filler}an oak wheel from 1790, {filler}and mice.")],
        "When was the wheel made?",
    )
    .body;
    assert!(body.text.contains("> …") && body.text.ends_with("… [1]"), "{}", body.text);
    assert!(body.citations[0].quote.contains("oak wheel from 1790") && body.text.len() < 280);
}

#[test]
fn a_procedure_is_quoted_whole_across_a_page_break() {
    let pages = [
        "Mice live here.\nTo start the wheel:\n1. Lift the pawl.\nMind your fingers.\n2. Open the sluice.",
        "3. Release the brake.\nFlour is sold on Fridays.\n1. Bring a sack.\n2. Pay.",
    ];
    let body = ask(&pages, "How do I start the wheel?").body;
    let steps = "> To start the wheel: [1]\n\n1. Lift the pawl.… [1]\n2. Open the sluice. [1]\n3. Release the brake. [2]";
    assert!(body.text.contains(steps) && !body.text.contains("Pay"), "{}", body.text);
}

#[test]
fn a_cell_leads_with_its_unit_and_stands_in_its_row() {
    let answer = ask(&[COSTS], "What were wages in 2023?");
    assert!(answer.sure);
    assert_eq!(
        answer.body.text,
        "$1,900 thousand [1]\n\nWages — 2023: $1,900; 2024: $2,090; 2022: $1,750 [1]\n(in thousands)"
    );
    let markdown = crate::answer::Body::markdown(&answer.body.blocks, &[]);
    assert!(markdown.contains("| Wages | **\\$1,900** |"), "{markdown}");
    assert_eq!(short(COSTS, "What was fuel in 2024?"), "$70 thousand");
    assert_eq!(short(COSTS, "What are the latest wages?"), "$2,090 thousand");
}

#[test]
fn a_blank_cell_or_a_missing_year_never_borrows_its_neighbour() {
    for question in
        ["What was fuel in 2023?", "What were wages in 2019?", "What were acme's wages in 2023?"]
    {
        let answer = ask(&[COSTS], question);
        assert!(!answer.sure && answer.short_answer.is_none(), "{}", answer.body.text);
    }
    let answer = ask(&["Model | Score\nWheel-2 | 5\nWheel-3 | 4"], "What is the score of Wheel-4?");
    assert!(answer.abstained && answer.body.text.contains("“Wheel-4”"), "{}", answer.body.text);
}

#[test]
fn arithmetic_is_exact_and_shows_its_working() {
    let answer = ask(&[COSTS], "By what percentage did wages grow from 2023 to 2024?");
    let working = Check::Derived { working: "(2,090 − 1,900) / 1,900".to_owned() };
    assert_eq!(answer.body.checks().collect::<Vec<_>>(), [("+10.00%", &working)]);
    assert_eq!(short(COSTS, "How much did total costs change in 2024?"), "+$110 thousand");
    assert_eq!(short(COSTS, "What were average wages from 2022 to 2024?"), "$1,913.33 thousand");
    assert_eq!(
        short(COSTS, "What were wages in 2022 and 2024?"),
        "2022: $1,750 thousand; 2024: $2,090 thousand"
    );
    assert_eq!(short(COSTS, "What is the sum of wages and fuel in 2024?"), "$2,160 thousand");
    assert_eq!(short(COSTS, "What was fuel as a percentage of wages in 2024?"), "3.35%");
}

#[test]
fn a_comparison_names_the_year_or_row_and_leaves_out_the_total() {
    assert_eq!(short(COSTS, "In which year were wages the lowest?"), "2022");
    assert_eq!(short(COSTS, "In which years were wages more than 1,800,000?"), "2023, 2024");
    let body = ask(&[YIELDS], "Which field has the most sacks?").body;
    assert!(body.text.contains("Mill Piece") && !body.text.contains("730"), "{}", body.text);
}

#[test]
fn a_reason_is_never_a_cell() {
    let answer = ask(&[COSTS, "Wages rose because two hands were hired."], "Why did wages rise?");
    assert_eq!((answer.body.citations[0].page, answer.short_answer), (2, None));
}

#[test]
fn each_part_gets_a_label_and_a_quote() {
    let pages = [COSTS, "The auditor is Quill and Ledger."];
    let body = ask(&pages, "What were wages in 2023, and who is the auditor?").body;
    let notes = body.blocks.iter().filter(|block| matches!(block, BodyBlock::Note { .. }));
    assert_eq!(notes.count(), 2);
    assert!(body.text.starts_with("What were wages in 2023?\n\n$1,900 thousand"), "{}", body.text);
    assert!(body.text.contains("Quill and Ledger"));
}

#[test]
fn an_abbreviation_is_understood_either_way() {
    let pages = [
        "The Mill Safety Board (MSB) was founded by millers.",
        "MSB meets in May.",
        "The parish meets in June.",
    ];
    assert_eq!(ask(&pages, "When does the mill safety board meet?").body.citations[0].page, 2);
    let table = "Item | 2024\nCapital expenditures | 12\nCapital stock | 90";
    assert!(ask(&[table], "capex in 2024").body.citations[0].quote.contains("12"));
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn quotes_are_the_evidence_s_own_words_and_only_a_sure_reply_has_a_short_answer(
        pages in prop::collection::vec("(Oak |wheel |売上|12 |2020 |é |\\. |: |\n|\n1\\. |\n• | \\| ){1,90}", 1..4),
        question in "(How many |Which |How do I )(wheels |oak |and |in 2020 |売上|most |the |that |change ){1,6}",
    ) {
        let answer = ask(&pages.iter().map(String::as_str).collect::<Vec<_>>(), &question);
        for citation in &answer.body.citations {
            prop_assert!(answer.selection.evidence[citation.number - 1].text.contains(&citation.quote));
        }
        prop_assert!(answer.sure || answer.short_answer.is_none());
        prop_assert!(!(answer.sure && answer.abstained));
    }
}

use proptest::prelude::*;

use super::super::{passages, table_passage};
use super::*;
use crate::score::SoughtWord;

fn quoted(question: &str, words: &str, evidence: Vec<Evidence>) -> Body {
    let word = |text: &str| SoughtWord {
        text: text.to_owned(),
        typed: None,
        weight: 1.0,
        found: true,
        is_exact: false,
    };
    let words = words.split(' ').map(word).collect();
    let selection = Selection { evidence, words, ..Selection::default() };
    let question = Question::read(question, Default::default());
    pollster::block_on(quote(&question, &selection, "", async |_| None, &|_, _| Vec::new()))
}

#[test]
fn the_sentence_with_the_kind_of_answer_comes_first() {
    let evidence =
        passages(&["Eels passed the weir at night.", "In all, 412 eels passed the weir."]);
    assert_eq!(quoted("How many eels passed?", "eels passed", evidence).citations[0].number, 2);
}

#[test]
fn a_page_that_is_only_named_is_summed_up_and_its_number_is_not_sought() {
    let mut evidence = passages(&["Eels passed the weir. It was dark.", "Mill 3 burned down."]);
    evidence[0].why.scores.signals.named = 1.0;
    evidence[0].summary = "Eels passed the weir.".to_owned();
    assert_eq!(
        quoted("What is on page 3?", "3", evidence.clone()).text,
        "> Eels passed the weir. [1]"
    );
    assert!(quoted("Was it dark, on page 3?", "dark", evidence).text.contains("It was dark."));
}

#[test]
fn a_label_is_quoted_with_its_value() {
    let evidence = passages(&["The mill is old.\nHead miller:\nJ. Roe runs it.\nIt grinds rye."]);
    let body = quoted("Who is the head miller?", "head miller", evidence);
    assert!(body.citations[0].quote.contains("Head miller:\nJ. Roe runs it."));
}

#[test]
fn a_long_sentence_is_cut_to_what_is_asked_and_shows_it() {
    let filler = "grain sacks, ".repeat(40);
    let text = format!("It holds {filler}an oak wheel from 1790, {filler}and mice.");
    let body = quoted("When was the wheel made?", "wheel", passages(&[&text]));
    assert!(body.text.starts_with("> …") && body.text.ends_with("… [1]"), "{}", body.text);
    assert!(body.citations[0].quote.contains("oak wheel from 1790") && body.text.len() < 250);
}

#[test]
fn a_row_is_set_under_its_header_with_the_title_and_unit() {
    let rows: [&[&str]; 3] =
        [&["", "2023", "2024"], &["Wages", "19", "20"], &["Rent, etc. A", "6", "7"]];
    let body = quoted("Rent?", "rent", vec![table_passage("Costs (in thousands)", &rows)]);
    assert!(matches!(body.blocks[..], [BodyBlock::Table { .. }]));
    assert_eq!(body.text, "Rent, etc. A — 2023: 6; 2024: 7 [1]\n(in thousands)");
    assert!(body.markdown.ends_with("*Costs (in thousands)*"));
}

#[test]
fn a_value_after_a_blank_cell_stays_under_its_header() {
    let rows: [&[&str]; 3] =
        [&["", "2023", "2024"], &["Wages", "19", "20"], &["Rent | fees", "", "7"]];
    let body = quoted("Rent?", "rent", vec![table_passage("", &rows)]);
    assert_eq!(body.text, "Rent | fees — 2024: 7 [1]");
    assert_eq!(
        body.markdown,
        "|  | 2023 | 2024 |\n| --- | --- | --- |\n| Rent \\| fees |  | 7 [1] |"
    );
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn quotes_are_the_evidence_s_own_words_and_none_comes_twice(
        texts in prop::collection::vec("(Oak |wheel |売上|12 |é |\\. |: |\n| \\| ){1,90}", 1..4),
        is_table: bool,
    ) {
        let mut evidence = passages(&texts.iter().map(String::as_str).collect_vec());
        if is_table {
            let cells = texts[0].lines().map(|line| [line, "", "7"]).collect_vec();
            let rows = cells.iter().map(|row| &row[..]).collect_vec();
            evidence[0] = table_passage("", &rows);
        }
        let texts = evidence.iter().map(|passage| passage.text.clone()).collect_vec();
        let body = quoted("How many wheels?", "wheel 売上", evidence);
        for (number, own) in body.citations.iter().into_group_map_by(|citation| citation.number) {
            let text = &texts[number - 1];
            prop_assert!(own.iter().all(|citation| text.contains(&citation.quote)));
            prop_assert!(own.iter().map(|citation| citation.quote.len()).sum::<usize>() <= text.len());
        }
    }
}

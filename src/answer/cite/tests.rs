use proptest::prelude::*;

use super::super::{Span, passages, table_passage};
use super::*;
use crate::graph::Modality;

const QUESTION: &str = "How did sales change in 2024?";

fn evidence() -> Vec<Evidence> {
    let mut evidence = passages(&[
        "The mill opened in spring. Its wheel is made of oak. It employs three people.",
        "",
        "Figure 1. Visitors by month",
    ]);
    let rows: [&[&str]; 5] = [
        &["Item", "2023", "2024"],
        &["Sales", "4,200", "4,800"],
        &["Costs", "3,100", "3,350"],
        &["Rent", "610", "640"],
        &["Wages", "1,905", "2,010"],
    ];
    evidence[1] = table_passage("Results, in thousands", &rows);
    evidence[2].modality = Modality::Figure;
    evidence
}

fn checked(reply: &str) -> Checked {
    Checker::new(QUESTION, &evidence(), &[1, 2], &|_, _| Vec::new()).check(reply, false)
}

fn quotes(reply: &str) -> Vec<String> {
    checked(reply).body.citations.into_iter().map(|citation| citation.quote).collect()
}

fn outcome(reply: &str, text: &str) -> Option<Check> {
    let body = checked(reply).body;
    body.checks().find(|&(checked, _)| checked == text).map(|(_, check)| check.clone())
}

#[test]
fn a_citation_narrows_to_its_sentence_row_or_figure() {
    assert_eq!(quotes("The wheel is oak [1]."), ["Its wheel is made of oak."]);
    assert_eq!(quotes("In 2023 and 2024 it was 4,800. [2]"), ["Sales | 4,200 | 4,800"]);
    assert_eq!(quotes("Visitors peak in May [3]."), ["Figure 1. Visitors by month"]);
    assert_eq!(
        quotes("Rent was 640 [2] and sales were 4,800 [2]."),
        ["Rent | 610 | 640", "Sales | 4,200 | 4,800"]
    );
    assert_eq!(quotes("Das Rad ist aus Eiche [1]."), [evidence()[0].text.clone()]);
}

#[test]
fn a_passage_that_was_not_sent_is_never_cited() {
    let Checked { body, unsent } = checked("The wheel is oak [1][7]. It is old [0].");
    assert_eq!(body.text, "The wheel is oak [1]. It is old.");
    assert_eq!(unsent, [0, 7]);
}

#[test]
fn numbers_are_quoted_derived_pictured_or_unverified() {
    let reply = "Sales rose 14.3%, from 4200 to $4.8 million [2]. There were 917 visitors [3]. \
                 It has 3 workers and 4,800 sacks [1]. Costs were 3,999 [2].";
    let derived = |working: &str| Some(Check::Derived { working: working.to_owned() });
    assert_eq!(outcome(reply, "4200"), Some(Check::Quoted));
    assert_eq!(outcome(reply, "$4.8 million"), derived("4,800, rounded or rescaled"));
    assert_eq!(outcome(reply, "917"), Some(Check::Picture));
    assert_eq!(outcome(reply, "3"), Some(Check::Quoted));
    assert_eq!(outcome(reply, "4,800"), Some(Check::Unverified));
    assert_eq!(outcome(reply, "3,999"), Some(Check::Unverified));
    assert_eq!(outcome(reply, "14.3%"), derived("(4,800 − 4,200) / 4,200"));
}

#[test]
fn a_short_number_is_not_vouched_for_by_a_chance_calculation() {
    assert_eq!(outcome("It has 600 stones [2].", "600"), Some(Check::Unverified));
}

#[test]
fn a_calculation_may_use_the_numbers_of_earlier_sentences() {
    let reply =
        |margin| format!("Sales were 4,800 [2].\n\nCosts were 3,350 [2].\n\nSo {margin} is left.");
    assert!(matches!(outcome(&reply("1,450"), "1,450"), Some(Check::Derived { .. })));
    assert_eq!(outcome(&reply("1,550"), "1,550"), Some(Check::Unverified));
}

#[test]
fn a_quote_must_be_in_the_passage_that_it_cites() {
    let quote = "opened in spring. its wheel … of oak";
    assert_eq!(outcome(&format!("It “{quote}” [1]."), quote), Some(Check::Quoted));
    assert_eq!(outcome("It is \"made of elm\" [1].", "made of elm"), Some(Check::Unverified));
    assert_eq!(outcome("It is \"made of oak\" [2].", "made of oak"), Some(Check::Unverified));
    assert_eq!(outcome("> A fine mill [1]", "A fine mill"), Some(Check::Unverified));
    assert!(checked("It is \"made of elm\" [1].").body.citations[0].unverified);
}

#[test]
fn a_reply_without_markers_is_attributed_by_its_words() {
    let body = checked("Sure! The wheel is oak. Sales were 4,800. I like trains.").body;
    assert_eq!(body.text, "Sure! The wheel is oak. [1] Sales were 4,800. [2] I like trains.");
    assert!(body.citations.iter().all(|citation| citation.inferred));
    assert_eq!(checked("917.").body.text, "917. [3]");
}

#[test]
fn a_table_is_cited_by_the_row() {
    let body = checked("|Item|2024|\n|-|-|\n|Rent|640 [2]|\n|Wages|2,010 [2]|").body;
    assert_eq!(body.text, "Rent — 2024: 640 [2]\nWages — 2024: 2,010 [2]");
    assert_eq!(body.citations[1].quote, "Wages | 1,905 | 2,010");
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn any_reply_cites_only_text_that_was_sent(
        reply in r#"(\[[0-9]\]|【1】|\n|\n\n|\|-\||[ .,|*`$"“”>é売\\()-]|[0-9]{1,4}|oak|Sales){0,40}"#
    ) {
        let (body, evidence) = (checked(&reply).body, evidence());
        for citation in &body.citations {
            prop_assert!(evidence[citation.number - 1].text.contains(&citation.quote));
        }
        for block in &body.blocks {
            if let crate::answer::BodyBlock::Paragraph { spans } = block {
                let blank = |span: &Span| matches!(span, Span::Text { text, .. } if text.is_empty());
                prop_assert!(!spans.iter().any(blank));
            }
        }
    }
}

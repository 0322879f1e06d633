use proptest::prelude::*;

use super::*;
use crate::graph::{Label, Role};
use crate::text::LabelKind;

fn read(text: &str) -> Question {
    Question::read(text, Language::English)
}

fn subject(text: &str) -> String {
    read(text).subject().map(|word| &word.text).join(" ")
}

fn named(text: &str) -> Vec<Named> {
    read(text).places.into_iter().map(|place| place.named).collect()
}

fn page(number: &str) -> Named {
    Named::Label(Label::new(LabelKind::Page, number))
}

#[test]
fn the_subject_is_in_clauses_without_the_words_that_ask_or_name_a_place() {
    let question = read("According to Table 2, was the weir's cost higher than the eel count?");
    let clauses =
        question.clauses().into_iter().map(|own| own.iter().map(|word| &word.text).join(" "));
    assert_eq!(clauses.collect_vec(), ["weir cost higher", "eel count"]);
    assert_eq!(&question.text[question.places[0].range.clone()], "Table 2");
}

#[test]
fn a_word_of_asking_is_a_subject_where_it_asks_nothing() {
    assert_eq!(subject("Please compute the toll according to the document."), "toll");
    assert_eq!(subject("What does the report say about eels?"), "eels");
    assert_eq!(subject("How do I compute the response time?"), "compute response time");
    assert_eq!(subject("What is the document retention policy?"), "document retention policy");
    assert_eq!(subject("What does enumerate do?"), "enumerate");
}

#[test]
fn an_instruction_about_the_answer_s_form_counts_for_less() {
    for instruction in [
        "Round to two places.",
        "Please write the answer as a list, like [\"Page 3\", \"Page 4\"].",
        "Answer in kilometres.",
    ] {
        let question = read(&format!("How long is the weir? {instruction}"));
        assert_eq!(question.gist(), "How long is the weir?");
        assert_eq!((question.subject().count(), question.places.len()), (2, 0));
    }
}

#[test]
fn a_statement_or_a_lone_command_is_no_such_instruction() {
    for text in [
        "Sort order is wrong. Why?",
        "Sort by date. How?",
        "The output format is odd. Which setting controls it?",
        "What did it cost? Answer from the budget table.",
        "Give a list of the weirs.",
        "What does [\"a\", \"b\"] evaluate to?",
    ] {
        assert_eq!(read(text).gist(), text);
    }
    assert_eq!(subject("Sort order is wrong. Why?"), "Sort order wrong");
}

#[test]
fn a_name_does_not_change_the_language() {
    assert_eq!(read("MIT license terms").language, Language::English);
    assert_eq!(subject("MIT license terms"), "MIT license terms");
}

#[test]
fn notes_what_is_asked_for() {
    assert!(read("How many eels passed?").wishes.number);
    assert!(read("What colours do the maps use?").wishes.picture);
    let wishes = read("What is in the table of contents?").wishes;
    assert_eq!((wishes.table, wishes.role), (false, Some(Role::Contents)));
}

#[test]
fn reads_lists_and_ranges_of_pages() {
    assert_eq!(named("What is on pages 3, 4 and 9?"), [page("3"), page("4"), page("9")]);
    assert_eq!(named("Sum up slides 3-7"), [Named::Pages(3, 7)]);
    assert_eq!(named("Sum up pages 3 to 7"), [Named::Pages(3, 7)]);
    assert_eq!(named("On page 3, 2019 is marked. Why?"), [page("3")]);
}

#[test]
fn reads_places_in_words_and_other_scripts() {
    assert_eq!(named("What is on page twelve and page iv?"), [page("12"), page("IV")]);
    assert_eq!(named("第5页有什么"), [page("5")]);
    assert_eq!(
        named("Compare the second table with the last figure"),
        [Named::Nth(LabelKind::Table, 2), Named::Last(LabelKind::Figure)]
    );
}

#[test]
fn a_cover_is_a_page_only_where_something_is_on_it() {
    for text in ["Who is on the cover?", "What does the cover page show?"] {
        assert_eq!(named(text), [Named::Nth(LabelKind::Page, 1)], "{text}");
    }
    for text in [
        "What is the cover charge?",
        "How do I remove the back cover?",
        "What is in the cover letter?",
    ] {
        assert!(named(text).is_empty() && subject(text).contains("cover"), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn no_word_is_lost(
        text in r#"(Sort |answer |format |page |3 |the |cover |on |list |document |[.?,] ?|\["a"\]|\[|もっと|表|ที่|ก่|é ){0,16}"#
    ) {
        let question = read(&text);
        let terms = question.words.iter().filter_map(|word| word.term).collect_vec();
        prop_assert_eq!(terms, Analyzer::new(question.language).terms(&text));
        prop_assert!(question.gist().len() <= text.len() + question.instructions.len());
    }
}

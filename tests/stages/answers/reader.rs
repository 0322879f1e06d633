//! Replies with the real reader, whose models are downloaded once to the user's cache.

use clap::Parser;
use pollster::block_on;

use super::exchange;
use super::stage::{Stage, library};
use crate::engine::ask::{self, Answer, Config, Event, Question};
use crate::native::cache::Cache;
use crate::native::encoder::Readers;
use crate::{Backend, Pair, Skill};

const PAGES: &[&str] = &[
    "The mill stands by the river. We employ 14 people, most of them from the village.",
    "Sales of flour were 420 crowns in 2019 and 480 crowns in 2020.",
    "Our accounts are examined each spring by Quill and Ledger, an independent auditor.",
    "The sluice lets water onto the wheel. To turn the sluice off, lower the red lever.",
    "To turn the lamp off, pull its cord. We operate three barges on the canal.",
];

#[derive(Parser)]
struct Defaults {
    #[command(flatten)]
    cache: Cache,
}

pub fn with_readers<T>(work: impl FnOnce(&Readers) -> T) -> T {
    let Defaults { cache } = Defaults::parse_from(["test"]);
    work(&Readers::new("default", &cache, Backend::cpu()).unwrap())
}

/// The answer to the last of some questions.
fn converse(stage: &Stage, texts: &[&str]) -> Answer {
    let (library, mut earlier) = (library(&[("mill", PAGES)]), Vec::new());
    let answers = texts.iter().map(|&text| {
        let question =
            Question { text: text.to_owned(), earlier: earlier.clone(), ..Question::default() };
        let answer =
            block_on(ask::ask(&library, &question, &Config::default(), stage, stage)).unwrap();
        earlier.push(exchange(text, &answer));
        answer
    });
    answers.collect::<Vec<_>>().pop().unwrap()
}

#[test]
fn the_models_agree_with_their_unrounded_weights_and_point_at_bytes() {
    let text = "Café Åberg’s wheel [SEP] </s> was built in 1790.";
    let pairs = ["When was the wheel built?", "Who owns the barge?"]
        .map(|question| Pair { question: question.to_owned(), text: text.to_owned() });
    with_readers(|readers| {
        let read = |skill, pairs: &[Pair]| block_on(readers.read(skill, pairs)).unwrap();
        for (skill, expected, allowed) in
            [(Skill::Judge, [7.76, -10.73], 0.3), (Skill::Point, [12.58, -18.70], 2.0)]
        {
            let readings = read(skill, &pairs);
            assert!(
                readings.iter().zip(expected).all(|(it, odds)| (it.odds - odds).abs() < allowed),
                "{readings:?}"
            );
            assert_eq!(read(skill, &pairs[1..]), readings[1..]);
        }
        let found = read(Skill::Point, &pairs)[0];
        assert_eq!(text[found.start..found.end].trim(), "1790");
    });
}

#[test]
fn the_three_outcomes_follow_from_what_the_reader_finds() {
    with_readers(|readers| {
        let stage = Stage::reading(readers);
        let answer = converse(&stage, &["How many people work at the mill?"]);
        assert!(answer.sure && !answer.lacked_reader, "{}", answer.body.text);
        assert_eq!(answer.short_answer.as_deref(), Some("14 people"));
        assert!(matches!(
            stage.events.borrow()[..],
            [Event::Found { .. }, .., Event::Evidence { .. }]
        ));

        let answer = converse(&stage, &["What were sales of flour in 2020?"]);
        assert_eq!(answer.short_answer.as_deref(), Some("480 crowns"), "{}", answer.body.text);
        for unanswerable in ["How much does the wheel weigh?", "What were sales of flour in 2021?"]
        {
            let answer = converse(&stage, &[unanswerable]);
            assert!(!answer.sure && answer.short_answer.is_none(), "{}", answer.body.text);
        }
    });
}

#[test]
fn whether_an_abbreviation_is_used_is_not_answered_by_a_document_without_it() {
    with_readers(|readers| {
        let ask = |text| converse(&Stage::reading(readers), &[text]);
        assert!(ask("Does it use an XR lever?").abstained);
        assert!(!ask("Does it use a lever?").abstained);
    });
}

#[test]
fn a_pronoun_keeps_the_old_subject_only_where_the_documents_bear_that_out() {
    with_readers(|readers| {
        let page =
            |texts: &[&str]| converse(&Stage::reading(readers), texts).body.citations[0].page;
        assert_eq!(page(&["What does the sluice do?", "How do I turn it off?"]), 4);
        assert_eq!(page(&["What does the sluice do?", "Thanks!", "How do I turn it off?"]), 4);
        assert_eq!(page(&["What were sales in 2019?", "How many barges do they operate?"]), 5);
    });
}

#[test]
fn a_reply_shows_the_linking_sentence_and_then_the_answer() {
    let pages = [
        "The sluice was designed by the engineer Ada Quillon.",
        "Tom Sedgwick was born in Withy. He keeps the accounts.",
        "Ada Quillon was born in Marlbeck.",
        "An engineer inspects the sluice each spring.",
    ];
    let text = "Where was the engineer who designed the sluice born?".to_owned();
    let (library, question) =
        (library(&[("mill", &pages)]), Question { text, ..Question::default() });
    with_readers(|readers| {
        let stage = Stage::reading(readers);
        let answer =
            block_on(ask::ask(&library, &question, &Config::default(), &stage, &stage)).unwrap();
        assert_eq!(answer.short_answer.as_deref(), Some("Marlbeck"), "{}", answer.body.text);
        let places =
            [pages[0], "→ Ada Quillon", pages[2]].map(|part| answer.body.text.find(part).unwrap());
        assert!(places.is_sorted(), "{}", answer.body.text);
        let widest =
            answer.selection.chains.iter().max_by(|a, b| a.flow.total_cmp(&b.flow)).unwrap();
        assert!(widest.links().map(|link| &link.name).eq(["Ada Quillon"]));
    });
}

#[test]
fn nothing_is_declared_unanswerable_before_a_second_pass() {
    with_readers(|readers| {
        let stage = Stage::reading(readers);
        let refused = converse(&stage, &["What did Zanzibar Holdings pay for the mill?"]);
        assert!(refused.abstained && refused.second_pass.is_some());
        assert!(converse(&stage, &["How many people do we employ?"]).second_pass.is_none());
    });
}

//! Questions and conversations, from the library to the answer, without a network.

mod each;
mod languages;
mod marks;
mod quotes;
mod reader;
mod reply;
mod requests;
mod stage;
mod summaries;

use crate::Code;
use crate::DocumentId;
use crate::engine::Library;
use crate::engine::ask::Exchange;
use crate::engine::ask::{Answer, Effort, Event, Question};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use self::stage::{Stage, quote};

const MILL: &[&str] = &[
    "The mill stands by the river. Its revenue in 2019 was 420 crowns. A wet harvest held it back.",
    "Grain came early the next summer. Revenue in 2020 was 480 crowns. Most of it came from rye.",
    "The auditor is Quill and Ledger. They visit each spring.",
    "Crop | Sacks | Price\nWheat | 310 | 12\nBarley | 240 | 9\nOats | 95 | 7",
];
const BAKERY: &[&str] =
    &["The bakery had revenue in 2019 of 77 crowns. Its oven is called Dragon."];

fn library() -> Library {
    stage::library(&[("mill", MILL), ("bakery", BAKERY)])
}

fn about_the_mill(text: &str) -> Question {
    let documents = Some(vec![DocumentId("mill".to_owned())]);
    Question { text: text.to_owned(), documents, ..Question::default() }
}

fn exchange(question: &str, answer: &Answer) -> Exchange {
    let documents =
        answer.selection.evidence.iter().map(|passage| passage.document.clone()).collect();
    let searched = Some(answer.searched.as_deref().unwrap_or(question).to_owned());
    let answer = answer.body.text.clone();
    Exchange { question: question.to_owned(), answer, documents, focus: None, searched }
}

/// The last answer of a conversation without a model.
fn converse(questions: &[&str]) -> Answer {
    let mut earlier = Vec::new();
    let answers = questions.iter().map(|text| {
        let answer =
            quote(&library(), &Question { earlier: earlier.clone(), ..about_the_mill(text) });
        earlier.push(exchange(text, &answer));
        answer
    });
    answers.collect::<Vec<_>>().pop().unwrap()
}

fn first_quote(questions: &[&str]) -> String {
    converse(questions).body.citations.remove(0).quote
}

#[test]
fn the_best_sentence_or_row_is_quoted() {
    assert_eq!(
        first_quote(&["What was the revenue in 2019?"]),
        "The mill stands by the river. Its revenue in 2019 was 420 crowns."
    );
    let answer = converse(&["How many sacks of barley?"]);
    assert_eq!(answer.body.citations[0].quote, "Barley | 240 | 9");
    assert!(answer.body.text.contains("Barley — Sacks: 240; Price: 9"));
    assert_eq!((answer.model, answer.usage.calls), (None, 0));
}

#[test]
fn nothing_irrelevant_is_quoted() {
    let answer = converse(&["Which planet has the tallest volcano?"]);
    assert!(answer.abstained && answer.body.citations.is_empty());
    assert!(
        converse(&["Wie hoch ist der Vulkan auf dem Mars?"]).body.text.contains("keine Antwort")
    );
}

#[test]
fn a_word_that_stands_in_for_another_is_named_before_the_reply() {
    const NOTICE: &str = "No “Martina” found; searched for “Martin” instead.";
    let library =
        stage::library(&[("mill", &["The mill is old.", "Its keeper is Martin. He is 52."])]);
    let question = about_the_mill("How old is Martina?");
    assert!(quote(&library, &question).body.text.starts_with(NOTICE));

    let stage = Stage::new(&|_| (200, "52 [1].".to_owned()));
    assert!(
        stage.ask(&library, &question, Effort::Standard).unwrap().body.text.starts_with(NOTICE)
    );
    assert!(stage.requests.borrow()[0].to_string().contains("never say “Martina”"));
    assert!(!quote(&library, &about_the_mill("How old is Martin?")).body.text.contains("instead"));
}

#[test]
fn low_saturation_is_repaired_without_a_model() {
    let answer = converse(&["Did the auditor inspect the waterwheel's bearings for rust?"]);
    assert!(!answer.second_pass.unwrap().edits.is_empty());
}

#[test]
fn a_follow_up_finds_its_own_evidence() {
    let first = "What was the revenue in 2019?";
    assert_eq!(first_quote(&[first, "and in 2020?"]), "Revenue in 2020 was 480 crowns.");

    let more = converse(&["Who is the auditor?", "Tell me more"]);
    assert_eq!(more.body.citations[0].quote, "They visit each spring.");

    let changed = converse(&[first, "Who is the auditor?"]);
    assert_eq!(changed.searched, None);
    assert!(changed.body.citations.iter().all(|citation| citation.page == 3));
}

#[test]
fn nothing_of_an_unselected_document_reaches_the_model() {
    let first = "What is the oven called?";
    let answer = quote(&library(), &Question { text: first.to_owned(), ..Question::default() });
    assert!(answer.body.text.contains("Dragon"));

    let stage = Stage::new(&|_| (200, "It was 420 [1].".to_owned()));
    let earlier = vec![exchange(first, &answer)];
    let question = Question { earlier, ..about_the_mill("and its revenue in 2019?") };
    stage.ask(&library(), &question, Effort::Thorough).unwrap();
    let sent = serde_json::to_string(&*stage.requests.borrow()).unwrap();
    assert!(sent.contains("420") && !sent.contains("Dragon") && !sent.contains("bakery"));
}

#[test]
fn drafts_grow_and_never_show_an_unsent_citation() {
    let stage =
        Stage::new(&|_| (200, "Revenue [9] was **420 crowns** [1]. That is all.".to_owned()));
    let answer =
        stage.ask(&library(), &about_the_mill("Revenue in 2019?"), Effort::Standard).unwrap();
    let drafts: Vec<_> = (stage.events.take().into_iter())
        .filter_map(|event| if let Event::Draft { body } = event { Some(body.text) } else { None })
        .collect();
    assert_eq!(answer.body.text, "Revenue was 420 crowns [1]. That is all.");
    assert!(drafts.len() > 5 && drafts.iter().all(|draft| answer.body.text.starts_with(draft)));
}

#[test]
fn retries_back_off_and_end() {
    let stage = Stage::new(&|_| (503, String::new()));
    let error = stage.ask(&library(), &about_the_mill("Revenue?"), Effort::Standard).unwrap_err();
    let waits: Vec<_> = (stage.events.take().into_iter())
        .filter_map(
            |event| if let Event::Retry { wait_ms, .. } = event { Some(wait_ms) } else { None },
        )
        .collect();
    assert_eq!((error.code, waits.len()), (Code::Overloaded, 4));
    assert!(waits[0] >= 500 && waits.windows(2).all(|pair| pair[1] >= 2 * pair[0]));
    assert!(stage.paused.get().as_millis() >= waits.iter().sum::<u32>().into());
}

#[test]
fn a_picture_that_cannot_be_drawn_costs_a_warning() {
    let stage = Stage::new(&|_| (200, "240 [1]".to_owned()));
    let question = about_the_mill("Sacks of barley, in the chart?");
    let answer = stage.ask(&library(), &question, Effort::Standard).unwrap();
    assert_eq!(answer.body.citations[0].quote, "Barley | 240 | 9");
    assert_eq!(answer.warnings[0].page, Some(4));
}

proptest! {
    #![proptest_config(Config {
        cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn no_replies_lead_past_the_cap_or_to_a_third_pass(
        replies in prop::collection::vec(prop::sample::select(&[
            (200, "It is 12 [1]."), (200, "ANSWER: 31"), (200, "NOT FOUND\nMISSING: harvest"),
            (200, "Partly [2].\nMISSING: bay 7"), (200, ""), (429, ""), (400, "context length"),
        ]), 1..9),
        thorough: bool,
    ) {
        let pages: Vec<_> = (0..90).map(|n| match n % 3 {
            0 => format!("The harvest of field {n} came in on day {}.", n * 7),
            _ => format!("Bay {n} holds {} sacks from lot {}.", n * 11, n * 13),
        }).collect();
        let library = stage::library(&[("mill", &pages.iter().map(String::as_str).collect::<Vec<_>>())]);
        let script = |call: usize| (replies[call % replies.len()].0, replies[call % replies.len()].1.to_owned());
        let stage = Stage::new(&script);
        let (effort, cap) = if thorough { (Effort::Thorough, 24) } else { (Effort::Standard, 2) };
        let outcome = stage.ask(&library, &about_the_mill("How many sacks are in the bays?"), effort);

        let events = stage.events.take();
        let retries = events.iter().filter(|event| matches!(event, Event::Retry { .. })).count();
        let passes = events.iter().filter(|event| matches!(event, Event::SecondPass { .. })).count();
        let requests = stage.requests.borrow().len();
        prop_assert!(requests <= cap + retries && passes <= 1);
        if let Ok(answer) = outcome {
            prop_assert!(answer.usage.calls as usize <= cap);
            let cites_sent = |number| (1..=answer.selection.evidence.len()).contains(&number);
            prop_assert!(answer.body.citations.iter().all(|citation| cites_sent(citation.number)));
        }
    }
}

//! The widget's view of an answer, for a library of PDFs.

use std::cell::RefCell;

use crate::answer::provider::Provider;
use crate::engine::reply::{self, Reply, SiteEvent};

use super::stage::{Stage, provider, quote};
use super::{about_the_mill, library};

fn reply(text: &str, provider: Option<Provider>) -> (Reply, Vec<SiteEvent>) {
    let stage = Stage::new(&|_| (200, "It was 480 crowns [1].".to_owned()));
    let (library, question, events) = (library(), about_the_mill(text), RefCell::new(Vec::new()));
    let report = |event| events.borrow_mut().push(event);
    let reply =
        pollster::block_on(reply::ask(&library, &question, provider, &stage, &stage, report));
    (reply.unwrap(), events.take())
}

#[test]
fn a_quoted_reply_is_the_answer_with_a_citation_for_each_passage() {
    for text in ["What was the revenue in 2020?", "Sacks of barley", "What is on page 3?", "Mars"] {
        let (answer, (reply, events)) =
            (quote(&library(), &about_the_mill(text)), reply(text, None));
        assert_eq!((&reply.text, reply.abstained), (&answer.body.text, answer.abstained));
        assert!(reply.blocks.is_empty());
        assert!(events.iter().all(|event| matches!(event, SiteEvent::Passages { .. })));
        let shown = reply.parts.iter().flat_map(|part| part.passages.iter().copied());
        assert!(shown.eq(0..reply.citations.len()), "{text}");
        let given = reply.evidence.iter().map(|it| (it.file.as_ref(), it.page, &it.text));
        let chosen = answer.selection.evidence.iter();
        assert!(given.eq(chosen.map(|it| (Some(&it.file), Some(it.page), &it.text))), "{text}");
    }
}

#[test]
fn a_citation_has_its_page_its_boxes_and_its_words_marked() {
    let cited = reply("Who is the auditor?", None).0.citations.remove(0);
    assert_eq!((&*cited.url, cited.page, cited.rects.len()), ("#page=3", Some(3), 1));
    assert_eq!((cited.trail, cited.text_fragment), (vec!["mill.pdf".to_owned()], None));
    assert_eq!(cited.passage[0].quoted, ["The auditor is Quill and Ledger."]);

    let cited = reply("How many sacks of barley?", None).0.citations.remove(0);
    assert_eq!(cited.quote, "Barley — Sacks: 240; Price: 9");
    assert_eq!(cited.passage[0].table.as_ref().unwrap().quoted, [1]);
}

#[test]
fn a_model_s_reply_comes_after_its_passages_and_drafts() {
    let (reply, events) = reply("What was the revenue in 2020?", Some(provider()));
    assert_eq!(reply.citations[0].quote, "Revenue in 2020 was 480 crowns.");
    assert_eq!((reply.model.as_deref(), reply.blocks.len()), (Some("m"), 1));
    // The passages come as they were found, and again as the model is given them.
    let (passages, later) = events.split_at(2);
    assert!(passages.iter().all(|event| matches!(event, SiteEvent::Passages { .. })));
    assert!(matches!(later, [SiteEvent::Draft { .. }, ..]));
}

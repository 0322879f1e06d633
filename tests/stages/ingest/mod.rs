//! The course of ingestion, whatever runs it.

#[path = "../../reading/maker.rs"]
#[expect(dead_code, reason = "the tests of reading use the rest")]
mod maker;
mod rig;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use self::rig::Leaf::{self, Crashes, Scan, Stalls, Text};
use self::rig::Rig;
use crate::diagnostic::{Code, Error};
use crate::document::{Destination, Document, OutlineEntry, TextSource};
use crate::engine::ask::Question;
use crate::engine::ingest::{Goal, Plan, Reuse, needed_pages};
use crate::engine::{Indexed, Library};
use crate::index::DocumentId;

fn plan(goal: Goal, reuse: Reuse) -> Plan {
    Plan { goal, reuse, ocr: Some("deu+kor".to_owned()), ..Plan::default() }
}

fn leaves() -> impl Strategy<Value = Vec<Leaf>> {
    let leaf = prop_oneof![4 => Just(Text), 4 => Just(Scan), 1 => Just(Crashes), 1 => Just(Stalls)];
    vec(leaf, 1..20)
}

fn text(document: &Document) -> String {
    document.blocks().map(|(_, block)| &block.text).join(" ")
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn every_host_ends_with_one_index_however_often_it_is_interrupted(
        leaves in leaves(),
        lifetimes in vec(0..6_usize, 0..5),
    ) {
        let at_once = Plan { in_parallel: true, ..plan(Goal::Index, Reuse::Unharmed) };
        let at_once = Rig::new(&leaves).run(&at_once).unwrap();
        let (rig, plan) = (Rig::new(&leaves), plan(Goal::Progressive, Reuse::All));
        for lifetime in lifetimes {
            rig.lifetime.set(lifetime);
            rig.run(&plan);
        }
        rig.lifetime.set(usize::MAX);
        let stepwise = rig.run(&plan).unwrap();
        prop_assert_eq!(stepwise.read.into_indexed().to_bytes(), at_once.read.into_indexed().to_bytes());

        let record = rig.record.take();
        prop_assert!(record.recognised.iter().all_unique() && record.encoded.iter().all_unique());
        rig.run(&plan);
        let again = rig.record.take();
        prop_assert!(again.laid_out.is_empty() && again.encoded.is_empty());
    }

    #[test]
    fn ocr_lays_out_only_its_own_pages_and_loses_no_vectors(leaves in leaves()) {
        let rig = Rig::new(&leaves);
        let read = rig.run(&plan(Goal::Progressive, Reuse::All)).unwrap().read;
        let record = rig.record.take();
        for (page, leaf) in read.document().pages.iter().zip(&leaves) {
            let times = record.laid_out.iter().filter(|&&number| number == page.number).count();
            let expected = match leaf {
                Text => (TextSource::Embedded, 1),
                Scan => (TextSource::Ocr, 2),
                Crashes | Stalls => (TextSource::Unreadable, 1),
            };
            prop_assert_eq!((page.source, times), expected);
        }
        let has_vectors = |indexed: &Indexed| indexed.encoder().is_some();
        prop_assert!(!has_vectors(&record.published[0]));
        prop_assert!(record.published.iter().map(has_vectors).is_sorted());
        prop_assert!(record.published.last().is_some_and(has_vectors));
    }
}

#[test]
fn an_english_file_gets_multilingual_vectors_beside_its_own_and_only_when_asked() {
    let (rig, plain) = (Rig::new(&[Text, Text]), plan(Goal::Index, Reuse::All));
    let english = rig.run(&plain).unwrap().read.into_indexed();
    assert!(!english.is_multilingual());
    let passages = rig.record.take().encoded;

    let both = rig.run(&Plan { multilingual: true, ..plain.clone() }).unwrap().read.into_indexed();
    let record = rig.record.take();
    assert_eq!((record.encoded, record.laid_out), (passages, Vec::new()));
    let own = &english.segment().dense()[0];
    assert_eq!(both.segment().vectors_of(&own.encoder), Some(&own.vectors));
    assert!(both.is_multilingual());
    assert_eq!(rig.run(&plain).unwrap().read.into_indexed().to_bytes(), both.to_bytes());
}

#[test]
fn reading_again_keeps_the_old_ocr_until_there_is_new() {
    let (rig, again) = (Rig::new(&[Text, Scan]), plan(Goal::Progressive, Reuse::Nothing));
    rig.run(&plan(Goal::Progressive, Reuse::All));
    rig.record.take();

    let offline = Error::new(Code::Network, "It could not be loaded.");
    *rig.ocr.borrow_mut() = Err(offline.clone());
    assert_eq!(rig.run(&again).unwrap().setbacks, [offline]);
    let published = rig.record.take().published;
    assert!(published.iter().all(|indexed| text(indexed.document()).contains("weir")));

    *rig.ocr.borrow_mut() = Ok("sluice");
    let text = text(rig.run(&again).unwrap().read.document());
    assert!(text.contains("sluice") && !text.contains("weir"), "{text}");
}

#[test]
fn a_file_that_stalls_too_often_keeps_what_was_read_and_names_the_limit() {
    let rig = Rig::new(&[&[Text][..], &[Stalls; 25], &[Text]].concat());
    let document = rig.run(&plan(Goal::Text, Reuse::All)).unwrap().read.into_document();
    assert_eq!(rig.record.take().laid_out, (1..=21).collect_vec());
    assert_eq!(document.pages[0].source, TextSource::Embedded);
    assert_eq!(document.warnings.len(), 26);
    assert!(document.warnings[25].message.contains("the limit of 20 pages that stall"));
}

#[test]
fn a_page_that_was_lost_is_tried_again_only_by_a_host_that_asks_for_that() {
    let rig = Rig::new(&[Text, Stalls]);
    rig.run(&plan(Goal::Index, Reuse::All));
    for (reuse, pages) in [(Reuse::All, 0), (Reuse::Unharmed, 2)] {
        rig.record.take();
        rig.run(&plan(Goal::Index, reuse));
        assert_eq!(rig.record.take().laid_out.len(), pages);
    }
}

#[test]
fn the_pages_that_a_question_needs_are_read_next_and_published_at_once() {
    let mut rig = Rig::new(&[Scan; 60]);
    rig.needed = (18, vec![57, 3, 41]);
    rig.run(&plan(Goal::Progressive, Reuse::All));
    let record = rig.record.take();
    let at = record.recognised.iter().position(|&page| page == 57).unwrap();
    assert!(at < 18 + 4 && record.recognised[at + 1] == 41, "{:?}", record.recognised);
    assert_eq!(record.recognised.iter().copied().sorted().collect_vec(), (1..=60).collect_vec());

    let is_read = |indexed: &Indexed, page: usize| {
        indexed.document().pages[page - 1].source == TextSource::Ocr
    };
    let first = record.published.iter().find(|indexed| is_read(indexed, 41)).unwrap();
    assert!(!is_read(first, 23));
}

#[test]
fn a_question_needs_the_pages_and_the_sections_that_it_names() {
    let unread = Plan { ocr: None, ..plan(Goal::Text, Reuse::All) };
    let mut document = Rig::new(&[Scan; 30]).run(&unread).unwrap().read.into_document();
    let entry = |(title, page): (&str, u32)| OutlineEntry {
        title: title.to_owned(),
        level: 1,
        destination: Destination { page, y: 0.0 },
    };
    document.outline = [("The weir", 4), ("Mending the sluices", 20)].map(entry).into();
    let (mut library, id) = (Library::default(), DocumentId("mill".to_owned()));
    library.insert(id.clone(), "mill.pdf".to_owned(), Indexed::new(document));
    let needs = |text: &str| {
        needed_pages(&library, &id, &Question { text: text.to_owned(), ..Question::default() }, &[])
    };
    assert_eq!(needs("What does page 27 say of the sluice?"), [27, 20, 21, 22]);
    assert_eq!(needs("Who is the miller?"), [0_u32; 0]);
}

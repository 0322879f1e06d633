use crate::document::{BlockId, Table};
use crate::engine::Library;
use crate::score::LinkKind;
use crate::select::{Edit, Selector, Trigger};
use crate::text::length_in_words;

use super::fixture::*;

fn with_filler(sentence: &str, seed: u32) -> Vec<crate::document::Block> {
    vec![text(sentence), filler(seed, 80)]
}

fn pages_by(library: &Library, question: &str, selector: Selector) -> Vec<u32> {
    pages(&select(&mut start(library, &query(question), selector)), 5)
}

#[test]
fn each_part_of_a_question_gets_evidence_where_top_k_serves_one() {
    let mut all: Vec<_> =
        (0..8).map(|seed| with_filler("The Corran weir removal cost rose again.", seed)).collect();
    all.extend((10..20).map(|seed| vec![filler(seed, 90)]));
    all.push(with_filler("Otters were seen twice.", 30));
    let library = library([("a.pdf", padded(all))]);
    let question = "What did the Corran weir removal cost, and were there otters?";
    assert!(!pages_by(&library, question, Selector::Topk).contains(&19));
    assert!(pages_by(&library, question, Selector::Flow).contains(&19));
}

#[test]
fn a_chain_leads_from_a_mention_to_a_table_that_shares_no_word_with_the_question() {
    let mut all = vec![with_filler("The cost of each removal is given in Table 4.", 0)];
    all.extend((1..20).map(|seed| vec![filler(seed, 90)]));
    let counts =
        Table { header_rows: 1, caption: Some(BlockId { page: 21, index: 0 }), ..Table::default() };
    all.push(vec![
        caption("Table 4: Pounds by site"),
        table("Site,Pounds\nCorran,90\nSedge,40", counts),
    ]);
    let selection = ask(&library([("a.pdf", padded(all))]), "How much did each removal cost?");

    assert_eq!(pages(&selection, 2), [1, 21]);
    let chain = selection
        .chains
        .iter()
        .find(|chain| chain.links().any(|link| link.kind == LinkKind::Reference));
    let table = &selection.evidence[chain.unwrap().steps[1].evidence as usize];
    assert_eq!((table.page, table.summary.as_str()), (21, "Table 4: Pounds by site"));
    assert!(table.why.flow > 0.0 && selection.chained_share > 0.0);
}

#[test]
fn a_repeated_passage_is_evidence_once() {
    let repeated = || vec![text("Keep the sluice shut while the eel pass is being cleaned.")];
    let library = library([("a.pdf", padded(vec![repeated(), repeated(), repeated()]))]);
    for selector in [Selector::Flow, Selector::Cds, Selector::Topk] {
        let selection = select(&mut start(&library, &query("When is the sluice shut?"), selector));
        assert_eq!(
            selection.evidence.iter().filter(|passage| passage.text.contains("sluice")).count(),
            1
        );
        assert_eq!(selection.evidence[0].page, 1);
    }
}

#[test]
fn evidence_keeps_to_the_budget() {
    let all = (0..200).map(|seed| with_filler("Eels were counted.", seed)).collect();
    let selection = ask(&library([("a.pdf", document(all))]), "Were eels counted?");
    let words: usize =
        selection.evidence.iter().map(|passage| length_in_words(&passage.text)).sum();
    assert!((3_800..=4_000).contains(&words), "{words}");
}

#[test]
fn saturation_is_low_when_the_evidence_is_missing() {
    let all = (0..4)
        .map(|seed| with_filler("The eel count rose after the weir was removed.", seed))
        .collect();
    let library = library([("a.pdf", padded(all))]);
    assert!(ask(&library, "Did the eel count rise after the weir was removed?").saturation > 0.8);
    assert!(ask(&library, "Did the beaver dam flood the village near the weir?").saturation < 0.3);
}

#[test]
fn each_trigger_edits_the_network_in_its_own_way() {
    let all = (0..6)
        .map(|seed| with_filler(if seed == 2 { "The weir was removed." } else { "A weir." }, seed))
        .collect();
    let library = library([("a.pdf", padded(all))]);
    let edits = |trigger| {
        let mut retrieval = start(&library, &query("When was the weir removed?"), Selector::Flow);
        assert!(select(&mut retrieval).edits.is_empty());
        retrieval.repair(&[trigger], None);
        select(&mut retrieval).edits
    };
    assert!(edits(Trigger::LowSaturation).contains(&Edit::Widened));
    assert!(matches!(edits(Trigger::Inconsistent)[..], [Edit::Reweighted(1..)]));
    assert!(matches!(edits(Trigger::Unsupported)[..], [Edit::Widened]));
}

#[test]
fn what_a_reader_misses_brings_in_a_page_that_the_first_pass_lacked() {
    let mut all: Vec<_> =
        (0..70).map(|seed| with_filler("The quick ratio matters.", seed)).collect();
    all.push(with_filler("Current liabilities were 40.", 99));
    let library = library([("a.pdf", padded(all))]);
    let mut retrieval = start(&library, &query("What is the quick ratio?"), Selector::Flow);
    assert!(!pages(&select(&mut retrieval), usize::MAX).contains(&71));

    retrieval.repair(&[Trigger::Unsupported], Some("current liabilities"));
    let second = select(&mut retrieval);
    assert!(pages(&second, 3).contains(&71));
    assert!(second.edits.contains(&Edit::Sought("current liabilities".to_owned())));
}

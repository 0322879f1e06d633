use crate::diagnostic::Code;
use crate::document::{BlockId, BlockKind, Destination, Link, LinkTarget, Rect, Table};
use crate::engine::{Indexed, Library};
use crate::graph::{EdgeKind, Modality, Passages};
use crate::index::{DocumentId, Segment};
use crate::text::length_in_words;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::fixture::*;

fn rows(names: std::ops::Range<u32>) -> String {
    names
        .map(|name| format!("Weir number {name},{name}00,{name}50\n"))
        .collect::<String>()
        .trim_end()
        .to_owned()
}

#[test]
fn every_row_group_keeps_the_title_and_header_of_its_table() {
    let first =
        Table { header_rows: 1, caption: Some(BlockId { page: 1, index: 0 }), ..Table::default() };
    let second = Table { continues: Some(BlockId { page: 1, index: 1 }), ..Table::default() };
    let document = document(vec![
        vec![
            caption("Table 1: Costs in pounds"),
            table(&format!("Site,Planned,Actual\n{}", rows(1..60)), first),
        ],
        vec![table(&rows(60..70), second)],
    ]);
    let nodes = Passages::of(&document).nodes;
    assert!(nodes.len() >= 4);
    for node in &nodes {
        assert_eq!(node.modality, Modality::Table);
        assert_eq!(
            &node.text[..node.lead as usize],
            "Table 1: Costs in pounds\nSite | Planned | Actual"
        );
    }
    let edges = Segment::new(&document).graph.into_nodes_edges().1;
    assert_eq!(
        edges.iter().filter(|edge| edge.weight.kind == EdgeKind::Continuation).count(),
        nodes.len() - 1
    );
}

#[test]
fn structure_gives_typed_edges() {
    let mut document = document(vec![
        vec![
            heading(1, "Plan"),
            filler(1, 100),
            text("The counts are in Figure 2."),
            filler(2, 90),
        ],
        vec![filler(3, 100), filler(4, 100), filler(5, 100)],
        vec![
            caption(&format!("Figure 2: Eels. {}", filler(6, 80).text)),
            figure("May June", Some(BlockId { page: 3, index: 0 })),
        ],
    ]);
    let target = LinkTarget::Internal(Destination { page: 2, y: 35.0 });
    document.pages[0].links.push(Link { rect: Rect::new(0.0, 0.0, 4.0, 5.0), target });
    let segment = Segment::new(&document);
    for kind in
        [EdgeKind::Order, EdgeKind::Section, EdgeKind::Reference, EdgeKind::Caption, EdgeKind::Link]
    {
        assert!(segment.graph.edge_weights().any(|edge| edge.kind == kind), "{kind:?}");
    }
}

#[test]
fn vectors_join_distant_passages_and_find_paraphrases() {
    let topics: &[&[&str]] = &[&["salmon", "fish"]];
    let mut pages: Vec<_> = (0..40).map(|seed| vec![filler(seed, 60)]).collect();
    pages[20] = vec![text("The salmon came back in spring.")];
    pages[30] = vec![text("Anglers saw salmon leaping.")];
    let mut library = Library::default();
    library.insert(
        DocumentId::default(),
        "river.pdf".to_owned(),
        with_vectors(document(pages), topics),
    );

    let mut retrieval = start(&library, &query("Any fish?"), Default::default());
    let encoded = encode(&retrieval.texts_to_encode(), topics);
    let selection =
        pollster::block_on(retrieval.select(Some(&encoded), &crate::compute::Backend::cpu()));
    let mut found = super::fixture::pages(&selection, 2);
    found.sort_unstable();
    assert_eq!(found, [21, 31]);
}

#[test]
fn a_highlight_covers_the_cited_words() {
    let library = library([(
        "a.pdf",
        document(vec![vec![heading(1, "Weirs"), text("It fell. The eels returned.")]]),
    )]);
    let evidence = &ask(&library, "eels").evidence[0];
    let start = evidence.text.find("The eels").unwrap();
    assert_eq!(library.highlight(evidence, start..start + 8), [Rect::new(9.0, 20.0, 17.0, 30.0)]);
}

#[test]
fn a_stored_index_answers_as_the_original_does() {
    let original = library([("a.pdf", padded(vec![vec![text("The eels returned.")]]))]);
    let (id, name, indexed) = original.iter().next().unwrap();
    let mut bytes = indexed.to_bytes();
    let mut restored = Library::default();
    restored.insert(id.clone(), name.to_owned(), Indexed::from_bytes(&bytes).unwrap());
    assert_eq!(ask(&restored, "eels"), ask(&original, "eels"));

    bytes[100] ^= 1;
    assert_eq!(Indexed::from_bytes(&bytes).unwrap_err().code, Code::BadStoredData);
}

fn blocks() -> impl Strategy<Value = crate::document::Block> {
    let words = "([A-Zé東]?[a-c]{1,6}[.:]? |Table 1 |[0-9] ){0,160}";
    (0..6, 1..4_u8, words).prop_map(|(kind, level, words)| match kind {
        0 => heading(level, &words),
        1 => table(
            &words.replace(". ", "\n").replace(": ", ","),
            Table { header_rows: u32::from(level) - 1, ..Table::default() },
        ),
        2 => figure(&words, None),
        3 => block(BlockKind::Bibliography, &words),
        _ => text(&words),
    })
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn passages_lose_no_word_and_know_where_each_is(pages in vec(vec(blocks(), 0..5), 1..4)) {
        let document = document(pages);
        let nodes = Passages::of(&document).nodes;
        for node in &nodes {
            prop_assert!(length_in_words(&node.text) < 700);
            for span in &node.spans {
                let in_block = span.in_block(0..usize::MAX).unwrap_or(0..0);
                let printed = &document.block(span.block).unwrap().text[in_block];
                prop_assert_eq!(&node.text[span.start as usize..span.end as usize], printed);
            }
        }
        for (id, block) in document.blocks() {
            let spans: Vec<_> = nodes.iter().flat_map(|node| &node.spans).filter(|span| span.block == id).collect();
            for (at, _) in block.text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
                prop_assert!(spans.iter().any(|span| span.in_block(0..usize::MAX).is_some_and(|range| range.contains(&at))));
            }
        }
        prop_assert!(document.pages.iter().all(|page| nodes.iter().any(|node| node.page == page.number)));
        prop_assert!(Segment::new(&document).is_consistent());
    }

    /// The checksum is made to fit, as it would be in a file that a faulty writer left.
    #[test]
    fn no_stored_bytes_make_a_question_panic(changes in vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let pages = vec![vec![heading(1, "1 Eels"), text("See Table 1.")], vec![table("Table 1,a\neels,2", Table::default())]];
        let mut bytes = with_vectors(document(pages), &[&["eels"]]).to_bytes();
        let (header, content) = bytes.split_at_mut(12);
        for (at, byte) in changes {
            content[at.index(content.len())] = byte;
        }
        header[8..].copy_from_slice(&crc32fast::hash(content).to_le_bytes());
        match Indexed::from_bytes(&bytes) {
            Err(error) => prop_assert_eq!(error.code, Code::BadStoredData),
            Ok(indexed) => {
                let mut library = Library::default();
                library.insert(DocumentId::default(), String::new(), indexed);
                for question in ["How many eels are in Table 1, on page 2?", "Summarise this"] {
                    for evidence in ask(&library, question).evidence {
                        prop_assert!(!library.highlight(&evidence, 0..evidence.text.len()).is_empty());
                    }
                }
            }
        }
    }
}

//! Summaries without a model.

use proptest::prelude::*;

use super::super::retrieval::fixture::*;
use super::stage::quote;
use crate::document::{Block, BlockKind, Document};
use crate::engine::Library;
use crate::engine::ask::{Answer, Exchange, Question};

const POINTS: [&str; 4] = [
    "The Orle Trust restores rivers so that eels and salmon can reach their old spawning grounds.",
    "Eels in the upper rivers rose by 40% in the two years after the weirs came down.",
    "Salmon returned to nine rivers where the trust had laid fresh gravel for their spawning.",
    "Farmers along the rivers now fence their banks, and the trust pays for half of that work.",
];
const BOILERPLATE: [&str; 4] = [
    "Indicate by check mark whether the registrant is a shell company as defined in the Act ☐.",
    "Statements on eels, salmon and rivers may prove wrong if the trust could not raise its funds.",
    "Figure 2: Eels and salmon in the rivers of the trust, by weirs and spawning grounds.",
    "Roe, J. Eels and salmon in rivers without weirs, a study of the spawning grounds of the trust.",
];

/// Four chapters of ten pages, each opened by its point, between a cover and a bibliography.
fn report() -> Document {
    let mut pages = vec![
        vec![text(BOILERPLATE[0])],
        vec![heading(1, "Caution"), text(BOILERPLATE[1]), filler(1, 30)],
    ];
    for (chapter, point) in (1..).zip(POINTS) {
        pages.push(vec![
            heading(1, &format!("{chapter} Work")),
            text(point),
            filler(chapter + 1, 40),
        ]);
        let detail = |page| {
            let remark =
                format!("It was on day {chapter}{page} that they saw eels, and more eels.");
            vec![filler(chapter * 10 + page, 60), text(&remark)]
        };
        pages.extend((0..9).map(detail));
    }
    pages.push(vec![caption(BOILERPLATE[2])]);
    pages.push(vec![block(BlockKind::Bibliography, BOILERPLATE[3])]);
    document(pages)
}

fn asked(library: &Library, text: &str) -> Answer {
    quote(library, &Question { text: text.to_owned(), ..Question::default() })
}

fn quotes(answer: &Answer) -> Vec<&str> {
    answer.body.citations.iter().map(|citation| citation.quote.as_str()).collect()
}

#[test]
fn a_summary_has_the_points_of_the_whole_length_in_order_and_no_boilerplate() {
    let answer = asked(&library([("a.pdf", report())]), "Summarise this");
    let is_filler = |quote: &&str| quote.starts_with('Z');
    let (filler, others): (Vec<_>, Vec<_>) = quotes(&answer).into_iter().partition(is_filler);
    assert_eq!(others, POINTS);
    assert!(filler.len() <= 1);
    assert!(answer.second_pass.is_none());
}

#[test]
fn a_document_s_own_abstract_is_preferred() {
    let claim =
        "Taking weirs out of rivers brings eels back sooner than building passes for them does.";
    let best = |title| {
        let opening = vec![heading(1, title), text(claim), filler(7, 30)];
        let rest = report().pages.into_iter().skip(2).map(|page| page.blocks);
        let library = library([("a.pdf", document([opening].into_iter().chain(rest).collect()))]);
        let evidence = asked(&library, "Summarise this").selection.evidence;
        evidence.iter().position(|passage| passage.text.contains(claim))
    };
    assert!(best("Abstract").unwrap() < best("Summary of our rules for keeping books").unwrap());
}

#[test]
fn each_document_has_an_entry_under_its_name() {
    let note = "The mill grinds rye for the bakers of the valley, and sells its bran to farmers.";
    let library = library([("b.pdf", document(vec![vec![text(note)]])), ("a.pdf", report())]);
    let text = asked(&library, "Summarise each document").body.text;
    let (first, second) = text.split_once("\n\nb.pdf\n\n").unwrap();
    assert!(first.starts_with("a.pdf\n\n> The Orle Trust") && second.contains(note), "{text}");
}

#[test]
fn documents_that_there_is_no_room_for_are_reported() {
    let mut library = Library::default();
    for seed in 0..32 {
        let indexed = crate::engine::Indexed::new(document(vec![vec![filler(seed, 20)]]));
        library.insert(crate::DocumentId(seed.to_string()), format!("{seed:02}.pdf"), indexed);
    }
    let answer = asked(&library, "Summarise these");
    assert!(answer.body.text.contains("29.pdf") && !answer.body.text.contains("30.pdf"));
    assert!(answer.warnings[0].message.contains("last 2 of the documents"));
}

#[test]
fn a_page_that_is_only_named_is_summed_up_and_its_number_is_not_sought() {
    let pages = ["Mill 3 burned down.", "Nothing happened.", "Eels passed the weir. It was dark."];
    let library = library([("a.pdf", document(pages.map(|page| vec![text(page)]).into()))]);
    let answer = asked(&library, "What is on page 3?");
    assert!(answer.body.text.starts_with("> Eels passed the weir. [1]"), "{}", answer.body.text);
    assert!(answer.body.citations.iter().all(|citation| citation.page == 3));
    let answer = asked(&library, "Was it dark, on page 3?");
    assert!(!answer.selection.overview && answer.body.text.contains("It was dark."));
}

#[test]
fn a_section_is_summed_up_from_itself_alone() {
    let answer = asked(&library([("a.pdf", report())]), "Summarise section 3");
    assert_eq!(quotes(&answer)[0], POINTS[2]);
    assert!(answer.selection.evidence.iter().all(|passage| (23..33).contains(&passage.page)));
}

#[test]
fn slides_are_summed_up_by_their_titles_and_more_brings_others() {
    let slide =
        |seed| vec![heading(1, &format!("Eels {}", filler(seed + 40, 4).text)), text("• gravel")];
    let slides =
        (0..12).map(|seed| [slide(seed), vec![heading(2, &filler(seed, 4).text)]].concat());
    let library = library([("a.pdf", document(slides.collect()))]);
    let first = asked(&library, "Summarise this");
    let said = Exchange {
        question: "Summarise this".to_owned(),
        answer: first.body.text.clone(),
        ..Exchange::default()
    };
    let more =
        Question { text: "Tell me more".to_owned(), earlier: vec![said], ..Question::default() };
    let more = quote(&library, &more);
    assert!(quotes(&first).len() > 3 && !quotes(&more).is_empty(), "{:?}", quotes(&first));
    assert!(quotes(&more).iter().all(|quote| !quotes(&first).contains(quote)));
}

fn blocks() -> impl Strategy<Value = Block> {
    let words = "(Eels |rose |40% |売上。|é|• |Figure 2|Abstract|\\. |; |: ){0,30}";
    (words, 0..4_u8).prop_map(|(words, level)| match level {
        0 | 1 => text(&words),
        _ => heading(level - 1, &words),
    })
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn points_are_the_document_s_words_in_its_order_and_none_comes_twice(
        pages in prop::collection::vec(prop::collection::vec(blocks(), 0..5), 1..8),
        question in "Summarise (this|page 1|pages 1-3|the first section)",
    ) {
        let Answer { body, selection, .. } = asked(&library([("a.pdf", document(pages))]), &question);
        if selection.evidence.iter().any(|passage| !passage.points.is_empty()) {
            let places = body.citations.iter().map(|cited| {
                (selection.evidence[cited.number - 1].passage, cited.range.start)
            });
            prop_assert!(places.is_sorted_by(|a, b| a < b));
            prop_assert!((1..=8).contains(&body.citations.len()));
            prop_assert!(body.citations.iter().all(|cited| !cited.quote.trim().is_empty()));
        }
    }
}

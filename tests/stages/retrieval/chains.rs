//! Links, and the chains that the flow makes of them.

use itertools::Itertools;
use proptest::prelude::*;

use super::fixture::*;
use crate::document::{Block, Table};
use crate::engine::{Library, Retrieval, Tuning};
use crate::score::{Link, LinkKind};
use crate::select::{Selection, Selector};

const QUESTION: &str = "Where was the engineer who designed the Corran sluice born?";
const NAMING: &str = "The Corran sluice was designed by the engineer Ada Quillon.";

/// The page that says where Ada Quillon was born.
const ANSWER: u32 = 13;

/// Page 1 names the engineer, and eight more pages have more of the question than the answer has.
fn report(naming: &str) -> Library {
    let rival = "An engineer inspects each sluice that he has not designed.";
    let mut all = vec![vec![text(naming)]];
    all.extend((0..8).map(|seed| vec![text(rival), filler(seed, 30)]));
    all.extend((8..11).map(|seed| vec![filler(seed, 90)]));
    all.push(vec![text("Ada Quillon was born in Marlbeck.")]);
    library([("a.pdf", padded(all))])
}

fn pages_by(library: &Library, selector: Selector) -> Vec<u32> {
    pages(&select(&mut start(library, &query(QUESTION), selector)), 5)
}

/// The pages and the links of each chain of several passages, best first.
fn chains(selection: &Selection) -> Vec<(Vec<u32>, Vec<&Link>)> {
    let long = selection.chains.iter().filter(|chain| chain.steps.len() > 1);
    let page = |at: u32| selection.evidence[at as usize].page;
    long.map(|it| (it.steps.iter().map(|step| page(step.evidence)).collect(), it.links().collect()))
        .collect()
}

/// The kind and name of the best link from the first of some pages to the last.
fn link(all: Vec<Vec<Block>>, question: &str) -> Option<(LinkKind, String)> {
    let ends = [1, all.len() as u32];
    let selection = ask(&library([("a.pdf", padded(all))]), question);
    let (_, links) = chains(&selection).into_iter().find(|(pages, _)| *pages == ends)?;
    Some((links[0].kind, links[0].name.clone()))
}

fn apart(near: &str, far: Vec<Block>) -> Vec<Vec<Block>> {
    let between = (0..4).map(|seed| vec![filler(seed, 90)]);
    [vec![text(near)]].into_iter().chain(between).chain([far]).collect()
}

#[test]
fn the_flow_finds_a_second_page_that_top_k_misses_and_names_the_link() {
    let library = report(NAMING);
    assert!(!pages_by(&library, Selector::Topk).contains(&ANSWER));
    let selection = ask(&library, QUESTION);
    assert_eq!(pages(&selection, 2), [1, ANSWER]);
    let (pages, links) = &chains(&selection)[0];
    assert_eq!(
        (&pages[..], links[0].kind, &*links[0].name),
        (&[1, ANSWER][..], LinkKind::Name, "Ada Quillon")
    );
}

#[test]
fn cutting_that_arc_changes_the_choice() {
    let mut tuning = Tuning::default();
    tuning.score.links.branches = 0;
    let mut cut =
        Retrieval::new(&report(NAMING), &query(QUESTION), Selector::Flow, &tuning).unwrap();
    assert!(!pages(&select(&mut cut), 5).contains(&ANSWER));

    let unnamed = report(&NAMING.replace("Ada Quillon", "Una Sedgwick"));
    assert!(!pages_by(&unnamed, Selector::Flow).contains(&ANSWER));
}

#[test]
fn headings_definitions_rows_and_references_lead_on() {
    let question = "What does the gate that holds back the floods weigh?";
    let weight = || text("It weighs nine tonnes.");
    let weights = table(
        "Part,Tonnes that it weighs\nNorth Paddle,9\nWheel,2",
        Table { header_rows: 1, ..Table::default() },
    );
    let cases = [
        (
            "A gate, the Great Paddle, holds back the floods.",
            vec![heading(1, "Great Paddle"), weight()],
            LinkKind::Heading,
            "Great Paddle",
        ),
        (
            "A gate, the GPD, holds back the floods.",
            vec![text("The great paddle door (GPD) weighs nine tonnes.")],
            LinkKind::Definition,
            "GPD",
        ),
        (
            "A gate, the North Paddle, holds back the floods.",
            vec![weights],
            LinkKind::Name,
            "North Paddle",
        ),
        (
            "A gate holds back the floods (see Note 12).",
            vec![heading(1, "Note 12: Ironwork"), weight()],
            LinkKind::Reference,
            "Note 12",
        ),
    ];
    for (near, far, kind, name) in cases {
        assert_eq!(link(apart(near, far), question), Some((kind, name.to_owned())), "{near}");
    }
}

#[test]
fn a_word_inside_a_name_mentions_no_heading() {
    let far = vec![heading(1, "Paddle"), text("It weighs nine tonnes.")];
    let found = link(
        apart("A gate at Sedge Paddle holds back the floods.", far),
        "What does the gate that holds back the floods weigh?",
    );
    assert!(found.is_none_or(|(kind, _)| !kind.is_spoken()));
}

#[test]
fn a_mark_leads_to_its_footnote() {
    let page =
        vec![text("A gate holds back the floods.²"), filler(0, 190), text("² Nine tonnes of oak.")];
    let selection =
        ask(&library([("a.pdf", padded(vec![page]))]), "Which gate holds back the floods?");
    let links = chains(&selection).into_iter().flat_map(|(_, links)| links);
    assert!(links.map(|link| (link.kind, &*link.name)).contains(&(LinkKind::Note, "²")));
}

#[test]
fn a_chain_of_three_crosses_documents_to_a_page_without_a_word_of_the_question() {
    let people = vec![vec![heading(1, "Ada Quillon"), text("Her home was in Upper Marlbeck.")]];
    let places = vec![vec![heading(1, "Upper Marlbeck"), text("It lies on the Tarrow.")]];
    let library = library([
        ("a.pdf", padded(vec![vec![text(NAMING)]])),
        ("b.pdf", document(people)),
        ("c.pdf", document(places)),
    ]);
    let question = "Which river passes the home of the engineer who designed the Corran sluice?";
    let selection = ask(&library, question);
    let mut names = chains(&selection)
        .into_iter()
        .map(|(_, links)| links.iter().map(|it| &it.name).join(" → "));
    assert!(names.any(|names| names == "Ada Quillon → Upper Marlbeck"));
    let last = selection.evidence.iter().find(|passage| passage.file == "c.pdf").unwrap();
    assert_eq!(last.why.scores.coverage, 0.0);
    let ranked = select(&mut start(&library, &query(question), Selector::Topk));
    assert!(!last.is_among(&ranked.evidence[..selection.evidence.len().min(20)]));
}

#[test]
fn a_plain_question_gets_less_evidence_than_a_vague_one() {
    let mut all =
        (0..40).map(|seed| vec![text("The river was low."), filler(seed, 40)]).collect_vec();
    all.extend((50..54).map(|seed| {
        vec![text("Otters were counted in the river at Withy Bend."), filler(seed, 10)]
    }));
    let library = library([("a.pdf", document(all))]);
    let count = |question| ask(&library, question).evidence.len();
    let (plain, vague) = (
        count("Were otters counted in the river at Withy Bend?"),
        count("Did the river harm the beavers?"),
    );
    assert!(plain >= 4 && 2 * plain < vague, "{plain}, {vague}");
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn the_flow_is_proved_optimal_and_its_chains_account_for_the_evidence(
        pages in prop::collection::vec(prop::collection::vec(0..WORDS.len(), 3..12), 2..16),
        asked in prop::collection::vec(0..WORDS.len(), 1..7),
    ) {
        let sentence = |words: &[usize]| words.iter().map(|&at| WORDS[at]).join(" ");
        let all = pages.iter().map(|words| vec![heading(1, WORDS[words[0]]), text(&sentence(words))]);
        let selection = ask(&library([("a.pdf", document(all.collect()))]), &format!("Is it {}?", sentence(&asked)));
        let network = selection.network.as_ref().unwrap();
        prop_assert_eq!(network.solve().verify(network), Ok(()));
        prop_assert!(selection.chains.iter().map(|chain| chain.flow).sum::<f32>() <= selection.saturation + 1e-4);

        let mut in_order = Vec::new();
        for chain in &selection.chains {
            prop_assert!(chain.steps.len() <= 4 && chain.steps.iter().map(|it| it.evidence).all_unique());
            in_order.extend(chain.steps.iter().map(|step| step.evidence as usize));
            for (near, far) in chain.steps.iter().tuple_windows() {
                let (link, near) = (far.via.as_ref().unwrap(), &selection.evidence[near.evidence as usize]);
                prop_assert!(link.mention.clone().is_none_or(|bytes| near.text[bytes] == link.name));
            }
        }
        prop_assert!(in_order.into_iter().unique().eq(0..selection.evidence.len()));
    }
}

const WORDS: [&str; 12] = [
    "Ada Quillon",
    "Sedge Mill",
    "Corran Weir",
    "Åberg",
    "sluice",
    "otters",
    "built",
    "floods",
    "cost",
    "and",
    "of the",
    "GPD",
];

//! What all selectors share: dropping repeats, keeping to the budget, and reporting the choice.

use itertools::Itertools;

use super::network::{BUDGET, Meaning, Route, Routing};
use super::{AspectFlow, Chain, Edit, Evidence, Pool, Selection, Step, Why};
use crate::document::TextSource;
use crate::graph::{Modality, Node};
use crate::score::{Candidate, Marked, Place, Search, Source, WorkingGraph};
use crate::solve::Ranked;
use crate::text::{Analyzer, length_in_words};

/// The lexical cosine from which two passages say the same.
const SAME: f32 = 0.97;

/// The ranks of the candidates that repeat no better one of their document, in order. A named
/// passage, or one with a main point, is kept in any case.
pub fn distinct(search: &Search, working: &WorkingGraph) -> Vec<usize> {
    let length = |candidate: &Candidate| {
        search.segment(candidate.place).postings.terms(candidate.place.node).len()
    };
    let mut kept: Vec<(usize, &Candidate, usize)> = Vec::new();
    for (rank, candidate) in working.candidates().enumerate() {
        let own = length(candidate);
        let repeats = |&(_, better, length): &(usize, &Candidate, usize)| {
            better.place.source == candidate.place.source
                && length.abs_diff(own) * 16 <= own
                && better.bag.cosine(&candidate.bag) >= SAME
        };
        let has_point = search.sample.points_in(candidate.place).next().is_some();
        if candidate.scores.signals.named >= 0.8 || has_point || !kept.iter().any(repeats) {
            kept.push((rank, candidate, own));
        }
    }
    kept.into_iter().map(|(rank, ..)| rank).collect()
}

/// The same order, but that the passages with an overview's main points lead it.
pub fn points_first(Pool { search, working, .. }: Pool, order: Vec<usize>) -> Vec<usize> {
    let lead = |&rank: &usize| {
        let best = search.sample.points_in(working.get(rank).place).next();
        best.filter(|point| point.round == 0).map_or(f32::MIN, |point| -(point.rank as f32))
    };
    order.into_iter().best_first(lead).collect()
}

/// The marked passages as far as they fit, and how many words of the budget they leave.
fn marked(Pool { search, params, .. }: Pool<'_>) -> (&[(Place, Marked)], usize) {
    let mut left = params.words;
    let fitting = search.marked.iter().take(params.passages);
    let count = fitting.take_while(|(_, marked)| spend(&mut left, &marked.excerpt)).count();
    (&search.marked[..count], left)
}

/// The whole passages that fit after the marked ones and add to them, taken in order.
pub fn within_budget(pool: Pool, order: Vec<usize>) -> Vec<usize> {
    let Pool { search, working, params, .. } = pool;
    let (marked, mut left) = marked(pool);
    let fits = |&rank: &usize| {
        let place = working.get(rank).place;
        let node = search.node(place);
        let own = marked.iter().filter(|(at, _)| *at == place);
        let said = own.flat_map(|(_, marked)| marked.excerpt.text.lines()).collect_vec();
        // A figure shows more than a crop of it, whatever their words.
        let is_marked_whole =
            node.modality != Modality::Figure && node.text.lines().all(|line| said.contains(&line));
        !is_marked_whole && spend(&mut left, node)
    };
    order.into_iter().filter(fits).take(params.passages - marked.len()).collect()
}

/// Takes a node's words from those that are left, if there are enough.
fn spend(left: &mut usize, node: &Node) -> bool {
    left.checked_sub(length_in_words(&node.text)).inspect(|&rest| *left = rest).is_some()
}

/// Describes what is marked, the `chosen` candidates and the chains among them.
pub fn selection(
    pool @ Pool { search, working, .. }: Pool,
    chosen: &[usize],
    routing: Option<&Routing>,
    chains: &[(Route, f32)],
    edits: Vec<Edit>,
) -> Selection {
    let routes = routing.map_or(&[][..], |routing| &routing.routes);
    let flow_of = |counts: &dyn Fn(&Route) -> bool| {
        let amounts =
            routes.iter().filter(|route| counts(route)).map(|route| f32::from(route.amount));
        amounts.fold(0.0, |total, amount| total + amount) / f32::from(BUDGET)
    };
    let mut analyzers = search.analyzers();
    let why = |rank: usize| Why {
        scores: working.get(rank).scores,
        flow: flow_of(&|route| route.steps.iter().any(|step| step.0 == rank)),
    };
    let source = |place: Place| &search.sources[place.source as usize];
    let (marked, _) = marked(pool);
    let mut evidence = Vec::new();
    for (place, marked) in marked {
        let rank = working.candidates().position(|candidate| candidate.place == *place);
        let (why, analyzer) = (rank.map(why), &mut analyzers[place.source as usize]);
        evidence.push(Evidence {
            summary: marked.words(),
            marked: true,
            marked_columns: marked.columns.clone(),
            region: marked.region,
            ..describe(
                source(*place),
                place.node,
                &marked.excerpt,
                why.unwrap_or_default(),
                analyzer,
            )
        });
    }
    let places = chosen.iter().map(|&rank| working.get(rank).place);
    evidence.extend(places.clone().zip(chosen).map(|(place, &rank)| {
        let analyzer = &mut analyzers[place.source as usize];
        let passage = describe(source(place), place.node, search.node(place), why(rank), analyzer);
        Evidence { points: search.sample.points_in(place).cloned().collect(), ..passage }
    }));

    let places = marked.iter().map(|&(place, _)| place).chain(places).collect_vec();
    let chains = chains.iter().filter_map(|(route, share)| {
        let step = |&(rank, via)| {
            let at = places.iter().position(|&place| place == working.get(rank).place)?;
            Some(Step { evidence: at as u32, via })
        };
        let steps = route.steps.iter().map(step).collect::<Option<_>>()?;
        let flow = f32::from(route.amount) / f32::from(BUDGET);
        Some(Chain { aspect: route.aspect as u32, steps, flow, share: *share })
    });
    let aspects = search.aspects.iter().enumerate().map(|(aspect, about)| {
        let share = routing.and_then(|routing| {
            routing.arcs().find(|&(meaning, ..)| meaning == Meaning::Share { aspect })
        });
        let saturation =
            share.map_or(1.0, |(_, capacity, carried)| f32::from(carried) / f32::from(capacity));
        AspectFlow { text: about.text.clone(), saturation }
    });
    let routed = flow_of(&|_| true);
    Selection {
        evidence,
        chains: chains.collect(),
        aspects: aspects.collect(),
        saturation: if routing.is_some() { routed } else { 1.0 },
        chained_share: flow_of(&|route| route.steps.len() > 1) / routed.max(f32::MIN_POSITIVE),
        words: search.sought_words(),
        aliases: search.aliases.clone(),
        not_found: search.not_found.iter().unique().cloned().collect(),
        overview: search.overview,
        unread_pages: search.unread_pages(),
        edits,
        network: routing.map(|routing| routing.network.clone()),
    }
}

/// `node` is the source's passage of this number, or an excerpt of it.
pub fn describe(
    source: &Source,
    number: u32,
    node: &Node,
    why: Why,
    analyzer: &mut Analyzer,
) -> Evidence {
    let Source { id, name, segment, .. } = source;
    let (page, digest) = (segment.page_of(node), segment.digest(number, analyzer));
    let opened =
        &segment.sections[segment.sections.partition_point(|it| it.nodes.start < number)..];
    let opened = opened.iter().take_while(|section| section.nodes.start == number);
    let mut headings = segment.sections_of(node).map(|section| section.title.clone()).collect_vec();
    headings.reverse();
    Evidence {
        document: id.clone(),
        file: name.clone(),
        passage: number,
        page: node.page,
        anchor: page.anchor.clone(),
        label: page.label.clone(),
        language: segment.language,
        splits_camels: segment.splits_camels,
        headings,
        own_headings: opened.map(|section| section.title.clone()).collect(),
        role: node.role,
        modality: node.modality,
        text: node.text.clone(),
        title: node.title,
        lead: node.lead,
        table: node.table.clone(),
        summary: digest.summary,
        keywords: digest.keywords,
        rect: node.rect,
        picture: node.picture.clone(),
        scanned: matches!(page.source, TextSource::Ocr | TextSource::AwaitingOcr),
        spans: node.spans.clone(),
        why,
        ..Evidence::default()
    }
}

//! What a model is told of the documents around its passages: their sections, and what it has not
//! been shown.

use itertools::Itertools;

use crate::document::{BlockKind, Document, Page, TextSource};
use crate::graph::{Label, Modality, Node, Section};
use crate::index::{DocumentId, Segment};
use crate::score::Question;
use crate::select::Evidence;

/// For how many pages after its own a heading is trusted. Further on, another has often been missed.
const HEADING_REACH: u32 = 2;

/// The documents that passages come from, with their indexes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Shelf<'a>(pub &'a [(&'a DocumentId, &'a Document, &'a Segment)]);

impl<'a> Shelf<'a> {
    /// The document of a passage, if that has numbered pages.
    pub(super) fn source(self, passage: &Evidence) -> Option<(&'a Document, &'a Segment)> {
        let &(_, document, segment) = self.0.iter().find(|held| *held.0 == passage.document)?;
        passage.page_number().map(|_| (document, segment))
    }
}

/// The headings above a passage that can be trusted and that it does not hold, outermost first.
pub fn headings(passage: &Evidence, shelf: Shelf) -> Vec<String> {
    // A web page marks its headings up, where a PDF's are inferred from their type.
    let Some((document, segment)) = shelf.source(passage) else { return passage.headings.clone() };
    let node = passage.passage;
    let is_held = |section: &Section| passage.text.lines().any(|line| line == section.title);
    let above = segment.sections_of(segment.node(node)).collect_vec();
    // A statement or chart under a heading of its own belongs to no section of an earlier page.
    let stands_alone = passage.modality != Modality::Text && above.iter().any(|it| is_held(it));
    let has_lapsed = |section: &Section| {
        let page = segment.node(section.nodes.start).page;
        let is_of_another = passage.modality == Modality::Text || page < passage.page;
        let reach = if stands_alone { 0 } else { HEADING_REACH };
        passage.page > page + reach
            || (is_of_another && document.page(page).is_some_and(|it| titles_figure(section, it)))
            || ends_within(segment, section, node)
            || is_succeeded(segment, section, node)
    };
    let told = above.into_iter().rev().filter(|section| !is_held(section) && !has_lapsed(section));
    told.map(|section| section.title.clone()).collect()
}

/// Whether a heading is that of a figure on its page, and not of the text that flows on after that.
fn titles_figure(section: &Section, page: &Page) -> bool {
    let captions = page.blocks.iter().filter_map(|block| match &block.kind {
        BlockKind::Figure(figure) => page.blocks.get(figure.caption?.index as usize),
        _ => None,
    });
    captions.map(|caption| &caption.text).contains(&section.title)
}

/// Whether a node has only the last scrap of a section, and is mostly the next.
fn ends_within(segment: &Segment, section: &Section, node: u32) -> bool {
    let mut later =
        segment.sections.iter().skip_while(|other| !std::ptr::eq(*other, section)).skip(1);
    later.find(|next| next.level <= section.level).is_some_and(|next| next.nodes.start == node)
}

/// Whether a line up to a node opens another section of the same series, as "Item 7" after "Item 6".
fn is_succeeded(segment: &Segment, section: &Section, node: u32) -> bool {
    Label::opening(&section.title).is_some_and(|(own, _)| {
        let lines = (section.nodes.start..=node).flat_map(|node| segment.node(node).text.lines());
        let mut labels = lines.filter_map(Label::opening);
        labels.any(|(label, _)| label.kind == own.kind && label.number > own.number)
    })
}

/// For a question about looks, how much the `shown` pages are of the best passage's document, or of
/// the sections or pages that the question names in it. Nothing, if no page with a figure is left.
pub fn coverage(
    question: &Question,
    best: &Evidence,
    shown: &[u32],
    shelf: Shelf,
) -> Option<String> {
    let (_, segment) = shelf.source(best).filter(|_| question.wishes.picture)?;
    let named = question.places.iter().flat_map(|place| place.named.resolve(segment));
    let mut nodes = named.flat_map(|(nodes, _)| nodes).sorted().dedup().collect_vec();
    let subject = if nodes.is_empty() { "The document" } else { "The part that is asked about" };
    if nodes.is_empty() {
        nodes.extend(0..segment.graph.node_count() as u32);
    }
    let nodes = nodes.into_iter().map(|node| segment.node(node));
    let is_drawn = |node: &&Node| {
        node.modality == Modality::Figure || segment.page_of(node).source != TextSource::Embedded
    };
    let all = nodes.clone().map(|node| node.page).dedup().count();
    let drawn = nodes.filter(is_drawn).map(|node| node.page).dedup().collect_vec();
    let seen = drawn.iter().filter(|page| shown.contains(page)).count();
    (seen < drawn.len()).then(|| {
        format!(
            "{subject} has {all} pages, {} of them with pictures. You are shown pictures from \
             {seen} of those. If the answer depends on the others, as a count does, say so.\n",
            drawn.len()
        )
    })
}

//! The pages that a question needs, as far as that can be told before OCR has read them.

use itertools::Itertools;

use crate::document::{BlockKind, Document};
use crate::engine::Library;
use crate::engine::ask::Question;
use crate::index::DocumentId;
use crate::score;
use crate::select::Evidence;
use crate::text::Analyzer;

/// How many pages are wanted from the start of a section that is named.
const SECTION_PAGES: usize = 3;
const MOST_SECTIONS: usize = 2;
const MOST_PAGES: usize = 12;

/// The pages of a document that the user marked or named, those of the sections whose titles have
/// the question's words, and those of its evidence; in that order.
pub fn needed_pages(
    library: &Library,
    id: &DocumentId,
    asked: &Question,
    evidence: &[Evidence],
) -> Vec<u32> {
    let is_asked = asked.documents.as_ref().is_none_or(|ids| ids.contains(id));
    let Some(indexed) = library.get(id).filter(|_| is_asked) else { return Vec::new() };
    let document = indexed.document();
    let question =
        score::Question::read(&asked.text, library.language(Some(std::slice::from_ref(id))));

    let marked =
        asked.focus.iter().filter(|focus| focus.document == *id).flat_map(|focus| &focus.marks);
    let is_named = |name: &str| question.places.iter().any(|place| place.named.is_page(name));
    let named = (document.pages.iter())
        .filter(|page| is_named(&page.label) || is_named(&page.number.to_string()));

    let mut analyzer = Analyzer::new(question.language);
    let shared_words = |(title, page): (&str, u32)| {
        let terms = analyzer.terms(title);
        let shared =
            question.subject().filter_map(|word| word.term).filter(|term| terms.contains(term));
        (shared.count(), std::cmp::Reverse(page))
    };
    let sections = sections(document).map(shared_words).filter(|&(shared, _)| shared > 0);
    let sections =
        sections.k_largest(MOST_SECTIONS).flat_map(|(_, first)| (first.0..).take(SECTION_PAGES));

    let found = evidence.iter().filter(|passage| passage.document == *id);
    (marked.map(|mark| mark.page))
        .chain(named.map(|page| page.number))
        .chain(sections)
        .chain(found.map(|passage| passage.page))
        .unique()
        .take(MOST_PAGES)
        .collect()
}

/// The title and the first page of each section, from the outline and from the contents pages.
fn sections(document: &Document) -> impl Iterator<Item = (&str, u32)> {
    let contents = document.blocks().filter(|(_, block)| block.kind == BlockKind::Contents);
    let listed = contents.flat_map(|(_, block)| block.text.lines()).filter_map(|entry| {
        let (title, label) = entry.rsplit_once(' ')?;
        Some((title, document.pages.iter().find(|page| page.label == label)?.number))
    });
    document.outline.iter().map(|entry| (&*entry.title, entry.destination.page)).chain(listed)
}

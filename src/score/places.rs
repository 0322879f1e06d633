//! Where in a document the places lie that a question names.

use std::ops::Range;

use super::question::Named;
use crate::graph::{Label, Labelled, Modality};
use crate::index::Segment;
use crate::text::LabelKind;

/// How sure it is that "page 3" means the third page, when another page is printed as 3.
const PHYSICAL_PAGE: f32 = 0.85;
/// How much a name says of each node when it covers a whole section.
const WHOLE_SECTION: f32 = 0.6;

impl Named {
    /// Whether it means the page that has this printed or physical number.
    pub fn is_page(&self, name: &str) -> bool {
        match self {
            Self::Label(Label { kind: LabelKind::Page, number }) => {
                name.eq_ignore_ascii_case(number)
            }
            Self::Pages(first, last) => {
                name.parse().is_ok_and(|page| (*first..=*last).contains(&page))
            }
            _ => false,
        }
    }

    /// The nodes that it may mean in a document, each with how surely.
    pub fn resolve(&self, segment: &Segment) -> Vec<(Range<u32>, f32)> {
        match self {
            Self::Label(Label { kind: LabelKind::Page, .. }) | Self::Pages(..) => {
                pages(segment, |name| self.is_page(name))
            }
            Self::Label(label) => {
                let sureness = if label.kind >= LabelKind::Section { WHOLE_SECTION } else { 1.0 };
                let found = Labelled::lookup(&segment.labels, label);
                found.iter().map(|entry| (entry.nodes.clone(), sureness)).collect()
            }
            Self::Nth(kind, nth) => {
                let numbered = Self::Label(Label::new(*kind, &nth.to_string())).resolve(segment);
                let counted =
                    series(segment, *kind).into_iter().nth(nth.saturating_sub(1) as usize);
                match kind {
                    LabelKind::Page => {
                        let printed = numbered.into_iter().map(|(nodes, _)| (nodes, WHOLE_SECTION));
                        counted.map(|nodes| (nodes, 1.0)).into_iter().chain(printed).collect()
                    }
                    _ if numbered.is_empty() => {
                        counted.map(|nodes| (nodes, WHOLE_SECTION)).into_iter().collect()
                    }
                    _ => numbered,
                }
            }
            Self::Last(kind) => {
                series(segment, *kind).pop().map(|nodes| (nodes, 1.0)).into_iter().collect()
            }
        }
    }
}

/// The pages whose printed or physical number is wanted.
fn pages(segment: &Segment, is_wanted: impl Fn(&str) -> bool) -> Vec<(Range<u32>, f32)> {
    let printed = segment.pages.iter().filter(|page| is_wanted(&page.label));
    let mut found: Vec<_> = printed.map(|page| (page.nodes.clone(), 1.0)).collect();
    let sureness = if found.is_empty() { 1.0 } else { PHYSICAL_PAGE };
    let physical = (1..).zip(&segment.pages).filter(|&(position, page)| {
        page.anchor.number(position).is_some_and(|number| is_wanted(&number.to_string()))
    });
    found.extend(physical.map(|(_, page)| (page.nodes.clone(), sureness)));
    found
}

/// All the pages, top sections, tables or figures of a document, in order. They are counted from
/// its first page, so what is found only by its address is in no series.
fn series(segment: &Segment, kind: LabelKind) -> Vec<Range<u32>> {
    let of_modality = |modality| {
        let nodes = (0..).zip(segment.nodes()).filter(|(_, node)| node.modality == modality);
        nodes.map(|(id, _)| id..id + 1).collect()
    };
    let mut all: Vec<Range<u32>> = match kind {
        LabelKind::Page => segment.pages.iter().map(|page| page.nodes.clone()).collect(),
        LabelKind::Table => of_modality(Modality::Table),
        LabelKind::Figure | LabelKind::Chart | LabelKind::Exhibit => of_modality(Modality::Figure),
        LabelKind::Section => {
            let top = segment.sections.iter().filter(|section| section.parent.is_none());
            top.map(|section| section.nodes.clone()).collect()
        }
        _ => Vec::new(),
    };
    all.retain(|nodes| nodes.clone().all(|node| segment.page_number(segment.node(node)).is_some()));
    all
}

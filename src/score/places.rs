//! The pages, figures, tables and sections that a question names.

use std::ops::Range;

use crate::graph::{Label, LabelKind, Labelled, Modality};
use crate::index::Segment;
use crate::text::{fold, words};

const NUMBERS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// How sure it is that "page 3" means the third page, when another page is printed as 3.
const PHYSICAL_PAGE: f32 = 0.85;
/// How much a name says of each node when it covers a whole section.
const WHOLE_SECTION: f32 = 0.6;

/// A place as a question names it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Named {
    /// "Table 3", "page iv".
    Label(Label),
    /// "Pages 3 to 7".
    Pages(u32, u32),
    /// "The second figure", counted from 1.
    Nth(LabelKind, u32),
    /// "The last page".
    Last(LabelKind),
}

/// The places that a question names, with the bytes that name them.
pub fn find(question: &str) -> Vec<(Named, Range<usize>)> {
    let mut found = Vec::new();
    for (label, range) in Label::find_all(question) {
        let kind = label.kind;
        found.push((Named::Label(label), range));
        continue_list(question, kind, &mut found);
    }

    let folded: Vec<(String, Range<usize>)> =
        words(question).map(|range| (fold(&question[range.clone()]), range)).collect();
    for pair in folded.windows(2) {
        let [(left, from), (right, to)] = pair else { continue };
        let position = |list: &[&str], word: &str| {
            Some(list.iter().position(|known| *known == word)? as u32 + 1)
        };
        let suffixed =
            || ["st", "nd", "rd", "th"].iter().find_map(|end| left.strip_suffix(end)?.parse().ok());
        let named = match (LabelKind::named_by(left), LabelKind::named_by(right)) {
            (Some(LabelKind::Page), _)
                if right.len() > 1 && right.chars().all(|c| "ivx".contains(c)) =>
            {
                Some(Named::Label(Label::new(LabelKind::Page, right)))
            }
            (Some(kind), _) => position(&NUMBERS, right)
                .map(|number| Named::Label(Label::new(kind, &number.to_string()))),
            (None, Some(LabelKind::Page)) if left.parse::<u32>().is_ok() && !right.is_ascii() => {
                Some(Named::Label(Label::new(LabelKind::Page, left)))
            }
            (None, Some(LabelKind::Page))
                if matches!(left.as_str(), "cover" | "title" | "front") =>
            {
                Some(Named::Nth(LabelKind::Page, 1))
            }
            (None, Some(kind)) if matches!(left.as_str(), "last" | "final") => {
                Some(Named::Last(kind))
            }
            (None, Some(kind)) => {
                position(&ORDINALS, left).or_else(suffixed).map(|nth| Named::Nth(kind, nth))
            }
            (None, None) => match (left.as_str(), right.as_str()) {
                ("the" | "front", "cover") => Some(Named::Nth(LabelKind::Page, 1)),
                ("back", "cover") => Some(Named::Last(LabelKind::Page)),
                _ => None,
            },
        };
        if let Some(named) = named.filter(|named| found.iter().all(|(known, _)| known != named)) {
            found.push((named, from.start..to.end));
        }
    }
    found
}

/// Reads on from the last name in `found`, through "3, 4 and 7" or "3-7".
fn continue_list(question: &str, kind: LabelKind, found: &mut Vec<(Named, Range<usize>)>) {
    // A label's number may hold a hyphen, but a page's is a range.
    if let Some((named @ Named::Label(Label { kind: LabelKind::Page, .. }), range)) =
        found.last_mut()
        && let Some((first, last)) = question[range.clone()].split_once('-')
        && let first = first.trim_start_matches(|c: char| !c.is_ascii_digit())
        && let (Ok(first), Ok(last)) = (first.parse(), last.parse())
        && first < last
    {
        *named = Named::Pages(first, last);
    }
    while let Some((previous, range)) = found.last_mut() {
        let rest = &question[range.end..];
        let joins = [", and ", " and ", " or ", " & ", ", ", ",", " to ", " through ", " - ", "–"];
        let Some(join) = joins.iter().position(|join| rest.starts_with(join)) else { return };
        let start = range.end + joins[join].len();
        let digits = question[start..].bytes().take_while(u8::is_ascii_digit).count();
        let Ok(number) = question[start..start + digits].parse::<u32>() else { return };
        let first = match previous {
            Named::Label(label) => label.number.parse::<u32>().ok(),
            _ => None,
        };
        // A number far beyond the first is a year or an amount.
        let Some(first) = first.filter(|&first| first < number && number - first < 500) else {
            return;
        };
        if join >= 6 && kind == LabelKind::Page {
            (*previous, range.end) = (Named::Pages(first, number), start + digits);
        } else {
            found
                .push((Named::Label(Label::new(kind, &number.to_string())), start..start + digits));
        }
    }
}

impl Named {
    /// The nodes that it may mean in a document, each with how surely.
    pub fn resolve(&self, segment: &Segment) -> Vec<(Range<u32>, f32)> {
        match self {
            Self::Label(Label { kind: LabelKind::Page, number }) => {
                pages(segment, |name| name.eq_ignore_ascii_case(number))
            }
            Self::Pages(first, last) => pages(segment, |name| {
                name.parse().is_ok_and(|page: u32| (*first..=*last).contains(&page))
            }),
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
    let physical =
        (1_u32..).zip(&segment.pages).filter(|(number, _)| is_wanted(&number.to_string()));
    found.extend(physical.map(|(_, page)| (page.nodes.clone(), sureness)));
    found
}

/// All the pages, top sections, tables or figures of a document, in order.
fn series(segment: &Segment, kind: LabelKind) -> Vec<Range<u32>> {
    let of_modality = |modality| {
        let nodes = (0..).zip(segment.nodes()).filter(|(_, node)| node.modality == modality);
        nodes.map(|(id, _)| id..id + 1).collect()
    };
    match kind {
        LabelKind::Page => segment.pages.iter().map(|page| page.nodes.clone()).collect(),
        LabelKind::Table => of_modality(Modality::Table),
        LabelKind::Figure | LabelKind::Chart | LabelKind::Exhibit => of_modality(Modality::Figure),
        LabelKind::Section => {
            let top = segment.sections.iter().filter(|section| section.parent.is_none());
            top.map(|section| section.nodes.clone()).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(question: &str) -> Vec<Named> {
        find(question).into_iter().map(|(named, _)| named).collect()
    }

    fn page(number: &str) -> Named {
        Named::Label(Label::new(LabelKind::Page, number))
    }

    #[test]
    fn reads_lists_and_ranges() {
        assert_eq!(named("What is on pages 3, 4 and 9?"), [page("3"), page("4"), page("9")]);
        assert_eq!(named("Sum up slides 3-7"), [Named::Pages(3, 7)]);
        assert_eq!(named("Sum up pages 3 to 7"), [Named::Pages(3, 7)]);
        assert_eq!(named("On page 3, 2019 is marked. Why?"), [page("3")]);
    }

    #[test]
    fn reads_numbers_in_words_and_other_scripts() {
        assert_eq!(named("What is on page twelve and page iv?"), [page("12"), page("IV")]);
        assert_eq!(named("第5页有什么"), [page("5")]);
        assert_eq!(
            named("Compare the second table with the last figure"),
            [Named::Nth(LabelKind::Table, 2), Named::Last(LabelKind::Figure)]
        );
    }
}

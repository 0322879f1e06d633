//! The pages, figures, tables and sections that a question names.

use std::ops::Range;

use super::Word;
use crate::graph::Label;
use crate::text::{LabelKind, Sense, fold};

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

/// A place, with the bytes of the question that name it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedPlace {
    pub named: Named,
    /// The bytes.
    pub range: Range<usize>,
}

pub fn find(question: &str, words: &[Word]) -> Vec<NamedPlace> {
    let mut found = Vec::new();
    for (label, range) in Label::find_all(question) {
        let kind = label.kind;
        found.push(NamedPlace { named: Named::Label(label), range });
        continue_list(question, kind, &mut found);
    }
    let in_pairs = words.windows(2).filter_map(|pair| {
        let range = pair[0].range.start..pair[1].range.end;
        Some(NamedPlace { named: in_words(&pair[0], &pair[1])?, range })
    });
    for place in in_pairs.chain(covers(words)) {
        if found.iter().all(|known| known.named != place.named) {
            found.push(place);
        }
    }
    found
}

/// "Page twelve", "the second table", "5页".
fn in_words(left: &Word, right: &Word) -> Option<Named> {
    let (before, after) = (fold(&left.text), fold(&right.text));
    let label = |kind, number: &str| Some(Named::Label(Label::new(kind, number)));
    let is_roman = after.len() > 1 && after.chars().all(|c| "ivx".contains(c));
    let is_unspaced = before.parse::<u32>().is_ok() && !after.is_ascii();
    match (LabelKind::named_by(&before), LabelKind::named_by(&after)) {
        (Some(kind @ LabelKind::Page), _) if is_roman => label(kind, &after),
        (Some(kind), _) => label(kind, &right.senses.number().filter(|&n| n > 0)?.to_string()),
        (None, Some(kind @ LabelKind::Page)) if is_unspaced => label(kind, &before),
        (None, Some(kind)) if left.is(Sense::Last) => Some(Named::Last(kind)),
        (None, Some(kind)) => {
            let digits = |ending| before.strip_suffix(ending)?.parse().ok();
            let suffixed = ["st", "nd", "rd", "th"].into_iter().find_map(digits);
            let spelt = left.senses.rank(Sense::Ordinal).map(|rank| rank + 1);
            Some(Named::Nth(kind, spelt.or(suffixed)?))
        }
        (None, None) => None,
    }
}

/// "The cover page" and "on the cover", but not "in the cover letter".
fn covers(words: &[Word]) -> impl Iterator<Item = NamedPlace> {
    let kinds = [
        (Sense::FrontPage, Named::Nth(LabelKind::Page, 1)),
        (Sense::BackPage, Named::Last(LabelKind::Page)),
    ];
    kinds.into_iter().filter_map(|(sense, named)| {
        let first = words.iter().position(|word| word.is(sense))?;
        let end = first + words[first..].iter().take_while(|word| word.is(sense)).count();
        let last = &words[end - 1];
        let is_joined = |next: &Word| next.term.is_some() && next.range.start == last.range.end + 1;
        let goes_on = words.get(end).is_some_and(is_joined);
        (last.is(Sense::Page) || !goes_on)
            .then(|| NamedPlace { named, range: words[first].range.start..last.range.end })
    })
}

/// Reads on from the last name in `found`, through "3, 4 and 7" or "3-7".
fn continue_list(question: &str, kind: LabelKind, found: &mut Vec<NamedPlace>) {
    // A label's number may hold a hyphen, but a page's is a range.
    if kind == LabelKind::Page
        && let Some(NamedPlace { named, range }) = found.last_mut()
        && let Some((first, last)) = question[range.clone()].split_once('-')
        && let first = first.trim_start_matches(|c: char| !c.is_ascii_digit())
        && let (Ok(first), Ok(last)) = (first.parse(), last.parse())
        && first < last
    {
        *named = Named::Pages(first, last);
    }
    while let Some(NamedPlace { named: previous, range }) = found.last_mut() {
        let rest = &question[range.end..];
        let joins = [", and ", " and ", " or ", " & ", ", ", ",", " to ", " through ", " - ", "–"];
        let Some(join) = joins.iter().position(|join| rest.starts_with(join)) else { return };
        let start = range.end + joins[join].len();
        let digits = question[start..].bytes().take_while(u8::is_ascii_digit).count();
        let Ok(number) = question[start..start + digits].parse::<u32>() else { return };
        let Named::Label(label) = previous else { return };
        // A number far beyond the first is a year or an amount.
        let is_near = |&first: &u32| first < number && number - first < 500;
        let Some(first) = label.number.parse().ok().filter(is_near) else { return };
        if join >= 6 && kind == LabelKind::Page {
            (*previous, range.end) = (Named::Pages(first, number), start + digits);
        } else {
            let named = Named::Label(Label::new(kind, &number.to_string()));
            found.push(NamedPlace { named, range: start..start + digits });
        }
    }
}

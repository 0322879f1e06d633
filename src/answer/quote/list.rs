//! The whole list or procedure that a line belongs to or introduces, across pages too.

use std::rc::Rc;

use itertools::{Itertools, chain};

use super::{Excerpt, Sources};
use crate::document::numerals::parse_roman;
use crate::graph::Role;
use crate::select::Evidence;
use crate::text::{is_bullet, length_in_words, sentences};

/// How many passages before and after the line's own are looked at.
const BEFORE: usize = 8;
const AFTER: usize = 10;
/// How many words may stand between two numbered steps, as notes and the labels of pictures do.
const GAP_WORDS: usize = 140;
/// Steps that are set as headings have whole sections between them.
const SECTION_WORDS: usize = 400;
/// The most words of a heading that is run in with its paragraph.
const RUN_IN_WORDS: usize = 8;
const MOST_ITEMS: usize = 30;

/// What opens an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marker {
    /// The same for all the items of one list: a bullet, or the sign that closes a number.
    style: (char, bool),
    pub number: Option<u32>,
    /// Its bytes, with the space after it.
    pub length: usize,
}

pub struct List {
    pub lead_in: Option<Excerpt>,
    pub items: Vec<Item>,
}

pub struct Item {
    pub depth: u32,
    pub number: Option<u32>,
    /// Its words. A page's end may part them.
    pub pieces: Vec<Excerpt>,
}

struct Line {
    excerpt: Excerpt,
    marker: Option<Marker>,
    is_heading: bool,
}

impl Marker {
    pub fn of(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once(' ')?;
        let (last, length) = (word.chars().next_back()?, word.len() + 1);
        if is_bullet(word) || matches!(word, "-" | "–" | "*" | "o") {
            return Some(Self { style: (last, false), number: None, length });
        }
        let counter = word.trim_start_matches('(').trim_end_matches(['.', ')']);
        let is_closed = matches!(last, '.' | ')');
        let number = match (counter.parse::<u32>(), counter.as_bytes()) {
            // "3 mills were sold" is no step.
            (Ok(number), _)
                if number < 100 && (is_closed || rest.starts_with(char::is_uppercase)) =>
            {
                number
            }
            (_, &[letter @ b'a'..=b'h']) if is_closed => u32::from(letter - b'a') + 1,
            _ => parse_roman(counter).filter(|&number| last == ')' && number < 20)?,
        };
        let style = (if is_closed { last } else { ' ' }, counter.starts_with(char::is_numeric));
        Some(Self { style, number: Some(number), length })
    }

    /// The heading of a paragraph that opens with one, as a bullet that takes no room.
    fn run_in(line: &str) -> Option<Self> {
        let (heading, rest) = line.split_once(": ")?;
        let is_one =
            length_in_words(heading) <= RUN_IN_WORDS && length_in_words(rest) > RUN_IN_WORDS;
        is_one.then_some(Self { style: (':', false), number: None, length: 0 })
    }

    fn follows(self, earlier: Self) -> bool {
        self.style == earlier.style && self.number == earlier.number.map(|number| number + 1)
    }
}

impl List {
    /// The list that starts at most `reach` lines after some words or, if they may be `inside` it,
    /// that has them.
    pub fn around(words: &Excerpt, reach: usize, inside: bool, sources: Sources) -> Option<Self> {
        let before = sources.beside(&words.passage, -1).take(BEFORE).collect_vec();
        let after = sources.beside(&words.passage, 1).take(AFTER);
        let passages = chain!(before.into_iter().rev(), [Rc::clone(&words.passage)], after);
        let lines = passages
            .filter(|passage| passage.role == Role::Body)
            .flat_map(|it| lines(&it))
            .collect_vec();
        let own = lines.iter().position(|Line { excerpt, .. }| {
            Rc::ptr_eq(&excerpt.passage, &words.passage) && words.range.start < excerpt.range.end
        })?;

        let firsts = (0..lines.len()).filter(|&at| {
            lines[at].marker.is_some_and(|it| it.number.is_none_or(|number| number <= 2))
        });
        let mut lists =
            firsts.map(|first| members(&lines, first)).filter(|members| members.len() > 1);
        let members = lists.find(|members| {
            members[0] <= own + reach
                && if inside { own <= members[members.len() - 1] } else { own < members[0] }
        })?;
        let lead_in =
            members[0].checked_sub(1).map(|at| &lines[at]).filter(|line| line.marker.is_none());
        let lead_in = lead_in.and_then(|Line { excerpt, .. }| {
            let last = sentences(excerpt.text()).pop()?;
            Some(Excerpt::new(
                &excerpt.passage,
                excerpt.range.start + last.start..excerpt.range.end,
            ))
        });
        Some(Self { lead_in, items: items(&lines, &members) })
    }

    /// The same with only the first sentence of each item, if it has more than `most` words.
    pub fn abridged(mut self, most: usize) -> Self {
        let pieces = self.items.iter().flat_map(|item| &item.pieces);
        if pieces.map(|piece| length_in_words(piece.text())).sum::<usize>() > most {
            for Item { pieces, .. } in &mut self.items {
                if let [first, _, ..] = &sentences(pieces[0].text())[..] {
                    pieces.truncate(1);
                    (pieces[0].range.end, pieces[0].cut[1]) =
                        (pieces[0].range.start + first.end, true);
                }
            }
        }
        self
    }
}

fn lines(passage: &Rc<Evidence>) -> Vec<Line> {
    let prose = if passage.table.is_some() { passage.title as usize } else { passage.text.len() };
    let spans = passage.spans.iter().map(|span| span.start as usize..span.end as usize);
    let lines = spans.filter(|span| span.end <= prose && !span.is_empty()).map(|range| Line {
        marker: [Marker::of, Marker::run_in]
            .iter()
            .find_map(|read| read(&passage.text[range.clone()])),
        is_heading: passage.heading_at(range.start).is_some(),
        excerpt: Excerpt::new(passage, range),
    });
    lines.collect()
}

/// The positions of the lines that are items of one list, given its first.
fn members(lines: &[Line], first: usize) -> Vec<usize> {
    let next = |&last: &usize| {
        let (marker, mut gap) = (lines[last].marker?, 0);
        for (at, line) in lines.iter().enumerate().skip(last + 1) {
            match line.marker {
                Some(own) if own.follows(marker) => return Some(at),
                Some(own) if own.style == marker.style => return None,
                // Nothing shows that bullets go on after another paragraph.
                None if marker.number.is_none() && !runs_on(line) => return None,
                _ => gap += length_in_words(line.excerpt.text()),
            }
            if gap > if lines[last].is_heading { SECTION_WORDS } else { GAP_WORDS } {
                return None;
            }
        }
        None
    };
    std::iter::successors(Some(first), next).take(MOST_ITEMS).collect()
}

fn runs_on(line: &Line) -> bool {
    line.marker.is_none() && !line.is_heading && line.excerpt.text().starts_with(char::is_lowercase)
}

/// Each member with the items right under it. An ellipsis shows where other lines are left out.
fn items(lines: &[Line], members: &[usize]) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let ends = members.iter().skip(1).map(|&next| Some(next)).chain([None]);
    for (&member, end) in members.iter().zip(ends) {
        for (at, line) in lines[member..end.unwrap_or(lines.len())].iter().enumerate() {
            let mut words = line.excerpt.clone();
            match (line.marker, items.last_mut()) {
                (Some(marker), _) if at == 0 || end.is_some() => {
                    words.range.start += marker.length;
                    items.push(Item {
                        depth: u32::from(at > 0),
                        number: marker.number,
                        pieces: vec![words],
                    });
                }
                (_, Some(item)) if runs_on(line) => item.pieces.push(words),
                (_, item) => {
                    item.and_then(|item| item.pieces.last_mut())
                        .into_iter()
                        .for_each(|last| last.cut[1] = end.is_some());
                    break;
                }
            }
        }
    }
    items
}

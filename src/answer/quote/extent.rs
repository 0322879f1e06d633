//! How much of the text around a sentence is quoted with it, and how much of a long one.

use std::ops::Range;
use std::rc::Rc;

use itertools::{Itertools, chain};

use super::sought::Sought;
use super::unit::{Unit, leans};
use super::{Excerpt, Sources};
use crate::graph::{Modality, Role};
use crate::select::Evidence;
use crate::text::{Script, ends_sentence, length_in_words, sentences, spaced};

/// How many passages of other kinds may stand between the halves of a sentence.
const INTERRUPTIONS: usize = 3;
/// The most words that a cut gives up to end with a clause.
const DANGLING_WORDS: usize = 4;
/// How many words are added before and after a sentence whose ends are only guessed.
const WORDS_BEFORE: usize = 8;
const WORDS_AFTER: usize = 20;

/// A unit with the rest of a sentence that a page's end has cut, and a figure's with its caption.
pub fn whole(unit: &Unit, sources: Sources) -> Vec<Excerpt> {
    let (own, passage) = (unit.excerpt(), &unit.passage);
    if passage.modality != Modality::Text {
        let caption = Excerpt::new(passage, 0..passage.title as usize);
        let is_apart = !caption.range.is_empty() && caption.range.end <= own.range.start;
        return is_apart.then_some(caption).into_iter().chain([own]).collect();
    }
    let neighbour = |step| {
        let mut beside = sources.beside(passage, step).take(INTERRUPTIONS);
        let other =
            beside.find(|other| (other.modality, other.role) == (Modality::Text, Role::Body))?;
        let all = sentences(&other.text);
        Some(Excerpt::new(&other, if step < 0 { all.last() } else { all.first() }?.clone()))
    };
    let are_halves = |first: &Excerpt, second: &Excerpt| {
        !ends_sentence(first.text()) && second.text().starts_with(char::is_lowercase)
    };
    let before =
        (own.range.start == 0).then(|| neighbour(-1)).flatten().filter(|it| are_halves(it, &own));
    let after = (own.range.end == passage.text.len())
        .then(|| neighbour(1))
        .flatten()
        .filter(|it| are_halves(&own, it));
    chain!(before, [own], after).collect()
}

/// The same excerpt without the heading that it opens with, if more follows.
pub fn headless(mut excerpt: Excerpt) -> Excerpt {
    let heading = excerpt.passage.heading_at(excerpt.range.start).map_or(0, |line| line.len() + 1);
    excerpt.range.start += if heading < excerpt.range.len() { heading } else { 0 };
    excerpt
}

/// The same excerpt with the phrases beside it, where no stop marks the ends of a sentence.
pub fn loosened(mut excerpt: Excerpt) -> Excerpt {
    let (passage, Range { start, end }) = (Rc::clone(&excerpt.passage), excerpt.range.clone());
    let is_loose = |c| Script::of(c).spaces_phrases();
    let before = passage.text[..start].rsplit('\n').next().unwrap_or_default();
    if before.trim_end().ends_with(is_loose) {
        let starts = chain!([0], before.match_indices(' ').map(|(at, _)| at + 1));
        let mut tails = starts.map(|at| &before[at..]);
        let tail = tails.find(|tail| length_in_words(tail) <= WORDS_BEFORE).unwrap_or_default();
        (excerpt.range.start, excerpt.cut[0]) = (start - tail.len(), tail.len() < before.len());
    }
    let after = passage.text[end..].split('\n').next().unwrap_or_default();
    if excerpt.text().ends_with(is_loose) {
        let ends = chain!(after.match_indices(' ').map(|(at, _)| at), [after.len()]);
        let mut heads = ends.rev().map(|at| &after[..at]);
        let head = heads.find(|head| length_in_words(head) <= WORDS_AFTER).unwrap_or_default();
        (excerpt.range.end, excerpt.cut[1]) = (end + head.len(), head.len() < after.len());
    }
    excerpt
}

/// The same excerpt for a glance of so many words, where nothing has pointed at the answer: without
/// a sentence that only leads up to it if that is too much, or else with the next if there is room.
pub fn balanced(mut excerpt: Excerpt, most: usize) -> Excerpt {
    let text = excerpt.text();
    if length_in_words(text) <= most {
        return read_on(excerpt, most);
    }
    if let [_, own] = &sentences(text)[..]
        && leans(&text[own.clone()], &excerpt.passage)
    {
        (excerpt.range.start, excerpt.cut[0]) = (excerpt.range.start + own.start, true);
    }
    excerpt
}

/// The same excerpt, read on to the end of its paragraph or as far as so many words go.
pub fn read_on(mut excerpt: Excerpt, most: usize) -> Excerpt {
    let passage = Rc::clone(&excerpt.passage);
    let rest = passage.units().into_iter().skip_while(|next| next.start < excerpt.range.end);
    for next in rest.collect_vec() {
        let is_next_paragraph = passage.text[excerpt.range.end..next.start].contains('\n');
        if is_next_paragraph || length_in_words(&passage.text[excerpt.range.start..next.end]) > most
        {
            break;
        }
        excerpt.range.end = next.end;
    }
    excerpt
}

/// The run of about `most` words that has the answer and most of what is sought.
pub fn trimmed(
    excerpt: Excerpt,
    answer: Option<&Range<usize>>,
    most: usize,
    sought: &Sought,
) -> Excerpt {
    let (text, start) = (excerpt.text(), excerpt.range.start);
    let all = spaced(text).map(|word| start + word.start..start + word.end).collect_vec();
    // A cut that saves only a few words is not worth its ellipsis.
    if all.len() <= most + most / 8 || excerpt.passage.has_code(&excerpt.range) {
        return excerpt;
    }
    let passage: &Evidence = &excerpt.passage;
    let worth = |run: &[Range<usize>]| {
        let range = run[0].start..run[run.len() - 1].end;
        let held = answer.map_or(0.0, |answer| {
            range.end.min(answer.end).saturating_sub(range.start.max(answer.start)) as f32
                / answer.len().max(1) as f32
        });
        sought.share(sought.in_text(&passage.text[range])) + 4.0 * held
    };
    let scores = all.windows(most).map(worth).collect_vec();
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let first = scores.iter().position(|&score| score == best).unwrap_or(0);
    let last = first + scores[first..].iter().take_while(|&&score| score == best).count() - 1;
    // Of equal runs, one that reaches an end of the sentence needs one ellipsis less.
    let from = match () {
        () if first == 0 && answer.is_some() => 0,
        () if last + 1 == scores.len() && first > 0 => last,
        () => first.midpoint(last) * usize::from(first > 0),
    };
    let run = &all[from..from + most];
    let cut = [excerpt.cut[0] || from > 0, excerpt.cut[1] || from + most < all.len()];
    // The first few words of the next clause would only dangle.
    let ends_clause = |&last: &usize| {
        passage.text[..run[last].end].ends_with([',', ';']) && worth(&run[..=last]) == best
    };
    let clause = (most.saturating_sub(DANGLING_WORDS + 1)..most)
        .rfind(ends_clause)
        .filter(|_| from + most < all.len());
    let end = clause.map_or(run[most - 1].end, |last| run[last].end - 1);
    Excerpt { range: run[0].start..end, cut, ..excerpt }
}

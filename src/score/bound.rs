//! What the documents show of a question that its words alone cannot.

use super::question::{Purpose, Question, Word};
use super::{Source, spelling};
use crate::text::Term;

/// A question in the light of the documents, and for each word that stands in for a slip its term
/// and the word as it was typed.
pub fn bind(question: &Question, sources: &[Source]) -> (Question, Vec<(Term, String)>) {
    let mut question = question.clone();
    restore_phrases(&mut question.words, sources);
    let words = &mut question.words;
    question.places.retain(|place| {
        let own = |word: &&mut Word| place.range.contains(&word.range.start);
        let is_numbered = question.text[place.range.clone()].contains(char::is_numeric);
        let is_subject = !is_numbered && words.iter_mut().filter(own).any(|word| word.is_subject());
        if is_subject {
            words.iter_mut().filter(own).for_each(|word| word.purpose = Purpose::Subject);
        }
        !is_subject
    });

    let mut corrections = Vec::new();
    for word in question.words.iter_mut().filter(|word| word.is_subject()) {
        if let Some(corrected) = spelling::correction(word, question.language, sources) {
            let typed = std::mem::replace(word, corrected).text;
            corrections.extend(word.term.filter(|_| typed != word.text).map(|term| (term, typed)));
        }
    }
    (question, corrections)
}

/// Makes a word a subject after all if the documents have it before the next, as they might have
/// "following distance" or "first page load".
fn restore_phrases(words: &mut [Word], sources: &[Source]) {
    for at in 1..words.len() {
        let [word, next] = &mut words[at - 1..=at] else { continue };
        let is_pair =
            next.range.start == word.range.end + 1 && next.is_subject() && next.senses.is_empty();
        let is_aside = matches!(word.purpose, Purpose::Asking | Purpose::Place)
            && !word.text.contains(char::is_numeric);
        if is_pair
            && is_aside
            && word.term.zip(next.term).map(Into::into).is_some_and(|pair| has_pair(sources, pair))
        {
            word.purpose = Purpose::Subject;
        }
    }
}

pub fn has_pair(sources: &[Source], pair: [Term; 2]) -> bool {
    sources.iter().map(|source| &source.segment.postings).any(|postings| {
        let [first, second] = pair.map(|term| postings.of(term));
        let rarer = if first.len() < second.len() { first } else { second };
        rarer.iter().any(|held| postings.find(held.node, &pair).is_some())
    })
}

/// Whether most of the first passages that have a word have it in a name such as "GPT-4".
pub fn has_number_after(sources: &[Source], name: Term) -> bool {
    const SAMPLE: usize = 8;
    let holders = sources.iter().flat_map(|Source { segment, .. }| {
        segment.postings.of(name).iter().map(move |held| (segment, &segment.node(held.node).text))
    });
    let numbered = holders.take(SAMPLE).map(|(segment, text)| {
        segment.analyzer().tokens(text).windows(2).any(|pair| {
            let is_joined =
                matches!(text.get(pair[0].range.end..pair[1].range.start), Some("" | "-" | " "));
            pair[0].term == name
                && is_joined
                && text[pair[1].range.clone()].starts_with(char::is_numeric)
        })
    });
    numbered.map(|is_numbered| if is_numbered { 1 } else { -1 }).sum::<i32>() > 0
}

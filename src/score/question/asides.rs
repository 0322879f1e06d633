//! The words of a question that seem to be about the asking or the answer, and not its subject.

use std::ops::Range;

use itertools::Itertools;

use super::{Purpose, Word};
use crate::solve::Ranked;
use crate::text::Sense::{
    Auxiliary, Connective, Continuing, Determiner, Document, Form, Formatting, Framing, Polite,
    Preposition, Reply, Request,
};
use crate::text::sentences;

/// A verb among this many opening words makes a statement of what might be a command: "Sort order is
/// wrong."
const SUBJECT_WORDS: usize = 4;

fn within<'a>(words: &'a [Word], part: &Range<usize>) -> &'a [Word] {
    let position = |at: usize| words.partition_point(|word| word.range.start < at);
    &words[position(part.start)..position(part.end)]
}

/// The sentences of a question. One also ends at a question mark that no space follows.
fn parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    sentences(text).into_iter().flat_map(move |sentence| {
        let ends =
            text[sentence.clone()].match_indices('?').map(move |(at, _)| sentence.start + at + 1);
        let cuts = [sentence.start].into_iter().chain(ends).chain([sentence.end]);
        cuts.dedup().tuple_windows().map(|(from, to)| from..to)
    })
}

/// The bytes that only prescribe the answer's form, in order. There are none unless the rest of the
/// question has a subject.
pub fn instructions(text: &str, words: &[Word]) -> Vec<Range<usize>> {
    let (prescribing, asking): (Vec<_>, Vec<_>) = parts(text).partition(|sentence| {
        !text[sentence.clone()].contains('?') && prescribes_form(within(words, sentence))
    });
    let has_subject =
        |sentence: &Range<usize>| within(words, sentence).iter().any(|word| word.term.is_some());
    if !asking.iter().any(has_subject) {
        return Vec::new();
    }
    let gives_example = words.iter().any(|word| word.is(Form) || word.is(Continuing));
    let examples =
        asking.iter().filter(|_| gives_example).flat_map(|sentence| quoted_lists(text, sentence));
    prescribing.into_iter().chain(examples).ordered_by(|a, b| a.start.cmp(&b.start)).collect()
}

fn prescribes_form(sentence: &[Word]) -> bool {
    let has = |sense| sentence.iter().any(|word| word.is(sense));
    let mut opening = sentence.iter().skip_while(|word| word.is(Polite)).take(SUBJECT_WORDS);
    let is_statement = opening.clone().any(|word| word.is(Auxiliary));
    let is_command = |verb: &Word| verb.is(Formatting) && (!verb.is(Reply) || sentence.len() <= 12);
    let commands = opening.next().is_some_and(is_command);
    !is_statement && (commands || (has(Reply) && has(Form)))
}

/// Lists in brackets with quoted items, which are examples of an answer.
fn quoted_lists(text: &str, sentence: &Range<usize>) -> Vec<Range<usize>> {
    let mut lists: Vec<Range<usize>> = Vec::new();
    for (at, _) in text[sentence.clone()].match_indices('[') {
        let (start, rest) = (sentence.start + at, &text[sentence.start + at + 1..sentence.end]);
        let is_new = lists.last().is_none_or(|last| last.end <= start);
        let end =
            rest.find(']').filter(|_| is_new && rest.trim_start().starts_with(['"', '\'', '“']));
        lists.extend(end.map(|end| start..start + end + 2));
    }
    lists
}

/// Gives each word that is not about the subject its purpose.
pub fn mark(text: &str, words: &mut [Word], instructions: &[Range<usize>]) {
    let openings = parts(text).map(|sentence| sentence.start).collect_vec();
    for at in 0..words.len() {
        let word = &words[at];
        let start =
            openings.iter().rfind(|&&start| start <= word.range.start).copied().unwrap_or(0);
        let before = within(words, &(start..word.range.start));
        if instructions.iter().any(|part| part.contains(&word.range.start)) {
            words[at].purpose = Purpose::Form;
        } else if !word.is_proper && is_asking(text, word, before, words.get(at + 1)) {
            words[at].purpose = Purpose::Asking;
        }
    }
}

/// "Compute" opens a request, but "how do I compute" asks about it. "The document says" points at
/// the file, but "a document's title" may be about any.
fn is_asking(text: &str, word: &Word, before: &[Word], next: Option<&Word>) -> bool {
    let previous = before.last();
    let gap = |a: &Word, b: &Word| text.get(a.range.end..b.range.start).unwrap_or_default();
    let follows_mark = previous.is_some_and(|last| gap(last, word).contains([',', ':', ';']));
    let is_request = follows_mark
        || previous.is_none_or(|previous| previous.is(Polite) || previous.is(Connective))
        || matches!(before, [modal, you] if modal.term.is_none() && you.text.eq_ignore_ascii_case("you"));
    let points_at_file = match before {
        [.., link, article] if article.is(Determiner) => {
            link.is(Framing) || link.is(Preposition) || link.is(Auxiliary)
        }
        [.., framing] => framing.is(Framing),
        [] => false,
    };
    let ends_phrase = next.is_none_or(|next| {
        next.term.is_none() || next.is(Framing) || gap(word, next).contains(',')
    });
    word.is(Polite)
        || word.is(Framing)
        || (word.is(Request) && is_request)
        || (word.is(Document) && points_at_file && ends_phrase)
}

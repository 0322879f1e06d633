//! Answers from what a document is. A cover prints its title and authors without calling them that.

use itertools::Itertools;
use regex_lite::Regex;

use super::run::Run;
use super::{Answer, Event, Host};
use crate::answer::{Body, BodyBlock, Citation, Gist, Span};
use crate::document::profile::{OPENING_PAGES, Profile};
use crate::score::{Facet, Word};
use crate::select::{Evidence, Selection};
use crate::text::{Sense, regex};

/// How many characters and words of a title find it. A passage may end within it, and the metadata's
/// wording may be an earlier one.
const SOUGHT_BYTES: usize = 40;
const SOUGHT_WORDS: usize = 5;

impl<P: Host> Run<'_, P> {
    /// The fact that is asked for, with the words of the cover that give it.
    pub(super) fn cover_fact(&self) -> Option<(Gist, Body, Selection)> {
        let question = &self.subject.search;
        let source = self.retrieval.only_source().filter(|_| self.inquiry.query.focus.is_none())?;
        // "Who wrote Hamlet?" may be asked of a study of it.
        let says_document = question.words.iter().any(|word| word.is(Sense::Member));
        let owner = if says_document { self.retrieval.owner() } else { String::new() };
        let names = |word: &Word| owner.split(' ').contains(&*word.text);
        let (text, printed) = fact(&source.profile, question.facet(names)?)?;
        // What is printed nowhere cannot be cited.
        let (number, start, length) = printed.iter().find_map(|words| {
            let opening = opening(words)?;
            let nodes = (0..).zip(source.segment.nodes());
            let mut front = nodes.take_while(|(_, node)| node.page as usize <= OPENING_PAGES);
            front.find_map(|(at, node)| Some((at, opening.find(&node.text)?.start(), words.len())))
        })?;
        let evidence = vec![self.library.passage(&source.id, number)?];
        let end = evidence[0].text.floor_char_boundary(start + length);
        let locate = |passage: &Evidence, part| self.library.highlight(passage, part);
        let citation = Citation::new(&evidence, 0, start..end, &locate);
        let short =
            BodyBlock::Short { spans: vec![Span::plain(&text), Span::Citation { index: 0 }] };
        let selection = Selection { evidence, saturation: 1.0, ..Selection::default() };
        Some((
            Gist { text, is_short: true, citation: Some(0) },
            Body::new(vec![short], vec![citation]),
            selection,
        ))
    }

    pub(super) fn by_cover(self, (gist, body, selection): (Gist, Body, Selection)) -> Answer {
        self.progress.report(Event::Evidence { pass: 1, selection: selection.clone() });
        let short_answer = Some(gist.text.clone());
        Answer { sure: true, short_answer, gist: Some(gist), ..self.finish(body, selection) }
    }
}

/// What finds the first of some words, whatever their capitals and punctuation.
fn opening(text: &str) -> Option<Regex> {
    let words =
        text[..text.floor_char_boundary(SOUGHT_BYTES)].split(|c: char| !c.is_alphanumeric());
    let pattern = words.filter(|word| !word.is_empty()).take(SOUGHT_WORDS).join(r"\W+");
    (!pattern.is_empty()).then(|| regex(&format!("(?i){pattern}")))
}

/// The answer, and the words that would be printed for it, the best first.
fn fact(profile: &Profile, facet: Facet) -> Option<(String, Vec<&str>)> {
    let Profile { title, authors, organisation, date, .. } = profile;
    let (text, printed) = match facet {
        // A filing's title is made of its cover's facts.
        Facet::Title => (title.clone()?, title.iter().chain(organisation).collect_vec()),
        Facet::Authors => (authors.join(", "), vec![authors.first()?]),
        Facet::Author(at) => (authors.get(at)?.clone(), vec![&authors[at]]),
        Facet::LastAuthor => (authors.last()?.clone(), vec![authors.last()?]),
        Facet::Issuer => (organisation.clone()?, organisation.iter().collect()),
        // A report's date is the end of its period, which is not when it came out.
        Facet::Date if organisation.is_some() && profile.kind.is_some() => return None,
        Facet::Date => return Some((date.clone()?, vec![date.as_deref()?.get(..4)?])),
    };
    Some((text, printed.into_iter().map(String::as_str).collect()))
}

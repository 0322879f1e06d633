//! The few sentences that are ours, in the language of the question.

use itertools::Itertools;

use super::phrases::Phrases;
use super::support::never_mentioned;
use super::{Body, BodyBlock, Span};
use crate::score::{Question, SoughtWord};
use crate::select::Selection;

/// A sentence of ours.
#[derive(Debug, Clone, Copy)]
pub enum Notice {
    NoAnswer,
    /// What follows may not answer.
    Closest,
    /// The reply to thanks.
    Welcome,
}

impl Notice {
    /// The sentence in the language of a question.
    pub fn say(self, question: &Question) -> &'static str {
        let phrases = Phrases::of(question.language);
        match self {
            Self::NoAnswer => phrases.no_answer,
            Self::Closest => phrases.closest,
            Self::Welcome => phrases.welcome,
        }
    }

    /// A reply of this sentence alone.
    pub fn body(self, question: &Question) -> Body {
        Body::new(
            vec![BodyBlock::Paragraph { spans: vec![Span::plain(self.say(question))] }],
            Vec::new(),
        )
    }
}

/// Says that no answer was found, in the language of the question, and why if the search shows it.
pub fn no_answer(question: &Question, searched: Option<&Selection>) -> Body {
    let mut spans = vec![Span::plain(Notice::NoAnswer.say(question))];
    let phrases = Phrases::of(question.language);
    let lacking = searched.into_iter().flat_map(never_mentioned);
    let lacking = lacking.map(|word| phrases.quoted(word)).join(phrases.or);
    if !lacking.is_empty() {
        spans.push(Span::plain(format!(" {}", phrases.never_mentions.replace("{1}", &lacking))));
    }
    Body::new(vec![BodyBlock::Paragraph { spans }], Vec::new())
}

/// Each word of the question that the documents lack, with the one that was searched in its place.
pub fn corrections(words: &[SoughtWord]) -> impl Iterator<Item = (&str, &str)> {
    words.iter().filter_map(|word| Some((word.typed.as_deref()?, word.text.as_str())))
}

/// The reply, after a sentence for each word that another was taken for. It is not about what was
/// typed, and must not seem to be.
pub fn with_corrections(body: Body, question: &Question, selection: &Selection) -> Body {
    let phrases = Phrases::of(question.language);
    let sentence = |(typed, searched)| {
        let sentence = phrases.corrected.replace("{1}", &phrases.quoted(typed));
        sentence.replace("{2}", &phrases.quoted(searched))
    };
    let notice = corrections(&selection.words).map(sentence).join(" ");
    if notice.is_empty() {
        return body;
    }
    let notice = BodyBlock::Paragraph { spans: vec![Span::plain(notice)] };
    Body::new([notice].into_iter().chain(body.blocks).collect(), body.citations)
}

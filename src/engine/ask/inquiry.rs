//! Taking a question apart, and having the evidence for each part read.

use std::cell::Cell;

use itertools::Itertools;

use super::{Config, Host};
use crate::answer::quote::{Plan, Shortlist, Sources, line_item};
use crate::answer::{Exchange, Subject};
use crate::compute::{Pair, Skill};
use crate::engine::{Library, Retrieval};
use crate::score::{AnswerKind, Conjunct, Description, Query, Question};
use crate::select::{Evidence, Selection};
use crate::text::{Language, length_in_words};

/// The most parts that are answered one by one.
const MOST_PARTS: usize = 4;
/// A part with more words of its own than this leans on no other, unless it asks why.
const BARE_WORDS: usize = 2;
/// The most marked words that are taken for a term.
const TERM_WORDS: usize = 3;

pub struct Inquiry<'a, P> {
    pub library: &'a Library,
    pub query: Query,
    pub config: &'a Config,
    pub host: &'a P,
    /// What earlier answers have quoted, if more is asked for.
    pub said: String,
    /// Whether the reader was asked, and was not there.
    pub lacked_reader: Cell<bool>,
}

impl<'a, P: Host> Inquiry<'a, P> {
    pub fn new(library: &'a Library, query: Query, config: &'a Config, host: &'a P) -> Self {
        Self { library, query, config, host, said: String::new(), lacked_reader: false.into() }
    }

    /// The shortlists for a question whose own search gave `selection`.
    pub async fn plan(
        &self,
        question: &Question,
        retrieval: &Retrieval,
        selection: &Selection,
    ) -> Plan {
        let words = selection.marked().iter().map(|marked| marked.text.as_str()).join(" ");
        if question.only_points() && !words.trim().is_empty() {
            return self.about_marked(&words, question.language, selection).await;
        }
        let whole = self.shortlist(question, selection);
        let parts = parts(question, &whole, retrieval);
        if (2..=MOST_PARTS).contains(&parts.len()) {
            return self.side_by_side(parts, question.language, &self.within(selection)).await;
        }
        let description = question.description(|word| whole.mentions(word));
        let description = description.filter(|it| is_indirect(question, it, &whole));
        let whole = self.read(whole, 1.0).await.into();
        match description {
            Some(description) => Plan::Described(whole, description, None),
            None => Plan::Whole(whole),
        }
    }

    /// Keeps to the documents of some evidence: a part that names none is about those of the whole.
    pub fn within(&self, selection: &Selection) -> Query {
        let documents = selection.evidence.iter().map(|passage| passage.document.clone()).unique();
        Query { documents: Some(documents.collect()), ..self.query.clone() }
    }

    /// A few marked words are a term to look up. More are themselves the answer to "what is this?".
    async fn about_marked(&self, words: &str, language: Language, selection: &Selection) -> Plan {
        if length_in_words(words) > TERM_WORDS
            || selection.marked().iter().any(|it| it.table.is_some())
        {
            return Plan::Marked;
        }
        let question = Question::read(
            &if language == Language::English {
                format!("What is {words}?")
            } else {
                words.to_owned()
            },
            language,
        );
        let query = Query { focus: None, ..self.query.clone() };
        Plan::Whole(self.pursue(&question, &query, 1.0).await.into())
    }

    /// A short part may lean on the one before it, as a follow-up would.
    async fn side_by_side(&self, parts: Vec<Conjunct>, language: Language, query: &Query) -> Plan {
        let (mut read, share) = (Vec::new(), (parts.len() as f32).sqrt().recip());
        let mut before = None;
        for Conjunct { name, question } in parts {
            let own = Question::read(&question, language);
            let is_bare = own.subject().count() <= BARE_WORDS
                || own.wishes.answer == Some(AnswerKind::Reason);
            let earlier = before.take().filter(|_| is_bare);
            let mut subject = Subject::of(&question, earlier.as_slice(), |_, _| language, |_| true);
            self.settle(&mut subject).await;
            let shortlist = self.pursue(&subject.search, query, share).await;
            let best = self.with_sources(|sources| shortlist.best(sources));
            let answer = best.and_then(|best| best.short).unwrap_or_default();
            // The two halves of a comparison are whole already.
            before =
                (name == question).then(|| Exchange { question, answer, ..Exchange::default() });
            read.push((name, shortlist));
        }
        Plan::Parts(read)
    }

    pub fn shortlist(&self, question: &Question, selection: &Selection) -> Shortlist {
        Shortlist::new(question, selection, &self.said, &self.config.tuning.quote)
    }

    /// The evidence for another question than the one in hand.
    pub async fn search(&self, question: &Question, query: &Query) -> Selection {
        let Config { selector, tuning, .. } = self.config;
        match Retrieval::of(self.library, question, query, *selector, tuning) {
            Ok(mut retrieval) => self.select(question, &mut retrieval).await,
            Err(_) => Selection::default(),
        }
    }

    pub async fn select(&self, question: &Question, retrieval: &mut Retrieval) -> Selection {
        let texts = retrieval.texts_to_encode();
        let encoded = if texts.is_empty() { None } else { self.host.encode(&texts).await };
        let mut selection = retrieval.select(encoded.as_ref(), self.host.backend()).await;
        self.settle_line_item(question, &mut selection);
        selection
    }

    /// Has the best document say which of its rows a bare label means.
    pub fn settle_line_item(&self, question: &Question, selection: &mut Selection) -> Option<()> {
        // Only a PDF is ever an annual report, so a build that reads none leaves all this out.
        let id = selection.evidence.first().filter(|_| cfg!(feature = "full"))?.document.clone();
        let segment = self.library.get(&id)?.segment();
        line_item::settle(question, selection, segment, |number| self.library.passage(&id, number))
    }

    pub fn with_sources<T>(&self, work: impl FnOnce(Sources) -> T) -> T {
        work(Sources {
            locate: &|passage: &Evidence, part| self.library.highlight(passage, part),
            passage: &|beside: &Evidence, number| self.library.passage(&beside.document, number),
        })
    }

    pub async fn pursue(&self, question: &Question, query: &Query, share: f32) -> Shortlist {
        self.read(self.shortlist(question, &self.search(question, query).await), share).await
    }

    /// Has the reader read it or, failing that, the encoder.
    pub async fn read(&self, mut shortlist: Shortlist, share: f32) -> Shortlist {
        let encode = async |texts: &[String]| self.host.encode(texts).await;
        let read = async |skill: Skill, pairs: &[Pair]| {
            let readings = self.host.read(skill, pairs).await;
            self.lacked_reader.update(|lacked| lacked || readings.is_none());
            readings
        };
        if shortlist.read(read, &encode, share, &self.config.tuning.quote).await.is_some() {
            return shortlist;
        }
        shortlist.weigh(&encode, &self.config.tuning.quote).await;
        shortlist
    }
}

/// Several questions, or one about each of two things that no unit has together.
fn parts(question: &Question, whole: &Shortlist, retrieval: &Retrieval) -> Vec<Conjunct> {
    let questions = question.questions();
    if questions.len() > 1 {
        return questions
            .into_iter()
            .map(|question| Conjunct { name: question.clone(), question })
            .collect();
    }
    let both = question.conjuncts(|a, b| retrieval.has_pair([a, b]));
    let are_apart = |[a, b]: &[Conjunct; 2]| {
        let names = [a.name.as_str(), &b.name];
        let are_names = names.iter().all(|name| name.contains(char::is_uppercase));
        question.compares() || ((are_names || whole.tabulates(names)) && !whole.joins(names))
    };
    let labelled = |part: Conjunct| Conjunct { name: part.name + ":", ..part };
    both.filter(are_apart).into_iter().flatten().map(labelled).collect()
}

/// Whether no unit has both a description and what is asked about the thing described.
fn is_indirect(question: &Question, description: &Description, whole: &Shortlist) -> bool {
    let Description { whole: described, clause, .. } = description;
    let rest = [&question.text[..described.start], &question.text[described.end..]].join(" ");
    !whole.joins([&rest, &question.text[clause.clone()]])
}

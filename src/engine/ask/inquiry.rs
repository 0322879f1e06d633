//! Taking a question apart, and having the evidence for each part read.

use std::cell::Cell;

use itertools::Itertools;

use super::{Config, Host};
use crate::answer::quote::{Plan, Shortlist, Sources};
use crate::compute::{Pair, Skill};
use crate::engine::{Library, Retrieval};
use crate::score::{Conjunct, Description, Query, Question};
use crate::select::{Evidence, Selection};

/// The most parts that are answered one by one.
const MOST_PARTS: usize = 4;
/// The least chance of a name at which the search goes on from it.
const LEAST_LINK: f32 = 0.1;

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

impl<P: Host> Inquiry<'_, P> {
    /// The shortlists for a question whose own search gave `selection`.
    pub async fn plan(
        &self,
        question: &Question,
        retrieval: &Retrieval,
        selection: &Selection,
    ) -> Plan {
        let whole = self.shortlist(question, selection);
        // A part that names no document is about those of the whole.
        let documents = selection.evidence.iter().map(|passage| passage.document.clone()).unique();
        let query = Query { documents: Some(documents.collect()), ..self.query.clone() };
        let read = |text: &str| Question::read(text, question.language);

        let parts = parts(question, &whole, retrieval);
        if (2..=MOST_PARTS).contains(&parts.len()) {
            let (mut read_parts, share) = (Vec::new(), 1.0 / parts.len() as f32);
            for Conjunct { name, question } in parts {
                read_parts.push((name, self.pursue(&read(&question), &query, share).await));
            }
            return Plan::Parts(read_parts);
        }

        let mut share = 1.0;
        if let Some(description) =
            question.description().filter(|it| is_indirect(question, it, &whole))
        {
            share = 0.5;
            let naming = self.pursue(&read(&description.naming), &query, share).await;
            let link = self.with_sources(|sources| naming.findings(1, sources).pop());
            if let Some(link) = link.filter(|link| link.chance >= LEAST_LINK)
                && let Some(name) = &link.short
            {
                let main = question.about(&description, name, |word| link.mentions(word));
                return Plan::Chain([naming, self.pursue(&read(&main), &query, share).await]);
            }
        }
        Plan::Whole(self.read(whole, share).await)
    }

    pub fn shortlist(&self, question: &Question, selection: &Selection) -> Shortlist {
        Shortlist::new(question, selection, &self.said, &self.config.tuning.quote)
    }

    /// The evidence for another question than the one in hand.
    pub async fn search(&self, question: &Question, query: &Query) -> Selection {
        let Config { selector, tuning, .. } = self.config;
        match Retrieval::of(self.library, question, query, *selector, tuning) {
            Ok(mut retrieval) => self.select(&mut retrieval).await,
            Err(_) => Selection::default(),
        }
    }

    pub async fn select(&self, retrieval: &mut Retrieval) -> Selection {
        let texts = retrieval.texts_to_encode();
        let encoded = if texts.is_empty() { None } else { self.host.encode(&texts).await };
        retrieval.select(encoded.as_ref(), self.host.backend()).await
    }

    pub fn with_sources<T>(&self, work: impl FnOnce(Sources) -> T) -> T {
        work(Sources {
            locate: &|passage: &Evidence, part| self.library.highlight(passage, part),
            passage: &|beside: &Evidence, number| self.library.passage(&beside.document, number),
        })
    }

    async fn pursue(&self, question: &Question, query: &Query, share: f32) -> Shortlist {
        self.read(self.shortlist(question, &self.search(question, query).await), share).await
    }

    /// Has the reader read it or, failing that, the encoder.
    async fn read(&self, mut shortlist: Shortlist, share: f32) -> Shortlist {
        if shortlist.is_readable() {
            let read = async |skill: Skill, pairs: &[Pair]| self.host.read(skill, pairs).await;
            if shortlist.read(read, share, &self.config.tuning.quote).await.is_some() {
                return shortlist;
            }
            self.lacked_reader.set(true);
        }
        shortlist.weigh(async |texts: &[String]| self.host.encode(texts).await).await;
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
    let are_apart =
        |[a, b]: &[Conjunct; 2]| question.compares() || !whole.joins([&a.name, &b.name]);
    let labelled = |part: Conjunct| Conjunct { name: part.name + ":", ..part };
    both.filter(are_apart).into_iter().flatten().map(labelled).collect()
}

/// Whether no unit has both a description and what is asked about the thing described.
fn is_indirect(question: &Question, description: &Description, whole: &Shortlist) -> bool {
    let Description { whole: described, clause, .. } = description;
    let rest = [&question.text[..described.start], &question.text[described.end..]].join(" ");
    !whole.joins([&rest, &question.text[clause.clone()]])
}

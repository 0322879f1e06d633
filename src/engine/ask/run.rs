//! One question on its way through the passes.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::OptionFuture;
use itertools::Itertools;

use super::{Answer, Config, Event, Host, SecondPass, Usage};
use crate::answer::{self, Body, Gate, Subject};
use crate::diagnostic::{Result, Warning};
use crate::engine::{Library, Retrieval};
use crate::score::Query;
use crate::select::{Evidence, Selection, Trigger};

pub struct Run<'a, P> {
    pub subject: Subject,
    pub progress: Rc<Progress<'a, P>>,
    pub library: &'a Library,
    is_focused: bool,
    retrieval: Retrieval,
    gate: Gate,
    second_pass: Option<SecondPass>,
}

/// Reports to the host, and keeps the warnings for the answer.
pub struct Progress<'a, P> {
    pub host: &'a P,
    warnings: RefCell<Vec<Warning>>,
}

impl<P: Host> Progress<'_, P> {
    pub fn report(&self, event: Event) {
        self.host.report(event);
    }

    pub fn warn(&self, warning: Warning) {
        if !self.warnings.borrow().contains(&warning) {
            self.warnings.borrow_mut().push(warning.clone());
            self.report(Event::Warning { warning });
        }
    }
}

impl<'a, P: Host> Run<'a, P> {
    /// Starts on a question that has been read.
    pub fn new(
        library: &'a Library,
        subject: Subject,
        query: &Query,
        config: &Config,
        host: &'a P,
    ) -> Result<Self> {
        let retrieval =
            Retrieval::of(library, &subject.search, query, config.selector, &config.tuning)?;
        Ok(Self {
            subject,
            is_focused: query.focus.is_some(),
            progress: Rc::new(Progress { host, warnings: RefCell::default() }),
            library,
            retrieval,
            gate: Gate::default(),
            second_pass: None,
        })
    }

    /// The answer without a model: quotes, or word that there is nothing to quote.
    pub async fn quoted(mut self) -> Answer {
        let first = self.select(1).await;
        let answerable = self.is_focused || answer::seems_answerable(&first);
        let gate = Gate { saturation: first.saturation, ..Gate::default() };
        let selection = self.reconsider(gate, &first).await.unwrap_or(first);
        let Subject { search, recalled, wants_more, .. } = &self.subject;
        let said =
            recalled.iter().filter(|_| *wants_more).map(|earlier| &earlier.answer).join("\n");
        let locate = |passage: &Evidence, part| self.library.highlight(passage, part);
        let encode = async |texts: &[String]| self.progress.host.encode(texts).await;
        let quoting = answerable.then(|| answer::quote(search, &selection, &said, encode, &locate));
        let body = OptionFuture::from(quoting).await;
        match body.filter(|body| !body.citations.is_empty()) {
            Some(body) => self.finish(body, selection),
            None => self.abstain(selection),
        }
    }

    /// System 2, if the gate starts it.
    pub async fn reconsider(&mut self, gate: Gate, first: &Selection) -> Option<Selection> {
        let triggers = gate.triggers();
        self.gate = gate;
        if triggers.is_empty() {
            return None;
        }
        self.retrieval.repair(&triggers, self.gate.missing.as_deref());
        let second = self.select(2).await;
        let second_pass = SecondPass {
            reason: triggers.iter().map(|&trigger| reason(trigger, &self.gate)).join(" "),
            triggers,
            edits: second.edits.clone(),
            new_passages: second.evidence.iter().filter(|it| !it.is_among(&first.evidence)).count(),
        };
        self.second_pass = Some(second_pass.clone());
        self.progress.report(Event::SecondPass { second_pass });
        Some(second).filter(|second| !second.evidence.is_empty())
    }

    /// Routes, and reports the evidence.
    pub async fn select(&mut self, pass: u8) -> Selection {
        let (host, texts) = (self.progress.host, self.retrieval.texts_to_encode());
        let encoded = if texts.is_empty() { None } else { host.encode(&texts).await };
        let selection = self.retrieval.select(encoded.as_ref(), host.backend()).await;
        self.progress.report(Event::Evidence { pass, selection: selection.clone() });
        selection
    }

    pub fn abstain(self, selection: Selection) -> Answer {
        let body = answer::no_answer(&self.subject.typed, Some(&selection));
        Answer { abstained: true, ..self.finish(body, selection) }
    }

    pub fn finish(self, body: Body, selection: Selection) -> Answer {
        Answer {
            body: answer::with_corrections(body, &self.subject.typed, &selection),
            model: None,
            abstained: false,
            sure: false,
            short_answer: None,
            lacked_reader: false,
            missing: None,
            searched: Some(self.subject.search.text)
                .filter(|search| *search != self.subject.typed.text),
            selection,
            gate: self.gate,
            second_pass: self.second_pass,
            usage: Usage::default(),
            warnings: self.progress.warnings.take(),
        }
    }
}

fn reason(trigger: Trigger, gate: &Gate) -> String {
    match (trigger, &gate.missing) {
        (Trigger::Unsupported, Some(missing)) => format!("The first reading lacked “{missing}”."),
        (Trigger::Unsupported, None) => "The first reading found no supported answer.".to_owned(),
        (Trigger::Inconsistent, _) => "The readers contradicted each other.".to_owned(),
        (Trigger::LowSaturation, _) => "The first search found little evidence.".to_owned(),
    }
}

//! One question on its way through the passes.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::reorder::reorder;
use super::{Answer, Config, Event, Host, SecondPass, Usage};
use crate::answer::quote::{self, Plan, Quoted};
use crate::answer::{self, Body, Gate, Subject};
use crate::diagnostic::{Result, Warning};
use crate::engine::{Library, Retrieval};
use crate::score::Query;
use crate::select::{Selection, Trigger};

pub struct Run<'a, P> {
    pub subject: Subject,
    pub progress: Rc<Progress<'a, P>>,
    pub library: &'a Library,
    inquiry: Inquiry<'a, P>,
    pub retrieval: Retrieval,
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
        config: &'a Config,
        host: &'a P,
    ) -> Result<Self> {
        let retrieval =
            Retrieval::of(library, &subject.search, query, config.selector, &config.tuning)?;
        let said = subject
            .recalled
            .iter()
            .filter(|_| subject.wants_more)
            .map(|earlier| &earlier.answer)
            .join("\n");
        let (query, lacked_reader) = (query.clone(), false.into());
        Ok(Self {
            subject,
            inquiry: Inquiry { library, query, config, host, said, lacked_reader },
            progress: Rc::new(Progress { host, warnings: RefCell::default() }),
            library,
            retrieval,
            gate: Gate::default(),
            second_pass: None,
        })
    }

    /// The answer without a model: quotes, or word that there is nothing to quote.
    pub async fn quoted(mut self) -> Answer {
        let (mut selection, seems_answerable) = self.gather().await;
        if let Some(summary) = self.summary(&selection) {
            return Answer { sure: true, ..self.finish(summary, selection) };
        }
        let plan = self.read(&mut selection).await;
        let (inquiry, question) = (&self.inquiry, &self.subject.typed);
        let params = &inquiry.config.tuning.quote;
        let is_read = plan.shortlists().iter().all(|shortlist| shortlist.is_read());
        let is_worth_quoting =
            seems_answerable || (is_read && answer::never_mentioned(&selection).next().is_none());
        let (quoted, trials) = inquiry.with_sources(|sources| {
            let quoted = is_worth_quoting
                .then(|| quote::compose(question, &plan, &mut selection.evidence, sources, params));
            (
                quoted.flatten(),
                if params.trials { quote::trials(&plan, sources) } else { Vec::new() },
            )
        });
        Answer { trials, ..self.conclude(quoted, selection) }
    }

    /// The best sections of a site, each with its best words.
    pub async fn sections(mut self) -> Answer {
        let (mut selection, seems_answerable) = self.gather().await;
        if let Some(summary) = self.summary(&selection) {
            return Answer { sure: true, ..self.finish(summary, selection) };
        }
        let shortlist = self.inquiry.shortlist(&self.subject.search, &selection);
        let params = &self.inquiry.config.tuning.quote;
        let quoted = self.inquiry.with_sources(|sources| {
            quote::sections(&shortlist, &mut selection.evidence, sources, params)
        });
        self.conclude(quoted.filter(|_| seems_answerable), selection)
    }

    /// Has the reader read the evidence, and orders that by what it found.
    pub async fn read(&self, selection: &mut Selection) -> Plan {
        let plan = self.inquiry.plan(&self.subject.search, &self.retrieval, selection).await;
        reorder(selection, &plan, &self.inquiry.config.tuning.quote);
        let pass = 1 + u8::from(self.second_pass.is_some());
        self.progress.report(Event::Evidence { pass, selection: selection.clone() });
        plan
    }

    /// The evidence of the last pass that is made without a model, and whether the first found
    /// anything that bears on the question.
    async fn gather(&mut self) -> (Selection, bool) {
        let first = self.select(1).await;
        let seems_answerable =
            self.inquiry.query.focus.is_some() || answer::seems_answerable(&first);
        let gate = Gate { saturation: first.saturation, ..Gate::default() };
        (self.reconsider(gate, &first).await.unwrap_or(first), seems_answerable)
    }

    /// The main points, if the question asks for them.
    fn summary(&self, selection: &Selection) -> Option<Body> {
        let inquiry = &self.inquiry;
        inquiry.with_sources(|sources| answer::summary(selection, &inquiry.said, sources.locate))
    }

    fn conclude(self, quoted: Option<Quoted>, selection: Selection) -> Answer {
        match quoted {
            Some(Quoted { body, short_answer, sure }) => {
                Answer { short_answer, sure, ..self.finish(body, selection) }
            }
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
        let mut selection = self.inquiry.select(&mut self.retrieval).await;
        self.round_off(&mut selection);
        self.retrieval.omission().into_iter().for_each(|gap| self.progress.warn(gap));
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
            lacked_reader: self.inquiry.lacked_reader.get(),
            trials: Vec::new(),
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

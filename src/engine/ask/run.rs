//! One question on its way through the passes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::future::OptionFuture;
use itertools::Itertools;

use super::inquiry::Inquiry;
use super::{Answer, Config, Event, Host, Http, Question, SecondPass, Usage, needs};
use crate::answer::quote::Plan;
use crate::answer::{self, Body, Gate, Notice, Subject};
use crate::diagnostic::{Result, Warning};
use crate::engine::{Library, Retrieval, check_question, omissions};
use crate::score::Query;
use crate::select::{Edit, Selection, Trigger};

pub struct Run<'a, P> {
    pub subject: Subject,
    pub progress: Rc<Progress<'a, P>>,
    pub library: &'a Library,
    pub(super) inquiry: Inquiry<'a, P>,
    pub retrieval: Retrieval,
    pub(super) gate: Gate,
    second_pass: Option<SecondPass>,
}

/// What an answer is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Reader,
    /// The cell of a grid, for which a model is to be brief.
    Cell,
    /// One row of an answer about each document, of whose making the host hears nothing.
    Row,
}

/// Reports to the host, and keeps the warnings for the answer.
pub struct Progress<'a, P> {
    pub host: &'a P,
    pub audience: Cell<Audience>,
    warnings: RefCell<Vec<Warning>>,
}

impl<P: Host> Progress<'_, P> {
    pub fn report(&self, event: Event) {
        if self.audience.get() != Audience::Row {
            self.host.report(event);
        }
    }

    pub fn warn(&self, warning: Warning) {
        if !self.warnings.borrow().contains(&warning) {
            self.warnings.borrow_mut().push(warning.clone());
            self.report(Event::Warning { warning });
        }
    }
}

impl<'a, P: Host> Run<'a, P> {
    /// Starts on a question about a library, and warns of what that cannot search.
    pub(super) async fn open(
        library: &'a Library,
        question: &Question,
        config: &'a Config,
        host: &'a P,
        audience: Audience,
    ) -> Result<Self> {
        let Question { text, documents, focus, .. } = question.clone();
        check_question(&text)?;
        let query = Query { question: text, documents, focus };
        let run =
            Self::new(library, needs::subject(library, question), &query, config, host).await?;
        run.progress.audience.set(audience);
        let searched =
            library.among(query.documents.as_deref()).filter(|_| !run.subject.is_thanks());
        for (_, name, indexed) in searched.sorted_by_key(|it| it.1) {
            omissions(name, indexed.document()).into_iter().for_each(|gap| run.progress.warn(gap));
        }
        Ok(run)
    }

    /// The model's answer, if there is one to ask, or else the documents' own words.
    pub(super) async fn answer(self, http: &impl Http) -> Result<Answer> {
        let config = self.inquiry.config;
        match &config.provider {
            _ if self.subject.is_thanks() => Ok(self.welcome()),
            Some(provider) => self.written(provider, config.effort, http).await,
            None => Ok(self.quoted().await),
        }
    }

    /// Starts on a question, in the reading of it that the documents answer best.
    pub async fn new(
        library: &'a Library,
        mut subject: Subject,
        query: &Query,
        config: &'a Config,
        host: &'a P,
    ) -> Result<Self> {
        let mut inquiry = Inquiry::new(library, query.clone(), config, host);
        inquiry.settle(&mut subject).await;
        inquiry.query.focus = query.focus.clone().or(subject.focus.clone());
        let said = subject.recalled.iter().filter(|_| subject.wants_more);
        inquiry.said = said.map(|earlier| &earlier.answer).join("\n");
        let retrieval = Retrieval::of(
            library,
            &subject.search,
            &inquiry.query,
            config.selector,
            &config.tuning,
        )?;
        Ok(Self {
            subject,
            inquiry,
            progress: Rc::new(Progress {
                host,
                audience: Cell::default(),
                warnings: RefCell::default(),
            }),
            library,
            retrieval,
            gate: Gate::default(),
            second_pass: None,
        })
    }

    /// Routes, and reports what was found.
    pub async fn search(&mut self) -> Selection {
        let selection = self.inquiry.select(&self.subject.search, &mut self.retrieval).await;
        self.retrieval.omission().into_iter().for_each(|gap| self.progress.warn(gap));
        self.progress.report(Event::Found { selection: selection.clone() });
        selection
    }

    /// Has the reader read what was found. An overview has nothing for it to look for.
    pub async fn read(&self, found: &Selection) -> Option<Plan> {
        let Self { inquiry, subject, retrieval, .. } = self;
        OptionFuture::from(
            (!found.overview).then(|| inquiry.plan(&subject.search, retrieval, found)),
        )
        .await
    }

    /// Makes evidence of what was found: routed again to where the reader found answers, and rounded
    /// off.
    pub async fn route(&mut self, found: Selection, plan: Option<&Plan>, pass: u8) -> Selection {
        let verdicts = plan.map(Plan::verdicts).unwrap_or_default();
        let revised = self.retrieval.revise(&verdicts, self.inquiry.host.backend()).await;
        let mut selection = revised.map_or(found, |mut revised| {
            self.inquiry.settle_line_item(&self.subject.search, &mut revised);
            revised
        });
        selection
            .edits
            .extend(plan.and_then(Plan::detour).map(|it| Edit::Followed(it.name.clone())));
        self.round_off(&mut selection);
        self.progress.report(Event::Evidence { pass, selection: selection.clone() });
        selection
    }

    /// What System 2 finds, if the gate starts it.
    pub async fn search_again(&mut self, gate: Gate) -> Option<Selection> {
        let triggers = gate.triggers();
        self.gate = gate;
        if triggers.is_empty() || !self.inquiry.config.tuning.select.second_pass {
            return None;
        }
        self.retrieval.repair(&triggers, self.gate.missing.as_deref());
        Some(self.search().await)
    }

    /// The evidence of a second pass, with the plan that the reader has taken further: its `earlier`
    /// one, or else one for what was `found`.
    pub async fn route_again(
        &mut self,
        found: Selection,
        earlier: Option<Plan>,
        first: &Selection,
    ) -> (Selection, Option<Plan>) {
        let mut plan = if earlier.is_some() { earlier } else { self.read(&found).await };
        if let Some(plan) = &mut plan {
            self.inquiry.persist(plan, &found).await;
        }
        let second = self.route(found, plan.as_ref(), 2).await;
        self.note_second_pass(first, &second);
        (second, plan)
    }

    /// Reports what System 2 did.
    pub fn note_second_pass(&mut self, first: &Selection, second: &Selection) {
        let triggers = self.gate.triggers();
        let second_pass = SecondPass {
            reason: triggers.iter().map(|&trigger| reason(trigger, &self.gate)).join(" "),
            triggers,
            edits: second.edits.clone(),
            new_passages: second.evidence.iter().filter(|it| !it.is_among(&first.evidence)).count(),
        };
        self.second_pass = Some(second_pass.clone());
        self.progress.report(Event::SecondPass { second_pass });
    }

    /// The reply to thanks, for which nothing is searched or sent.
    fn welcome(mut self) -> Answer {
        self.subject.search = self.subject.typed.clone();
        let body = Notice::Welcome.body(&self.subject.typed);
        Answer { sure: true, ..self.finish(body, Selection::default()) }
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
            trials: None,
            gist: None,
            each: None,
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

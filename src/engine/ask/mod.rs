//! Answering a question: route, read, judge and, at most once, repair and read again.

mod caller;
mod client;
mod host;
mod read;
mod types;

use std::cell::RefCell;

use itertools::Itertools;

use self::caller::Caller;
pub use self::client::Client;
pub use self::host::{Host, Http, PICTURE_PIXELS, Response};
use self::read::Written;
pub use self::types::{Answer, Config, Effort, Event, Question, SecondPass, Usage};
use super::{Library, Retrieval};
use crate::answer::{self, Body, Brief, Gate, Locate, Subject, Task};
use crate::diagnostic::{Code, Result, Warning};
use crate::score::Query;
use crate::select::{Evidence, Selection, Trigger};

/// Answers a question from the library. Dropping the future stops it, and aborts its requests.
///
/// # Errors
/// If the question cannot be asked, or the provider fails. Any evidence has been reported by then.
pub async fn ask(
    library: &Library,
    question: &Question,
    config: &Config,
    host: &impl Host,
    http: &impl Http,
) -> Result<Answer> {
    let subject = Subject::of(&question.text, &question.earlier, |id| {
        library.get(id).is_some() && question.documents.as_ref().is_none_or(|ids| ids.contains(id))
    });
    // A question that points at a region, or is blank, leans on nothing.
    let stands_alone = question.focus.is_some() || question.text.trim().is_empty();
    let search = if stands_alone { &question.text } else { &subject.search };
    let (documents, focus) = (question.documents.clone(), question.focus.clone());
    let query = Query { question: search.clone(), documents, focus };

    let progress = Progress { host, warnings: RefCell::default() };
    let mut run = Run {
        progress: &progress,
        retrieval: Retrieval::new(library, &query, config.selector, &config.tuning)?,
        locate: &|passage, part| library.highlight(passage, part),
        gate: Gate::default(),
        second_pass: None,
    };
    let first = run.select(1).await;
    let mut answer = match &config.provider {
        None => run.quoted(question, search, &subject, first).await,
        Some(provider) => {
            let client = Client::new(http, provider)?;
            let model = client.model(provider).await?;
            let caller = Caller::new(&progress, client, model);
            let brief = Brief {
                question: &question.text,
                earlier: &subject.recalled,
                task: Task::Answer(&[]),
            };
            run.written(&caller, brief, config.effort, first).await?
        }
    };
    if let pages @ 1.. = answer.selection.unread_pages {
        let message = format!("Scanned pages that OCR has not read were not searched: {pages}.");
        progress.warn(Warning::new(Code::Ocr, message).with_hint("Ask again once they are read."));
    }
    answer.searched = (*search != question.text).then(|| search.clone());
    answer.warnings = progress.warnings.take();
    Ok(answer)
}

/// Reports to the host, and keeps the warnings for the answer.
struct Progress<'a, P> {
    host: &'a P,
    warnings: RefCell<Vec<Warning>>,
}

impl<P: Host> Progress<'_, P> {
    fn report(&self, event: Event) {
        self.host.report(event);
    }

    fn warn(&self, warning: Warning) {
        if !self.warnings.borrow().contains(&warning) {
            self.warnings.borrow_mut().push(warning.clone());
            self.report(Event::Warning { warning });
        }
    }
}

/// One question on its way through the passes.
struct Run<'a, P> {
    progress: &'a Progress<'a, P>,
    retrieval: Retrieval,
    locate: Locate<'a>,
    gate: Gate,
    second_pass: Option<SecondPass>,
}

impl<P: Host> Run<'_, P> {
    async fn quoted(
        mut self,
        asked: &Question,
        search: &str,
        subject: &Subject,
        first: Selection,
    ) -> Answer {
        let gate = Gate { saturation: first.saturation, ..Gate::default() };
        let selection = self.reconsider(gate, &first).await.unwrap_or(first);
        let said =
            subject.recalled.iter().filter(|_| subject.wants_more).map(|e| &e.answer).join("\n");
        let body = (asked.focus.is_some() || answer::seems_answerable(&selection))
            .then(|| answer::quote(search, &selection, &said, self.locate))
            .filter(|body| !body.citations.is_empty());
        let abstained = body.is_none();
        self.answer(body.unwrap_or_else(|| answer::no_answer(&asked.text)), abstained, selection)
    }

    async fn written<H: Http>(
        mut self,
        caller: &Caller<'_, P, H>,
        brief: Brief<'_>,
        effort: Effort,
        first: Selection,
    ) -> Result<Answer> {
        if first.evidence.is_empty() {
            return Ok(self.answer(answer::no_answer(brief.question), true, first));
        }
        let Written { body, reply, selection, warnings } = match effort {
            Effort::Standard => self.standard(caller, brief, &first).await?,
            Effort::Thorough => self.thorough(caller, brief, first).await?,
        };
        warnings.into_iter().for_each(|warning| self.progress.warn(warning));
        Ok(Answer {
            model: Some(caller.model().id),
            missing: reply.missing,
            usage: caller.usage(),
            ..self.answer(body, reply.not_found, selection)
        })
    }

    /// One call, and a second only if System 2 has found something new to read.
    async fn standard<H: Http>(
        &mut self,
        caller: &Caller<'_, P, H>,
        brief: Brief<'_>,
        first: &Selection,
    ) -> Result<Written> {
        let written = caller.write(brief, first, 1, self.locate).await?;
        let gate = Gate {
            saturation: first.saturation,
            supported: Some(written.is_supported()),
            consistency: None,
            missing: written.reply.missing.clone(),
        };
        let Some(second) = self.reconsider(gate, &written.selection).await else {
            return Ok(written);
        };
        let fit = brief.fit(&second.evidence, &caller.model());
        if fit.passages.iter().all(|&at| holds(&written.selection, &second.evidence[at])) {
            return Ok(written);
        }
        match caller.write(brief, &second, 2, self.locate).await {
            Ok(again) if again.reply.not_found && !written.reply.not_found => Ok(written),
            Ok(again) => Ok(again),
            Err(error) if written.reply.not_found => Err(error),
            Err(error) => {
                let message =
                    format!("The second reading failed, so this is the first. {}", error.message);
                self.progress.warn(Warning { message, ..error });
                Ok(written)
            }
        }
    }

    /// Workers, the gate, workers on any new chains, and one synthesiser.
    async fn thorough<H: Http>(
        &mut self,
        caller: &Caller<'_, P, H>,
        brief: Brief<'_>,
        first: Selection,
    ) -> Result<Written> {
        let mut findings = caller.survey(brief, &first, &[]).await;
        let is_whole =
            |finding: &answer::Finding| finding.is_supported() && finding.missing.is_none();
        let supported = findings.iter().any(is_whole);
        // Those who found part of the answer know best what it lacks.
        let by_insight = findings.iter().sorted_by_key(|finding| !finding.is_supported());
        let missing =
            by_insight.filter_map(|finding| finding.missing.as_ref()).unique().take(2).join("; ");
        let gate = Gate {
            saturation: first.saturation,
            supported: (!findings.is_empty()).then_some(supported),
            consistency: Some(answer::consistency(brief.question, &findings)),
            missing: (!supported && !missing.is_empty()).then_some(missing),
        };
        let (selection, pass) = match self.reconsider(gate, &first).await {
            Some(second) => {
                findings = caller.survey(brief, &second, &findings).await;
                (second, 2)
            }
            None => (first, 1),
        };
        caller
            .write(Brief { task: Task::Answer(&findings), ..brief }, &selection, pass, self.locate)
            .await
    }

    /// System 2, if the gate starts it.
    async fn reconsider(&mut self, gate: Gate, first: &Selection) -> Option<Selection> {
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
            new_passages: second.evidence.iter().filter(|passage| !holds(first, passage)).count(),
        };
        self.second_pass = Some(second_pass.clone());
        self.progress.report(Event::SecondPass { second_pass });
        Some(second).filter(|second| !second.evidence.is_empty())
    }

    async fn select(&mut self, pass: u8) -> Selection {
        let (host, texts) = (self.progress.host, self.retrieval.texts_to_encode());
        let encoded = if texts.is_empty() { None } else { host.encode(&texts).await };
        let selection = self.retrieval.select(encoded.as_ref(), host.backend()).await;
        self.progress.report(Event::Evidence { pass, selection: selection.clone() });
        selection
    }

    fn answer(self, body: Body, abstained: bool, selection: Selection) -> Answer {
        Answer {
            body,
            model: None,
            abstained,
            missing: None,
            searched: None,
            selection,
            gate: self.gate,
            second_pass: self.second_pass,
            usage: Usage::default(),
            warnings: Vec::new(),
        }
    }
}

fn holds(selection: &Selection, passage: &Evidence) -> bool {
    let same =
        |held: &Evidence| held.document == passage.document && held.passage == passage.passage;
    selection.evidence.iter().any(same)
}

fn reason(trigger: Trigger, gate: &Gate) -> String {
    match (trigger, &gate.missing) {
        (Trigger::Unsupported, Some(missing)) => format!("The first reading lacked “{missing}”."),
        (Trigger::Unsupported, None) => "The first reading found no supported answer.".to_owned(),
        (Trigger::Inconsistent, _) => "The readers contradicted each other.".to_owned(),
        (Trigger::LowSaturation, _) => "The first search found little evidence.".to_owned(),
    }
}

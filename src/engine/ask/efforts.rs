//! How a model is put to work: one reader, or workers and a synthesiser.

use std::rc::Rc;

use itertools::Itertools;

use super::caller::Caller;
use super::read::Written;
use super::run::{Audience, Run};
use super::{Answer, Client, Effort, Host, Http};
use crate::answer::provider::Provider;
use crate::answer::{self, Brief, Finding, Gate, Shelf, Task};
use crate::diagnostic::{Result, Warning};
use crate::select::Selection;

impl<P: Host> Run<'_, P> {
    /// The model's answer from the first pass's evidence or, if the gate so decides, the second's.
    pub async fn written(
        mut self,
        provider: &Provider,
        effort: Effort,
        http: &impl Http,
    ) -> Result<Answer> {
        let found = self.search().await;
        let plan = self.read(&found).await;
        let first = self.route(found, plan.as_ref(), 1).await;
        if first.evidence.is_empty() {
            return Ok(self.abstain(first));
        }
        self.written_from(first, provider, Some(effort), http).await
    }

    /// The same from evidence in hand. Without an effort, nothing more is searched for.
    pub(super) async fn written_from(
        mut self,
        first: Selection,
        provider: &Provider,
        effort: Option<Effort>,
        http: &impl Http,
    ) -> Result<Answer> {
        let client = Client::new(http, provider)?;
        let model = client.model(provider).await?;
        let caller = &Caller::new(self.library, Rc::clone(&self.progress), client, model);
        let (question, earlier) = (self.subject.typed.clone(), self.subject.recalled.clone());
        let words = &first.words.clone();
        let shelf = Shelf(&self.library.held());
        let (task, is_terse) = (Task::Answer(&[]), self.progress.audience.get() == Audience::Cell);
        let brief = Brief { question: &question, earlier: &earlier, words, task, is_terse, shelf };
        let Written { body, reply, selection, warnings } = match effort {
            None => caller.write(brief, &first, 1).await?,
            Some(Effort::Standard) => self.standard(caller, brief, &first).await?,
            Some(Effort::Thorough) => self.thorough(caller, brief, first).await?,
        };
        warnings.into_iter().for_each(|warning| self.progress.warn(warning));
        Ok(Answer {
            model: Some(caller.model().id),
            abstained: reply.not_found,
            sure: !reply.not_found && reply.missing.is_none(),
            missing: reply.missing,
            usage: caller.usage(),
            ..self.finish(body, selection)
        })
    }

    /// The evidence of a second pass, if the gate starts one.
    async fn reconsider(&mut self, gate: Gate, first: &Selection) -> Option<Selection> {
        let found = self.search_again(gate).await?;
        let (second, _) = self.route_again(found, None, first).await;
        Some(second).filter(|second| !second.evidence.is_empty())
    }

    /// One call, and a second only if System 2 has found something new to read.
    async fn standard<H: Http>(
        &mut self,
        caller: &Caller<'_, P, H>,
        brief: Brief<'_>,
        first: &Selection,
    ) -> Result<Written> {
        let written = caller.write(brief, first, 1).await?;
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
        let was_read = |&at: &usize| second.evidence[at].is_among(&written.selection.evidence);
        if fit.passages.iter().all(was_read) {
            return Ok(written);
        }
        match caller.write(brief, &second, 2).await {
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
        let is_whole = |finding: &Finding| finding.is_supported() && finding.missing.is_none();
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
        caller.write(Brief { task: Task::Answer(&findings), ..brief }, &selection, pass).await
    }
}

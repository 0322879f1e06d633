//! Answers that are made on the device, of the documents' own words.

use super::run::Run;
use super::{Answer, Host};
use crate::answer::quote::{self, Plan, Quoted};
use crate::answer::{self, Gate};
use crate::select::Selection;

impl<P: Host> Run<'_, P> {
    /// The answer, the closest passages, or word that there is nothing to quote.
    pub async fn quoted(mut self) -> Answer {
        if let Some(fact) = self.cover_fact() {
            return self.by_cover(fact);
        }
        let (mut selection, plan) = self.gather().await;
        let Some(plan) = plan else { return self.summarised(selection) };
        let is_worth_quoting = self.is_worth_quoting(&plan, &selection);
        let (question, params) = (&self.subject.typed, &self.inquiry.config.tuning.quote);
        let (quoted, trials) = self.inquiry.with_sources(|sources| {
            let compose =
                || quote::compose(question, &plan, &mut selection.evidence, sources, params);
            let quoted = is_worth_quoting.then(compose).flatten();
            (quoted, params.trials.then(|| quote::trials(&plan, sources)))
        });
        Answer { trials, ..self.conclude(quoted, selection) }
    }

    /// The best sections of a site, each with its best words.
    pub async fn sections(mut self) -> Answer {
        let mut selection = self.search().await;
        let supported = Some(answer::seems_answerable(&selection)).filter(|seems_so| !seems_so);
        let gate = Gate { saturation: selection.saturation, supported, ..Gate::default() };
        if let Some(second) = self.search_again(gate).await {
            self.note_second_pass(&selection, &second);
            selection = second;
        }
        self.round_off(&mut selection);
        if selection.overview {
            return self.summarised(selection);
        }
        let shortlist = self.inquiry.shortlist(&self.subject.search, &selection);
        let params = &self.inquiry.config.tuning.quote;
        let quoted = self.inquiry.with_sources(|sources| {
            quote::sections(&shortlist, &mut selection.evidence, sources, params)
        });
        self.conclude(quoted.filter(|_| answer::seems_answerable(&selection)), selection)
    }

    /// The evidence and what the reader made of it, after a second pass if the first left part of the
    /// question unanswered or, for want of a reader to tell, found little.
    async fn gather(&mut self) -> (Selection, Option<Plan>) {
        let found = self.search().await;
        let plan = self.read(&found).await;
        let first = self.route(found, plan.as_ref(), 1).await;
        let falls_short = plan.as_ref().is_some_and(|plan| {
            !self.is_worth_quoting(plan, &first) || self.inquiry.falls_short(plan)
        });
        let is_read = plan.as_ref().is_none_or(Plan::is_read);
        let supported = (is_read || falls_short).then_some(!falls_short);
        let gate = Gate { saturation: first.saturation, supported, ..Gate::default() };
        if supported == Some(true) {
            self.gate = gate;
            return (first, plan);
        }
        match self.search_again(gate).await {
            Some(found) => self.route_again(found, plan.filter(|_| is_read), &first).await,
            None => (first, plan),
        }
    }

    /// The reader can tell a paraphrase from a miss, where the search cannot.
    fn is_worth_quoting(&self, plan: &Plan, found: &Selection) -> bool {
        self.inquiry.query.focus.is_some()
            || answer::seems_answerable(found)
            || (plan.is_read() && answer::never_mentioned(found).next().is_none())
    }

    fn summarised(self, selection: Selection) -> Answer {
        let said = &self.inquiry.said;
        let body =
            self.inquiry.with_sources(|sources| answer::summary(&selection, said, sources.locate));
        self.conclude(
            body.map(|body| Quoted { body, short_answer: None, sure: true, gist: None }),
            selection,
        )
    }

    fn conclude(self, quoted: Option<Quoted>, selection: Selection) -> Answer {
        match quoted {
            Some(Quoted { body, short_answer, sure, gist }) => {
                Answer { short_answer, sure, gist, ..self.finish(body, selection) }
            }
            None => self.abstain(selection),
        }
    }
}

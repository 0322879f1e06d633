//! Answers that are made on the device, of the documents' own words.

use super::run::Run;
use super::{Answer, Host};
use crate::answer::quote::{self, Quoted};
use crate::answer::{self, Gate};
use crate::select::Selection;

/// What the search came to, before anything is read.
struct Gathered {
    selection: Selection,
    pass: u8,
    /// Whether the first pass found anything that bears on the question.
    seems_answerable: bool,
}

impl<P: Host> Run<'_, P> {
    /// The answer, the closest passages, or word that there is nothing to quote.
    pub async fn quoted(mut self) -> Answer {
        let Gathered { mut selection, pass, seems_answerable } = self.gather().await;
        let Some(plan) = self.read(&mut selection, pass).await else {
            return self.summarised(selection);
        };
        // The reader can tell a paraphrase from a miss, where the search cannot.
        let is_read = plan.shortlists().iter().all(|shortlist| shortlist.is_read());
        let is_worth_quoting =
            seems_answerable || (is_read && answer::never_mentioned(&selection).next().is_none());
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
        let Gathered { mut selection, seems_answerable, .. } = self.gather().await;
        self.round_off(&mut selection);
        if selection.overview {
            return self.summarised(selection);
        }
        let shortlist = self.inquiry.shortlist(&self.subject.search, &selection);
        let params = &self.inquiry.config.tuning.quote;
        let quoted = self.inquiry.with_sources(|sources| {
            quote::sections(&shortlist, &mut selection.evidence, sources, params)
        });
        self.conclude(quoted.filter(|_| seems_answerable), selection)
    }

    async fn gather(&mut self) -> Gathered {
        let first = self.search().await;
        let seems_answerable =
            self.inquiry.query.focus.is_some() || answer::seems_answerable(&first);
        let second =
            self.search_again(Gate { saturation: first.saturation, ..Gate::default() }).await;
        match second.and_then(|second| self.note_second_pass(&first, second)) {
            Some(selection) => Gathered { selection, pass: 2, seems_answerable },
            None => Gathered { selection: first, pass: 1, seems_answerable },
        }
    }

    fn summarised(self, selection: Selection) -> Answer {
        let said = &self.inquiry.said;
        let body =
            self.inquiry.with_sources(|sources| answer::summary(&selection, said, sources.locate));
        self.conclude(body.map(|body| Quoted { body, short_answer: None, sure: true }), selection)
    }

    fn conclude(self, quoted: Option<Quoted>, selection: Selection) -> Answer {
        match quoted {
            Some(Quoted { body, short_answer, sure }) => {
                Answer { short_answer, sure, ..self.finish(body, selection) }
            }
            None => self.abstain(selection),
        }
    }
}

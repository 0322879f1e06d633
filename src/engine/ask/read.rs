//! The model's two jobs: reading one chain, and writing the answer.

use std::cell::Cell;

use futures_util::{StreamExt, stream};
use itertools::Itertools;

use super::caller::{Caller, Sent};
use super::{Event, Host, Http};
use crate::answer::{Body, Brief, Checker, Finding, Reply, Task, no_answer};
use crate::diagnostic::{Code, Result, Warning};
use crate::select::{Chain, Evidence, Selection, Step};

/// The most workers in one pass. Two passes and a synthesiser then make 23 calls.
const MAX_WORKERS: usize = 11;
/// How many of them read at once. Browsers open six connections to a server.
const PARALLEL_WORKERS: usize = 4;
/// After this many have failed the fault is the server's, and no more are started.
const MAX_FAILED_WORKERS: usize = 3;

/// An answer that a model wrote.
pub struct Written {
    pub body: Body,
    pub reply: Reply,
    /// What the model was given.
    pub selection: Selection,
    /// What concerns this answer alone, and lapses if another replaces it.
    pub warnings: Vec<Warning>,
}

impl Written {
    /// Whether it is whole, and rests on the passages.
    pub fn is_supported(&self) -> bool {
        !self.reply.not_found && self.reply.missing.is_none() && !self.body.citations.is_empty()
    }
}

impl<P: Host, H: Http> Caller<'_, P, H> {
    /// Has the answer written, and shows it as it comes.
    pub async fn write(&self, brief: Brief<'_>, offered: &Selection, pass: u8) -> Result<Written> {
        let locate = |passage: &Evidence, part| self.library.highlight(passage, part);
        let mut attempts = self.begin();
        loop {
            let sent = self.prepare(brief, &offered.evidence).await?;
            let mut selection = offered.clone();
            selection.rearrange(&sent.kept);
            if sent.kept.len() < offered.evidence.len() {
                self.progress.report(Event::Evidence { pass, selection: selection.clone() });
            }
            let mut checker =
                Checker::new(&brief.question.text, &sent.evidence, &sent.pictured, &locate);
            let mut drafted = 0;
            let mut show = |text: &str| {
                // Each draft reads the whole text, so a long one is redrawn less often.
                // A shorter text is one that has been taken back.
                if !(drafted..=drafted + drafted / 100).contains(&text.len()) {
                    drafted = text.len();
                    self.progress.report(Event::Draft { body: checker.draft(&Reply::draft(text)) });
                }
            };
            let Some(completion) = self.attempt(&sent, &mut attempts, &mut show).await? else {
                continue;
            };

            let reply = Reply::parse(&completion.text);
            let checked = checker.check(&reply.text, reply.not_found);
            let mut warnings = self.left_out(&sent);
            warnings.extend(completion.truncated.then(|| {
                Warning::new(Code::Truncated, "The answer was cut off at the model's output limit.")
                    .with_hint("Ask for less at once, or give the model a larger context.")
            }));
            warnings.extend((!checked.unsent.is_empty()).then(|| {
                let numbers = checked.unsent.iter().join(", ");
                let message =
                    format!("Citations of passages that were never sent were removed: {numbers}.");
                Warning::new(Code::Provider, message)
            }));
            let is_blank = checked.body.blocks.is_empty();
            let body = if is_blank { no_answer(brief.question, None) } else { checked.body };
            let reply = Reply { not_found: reply.not_found || is_blank, ..reply };
            return Ok(Written { body, reply, selection, warnings });
        }
    }

    /// What the workers find in each chain. A chain that `known` covers is not read again.
    pub async fn survey(
        &self,
        brief: Brief<'_>,
        selection: &Selection,
        known: &[Finding],
    ) -> Vec<Finding> {
        let chains = chains(selection);
        let (total, done, failed) = (chains.len(), Cell::new(0), Cell::new(0));
        self.progress.report(Event::Reading { done: 0, total });
        let work = async |chain: &Vec<Evidence>| {
            let finding = match known.iter().find(|finding| finding.is_of(chain)) {
                Some(finding) => Some(finding.clone()),
                None if failed.get() >= MAX_FAILED_WORKERS => None,
                None => (self.read(Brief { task: Task::Read, ..brief }, chain).await)
                    .map_err(|error| {
                        failed.update(|count| count + 1);
                        let message =
                            format!("A reader failed and was done without. {}", error.message);
                        self.progress.warn(Warning { message, ..error });
                    })
                    .ok(),
            };
            done.update(|count| count + 1);
            self.progress.report(Event::Reading { done: done.get(), total });
            finding
        };
        let numbered = chains.iter().enumerate().map(|(at, chain)| {
            let finding = work(chain);
            async move { (at, finding.await) }
        });
        let findings: Vec<_> =
            stream::iter(numbered).buffer_unordered(PARALLEL_WORKERS).collect().await;
        let in_order = findings.into_iter().sorted_by_key(|&(at, _)| at);
        in_order.filter_map(|(_, finding)| finding).collect()
    }

    async fn read(&self, brief: Brief<'_>, chain: &[Evidence]) -> Result<Finding> {
        let mut attempts = self.begin();
        loop {
            let sent = self.prepare(brief, chain).await?;
            if let Some(completion) = self.attempt(&sent, &mut attempts, &mut |_| {}).await? {
                return Ok(Finding::parse(&completion.text, chain));
            }
        }
    }

    fn left_out(&self, sent: &Sent) -> Vec<Warning> {
        let (kept, all, unseen) = (sent.kept.len(), sent.kept.len() + sent.overflow, sent.unseen);
        let passages = (kept < all).then(|| {
            let message =
                format!("Only the best {kept} of {all} passages fit the model's context.");
            Warning::new(Code::ContextOverflow, message)
                .with_hint("Give the model a larger context to have them all read.")
        });
        let pictures = (unseen > 0).then(|| match self.model().images {
            Some(false) => Warning::new(
                Code::TextOnlyModel,
                "The model was sent no pictures, so it read only text.",
            )
            .with_hint("To have figures and scans looked at, use a vision model with pictures on."),
            _ => Warning::new(
                Code::Limit,
                format!("{unseen} of the passages went without their pictures."),
            ),
        });
        passages.into_iter().chain(pictures).collect()
    }
}

/// The passages of each worker: a chain of the flow or, with a selector that has none, one passage.
/// Each also reads what the user marked and its surroundings, since the question is about that.
fn chains(selection: &Selection) -> Vec<Vec<Evidence>> {
    let Selection { evidence, chains, .. } = selection;
    let passage = |step: &Step| evidence[step.evidence as usize].clone();
    // A chain that a longer one opens with needs no worker of its own.
    let best = &chains[..chains.len().min(MAX_WORKERS)];
    let is_opening = |own: &Chain| {
        best.iter()
            .any(|other| other.steps.len() > own.steps.len() && other.steps.starts_with(&own.steps))
    };
    let routed = chains
        .iter()
        .filter(|chain| !is_opening(chain))
        .map(|chain| chain.steps.iter().map(passage).collect());
    let single = evidence.iter().filter(|_| chains.is_empty()).map(|passage| vec![passage.clone()]);
    let is_subject = |passage: &Evidence| passage.is_among(selection.marked());
    let with_subject = |own: Vec<Evidence>| {
        let subject = evidence.iter().filter(|passage| is_subject(passage)).cloned();
        subject.chain(own.into_iter().filter(|passage| !is_subject(passage))).collect()
    };
    routed
        .chain(single)
        .map(with_subject)
        .unique_by(|all: &Vec<Evidence>| {
            all.iter().map(|it| (it.document.clone(), it.passage)).collect_vec()
        })
        .take(MAX_WORKERS)
        .collect()
}

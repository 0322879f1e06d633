//! Whether a follow-up keeps the old subject, by how well the documents answer it either way.

use itertools::Itertools;

use super::Host;
use super::inquiry::Inquiry;
use crate::answer::quote::Shortlist;
use crate::answer::{Reading, Subject};
use crate::compute::{self, Skill};
use crate::engine::Retrieval;
use crate::score::{Query, Question};
use crate::solve::Ranked;

/// How many units of each reading are compared: those with most of the question, among its best.
const UNITS: usize = 5;
const AMONG: usize = 30;
/// The lead in the judge's odds that makes a new subject of a question with one word of its own,
/// and what each further word takes off that.
const LEAD: f32 = 7.5;
const LEAD_PER_WORD: f32 = 2.0;
/// Without the judge, the lead in the share of the question that the best unit has.
const LEAD_IN_WORDS: f32 = 0.25;

impl<P: Host> Inquiry<'_, P> {
    /// Chooses among a question's readings. One that drops the old subject still keeps to the
    /// documents that were named with it: "How many people do they employ?"
    pub async fn settle(&self, subject: &mut Subject) {
        if let Some((alone, leaning @ [_, ..])) = subject.readings.split_last() {
            let query = Query { focus: subject.focus.clone(), ..self.query.clone() };
            let (best, shortlist) = self.likeliest(leaning, &query).await;
            let is_new = self.is_new(&alone.question, &shortlist, &leaning[best].old).await;
            subject.settle(if is_new { leaning.len() } else { best });
        }
        subject.keep_owner(|question| self.owner(question));
    }

    /// The first reading whose new and old words some unit has together, or else the first.
    async fn likeliest(&self, readings: &[Reading], query: &Query) -> (usize, Shortlist) {
        let mut tried = Vec::new();
        for Reading { question, new, old } in readings {
            let shortlist = self.shortlist(question, &self.search(question, query).await);
            if shortlist.joins([new, old]) {
                return (tried.len(), shortlist);
            }
            tried.push(shortlist);
        }
        (0, tried.swap_remove(0))
    }

    /// Whether a question is answered clearly better somewhere else than in what the documents say
    /// about the `old` words.
    async fn is_new(&self, question: &Question, leaning: &Shortlist, old: &str) -> bool {
        let anywhere = self.shortlist(question, &self.search(question, &self.query).await);
        let fullest = |texts: &mut dyn Iterator<Item = String>| {
            let texts = texts.take(AMONG).best_first(|text| anywhere.coverage(text));
            texts.take(UNITS).collect_vec()
        };
        let (here, elsewhere) =
            (fullest(&mut leaning.about(old)), fullest(&mut anywhere.about("")));
        let pairs = here.iter().chain(&elsewhere).map(|text| anywhere.pair(text)).collect_vec();
        let judged = match anywhere.is_readable() {
            true => self.host.read(Skill::Judge, &pairs).await,
            false => None,
        };
        let further_words = question.subject().count().saturating_sub(1) as f32;
        let (worths, lead) = match judged.filter(|judged| judged.len() == pairs.len()) {
            Some(judged) => {
                let odds = judged.iter().map(|compute::Reading { odds, .. }| *odds);
                (odds.collect_vec(), LEAD - LEAD_PER_WORD * further_words)
            }
            None => {
                (pairs.iter().map(|pair| anywhere.coverage(&pair.text)).collect(), LEAD_IN_WORDS)
            }
        };
        let best = |worths: &[f32]| worths.iter().copied().fold(f32::MIN, f32::max);
        let (here, elsewhere) = worths.split_at(here.len());
        !here.is_empty() && best(elsewhere) - best(here) > lead
    }

    /// The words by which a question names a document.
    fn owner(&self, question: &Question) -> String {
        let Self { library, query, config, .. } = self;
        let retrieval = Retrieval::of(library, question, query, config.selector, &config.tuning);
        retrieval.map(|retrieval| retrieval.owner()).unwrap_or_default()
    }
}

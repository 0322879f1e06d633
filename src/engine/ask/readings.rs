//! Whether a follow-up keeps the old subject, by how well the documents answer it either way.

use itertools::Itertools;

use super::Host;
use super::inquiry::Inquiry;
use crate::answer::quote::Shortlist;
use crate::answer::{Reading, Subject};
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
/// The judge's odds above which a text answers, and below which it is about something else.
const ANSWERED: f32 = 2.0;
const UNRELATED: f32 = -9.0;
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
        let odds = async |shortlist: &Shortlist, texts: &[String]| {
            let pairs = texts.iter().map(|text| shortlist.pair(text)).collect_vec();
            let judged = self.host.read(anywhere.judge(), &pairs).await?;
            Some(best(judged.iter().map(|reading| reading.odds)))
        };
        if here.is_empty() {
            return false;
        }
        let Some((near, far)) = odds(&anywhere, &here).await.zip(odds(&anywhere, &elsewhere).await)
        else {
            let [near, far] = [here, elsewhere]
                .map(|texts| best(texts.iter().map(|text| anywhere.coverage(text))));
            return far - near > LEAD_IN_WORDS;
        };
        // A manual says how to turn many things on, so "how do I turn it on?" fits anywhere.
        if question.wishes.steps && odds(leaning, &here).await.is_some_and(|odds| odds > ANSWERED) {
            return false;
        }
        let further_words = question.subject().count().saturating_sub(1) as f32;
        near < UNRELATED || far - near > LEAD - LEAD_PER_WORD * further_words
    }

    /// The words by which a question names a document.
    fn owner(&self, question: &Question) -> String {
        let Self { library, query, config, .. } = self;
        let retrieval = Retrieval::of(library, question, query, config.selector, &config.tuning);
        retrieval.map(|retrieval| retrieval.owner()).unwrap_or_default()
    }
}

fn best(worths: impl Iterator<Item = f32>) -> f32 {
    worths.fold(f32::MIN, f32::max)
}

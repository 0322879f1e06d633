//! Decides among the three outcomes: the answer, the closest passages, or none.

use itertools::Itertools;
use serde::Serialize;

use super::calculation::Operation;
use super::cell::Cell;
use super::extent::trimmed;
use super::shortlist::odds;
use super::sought::capitalised;
use super::writer::Writer;
use super::{Cues, Detour, Finding, Params, Plan, Shortlist, Sources};
use crate::answer::notices::Notice;
use crate::answer::{Body, Gist};
use crate::score::{Question, Word};
use crate::select::Evidence;
use crate::text::Sense;

/// How many passages are shown where none is sure to answer.
const CLOSEST: usize = 3;
/// A further one must have this share of the best one's chance.
const CLOSE: f32 = 0.1;
/// How many sections of a site are quoted, and how many words of each.
const SECTIONS: usize = 4;
const SECTION_WORDS: usize = 56;
/// A section whose best passage scores less than this share of the very best would only distract.
const LEAST_SCORE: f32 = 0.05;

/// A reply made of quotes.
pub struct Quoted {
    pub body: Body,
    pub short_answer: Option<String>,
    pub sure: bool,
    pub gist: Option<Gist>,
}

/// A unit's cues, and the reply that it would give.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Trial {
    /// Which part of the question it is for.
    part: usize,
    cues: Cues,
    /// What its odds have that no weight accounts for.
    offset: f32,
    short: Option<String>,
    reply: String,
}

/// The reply, unless nothing is worth quoting.
pub fn compose(
    question: &Question,
    plan: &Plan,
    evidence: &mut Vec<Evidence>,
    sources: Sources,
    params: &Params,
) -> Option<Quoted> {
    let mut composer = Composer {
        question,
        sources,
        params,
        writer: Writer::new(evidence, sources),
        gists: Vec::new(),
    };
    let Outcome { short_answer, sure } = match plan {
        Plan::Whole(shortlist) => composer.whole(shortlist, false)?,
        Plan::Described(whole, _, detour) => {
            let by_name = detour.as_ref().and_then(|detour| composer.detour(detour, whole));
            by_name.or_else(|| composer.whole(whole, true))?
        }
        Plan::Parts(parts) => composer.parts(parts)?,
        Plan::Marked => {
            composer.writer.marked();
            Outcome { short_answer: None, sure: true }
        }
    };
    let mut gist = (!composer.gists.is_empty()).then(|| Gist::joined(composer.gists));
    // What is calculated from the parts is none of theirs.
    if let Some((gist, short)) = gist.as_mut().zip(short_answer.clone().filter(|_| sure)) {
        gist.text = short;
    }
    Some(Quoted {
        gist,
        body: composer.writer.finish(),
        short_answer: short_answer.filter(|_| sure),
        sure,
    })
}

struct Composer<'a> {
    question: &'a Question,
    sources: Sources<'a>,
    params: &'a Params,
    writer: Writer<'a>,
    /// That of each part.
    gists: Vec<Gist>,
}

struct Outcome {
    short_answer: Option<String>,
    sure: bool,
}

impl Composer<'_> {
    /// What `is_described` can be sure only by way of a link.
    fn whole(&mut self, shortlist: &Shortlist, is_described: bool) -> Option<Outcome> {
        let (mut findings, sought) = (self.findings(shortlist), &shortlist.sought);
        let mention = shortlist.mention(self.sources);
        let is_mentioned = mention.is_some();
        findings.splice(0..0, mention);
        let best = findings.first()?;
        let sure =
            is_mentioned || (!is_described || !best.links.is_empty()) && self.are_sure([best]);
        // What only comes close to a mention is none, and says nothing of a name that it lacks.
        let needs_words = sought.asks_for_mention() || sought.asks_whether() && sought.lacks_name;
        if needs_words && !sure && shortlist.is_read() {
            return None;
        }
        self.set_out(best, sure, "");
        findings
            .iter()
            .skip(1)
            .filter(|_| !sure)
            .for_each(|next| _ = self.writer.quote(next, false));
        Some(Outcome { short_answer: best.short.clone(), sure })
    }

    /// The answer with the link that led to it, unless the `whole` question was answered better.
    fn detour(
        &mut self,
        Detour { naming, name, main }: &Detour,
        whole: &Shortlist,
    ) -> Option<Outcome> {
        let best = main.best(self.sources)?.after(naming.best(self.sources)?, name, &naming.sought);
        let rival = whole.best(self.sources).map_or(0.0, |rival| rival.chance);
        (best.chance >= rival).then(|| {
            let sure = self.are_sure([&best]);
            self.set_out(&best, sure, "");
            Outcome { short_answer: best.short, sure }
        })
    }

    fn parts(&mut self, parts: &[(String, Shortlist)]) -> Option<Outcome> {
        let mut found: Vec<Option<Finding>> = Vec::new();
        for (_, shortlist) in parts {
            // Another part's quote tells nothing new, unless other words of it answer.
            let is_repeat = |it: &Finding| {
                it.short.is_none() && found.iter().flatten().any(|earlier| earlier.quotes_as(it))
            };
            let best = self.findings(shortlist).into_iter().find_or_first(|it| !is_repeat(it));
            found.push(best);
        }
        found.iter().flatten().next()?;
        let sure = found.iter().all(Option::is_some) && self.are_sure(found.iter().flatten());
        let calculated = sure.then(|| self.calculate(&parts[0].1, &found)).flatten();
        for ((label, _), finding) in parts.iter().zip(&found) {
            match finding {
                Some(finding) => self.set_out(finding, self.are_sure([finding]), label),
                None => self.writer.note(&format!(
                    "{} {}",
                    capitalised(label),
                    Notice::NoAnswer.say(self.question)
                )),
            }
        }
        // "Is it A or B?" and "Is A older than B?" want a verdict, which two quotes are not.
        let is_choice = |word: &Word| {
            word.is(Sense::Pairing) && !word.senses.has_any(&[Sense::Connective, Sense::Comparing])
        };
        let is_open =
            self.question.questions().len() == 1 && self.question.words.iter().any(is_choice);
        let sure = sure && (calculated.is_some() || !is_open);
        let shorts: Option<Vec<_>> = found.into_iter().map(|finding| finding?.short).collect();
        Some(Outcome { short_answer: calculated.or(shorts.map(|all| all.join("; "))), sure })
    }

    /// Adds what the question wants done with the cells that answer its parts, and gives the result.
    fn calculate(&mut self, first: &Shortlist, found: &[Option<Finding>]) -> Option<String> {
        let cells: Vec<Cell> =
            found.iter().map(|it| it.as_ref()?.cell().cloned()).collect::<Option<_>>()?;
        let labels = cells.iter().flat_map(|cell| [cell.label(), cell.header()]).join("\n");
        let is_one_question = self.question.questions().len() == 1;
        let operation = Operation::asked(self.question, &first.sought, &labels, false);
        let done = operation.filter(|_| is_one_question)?.apply(&cells)?;
        self.writer.calculated(&done, &cells);
        Some(done.result)
    }

    fn set_out(&mut self, finding: &Finding, sure: bool, label: &str) {
        let doubt = if sure { "" } else { Notice::Closest.say(self.question) };
        let note = [&capitalised(label), doubt].join(" ");
        if !note.trim().is_empty() {
            self.writer.note(note.trim());
        }
        if sure {
            self.writer.answer(finding);
        } else {
            self.writer.quote(finding, false);
        }
        self.gists.push(self.writer.gist(finding));
    }

    /// Those that are worth showing. What the user marked is shown without rivals.
    fn findings(&self, shortlist: &Shortlist) -> Vec<Finding> {
        let mut findings = shortlist.findings(CLOSEST, self.sources).into_iter();
        let is_hopeless = |it: &Finding| {
            shortlist.is_read() && it.chance < self.params.hopeless && !it.is_marked()
        };
        let Some(best) = findings.next().filter(|best| !is_hopeless(best)) else {
            return findings.filter(Finding::is_marked).collect();
        };
        let is_rival = |it: &Finding| {
            it.chance >= CLOSE * best.chance
                && (it.is_marked() || !best.is_marked())
                && !best.passes(it)
        };
        // A chain takes the room of two passages, so only the best finding shows its own.
        let room = CLOSEST - 1 - usize::from(!best.links.is_empty());
        let rivals =
            findings.filter(is_rival).take(room).map(|it| Finding { links: Vec::new(), ..it });
        let rivals = rivals.collect_vec();
        [best].into_iter().chain(rivals).collect()
    }

    /// Whether all of some findings are likely enough to be right together.
    fn are_sure<'f>(&self, findings: impl IntoIterator<Item = &'f Finding>) -> bool {
        findings.into_iter().map(Finding::sureness).product::<f32>() >= self.params.sure
    }
}

/// The best words of each of a site's best sections. A link to the right section is an answer even
/// where its words fit less well.
pub fn sections(
    shortlist: &Shortlist,
    evidence: &mut Vec<Evidence>,
    sources: Sources,
    params: &Params,
) -> Option<Quoted> {
    let least = LEAST_SCORE * evidence.first()?.why.scores.score;
    let leaders = evidence
        .iter()
        .unique_by(|passage| &passage.anchor)
        .filter(|leader| leader.why.scores.score >= least);
    let best = |leader: &Evidence| {
        shortlist
            .units
            .iter()
            .zip(shortlist.chances())
            .find(|(unit, _)| unit.passage.anchor == leader.anchor && unit.approach.is_none())
    };
    let units = leaders.filter_map(best).take(SECTIONS).collect_vec();
    let sure = units.first()?.1 >= params.sure;
    let mut writer = Writer::new(evidence, sources);
    for (unit, _) in units {
        match &unit.row {
            Some(row) => {
                _ = writer.table(&Cell::all(&unit.passage, row.at).collect_vec(), &[], &[])
            }
            None => {
                _ = writer
                    .words(&[trimmed(unit.excerpt(), None, SECTION_WORDS, &shortlist.sought)], None)
            }
        }
    }
    Some(Quoted { body: writer.finish(), short_answer: None, sure, gist: None })
}

/// What each unit would give as the answer, for fitting the weights.
pub fn trials(plan: &Plan, sources: Sources) -> Vec<Trial> {
    const MOST: usize = 60;
    let units = plan.shortlists().into_iter().enumerate().flat_map(|(part, shortlist)| {
        shortlist.units.iter().take(MOST).map(move |unit| {
            let finding = Finding::new(unit, 1.0, &shortlist.sought, sources);
            let mut evidence = Vec::new();
            let mut writer = Writer::new(&mut evidence, sources);
            writer.answer(&finding);
            Trial {
                part,
                cues: unit.cues,
                offset: odds(unit, &Cues::default()),
                short: finding.short,
                reply: writer.finish().text,
            }
        })
    });
    units.collect()
}

//! Which parts of the evidence to quote.

use std::ops::Range;

use itertools::Itertools;

use super::is_row;
use super::sought::Sought;
use crate::score::Question;
use crate::select::{Evidence, Selection};
use crate::solve::Ranked;
use crate::text::{Analyzer, Term, Token, length_in_words, overlap};

/// No further quote is begun once an answer has this many words, or this many quotes.
const ANSWER_WORDS: usize = 90;
const MAX_QUOTES: usize = 6;
const MAX_SUMMARIES: usize = 8;
/// At how many anchors an answer quotes at most.
const MAX_ANCHORS: usize = 4;
/// How many candidates are kept, and by what power of e a cosine of one raises a score.
const SHORTLIST: usize = 32;
const MEANING: f32 = 2.0;
/// A quote must score at least this share of the best one.
const FLOOR: f32 = 0.45;
/// An anchor whose best passage scores less than this share of the very best would only distract.
const LEAST_SCORE: f32 = 0.05;
/// A line that is no sentence, such as a label or heading, takes in its neighbours up to this length.
const FRAGMENT_WORDS: usize = 14;
/// A sentence with more terms than this is cut to its best run of that many.
const LONGEST_TERMS: usize = 28;
/// What a sought word counts for when it is not in the sentence but in a heading or table header
/// above it, in the sentence beside it, or elsewhere in its passage.
const ABOVE: f32 = 0.6;
const BESIDE: f32 = 0.4;
const ELSEWHERE: f32 = 0.2;
/// What is left of a word's weight once a quote has it, so that the next serves the other words.
const QUOTED: f32 = 0.8;

/// Some bytes of a passage.
#[derive(Clone)]
pub struct Excerpt {
    pub passage: usize,
    pub range: Range<usize>,
    /// Whether it begins, and whether it ends, in the middle of a sentence.
    pub cut: [bool; 2],
}

impl Excerpt {
    pub fn shown(&self, passage: &Evidence) -> String {
        let [before, after] = self.cut.map(|is_cut| if is_cut { "…" } else { "" });
        [before, &passage.text[self.range.clone()], after].concat()
    }

    fn text<'a>(&self, evidence: &'a [Evidence]) -> &'a str {
        &evidence[self.passage].text[self.range.clone()]
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.passage == other.passage && overlap(&self.range, &other.range)
    }
}

struct Candidate {
    excerpt: Excerpt,
    is_row: bool,
    /// What each sought term counts for here.
    credits: Vec<f32>,
    /// What its place and content make of that.
    worth: f32,
}

/// The most telling sentence of each passage, which comes with its rank.
pub fn summaries<'a>(
    passages: impl Iterator<Item = (usize, &'a Evidence)>,
    already_said: &str,
) -> Vec<Excerpt> {
    let unsaid = passages.filter(|(_, passage)| {
        length_in_words(&passage.summary) > 1 && !already_said.contains(&passage.summary)
    });
    let excerpts = unsaid.unique_by(|(_, passage)| &passage.summary).filter_map(|(at, passage)| {
        let range = match passage.text.replace('\n', " ").find(&passage.summary) {
            Some(start) => start..start + passage.summary.len(),
            None => passage.table.as_ref()?.rows.first()?.range(),
        };
        Some(Excerpt { passage: at, range, cut: [false; 2] })
    });
    excerpts.take(MAX_SUMMARIES).collect()
}

/// The sentences and rows that may answer a question, those that fit its words best first.
pub struct Shortlist<'a> {
    evidence: &'a [Evidence],
    open: Vec<Candidate>,
    /// What each sought term is worth.
    weights: Vec<f32>,
    /// How many of them may be quoted.
    most: usize,
}

impl Candidate {
    fn score(&self, weights: &[f32]) -> f32 {
        self.worth * (0.05 + self.credits.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>())
    }
}

impl<'a> Shortlist<'a> {
    /// One for each of the best few anchors: for each address, since a link to the right section
    /// is an answer even where its words fit less well, and one for all numbered pages.
    pub fn all(question: &Question, selection: &'a Selection, already_said: &str) -> Vec<Self> {
        let evidence = &selection.evidence;
        let Some(best) = evidence.first() else { return Vec::new() };
        let mut analyzer = Analyzer::new(best.language).splitting_camels(best.splits_camels);
        let sought = Sought::new(question, &selection.words, &mut analyzer);
        let weights = sought.terms.iter().map(|&(_, weight)| weight).collect_vec();
        let is_said = |candidate: &Candidate| {
            candidate.excerpt.text(evidence).lines().all(|line| already_said.contains(line))
        };
        let shortlist = |leader: &Evidence| {
            let own =
                evidence.iter().enumerate().filter(|(_, passage)| passage.anchor == leader.anchor);
            let all = own.flat_map(|(at, passage)| candidates(at, passage, &sought, &mut analyzer));
            let all = all.best_first(|candidate| candidate.score(&weights));
            let is_new = !all.as_slice().first().is_some_and(is_said);
            let open = all.filter(|candidate| !is_said(candidate)).take(SHORTLIST).collect_vec();
            // An address leads on to one quote, where a page can mark several.
            let most = if leader.page_number().is_some() { MAX_QUOTES } else { 1 };
            let weights = weights.clone();
            (!open.is_empty()).then_some((is_new, Self { evidence, open, weights, most }))
        };
        let leaders = evidence.iter().unique_by(|passage| &passage.anchor);
        let leaders =
            leaders.filter(|leader| leader.why.scores.score >= LEAST_SCORE * best.why.scores.score);
        // When more is asked for, an anchor whose best was quoted yields to the others.
        let new_first = leaders.filter_map(shortlist).best_first(|&(is_new, _)| is_new.into());
        new_first.map(|(_, shortlist)| shortlist).take(MAX_ANCHORS).collect()
    }

    /// The texts that [`Self::weigh`] asks about. A row is nothing without its header.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.open.iter().map(|Candidate { excerpt, is_row, .. }| {
            let passage = &self.evidence[excerpt.passage];
            let header = if *is_row { &passage.text[..passage.lead as usize] } else { "" };
            [header, excerpt.text(self.evidence)].concat()
        })
    }

    /// Favours those that are closest in meaning, given each text's cosine with the question.
    pub fn weigh(&mut self, cosines: &[f32]) {
        for (candidate, cosine) in self.open.iter_mut().zip(cosines) {
            candidate.worth *= (MEANING * cosine).exp();
        }
    }

    /// The excerpts that answer, best first.
    pub fn best(self) -> Vec<Excerpt> {
        let Self { evidence, mut open, mut weights, most } = self;
        let text = |excerpt: &Excerpt| excerpt.text(evidence);
        let (mut chosen, mut words, mut floor) = (Vec::new(), 0, None);
        while chosen.len() < most && words < ANSWER_WORDS {
            let score = |candidate: &Candidate| candidate.score(&weights);
            let best = open.iter().position_min_by(|a, b| score(b).total_cmp(&score(a)));
            let Some(best) = best.map(|at| open.remove(at)) else { break };
            if score(&best) < *floor.get_or_insert(FLOOR * score(&best)) {
                break;
            }
            for (weight, _) in weights.iter_mut().zip(&best.credits).filter(|(_, c)| **c == 1.0) {
                *weight *= QUOTED;
            }
            // Once a row is named, another of its table must be named as fully, or for something else.
            let is_outdone = |other: &Candidate| {
                let credits = best.credits.iter().zip(&other.credits);
                let mut named = credits.map(|(&own, &its)| (own == 1.0, its == 1.0));
                best.is_row
                    && other.excerpt.passage == best.excerpt.passage
                    && named.clone().any(|(own, its)| own != its)
                    && named.all(|(own, its)| own >= its)
            };
            open.retain(|other @ Candidate { excerpt, .. }| {
                !is_outdone(other)
                    && !excerpt.overlaps(&best.excerpt)
                    && text(excerpt) != text(&best.excerpt)
            });
            words += length_in_words(text(&best.excerpt));
            chosen.push(best.excerpt);
        }
        chosen
    }
}

/// One for each sentence, line or row of the passage at this rank.
fn candidates(
    rank: usize,
    passage: &Evidence,
    sought: &Sought,
    analyzer: &mut Analyzer,
) -> Vec<Candidate> {
    let Evidence { text, headings, .. } = passage;
    let lead = passage.lead as usize;
    let tokens = analyzer.tokens(text);
    let within = |range: &Range<usize>| {
        let position = |at: usize| tokens.partition_point(|token| token.range.start < at);
        &tokens[position(range.start)..position(range.end)]
    };
    let has = |range: &Range<usize>, term: Term| within(range).iter().any(|t| t.term == term);
    let section = analyzer.terms(headings.last().map_or("", String::as_str));
    let units = passage.units();

    let candidate = |at: usize| {
        let is_row = is_row(passage, units[at].start);
        let whole = if is_row { units[at].clone() } else { filled_out(passage, &units, at) };
        let range = if is_row || passage.has_code(&whole) {
            whole.clone()
        } else {
            trimmed(&whole, within(&whole), sought)
        };
        let around = units[at.saturating_sub(1)].start..units[(at + 1).min(units.len() - 1)].end;
        let credit = |&(term, _): &(Term, f32)| match () {
            () if has(&range, term) => 1.0,
            () if has(&(0..lead), term) || section.contains(&term) => ABOVE,
            () if !is_row && has(&around, term) => BESIDE,
            () if has(&(0..text.len()), term) => ELSEWHERE,
            () => 0.0,
        };
        let is_title = range.end <= lead && lead < text.len();
        // A line that was filled out with the words sought yields to the sentence that has them.
        let has_own = sought.terms.iter().any(|&(term, _)| has(&units[at], term));
        let standing = match (is_title, has_own) {
            (true, _) => 0.5,
            (_, true) => 1.0,
            _ => 0.8,
        };
        let worth = sought.news(text, within(&range)) * standing;
        let cut = [range.start > whole.start, range.end < whole.end];
        Candidate {
            is_row,
            credits: sought.terms.iter().map(credit).collect(),
            worth: worth / (1.0 + 0.15 * rank as f32),
            excerpt: Excerpt { passage: rank, range, cut },
        }
    };
    (0..units.len()).map(candidate).collect()
}

/// A label, heading or question leaves its point to the lines after it, or else to those before.
fn filled_out(passage: &Evidence, units: &[Range<usize>], at: usize) -> Range<usize> {
    let is_fragment = |range: &Range<usize>| {
        let text = &passage.text[range.clone()];
        let (words, ends) = (length_in_words(text), text.ends_with(['.', '!', '。', '”', '"']));
        let is_open = text.ends_with([':', '?']) || words < if ends { 3 } else { FRAGMENT_WORDS };
        is_open && !passage.has_code(range)
    };
    let mut range = units[at].clone();
    let mut after = units[at + 1..].iter().take_while(|next| !is_row(passage, next.start));
    while let (true, Some(next)) = (is_fragment(&range), after.next()) {
        range.end = next.end;
    }
    let mut before = units[..at].iter().rev().take_while(|last| !passage.has_code(last));
    while let (true, Some(previous)) = (is_fragment(&range), before.next()) {
        range.start = previous.start;
    }
    range
}

/// The part of a long sentence that has most of what is sought, as near its middle as can be.
fn trimmed(whole: &Range<usize>, tokens: &[Token], sought: &Sought) -> Range<usize> {
    // A cut that saves only a few words is not worth its ellipsis.
    if tokens.len() <= LONGEST_TERMS * 5 / 4 {
        return whole.clone();
    }
    let held = |run: &[Token]| {
        let has = |&&(term, _): &&(Term, f32)| run.iter().any(|token| token.term == term);
        sought.terms.iter().filter(has).map(|&(_, weight)| weight).sum::<f32>()
    };
    let scores = tokens.windows(LONGEST_TERMS).map(held).collect_vec();
    let most = scores.iter().copied().fold(0.0, f32::max);
    let first = scores.iter().position(|&score| score == most).unwrap_or(0);
    let ties = scores[first..].iter().take_while(|&&score| score == most).count();
    let start = if first == 0 { 0 } else { first + ties / 2 };
    let end = start + LONGEST_TERMS;
    let from = if start == 0 { whole.start } else { tokens[start].range.start };
    let to = if end == tokens.len() { whole.end } else { tokens[end - 1].range.end };
    from..to
}

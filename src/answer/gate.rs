//! Decides whether a first pass is good enough, or System 2 should run.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use serde::Serialize;
use tsify::Tsify;

use super::check::rounds;
use super::{Reply, markers, regex};
use crate::score::Question;
use crate::select::{Evidence, Trigger};
use crate::text::quantity::{Quantity, Value, lex, quantities};
use crate::text::{Analyzer, Sense, Senses, fold};

/// Below this share of the budget, too little flow reached evidence.
const MIN_SATURATION: f32 = 0.6;
/// Below this share of pairs, the workers contradict each other too much.
const MIN_CONSISTENCY: f32 = 0.65;

/// What the gate watches.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Gate {
    /// The share of the flow's budget that reached evidence.
    pub saturation: f32,
    /// Whether a model or the reader found a whole answer in the passages, if either can tell.
    pub supported: Option<bool>,
    /// The share of pairs of workers that do not contradict each other, if there were workers.
    pub consistency: Option<f32>,
    /// What the model said was missing.
    pub missing: Option<String>,
}

impl Gate {
    /// Why System 2 should run, the most telling reason first. Empty if it should not.
    pub fn triggers(&self) -> Vec<Trigger> {
        let fired = [
            (Trigger::Unsupported, self.supported == Some(false)),
            (Trigger::Inconsistent, self.consistency.is_some_and(|share| share < MIN_CONSISTENCY)),
            (Trigger::LowSaturation, self.saturation < MIN_SATURATION),
        ];
        fired.into_iter().filter_map(|(trigger, fired)| fired.then_some(trigger)).collect()
    }
}

/// What one worker made of its chain.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub(super) chain: Vec<Evidence>,
    /// Its answer in a few words, if its passages gave one.
    answer: Option<String>,
    /// What it wrote, for the synthesiser.
    pub(super) report: String,
    pub missing: Option<String>,
}

impl Finding {
    /// Reads a worker's reply. Of one that follows no format, the first line is the answer.
    pub fn parse(raw: &str, chain: &[Evidence]) -> Self {
        static ANSWER: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?im)^[ *_-]*answer[*_]*:[\s*_]*(.*)$"));
        let Reply { text, not_found, missing } = Reply::parse(raw);
        let labelled =
            ANSWER.captures(&text).and_then(|line| line.get(1)).map(|line| line.as_str());
        let answer = markers::strip(labelled.or(text.lines().next()).unwrap_or_default());
        let is_answer = !not_found && !Reply::parse(&answer).not_found;
        let answer = is_answer.then(|| answer.trim().to_owned());
        Self { chain: chain.to_vec(), answer, report: text, missing }
    }

    /// Whether its passages gave an answer, or part of one.
    pub fn is_supported(&self) -> bool {
        self.answer.is_some()
    }

    /// Whether the worker read just these passages.
    pub fn is_of(&self, chain: &[Evidence]) -> bool {
        chain.len() == self.chain.len() && chain.iter().all(|passage| passage.is_among(&self.chain))
    }
}

/// The share of pairs of supported findings that do not conflict; 1 if there is no pair.
pub fn consistency(question: &Question, findings: &[Finding]) -> f32 {
    let answers = findings.iter().filter_map(|finding| finding.answer.as_deref()).collect_vec();
    let pairs = answers.iter().array_combinations();
    let agreeing = pairs.clone().filter(|[a, b]| !conflict(question, a, b)).count();
    if answers.len() < 2 { 1.0 } else { agreeing as f32 / pairs.count() as f32 }
}

/// Two answers conflict if they say yes and no, or give different values for the same thing.
/// Answers about different things, such as two years, complement each other.
fn conflict(question: &Question, left: &str, right: &str) -> bool {
    /// A longer answer is a description, and two of those seldom exclude each other.
    const NAME_TERMS: usize = 3;
    if let (Some(left), Some(right)) = (polarity(left), polarity(right)) {
        return left != right;
    }
    let (question, language) = (&question.text, question.language);
    let mut analyzer = Analyzer::new(language);
    let asked = analyzer.terms(question);
    let [(left_topic, left_new), (right_topic, right_new)] = [left, right].map(|answer| {
        analyzer.terms(answer).into_iter().partition::<Vec<_>, _>(|term| asked.contains(term))
    });
    let has_own = |one: &[_], other: &[_]| one.iter().any(|term| !other.contains(term));
    if has_own(&left_topic, &right_topic) && has_own(&right_topic, &left_topic) {
        return false;
    }
    let values =
        |text| quantities(&lex(text, language)).into_iter().map(|Quantity { value, .. }| value);
    let asked = values(question).collect_vec();
    let [left_values, right_values] = [left, right]
        .map(|answer| values(answer).filter(|value| !asked.contains(value)).collect_vec());
    let same = |(a, b): (&Value, &Value)| a == b || restates(a, b) || restates(b, a);
    match (left_values.is_empty(), right_values.is_empty()) {
        (false, false) => !left_values.iter().cartesian_product(&right_values).any(same),
        (true, true) => {
            [&left_new, &right_new].iter().all(|terms| (1..=NAME_TERMS).contains(&terms.len()))
                && !left_new.iter().any(|term| right_new.contains(term))
        }
        _ => false,
    }
}

/// Whether one amount is another, rounded. A worker may leave a table's scale out.
fn restates(one: &Value, other: &Value) -> bool {
    let (Value::Amount(one), Value::Amount(other)) = (one, other) else { return false };
    let powers = other.scale.map_or(vec![0, 3, 6], |scale| vec![scale]);
    let rescaled = |power: i32| other.number * 10_f64.powi(power - one.scale.unwrap_or(0));
    powers.into_iter().any(|power| rounds(one, rescaled(power)))
}

/// Whether an answer opens with yes or with no.
fn polarity(answer: &str) -> Option<bool> {
    let opening = fold(answer.split([',', '.', ';', ':', '!', '、', '，', '。']).next()?.trim());
    let senses = Senses::in_any_language(&opening);
    senses.has_any(&[Sense::Yes, Sense::No]).then(|| senses.has(Sense::Yes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(question: &str, replies: &[&str]) -> f32 {
        let findings = replies.iter().map(|raw| Finding::parse(raw, &[])).collect_vec();
        consistency(&Question::read(question, Default::default()), &findings)
    }

    #[test]
    fn different_values_for_one_thing_conflict() {
        assert_eq!(
            share("Sales in 2024?", &["ANSWER: 480 in 2024", "**Answer:** 510 in 2024"]),
            0.0
        );
        assert_eq!(share("Who signed?", &["ANSWER: the treasurer", "The auditor."]), 0.0);
        assert_eq!(share("Did sales rise?", &["Yes, by 5.", "No, sales fell by 5."]), 0.0);
        assert_eq!(share("How many?", &["12", "12 mills", "31"]), 1.0 / 3.0);
    }

    #[test]
    fn restated_empty_and_complementary_answers_do_not() {
        assert_eq!(share("Sales?", &["ANSWER: $1.2 billion", "ANSWER: 1,234 million [1]"]), 1.0);
        assert_eq!(share("Sales?", &["480", "NOT FOUND: page 7", "ANSWER: NOT FOUND"]), 1.0);
        assert_eq!(share("Sales in 2023 and 2024?", &["420 in 2023", "480 in 2024"]), 1.0);
    }

    #[test]
    fn each_signal_fires_its_own_trigger() {
        let fine = Gate { saturation: 1.0, supported: Some(true), ..Gate::default() };
        assert_eq!(fine.triggers(), []);
        assert_eq!(Gate { saturation: 0.1, ..fine.clone() }.triggers(), [Trigger::LowSaturation]);
        assert_eq!(
            Gate { consistency: Some(0.5), ..fine.clone() }.triggers(),
            [Trigger::Inconsistent]
        );
        assert_eq!(Gate { supported: Some(false), ..fine }.triggers(), [Trigger::Unsupported]);
    }
}

//! A quantity of a reply, with all that it is judged by.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::Case;
use super::agreement::Stated;
use super::facts::{Fact, Facts};
use super::mention::{Mention, Sentence};
use super::statements::Statement;
use crate::answer::regex;
use crate::text::quantity::Amount;

/// What all the quantities of a reply share.
pub struct Setting<'a> {
    pub question: &'a Sentence,
    /// The facts of each passage that was sent.
    pub facts: &'a [Facts],
    pub case: &'a Case<'a>,
    /// Every year that the question or the reply names.
    pub named_years: Vec<u32>,
}

/// A quantity of a reply.
pub struct Claimed<'a> {
    pub setting: &'a Setting<'a>,
    pub statement: &'a Statement,
    /// The position of its statement in the reply, and its own in that.
    pub place: (usize, usize),
    pub mention: &'a Mention,
    /// The passages that it cites.
    pub sources: &'a [usize],
    /// Whether a calculation that the reply writes out has it as an operand, or as its result.
    pub is_operand: bool,
    pub is_result: bool,
}

impl<'a> Claimed<'a> {
    /// Every quantity of a reply, in order.
    pub fn all(setting: &'a Setting<'a>, statements: &'a [Statement]) -> Vec<Self> {
        let mut all = Vec::new();
        for (position, statement) in statements.iter().enumerate() {
            let operands =
                statement.workings.iter().flat_map(|own| own.expression.leaves()).collect_vec();
            all.extend(statement.sentence.mentions.iter().enumerate().map(|(at, mention)| Self {
                setting,
                statement,
                place: (position, at),
                mention,
                sources: &setting.case.claims[statement.claim].sources,
                is_operand: operands.contains(&at),
                is_result: statement.workings.iter().any(|working| working.result == Some(at)),
            }));
        }
        all
    }

    pub fn sentence(&self) -> &'a Sentence {
        &self.statement.sentence
    }

    /// The facts of each passage that it cites.
    pub fn cited(&self) -> impl Iterator<Item = &'a Facts> + Clone + use<'a> {
        let facts = self.setting.facts;
        self.sources.iter().map(move |&at| &facts[at])
    }

    pub fn facts(&self) -> impl Iterator<Item = &'a Fact> + Clone + use<'a> {
        self.cited().flat_map(|facts| &facts.amounts)
    }

    /// An amount as its place in the reply states it.
    pub fn stated(&self, amount: Amount) -> Stated<'a> {
        let is_copy = self.is_operand || self.is_result;
        let is_count = self.mention.noun.is_some() && !is_copy;
        Stated { amount, powers: &self.statement.powers, is_copy, is_count }
    }

    /// It as the reply writes it, without TeX.
    pub fn text(&self) -> String {
        static MARKUP: LazyLock<Regex> = LazyLock::new(|| regex(r"\\[A-Za-z]*|[{}]"));
        let text = &self.statement.text[self.mention.quantity.range.clone()];
        MARKUP.replace_all(&text.replace(r"\,", " "), "").into_owned()
    }
}

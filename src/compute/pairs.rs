//! What the reader's models are asked, and what they say. Every host passes these along.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// One of the reader's models.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Says how well a text fits a question. It is quick, and reads many.
    Judge,
    /// Points at the words that answer, or at none. It costs four times as much for each token.
    Point,
    /// The judge of every other language, and of one against another. It costs twice as much.
    MultilingualJudge,
}

/// A text to be read for a question.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct Pair {
    /// What is asked.
    pub question: String,
    /// What may answer it. Of a long text, only the start is read.
    pub text: String,
}

impl Pair {
    /// About how many tokens a model reads of it. No tokenizer is at hand where budgets are kept.
    pub(crate) fn tokens(&self) -> usize {
        let twentieths = |c: char| match c {
            '\u{E00}'..='\u{EFF}' => 1,
            '\u{3040}'..='\u{D7AF}' => 11,
            _ => 0,
        };
        let pieces = |text: &str| {
            let unspaced = text.chars().map(twentieths).sum::<usize>() / 20;
            text.split(|c: char| !c.is_alphanumeric()).count() + text.len() / 32 + unspaced
        };
        (pieces(&self.question) + pieces(&self.text) + 3).min(Self::MOST_TOKENS)
    }

    /// The most tokens that are read of one.
    pub(crate) const MOST_TOKENS: usize = 256;
}

/// What a model made of a [`Pair`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Reading {
    /// The log-odds that the text answers the question.
    pub odds: f32,
    /// If it does, the chance that these are the words.
    pub sharpness: f32,
    /// The byte of the text at which the answer starts. The judge leaves it at zero.
    pub start: usize,
    /// The byte at which it ends, likewise.
    pub end: usize,
}

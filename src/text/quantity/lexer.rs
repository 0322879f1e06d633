//! Text as numbers, words and signs. TeX reads as the plain text that it sets.

use std::ops::Range;

use itertools::Itertools;

use super::digits::{self, GROUPING, Number};
use crate::text::lexicon::longest_opening;
use crate::text::words::{digit, is_mark};
use crate::text::{Language, Sense, Senses, fold, is_unspaced};

/// The signs of the currencies, in the order of [`Sense::Currency`].
pub const CURRENCY_SIGNS: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// A number, a word or one sign.
#[derive(Debug, Clone, PartialEq)]
pub struct Lexeme {
    /// Its bytes.
    pub range: Range<usize>,
    pub shape: Shape,
    /// A word folded, or a number's digits, points and commas.
    pub folded: String,
    pub senses: Senses,
    pub has_capital: bool,
    /// Whether it follows the lexeme before it without a space.
    pub is_attached: bool,
    /// That of its text.
    pub language: Language,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// Digits, with their value if they have one.
    Digits(Option<Number>),
    Word,
    /// Anything else. Dashes are `-`, and TeX's operators the characters that they set.
    Sign(char),
    /// TeX's `\frac`.
    Fraction,
}

impl Lexeme {
    pub fn is(&self, sign: char) -> bool {
        self.shape == Shape::Sign(sign)
    }

    /// The currency that it is the sign or name of.
    pub fn currency(&self) -> Option<u32> {
        let sign = CURRENCY_SIGNS.iter().position(|&sign| self.is(sign));
        sign.map(|rank| rank as u32).or(self.senses.rank(Sense::Currency))
    }

    /// The power of ten that it names.
    pub(super) fn power(&self) -> Option<i32> {
        let western = self.senses.rank(Sense::Scale).map(|rank| (3 * rank).max(2));
        let indian = self.senses.rank(Sense::IndianScale).map(|rank| 5 + 2 * rank);
        let eastern = self.senses.rank(Sense::Myriad).map(|rank| 4 + 4 * rank);
        western.or(indian).or(eastern).map(|power| power as i32)
    }

    /// Whether it makes an amount of the digits before it.
    pub(super) fn is_unit(&self) -> bool {
        let is_scale = self.power().is_some() && self.folded.len() > 1;
        self.is('%') || is_scale || self.senses.has_any(&[Sense::Percent, Sense::Currency])
    }

    /// The value of digits without separators.
    pub(super) fn integer(&self) -> Option<u32> {
        self.folded.parse().ok()
    }
}

pub fn lex(text: &str, language: Language) -> Vec<Lexeme> {
    let mut lexer = Lexer { text, language, at: 0, braces: Vec::new() };
    let (mut lexemes, mut is_attached) = (Vec::new(), false);
    while let Some(first) = lexer.rest().chars().next() {
        let start = lexer.at;
        let Some((shape, folded)) = lexer.next(first) else {
            is_attached &= !first.is_whitespace();
            continue;
        };
        let (range, senses) = (start..lexer.at, Senses::default());
        let has_capital = text[range.clone()].contains(char::is_uppercase);
        lexemes.push(Lexeme { range, shape, folded, senses, has_capital, is_attached, language });
        is_attached = true;
    }

    let folded = lexemes.iter().map(|lexeme| lexeme.folded.as_str()).collect_vec();
    let senses = language.senses_of_each(&folded);
    for (lexeme, senses) in lexemes.iter_mut().zip(senses) {
        // An answer in another language often keeps the document's "million".
        let borrowed = || Some(Language::English.senses(&lexeme.folded));
        let borrowed = borrowed().filter(|english| senses.is_empty() && english.has(Sense::Scale));
        lexeme.senses = borrowed.unwrap_or(senses);
    }
    lexemes
}

struct Lexer<'a> {
    text: &'a str,
    language: Language,
    at: usize,
    /// For each open brace, whether it groups, and does not just hold the text of a command.
    braces: Vec<bool>,
}

fn is_digit(c: char) -> bool {
    digit(c).is_some_and(|ascii| ascii.is_ascii_digit())
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !holds(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Reads on from `first`. Space and markup give nothing.
    fn next(&mut self, first: char) -> Option<(Shape, String)> {
        let opens_decimals = first == '.'
            && self.rest()[1..].starts_with(is_digit)
            && !self.text[..self.at].ends_with(|c: char| c.is_alphanumeric() || c == '.');
        if is_digit(first) || opens_decimals {
            let spelling = self.digits();
            return Some((Shape::Digits(digits::read(&spelling, self.language)), spelling));
        }
        let is_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
        // A currency's code may have the scale joined to it, as in `USDm`.
        let is_code = |code: &&str| {
            code.bytes().all(|byte| byte.is_ascii_uppercase())
                && self.language.senses(&fold(code)).has(Sense::Currency)
        };
        if let Some(code) = self.rest().get(..3).filter(is_code) {
            let after = &self.rest()[3..];
            if !after.starts_with(|c: char| c.is_uppercase() && c != 'M') {
                self.at += 3;
                return Some((Shape::Word, fold(code)));
            }
        }
        if is_letter(first) {
            let word = self.take_while(|c| is_letter(c) || (is_mark(c) && !is_digit(c)));
            return Some((Shape::Word, fold(word)));
        }
        // Only the words that rules know matter here, and a dictionary would join them to others.
        if let Some(length) = longest_opening(self.rest()) {
            let word = &self.rest()[..length];
            self.at += length;
            return Some((Shape::Word, word.to_owned()));
        }
        self.at += first.len_utf8();
        let sign = match first {
            '\\' => return self.command(),
            '{' => {
                self.braces.push(true);
                '('
            }
            '}' => self.braces.pop().filter(|&groups| groups).map(|_| ')')?,
            '−' | '–' | '‑' => '-',
            '％' | '٪' => '%',
            '（' => '(',
            '）' => ')',
            '\n' | '\t' => first,
            _ if first.is_whitespace() => return None,
            _ if is_unspaced(first) || first == '§' => return Some((Shape::Word, first.into())),
            _ => first,
        };
        Some((Shape::Sign(sign), String::new()))
    }

    fn digits(&mut self) -> String {
        let mut spelling = fold(self.take_while(is_digit));
        let mut is_grouped = false;
        loop {
            let rest = self.rest();
            let mark =
                ["{,}", ",", ".", "٬", "٫", "．"].into_iter().find(|mark| rest.starts_with(mark));
            let space = ["\\,", "\\ "].into_iter().find_map(|space| rest.strip_prefix(space));
            let group = space.or(rest.strip_prefix(GROUPING)).filter(|after| {
                after.chars().take_while(|&c| is_digit(c)).count() == 3
                    && !after.trim_start_matches(is_digit).starts_with(char::is_alphabetic)
                    && !spelling.contains(['.', ','])
                    && (is_grouped || spelling.len() <= 3)
            });
            match (mark.filter(|mark| rest[mark.len()..].starts_with(is_digit)), group) {
                (Some(mark), _) => {
                    spelling += &fold(mark.trim_matches(['{', '}']));
                    self.at += mark.len();
                }
                (_, Some(after)) => (self.at, is_grouped) = (self.text.len() - after.len(), true),
                _ => return spelling,
            }
            spelling += &fold(self.take_while(is_digit));
        }
    }

    /// What follows a backslash.
    fn command(&mut self) -> Option<(Shape, String)> {
        let sign = match self.take_while(|c| c.is_ascii_alphabetic()) {
            "frac" | "dfrac" | "tfrac" => return Some((Shape::Fraction, String::new())),
            "times" | "cdot" => '×',
            "div" => '÷',
            "approx" | "simeq" => '≈',
            "sqrt" => '√',
            "" if self.rest().starts_with(['%', '$']) => {
                return self.next(self.rest().chars().next()?);
            }
            "" => {
                self.at += self.rest().chars().next().map_or(0, char::len_utf8);
                return None;
            }
            _ => {
                if self.rest().starts_with('{') {
                    self.at += 1;
                    self.braces.push(false);
                }
                return None;
            }
        };
        Some((Shape::Sign(sign), String::new()))
    }
}

//! The arithmetic that a sentence writes out, as expressions over its amounts.

use std::ops::Range;

use super::mention::Sentence;
use crate::text::Sense;
use crate::text::quantity::{Lexeme, Shape, year_of};

/// Brackets are followed no deeper than this, and no expression has more pieces.
const DEEPEST: usize = 16;
const LONGEST: usize = 200;
const LONGEST_NOUN: usize = 3;

/// From the loosest to the one that binds most tightly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
}

/// A calculation. Its leaves are positions among a sentence's mentions.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Amount(usize),
    Negated(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

/// A calculation that a sentence writes out.
#[derive(Debug, Clone, PartialEq)]
pub struct Working {
    pub expression: Expression,
    /// The mention that it is said to equal.
    pub result: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Piece {
    Amount(usize),
    Operator(Operator),
    Open,
    Close,
    Fraction,
    Equals,
    Other,
}

impl Expression {
    /// The mentions that it calculates with, in order.
    pub fn leaves(&self) -> Vec<usize> {
        match self {
            Self::Amount(mention) => vec![*mention],
            Self::Negated(inner) => inner.leaves(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
        }
    }
}

pub fn operator(lexeme: &Lexeme) -> Option<Operator> {
    use Operator::*;
    Some(match lexeme.shape {
        Shape::Sign('+') => Plus,
        Shape::Sign('-') => Minus,
        Shape::Sign('×' | '*' | '·' | '⋅' | '∗') => Times,
        Shape::Sign('/' | '÷' | '⁄') => Over,
        Shape::Sign('^') => Power,
        _ if lexeme.senses.has(Sense::Times) => Times,
        _ => [Plus, Minus, Times, Over][lexeme.senses.rank(Sense::Operator)? as usize],
    })
}

/// The calculations of a sentence, in order.
pub fn workings(sentence: &Sentence) -> Vec<Working> {
    let pieces = pieces(sentence);
    let (mut found, mut start) = (Vec::new(), 0);
    while start < pieces.len() {
        let mut parser = Parser { pieces: &pieces[..pieces.len().min(start + LONGEST)], at: start };
        let Some(expression @ Expression::Binary(..)) = parser.sum(0) else {
            start += 1;
            continue;
        };
        // One that goes on from words, as in "income / 5 × 100", has no value of its own.
        let is_whole = !matches!(pieces[..start].last(), Some(Piece::Operator(_)));
        let result = match pieces[parser.at..] {
            [_, _, Piece::Operator(_), Piece::Amount(_) | Piece::Open, ..] => None,
            [Piece::Equals, Piece::Amount(result), ..] if is_whole => Some(result),
            _ => None,
        };
        found.push(Working { expression, result });
        start = parser.at;
    }
    found
}

fn pieces(Sentence { lexemes, mentions, .. }: &Sentence) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut mentions = mentions.iter().enumerate().peekable();
    let mut at = 0;
    while let Some(lexeme) = lexemes.get(at) {
        let own = mentions.next_if(|(_, mention)| mention.quantity.lexemes.start == at);
        let Range { end, .. } = own.map_or(at..at + 1, |(_, own)| own.quantity.lexemes.clone());
        let piece = match (own, lexeme.shape) {
            (Some((position, mention)), _) if mention.amount().is_some() => Piece::Amount(position),
            // The years of an exponent such as 1 / (2021 − 2018).
            (Some((position, _)), _) if is_span(lexemes, at) || is_summand(lexemes, at) => {
                Piece::Amount(position)
            }
            (Some(_), _) => Piece::Other,
            (_, Shape::Sign('(' | '[')) => Piece::Open,
            (_, Shape::Sign(')' | ']')) => Piece::Close,
            (_, Shape::Sign('=' | '≈')) => Piece::Equals,
            (_, Shape::Fraction) => Piece::Fraction,
            _ => operator(lexeme).map_or(Piece::Other, Piece::Operator),
        };
        // The words of "divided by" are one operator, and "(2021)" only labels an amount.
        let is_repeat =
            lexeme.shape == Shape::Word && own.is_none() && pieces.last() == Some(&piece);
        let is_hedge = own.is_none() && (lexeme.is('~') || lexeme.senses.has(Sense::About));
        pieces.extend((!is_repeat && !is_hedge).then_some(piece));
        if let [.., Piece::Amount(_), Piece::Open, Piece::Other, Piece::Close] = pieces[..] {
            pieces.truncate(pieces.len() - 3);
        }
        at = end + if own.is_some() { counted_words(&lexemes[end..]) } else { 0 };
    }
    pieces
}

/// How many words only say what an operand counts, as in "12 new boats × 3".
fn counted_words(following: &[Lexeme]) -> usize {
    let is_plain = |word: &&Lexeme| {
        word.shape == Shape::Word
            && !word.senses.has_any(&[Sense::Function, Sense::Operator, Sense::Times])
    };
    let count = following.iter().take(LONGEST_NOUN).take_while(is_plain).count();
    let is_operator = |sign: &Lexeme| {
        sign.shape != Shape::Word && !sign.is_attached && !sign.is('-') && operator(sign).is_some()
    };
    if following.get(count).is_some_and(is_operator) { count } else { 0 }
}

/// Whether the lexeme at `at` is one of two years with a minus between them, in brackets.
fn is_span(lexemes: &[Lexeme], at: usize) -> bool {
    [1, 3].into_iter().filter_map(|back| lexemes.get(at.checked_sub(back)?..)).any(|run| {
        let is_year = |lexeme: &Lexeme| year_of(&lexeme.folded).is_some();
        matches!(run, [open, a, minus, b, close, ..]
            if open.is('(') && is_year(a) && minus.is('-') && is_year(b) && close.is(')') && at > 3)
    })
}

/// Whether the lexeme at `at` only looks like a year, since something is added to it or it to something.
fn is_summand(lexemes: &[Lexeme], at: usize) -> bool {
    let mut beside = lexemes[..at].last().into_iter().chain(lexemes.get(at + 1));
    year_of(&lexemes[at].folded).is_some()
        && beside.any(|sign| sign.is('+') || sign.is('×') || sign.is('÷'))
}

struct Parser<'a> {
    pieces: &'a [Piece],
    at: usize,
}

impl Parser<'_> {
    fn take(&mut self, piece: Piece) -> Option<()> {
        (self.pieces.get(self.at) == Some(&piece)).then(|| self.at += 1)
    }

    /// As many operands as follow each other with these operators between them.
    fn chain(
        &mut self,
        operators: &[Operator],
        mut operand: impl FnMut(&mut Self) -> Option<Expression>,
    ) -> Option<Expression> {
        let mut left = operand(self)?;
        while let Some(&Piece::Operator(operator)) = self.pieces.get(self.at)
            && operators.contains(&operator)
        {
            let before = self.at;
            self.at += 1;
            let Some(right) = operand(self) else {
                self.at = before;
                break;
            };
            left = Expression::Binary(operator, Box::new([left, right]));
        }
        Some(left)
    }

    fn sum(&mut self, depth: usize) -> Option<Expression> {
        self.chain(&[Operator::Plus, Operator::Minus], |parser| {
            parser.chain(&[Operator::Times, Operator::Over], |parser| {
                parser.chain(&[Operator::Power], |parser| parser.operand(depth))
            })
        })
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        let piece = *self.pieces.get(self.at).filter(|_| depth < DEEPEST)?;
        self.at += 1;
        match piece {
            Piece::Amount(mention) => Some(Expression::Amount(mention)),
            Piece::Open => self.sum(depth + 1).filter(|_| self.take(Piece::Close).is_some()),
            Piece::Operator(Operator::Minus) if depth > 0 => {
                Some(Expression::Negated(Box::new(self.operand(depth + 1)?)))
            }
            Piece::Fraction => {
                let sides = [self.operand(depth + 1)?, self.operand(depth + 1)?];
                Some(Expression::Binary(Operator::Over, Box::new(sides)))
            }
            _ => None,
        }
    }
}

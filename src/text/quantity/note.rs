//! What a table says of all its numbers at once: "in thousands, except per share".

use std::ops::Range;

use super::{Lexeme, Shape, Unit, lex};
use crate::text::{Language, Sense, Senses};

/// A text with more lexemes than this is no note, though it may end in one.
const LONGEST_BARE: usize = 4;

/// The scale and unit that a title, header or label gives to numbers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitNote {
    /// Its bytes.
    pub range: Range<usize>,
    /// The powers of ten that it names, the main one first.
    pub scales: Vec<i32>,
    pub unit: Option<Unit>,
    /// The bytes that say what it does not hold for, or holds for in another way.
    pub exceptions: Option<Range<usize>>,
}

impl UnitNote {
    /// The last note in a text, in any language.
    pub fn find(text: &str) -> Option<Self> {
        let mut lexemes = lex(text, Language::English);
        for lexeme in lexemes.iter_mut().filter(|lexeme| lexeme.senses.is_empty()) {
            lexeme.senses = Senses::in_any_language(&lexeme.folded);
        }
        let own = (0..lexemes.len()).rev().find_map(|at| extent(&lexemes, at))?;
        let inside = &lexemes[own.clone()];
        let bytes = |part: &[Lexeme]| Some(part.first()?.range.start..part.last()?.range.end);

        let scaled: Vec<(usize, i32)> =
            own.clone().filter_map(|at| Some((at - own.start, power(&lexemes, at)?))).collect();
        let except = inside.iter().position(|word| word.senses.has(Sense::Except));
        let main_end = except.or(scaled.get(1).map(|_| scaled[0].0 + 1)).unwrap_or(inside.len());
        let (main, rest) = inside.split_at(main_end);
        let percent = main.iter().any(is_percent) && scaled.is_empty();
        let measure = || main.iter().find_map(|word| word.senses.rank(Sense::Measure));
        Some(Self {
            range: bytes(inside)?,
            scales: scaled.into_iter().map(|(_, power)| power).collect(),
            unit: (main.iter().find_map(Lexeme::currency).map(Unit::Currency))
                .or(percent.then_some(Unit::Percent))
                .or_else(|| measure().map(Unit::Measure)),
            exceptions: bytes(rest),
        })
    }
}

fn is_percent(lexeme: &Lexeme) -> bool {
    lexeme.is('%') || lexeme.senses.has(Sense::Percent)
}

fn follows_number(lexemes: &[Lexeme], at: usize) -> bool {
    lexemes[..at].last().is_some_and(|before| match before.shape {
        Shape::Digits(_) => super::year_of(&before.folded).is_none(),
        _ => before.senses.has_any(&[Sense::Cardinal, Sense::Tens, Sense::Indefinite, Sense::Per]),
    })
}

/// The scale that a lexeme names for other numbers: "millions", `$m` or `'000`, but not "5 million".
fn power(lexemes: &[Lexeme], at: usize) -> Option<i32> {
    let lexeme = &lexemes[at];
    let mut beside = [at.checked_sub(1), Some(at + 1)].into_iter().flatten();
    let is_priced = beside.any(|at| lexemes.get(at).and_then(Lexeme::currency).is_some());
    let named = lexeme.power().filter(|&power| power > 2);
    let named = named.filter(|_| lexeme.folded.len() > 2 || lexeme.folded == "bn" || is_priced);
    let power = named.or((lexeme.folded == "000").then_some(3));
    power.filter(|_| !follows_number(lexemes, at))
}

/// The lexemes of the note that the one at `at` is the heart of, if it is.
fn extent(lexemes: &[Lexeme], at: usize) -> Option<Range<usize>> {
    let is_scale = power(lexemes, at).is_some();
    let is_unit = is_percent(&lexemes[at])
        || lexemes[at].currency().is_some()
        || lexemes[at].senses.has(Sense::Measure);
    let is_amount = follows_number(lexemes, at)
        || lexemes.get(at + 1).is_some_and(|next| matches!(next.shape, Shape::Digits(_)));
    if !is_scale && (!is_unit || is_amount) {
        return None;
    }
    let is_bracket = |lexeme: &Lexeme| lexeme.is('(') || lexeme.is(')');
    let open = lexemes[..at].iter().rposition(is_bracket).filter(|&open| lexemes[open].is('('));
    let stop = lexemes[at..].iter().position(|l| is_bracket(l) || l.is(':') || l.is('\n'));
    let end =
        stop.map_or(lexemes.len(), |stop| at + stop + usize::from(lexemes[at + stop].is(')')));
    let introduced = |word: &Lexeme| {
        word.folded == "in" || word.is('\'') || word.is('’') || word.currency().is_some()
    };
    let start = at - lexemes[..at].iter().rev().take_while(|word| introduced(word)).count();
    match open {
        // Brackets that only happen to hold a unit, as in "(over ten years)", are no note.
        Some(open) => (is_scale || start <= open + 1).then_some(open..end),
        None if !is_scale => None,
        None if at <= LONGEST_BARE && lexemes[..at].iter().all(is_about_units) => Some(0..end),
        None => (start < at || end <= at + 2).then_some(start..end),
    }
}

/// Whether a lexeme may open a note, as in "Amounts in US$ millions".
fn is_about_units(lexeme: &Lexeme) -> bool {
    lexeme.currency().is_some()
        || lexeme.folded.len() <= 3
        || lexeme.senses.has_any(&[Sense::Quantity, Sense::Figure])
}

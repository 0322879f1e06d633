//! The words of a page with the way that each runs, to be laid invisibly over its picture.

use std::ops::Add;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use super::Token;
use crate::document::{BlockKind, Link, Page, Rect};
use crate::text::{is_right_to_left, is_unspaced};

/// The width of a space that leads to no word beside it, as a share of the line's height.
const LOOSE_SPACE: f32 = 0.25;
/// A word of fewer letters may be taller than it is long.
const LONG_WORD: usize = 4;

/// What can be pointed at on a page.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TextLayer {
    /// The words of each block. A [`Caret`](super::Caret) counts through all of them.
    pub blocks: Vec<Vec<PrintedWord>>,
    /// The clickable areas.
    pub links: Vec<Link>,
}

/// A word as it stands on its page.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PrintedWord {
    /// Its characters.
    pub text: String,
    /// Its box.
    pub rect: Rect,
    /// How many quarter turns clockwise it is printed at.
    pub turns: u8,
    /// Whether the text goes on to its left, once it is upright.
    pub leftward: bool,
    /// The width of the space after it, in points. Zero if there is none.
    pub space: f32,
    /// Whether it ends its block, a table's row or a line of code.
    pub ends_line: bool,
}

impl TextLayer {
    /// That of a page.
    pub fn of(page: &Page) -> Self {
        let tokens = Token::all(page).collect_vec();
        let usual = Bearing::of_all(&tokens);
        let block = |own: &[Token]| {
            let bearing = Bearing::of_all(own).or(usual);
            own.iter().map(|&token| printed(token, Bearing::of(token).turns(bearing))).collect()
        };
        let blocks = tokens.chunk_by(|_, next| next.at > 0).map(block);
        Self { blocks: blocks.collect(), links: page.links.clone() }
    }
}

fn printed(token: Token, turns: u8) -> PrintedWord {
    let (text, rect) = (token.text(), token.word().rect);
    let lead = token.next().map(Token::lead);
    let ends_line = lead.is_none_or(|lead| lead.contains('\n'));
    let beside = token.next().and_then(|next| gap(rect, next.word().rect, turns));
    let space = match beside {
        _ if ends_line || lead == Some("") => 0.0,
        Some(gap) => gap.abs(),
        None => LOOSE_SPACE * upright(rect, turns).height(),
    };
    let leftward = beside.map_or(text.contains(is_right_to_left), f32::is_sign_negative);
    PrintedWord { text: text.to_owned(), rect, turns, leftward, space, ends_line }
}

/// A box as it would lie if what is printed at these turns were upright.
fn upright(rect: Rect, turns: u8) -> Rect {
    (0..turns).fold(rect, |Rect { x0, y0, x1, y1 }, _| Rect::new(y0, -x1, y1, -x0))
}

/// How far to the right of a word the next one starts, or to its left ends, if it is close beside it.
fn gap(word: Rect, next: Rect, turns: u8) -> Option<f32> {
    let [word, next] = [word, next].map(|rect| upright(rect, turns));
    let (width, height) = (-word.overlap_x(next), word.height());
    let is_beside = word.overlap_y(next) > 0.5 * height && 0.0 < width && width < height;
    is_beside.then(|| width.copysign(next.x0 - word.x0))
}

/// Votes on which way words run. Only their boxes are stored, and those tell.
#[derive(Clone, Copy, Default)]
struct Bearing {
    /// For lying, against standing.
    lying: i32,
    /// For being upright, against upside down.
    upright: i32,
    /// For running down the page, against up it.
    down: i32,
}

impl Bearing {
    fn of(token: Token) -> Self {
        let (text, rect) = (token.text(), token.word().rect);
        let letters = text.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum::<usize>();
        let is_lying = letters > 1 && rect.width() > rect.height();
        let is_standing = letters >= LONG_WORD && rect.height() > 1.5 * rect.width();
        let step = |turns| {
            let next = token.next()?;
            let (own, theirs) = (direction(text)?, direction(next.text())?);
            let side = gap(rect, next.word().rect, turns)?.signum() as i32;
            (own == theirs).then_some(own * side)
        };
        let (upright, down) =
            (step(0).unwrap_or(0), step(1).or_else(|| row_step(token)).unwrap_or(0));
        Self { lying: i32::from(is_lying) - i32::from(is_standing), upright, down }
    }

    fn of_all(tokens: &[Token]) -> Self {
        tokens.iter().map(|&token| Self::of(token)).fold(Self::default(), Self::add)
    }

    /// Where these votes decide nothing, the others do.
    fn or(self, other: Self) -> Self {
        let or = |own, other| if own == 0 { other } else { own };
        Self {
            lying: or(self.lying, other.lying),
            upright: or(self.upright, other.upright),
            down: or(self.down, other.down),
        }
    }

    /// Those of a word in a block. Its own shape counts first, as the label of a chart's axis shows.
    fn turns(self, block: Self) -> u8 {
        match self.or(block).lying >= 0 {
            true if block.upright >= 0 => 0,
            true => 2,
            false if block.down >= 0 => 1,
            false => 3,
        }
    }
}

impl Add for Bearing {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lying: self.lying + other.lying,
            upright: self.upright + other.upright,
            down: self.down + other.down,
        }
    }
}

/// A table on its side may have no two words close together, but its rows run down or up too.
fn row_step(token: Token) -> Option<i32> {
    let next = token.next().filter(|next| !next.lead().contains('\n'))?;
    let (own, theirs) = (token.word().rect, next.word().rect);
    let is_in_line = own.overlap_x(theirs) > 0.5 * own.width();
    (is_in_line && matches!(token.block.kind, BlockKind::Table(_)))
        .then(|| (theirs.y0 - own.y0).signum() as i32)
}

/// One if a word's letters run to the right, minus one if to the left.
fn direction(word: &str) -> Option<i32> {
    let letter = word.chars().find(|character| character.is_alphabetic())?;
    Some(if is_right_to_left(letter) { -1 } else { 1 })
}

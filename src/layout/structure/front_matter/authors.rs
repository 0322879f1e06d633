//! The people who wrote a document.

use itertools::Itertools;

use super::{COVER_BLOCKS, Front, folded, is_label, is_text};
use crate::document::{Block, Word};
use crate::layout::compose::Piece;
use crate::layout::tokens::{RAISED_LETTERS, is_year};
use crate::pdf::Info;
use crate::text::is_superscript;

const MAX_AUTHORS: usize = 60;
/// Words that make a capitalised phrase an institution and not a person.
const INSTITUTIONS: &str = "department school college laboratory lab labs center centre research \
    inc ltd company corporation group unit academy science sciences technology report the ai";
/// The same in many languages, and within their compounds.
const INSTITUTION_STEMS: [&str; 2] = ["universi", "institu"];

/// The metadata's names count if they are printed or, short of any issuer, if nothing else is known.
pub fn read(info: &Info, front: &Front, below_title: &[Piece], has_issuer: bool) -> Vec<String> {
    let stated = || info.authors.iter().cloned();
    let confirmed = stated().filter(|name| front.printed.contains(&folded(name))).collect_vec();
    let unconfirmed = stated().filter(|name| is_name(name) && !has_issuer).collect();
    let printed = Some(printed(below_title)).filter(|names| !names.is_empty());
    let printed = printed.unwrap_or_else(|| {
        front.cover.iter().take(COVER_BLOCKS).find_map(credited).unwrap_or_default()
    });
    // Metadata may have only the one who sent the paper in.
    let is_whole = printed.first().is_none_or(|first| {
        confirmed.len() > 1
            && (confirmed.len() == info.authors.len() || folded(&confirmed[0]) == folded(first))
    });
    let lists = [if is_whole { confirmed } else { Vec::new() }, printed, unconfirmed];
    lists.into_iter().find(|names| !names.is_empty()).unwrap_or_default()
}

/// Where a paper's abstract begins, among the blocks below its title.
pub fn abstract_at(pieces: &[Piece]) -> Option<usize> {
    let is_abstract = |piece: &Piece| folded(&piece.block.text).starts_with("abstract");
    pieces.iter().take(COVER_BLOCKS).position(is_abstract)
}

/// The names between the title of a paper and its abstract or, without one, right under the title.
fn printed(pieces: &[Piece]) -> Vec<String> {
    let Some(abstract_at) = abstract_at(pieces) else { return under_title(pieces) };
    let (mut names, mut look) = (Vec::new(), None);
    for piece in &pieces[..abstract_at] {
        // An affiliation opens with the mark that follows a name, or is set in other type.
        let text = &piece.block.text;
        let own = ((2.0 * piece.size).round() as u32, piece.style.bold);
        if text.contains(is_mark) || look.is_none_or(|look| look == own) {
            names.extend(names_of(piece));
            look = look.or((!names.is_empty()).then_some(own));
        }
    }
    names.into_iter().unique().take(MAX_AUTHORS).collect()
}

/// Any subtitle looks like a name, so one alone needs a mark or an affiliation after it, or the page to
/// be an article's.
fn under_title(pieces: &[Piece]) -> Vec<String> {
    let named = |piece: &Piece| byline(piece).iter().flat_map(|line| names_in(line)).collect_vec();
    let is_byline = |piece: &&Piece| {
        let letters =
            |text: &str| text.chars().filter(|&c| c.is_alphabetic() && !is_mark(c)).count();
        5 * letters(&named(piece).concat()) > 4 * letters(&byline(piece).concat())
    };
    let is_affiliated =
        |piece: &Piece| is_label(piece) && byline(piece).len() < lines(&piece.block).len();
    let Some(first) = pieces.first().filter(is_byline) else {
        return Vec::new();
    };
    // Bylines stand side by side, or one under another with an affiliation after each.
    let is_stacked = |at: usize| pieces[at..].iter().take(2).any(is_affiliated);
    let is_beside = |at: usize| pieces[at].block.rect.overlap_y(first.block.rect) > 0.0;
    let all = (0..pieces.len()).take_while(|&at| is_beside(at) || is_stacked(0) && is_stacked(at));
    let names = all.map(|at| &pieces[at]).filter(is_byline).flat_map(named).collect_vec();
    let is_dated =
        pieces.get(1).is_some_and(|next| is_label(next) && next.block.text.split(' ').any(is_year));
    let is_article = is_dated
        && pieces.iter().any(|piece| piece.line_count > 2 && is_text(piece) && !is_label(piece));
    let is_tied = first.block.text.ends_with(is_mark) || is_affiliated(first);
    if names.len() > 1 || is_tied || is_article { names } else { Vec::new() }
}

/// What ties a name to its affiliation.
fn is_mark(character: char) -> bool {
    is_superscript(character) || RAISED_LETTERS.contains(&character) || "∗†‡".contains(character)
}

/// The names after a "By".
fn credited(piece: &Piece) -> Option<Vec<String>> {
    let text = &piece.block.text;
    let is_credit = without_by(text) != text && text.len() < 200;
    is_credit.then(|| names_of(piece)).filter(|names| !names.is_empty())
}

fn names_of(piece: &Piece) -> Vec<String> {
    let lines = lines(&piece.block);
    let bylines = lines.iter().take_while(|line| !is_marked(line));
    bylines.flat_map(|line| names_in(line)).collect()
}

/// A block's lines, up to the first that is only an affiliation.
fn byline(piece: &Piece) -> Vec<String> {
    let is_affiliation =
        |line: &str| is_marked(line) || is_institution(line) && names_in(line).is_empty();
    lines(&piece.block).into_iter().take_while(|line| !is_affiliation(line)).collect()
}

fn is_marked(line: &str) -> bool {
    line.trim_start_matches([',', ' ']).starts_with(is_superscript)
}

fn names_in(line: &str) -> Vec<String> {
    let is_divider = |c: char| {
        is_mark(c) || !(c.is_alphabetic() || matches!(c, ' ' | '.' | '-' | '\'' | '’' | '@'))
    };
    let parts = line.split(is_divider).take_while(|part| !is_institution(part));
    let parts = parts.flat_map(|part| part.split(" and ").flat_map(|part| part.split(" AND ")));
    let names = parts
        .map(|part| without_by(part.trim().trim_start_matches("and ").trim_start_matches("AND ")));
    // Some journals put a space before the letter of an affiliation.
    let is_letter = |word: &str| word.len() == 1 && word.starts_with(char::is_lowercase);
    let names = names.map(|name| {
        name.rsplit_once(' ').filter(|(_, last)| is_letter(last)).map_or(name, |(name, _)| name)
    });
    names.filter(|name| is_name(name)).map(str::to_owned).collect()
}

fn without_by(text: &str) -> &str {
    ["By ", "BY ", "by "].iter().find_map(|by| text.strip_prefix(by)).unwrap_or(text)
}

/// A block's printed lines, with a comma at each wide gap, which parts names as well.
fn lines(block: &Block) -> Vec<String> {
    let lines = block.words.chunk_by(|word, next| {
        word.rect.overlap_y(next.rect) > 0.3 * word.rect.height().min(next.rect.height())
    });
    let line = |words: &[Word]| {
        let mut text = String::new();
        for (index, word) in words.iter().enumerate() {
            let gap = words[..index].last().map_or(0.0, |last| word.rect.x0 - last.rect.x1);
            text += if (0.0..0.6 * word.rect.height()).contains(&gap) { " " } else { ", " };
            text += &block.text[word.start as usize..word.end as usize];
        }
        text
    };
    lines.map(line).collect()
}

fn is_institution(text: &str) -> bool {
    text.split_whitespace().map(folded).any(|word| {
        INSTITUTIONS.split(' ').contains(&*word)
            || INSTITUTION_STEMS.iter().any(|stem| word.contains(stem))
    })
}

fn is_name(text: &str) -> bool {
    let words = text.split_whitespace().collect_vec();
    let is_particle =
        |word: &str| matches!(word, "van" | "von" | "de" | "der" | "da" | "di" | "la");
    (2..=5).contains(&words.len())
        && words.iter().filter(|word| !is_particle(word)).count() <= 4
        && !text.contains('@')
        && !is_institution(text)
        && words.iter().all(|word| word.starts_with(char::is_uppercase) || is_particle(word))
}

//! The people who wrote a document.

use itertools::Itertools;

use super::{COVER_BLOCKS, Front, folded};
use crate::document::{Block, Word};
use crate::layout::compose::Piece;
use crate::pdf::Info;
use crate::text::is_superscript;

const MAX_AUTHORS: usize = 60;
/// Words that make a capitalised phrase an institution and not a person.
const INSTITUTIONS: &str = "university institute department school college laboratory lab labs \
    center centre research inc ltd company corporation group academy science sciences technology \
    report the ai";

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
        confirmed.first().is_some_and(|own| folded(own) == folded(first)) && confirmed.len() > 1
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
    let Some(abstract_at) = abstract_at(pieces) else {
        let is_list = |names: &Vec<String>| {
            let letters = |text: &str| folded(text).len();
            names.len() > 1 && 5 * letters(&names.concat()) > 4 * letters(&pieces[0].block.text)
        };
        return pieces.first().map(names_of).filter(is_list).unwrap_or_default();
    };
    let (mut names, mut look) = (Vec::new(), None);
    for piece in &pieces[..abstract_at] {
        // An affiliation opens with the mark that follows a name, or is set in other type.
        let text = &piece.block.text;
        let own = ((2.0 * piece.size).round() as u32, piece.style.bold);
        if text.contains(is_superscript) || look.is_none_or(|look| look == own) {
            names.extend(names_of(piece));
            look = look.or((!names.is_empty()).then_some(own));
        }
    }
    names.into_iter().unique().take(MAX_AUTHORS).collect()
}

/// The names after a "By".
fn credited(piece: &Piece) -> Option<Vec<String>> {
    let text = &piece.block.text;
    let is_credit = without_by(text) != text && text.len() < 200;
    is_credit.then(|| names_of(piece)).filter(|names| !names.is_empty())
}

fn names_of(piece: &Piece) -> Vec<String> {
    let lines = lines(&piece.block);
    let bylines = lines
        .iter()
        .take_while(|line| !line.trim_start_matches([',', ' ']).starts_with(is_superscript));
    bylines.flat_map(|line| names_in(line)).collect()
}

fn names_in(line: &str) -> Vec<String> {
    let is_divider =
        |c: char| !(c.is_alphabetic() || matches!(c, ' ' | '.' | '-' | '\'' | '’' | '@'));
    let parts = line.split(is_divider).take_while(|part| !is_institution(part));
    let parts = parts.flat_map(|part| part.split(" and ").flat_map(|part| part.split(" AND ")));
    let names = parts
        .map(|part| without_by(part.trim().trim_start_matches("and ").trim_start_matches("AND ")));
    names.filter(|name| is_name(name)).map(str::to_owned).collect()
}

fn without_by(text: &str) -> &str {
    ["By ", "BY ", "by "].iter().find_map(|by| text.strip_prefix(by)).unwrap_or(text)
}

/// A block's printed lines, with a comma at each wide gap, which parts names as well.
fn lines(block: &Block) -> Vec<String> {
    let lines = block.words.chunk_by(|word, next| next.rect.x1 > word.rect.x0);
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
    text.split_whitespace().any(|word| INSTITUTIONS.split(' ').contains(&*folded(word)))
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

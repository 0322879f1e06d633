//! The title and the authors: what the first page prints, checked against the metadata.

use itertools::Itertools;

use super::{Body, Sheet, folded, is_heading, is_text, notes};
use crate::layout::compose::Piece;
use crate::layout::{share, tokens};
use crate::pdf::Info;

const MAX_AUTHORS: usize = 60;
/// Words that make a capitalised phrase an institution and not a person.
const INSTITUTIONS: &str = "university institute department school college laboratory lab labs \
    center centre research inc ltd company corporation group academy science technology report \
    the ai";

pub fn read(info: &Info, sheets: &[Sheet], body: Body) -> (Option<String>, Vec<String>) {
    let has_text = |sheet: &&Sheet| sheet.pieces.iter().any(|p| is_text(p) || is_heading(p));
    let pieces = sheets.iter().take(3).find(has_text).map_or(&[][..], |sheet| &sheet.pieces);
    let front = sheets.iter().take(3).flat_map(|sheet| &sheet.pieces);
    let front: String = front.map(|piece| folded(&piece.block.text)).collect();
    // Metadata is often a file name, a template's title or the typist's login: it counts if it is printed.
    let is_printed = |text: &&String| {
        let words = text.split_whitespace().map(folded).filter(|word| word.len() > 1);
        share(words, |word| front.contains(&word)) > 0.7
    };

    let printed = printed_title(pieces, body);
    let stated = info.title.as_ref().filter(|title| !is_file_name(title));
    let title = match (stated.filter(is_printed), printed) {
        (Some(stated), _) if tokens::word_count(stated) > 1 => Some(stated),
        (_, Some(index)) => Some(&pieces[index].block.text),
        _ => stated,
    };
    let mut authors =
        info.authors.iter().filter(|name| front.contains(&folded(name))).cloned().collect_vec();
    if authors.is_empty() {
        authors = printed.map(|index| printed_authors(&pieces[index + 1..])).unwrap_or_default();
    }
    if authors.is_empty() {
        authors.extend(info.authors.iter().filter(|name| is_name(name)).cloned());
    }
    (title.cloned(), authors)
}

fn is_file_name(title: &str) -> bool {
    let title = title.to_lowercase();
    let has_extension = title.rsplit_once('.').is_some_and(|(_, extension)| {
        (3..=4).contains(&extension.len()) && extension.bytes().all(|b| b.is_ascii_alphabetic())
    });
    let defaults = ["microsoft word", "untitled", "powerpoint", "slide 1"];
    let is_one_word = !title.contains(' ') && !title.contains(tokens::is_unspaced);
    has_extension || is_one_word || defaults.iter().any(|default| title.starts_with(default))
}

/// The first of the largest texts on the page.
fn printed_title(pieces: &[Piece], body: Body) -> Option<usize> {
    let is_candidate = |piece: &Piece| {
        let letters = piece.block.text.chars().filter(|c| c.is_alphabetic()).count();
        let is_upright = piece.block.rect.height() < 3.0 * piece.size * piece.line_count as f32;
        (is_heading(piece) || (is_text(piece) && piece.size > 1.3 * body.size))
            && is_upright
            && !notes::is_contents_title(&piece.block.text)
            && (4..250).contains(&letters)
    };
    let candidates = pieces.iter().enumerate().filter(|(_, piece)| is_candidate(piece));
    candidates.rev().max_by_key(|(_, piece)| piece.size.round() as u32).map(|(index, _)| index)
}

/// The names between the title of a paper and its abstract, or after a "By".
fn printed_authors(pieces: &[Piece]) -> Vec<String> {
    let pieces = &pieces[..pieces.len().min(30)];
    let abstract_at =
        pieces.iter().position(|piece| folded(&piece.block.text).starts_with("abstract"));
    let bylines = pieces.iter().enumerate().filter_map(|(index, Piece { block, .. })| {
        let after_by = ["By ", "BY ", "by "].iter().find_map(|by| block.text.strip_prefix(by));
        let is_byline = abstract_at.is_some_and(|at| index < at)
            || (after_by.is_some() && block.text.len() < 200);
        is_byline.then(|| separated(block))
    });
    let bylines = bylines.collect_vec();
    let is_divider =
        |c: char| !(c.is_alphabetic() || matches!(c, ' ' | '.' | '-' | '\'' | '’' | '@'));
    let parts =
        bylines.iter().flat_map(|line| line.split(is_divider)).flat_map(|part| part.split(" and "));
    let names = parts.map(|part| {
        part.trim().trim_start_matches("and ").trim_start_matches("By ").trim_start_matches("BY ")
    });
    names.filter(|name| is_name(name)).unique().take(MAX_AUTHORS).map(str::to_owned).collect()
}

/// A block's text with a comma at each line's end and each wide gap, which part names as well.
fn separated(block: &crate::document::Block) -> String {
    let mut text = String::new();
    for (index, word) in block.words.iter().enumerate() {
        let gap = block.words[..index].last().map_or(0.0, |last| word.rect.x0 - last.rect.x1);
        text += if (0.0..0.6 * word.rect.height()).contains(&gap) { " " } else { ", " };
        text += &block.text[word.start as usize..word.end as usize];
    }
    text
}

fn is_name(text: &str) -> bool {
    let words = text.split_whitespace().collect_vec();
    let is_particle =
        |word: &str| matches!(word, "van" | "von" | "de" | "der" | "da" | "di" | "la");
    (2..=4).contains(&words.len())
        && !text.contains('@')
        && words.iter().all(|word| {
            (word.starts_with(char::is_uppercase) || is_particle(word))
                && !INSTITUTIONS.split(' ').contains(&*folded(word))
        })
}

//! The title: the metadata's if it is printed, the largest text, or else one made of the facts.

use std::ops::Range;

use itertools::Itertools;

use super::{Body, Front, authors, folded, is_heading, is_text};
use crate::document::profile::{ANNUAL, Profile};
use crate::layout::compose::Piece;
use crate::layout::structure::notes;
use crate::layout::{share, tokens};
use crate::pdf::Info;

/// No byline is set this much larger than the text.
const DISPLAY: f32 = 1.5;

/// Metadata is often a file name, a template's title or the typist's login: it counts if it is printed.
pub fn choose(info: &Info, front: &Front, printed: Option<usize>) -> Option<String> {
    let is_printed = |text: &&String| {
        let words = text.split_whitespace().map(folded).filter(|word| word.len() > 1);
        share(words, |word| front.printed.contains(&word)) > 0.7
    };
    let stated = info.title.as_ref().filter(|title| !is_file_name(title));
    match (stated.filter(is_printed), printed) {
        (Some(stated), _) if tokens::word_count(stated) > 1 => Some(stated.clone()),
        _ if let Some(cited) = as_cited(front) => Some(cited.to_owned()),
        (_, Some(index)) => Some(front.cover[index].block.text.clone()),
        _ => stated.cloned(),
    }
}

/// The quoted words under "Suggested citation", for a cover that has its title as a picture.
fn as_cited<'a>(front: &Front<'a>) -> Option<&'a str> {
    let is_label = |text: &str| folded(text).ends_with("citation") && tokens::word_count(text) <= 3;
    let texts = front.pieces().map(|piece| piece.block.text.as_str());
    let [_, citation] = texts.array_windows().find(|[label, _]| is_label(label))?;
    Some(citation.split_once('“')?.1.split_once('”')?.0.trim_end_matches(['.', ',']))
}

/// For a filing, whose cover is a form: "Tarrow Mills plc 2021 annual report (10-K)".
pub fn composed(profile: &Profile, form: Option<&str>) -> String {
    let when = match profile.kind.as_deref() {
        Some(ANNUAL) => profile.year().map(|year| year.to_string()),
        _ => profile.date.clone(),
    };
    let form = form.map(|form| format!("({form})"));
    [&profile.organisation, &when, &profile.kind, &form].into_iter().flatten().join(" ")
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

/// The first of the largest texts on the page, below any masthead.
pub fn printed(pieces: &[Piece], body: Body) -> Option<usize> {
    let is_candidate = |piece: &Piece| {
        let letters = piece.block.text.chars().filter(|c| c.is_alphabetic()).count();
        let is_upright = piece.block.rect.height() < 3.0 * piece.size * piece.line_count as f32;
        (is_heading(piece) || (is_text(piece) && piece.size > 1.3 * body.size))
            && is_upright
            && !notes::is_contents_title(&piece.block.text)
            && (4..250).contains(&letters)
    };
    let largest = |among: Range<usize>| {
        let candidates = among.filter(|&at| is_candidate(&pieces[at]));
        candidates.rev().max_by_key(|&at| pieces[at].size.round() as u32)
    };
    let first = largest(0..pieces.len())?;
    // A journal's name is parted from the paper's title by small print, as a subtitle is not.
    let is_title = |&at: &usize| {
        let [own, masthead] = [at, first].map(|at| tokens::word_count(&pieces[at].block.text));
        at > first + 1 && own > masthead && pieces[at].size > DISPLAY * body.size
    };
    let below = authors::abstract_at(pieces).and_then(|end| largest(first + 1..end));
    below.filter(is_title).or(Some(first))
}

//! A document's own date, among all those that it prints.

use itertools::Itertools;

use super::{Front, is_label, is_running, is_text};
use crate::document::BlockKind;
use crate::layout::compose::Piece;
use crate::text::Sense;
use crate::text::quantity::{Date, quantities};

/// How many lexemes into a press release its dateline reaches.
const DATELINE: usize = 16;

/// The end of the period that a filing's cover gives or, without one, its first date.
pub fn period(front: &Front, cover: &[Piece]) -> Option<String> {
    // A browser prints the day of printing in the margin.
    let texts = cover.iter().filter(|piece| !is_running(piece)).map(|piece| &piece.block.text);
    let lexemes = front.lex(&{ texts }.join("\n"));
    let dates = quantities(&lexemes).into_iter().filter_map(|quantity| {
        let date = quantity.date().filter(|date| date.year.and(date.month).is_some())?;
        let mut before = lexemes[..quantity.lexemes.start].iter().rev().take(2);
        Some((date, before.any(|word| word.senses.has(Sense::Moment))))
    });
    { dates }.find_or_first(|&(_, is_an_end)| is_an_end)?.0.iso()
}

/// The year of the title, or else the fullest date in a label of the first pages.
pub fn published(front: &Front, title: Option<&str>, has_dateline: bool) -> Option<String> {
    let dates = |text: &str, reach: usize| {
        let found = quantities(&front.lex(text)).into_iter();
        let near = found.filter(move |quantity| quantity.lexemes.start < reach);
        near.filter_map(|quantity| quantity.date()).filter(|date| date.year.is_some())
    };
    let is_dated = |piece: &&Piece| is_label(piece) || piece.block.kind == BlockKind::Footnote;
    let in_labels = |pieces: &[Piece]| {
        let labels = pieces.iter().filter(is_dated);
        labels.flat_map(|piece| dates(&piece.block.text, usize::MAX)).collect_vec()
    };
    let is_full = |date: &Date| date.month.is_some();
    let paragraphs = front.cover.iter().filter(|piece| has_dateline && is_text(piece));
    let dateline = paragraphs.flat_map(|piece| dates(&piece.block.text, DATELINE)).find(is_full);
    let titled = title.and_then(|title| dates(title, usize::MAX).max_by_key(|date| date.year));
    let on_cover = in_labels(front.cover).into_iter().find_or_first(is_full);
    let copyright = || {
        let notices = front.pieces().filter_map(|piece| piece.block.text.split_once('©'));
        notices.flat_map(|(_, notice)| dates(notice, 5)).max_by_key(|date| date.year)
    };
    dateline
        .or(titled.filter(|_| on_cover.is_none_or(|date| !is_full(&date))))
        .or(on_cover)
        .or_else(copyright)?
        .iso()
}

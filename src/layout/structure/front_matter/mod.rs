//! What a document is: what its first pages print, checked against the metadata.

mod authors;
mod dating;
mod issuer;
mod title;

use itertools::Itertools;

use self::issuer::Statute;
use super::{Body, Sheet, folded, is_heading, is_running, is_text};
use crate::document::profile::{ANNUAL, GENRES, Profile, RELEASE};
use crate::layout::compose::Piece;
use crate::layout::tokens::word_count;
use crate::pdf::Info;
use crate::text::quantity::{Lexeme, lex};
use crate::text::{Language, Sense};

/// How many pages may come before the content begins.
const FRONT_PAGES: usize = 3;
/// A block with more words is prose, which speaks of other documents and dates too.
const LABEL_WORDS: usize = 30;
/// How many blocks of a cover come before its text, at most.
const COVER_BLOCKS: usize = 30;

/// The opening of a document.
struct Front<'a> {
    /// The first pages.
    sheets: &'a [Sheet],
    /// The blocks of the first that has any text.
    cover: &'a [Piece],
    /// The letters and digits of all the first pages.
    printed: String,
    language: Language,
}

pub fn read(info: &Info, sheets: &[Sheet], body: Body) -> Profile {
    let front = Front::of(sheets);
    if let Some(statute) = Statute::find(sheets, &front) {
        return statute.profile(sheets, &front);
    }
    let printed_title = title::printed(front.cover, body);
    let title = title::choose(info, &front, printed_title);
    let below_title = printed_title.map_or(&[][..], |at| &front.cover[at + 1..]);
    let is_paper = authors::abstract_at(below_title).is_some();
    let is_wide = |sheet: &Sheet| sheet.width > 1.2 * sheet.height;
    let kind = match front.genre() {
        _ if is_paper => Some("paper"),
        None if sheets.len() > FRONT_PAGES && sheets.iter().all(is_wide) => Some("slides"),
        named => named,
    };
    let organisation = issuer::organisation(&front).filter(|_| !is_paper);
    let mut profile = Profile {
        date: dating::published(&front, title.as_deref(), kind == Some(RELEASE)),
        authors: authors::read(info, &front, below_title, organisation.is_some()),
        kind: kind.map(str::to_owned),
        title,
        organisation,
    };
    // "Annual Report" does not tell one company's from another's.
    let lacks_issuer = profile.organisation.as_deref().is_some_and(|name| {
        let first = name.split(' ').next().map(folded).unwrap_or_default();
        !profile.title.as_deref().is_some_and(|title| folded(title).contains(&first))
    });
    if lacks_issuer && (kind == Some(ANNUAL) || profile.is_interim()) {
        profile.title = Some(title::composed(&profile, None));
    }
    profile
}

impl<'a> Front<'a> {
    fn of(sheets: &'a [Sheet]) -> Self {
        let sheets = &sheets[..sheets.len().min(FRONT_PAGES)];
        let has_text = |sheet: &&Sheet| sheet.pieces.iter().any(|p| is_text(p) || is_heading(p));
        let cover = sheets.iter().find(has_text).map_or(&[][..], |sheet| &sheet.pieces);
        let texts =
            || sheets.iter().flat_map(|sheet| &sheet.pieces).map(|piece| &*piece.block.text);
        let language = Language::detect(&texts().take(COVER_BLOCKS).join(" "));
        Self { sheets, cover, printed: texts().map(folded).collect(), language }
    }

    fn pieces(&self) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.sheets.iter().flat_map(|sheet| &sheet.pieces)
    }

    fn lex(&self, text: &str) -> Vec<Lexeme> {
        lex(text, self.language)
    }

    /// The most particular kind that a heading or label of the cover names.
    fn genre(&self) -> Option<&'static str> {
        let stands_out = |piece: &&Piece| {
            is_label(piece) && (is_heading(piece) || piece.line_count <= 2 && !is_sentence(piece))
        };
        let labels = self.cover.iter().take(COVER_BLOCKS).filter(stands_out);
        genre(labels.flat_map(|piece| self.lex(&piece.block.text)))
    }
}

fn genre(words: impl IntoIterator<Item = Lexeme>) -> Option<&'static str> {
    let rank = words.into_iter().filter_map(|word| word.senses.rank(Sense::Genre)).min()?;
    GENRES.get(rank as usize).copied()
}

fn is_label(piece: &Piece) -> bool {
    (is_text(piece) || is_heading(piece) || is_running(piece))
        && word_count(&piece.block.text) <= LABEL_WORDS
}

fn is_sentence(piece: &Piece) -> bool {
    let text = &piece.block.text;
    text.ends_with(['.', ':']) && text.split(' ').any(|word| word.starts_with(char::is_lowercase))
}

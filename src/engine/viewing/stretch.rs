//! A run of a document's text between two carets: a selection, or a match.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Token;
use crate::document::{Document, Rect};
use crate::score::Mark;

/// A place between two characters. Carets compare in reading order, and one past the end of its word
/// or page stands at that end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct Caret {
    /// The physical page, from 1.
    pub page: u32,
    /// The position among all the page's words.
    pub word: u32,
    /// How much of that word lies before it, in UTF-16 units as a browser counts.
    pub offset: u32,
}

/// The text between two carets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct Stretch {
    /// Its start.
    pub from: Caret,
    /// Its end.
    pub to: Caret,
}

impl Stretch {
    /// Its text, with a line for each paragraph and each row of a table, and tabs between cells.
    pub fn text(self, document: &Document) -> String {
        let mut text = String::new();
        for (token, part) in self.parts(document) {
            let lead = token.copied_lead();
            if text.is_empty() {
                // The blank cells or the indent before the first word keep it in its column.
                let opens_line = token.at == 0 || lead.contains('\n');
                let indent =
                    lead.rsplit('\n').next().filter(|_| opens_line && part == token.text());
                text.extend(indent);
            } else {
                text.extend([if token.at == 0 { "\n" } else { "" }, &lead]);
            }
            text.push_str(part);
        }
        text
    }

    /// The lines of the words that it touches, for each page that has any.
    pub fn marks(self, document: &Document) -> Vec<Mark> {
        let tokens = self.parts(document).map(|(token, _)| token).collect_vec();
        let mark = |page: &[Token]| {
            let lines = page.chunk_by(|_, next| next.at > 0).flat_map(|own| {
                let (first, last) = (own[0], own[own.len() - 1]);
                first.block.line_rects(first.word().start as usize..last.word().end as usize)
            });
            let lines = lines.collect_vec();
            Some(Mark { page: page[0].caret.page, rect: Rect::around(lines.clone())?, lines })
        };
        tokens.chunk_by(|a, b| a.caret.page == b.caret.page).filter_map(mark).collect()
    }

    /// Each word that it has characters of, with those.
    fn parts(self, document: &Document) -> impl Iterator<Item = (Token<'_>, &str)> {
        let pages = (self.from.page.max(1)..=self.to.page).map_while(|page| document.page(page));
        pages.flat_map(Token::all).filter_map(move |token| {
            let part = token.text().get(byte_at(token, self.from)..byte_at(token, self.to))?;
            (!part.is_empty()).then_some((token, part))
        })
    }
}

/// How many bytes of a word lie before a caret.
fn byte_at(token: Token, caret: Caret) -> usize {
    let mut passed = token.caret;
    let before = token.text().chars().take_while(|character| {
        passed.offset += character.len_utf16() as u32;
        passed <= caret
    });
    before.map(char::len_utf8).sum()
}

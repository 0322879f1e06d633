//! Comments on a page, as paragraphs that follow its own text.

use super::compose::{Composer, Piece};
use super::{PageLayout, median};
use crate::document::{Block, BlockKind, Word};
use crate::pdf::Note;

/// The font size that comments are given on a page with no text.
const USUAL_SIZE: f32 = 10.0;

impl PageLayout {
    /// Every word of a comment has the box of its icon, or of what it marks.
    pub(super) fn with_comments(mut self, notes: &[Note]) -> Self {
        if notes.is_empty() {
            return self;
        }
        // In the size of running text, a comment is neither a heading nor a footnote.
        let sizes =
            self.pieces.iter().flat_map(|piece| piece.block.words.iter().map(|_| piece.size));
        let size = median(sizes).unwrap_or(USUAL_SIZE);
        for &Note { rect, ref text } in notes {
            let mut words = Vec::new();
            for word in text.split(' ') {
                let start = words.last().map_or(0, |last: &Word| last.end + 1);
                words.push(Word { start, end: start + word.len() as u32, rect });
            }
            let block = Block { rect, words, ..Block::new(text.clone(), BlockKind::Paragraph) };
            let blank = Composer::default().finish(BlockKind::Paragraph, None);
            self.pieces.push(Piece { block, size, line_count: 1, ..blank });
        }
        self
    }
}

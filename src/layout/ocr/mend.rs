//! Words with characters of unknown meaning, mended from what OCR read in their place.

use std::char::REPLACEMENT_CHARACTER;

use itertools::Itertools;

use crate::diagnostic::{Code, Warning};
use crate::document::Rect;
use crate::layout::compose::Piece;
use crate::layout::words::Runs;
use crate::ocr::Scan;

/// How far outside its word OCR may have placed a character, in ems.
const SLACK: f32 = 0.15;

/// One that stands alone before the words of a line is its bullet, whatever it looks like.
pub fn settle_bullets(runs: &mut Runs) {
    for line in &mut runs.upright {
        if let [first, next, ..] = &mut line.words[..]
            && first.text.chars().eq([REPLACEMENT_CHARACTER])
            && next.text.starts_with(char::is_alphabetic)
        {
            first.text = "•".to_owned();
        }
    }
}

/// `displayed` says where a word's box is on the page that was scanned.
pub fn mend(runs: &mut Runs, scan: &Scan, displayed: impl Fn(Rect) -> Rect) {
    let words = runs.upright.iter_mut().chain(&mut runs.sideways).flat_map(|line| &mut line.words);
    for word in words.filter(|word| word.text.contains(REPLACEMENT_CHARACTER)) {
        let place = displayed(word.rect).grown(SLACK * word.size);
        let read = scan.lines.iter().filter(|line| line.rect(&line.marks).intersects(place));
        let inside = read.flat_map(|line| {
            line.marks.iter().filter(|&&mark| place.holds_centre_of(line.rect(&[mark])))
        });
        let read: String = inside.map(|mark| mark.character).collect();
        if fits(&word.text, &read) {
            word.text = read;
        }
    }
}

/// Whether a reading has the known characters of a word, and about one for each unknown one. Among
/// known ones it may be a ligature.
fn fits(word: &str, read: &str) -> bool {
    let unknown = word.matches(REPLACEMENT_CHARACTER).count();
    let known = word.chars().count() - unknown;
    let longest = known + unknown * if known > 0 { 3 } else { 1 };
    let mut rest = read.chars();
    (known + unknown.div_ceil(2)..=longest).contains(&read.chars().count())
        && word.chars().all(|c| c == REPLACEMENT_CHARACTER || rest.contains(&c))
}

/// The warning for a page that still has some.
pub fn unknown_characters(pieces: &[Piece]) -> Option<Warning> {
    let message = "Some characters have no known meaning in their font, and stand as “\u{fffd}”.";
    let has_some = pieces.iter().any(|piece| piece.block.text.contains(REPLACEMENT_CHARACTER));
    has_some.then(|| Warning::new(Code::Illegible, message))
}

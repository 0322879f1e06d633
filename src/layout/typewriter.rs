//! The faces of a page whose characters are all as wide as each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, Word};
use super::{share, tokens};
use crate::pdf::Content;

/// The widths of such characters, in ems. Ideographs are wider.
const PITCHES: std::ops::Range<f32> = 0.45..0.75;
/// How far two widths may differ and be the same, in ems.
const SLACK: f32 = 0.01;

pub struct Typewriters {
    faces: FxHashSet<u16>,
    /// Whether the page's running text is in other faces.
    pub are_set_apart: bool,
}

/// What a page shows of a face.
#[derive(Default)]
struct Sample {
    pitch: f32,
    even: usize,
    uneven: usize,
    /// Whether it has characters that would be narrow in other faces, and ones that would not.
    has_narrow: bool,
    has_wide: bool,
}

impl Typewriters {
    pub fn new(content: &Content, spans: &[Line]) -> Self {
        let mut samples = FxHashMap::<u16, Sample>::default();
        for glyphs in content.glyphs.chunk_by(|a, b| a.style.face == b.style.face) {
            let pitch = glyphs[0].advance / glyphs[0].size;
            let new = || Sample { pitch, ..Sample::default() };
            let sample = samples.entry(glyphs[0].style.face).or_insert_with(new);
            for glyph in glyphs {
                if (glyph.advance - sample.pitch * glyph.size).abs() < SLACK * glyph.size {
                    let is_narrow = content.text_of(glyph).starts_with(is_narrow);
                    sample.even += 1;
                    sample.has_narrow |= is_narrow;
                    sample.has_wide |= !is_narrow;
                } else {
                    sample.uneven += 1;
                }
            }
        }
        samples.retain(|_, it| PITCHES.contains(&it.pitch) && it.even > 20 * it.uneven);
        // A keyword or two in bold prove nothing, but have the pitch of the face around them.
        let proven = samples.values().filter(|sample| sample.has_narrow && sample.has_wide);
        let pitch = proven.map(|sample| sample.pitch).reduce(f32::max);
        samples.retain(|_, sample| {
            (sample.has_narrow && sample.has_wide)
                || pitch.is_some_and(|pitch| (pitch - sample.pitch).abs() < SLACK)
        });

        let mut typewriters = Self { faces: samples.into_keys().collect(), are_set_apart: false };
        typewriters.are_set_apart = !typewriters.faces.is_empty() && {
            let prose = spans.iter().filter(|span| span.is_prose());
            share(prose, |span| !typewriters.typed(span)) > 0.3
        };
        typewriters
    }

    /// Whether nearly all of a line is in these faces. Its number, if it has one, need not be.
    pub fn typed(&self, line: &Line) -> bool {
        // In Japanese a word is a whole clause, in the face of the name with which it may begin.
        let is_typed = |word: &Word| {
            self.faces.contains(&word.style.face) && !word.text.contains(tokens::is_unspaced)
        };
        let is_numbered = || line.words.len() > 1 && line.first().text.parse::<u16>().is_ok();
        !self.faces.is_empty() && share(&line.words[usize::from(is_numbered())..], is_typed) > 0.8
    }
}

fn is_narrow(character: char) -> bool {
    matches!(character, 'i' | 'I' | 'l' | 'j' | 'f' | 't' | 'r' | '.' | ',' | ':' | ';' | '(' | '/')
}

//! The meaning of each glyph of a run: from its font's map, or else from the best evidence.

use std::mem;
use std::rc::Rc;

use hayro_interpret::font::{Glyph, OutlineGlyph, PositionedGlyph};
use hayro_interpret::hayro_cmap::BfString;

use super::clues::in_usual_order;
use super::dictionaries::{Dictionaries, Dictionary, advance};
use super::face::Face;
use super::repertoire::Repertoire;
use crate::pdf::characters::push_plain;
use crate::pdf::letters::Source;

pub struct Reader<'r, 'g, 'a> {
    run: &'r [PositionedGlyph<'g>],
    face: Face,
    dictionaries: &'r mut Dictionaries<'a>,
    /// The run's font, once it has been looked for.
    dictionary: Option<Option<Rc<Dictionary<'a>>>>,
    /// Whether the next glyph is the second byte of a character that has been read.
    is_within_character: bool,
}

impl<'r, 'g, 'a> Reader<'r, 'g, 'a> {
    pub(super) fn new(
        run: &'r [PositionedGlyph<'g>],
        mut face: Face,
        dictionaries: &'r mut Dictionaries<'a>,
    ) -> Self {
        let absent = face.substitute.filter(|_| face.repertoire == Repertoire::Text);
        let absent = absent.and_then(|_| dictionaries.misrepresented(run));
        face.repertoire = absent.as_ref().map_or(face.repertoire, |font| font.face.repertoire);
        Self { run, face, dictionaries, dictionary: absent.map(Some), is_within_character: false }
    }

    pub fn face(&self) -> Face {
        self.face
    }

    /// Appends what a glyph means. Returns None for one that is only a further part of the glyph
    /// before it, as one without a meaning is `within_syllable`.
    pub fn push_meaning(
        &mut self,
        index: usize,
        within_syllable: bool,
        text: &mut String,
    ) -> Option<Source> {
        let glyph = &*self.run[index];
        if mem::take(&mut self.is_within_character) {
            return None;
        }
        if let Some(character) = self.double_byte(index) {
            self.is_within_character = true;
            push_plain(text, character);
            return Some(Source::Mapped);
        }
        let claimed = match glyph.as_unicode() {
            Some(BfString::Char(c @ ' '..='~')) if self.face.repertoire == Repertoire::Text => {
                text.push(c);
                return Some(Source::Mapped);
            }
            Some(BfString::String(string)) => {
                self.push_claimed(glyph, &string, text);
                return Some(Source::Mapped);
            }
            Some(BfString::Char(character)) => Some(character),
            None => None,
        };
        let telling = claimed.filter(|&c| !c.is_control() && c != char::REPLACEMENT_CHARACTER);
        if let Some(character) = telling.and_then(|claimed| self.decode(glyph, claimed)) {
            push_plain(text, character);
            return Some(Source::Mapped);
        }
        if within_syllable && telling.is_none() && !claimed.is_some_and(char::is_whitespace) {
            return None;
        }
        let meaning = self.recover(glyph).unwrap_or_else(|| self.last_resort(glyph, claimed));
        self.push_claimed(glyph, &meaning, text);
        (!meaning.is_empty()).then_some(Source::Guessed)
    }

    fn double_byte(&self, index: usize) -> Option<char> {
        let code_page = self.dictionary.as_ref()?.as_ref()?.code_page?;
        code_page.character(self.run[index].char_code(), self.run.get(index + 1)?.char_code())
    }

    fn decode(&self, glyph: &Glyph<'_>, claimed: char) -> Option<char> {
        self.face.repertoire.decode(claimed, glyph.char_code(), || advance(glyph))
    }

    fn push_claimed(&self, glyph: &Glyph<'_>, claimed: &str, text: &mut String) {
        for claimed in claimed.chars() {
            let known = self.decode(glyph, claimed).filter(|&c| c != char::REPLACEMENT_CHARACTER);
            push_plain(text, known.unwrap_or(self.face.repertoire.unknown()));
        }
    }

    /// What the glyph's name, or its place in the font's program, says that it is.
    fn recover(&mut self, glyph: &Glyph<'_>) -> Option<String> {
        let (id, name) = match glyph {
            Glyph::Outline(glyph) => (
                Some(glyph.glyph_id().to_u32()),
                glyph.font_data().map(|data| data.postscript_name.unwrap_or_default()),
            ),
            Glyph::Type3(_) => (None, None),
        };
        let usual = || in_usual_order(name.as_ref()?, id?);
        // Of the fonts that are not embedded, only composite ones come with data.
        if self.face.substitute.is_some() && name.is_some() {
            return usual();
        }
        let find = || self.dictionaries.of(self.run, self.face);
        let clues = self.dictionary.get_or_insert_with(find).as_ref()?.clues();
        clues
            .meaning(glyph.char_code(), id)
            .or_else(|| usual().filter(|_| clues.keeps_glyph_order()))
    }

    /// The character that the code has in most encodings, a space for a blank, or U+FFFD.
    fn last_resort(&self, glyph: &Glyph<'_>, claimed: Option<char>) -> String {
        let code = glyph.char_code();
        let outline = match glyph {
            Glyph::Outline(glyph) => Some(glyph),
            Glyph::Type3(_) => None,
        };
        let id = outline.map(|glyph| glyph.glyph_id().to_u32());
        let is_embedded = outline.is_some() && self.face.substitute.is_none();
        // A substitute's glyph for the number of another font's is any glyph at all.
        let is_own = |glyph: &&OutlineGlyph| is_embedded || glyph.font_data().is_none();
        let is_blank = || outline.filter(is_own).is_some_and(|glyph| glyph.outline().is_empty());
        let character = match claimed {
            Some(control) if control.is_control() => {
                let has_ink = is_embedded && id != Some(0) && !is_blank();
                if has_ink { char::REPLACEMENT_CHARACTER } else { control }
            }
            // A code that is the glyph's number in the font says nothing about its meaning.
            None if (0x20..0x7f).contains(&code) && id != Some(code) => char::from(code as u8),
            _ if is_blank() => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        };
        character.into()
    }
}

//! The look of fonts, and the meaning of their glyphs.
//!
//! hayro tells a device only a glyph's code, its width and a key for its font program. Whatever
//! else a font's dictionary says has to be found again from those.

mod clues;
mod dictionaries;
mod double_byte;
mod face;
mod names;
mod reader;
mod repertoire;
pub mod standard;
mod tex;

use hayro_interpret::font::{Glyph, OutlineGlyph, PositionedGlyph};
use hayro_syntax::page::Resources;
use rustc_hash::FxHashMap;

use self::dictionaries::Dictionaries;
pub use self::face::Face;
use self::reader::Reader;

/// The fonts met so far in a file.
#[derive(Default)]
pub struct Fonts<'a> {
    /// By hayro's key for the program.
    faces: FxHashMap<u128, Face>,
    dictionaries: Dictionaries<'a>,
}

impl<'a> Fonts<'a> {
    /// Says whose resources the glyphs that follow come from.
    pub fn look_in(&mut self, resources: &Resources<'a>) {
        self.dictionaries.look_in(resources);
    }

    /// The reader of glyphs that are drawn together, and so have one font.
    pub fn reader<'r, 'g>(&'r mut self, run: &'r [PositionedGlyph<'g>]) -> Reader<'r, 'g, 'a> {
        let face = match run.first().map(|glyph| &**glyph) {
            Some(Glyph::Outline(glyph)) => self.face(glyph).drawing(run),
            _ => Face::default(),
        };
        Reader::new(run, face, &mut self.dictionaries)
    }

    fn face(&mut self, glyph: &OutlineGlyph) -> Face {
        let key = glyph.identifier().font_key();
        *self.faces.entry(key).or_insert_with(|| {
            let of_program = || glyph.font_data().as_ref().map(Face::of_program);
            // hayro says nothing of Type 1 fonts.
            let of_dictionary = || self.dictionaries.type1(key).map(|font| font.face);
            let of_standard = standard::with_key(key).map(Face::of_standard);
            let mut face =
                of_standard.or_else(of_program).or_else(of_dictionary).unwrap_or_default();
            face.style.face = key as u16;
            face
        })
    }
}

//! What a font's dictionary and program say of the glyphs that its Unicode map leaves out.

use std::collections::BTreeMap;

use hayro_syntax::object::{Array, Dict, Object, Stream};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use skrifa::raw::tables::post::DEFAULT_GLYPH_NAMES;
use skrifa::{Font, GlyphId};

use super::dictionaries::Dictionary;
use super::names;
use super::repertoire::Repertoire;
use super::tex::Encoding;
use crate::pdf::characters::is_private;

/// The most characters of a program's map that are read.
const MAX_MAPPED: usize = 100_000;

pub struct Clues {
    by_code: FxHashMap<u32, String>,
    by_glyph: FxHashMap<u32, char>,
    program: Option<Font>,
}

impl Clues {
    pub fn new(font: &Dictionary<'_>) -> Self {
        let data = font.program.as_ref().and_then(|stream| stream.decoded_data().ok());
        let program = data.and_then(|data| Font::new(data.into_owned(), 0));
        let by_glyph = program.as_ref().map(|program| inverted_map(program, font.face.repertoire));
        let mut by_code = named(font);
        by_code.extend(blanked(&font.dict).into_iter().map(|code| (code, String::new())));
        Self { by_code, by_glyph: by_glyph.unwrap_or_default(), program }
    }

    pub fn meaning(&self, code: u32, glyph: Option<u32>) -> Option<String> {
        let by_program = || {
            let glyph = glyph.filter(|&glyph| glyph != 0)?;
            let name = self.program.as_ref()?.glyph_name(GlyphId::new(glyph));
            let named = name.filter(|name| !name.is_synthesized());
            let named = || named.and_then(|name| names::meaning(name.as_str()));
            match self.by_glyph.get(&glyph) {
                Some(&character) if is_private(character) => named().or(Some(character.into())),
                Some(&character) => Some(character.into()),
                None => named(),
            }
        };
        self.by_code.get(&code).cloned().or_else(by_program)
    }

    /// Whether the program has the glyphs of a whole font, and so has not renumbered them.
    pub fn keeps_glyph_order(&self) -> bool {
        self.program.as_ref().is_some_and(|p| p.num_glyphs() as usize >= DEFAULT_GLYPH_NAMES.len())
    }
}

/// The meaning of a glyph by its number, in the fonts that every office has. They start with the
/// glyphs of the Macintosh, less its no-break space.
pub fn in_usual_order(font_name: &str, glyph: u32) -> Option<String> {
    let index = match glyph {
        3..172 => glyph,
        172..192 => glyph + 1,
        _ => return None,
    };
    let name = font_name.rsplit('+').next()?.to_ascii_lowercase().replace(' ', "");
    let is_usual = ["arial", "timesnewroman", "couriernew"].iter().any(|f| name.starts_with(f));
    names::meaning(DEFAULT_GLYPH_NAMES[index as usize]).filter(|_| is_usual)
}

fn inverted_map(program: &Font, repertoire: Repertoire) -> FxHashMap<u32, char> {
    let (map, mut characters) = (program.charmap(), FxHashMap::default());
    // A subset's other maps only repeat the codes that the file happens to use.
    if map.unicode_is_mac_roman() || (map.unicode_is_symbol() && repertoire == Repertoire::Text) {
        return characters;
    }
    for (code_point, glyph) in map.unicodes().take(MAX_MAPPED) {
        if let Some(character) = char::from_u32(code_point).filter(|c| !c.is_control()) {
            let known = characters.entry(glyph.to_u32()).or_insert(character);
            if is_private(*known) {
                *known = character;
            }
        }
    }
    characters
}

/// The meanings that follow from the names that the encoding gives to codes.
fn named(font: &Dictionary<'_>) -> FxHashMap<u32, String> {
    let glyphs = differences(&font.dict);
    // TeX's bitmap fonts keep its codes, and fonts made from its outlines name glyphs after them.
    let tex_code = |code: u8, name: &str| names::code(name).or(font.is_type3.then_some(code));
    let widths = glyphs.iter().filter_map(|(&code, name)| {
        Some((tex_code(code, name)?, font.width(code.into()).filter(|&width| width != 0.0)?))
    });
    let encoding = Encoding::of(&widths.collect());
    let meaning = |code: u8, name: &str| {
        let by_tex = tex_code(code, name).and_then(|code| encoding.character(code));
        let by_windows = names::code(name).and_then(names::windows_character);
        let character = match encoding {
            Encoding::MathSymbols => by_tex.or(by_windows),
            _ => by_windows.or(by_tex),
        };
        names::meaning(name).or(character.map(String::from))
    };
    glyphs.iter().filter_map(|(&code, name)| Some((code.into(), meaning(code, name)?))).collect()
}

fn differences(font: &Dict<'_>) -> BTreeMap<u8, String> {
    let encoding = font.get::<Dict<'_>>("Encoding");
    let differences = encoding.and_then(|encoding| encoding.get::<Array<'_>>("Differences"));
    let (mut names, mut code) = (BTreeMap::new(), None);
    for entry in differences.iter().flat_map(Array::iter::<Object<'_>>) {
        match entry {
            Object::Number(start) => code = u8::try_from(start.as_i64()).ok(),
            Object::Name(name) => {
                let named = code.filter(|_| name.as_str() != ".notdef");
                names.extend(named.map(|code| (code, name.as_str().to_owned())));
                code = code.and_then(|code| code.checked_add(1));
            }
            _ => {}
        }
    }
    names
}

/// The codes that the Unicode map gives an empty text, which hayro takes for no entry.
fn blanked(font: &Dict<'_>) -> Vec<u32> {
    let map = font.get::<Stream<'_>>("ToUnicode").and_then(|map| map.decoded_data().ok());
    let map = String::from_utf8_lossy(map.as_deref().unwrap_or_default());
    let lists = map.split("beginbfchar").skip(1).filter_map(|rest| rest.split("endbfchar").next());
    let entries = lists.flat_map(|list| {
        list.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0.trim())).tuples()
    });
    let blank = entries.filter(|(_, text)| text.is_empty());
    blank.filter_map(|(code, _)| u32::from_str_radix(code, 16).ok()).collect()
}

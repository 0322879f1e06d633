//! The weight and slant of fonts, and the meaning of glyphs that have no Unicode map.

use std::hash::Hash;

use hayro_interpret::font::{OutlineGlyph, StandardFont};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::Resources;
use rustc_hash::FxHashMap;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::content::Style;
use super::objects::Visited;

const STANDARD_FONTS: [StandardFont; 12] = [
    StandardFont::Helvetica,
    StandardFont::HelveticaBold,
    StandardFont::HelveticaOblique,
    StandardFont::HelveticaBoldOblique,
    StandardFont::Courier,
    StandardFont::CourierBold,
    StandardFont::CourierOblique,
    StandardFont::CourierBoldOblique,
    StandardFont::TimesRoman,
    StandardFont::TimesBold,
    StandardFont::TimesItalic,
    StandardFont::TimesBoldItalic,
];

#[derive(Default)]
pub struct Font {
    pub style: Style,
    /// Whether it has symbols, whatever letters its encoding claims.
    pub is_dingbats: bool,
    /// The characters of codes whose glyph names, such as `G41`, spell out a number.
    numbered: FxHashMap<u32, char>,
}

impl Font {
    fn named(name: &str) -> Self {
        let name = name.rsplit('+').next().unwrap_or(name).to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        // TeX's fonts abbreviate: CMBX10, SFBX1200, NimbusRomNo9L-Medi, LinLibertineTB.
        let bold =
            has(&["bold", "black", "heavy", "demi", "-bd", "cmbx", "sfbx", "ssbx", "l-medi"])
                || name.ends_with("tb");
        let italic = has(&["ital", "oblique", "-it", "cmti", "sfti"]);
        let is_dingbats = has(&["dingbat", "wingding", "webding", "pifont", "pi-", "pistd"])
            || has(&["appleicon", "icons", "fontawesome"]);
        let style = Style { bold, italic, ..Style::default() };
        Self { style, is_dingbats, numbered: FxHashMap::default() }
    }

    /// The likeliest meaning of a glyph that has no Unicode map.
    pub fn guess(&self, glyph: &OutlineGlyph) -> Option<char> {
        let code = glyph.char_code();
        // A code that is the glyph's index in the font says nothing about its meaning.
        let by_code = || guess_from_code(code).filter(|_| code != glyph.glyph_id().to_u32());
        self.numbered.get(&code).copied().or_else(by_code)
    }
}

/// The character that a code has in most one-byte encodings.
pub fn guess_from_code(code: u32) -> Option<char> {
    char::from_u32(code).filter(|character| matches!(character, ' '..='~'))
}

/// The fonts met so far in a file, by hayro's key for their program.
pub struct Fonts {
    by_program: FxHashMap<u128, Font>,
    searched: Visited,
}

impl Default for Fonts {
    fn default() -> Self {
        let standard = STANDARD_FONTS.iter().map(|font| {
            let (data, index) = font.get_font_data();
            (program_key((*data).as_ref(), index), Font::named(font.postscript_name()))
        });
        Self { by_program: standard.collect(), searched: Visited::default() }
    }
}

impl Fonts {
    /// The font of a glyph that a page with these resources draws.
    pub fn of(&mut self, glyph: &OutlineGlyph, resources: &Resources<'_>) -> &Font {
        let key = glyph.identifier().font_key();
        if !self.by_program.contains_key(&key) && glyph.font_data().is_none() {
            self.search(resources);
        }
        self.by_program.entry(key).or_insert_with(|| {
            let Some(data) = glyph.font_data() else { return Font::default() };
            let mut font = Font::named(data.postscript_name.as_deref().unwrap_or(""));
            font.style.bold |= data.weight.is_some_and(|weight| weight >= 600);
            font.style.italic |= data.is_italic;
            font
        })
    }

    /// hayro says nothing of Type 1 fonts, so their dictionaries are found by hashing each program.
    fn search(&mut self, resources: &Resources<'_>) {
        let mut pending = vec![resources.clone()];
        while let Some(Resources { fonts, x_objects, .. }) = pending.pop() {
            for font in fonts.keys().filter_map(|name| fonts.get::<Dict<'_>>(name)) {
                if self.searched.is_new(&font) {
                    self.by_program.extend(type1_font(&font));
                }
            }
            for form in x_objects.keys().filter_map(|name| x_objects.get::<Stream<'_>>(name)) {
                if self.searched.is_new(form.dict()) {
                    pending.extend(form.dict().get("Resources").map(Resources::new));
                }
            }
        }
    }
}

fn type1_font(font: &Dict<'_>) -> Option<(u128, Font)> {
    let descriptor = font.get::<Dict<'_>>("FontDescriptor")?;
    let program =
        descriptor.get::<Stream<'_>>("FontFile3").or_else(|| descriptor.get("FontFile"))?;
    let name = font.get::<Name<'_>>("BaseFont");
    let Font { mut style, is_dingbats, .. } = Font::named(name.as_ref().map_or("", Name::as_str));
    style.bold |= descriptor.get::<f32>("FontWeight").is_some_and(|weight| weight >= 600.0);
    style.italic |= descriptor.get::<f32>("ItalicAngle").is_some_and(|angle| angle != 0.0);
    let key = program_key(&program.decoded_data().ok()?, 0);
    Some((key, Font { style, is_dingbats, numbered: numbered_glyphs(font) }))
}

/// Mirrors `GlyphIdentifier::font_key`, which is private behaviour: a test pins it.
fn program_key(program: &[u8], index: u32) -> u128 {
    let mut hasher = SipHasher13::new();
    (program, index).hash(&mut hasher);
    hasher.finish128().as_u128()
}

fn numbered_glyphs(font: &Dict<'_>) -> FxHashMap<u32, char> {
    let encoding = font.get::<Dict<'_>>("Encoding");
    let differences = encoding.and_then(|encoding| encoding.get::<Array<'_>>("Differences"));
    let mut characters = FxHashMap::default();
    let mut code = 0u32;
    for entry in differences.iter().flat_map(Array::iter::<Object<'_>>) {
        match entry {
            Object::Number(start) => code = start.as_i64() as u32,
            Object::Name(name) => {
                characters.extend(numbered_glyph(name.as_str()).map(|c| (code, c)));
                code = code.saturating_add(1);
            }
            _ => {}
        }
    }
    characters
}

/// Print drivers name a glyph after its Windows-1252 code: `G41` in hexadecimal, `C65` in decimal.
fn numbered_glyph(name: &str) -> Option<char> {
    let code = match name.split_at_checked(1)? {
        ("G", digits) if digits.len() == 2 => u8::from_str_radix(digits, 16).ok()?,
        ("g", digits) if digits.len() == 4 => u8::from_str_radix(digits, 16).ok()?,
        ("C" | "c", digits) => digits.parse().ok()?,
        _ => return None,
    };
    match code {
        0x91..=0x97 => "‘’“”•–—".chars().nth(usize::from(code - 0x91)),
        _ => Some(char::from(code)).filter(|character| !character.is_control()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_style_in_a_font_name() {
        assert!(Font::named("ABCDEF+CMBX12").style.bold);
        let both = Style { bold: true, italic: true, ..Style::default() };
        assert_eq!(Font::named("Arial,BoldItalic").style, both);
        assert_eq!(Font::named("BOLDAA+Georgia").style, Style::default());
    }

    #[test]
    fn reads_numbered_glyph_names() {
        let guesses = ["G59", "C101", "G92", "Gamma"].map(numbered_glyph);
        assert_eq!(guesses, [Some('Y'), Some('e'), Some('’'), None]);
    }
}

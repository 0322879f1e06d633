//! The fourteen fonts that every viewer has, and that hayro draws for any that is not embedded.

use std::hash::Hash;
use std::sync::{LazyLock, OnceLock};

use hayro_interpret::font::StandardFont;
use siphasher::sip128::{Hasher128, SipHasher13};
use skrifa::{Font, GlyphId};

const FONTS: [StandardFont; 14] = [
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
    StandardFont::Symbol,
    StandardFont::ZapfDingBats,
];

/// Mirrors `GlyphIdentifier::font_key`, which is private behaviour: a test pins it.
pub(super) fn program_key(program: &[u8]) -> u128 {
    let mut hasher = SipHasher13::new();
    (program, 0u32).hash(&mut hasher);
    hasher.finish128().as_u128()
}

pub(super) fn with_key(key: u128) -> Option<StandardFont> {
    static KEYS: LazyLock<[u128; FONTS.len()]> =
        LazyLock::new(|| FONTS.map(|font| program_key((*font.get_font_data().0).as_ref())));
    KEYS.iter().position(|&other| other == key).map(|index| FONTS[index])
}

pub fn program(font: StandardFont) -> Option<&'static Font> {
    static PROGRAMS: [OnceLock<Option<Font>>; FONTS.len()] =
        [const { OnceLock::new() }; FONTS.len()];
    PROGRAMS[font as usize].get_or_init(|| Font::new(font.get_font_data().0, 0)).as_ref()
}

/// A glyph's width in thousandths of an em, if it has any.
pub(super) fn advance(font: StandardFont, glyph: u32) -> Option<f32> {
    Some(program(font)?.glyph_metrics().h_advance(GlyphId::new(glyph))).filter(|&width| width > 0.0)
}

/// The same for a character.
pub fn width(font: StandardFont, character: char) -> Option<f32> {
    advance(font, program(font)?.charmap().map_unicode(character)?.to_u32())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_the_widths_of_characters() {
        assert_eq!(width(StandardFont::Helvetica, 'm'), Some(833.0));
        assert_eq!(width(StandardFont::Symbol, '≥'), Some(549.0));
        assert_eq!(width(StandardFont::Helvetica, '川'), None);
    }
}

//! What a font's name and description say of all its glyphs.

use hayro_interpret::font::{Glyph, OutlineFontData, PositionedGlyph, StandardFont};
use hayro_syntax::object::Dict;

use super::repertoire::Repertoire;
use super::standard;
use crate::pdf::content::Style;

const BOLD_WEIGHT: f32 = 600.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Face {
    pub style: Style,
    pub(super) repertoire: Repertoire,
    /// The font that is drawn for one that the file does not embed.
    pub(super) substitute: Option<StandardFont>,
    is_stretched: bool,
}

impl Face {
    pub(super) fn named(name: &str) -> Self {
        let name = name.rsplit('+').next().unwrap_or(name).to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        // TeX's fonts abbreviate: CMBX10, SFBX1200, NimbusRomNo9L-Medi, LinLibertineTB.
        let bold =
            has(&["bold", "black", "heavy", "demi", "-bd", "cmbx", "sfbx", "ssbx", "l-medi"])
                || name.ends_with("tb");
        let italic = has(&["ital", "oblique", "-it", "cmti", "sfti"]);
        Self {
            style: Style { bold, italic, ..Style::default() },
            repertoire: Repertoire::of(&name),
            ..Self::default()
        }
    }

    pub(super) fn of_standard(font: StandardFont) -> Self {
        let face = match font {
            // hayro knows what its symbols are.
            StandardFont::ZapfDingBats => Self::default(),
            _ => Self::named(font.postscript_name()),
        };
        Self { substitute: Some(font), ..face }
    }

    pub(super) fn of_program(data: &OutlineFontData) -> Self {
        let mut face = Self::named(data.postscript_name.as_deref().unwrap_or(""));
        face.style.bold |= data.weight.is_some_and(|weight| weight as f32 >= BOLD_WEIGHT);
        face.style.italic |= data.is_italic;
        face
    }

    pub(super) fn described(name: &str, descriptor: &Dict<'_>) -> Self {
        let mut face = Self::named(name);
        face.style.bold |= descriptor.get("FontWeight").is_some_and(|w: f32| w >= BOLD_WEIGHT);
        face.style.italic |= descriptor.get("ItalicAngle").is_some_and(|angle: f32| angle != 0.0);
        face
    }

    /// Notes whether hayro has stretched a substitute's glyphs to the widths that the file gives.
    pub(super) fn drawing(self, run: &[PositionedGlyph<'_>]) -> Self {
        let scale = |glyph: &PositionedGlyph<'_>| glyph.transform().determinant().abs();
        let differs = |glyph| (scale(glyph) / scale(&run[0]) - 1.0).abs() > 0.001;
        Self { is_stretched: self.substitute.is_some() && run.iter().any(differs), ..self }
    }

    /// The width of a glyph before a transform that makes it `aspect` times as wide as high, so
    /// that the stretch of a substitute does not count twice.
    pub fn unstretched(self, glyph: &Glyph<'_>, width: f32, aspect: f32) -> f32 {
        if let (Some(substitute), Glyph::Outline(glyph)) = (self.substitute, glyph)
            && (aspect - 1.0).abs() > 0.01
            && let Some(own) = standard::advance(substitute, glyph.glyph_id().to_u32())
            && (self.is_stretched || (aspect - width / own).abs() < (aspect - 1.0).abs())
        {
            return own;
        }
        width
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_style_in_a_font_name() {
        assert!(Face::named("ABCDEF+CMBX12").style.bold);
        assert_eq!(
            Face::named("Arial,BoldItalic").style,
            Style { bold: true, italic: true, ..Style::default() }
        );
        assert_eq!(Face::named("BOLDAA+Georgia").style, Style::default());
    }
}

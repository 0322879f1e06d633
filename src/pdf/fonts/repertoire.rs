//! Fonts of symbols, whose maps claim letters or private characters for them.

use hayro_interpret::font::StandardFont;

use super::standard;
use crate::pdf::characters::{dingbat, is_private};

/// The Symbol font from 0x20 and from 0xA0. Of a tall bracket's pieces only the top one is read.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\
                          ‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓\
                           ◊⟨®©™∑(  [  {    ⟩∫∫  )  ]  }  ";
/// Adobe's private characters from U+F8E5, for those pieces and a few more of Symbol's glyphs.
const SYMBOL_PIECES: &str = "‾|—®©™(  [  {    )  ]  }  ";
/// Thai fonts keep their shifted marks from U+F700.
const THAI_VARIANTS: &str = "ฐ\u{e34}\u{e35}\u{e36}\u{e37}\u{e48}\u{e49}\u{e4a}\u{e4b}\u{e4c}\
    \u{e48}\u{e49}\u{e4a}\u{e4b}\u{e4c}ญ\u{e31}\u{e4d}\u{e47}\u{e48}\u{e49}\u{e4a}\u{e4b}\u{e4c}\
    \u{e38}\u{e39}\u{e3a}";
/// Office programs leave a font of symbols here, plus the font's own code.
const OFFICE_AREA: u32 = 0xf000;
/// In thousandths of an em.
const NARROWEST_BOX: f32 = 740.0;

/// What a font's glyphs are, whatever its encoding claims.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Repertoire {
    #[default]
    Text,
    Symbol,
    /// Linotype's Greek and operators, which journals use.
    MathPi,
    /// Pictographs, among which are numbers in discs.
    Wingdings,
    Dingbats,
    Wingdings2,
}

impl Repertoire {
    /// By a font's name in lower case.
    pub fn of(name: &str) -> Self {
        let name = name.replace(' ', "");
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let family = name.split([',', '-']).next().unwrap_or("");
        if matches!(family, "symbol" | "symbolmt" | "symbolstd" | "standardsyml") {
            Self::Symbol
        } else if has(&["mathematicalpi-one", "greekwithmathpi"]) {
            Self::MathPi
        } else if has(&["wingdings2", "wingdings-2"]) {
            Self::Wingdings2
        } else if has(&["wingding"]) {
            Self::Wingdings
        } else if has(&["dingbat", "webding", "pifont", "pi-", "pistd"])
            || has(&["appleicon", "icons", "fontawesome"])
        {
            if has(&["mathematical"]) { Self::Text } else { Self::Dingbats }
        } else {
            Self::Text
        }
    }

    /// What a glyph of unknown meaning is read as.
    pub fn unknown(self) -> char {
        match self {
            Self::Dingbats | Self::Wingdings2 => dingbat(' '),
            Self::Text | Self::Symbol | Self::MathPi | Self::Wingdings => {
                char::REPLACEMENT_CHARACTER
            }
        }
    }

    /// What a glyph with this code and width means, if its font says `claimed` and that tells.
    pub fn decode(self, claimed: char, code: u32, width: impl Fn() -> f32) -> Option<char> {
        if let Ok(own_code) = u8::try_from(u32::from(claimed).wrapping_sub(OFFICE_AREA)) {
            return self.at(own_code).or_else(|| of_nameless_font(own_code, width()));
        }
        if is_private(claimed) {
            return of_agreed_use(claimed);
        }
        let is_disguise = match self {
            Self::Text => false,
            Self::Symbol => {
                let is_latin = claimed.is_ascii_alphabetic() || ('¡'..='ÿ').contains(&claimed);
                (is_latin && !"©¬®°±µ·×÷".contains(claimed)) || u32::from(claimed) == code
            }
            Self::MathPi => claimed.is_ascii_alphanumeric() || u32::from(claimed) == code,
            Self::Dingbats | Self::Wingdings | Self::Wingdings2 => {
                matches!(claimed, 'A'..='~' | '¡'..='ÿ')
            }
        };
        match u8::try_from(claimed) {
            Ok(own_code) if is_disguise => self.at(own_code).or(Some(claimed)),
            _ => Some(claimed),
        }
    }

    /// The symbol at a code of the font's own encoding.
    fn at(self, code: u8) -> Option<char> {
        match (self, code) {
            (Self::Text, _) => None,
            (Self::Symbol, 0x20..0x7f) => SYMBOL_LOW.chars().nth(usize::from(code - 0x20)),
            (Self::Symbol, 0xa0..) => SYMBOL_HIGH.chars().nth(usize::from(code - 0xa0)),
            (Self::Symbol, _) => None,
            (Self::MathPi, b'1'..=b'9') => "+−×÷=±∓°′".chars().nth(usize::from(code - b'1')),
            (Self::MathPi, b',') => Some('<'),
            (Self::MathPi, b'.') => Some('>'),
            (Self::MathPi, b'#') => Some('≤'),
            (Self::MathPi, b'$') => Some('≥'),
            (Self::MathPi, b'a' | b'b' | b'd' | b'g' | b'l' | b'm' | b'p' | b's' | b'D') => {
                Self::Symbol.at(code)
            }
            (Self::MathPi, b'!'..) => Some(char::REPLACEMENT_CHARACTER),
            (Self::Wingdings2, b'O'..=b'T') => "✗✓☒☑☒☒".chars().nth(usize::from(code - b'O')),
            (Self::Wingdings2, 0xa3) => Some('☐'),
            (Self::Wingdings2, b'!'..) => Some(dingbat(' ')),
            (Self::Wingdings, 0x80..=0x95) => {
                "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿".chars().nth(usize::from(code - 0x80))
            }
            // A subset has numbered its glyphs anew.
            (_, ..b' ') => Some(char::REPLACEMENT_CHARACTER),
            (_, ..b'@') => Some(char::from(code)),
            (Self::Dingbats | Self::Wingdings, _) => Some(dingbat(char::from(code))),
        }
    }
}

/// Print drivers rename fonts. Symbol is then known by its widths, and Wingdings by its bullets.
fn of_nameless_font(code: u8, width: f32) -> Option<char> {
    let symbol = Repertoire::Symbol.at(code).filter(|&symbol| {
        // The font has these three at their places among the signs, not among the Greek letters.
        let sign = match symbol {
            'μ' => 'µ',
            'Δ' => '∆',
            'Ω' => '\u{2126}',
            _ => symbol,
        };
        standard::width(StandardFont::Symbol, sign).is_some_and(|own| (own - width).abs() < 2.0)
    });
    let repertoire = match code {
        ..b'@' | 0x9f | 0xa7 | 0xa8 | 0xb7 | 0xd8 | 0xe8 | 0xfb.. => Repertoire::Dingbats,
        // Boxes and bullets are wider than the letters whose places they take.
        b'l' | b'n'..=b'v' | b'x' if width > NARROWEST_BOX => Repertoire::Dingbats,
        b'R'..=b'T' | 0xa3 if width > NARROWEST_BOX => Repertoire::Wingdings2,
        _ => Repertoire::Text,
    };
    symbol.or_else(|| repertoire.at(code))
}

/// The private characters that font makers have agreed on.
fn of_agreed_use(character: char) -> Option<char> {
    let from = |first: char| character as usize - first as usize;
    match character {
        '\u{f6d9}'..='\u{f6db}' => "©®™".chars().nth(from('\u{f6d9}')),
        '\u{f700}'..='\u{f71a}' => THAI_VARIANTS.chars().nth(from('\u{f700}')),
        // Old-style figures and small capitals.
        '\u{f730}'..='\u{f739}' | '\u{f761}'..='\u{f77a}' | '\u{f7e0}'..='\u{f7ff}' => {
            Some(char::from(character as u8))
        }
        '\u{f8e5}'..='\u{f8fe}' => SYMBOL_PIECES.chars().nth(from('\u{f8e5}')),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_fills_its_range() {
        let tables = [SYMBOL_LOW, SYMBOL_HIGH, SYMBOL_PIECES, THAI_VARIANTS];
        assert_eq!(tables.map(|table| table.chars().count()), [95, 95, 26, 27]);
    }

    #[test]
    fn reads_a_private_character_by_its_font() {
        let read = |name, width: f32| Repertoire::of(name).decode('\u{f06d}', 3, || width);
        assert_eq!(read("symbolmt", 576.0), Some('μ'));
        assert_eq!(read("wingdings-regular", 853.0), Some('•'));
        assert_eq!(read("cidfont+f3", 576.0), Some('μ'));
        assert_eq!(read("cidfont+f3", 833.0), None);
        assert_eq!(Repertoire::of("segoeuisymbol").decode('m', 109, || 861.0), Some('m'));
    }
}

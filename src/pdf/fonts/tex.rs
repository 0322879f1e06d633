//! TeX's encodings, told apart by which codes a font uses and how wide their glyphs are.

use std::collections::BTreeMap;

use itertools::Itertools;

const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// Each table starts at the code in its name.
const OT1_0: &str = "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ";
const OT1_123: &str = "–—˝˜¨";
const T1_0: &str = "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u{200b}0ıȷﬀﬁﬂﬃﬄ";
const T1_127: &str = "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£";
const SYMBOLS_0: &str = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// Knuth's text fonts.
    Ot1,
    /// The Cork encoding.
    T1,
    /// The symbols that go with it.
    Companion,
    MathSymbols,
    /// Only the places that most encodings share are known.
    Other,
}

impl Encoding {
    /// The encoding of a font whose glyphs have these codes and widths.
    pub fn of(widths: &BTreeMap<u8, f32>) -> Self {
        let has = |first: u8, last: u8| widths.range(first..=last).next().is_some();
        let width = |code: u8| widths.get(&code);
        // Such a font numbers its glyphs as it meets them.
        if widths.range(1..=10).count() == 10 && widths.len() < 120 {
            return Self::Other;
        }
        // The minus is as wide as the other operators, and no digit or bracket comes with them.
        let operators = [2, 6, 20, 21, 24].into_iter().filter_map(width);
        if let Some(minus) = width(0)
            && operators.into_iter().all(|operator| operator == minus)
            && width(1) != Some(minus)
            && !has(b'3', b'5')
            && !has(b'a', b'e')
        {
            return Self::MathSymbols;
        }
        // Letters of a text font share widths, as "h", "n" and "u" do. Those of formulas do not.
        let letters = widths.range(b'a'..=b'z').map(|(_, width)| width.to_bits()).collect_vec();
        let shared = letters.len() - letters.iter().unique().count();
        let has_comma_of_formulas = has(b';', b';') && !has(b',', b'.');
        let is_text = shared > 0 && 6 * shared >= letters.len() && !has_comma_of_formulas;
        match (is_text, has(11, 15)) {
            (true, true) if !has(128, 255) && !has(27, 27) && !has(29, 30) => Self::Ot1,
            (true, _) if has(27, 31) || has(128, 255) || has(17, 17) || has(21, 22) => Self::T1,
            (false, _) if !has(b'A', b'z') && has(128, 191) => Self::Companion,
            _ => Self::Other,
        }
    }

    /// The character at a code, where it is not the one of ASCII.
    pub fn character(self, code: u8) -> Option<char> {
        let from = |first: u8, table: &str| table.chars().nth(usize::from(code - first));
        match (self, code) {
            (Self::Ot1, ..32) => from(0, OT1_0),
            (Self::Ot1, 123..128) => from(123, OT1_123),
            (Self::Ot1, b'"') => Some('”'),
            (Self::Ot1, b'\\') => Some('“'),
            (Self::T1, ..32) => from(0, T1_0),
            (Self::T1, 127..192) => from(127, T1_127),
            (Self::T1, 0xd7) => Some('Œ'),
            (Self::T1, 0xf7) => Some('œ'),
            (Self::T1, 0xff) => Some('ß'),
            (Self::Companion, 136) => Some('•'),
            (Self::Companion, 191) => Some('€'),
            (Self::Companion, 162..=167 | 169 | 174..=183) => Some(char::from(code)),
            (Self::MathSymbols, b'f') => Some('{'),
            (Self::MathSymbols, b'g') => Some('}'),
            (Self::MathSymbols, b'j') => Some('|'),
            (Self::MathSymbols, b'A'..=b'Z') => None,
            (Self::MathSymbols, _) => from(0, SYMBOLS_0).or(Some(UNKNOWN)),
            (Self::T1 | Self::Other, 0xc0..=0xfe) => Some(char::from(code)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoding(letters: [f32; 6], others: &[(u8, f32)]) -> Encoding {
        Encoding::of(
            &b"aehnou".iter().copied().zip(letters).chain(others.iter().copied()).collect(),
        )
    }

    #[test]
    fn each_table_fills_its_range() {
        let tables = [OT1_0, OT1_123, T1_0, T1_127, SYMBOLS_0];
        assert_eq!(tables.map(|table| table.chars().count()), [32, 5, 32, 65, 52]);
    }

    #[test]
    fn tells_ligatures_from_the_greek_of_formulas() {
        let roman = [500.0, 444.0, 556.0, 556.0, 500.0, 556.0];
        assert_eq!(encoding(roman, &[(12, 556.0)]).character(12), Some('ﬁ'));
        assert_eq!(encoding(roman, &[(28, 556.0)]).character(28), Some('ﬁ'));
        let formulas = [529.0, 466.0, 576.0, 600.0, 485.0, 572.0];
        assert_eq!(encoding(formulas, &[(12, 566.0)]).character(12), None);
        assert_eq!(Encoding::of(&[(0, 778.0), (20, 778.0)].into()).character(0), Some('−'));
    }
}

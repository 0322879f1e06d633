//! What the name of a glyph says that it is.

use skrifa::raw::ps::agl;

/// The characters for a name from Adobe's list, one that spells out code points, or a pi font's.
pub fn meaning(name: &str) -> Option<String> {
    if let Some(number) = number_after("H", name).filter(|&number| number >= 9000) {
        let listed = agl::name_to_char(name);
        return Some(pi_character(number).or(listed).unwrap_or(char::REPLACEMENT_CHARACTER).into());
    }
    // The list has Zapf's dingbats as "a1" and so on, which is also what TeX calls any glyph.
    if number_after("a", name).is_some() {
        return None;
    }
    let spelled = name.strip_prefix("uni").map(|digits| format!("uni{}", digits.to_uppercase()));
    let mut texts = [Some(name), spelled.as_deref()].into_iter().flatten();
    texts.find_map(|name| {
        Some(agl::name_to_chars(name).collect()).filter(|t: &String| !t.is_empty())
    })
}

/// The code that a print driver names a glyph after: `G41` in hexadecimal, `C65` in decimal.
pub fn code(name: &str) -> Option<u8> {
    match name.split_at_checked(1)? {
        ("G", digits) if digits.len() == 2 => u8::from_str_radix(digits, 16).ok(),
        ("g", digits) if digits.len() == 4 => u8::from_str_radix(digits, 16).ok(),
        ("C" | "c", digits) => digits.parse().ok(),
        _ => None,
    }
}

/// The character at such a code, which is one of Windows-1252.
pub fn windows_character(code: u8) -> Option<char> {
    match code {
        0x91..=0x97 => "‘’“”•–—".chars().nth(usize::from(code - 0x91)),
        _ => Some(char::from(code)).filter(|character| !character.is_control()),
    }
}

fn number_after(prefix: &str, name: &str) -> Option<u32> {
    name.strip_prefix(prefix)?.parse().ok()
}

/// Linotype names the glyphs of its pi fonts by their numbers in its catalogue.
fn pi_character(number: u32) -> Option<char> {
    const SERIES: [(u32, &str); 12] = [
        (9001, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
        (9251, "αβγδεζηθικλμνξοπρσςτυφχψω"),
        (9278, "φ"),
        (9280, "ε"),
        (11001, "+−×÷=±∓∝∞"),
        (11011, "∼"),
        (11013, "≡"),
        (11015, "≈"),
        (11021, "<>"),
        (11032, "′″°"),
        (11349, "≤≥"),
        (11545, "+−×÷=±"),
    ];
    SERIES
        .iter()
        .find_map(|(first, series)| series.chars().nth(number.checked_sub(*first)? as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbered_glyph_names() {
        let guesses = ["G59", "C101", "G92", "Gamma"].map(|name| windows_character(code(name)?));
        assert_eq!(guesses, [Some('Y'), Some('e'), Some('’'), None]);
    }

    #[test]
    fn reads_names_that_say_something() {
        let named = [("H11002", "−"), ("H9262", "μ"), ("uni20ac", "€"), ("f_i.alt", "fi")];
        for (name, text) in named.into_iter().chain([("H", "H"), ("H99999", "\u{fffd}")]) {
            assert_eq!(meaning(name).as_deref(), Some(text));
        }
        assert_eq!(["a28", "glyph7", ".notdef"].map(meaning), [None, None, None]);
    }
}

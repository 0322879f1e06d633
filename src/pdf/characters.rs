//! What a font says a glyph means, turned into the characters that a person would type.

use unicode_normalization::UnicodeNormalization;

/// Appends a character in its plain form, or nothing for one that only steers a display.
pub fn push_plain(text: &mut String, character: char) {
    match character {
        ' '..='~' => text.push(character),
        // A soft hyphen that is drawn is a hyphen.
        '\u{ad}' | '\u{2010}' | '\u{2011}' => text.push('-'),
        _ if character.is_whitespace() => text.push(' '),
        _ if is_invisible(character) => {}
        // Radicals that stand in for ideographs, ligatures, and Arabic contextual forms.
        '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
            text.extend(std::iter::once(character).nfkc());
        }
        // Office programs leave Symbol and Wingdings at U+F000 plus the font's own code.
        '\u{f020}'..='\u{f03f}' => text.push(char::from(character as u8)),
        '\u{f040}'..='\u{f0ff}' => text.push(dingbat(character)),
        _ if is_private(character) => text.push(char::REPLACEMENT_CHARACTER),
        _ => text.push(character),
    }
}

/// Whether a character means only what its font says that it does.
pub fn is_private(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// A text's letters and digits in lower case, for comparing two printings of it.
pub fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The symbol that a font of dingbats has in the place of a letter.
pub fn dingbat(letter: char) -> char {
    match letter as u8 {
        b'o' | b'p' | b'q' | b'r' | 0xa8 => '☐',
        b'x' | 0xfd => '☒',
        0xfe => '☑',
        0xfc => '✓',
        0xfb => '✗',
        _ => '•',
    }
}

/// Text from a file's metadata, on one line and in plain form.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    text.chars().for_each(|character| push_plain(&mut plain, character));
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
                | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_out_ligatures_and_drops_what_steers_a_terminal() {
        assert_eq!(plain("o\u{fb03}ce\u{a0}\n hours"), "office hours");
        assert_eq!(plain("\u{1b}[31mred\u{9b}\u{202e}"), "[31mred");
        assert_eq!(plain("\u{f0b7} m²"), "• m²");
    }
}

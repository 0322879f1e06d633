//! What people write in annotations.

use hayro_syntax::object::Dict;
use itertools::Itertools;

use crate::document::Rect;
use crate::pdf::characters::plain;
use crate::pdf::content::Note;
use crate::pdf::objects::long_text;

/// The kinds whose text is a comment. That of the others describes them for a screen reader.
const COMMENTED: [&[u8]; 14] = [
    b"Text",
    b"Highlight",
    b"Underline",
    b"Squiggly",
    b"StrikeOut",
    b"Caret",
    b"Square",
    b"Circle",
    b"Line",
    b"Polygon",
    b"PolyLine",
    b"Ink",
    b"Stamp",
    b"Redact",
];

pub fn note(markup: &Dict<'_>, subtype: &[u8], rect: Rect) -> Option<Note> {
    // A reply with a state only records that another comment was accepted or ticked off.
    if !COMMENTED.contains(&subtype) || markup.contains_key("StateModel") {
        return None;
    }
    Some(Note { rect, text: plain(&text(markup)?) }).filter(|note| !note.text.is_empty())
}

/// An annotation's text, with its line ends.
pub fn text(annotation: &Dict<'_>) -> Option<String> {
    let is_written = |text: &String| !text.trim().is_empty();
    let rich = || long_text(annotation.get("RC")?).map(|markup| untagged(&markup));
    annotation
        .get("Contents")
        .and_then(long_text)
        .filter(is_written)
        .or_else(rich)
        .filter(is_written)
}

/// The text of the XHTML in which rich comments are kept.
fn untagged(markup: &str) -> String {
    let mut pieces = markup.split('<').map(|piece| match piece.split_once('>') {
        Some((tag, text)) if tag == "/p" || tag.starts_with("br") => format!("\n{text}"),
        Some((_, text)) => text.to_owned(),
        None => piece.to_owned(),
    });
    let text = pieces.join("");
    let mut parts = text.split('&');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        match part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((character, rest)) => text + character.encode_utf8(&mut [0; 4]) + rest,
            None => text + "&" + part,
        }
    })
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_text_of_a_rich_comment() {
        let markup = "<body><p>Ask <b>R&amp;D</b></p><p>caf&#233; &#x3c; 5 & more</p></body>";
        assert_eq!(untagged(markup), "Ask R&D\ncafé < 5 & more\n");
    }
}

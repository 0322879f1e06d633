//! Text strings and trees, the two general structures of PDF that hayro leaves to its callers.

use hayro_syntax::object::{self, Array, Dict, Object};
use rustc_hash::FxHashSet;

use super::characters::plain;

/// The most that is read of a comment or of a field's value.
const MAX_TEXT_BYTES: usize = 20_000;
/// PDFDocEncoding from 0x80 to 0xA0, where it differs from Latin-1.
const DOC_ENCODING: [char; 33] = [
    '•', '†', '‡', '…', '—', '–', 'ƒ', '⁄', '‹', '›', '−', '‰', '„', '“', '”', '‘', '’', '‚', '™',
    'ﬁ', 'ﬂ', 'Ł', 'Œ', 'Š', 'Ÿ', 'Ž', 'ı', 'ł', 'œ', 'š', 'ž', ' ', '€',
];

/// Decodes a text string, in any of the encodings that the format allows.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let marked = match bytes {
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => {
            let decode = |&byte: &u8| match byte {
                0x80..=0xa0 => DOC_ENCODING[usize::from(byte - 0x80)],
                _ => char::from(byte),
            };
            return bytes.iter().map(decode).collect();
        }
    };
    // A language code stands between two escape characters.
    marked.split('\u{1b}').step_by(2).collect()
}

/// The text string under a key, on one line.
pub fn text(dict: &Dict<'_>, key: &str) -> Option<String> {
    dict.get::<object::String<'_>>(key).map(|string| plain(&decode(string.as_bytes())))
}

/// The start of a text that is kept as a string, a stream, a name or a number, with its line ends.
pub fn long_text(object: Object<'_>) -> Option<String> {
    let start = |bytes: &[u8]| decode(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]);
    match object {
        Object::String(string) => Some(start(string.as_bytes())),
        Object::Stream(stream) => Some(start(&stream.decoded_data().ok()?)),
        Object::Name(name) => Some(name.as_str().to_owned()),
        Object::Number(number) => Some(number.as_f64().to_string()),
        _ => None,
    }
}

/// The entries of a name or number tree, whose leaves keep them under `key`, in order.
pub fn tree_entries<'a>(root: Option<Dict<'a>>, key: &str) -> Vec<(Object<'a>, Object<'a>)> {
    let mut entries = Vec::new();
    let mut visited = Visited::default();
    let mut pending = Vec::from_iter(root);
    while let Some(node) = pending.pop() {
        if !visited.is_new(&node) {
            continue;
        }
        if let Some(leaves) = node.get::<Array<'a>>(key) {
            let mut items = leaves.iter::<Object<'a>>();
            entries.extend(std::iter::from_fn(|| items.next().zip(items.next())));
        }
        let waiting = pending.len();
        pending.extend(node.get::<Array<'a>>("Kids").iter().flat_map(Array::filter_iter::<Dict>));
        pending[waiting..].reverse();
    }
    entries
}

/// The dictionaries that a walk has met, since references can form cycles.
#[derive(Default)]
pub struct Visited(FxHashSet<*const u8>);

impl Visited {
    /// Notes a dictionary, and says whether this is the first time.
    pub fn is_new(&mut self, dict: &Dict<'_>) -> bool {
        // A dictionary borrows its bytes from the open file, so their address identifies it.
        self.0.insert(dict.data().as_ptr())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_each_encoding_of_text_strings() {
        assert_eq!(decode(b"caf\xe9 \x84 \xa0"), "café — €");
        assert_eq!(decode(b"\xfe\xff\x65\xe5\x00a"), "日a");
        assert_eq!(decode("\u{feff}\u{1b}en\u{1b}naïve".as_bytes()), "naïve");
    }
}

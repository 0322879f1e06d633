//! Fonts that claim a Western encoding, but whose bytes are Chinese, Japanese or Korean.

use hayro_interpret::hayro_cmap::{BfString, CMap, CMapName, load_embedded};

/// The maps from a code page to glyphs and from those to Unicode, and characters by which the name
/// of a font is known to have been written in it.
const CODE_PAGES: [(&str, &str, &str); 4] = [
    ("GBK-EUC-H", "Adobe-GB1-UCS2", "体宋黑楷隶圆魏"),
    ("ETen-B5-H", "Adobe-CNS1-UCS2", "體"),
    ("90ms-RKSJ-H", "Adobe-Japan1-UCS2", "朝ゴ"),
    ("KSCms-UHC-H", "Adobe-Korea1-UCS2", "체굴돋탕궁딕"),
];

pub struct CodePage {
    glyphs: CMap,
    characters: CMap,
}

impl CodePage {
    /// The code page in which a font's name is written, if that is one of these.
    pub fn of_name(name: &[u8]) -> Option<Self> {
        if str::from_utf8(name).is_ok() {
            return None;
        }
        let load = |name: &str| {
            CMap::parse(load_embedded(CMapName::from_bytes(name.as_bytes()))?, load_embedded)
        };
        CODE_PAGES.iter().find_map(|(glyphs, characters, signs)| {
            let page = Self { glyphs: load(glyphs)?, characters: load(characters)? };
            let mut spelled =
                name.windows(2).filter_map(|b| page.character(b[0].into(), b[1].into()));
            spelled.any(|character| signs.contains(character)).then_some(page)
        })
    }

    pub fn character(&self, lead: u32, trail: u32) -> Option<char> {
        match self
            .characters
            .lookup_bf_string(self.glyphs.lookup_cid_code(lead << 8 | trail, 2)?)?
        {
            BfString::Char(character) => Some(character),
            BfString::String(variant) => variant.chars().next(),
        }
    }
}

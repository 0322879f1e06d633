//! Fonts that claim a Western encoding, but whose bytes are Chinese, Japanese or Korean.

use std::sync::OnceLock;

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
    pub fn of_name(name: &[u8]) -> Option<&'static Self> {
        static LOADED: [OnceLock<Option<CodePage>>; CODE_PAGES.len()] =
            [const { OnceLock::new() }; CODE_PAGES.len()];
        if str::from_utf8(name).is_ok() {
            return None;
        }
        LOADED.iter().zip(CODE_PAGES).find_map(|(page, (glyphs, characters, signs))| {
            let page = page.get_or_init(|| Self::load(glyphs, characters)).as_ref()?;
            let mut spelled =
                name.windows(2).filter_map(|pair| page.character(pair[0].into(), pair[1].into()));
            spelled.any(|character| signs.contains(character)).then_some(page)
        })
    }

    fn load(glyphs: &str, characters: &str) -> Option<Self> {
        let map = |name: &str| {
            CMap::parse(load_embedded(CMapName::from_bytes(name.as_bytes()))?, load_embedded)
        };
        Some(Self { glyphs: map(glyphs)?, characters: map(characters)? })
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

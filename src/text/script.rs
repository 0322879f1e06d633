//! Writing systems, and where words end in those that leave no space between them.

/// A writing system, as far as anything here depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Script {
    Latin,
    Cyrillic,
    Arabic,
    Devanagari,
    Thai,
    /// Lao, Khmer and Burmese, which are spaced as Thai is.
    Indochinese,
    Han,
    Kana,
    Hangul,
    Other,
}

impl Script {
    /// That of a letter or of a mark on one.
    pub fn of(c: char) -> Self {
        match c {
            ..'\u{370}' | '\u{1E00}'..='\u{1EFF}' | '\u{FB00}'..='\u{FB06}' | 'Ａ'..='ｚ' => {
                Self::Latin
            }
            '\u{400}'..='\u{52F}' => Self::Cyrillic,
            '\u{600}'..='\u{6FF}' => Self::Arabic,
            '\u{900}'..='\u{97F}' => Self::Devanagari,
            '\u{E01}'..='\u{E3A}' | '\u{E40}'..='\u{E4E}' => Self::Thai,
            '\u{E81}'..='\u{ECE}' | '\u{1000}'..='\u{103F}' | '\u{1780}'..='\u{17D3}' => {
                Self::Indochinese
            }
            '\u{3041}'..='\u{30FA}' | '\u{30FC}' | '\u{FF66}'..='\u{FF9F}' => Self::Kana,
            '\u{2E80}'..='\u{2FDF}'
            | '\u{3005}'
            | '\u{3400}'..='\u{9FFF}'
            | '\u{F900}'..='\u{FAFF}'
            | '\u{20000}'..='\u{3FFFF}' => Self::Han,
            '\u{AC00}'..='\u{D7AF}' => Self::Hangul,
            _ => Self::Other,
        }
    }

    /// Whether its spaces part phrases and sentences, as nothing else in it does.
    pub fn spaces_phrases(self) -> bool {
        matches!(self, Self::Thai | Self::Indochinese)
    }

    /// How much of a word one of its characters is, in tenths, if spaces do not tell.
    pub(super) fn tenths(self) -> usize {
        match self {
            Self::Han | Self::Kana => 5,
            Self::Thai | Self::Indochinese => 2,
            _ => 0,
        }
    }
}

/// Whether a character belongs to a script that is written without spaces between words.
/// Hangul counts too, since its particles are joined to the words and numbers before them.
pub fn is_unspaced(c: char) -> bool {
    let script = Script::of(c);
    script.tenths() > 0 || script == Script::Hangul
}

/// Whether a character belongs to a script that runs from right to left.
pub fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}') && !character.is_numeric()
}

/// The byte at which each word of a run of such characters ends, by ICU's dictionaries.
#[cfg(not(target_family = "wasm"))]
pub fn word_ends(run: &str) -> Vec<usize> {
    use std::sync::LazyLock;

    use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

    static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
        LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));
    SEGMENTER.segment_str(run).skip(1).collect()
}

/// Browsers and Node have ICU themselves. Its dictionaries would add 3 MB to everyone's download.
#[cfg(target_family = "wasm")]
pub fn word_ends(run: &str) -> Vec<usize> {
    use js_sys::Intl::{SegmentData, Segmenter, SegmenterGranularity, SegmenterOptions};
    use wasm_bindgen::JsCast;

    thread_local! {
        static SEGMENTER: Segmenter = {
            let options = SegmenterOptions::new();
            options.set_granularity(SegmenterGranularity::Word);
            Segmenter::new(&js_sys::Array::new(), &options)
        };
    }
    let segments = SEGMENTER.with(|segmenter| segmenter.segment(run));
    let words = js_sys::try_iter(&segments).into_iter().flatten().flatten().flatten();
    let lengths = words.map(|it| String::from(it.unchecked_into::<SegmentData>().segment()).len());
    let end = |at: &mut usize, length| {
        *at += length;
        Some(*at)
    };
    lengths.scan(0, end).collect()
}

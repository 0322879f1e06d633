//! What a page shows that it does not hold as text.

use std::char::REPLACEMENT_CHARACTER;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::document::Rect;
use crate::layout::frame::Frame;
use crate::layout::line::Line;
use crate::layout::words::Runs;
use crate::layout::{clusters, share, tokens};
use crate::ocr::Errand;
use crate::pdf::{Content, Glyph, ShapeKind};

/// Fewer glyphs than this are a stamp or a title, and not the text of a page or of a picture.
const LITTLE_TEXT: usize = 250;
/// Pictures that cover this share of such a page may be all that there is to read.
const LARGE_PICTURE: f32 = 0.25;
/// A picture that covers less of its page, or is thinner, is a logo or an ornament.
const SMALL_PICTURE: f32 = 0.02;
const THIN_PICTURE: f32 = 0.04;
const MAX_FIGURES: usize = 100;
/// The margin that the detector needs around a line, in points.
const MARGIN: f32 = 12.0;

/// How much a page needs OCR. The most pressing comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    /// It is a picture, or its text is nonsense.
    Whole,
    /// It has text, and also pictures or characters of unknown meaning.
    Parts,
}

pub struct Survey {
    pub need: Option<Need>,
    pub is_garbled: bool,
    /// In the coordinates of the page as it is displayed.
    pub errand: Errand,
}

impl Survey {
    pub fn of(content: &Content, runs: &Runs, frame: Frame) -> Self {
        let page = Rect::new(0.0, 0.0, content.width, content.height);
        let is_garbled = is_garbled(content, &runs.upright);
        let is_legible =
            |line: &&Line| !line.words.iter().any(|word| word.text.contains(REPLACEMENT_CHARACTER));
        let lines = runs.upright.iter().chain(&runs.sideways).filter(|_| !is_garbled);
        let (known, doubtful): (Vec<_>, Vec<_>) = lines.partition(is_legible);

        let (need, wanted) = if is_garbled || is_scan(content) {
            (Some(Need::Whole), vec![page])
        } else {
            let mut wanted = figures(content, page);
            wanted.extend(doubtful.iter().map(|line| line.rect));
            ((!wanted.is_empty()).then_some(Need::Parts), wanted)
        };
        let region = Rect::around(wanted.iter().copied());
        let region = region.and_then(|region| region.grown(MARGIN).clipped(page)).unwrap_or(page);
        let known = known.iter().filter(|_| need.is_some()).map(|line| frame.displayed(line.rect));
        let errand = Errand {
            region: frame.displayed(region),
            wanted: wanted.into_iter().map(|rect| frame.displayed(rect)).collect(),
            known: known.collect(),
        };
        Self { need, is_garbled, errand }
    }
}

fn boxes(content: &Content, kind: ShapeKind) -> impl Iterator<Item = Rect> {
    content.shapes.iter().filter(move |shape| shape.kind == kind).map(|shape| shape.rect)
}

fn is_scan(content: &Content) -> bool {
    let pictured = boxes(content, ShapeKind::Picture).map(Rect::area).sum::<f32>();
    let pictured = pictured / (content.width * content.height);
    // Text that was turned into outlines is many small drawings.
    let is_outlined =
        || boxes(content, ShapeKind::Drawing).filter(|rect| rect.height() < 60.0).count() >= 20;
    match content.glyphs.len() {
        0 => pictured > SMALL_PICTURE || is_outlined(),
        1..40 => pictured > LARGE_PICTURE || is_outlined(),
        count => count < LITTLE_TEXT && pictured > LARGE_PICTURE,
    }
}

/// The pictures that may hold text. One with much text on it is a background, or a scan that has
/// been read already.
fn figures(content: &Content, page: Rect) -> Vec<Rect> {
    let pictures = boxes(content, ShapeKind::Picture).collect_vec();
    let is_large = |rect: &Rect| {
        rect.area() > SMALL_PICTURE * page.area()
            && rect.width().min(rect.height()) > THIN_PICTURE * page.width().min(page.height())
    };
    let is_bare = |rect: &Rect| {
        let on_it =
            |glyph: &&Glyph| rect.holds_centre_of(Rect::spanning(glyph.origin, glyph.origin));
        content.glyphs.iter().filter(on_it).nth(LITTLE_TEXT).is_none()
    };
    let (mut large, pieces): (Vec<_>, Vec<_>) = pictures.into_iter().partition(is_large);
    // Some programs cut a picture into strips or tiles.
    let joined = clusters::touching(&pieces, page).into_iter();
    let joined = joined.filter_map(|group| Rect::around(group.iter().map(|&at| pieces[at])));
    large.extend(joined.filter(is_large));
    large.into_iter().take(MAX_FIGURES).filter(is_bare).collect()
}

/// Whether a page's text is nonsense, as it is when its fonts have no map or a wrong one.
fn is_garbled(content: &Content, runs: &[Line]) -> bool {
    let unknown = content.text.matches(REPLACEMENT_CHARACTER).count();
    if unknown >= 8 && 5 * unknown > content.glyphs.len() {
        return true;
    }
    let words = runs.iter().flat_map(|run| &run.words).map(|word| word.text.as_str());
    let words =
        words.filter(|word| word.len() >= 4 && !tokens::is_leader(word)).take(300).collect_vec();
    let limit = if 2 * content.guessed > content.glyphs.len() { 0.25 } else { 0.6 };
    words.len() >= 10 && share(words, is_nonsense) > limit
}

/// Words of any language keep to one kind of character, and those in Latin letters have vowels.
fn is_nonsense(word: &str) -> bool {
    let word = word.trim_matches(|c: char| ".,;:!?()\"“”".contains(c));
    if word.contains(tokens::is_unspaced) || tokens::is_amount(word) {
        return false;
    }
    let symbols = word.chars().filter(|&c| "!\"#$%&*+;<=>?@[\\]^`{|}~¡¢¤¦§¨©«¬®¯±´¶¸¿".contains(c));
    let is_unpronounceable = word.len() >= 5
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() && !b"aeiouyAEIOUY".contains(&byte));
    let accented = word.chars().filter(|c| ('\u{c0}'..='\u{24f}').contains(c)).count();
    symbols.count() >= 2 || is_unpronounceable || (accented >= 4 && 3 * accented > word.len())
}

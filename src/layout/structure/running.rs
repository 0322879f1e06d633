//! Headers, footers, page numbers and logos: what recurs at the edges of pages.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Body, Sheet, is_running, is_text};
use crate::document::numerals::parse_roman;
use crate::document::{Block, BlockKind, Rect};
use crate::layout::compose::Piece;

/// How many blocks at each edge of a page are considered.
const DEPTH: usize = 5;
/// How many pages before and after are searched for the same text.
const NEIGHBOURHOOD: u32 = 6;
/// The share of the page's height in which running text lies.
const MARGIN: f32 = 0.15;
/// A figure that covers less of the page, and recurs, is a logo.
const LOGO_SHARE: f32 = 0.12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Top,
    Bottom,
}

/// The search for running text along one edge of every page.
struct Search {
    edge: Edge,
    body: Body,
    page_count: usize,
}

pub fn mark(sheets: &mut [Sheet], body: Body) {
    drop_logos(sheets);
    mark_side_text(sheets);
    for (edge, kind) in [(Edge::Bottom, BlockKind::Footer), (Edge::Top, BlockKind::Header)] {
        let candidates: Vec<_> = sheets.iter().map(|sheet| outermost(sheet, edge)).collect();
        let mut places = FxHashMap::<&str, Vec<(u32, f32)>>::default();
        for (sheet, candidates) in sheets.iter().zip(&candidates) {
            for (index, pattern) in candidates {
                let y = sheet.pieces[*index].block.rect.y0;
                places.entry(pattern).or_default().push((sheet.number, y));
            }
        }
        let search = Search { edge, body, page_count: sheets.len() };
        for (sheet, candidates) in sheets.iter_mut().zip(&candidates) {
            // Running text lies outside all other text, so the search ends at the first of that.
            let mut content: Option<Rect> = None;
            for (index, pattern) in candidates {
                let rect = sheet.pieces[*index].block.rect;
                if content.is_some_and(|content| content.overlap_y(rect) <= 0.0) {
                    break;
                }
                if search.recurs(sheet, *index, pattern, &places[pattern.as_str()]) {
                    sheet.pieces[*index].block.kind = kind.clone();
                } else {
                    content.get_or_insert(rect);
                }
            }
        }
    }
    for sheet in sheets {
        sheet.pieces.sort_by_key(|piece| match piece.block.kind {
            BlockKind::Header => 0,
            BlockKind::Footer => 2,
            _ => 1,
        });
    }
}

/// The blocks nearest to an edge, from the outside in, each with its text's pattern.
fn outermost(sheet: &Sheet, edge: Edge) -> Vec<(usize, String)> {
    let depth = |piece: &Piece| match edge {
        Edge::Top => piece.block.rect.y0,
        Edge::Bottom => -piece.block.rect.y1,
    };
    let pieces = sheet.pieces.iter().enumerate();
    let printed = pieces.filter(|(_, piece)| !piece.block.text.is_empty() && !is_running(piece));
    let nearest = printed.k_smallest_by(DEPTH, |a, b| depth(a.1).total_cmp(&depth(b.1)));
    let short = nearest.take_while(|(_, piece)| {
        piece.block.text.len() <= 300 && piece.block.rect.height() < 0.6 * MARGIN * sheet.height
    });
    short.map(|(index, piece)| (index, pattern(&piece.block.text))).collect()
}

/// A text with `#` for each number, which is what changes from page to page.
fn pattern(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_number = |word: &str| {
        word.contains(char::is_numeric) || parse_roman(word).is_some_and(|number| number < 50)
    };
    words.map(|word| if is_number(word) { "#".to_owned() } else { word.to_lowercase() }).join(" ")
}

impl Search {
    /// `places` are the page and height of each block that has the same pattern.
    fn recurs(&self, sheet: &Sheet, index: usize, pattern: &str, places: &[(u32, f32)]) -> bool {
        let Self { edge, body, page_count } = *self;
        let piece = &sheet.pieces[index];
        let rect = piece.block.rect;
        let is_in_margin = match edge {
            Edge::Top => rect.y1 < MARGIN * sheet.height,
            Edge::Bottom => rect.y0 > (1.0 - MARGIN) * sheet.height,
        };
        let is_page_number =
            matches!(pattern, "#" | "page #" | "page # of #") && piece.block.text.len() < 20;
        if is_page_number && is_in_margin && piece.size < 1.3 * body.size {
            return true;
        }
        // Labels and tickets have nothing else, and differ only in their numbers.
        if sheet.pieces.len() == 1 {
            return false;
        }
        let from = places.partition_point(|&(page, _)| page + NEIGHBOURHOOD < sheet.number);
        let near =
            places[from..].iter().take_while(|&&(page, _)| page <= sheet.number + NEIGHBOURHOOD);
        // Pages printed from a browser end wherever their text does, and their number follows it.
        let floats = edge == Edge::Bottom && pattern.contains('#') && pattern.len() < 60;
        let level =
            near.filter(|&&(_, y)| floats || (is_in_margin && (y - rect.y0).abs() < piece.size));
        let pages = level.map(|&(page, _)| page).dedup().count();
        // Slides repeat their titles, and a table that runs on repeats its caption.
        let is_prominent = piece.size > 1.25 * body.size || !is_text(piece);
        pages >= page_count.clamp(2, 3) && (!is_prominent || 2 * places.len() > page_count.max(6))
    }
}

/// Marks what recurs in the left and right margins, such as a library's stamp or a chapter's tab.
fn mark_side_text(sheets: &mut [Sheet]) {
    let in_margin = |piece: &Piece, width: f32| {
        let Block { rect, text, kind, .. } = &piece.block;
        let is_aside = rect.x1 < 0.1 * width || rect.x0 > 0.9 * width;
        let is_upended = rect.height() > 2.0 * rect.width();
        (is_aside && is_upended && *kind == BlockKind::Paragraph && text.len() > 3)
            .then(|| pattern(text))
    };
    let counts = (sheets.iter())
        .flat_map(|sheet| sheet.pieces.iter().filter_map(|piece| in_margin(piece, sheet.width)))
        .counts();
    for sheet in sheets {
        for piece in &mut sheet.pieces {
            if in_margin(piece, sheet.width).is_some_and(|pattern| counts[&pattern] >= 3) {
                piece.block.kind = BlockKind::Footer;
            }
        }
    }
}

fn drop_logos(sheets: &mut [Sheet]) {
    let place = |piece: &Piece, page_area: f32| {
        let Rect { x0, y0, x1, y1 } = piece.block.rect;
        let is_small = matches!(piece.block.kind, BlockKind::Figure(_))
            && piece.block.rect.area() < LOGO_SHARE * page_area;
        is_small
            .then(|| ([x0, y0, x1, y1].map(|edge| (edge / 2.0) as i32), piece.block.text.clone()))
    };
    let counts = (sheets.iter())
        .flat_map(|sheet| sheet.pieces.iter().filter_map(|p| place(p, sheet.width * sheet.height)))
        .counts();
    let least = (sheets.len() / 3).clamp(3, 8);
    for sheet in sheets {
        let area = sheet.width * sheet.height;
        sheet.pieces.retain_mut(|piece| {
            let is_logo = place(piece, area).is_some_and(|place| counts[&place] >= least);
            if is_logo {
                piece.block.kind = BlockKind::Paragraph;
            }
            !is_logo || !piece.block.text.is_empty()
        });
    }
}

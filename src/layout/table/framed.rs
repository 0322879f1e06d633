//! Tables that rules or shading bound above and below, but do not divide into cells.

use itertools::Itertools;

use super::bands::{Band, Stack};
use super::cells::Row;
use super::contents;
use super::grid::{self, MAX_HEADER_LINES, Slot};
use super::surroundings::Surroundings;
use super::tabulate::{Marks, tabulate};
use crate::document::Rect;
use crate::layout::compose::Piece;
use crate::layout::line::Line;
use crate::layout::rules::{Rules, TOLERANCE};
use crate::layout::{median, share};
use crate::pdf::Shape;

/// How many frames of a stack are compared with the page, which bounds the work on a hostile one.
const MAX_FRAMES: usize = 12;

/// Takes the text of the tables within a stack out of `spans`, and returns the tables.
pub fn take(stack: &Stack, rules: &Rules, shapes: &[Shape], spans: &mut Vec<Line>) -> Vec<Piece> {
    let bands = stack.bands(spans, rules);
    let rows = bands.iter().filter(|band| band.has_cells()).flat_map(|band| &band.rows);
    let em = median(rows.map(|row| row.line.size));
    let page = Surroundings { rules, shapes, spans };
    let tabular = bands.split(|band| !em.is_some_and(|em| band.is_tabular(em))).map(trimmed);
    let tables =
        tabular.filter(|run| !run.is_empty()).take(MAX_FRAMES).filter_map(|run| table(run, &page));
    let enclosed = bands.split(|band| !band.is_enclosed()).filter(|run| run.len() > 1);
    let lists = enclosed.take(MAX_FRAMES).filter_map(|run| one_column(run, &page));

    let mut taken = Vec::new();
    for Framed { frame, word_count, table } in tables.chain(lists).collect_vec() {
        let is_within = |span: &Line| {
            frame.overlap_x(span.rect) > 0.0
                && frame.y0 < span.core().centre_y()
                && span.core().centre_y() <= frame.y1
        };
        // Two frames may reach for one row, which must be neither lost nor read twice.
        if spans.iter().filter(|span| is_within(span)).map(|span| span.words.len()).sum::<usize>()
            == word_count
        {
            spans.retain(|span| !is_within(span));
            taken.push(table);
        }
    }
    taken
}

struct Framed {
    frame: Rect,
    /// How many words the table was made from.
    word_count: usize,
    table: Piece,
}

impl Framed {
    fn new<'a>(frame: Rect, rows: impl IntoIterator<Item = &'a Row>, table: Piece) -> Self {
        Self { frame, word_count: rows.into_iter().map(|row| row.line.words.len()).sum(), table }
    }
}

/// A run of bands without the titles above its table and the notes below.
fn trimmed(bands: &[Band]) -> &[Band] {
    let is_own = |band: &Band| band.has_cells() || (!band.rows.is_empty() && band.is_indented());
    let start = bands.iter().position(is_own).unwrap_or(bands.len());
    let end = bands.iter().rposition(Band::has_cells).map_or(start, |last| last + 1);
    // The blank rows of a form have only their labels.
    let is_form = bands[start..end].len() == 1 && bands.len() - end > 1;
    &bands[start..if is_form { bands.len() } else { end }]
}

/// The table that fills some bands. What is not plainly a whole table is left to be judged by its
/// alignment, with the text around it.
fn table(bands: &[Band], page: &Surroundings<'_>) -> Option<Framed> {
    let own = || bands.iter().flat_map(|band| &band.rows);
    let em = own().next()?.line.size;
    let [above, below] = match bands.len() > 1 && share(own(), Row::has_values) < 0.5 {
        true => page.outer_rows(Rect::around(bands.iter().map(|band| band.rect))?, em),
        false => [None, None],
    };
    let bands = above.iter().chain(bands).chain(&below).collect_vec();
    let frame = Rect::around(bands.iter().map(|band| band.rect))?;
    let rows = bands.iter().flat_map(|band| &band.rows).collect_vec();

    let is_headed = match &bands[..] {
        [header, body] if header.rows.len() == 1 && body.rows.len() > 2 => true,
        _ if rows[0].has_values() => false,
        // Two rules may as well be those of a page's header and footer.
        [_] => {
            (rows[0].cells.len() > 1 && rows[0].line.is_bold())
                || page.rules.ruled_share(frame.grown(-em)) > 0.5
                || page.is_captioned(frame, em)
        }
        _ => bands[0].rows.len() <= MAX_HEADER_LINES,
    };
    if !is_headed
        || !is_one_table(&bands)
        || page.runs_on(frame, em)
        || page.runs_aside(frame, &rows)
    {
        return None;
    }
    let rows = rows.into_iter().cloned().collect_vec();
    if contents::block(&rows, false).is_some() || page.is_chart(frame) {
        return None;
    }
    let marks = Marks { rules: page.rules, is_drawn_in_order: true, frame: Some(frame) };
    Some(Framed::new(frame, &rows, tabulate(&rows, marks)?))
}

/// Whether some bands hold no second header, and no columns of prose beside their figures.
fn is_one_table(bands: &[&Band]) -> bool {
    let rows = || bands.iter().flat_map(|band| &band.rows).filter(|row| row.cells.len() > 1);
    if share(rows(), Row::has_values) < 0.3 {
        return !rows()
            .skip_while(|row| row.line.is_bold())
            .skip(2)
            .any(|row| row.line.is_bold() && !row.has_values());
    }
    let is_header = |row: &Row| row.is_years() || (!row.has_values() && row.line.is_bold());
    let has_values = |band: &Band| band.rows.iter().any(Row::has_values);
    let mut body = bands.iter().skip_while(|band| !has_values(band));
    let is_prose = |row: &&Row| {
        row.cells.iter().all(|cell| row.text_of(cell).is_some_and(|text| text.is_prose()))
    };
    !rows().skip_while(|row| !row.has_values()).any(is_header)
        && body.all(|band| {
            has_values(band) || !band.has_cells() || (band.rows.len() == 1 && !band.is_indented())
        })
        && rows().filter(is_prose).count() < 2
}

/// A table of one column, with a row for each band. Rules part much else, so it needs a box and a
/// bold header, or a caption.
fn one_column(bands: &[Band], page: &Surroundings<'_>) -> Option<Framed> {
    let [Row { line: header, .. }] = &bands[0].rows[..] else { return None };
    if bands.iter().any(Band::has_cells) {
        return None;
    }
    let frame = Rect::around(bands.iter().map(|band| band.rect))?;
    let rows = || bands.iter().flat_map(|band| &band.rows);
    let upright = |x: f32| Rect { x0: x, x1: x, ..frame };
    let has_side =
        |x: f32| page.rules.divides_sideways(upright(x - TOLERANCE), upright(x + TOLERANCE));
    let is_boxed = bands.len() > 3
        && header.is_bold()
        && bands.iter().all(|band| band.rows.len() <= 2)
        && has_side(frame.x0)
        && has_side(frame.x1);
    let is_named =
        || !rows().any(|row| row.line.is_prose()) && page.is_captioned(frame, header.size);
    let row = |band: &Band| {
        vec![Slot { lines: band.rows.iter().map(|row| row.line.clone()).collect(), reach: 0 }]
    };
    let table = || grid::compose(&bands.iter().map(row).collect_vec(), 1, Some(frame));
    (is_boxed || is_named()).then(|| Framed::new(frame, rows(), table()))
}

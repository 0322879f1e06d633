//! The bars of bar charts. Unlike the shaded cells of a table, they are equally thick, stand on a
//! common base, and are seldom equally long.

use itertools::Itertools;

use super::{MAX_CHECKED, REACH, inked, within};
use crate::document::Rect;
use crate::layout::line::Line;
use crate::layout::rules::{TOLERANCE, is_repainted};
use crate::layout::share;
use crate::pdf::{Shape, ShapeKind};

const MAX_THICKNESS: f32 = 90.0;
/// How many bars of a group are compared with the text.
const SAMPLE: usize = 8;

/// The widest gap between two cells of a shaded row.
const MAX_SEAM: f32 = 1.6;

type Fill = (Rect, [u8; 3]);

/// Each bar, with the area in which its neighbours would lie.
pub fn find(shapes: &[Shape], spans: &[Line]) -> Vec<(Rect, Rect)> {
    let fills = shapes.iter().enumerate().filter_map(|(index, shape)| match shape.kind {
        ShapeKind::Fill(colour) if !is_repainted(&shapes[..=index]) => Some((shape.rect, colour)),
        _ => None,
    });
    let transposed = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    let across = joined_end_to_end(fills.collect()).into_iter();
    let upright =
        joined_end_to_end(across.map(|(rect, colour)| (transposed(rect), colour)).collect());

    let mut found = Vec::new();
    for to_page in [|rect| rect, transposed] {
        let mut flat = upright.iter().map(|&(rect, _)| to_page(transposed(rect))).collect_vec();
        flat.sort_by(|a, b| a.height().total_cmp(&b.height()));
        for group in flat
            .chunk_by(|a, b| b.height() - a.height() < 0.3)
            .filter(|g| are_bars(g))
            .take(MAX_CHECKED)
        {
            // Highlighted lines of text are as ragged as bars are.
            let is_text = |&bar: &Rect| inked(to_page(bar), spans) > 0.5;
            // A bar shows one value, and a table's shaded row several.
            let is_row = |&bar: &Rect| {
                within(to_page(bar), spans).filter(|span| span.is_amounts()).count() > 1
            };
            // Bars stand apart, while a cell with words in it lies against the next row's.
            let is_cell = |&bar: &Rect| {
                let mut fills = upright.iter().map(|&(fill, _)| to_page(transposed(fill)));
                let adjoins = |fill: Rect| {
                    fill.overlap_x(bar) > 0.5 * bar.width() && fill.overlap_y(bar).abs() < TOLERANCE
                };
                within(to_page(bar), spans).any(|span| !span.is_amounts()) && fills.any(adjoins)
            };
            let sample = || group.iter().take(SAMPLE);
            if share(sample(), is_text).max(share(sample(), is_row)).max(share(sample(), is_cell))
                < 0.5
            {
                found.extend(group.iter().map(|&bar| {
                    let (y0, y1) = (bar.y0 - bar.height(), bar.y1 + bar.height());
                    (to_page(bar), to_page(Rect { y0, y1, ..bar }.grown(REACH)))
                }));
            }
        }
    }
    found
}

/// Joins the cells of a shaded row into one strip.
fn joined_end_to_end(mut fills: Vec<Fill>) -> Vec<Fill> {
    let row = |&(rect, colour): &Fill| (colour, rect.y0.round() as i32, rect.y1.round() as i32);
    fills.sort_by(|a, b| row(a).cmp(&row(b)).then(a.0.x0.total_cmp(&b.0.x0)));
    let strips = fills.into_iter().coalesce(|strip, next| {
        let continues = row(&next) == row(&strip) && next.0.x0 < strip.0.x1 + MAX_SEAM;
        if continues { Ok((strip.0.union(next.0), strip.1)) } else { Err((strip, next)) }
    });
    strips.collect()
}

/// Whether equally thick boxes, lying flat, are the bars of a chart.
fn are_bars(group: &[Rect]) -> bool {
    let distinct = |measure: fn(&Rect) -> f32| {
        group.iter().map(|bar| measure(bar).round() as i32).sorted().dedup().count()
    };
    let has_base = |edge| group.len() - distinct(edge) >= 2;
    // A table's shading hugs its text, and in a spreadsheet its rows all lie edge to edge.
    let tops = || group.iter().map(|bar| bar.y0).sorted_by(f32::total_cmp).dedup();
    let abutting =
        || share(tops().tuple_windows(), |(a, b)| (b - a - group[0].height()).abs() < 0.5);
    group.len() >= 3
        && group[0].height() < MAX_THICKNESS
        && distinct(|bar| bar.y0) >= 3
        && distinct(|bar| bar.width()) >= 3.max(group.len().min(60) * 2 / 5)
        && (has_base(|bar| bar.x0) || has_base(|bar| bar.x1))
        && (abutting() < 0.75 || distinct(|bar| bar.width()) >= 6)
}

//! Reading order: the page is cut along gutters until each part reads from top to bottom.
//!
//! A strip of white space may be the gutter between two columns or the gap between two columns of
//! a table. The order of drawing tells them apart best: programs draw columns one after the other
//! and tables row by row. Where that order says nothing, as on a scan, the text on each side does.

use std::ops::Range;

use itertools::Itertools;

use super::compose::Piece;
use super::line::Line;
use super::{median, share};
use crate::document::Rect;

/// The narrowest gutter, in ems.
const MIN_GUTTER: f32 = 0.7;
/// A gap of this many ems ends one part of a page and starts the next.
const SECTION_GAP: f32 = 2.5;
/// The most lines by which one cell of a row outruns the others.
const MAX_CELL_LINES: usize = 8;
// Bounds on the search, which only a hostile page reaches.
const MAX_DEPTH: u32 = 24;
const MAX_OPEN_STRIPS: usize = 200;
const MAX_TRIED_STRIPS: usize = 60;

pub enum Item {
    Span(Line),
    /// A table or figure that has been found already.
    Finished(Piece),
}

impl Item {
    fn rect(&self) -> Rect {
        match self {
            Self::Span(span) => span.core(),
            Self::Finished(piece) => {
                let rect = piece.block.rect;
                rect.grown(-(0.1 * rect.width().min(rect.height())).min(3.0))
            }
        }
    }

    fn span(&self) -> Option<&Line> {
        match self {
            Self::Span(span) => Some(span),
            Self::Finished(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Reading {
    /// Whether the order of drawing follows the order of writing.
    pub is_drawn_in_order: bool,
    pub is_right_to_left: bool,
}

/// Whether lines of running text are drawn straight across a gutter, as some print drivers do.
pub fn is_drawn_across(spans: &[Line]) -> bool {
    let drawn = spans.iter().sorted_by_key(|span| span.first().order).tuple_windows();
    let level = drawn.filter(|(a, b)| a.is_level_with(b)).collect_vec();
    let prose = level.iter().filter(|(a, b)| a.is_prose() && b.is_prose()).count();
    prose >= 8 && 2 * prose >= level.len()
}

/// Whether a span was drawn straight after another on the same row, as the cells of a table are.
fn is_drawn_along(span: &Line, next: &Line) -> bool {
    next.first().order == span.last().order + 1
        && span.rect.overlap_y(next.rect) > 0.3 * span.size.min(next.size)
}

/// Cuts a page into parts without columns, in reading order.
pub fn flows(items: Vec<Item>, reading: Reading) -> Vec<Vec<Item>> {
    let mut flows = Vec::new();
    let mut pending = vec![(items, 0)];
    while let Some((mut items, depth)) = pending.pop() {
        items.sort_by(|a, b| a.rect().y0.total_cmp(&b.rect().y0));
        let gutter = (depth < MAX_DEPTH).then(|| Region::new(&items, reading).gutter()).flatten();
        let Some((range, x)) = gutter else {
            flows.push(items);
            continue;
        };
        let below = items.split_off(range.end);
        let (first, second) = (items.split_off(range.start).into_iter())
            .partition(|item| (item.rect().centre_x() < x) != reading.is_right_to_left);
        let parts = [below, second, first, items].into_iter().filter(|part| !part.is_empty());
        pending.extend(parts.map(|part| (part, depth + 1)));
    }
    flows
}

/// Items that no horizontal cut can part.
struct Band {
    items: Range<usize>,
    rect: Rect,
}

/// White space that runs down through some bands.
#[derive(Clone)]
struct Strip {
    bands: Range<usize>,
    x0: f32,
    x1: f32,
}

/// Part of a page, with its items sorted by their top edges.
struct Region<'a> {
    items: &'a [Item],
    bands: Vec<Band>,
    em: f32,
    reading: Reading,
}

impl<'a> Region<'a> {
    fn new(items: &'a [Item], reading: Reading) -> Self {
        let mut bands: Vec<Band> = Vec::new();
        for (index, rect) in items.iter().map(Item::rect).enumerate() {
            match bands.last_mut().filter(|band| rect.y0 < band.rect.y1) {
                Some(band) => (band.items.end, band.rect) = (index + 1, band.rect.union(rect)),
                None => bands.push(Band { items: index..index + 1, rect }),
            }
        }
        let em = median(items.iter().filter_map(Item::span).map(|span| span.size)).unwrap_or(10.0);
        Self { items, bands, em, reading }
    }

    /// The items that the tallest gutter runs between, and where it runs.
    fn gutter(&self) -> Option<(Range<usize>, f32)> {
        let strips =
            self.strips().into_iter().filter(|strip| strip.x0 > f32::MIN && strip.x1 < f32::MAX);
        let tallest =
            strips.sorted_by(|a, b| self.height(&b.bands).total_cmp(&self.height(&a.bands)));
        let mut best: Option<(Range<usize>, f32)> = None;
        for strip in tallest.take(MAX_TRIED_STRIPS) {
            let to_beat = best.as_ref().map_or(0.0, |(bands, _)| self.height(bands));
            if self.height(&strip.bands) <= to_beat {
                break;
            }
            let x = 0.5 * (strip.x0 + strip.x1);
            let columns = self.columns_along(strip.bands, x);
            best = columns.filter(|bands| self.height(bands) > to_beat).map(|b| (b, x)).or(best);
        }
        best.map(|(bands, x)| (self.item_range(&bands), x))
    }

    fn item_range(&self, bands: &Range<usize>) -> Range<usize> {
        self.bands[bands.start].items.start..self.bands[bands.end - 1].items.end
    }

    fn items_of(&self, bands: &Range<usize>) -> &'a [Item] {
        &self.items[self.item_range(bands)]
    }

    fn spans_of(&self, band: usize) -> impl Iterator<Item = &'a Line> {
        self.items_of(&(band..band + 1)).iter().filter_map(Item::span)
    }

    fn height(&self, bands: &Range<usize>) -> f32 {
        self.bands[bands.end - 1].rect.y1 - self.bands[bands.start].rect.y0
    }

    /// The white space above a band. The region's edges count as a section's gap.
    fn gap_above(&self, band: usize) -> f32 {
        match (self.bands[..band].last(), self.bands.get(band)) {
            (Some(above), Some(below)) => below.rect.y0 - above.rect.y1,
            _ => SECTION_GAP * self.em,
        }
    }

    fn strips(&self) -> Vec<Strip> {
        let (mut open, mut closed) = (Vec::<Strip>::new(), Vec::new());
        let is_wide = |strip: &Strip| strip.x1 - strip.x0 >= MIN_GUTTER * self.em;
        for (index, band) in self.bands.iter().enumerate() {
            let rects = self.items[band.items.clone()].iter().map(Item::rect);
            let mut gaps = Vec::new();
            let mut x0 = f32::MIN;
            for rect in rects.sorted_by(|a, b| a.x0.total_cmp(&b.x0)) {
                gaps.push(Strip { bands: index..index + 1, x0, x1: rect.x0 });
                x0 = x0.max(rect.x1);
            }
            gaps.push(Strip { bands: index..index + 1, x0, x1: f32::MAX });
            gaps.retain(is_wide);
            gaps.truncate(MAX_OPEN_STRIPS);

            let mut next = Vec::new();
            for strip in open {
                let before = next.len();
                let narrowed = gaps.iter().map(|gap| Strip {
                    bands: strip.bands.start..index + 1,
                    x0: strip.x0.max(gap.x0),
                    x1: strip.x1.min(gap.x1),
                });
                next.extend(narrowed.filter(is_wide));
                if next.len() == before {
                    closed.push(strip);
                }
            }
            next.extend(gaps);
            // Of strips that have narrowed to the same place, the one that began first remains.
            open = next.into_iter().unique_by(|strip| (strip.x0 as i32, strip.x1 as i32)).collect();
            open.truncate(MAX_OPEN_STRIPS);
        }
        closed.extend(open);
        closed
    }

    /// The tallest stretch of a strip that has a column on each side.
    fn columns_along(&self, bands: Range<usize>, x: f32) -> Option<Range<usize>> {
        let stretches = self.stretches(bands.clone(), x);
        let is_near = |above: &Range<usize>, below: &Range<usize>| {
            // The further lines of a deep cell lie between two rows of a table.
            below.start - above.end <= MAX_CELL_LINES
                && (above.end..=below.start)
                    .all(|band| self.gap_above(band) < SECTION_GAP * self.em)
        };
        let columns = stretches.iter().enumerate().filter(|&(index, stretch)| {
            let is_among_rows =
                stretches[..index].last().is_some_and(|above| is_near(above, stretch))
                    || stretches.get(index + 1).is_some_and(|below| is_near(stretch, below))
                    || self.heads_a_table(stretch);
            Sides::new(self.items_of(stretch), x).are_columns(self.reading, is_among_rows)
        });
        let (index, tallest) =
            columns.max_by(|a, b| self.height(a.1).total_cmp(&self.height(b.1)))?;

        // One column may start higher or end lower than the other: it ends at the widest gap.
        let highest = stretches[..index].last().map_or(bands.start, |above| above.end);
        let lowest = stretches.get(index + 1).map_or(bands.end, |below| below.start);
        let by_gap = |a: &usize, b: &usize| self.gap_above(*a).total_cmp(&self.gap_above(*b));
        let start = (highest..=tallest.start).max_by(by_gap)?;
        Some(start..(tallest.end..=lowest).rev().max_by(by_gap)?)
    }

    /// Whether a row of figures follows a stretch closely, so that its columns are stacked headers.
    fn heads_a_table(&self, stretch: &Range<usize>) -> bool {
        let near = (stretch.end..self.bands.len()).take(4);
        let mut close = near.take_while(|&band| self.gap_above(band) < SECTION_GAP * self.em);
        close.any(|band| self.spans_of(band).filter(|span| span.is_amounts()).count() >= 2)
    }

    /// The stretches of a strip that have something on both sides and were each drawn in one go:
    /// a pair of columns, or one row of a table.
    fn stretches(&self, bands: Range<usize>, x: f32) -> Vec<Range<usize>> {
        let orders = |band: usize| self.spans_of(band).map(|span| span.first().order);
        let is_row = |band: usize| {
            let (left, right): (Vec<_>, Vec<_>) =
                self.spans_of(band).partition(|span| span.rect.x0 < x);
            let last = left.iter().max_by_key(|span| span.last().order);
            let first = right.iter().min_by_key(|span| span.first().order);
            last.zip(first).is_some_and(|(last, first)| is_drawn_along(last, first))
        };
        let has_both_sides = |stretch: &Range<usize>| {
            !self.items_of(stretch).iter().map(|item| item.rect().centre_x() < x).all_equal()
        };

        let mut cuts = vec![bands.start, bands.end];
        if self.reading.is_drawn_in_order {
            cuts.extend(bands.filter(|&band| is_row(band)).flat_map(|band| [band, band + 1]));
            cuts.sort_unstable();
            for (start, end) in cuts.clone().into_iter().tuple_windows() {
                let mut earliest_below = vec![u32::MAX; end - start + 1];
                for band in (start..end).rev() {
                    let below = earliest_below[band - start + 1];
                    earliest_below[band - start] = orders(band).fold(below, u32::min);
                }
                let mut latest = 0;
                for band in start..end {
                    latest = orders(band).fold(latest, u32::max);
                    if latest < earliest_below[band - start + 1] {
                        cuts.push(band + 1);
                    }
                }
            }
        }
        let stretches = cuts.into_iter().sorted().dedup().tuple_windows().map(|(a, b)| a..b);
        stretches.filter(has_both_sides).collect()
    }
}

/// What stands to the left and to the right of a strip.
struct Sides<'a> {
    /// For each line of a side, from the top down, the span nearest to the strip.
    left: Vec<&'a Line>,
    right: Vec<&'a Line>,
    has_figure: bool,
    /// How often the drawing passes from one side to the other.
    crossings: usize,
}

impl<'a> Sides<'a> {
    fn new(items: &'a [Item], x: f32) -> Self {
        let spans = || items.iter().filter_map(Item::span);
        let nearest = |is_left: bool| {
            let distance = |span: &Line| (span.rect.centre_x() - x).abs();
            let side = spans().filter(|span| (span.rect.x0 < x) == is_left);
            let side = side.coalesce(|a, b| match a.is_level_with(b) {
                true => Ok(if distance(a) < distance(b) { a } else { b }),
                false => Err((a, b)),
            });
            side.collect_vec()
        };
        let drawn = spans().sorted_by_key(|span| span.first().order);
        Self {
            left: nearest(true),
            right: nearest(false),
            has_figure: items.iter().any(|item| item.span().is_none()),
            crossings: drawn.map(|span| span.rect.x0 < x).dedup().count().saturating_sub(1),
        }
    }

    fn are_columns(&self, reading: Reading, is_among_rows: bool) -> bool {
        let (left, right) = (&self.left, &self.right);
        let (fewer, more) = (left.len().min(right.len()), left.len().max(right.len()));
        if fewer == 0 {
            return true;
        }
        let prose = |side: &[&Line]| share(side, |span| span.is_prose());
        let amounts = |side: &[&Line]| share(side, |span| span.is_amounts());
        if fewer >= 5 && prose(left).min(prose(right)) > 0.55 && (!is_among_rows || more >= 8) {
            return true;
        }
        let has_partner = |span: &&Line| {
            let at = left.partition_point(|other| other.baseline < span.baseline - 0.3 * span.size);
            left.get(at).is_some_and(|other| other.is_level_with(span))
        };
        let is_aligned = share(right, has_partner) >= 0.75;
        // The labels of a form are drawn before any of its values.
        let labels = share(left, |span| span.last().text.ends_with(':'));
        if is_aligned && amounts(right).max(labels) > 0.5 {
            return false;
        }
        if !reading.is_drawn_in_order {
            let is_tabular =
                is_aligned && (amounts(left) > 0.5 || prose(left).max(prose(right)) < 0.3);
            return self.has_figure || (more >= 2 && !is_tabular);
        }
        let is_tall = self.has_figure || (more >= 8 && fewer >= 4) || more >= 16;
        (more >= 2 || self.has_figure)
            && self.crossings <= 2 + fewer / 5
            && (is_tall || !is_among_rows)
    }
}

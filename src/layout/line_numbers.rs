//! The numbers in the margin of a manuscript, a pleading or a bill, which are no part of its text.

use itertools::Itertools;

use super::line::{Line, Word};
use super::rules::Rules;
use super::{median, share, tokens};
use crate::document::Rect;

/// The fewest numbers that show a count.
const MIN_NUMBERS: usize = 3;
/// The fewest on a scale that is printed down the page whatever its text.
const MIN_SCALE: usize = 20;
/// Where not every line has a number, every fifth or tenth has.
const INTERVALS: [u32; 2] = [5, 10];

/// Takes the line numbers of both margins out of a page's spans.
pub fn remove(spans: &mut Vec<Line>, rules: &Rules) {
    let numbers = spans.iter().enumerate().filter_map(|(index, span)| Number::new(index, span));
    let mut numbers = numbers.sorted_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0)).collect_vec();
    let mut columns = numbers.chunk_by_mut(|a, b| a.rect.overlap_x(b.rect) > 0.0);
    let is_long = |column: &&mut [Number]| column.len() >= MIN_NUMBERS;
    let outermost = [columns.find(is_long), columns.rfind(is_long)];
    let counts = outermost.into_iter().flatten().map(longest_count).collect_vec();

    let mut is_numbered = vec![false; spans.len()];
    counts.iter().copied().flatten().for_each(|number| is_numbered[number.index] = true);
    let texts = || spans.iter().zip(&is_numbered).filter_map(|(span, &is)| Text::new(span, is));
    let others = counts.into_iter().filter(|count| !numbers_lines(count, texts(), rules));
    for number in others.collect_vec().into_iter().flatten() {
        is_numbered[number.index] = false;
    }
    let bare = spans.drain(..).zip(is_numbered).filter_map(|(mut span, is_numbered)| {
        if is_numbered { Line::new(span.words.split_off(1)) } else { Some(span) }
    });
    *spans = bare.collect();
}

/// A number that starts a span, or is all of it.
struct Number {
    /// Its place among the spans.
    index: usize,
    value: u32,
    rect: Rect,
    baseline: f32,
}

impl Number {
    fn new(index: usize, span: &Line) -> Option<Self> {
        let &Word { ref text, rect, baseline, .. } = span.first();
        Some(Self { index, value: text.parse::<u16>().ok()?.into(), rect, baseline })
    }
}

/// The longest stretch of a column that rises from each number to the next by a line or an interval.
fn longest_count(column: &mut [Number]) -> &[Number] {
    column.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let counts = column.chunk_by(|a, b| {
        b.value == a.value + 1 || INTERVALS.iter().any(|by| b.value == (a.value / by + 1) * by)
    });
    counts.max_by_key(|count| count.len()).unwrap_or_default()
}

/// A span without its number.
#[derive(Clone, Copy)]
struct Text<'a> {
    span: &'a Line,
    opening: &'a Word,
}

impl<'a> Text<'a> {
    fn new(span: &'a Line, is_numbered: bool) -> Option<Self> {
        Some(Self { span, opening: span.words.get(usize::from(is_numbered))? })
    }
}

/// The text at one height beside the numbers.
struct Row<'a> {
    opening: &'a Word,
    last: &'a Line,
}

fn numbers_lines<'a>(
    count: &[Number],
    texts: impl Iterator<Item = Text<'a>>,
    rules: &Rules,
) -> bool {
    let Some(column) = Rect::around(count.iter().map(|number| number.rect)) else { return false };
    if count.len() < MIN_NUMBERS {
        return false;
    }
    let beside = texts.filter(|text| text.span.core().overlap_y(column) > 0.0);
    let beside = beside.sorted_by(|a, b| a.span.baseline.total_cmp(&b.span.baseline)).collect_vec();
    // A firm's name may stand further out, but no column of text does.
    let is_in_margin = share(&beside, |text| text.opening.rect.x0 > column.x1) > 0.9
        || share(&beside, |text| text.span.rect.x1 < column.x0) > 0.9;
    let gaps = || count.iter().tuple_windows();
    let is_ruled_off = |(a, b): (&Number, &Number)| {
        rules.ruled_share(Rect { y0: a.baseline, y1: b.rect.centre_y(), ..column }) > 0.9
    };
    if !is_in_margin || share(gaps(), is_ruled_off) > 0.4 {
        return false;
    }
    let rows = beside.chunk_by(|a, b| a.span.is_level_with(b.span)).filter_map(|texts| {
        let ends = texts.iter().minmax_by(|a, b| a.span.rect.x0.total_cmp(&b.span.rect.x0));
        ends.into_option().map(|(first, last)| Row { opening: first.opening, last: last.span })
    });
    let rows = rows.collect_vec();
    is_scale(count, &rows) || counts_rows(count, &rows)
}

/// The index of the row that a number stands beside.
fn row_of(number: &Number, rows: &[Row<'_>]) -> Option<usize> {
    let reach = 0.4 * number.rect.height();
    let at = rows.partition_point(|row| row.last.baseline < number.baseline - reach);
    rows.get(at).filter(|row| row.last.baseline < number.baseline + reach).map(|_| at)
}

/// Whether numbers run evenly down the page, many of them beside no line.
fn is_scale(count: &[Number], rows: &[Row<'_>]) -> bool {
    let steps = || count.iter().tuple_windows().map(|(a, b)| b.baseline - a.baseline);
    let usual = median(steps()).unwrap_or(0.0);
    count.len() >= MIN_SCALE
        && usual < 3.2 * count[0].rect.height()
        && share(steps(), |step| (step - usual).abs() < 0.1 * usual) > 0.9
        && share(count, |number| row_of(number, rows).is_none()) >= 0.2
}

/// Whether numbers count printed lines, where those of a list or a table would count its items.
fn counts_rows(count: &[Number], rows: &[Row<'_>]) -> bool {
    let placed = count.iter().filter_map(|number| Some((number.value, row_of(number, rows)?)));
    let pairs = placed.tuple_windows().collect_vec();
    let in_step = pairs.iter().filter(|((a, above), (b, below))| (b - a) as usize == below - above);
    let in_step = in_step.map(|&((_, above), (_, below))| above..below).collect_vec();
    if in_step.iter().filter(|lines| lines.len() >= 5).count() >= 2 {
        return 2 * in_step.len() >= pairs.len();
    }
    let margin = rows.iter().map(|row| row.last.rect.x1).fold(f32::MIN, f32::max);
    let runs_on = |above: &Row<'_>, below: &Row<'_>| {
        let (line, next) = (above.last, below.opening);
        let is_full = margin - line.rect.x1 < next.rect.width() + 3.0 * line.size;
        let is_measure = line.rect.width() > 0.4 * (margin - above.opening.rect.x0);
        is_full
            && is_measure
            && line.is_prose()
            && !tokens::ends_sentence(&line.last().text)
            && next.text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
    };
    let running = in_step.iter().filter(|lines| runs_on(&rows[lines.end - 1], &rows[lines.end]));
    running.count() >= (pairs.len() / 6).max(2)
}

//! Tables that only the alignment of their cells marks out, and contents, which look like them.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{Cell, Row};
use super::columns::Columns;
use super::{grid, rows};
use crate::document::BlockKind;
use crate::document::numerals::parse_roman;
use crate::layout::compose::{Composer, Piece};
use crate::layout::line::Line;
use crate::layout::paragraphs::{self, Setting};
use crate::layout::{share, tokens};

/// The widest white space between two rows of one table, in ems.
const MAX_ROW_GAP: f32 = 3.0;
/// How many lines in a row may fill just the first column.
const MAX_LABEL_LINES: usize = 7;
/// The widest white space between two lines of one cell, in ems.
const TIGHT: f32 = 0.45;
const MAX_COLUMNS: usize = 100;

/// Divides rows, given from the top down, into tables and the paragraphs between them.
pub fn among_text(lines: Vec<Line>, setting: &Setting<'_>) -> Vec<Piece> {
    let rows: Vec<Row> = lines.into_iter().map(|line| Row::new(line, setting.rules)).collect();
    let mut tables: Vec<(Range<usize>, Piece)> = Vec::new();
    let mut next = 0;
    while let Some(seed) = (next..rows.len()).find(|&index| rows[index].cells.len() > 1) {
        next = before_notes(&rows[..end_of_table(&rows, seed)], seed);
        let floor = tables.last().map_or(0, |(range, _)| range.end);
        let range = start_of_table(&rows[..next], floor, seed)..next;
        let entries =
            (seed..next).find(|&index| page_of(&rows[index]).is_some()).unwrap_or(seed)..next;
        if let Some(contents) = contents(&rows[entries.clone()]) {
            tables.push((entries, contents));
        } else if let Some(table) = table(&rows[range.clone()], setting) {
            tables.push((range, table));
        }
    }

    let mut lines = rows.into_iter().map(|row| row.line);
    let (mut pieces, mut taken) = (Vec::new(), 0);
    for (range, table) in tables {
        let above = lines.by_ref().take(range.start - taken).collect();
        pieces.extend(paragraphs::group(above, setting).into_iter().chain([table]));
        lines.by_ref().take(range.len()).for_each(drop);
        taken = range.end;
    }
    pieces.extend(paragraphs::group(lines.collect(), setting));
    pieces
}

/// The white space between two rows, in ems.
fn gap(above: &Row, below: &Row) -> f32 {
    (below.line.rect.y0 - above.line.rect.y1) / above.line.size.max(below.line.size)
}

fn overlapped(cell: &Cell, row: &Row) -> usize {
    row.cells.iter().take(MAX_COLUMNS).filter(|other| other.overlap(cell.x0, cell.x1) > 0.0).count()
}

/// The index after the last row of the table whose first row with several cells is `seed`.
fn end_of_table(rows: &[Row], seed: usize) -> usize {
    // The latest row with several cells, and the one that has the most.
    let (mut latest, mut fullest) = (seed, seed);
    let mut left = rows[seed].line.rect.x0;
    let mut has_values = rows[seed].has_values();
    let (mut end, mut label_lines) = (seed + 1, 0);
    for (index, row) in rows.iter().enumerate().skip(seed + 1) {
        let (gap, em) = (gap(&rows[index - 1], row), row.line.size);
        let is_indented = row.line.rect.x0 > left + 4.0 * em;
        if gap > MAX_ROW_GAP || row.line.caption().is_some() && row.cells.len() == 1 {
            break;
        }
        match &row.cells[..] {
            [] => {}
            [cell] => {
                let model = &rows[fullest];
                let last = &model.cells[model.cells.len() - 1];
                let reaches_last = cell.x1 > last.x0 && cell.x0 < left + 4.0 * em;
                let straddles =
                    overlapped(cell, model) > 1 || (reaches_last && row.line.is_prose());
                // A title across the columns may name a group of rows.
                let is_group_title = is_indented && (!has_values || !row.line.is_prose());
                label_lines += usize::from(!is_indented);
                let interrupts = straddles && !is_group_title;
                let follows_closely = end == index && gap < TIGHT;
                if interrupts && follows_closely && !has_values {
                    // The row above was the first line of a paragraph.
                    return (index - 1).max(seed + 1);
                }
                if interrupts || label_lines > MAX_LABEL_LINES || em > 1.3 * model.line.size {
                    break;
                }
                let runs_on = is_indented || tokens::starts_lowercase(&row.line.first().text);
                if follows_closely && runs_on && !(straddles && has_values) {
                    end = index + 1;
                }
            }
            cells => {
                let is_header = !row.has_values()
                    && !cells[0].is_value
                    && (is_indented || cells[1].is_amount || row.line.is_bold());
                let is_set_off = gap > 0.9 || latest + 1 < index;
                let fits = |a: &Row, b: &Row| share(&a.cells, |cell| overlapped(cell, b) > 1) < 0.5;
                let is_unlike =
                    !fits(row, &rows[fullest]) || (has_values && !fits(&rows[latest], row));
                if is_set_off && ((has_values && is_header) || is_unlike) {
                    break;
                }
                if cells.len() >= rows[fullest].cells.len() {
                    fullest = index;
                }
                left = left.min(row.line.rect.x0);
                has_values |= row.has_values();
                (latest, end, label_lines) = (index, index + 1, 0);
            }
        }
    }
    end
}

/// The index of the rule or note with which the notes under a table of figures begin, or else of
/// the table's end.
fn before_notes(rows: &[Row], seed: usize) -> usize {
    let Some(last) = rows[seed..].iter().rposition(Row::has_values) else { return rows.len() };
    let begins_notes = |&index: &usize| {
        let Row { line, cells, .. } = &rows[index];
        cells.is_empty() || (cells.len() <= 2 && starts_with_mark(line) && line.words.len() > 3)
    };
    (seed + last + 1..rows.len()).find(begins_notes).unwrap_or(rows.len())
}

fn starts_with_mark(line: &Line) -> bool {
    let first = &line.first().text;
    tokens::is_marker(first)
        || first.trim_start_matches('(').starts_with(tokens::is_superscript)
        || first.starts_with('*')
}

/// The index of the first row, taking in the headers that stand alone above the columns.
fn start_of_table(rows: &[Row], floor: usize, seed: usize) -> usize {
    let body = rows[seed..].iter().filter(|row| row.cells.len() > 1);
    let left = body.clone().map(|row| row.line.rect.x0).fold(f32::MAX, f32::min);
    let labels = body.filter(|row| row.cells[0].x0 < left + 4.0 * row.line.size);
    let label_edge = labels.map(|row| row.cells[0].x1).fold(left, f32::max);
    let heads = |&index: &usize| {
        let (row, below) = (&rows[index], &rows[index + 1]);
        let wraps_label = index + 1 == seed
            && tokens::starts_lowercase(&below.line.first().text)
            && below.has_values()
            && row.line.rect.x1 < below.cells[1].x0;
        (row.line.rect.x0 > label_edge || wraps_label)
            && gap(row, below) < 1.0
            && row.line.size < 1.2 * below.line.size
            && row.line.caption().is_none()
    };
    (floor..seed).rev().take(4).take_while(heads).last().unwrap_or(seed)
}

fn table(rows: &[Row], setting: &Setting<'_>) -> Option<Piece> {
    let full = rows.iter().filter(|row| row.cells.len() > 1).collect_vec();
    if full.len() < 2 || full.iter().any(|row| row.cells.len() > MAX_COLUMNS) {
        return None;
    }
    let columns = Columns::new(rows);
    let cells = || full.iter().flat_map(|row| row.cells.iter().map(move |cell| (*row, cell)));
    let is_numeric = share(&full, |row| row.has_values()) >= 0.5;
    let is_prose =
        |(row, cell): (&Row, &Cell)| row.text_of(cell).is_some_and(|line| line.is_prose());
    let is_equation_number = |row: &&Row| {
        let last = &row.line.last().text;
        last.starts_with('(')
            && tokens::is_marker(last)
            && row.line.words.iter().any(|word| word.text.contains('='))
    };
    let is_note = |row: &&Row| {
        row.cells.len() == 2
            && row.cells[0].words.len() == 1
            && !row.has_values()
            && starts_with_mark(&row.line)
    };
    let filled = cells().count() as f32 / (full.len() * columns.len()) as f32;
    if !(2..=MAX_COLUMNS).contains(&columns.len())
        || filled < if is_numeric { 0.3 } else { 0.5 }
        || share(cells(), |(_, cell)| columns.of(cell).len() > 1) > 0.35
        || share(&full, is_equation_number).max(share(&full, is_note)) >= 0.5
        || (!is_numeric && lined_up(&full) < 0.6)
        || (!is_numeric && full.len() < 3 && columns.len() < 3)
        || (!is_numeric && !setting.is_drawn_in_order && share(cells(), is_prose) > 0.6)
    {
        return None;
    }
    let rows = rows.iter().filter(|row| !row.cells.is_empty()).cloned().collect_vec();
    let (rows, header_rows) = rows::assemble(&rows, &columns, setting);
    (rows.len() > 1).then(|| grid::compose(&rows, header_rows, None))
}

/// The share of the cells, beyond each row's first, that share an edge or a centre with a cell of a
/// nearby row. Gaps in running text and in centred lines fall anywhere.
fn lined_up(rows: &[&Row]) -> f32 {
    let cells =
        (0..rows.len()).flat_map(|at| rows[at].cells[1..].iter().map(move |cell| (at, cell)));
    share(cells, |(at, cell)| {
        let slack = 0.25 * rows[at].line.size;
        let is_margin =
            !cell.is_amount && rows[at].cells.last().is_some_and(|last| last.words == cell.words);
        let near = (at.saturating_sub(3)..rows.len().min(at + 4)).filter(|&other| other != at);
        near.flat_map(|other| &rows[other].cells).any(|other| {
            let (left, right) = (other.x0 - cell.x0, other.x1 - cell.x1);
            left.abs() < slack
                || (left + right).abs() < 2.0 * slack
                || (right.abs() < slack && !is_margin)
        })
    })
}

/// The block for rows that are titles followed by rising page numbers.
fn contents(rows: &[Row]) -> Option<Piece> {
    let full = rows.iter().filter(|row| row.cells.len() > 1).collect_vec();
    let pages = full.iter().filter_map(|row| page_of(row)).collect_vec();
    let least = if full.iter().any(|row| row.has_leader) { 2 } else { 5 };
    if pages.len() < least
        || 4 * pages.len() < 3 * full.len()
        || share(pages.iter().tuple_windows(), |(a, b)| a <= b) < 0.85
    {
        return None;
    }
    let mut composer = Composer::default();
    for (index, row) in rows.iter().filter(|row| !row.cells.is_empty()).enumerate() {
        composer.push_separator(if index > 0 { "\n" } else { "" });
        for (position, text) in row.cells.iter().filter_map(|cell| row.text_of(cell)).enumerate() {
            composer.push_separator(if position > 0 { " " } else { "" });
            composer.push_wrapped(&[text]);
        }
    }
    Some(composer.finish(BlockKind::Contents, None))
}

/// The page number that ends a row of a table of contents. Roman ones count as zero.
fn page_of(row: &Row) -> Option<u32> {
    let (last, titles) = row.cells.split_last()?;
    let has_title = titles.len() <= 3 && titles.last().is_some_and(|cell| !cell.is_amount);
    let number = &row.line.words[last.words.start].text;
    let page = number.parse().ok().or_else(|| parse_roman(number).map(|_| 0));
    page.filter(|&page| has_title && last.words.len() == 1 && page < 1900)
}

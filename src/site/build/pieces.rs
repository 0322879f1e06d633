//! Cutting a long block into pieces that each make sense alone.

use std::ops::Range;

use itertools::Itertools;

use crate::article::{BlockType, SiteBlock};
use crate::document::Table;
use crate::text::sentences;

/// A longer block is cut between rows, lines or sentences.
pub const BLOCK_BYTES: usize = 1_600;

/// A block, or the pieces of a long one.
pub fn of(block: SiteBlock) -> Vec<SiteBlock> {
    match &block.table {
        _ if block.size() <= BLOCK_BYTES => vec![block],
        Some(table) => of_table(&block, table),
        None => of_text(&block),
    }
}

fn of_text(block: &SiteBlock) -> Vec<SiteBlock> {
    let piece = |range: Range<usize>| {
        let text = block.text[range.clone()].trim_end_matches([' ', '\n']);
        let (start, end) = (range.start as u32, (range.start + text.len()) as u32);
        let departures = block.departures_in(start..end);
        let departures = departures.map(|inside| inside.start - start..inside.end - start);
        // What goes on is no further item.
        let kind =
            if start > 0 && block.kind.opens_item() { BlockType::Paragraph } else { block.kind };
        SiteBlock { kind, text: text.to_owned(), departures: departures.collect(), ..frame(block) }
    };
    stretches(&block.text, block.kind == BlockType::Code).into_iter().map(piece).collect()
}

/// A cell's text, and whether it departs from the page.
type Cell<'a> = (&'a str, bool);

/// Each piece has the header, title and unit.
fn of_table(block: &SiteBlock, table: &Table) -> Vec<SiteBlock> {
    let mut rows = table.rows.iter().enumerate().map(|(row, cells)| {
        let cells = cells.iter().enumerate();
        cells.map(|(column, text)| (text.as_str(), block.cell_departs(row, column))).collect_vec()
    });
    let size = |row: &Vec<Cell>| row.iter().map(|(text, _)| text.len() + 1).sum::<usize>();
    let header = rows.by_ref().take(table.header_rows as usize).collect_vec();
    // What is repeated never outweighs the rest.
    let repeated =
        header.iter().map(size).sum::<usize>() + table.title.as_ref().map_or(0, String::len);
    let room = BLOCK_BYTES.max(repeated);

    let mut groups = vec![Vec::new()];
    let mut bytes = 0;
    for row in rows.flat_map(|row| short_rows(&row)) {
        if bytes > 0 && bytes + size(&row) > room {
            groups.push(Vec::new());
            bytes = 0;
        }
        bytes += size(&row);
        groups.last_mut().into_iter().for_each(|group| group.push(row.clone()));
    }
    let piece = |group: &Vec<Vec<Cell>>| {
        let rows = || header.iter().chain(group);
        let texts = rows().map(|row| row.iter().map(|&(text, _)| text.to_owned()).collect());
        let departing = (0..).zip(rows().flatten()).filter(|(_, (_, departs))| *departs);
        let table = Table {
            rows: texts.collect(),
            header_rows: table.header_rows,
            title: table.title.clone(),
            unit: table.unit.clone(),
            ..Table::default()
        };
        let departures = departing.map(|(at, _)| at..at + 1).collect();
        SiteBlock { table: Some(table), departures, ..frame(block) }
    };
    groups.iter().map(piece).collect()
}

/// A row or, if a cell is long, several that share its first cell.
fn short_rows<'a>(row: &[Cell<'a>]) -> Vec<Vec<Cell<'a>>> {
    let cut = |&(text, departs): &Cell<'a>| {
        let parts = stretches(text, false).into_iter();
        parts.map(|part| (text[part].trim_end(), departs)).collect_vec()
    };
    let columns = row.iter().map(cut).collect_vec();
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |line: usize, column: usize| match columns[column][..] {
        [(name, departs)] if column == 0 => (name, departs || height > 1),
        ref parts => parts.get(line).copied().unwrap_or_default(),
    };
    (0..height).map(|line| (0..row.len()).map(|column| cell(line, column)).collect()).collect()
}

/// A block without its content.
fn frame(block: &SiteBlock) -> SiteBlock {
    let (picture, label) = (block.picture.clone(), block.label.clone());
    SiteBlock { picture, label, depth: block.depth, ..SiteBlock::new(block.kind, "") }
}

/// Ranges that cover a text. Each ends with a line or sentence or, failing that, at a space.
fn stretches(text: &str, by_lines: bool) -> Vec<Range<usize>> {
    let breaks: Vec<usize> = match by_lines {
        _ if text.len() <= BLOCK_BYTES => Vec::new(),
        true => text.match_indices('\n').map(|(at, _)| at + 1).collect(),
        false => sentences(text).iter().map(|sentence| sentence.start).collect(),
    };
    let mut start = 0;
    let next = || {
        let limit = text.floor_char_boundary(start + BLOCK_BYTES);
        let last_break = breaks[..breaks.partition_point(|&at| at <= limit)].last().copied();
        let last_space = || text[start..limit].rfind(' ').map(|space| start + space + 1);
        let end = last_break.filter(|&at| at > start).or_else(last_space);
        let end = end.filter(|_| limit < text.len()).unwrap_or(limit);
        Some(std::mem::replace(&mut start, end)..end).filter(|range| !range.is_empty())
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn letters<'a>(texts: impl Iterator<Item = &'a String>) -> String {
        texts.flat_map(|text| text.split_whitespace()).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn pieces_are_bounded_and_lose_nothing(
            text in "(Word |é|xxxxxxxxxxxxxxxxxxxxxxxx|\\. |\n){0,900}",
            kind in prop_oneof![Just(BlockType::Code), Just(BlockType::Paragraph)],
        ) {
            let departures = text.match_indices('é').map(|(at, _)| at as u32..at as u32 + 2).collect();
            let pieces = of(SiteBlock { departures, ..SiteBlock::new(kind, &text) });
            prop_assert!(pieces.iter().all(|piece| piece.text.len() <= BLOCK_BYTES));
            prop_assert_eq!(letters(pieces.iter().map(|piece| &piece.text)), letters([&text].into_iter()));
            let mut departing = pieces.iter().flat_map(|piece| {
                piece.departures.iter().map(|range| &piece.text[range.start as usize..range.end as usize])
            });
            prop_assert_eq!(departing.join(""), text.matches('é').join(""));
        }

        #[test]
        fn each_cell_stays_under_its_header(body in vec(vec("(|[a-z]{1,9}|([a-z]{8} ){150,400})", 3), 1..12)) {
            let header = ["Name", "Low", "High"].map(String::from).to_vec();
            let rows = [vec![header.clone()], body.clone()].concat();
            let whole = Table { rows, header_rows: 1, title: Some("Flows".into()), ..Table::default() };
            let tables = of(SiteBlock::of_table(whole)).into_iter().filter_map(|piece| piece.table).collect_vec();
            for table in &tables {
                prop_assert_eq!((&table.rows[0], table.title.as_deref()), (&header, Some("Flows")));
                prop_assert!(table.rows.iter().all(|row| row.len() == 3));
                prop_assert!(table.rows.iter().flatten().all(|cell| cell.len() <= BLOCK_BYTES));
            }
            for column in 1..3 {
                let cut = tables.iter().flat_map(|table| &table.rows[1..]).map(|row| &row[column]);
                prop_assert_eq!(letters(cut), letters(body.iter().map(|row| &row[column])));
            }
        }
    }
}

//! Parts of nodes that are nodes themselves, and still know where their text is printed.

use std::ops::Range;

use super::{Node, Origin, TableRows};
use crate::document::{BlockId, Page};
use crate::text::overlap;

impl Node {
    /// All that is printed on a page, with the running lines that its passages leave out.
    pub fn of_page(page: &Page) -> Self {
        let mut whole = Self { page: page.number, ..Self::default() };
        for (index, block) in (0..).zip(&page.blocks) {
            whole.push_span(BlockId { page: page.number, index }, block, 0..block.text.len());
        }
        whole
    }

    /// A passage of text that has a line for each of these parts, which are in order.
    pub fn excerpt(&self, parts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let Self { role, page, section, rect, .. } = *self;
        let mut excerpt = Self { role, page, section, rect, ..Self::default() };
        for part in parts {
            let is_title = part.end <= self.title as usize;
            excerpt.copy_line(self, part);
            if is_title {
                excerpt.end_title();
            }
        }
        excerpt
    }

    /// The rows that these parts touch, if any, under its header and these lines of its title.
    pub fn rows_at(&self, parts: &[Range<usize>], title: &[Range<usize>]) -> Option<Self> {
        let table = self.table.as_ref()?;
        let mut excerpt = Self { modality: self.modality, ..self.excerpt(title.iter().cloned()) };
        // A header that is too long to repeat lies between the lead and the rows.
        let long = self.lead as usize..table.rows.first()?.start();
        let end = if parts.iter().any(|part| overlap(part, &long)) { long.end } else { long.start };
        let header = self.text[self.title as usize..end].trim_start_matches('\n');
        let start = end - header.len();
        excerpt.copy_line(self, start..start + header.trim_end_matches('\n').len());
        excerpt.lead = excerpt.text.len() as u32;
        let touched = table.rows.iter().filter(|row| parts.iter().any(|part| row.touches(part)));
        let copies = touched.filter_map(|row| {
            let line = row.start()..row.end();
            row.copied(&line, excerpt.copy_line(self, line.clone()))
        });
        let table = TableRows { rows: copies.collect(), ..table.clone() };
        (!table.rows.is_empty()).then_some(Self { table: Some(table), ..excerpt })
    }

    /// Adds part of another's text as a line, and returns the byte at which it starts.
    pub fn copy_line(&mut self, other: &Self, part: Range<usize>) -> usize {
        self.push_line(&other.text[part.clone()]);
        let line = self.text.len() - part.len();
        self.spans.extend(other.spans.iter().filter_map(|span| {
            let printed = span.in_block(part.clone())?;
            let start = line + (span.start as usize).saturating_sub(part.start);
            let [start, end, offset] =
                [start, start + printed.len(), printed.start].map(|at| at as u32);
            Some(Origin { start, end, offset, ..*span })
        }));
        line
    }
}

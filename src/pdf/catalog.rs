//! What a file says about itself: metadata, page sizes, page labels and bookmarks.

use hayro_syntax::Pdf;
use hayro_syntax::object::{Dict, Name};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::characters::plain;
use super::destinations::Destinations;
use super::objects::{Visited, decode, text, tree_entries};
use crate::diagnostic::Warning;
use crate::document::{Destination, OutlineEntry, numerals};

const MAX_BOOKMARKS: usize = 50_000;
const MAX_LABEL_PREFIX: usize = 40;
const MAX_TITLE: usize = 500;

/// What is known of a file before any page is read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Info {
    /// The title in the metadata, which is often a file name or a template's.
    pub title: Option<String>,
    /// The authors in the metadata.
    pub authors: Vec<String>,
    /// Every page.
    pub pages: Vec<PageInfo>,
    /// The bookmarks.
    pub outline: Vec<OutlineEntry>,
    /// The attached files that are not read.
    pub warnings: Vec<Warning>,
}

/// What is known of a page before it is read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct PageInfo {
    /// The displayed width, in points.
    pub width: f32,
    /// The displayed height, in points.
    pub height: f32,
    /// The label that the file gives it.
    pub label: Option<String>,
}

impl Info {
    pub(super) fn read<'a>(pdf: &'a Pdf, destinations: &Destinations<'a>) -> Self {
        let field = |bytes: &Option<Box<[u8]>>| {
            let text = shortened(&plain(&decode(bytes.as_ref()?)), MAX_TITLE);
            (!text.is_empty()).then_some(text)
        };
        let catalog = destinations.catalog();
        let ranges = label_ranges(&catalog);
        let pages = (0..).zip(pdf.pages().iter()).map(|(index, page)| {
            let (width, height) = page.render_dimensions();
            let range = ranges[..ranges.partition_point(|&(start, _)| start <= index)].last();
            let label = range.map(|(start, format)| label(format, index - start));
            PageInfo { width, height, label: label.filter(|label| !label.is_empty()) }
        });
        Self {
            title: field(&pdf.metadata().title),
            authors: field(&pdf.metadata().author).map(|list| names(&list)).unwrap_or_default(),
            pages: pages.collect(),
            outline: bookmarks(&catalog, destinations),
            warnings: Vec::new(),
        }
    }

    /// Adds the pages of a file that lies within `depth` portfolios, under a bookmark of its name.
    pub(super) fn append(&mut self, file: Self, name: &str, depth: u8) {
        let offset = self.pages.len() as u32;
        let destination = Destination { page: offset + 1, y: 0.0 };
        self.outline.push(OutlineEntry { title: name.to_owned(), level: depth, destination });
        let room = MAX_BOOKMARKS.saturating_sub(self.outline.len());
        self.outline.extend(file.outline.into_iter().take(room).map(|mut entry| {
            entry.destination.page += offset;
            OutlineEntry { level: entry.level.saturating_add(depth), ..entry }
        }));
        self.pages.extend(file.pages);
    }
}

fn shortened(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}

/// Splits a list of people, but not one "Surname, Given name".
fn names(list: &str) -> Vec<String> {
    let list = list.replace(" and ", ";");
    let commas_divide = list.split([',', ';']).all(|name| name.trim().contains(' '));
    let names = list.split(|c| c == ';' || (c == ',' && commas_divide)).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// The index of the page at which each format of label starts, in order.
fn label_ranges<'a>(catalog: &Dict<'a>) -> Vec<(u32, Dict<'a>)> {
    let entries = tree_entries(catalog.get("PageLabels"), "Nums").into_iter();
    let ranges = entries.filter_map(|(start, format)| {
        u32::try_from(start.into_i32()?).ok().zip(format.into_dict())
    });
    ranges.sorted_by_key(|&(start, _)| start).collect()
}

fn label(format: &Dict<'_>, offset: u32) -> String {
    let number = format.get::<u32>("St").unwrap_or(1).saturating_add(offset);
    let numeral = match format.get::<Name<'_>>("S").as_deref() {
        Some(b"D") => number.to_string(),
        Some(b"r") => numerals::roman(number),
        Some(b"R") => numerals::roman(number).to_uppercase(),
        Some(b"a") => numerals::letters(number),
        Some(b"A") => numerals::letters(number).to_uppercase(),
        _ => String::new(),
    };
    shortened(&text(format, "P").unwrap_or_default(), MAX_LABEL_PREFIX) + &numeral
}

fn bookmarks<'a>(catalog: &Dict<'a>, destinations: &Destinations<'a>) -> Vec<OutlineEntry> {
    let first = catalog.get::<Dict<'a>>("Outlines").and_then(|root| root.get::<Dict<'a>>("First"));
    let mut pending = Vec::from_iter(first.map(|item| (item, 1u8)));
    let mut visited = Visited::default();
    let mut entries = Vec::new();
    while let Some((item, level)) = pending.pop().filter(|_| entries.len() < MAX_BOOKMARKS) {
        if !visited.is_new(&item) {
            continue;
        }
        let child = item.get::<Dict<'a>>("First");
        // A bookmark that only groups others leads where its first child does.
        let destination = destinations.of(&item).or_else(|| destinations.of(child.as_ref()?));
        let title = text(&item, "Title").filter(|title| !title.is_empty());
        if let Some((title, destination)) = title.zip(destination) {
            entries.push(OutlineEntry { title: shortened(&title, MAX_TITLE), level, destination });
        }
        pending.extend(item.get("Next").map(|next| (next, level)));
        pending.extend(child.map(|child| (child, level.saturating_add(1))));
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_lists_of_authors_but_not_one_inverted_name() {
        assert_eq!(names("First Author, Second Author and Third Author").len(), 3);
        assert_eq!(names("Author, First; Author, Second"), ["Author, First", "Author, Second"]);
    }
}

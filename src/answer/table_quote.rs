//! Rows of a table as they are quoted: with their headers, title and unit.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use crate::document::row_in_words;
use crate::select::Evidence;

/// The rows that a citation points at.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TableQuote {
    /// The table's title or caption.
    pub title: Option<String>,
    /// The unit and scale of its numbers, as printed.
    pub unit: Option<String>,
    /// What heads each column.
    pub columns: Vec<String>,
    /// The cells of each row. A label includes the one that it stands under.
    pub rows: Vec<Vec<String>>,
    /// All that in words, for where there is no room for a table.
    pub text: String,
}

impl TableQuote {
    /// The rows that some bytes of a passage touch, if they touch any.
    pub(super) fn of(passage: &Evidence, part: &Range<usize>) -> Option<Self> {
        let table = passage.table.as_ref()?;
        let touched = table.rows.iter().filter(|row| row.touches(part));
        let rows = touched.map(|row| row.labelled(&passage.text));
        let rows = Some(rows.collect_vec()).filter(|rows| !rows.is_empty())?;
        let lines = rows.iter().map(|cells| row_in_words(&table.columns, cells)).join("\n");
        Some(Self {
            title: table.title.clone(),
            unit: table.unit.clone(),
            columns: table.columns.clone(),
            text: [lines].iter().chain(&table.unit).join(" "),
            rows,
        })
    }

    /// The title, and the unit unless the title has it.
    pub fn caption(&self) -> Option<String> {
        let title = self.title.as_deref().unwrap_or_default();
        let unit = self.unit.as_deref().filter(|unit| !title.contains(unit));
        let title = title.lines().map(|line| line.trim_end_matches(':')).join(" · ");
        let caption = [&*title].into_iter().chain(unit).join(" ");
        Some(caption.trim().to_owned()).filter(|caption| !caption.is_empty())
    }
}

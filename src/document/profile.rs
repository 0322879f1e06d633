//! What a document is: who made it, when, and of what kind.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::text::quantity::year_of;

/// What a document's pages say of it, or what the user has said instead.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct Profile {
    /// Its title.
    pub title: Option<String>,
    /// The people who wrote it, in the order of its byline.
    pub authors: Vec<String>,
    /// The company or body that issued it.
    pub organisation: Option<String>,
    /// Its date or the end of its period, as `2021`, `2021-08` or `2021-08-29`.
    pub date: Option<String>,
    /// What it is, such as `annual report` or `paper`.
    pub kind: Option<String>,
}

/// How far into a document it says what it is. A company may put pages of its own before a form.
pub const OPENING_PAGES: usize = 24;

/// The kinds that a cover may name, in the order of [`Sense::Genre`](crate::text::Sense::Genre).
pub const GENRES: [&str; 11] = [
    ANNUAL,
    QUARTERLY,
    CURRENT,
    RELEASE,
    "proxy statement",
    "thesis",
    "manual",
    "handbook",
    "brochure",
    "agreement",
    "report",
];
pub const ANNUAL: &str = "annual report";
pub const QUARTERLY: &str = "quarterly report";
pub const CURRENT: &str = "current report";
pub const RELEASE: &str = "press release";

impl Profile {
    /// The year that it is known by. A year of 52 or 53 weeks may end a few days into the next.
    pub fn year(&self) -> Option<u32> {
        let (year, day) = self.date.as_deref()?.split_at_checked(4)?;
        let has_overrun =
            self.kind.as_deref() == Some(ANNUAL) && ("-01-01".."-01-08").contains(&day);
        Some(year_of(year)? - u32::from(has_overrun))
    }

    /// Whether it reports on less than a year.
    pub(crate) fn is_interim(&self) -> bool {
        self.kind.as_deref().is_some_and(|kind| [QUARTERLY, CURRENT, RELEASE].contains(&kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_financial_year_that_ends_just_after_new_year_is_the_one_before() {
        let year = |kind: &str, date: &str| {
            Profile { kind: Some(kind.into()), date: Some(date.into()), ..Profile::default() }
                .year()
        };
        assert_eq!(year(ANNUAL, "2023-01-01"), Some(2022));
        assert_eq!(year(ANNUAL, "2023-01-28"), Some(2023));
        assert_eq!(year(ANNUAL, "2023"), Some(2023));
        assert_eq!(year(RELEASE, "2023-01-01"), Some(2023));
        assert_eq!(year(ANNUAL, "été"), None);
    }
}

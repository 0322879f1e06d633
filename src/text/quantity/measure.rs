//! How measures of one kind convert into each other.

use super::Unit;
use crate::text::{Language, Sense};

/// Each kind's measures by their English names, with their sizes in the first. Months and years
/// stand apart, since neither is a fixed number of days.
const KINDS: [&[(&str, f64)]; 7] = [
    &[
        ("seconds", 1.0),
        ("minute", 60.0),
        ("hour", 3_600.0),
        ("day", 86_400.0),
        ("week", 604_800.0),
    ],
    &[("month", 1.0), ("year", 12.0)],
    &[
        ("metre", 1.0),
        ("km", 1e3),
        ("cm", 0.01),
        ("inch", 0.0254),
        ("foot", 0.3048),
        ("mile", 1_609.344),
    ],
    &[("gram", 1.0), ("kg", 1e3), ("lb", 453.592_37)],
    &[("hz", 1.0), ("khz", 1e3), ("mhz", 1e6), ("ghz", 1e9)],
    &[("kw", 1.0), ("mw", 1e3), ("gw", 1e6)],
    &[("kwh", 1.0), ("mwh", 1e3), ("gwh", 1e6)],
];

impl Unit {
    /// How many of another measure this one is, if they measure the same thing.
    pub fn in_terms_of(self, other: Self) -> Option<f64> {
        let (Self::Measure(own), Self::Measure(other)) = (self, other) else { return None };
        KINDS.iter().find_map(|kind| {
            let size = |rank| {
                let is_it =
                    |name| Language::English.senses(name).rank(Sense::Measure) == Some(rank);
                kind.iter().find(|(name, _)| is_it(name)).map(|&(_, size)| size)
            };
            Some(size(own)? / size(other)?)
        })
    }
}

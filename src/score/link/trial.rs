//! What `tests/bench/fit-links.mjs` fits the weights to.

use serde::Serialize;

use super::{Cues, EntryCues};
use crate::score::{Place, Search};

/// A way to a passage that was weighed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Trial {
    /// What it costs that no cue accounts for.
    pub offset: f32,
    pub link: Option<Cues>,
    pub entry: Option<EntryCues>,
    pub file: String,
    pub page: u32,
}

impl Trial {
    /// One without cues, if the tuning asks for any.
    pub fn new(search: &Search, place: Place, offset: f32) -> Option<Self> {
        let (file, page) = (&search.source(place).name, search.node(place).page);
        search.params.links.trials.then(|| Self {
            offset,
            link: None,
            entry: None,
            file: file.clone(),
            page,
        })
    }
}

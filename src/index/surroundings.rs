//! What is known of the whole that an excerpt was taken from.

use crate::text::Term;

/// An excerpt is chosen for having a question's words, so its own statistics mislead.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Surroundings {
    /// How rare the question's terms are in the whole.
    pub rarities: Vec<(Term, f32)>,
    /// How well each page matches the question in the whole, from 0 to 1.
    pub standing: Vec<f32>,
    /// Whether it was taken to be summed up.
    pub overview: bool,
}

impl Surroundings {
    /// How rare a term is in the whole, if it is there.
    pub fn rarity(&self, term: Term) -> Option<f32> {
        self.rarities.iter().find(|&&(known, _)| known == term).map(|&(_, rarity)| rarity)
    }
}

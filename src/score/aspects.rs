//! The parts of a question, each of which gets a share of the budget.

use std::ops::Range;

use super::Place;

/// A set of the question's distinct words, as one bit each.
pub type WordSet = u64;

/// A part of a question.
#[derive(Debug, Clone, PartialEq)]
pub struct Aspect {
    /// What the user is shown, and the encoder reads of a clause.
    pub text: String,
    pub scope: Scope,
}

/// What an aspect seeks.
#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    /// All of the question.
    Whole,
    /// Some of its words.
    Clause(WordSet),
    /// A name among them, which is found by its words alone.
    Name(WordSet),
    /// A page, figure, table or section that it names.
    Named(Vec<Stretch>),
    /// One of several documents that it names, or one section of an overview.
    Within(Stretch),
}

/// A run of one document's nodes.
#[derive(Debug, Clone, PartialEq)]
pub struct Stretch {
    /// The document's position among the sources.
    pub source: u32,
    pub nodes: Range<u32>,
    /// How surely they are what is meant, from 0 to 1.
    pub sureness: f32,
}

impl Stretch {
    pub fn sure(source: u32, nodes: Range<u32>) -> Self {
        Self { source, nodes, sureness: 1.0 }
    }
}

impl Scope {
    /// Whether it seeks some nodes, and not some words.
    pub fn is_confined(&self) -> bool {
        !self.stretches().is_empty()
    }

    /// The nodes that it is confined to, if any.
    pub fn stretches(&self) -> &[Stretch] {
        match self {
            Self::Whole | Self::Clause(_) | Self::Name(_) => &[],
            Self::Named(stretches) => stretches,
            Self::Within(stretch) => std::slice::from_ref(stretch),
        }
    }

    /// How surely a node lies in [`Self::stretches`].
    pub fn sureness_of(&self, place: Place) -> f32 {
        let in_source = self.stretches().iter().filter(|stretch| stretch.source == place.source);
        let holding = in_source.filter(|stretch| stretch.nodes.contains(&place.node));
        holding.map(|stretch| stretch.sureness).fold(0.0, f32::max)
    }
}

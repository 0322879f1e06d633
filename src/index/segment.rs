//! The index of one document.

use std::iter::successors;
use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Embeddings, EncoderTag, Postings, Remainder, Titles};
use crate::compute::{Backend, Vectors};
use crate::diagnostic::{Code, Error, Result};
use crate::document::{Anchor, Document, TextSource};
use crate::graph::{self, Evolution, Graph, Labelled, Modality, Node, Passages, Section};
use crate::text::{Analyzer, Language, Term};

/// How many nodes, spread over the document, decide its language.
const LANGUAGE_SAMPLE: usize = 24;

/// A document's graph, postings and vectors. It never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Segment {
    /// The language of most of the text.
    pub language: Language,
    /// The title, by which a passage may mention it.
    pub title: Option<String>,
    /// The pages, so that page `n` is `pages[n - 1]`.
    pub pages: Vec<PageEntry>,
    /// The sections, in reading order.
    pub sections: Vec<Section>,
    /// The numbered figures, tables and sections, sorted.
    pub labels: Vec<Labelled>,
    pub graph: Graph,
    pub postings: Postings,
    /// Whether the parts of a `camelCase` word are terms too.
    #[serde(skip)]
    pub(crate) splits_camels: bool,
    /// What else its corpus has.
    #[serde(skip)]
    pub(crate) remainder: Remainder,
    /// Those that evolved the graph and then, beside an English encoder's, a multilingual one's.
    dense: Vec<Dense>,
    #[serde(skip)]
    titles: OnceLock<Titles>,
}

/// What search needs to know of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageEntry {
    /// How a reader finds it.
    #[serde(skip)]
    pub anchor: Anchor,
    /// What it loses of its document's standing, for ranking low in the whole corpus.
    #[serde(skip)]
    pub handicap: f32,
    /// Its number as printed.
    pub label: String,
    pub source: TextSource,
    pub nodes: Range<u32>,
    /// The number of their terms.
    pub length: u32,
}

/// A vector for each node.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dense {
    pub encoder: EncoderTag,
    /// The vectors, after evolution.
    pub vectors: Vectors,
}

impl Segment {
    /// Indexes a document's text and structure. Edges are weighted lexically.
    pub fn new(document: &Document) -> Self {
        Self::analysed(document, false)
    }

    pub(crate) fn analysed(document: &Document, splits_camels: bool) -> Self {
        let passages = Passages::of(document);
        let labels = graph::labels_of(&passages);
        let Passages { nodes, sections } = passages;

        let sample = nodes.iter().step_by(nodes.len().div_ceil(LANGUAGE_SAMPLE).max(1));
        let language = Language::detect(&sample.map(|node| &node.text).join(" "));
        let mut analyzer = Analyzer::new(language).splitting_camels(splits_camels);
        let headings: Vec<_> =
            sections.iter().map(|section| analyzer.terms(&section.title)).collect();
        let postings = Postings::new(nodes.iter().map(|node| {
            let mut titles = analyzer.terms(node.title());
            titles.extend(node.section.iter().flat_map(|&section| &headings[section as usize]));
            (analyzer.terms(&node.text), titles)
        }));

        let pages = document.pages.iter().map(|page| {
            let before = |number| nodes.partition_point(|node| node.page < number) as u32;
            let nodes = before(page.number)..before(page.number + 1);
            let length = nodes.clone().map(|node| postings.terms(node).len() as u32).sum();
            let (anchor, label) = (page.anchor.clone(), page.label.clone());
            PageEntry { anchor, handicap: 0.0, label, source: page.source, nodes, length }
        });
        let pages = pages.collect();
        let bags = postings.bags();
        let graph = graph::connect(document, nodes, &sections, &labels, |a, b| {
            bags[a as usize].cosine(&bags[b as usize])
        });
        Self {
            language,
            title: document.title.clone(),
            pages,
            sections,
            labels,
            graph,
            postings,
            splits_camels,
            remainder: Remainder::default(),
            dense: Vec::new(),
            titles: OnceLock::new(),
        }
    }

    /// The same index with a vector for each of [`Self::encoder_texts`], and its graph evolved.
    /// An English document keeps an English encoder's vectors and graph beside another's vectors,
    /// so that English questions find the same as before.
    pub async fn with_vectors(
        &self,
        known: &Embeddings,
        evolution: Evolution,
        backend: &Backend,
    ) -> Result<Self> {
        let encoded: Option<Vectors> = self.encoder_texts().map(|text| known.get(&text)).collect();
        let encoded = encoded
            .ok_or_else(|| Error::new(Code::Encoder, "Some passages have no vector yet."))?;
        let (mut evolved, encoder) = (self.clone(), known.encoder().clone());
        let vectors = graph::evolve(&mut evolved.graph, &encoded, evolution, backend).await;
        let is_second = self.language == Language::English && !encoder.english_only;
        evolved.dense.retain(|first| is_second && first.encoder.english_only);
        if !evolved.dense.is_empty() {
            evolved.graph = self.graph.clone();
        }
        evolved.dense.push(Dense { encoder, vectors });
        Ok(evolved)
    }

    /// The vectors of each encoder.
    pub fn dense(&self) -> &[Dense] {
        &self.dense
    }

    /// Those of one.
    pub fn vectors_of(&self, encoder: &EncoderTag) -> Option<&Vectors> {
        self.dense.iter().find(|dense| dense.encoder == *encoder).map(|dense| &dense.vectors)
    }

    /// Its headings, which are read when a question first needs them.
    pub(crate) fn titles(&self) -> &Titles {
        self.titles.get_or_init(|| Titles::of(self))
    }

    pub fn node(&self, id: u32) -> &Node {
        &self.graph.raw_nodes()[id as usize].weight
    }

    /// The nodes, in reading order.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.graph.node_weights()
    }

    pub fn page_of(&self, node: &Node) -> &PageEntry {
        &self.pages[node.page as usize - 1]
    }

    /// The physical number of a node's page, if it has one.
    pub(crate) fn page_number(&self, node: &Node) -> Option<u32> {
        self.page_of(node).anchor.number(node.page)
    }

    pub(crate) fn analyzer(&self) -> Analyzer {
        Analyzer::new(self.language).splitting_camels(self.splits_camels)
    }

    /// How many passages of the remainder have a term. One that was not looked up is taken to be as
    /// common there as here, and is never taken to be absent.
    pub(crate) fn holders_elsewhere(&self, term: Term) -> usize {
        let Remainder { passages, holders } = &self.remainder;
        let here = self.postings.of(term).len().max(1);
        let counted = holders.iter().find(|&&(counted, _)| counted == term);
        counted.map_or((passages * here).div_ceil(self.graph.node_count().max(1)), |entry| entry.1)
    }

    /// The sections that hold a node, innermost first.
    pub fn sections_of(&self, node: &Node) -> impl Iterator<Item = &Section> {
        let section = |id: Option<u32>| id.map(|id| &self.sections[id as usize]);
        successors(section(node.section), move |inner| section(inner.parent))
    }

    /// What the encoder reads of each node: its heading and its words. A table's numbers are left
    /// out, since they take most of its tokens and tell the encoder nothing.
    pub fn encoder_texts(&self) -> impl Iterator<Item = String> {
        self.nodes().map(|node| {
            let heading = self.sections_of(node).next().map(|section| section.title.as_str());
            let heading = heading.filter(|heading| !node.title().contains(heading));
            let (lead, body) = node.text.split_at(node.lead as usize);
            let telling =
                |word: &&str| node.modality == Modality::Text || word.contains(char::is_alphabetic);
            let lead = lead.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
            heading.into_iter().chain(lead).chain(body.split_whitespace().filter(telling)).join(" ")
        })
    }

    /// Whether every id and offset is in range, as it may not be in stored bytes.
    pub fn is_consistent(&self) -> bool {
        let count = self.graph.node_count();
        let in_range = |nodes: &Range<u32>| nodes.start <= nodes.end && nodes.end as usize <= count;
        let node_is_whole = |node: &Node| {
            (1..=self.pages.len()).contains(&(node.page as usize))
                && node.section.is_none_or(|section| (section as usize) < self.sections.len())
                && node.text.is_char_boundary(node.title as usize)
                && node.text.is_char_boundary(node.lead as usize)
        };
        self.nodes().all(node_is_whole)
            && self.postings.is_consistent(count)
            && self.pages.iter().all(|page| in_range(&page.nodes))
            && self.labels.iter().all(|labelled| in_range(&labelled.nodes))
            && (0..).zip(&self.sections).all(|(id, section)| {
                in_range(&section.nodes) && section.parent.is_none_or(|parent| parent < id)
            })
            && self.dense.iter().all(|dense| dense.vectors.len() == count)
    }
}

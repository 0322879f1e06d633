//! A question, bound to the documents that it will search.

use std::sync::Arc;

use itertools::Itertools;

use super::aliases::{Alias, aliases};
use super::aspects::{Stretch, WordSet};
use super::bound::{bind, has_number_after, has_pair};
use super::overview::Sample;
use super::question::{Indirection, NamedPlace, Question, Wishes, Word};
use super::{Aspect, Marked, Marking, Params, Scope, SoughtWord, documents, overview};
use crate::document::Profile;
use crate::document::TextSource;
use crate::graph::{Modality, Node};
use crate::index::{DocumentId, Segment, rarity};
use crate::solve::Ranked;
use crate::text::{Analyzer, Language, Term, fold};

/// How much the words of a selected region count, and how many of them.
const FOCUS_EMPHASIS: f32 = 0.3;
const FOCUS_WORDS: usize = 24;
/// How much another name counts for what the question names.
const ALIAS_EMPHASIS: f32 = 0.7;
/// The most clauses, and the most named places, that get a share of their own.
const MAX_PARTS: usize = 6;

/// A document to search.
#[derive(Debug, Clone)]
pub struct Source {
    pub id: DocumentId,
    pub name: String,
    pub profile: Arc<Profile>,
    pub segment: Arc<Segment>,
    /// How well it fits the question, from 0 to 1.
    pub(super) standing: f32,
}

impl Source {
    /// A document that no question has weighed yet.
    pub fn new(id: DocumentId, name: &str, profile: Arc<Profile>, segment: Arc<Segment>) -> Self {
        Self { id, name: name.to_owned(), profile, segment, standing: 1.0 }
    }

    pub fn standing(&self) -> f32 {
        self.standing
    }
}

impl Marking {
    fn position_among(&self, sources: &[Source]) -> Option<usize> {
        sources.iter().position(|source| source.id == self.document)
    }
}

/// A node of one of a search's sources.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The document's position among the sources.
    pub source: u32,
    pub node: u32,
}

/// A distinct word of the question, as the sources know it.
#[derive(Debug, Clone)]
pub(super) struct Sought {
    text: String,
    typed: Option<String>,
    own_term: Term,
    /// Its term in each source.
    pub terms: Vec<Term>,
    pub weight: f32,
    pub found: bool,
    pub is_proper: bool,
    is_exact: bool,
    names_document: bool,
}

/// A question, bound to the documents that it will search.
#[derive(Debug)]
pub struct Search {
    pub sources: Vec<Source>,
    /// The parts of the question. The first is the whole of it, except in an overview.
    pub aspects: Vec<Aspect>,
    /// The places that the question names and no source has.
    pub not_found: Vec<String>,
    /// Whether the question is about whole documents, pages or sections.
    pub overview: bool,
    /// The other names that the sources have for things in the question.
    pub aliases: Vec<Alias>,
    /// What the user marked, and the nodes that it is part of.
    pub marked: Vec<(Place, Marked)>,
    /// What such a question considers.
    pub sample: Sample,
    pub(super) words: Vec<Sought>,
    /// The names of several words that no source has, although they have each word.
    lacking: Vec<Sought>,
    /// Pairs of words that follow each other in the question.
    pub(super) phrases: Vec<(usize, usize)>,
    pub(super) wishes: Wishes,
    pub(super) indirection: Indirection,
    pub(super) language: Language,
    pub(super) params: Params,
}

impl Search {
    /// Binds a question to the sources that it may mean. `marking` is what it is about.
    pub fn new(
        question: &Question,
        marking: Option<Marking>,
        sources: Vec<Source>,
        params: Params,
    ) -> Self {
        let (question, corrections) = bind(question, &sources);
        let all_words: Vec<&Word> = question.subject().collect();
        let mut choice = documents::choose(&all_words, &sources);
        choice.prefer_usual(&all_words, &sources);
        if let Some(focused) = marking.as_ref().and_then(|it| it.position_among(&sources)) {
            choice.standing[focused] = Some(1.0);
        }
        let naming: Vec<Term> =
            choice.naming_words.iter().filter_map(|&word| all_words[word].term).collect();
        let named: Vec<DocumentId> =
            choice.named.iter().map(|&source| sources[source].id.clone()).collect();
        let sources = (sources.into_iter().zip(choice.standing))
            .filter_map(|(source, standing)| Some(Source { standing: standing?, ..source }));

        let mut search = Self {
            sources: sources.collect(),
            aspects: vec![Aspect { text: question.gist(), scope: Scope::Whole }],
            not_found: Vec::new(),
            overview: false,
            aliases: Vec::new(),
            marked: Vec::new(),
            sample: Sample::default(),
            words: Vec::new(),
            lacking: Vec::new(),
            phrases: Vec::new(),
            wishes: question.wishes,
            indirection: question.indirection(),
            language: question.language,
            params,
        };
        if marking.is_none() && search.survey(&question, &naming, &named) {
            return search;
        }

        search.add_clauses(&question, &naming);
        search.add_places(&question);
        search.add_asides(&question);
        search.add_aliases(&question);
        search.check_numbered_names(&question);
        for word in &mut search.words {
            let correction = corrections.iter().find(|(term, _)| *term == word.own_term);
            word.typed = correction.map(|(_, typed)| typed.clone());
        }
        marking.into_iter().for_each(|marking| search.add_marking(marking));
        if named.len() > 1 {
            search.add_documents(&named);
        }
        search
    }

    /// Makes a further aspect of something that is missing. Returns its text if it has any words.
    pub fn seek(&mut self, missing: &str) -> Option<String> {
        if self.overview {
            return None;
        }
        let missing = Question::read(&missing[..missing.floor_char_boundary(300)], self.language);
        let before = self.aspects.len();
        for clause in missing.clauses().iter().take(MAX_PARTS) {
            let words = self.add_words(clause, 1.0, &[]);
            if self.found_among(words) > 0 {
                self.aspects
                    .push(Aspect { text: missing.text_of(clause), scope: Scope::Clause(words) });
            }
        }
        self.add_places(&missing);
        (self.aspects.len() > before).then_some(missing.text)
    }

    /// The texts whose vectors help. None do unless a source has vectors.
    pub fn texts_to_encode(&self) -> Vec<String> {
        let has_vectors = self.sources.iter().any(|source| !source.segment.dense().is_empty());
        let worded = self
            .aspects
            .iter()
            .filter(|aspect| matches!(aspect.scope, Scope::Whole | Scope::Clause(_)));
        worded.filter(|_| has_vectors).map(|aspect| &aspect.text).unique().cloned().collect()
    }

    pub fn sought_words(&self) -> Vec<SoughtWord> {
        let total = self.weight_of(WordSet::MAX);
        let report = |word: &Sought| SoughtWord {
            text: word.text.clone(),
            typed: word.typed.clone(),
            weight: word.weight / total,
            found: word.found,
            is_exact: word.is_exact,
            names_document: word.names_document,
        };
        self.words.iter().chain(&self.lacking).map(report).collect()
    }

    /// The words that the sources have and that a set of words lacks.
    pub fn words_outside(&self, matched: WordSet) -> String {
        let outside =
            (0..).zip(&self.words).filter(|(bit, word)| word.found && matched >> bit & 1 == 0);
        outside.map(|(_, word)| &word.text).join(" ")
    }

    /// How many of the sources' pages OCR has yet to read.
    pub fn unread_pages(&self) -> u32 {
        let pages = self.sources.iter().flat_map(|source| &source.segment.pages);
        pages.filter(|page| page.source == TextSource::AwaitingOcr).count() as u32
    }

    /// Whether any source has one term right after another.
    pub fn has_pair(&self, pair: [Term; 2]) -> bool {
        has_pair(&self.sources, pair)
    }

    pub fn source(&self, place: Place) -> &Source {
        &self.sources[place.source as usize]
    }

    pub fn segment(&self, place: Place) -> &Segment {
        &self.source(place).segment
    }

    /// The share of the weight of the question's words that some of them have.
    pub fn coverage(&self, matched: WordSet) -> f32 {
        self.share_of(WordSet::MAX, matched).unwrap_or(0.0)
    }

    /// The position among the question's words of a source's term.
    pub(super) fn word_of(&self, source: u32, term: Term) -> Option<usize> {
        self.words.iter().position(|word| word.terms[source as usize] == term)
    }

    pub(crate) fn analyzers(&self) -> Vec<Analyzer> {
        self.sources.iter().map(|source| source.segment.analyzer()).collect()
    }

    pub fn node(&self, place: Place) -> &Node {
        self.segment(place).node(place.node)
    }

    /// What tells the page of a place from all others.
    pub fn page(&self, place: Place) -> (u32, u32) {
        (place.source, self.node(place).page)
    }

    /// The weight of a set of words. It is never zero, so that it can divide.
    pub(super) fn weight_of(&self, mut set: WordSet) -> f32 {
        let mut total = f32::MIN_POSITIVE;
        while let Some(word) = self.words.get(set.trailing_zeros() as usize) {
            total += word.weight;
            set &= set - 1;
        }
        total
    }

    /// How much of the weight of some words is `matched`, if any of them is.
    pub(super) fn share_of(&self, words: WordSet, matched: WordSet) -> Option<f32> {
        (matched & words != 0).then(|| self.weight_of(matched & words) / self.weight_of(words))
    }

    fn found_among(&self, set: WordSet) -> usize {
        (0..).zip(&self.words).filter(|(bit, word)| word.found && set >> bit & 1 == 1).count()
    }

    /// Makes it an overview, of the `named` documents if there are any, if the question asks for one.
    fn survey(&mut self, question: &Question, naming: &[Term], named: &[DocumentId]) -> bool {
        let is_meant = |source: &&Source| named.is_empty() || named.contains(&source.id);
        let sources = self.sources.iter().filter(is_meant).cloned();
        let sources = sources.ordered_by(|a, b| a.name.cmp(&b.name)).collect_vec();
        let subjects = overview::subjects(question, naming, &sources);
        self.overview = !subjects.is_empty();
        if self.overview {
            (self.sample, self.aspects) =
                Sample::of(subjects, !question.places.is_empty(), &sources);
            self.sources = sources;
        }
        self.overview
    }

    fn add_clauses(&mut self, question: &Question, naming: &[Term]) {
        // A question may enter the documents at each thing that it names, other than themselves.
        let is_inside = |name: &Vec<&Word>| {
            name.iter().all(|it| it.term.is_none_or(|it| !naming.contains(&it)))
        };
        let clauses =
            question.clauses().into_iter().map(|words| (words, Scope::Clause as fn(_) -> _));
        let names =
            question.names().into_iter().filter(is_inside).map(|words| (words, Scope::Name as _));
        let parts = clauses.chain(names).map(|(words, scope)| {
            let set = self.add_words(&words, 1.0, naming);
            (set, Aspect { text: question.text_of(&words), scope: scope(set) })
        });
        let parts = parts.unique_by(|&(set, _)| set).collect_vec();
        let all = parts.iter().fold(0, |all, (set, _)| all | set);
        let telling = parts.into_iter().filter(|&(set, _)| set != all && self.found_among(set) > 0);
        let heaviest = telling.best_first(|&(set, _)| self.weight_of(set)).take(MAX_PARTS);
        self.aspects.extend(heaviest.map(|(_, aspect)| aspect));
    }

    /// Adds the words that seem not to be about the subject, to count for little.
    fn add_asides(&mut self, question: &Question) {
        for word in question.words.iter().filter(|word| !word.is_subject()) {
            let word = Word { is_exact: false, ..word.clone() };
            self.add_words(&[&word], self.params.aside_emphasis, &[]);
        }
    }

    /// Adds the documents' own names for things. A name of which they have only an alias is not
    /// one that they never mention.
    fn add_aliases(&mut self, question: &Question) {
        self.aliases = aliases(question, &self.sources);
        for Alias { typed, other } in self.aliases.clone() {
            let other = Question::read(&other, self.language);
            self.add_words(&other.subject().collect_vec(), ALIAS_EMPHASIS, &[]);
            let own =
                |word: &&mut Sought| typed.contains(&word.text) || other.text.contains(&word.text);
            self.words.iter_mut().filter(own).for_each(|word| word.is_exact = false);
        }
    }

    /// Documents that have "GPT-4" and a 5 elsewhere still never mention "GPT-5".
    fn check_numbered_names(&mut self, question: &Question) {
        for words @ [name, number] in question.numbered_names() {
            let Some(pair) = name.term.zip(number.term).map(<[Term; 2]>::from) else { continue };
            let is_whole = self.sources.iter().all(|source| source.segment.remainder.passages == 0);
            if is_whole && !self.has_pair(pair) && has_number_after(&self.sources, pair[0]) {
                let lacking = self.look_up(name, pair[0], self.params.aside_emphasis);
                let text = question.text_of(&words);
                self.lacking.push(Sought { text, found: false, is_exact: true, ..lacking });
            }
        }
    }

    /// Adds the words that are new, as far as a [`WordSet`] has room, and returns them all.
    fn add_words(&mut self, words: &[&Word], emphasis: f32, naming: &[Term]) -> WordSet {
        let mut positions = Vec::new();
        for (word, term) in words.iter().filter_map(|word| Some((word, word.term?))) {
            let known = self.words.iter().position(|known| known.own_term == term);
            if known.is_none() && self.words.len() < WordSet::BITS as usize {
                let names_document = naming.contains(&term);
                let scale = if names_document { self.params.naming_emphasis } else { 1.0 };
                let mut sought = self.look_up(word, term, emphasis * scale);
                sought.is_exact &= !names_document;
                // A word of a title is as often the subject, unless it is written as a name.
                let in_name = |source: &Source| fold(&source.name).contains(&fold(&word.text));
                sought.names_document =
                    names_document && (word.is_proper || self.sources.iter().any(in_name));
                positions.push(self.words.len());
                self.words.push(sought);
            }
            positions.extend(known);
        }
        for pair in positions.iter().copied().tuple_windows() {
            if !self.phrases.contains(&pair) {
                self.phrases.push(pair);
            }
        }
        positions.iter().fold(0, |set, position| set | 1 << position)
    }

    fn look_up(&self, word: &Word, own_term: Term, emphasis: f32) -> Sought {
        let (mut nodes, mut holders, mut is_topic) = (0, 0, word.is_proper);
        let terms = self.sources.iter().map(|Source { segment, .. }| {
            // A short question's language is a guess, so the document's own stemmer gets a turn.
            let its_term = segment.analyzer().term(&word.text).filter(|_| word.text.len() > 2);
            let uses = |term| segment.postings.of(term).len();
            let term = its_term.filter(|&term| uses(term) > uses(own_term)).unwrap_or(own_term);
            let postings = segment.postings.of(term);
            nodes += segment.graph.node_count() + segment.remainder.passages;
            holders += postings.iter().filter(|posting| posting.count > 0).count();
            holders += segment.holders_elsewhere(term);
            is_topic |= postings.iter().any(|posting| {
                posting.titled
                    || posting.count > 1
                    || segment.node(posting.node).modality != Modality::Text
            });
            term
        });
        let terms: Vec<Term> = terms.collect();
        let emphasis = emphasis * if is_topic { 1.0 } else { self.params.passing_emphasis };
        let weight = emphasis * rarity(holders.max(1), nodes).max(0.05);
        let spells_alike = |source: &Source| source.segment.language == self.language;
        Sought {
            text: word.text.clone(),
            typed: None,
            own_term,
            terms,
            weight,
            found: holders > 0,
            is_proper: word.is_proper,
            is_exact: word.is_exact && self.sources.iter().all(spells_alike),
            names_document: false,
        }
    }

    fn add_places(&mut self, question: &Question) {
        for NamedPlace { named, range } in question.places.iter().take(MAX_PARTS) {
            let text = question.text[range.clone()].to_owned();
            let stretches = (0..).zip(&self.sources).flat_map(|(source, its)| {
                let meant = named.resolve(&its.segment).into_iter();
                meant.map(move |(nodes, sureness)| Stretch { source, nodes, sureness })
            });
            match stretches.collect_vec() {
                stretches if stretches.is_empty() => {
                    // The layout may have missed a caption that the text still holds.
                    let is_own = |word: &&Word| range.contains(&word.range.start);
                    let name =
                        |word: &Word| Word { is_proper: true, is_exact: false, ..word.clone() };
                    let own = question.words.iter().filter(is_own).map(name).collect_vec();
                    self.add_words(&own.iter().collect_vec(), 1.0, &[]);
                    self.not_found.push(text);
                }
                stretches => self.aspects.push(Aspect { text, scope: Scope::Named(stretches) }),
            }
        }
    }

    /// Seeks what surrounds the marked passages, and what else has their words.
    fn add_marking(&mut self, marking: Marking) {
        let Some(source) = marking.position_among(&self.sources) else { return };
        let Some(first) = marking.passages.first() else { return };
        let segment = Arc::clone(&self.sources[source].segment);
        let words = marking.passages.iter().map(Marked::topic).join(" ");
        let selected = Question::read(&words, segment.language);
        self.add_words(&selected.subject().take(FOCUS_WORDS).collect_vec(), FOCUS_EMPHASIS, &[]);
        let source = source as u32;
        let nodes = marking.passages.iter().map(|marked| marked.node);
        let stretches = nodes.map(|node| Stretch::sure(source, node..node + 1)).collect();
        let text = format!("The selection on page {}", segment.page_of(&first.excerpt).label);
        self.aspects.push(Aspect { text, scope: Scope::Named(stretches) });
        let placed = |marked: Marked| (Place { source, node: marked.node }, marked);
        self.marked = marking.passages.into_iter().map(placed).collect();
    }

    fn add_documents(&mut self, named: &[DocumentId]) {
        let named = (0..).zip(&self.sources).filter(|(_, source)| named.contains(&source.id));
        self.aspects.extend(named.take(MAX_PARTS).map(|(source, Source { name, segment, .. })| {
            let whole = Stretch::sure(source, 0..segment.graph.node_count() as u32);
            Aspect { text: name.clone(), scope: Scope::Within(whole) }
        }));
    }
}

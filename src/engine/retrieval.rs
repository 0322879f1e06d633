//! From a question to its evidence.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Library;
use crate::answer::quote;
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::graph::Evolution;
use crate::index::Embeddings;
use crate::score::{self, Marking, Query, Question, Search, Source};
use crate::select::{self, Overlay, Pass, Selection, Selector, Trigger, Verdict};
use crate::text::Term;

/// The longest question, in characters.
pub const MAX_QUESTION: usize = 8_000;

/// Refuses a question that is empty or too long.
pub fn check_question(question: &str) -> Result<()> {
    if question.trim().is_empty() {
        return Err(Error::new(Code::BadInput, "The question is empty."));
    }
    if question.chars().count() > MAX_QUESTION {
        let message = format!("The question is longer than {MAX_QUESTION} characters.");
        return Err(Error::new(Code::Limit, message).with_hint("Shorten it."));
    }
    Ok(())
}

/// The constants of retrieval. They are set only to measure what each is worth.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// Those of evolution, which apply when a document is indexed.
    pub evolution: Evolution,
    /// Those of scoring.
    pub score: score::Params,
    /// Those of selection.
    pub select: select::Params,
    /// Those of quoting.
    pub quote: quote::Params,
}

/// One question's search, through one pass or two. It does not borrow the library.
///
/// Encode [`Self::texts_to_encode`] if there is an encoder, and call [`Self::select`]. For a
/// second pass, call [`Self::repair`] and do the same again.
#[derive(Debug)]
pub struct Retrieval {
    search: Search,
    selector: Selector,
    params: select::Params,
    overlay: Overlay,
    last_pass: Option<Pass>,
}

impl Retrieval {
    /// Reads the question and chooses the documents to search.
    ///
    /// # Errors
    /// If the question is empty or too long, or no document is selected.
    pub fn new(
        library: &Library,
        query: &Query,
        selector: Selector,
        tuning: &Tuning,
    ) -> Result<Self> {
        check_question(&query.question)?;
        let expected = library.language_for(&query.question, None, query.documents.as_deref());
        let question = Question::read(&query.question, expected);
        Self::of(library, &question, query, selector, tuning)
    }

    /// The same for a question that has been read, and stands in for that of the query.
    pub(super) fn of(
        library: &Library,
        question: &Question,
        query: &Query,
        selector: Selector,
        tuning: &Tuning,
    ) -> Result<Self> {
        let sources = library.sources(query.documents.as_deref());
        if sources.is_empty() {
            return Err(Error::new(Code::BadInput, "There is no document to ask.")
                .with_hint("Open or select at least one."));
        }
        let marking = query.focus.as_ref().and_then(|focus| {
            let indexed = library.get(&focus.document)?;
            Some(Marking::new(focus, indexed.document(), indexed.segment()))
        });
        Ok(Self {
            search: Search::new(question, marking, sources, tuning.score.clone()),
            selector,
            params: tuning.select.clone(),
            overlay: Overlay::default(),
            last_pass: None,
        })
    }

    /// The question and its parts, to be encoded as queries. Empty if no document has vectors.
    pub fn texts_to_encode(&self) -> Vec<String> {
        self.search.texts_to_encode()
    }

    /// Whether any document that it searches has one term right after another.
    pub(super) fn has_pair(&self, pair: [Term; 2]) -> bool {
        self.search.has_pair(pair)
    }

    /// The words by which the question names a document.
    pub(super) fn owner(&self) -> String {
        let naming = self.search.sought_words().into_iter().filter(|word| word.names_document);
        naming.map(|word| word.text).join(" ")
    }

    /// The one document that there is or that the question names.
    pub(super) fn only_source(&self) -> Option<&Source> {
        let sources = &self.search.sources;
        let best = sources.iter().max_set_by(|a, b| a.standing().total_cmp(&b.standing()));
        best.into_iter()
            .exactly_one()
            .ok()
            .filter(|_| sources.len() == 1 || !self.owner().is_empty())
    }

    /// Scores, routes and chooses. Without the vectors of [`Self::texts_to_encode`], or for a
    /// document with another encoder's, words and structure decide alone.
    pub async fn select(&mut self, encoded: Option<&Embeddings>, backend: &Backend) -> Selection {
        let Self { search, selector, overlay, params, .. } = self;
        let graph = search.working_graph(encoded, backend).await;
        let pass = self.last_pass.insert(Pass::new(search, graph, *selector, overlay, params));
        pass.select(search, &[], params, backend).await
    }

    /// Chooses again among the same candidates, now that a reader has said which answer.
    pub(super) async fn revise(
        &mut self,
        verdicts: &[Verdict],
        backend: &Backend,
    ) -> Option<Selection> {
        let pass = self.last_pass.as_mut().filter(|_| !verdicts.is_empty())?;
        Some(pass.select(&self.search, verdicts, &self.params, backend).await)
    }

    /// Says so if a summary was asked of more than the evidence can hold.
    pub(super) fn omission(&self) -> Option<Warning> {
        let count = Some(self.search.sample.left_out).filter(|&count| count > 0)?;
        let message = format!("There was no room to sum up the last {count} of the documents.");
        Some(Warning::new(Code::Limit, message).with_hint("Select fewer at once."))
    }

    /// Adds the rows that the best tables of a selection lack, within a few hundred words.
    pub(crate) fn complete_tables(&self, selection: &mut Selection) {
        select::complete_tables(&self.search, selection);
    }

    /// System 2: edits the network of the last pass in the ways that suit the triggers, and also
    /// seeks what a reader said was `missing`. The next selection lists the edits.
    pub fn repair(&mut self, triggers: &[Trigger], missing: Option<&str>) {
        let Some(pass) = &self.last_pass else { return };
        self.overlay = pass.repair(triggers);
        let matched = pass.leading().fold(0, |matched, candidate| matched | candidate.matched);
        let unmatched = self.search.words_outside(matched);
        self.overlay.sought = self.search.seek(missing.unwrap_or(&unmatched));
    }
}

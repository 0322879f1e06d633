//! The last step of choosing evidence, after any change to its order or length.

use itertools::Itertools;

use super::Host;
use super::run::Run;
use crate::answer::{Picture, Shelf};
use crate::select::Selection;

impl<P: Host> Run<'_, P> {
    /// Completes the best tables, within a few hundred words, and drops the passages that have
    /// neither words nor a picture that matters.
    pub(super) fn round_off(&self, selection: &mut Selection) {
        self.retrieval.complete_tables(selection);
        let Selection { evidence, .. } = &*selection;
        let pictures = Picture::plan(&self.subject.typed, evidence, Shelf(&self.library.held()));
        let tells = |&at: &usize| {
            !evidence[at].text.is_empty() || evidence[at].marked || pictures[at].is_some()
        };
        selection.rearrange(&(0..evidence.len()).filter(tells).collect_vec());
    }
}

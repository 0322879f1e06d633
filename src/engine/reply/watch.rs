//! A question's progress, as a visitor is shown it.

use std::cell::RefCell;

use super::{Reply, SiteEvent, closest};
use crate::answer::Picture;
use crate::compute::{Backend, Pair, Reading, Skill};
use crate::diagnostic::Result;
use crate::engine::Library;
use crate::engine::ask::{Event, Host};
use crate::index::Embeddings;
use crate::select::Selection;

/// A host whose events go to a visitor instead.
pub struct Watched<'a, H> {
    library: &'a Library,
    host: &'a H,
    show: &'a dyn Fn(SiteEvent),
    /// The evidence that drafts cite.
    selection: RefCell<Selection>,
}

impl<'a, H> Watched<'a, H> {
    pub fn new(library: &'a Library, host: &'a H, show: &'a dyn Fn(SiteEvent)) -> Self {
        Self { library, host, show, selection: RefCell::default() }
    }
}

impl<H: Host> Host for Watched<'_, H> {
    fn backend(&self) -> &Backend {
        self.host.backend()
    }

    async fn encode(&self, texts: &[String]) -> Option<Embeddings> {
        self.host.encode(texts).await
    }

    async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        self.host.read(skill, pairs).await
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        self.host.picture(picture).await
    }

    fn report(&self, event: Event) {
        (self.show)(match event {
            Event::Found { selection } | Event::Evidence { selection, .. } => {
                let passages = closest(self.library, &selection);
                self.selection.replace(selection);
                SiteEvent::Passages { passages }
            }
            Event::Draft { body } => SiteEvent::Draft {
                reply: Reply::written(self.library, &self.selection.borrow(), body).into(),
            },
            Event::Retry { error, .. } => SiteEvent::Retry { message: error.message },
            _ => return,
        });
    }
}

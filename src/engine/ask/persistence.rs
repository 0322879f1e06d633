//! System 2 without a model: what the reader does about a question that it has not answered.

use super::Host;
use super::inquiry::Inquiry;
use crate::answer::quote::{Detour, Plan, Shortlist};
use crate::score::{Description, Question};
use crate::select::Selection;

/// The least chance of a name at which the search goes on from it.
const LEAST_LINK: f32 = 0.1;
/// The share of a question's tokens that each further reading has.
const SHARE: f32 = 0.5;

impl<P: Host> Inquiry<'_, P> {
    /// Whether a plan leaves part of its question unanswered.
    pub fn falls_short(&self, plan: &Plan) -> bool {
        match plan {
            Plan::Described(whole, ..) => !self
                .with_sources(|sources| whole.is_sure_by_chain(sources, &self.config.tuning.quote)),
            _ => plan.shortlists().into_iter().any(|shortlist| self.is_in_doubt(shortlist)),
        }
    }

    /// Asks for the name of what a question only describes, and has what the `second` search found
    /// read for each part that is still without an answer.
    pub async fn persist(&self, plan: &mut Plan, second: &Selection) {
        if let Plan::Described(whole, description, detour) = plan {
            *detour = self.detour(whole.question(), description, second).await.map(Box::new);
        }
        if plan.detour().is_some() {
            return;
        }
        let in_doubt = plan.shortlists_mut().into_iter().filter(|it| self.is_in_doubt(it));
        for shortlist in in_doubt {
            let unread = self.shortlist(shortlist.question(), second).without(shortlist);
            shortlist.absorb(self.read(unread, SHARE).await);
        }
    }

    /// The question in two steps, if the first gives a name.
    async fn detour(
        &self,
        question: &Question,
        description: &Description,
        found: &Selection,
    ) -> Option<Detour> {
        let (query, read) =
            (&self.within(found), |text: &str| Question::read(text, question.language));
        let naming = self.pursue(&read(&description.naming), query, SHARE).await;
        let link = self.with_sources(|sources| naming.best(sources));
        let name = link.filter(|link| link.chance >= LEAST_LINK)?.name(&naming)?;
        let main = self.pursue(&read(&question.about(description, &name)), query, SHARE).await;
        Some(Detour { naming, name, main })
    }

    fn is_in_doubt(&self, shortlist: &Shortlist) -> bool {
        let best = self.with_sources(|sources| shortlist.best(sources));
        shortlist.is_read()
            && best.is_none_or(|best| best.chance < self.config.tuning.quote.doubtful)
    }
}

//! How a question was taken apart, and what the reader's findings tell the flow.

use itertools::{Itertools, chain};

use super::Shortlist;
use crate::score::{Description, Link, LinkKind};
use crate::select::Verdict;

/// How a question was taken apart, with the shortlist of each part.
pub enum Plan {
    Whole(Box<Shortlist>),
    /// Parts that are answered side by side, each under its label.
    Parts(Vec<(String, Shortlist)>),
    /// The whole, which describes its subject in a way that no unit has beside the answer. System 2
    /// may take a detour to name that.
    Described(Box<Shortlist>, Description, Option<Box<Detour>>),
    /// The question asks nothing but what the user marked.
    Marked,
}

/// A question in two steps: the first gives the name that the second is about.
pub struct Detour {
    pub naming: Shortlist,
    pub name: String,
    pub main: Shortlist,
}

impl Plan {
    /// That of each part of the question.
    pub fn shortlists(&self) -> Vec<&Shortlist> {
        match self {
            Self::Whole(only) | Self::Described(only, ..) => vec![only],
            Self::Parts(parts) => parts.iter().map(|(_, shortlist)| shortlist).collect(),
            Self::Marked => Vec::new(),
        }
    }

    pub fn shortlists_mut(&mut self) -> Vec<&mut Shortlist> {
        match self {
            Self::Whole(only) | Self::Described(only, ..) => vec![only],
            Self::Parts(parts) => parts.iter_mut().map(|(_, shortlist)| shortlist).collect(),
            Self::Marked => Vec::new(),
        }
    }

    pub fn detour(&self) -> Option<&Detour> {
        match self {
            Self::Described(.., detour) => detour.as_deref(),
            _ => None,
        }
    }

    /// Whether the reader read every part.
    pub fn is_read(&self) -> bool {
        self.shortlists().iter().all(|shortlist| shortlist.is_read())
    }

    /// Where the reader found that the question is answered, if it read every part.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let own = self.shortlists().into_iter().flat_map(Shortlist::verdicts);
        let all = chain!(own, self.detour().into_iter().flat_map(Detour::verdicts));
        all.filter(|_| self.is_read()).collect_vec()
    }
}

impl Detour {
    /// Those of the first step, and those of the second as a chain from the best of the first.
    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let best = self.naming.units.first().zip(self.naming.chances().next());
        let onward = best.into_iter().flat_map(|(near, chance)| {
            let link =
                Link { kind: LinkKind::Name, name: self.name.clone(), chance, mention: None };
            self.main.verdicts().map(move |answer| answer.after(&near.passage, &link))
        });
        self.naming.verdicts().map(Verdict::on_the_way).chain(onward)
    }
}

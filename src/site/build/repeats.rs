//! Dropping what a site says twice: print pages, and one page under two addresses.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::article::{Article, Section, SiteBlock};

/// A section in more articles than this is boilerplate, and says nothing of which repeats which.
const MAX_HOLDERS: usize = 8;

/// Removes only sections that another article keeps. Returns the paths of the articles that lost
/// all or most of theirs.
pub fn remove(articles: &mut BTreeMap<String, Article>) -> Vec<String> {
    let mut repeats = copies(articles);
    repeats.iter().for_each(|path| _ = articles.remove(path));

    let prints = |article: &Article| article.sections.iter().map(fingerprint).collect();
    let prints: Vec<FxHashSet<u64>> = articles.values().map(prints).collect();
    let holders = (prints.iter().enumerate())
        .flat_map(|(article, prints)| prints.iter().map(move |&print| (print, article)))
        .into_group_map();
    for (at, (path, article)) in articles.iter_mut().enumerate() {
        let others =
            prints[at].iter().map(|print| &holders[print]).filter(|all| all.len() <= MAX_HOLDERS);
        let shared =
            others.flatten().filter(|&&other| prints[other].len() < prints[at].len()).counts();
        let contained = (shared.into_iter())
            .filter(|&(&other, shared)| shared * 4 >= prints[other].len() * 3)
            .map(|(&other, _)| &prints[other])
            .collect_vec();
        if contained.len() >= if is_for_printing(path) { 1 } else { 2 } {
            let elsewhere: FxHashSet<u64> = contained.into_iter().flatten().copied().collect();
            let before = article.sections.len();
            article.sections.retain(|section| !elsewhere.contains(&fingerprint(section)));
            repeats.extend((article.sections.len() * 2 < before).then(|| path.clone()));
        }
    }
    articles.retain(|_, article| !article.sections.is_empty());
    repeats.sort();
    repeats
}

/// The paths of the articles that say exactly what one with a better address says.
fn copies(articles: &BTreeMap<String, Article>) -> Vec<String> {
    let best_first = articles.iter().sorted_by_key(|(path, _)| (is_for_printing(path), path.len()));
    let mut seen = FxHashSet::default();
    let is_copy = |(_, article): &(&String, &Article)| {
        let content = article.sections.iter().map(fingerprint).collect_vec();
        !seen.insert((article.title.clone(), content))
    };
    best_first.filter(is_copy).map(|(path, _)| path.clone()).collect()
}

fn is_for_printing(path: &str) -> bool {
    path.split(|c: char| !c.is_alphabetic()).any(|word| word == "print")
}

/// Print pages change anchors, links and the levels of headings, so those are left out.
fn fingerprint(section: &Section) -> u64 {
    let content = section.blocks.iter().flat_map(SiteBlock::texts);
    let texts = section.headings.last().map(String::as_str).into_iter().chain(content);
    let mut hasher = DefaultHasher::new();
    texts.for_each(|text| text.hash(&mut hasher));
    hasher.finish()
}

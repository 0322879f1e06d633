//! Dropping the menus that no single page gives away: lists of links that most pages have.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::article::{Article, Section};

/// Fewer pages than this may share a list by chance.
const LEAST_PAGES: usize = 3;

pub fn remove(articles: &mut BTreeMap<String, Article>) {
    let words = |section: &Section, list: Range<usize>| {
        section.blocks[list].iter().map(|item| &item.text).join("\n")
    };
    let holders = articles.values().flat_map(|article| {
        let sections = article.sections.iter();
        sections.flat_map(|s| lists_of_links(s).into_iter().map(|list| words(s, list))).unique()
    });
    let is_common = |pages| pages >= LEAST_PAGES && 2 * pages > articles.len();
    let counts = holders.counts().into_iter();
    let menus: FxHashSet<String> =
        counts.filter_map(|(list, pages)| is_common(pages).then_some(list)).collect();

    for section in articles.values_mut().flat_map(|article| &mut article.sections) {
        for list in lists_of_links(section).into_iter().rev() {
            if menus.contains(&words(section, list.clone())) {
                section.links.retain(|link| !list.contains(&(link.block as usize)));
                let later = section.links.iter_mut().filter(|link| link.block as usize >= list.end);
                later.for_each(|link| link.block -= list.len() as u32);
                section.blocks.drain(list);
            }
        }
    }
}

/// The runs of a section's blocks that are items with no words but a link's.
fn lists_of_links(section: &Section) -> Vec<Range<usize>> {
    let is_link = |at: usize, words: &str| {
        section.blocks.get(at).is_some_and(|block| block.kind.opens_item() && block.text == words)
    };
    let items = section.links.iter().filter(|link| is_link(link.block as usize, &link.text));
    let items = items.map(|link| link.block as usize..link.block as usize + 1);
    let joined = |run: Range<usize>, next: Range<usize>| {
        if run.end >= next.start { Ok(run.start..next.end) } else { Err((run, next)) }
    };
    items.coalesce(joined).collect()
}

//! Finding the part that each link leads to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::Drafted;
use crate::site::{Key, address};

/// A link by the positions of its article and part, at each end.
struct Found {
    from: (usize, usize),
    to: (usize, usize),
    block: u32,
    text: String,
}

/// Gives each part its links, and the words of those that lead to it.
pub fn connect(articles: &mut [Drafted]) {
    for Found { from, to, block, text } in find(articles) {
        let target = &mut articles[to.0].parts[to.1];
        let key = *target.part.key.insert(Key::section(&target.part.url));
        target.mentions.push(text);
        articles[from.0].parts[from.1].part.links.push((block, key));
    }
}

fn find(articles: &[Drafted]) -> Vec<Found> {
    let pages: FxHashMap<&str, usize> =
        articles.iter().map(|article| address::page(&article.path)).zip(0..).collect();
    let mut anchors: FxHashMap<(usize, &str), usize> = FxHashMap::default();
    let drafts = || {
        let all = articles.iter().enumerate();
        all.flat_map(|(at, article)| {
            (0..).zip(&article.parts).map(move |(part, draft)| ((at, part), draft))
        })
    };
    for ((article, part), draft) in drafts() {
        for anchor in &draft.anchors {
            anchors.entry((article, anchor)).or_insert(part);
        }
    }

    let mut found = Vec::new();
    for (from, draft) in drafts() {
        let mut seen = FxHashSet::from_iter([from]);
        for link in &draft.links {
            let (paths, anchor) = address::resolve(&articles[from.0].path, &link.href);
            let Some(&article) = paths.iter().find_map(|path| pages.get(address::page(path)))
            else {
                continue;
            };
            let part = if anchor.is_empty() { Some(&0) } else { anchors.get(&(article, &anchor)) };
            if let Some(to) = part.map(|&part| (article, part)).filter(|&to| seen.insert(to)) {
                found.push(Found { from, to, block: link.block, text: link.text.clone() });
            }
        }
    }
    found
}

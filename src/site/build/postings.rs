//! How strongly each part has each key: BM25F, worked out here so that a question only adds.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::parts::{Draft, Drafted};
use crate::article::{BlockType, SiteBlock};
use crate::site::stored::{Entry, FULL_IMPACT};
use crate::site::{Key, keys};
use crate::text::{Analyzer, Language, fold, words};

/// BM25's saturation and length normalisation.
const K1: f32 = 1.6;
const B: f32 = 0.5;
/// What a word counts, where one in running text counts one.
const IN_CODE: f32 = 0.4;
const IN_OPENING: f32 = 2.0;
const IN_HEADING: f32 = 4.0;
const IN_TRAIL: f32 = 1.0;
const IN_LINKS: f32 = 0.7;
/// How much of its impact a part owes to the links that lead to it, and how many earn half of that.
const POPULARITY: f32 = 0.2;
const HALF_POPULAR: f32 = 3.0;
/// What is left of the impact in release notes, which mention everything and explain little.
const IN_RELEASE_NOTES: f32 = 0.75;
const RELEASE_NOTES: [&str; 8] = [
    "changelog",
    "changelogs",
    "changes",
    "whatsnew",
    "release",
    "releases",
    "releasenotes",
    "news",
];
/// The most parts that are listed for a key. It bounds what a common word costs to download.
const MAX_POSTINGS: usize = 2_000;
/// A language with less than this share of the articles is stemmed as the main one, since each
/// language costs every question further shards.
const LEAST_LANGUAGE_SHARE: f32 = 0.03;

/// The site's languages, the main one first, and the postings of every key, in order.
pub fn weigh(articles: &[Drafted]) -> (Vec<Language>, Vec<Entry>) {
    let languages = languages(articles);
    let analyzer = |&language| Analyzer::new(language).splitting_camels(true);
    let mut analyzers = languages.iter().map(analyzer).collect_vec();
    let lengths = articles.iter().flat_map(|article| &article.parts).map(length).collect_vec();
    let mean_length = lengths.iter().sum::<usize>() as f32 / lengths.len().max(1) as f32;

    let mut postings: FxHashMap<Key, Vec<(u32, u8)>> = FxHashMap::default();
    let mut numbers = 0..;
    for article in articles {
        let language = languages.iter().position(|&language| language == article.language);
        let analyzer = &mut analyzers[language.unwrap_or(0)];
        let worth = if is_release_notes(&article.path) { IN_RELEASE_NOTES } else { 1.0 };
        for (draft, number) in article.parts.iter().zip(&mut numbers) {
            let mentions = draft.mentions.len() as f32;
            let worth = worth * (1.0 - POPULARITY * HALF_POPULAR / (mentions + HALF_POPULAR));
            for (key, count) in counts(draft, length(draft) as f32 / mean_length.max(1.0), analyzer)
            {
                let impact = worth * count / (count + K1) * f32::from(FULL_IMPACT);
                postings.entry(key).or_default().push((number, (impact.round() as u8).max(1)));
            }
            for key in draft.part.key.into_iter().chain([Key::page(&article.path)]) {
                postings.entry(key).or_default().push((number, 0));
            }
        }
    }
    let entries = postings.into_iter().sorted_unstable_by_key(|&(key, _)| key);
    (languages, entries.map(|(key, postings)| entry(key, postings)).collect())
}

fn languages(articles: &[Drafted]) -> Vec<Language> {
    let counts = articles.iter().counts_by(|article| article.language).into_iter();
    let common =
        counts.filter(|&(_, count)| count as f32 >= LEAST_LANGUAGE_SHARE * articles.len() as f32);
    let most_first =
        common.sorted_by_key(|&(language, count)| (std::cmp::Reverse(count), language));
    most_first.map(|(language, _)| language).collect()
}

fn length(draft: &Draft) -> usize {
    draft.part.blocks.iter().map(SiteBlock::size).sum()
}

fn is_release_notes(path: &str) -> bool {
    words(path).any(|word| RELEASE_NOTES.contains(&&*fold(&path[word])))
}

/// How often a part has each key, with each occurrence counted by where it is.
fn counts(draft: &Draft, relative_length: f32, analyzer: &mut Analyzer) -> FxHashMap<Key, f32> {
    let mut counts: FxHashMap<Key, f32> = FxHashMap::default();
    let mut add = |keys: Vec<Key>, worth: f32| {
        keys.into_iter().for_each(|key| *counts.entry(key).or_default() += worth);
    };
    let Draft { part, anchors, mentions, .. } = draft;
    let opens_section = !anchors.is_empty();
    let in_text = (1.0 - B + B * relative_length).recip();
    for (at, block) in part.blocks.iter().enumerate() {
        let worth = match block.kind {
            BlockType::Code => IN_CODE,
            BlockType::Paragraph if at == 0 && opens_section => IN_OPENING,
            _ => 1.0,
        };
        block.texts().for_each(|text| add(keys_of(text, analyzer), worth * in_text));
    }
    // Each piece of a tab or table is found by the name of the whole.
    let titles = part.blocks.iter().filter_map(|block| block.table.as_ref()?.title.as_ref());
    let titles = titles.filter(|title| part.blocks.iter().all(|block| block.text != **title));
    for name in part.blocks.iter().filter_map(|block| block.label.as_ref()).chain(titles).unique() {
        add(keys_of(name, analyzer), in_text);
    }

    if let Some((own, outer)) = part.trail.split_last() {
        // A signature's parameters are no part of its name.
        let name_end = own.find('(').filter(|&at| at > 0 && !own[..at].ends_with(' '));
        let (name, parameters) = own.split_at(name_end.unwrap_or(own.len()));
        let named = keys_of(name, analyzer).into_iter().unique().collect_vec();
        let worth = if opens_section { IN_HEADING } else { IN_HEADING / 2.0 };
        let worth = worth * 2.0 / (named.len() as f32 + 2.0).sqrt();
        add(named, worth);
        add(keys::pairs(name, analyzer), worth);
        add(keys_of(parameters, analyzer), in_text);
        add(keys_of(&outer.join(" "), analyzer).into_iter().unique().collect(), IN_TRAIL);
    }
    // Tables, figures and pages are asked for by number.
    let captions = part.blocks.iter().filter(|block| block.kind == BlockType::Caption);
    let page = part.page_label.iter().map(|label| format!("page {label}"));
    for label in captions.map(|caption| caption.text.clone()).chain(page) {
        add(keys::pairs(&label, analyzer).into_iter().take(1).collect(), 8.0 * IN_HEADING);
    }
    let linked = mentions.iter().flat_map(|text| keys_of(text, analyzer)).counts();
    linked.into_iter().for_each(|(key, links)| add(vec![key], IN_LINKS * (links as f32).ln_1p()));
    counts
}

fn keys_of(text: &str, analyzer: &mut Analyzer) -> Vec<Key> {
    analyzer.terms(text).into_iter().map(Key::word).chain(keys::identifiers(text)).collect()
}

fn entry(key: Key, mut postings: Vec<(u32, u8)>) -> Entry {
    let unlisted = postings.len().saturating_sub(MAX_POSTINGS) as u32;
    if unlisted > 0 {
        postings.sort_by_key(|&(_, impact)| std::cmp::Reverse(impact));
        postings.truncate(MAX_POSTINGS);
        postings.sort_unstable();
    }
    let (parts, impacts): (Vec<u32>, _) = postings.into_iter().unzip();
    let gaps = [0].iter().chain(&parts).tuple_windows().map(|(last, part)| part - last).collect();
    Entry { key, unlisted, gaps, impacts }
}

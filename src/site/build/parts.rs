//! Cutting articles into parts of a size that is worth ranking and fetching.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::pieces::{self, BLOCK_BYTES};
use crate::article::{Article, BlockType, Link, Section, SiteBlock};
use crate::site::{Part, address};
use crate::text::Language;

/// The length at which a part ends with its block.
const PART_BYTES: usize = 1_400;
/// What is kept of a heading in a trail. The whole of a longer one becomes a block.
const HEADING_BYTES: usize = 200;
/// How much of an article's prose decides its language.
const LANGUAGE_SAMPLE_BLOCKS: usize = 24;

/// An article as parts.
pub struct Drafted {
    pub path: String,
    pub language: Language,
    pub parts: Vec<Draft>,
}

/// A part, with what only indexing needs.
pub struct Draft {
    pub part: Part,
    /// The anchors that lead to it. Only the first part of a section has any.
    pub anchors: Vec<String>,
    pub links: Vec<Link>,
    /// The words of the links that lead to it.
    pub mentions: Vec<String>,
}

pub fn cut(articles: BTreeMap<String, Article>, pictures: &BTreeSet<String>) -> Vec<Drafted> {
    let draft = |(path, mut article): (String, Article)| {
        for block in article.sections.iter_mut().flat_map(|section| &mut section.blocks) {
            let paths = block.picture.iter().flat_map(|source| address::resolve(&path, source).0);
            let found = paths.into_iter().find(|path| pictures.contains(path));
            block.picture = found.map(|path| address::url(&path, ""));
        }
        let language = language(&article);
        let name = || path.rsplit('/').next().unwrap_or_default().to_owned();
        let title = Some(article.title).filter(|title| !title.is_empty()).unwrap_or_else(name);
        let parts = article.sections.into_iter().flat_map(|section| parts(&path, &title, section));
        Drafted { parts: parts.collect(), language, path }
    };
    articles.into_iter().map(draft).collect()
}

fn language(article: &Article) -> Language {
    let blocks = article.sections.iter().flat_map(|section| &section.blocks);
    let prose = blocks.filter(|block| block.kind != BlockType::Code).collect_vec();
    let sample = prose.iter().step_by(prose.len().div_ceil(LANGUAGE_SAMPLE_BLOCKS).max(1));
    let opening = |block: &&SiteBlock| shortened(&block.texts().join(" "), BLOCK_BYTES).to_owned();
    Language::detect(&sample.map(opening).join(" "))
}

fn shortened(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn parts(path: &str, title: &str, section: Section) -> Vec<Draft> {
    let Section { anchor, aliases, headings, page_label, blocks, links } = section;
    let trail = [title].into_iter().chain(headings.iter().map(String::as_str)).dedup();
    let empty = Part {
        url: address::url(path, &anchor),
        trail: trail.map(|heading| shortened(heading, HEADING_BYTES).to_owned()).collect(),
        page_label,
        key: None,
        blocks: Vec::new(),
        links: Vec::new(),
    };
    let start = |anchors| Draft { part: empty.clone(), anchors, links: vec![], mentions: vec![] };
    let mut done = Vec::new();
    let mut open = start([vec![anchor], aliases].concat());
    let mut bytes = 0;

    let long_heading = headings.last().filter(|heading| heading.len() > HEADING_BYTES);
    let long_heading =
        long_heading.map(|heading| (None, SiteBlock::new(BlockType::Paragraph, heading)));
    let mut links = links.into_iter().peekable();
    for (at, block) in long_heading.into_iter().chain((0..).map(Some).zip(blocks)) {
        for piece in pieces::of(block) {
            let is_bound =
                open.part.blocks.last().is_some_and(|last| belong_together(last, &piece));
            if bytes >= if is_bound { 2 * PART_BYTES } else { PART_BYTES } {
                done.push(std::mem::replace(&mut open, start(Vec::new())));
                bytes = 0;
            }
            let block = open.part.blocks.len() as u32;
            let own = links.peeking_take_while(|link| Some(link.block) == at);
            open.links.extend(own.map(|link| Link { block, ..link }));
            bytes += piece.size().max(20);
            open.part.blocks.push(piece);
        }
    }
    done.push(open);
    done
}

/// Code stays with the words that introduce it, and a caption with its table or figure.
fn belong_together(last: &SiteBlock, next: &SiteBlock) -> bool {
    use BlockType::{Caption, Code};
    (next.kind == Code && last.kind != Code) || next.kind == Caption || last.kind == Caption
}

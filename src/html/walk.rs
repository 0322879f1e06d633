//! One pass over a page's content, which cuts it into sections and blocks.

use std::mem::{replace, take};

use scraper::{ElementRef, Node};

use super::inline::{self, Line};
use super::{MAX_DEPTH, Scope, table};
use crate::article::{Article, BlockType, Link, Section, SiteBlock};

/// A defined term that has an anchor, as API references give each function, heads a section below
/// every `h6`.
const TERM_LEVEL: usize = 7;
/// A picture that is declared to be smaller than this, in pixels, is an icon.
const LEAST_FIGURE_SIDE: u32 = 48;

struct Heading {
    level: usize,
    text: String,
    anchor: String,
}

pub struct Walker<'a> {
    scope: &'a Scope,
    article: Article,
    /// The headings above the text that is being read.
    trail: Vec<Heading>,
    section: Section,
    /// Whether nothing has followed the section's heading yet.
    is_bare: bool,
    line: Line,
    kind: BlockType,
    /// Anchors that no text has followed yet. They may belong to the next heading.
    loose_anchors: Vec<String>,
}

impl<'a> Walker<'a> {
    pub fn new(scope: &'a Scope) -> Self {
        Self {
            scope,
            article: Article::default(),
            trail: Vec::new(),
            section: Section::default(),
            is_bare: false,
            line: Line::default(),
            kind: BlockType::Paragraph,
            loose_anchors: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Article {
        self.start_section(String::new());
        self.article
    }

    pub fn children(&mut self, element: ElementRef, depth: usize) {
        if depth > MAX_DEPTH {
            return element.text().for_each(|text| self.line.push(text));
        }
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) if text.trim().is_empty() => self.line.push(text),
                (Node::Text(text), _) => {
                    self.section.aliases.append(&mut self.loose_anchors);
                    self.line.push(text);
                }
                (_, Some(child)) if !self.scope.ignores(child) && !inline::is_permalink(child) => {
                    self.element(child, depth + 1);
                }
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef, depth: usize) {
        self.loose_anchors.extend(anchor_of(element).map(str::to_owned));
        match element.value().name() {
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                self.heading(element, usize::from(name.as_bytes()[1] - b'0'));
            }
            "dt" if element.attr("id").is_some() => self.term(element, depth),
            "dl" => self.definitions(element, depth),
            "pre" => {
                self.add(SiteBlock::new(BlockType::Code, inline::code(element, self.scope)), vec![])
            }
            "table" if !table::is_layout(element) => self.table(element, depth),
            "img" => self.picture(element),
            "br" => self.line.push(" "),
            "li" => self.block(element, BlockType::Item, depth),
            "figcaption" | "caption" => self.block(element, BlockType::Caption, depth),
            _ if inline::is_inline(element) => {
                let start = self.line.text.len();
                match inline::stand_in(element) {
                    Some(text) => self.line.push(&text),
                    None => self.children(element, depth),
                }
                self.line.end_link(element, start);
            }
            _ => self.block(element, self.kind, depth),
        }
    }

    fn block(&mut self, element: ElementRef, kind: BlockType, depth: usize) {
        self.end_line();
        let outer = replace(&mut self.kind, kind);
        self.children(element, depth);
        self.end_line();
        self.kind = outer;
    }

    fn heading(&mut self, element: ElementRef, level: usize) {
        self.end_line();
        let text = Line::of(element, self.scope).text;
        if text.is_empty() {
            return;
        }
        if level == 1 && self.article.title.is_empty() {
            self.article.title.clone_from(&text);
        }
        let inside = || element.descendent_elements();
        self.loose_anchors.extend(inside().skip(1).filter_map(anchor_of).map(str::to_owned));
        let permalink =
            || inside().find(|link| inline::is_permalink(*link))?.attr("href")?.get(1..);
        // Without any, the anchor above is the nearest that an address can come.
        let anchor = (element.attr("id").or_else(permalink))
            .or(self.loose_anchors.last().map(String::as_str))
            .unwrap_or(&self.section.anchor)
            .to_owned();

        // A heading with only subheadings under it lives on in their trails.
        if self.is_bare && self.trail.last().is_some_and(|above| above.level < level) {
            self.loose_anchors.append(&mut self.section.aliases);
            self.is_bare = false;
        }
        self.trail.retain(|above| above.level < level);
        self.trail.push(Heading { level, text, anchor: anchor.clone() });
        self.start_section(anchor);
        self.section.aliases = take(&mut self.loose_anchors);
        self.is_bare = true;
    }

    fn term(&mut self, term: ElementRef, depth: usize) {
        let previous = term.prev_siblings().find_map(ElementRef::wrap);
        if previous.is_some_and(|previous| previous.value().name() == "dt") {
            // Terms in a row share one description.
            self.block(term, BlockType::Paragraph, depth);
        } else {
            self.heading(term, TERM_LEVEL + depth);
        }
    }

    /// What follows a list of terms belongs to the section that the list interrupted.
    fn definitions(&mut self, list: ElementRef, depth: usize) {
        self.block(list, self.kind, depth);
        let before = self.trail.len();
        self.trail.retain(|heading| heading.level <= TERM_LEVEL + depth);
        if self.trail.len() < before {
            let anchor = self.trail.last().map(|heading| heading.anchor.clone());
            self.start_section(anchor.unwrap_or_default());
        }
    }

    fn table(&mut self, element: ElementRef, depth: usize) {
        let captions = element.child_elements().filter(|child| child.value().name() == "caption");
        captions.for_each(|caption| self.element(caption, depth + 1));
        if let Some((block, links)) = table::read(element, self.scope) {
            let inside = element.descendent_elements().filter_map(anchor_of);
            self.loose_anchors.extend(inside.map(str::to_owned));
            self.add(block, links);
        }
    }

    fn picture(&mut self, image: ElementRef) {
        let description = image.attr("alt").unwrap_or_default();
        let side = |name| image.attr(name).and_then(|pixels| pixels.parse::<u32>().ok());
        let is_icon =
            ["width", "height"].into_iter().filter_map(side).any(|n| n < LEAST_FIGURE_SIDE);
        match image.attr("src").filter(|source| inline::is_local(source)) {
            Some(source) if !is_icon && self.line.text.is_empty() => {
                let mut line = Line::default();
                line.push(description);
                let picture = Some(source.to_owned());
                self.add(SiteBlock { kind: BlockType::Figure, text: line.text, picture }, vec![]);
            }
            _ => self.line.push(description),
        }
    }

    fn end_line(&mut self) {
        let line = take(&mut self.line);
        if !(line.text.is_empty() || self.kind == BlockType::Item && line.is_all_links()) {
            self.push(SiteBlock::new(self.kind, line.text), line.links);
        }
    }

    fn add(&mut self, block: SiteBlock, links: Vec<(String, String)>) {
        self.end_line();
        if !block.text.is_empty() || block.picture.is_some() {
            self.section.aliases.append(&mut self.loose_anchors);
            self.push(block, links);
        }
    }

    fn push(&mut self, block: SiteBlock, links: Vec<(String, String)>) {
        let at = self.section.blocks.len() as u32;
        let links = links.into_iter().map(|(text, href)| Link { block: at, text, href });
        self.section.links.extend(links);
        self.section.blocks.push(block);
        self.is_bare = false;
    }

    fn start_section(&mut self, anchor: String) {
        self.end_line();
        let headings = self.trail.iter().map(|heading| heading.text.clone()).collect();
        let ended = replace(&mut self.section, Section { anchor, headings, ..Section::default() });
        if take(&mut self.is_bare) || !ended.blocks.is_empty() {
            self.article.sections.push(ended);
        }
    }
}

fn anchor_of(element: ElementRef<'_>) -> Option<&str> {
    element.attr("id").or_else(|| element.attr("name").filter(|_| element.value().name() == "a"))
}

//! One pass over a page's content, which cuts it into sections and blocks.

use std::mem::{replace, take};

use scraper::{ElementRef, Html, Node};

use super::css::{self, Pattern};
use super::line::Line;
use super::list::Counter;
use super::menu::{self, Lead};
use super::page::Page;
use super::{MAX_DEPTH, Scope, code, icon, inline, label, notation, table};
use crate::article::{Article, BlockType, Link, Section, SiteBlock};

/// A defined term that has an anchor, as API references give each function, heads a section below
/// every `h6`.
const TERM_LEVEL: usize = 7;

static TITLE: Pattern = Pattern::new("head > title");

#[derive(Clone, PartialEq)]
struct Heading {
    level: usize,
    text: String,
    anchor: String,
}

/// An item of a list, until its first block is made.
struct Opening {
    kind: BlockType,
    /// How many bytes of the line its number takes.
    marker: usize,
}

#[derive(Default)]
struct Walker<'a> {
    page: Page<'a>,
    root: Option<ElementRef<'a>>,
    article: Article,
    /// The headings above the text that is being read.
    trail: Vec<Heading>,
    section: Section,
    /// Whether nothing has followed the section's heading yet.
    is_bare: bool,
    line: Line,
    kind: BlockType,
    /// The counter of the innermost list, and how many items are open.
    counter: Option<Counter<'a>>,
    items: u8,
    opening: Option<Opening>,
    /// The names of the tabs and columns that are open.
    labels: Vec<String>,
    /// Anchors that no text has followed yet. They may belong to the next heading.
    loose_anchors: Vec<String>,
}

pub fn read<'a>(html: &'a Html, scope: &'a Scope) -> Article {
    let mut walker = Walker { page: Page::new(html, scope.ignored.as_ref()), ..Walker::default() };
    for root in scope.roots(html) {
        walker.root = Some(root);
        walker.block(root, BlockType::Paragraph, 0);
    }
    walker.start_section(String::new());
    if walker.article.title.is_empty()
        && let Some(title) = TITLE.within(html.root_element()).next()
    {
        walker.article.title = inline::line(title, &walker.page, 0).text;
    }
    walker.article
}

impl<'a> Walker<'a> {
    fn children(&mut self, element: ElementRef<'a>, depth: usize) {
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
                (_, Some(child)) if self.page.ignores(child) => self.line.skip(),
                (_, Some(child)) => match label::of(child, &self.page) {
                    Some(label) => self.alternative(child, label, depth + 1),
                    None => self.element(child, depth + 1),
                },
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef<'a>, depth: usize) {
        self.loose_anchors.extend(anchor_of(element).map(str::to_owned));
        match element.value().name() {
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                self.heading(element, usize::from(name.as_bytes()[1] - b'0'));
            }
            "dt" if element.attr("id").is_some() => self.term(element, depth),
            "dl" => self.definitions(element, depth),
            "pre" => self.add(code::read(element, &self.page).finish(BlockType::Code)),
            "ul" | "ol" | "menu" => self.list(element, depth),
            "li" => self.item(element, depth),
            "table" if !table::is_layout(element) => self.table(element, depth),
            "img" => self.picture(element, depth),
            "br" => self.line.gap(),
            "figcaption" | "caption" => self.block(element, BlockType::Caption, depth),
            _ if inline::is_inline(element) => {
                let start = self.line.text.len();
                self.content(element, depth);
                self.line.end_link(element, start);
            }
            _ => self.block(element, self.kind, depth),
        }
    }

    fn content(&mut self, element: ElementRef<'a>, depth: usize) {
        match notation::of(element, self.line.last(), &self.page, depth) {
            Some(text) => self.line.write(&text),
            None => self.children(element, depth),
        }
    }

    fn block(&mut self, element: ElementRef<'a>, kind: BlockType, depth: usize) {
        self.break_line();
        let outer = replace(&mut self.kind, kind);
        self.content(element, depth);
        self.break_line();
        self.kind = outer;
    }

    /// A tab or column. The headings in it head nothing of the next.
    fn alternative(&mut self, element: ElementRef<'a>, label: String, depth: usize) {
        self.end_line();
        let trail = self.trail.clone();
        self.labels.push(label);
        self.element(element, depth);
        self.end_line();
        self.labels.pop();
        if self.trail != trail {
            self.trail = trail;
            self.resume_section();
        }
    }

    fn list(&mut self, list: ElementRef<'a>, depth: usize) {
        self.end_line();
        if !self.is_menu(list) {
            let outer = replace(&mut self.counter, Counter::of(list, &self.page));
            self.block(list, self.kind, depth);
            self.counter = outer;
        }
    }

    fn is_menu(&self, list: ElementRef) -> bool {
        let lead = match self.section.blocks.last() {
            Some(last) if last.text.ends_with([':', '：']) => Lead::Announcement,
            None if self.trail.is_empty() && self.article.sections.is_empty() => Lead::Nothing,
            _ => Lead::Other,
        };
        self.items == 0 && self.root.is_some_and(|root| menu::is_menu(list, lead, root, &self.page))
    }

    fn item(&mut self, item: ElementRef<'a>, depth: usize) {
        self.end_line();
        let marker = self.counter.as_mut().map(|counter| counter.marker(item));
        let kind = if marker.is_some() { BlockType::Step } else { BlockType::Item };
        self.line.write(&marker.unwrap_or_default());
        self.line.push(" ");
        self.opening = Some(Opening { kind, marker: self.line.text.len() });
        self.items += 1;
        self.block(item, BlockType::Paragraph, depth);
        self.end_line();
        self.items -= 1;
        self.opening = None;
    }

    fn heading(&mut self, element: ElementRef<'a>, level: usize) {
        self.break_line();
        // A step that opens with a heading gives it its number.
        let mut line = take(&mut self.line);
        self.opening = None;
        inline::add(&mut line, element, &self.page, 0);
        let text = line.text;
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

    fn term(&mut self, term: ElementRef<'a>, depth: usize) {
        if css::earlier(term).next().is_some_and(|previous| css::is(previous, "dt")) {
            // Terms in a row share one description.
            self.block(term, BlockType::Paragraph, depth);
        } else {
            self.heading(term, TERM_LEVEL + depth);
        }
    }

    /// What follows a list of terms belongs to the section that the list interrupted.
    fn definitions(&mut self, list: ElementRef<'a>, depth: usize) {
        self.block(list, self.kind, depth);
        let before = self.trail.len();
        self.trail.retain(|heading| heading.level <= TERM_LEVEL + depth);
        if self.trail.len() < before {
            self.resume_section();
        }
    }

    fn table(&mut self, element: ElementRef<'a>, depth: usize) {
        self.end_line();
        if self.is_menu(element) {
            return;
        }
        let Some(table) = table::read(element, &self.page) else {
            return self.block(element, self.kind, depth);
        };
        let captions = element.child_elements().filter(|child| css::is(*child, "caption"));
        let shown: Vec<_> = captions.filter(|caption| !self.page.ignores(*caption)).collect();
        shown.into_iter().for_each(|caption| self.element(caption, depth + 1));
        let inside = element.descendent_elements().filter_map(anchor_of);
        self.loose_anchors.extend(inside.map(str::to_owned));
        self.add(table);
    }

    fn picture(&mut self, image: ElementRef<'a>, depth: usize) {
        let is_alone = self.line.text.is_empty() || self.awaits_words();
        match image.attr("src").filter(|source| inline::is_local(source)) {
            Some(source) if is_alone && !icon::is_small(image) => {
                let mut description = Line::default();
                description.write(image.attr("alt").unwrap_or_default());
                let (block, links) = description.finish(BlockType::Figure);
                self.add((SiteBlock { picture: Some(source.to_owned()), ..block }, links));
            }
            _ => self.content(image, depth),
        }
    }

    /// Whether the line has no more of an item than its number and check box.
    fn awaits_words(&self) -> bool {
        let is_bare =
            |item: &Opening| !self.line.text[item.marker..].contains(char::is_alphanumeric);
        self.opening.as_ref().is_some_and(is_bare)
    }

    fn break_line(&mut self) {
        if self.awaits_words() { self.line.gap() } else { self.end_line() }
    }

    fn end_line(&mut self) {
        let line = take(&mut self.line);
        if !line.text.is_empty() {
            let kind = self.opening.take().map_or(self.kind, |item| item.kind);
            self.push(line.finish(kind));
        }
    }

    fn add(&mut self, (block, links): (SiteBlock, Vec<(String, String)>)) {
        self.end_line();
        if !block.text.is_empty() || block.picture.is_some() || block.table.is_some() {
            self.section.aliases.append(&mut self.loose_anchors);
            self.push((block, links));
        }
    }

    fn push(&mut self, (block, links): (SiteBlock, Vec<(String, String)>)) {
        let at = self.section.blocks.len() as u32;
        let links = links.into_iter().map(|(text, href)| Link { block: at, text, href });
        self.section.links.extend(links);
        let label = (!self.labels.is_empty()).then(|| self.labels.join(" › "));
        self.section.blocks.push(SiteBlock { depth: self.items, label, ..block });
        self.is_bare = false;
    }

    /// Goes on with the section of the last heading in the trail.
    fn resume_section(&mut self) {
        let anchor = self.trail.last().map(|heading| heading.anchor.clone());
        self.start_section(anchor.unwrap_or_default());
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

//! The text within a block, as a browser would show it.

use scraper::{ElementRef, Node};

use super::{MAX_DEPTH, Scope};

/// Elements that flow within a line. All others part words, unless they are custom ones.
const INLINE: &str = "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark math q ruby \
    s samp small span strike strong sub sup time tt u var wbr";

pub fn is_inline(element: ElementRef) -> bool {
    let name = element.value().name();
    name.contains('-') || INLINE.split(' ').any(|inline| inline == name)
}

/// Text with its white space collapsed, and the links in it.
#[derive(Debug, Default)]
pub struct Line {
    pub text: String,
    /// The words and address of each link into the site.
    pub links: Vec<(String, String)>,
    space_is_due: bool,
}

impl Line {
    /// All that an element holds, on one line.
    pub fn of(element: ElementRef, scope: &Scope) -> Self {
        let mut line = Self::default();
        line.add_children(element, scope, 0);
        line
    }

    pub fn push(&mut self, text: &str) {
        for c in text.chars().filter(|c| !matches!(c, '\u{200B}' | '\u{AD}' | '\u{FEFF}')) {
            if c.is_whitespace() || c.is_control() {
                self.space_is_due = !self.text.is_empty();
            } else {
                self.text.extend(std::mem::take(&mut self.space_is_due).then_some(' '));
                self.text.push(c);
            }
        }
    }

    /// Notes that the text from byte `start` on was inside this element, if that is a link.
    pub fn end_link(&mut self, element: ElementRef, start: usize) {
        if let Some(href) = element.attr("href").filter(|href| is_local(href)) {
            let text = self.text.get(start..).unwrap_or_default().trim();
            self.links.push((text.to_owned(), href.to_owned()));
        }
    }

    /// Whether it has no words but those of its links, as entries of a menu do.
    pub fn is_all_links(&self) -> bool {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
        let linked: usize = self.links.iter().map(|(text, _)| letters(text)).sum();
        linked > 0 && linked >= letters(&self.text)
    }

    fn add_children(&mut self, element: ElementRef, scope: &Scope, depth: usize) {
        if depth > MAX_DEPTH {
            return element.text().for_each(|text| self.push(text));
        }
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.push(text),
                (_, Some(child)) if !scope.ignores(child) && !is_permalink(child) => {
                    let gap = if is_inline(child) { "" } else { " " };
                    self.push(gap);
                    let start = self.text.len();
                    match stand_in(child) {
                        Some(text) => self.push(&text),
                        None => self.add_children(child, scope, depth + 1),
                    }
                    self.end_link(child, start);
                    self.push(gap);
                }
                _ => {}
            }
        }
    }
}

/// The text that stands for a picture or a formula.
pub fn stand_in(element: ElementRef) -> Option<String> {
    match element.value().name() {
        "img" => element.attr("alt").map(str::to_owned),
        "math" => {
            let mut inside = element.descendent_elements();
            Some(inside.find(|part| part.value().name() == "annotation")?.text().collect())
        }
        _ => None,
    }
}

/// Whether an element is the `¶` or `#` that links to its own heading.
pub fn is_permalink(element: ElementRef) -> bool {
    element.attr("href").is_some_and(|href| href.len() > 1 && href.starts_with('#'))
        && element.text().flat_map(str::chars).all(|c| "¶#§🔗\u{200B} \n".contains(c))
}

/// Whether an address has neither a scheme nor a host.
pub fn is_local(address: &str) -> bool {
    let before_path = address.split(['/', '?', '#']).next().unwrap_or_default();
    !address.is_empty() && !address.starts_with("//") && !before_path.contains(':')
}

/// Preformatted text, with its lines and indentation.
pub fn code(pre: ElementRef, scope: &Scope) -> String {
    let mut text = String::new();
    add_code(&mut text, pre, scope, 0);
    text.trim_start_matches('\n').trim_end().to_owned()
}

fn add_code(code: &mut String, element: ElementRef, scope: &Scope, depth: usize) {
    if depth > MAX_DEPTH {
        return code.extend(element.text());
    }
    for child in element.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(text), _) => code.push_str(text),
            (_, Some(child)) if !scope.ignores(child) => {
                add_code(code, child, scope, depth + 1);
                // Some highlighters make an element of each line.
                if child.value().name() == "br" || (!is_inline(child) && !code.ends_with('\n')) {
                    code.push('\n');
                }
            }
            _ => {}
        }
    }
}

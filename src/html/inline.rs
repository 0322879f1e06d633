//! The text within a block, as a browser would show it.

use scraper::{ElementRef, Node};

use super::line::Line;
use super::page::Page;
use super::{MAX_DEPTH, css, notation};

/// Elements that flow within a line. All others part words, unless they are custom ones.
const INLINE: &str = "a abbr b bdi bdo big cite code data del dfn em font i img input ins kbd label \
    mark math nobr q rb ruby s samp script small span strike strong sub sup svg time tt u var wbr";

pub fn is_inline(element: ElementRef) -> bool {
    element.value().name().contains('-') || css::is(element, INLINE)
}

/// All that an element holds, on one line.
pub fn line(element: ElementRef, page: &Page, depth: usize) -> Line {
    let mut line = Line::default();
    add_children(&mut line, element, page, depth);
    line
}

/// Adds an element to a line, whatever blocks it holds.
pub fn add(line: &mut Line, element: ElementRef, page: &Page, depth: usize) {
    let gap = |line: &mut Line| {
        if !is_inline(element) {
            line.gap();
        }
    };
    gap(line);
    let start = line.text.len();
    match notation::of(element, line.last(), page, depth) {
        Some(text) => line.write(&text),
        None => add_children(line, element, page, depth),
    }
    line.end_link(element, start);
    gap(line);
}

fn add_children(line: &mut Line, element: ElementRef, page: &Page, depth: usize) {
    if depth > MAX_DEPTH {
        return element.text().for_each(|text| line.push(text));
    }
    for child in element.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(text), _) => line.push(text),
            (_, Some(child)) if page.ignores(child) => line.skip(),
            (_, Some(child)) => add(line, child, page, depth + 1),
            _ => {}
        }
    }
}

/// Whether an element is the `¶` that links to its own heading, or the `↩` back from a footnote.
pub fn is_permalink(element: ElementRef) -> bool {
    element.attr("href").is_some_and(|href| href.len() > 1 && href.starts_with('#'))
        && element.text().flat_map(str::chars).all(|c| "¶#§🔗↩\u{FE0E}\u{200B} \n".contains(c))
}

/// Whether an address has neither a scheme nor a host.
pub fn is_local(address: &str) -> bool {
    let before_path = address.split(['/', '?', '#']).next().unwrap_or_default();
    !address.is_empty() && !address.starts_with("//") && !before_path.contains(':')
}

//! Preformatted text, with its lines and indentation.

use scraper::{ElementRef, Node};

use super::css::{self, Pattern};
use super::line::Line;
use super::page::Page;
use super::{MAX_DEPTH, inline, notation};

/// Lines whose colour, or a sign from the style sheet, says that they go or come.
static CHANGES: [(Pattern, char); 2] = [
    (Pattern::new(".diff.remove, .ec-line.del, [class*=diff-remove]"), '-'),
    (Pattern::new(".diff.add, .ec-line.ins, [class*=diff-add]"), '+'),
];

pub fn read(pre: ElementRef, page: &Page) -> Line {
    let mut code = Line::default();
    add(&mut code, pre, page, 0);
    code
}

fn add(code: &mut Line, element: ElementRef, page: &Page, depth: usize) {
    if depth > MAX_DEPTH {
        return element.text().for_each(|text| code.push_preformatted(text));
    }
    for child in element.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(text), _) => code.push_preformatted(text),
            (_, Some(child)) if page.ignores(child) => code.skip(),
            (_, Some(child)) => add_element(code, child, page, depth + 1),
            _ => {}
        }
    }
}

fn add_element(code: &mut Line, element: ElementRef, page: &Page, depth: usize) {
    if let Some((_, sign)) = CHANGES.iter().find(|(lines, _)| lines.matches(element))
        && !element.text().flat_map(str::chars).take(1).eq([*sign])
    {
        code.write(&sign.to_string());
        code.push_preformatted(" ");
    }
    match notation::of(element, code.last(), page, depth) {
        Some(text) => code.write(&text),
        None => add(code, element, page, depth),
    }
    // Some highlighters make an element of each line.
    if css::is(element, "br") || (!inline::is_inline(element) && !code.text.ends_with('\n')) {
        code.push_preformatted("\n");
    }
}

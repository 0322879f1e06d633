//! What CSS can tell of an element without the site's style sheets.

use std::sync::OnceLock;

use scraper::{ElementRef, Selector};

/// A selector of our own, which is parsed when it is first used.
pub struct Pattern {
    css: &'static str,
    parsed: OnceLock<Selector>,
}

impl Pattern {
    pub const fn new(css: &'static str) -> Self {
        Self { css, parsed: OnceLock::new() }
    }

    pub fn matches(&self, element: ElementRef) -> bool {
        let parse = || Selector::parse(self.css).expect("our own selectors are well formed");
        self.parsed.get_or_init(parse).matches(&element)
    }

    /// The matches among an element and all that it holds.
    pub fn within<'a>(&self, element: ElementRef<'a>) -> impl Iterator<Item = ElementRef<'a>> {
        element.descendent_elements().filter(|inside| self.matches(*inside))
    }
}

/// The words, in lower case, that an element's `style` attribute gives a property or its longhands.
pub fn style(element: ElementRef, property: &str) -> impl Iterator<Item = String> {
    let declarations = element.attr("style").into_iter().flat_map(|style| style.split(';'));
    let own = declarations.filter_map(move |declaration| {
        let (name, value) = declaration.split_once(':')?;
        name.trim().get(..property.len())?.eq_ignore_ascii_case(property).then_some(value)
    });
    own.flat_map(|value| value.split([' ', '!', '\n'])).map(str::to_ascii_lowercase)
}

/// The elements around one, the nearest first.
pub fn ancestors(element: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    element.ancestors().filter_map(ElementRef::wrap)
}

/// The elements before one in its parent, the nearest first.
pub fn earlier(element: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    element.prev_siblings().filter_map(ElementRef::wrap)
}

/// The elements after one in its parent.
pub fn later(element: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    element.next_siblings().filter_map(ElementRef::wrap)
}

/// Whether an element has one of some names, which spaces separate.
pub fn is(element: ElementRef, names: &str) -> bool {
    names.split(' ').any(|name| name == element.value().name())
}

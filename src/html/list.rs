//! The numbers of a list's items, as a browser counts them.

use scraper::ElementRef;

use super::css::{self, Pattern};
use super::page::Page;
use crate::document::numerals;

/// Where generators' style sheets choose the numerals, as values of `type`. The first match holds.
static STYLED: [(Pattern, &str); 9] = [
    // Sphinx.
    (Pattern::new(".loweralpha"), "a"),
    (Pattern::new(".upperalpha"), "A"),
    (Pattern::new(".lowerroman"), "i"),
    (Pattern::new(".upperroman"), "I"),
    // MkDocs Material and Docusaurus, by depth.
    (Pattern::new(".md-typeset :is(ol, ul) ol ol ol"), "A"),
    (Pattern::new(".md-typeset :is(ol, ul) ol ol"), "i"),
    (Pattern::new(".md-typeset :is(ol, ul) ol"), "a"),
    (Pattern::new(".theme-doc-markdown :is(ol, ul) :is(ol, ul) ol"), "a"),
    (Pattern::new(".theme-doc-markdown :is(ol, ul) ol"), "i"),
];

/// Counts the items of an `ol`.
pub struct Counter<'a> {
    next: i64,
    step: i64,
    numerals: &'a str,
}

impl<'a> Counter<'a> {
    /// A list's counter, if it has numbers.
    pub fn of(list: ElementRef<'a>, page: &Page) -> Option<Self> {
        if !css::is(list, "ol") {
            return None;
        }
        let items = list.child_elements().filter(|item| css::is(*item, "li"));
        let (first, step) = match list.attr("reversed") {
            Some(_) => (items.filter(|item| !page.excludes(*item)).count() as i64, -1),
            None => (1, 1),
        };
        let styled = || STYLED.iter().find(|(lists, _)| lists.matches(list)).map(|(_, to)| *to);
        let numerals = numerals_of(list).or_else(styled).unwrap_or("1");
        Some(Self { next: integer(list, "start").unwrap_or(first), step, numerals })
    }

    /// What stands before the next item, such as `3.` or `iv.`.
    pub fn marker(&mut self, item: ElementRef) -> String {
        let number = integer(item, "value").unwrap_or(self.next);
        self.next = number + self.step;
        let numerals = numerals_of(item).unwrap_or(self.numerals);
        let numeral = match (numerals, u32::try_from(number)) {
            ("a" | "A", Ok(number @ 1..)) => letters(number),
            ("i" | "I", Ok(number)) => numerals::roman(number),
            _ => number.to_string(),
        };
        (if matches!(numerals, "A" | "I") { numeral.to_uppercase() } else { numeral }) + "."
    }
}

fn integer(element: ElementRef, attribute: &str) -> Option<i64> {
    element.attr(attribute)?.trim().parse::<i32>().ok().map(i64::from)
}

fn numerals_of(element: ElementRef<'_>) -> Option<&str> {
    let styled = css::style(element, "list-style").find_map(|word| match word.as_str() {
        "decimal" => Some("1"),
        "lower-alpha" | "lower-latin" => Some("a"),
        "upper-alpha" | "upper-latin" => Some("A"),
        "lower-roman" => Some("i"),
        "upper-roman" => Some("I"),
        _ => None,
    });
    styled.or(element.attr("type"))
}

/// After z come aa and ab, where a PDF's page labels have aa and bb.
fn letters(number: u32) -> String {
    let (earlier, last) = ((number - 1) / 26, (number - 1) % 26);
    let earlier = if earlier > 0 { letters(earlier) } else { String::new() };
    format!("{earlier}{}", char::from(b'a' + last as u8))
}

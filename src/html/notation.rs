//! Plain text for what a page says by position, a stroke or a picture.

use itertools::Itertools;
use scraper::ElementRef;

use super::css::{self, Pattern};
use super::page::Page;
use super::{icon, inline, math};
use crate::text::sentences;

static NOTE_MARK: Pattern = Pattern::new(
    "[role=doc-noteref], [data-footnote-ref], .footnote-ref, .footnote-reference, \
    sup:has(> a[href^='#']:only-child), a[href^='#']:has(> sup:only-child)",
);
/// The longest text that is taken for a footnote's mark, in characters.
const NOTE_MARK_LENGTH: usize = 5;

/// What reads the same on the line as above it.
const ORDINAL_ENDINGS: [&str; 7] = ["st", "nd", "rd", "th", "er", "re", "ème"];

/// What is written for an element whose bare text would say something else, or nothing. `before`
/// is the character that it touches.
pub fn of(element: ElementRef, before: Option<char>, page: &Page, depth: usize) -> Option<String> {
    let content = || inline::line(element, page, depth).text;
    if let Some(mark) = note_mark(element) {
        return Some(mark);
    }
    if let Some(picture) = icon::read(element) {
        let space = |is_due| if is_due { " " } else { "" };
        let left = space(before.is_some_and(|c| !"([“".contains(c)));
        let right = space(after(element).is_none_or(|c| !".,;:)]”".contains(c)));
        return Some(format!("{left}{picture}{right}"));
    }
    match element.value().name() {
        _ if is_struck(element) => Some(struck_out(&content())),
        "math" => Some(math::read(element)),
        // Only TeX for MathJax comes this far.
        "script" => Some(element.text().collect()),
        "q" => Some(format!("“{}”", content())),
        "sup" => Some(Script::RAISED.write(&content(), before, after(element))),
        "sub" => Some(Script::LOWERED.write(&content(), before, after(element))),
        _ => None,
    }
}

pub fn is_struck(element: ElementRef) -> bool {
    css::is(element, "del s strike")
        || css::style(element, "text-decoration").any(|word| word == "line-through")
}

/// Each sentence is marked, since each may be quoted alone.
pub fn struck_out(text: &str) -> String {
    sentences(text).into_iter().map(|range| format!("[struck out: {}]", &text[range])).join(" ")
}

/// A bare number would join the word before it, and one in brackets would read as a citation.
fn note_mark(element: ElementRef) -> Option<String> {
    if !css::is(element, "a sup") || !NOTE_MARK.matches(element) {
        return None;
    }
    let signs = element.text().flat_map(str::chars).filter(|c| !"[]() \n".contains(*c));
    let mark: String = signs.take(NOTE_MARK_LENGTH + 1).collect();
    // In `2<sup><a href="#n">n</a> + 1</sup>` the link is only a part.
    let is_whole = css::is(element, "a")
        || element.child_elements().next().is_none()
        || element.children().all(|child| child.value().as_text().is_none_or(is_bracket));
    (is_whole && (1..=NOTE_MARK_LENGTH).contains(&mark.chars().count()))
        .then(|| format!(" (note {mark})"))
}

fn is_bracket(text: &scraper::node::Text) -> bool {
    text.chars().all(|c| c.is_whitespace() || "[]()".contains(c))
}

fn after(element: ElementRef) -> Option<char> {
    let next = element.next_sibling()?;
    next.descendants().find_map(|node| node.value().as_text()?.chars().next())
}

/// A way to write above or below the line.
struct Script {
    sign: char,
    /// Unicode's forms of [`Self::PLAIN`].
    forms: &'static str,
}

impl Script {
    const PLAIN: &str = "0123456789+-−";
    const RAISED: Self = Self { sign: '^', forms: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻" };
    const LOWERED: Self = Self { sign: '_', forms: "₀₁₂₃₄₅₆₇₈₉₊₋₋" };

    fn write(&self, text: &str, before: Option<char>, after: Option<char>) -> String {
        // A search reads "m²" as "m2", which is right, but would read "2³¹" as 231.
        let joins_number = before.is_some_and(char::is_numeric) && after != Some('⁄');
        let form = |c| self.forms.chars().nth(Self::PLAIN.chars().position(|plain| plain == c)?);
        if !joins_number && let Some(small) = text.chars().map(form).collect() {
            return small;
        }
        let is_small_print = before.is_none() && text.contains(char::is_alphabetic);
        let is_ordinal = joins_number && ORDINAL_ENDINGS.contains(&text);
        let is_sign = !text.contains(char::is_alphanumeric) || matches!(text, "TM" | "SM");
        if is_small_print || is_ordinal || is_sign {
            text.to_owned()
        } else if after.is_some_and(char::is_alphanumeric) {
            format!("{}({text})", self.sign)
        } else {
            format!("{}{}", self.sign, math::grouped(text))
        }
    }
}

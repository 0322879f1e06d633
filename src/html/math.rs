//! MathML on one line.

use itertools::Itertools;
use scraper::ElementRef;

use super::MAX_DEPTH;
use super::css::{self, Pattern};

static SOURCE: Pattern = Pattern::new("annotation:is([encoding*=tex i], :not([encoding]))");

/// The TeX that a formula was made from or, without that, its parts with signs for their places.
pub fn read(math: ElementRef) -> String {
    let source = SOURCE.within(math).next().map(|source| source.text().collect());
    source.or_else(|| math.attr("alttext").map(str::to_owned)).unwrap_or_else(|| linear(math, 0))
}

/// An operand, in brackets unless it is one number or word.
pub fn grouped(text: &str) -> String {
    let bare = text.strip_prefix(['-', '−']).unwrap_or(text);
    let is_number = bare.chars().all(|c| c.is_numeric() || c == '.');
    let is_one = is_number || bare.chars().all(char::is_alphabetic) || text.chars().count() == 1;
    let is_bracketed = (text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')))
        .is_some_and(|inside| !inside.contains(['(', ')']));
    if is_one || is_bracketed { text.to_owned() } else { format!("({text})") }
}

fn linear(element: ElementRef, depth: usize) -> String {
    if depth > MAX_DEPTH || element.child_elements().next().is_none() {
        let is_invisible_operator = |c| matches!(c, '\u{2061}'..='\u{2064}');
        return element.text().collect::<String>().trim().replace(is_invisible_operator, " ");
    }
    let shown = element.child_elements();
    let shown = shown.filter(|part| !css::is(*part, "annotation annotation-xml mphantom"));
    let parts = shown.map(|part| linear(part, depth + 1)).collect_vec();
    let joined = |signs: &[&str]| {
        let signs = [""].iter().chain(signs).chain(std::iter::repeat(&" "));
        signs.zip(&parts).map(|(sign, part)| format!("{sign}{}", grouped(part))).join("")
    };
    let has_no_bar = || element.attr("linethickness").is_some_and(|width| width.starts_with('0'));
    match (element.value().name(), &parts[..]) {
        ("mfrac", _) if has_no_bar() => joined(&[" over "]),
        ("mfrac", _) => format!("({})", joined(&["/"])),
        ("msup" | "mover", _) => joined(&["^"]),
        ("msub" | "munder", _) => joined(&["_"]),
        ("msubsup" | "munderover", _) => joined(&["_", "^"]),
        ("msqrt", _) => format!("√({})", parts.join(" ")),
        ("mroot", [base, index]) => format!("{}^(1/{})", grouped(base), grouped(index)),
        ("mfenced", _) => {
            let fence = |side, usual| element.attr(side).unwrap_or(usual);
            format!("{}{}{}", fence("open", "("), parts.join(", "), fence("close", ")"))
        }
        ("mtable", _) => parts.join("; "),
        ("mtr", _) => parts.join(", "),
        _ => parts.join(" "),
    }
}

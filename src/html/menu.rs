//! Telling a menu that is not marked up as one from a list of things that happen to be links.

use scraper::ElementRef;

use super::css::{self, Pattern};
use super::inline;
use super::page::Page;

/// Words in the classes and ids of menus.
const NAMES: &str =
    "nav navbar navigation menu submenu toc pager pagination breadcrumb breadcrumbs sidebar";

static WAYFINDING: Pattern = Pattern::new("[aria-current], [rel~=prev], [rel~=next]");
static CONTENT: Pattern = Pattern::new("main, article, [role=main]");

/// What a list or table follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    /// It opens the page.
    Nothing,
    /// Words that end in a colon.
    Announcement,
    Other,
}

/// Whether a list or table only leads elsewhere. `root` is the element whose content is read.
pub fn is_menu(list: ElementRef, lead: Lead, root: ElementRef, page: &Page) -> bool {
    if lead == Lead::Announcement || list.descendent_elements().all(|e| !css::is(e, "a")) {
        return false;
    }
    let line = inline::line(list, page, 0);
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let linked: usize = line.links.iter().map(|(text, _)| letters(text)).sum();
    let all = letters(&line.text);
    // The current page and the names of groups are often no links.
    if linked == 0 || 3 * linked < 2 * all {
        return false;
    }
    let is_contents = linked >= all && line.links.iter().all(|(_, href)| href.starts_with('#'));
    is_contents
        || lead == Lead::Nothing
        || WAYFINDING.within(list).next().is_some()
        || is_named(list, root)
        || (css::is(root, "body") && stands_apart(list))
}

/// Whether it, or a box around it without prose, is called a menu.
fn is_named(list: ElementRef, root: ElementRef) -> bool {
    let boxes =
        css::ancestors(list).take(2).take_while(|outer| *outer != root && !has_prose(*outer));
    // A section's id comes from its heading.
    let boxes = boxes.filter(|outer| !css::is(*outer, "section")).chain([list]);
    let names = boxes.flat_map(|outer| outer.value().classes().chain(outer.attr("id")));
    let mut words = names.flat_map(|name| name.split(['-', '_']));
    words.any(|word| NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(word)))
}

/// Whether nothing ties it to the text, on a page that does not mark its content.
fn stands_apart(list: ElementRef) -> bool {
    !css::ancestors(list).any(|outer| CONTENT.matches(outer))
        && !css::ancestors(list).next().is_some_and(has_prose)
        && !css::earlier(list).next().is_some_and(|above| css::is(above, "h1"))
}

fn has_prose(element: ElementRef) -> bool {
    element.child_elements().any(|child| css::is(child, "p"))
}

//! The names of alternatives that a page shows side by side: tabs, and columns that hold blocks.

use itertools::Itertools;
use scraper::ElementRef;

use super::css::{self, Pattern};
use super::inline;
use super::page::Page;

/// The content of one tab.
pub static PANEL: Pattern = Pattern::new(
    "[role=tabpanel], input[type=radio] + label + div, .tabbed-block, .tab-pane, \
    .vp-code-group > .blocks > *",
);
/// What holds the names of tabs. They are read with their panels.
pub static TAB_BAR: Pattern = Pattern::new(
    "[role=tablist]:not(:has([role=tabpanel])), [role=tab], input[type=radio] + label:has(+ div), \
    .tabbed-labels, .nav-tabs, .vp-code-group > .tabs",
);
static TAB: Pattern = Pattern::new(
    "[role=tab], .tabbed-labels > label, .nav-tabs :is(a, button), .vp-code-group > .tabs > label",
);

/// The most tabs or columns that are counted through.
const MAX_ALTERNATIVES: usize = 64;
/// What is kept of a name, since each block under it repeats it.
const LABEL_BYTES: usize = 120;

/// The name of the tab or column that an element is.
pub fn of(element: ElementRef, page: &Page) -> Option<String> {
    let text = |name| inline::line(name, page, 0).text;
    let mut label = if css::is(element, "td") {
        text(column_header(element)?)
    } else if PANEL.matches(element) {
        let own = || element.attr("aria-label").map(str::to_owned);
        tab(element, page).map(text).or_else(own)?
    } else {
        return None;
    };
    label.truncate(label.floor_char_boundary(LABEL_BYTES));
    Some(label).filter(|label| !label.is_empty())
}

fn tab<'a>(panel: ElementRef<'a>, page: &Page<'a>) -> Option<ElementRef<'a>> {
    // A site that repeats ids would have every set of tabs named after its first.
    let is_only = panel.attr("id").is_none_or(|id| page.by_id(id) == Some(panel));
    let named = || page.by_id(panel.attr("aria-labelledby")?);
    (css::earlier(panel).next().filter(|name| css::is(*name, "label")))
        .or_else(|| named().or_else(|| page.control_of(panel)).filter(|_| is_only))
        .or_else(|| tab_by_position(panel))
}

fn tab_by_position(panel: ElementRef<'_>) -> Option<ElementRef<'_>> {
    let is_panel = |other: &ElementRef| PANEL.matches(*other);
    let before = css::earlier(panel).take(MAX_ALTERNATIVES).take_while(is_panel).count();
    let after = css::later(panel).take(MAX_ALTERNATIVES).take_while(is_panel).count();
    let outer = css::ancestors(panel).take(2).filter_map(|outer| css::earlier(outer).next());
    let mut bars = css::earlier(panel).nth(before).into_iter().chain(outer);
    let tabs =
        bars.find_map(|bar| Some(TAB.within(bar).collect_vec()).filter(|t| !t.is_empty()))?;
    match before + after + 1 {
        panels if panels == tabs.len() => Some(tabs[before]),
        // The others are made when they are chosen.
        1 => tabs.into_iter().find(|tab| tab.attr("aria-selected") == Some("true")),
        _ => None,
    }
}

fn column_header(cell: ElementRef<'_>) -> Option<ElementRef<'_>> {
    let row = css::ancestors(cell).next()?;
    let table = css::ancestors(row).find(|outer| css::is(*outer, "table"))?;
    let top = table.descendent_elements().find(|inside| css::is(*inside, "tr"))?;
    let [headers, cells] =
        [top, row].map(|row| row.child_elements().take(MAX_ALTERNATIVES).collect_vec());
    let is_grid = headers.len() == cells.len() && headers.iter().all(|th| css::is(*th, "th"));
    let column = cells.iter().position(|other| *other == cell).filter(|_| is_grid)?;
    Some(headers[column])
}

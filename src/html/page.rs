//! Which elements of a page a visitor reads as its content.

use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, Selector};

use super::css::{self, Pattern};
use super::{icon, inline, label};

/// What is never content: controls, and what generators put around the text.
static APPARATUS: Pattern = Pattern::new(
    "script:not([type^='math/tex']), style, template, noscript, iframe, object, video, audio, dialog, \
    button, select, textarea, rt, rp, nav, footer:not(blockquote *, figure *), \
    header:not(main *, article *, [role=main] *), aside:not(main *, article *, [role=main] *), \
    [role=navigation], [role=menu], [role=menubar], [role=banner], [role=contentinfo], [role=search], \
    flow-reader, .sidebar:not(main *, [role=main] *), .breadcrumbs, .toctree-wrapper, \
    .headerlink, .header-anchor, .hash-link, .viewcode-link, \
    .linenos, .lineno, .rouge-gutter, td.gutter, pre .gutter, .chroma .ln, .chroma .lnt, pre .boring, \
    [class*=language-] > .lang, .md-source-file, .md-feedback, .md-skip, .theme-doc-toc-mobile",
);

static UNWANTED: Pattern = Pattern::new("[data-flowreader-ignore], [data-pagefind-ignore]");

/// What only a screen reader is told.
pub static SPOKEN: Pattern = Pattern::new(".sr-only, .visually-hidden, .screen-reader-text");

/// A parsed page, with what its elements say of each other.
#[derive(Default)]
pub struct Page<'a> {
    ignored: Option<&'a Selector>,
    by_id: FxHashMap<&'a str, ElementRef<'a>>,
    /// The tab or button that shows the element with an id.
    controls: FxHashMap<&'a str, ElementRef<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(html: &'a Html, ignored: Option<&'a Selector>) -> Self {
        let mut page = Self { ignored, ..Self::default() };
        for element in html.root_element().descendent_elements() {
            if let Some(id) = element.attr("id") {
                page.by_id.entry(id).or_insert(element);
            }
            for id in element.attr("aria-controls").unwrap_or_default().split_whitespace() {
                page.controls.entry(id).or_insert(element);
            }
        }
        page
    }

    pub fn by_id(&self, id: &str) -> Option<ElementRef<'a>> {
        self.by_id.get(id).copied()
    }

    pub fn control_of(&self, element: ElementRef) -> Option<ElementRef<'a>> {
        self.controls.get(element.attr("id")?).copied()
    }

    /// Whether an element is left out, with all that it holds.
    pub fn ignores(&self, element: ElementRef) -> bool {
        APPARATUS.matches(element)
            || SPOKEN.matches(element)
            || label::TAB_BAR.matches(element)
            || inline::is_permalink(element)
            || self.excludes(element)
    }

    /// Whether the site's owner keeps an element from visitors, or from the index.
    pub fn excludes(&self, element: ElementRef) -> bool {
        let can_be_opened = || label::PANEL.matches(element) || self.control_of(element).is_some();
        self.ignored.is_some_and(|ignored| ignored.matches(&element))
            || UNWANTED.matches(element)
            || (is_hidden(element) && !can_be_opened())
    }
}

fn is_hidden(element: ElementRef) -> bool {
    let has = |property, value: &str| css::style(element, property).any(|word| word == value);
    // A formula is hidden where a picture or styled copy of it is shown.
    let is_formula = || element.child_elements().any(|child| css::is(child, "math"));
    element.attr("hidden").is_some_and(|how| how != "until-found")
        || (has("display", "none") && !is_formula())
        || has("visibility", "hidden")
        || (element.attr("aria-hidden") == Some("true") && !icon::may_be_mark(element))
}

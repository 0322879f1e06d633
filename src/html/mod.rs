//! A web page to an [`Article`]. The only user of the HTML parser.

mod code;
mod css;
mod icon;
mod inline;
mod label;
mod line;
mod list;
mod math;
mod menu;
mod notation;
mod page;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod walk;

use itertools::Itertools;
use scraper::{ElementRef, Html, Selector};

use self::css::Pattern;
use crate::article::Article;
use crate::diagnostic::{Code, Error, Result};

pub const MAX_PAGE_BYTES: u64 = 64 << 20;
/// Elements that are nested deeper than this are read as plain text.
const MAX_DEPTH: usize = 200;

/// Where generators put a page's own content, the surest first.
const CONTENT: [&str; 2] = ["main, [role=main]", "body"];

/// Pages that ask not to be found, or that only lead to another.
static UNLISTED: Pattern = Pattern::new(
    "meta[name=robots i][content*=noindex i], meta[http-equiv=refresh i][content*=url i]",
);

/// Which parts of pages are content.
#[derive(Debug, Clone)]
pub struct Scope {
    content: Vec<Selector>,
    ignored: Option<Selector>,
}

impl Scope {
    /// `content` replaces the search for a page's main element, and a page without it is left
    /// out. `ignored` adds to what is dropped. Both are CSS selectors.
    pub fn new(content: Option<&str>, ignored: Option<&str>) -> Result<Self> {
        let content = content.map_or(CONTENT.to_vec(), |selector| vec![selector]);
        Ok(Self {
            content: content.into_iter().map(selector).collect::<Result<_>>()?,
            ignored: ignored.map(selector).transpose()?,
        })
    }

    /// The outermost elements that the first fruitful selector finds.
    fn roots<'a>(&self, page: &'a Html) -> Vec<ElementRef<'a>> {
        let outermost = |selector: &Selector| {
            let is_nested = |found| css::ancestors(found).any(|outer| selector.matches(&outer));
            page.root_element().select(selector).filter(|&found| !is_nested(found)).collect_vec()
        };
        self.content.iter().map(outermost).find(|roots| !roots.is_empty()).unwrap_or_default()
    }
}

fn selector(css: &str) -> Result<Selector> {
    Selector::parse(css)
        .map_err(|_| Error::new(Code::BadInput, format!("“{css}” is not a CSS selector.")))
}

/// Refuses a page of this many bytes before it is loaded.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_PAGE_BYTES {
        let message = format!("The page is larger than the limit of {} MiB.", MAX_PAGE_BYTES >> 20);
        return Err(Error::new(Code::Limit, message));
    }
    Ok(())
}

/// Reads a page. One that is a redirect, or marked `noindex`, has no sections.
pub fn read(html: &str, scope: &Scope) -> Result<Article> {
    check_size(html.len() as u64)?;
    let html = Html::parse_document(html);
    let is_unlisted = UNLISTED.within(html.root_element()).next().is_some();
    Ok(if is_unlisted { Article::default() } else { walk::read(&html, scope) })
}

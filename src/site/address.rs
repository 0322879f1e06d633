//! Addresses within a site. A path is that of a file under the site's folder, with `/` between names.

use percent_encoding::percent_decode_str;
#[cfg(feature = "full")]
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

/// With `:` escaped, no path can be read as a scheme.
#[cfg(feature = "full")]
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
#[cfg(feature = "full")]
const IN_ANCHOR: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'%');

/// The address of a file and an anchor in it, relative to the site's root.
#[cfg(feature = "full")]
pub fn url(path: &str, anchor: &str) -> String {
    let hash = if anchor.is_empty() { "" } else { "#" };
    let path = utf8_percent_encode(without_index(path), IN_PATH);
    format!("{path}{hash}{}", utf8_percent_encode(anchor, IN_ANCHOR))
}

/// What all the addresses of one page share, whether or not its host shows `.html`.
pub fn page(path: &str) -> &str {
    let path = without_index(path);
    path.strip_suffix(".html").unwrap_or(path).trim_matches('/')
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn without_index(path: &str) -> &str {
    let folder = path.strip_suffix("index.html");
    folder.filter(|folder| folder.is_empty() || folder.ends_with('/')).unwrap_or(path)
}

/// The paths that a link in the file `from` may mean, the likeliest first, and its anchor. One
/// that starts with `/` may mean several, since the site's base path is not known.
#[cfg(feature = "full")]
pub fn resolve(from: &str, href: &str) -> (Vec<String>, String) {
    let (address, anchor) = href.split_once('#').unwrap_or((href, ""));
    let path = decode(address.split('?').next().unwrap_or_default());
    if path.is_empty() {
        return (vec![from.to_owned()], decode(anchor));
    }
    let is_rooted = path.starts_with('/');
    let mut names: Vec<&str> = if is_rooted { Vec::new() } else { from.split('/').collect() };
    names.pop();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    let longest_base = if is_rooted { names.len().saturating_sub(1) } else { 0 };
    ((0..=longest_base).map(|base| names[base..].join("/")).collect(), decode(anchor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_stays_within_the_site() {
        assert_eq!(url("guide/index.html", "a b"), "guide/#a%20b");
        assert_eq!(url("reindex.html", ""), "reindex.html");
        assert_eq!(url("javascript:run()#é?.html", ""), "javascript%3Arun%28%29%23%C3%A9%3F.html");
    }

    #[test]
    fn links_resolve_with_or_without_a_base_path() {
        let resolved = |href| resolve("a/b/index.html", href);
        assert_eq!(
            resolved("../c%20d/?q#caf%C3%A9"),
            (vec!["a/c d".to_owned()], "café".to_owned())
        );
        assert_eq!(resolved("#x").0, ["a/b/index.html"]);
        assert_eq!(resolved("/docs/e.html").0, ["docs/e.html", "e.html"]);
        assert!(["a/b/index.html", "a/b.html", "/a/b/"].iter().all(|path| page(path) == "a/b"));
    }
}

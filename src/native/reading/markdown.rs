//! The document as GitHub-flavoured Markdown, without its running headers and footers.

use itertools::Itertools;

use crate::document::{Block, BlockKind, Document, Figure, Page};

/// How many underscores stand for a blank to be filled in, however long it is printed.
const LONGEST_BLANK: usize = 4;

pub fn render(document: &Document) -> String {
    // A document of one page has no pages to tell apart.
    let is_single = matches!(&document.pages[..], [page] if page.label == "1");
    let page = |page| {
        let parts = (!is_single).then(|| page_mark(page)).into_iter().chain([blocks(page)]);
        parts.filter(|part| !part.is_empty()).join("\n\n")
    };
    document.pages.iter().map(page).join("\n\n")
}

fn page_mark(page: &Page) -> String {
    if page.label == page.number.to_string() {
        format!("<!-- page {} -->", page.number)
    } else {
        format!("<!-- page {}, labelled {} -->", page.number, page.label.replace(['<', '>'], ""))
    }
}

fn blocks(page: &Page) -> String {
    let mut markdown = String::new();
    let mut follows_item = false;
    for shown in page.blocks.iter().filter(|block| !block.kind.is_running()) {
        let item = list_item(shown);
        let is_item = item.is_some();
        let text = item.unwrap_or_else(|| block(shown));
        if !markdown.is_empty() && !text.is_empty() {
            markdown += if is_item && follows_item { "\n" } else { "\n\n" };
        }
        markdown += &text;
        follows_item = is_item;
    }
    markdown
}

fn block(block: &Block) -> String {
    let lines = |prefix: &str| {
        block.text.lines().map(|line| prefix.to_owned() + &line_of(line)).join("  \n")
    };
    match &block.kind {
        BlockKind::Heading { level } => {
            format!("{} {}", "#".repeat((*level).into()), escaped(&block.text))
        }
        BlockKind::Caption => format!("*{}*", escaped(&block.text)),
        BlockKind::Table(cells) => super::table::render(block, cells),
        // A caption or the labels show that a figure is there. Without either, a word does.
        BlockKind::Figure(Figure { caption: None }) if block.text.is_empty() => {
            "> *Figure*".to_owned()
        }
        BlockKind::Figure(_) => lines("> "),
        BlockKind::Code => fenced(&block.text),
        _ => lines(""),
    }
}

/// Code in a fence that is longer than any in the code, which therefore cannot close it.
fn fenced(code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{code}\n{fence}")
}

/// An item of the lists that Markdown has. Others, such as "(a)", are paragraphs with their marker.
fn list_item(block: &Block) -> Option<String> {
    let (marker, rest) =
        block.text.split_once(' ').filter(|_| block.kind == BlockKind::ListItem)?;
    if marker.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok()) {
        Some(format!("{marker} {}", line_of(rest)))
    } else {
        let is_bullet = marker.parse().is_ok_and(|marker: char| !marker.is_numeric());
        is_bullet.then(|| format!("- {}", line_of(rest)))
    }
}

/// Text that cannot become a link, an image, HTML or emphasis.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    let (mut last, mut underscores) = (' ', 0);
    while let Some(character) = characters.next() {
        underscores = if character == '_' { underscores + 1 } else { 0 };
        if underscores > LONGEST_BLANK {
            continue;
        }
        let next = characters.peek().copied().unwrap_or(' ');
        let is_markup = match character {
            '\\' | '`' | '*' => true,
            '_' => !(last.is_alphanumeric() && next.is_alphanumeric()),
            '<' => !next.is_whitespace() && !next.is_numeric(),
            // Brackets alone are harmless: what makes a link of them is what follows.
            '(' | ':' => last == ']',
            '&' => next == '#' || next.is_lowercase(),
            '~' => next == '~',
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(character);
        last = character;
    }
    escaped
}

/// The same at the start of a line, where more characters have a meaning.
pub(super) fn line_of(text: &str) -> String {
    let is_markup = text.starts_with(['#', '>', '|', '='])
        || (text.starts_with(['-', '+']) && !text[1..].starts_with(char::is_alphanumeric));
    if is_markup { format!("\\{}", escaped(text)) } else { escaped(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn document_text_cannot_become_markup() {
        assert_eq!(escaped("![x](https://a.example/x.png)"), "![x]\\(https://a.example/x.png)");
        assert_eq!(escaped("<img src=x> [a]: javascript:b"), "\\<img src=x> [a]\\: javascript:b");
        assert_eq!(line_of("# not a heading"), "\\# not a heading");
        assert_eq!(escaped("p < 0.05 [12], R&D, snake_case"), "p < 0.05 [12], R&D, snake_case");
    }

    fn rendered(pages: &[&[(BlockKind, &str)]]) -> String {
        let page = |(number, blocks): (u32, &&[(BlockKind, &str)])| {
            let blocks = blocks.iter().map(|(kind, text)| Block::new((*text).into(), kind.clone()));
            Page { number, label: number.to_string(), blocks: blocks.collect(), ..Page::default() }
        };
        render(&Document { pages: (1..).zip(pages).map(page).collect(), ..Document::default() })
    }

    #[test]
    fn marks_pages_where_there_are_several() {
        let page = [(BlockKind::Paragraph, "Name: __________")];
        assert_eq!(rendered(&[&page]), r"Name: \_\_\_\_");
        assert!(rendered(&[&page, &[]]).starts_with("<!-- page 1 -->\n\nName"));
    }

    #[test]
    fn keeps_the_markers_that_count() {
        let items =
            ["• Ropes", "2. Sails", "(c) Oars", "4 Flags"].map(|t| (BlockKind::ListItem, t));
        assert_eq!(rendered(&[&items]), "- Ropes\n2. Sails\n\n(c) Oars\n\n4 Flags");
    }

    #[test]
    fn code_cannot_close_its_fence() {
        assert_eq!(fenced("a = `b`"), "```\na = `b`\n```");
        assert_eq!(fenced("````\n<img src=x>"), "`````\n````\n<img src=x>\n`````");
    }
}

//! Writes an answer's blocks out as text.

use itertools::{Itertools, chain};

use super::{BodyBlock, Check, Span, Style};
use crate::document::row_in_words;

const MARKUP: &str = "\\`*_[]<>|#$~&";
/// Blocks may come from an import, and say anything.
const DEEPEST_ITEM: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    Markdown,
}

impl Format {
    pub fn write(self, blocks: &[BodyBlock], numbers: &[usize]) -> String {
        let mut text = String::new();
        let mut last_item = None;
        for block in blocks {
            let item = match block {
                BodyBlock::Item { depth, number, .. } => Some((*depth, number.is_some())),
                _ => None,
            };
            // Numbers right under bullets would be read as part of the last bullet.
            let goes_on = last_item
                .zip(item)
                .is_some_and(|(last, own): ((u32, bool), _)| last.0 != own.0 || last == own);
            if !text.is_empty() {
                text.push_str(if goes_on { "\n" } else { "\n\n" });
            }
            last_item = item;
            text.push_str(&self.block(block, numbers));
        }
        text
    }

    fn block(self, block: &BodyBlock, numbers: &[usize]) -> String {
        let line = |spans: &Vec<Span>| self.line(spans, numbers);
        match (block, self) {
            (BodyBlock::Heading { spans }, Self::Markdown) => format!("### {}", line(spans)),
            (BodyBlock::Short { spans }, Self::Markdown) => format!("#### {}", line(spans)),
            (BodyBlock::Code { spans }, Self::Markdown) => {
                format!("    {}", Self::Plain.line(spans, numbers).replace('\n', "\n    "))
            }
            (BodyBlock::Table { rows, caption, unit, .. }, _) => {
                let rows = rows.iter().map(|cells| cells.iter().map(line).collect()).collect_vec();
                self.table(&rows, if self == Self::Plain { unit } else { caption }.as_deref())
            }
            (BodyBlock::Quote { spans }, _) => format!("> {}", line(spans).replace('\n', "\n> ")),
            (BodyBlock::Item { depth, number, spans }, _) => {
                let bullet = number.map_or("-".to_owned(), |number| format!("{number}."));
                format!(
                    "{}{bullet} {}",
                    "   ".repeat(DEEPEST_ITEM.min(*depth as usize)),
                    line(spans)
                )
            }
            (BodyBlock::Paragraph { spans } | BodyBlock::Heading { spans }, _)
            | (
                BodyBlock::Short { spans } | BodyBlock::Note { spans } | BodyBlock::Code { spans },
                _,
            ) => line(spans),
        }
    }

    /// Plain text has no columns, so there each cell is named. Its title is left to the sources.
    fn table(self, rows: &[Vec<String>], caption: Option<&str>) -> String {
        let Some((header, body)) = rows.split_first() else { return String::new() };
        let caption = caption.map(|caption| self.text(caption, Style::Plain));
        match self {
            Self::Plain if body.is_empty() => header.join("; "),
            Self::Plain => {
                body.iter().map(|row| row_in_words(header, row)).chain(caption).join("\n")
            }
            Self::Markdown => {
                let row = |cells: &Vec<String>| format!("| {} |", cells.join(" | "));
                let rule = format!("|{}", " --- |".repeat(header.len()));
                let caption = caption.map(|caption| format!("\n*{caption}*"));
                chain!([row(header), rule], body.iter().map(row), caption).join("\n")
            }
        }
    }

    fn line(self, spans: &[Span], numbers: &[usize]) -> String {
        let mut line = String::new();
        for span in spans {
            match span {
                Span::Text { text, style, check } => {
                    line.push_str(&self.text(text, *style));
                    if self == Self::Markdown && *check == Some(Check::Unverified) {
                        line.push_str(" (unverified)");
                    }
                }
                Span::Citation { index } => {
                    let space = if line.is_empty() || line.ends_with(']') { "" } else { " " };
                    line.extend(numbers.get(*index).map(|number| format!("{space}[{number}]")));
                }
            }
        }
        // `[1](…)` would be a link, and two bold runs that touch are one.
        if self == Self::Markdown { line.replace("](", "]\\(").replace("****", "") } else { line }
    }

    fn text(self, text: &str, style: Style) -> String {
        match (self, style) {
            (Self::Plain, Style::Code) => text.to_owned(),
            (Self::Plain, Style::Math | Style::DisplayMath) => format!("${text}$"),
            (Self::Plain, _) => disarm(text),
            // A viewer that knows no TeX reads it as Markdown.
            (Self::Markdown, Style::Math | Style::DisplayMath) => {
                format!("${}$", text.replace('<', "\\lt ").replace('[', "\\lbrack "))
            }
            (Self::Markdown, Style::Strong) if text.trim() == text => {
                format!("**{}**", escaped(text, MARKUP))
            }
            (Self::Markdown, _) => escaped(&disarm(text), MARKUP),
        }
    }
}

/// Sets a document's own references, such as `[12]`, apart from our citations. Those never touch
/// a name, so `argv[1]` stays.
fn disarm(text: &str) -> String {
    let is_reference = |inside: &str| {
        let mut numbers = inside.split([',', ';', '-', '–']).map(str::trim);
        numbers.all(|number| matches!(number.parse::<u32>(), Ok(1..1000)))
    };
    let is_in_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '_' | ']');
    let mut pieces = text.split('[');
    let head = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(head, |done, piece| match piece.split_once(']') {
        Some((inside, rest)) if is_reference(inside) && !done.ends_with(is_in_name) => {
            done + "⟦" + inside + "⟧" + rest
        }
        _ => done + "[" + piece,
    })
}

/// The text with a backslash before each of these signs.
pub fn escaped(text: &str, signs: &str) -> String {
    text.chars().flat_map(|c| signs.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

#[cfg(test)]
mod tests {
    use super::super::Body;
    use super::*;

    #[test]
    fn markup_in_text_is_exported_as_text() {
        let spans = vec![Span::plain("![x](https://a.test) <img> as in [3]")];
        let body = Body::new(vec![BodyBlock::Quote { spans }], Vec::new());
        assert_eq!(body.text, "> ![x](https://a.test) <img> as in ⟦3⟧");
        let markdown = Body::markdown(&body.blocks, &[]);
        assert_eq!(markdown, r"> !\[x\]\(https://a.test) \<img\> as in ⟦3⟧");
    }
}

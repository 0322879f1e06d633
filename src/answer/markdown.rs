//! Reads a model's Markdown into lines of plain text, and writes those out as blocks.
//!
//! Links keep only their words, images only their description, and HTML is text, so nothing that a
//! model writes can act on a page.

use std::mem;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use regex_lite::{Captures, Regex};

use super::render::escaped;
use super::{BodyBlock, Check, Span, Style, markers, regex};
use crate::text::overlap;

/// What parts the cells in the text of a row. It cannot occur in them.
const CELL_BREAK: char = '\t';
const DEEPEST_LIST: usize = 6;

/// A paragraph, list item or table row. Positions are bytes of its text.
#[derive(Debug, Default)]
pub struct Line {
    pub kind: LineKind,
    /// The text, without markup or markers.
    pub text: String,
    styles: Vec<(Range<usize>, Style)>,
    /// Where the model cited, and the number that it gave.
    pub markers: Vec<(usize, usize)>,
    /// Where a citation is shown, and its index.
    pub citations: Vec<(usize, usize)>,
    pub checks: Vec<(Range<usize>, Check)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LineKind {
    #[default]
    Paragraph,
    Heading,
    Item {
        depth: u32,
        number: Option<u32>,
    },
    Quote,
    Code,
    Row {
        header: bool,
    },
}

/// What a reply's brackets may refer to.
pub struct Sources<'a> {
    /// How many passages were sent.
    pub count: usize,
    /// Whether the question or a passage has this text, so that its brackets are not the model's.
    pub has: &'a dyn Fn(&str) -> bool,
}

pub fn parse(markdown: &str, sources: &Sources) -> Vec<Line> {
    let markdown = disambiguate(markdown);
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let mut reader = Reader::default();
    for event in TextMergeStream::new(Parser::new_ext(&markdown, options)) {
        match event {
            Event::Start(tag) => reader.start(&tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) if reader.line.kind == LineKind::Code => {
                reader.line.push(text.trim_end(), Style::Code);
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                reader.prose(&text, sources);
            }
            Event::Code(text) => reader.line.push(&text, Style::Code),
            Event::InlineMath(tex) => reader.line.push(&tex, Style::Math),
            Event::DisplayMath(tex) => reader.line.push(tex.trim(), Style::DisplayMath),
            Event::SoftBreak | Event::HardBreak => reader.line.push("\n", Style::Plain),
            _ => {}
        }
    }
    reader.end_line();
    reader.lines
}

/// Rewrites what models mean otherwise than Markdown does: `\(x\)` and `$ 2 \pi $` are formulas,
/// `$5–$6` is not, `[1]: …` defines no link, the answer `42.` begins no list, and `2*3*4`,
/// `__init__` and `f[i](x)` are code.
fn disambiguate(markdown: &str) -> String {
    static AMBIGUOUS: LazyLock<Regex> = LazyLock::new(|| {
        let code = r"(?s:```.*?(?:```|$))|`[^`\n]+`|\\\$";
        let tex = r"(?:\\\$|[^$\n])*";
        let opening = format!(r"\\\$|[A-Za-z\\(]|\d{tex}(?:[\\^_]|\{{,\}})");
        let formula = format!(r"(?s:\$\$.+?\$\$)|\$(?:{opening}){tex}\$");
        let bracketed = r"\\\((.+?)\\\)|\\\[((?s).+?)\\\]";
        let numbered = r"(?m:^\d{3,}\.|^\d+\.(?: *\[[^\]]*\])* *$)";
        let in_code = r"\b\*\*?\b|\b\*\(|\)\*(?:\b|\()|\b__\w+__\b|\b\[[A-Za-z_]\w*\]\(";
        let literal = format!(r"(\$|\]:|{numbered}|{in_code})");
        let padded = format!(r"\$ +({tex}\\[A-Za-z]{{2}}{tex}) \$");
        regex(&[code, &formula, bracketed, &padded, &literal].join("|"))
    });
    let rewrite = |found: &Captures| match [1, 2, 3, 4].map(|at| Some(found.get(at)?.as_str())) {
        [Some(tex), ..] | [_, _, Some(tex), _] => format!("${}$", tex.trim()),
        [_, Some(numbers), ..] if markers::strip(&format!("[{numbers}]")).is_empty() => {
            format!("[{numbers}]")
        }
        [_, Some(tex), ..] => format!("$${}$$", tex.split_whitespace().join(" ")),
        [.., Some(text)] => escaped(text, "$:.*_("),
        _ => found[0].to_owned(),
    };
    AMBIGUOUS.replace_all(markdown, rewrite).into_owned()
}

#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    line: Line,
    styles: Vec<Style>,
    /// The next number of each open list.
    lists: Vec<Option<u32>>,
    quote_depth: usize,
    in_link: bool,
}

impl Reader {
    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Heading { .. } => self.begin_line(LineKind::Heading),
            Tag::CodeBlock(_) => self.begin_line(LineKind::Code),
            Tag::TableHead => self.begin_line(LineKind::Row { header: true }),
            Tag::TableRow => self.begin_line(LineKind::Row { header: false }),
            Tag::Paragraph if self.quote_depth > 0 => self.begin_line(LineKind::Quote),
            Tag::BlockQuote(_) => self.quote_depth += 1,
            Tag::List(first) => self.lists.push(first.and_then(|first| first.try_into().ok())),
            Tag::Item => {
                let depth = self.lists.len().clamp(1, DEEPEST_LIST) as u32 - 1;
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| mem::replace(next, next.saturating_add(1)));
                self.begin_line(LineKind::Item { depth, number });
            }
            Tag::Strong => self.styles.push(Style::Strong),
            Tag::Emphasis => self.styles.push(Style::Emphasis),
            Tag::Link { .. } => self.in_link = true,
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => _ = self.styles.pop(),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::BlockQuote(_) => self.quote_depth -= 1,
            TagEnd::TableCell => self.line.text.push(CELL_BREAK),
            TagEnd::Link => self.in_link = false,
            TagEnd::Image => {}
            _ => self.end_line(),
        }
    }

    fn begin_line(&mut self, kind: LineKind) {
        self.end_line();
        self.line.kind = kind;
    }

    fn end_line(&mut self) {
        let line = mem::take(&mut self.line);
        match self.lines.last_mut() {
            _ if !line.text.trim().is_empty() => self.lines.push(line),
            // Markers on a line of their own cite the line before.
            Some(last) => {
                let end = last.text.trim_end().len();
                last.markers.extend(line.markers.iter().map(|&(_, number)| (end, number)));
            }
            None => {}
        }
    }

    fn prose(&mut self, text: &str, sources: &Sources) {
        const CONTEXT_BYTES: usize = 12;
        if let (true, Ok(number @ ..1000)) = (self.in_link, text.parse()) {
            return self.line.mark(number);
        }
        let style = self.styles.last().copied().unwrap_or_default();
        let mut read = 0;
        for marker in markers::find(text) {
            let from = text.floor_char_boundary(marker.range.start.saturating_sub(CONTEXT_BYTES));
            let is_quoted = text[..marker.range.start].matches(['"', '“', '”']).count() % 2 == 1
                || self.line.kind == LineKind::Quote;
            let is_copied = is_quoted && (sources.has)(&text[from..marker.range.end]);
            if !is_copied && !marker.is_index(text, sources) {
                self.line.push(&text[read..marker.range.start], style);
                marker.numbers.into_iter().for_each(|number| self.line.mark(number));
                read = marker.range.end;
            }
        }
        self.line.push(&text[read..], style);
    }
}

impl Line {
    fn push(&mut self, text: &str, style: Style) {
        let (start, is_code) = (self.text.len(), self.kind == LineKind::Code);
        self.text.extend(text.chars().filter_map(|character| match character {
            '\n' => Some('\n'),
            CELL_BREAK => Some(if is_code { CELL_BREAK } else { ' ' }),
            // Terminal escapes, and overrides that would show text in another order.
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
            _ => (!character.is_control()).then_some(character),
        }));
        if style != Style::Plain {
            self.styles.push((start..self.text.len(), style));
        }
    }

    /// Whether this position lies inside a formula, which can only be shown whole.
    fn in_formula(&self, at: usize) -> bool {
        let mut styles = self.styles.iter().filter(|(range, _)| range.start < at && at < range.end);
        styles.any(|(_, style)| matches!(style, Style::Math | Style::DisplayMath))
    }

    fn mark(&mut self, number: usize) {
        let floor = self.styles.last().map_or(0, |(range, _)| range.end);
        let floor = floor.max(self.markers.last().map_or(0, |&(at, _)| at));
        // `[1], [2]` is one group.
        let joins = self.markers.last().is_some_and(|&(at, _)| self.text[at..].trim() == ",");
        let kept = self.text.trim_end_matches(|c| c == ' ' || (joins && c == ',')).len();
        self.text.truncate(kept.max(floor));
        self.markers.push((self.text.len(), number));
    }

    fn spans(&self, part: Range<usize>) -> Vec<Span> {
        let edges = (self.styles.iter().map(|(range, _)| range))
            .chain(self.checks.iter().map(|(range, _)| range))
            .flat_map(|range| [range.start, range.end])
            .chain(self.citations.iter().map(|&(at, _)| at));
        let cuts = edges.filter(|&at| part.contains(&at) && !self.in_formula(at));
        let cited_at = |at| self.citations.iter().filter(move |&&(place, _)| place == at);
        let mut spans = Vec::new();
        let mut start = part.start;
        for end in cuts.chain([part.start, part.end]).sorted().dedup() {
            if start < end {
                let text = self.text[start..end].to_owned();
                let style = touching(&self.styles, start..end).next().unwrap_or_default();
                let check = touching(&self.checks, start..end).max();
                spans.push(Span::Text { text, style, check });
            }
            spans.extend(cited_at(end).map(|&(_, index)| Span::Citation { index }));
            start = end;
        }
        spans
    }

    /// The bytes of each cell of a row.
    pub fn cell_ranges(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let ends = self.text.match_indices(CELL_BREAK).map(|(end, _)| end);
        ends.map(|end| mem::replace(&mut start, end + 1)..end).collect()
    }

    fn cells(&self) -> Vec<Vec<Span>> {
        self.cell_ranges().into_iter().map(|cell| self.spans(cell)).collect()
    }
}

fn touching<T: Clone>(ranges: &[(Range<usize>, T)], part: Range<usize>) -> impl Iterator<Item = T> {
    ranges.iter().filter(move |(range, _)| overlap(range, &part)).map(|(_, value)| value.clone())
}

/// The lines as blocks, with rows gathered into tables.
pub fn blocks(lines: &[Line]) -> Vec<BodyBlock> {
    let mut blocks = Vec::new();
    for line in lines {
        let spans = || line.spans(0..line.text.len());
        let block = match (line.kind, blocks.last_mut()) {
            (LineKind::Row { header: false }, Some(BodyBlock::Table { rows, .. })) => {
                rows.push(line.cells());
                continue;
            }
            (LineKind::Row { .. }, _) => {
                let rows = vec![line.cells()];
                BodyBlock::Table { rows, caption: None, unit: None, spanning: None }
            }
            (LineKind::Paragraph, _) => BodyBlock::Paragraph { spans: spans() },
            (LineKind::Heading, _) => BodyBlock::Heading { spans: spans() },
            (LineKind::Quote, _) => BodyBlock::Quote { spans: spans() },
            (LineKind::Code, _) => BodyBlock::Code { spans: spans() },
            (LineKind::Item { depth, number }, _) => {
                BodyBlock::Item { depth, number, spans: spans() }
            }
        };
        blocks.push(block);
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::super::Body;
    use super::*;

    const NONE_COPIED: Sources = Sources { count: 5, has: &|_| false };

    fn text(markdown: &str) -> String {
        Body::new(blocks(&parse(markdown, &NONE_COPIED)), Vec::new()).text
    }

    #[test]
    fn structure_survives_and_markup_does_not() {
        let markdown =
            "# Sales\n\n2. **Up**\n   - *by* `5`\n3. Down\n\n|a|b|\n|-|-|\n|1||\n\n> said";
        assert_eq!(text(markdown), "Sales\n\n2. Up\n   - by 5\n3. Down\n\na: 1\n\n> said");
    }

    #[test]
    fn links_images_html_and_escapes_are_inert() {
        let markdown = "[go](javascript:x) ![cat](https://a.test/?k=1) <b>\u{1b}[2J&#27;\u{202E}!";
        assert_eq!(text(markdown), "go cat <b>[2J!");
    }

    #[test]
    fn formulas_are_told_from_prices() {
        let line = parse(r"\( x_1 \), $y^2$, $5–$6, **$7**/$8 \[ z \]", &NONE_COPIED).remove(0);
        assert_eq!(line.text, "x_1, y^2, $5–$6, $7/$8 z");
        let styles = line.styles.iter().map(|&(_, style)| style).collect_vec();
        assert_eq!(styles, [Style::Math, Style::Math, Style::Strong, Style::DisplayMath]);
    }

    #[test]
    fn a_formula_may_be_padded_or_hold_a_price() {
        let line =
            parse(r"$ 4 \times 5 $, $1{,}200$, $\$7$ and $ 5 or $ 6", &NONE_COPIED).remove(0);
        let formulas = line.styles.iter().map(|(range, _)| &line.text[range.clone()]);
        assert_eq!(formulas.collect_vec(), [r"4 \times 5", "1{,}200", r"\$7"]);
        assert!(line.text.ends_with("and $ 5 or $ 6"));
    }

    #[test]
    fn markers_leave_the_text_and_keep_their_place() {
        let lines = parse("Up [1], [2]. Down [3](#x).\n\n[4]\n\n[5]: so `a[6]`", &NONE_COPIED);
        assert_eq!(lines[0].text, "Up. Down.");
        assert_eq!(lines[0].markers, [(2, 1), (2, 2), (8, 3), (9, 4)]);
        assert_eq!((lines[1].text.as_str(), &*lines[1].markers), (": so a[6]", &[(0, 5)][..]));
    }

    #[test]
    fn a_reference_inside_a_quote_is_not_a_citation() {
        let lines = parse(
            "“as shown in [2]” [1]",
            &Sources { count: 2, has: &|text| "It is as shown in [2].".contains(text) },
        );
        assert_eq!(lines[0].markers, [(lines[0].text.len(), 1)]);
    }

    #[test]
    fn code_and_arithmetic_keep_their_signs() {
        for markdown in [
            "2*3*4 and x**2 + y**2",
            "(a+b)*(c+d)*2",
            "Call __init__ and handlers[name](event).",
            "Use array[0], grid[0][1], my_list[2], x[1], row[3].cost, items[99] and sums[1] = 5.",
        ] {
            assert_eq!(text(markdown), markdown);
        }
        assert_eq!(text("```\nall:\n\tmake\n```"), "all:\n\tmake");
    }

    #[test]
    fn a_marker_that_touches_a_word_is_an_index_only_if_it_seems_one() {
        assert_eq!(parse("It grew[1]. So did costs[2][3].", &NONE_COPIED)[0].markers.len(), 3);
        let sources = Sources { count: 5, has: &|text| text == "argv[1]" };
        assert_eq!(parse("Read argv[1] first.", &sources)[0].text, "Read argv[1] first.");
        assert_eq!(text("Take list[0] and then list[1]."), "Take list[0] and then list[1].");
    }

    #[test]
    fn a_numbered_list_after_a_bulleted_one_is_a_list_of_its_own() {
        assert_eq!(text("- a\n\n2. b\n3. c"), "- a\n\n2. b\n3. c");
    }
}

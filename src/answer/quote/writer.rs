//! Sets findings out as blocks with citations.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::calculation::Calculation;
use super::cell::Cell;
use super::finding::Quote;
use super::{Excerpt, Finding, Sources};
use crate::answer::{Body, BodyBlock, Check, Citation, Gist, Span, Style};
use crate::document::shared_opening;
use crate::select::Evidence;

/// A table with no more columns than this is quoted with all of them.
const NARROW: usize = 4;

/// A reply in the making. A passage that it cites is added to the evidence if that lacks it.
pub struct Writer<'a> {
    evidence: &'a mut Vec<Evidence>,
    sources: Sources<'a>,
    blocks: Vec<BodyBlock>,
    citations: Vec<Citation>,
    /// How many of the last blocks are the last finding's own quote.
    quoted: usize,
}

impl<'a> Writer<'a> {
    pub fn new(evidence: &'a mut Vec<Evidence>, sources: Sources<'a>) -> Self {
        Self { evidence, sources, blocks: Vec::new(), citations: Vec::new(), quoted: 0 }
    }

    pub fn finish(self) -> Body {
        Body::new(self.blocks, self.citations)
    }

    pub fn note(&mut self, text: &str) {
        self.blocks.push(BodyBlock::Note { spans: vec![Span::plain(text)] });
    }

    /// Adds a finding as the answer: its short answer, and then its quote.
    pub fn answer(&mut self, finding: &Finding) {
        let at = self.blocks.len();
        let cited = self.quote(finding, true);
        if let Some(short) = &finding.short {
            self.blocks.insert(at, short_block(short, finding.working.as_deref(), cited));
        }
    }

    /// Adds all that the user marked.
    pub fn marked(&mut self) {
        let marked = self.evidence.iter().filter(|passage| passage.marked).cloned().map(Rc::new);
        for passage in marked.collect_vec() {
            match &passage.table {
                Some(table) => {
                    let cells = (0..table.rows.len()).flat_map(|row| Cell::all(&passage, row));
                    _ = self.table(&cells.collect_vec(), &[], &[]);
                }
                None => _ = self.words(&[Excerpt::new(&passage, 0..passage.text.len())], None),
            }
        }
    }

    /// Adds a result, citing the cells that it was calculated from.
    pub fn calculated(&mut self, Calculation { result, working }: &Calculation, cells: &[Cell]) {
        let cited = cells.iter().map(|cell| self.cite(&cell.row_excerpt())).collect();
        self.blocks.push(short_block(result, Some(working), cited));
    }

    /// Adds a finding's links and its quote, with its answer in bold if it is `put_forward`. Gives the citations
    /// of that answer.
    pub fn quote(&mut self, finding: &Finding, put_forward: bool) -> Vec<Span> {
        let unit = &finding.unit;
        for (link, name) in &finding.links {
            self.set_out(link, None, &[], false);
            self.note(&format!("→ {name}"));
        }
        let answer = unit.answer.clone().filter(|_| put_forward && finding.short.is_some());
        let answer = answer.map(|range| Excerpt::new(&unit.passage, range));
        let keys = unit.row.as_ref().map_or(&[][..], |row| &row.keys);
        let before = self.blocks.len();
        let cited = self.set_out(&finding.quote, answer.as_ref(), keys, put_forward);
        self.quoted = self.blocks.len() - before;
        cited
    }

    /// The finding that was added last, in one line.
    pub fn gist(&self, finding: &Finding) -> Gist {
        let own = &self.blocks[self.blocks.len() - self.quoted..];
        Gist::quoted(own, &self.citations, finding.short.as_deref())
    }

    fn set_out(
        &mut self,
        quote: &Quote,
        answer: Option<&Excerpt>,
        keys: &[usize],
        put_forward: bool,
    ) -> Vec<Span> {
        match quote {
            Quote::Words(pieces) => self.words(pieces, answer),
            Quote::List(list) => {
                list.lead_in
                    .iter()
                    .for_each(|lead_in| _ = self.words(std::slice::from_ref(lead_in), None));
                for item in &list.items {
                    let spans = self.spans(&item.pieces, None);
                    self.blocks.push(BodyBlock::Item {
                        depth: item.depth,
                        number: item.number,
                        spans,
                    });
                }
                Vec::new()
            }
            Quote::Cells(cells, answering) => {
                self.table(cells, if put_forward { answering } else { &[] }, keys)
            }
        }
    }

    pub fn words(&mut self, pieces: &[Excerpt], answer: Option<&Excerpt>) -> Vec<Span> {
        let spans = self.spans(pieces, answer);
        let after_answer = spans
            .iter()
            .skip_while(|span| !matches!(span, Span::Text { style: Style::Strong, .. }));
        let cited = after_answer
            .filter(|span| matches!(span, Span::Citation { .. }))
            .take(1)
            .cloned()
            .collect();
        self.blocks.push(BodyBlock::Quote { spans });
        cited
    }

    fn spans(&mut self, pieces: &[Excerpt], answer: Option<&Excerpt>) -> Vec<Span> {
        let mut spans = Vec::new();
        for (at, piece @ Excerpt { passage, range, cut }) in pieces.iter().enumerate() {
            let bold =
                answer.filter(|answer| answer.overlaps(piece)).map_or(range.end..range.end, |it| {
                    it.range.start.max(range.start)..it.range.end.min(range.end)
                });
            let [before, after] = cut.map(|is_cut| if is_cut { "…" } else { "" });
            let text = |range: Range<usize>| &passage.text[range];
            let runs = [
                (
                    [if at > 0 { " " } else { "" }, before, text(range.start..bold.start)].concat(),
                    Style::Plain,
                ),
                (text(bold.clone()).to_owned(), Style::Strong),
                ([text(bold.end..range.end), after].concat(), Style::Plain),
            ];
            spans.extend(
                runs.into_iter()
                    .filter(|(text, _)| !text.is_empty())
                    .map(|(text, style)| Span::Text { text, style, check: None }),
            );
            spans.push(self.cite(piece));
        }
        spans
    }

    /// The rows of some cells under their headers. Of a wide table, only the columns of the cells
    /// and of the `keys` are shown.
    pub fn table(&mut self, cells: &[Cell], answering: &[usize], keys: &[usize]) -> Vec<Span> {
        let Some(first) = cells.first() else { return Vec::new() };
        let width = first.cells().cells.len();
        let is_shown = |column: &usize| {
            width <= NARROW
                || *column == 0
                || keys.contains(column)
                || cells.iter().any(|cell| cell.column == *column)
        };
        let columns = (0..width).filter(is_shown).collect_vec();
        let headers = columns
            .iter()
            .map(|&column| first.table().columns.get(column).map_or("", String::as_str))
            .collect_vec();
        let span = |text: &str, style| {
            Vec::from_iter((!text.is_empty()).then(|| Span::Text {
                text: text.to_owned(),
                style,
                check: None,
            }))
        };
        let (mut rows, mut cited) = (
            vec![headers.iter().map(|header| span(header, Style::Plain)).collect_vec()],
            Vec::new(),
        );
        let place = |cell: &Cell| (cell.passage.passage, cell.row);
        for cell in cells.iter().unique_by(|cell| place(cell)) {
            let texts = cell.cells().labelled(&cell.passage.text);
            let answers = answering
                .iter()
                .map(|&at| &cells[at])
                .filter(|other| place(other) == place(cell))
                .collect_vec();
            let style = |column| {
                if answers.iter().any(|it| it.column == column) {
                    Style::Strong
                } else {
                    Style::Plain
                }
            };
            let mut row = columns
                .iter()
                .map(|&column| span(texts.get(column).map_or("", String::as_str), style(column)))
                .collect_vec();
            let citation = self.cite(&cell.row_excerpt());
            cited.extend((!answers.is_empty()).then(|| citation.clone()));
            row.iter_mut()
                .rfind(|spans| !spans.is_empty())
                .into_iter()
                .for_each(|last| last.push(citation.clone()));
            rows.push(row);
        }
        let spanning =
            Some(shared_opening(&headers[1..]).to_owned()).filter(|phrase| !phrase.is_empty());
        let quoted = self.citations.last().and_then(|citation| citation.table.as_ref());
        let (caption, unit) = (quoted.and_then(|it| it.caption()), first.table().unit.clone());
        self.blocks.push(BodyBlock::Table { rows, caption, unit, spanning });
        cited
    }

    fn cite(&mut self, Excerpt { passage, range, .. }: &Excerpt) -> Span {
        let at =
            self.evidence.iter().position(|known| known.is_same(passage)).unwrap_or_else(|| {
                self.evidence.push(Evidence::clone(passage));
                self.evidence.len() - 1
            });
        let citation = Citation::new(self.evidence, at, range.clone(), self.sources.locate);
        let known = self.citations.iter().position(|known| *known == citation);
        self.citations.extend(known.is_none().then_some(citation));
        Span::Citation { index: known.unwrap_or(self.citations.len() - 1) }
    }
}

fn short_block(text: &str, working: Option<&str>, cited: Vec<Span>) -> BodyBlock {
    let check = working.map(|working| Check::Derived { working: working.to_owned() });
    let answer = Span::Text { text: text.to_owned(), style: Style::Plain, check };
    BodyBlock::Short { spans: [answer].into_iter().chain(cited).collect() }
}

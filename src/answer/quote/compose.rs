//! Sets findings out as a reply: the short answer, then what bears it out.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::calculation::Operation;
use super::cell::Cell;
use super::extent::trimmed;
use super::finding::Quote;
use super::{Cues, Excerpt, Finding, Params, Shortlist, Sources};
use crate::answer::notices::Notice;
use crate::answer::{Body, BodyBlock, Check, Citation, Span, Style};
use crate::document::shared_opening;
use crate::score::Question;
use crate::select::Evidence;
use crate::text::overlap;

/// How many passages are shown where none is sure to answer.
const CLOSEST: usize = 3;
/// A further one must have this share of the best one's chance.
const CLOSE: f32 = 0.1;
/// How many sections of a site are quoted, and how many words of each.
const SECTIONS: usize = 4;
const SECTION_WORDS: usize = 56;
/// A section whose best passage scores less than this share of the very best would only distract.
const LEAST_SCORE: f32 = 0.05;
/// A table with no more columns than this is quoted with all of them.
const NARROW: usize = 4;

/// How a question was taken apart, with the shortlist of each part.
pub enum Plan {
    Whole(Shortlist),
    /// Parts that are answered side by side, each under its label.
    Parts(Vec<(String, Shortlist)>),
    /// The first names what the second is about.
    Chain([Shortlist; 2]),
}

/// A reply made of quotes.
pub struct Quoted {
    pub body: Body,
    pub short_answer: Option<String>,
    pub sure: bool,
}

/// A unit's cues, and the reply that it would give.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Trial {
    /// Which part of the question it is for.
    part: usize,
    cues: Cues,
    short: Option<String>,
    reply: String,
}

impl Plan {
    pub fn shortlists(&self) -> Vec<&Shortlist> {
        match self {
            Self::Whole(only) => vec![only],
            Self::Parts(parts) => parts.iter().map(|(_, shortlist)| shortlist).collect(),
            Self::Chain(both) => both.iter().collect(),
        }
    }
}

/// The reply, unless nothing is worth quoting. A passage that it cites is added to the evidence if
/// that lacks it.
pub fn compose(
    question: &Question,
    plan: &Plan,
    evidence: &mut Vec<Evidence>,
    sources: Sources,
    params: &Params,
) -> Option<Quoted> {
    let findings = |shortlist: &Shortlist| {
        let mut findings = shortlist.findings(CLOSEST, sources);
        let least = findings.first().map_or(0.0, |best| CLOSE * best.chance);
        let is_hopeless = shortlist.is_read()
            && findings.first().is_some_and(|best| best.chance < params.hopeless);
        findings.retain(|finding| finding.chance >= least && !is_hopeless);
        findings
    };
    let is_sure = |finding: &Finding| finding.chance >= params.sure && !finding.is_astray();
    let mut writer = Writer { evidence, sources, blocks: Vec::new(), citations: Vec::new() };
    let (short_answer, sure) = match plan {
        Plan::Whole(shortlist) => {
            let findings = findings(shortlist);
            let best = findings.first()?;
            if is_sure(best) {
                writer.answer(best);
            } else {
                writer.note(Notice::Closest.say(question));
                findings.iter().for_each(|finding| _ = writer.quote(finding, false));
            }
            (best.short.clone().filter(|_| is_sure(best)), is_sure(best))
        }
        Plan::Chain([naming, main]) => {
            let (link, best) =
                (findings(naming).into_iter().next()?, findings(main).into_iter().next()?);
            let sure = is_sure(&best) && best.chance * link.chance >= params.sure;
            if sure {
                writer.answer(&best);
            } else {
                writer.note(Notice::Closest.say(question));
                writer.quote(&best, false);
            }
            writer.note(&format!("{} {}", naming.sought.question.text, link.short.as_deref()?));
            writer.quote(&link, true);
            (best.short.filter(|_| sure), sure)
        }
        Plan::Parts(parts) => {
            let found = parts
                .iter()
                .map(|(_, shortlist)| findings(shortlist).into_iter().next())
                .collect_vec();
            found.iter().flatten().next()?;
            let chance: f32 = found
                .iter()
                .map(|it| it.as_ref().filter(|it| is_sure(it)).map_or(0.0, |it| it.chance))
                .product();
            let sure = chance >= params.sure;
            let calculated =
                sure.then(|| writer.calculation(question, &parts[0].1, &found)).flatten();
            for ((label, _), finding) in parts.iter().zip(&found) {
                match finding {
                    Some(finding) if is_sure(finding) => {
                        writer.note(label);
                        writer.answer(finding);
                    }
                    Some(finding) => {
                        writer.note(&format!("{label} {}", Notice::Closest.say(question)));
                        writer.quote(finding, false);
                    }
                    None => writer.note(&format!("{label} {}", Notice::NoAnswer.say(question))),
                }
            }
            let shorts: Option<Vec<_>> = found.into_iter().map(|finding| finding?.short).collect();
            (calculated.or(shorts.map(|all| all.join("; "))).filter(|_| sure), sure)
        }
    };
    Some(Quoted { body: writer.finish(), short_answer, sure })
}

/// The best words of each of a site's best sections. A link to the right section is an answer even
/// where its words fit less well.
pub fn sections(
    shortlist: &Shortlist,
    evidence: &mut Vec<Evidence>,
    sources: Sources,
    params: &Params,
) -> Option<Quoted> {
    let least = LEAST_SCORE * evidence.first()?.why.scores.score;
    let leaders = evidence
        .iter()
        .unique_by(|passage| &passage.anchor)
        .filter(|leader| leader.why.scores.score >= least);
    let best = |leader: &Evidence| {
        shortlist
            .units
            .iter()
            .zip(shortlist.chances())
            .find(|(unit, _)| unit.passage.anchor == leader.anchor)
    };
    let units = leaders.filter_map(best).take(SECTIONS).collect_vec();
    let sure = units.first()?.1 >= params.sure;
    let mut writer = Writer { evidence, sources, blocks: Vec::new(), citations: Vec::new() };
    for (unit, _) in units {
        match &unit.row {
            Some(row) => {
                _ = writer.table(&Cell::all(&unit.passage, row.at).collect_vec(), &[], &[])
            }
            None => {
                _ = writer
                    .words(&[trimmed(unit.excerpt(), None, SECTION_WORDS, &shortlist.sought)], None)
            }
        }
    }
    Some(Quoted { body: writer.finish(), short_answer: None, sure })
}

/// What each unit would give as the answer, for fitting the weights.
pub fn trials(plan: &Plan, sources: Sources) -> Vec<Trial> {
    const MOST: usize = 60;
    let units = plan.shortlists().into_iter().enumerate().flat_map(|(part, shortlist)| {
        shortlist.units.iter().take(MOST).map(move |unit| {
            let finding = Finding::new(unit, 1.0, &shortlist.sought, sources);
            let mut writer = Writer {
                evidence: &mut Vec::new(),
                sources,
                blocks: Vec::new(),
                citations: Vec::new(),
            };
            writer.answer(&finding);
            Trial { part, cues: unit.cues, short: finding.short, reply: writer.finish().text }
        })
    });
    units.collect()
}

struct Writer<'a> {
    evidence: &'a mut Vec<Evidence>,
    sources: Sources<'a>,
    blocks: Vec<BodyBlock>,
    citations: Vec<Citation>,
}

impl Writer<'_> {
    fn finish(self) -> Body {
        Body::new(self.blocks, self.citations)
    }

    fn note(&mut self, text: &str) {
        self.blocks.push(BodyBlock::Note { spans: vec![Span::plain(text)] });
    }

    fn answer(&mut self, finding: &Finding) {
        let at = self.blocks.len();
        let cited = self.quote(finding, true);
        if let Some(short) = &finding.short {
            self.blocks.insert(at, short_block(short, finding.working.as_deref(), cited));
        }
    }

    /// The result of what the question wants done with the cells that answer its parts.
    fn calculation(
        &mut self,
        question: &Question,
        first: &Shortlist,
        found: &[Option<Finding>],
    ) -> Option<String> {
        let cells: Vec<Cell> =
            found.iter().map(|it| it.as_ref()?.cell().cloned()).collect::<Option<_>>()?;
        let labels = cells.iter().flat_map(|cell| [cell.label(), cell.header()]).join("\n");
        let is_one_question = question.questions().len() == 1;
        let done = Operation::asked(&first.sought, &labels, false)
            .filter(|_| is_one_question)?
            .apply(&cells)?;
        let cited = cells.iter().map(|cell| self.cite(&cell.row_excerpt())).collect();
        self.blocks.push(short_block(&done.result, Some(&done.working), cited));
        Some(done.result)
    }

    /// Adds a finding's quote, with its answer in bold if it is `put_forward`. Gives the citations
    /// of that answer.
    fn quote(&mut self, finding: &Finding, put_forward: bool) -> Vec<Span> {
        let unit = &finding.unit;
        match &finding.quote {
            Quote::Words(pieces) => {
                let answer = unit.answer.clone().filter(|_| put_forward && finding.short.is_some());
                self.words(pieces, answer.map(|range| Excerpt::new(&unit.passage, range)).as_ref())
            }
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
                let keys = unit.row.as_ref().map_or(&[][..], |row| &row.keys);
                self.table(cells, if put_forward { answering } else { &[] }, keys)
            }
        }
    }

    fn words(&mut self, pieces: &[Excerpt], answer: Option<&Excerpt>) -> Vec<Span> {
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
            let is_here =
                |answer: &&Excerpt| answer.passage == *passage && overlap(&answer.range, range);
            let bold = answer.filter(is_here).map_or(range.end..range.end, |it| {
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
    fn table(&mut self, cells: &[Cell], answering: &[usize], keys: &[usize]) -> Vec<Span> {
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

//! A reply as statements: sentences and cells, each with what the lines around it make it about.

use std::ops::Range;

use itertools::Itertools;

use super::Cited;
use super::mention::{Sentence, Wording};
use super::working::{Working, workings};
use crate::answer::markdown::{Line, LineKind};
use crate::text::quantity::UnitNote;
use crate::text::{Analyzer, Language};

/// A longer sentence is read in pieces, which bounds the work on each.
const LONGEST_BYTES: usize = 2_000;

/// A sentence of a reply, or a cell of a table in it.
pub struct Statement {
    pub claim: usize,
    /// Where it starts in its line.
    pub start: usize,
    pub text: String,
    pub sentence: Sentence,
    /// Whether it cites nothing itself, and has sentences after it.
    pub is_introduction: bool,
    pub workings: Vec<Working>,
    /// The words of the question, and of the heading or lead-in that it stands under.
    pub frame: Wording,
    /// The one year that the reply last spoke of.
    pub current_year: Option<u32>,
    /// The scales that the reply has given for numbers without one.
    pub powers: Vec<i32>,
}

/// The statements of a reply's claims, in order.
pub fn read(
    lines: &[Line],
    claims: &[Cited],
    question: &Sentence,
    language: Language,
    analyzer: &mut Analyzer,
) -> Vec<Statement> {
    let mut all = Vec::new();
    let (mut lead_in, mut headers) = (Wording::default(), Vec::new());
    let mut current_year = question.years().into_iter().exactly_one().ok();
    let mut powers: Vec<i32> = Vec::new();
    for (claim, Cited { line, range, is_marked, .. }) in claims.iter().enumerate() {
        let line = &lines[*line];
        let is_row = matches!(line.kind, LineKind::Row { .. });
        let parts = if is_row { line.cell_ranges() } else { pieces(&line.text, range.clone()) };
        let read =
            parts.iter().map(|part| Sentence::read(&line.text[part.clone()], language, analyzer));
        let read = read.collect_vec();
        if line.kind == (LineKind::Row { header: true }) {
            headers.clone_from(&read);
        }
        let label = read.first().filter(|_| is_row).cloned();
        for (column, (part, mut sentence)) in parts.into_iter().zip(read).enumerate() {
            let text = line.text[part.clone()].to_owned();
            powers.extend(UnitNote::find(&text).into_iter().flat_map(|note| note.scales));
            powers = powers.into_iter().unique().collect();
            let headed = label.iter().chain(headers.get(column)).filter(|_| is_row && column > 0);
            headed.for_each(|header| put_under(&mut sentence, header));
            let years = sentence.years();
            if !years.is_empty() {
                current_year = years.into_iter().exactly_one().ok();
            }
            let mut frame = question.words.clone();
            frame.extend(&lead_in);
            if line.kind == LineKind::Heading || text.trim_end().ends_with(':') {
                lead_in.clone_from(&sentence.words);
            }
            let (workings, powers) = (workings(&sentence), powers.clone());
            all.push(Statement {
                claim,
                start: part.start,
                text,
                sentence,
                is_introduction: !is_marked && claim + 1 < claims.len(),
                workings,
                frame,
                current_year,
                powers,
            });
        }
    }
    all
}

/// Makes a cell's amounts those of its row's label or its column's header.
fn put_under(cell: &mut Sentence, header: &Sentence) {
    cell.words.extend(&header.words);
    for mention in &mut cell.mentions {
        mention.near.extend(&header.words);
        if mention.years.is_empty() {
            mention.years = header.years();
        }
    }
    // Its words, but not its numbers, which are checked where they stand.
    cell.lexemes.extend(header.lexemes.iter().filter(|word| !word.senses.is_empty()).cloned());
}

fn pieces(text: &str, mut rest: Range<usize>) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    while rest.len() > LONGEST_BYTES {
        let limit = text.floor_char_boundary(rest.start + LONGEST_BYTES);
        let end = text[rest.start..limit].rfind(", ").map_or(limit, |at| rest.start + at + 1);
        pieces.push(std::mem::replace(&mut rest.start, end)..end);
    }
    pieces.push(rest);
    pieces
}

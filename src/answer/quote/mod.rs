//! Answers without a model, by quoting the sentences and rows that fit the question best.

mod choose;
mod sought;

use std::ops::Range;

use itertools::Itertools;

use self::choose::{Excerpt, Shortlist};
use super::{Body, BodyBlock, Citation, Locate, Span};
use crate::document::CELL_SEPARATOR;
use crate::graph::Modality;
use crate::index::Embeddings;
use crate::select::{Evidence, Selection};

/// The best quotes, each cited. Whatever `already_said` holds is passed over. `encode` gives the
/// vectors of a few texts, if there is an encoder.
pub async fn quote(
    question: &str,
    selection: &Selection,
    already_said: &str,
    encode: impl AsyncFnOnce(&[String]) -> Option<Embeddings>,
    locate: Locate<'_>,
) -> Body {
    let evidence = &selection.evidence;
    if selection.overview {
        return cited(evidence, &choose::summaries(evidence, already_said), locate);
    }
    let mut shortlist = Shortlist::new(question, selection, already_said);
    // Without a cosine, the encoder is missing or does not know the language.
    if evidence.iter().any(|passage| passage.why.scores.cosine.is_some()) {
        let texts = shortlist.texts().chain([question.to_owned()]).collect_vec();
        let cosines = encode(&texts).await.and_then(|vectors| {
            let cosine = |text: &String| Some(vectors.get(text)?.cosine(vectors.get(question)?));
            texts.iter().map(cosine).collect::<Option<Vec<_>>>()
        });
        shortlist.weigh(&cosines.unwrap_or_default());
    }
    cited(evidence, &shortlist.best(), locate)
}

fn cited(evidence: &[Evidence], excerpts: &[Excerpt], locate: Locate) -> Body {
    let (mut blocks, mut citations) = (Vec::new(), Vec::new());
    for at in excerpts.iter().map(|excerpt| excerpt.passage).unique() {
        let passage = &evidence[at];
        let mut cite = |range: &Range<usize>| {
            citations.push(Citation::new(evidence, at, range.clone(), locate));
            Span::Citation { index: citations.len() - 1 }
        };
        let own = excerpts.iter().filter(|excerpt| excerpt.passage == at);
        let (rows, prose): (Vec<_>, Vec<_>) = (own.sorted_by_key(|excerpt| excerpt.range.start))
            .partition(|excerpt| is_row(passage, excerpt.range.start));
        for excerpt in prose.into_iter().cloned().coalesce(|a, b| joined(passage, a, b)) {
            let spans = vec![Span::plain(excerpt.shown(passage)), cite(&excerpt.range)];
            blocks.push(BodyBlock::Quote { spans });
        }
        let rows = rows.iter().map(|row| (&passage.text[row.range.clone()], cite(&row.range)));
        blocks.extend(table(passage, rows.collect()));
    }
    Body::new(blocks, citations)
}

fn is_row(passage: &Evidence, start: usize) -> bool {
    passage.modality == Modality::Table && start >= passage.lead as usize
}

/// Two excerpts as one, if only space lies between them.
fn joined(passage: &Evidence, a: Excerpt, b: Excerpt) -> Result<Excerpt, (Excerpt, Excerpt)> {
    match passage.text.get(a.range.end..b.range.start).is_none_or(|gap| gap.trim().is_empty()) {
        true => Ok(Excerpt { range: a.range.start..b.range.end, cut: [a.cut[0], b.cut[1]], ..a }),
        false => Err((a, b)),
    }
}

/// Rows under their header. A row's text leaves out its empty cells, so they are set as a table
/// only if each is full, and no number can slip into another column.
fn table(passage: &Evidence, rows: Vec<(&str, Span)>) -> Option<BodyBlock> {
    let (lead, body) = passage.text.split_at(passage.lead as usize);
    let width = |line: &str| line.split(CELL_SEPARATOR).count();
    let columns = body.lines().map(width).max().filter(|_| !rows.is_empty())?;
    let header = lead.lines().filter(|line| width(line) > 1).collect_vec();
    // A header's first cell is often the empty one.
    let is_aligned = header.iter().all(|line| (columns - 1..=columns).contains(&width(line)))
        && rows.iter().all(|(row, _)| width(row) == columns);
    if !is_aligned || columns == 1 {
        let mut above = header.iter().map(|line| format!("{line}\n")).join("");
        let spans = rows.into_iter().flat_map(|(row, citation)| {
            [Span::plain(std::mem::replace(&mut above, "\n".to_owned()) + row), citation]
        });
        return Some(BodyBlock::Quote { spans: spans.collect() });
    }

    let cells = |line: &str| {
        let filled = line.split(CELL_SEPARATOR).map(|cell| vec![Span::plain(cell)]);
        std::iter::repeat_n(Vec::new(), columns - width(line)).chain(filled).collect_vec()
    };
    let blank = header.is_empty().then(|| vec![Vec::new(); columns]);
    let cited = rows.into_iter().map(|(row, citation)| {
        let mut row = cells(row);
        row[columns - 1].push(citation);
        row
    });
    let rows = blank.into_iter().chain(header.into_iter().map(cells)).chain(cited);
    Some(BodyBlock::Table { rows: rows.collect() })
}

#[cfg(test)]
mod tests;

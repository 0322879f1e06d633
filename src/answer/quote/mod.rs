//! Answers without a model, by quoting the sentences and rows that fit the question best.

mod choose;
mod sought;

use std::ops::Range;

use itertools::Itertools;

use self::choose::{Excerpt, Shortlist};
use super::{Body, BodyBlock, Citation, Locate, Span, TableQuote};
use crate::document::shared_opening;
use crate::index::Embeddings;
use crate::score::Question;
use crate::select::{Evidence, Selection};
use crate::solve::Ranked;

/// The best quotes, each cited. Whatever `already_said` holds is passed over. `encode` gives the
/// vectors of a few texts, if there is an encoder.
pub async fn quote(
    question: &Question,
    selection: &Selection,
    already_said: &str,
    encode: impl AsyncFn(&[String]) -> Option<Embeddings>,
    locate: Locate<'_>,
) -> Body {
    let evidence = &selection.evidence;
    // "What is on page 3?" has no word to look for, and its 3 is not what is asked about.
    let is_named = |passage: &Evidence| passage.why.scores.signals.named > 0.5;
    let only_names = !question.places.is_empty() && question.subject().next().is_none();
    if selection.overview || (only_names && evidence.iter().any(is_named)) {
        let meant = evidence.iter().enumerate().filter(|it| selection.overview || is_named(it.1));
        return cited(evidence, &choose::summaries(meant, already_said), locate);
    }
    let mut excerpts = Vec::new();
    for mut shortlist in Shortlist::all(question, selection, already_said) {
        // Without a cosine, the encoder is missing or does not know the language.
        if evidence.iter().any(|passage| passage.why.scores.cosine.is_some()) {
            let texts = shortlist.texts().chain([question.text.clone()]).collect_vec();
            let cosines = encode(&texts).await.and_then(|vectors| {
                let cosine =
                    |text: &String| Some(vectors.get(text)?.cosine(vectors.get(&question.text)?));
                texts.iter().map(cosine).collect::<Option<Vec<_>>>()
            });
            shortlist.weigh(&cosines.unwrap_or_default());
        }
        excerpts.extend(shortlist.best());
    }
    cited(evidence, &excerpts, locate)
}

fn cited(evidence: &[Evidence], excerpts: &[Excerpt], locate: Locate) -> Body {
    let (mut blocks, mut citations) = (Vec::new(), Vec::new());
    for at in excerpts.iter().map(|excerpt| excerpt.passage).unique() {
        let passage = &evidence[at];
        let mut cite = |range: &Range<usize>| {
            let citation = Citation::new(evidence, at, range.clone(), locate);
            citations.push(citation.clone());
            (citation.table, Span::Citation { index: citations.len() - 1 })
        };
        let own = excerpts.iter().filter(|excerpt| excerpt.passage == at);
        let (rows, prose): (Vec<_>, Vec<_>) = (own
            .ordered_by(|a, b| a.range.start.cmp(&b.range.start)))
        .partition(|excerpt| is_row(passage, excerpt.range.start));
        for excerpt in prose.into_iter().cloned().coalesce(|a, b| joined(passage, a, b)) {
            let spans = vec![Span::plain(excerpt.shown(passage)), cite(&excerpt.range).1];
            blocks.push(BodyBlock::Quote { spans });
        }
        blocks.extend(table(rows.iter().map(|row| cite(&row.range))));
    }
    Body::new(blocks, citations)
}

fn is_row(passage: &Evidence, start: usize) -> bool {
    passage.table.is_some() && start >= passage.lead as usize
}

/// Two excerpts as one, if only space lies between them.
fn joined(passage: &Evidence, a: Excerpt, b: Excerpt) -> Result<Excerpt, (Excerpt, Excerpt)> {
    match passage.text.get(a.range.end..b.range.start).is_none_or(|gap| gap.trim().is_empty()) {
        true => Ok(Excerpt { range: a.range.start..b.range.end, cut: [a.cut[0], b.cut[1]], ..a }),
        false => Err((a, b)),
    }
}

/// Rows of one table under its header, each with its citation after its last filled cell.
fn table(quotes: impl Iterator<Item = (Option<TableQuote>, Span)>) -> Option<BodyBlock> {
    let spans = |cells: &[String]| {
        let cell = |text: &String| (!text.is_empty()).then(|| Span::plain(text));
        cells.iter().map(|text| Vec::from_iter(cell(text))).collect_vec()
    };
    let quotes = quotes.filter_map(|(quote, citation)| Some((quote?, citation))).collect_vec();
    let (first, _) = quotes.first()?;
    let mut rows = vec![spans(&first.columns)];
    for (quote, citation) in &quotes {
        rows.extend(quote.rows.iter().map(|cells| spans(cells)));
        rows.last_mut()?.iter_mut().rfind(|cell| !cell.is_empty())?.push(citation.clone());
    }
    let headers = first.columns.iter().skip(1).map(String::as_str).collect_vec();
    let spanning = Some(shared_opening(&headers).to_owned()).filter(|phrase| !phrase.is_empty());
    Some(BodyBlock::Table { rows, caption: first.caption(), unit: first.unit.clone(), spanning })
}

#[cfg(test)]
mod tests;

//! A question that is put to each document in turn, and answered by setting their answers side by side.

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::run::{Audience, Run};
use super::{Answer, Config, Event, Host, Http, Question};
use crate::answer::{Body, BodyBlock, Citation, Span, Subject};
use crate::diagnostic::Result;
use crate::engine::Library;
use crate::engine::grid::{Cell, EachRow, Status};
use crate::index::DocumentId;
use crate::score::{self, Each, Extreme, Identity, Source, asks_for_overview};
use crate::select::{Evidence, Selection};
use crate::text::fold;

/// What one document says to a question, which may be worded for many: "Who audits each company?"
/// Nothing of any other document is read, and a model is told to be brief.
///
/// # Errors
/// As [`ask`](super::ask).
pub async fn ask_one(
    library: &Library,
    document: &DocumentId,
    text: &str,
    config: &Config,
    host: &impl Host,
    http: &impl Http,
) -> Result<Answer> {
    let documents = Some(vec![document.clone()]);
    let read = score::Question::read(text, library.language_for(text, None, documents.as_deref()));
    // A market study is asked "which company sells most?" about the companies in it.
    let is_issued = library.profile(document).is_some_and(|it| it.organisation.is_some());
    let each = read.each().filter(|each| is_issued || !each.means_issuers);
    let text = each.map_or(read.text, |each| each.of_one);
    let question = Question { text, documents, ..Question::default() };
    Run::open(library, &question, config, host, Audience::Cell).await?.answer(http).await
}

/// One document's share of the answer.
struct Share {
    row: EachRow,
    /// What its cell cites, and the passage that has it.
    cited: Option<(Citation, Evidence)>,
}

/// A question that takes the documents one by one.
pub(super) struct Round {
    /// Its words, with what a follow-up leaves unsaid.
    asked: score::Question,
    each: Each,
    /// The documents that it means.
    sources: Vec<Source>,
}

/// The round that a question asks for, if it does.
pub(super) fn meant(library: &Library, question: &Question, subject: &Subject) -> Option<Round> {
    let asked = subject.of_each()?;
    let each = asked.each()?;
    // A summary has an entry for each document as it is.
    if asks_for_overview(&subject.search, &[]) {
        return None;
    }
    // After an answer from one document, "these" are things in it.
    let last = question.earlier.last();
    let points_within = each.only_points && last.is_some_and(|last| last.documents.len() == 1);
    let mut sources = library.sources(question.documents.as_deref());
    sources.retain(|source| {
        let identity = Identity::of(source);
        each.qualifiers.iter().all(|word| identity.has(word))
    });
    let issued = sources.iter().filter(|source| source.profile.organisation.is_some()).count();
    let fits = !each.means_issuers || 2 * issued >= sources.len();
    sources.sort_by_cached_key(|it| (it.profile.title.as_deref().map(fold), fold(&it.name)));
    (sources.len() > 1 && fits && !points_within && question.focus.is_none()).then_some(Round {
        asked,
        each,
        sources,
    })
}

impl<P: Host> Run<'_, P> {
    /// Each document's answer is found on the device. A model then reads what those rest on, in one
    /// call however many documents there are.
    pub(super) async fn each(mut self, round: Round, http: &impl Http) -> Result<Answer> {
        let Round { asked, each, sources } = round;
        let Inquiry { config, host, .. } = self.inquiry;
        let on_device = Config { provider: None, ..config.clone() };
        let mut shares = Vec::new();
        for Source { id, name, profile, .. } in &sources {
            self.progress.report(Event::Reading { done: shares.len(), total: sources.len() });
            let (text, documents) = (each.of_one.clone(), Some(vec![id.clone()]));
            let question = Question { text, documents, ..Question::default() };
            let run = Run::open(self.library, &question, &on_device, host, Audience::Row).await?;
            let answer = run.quoted().await;
            self.inquiry.lacked_reader.update(|lacked| lacked || answer.lacked_reader);
            let (document, file, title) = (id.clone(), name.clone(), profile.title.clone());
            let row = EachRow { document, file, title, cell: Cell::of(&answer) };
            shares.push(Share { row, cited: cited(answer) });
            if config.provider.is_none() {
                let (body, selection) = set_out(&shares, None);
                self.progress.report(Event::Evidence { pass: 1, selection });
                self.progress.report(Event::Draft { body });
            }
        }
        rank(&mut shares, each.extreme);
        let (body, selection) = set_out(&shares, each.extreme);
        self.progress.report(Event::Evidence { pass: 1, selection: selection.clone() });
        self.subject.search = asked;
        let rows = shares.into_iter().map(|share| share.row).collect_vec();
        let answer = match &config.provider {
            _ if selection.evidence.is_empty() => self.abstain(selection),
            Some(provider) => self.written_from(selection, provider, None, http).await?,
            None => {
                let short_answer = verdict(&rows, each.extreme)
                    .map(|best| format!("{}: {}", best.file, best.cell.text));
                let sure = rows.iter().all(|row| row.cell.status != Status::Unsure)
                    && (each.extreme.is_none() || short_answer.is_some());
                Answer { sure, short_answer, ..self.finish(body, selection) }
            }
        };
        Ok(Answer { each: Some(rows), ..answer })
    }
}

fn cited(mut answer: Answer) -> Option<(Citation, Evidence)> {
    let citation =
        answer.body.citations.get(answer.gist.map_or(Some(0), |gist| gist.citation)?)?.clone();
    let passage = std::mem::take(answer.selection.evidence.get_mut(citation.number - 1)?);
    Some((citation, passage))
}

/// Puts what is sought first: the sure answers, and among those the extreme.
fn rank(shares: &mut [Share], extreme: Option<Extreme>) {
    let key = |share: &Share| {
        let Cell { status, value, .. } = share.row.cell;
        let signed = value
            .zip(extreme)
            .map(|(value, end)| if end == Extreme::Least { value } else { -value });
        (status, signed.unwrap_or(f64::INFINITY))
    };
    shares.sort_by(|a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
}

/// The first of some ranked rows, if every one has a sure figure in the same unit and it has no equal.
fn verdict<'a>(
    rows: impl IntoIterator<Item = &'a EachRow>,
    extreme: Option<Extreme>,
) -> Option<&'a EachRow> {
    let rows = rows.into_iter().collect_vec();
    let cells = || rows.iter().map(|row| &row.cell);
    // Beside "$5 million", a bare "$900" has more likely lost its table's scale.
    let has_scale = |cell: &Cell| cell.text.contains(char::is_alphabetic);
    let compares = cells().filter(|cell| cell.unit.is_some()).map(has_scale).all_equal()
        && cells().all(|cell| cell.status == Status::Sure && cell.value.is_some())
        && cells().filter_map(|cell| cell.unit.as_ref()).all_equal();
    let [best, next, ..] = rows[..] else { return None };
    extreme.and((compares && best.cell.value != next.cell.value).then_some(best))
}

/// A row for each document, under the verdict if one is sought.
fn set_out(shares: &[Share], extreme: Option<Extreme>) -> (Body, Selection) {
    let (mut citations, mut evidence) = (Vec::new(), Vec::new());
    let mut rows = vec![["Document", "Answer"].map(|header| vec![Span::plain(header)]).to_vec()];
    for Share { row: EachRow { file, cell, .. }, cited } in shares {
        let mut spans = match cell.status {
            Status::Sure => vec![Span::plain(&cell.text)],
            Status::Unsure => vec![Span::emphasised("Not sure: "), Span::plain(&cell.text)],
            Status::NotFound => vec![Span::emphasised("Not found")],
        };
        if let Some((citation, passage)) = cited.clone() {
            spans.push(Span::Citation { index: citations.len() });
            evidence.push(passage);
            citations.push(Citation { number: evidence.len(), ..citation });
        }
        rows.push(vec![vec![Span::plain(file)], spans]);
    }
    let opening = match verdict(shares.iter().map(|share| &share.row), extreme) {
        Some(_) => {
            let name = [rows[1][0][0].clone(), Span::plain(": ")];
            Some(BodyBlock::Short { spans: name.into_iter().chain(rows[1][1].clone()).collect() })
        }
        None => extreme.map(|_| {
            let doubt = "Ranked by the figures that were found. They do not settle it, so check their sources.";
            BodyBlock::Note { spans: vec![Span::plain(doubt)] }
        }),
    };
    let table = BodyBlock::Table { rows, caption: None, unit: None, spanning: None };
    let body = Body::new(opening.into_iter().chain([table]).collect(), citations);
    (body, Selection { evidence, saturation: 1.0, ..Selection::default() })
}

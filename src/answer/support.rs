//! Judges, without a model, whether the evidence bears on the question at all.

use itertools::Itertools;

use super::{Body, BodyBlock, Span};
use crate::select::Selection;
use crate::text::Language;

/// Whether the evidence is worth quoting.
pub fn seems_answerable(selection: &Selection) -> bool {
    let best = |measure: fn(&crate::select::Evidence) -> f32| {
        selection.evidence.iter().map(measure).fold(0.0, f32::max)
    };
    let coverage = best(|passage| passage.why.scores.coverage);
    let cosine = best(|passage| passage.why.scores.cosine.unwrap_or(0.0));
    // A page or picture that was asked about may answer in none of the question's words.
    let is_pointed_at = best(|passage| {
        let signals = passage.why.scores.signals;
        signals.named.max(signals.figure)
    }) > 0.5;
    let is_related = selection.overview || is_pointed_at || coverage >= 0.2 || cosine >= 0.4;
    !selection.evidence.is_empty() && is_related && never_mentioned(selection).next().is_none()
}

/// The names and years of the question that the documents lack. What they say instead would be
/// about something else.
fn never_mentioned(selection: &Selection) -> impl Iterator<Item = &str> {
    let is_all_read = selection.unread_pages == 0;
    let lacking =
        selection.words.iter().filter(move |word| is_all_read && word.is_exact && !word.found);
    lacking.map(|word| word.text.as_str())
}

/// Says that no answer was found, in the language of the question, and why if the search shows it.
pub fn no_answer(question: &str, searched: Option<&Selection>) -> Body {
    let has = |script: std::ops::RangeInclusive<char>| question.contains(|c| script.contains(&c));
    let sentence = match Language::detect(question) {
        Language::German => "In den ausgewählten Dokumenten wurde dazu keine Antwort gefunden.",
        Language::French => "Aucune réponse n’a été trouvée dans les documents sélectionnés.",
        Language::Spanish => "No se encontró una respuesta en los documentos seleccionados.",
        Language::Italian => "Nei documenti selezionati non è stata trovata una risposta.",
        Language::Portuguese => "Não foi encontrada uma resposta nos documentos selecionados.",
        Language::Dutch => "In de geselecteerde documenten is hierop geen antwoord gevonden.",
        Language::Swedish => "Inget svar hittades i de valda dokumenten.",
        Language::Polish => "W wybranych dokumentach nie znaleziono odpowiedzi.",
        Language::Russian => "В выбранных документах ответ не найден.",
        Language::Other if has('\u{3041}'..='\u{30FF}') => {
            "選択した文書には答えが見つかりませんでした。"
        }
        Language::Other if has('\u{AC00}'..='\u{D7AF}') => "선택한 문서에서 답을 찾지 못했습니다.",
        Language::Other if has('\u{4E00}'..='\u{9FFF}') => "在所选文档中没有找到答案。",
        Language::English | Language::Other => {
            "No answer to this was found in the selected documents."
        }
    };
    let mut spans = vec![Span::plain(sentence)];
    let lacking =
        searched.into_iter().flat_map(never_mentioned).map(|word| format!("“{word}”")).join(" or ");
    if !lacking.is_empty() && Language::detect(question) == Language::English {
        spans.push(Span::plain(format!(" Their text never mentions {lacking}.")));
    }
    Body::new(vec![BodyBlock::Paragraph { spans }], Vec::new())
}

//! The few sentences that are ours, in the language of the question.

use itertools::Itertools;

use super::support::never_mentioned;
use super::{Body, BodyBlock, Span};
use crate::score::{Question, SoughtWord};
use crate::select::Selection;
use crate::text::Language;

/// A sentence of ours.
#[derive(Debug, Clone, Copy)]
pub enum Notice {
    NoAnswer,
    /// What follows may not answer.
    Closest,
    /// The reply to thanks.
    Welcome,
}

impl Notice {
    /// The sentence in the language of a question.
    pub fn say(self, question: &Question) -> &'static str {
        let has = |script: std::ops::RangeInclusive<char>| {
            question.text.contains(|c| script.contains(&c))
        };
        let all = match question.language {
            Language::German => [
                "In den ausgewählten Dokumenten wurde dazu keine Antwort gefunden.",
                "Unsicher. Am nächsten kommt:",
                "Gern geschehen.",
            ],
            Language::French => [
                "Aucune réponse n’a été trouvée dans les documents sélectionnés.",
                "Incertain. Le plus proche :",
                "Je vous en prie.",
            ],
            Language::Spanish => [
                "No se encontró una respuesta en los documentos seleccionados.",
                "Sin certeza. Lo más cercano:",
                "De nada.",
            ],
            Language::Italian => [
                "Nei documenti selezionati non è stata trovata una risposta.",
                "Incerto. Il più vicino:",
                "Prego.",
            ],
            Language::Portuguese => [
                "Não foi encontrada uma resposta nos documentos selecionados.",
                "Sem certeza. O mais próximo:",
                "De nada.",
            ],
            Language::Dutch => [
                "In de geselecteerde documenten is hierop geen antwoord gevonden.",
                "Onzeker. Het dichtst bij:",
                "Graag gedaan.",
            ],
            Language::Swedish => [
                "Inget svar hittades i de valda dokumenten.",
                "Osäkert. Närmast kommer:",
                "Varsågod.",
            ],
            Language::Polish => [
                "W wybranych dokumentach nie znaleziono odpowiedzi.",
                "Brak pewności. Najbliższe:",
                "Proszę bardzo.",
            ],
            Language::Russian => [
                "В выбранных документах ответ не найден.",
                "Нет уверенности. Ближе всего:",
                "Пожалуйста.",
            ],
            Language::Other if has('\u{3041}'..='\u{30FF}') => [
                "選択した文書には答えが見つかりませんでした。",
                "不確か。近い箇所：",
                "どういたしまして。",
            ],
            Language::Other if has('\u{AC00}'..='\u{D7AF}') => {
                ["선택한 문서에서 답을 찾지 못했습니다.", "불확실. 가장 가까운 부분:", "천만에요."]
            }
            Language::Other if has('\u{4E00}'..='\u{9FFF}') => {
                ["在所选文档中没有找到答案。", "不确定。最接近的：", "不客气。"]
            }
            Language::English | Language::Other => [
                "No answer to this was found in the selected documents.",
                "Not sure. Closest passages:",
                "You’re welcome.",
            ],
        };
        all[self as usize]
    }

    /// A reply of this sentence alone.
    pub fn body(self, question: &Question) -> Body {
        Body::new(
            vec![BodyBlock::Paragraph { spans: vec![Span::plain(self.say(question))] }],
            Vec::new(),
        )
    }
}

/// Says that no answer was found, in the language of the question, and why if the search shows it.
pub fn no_answer(question: &Question, searched: Option<&Selection>) -> Body {
    let mut spans = vec![Span::plain(Notice::NoAnswer.say(question))];
    let lacking =
        searched.into_iter().flat_map(never_mentioned).map(|word| format!("“{word}”")).join(" or ");
    if !lacking.is_empty() && question.language == Language::English {
        spans.push(Span::plain(format!(" Their text never mentions {lacking}.")));
    }
    Body::new(vec![BodyBlock::Paragraph { spans }], Vec::new())
}

/// Each word of the question that the documents lack, with the one that was searched in its place.
pub fn corrections(words: &[SoughtWord]) -> impl Iterator<Item = (&str, &str)> {
    words.iter().filter_map(|word| Some((word.typed.as_deref()?, word.text.as_str())))
}

/// The reply, after a sentence for each word that another was taken for. It is not about what was
/// typed, and must not seem to be.
pub fn with_corrections(body: Body, question: &Question, selection: &Selection) -> Body {
    let sentence = |(typed, searched)| match question.language {
        Language::German => format!("„{typed}“ kommt nicht vor; gesucht wurde „{searched}“."),
        Language::French => {
            format!("« {typed} » est introuvable ; la recherche porte sur « {searched} ».")
        }
        Language::Spanish => format!("«{typed}» no aparece; se buscó «{searched}»."),
        Language::Italian => format!("«{typed}» non compare; è stato cercato «{searched}»."),
        Language::Portuguese => format!("“{typed}” não aparece; foi procurado “{searched}”."),
        Language::Dutch => format!("“{typed}” komt niet voor; er is gezocht op “{searched}”."),
        Language::Swedish => format!("”{typed}” förekommer inte; sökningen gäller ”{searched}”."),
        Language::Polish => format!("„{typed}” nie występuje; wyszukano „{searched}”."),
        Language::Russian => format!("«{typed}» не найдено; вместо этого искали «{searched}»."),
        Language::English | Language::Other => {
            format!("No “{typed}” found; searched for “{searched}” instead.")
        }
    };
    let notice = corrections(&selection.words).map(sentence).join(" ");
    if notice.is_empty() {
        return body;
    }
    let notice = BodyBlock::Paragraph { spans: vec![Span::plain(notice)] };
    Body::new([notice].into_iter().chain(body.blocks).collect(), body.citations)
}

//! Our own few sentences, in each language.

use crate::text::Language;

pub struct Phrases {
    pub no_answer: &'static str,
    pub closest: &'static str,
    pub welcome: &'static str,
    /// Of the words `{1}`.
    pub never_mentions: &'static str,
    /// `{1}` was typed, and `{2}` searched for.
    pub corrected: &'static str,
    pub quotes: [&'static str; 2],
    /// Between the words that are never mentioned.
    pub or: &'static str,
}

impl Phrases {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English | Language::Other => &Phrases {
                no_answer: "No answer to this was found in the selected documents.",
                closest: "Not sure. Closest passages:",
                welcome: "You’re welcome.",
                never_mentions: "Their text never mentions {1}.",
                corrected: "No {1} found; searched for {2} instead.",
                quotes: ["“", "”"],
                or: " or ",
            },
            Language::German => &Phrases {
                no_answer: "In den ausgewählten Dokumenten wurde dazu keine Antwort gefunden.",
                closest: "Unsicher. Am nächsten kommt:",
                welcome: "Gern geschehen.",
                never_mentions: "Im Text fehlt {1}.",
                corrected: "{1} kommt nicht vor; gesucht wurde {2}.",
                quotes: ["„", "“"],
                or: ", ",
            },
            Language::French => &Phrases {
                no_answer: "Aucune réponse n’a été trouvée dans les documents sélectionnés.",
                closest: "Incertain. Le plus proche :",
                welcome: "Je vous en prie.",
                never_mentions: "Leur texte ne mentionne jamais {1}.",
                corrected: "{1} est introuvable ; la recherche porte sur {2}.",
                quotes: ["« ", " »"],
                or: " ni ",
            },
            Language::Spanish => &Phrases {
                no_answer: "No se encontró una respuesta en los documentos seleccionados.",
                closest: "Sin certeza. Lo más cercano:",
                welcome: "De nada.",
                never_mentions: "Su texto no menciona {1}.",
                corrected: "{1} no aparece; se buscó {2}.",
                quotes: ["«", "»"],
                or: " ni ",
            },
            Language::Italian => &Phrases {
                no_answer: "Nei documenti selezionati non è stata trovata una risposta.",
                closest: "Incerto. Il più vicino:",
                welcome: "Prego.",
                never_mentions: "Il testo non menziona {1}.",
                corrected: "{1} non compare; è stato cercato {2}.",
                quotes: ["«", "»"],
                or: " né ",
            },
            Language::Portuguese => &Phrases {
                no_answer: "Não foi encontrada uma resposta nos documentos selecionados.",
                closest: "Sem certeza. O mais próximo:",
                welcome: "De nada.",
                never_mentions: "O texto não menciona {1}.",
                corrected: "{1} não aparece; foi procurado {2}.",
                quotes: ["“", "”"],
                or: " nem ",
            },
            Language::Dutch => &Phrases {
                no_answer: "In de geselecteerde documenten is hierop geen antwoord gevonden.",
                closest: "Onzeker. Het dichtst bij:",
                welcome: "Graag gedaan.",
                never_mentions: "De tekst noemt nergens {1}.",
                corrected: "{1} komt niet voor; er is gezocht op {2}.",
                quotes: ["“", "”"],
                or: " of ",
            },
            Language::Swedish => &Phrases {
                no_answer: "Inget svar hittades i de valda dokumenten.",
                closest: "Osäkert. Närmast kommer:",
                welcome: "Varsågod.",
                never_mentions: "Texten nämner aldrig {1}.",
                corrected: "{1} förekommer inte; sökningen gäller {2}.",
                quotes: ["”", "”"],
                or: " eller ",
            },
            Language::Polish => &Phrases {
                no_answer: "W wybranych dokumentach nie znaleziono odpowiedzi.",
                closest: "Brak pewności. Najbliższe:",
                welcome: "Proszę bardzo.",
                never_mentions: "W tekście nie występuje {1}.",
                corrected: "{1} nie występuje; wyszukano {2}.",
                quotes: ["„", "”"],
                or: " ani ",
            },
            Language::Vietnamese => &Phrases {
                no_answer: "Không tìm thấy câu trả lời trong các tài liệu đã chọn.",
                closest: "Chưa chắc. Gần nhất:",
                welcome: "Không có gì.",
                never_mentions: "Văn bản không nhắc đến {1}.",
                corrected: "Không thấy {1}; đã tìm {2}.",
                quotes: ["“", "”"],
                or: " hay ",
            },
            Language::Russian => &Phrases {
                no_answer: "В выбранных документах ответ не найден.",
                closest: "Нет уверенности. Ближе всего:",
                welcome: "Пожалуйста.",
                never_mentions: "В тексте не упоминается {1}.",
                corrected: "{1} не найдено; вместо этого искали {2}.",
                quotes: ["«", "»"],
                or: ", ",
            },
            Language::Arabic => &Phrases {
                no_answer: "لم يُعثر على إجابة في المستندات المحددة.",
                closest: "غير مؤكد. أقرب المقاطع:",
                welcome: "على الرحب والسعة.",
                never_mentions: "لا يذكر النص {1}.",
                corrected: "لم يُعثر على {1}؛ جرى البحث عن {2}.",
                quotes: ["«", "»"],
                or: " أو ",
            },
            Language::Hindi => &Phrases {
                no_answer: "चुने गए दस्तावेज़ों में इसका उत्तर नहीं मिला।",
                closest: "पक्का नहीं। निकटतम अंश:",
                welcome: "आपका स्वागत है।",
                never_mentions: "पाठ में {1} का उल्लेख नहीं है।",
                corrected: "{1} नहीं मिला; {2} खोजा गया।",
                quotes: ["“", "”"],
                or: " या ",
            },
            Language::Thai => &Phrases {
                no_answer: "ไม่พบคำตอบในเอกสารที่เลือก",
                closest: "ไม่แน่ใจ ใกล้เคียงที่สุด:",
                welcome: "ยินดี",
                never_mentions: "ข้อความไม่ได้กล่าวถึง {1}",
                corrected: "ไม่พบ {1} จึงค้นหา {2} แทน",
                quotes: ["“", "”"],
                or: " หรือ ",
            },
            Language::Chinese => &Phrases {
                no_answer: "在所选文档中没有找到答案。",
                closest: "不确定。最接近的：",
                welcome: "不客气。",
                never_mentions: "文中未提及{1}。",
                corrected: "未找到{1}，已改为搜索{2}。",
                quotes: ["“", "”"],
                or: "或",
            },
            Language::Japanese => &Phrases {
                no_answer: "選択した文書には答えが見つかりませんでした。",
                closest: "不確か。近い箇所：",
                welcome: "どういたしまして。",
                never_mentions: "本文に{1}の記載はありません。",
                corrected: "{1}が見つからないため、{2}で検索しました。",
                quotes: ["「", "」"],
                or: "や",
            },
            Language::Korean => &Phrases {
                no_answer: "선택한 문서에서 답을 찾지 못했습니다.",
                closest: "불확실. 가장 가까운 부분:",
                welcome: "천만에요.",
                never_mentions: "본문에 {1} 언급이 없습니다.",
                corrected: "{1} 대신 {2}(으)로 검색했습니다.",
                quotes: ["“", "”"],
                or: ", ",
            },
        }
    }

    pub fn quoted(&self, word: &str) -> String {
        self.quotes.join(word)
    }
}

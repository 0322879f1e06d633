//! Questions and documents that are not both in English.

use pollster::block_on;

use super::reader::with_readers;
use super::stage::{Stage, library, quote};
use crate::engine::Library;
use crate::engine::ask::{self, Answer, Config, Needs, Question};
use crate::{DocumentId, Family};

const MILL: &[&str] = &[
    "The mill stands by the river, and it was built in 1790 by the village.",
    "The accounts of the mill are examined each spring by an independent auditor.",
    "The mill employs 14 people, and most of them are from the village.",
];
const HAFEN: &[&str] = &[
    "Der Hafen wurde nach dem Sturm im Jahr 1953 aus Granit neu gebaut.",
    "Die Fähre befördert in jedem Jahr mehr als 37.000 Fahrgäste auf die Insel.",
    "Der Leuchtturm ist seit dem Winter wegen eines Risses in der Treppe geschlossen.",
];

fn asking(text: &str) -> Question {
    Question { text: text.to_owned(), ..Question::default() }
}

fn read(library: &Library, text: &str) -> Answer {
    with_readers(|readers| {
        let stage = Stage::reading(readers);
        block_on(ask::ask(library, &asking(text), &Config::default(), &stage, &stage)).unwrap()
    })
}

#[test]
fn only_another_language_calls_for_the_multilingual_models() {
    let (english, mixed) =
        (library(&[("mill", MILL)]), library(&[("mill", MILL), ("hafen", HAFEN)]));
    for text in ["Who examines the accounts?", "crème brûlée recipe", "MIT license", "¡Gracias!"]
    {
        assert_eq!(Needs::of(&english, &asking(text)), Needs::default(), "{text}");
    }
    let [mill, hafen] = ["mill", "hafen"].map(|name| DocumentId(name.to_owned()));
    let ticked = Question { documents: Some(vec![mill.clone()]), ..asking("Who built the mill?") };
    assert_eq!(Needs::of(&mixed, &ticked), Needs::default());

    let needs = Needs::of(&mixed, &asking("Wann wurde die Mühle gebaut?"));
    assert_eq!((needs.family, needs.crosses_languages), (Family::Multilingual, true));
    assert_eq!((needs.unencoded, needs.awaited), (vec![hafen, mill.clone()], vec![mill]));
}

#[test]
fn the_multilingual_judge_is_sure_only_of_what_answers() {
    let library = library(&[("hafen", HAFEN)]);
    let answer = read(&library, "Wie viele Fahrgäste hat die Fähre im Jahr?");
    assert!(answer.sure && !answer.lacked_reader, "{}", answer.body.text);
    assert_eq!(answer.short_answer.as_deref(), Some("mehr als 37.000"));

    let answer = read(&library, "Wie teuer ist ein Liegeplatz im Hafen?");
    assert!(!answer.sure, "{}", answer.body.text);
    let ours = ["Unsicher.", "In den ausgewählten Dokumenten"];
    assert!(ours.iter().any(|words| answer.body.text.starts_with(words)), "{}", answer.body.text);
}

#[test]
fn an_english_answer_in_a_mixed_library_is_still_pointed_at() {
    let library = library(&[("mill", MILL), ("hafen", HAFEN)]);
    let answer = read(&library, "What stands by the river?");
    assert!(
        answer.short_answer.is_some_and(|short| short.contains("mill")),
        "{}",
        answer.body.text
    );
}

#[test]
fn a_word_of_another_language_is_neither_missed_nor_corrected() {
    let answer = quote(
        &library(&[("mill", MILL)]),
        &asking("¿Cuál es el precio de la harina en el villaje?"),
    );
    assert!(!answer.sure && !answer.body.text.contains('«'), "{}", answer.body.text);
}

#[test]
fn words_are_found_in_every_script() {
    let pages: [[&str; 3]; 5] = [
        ["港は春に浚渫された。", "水車小屋で四百匹のうなぎが数えられた。", "うなぎは何匹ですか"],
        ["港口在春天疏浚。", "志愿者在磨坊数到了四百条鳗鱼。", "有多少条鳗鱼？"],
        ["ท่าเรือถูกขุดลอกในฤดูร้อน", "อาสาสมัครนับปลาไหลได้สี่ร้อยตัวที่โรงสี", "มีปลาไหลกี่ตัว"],
        [
            "تم تعميق الميناء في الربيع.",
            "أحصى المتطوعون الأسماك عند الطاحونة.",
            "كم عدد أسماك طاحونة؟",
        ],
        ["बंदरगाह की खुदाई वसंत में हुई।", "स्वयंसेवकों ने चक्की पर मछलियाँ गिनीं।", "कितनी मछलियों की गिनती हुई?"],
    ];
    for [first, second, text] in pages {
        let answer = quote(&library(&[("survey", &[first, second])]), &asking(text));
        assert_eq!(answer.body.citations.first().map(|cited| cited.page), Some(2), "{text}");
    }
}

#[test]
fn what_a_document_is_about_can_be_asked_in_any_language() {
    for text in [
        "¿De qué trata este documento?",
        "Worum geht es in diesem Dokument?",
        "De quoi parle ce document ?",
        "О чём этот документ?",
        "这个文件讲了什么",
        "この文書は何について書かれていますか",
        "इस दस्तावेज़ का सारांश दें",
    ] {
        assert!(quote(&library(&[("mill", MILL)]), &asking(text)).selection.overview, "{text}");
    }
}

#[test]
fn a_question_of_how_to_gets_all_the_steps() {
    let pages = [
        "Das Sieb wird so gereinigt:\n1. Den Stecker ziehen.\n2. Das Sieb abspülen.\n3. Alles trocknen lassen.",
    ];
    let text =
        quote(&library(&[("kocher", &pages)]), &asking("Wie reinige ich das Sieb?")).body.text;
    assert!(text.contains("Stecker") && text.contains("trocknen"), "{text}");
}

#[test]
fn another_ending_is_searched_for_without_a_word_about_it() {
    let library = library(&[("hafen", &["Die Fahrten kosten im Winter nur die Hälfte."])]);
    let text = quote(&library, &asking("Was kostet die Fahrt im Winter?")).body.text;
    assert!(text.contains("Hälfte") && !text.contains("kostet"), "{text}");
}

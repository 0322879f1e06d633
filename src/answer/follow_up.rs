//! Makes a follow-up stand alone, so that it can be searched for.

use itertools::{Itertools, chain};
use serde::Deserialize;
use tsify::Tsify;

use crate::index::DocumentId;
use crate::score::{Focus, Question, Word};
use crate::text::Language;
use crate::text::Sense::*;

/// A question with more words of its own than this has a subject of its own.
const LEANING_WORDS: usize = 5;
/// How many earlier exchanges a subject may reach back through.
const REACH: usize = 8;
/// How many of them a model is shown.
const RECALLED: usize = 3;

/// An earlier question and its answer.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct Exchange {
    /// The user's words.
    pub question: String,
    /// The plain text of the answer; empty if there was none.
    #[serde(default)]
    pub answer: String,
    /// The documents of its evidence. A model sees the answer again only while all are selected.
    #[serde(default)]
    pub documents: Vec<DocumentId>,
    /// What the user marked for it.
    #[serde(default)]
    pub focus: Option<Focus>,
}

/// What a question is about, given the conversation.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    /// The question as it was typed.
    pub typed: Question,
    /// The same, with what it leaves unsaid filled in.
    pub search: Question,
    /// What a model may be shown of the conversation. After a change of subject that is only the
    /// last question, in case it was no change after all.
    pub recalled: Vec<Exchange>,
    /// Whether it asks for more on the same subject, so that the last answer will not do.
    pub wants_more: bool,
    /// What the user marked for it, or for the question that it leans on.
    pub focus: Option<Focus>,
}

impl Subject {
    /// Reads a question in the light of the exchanges before it, oldest first.
    pub fn of(
        question: &str,
        earlier: &[Exchange],
        documents: Language,
        is_selected: impl Fn(&DocumentId) -> bool,
    ) -> Self {
        let mut recalled = earlier[earlier.len().saturating_sub(REACH)..].to_vec();
        for exchange in recalled.iter_mut().filter(|e| !e.documents.iter().all(&is_selected)) {
            exchange.answer.clear();
        }
        let mut typed = Question::read("", documents);
        let (mut search, mut thread_start, mut wants_more) = (Question::default(), 0, false);
        let texts = recalled.iter().map(|exchange| exchange.question.as_str()).chain([question]);
        for (at, text) in texts.enumerate() {
            // A few words are likelier in the language of the last question than in the documents'.
            typed = Question::read(text, typed.language);
            let last_answer = at.checked_sub(1).map(|last| recalled[last].answer.as_str());
            let is_marked = recalled.get(at).is_some_and(|exchange| exchange.focus.is_some());
            let resolved = last_answer
                .filter(|_| !is_marked)
                .and_then(|answer| resolve(&typed, &search, answer));
            thread_start = if resolved.is_some() { thread_start } else { at };
            wants_more = resolved.as_ref() == Some(&search.text);
            search = match resolved {
                Some(_) if wants_more => search.continued_by(&typed),
                Some(whole) => Question::read(&whole, typed.language),
                None => typed.clone(),
            };
        }
        let focus = recalled.get(thread_start).and_then(|first| first.focus.clone());
        let focus = focus.filter(|focus| is_selected(&focus.document));
        let from = thread_start.min(recalled.len().saturating_sub(1));
        if let Some(last) = recalled.last_mut().filter(|_| thread_start > from) {
            last.answer.clear();
        }
        recalled.drain(..from.max(recalled.len().saturating_sub(RECALLED)));
        Self { typed, search, recalled, wants_more, focus }
    }
}

/// The question made whole, or nothing if it stands alone.
fn resolve(question: &Question, subject: &Question, last_answer: &str) -> Option<String> {
    let singles = question.words.iter().dedup_by(|a, b| a.range.start == b.range.start);
    let opened =
        singles.take_while(|word| word.is(Connective)).last().map_or(0, |last| last.range.end);
    let said = Said::all(question, opened);
    let rest = said.first().map_or("", |first| question.text[first.word.range.start..].trim());
    let own = said.iter().filter(|said| said.is_content).collect_vec();
    if own.is_empty() {
        return Some(subject.text.clone());
    }
    if own.iter().map(|own| own.word.quarters()).sum::<usize>() > 4 * LEANING_WORDS {
        return None;
    }
    if let Some(stepped) = step_years(subject, &said) {
        return Some(stepped);
    }
    if own.iter().all(|own| own.word.is(Dependent) || own.kind == Kind::Year) {
        let years = own.iter().copied().filter(|own| own.kind == Kind::Year).collect_vec();
        let is_base = |word: &Word| word.is(Base) && !word.is(Preposition);
        let compares = said.iter().any(|said| said.word.is(Change) || is_base(said.word));
        let added = own.iter().map(|own| &own.word.text).join(" ");
        return Some(substitute(subject, &added, if compares { &[] } else { &years }, true));
    }
    if let Some(pronoun) = pronoun(&said) {
        let person =
            first_name(last_answer, question.language).filter(|_| pronoun.is(PersonalPronoun));
        return Some(chain!([rest], person.as_deref(), [&*subject.text]).join(" "));
    }
    let qualifies = said[0].word.is(Preposition);
    let is_whole = said.iter().any(|said| said.word.senses.has_any(&[Interrogative, Auxiliary]));
    ((opened > 0 || qualifies) && !is_whole).then(|| substitute(subject, rest, &own, qualifies))
}

/// The subject with its years moved, if all that is said is "and the year before?" or the like.
fn step_years(subject: &Question, said: &[Said]) -> Option<String> {
    let has = |sense| said.iter().any(|said| said.word.is(sense));
    let is_other =
        |said: &Said| said.is_content && !said.word.senses.has_any(&[Year, Earlier, Later]);
    if !has(Year) || has(Earlier) == has(Later) || said.iter().any(is_other) {
        return None;
    }
    let mut stepped = subject.text.clone();
    for (word, year) in subject.words.iter().rev().filter_map(|word| Some((word, word.year()?))) {
        let year = if has(Later) { year + 1 } else { year - 1 };
        stepped.replace_range(word.range.clone(), &year.to_string());
    }
    Some(stepped)
}

/// A year replaces the subject's years, a name its names, and a plain word its plain words, unless
/// it only narrows them: "and for the mill?".
fn substitute(subject: &Question, rest: &str, own: &[&Said], qualifies: bool) -> String {
    let replaced =
        |kind| own.iter().any(|own| own.kind == kind) && !(qualifies && kind == Kind::Plain);
    let mut kept = String::new();
    let mut copied = 0;
    for Said { word, .. } in
        Said::all(subject, 0).into_iter().filter(|old| old.is_content && replaced(old.kind))
    {
        // A word of an unspaced script may be part of one that is to stay.
        if word.range.start >= copied && word.quarters() > 1 {
            kept.push_str(&subject.text[copied..word.range.start]);
            copied = word.range.end;
        }
    }
    kept.push_str(&subject.text[copied..]);
    let kept = kept.trim_end_matches(|c: char| !c.is_alphanumeric());
    kept.split_whitespace().chain(rest.split_whitespace()).dedup().join(" ")
}

/// The first pronoun that has nothing in its own sentence to stand for.
fn pronoun<'a>(said: &[Said<'a>]) -> Option<&'a Word> {
    let refers_back = |&(at, Said { word, .. }): &(usize, &Said)| {
        let (before, next) = (&said[..at], said.get(at + 1));
        let named = before.iter().any(|said| said.is_content && said.kind == Kind::Name);
        let content = before.iter().filter(|said| said.is_content).count();
        let is_pronoun = match (word.is(WeakPronoun), word.is(Determiner)) {
            // "How many are there?" and "the risks that matter".
            (true, false) => next.is_none() && content > 0 && !before[at - 1].word.is(Auxiliary),
            (true, true) => next.is_none() || before.last().is_none_or(|said| !said.is_content),
            _ if word.quarters() == 1 => at == 0 && word.is(Pronoun),
            _ => {
                word.senses.has_any(&[Pronoun, PersonalPronoun])
                    && !(word.is(Acronym) && word.term.is_some())
            }
        };
        let joined =
            before.iter().skip(1).any(|said| said.word.is(Joining) && said.word.is(Connective));
        // "This report" points at the document, not at the conversation.
        let is_file = next.is_some_and(|next| next.word.senses.has_any(&[Document, Container]));
        is_pronoun && !named && !joined && content <= 2 && !is_file
    };
    said.iter().enumerate().find(refers_back).map(|(_, said)| said.word)
}

/// The first two capitalised words that follow each other.
fn first_name(answer: &str, language: Language) -> Option<String> {
    let answer = Question::read(answer, language);
    let is_name = |word: &Word| word.term.is_some() && word.text.starts_with(char::is_uppercase);
    let (first, last) =
        answer.words.iter().tuple_windows().find(|(a, b)| is_name(a) && is_name(b))?;
    Some(answer.text_of(&[first, last]))
}

/// A word, as it bears on whether its question stands alone.
struct Said<'a> {
    word: &'a Word,
    is_content: bool,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Year,
    Number,
    Name,
    Plain,
}

impl<'a> Said<'a> {
    /// The words of a question from this byte on.
    fn all(question: &'a Question, from: usize) -> Vec<Self> {
        let words =
            question.words.iter().filter(|word| word.range.start >= from && !word.range.is_empty());
        let words = words.collect_vec();
        let said = |(at, &word): (usize, &&'a Word)| {
            // In "What does continue do?" the word is what is asked about.
            let is_asked_about = at == 2 && words[0].is(Interrogative) && words[1].is(Auxiliary);
            let is_empty =
                word.is(Pronoun) && !word.is(Acronym) || (word.is(Continuing) && !is_asked_about);
            let may_be_name = (at > 0 || words.len() < 3) && question.language != Language::German;
            let kind = match word.year() {
                Some(_) => Kind::Year,
                None if word.text.contains(char::is_numeric) => Kind::Number,
                None if may_be_name && word.text.starts_with(char::is_uppercase) => Kind::Name,
                None => Kind::Plain,
            };
            Self { word, is_content: word.term.is_some() && !is_empty, kind }
        };
        words.iter().enumerate().map(said).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "What was the revenue of Acme in 2019?";

    fn exchange(question: &str) -> Exchange {
        let documents = vec![DocumentId("a".to_owned())];
        let answer = "Jane Roe said 5.".to_owned();
        Exchange { question: question.to_owned(), answer, documents, focus: None }
    }

    fn subject(questions: &[&str]) -> Subject {
        let (last, earlier) = questions.split_last().unwrap();
        let earlier = earlier.iter().copied().map(exchange).collect_vec();
        Subject::of(last, &earlier, Language::English, |_| true)
    }

    #[track_caller]
    fn assert_search(questions: &[&str], has: &[&str], lacks: &[&str]) {
        let search = subject(questions).search.text;
        assert!(has.iter().all(|word| search.contains(word)), "{search}");
        assert!(!lacks.iter().any(|word| search.contains(word)), "{search}");
    }

    #[test]
    fn a_fragment_replaces_its_like() {
        for fragment in ["and in 2020?", "2020?", "In FY2020?", "And what about 2020"] {
            assert_search(&[FIRST, fragment], &["revenue", "Acme", "2020"], &["2019"]);
        }
        assert_search(&[FIRST, "What about Globex?"], &["revenue", "Globex", "2019"], &["Acme"]);
        assert_search(&[FIRST, "and the profit?"], &["profit", "Acme", "2019"], &["revenue"]);
        assert_search(&[FIRST, "and for the mill?"], &["revenue", "mill", "2019"], &[]);
        assert_search(
            &["Wie hoch war der Umsatz 2019?", "Und 2020?"],
            &["Umsatz", "2020"],
            &["2019"],
        );
        assert_search(&["2019年の売上高は？", "では2020年は？"], &["売上高", "2020"], &["2019"]);
    }

    #[test]
    fn a_year_may_be_asked_for_in_a_whole_sentence_or_by_a_step() {
        for question in ["What was it in 2018?", "and the year before?", "The figure for 2018?"] {
            assert_search(&[FIRST, question], &["revenue", "Acme", "2018"], &["2019"]);
        }
        assert_search(&[FIRST, "What about the following year?"], &["revenue", "2020"], &["2019"]);
        assert_search(&[FIRST, "How does that compare to 2018?"], &["2018", "2019"], &[]);
        assert_search(&[FIRST, "What was the main reason?"], &["reason", "revenue", "2019"], &[]);
    }

    #[test]
    fn more_of_the_same_keeps_the_subject_through_several_turns() {
        for more in ["Tell me more", "why?", "Can you explain that in more detail?", "もっと詳しく"]
        {
            assert_eq!(subject(&[FIRST, more]).search.text, FIRST);
            assert!(subject(&[FIRST, more]).wants_more);
        }
        assert_search(&[FIRST, "and in 2020?", "go on"], &["revenue", "2020"], &["2019"]);
    }

    #[test]
    fn a_pronoun_brings_the_subject_along() {
        assert_search(&[FIRST, "Why did it fall?"], &["fall", "revenue"], &[]);
        assert_search(&["Who chairs the board?", "When was she born?"], &["Jane Roe", "born"], &[]);
    }

    #[test]
    fn a_new_subject_stands_alone() {
        for question in [
            "Who is the auditor?",
            "Dividend policy",
            "What happened in 2021?",
            "What was the total cost?",
            "What is this report about?",
            "How many mills are there?",
            "Where does Globex keep its cash?",
            "List the risks that matter",
            "In which city is the mill?",
            "A summary of the risks",
            "E-mail address of the chair",
            "What does continue do?",
        ] {
            let subject = subject(&[FIRST, "and in 2020?", question]);
            assert_eq!(subject.search.text, question);
            assert_eq!(subject.recalled.iter().map(|e| e.answer.as_str()).collect_vec(), [""]);
        }
    }

    #[test]
    fn an_answer_from_a_document_that_is_no_longer_selected_is_not_repeated() {
        let recalled = |selected| {
            Subject::of("more", &[exchange(FIRST)], Language::English, |_| selected).recalled
        };
        assert_eq!(recalled(true), [exchange(FIRST)]);
        assert_eq!(recalled(false)[0].answer, "");
    }
}

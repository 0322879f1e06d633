//! The ways in which a follow-up may be made to stand alone, so that it can be searched for.

use std::ops::Range;

use itertools::{Itertools, chain};
use serde::Deserialize;
use tsify::Tsify;

use crate::index::DocumentId;
use crate::score::{Focus, Question, Word};
use crate::solve::Ranked;
use crate::text::Language;
use crate::text::Sense::*;

/// A question with more words of its own than this has a subject of its own.
const LEANING_WORDS: usize = 6;
/// How many parts of the last question are tried in its place, or it in theirs.
const MOST_TRIED: usize = 3;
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
    /// The question as it was searched for. Without it, the likeliest reading is assumed.
    #[serde(default)]
    #[tsify(optional)]
    pub searched: Option<String>,
}

/// What a question is about, given the conversation.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    /// The question as it was typed.
    pub typed: Question,
    /// The same, with what it leaves unsaid filled in.
    pub search: Question,
    /// The ways of doing that, the likeliest first, until [`Self::settle`] has chosen.
    pub readings: Vec<Reading>,
    /// What a model may be shown of the conversation. After a change of subject that is only the
    /// last question, in case it was no change after all.
    pub recalled: Vec<Exchange>,
    /// Whether it asks for more on the same subject, so that the last answer will not do.
    pub wants_more: bool,
    /// What the user marked for the question that it leans on.
    pub focus: Option<Focus>,
    /// The last question, as it was searched for.
    last: Question,
}

/// One way of taking a question.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub question: Question,
    /// The words that it has from the question as typed.
    pub new: String,
    /// Those that it keeps of the conversation. A new subject keeps none.
    pub old: String,
}

impl Subject {
    /// Reads a question in the light of the exchanges before it, oldest first. `expected` gives a
    /// question's likeliest language, after one in some language or after none.
    pub fn of(
        question: &str,
        earlier: &[Exchange],
        expected: impl Fn(&str, Option<Language>) -> Language,
        is_selected: impl Fn(&DocumentId) -> bool,
    ) -> Self {
        let mut recalled = earlier[earlier.len().saturating_sub(REACH)..].to_vec();
        for exchange in recalled.iter_mut().filter(|e| !e.documents.iter().all(&is_selected)) {
            // What was searched for may have a name from an answer.
            (exchange.answer, exchange.searched) = Default::default();
        }
        let read = |text: &str, last| Question::read(text, expected(text, last));
        recalled.retain(|exchange| !is_thanks(&read(&exchange.question, None)));
        let (mut last, mut thread_start) = (read("", None), 0);
        for (at, Exchange { question, searched, focus, .. }) in recalled.iter().enumerate() {
            // A few words are likelier in the language of the last question than in the documents'.
            let typed = read(question, Some(last.language));
            let before = at
                .checked_sub(1)
                .filter(|_| focus.is_none())
                .map(|before| (&last, &*recalled[before].answer));
            last = match searched {
                Some(searched) => Question::read(searched, typed.language),
                None => readings(&typed, before).swap_remove(0).question,
            };
            thread_start = if last.text == typed.text && at > 0 { at } else { thread_start };
        }
        let typed = read(question, Some(last.language));
        let readings = readings(&typed, recalled.last().map(|exchange| (&last, &*exchange.answer)));
        let search = readings[0].question.clone();
        let wants_more = !readings[0].old.is_empty() && readings[0].new.is_empty();
        recalled.drain(..thread_start);
        let focus = recalled.first().and_then(|first| first.focus.clone());
        let focus = focus.filter(|focus| is_selected(&focus.document));
        let mut subject = Self { typed, search, readings, recalled, wants_more, focus, last };
        if subject.readings.len() == 1 {
            subject.settle(0);
        }
        subject
    }

    /// Takes it to have one of its [`Self::readings`].
    pub fn settle(&mut self, reading: usize) {
        let Some(Reading { question, old, .. }) = self.readings.drain(..).nth(reading) else {
            return;
        };
        let kept = if old.is_empty() { 1 } else { RECALLED };
        self.recalled.drain(..self.recalled.len().saturating_sub(kept));
        self.recalled.iter_mut().filter(|_| old.is_empty()).for_each(|last| last.answer.clear());
        self.focus.take_if(|_| old.is_empty());
        self.search = question;
    }

    /// Puts the name of the last question's document in place of a pronoun that stands for nothing
    /// else. `owner` gives the words by which a question names one.
    pub fn keep_owner(&mut self, owner: impl Fn(&Question) -> String) {
        let Self { typed, search, last, .. } = self;
        let said = Said::all(typed, 0);
        let Some(pronoun) =
            pronoun(&said).filter(|_| search.text == typed.text && !last.text.is_empty())
        else {
            return;
        };
        let name = owner(last);
        if !name.is_empty() && owner(typed).is_empty() {
            let name = if pronoun.is(Determiner) { name + "'s" } else { name };
            *search = Question::read(
                &in_place_of(typed, std::slice::from_ref(&pronoun.range), &name),
                typed.language,
            );
        }
    }

    /// The question about each document that it may be, in words that stand alone.
    pub fn of_each(&self) -> Option<Question> {
        let Self { typed, search, last, wants_more, .. } = self;
        if typed.each().is_some() {
            return Some(typed.clone());
        }
        let opened = typed.words.iter().take_while(|word| word.is(Connective)).count();
        let rest = typed.words.get(opened).filter(|_| !wants_more)?.range.start;
        let says_they = pronoun(&Said::all(typed, rest)).is_some_and(|it| it.is(PluralPronoun));
        match last.each().filter(|_| says_they) {
            Some(each) => {
                let text = format!("For {}: {}", each.member, &typed.text[rest..]);
                Some(Question::read(&text, typed.language))
            }
            // "And the wages?" goes on with each document, which a question about one by name does not.
            None => typed.names().is_empty().then(|| search.clone()),
        }
    }

    /// Whether it only says thanks.
    pub fn is_thanks(&self) -> bool {
        is_thanks(&self.typed)
    }
}

fn is_thanks(question: &Question) -> bool {
    let is_empty =
        |word: &Word| word.term.is_none() || word.senses.has_any(&[Thanks, Polite, Quantity]);
    question.words.iter().any(|word| word.is(Thanks))
        && question.words.iter().all(|word| is_empty(word) && !word.is(Interrogative))
}

/// The ways of taking a question after one that was searched for and answered so. There is always
/// one, and where there are several the last is the question alone.
fn readings(question: &Question, before: Option<(&Question, &str)>) -> Vec<Reading> {
    let opening = question.words.iter().take_while(|word| word.is(Connective));
    let opened = opening.last().map_or(0, |last| last.range.end);
    let said = Said::all(question, opened);
    let rest = said.first().map_or("", |first| question.text[first.word.range.start..].trim());
    let own = said.iter().filter(|said| said.is_content).collect_vec();
    let new = own.iter().map(|own| &own.word.text).join(" ");
    let reading = |text: &str, old: &str| Reading {
        question: Question::read(text, question.language),
        new: new.clone(),
        old: old.to_owned(),
    };
    let alone = Reading { question: question.clone(), ..reading("", "") };
    let is_long = own.len() > LEANING_WORDS;
    let Some((subject, answer)) = before.filter(|_| !is_long) else { return vec![alone] };

    if own.is_empty() {
        let asks_why = said.iter().any(|said| said.word.is(Reason) && said.word.is(Interrogative));
        return vec![match asks_why && !subject.words.iter().any(|word| word.is(Reason)) {
            true => {
                reading(&format!("{}: {}", rest.trim_end_matches('?'), subject.text), &subject.text)
            }
            false => Reading {
                question: subject.clone().continued_by(question),
                ..reading("", &subject.text)
            },
        }];
    }
    if let Some(stepped) = step_years(subject, &said) {
        return vec![reading(&stepped, &subject.text)];
    }
    let years =
        own.iter().filter(|own| own.kind == Kind::Year).map(|year| &year.word.text).join(" ");
    if own
        .iter()
        .all(|own| own.word.senses.has_any(&[Dependent, Calendar]) || own.kind == Kind::Year)
    {
        let is_base = |word: &Word| word.is(Base) && !word.is(Preposition);
        let compares = said.iter().any(|said| said.word.is(Change) || is_base(said.word));
        let replaces = !compares && !years.is_empty();
        let old = subject.words.iter().filter(|word| replaces && word.year().is_some());
        let old = old.map(|year| year.range.clone()).collect_vec();
        let whole = in_place_of(subject, &old, if replaces { &years } else { &new });
        return vec![reading(&whole, &subject.text)];
    }

    let names = names(subject);
    let is_whole = said.iter().any(|said| said.word.senses.has_any(&[Interrogative, Auxiliary]));
    let qualifies = said[0].word.is(Preposition);
    let joined = || {
        let about =
            Some(subject.text_of(&subject.subject().collect_vec())).filter(|it| !it.is_empty());
        reading(
            &format!(
                "{} ({})?",
                rest.trim_end_matches('?'),
                about.as_ref().unwrap_or(&subject.text)
            ),
            &subject.text,
        )
    };
    let mut all = match pronoun(&said) {
        // "That" stands for all that was said, and "it" for one thing in that.
        Some(pronoun)
            if names.is_empty() || (pronoun.is(Determiner) && pronoun.is(WeakPronoun)) =>
        {
            vec![joined()]
        }
        Some(pronoun) => {
            let person =
                first_name(answer, question.language).filter(|_| pronoun.is(PersonalPronoun));
            let named = person
                .map(|name| (name, String::new()))
                .or_else(|| antecedent(pronoun, subject, &names));
            Vec::from_iter(named.map(|(name, setting)| {
                let before = &question.text[said[0].word.range.start..pronoun.range.start];
                let after = question.text[pronoun.range.end..].trim_end_matches('?');
                reading(&[before, &name, after, &setting, "?"].concat(), &name)
            }))
        }
        None if (opened > 0 || qualifies) && !is_whole => {
            let narrowed = reading(&in_place_of(subject, &[], rest), &subject.text);
            // A name that is typed in small letters looks like any word, but has no article.
            let is_like = |kind: &Kind| {
                (*kind != Kind::Plain || said[0].word.is(Determiner))
                    && own.iter().any(|own| own.kind == *kind)
            };
            let likes_first = names.iter().rev().best_first(|(_, kind)| is_like(kind).into());
            let replaced = likes_first.take(MOST_TRIED).map(|(name, _)| {
                let name = std::slice::from_ref(name);
                reading(
                    &in_place_of(
                        subject,
                        name,
                        &question.text_of(&own.iter().map(|own| own.word).collect_vec()),
                    ),
                    &in_place_of(subject, name, ""),
                )
            });
            match qualifies && own[0].kind == Kind::Plain {
                true => chain!([narrowed], replaced).collect(),
                false => chain!(replaced, [narrowed]).collect(),
            }
        }
        // "And how many in Canada?", "at what temperature?"
        None if (opened > 0 || qualifies)
            && own.len() <= 2
            && !said.iter().any(|said| said.word.is(Auxiliary)) =>
        {
            vec![joined()]
        }
        None => Vec::new(),
    };
    all.push(alone);
    all
}

/// The likeliest of a question's `names` for a pronoun to stand for, and in brackets the proper
/// names and years that go with it.
fn antecedent(
    pronoun: &Word,
    subject: &Question,
    names: &[(Range<usize>, Kind)],
) -> Option<(String, String)> {
    let text = |name: &Range<usize>| &subject.text[name.clone()];
    let fit = |name: &&Range<usize>| {
        let before = subject.words.iter().rfind(|word| word.range.end <= name.start);
        let is_verb = text(name).ends_with("ed") || before.is_some_and(|word| word.is(Speaker));
        let is_noun = before.is_some_and(|word| word.senses.has_any(&[Determiner, Indefinite]));
        text(name).split([' ', '-']).count() as f32
            + 0.5 * (f32::from(u8::from(is_noun)) - f32::from(u8::from(is_verb)))
    };
    let is_plural =
        |name: &&Range<usize>| text(name).ends_with('s') || subject.language != Language::English;
    let things = names.iter().rev().map(|(name, _)| name);
    let best = things
        .filter(|name| !pronoun.is(PluralPronoun) || is_plural(name))
        .best_first(fit)
        .next()?;
    let others = names
        .iter()
        .filter(|(name, kind)| *kind == Kind::Name && name != best)
        .map(|(name, _)| name);
    let years = subject.words.iter().filter(|word| word.year().is_some()).map(|year| &year.range);
    let setting = others.chain(years).map(text).join(", ");
    Some((
        text(best).to_owned(),
        if setting.is_empty() { setting } else { format!(" ({setting})") },
    ))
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

/// The bytes of each run of a question's words that may name one thing, but for its years.
fn names(question: &Question) -> Vec<(Range<usize>, Kind)> {
    let said = Said::all(question, 0)
        .into_iter()
        .filter(|said| said.is_content && said.kind != Kind::Year);
    let runs = said.map(|said| (said.word.range.clone(), said.kind)).coalesce(
        |(first, kind), (next, its)| {
            let gap = question.text.get(first.end..next.start).unwrap_or_default();
            // "Speak-to-Chat" is one word, and "Eye Comfort" one name.
            let is_one = !gap.contains([' ', '\'', '’']) || (gap == " " && kind == its);
            if is_one {
                Ok((first.start..next.end.max(first.end), kind))
            } else {
                Err(((first, kind), (next, its)))
            }
        },
    );
    runs.collect()
}

/// A question with some words where the first of its `old` parts stood, or else at its end.
fn in_place_of(question: &Question, old: &[Range<usize>], new: &str) -> String {
    let mut text = question.text.clone();
    for (at, part) in old.iter().enumerate().rev() {
        text.replace_range(part.clone(), if at == 0 { new } else { "" });
    }
    if old.is_empty() {
        format!("{} {new}", text.trim_end_matches(['?', '？', '.']))
    } else {
        text
    }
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
            _ => {
                word.senses.has_any(&[Pronoun, PersonalPronoun])
                    && !(word.is(Acronym) && word.term.is_some())
            }
        };
        let joined =
            before.iter().skip(1).any(|said| said.word.is(Joining) && said.word.is(Connective));
        // "This report" points at the document, not at the conversation.
        let is_file = next.is_some_and(|next| next.word.senses.has_any(&[Document, Container]));
        is_pronoun && !named && !joined && content <= 4 && !is_file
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
            let may_be_name =
                (at > 0 || words.len() < 3) && question.language.capitalises_only_names();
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
        Exchange { question: question.to_owned(), answer, documents, ..Exchange::default() }
    }

    fn subject(questions: &[&str]) -> Subject {
        let (last, earlier) = questions.split_last().unwrap();
        let earlier = earlier.iter().copied().map(exchange).collect_vec();
        Subject::of(last, &earlier, |_, before| before.unwrap_or_default(), |_| true)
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
        for more in ["Tell me more", "Can you explain that in more detail?", "もっと詳しく"] {
            assert_eq!(subject(&[FIRST, more]).search.text, FIRST);
            assert!(subject(&[FIRST, more]).wants_more);
        }
        assert_search(&[FIRST, "why?"], &["why", FIRST], &[]);
        assert!(subject(&[FIRST, "why?"]).wants_more);
        assert_search(&[FIRST, "and in 2020?", "go on"], &["revenue", "2020"], &["2019"]);
    }

    #[test]
    fn a_pronoun_brings_the_subject_along() {
        assert_search(&[FIRST, "Why did it fall?"], &["revenue fall", "Acme", "2019"], &[]);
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
            Subject::of("more", &[exchange(FIRST)], |_, _| Language::English, |_| selected).recalled
        };
        assert_eq!(recalled(true), [exchange(FIRST)]);
        assert_eq!(recalled(false)[0].answer, "");
    }
}

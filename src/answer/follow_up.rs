//! Makes a follow-up stand alone, so that it can be searched for.

use std::ops::Range;

use itertools::Itertools;
use serde::Deserialize;
use tsify::Tsify;

use crate::index::DocumentId;
use crate::text::{Language, fold, is_unspaced, words};

/// Words that ask for more of the same, and name no subject. Folded, like the lists below.
const CONVERSATIONAL: &str = "again bit come continue detail details elaborate else example examples \
    exactly expand explain further give go instead just little mean more now ok okay please really \
    say shorter show simpler simply sure tell thanks bitte erklare erzahl erzahle genauer mehr mir \
    weiter continuez davantage details dis dites explique moi plait plus cuentame detalles dime \
    explica favor mas dimmi piu spiega conte diga mais me meer vertel beratta mer powiedz wiecej \
    еще подробнее расскажи";
/// The same in scripts without spaces.
const CONVERSATIONAL_UNSPACED: &str = "もっと 詳しく 教えて ください なぜ 続けて 详细 詳細 继续 更多 为什么 说说 请 一点 더 자세히 알려줘";
/// What an elliptical question begins with.
const CONNECTIVES: &str = "and,but,also,same for,what about,how about,what of,und,was ist mit,et,y,e,en,\
    och,и,а";
const CONNECTIVES_UNSPACED: &str = "では じゃあ それでは 那么 那麼 那 그럼";
const PREPOSITIONS: &str =
    "at by during for from in on per bei fur im dans en pour para nel em voor w в за";
const QUESTION_WORDS: &str = "are can did do does how is was were what when where which who why wann \
    warum welche wer wie wo combien comment pourquoi quand quel quelle qui como cual cuando cuanto que quien";
const PRONOUNS: &str = "it its they them their theirs those these this that there ones former latter \
    dafur daran davon dazu dies deren dessen ca cela celui ceux eso esto ello cio isso это этого их";
const PERSONAL_PRONOUNS: &str = "he him his she her er ihm ihn elle ella он она его ее";
const PRONOUNS_UNSPACED: &str = "それ その 它 他们 그것";
/// "This report" points at the document, not at the conversation.
const DOCUMENT_WORDS: &str = "article book company deck document documents file files filing guide manual \
    page paper papers pdf presentation report reports slide study";

/// Words that name a side of some subject, and none of their own: "what was the main reason?".
const DEPENDENT: &str = "amount cause causes change difference figure main number outcome reason \
    reasons result total grund raison razon motivo";
/// Words that step from the year that was asked about, when they stand beside one of [`YEAR`].
const EARLIER: &str = "before earlier preceding previous prior davor vorher precedente anterior";
const LATER: &str = "after following later next danach suivante siguiente";
const YEAR: &str = "year jahr annee ano anno";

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
}

/// What a question is about, given the conversation.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    /// The question, with what it leaves unsaid filled in.
    pub search: String,
    /// What a model may be shown of the conversation. After a change of subject that is only the
    /// last question, in case it was no change after all.
    pub recalled: Vec<Exchange>,
    /// Whether it asks for more on the same subject, so that the last answer will not do.
    pub wants_more: bool,
}

impl Subject {
    /// Reads a question in the light of the exchanges before it, oldest first.
    pub fn of(
        question: &str,
        earlier: &[Exchange],
        is_selected: impl Fn(&DocumentId) -> bool,
    ) -> Self {
        let mut recalled = earlier[earlier.len().saturating_sub(REACH)..].to_vec();
        for exchange in recalled.iter_mut().filter(|e| !e.documents.iter().all(&is_selected)) {
            exchange.answer.clear();
        }
        let questions =
            recalled.iter().map(|exchange| exchange.question.as_str()).chain([question]);
        let (mut search, mut thread_start, mut wants_more) = (String::new(), 0, false);
        for (at, question) in questions.enumerate() {
            let last_answer = at.checked_sub(1).map(|last| recalled[last].answer.as_str());
            let resolved = last_answer.and_then(|answer| resolve(question, &search, answer));
            thread_start = if resolved.is_some() { thread_start } else { at };
            wants_more = resolved.as_ref() == Some(&search);
            search = resolved.unwrap_or_else(|| question.to_owned());
        }
        let from = thread_start.min(recalled.len().saturating_sub(1));
        if let Some(last) = recalled.last_mut().filter(|_| thread_start > from) {
            last.answer.clear();
        }
        recalled.drain(..from.max(recalled.len().saturating_sub(RECALLED)));
        Self { search, recalled, wants_more }
    }
}

/// The question made whole, or nothing if it stands alone.
fn resolve(question: &str, subject: &str, last_answer: &str) -> Option<String> {
    let languages = [question, subject].map(Language::detect);
    let rest = without_connective(question);
    let said = Word::all(rest, languages);
    let own = said.iter().filter(|word| word.is_content).collect_vec();
    let bare =
        CONVERSATIONAL_UNSPACED.split(' ').fold(rest.to_owned(), |rest, w| rest.replace(w, ""));
    if own.is_empty() || !bare.contains(char::is_alphanumeric) {
        return Some(subject.to_owned());
    }
    // Each unspaced character gives two words, and a real word has about two characters.
    let quarters: usize =
        own.iter().map(|word| if word.text.contains(is_unspaced) { 1 } else { 4 }).sum();
    if quarters > 4 * LEANING_WORDS {
        return None;
    }
    if let Some(stepped) = step_years(subject, &said, languages) {
        return Some(stepped);
    }
    let is_dependent = |word: &&Word| word.is_in(DEPENDENT) || word.kind() == Kind::Year;
    if own.iter().all(is_dependent) {
        let years = own.iter().copied().filter(|word| word.kind() == Kind::Year).collect_vec();
        let compares = said.iter().any(|word| word.is_in("change difference since than"));
        let added = own.iter().map(|word| word.text).join(" ");
        let replacing = if compares { &[] } else { &years[..] };
        return Some(substitute(subject, &added, replacing, true, languages));
    }
    if let Some(pronoun) = pronoun(&said) {
        let person = pronoun.is_in(PERSONAL_PRONOUNS).then(|| first_name(last_answer, languages));
        return Some(
            [rest, person.flatten().unwrap_or_default(), subject].join(" ").replace("  ", " "),
        );
    }
    if PRONOUNS_UNSPACED.split(' ').any(|pronoun| rest.starts_with(pronoun)) {
        return Some(format!("{rest} {subject}"));
    }
    let has_connective = rest.len() < question.trim().len();
    let qualifies = said[0].is_in(PREPOSITIONS);
    let is_whole = said.iter().any(|word| word.is_in(QUESTION_WORDS));
    let is_fragment = (has_connective || qualifies) && !is_whole;
    is_fragment.then(|| substitute(subject, rest, &own, qualifies, languages))
}

/// The subject with its years moved, if all that is said is "and the year before?" or the like.
fn step_years(subject: &str, said: &[Word], languages: [Language; 2]) -> Option<String> {
    let has = |list| said.iter().any(|word| word.is_in(list));
    let is_step = |word: &Word| [YEAR, EARLIER, LATER].iter().any(|list| word.is_in(list));
    if !has(YEAR) || has(EARLIER) == has(LATER) || said.iter().any(|w| w.is_content && !is_step(w))
    {
        return None;
    }
    let mut stepped = subject.to_owned();
    for word in Word::all(subject, languages).iter().rev().filter(|w| w.kind() == Kind::Year) {
        let year = word.folded.parse::<u32>().ok()?;
        let year = if has(LATER) { year + 1 } else { year - 1 };
        stepped.replace_range(word.range.clone(), &year.to_string());
    }
    Some(stepped)
}

/// A year replaces the subject's years, a name its names, and a plain word its plain words, unless
/// it only narrows them: "and for the mill?".
fn substitute(
    subject: &str,
    rest: &str,
    own: &[&Word],
    qualifies: bool,
    languages: [Language; 2],
) -> String {
    let replaced =
        |kind| own.iter().any(|word| word.kind() == kind) && !(qualifies && kind == Kind::Plain);
    let mut kept = String::new();
    let mut copied = 0;
    let old = Word::all(subject, languages);
    for word in old.iter().filter(|word| word.is_content && replaced(word.kind())) {
        // A word of an unspaced script may be part of one that is to stay.
        if word.range.start >= copied && !word.text.contains(is_unspaced) {
            kept.push_str(&subject[copied..word.range.start]);
            copied = word.range.end;
        }
    }
    kept.push_str(&subject[copied..]);
    let kept = kept.trim_end_matches(|c: char| !c.is_alphanumeric());
    kept.split_whitespace().chain(rest.split_whitespace()).dedup().join(" ")
}

fn without_connective(question: &str) -> &str {
    let question = question.trim().trim_start_matches('¿');
    let strip = |connective: &str| {
        let length = connective.chars().count();
        let (at, next) = question.char_indices().nth(length)?;
        let ends = !next.is_alphanumeric() && next != '-' || connective.contains(is_unspaced);
        (ends && fold(&question[..at]) == fold(connective)).then(|| &question[at..])
    };
    let mut connectives = CONNECTIVES.split(',').chain(CONNECTIVES_UNSPACED.split(' '));
    match connectives.find_map(strip) {
        Some(rest) => without_connective(rest.trim_start_matches([',', '、', '，'])),
        None => question,
    }
}

/// The first pronoun that has nothing in its own sentence to stand for.
fn pronoun<'a>(said: &'a [Word<'a>]) -> Option<&'a Word<'a>> {
    let refers_back = |&(at, word): &(usize, &Word)| {
        let (before, next) = (&said[..at], said.get(at + 1));
        let named = before.iter().any(|word| word.is_content && word.kind() == Kind::Name);
        let content = before.iter().filter(|word| word.is_content).count();
        let is_pronoun = match word.folded.as_str() {
            "there" => next.is_none() && content > 0 && !before[at - 1].is_in("is are was were"),
            "that" => next.is_none() || before.last().is_none_or(|word| !word.is_content),
            _ => word.text != "IT" && (word.is_in(PRONOUNS) || word.is_in(PERSONAL_PRONOUNS)),
        };
        let joined = before.iter().skip(1).any(|word| word.is_in("and"));
        is_pronoun
            && !named
            && !joined
            && content <= 2
            && !next.is_some_and(|n| n.is_in(DOCUMENT_WORDS))
    };
    said.iter().enumerate().find(refers_back).map(|(_, word)| word)
}

/// The first two capitalised words that follow each other.
fn first_name(text: &str, languages: [Language; 2]) -> Option<&str> {
    let all = Word::all(text, languages);
    let is_name = |word: &Word| word.is_content && word.text.starts_with(char::is_uppercase);
    let (first, last) = all.iter().tuple_windows().find(|(a, b)| is_name(a) && is_name(b))?;
    Some(&text[first.range.start..last.range.end])
}

struct Word<'a> {
    text: &'a str,
    range: Range<usize>,
    folded: String,
    is_content: bool,
    /// Whether a capital letter would mark it as a name.
    may_be_name: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Year,
    Number,
    Name,
    Plain,
}

impl<'a> Word<'a> {
    fn all(text: &'a str, languages: [Language; 2]) -> Vec<Self> {
        let all = words(text).collect_vec();
        let word = |range: &Range<usize>| {
            let folded = fold(&text[range.clone()]);
            let is_empty = languages.iter().any(|language| language.is_function_word(&folded))
                || [CONVERSATIONAL, PRONOUNS, "fy"].iter().any(|list| lists(list, &folded));
            let may_be_name =
                (range.start > 0 || all.len() < 3) && !languages.contains(&Language::German);
            Self {
                text: &text[range.clone()],
                range: range.clone(),
                folded,
                is_content: !is_empty,
                may_be_name,
            }
        };
        all.iter().map(word).collect()
    }

    fn is_in(&self, list: &str) -> bool {
        lists(list, &self.folded)
    }

    fn kind(&self) -> Kind {
        match self.folded.parse::<u32>() {
            Ok(1800..2200) => Kind::Year,
            _ if self.folded.contains(char::is_numeric) => Kind::Number,
            _ if self.may_be_name && self.text.starts_with(char::is_uppercase) => Kind::Name,
            _ => Kind::Plain,
        }
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "What was the revenue of Acme in 2019?";

    fn exchange(question: &str) -> Exchange {
        let documents = vec![DocumentId("a".to_owned())];
        Exchange { question: question.to_owned(), answer: "Jane Roe said 5.".to_owned(), documents }
    }

    fn subject(questions: &[&str]) -> Subject {
        let (last, earlier) = questions.split_last().unwrap();
        Subject::of(last, &earlier.iter().copied().map(exchange).collect_vec(), |_| true)
    }

    #[track_caller]
    fn assert_search(questions: &[&str], has: &[&str], lacks: &[&str]) {
        let search = subject(questions).search;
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
            assert_eq!(subject(&[FIRST, more]).search, FIRST);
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
        ] {
            let subject = subject(&[FIRST, "and in 2020?", question]);
            assert_eq!(subject.search, question);
            assert_eq!(subject.recalled.iter().map(|e| e.answer.as_str()).collect_vec(), [""]);
        }
    }

    #[test]
    fn an_answer_from_a_document_that_is_no_longer_selected_is_not_repeated() {
        let recalled = |selected| Subject::of("more", &[exchange(FIRST)], |_| selected).recalled;
        assert_eq!(recalled(true), [exchange(FIRST)]);
        assert_eq!(recalled(false)[0].answer, "");
    }
}

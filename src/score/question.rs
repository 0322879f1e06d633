//! Reading a question into words, parts and wishes.

use std::ops::Range;

use itertools::Itertools;

use super::instructions::{is_asking_word, subject};
use super::places::{self, Named};
use crate::graph::{LabelKind, Role};
use crate::text::{Analyzer, Language, Term, Token, fold, is_listed, words};

/// Words at which a new part of a question begins.
const JOINING: &str = "and or versus vs than between compared plus minus divided while und oder et ou \
    y";
/// Words that ask for a quantity.
const QUANTITY: &str = "many much amount number total sum average percent percentage ratio rate \
    difference highest lowest largest smallest viel viele combien cuanto cuantos \
    多少";
/// Words that ask about something seen.
const VISUAL: &str = "figure picture image photo photograph illustration chart graph plot diagram \
    map icon logo color colour";

/// A word of a question that carries meaning.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As it was typed.
    pub text: String,
    /// Its term in the question's language.
    pub term: Term,
    /// Whether it has a capital that the start of a sentence does not explain.
    pub is_proper: bool,
    /// Whether it is a name or a year, for which no other word can stand.
    pub is_exact: bool,
}

/// Words that belong together, with the text that they came from.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clause {
    /// The text.
    pub text: String,
    /// Its words, in order.
    pub words: Vec<Word>,
}

/// The kinds of passage that a question asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wishes {
    /// A quantity.
    pub number: bool,
    /// A table, by that word.
    pub table: bool,
    /// A picture or chart.
    pub picture: bool,
    /// Apparatus that is otherwise in the way.
    pub role: Option<Role>,
}

/// A question, read without regard to any document.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Question {
    /// Its text, without instructions about the answer's format.
    pub text: String,
    /// Its language.
    pub language: Language,
    /// Its clauses, which hold all of its words.
    pub clauses: Vec<Clause>,
    /// The places that it names, and how.
    pub places: Vec<(Named, String)>,
    /// What it asks for.
    pub wishes: Wishes,
}

impl Question {
    /// Reads a question.
    pub fn read(question: &str) -> Self {
        let text = subject(question);
        let places = places::find(&text);
        Self::new(text, places, is_asking_word)
    }

    /// Reads a question about a site, where "enumerate" and "the first page" are subjects.
    pub fn read_literally(question: &str) -> Self {
        Self::new(question.to_owned(), Vec::new(), |_| false)
    }

    fn new(
        text: String,
        places: Vec<(Named, Range<usize>)>,
        is_asking_word: fn(&str) -> bool,
    ) -> Self {
        let language = Language::detect(&text);
        let names_place =
            |word: &Range<usize>| places.iter().any(|(_, name)| name.contains(&word.start));

        let mut tokens = Analyzer::new(language).tokens(&text);
        tokens.retain(|token| {
            !names_place(&token.range) && !is_asking_word(&fold(&text[token.range.clone()]))
        });
        let breaks = clause_breaks(&text);
        let clause_of = |at: usize| breaks.partition_point(|&start| start <= at);
        // Capitals mark no names in German, nor in A Question Typed Like This.
        let capitals = words(&text).filter(|word| is_proper(&text, word.clone())).count();
        let marks_names = language != Language::German && capitals * 2 < words(&text).count();
        let word = |token: &Token| {
            let (typed, is_proper) =
                (&text[token.range.clone()], is_proper(&text, token.range.clone()));
            // An acronym may be spelt out, or be the name of something to work out.
            let is_name = marks_names
                && is_proper
                && typed.trim_end_matches('s').contains(char::is_lowercase)
                && LabelKind::named_by(&fold(typed)).is_none();
            let is_exact = is_name || is_year(typed);
            Word { text: typed.to_owned(), term: token.term, is_proper, is_exact }
        };
        let clauses = tokens.chunk_by(|a, b| clause_of(a.range.start) == clause_of(b.range.start));
        let clauses = clauses.map(|tokens| Clause {
            text: text[tokens[0].range.start..tokens[tokens.len() - 1].range.end].to_owned(),
            words: tokens.iter().map(word).collect(),
        });
        Self {
            clauses: clauses.collect(),
            places: places
                .into_iter()
                .map(|(named, name)| (named, text[name].to_owned()))
                .collect(),
            wishes: Wishes::of(&text),
            language,
            text,
        }
    }

    /// All of its words, in order.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.clauses.iter().flat_map(|clause| &clause.words)
    }

    /// The same, to be changed.
    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        self.clauses.iter_mut().flat_map(|clause| &mut clause.words)
    }
}

/// The byte offsets at which clauses start, in order.
fn clause_breaks(text: &str) -> Vec<usize> {
    let ranges = words(text).tuple_windows();
    let starts = ranges.filter(|(previous, word): &(Range<usize>, Range<usize>)| {
        let gap = text.get(previous.end..word.start).unwrap_or_default();
        gap.contains([',', ';', ':', '?', '!', '(', ')', '/', '+', '=', '、', '，', '。', '？'])
            || gap.contains(". ")
            || is_listed(JOINING, &fold(&text[previous.clone()]))
    });
    starts.map(|(_, word)| word.start).collect()
}

fn is_proper(text: &str, word: Range<usize>) -> bool {
    let before = text[..word.start].trim_end();
    let opens_sentence = before.is_empty() || before.ends_with(['.', '?', '!']);
    text[word].chars().skip(usize::from(opens_sentence)).any(char::is_uppercase)
}

impl Wishes {
    fn of(text: &str) -> Self {
        let folded: Vec<String> = words(text).map(|range| fold(&text[range])).collect();
        let has = |list: &str| folded.iter().any(|word| is_listed(list, word));
        let roles = [
            ("contents agenda", Role::Contents),
            ("bibliography references cited cite", Role::Bibliography),
            ("header footer", Role::Running),
        ];
        let role = roles.into_iter().find(|(names, _)| has(names)).map(|(_, role)| role);
        let has_year = folded.iter().any(|word| is_year(word) || word == "fy");
        Self {
            number: has(QUANTITY) || has_year || text.contains(['%', '$', '€', '£']),
            table: has("table") && role != Some(Role::Contents),
            picture: has(VISUAL),
            role,
        }
    }
}

/// Whether a word is a recent year.
pub fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_into_clauses_without_asking_words_or_places() {
        let question =
            Question::read("According to Table 2, was the weir's cost higher than the eel count?");
        let clauses: Vec<_> = question.clauses.iter().map(|clause| clause.text.as_str()).collect();
        assert_eq!(clauses, ["weir's cost higher", "eel count"]);
        assert_eq!(question.places[0].1, "Table 2");
    }

    #[test]
    fn notes_what_is_asked_for() {
        assert!(Question::read("How many eels passed?").wishes.number);
        assert!(Question::read("What colours do the maps use?").wishes.picture);
        let wishes = Question::read("What is in the table of contents?").wishes;
        assert_eq!((wishes.table, wishes.role), (false, Some(Role::Contents)));
    }
}

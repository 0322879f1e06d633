//! A question, read once: into words with their senses, parts, named places and wishes. No rule
//! removes a word. One that seems to say nothing of the subject only counts for less.

mod asides;
mod each;
mod facet;
mod parts;
mod places;
mod wishes;

use std::ops::Range;

use itertools::Itertools;

pub use self::each::{Each, Extreme};
pub use self::facet::Facet;
pub use self::parts::{Conjunct, Description, Indirection};
pub use self::places::{Named, NamedPlace};
pub use self::wishes::{AnswerKind, Wishes};
use crate::text::quantity::year_of;
use crate::text::{Analyzer, Language, Sense, Senses, Term, fold, has_own_capital, words};

/// A word of a question.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As it was typed.
    pub text: String,
    /// Its bytes in the question.
    pub range: Range<usize>,
    /// Its term in the question's language. A function word has none, as no index holds it.
    pub term: Option<Term>,
    pub senses: Senses,
    pub purpose: Purpose,
    /// Whether it has a capital that the start of a sentence does not explain.
    pub is_proper: bool,
    /// Whether it is in the possessive.
    pub is_owner: bool,
    /// Whether it is a name or a year, for which no other word can stand.
    pub is_exact: bool,
    /// Whether it is the year of a document: "the 2019 report".
    pub dates_document: bool,
}

/// What a word of a question seems to be for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It says what is asked about.
    Subject,
    /// It belongs to the act of asking: "please explain".
    Asking,
    /// It is part of an instruction about the answer's form.
    Form,
    /// It helps to name a page, figure, table or section.
    Place,
}

/// A question, read without regard to what any document says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Question {
    /// As it was typed.
    pub text: String,
    pub language: Language,
    /// All of its words, in order.
    pub words: Vec<Word>,
    pub places: Vec<NamedPlace>,
    pub wishes: Wishes,
    /// The bytes of its instructions about the answer's form, in order.
    instructions: Vec<Range<usize>>,
}

impl Word {
    pub fn is(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub fn is_spelt(&self, spelling: &str) -> bool {
        self.text.eq_ignore_ascii_case(spelling)
    }

    /// Whether it is searched for at its full weight.
    pub fn is_subject(&self) -> bool {
        self.term.is_some() && self.purpose == Purpose::Subject
    }

    pub fn year(&self) -> Option<u32> {
        year_of(&fold(&self.text))
    }
}

impl Question {
    /// Reads a question. Its language is that of the `documents`, unless it clearly has another.
    pub fn read(text: &str, documents: Language) -> Self {
        let language = Language::of_short(text, documents);
        let mut words = read_words(text, language);
        let places = places::find(text, &words);
        let instructions = asides::instructions(text, &words);
        asides::mark(text, &mut words, &instructions);
        for word in &mut words {
            let names_place = places.iter().any(|place| place.range.contains(&word.range.start));
            if names_place && word.purpose != Purpose::Form {
                word.purpose = Purpose::Place;
            }
        }
        let is_meant =
            |place: &NamedPlace| !instructions.iter().any(|own| own.contains(&place.range.start));
        let places = places.into_iter().filter(is_meant).collect();
        let wishes = Wishes::of(text, &words);
        Self { text: text.to_owned(), language, words, places, wishes, instructions }
    }

    /// The same question, with the words of another that only asks for more on it.
    pub fn continued_by(mut self, other: &Self) -> Self {
        let end = self.text.len();
        let added = other.words.iter().filter(|word| word.term.is_some());
        let aside =
            |word: &Word| Word { range: end..end, purpose: Purpose::Asking, ..word.clone() };
        self.words.extend(added.map(aside));
        self
    }

    /// The words that say what is asked about.
    pub fn subject(&self) -> impl Iterator<Item = &Word> + Clone {
        self.words.iter().filter(|word| word.is_subject())
    }

    /// Whether it has a word that no sense tells from its kin, such as "who".
    pub fn has_word(&self, spelling: &str) -> bool {
        self.words.iter().any(|word| word.is_spelt(spelling))
    }

    /// Whether it has no subject but what it points at: "What does this row mean?"
    pub fn only_points(&self) -> bool {
        use Sense::*;
        let vague =
            [Continuing, Dependent, General, Numbered, Overview, Table, Visual, Form, Pronoun];
        self.subject().all(|word| word.senses.has_any(&vague))
    }

    /// Each name that ends in a number, as its two words: "GPT-4", "Llama 3".
    pub fn numbered_names(&self) -> impl Iterator<Item = [&Word; 2]> {
        self.words.iter().array_windows().filter(|[name, number]| {
            let gap = self.text.get(name.range.end..number.range.start);
            let is_name = name.is_subject()
                && name.senses.is_empty()
                && name.text.starts_with(char::is_alphabetic);
            let is_number = number.text.starts_with(char::is_numeric) && number.year().is_none();
            is_name
                && is_number
                && (matches!(gap, Some("" | "-")) || (gap == Some(" ") && name.is_proper))
        })
    }

    /// What an encoder reads of it: all but the instructions about the answer's form.
    pub fn gist(&self) -> String {
        let cuts = self.instructions.iter().flat_map(|own| [own.start, own.end]);
        let kept = [0].into_iter().chain(cuts).chain([self.text.len()]).tuples();
        kept.map(|(from, to)| self.text[from..to].trim()).filter(|part| !part.is_empty()).join(" ")
    }

    /// The text from the first of some of its words to the last.
    pub fn text_of(&self, words: &[&Word]) -> String {
        let ends = words.first().zip(words.last());
        ends.map_or("", |(first, last)| &self.text[first.range.start..last.range.end]).to_owned()
    }

    /// The words of each name in its subject: "Ada Roe", "Mill of Corran".
    pub fn names(&self) -> Vec<Vec<&Word>> {
        let words = self
            .words
            .iter()
            .filter(|word| word.term.is_some() || word.is(Sense::Joining))
            .collect_vec();
        let is_name = |word: &&Word| word.is_proper && word.is_subject();
        let goes_on = |a: &&Word, b: &&Word| {
            let gap = self.text.get(a.range.end..b.range.start).unwrap_or_default();
            is_name(a) && is_name(b) && gap.split_whitespace().count() <= 1
        };
        words.chunk_by(goes_on).filter(|run| is_name(&run[0])).map(<[_]>::to_vec).collect()
    }

    /// The words of its subject, in the groups that belong together.
    pub fn clauses(&self) -> Vec<Vec<&Word>> {
        const MARKS: [char; 15] =
            [',', ';', ':', '?', '!', '(', ')', '/', '+', '=', '、', '，', '。', '？', '،'];
        let goes_on = |previous: &Word, word: &Word| {
            let gap = self.text.get(previous.range.end..word.range.start).unwrap_or_default();
            !(gap.contains(MARKS) || gap.contains(". ") || previous.is(Sense::Joining))
        };
        let groups = self.words.chunk_by(goes_on);
        let clauses = groups.map(|all| all.iter().filter(|word| word.is_subject()).collect_vec());
        clauses.filter(|clause| !clause.is_empty()).collect()
    }
}

fn read_words(text: &str, language: Language) -> Vec<Word> {
    let ranges = words(text).collect_vec();
    let mut tokens = Analyzer::new(language).tokens(text).into_iter().peekable();
    // Capitals mark no names in A Question Typed Like This.
    let capitals = ranges.iter().filter(|&word| has_own_capital(text, word.clone())).count();
    let marks_names = language.capitalises_only_names() && capitals * 2 < ranges.len();
    let word = |(range, senses): (&Range<usize>, Senses)| {
        let (typed, is_proper) = (&text[range.clone()], has_own_capital(text, range.clone()));
        // An acronym may be spelt out, or be the name of something to work out.
        let is_name =
            marks_names && is_proper && typed.trim_end_matches('s').contains(char::is_lowercase);
        let is_owner = ["'s ", "’s "].iter().any(|end| text[range.end..].starts_with(end))
            && senses.is_empty();
        Word {
            text: typed.to_owned(),
            term: tokens.next_if(|token| token.range == *range).map(|token| token.term),
            range: range.clone(),
            senses,
            purpose: Purpose::Subject,
            is_proper,
            is_owner,
            is_exact: (is_name && senses.label_kind().is_none()) || year_of(typed).is_some(),
            dates_document: false,
        }
    };
    let folded = ranges.iter().map(|word| fold(&text[word.clone()])).collect_vec();
    let senses = language.senses_of_each(&folded.iter().map(String::as_str).collect_vec());
    let mut words = ranges.iter().zip(senses).map(word).collect_vec();
    for at in 1..words.len() {
        words[at - 1].dates_document = words[at].senses.has_any(&[Sense::Member, Sense::Genre])
            && words[at - 1].year().is_some();
    }
    words
}

#[cfg(test)]
mod tests;

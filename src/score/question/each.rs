//! Questions about each of several documents, and what they ask of any one.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::{Question, Word};
use crate::text::Sense::*;
use crate::text::fold;

/// The most words between "each" and its noun: "each 2019 annual report".
const MOST_QUALIFIERS: usize = 3;

/// A question that is to be put to each document in turn.
#[derive(Debug, Clone, PartialEq)]
pub struct Each {
    /// The question as it is asked of one.
    pub of_one: String,
    /// The folded words that say which documents are meant: the "2019" of "each 2019 report".
    pub qualifiers: Vec<String>,
    /// What it calls any one of them: "each 2019 report".
    pub member: String,
    /// Whether it calls them companies, which only some documents stand for.
    pub means_issuers: bool,
    /// Whether it only points at them, and so may mean the things of the last answer.
    pub only_points: bool,
    /// Which of the answers is sought, if they are to be compared.
    pub extreme: Option<Extreme>,
}

/// An end of a ranking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Greatest,
    Least,
}

/// The words that stand for the documents: "each company", "which of these papers".
struct Group<'a> {
    /// Their positions in the question.
    words: Range<usize>,
    qualifiers: &'a [Word],
    noun: Option<&'a Word>,
}

impl Question {
    /// What it asks of each document, if its words take them one at a time or compare them.
    pub fn each(&self) -> Option<Each> {
        let group = (0..self.words.len()).find_map(|at| self.group_at(at))?;
        let (opener, extreme) = (&self.words[group.words.start], self.superlative());
        let is_plural = group.noun.is_none_or(|noun| noun.text.ends_with('s'));
        let (of_one, extreme) = match extreme {
            _ if opener.is(Each) || opener.is_spelt("all") => (self.in_the_singular(&group), None),
            Some((at, extreme)) => (self.measure(&group, at)?, Some(extreme)),
            // "Which paper uses oak?" has one answer, which one search finds.
            None if opener.is(Interrogative) && is_plural && self.are_its_subject(&group) => {
                (self.whether(&group), None)
            }
            None => return None,
        };
        let is_count = |word: &&Word| {
            word.senses.number().is_some()
                || word.text.len() < 4 && word.text.parse::<u32>().is_ok()
        };
        let qualifiers = group.qualifiers.iter().filter(|word| !is_count(word));
        let qualifiers = qualifiers.map(|word| word.text.as_str());
        Some(Each {
            of_one,
            member: chain!(["each"], qualifiers.clone(), [group.kind()]).join(" "),
            qualifiers: qualifiers.map(fold).collect(),
            means_issuers: group.noun.is_some_and(|noun| noun.is(Issuer)),
            only_points: group.noun.is_none(),
            extreme,
        })
    }

    fn group_at(&self, start: usize) -> Option<Group<'_>> {
        let [opener, rest @ ..] = &self.words[start..] else { return None };
        let chooses = ["which", "what"].iter().any(|word| opener.is_spelt(word));
        let gathers = opener.senses.has_any(&[Each, Among]) || opener.is_spelt("all");
        if !(gathers || chooses && self.words[..start].iter().all(|word| word.is(Preposition))) {
            return None;
        }
        let is_filler = |word: &&Word| {
            word.senses.has_any(&[Of, Determiner])
                || ["one", "them", "my", "our"].iter().any(|it| word.is_spelt(it))
        };
        let (fillers, rest) = rest.split_at(rest.iter().take_while(is_filler).count());
        let group = |length: usize, qualifiers, noun| {
            Some(Group { words: start..start + 1 + fillers.len() + length, qualifiers, noun })
        };
        let is_noun = |word: &Word| word.senses.has_any(&[Member, Issuer]);
        let phrase = rest.iter().take(MOST_QUALIFIERS + 1).take_while(|word| word.term.is_some());
        let is_qualifier = |word: &Word| {
            word.is_proper
                || word.text.starts_with(char::is_numeric)
                || word.senses.has_any(&[Genre, Cardinal])
        };
        if let Some(at) =
            { phrase }.position(is_noun).filter(|&at| rest[..at].iter().all(is_qualifier))
        {
            // "10-K" is two words.
            let last = at + usize::from(rest[at].text == "10");
            let is_own = !self.qualifies(start + 1 + fillers.len() + last, start);
            return group(last + 1, &rest[..at], Some(&rest[last])).filter(|_| is_own);
        }
        let points = fillers.last().is_some_and(|word| word.is(Pronoun));
        let is_verb = |next: &Word| next.term.is_none() || next.is(Treating);
        let stands_alone = match rest.first() {
            None => points || fillers.is_empty(),
            Some(next) if points => is_verb(next) || !next.text.ends_with('s'),
            Some(next) if chooses => {
                fillers.is_empty() && next.is(Supporting) && !opener.is_spelt("what")
            }
            Some(next) => opener.is(Each) && fillers.is_empty() && is_verb(next),
        };
        group(0, &[], None).filter(|_| stands_alone && (points || !opener.is_spelt("all")))
    }

    /// "Which papers does it cite?" is about other papers than those at hand.
    fn are_its_subject(&self, group: &Group) -> bool {
        let is_definite = self.words[group.words.clone()].iter().any(|word| word.is(Of));
        let verb = self.words.get(group.words.end);
        is_definite || group.noun.is_some() && verb.is_some_and(|verb| !verb.is(Auxiliary))
    }

    /// Whether the noun of a group only qualifies the word that ends the question: "of each file type".
    fn qualifies(&self, noun: usize, group: usize) -> bool {
        let [noun, last] = &self.words[noun..] else { return false };
        self.words[..group].last().is_some_and(|word| word.is(Preposition))
            && self.text.get(noun.range.end..last.range.start) == Some(" ")
            && last.term.is_some()
            && last.senses.is_empty()
    }

    /// "At least" compares nothing, nor does "most recent".
    fn superlative(&self) -> Option<(usize, Extreme)> {
        self.words.iter().enumerate().find_map(|(at, word)| {
            let is_definite = self.words[..at]
                .last()
                .is_some_and(|last| last.senses.has_any(&[Determiner, Supporting]));
            let extreme = if word.is(Greatest) { Extreme::Greatest } else { Extreme::Least };
            let compares =
                word.senses.has_any(&[Greatest, Least]) && !word.is_proper && !word.is(Latest);
            (compares && is_definite).then_some((at, extreme))
        })
    }

    /// The text of some words, with all that stands between them.
    fn stretch(&self, words: Range<usize>) -> &str {
        let own = self.words.get(words).unwrap_or_default();
        let ends = own.first().zip(own.last());
        ends.map_or("", |(first, last)| &self.text[first.range.start..last.range.end])
    }

    /// "Who audits each company?" asks "Who audits the company?". "Of each" is better left out.
    fn in_the_singular(&self, group: &Group) -> String {
        let (first, last) = (&self.words[group.words.start], &self.words[group.words.end - 1]);
        let after = &self.text[last.range.end..];
        let preposition = self.words[..group.words.start].last().filter(|word| {
            word.senses.has_any(&[Preposition, Among]) && !after.starts_with(['\'', '’'])
        });
        let text = match preposition {
            Some(word) => [self.text[..word.range.start].trim_end(), after].concat(),
            None => [&self.text[..first.range.start], &group.singular(), after].concat(),
        };
        text.trim_start_matches([',', ':', ' ']).to_owned()
    }

    /// "Which of these papers use oak?" asks "Does the paper use oak?".
    fn whether(&self, group: &Group) -> String {
        let rest = &self.words[group.words.end..];
        let has_verb = rest.first().is_some_and(|word| word.is(Auxiliary));
        let verb = if has_verb { &rest[0].text } else { "Does" };
        let rest = self.stretch(group.words.end + usize::from(has_verb)..self.words.len());
        format!("{verb} {} {rest}?", group.singular())
    }

    /// "Which company has the highest revenue?" asks "What is the revenue?".
    fn measure(&self, group: &Group, superlative: usize) -> Option<String> {
        let is_later = group.words.start > superlative;
        let end = if is_later { group.words.start } else { self.words.len() };
        let measured = self.stretch(superlative + 1..end);
        let next = self.words.get(superlative + 1).filter(|_| !measured.is_empty());
        let verbs = self.words.get(group.words.end..superlative).unwrap_or_default();
        let verbs =
            verbs.iter().filter(|word| word.term.is_some()).map(|word| &word.text).join(" ");
        let counts =
            ["most", "fewest", "least"].iter().any(|it| self.words[superlative].is_spelt(it));
        match next {
            Some(noun) if noun.term.is_some() && counts && noun.text.ends_with('s') => {
                Some(format!("How many {measured} does {} have?", group.singular()))
            }
            Some(noun) if noun.term.is_some() => Some(format!("What is the {measured}?")),
            _ if verbs.is_empty() => None,
            _ => Some(
                format!("How much has {} {verbs} {measured}", group.singular())
                    .trim_end()
                    .to_owned()
                    + "?",
            ),
        }
    }
}

impl Group<'_> {
    fn kind(&self) -> &'static str {
        if self.noun.is_some_and(|noun| noun.is(Issuer)) { "company" } else { "document" }
    }

    fn singular(&self) -> String {
        self.noun.map_or("it".to_owned(), |_| format!("the {}", self.kind()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Extreme, Question};

    fn each(text: &str) -> Option<super::Each> {
        Question::read(text, Default::default()).each()
    }

    #[test]
    fn a_question_about_each_document_becomes_one_about_any() {
        for (asked, of_one) in [
            ("Who is the auditor of each company?", "Who is the auditor?"),
            ("For each of these papers, what is the dataset?", "what is the dataset?"),
            ("What was each firm's revenue?", "What was the company's revenue?"),
            ("How many mills does each have?", "How many mills does it have?"),
            ("What is the rent in every 10-K?", "What is the rent?"),
            ("Which of these use oak?", "Does it use oak?"),
            ("Which papers mention silt?", "Does the document mention silt?"),
            (
                "Which of these companies has the highest revenue in 2021?",
                "What is the revenue in 2021?",
            ),
            ("Which has the most mills?", "How many mills does it have?"),
            ("Which company spent the least on rent?", "How much has the company spent on rent?"),
            ("What is the lowest toll among these reports?", "What is the toll?"),
        ] {
            assert_eq!(each(asked).map(|each| each.of_one).as_deref(), Some(of_one), "{asked}");
        }
    }

    #[test]
    fn it_tells_which_documents_and_which_end() {
        let read = each("Which of the three 2019 annual reports has the lowest toll?").unwrap();
        assert_eq!(read.qualifiers, ["2019", "annual"]);
        assert_eq!((read.extreme, read.means_issuers), (Some(Extreme::Least), false));
        assert_eq!(each("What is the highest toll in each report?").unwrap().extreme, None);
    }

    #[test]
    fn other_things_than_documents_are_not_taken_one_by_one() {
        for text in [
            "What was the revenue of each segment?",
            "What does it cost each year?",
            "Which of these segments grew the most?",
            "Which segment has the highest revenue?",
            "Which company did Tarrow buy?",
            "Which paper has at least two mills?",
            "What is the size of each file type?",
            "Who has the most shares?",
            "Which companies are its rivals?",
            "What is the report about?",
            "List all risks in the report",
        ] {
            assert_eq!(each(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn any_run_of_such_words_is_read(
            text in "((which|each|of|these|the|most|highest|has|10|K|papers|among|all|é|'s|,) ?){0,9}"
        ) {
            if let Some(read) = each(&text) {
                prop_assert!(read.qualifiers.iter().all(|word| !word.is_empty()));
            }
        }
    }
}

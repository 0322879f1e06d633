//! The simpler questions that a question is made of.

use std::ops::Range;

use itertools::Itertools;

use super::{Purpose, Question, Word};
use crate::text::Sense::{self, *};
use crate::text::Term;

/// The most words of a thing that is named beside another, or that a clause describes.
const NAME_WORDS: usize = 4;

/// A question about one of two things that were asked about together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conjunct {
    /// The words that name that thing.
    pub name: String,
    pub question: String,
}

/// A question about something that it only describes: "How old is the man who runs the mill?"
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Description {
    /// The question that names it: "Who runs the mill?"
    pub naming: String,
    /// The bytes of "the man who runs the mill".
    pub whole: Range<usize>,
    /// The bytes of "runs the mill".
    pub clause: Range<usize>,
}

/// The signs that a question reaches its subject by way of other things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Indirection {
    /// Whether it describes one by a clause.
    pub has_clause: bool,
    /// How many of its phrases hang on a word before them, or own one after them.
    pub phrases: usize,
}

impl Indirection {
    /// Whether there are none, so that one step must answer.
    pub fn is_direct(self) -> bool {
        !self.has_clause && self.phrases == 0
    }
}

impl Question {
    pub fn indirection(&self) -> Indirection {
        let after_subject = self.words.iter().tuple_windows().filter(|(last, _)| last.is_subject());
        let count = |sense| after_subject.clone().filter(|(_, word)| word.is(sense)).count();
        Indirection {
            has_clause: count(Relative) > 0 || self.description(|_| false).is_some(),
            phrases: count(Preposition) + self.words.iter().filter(|word| word.is_owner).count(),
        }
    }

    /// Each of several questions that were asked in one breath. One alone gives itself.
    pub fn questions(&self) -> Vec<String> {
        let words = self.words.iter().filter(|word| word.purpose != Purpose::Form).collect_vec();
        let (mut found, mut start) = (Vec::new(), 0);
        for at in 1..words.len() {
            if at <= start {
                continue;
            }
            let (so_far, rest) = (&words[start..at], &words[at..]);
            let gap = self.gap(words[at - 1], rest[0]);
            let joining =
                rest.iter().take_while(|word| word.is(Connective) && !word.is(Interrogative));
            let next = &rest[joining.count()..];
            let is_joined = next.len() < rest.len();
            // "…, who is…, and what…" is a series, where "…, who is…" alone is a clause.
            let is_clause = rest[0].is(Relative) && !rest.iter().any(|word| word.is(Connective));
            let parts = is_joined
                || gap.contains('?')
                || (gap.contains([',', ';']) && asks(so_far) && !is_clause);
            let has_subject = so_far.iter().any(|word| word.is_subject());
            if parts && has_subject && asks(next) {
                found.push(self.text_of(so_far) + "?");
                start = words.len() - next.len();
            }
        }
        match found.is_empty() {
            true => vec![self.text.clone()],
            false => found.into_iter().chain([self.text_of(&words[start..]) + "?"]).collect(),
        }
    }

    /// A question for each of two things that are joined, as by "and". `follows` says whether the
    /// documents have one term right after another, which tells "research and development" from
    /// "wages and rent", and which words the two share.
    pub fn conjuncts(&self, follows: impl Fn(Term, Term) -> bool) -> Option<[Conjunct; 2]> {
        let words = &self.words[..];
        let go_together =
            |a: &Word, b: &Word| a.term.zip(b.term).is_some_and(|(a, b)| follows(a, b));
        (1..words.len()).filter(|&at| words[at].is(Pairing)).find_map(|join| {
            let link = words[join..].iter().take_while(|word| word.is(Pairing)).count();
            let opening =
                words[join + link..].iter().take_while(|word| word.term.is_none()).count();
            let (mut left, mut right) =
                (self.name_before(join), self.name_from(join + link + opening));
            let (last, first) = (words[left.clone()].last()?, words[right.clone()].first()?);
            let is_phrase =
                link + opening == 1 && words[join].is(Connective) && go_together(last, first);
            let is_limit = words[join].is(Base) && first.text.starts_with(char::is_numeric);
            if (is_phrase && !self.compares()) || first.year().is_some() || is_limit {
                return None;
            }
            // Each name reaches as far as the documents have its words together.
            // But "home and foreign sales" share an end, and "net sales and income" a start.
            let is_one_word = |at: usize| !self.gap(&words[at - 1], &words[at]).contains(' ');
            let holds = |at: usize| is_one_word(at) || go_together(&words[at - 1], &words[at]);
            let is_whole = opening > 0 && words[join + link].is(Preposition);
            let ends =
                |&at: &usize| !is_one_word(at) && (!holds(at) || go_together(last, &words[at]));
            right.end = right.clone().skip(1).find(ends).filter(|_| !is_whole).unwrap_or(right.end);
            let starts = |&at: &usize| {
                !is_one_word(at) && (!holds(at) || go_together(&words[at - 1], first))
            };
            left.start =
                left.clone().skip(1).rfind(starts).filter(|_| !is_whole).unwrap_or(left.start);
            let [left, right] = [left, right].map(|name| self.bytes(name));
            let conjunct = |name: &Range<usize>| {
                let name = self.text[name.clone()].to_owned();
                let question = [&self.text[..left.start], &name, &self.text[right.end..]].concat();
                Conjunct { name, question }
            };
            Some([conjunct(&left), conjunct(&right)])
        })
    }

    /// The thing that it describes instead of naming it, if there is one. In "Where does the man who
    /// runs the mill live?" the description ends with the last word that is `found` with the others.
    pub fn description(&self, found: impl Fn(&str) -> bool) -> Option<Description> {
        let words = &self.words[..];
        let is_extreme = |word: &Word| word.senses.has_any(&[Greatest, Least]);
        (1..words.len()).filter(|&at| words[at].text.eq_ignore_ascii_case("the")).find_map(
            |article| {
                let mut name = self.name_from(article + 1);
                // A clause may do without "that": "the mill built in 1790", "the mill Roe runs".
                let opens_clause = |&at: &usize| {
                    let (noun, word) = (&words[at - 1], &words[at]);
                    let has_verb = words[at..name.end].last().is_some_and(|last| {
                        !last.is_proper && last.text.ends_with(['s', 'd', 't'])
                    });
                    let is_bare = word.text.ends_with("ed")
                        && words.get(at + 1).is_some_and(|next| next.term.is_none());
                    is_extreme(word)
                        || (!noun.is_proper
                            && self.gap(noun, word) == " "
                            && (is_bare || (word.is_proper && has_verb)))
                };
                let bare_clause = name.clone().skip(1).find(opens_clause);
                name.end = bare_clause.unwrap_or(name.end);
                let noun = &self.text[self.bytes(name.clone())];
                let last = (name.end..words.len())
                    .find(|&at| self.gap(&words[at - 1], &words[at]).contains([',', '?', ';']))
                    .unwrap_or(words.len());
                let lacks_verb =
                    article > 1 && words[article - 1].is(Supporting) && last == words.len();
                let inside = (name.end..last)
                    .filter(|&at| words[at].is_subject() && words[at].year().is_none());
                let end =
                    inside.rev().skip(1).find(|&at| found(&words[at].text)).filter(|_| lacks_verb);
                let last = end.map_or(last, |end| end + 1);
                let after = &words[name.end..last];
                let (naming, clause) = match after {
                    _ if name.is_empty() || words[name.end - 1].is(Document) => return None,
                    [link, _, _, ..] if link.is(Relative) || link.is(Having) => {
                        let opening = match &*link.text.to_lowercase() {
                            "who" => "Who".to_owned(),
                            "where" => format!("In which {noun}"),
                            "whose" => format!("Which {noun}'s"),
                            _ if !link.is(Having) => format!("Which {noun}"),
                            _ if after.iter().take(3).any(is_extreme) => {
                                format!("Which {noun} has")
                            }
                            _ => return None,
                        };
                        (opening, name.end + 1..last)
                    }
                    [first, _, ..] if bare_clause.is_some() && first.is_proper => {
                        (format!("Which {noun}"), name.end..last)
                    }
                    [_, _, ..] if bare_clause.is_some() => {
                        (format!("Which {noun} is"), name.end..last)
                    }
                    _ if is_extreme(&words[name.start]) && words[article - 1].is(Preposition) => {
                        ("Which is the".to_owned(), name.start..last)
                    }
                    _ => return None,
                };
                // "Which is the mill that burned?" asks for the name itself.
                let is_other = |word: &Word| word.is_subject() || word.is(Degree);
                let asks_more = words[..article].iter().chain(&words[last..]).any(is_other)
                    || words[article - 1].is(Auxiliary) && !words[0].is(Relative) && article > 1;
                let (whole, clause) = (self.bytes(article..last), self.bytes(clause));
                let naming = format!("{naming} {}?", &self.text[clause.clone()]);
                asks_more.then_some(Description { naming, whole, clause })
            },
        )
    }

    /// The same question with a name in place of a description. It keeps the years of that.
    pub fn about(&self, description: &Description, name: &str) -> String {
        let whole = &description.whole;
        let inside = self.subject().filter(|word| whole.contains(&word.range.start));
        let years = inside.filter_map(Word::year).map(|year| format!(" in {year}")).join("");
        [&self.text[..whole.start], name, &years, &self.text[whole.end..]].concat()
    }

    /// Whether it says that it sets things side by side.
    pub fn compares(&self) -> bool {
        let has = |senses: &[Sense]| self.words.iter().any(|word| word.senses.has_any(senses));
        let offers_choice = self.words.iter().any(|word| word.is(Pairing) && !word.is(Connective));
        has(&[Comparing]) || (offers_choice && has(&[Larger, Smaller]))
    }

    fn gap(&self, word: &Word, next: &Word) -> &str {
        self.text.get(word.range.end..next.range.start).unwrap_or_default()
    }

    /// The bytes of the words at some positions.
    fn bytes(&self, words: Range<usize>) -> Range<usize> {
        let ends = self.words[words.clone()].first().zip(self.words[words].last());
        ends.map_or(0..0, |(first, last)| first.range.start..last.range.end)
    }

    /// The positions of the words of a name that starts at this one.
    fn name_from(&self, start: usize) -> Range<usize> {
        start..start + self.name_length(self.words[start.min(self.words.len())..].iter())
    }

    /// Those of a name that ends before this one.
    fn name_before(&self, end: usize) -> Range<usize> {
        end - self.name_length(self.words[..end].iter().rev())..end
    }

    /// How many of these words belong to one name. "GPT-4" is one word of it.
    fn name_length<'a>(&self, words: impl Iterator<Item = &'a Word>) -> usize {
        let (mut spaces, mut previous) = (0, None::<&Word>);
        let belongs = |&word: &&'a Word| {
            let gap = previous
                .replace(word)
                .map(|other| [self.gap(other, word), self.gap(word, other)].concat());
            let gap = gap.unwrap_or_default();
            spaces += usize::from(gap.contains(' '));
            let is_named = word.is_subject() && !word.senses.has_any(&[Comparing, Pairing, Having]);
            is_named && spaces < NAME_WORDS && !gap.contains([',', '?', ';', ':', '('])
        };
        words.take_while(belongs).count()
    }
}

/// Whether these words open a question: "who", "in which", "is it".
fn asks(words: &[&Word]) -> bool {
    match words {
        // "When I pause" and "what it costs" are clauses of another.
        [_, next, ..] if next.is(Speaker) && !words[0].senses.has_any(&[Auxiliary, Supporting]) => {
            false
        }
        [first, next, ..] if first.is(Preposition) => next.is(Interrogative),
        [first, next, ..] if first.senses.has_any(&[Auxiliary, Supporting]) => {
            !next.is_subject() || next.is_proper
        }
        [first, ..] => first.is(Interrogative),
        [] => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::{Analyzer, Language};

    fn read(text: &str) -> Question {
        Question::read(text, Language::English)
    }

    fn conjuncts(text: &str, document: &str) -> Option<[String; 2]> {
        let terms = Analyzer::new(Language::English).terms(document);
        let follows = |a, b| terms.windows(2).any(|pair| pair == [a, b]);
        read(text).conjuncts(follows).map(|both| both.map(|one| one.question))
    }

    #[test]
    fn questions_in_one_breath_come_apart() {
        let parts = read("When was the mill built, how tall is it, and who runs it?").questions();
        assert_eq!(parts, ["When was the mill built?", "how tall is it?", "who runs it?"]);
        assert_eq!(read("Who runs the mill? Is it open?").questions().len(), 2);
    }

    #[test]
    fn a_clause_or_a_preamble_is_no_question_of_its_own() {
        for whole in [
            "My wheel is stuck, which lever frees it?",
            "How loud is the mill, when I open the sluice?",
            "Who ran the mill, which burned in 1890?",
            "When and where was it built?",
            "Which wheels are old and are painted?",
        ] {
            assert_eq!(read(whole).questions(), [whole]);
        }
    }

    #[test]
    fn two_things_get_a_question_each_with_the_words_that_they_share() {
        let both = conjuncts("What were wages and rent in 2020?", "").unwrap();
        assert_eq!(both, ["What were wages in 2020?", "What were rent in 2020?"]);
        let both = conjuncts("What were home and foreign sales?", "home sales").unwrap();
        assert_eq!(both, ["What were home sales?", "What were foreign sales?"]);
        let both = conjuncts("Compare the yield on clay and on wet sand", "").unwrap();
        assert_eq!(both, ["Compare the yield on clay", "Compare the yield on wet sand"]);
    }

    #[test]
    fn a_phrase_of_the_documents_and_a_pair_of_years_stay_whole() {
        let question = "What did research and development cost?";
        assert_eq!(conjuncts(question, "Research and development rose."), None);
        assert_eq!(conjuncts("What was the rent in 2020 and 2021?", ""), None);
    }

    #[test]
    fn a_description_becomes_a_question_for_the_name() {
        let naming = |text| read(text).description(|_| true).map(|found| found.naming);
        assert_eq!(naming("How old is the man who runs the mill?").unwrap(), "Who runs the mill?");
        let tallest = naming("What is the rent of the mill with the tallest or largest wheel?");
        assert_eq!(tallest, None);
        let largest = naming("What is the rent of the mill with the largest wheel?");
        assert_eq!(largest.unwrap(), "Which mill has the largest wheel?");
        assert_eq!(naming("Which is the mill that burned down?"), None);
        assert_eq!(naming("What is the rent of the mill with two wheels?"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn any_question_can_be_taken_apart(
            text in "(the |and |who |how |is |of |most |that |with |mill |売上|vs |, |\\? |é |I ){1,14}",
        ) {
            let question = read(&text);
            prop_assert!(!question.questions().is_empty());
            for Conjunct { name, question } in question.conjuncts(|_, _| false).into_iter().flatten() {
                prop_assert!(!name.is_empty() && question.contains(&name) && question.len() < text.len());
            }
            if let Some(Description { whole, clause, .. }) = question.description(|_| true) {
                prop_assert!(whole.start <= clause.start && clause.end == whole.end);
            }
        }
    }
}

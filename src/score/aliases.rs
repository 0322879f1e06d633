//! Abbreviations: what the documents call a thing that the question names in the other way.

use itertools::Itertools;

use super::Source;
use super::question::{Question, Word};
use crate::text::{Analyzer, Language, Term, fold, words};

/// In how many passages a definition is sought.
const MOST_PASSAGES: usize = 48;
/// The most words that an abbreviation stands for, and the most letters that it has.
const LONGEST: usize = 6;
/// With fewer letters than this, initials match by chance unless they are defined.
const LEAST_UNDEFINED: usize = 3;

/// Two names for one thing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alias {
    /// The question's.
    pub typed: String,
    /// One that the documents use.
    pub other: String,
}

/// The aliases that the documents define, that are plain initials, or that a field takes as known.
pub fn aliases(question: &Question, sources: &[Source]) -> Vec<Alias> {
    let mut documents = Documents {
        sources,
        language: question.language,
        analyzer: Analyzer::new(question.language),
    };
    let mut found = Vec::new();
    let starts = question.words.iter().positions(Word::is_subject);
    for start in starts.take(u64::BITS as usize) {
        let rest = question.words[start..].iter().take(LONGEST + 1).collect_vec();
        let runs = (1..=rest.len()).rev().map(|length| &rest[..length]);
        found.extend(runs.filter(|run| run[run.len() - 1].is_subject()).flat_map(|run| {
            let typed = question.text_of(run);
            let folded = fold(&typed);
            let known = question.language.aliases(&folded).filter(|other| documents.have(other));
            let known = known.map(str::to_owned).collect_vec();
            let defined = match run {
                [word] => documents.long_form(word),
                _ => documents.short_form(run, &typed),
            };
            let new =
                known.into_iter().chain(defined).filter(|other| !question.text.contains(other));
            new.map(move |other| Alias { typed: typed.clone(), other })
        }));
    }
    found.into_iter().unique_by(|alias| fold(&alias.other)).collect()
}

struct Documents<'a> {
    sources: &'a [Source],
    language: Language,
    analyzer: Analyzer,
}

impl<'a> Documents<'a> {
    /// The first passages that have a term.
    fn holders(&self, term: Term) -> impl Iterator<Item = (&'a str, &'a [Term])> + use<'a> {
        let all = self.sources.iter().flat_map(move |Source { segment, .. }| {
            let nodes = segment.postings.of(term).iter().map(|posting| posting.node);
            nodes.map(|node| (segment.node(node).text.as_str(), segment.postings.terms(node)))
        });
        all.take(MOST_PASSAGES)
    }

    fn have(&mut self, phrase: &str) -> bool {
        let terms = self.analyzer.terms(phrase);
        let has = |(_, own): (_, &[Term])| own.windows(terms.len()).any(|run| run == terms);
        terms.iter().any(|&term| self.holders(term).any(has))
    }

    fn long_form(&self, word: &Word) -> Option<String> {
        let letters = letters(&word.text);
        let holders = self.holders(word.term?).filter(|_| (2..=LONGEST).contains(&letters.len()));
        holders.flat_map(|(text, _)| definitions(text, &letters)).next().map(str::to_owned)
    }

    fn short_form(&mut self, run: &[&Word], typed: &str) -> Option<String> {
        let initials = |with_function_words: bool| -> String {
            let counted = run.iter().filter(|word| with_function_words || word.term.is_some());
            fold(&counted.filter_map(|word| word.text.chars().next()).collect::<String>())
        };
        let meant = self.analyzer.terms(typed);
        [false, true].map(initials).into_iter().dedup().find_map(|initials| {
            let term = self.analyzer.term(&initials.to_uppercase())?;
            let texts = self.holders(term).map(|(text, _)| text).collect_vec();
            let mut printed = texts.iter().flat_map(|text| words(text).map(|word| &text[word]));
            let short = printed.find(|word| is_abbreviation(word) && letters(word) == initials)?;
            let definition = texts.iter().flat_map(|text| definitions(text, &initials)).next();
            let is_meant = match definition {
                // "Info" may stand for "information", so one word may differ.
                Some(long) => {
                    let shared =
                        self.analyzer.terms(long).into_iter().filter(|it| meant.contains(it));
                    shared.count() >= (meant.len() - 1).max(2)
                }
                // Without a lexicon, function words count too, and any run may fit by chance.
                None => meant.len() >= LEAST_UNDEFINED && !self.language.borrows_english(),
            };
            is_meant.then(|| short.to_owned())
        })
    }
}

fn letters(word: &str) -> String {
    fold(word).replace(|c: char| !c.is_alphabetic(), "")
}

fn is_abbreviation(word: &str) -> bool {
    word.matches(char::is_uppercase).nth(1).is_some()
}

/// What a text says that an abbreviation stands for: "long form (LF)" or "LF (long form)".
fn definitions<'a>(text: &'a str, short: &str) -> impl Iterator<Item = &'a str> {
    let is_it = move |word: &str| is_abbreviation(word) && letters(word) == short;
    text.match_indices('(').filter_map(move |(open, _)| {
        let (before, (inside, _)) = (text[..open].trim_end(), text[open + 1..].split_once(')')?);
        let last = |text: &'a str| text.rsplit([' ', '\n']).next().unwrap_or_default();
        match () {
            () if is_it(last(inside)) => spelling_out(before, short),
            () if is_it(last(before)) => spelling_out(inside, short),
            () => None,
        }
    })
}

/// The fewest last words of a text that have these letters in order, the first as an initial
/// (Schwartz and Hearst, 2003).
fn spelling_out<'a>(text: &'a str, short: &str) -> Option<&'a str> {
    let starts = words(text).map(|word| word.start).collect_vec();
    let tails = starts.iter().rev().take(2 * short.len()).map(|&start| &text[start..]);
    let spells = |tail: &&str| {
        let folded = fold(tail);
        let mut rest = folded.chars();
        folded.chars().next() == short.chars().next() && short.chars().all(|c| rest.contains(&c))
    };
    // Whole initials are likelier than letters that happen to lie inside the last words.
    let by_initials = tails.clone().filter(spells).find(|tail| {
        let mut initials = words(tail).filter_map(|word| fold(&tail[word]).chars().next());
        short.chars().all(|c| initials.contains(&c))
    });
    by_initials.or_else(|| tails.skip(1).find(spells))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_definition_is_read_either_way_round() {
        let defined = |text, short| definitions(text, short).collect_vec();
        assert_eq!(
            defined("Ask the Mill Safety Board (“MSB”) first.", "msb"),
            ["Mill Safety Board"]
        );
        assert_eq!(
            defined("We use RPM (revolutions per minute).", "rpm"),
            ["revolutions per minute"]
        );
        assert_eq!(defined("The wheel is of oak (MSB) and elm (a wood).", "msb"), [""; 0]);
    }
}

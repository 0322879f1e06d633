//! What a question looks for in a unit: its words, and the kind of thing that would answer it.

use std::cell::RefCell;

use itertools::Itertools;

use crate::compute::Pair;
use crate::score::{Alias, AnswerKind, Question, SoughtWord, Word};
use crate::select::Selection;
use crate::text::quantity::{CURRENCY_SIGNS, year_of};
use crate::text::{Analyzer, Language, Sense, Term, Token, fold};

/// How far the terms of a phrase may spread, which leaves room for an alias.
const PHRASE_TERMS: usize = 5;

/// Some of a question's terms, as one bit each.
pub type Terms = u64;

pub struct Sought {
    pub question: Question,
    /// The language of the best passage.
    language: Language,
    /// The share of the question's weight that the documents lack.
    pub absent: f32,
    pub years: Terms,
    /// Its names, for which no paraphrase can stand.
    pub names: Terms,
    /// Whether it asks about someone whom the documents never mention by that name.
    pub is_foreign: bool,
    /// Whether the documents lack one of its names or abbreviations.
    pub lacks_name: bool,
    /// The words that name the document, and their terms. Its text says "we" instead.
    owner: (String, Terms),
    /// The terms that the documents have, with weights that sum to one.
    terms: Vec<(Term, f32)>,
    /// The terms of each alias, and those of the question that they stand for.
    aliases: Vec<(Alias, Vec<Term>, Terms)>,
    /// The question with its slips mended, as one asks it of a person.
    wording: String,
    analyzer: RefCell<Analyzer>,
}

impl Sought {
    pub fn new(question: &Question, selection: &Selection) -> Self {
        let best = selection.evidence.first();
        let language = best.map_or(question.language, |best| best.language);
        let mut analyzer =
            Analyzer::new(language).splitting_camels(best.is_some_and(|best| best.splits_camels));
        let own = selection.words.iter().filter_map(|sought| {
            let typed = sought.typed.as_ref().unwrap_or(&sought.text);
            Some((sought, question.words.iter().find(|word| word.text == *typed)?))
        });
        let has_alias =
            |word: &Word| selection.aliases.iter().any(|it| it.typed.contains(&word.text));
        let (found, absent): (Vec<_>, Vec<_>) = own
            .partition(|(sought, word)| sought.found || sought.names_document || has_alias(word));
        let weight =
            |all: &[(&SoughtWord, _)]| all.iter().map(|(word, _)| word.weight).sum::<f32>();
        let (total, lost) = (weight(&found), weight(&absent));

        let is_guessed = |(sought, word): &(&SoughtWord, &Word)| {
            sought.typed.is_some() && word.is_exact && !sought.names_document
        };
        // Another language may spell the name otherwise.
        let is_foreign = language == question.language
            && (absent.iter().any(|(_, word)| word.is_owner) || found.iter().any(is_guessed));
        let (mut terms, mut years, mut names, mut owner) = (Vec::new(), 0, 0, (Vec::new(), 0));
        for (sought, word) in found {
            // "FY22" is searched for as 2022.
            let Some(term) = word
                .term
                .filter(|_| word.text.starts_with(char::is_numeric))
                .or(analyzer.term(&sought.text))
            else {
                continue;
            };
            let is_year = word.year().is_some();
            let is_name = word.is_proper && !sought.names_document;
            names |= Terms::from(is_name && !is_bracketed(&question.text, word.range.start))
                << terms.len();
            years |= Terms::from(is_year) << terms.len();
            if sought.names_document {
                owner.0.push(&word.text);
                owner.1 |= 1 << terms.len();
            }
            terms.push((term, sought.weight / total));
        }
        let aliases = selection.aliases.iter().map(|alias| {
            let typed = analyzer.terms(&alias.typed);
            let stands_for = terms.iter().positions(|(term, _)| typed.contains(term));
            (
                alias.clone(),
                analyzer.terms(&alias.other),
                stands_for.fold(0, |set, at| set | 1 << at),
            )
        });
        Self {
            question: question.clone(),
            language,
            absent: lost / (total + lost).max(f32::MIN_POSITIVE),
            aliases: aliases.collect(),
            wording: wording(question, selection),
            analyzer: analyzer.into(),
            terms,
            owner: (owner.0.into_iter().join(" "), owner.1),
            years,
            names,
            is_foreign,
            lacks_name: language == question.language
                && absent.iter().any(|(_, word)| word.is_proper),
        }
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        self.analyzer.borrow_mut().tokens(text)
    }

    /// The sought terms that a text has, itself or by an alias.
    pub fn in_text(&self, text: &str) -> Terms {
        self.among(&self.tokens(text))
    }

    pub fn among(&self, tokens: &[Token]) -> Terms {
        let aliased = self.aliases.iter().filter(|(_, other, _)| has_run(tokens, other));
        let own = tokens.iter().map(|token| self.bit(token.term));
        own.chain(aliased.map(|&(.., terms)| terms)).fold(0, |all, terms| all | terms)
            & !self.owner.1
    }

    /// The share of the question's weight that some of its terms have.
    pub fn share(&self, terms: Terms) -> f32 {
        let held = self.terms.iter().enumerate().filter(|(at, _)| terms >> at & 1 == 1);
        held.fold(0.0, |share, (_, (_, weight))| share + weight)
    }

    /// How many of the question's terms, its document's name aside, are not among some.
    pub fn lacking(&self, terms: Terms) -> usize {
        self.terms.len() - (terms | self.owner.1).count_ones() as usize
    }

    /// Whether a text has all of the question's terms close together. An "Executive Vice President and
    /// Chief Financial Officer" is no chief executive officer.
    pub fn is_phrase_in(&self, text: &str) -> bool {
        let tokens = self.tokens(text);
        let width = self.terms.len().max(PHRASE_TERMS).min(tokens.len()).max(1);
        tokens.windows(width).any(|near| self.lacking(self.among(near)) == 0)
    }

    /// The share of a label's words that the question has. Those in brackets may go unsaid.
    pub fn echo(&self, label: &str) -> f32 {
        let tokens = self.tokens(label);
        let is_aliased = |token: &Token| {
            self.aliases
                .iter()
                .any(|(_, other, _)| other.contains(&token.term) && has_run(&tokens, other))
        };
        let is_aside = |token: &Token| is_bracketed(label, token.range.start);
        let said = tokens
            .iter()
            .map(|token| (token, self.bit(token.term) & !self.owner.1 != 0 || is_aliased(token)));
        // "Doctor of Law (JD)" is named in full by its brackets.
        let mut asides = said.clone().filter(|(token, _)| is_aside(token)).peekable();
        if asides.peek().is_some()
            && asides.all(|(token, _)| self.bit(token.term) & self.names != 0)
        {
            return 1.0;
        }
        let counted = said.filter(|&(token, is_said)| is_said || !is_aside(token)).collect_vec();
        counted.iter().filter(|(_, is_said)| *is_said).count() as f32 / counted.len().max(1) as f32
    }

    /// Whether a label says all that the question does and no more, years, "total" and "the company" aside.
    pub fn is_label(&self, label: &str) -> bool {
        let is_total = |word: &&str| self.language.senses(&fold(word)).has(Sense::Sum);
        let own = label.split_whitespace().filter(|word| !is_total(word)).join(" ");
        let is_idle = |word: &&Word| {
            word.senses.has_any(&[
                Sense::Sum,
                Sense::Issuer,
                Sense::Fiscal,
                Sense::Year,
                Sense::Moment,
            ]) || word.is(Sense::Quantity) && word.is(Sense::Dependent)
        };
        let idle = self.question.words.iter().filter(is_idle).filter_map(|word| word.term);
        let idle = idle.fold(self.years, |terms, term| terms | self.bit(term));
        self.absent == 0.0 && self.lacking(self.in_text(&own) | idle) == 0 && self.echo(&own) == 1.0
    }

    /// Whether a text names years, and none that the question does.
    pub fn is_other_year(&self, text: &str) -> bool {
        self.years != 0 && years(text).next().is_some() && self.in_text(text) & self.years == 0
    }

    /// Whether a text has a name such as "GPT-4" only with other numbers than the question's.
    pub fn is_other_name(&self, text: &str) -> bool {
        self.question.numbered_names().any(|[name, number]| {
            let tokens = self.tokens(text);
            let named = tokens.windows(2).filter(|pair| Some(pair[0].term) == name.term);
            let mut numbers = named
                .map(|pair| &pair[1])
                .filter(|next| text[next.range.clone()].starts_with(char::is_numeric))
                .peekable();
            numbers.peek().is_some() && numbers.all(|next| Some(next.term) != number.term)
        })
    }

    /// Whether a text has a word that the question lacks, of the kind that would answer it.
    pub fn is_informed_by(&self, text: &str, tokens: &[Token]) -> bool {
        let wants_reason = self.question.wishes.answer == Some(AnswerKind::Reason);
        // No other lexicon has the words that give one.
        if wants_reason && self.language == Language::English {
            return Question::read(text, self.language)
                .words
                .iter()
                .any(|word| word.is(Sense::Cause));
        }
        self.asks_whether()
            || tokens.iter().filter(|token| self.bit(token.term) == 0).any(|token| {
                let word = &text[token.range.clone()];
                match self.question.wishes.answer {
                    Some(AnswerKind::Quantity) => {
                        let senses = self.language.senses(&fold(word));
                        word.contains(char::is_numeric)
                            || senses.has_any(&[Sense::Cardinal, Sense::Tens, Sense::Month])
                    }
                    Some(AnswerKind::Name) => !word.starts_with(char::is_lowercase),
                    Some(AnswerKind::Reason) | None => true,
                }
            })
    }

    /// A text as the reader is given it, under the name by which the question knows its document.
    pub fn pair(&self, text: String) -> Pair {
        let (owner, question) = (&self.owner.0, self.wording_for(&text));
        Pair { question, text: if owner.is_empty() { text } else { format!("{owner}: {text}") } }
    }

    /// The question as the reader is asked it about a text, in that text's own names for things.
    fn wording_for(&self, text: &str) -> String {
        let tokens = self.tokens(text);
        let used = self.aliases.iter().filter(|(_, other, _)| has_run(&tokens, other));
        used.filter(|(alias, ..)| !text.contains(&alias.typed))
            .fold(self.wording.clone(), |wording, (alias, ..)| {
                wording.replace(&alias.typed, &alias.other)
            })
    }

    pub fn wording(&self) -> &str {
        &self.wording
    }

    pub fn says(&self, senses: &[Sense]) -> bool {
        self.question.words.iter().any(|word| word.senses.has_any(senses))
    }

    /// Whether yes or no would answer it.
    pub fn asks_whether(&self) -> bool {
        let first = self.question.words.first();
        first.is_some_and(|first| first.senses.has_any(&[Sense::Auxiliary, Sense::Supporting]))
            && !self.says(&[Sense::Interrogative, Sense::Request])
    }

    /// Whether it asks which of several things is the greatest or least.
    pub fn wants_extreme(&self) -> bool {
        self.question.wishes.answer == Some(AnswerKind::Name)
            && self.says(&[Sense::Greatest, Sense::Least])
    }

    /// Whether it asks only if something is mentioned, which any text with its words answers.
    pub fn asks_for_mention(&self) -> bool {
        self.asks_whether() && ["mention", "mentions"].iter().any(|it| self.question.has_word(it))
    }

    /// Whether a text has all that the question is about.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        let naming =
            self.question.words.iter().filter(|word| !word.is_subject() || word.is(Sense::Issuer));
        let idle =
            naming.filter_map(|word| word.term).fold(0, |terms, term| terms | self.bit(term));
        let held = self.in_text(text) & !idle;
        held != 0 && self.absent < 0.1 && self.lacking(held | idle) == 0
    }

    pub fn asks_who(&self) -> bool {
        self.question.has_word("who")
    }

    /// Whether it asks "how many", which a sum of money does not answer, or "who", which a number does not.
    pub fn refuses(&self, short: &str) -> bool {
        let counts = self.question.has_word("many")
            && !self.says(&[Sense::Currency, Sense::Scale, Sense::Cent]);
        let wants_person = self.question.words.first().is_some_and(|first| first.is_spelt("who"));
        counts && short.contains(CURRENCY_SIGNS)
            || wants_person && !short.contains(char::is_alphabetic)
    }

    pub fn wants_share(&self) -> bool {
        self.says(&[Sense::Percent, Sense::Ratio]) || self.question.text.contains('%')
    }

    /// Whether it asks for steps or for several things.
    pub fn wants_list(&self) -> bool {
        self.question.wishes.steps || self.question.wishes.several
    }

    fn bit(&self, term: Term) -> Terms {
        self.terms.iter().position(|&(own, _)| own == term).map_or(0, |at| 1 << at)
    }
}

/// The years that a text names.
pub fn years(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(year_of)
}

/// Whether a byte lies in brackets that follow other words.
fn is_bracketed(text: &str, at: usize) -> bool {
    let before = &text[..at];
    before.rfind('(') > before.rfind(')') && !before.starts_with('(')
}

fn has_run(tokens: &[Token], run: &[Term]) -> bool {
    let is_run = |window: &[Token]| window.iter().map(|token| &token.term).eq(run);
    !run.is_empty() && tokens.windows(run.len()).any(is_run)
}

fn wording(question: &Question, selection: &Selection) -> String {
    let mend = |text: String, (typed, meant)| text.replace(typed, meant);
    let mended = crate::answer::corrections(&selection.words).fold(question.gist(), mend);
    capitalised(mended.trim_end_matches(['?', '？', '؟', '.', '。', ' '])) + "?"
}

/// A text with a capital first, unless its first word has one of its own, as "iPhone" does.
pub fn capitalised(text: &str) -> String {
    let has_capital = text.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase));
    let (first, rest) = text.split_at(if has_capital { 0 } else { text.ceil_char_boundary(1) });
    first.to_uppercase() + rest
}

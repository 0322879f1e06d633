//! From words to the terms by which they match.

use std::borrow::Cow;
use std::ops::Range;

use rust_stemmers::Stemmer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Language, Script, Sense, camel_parts, crc32, fold, words};

/// The hash of a stem or a number. It is the same in every document, so no dictionary is shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Term(#[serde(with = "postcard::fixint::le")] u32);

impl Term {
    fn of(spelling: &str) -> Self {
        Self(crc32(spelling.as_bytes()))
    }
}

impl From<Term> for u64 {
    fn from(term: Term) -> Self {
        term.0.into()
    }
}

/// A word that carries meaning, and its place in the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub term: Term,
    /// Its bytes.
    pub range: Range<usize>,
}

/// Finds the terms of texts in one language. It remembers words, so reuse it.
pub struct Analyzer {
    language: Language,
    stemmer: Option<Stemmer>,
    splits_camels: bool,
    known: FxHashMap<Box<str>, Option<Term>>,
}

impl Analyzer {
    pub fn new(language: Language) -> Self {
        let stemmer = language.stemmer().map(Stemmer::create);
        Self { language, stemmer, splits_camels: false, known: FxHashMap::default() }
    }

    /// Sets whether each `camelCase` word is followed by its parts.
    pub(crate) fn splitting_camels(self, splits_camels: bool) -> Self {
        Self { splits_camels, ..self }
    }

    /// The words of a text, without its function words.
    pub fn tokens(&mut self, text: &str) -> Vec<Token> {
        let splits_camels = self.splits_camels;
        let mut previous = "";
        let token = |range: Range<usize>| {
            let word = &text[range.clone()];
            let after_fy = std::mem::replace(&mut previous, word).eq_ignore_ascii_case("fy");
            let term = match word.as_bytes() {
                [b'0'..=b'9', b'0'..=b'9'] if after_fy => Term::of(&format!("20{word}")),
                _ if is_in_capitals(word) && self.is_shouted(text, range.clone()) => return None,
                _ => self.term(word)?,
            };
            Some(Token { term, range })
        };
        if !splits_camels {
            return words(text).filter_map(token).collect();
        }
        let with_parts = |word: Range<usize>| {
            let (start, parts) = (word.start, camel_parts(&text[word.clone()]).into_iter());
            [word].into_iter().chain(parts.map(move |part| start + part.start..start + part.end))
        };
        words(text).flat_map(with_parts).filter_map(token).collect()
    }

    pub fn terms(&mut self, text: &str) -> Vec<Term> {
        self.tokens(text).into_iter().map(|token| token.term).collect()
    }

    /// Whether a function word has its capitals from the words beside it, as in a heading.
    fn is_shouted(&self, text: &str, word: Range<usize>) -> bool {
        let senses = self.language.senses(&fold(&text[word.clone()]));
        let beside = || {
            let before = text[..word.start].split_whitespace().next_back();
            before.into_iter().chain(text[word.end..].split_whitespace().next())
        };
        senses.has(Sense::Function) && !senses.has(Sense::Acronym) && beside().any(is_in_capitals)
    }

    /// The term of one word, unless it is a function word. In capitals, as "IT", that is a name.
    pub fn term(&mut self, word: &str) -> Option<Term> {
        if let Some(&term) = self.known.get(word) {
            return term;
        }
        let term = self.analyse(word);
        self.known.insert(word.into(), term);
        term
    }

    fn analyse(&self, word: &str) -> Option<Term> {
        let folded = fold(word);
        if folded.starts_with(|c: char| c.is_ascii_digit()) {
            return Some(Term::of(&self.plain_number(&folded)));
        }
        // "FY" says only that a year follows.
        let is_grammar = self.language.senses(&folded).has(Sense::Function);
        if folded == "fy" || (is_grammar && !is_in_capitals(word)) {
            return None;
        }
        // A lone hiragana is a particle or an ending.
        if matches!(folded.parse(), Ok('ぁ'..='ゖ')) {
            return None;
        }
        Some(Term::of(&self.stem(&folded.replace(['.', '&'], ""))))
    }

    fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match word.chars().next().map(Script::of) {
            Some(Script::Arabic) => without_affixes(word).into(),
            Some(Script::Devanagari) => without_vowel_ending(word).into(),
            Some(Script::Hangul) => without_particle(word).into(),
            _ => self.stemmer.as_ref().map_or(word.into(), |stemmer| stemmer.stem(word)),
        }
    }

    /// A number without grouping, and with a point before its decimals.
    fn plain_number(&self, number: &str) -> String {
        let points_group = self.language.has_decimal_comma();
        let mut plain = String::new();
        let mut rest = number;
        while let Some(at) = rest.find([',', '.']) {
            plain.push_str(&rest[..at]);
            let may_group = (points_group || rest[at..].starts_with(',')) && plain != "0";
            rest = &rest[at + 1..];
            if !(may_group && rest.bytes().take_while(u8::is_ascii_digit).count() == 3) {
                plain.push('.');
            }
        }
        plain + rest
    }
}

/// Arabic's light stem (Larkey et al., 2007). Snowball's differs with and without the article.
fn without_affixes(word: &str) -> &str {
    const PREFIXES: [&str; 6] = ["و", "ال", "بال", "كال", "فال", "لل"];
    const SUFFIXES: [&str; 11] = ["ها", "ان", "ات", "ون", "ين", "يه", "ية", "ه", "ة", "ي", "ى"];
    let is_stem = |rest: &&str| rest.chars().nth(2).is_some();
    let bare = PREFIXES
        .iter()
        .fold(word, |word, it| word.strip_prefix(it).filter(is_stem).unwrap_or(word));
    SUFFIXES.iter().fold(bare, |word, it| word.strip_suffix(it).filter(is_stem).unwrap_or(word))
}

/// Hindi inflects by its last vowels and their nasal signs. Snowball's crate has no stemmer for it.
fn without_vowel_ending(word: &str) -> &str {
    let stem = word.trim_end_matches(|c| matches!(c, 'ँ' | 'ं' | 'ा'..='ौ' | 'ए' | 'ओ'));
    if stem.chars().nth(1).is_some() { stem } else { word }
}

/// A Korean word without the particle that is joined to it.
fn without_particle(word: &str) -> &str {
    let cuts = word.char_indices().skip(2).map(|(at, _)| word.split_at(at));
    let mut cuts = cuts.filter(|(_, end)| Language::Korean.senses(end).has(Sense::Function));
    cuts.next().map_or(word, |(stem, _)| stem)
}

fn is_in_capitals(word: &str) -> bool {
    !word.contains(char::is_lowercase) && word.matches(char::is_uppercase).nth(1).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_same(language: Language, left: &str, right: &str) {
        let mut analyzer = Analyzer::new(language);
        assert!(!analyzer.terms(left).is_empty());
        assert_eq!(analyzer.terms(left), analyzer.terms(right), "{left} / {right}");
    }

    #[test]
    fn numbers_match_across_spellings() {
        assert_same(Language::English, "FY2019", "2019");
        assert_same(Language::English, "FY19", "2019");
        assert_same(Language::English, "1,200", "1200");
        assert_same(Language::German, "1.200,5", "1200.5");
        assert_same(Language::Japanese, "２０１９年", "2019年");
        assert_same(Language::Arabic, "١٬٢٠٠٫٥", "1200.5");
        assert_same(Language::Thai, "๒๕๖๒", "2562");
        assert_same(Language::Vietnamese, "1.200,5", "1200.5");
        let mut english = Analyzer::new(Language::English);
        assert_ne!(english.terms("1.200"), english.terms("1200"));
    }

    #[test]
    fn words_match_across_inflections() {
        assert_same(Language::English, "the statements of cash flows", "statement cash flow");
        assert_same(Language::German, "die Häuser", "Haus");
        assert_same(Language::French, "les chevaux", "cheval");
        assert_same(Language::Spanish, "las ventas", "venta");
        assert_same(Language::Arabic, "في الشركات", "شركات");
        assert_same(Language::Hindi, "किताबों में", "किताब");
        assert_same(Language::Korean, "매출액은 회사에서", "매출액이 회사");
        assert_same(Language::Japanese, "売上の reports は", "売上 report");
    }

    #[test]
    fn a_function_word_in_capitals_is_a_name_unless_its_neighbours_have_them_too() {
        let count = |language, text| Analyzer::new(language).terms(text).len();
        assert_eq!(count(Language::German, "die MIT Lizenz"), 2);
        assert_eq!(count(Language::English, "the OR operator"), 2);
        assert_eq!(count(Language::English, "STATEMENTS OF INCOME"), 2);
        assert_eq!(count(Language::English, "THE IT BUDGET"), 2);
    }
}

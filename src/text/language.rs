//! Telling languages apart, by their scripts and then by their function words.

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_stemmers::Algorithm;
use serde::{Deserialize, Serialize};

use super::lexicon::LEXICONS;
use super::{Script, Sense, fold, has_own_capital, words};

/// A language that has a lexicon, or [`Language::Other`].
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Language {
    #[default]
    English,
    German,
    French,
    Spanish,
    Italian,
    Portuguese,
    Dutch,
    Swedish,
    Polish,
    Vietnamese,
    Russian,
    Arabic,
    Hindi,
    Thai,
    Chinese,
    Japanese,
    Korean,
    Other,
}

/// By how many votes a short text must prefer another language to the one that is expected.
const CONFIDENT_LEAD: usize = 2;
/// In more words than a phrase has, and none with an accent, the function words of another language
/// than English count only with so many letters between them, and if they are so frequent.
const PHRASE_WORDS: usize = 12;
const TELLING_LETTERS: usize = 7;
const WORDS_PER_VOTE: usize = 50;
/// With so many words in small letters, a text that lacks a language's function words is not in it.
const PROSE_WORDS: usize = 100;
/// The least share of those that they are. English is also the language of code and of tables.
const LEAST_SHARE: f32 = 0.1;
const LEAST_SHARE_OF_ENGLISH: f32 = 0.015;
/// English has fewer words with accents than this share.
const ACCENTED_SHARE: f32 = 0.08;
/// A question mark after so many words that nothing knows asks in an unknown language.
const STRANGE_WORDS: usize = 4;

impl Language {
    /// The language of most of a text. English wins ties.
    pub fn detect(text: &str) -> Self {
        let all = words(text).map(|word| &text[word]).collect_vec();
        let folded = all.iter().map(|word| fold(word)).collect_vec();
        // Single letters are as often variables or list markers.
        let voters = folded.iter().filter(|word| word.len() > 1).counts();
        let could_be_english = all.len() > PHRASE_WORDS && !all.iter().any(|word| has_accent(word));
        let votes = |language: Self| {
            // A table may have no function word, but "Tausend" tells as much.
            let is_own = |word: &str| match language.own_senses(word) {
                senses if senses.has(Sense::Scale) => {
                    word.len() > 3 && Self::English.senses(word).is_empty()
                }
                senses => senses.has(Sense::Function),
            };
            let own = voters.iter().filter(|(word, _)| is_own(word)).collect_vec();
            let count: usize = own.iter().map(|(_, count)| *count).sum();
            // An English table's "No" is not Portuguese, nor a few of its names German.
            let letters: usize = own.iter().map(|(word, _)| word.len()).sum();
            let is_slight = letters < TELLING_LETTERS || count * WORDS_PER_VOTE < all.len();
            let is_rival = language.is_told_by_words() && language != Self::English;
            if is_rival && is_slight && could_be_english { 0 } else { count }
        };
        let language = Self::elected(&all, votes);
        let small = all.iter().filter(|word| word.starts_with(char::is_lowercase)).collect_vec();
        let share = |count: usize| count as f32 / small.len() as f32;
        let is_plain = share(small.iter().filter(|it| has_accent(it)).count()) < ACCENTED_SHARE;
        let least = match language {
            Self::English if is_plain => LEAST_SHARE_OF_ENGLISH,
            _ if language.is_told_by_words() => LEAST_SHARE,
            _ => 0.0,
        };
        let is_unknown = small.len() >= PROSE_WORDS && share(votes(language)) < least;
        if is_unknown { Self::Other } else { language }
    }

    /// The language of a question or another short text: the one that is `expected`, unless the
    /// text clearly has another. Names cast no vote, so "MIT license" is not German.
    pub fn of_short(text: &str, expected: Self) -> Self {
        let ballot = Ballot::of(text);
        let language = ballot.winner();
        let is_confident = match (language.script(), expected.script()) {
            _ if ballot.words.is_empty() => false,
            // Neither kana nor a function word tells which of the two some characters are.
            (Script::Han, Script::Kana) => ballot.votes(language) > 0,
            // Some words in a script are in the language that is expected in it.
            (Script::Other, _) => ballot.script() != expected.script(),
            (Script::Latin, Script::Latin | Script::Other) if language.is_told_by_words() => {
                ballot.votes(language) >= ballot.votes(expected) + CONFIDENT_LEAD
            }
            _ => true,
        };
        if is_confident { language } else { expected }
    }

    /// The language of a question that is not English, and most of whose words no document knows.
    /// Such a one needs fewer votes, and may have no lexicon at all.
    pub fn of_stranger(text: &str, is_known: impl Fn(&str) -> bool) -> Option<Self> {
        let ballot = Ballot::of(text);
        let (winner, english_votes) = (ballot.winner(), ballot.votes(Self::English));
        let all = words(text).map(|word| &text[word]).filter(|word| script(word).is_some());
        let said =
            if winner.capitalises_only_names() { ballot.words.clone() } else { all.collect() };
        let said = said.into_iter().filter(|word| word.len() > 2).collect_vec();
        let is_strange =
            |word: &&&str| Self::English.senses(&fold(word)).is_empty() && !is_known(word);
        let strange = said.iter().filter(is_strange).collect_vec();
        let is_foreign = strange.len() > 1
            && 2 * strange.len() > said.len()
            && ballot.script() == Script::Latin
            && english_votes < CONFIDENT_LEAD;
        let (is_asked, is_long) = (text.trim_end().ends_with('?'), strange.len() >= STRANGE_WORDS);
        let is_accented = strange.iter().any(|word| has_accent(word));
        // English borrows words with the accents of Latin-1, and none with those beyond it.
        let is_exotic = strange.iter().any(|word| word.contains(is_beyond_latin_1));
        let is_inflected = |word: &&&str| ["ing", "ed", "s"].iter().any(|end| word.ends_with(end));
        let seems_english = english_votes > 0 || strange.iter().any(is_inflected);
        let is_borne_out = ballot.has_longer_voter(winner) || is_accented || strange.len() > 2;
        match () {
            () if !is_foreign => None,
            () if winner != Self::English && is_borne_out => Some(winner),
            () if is_exotic || (is_accented && (is_asked || is_long)) => Some(Self::Other),
            () => (is_asked && is_long && !seems_english).then_some(Self::Other),
        }
    }

    /// The language of the script that most of some words have or, for a script of many, that with
    /// most votes.
    fn elected(words: &[&str], votes: impl Fn(Self) -> usize) -> Self {
        let has = |letters: &str| words.iter().any(|word| word.contains(|c| letters.contains(c)));
        let known = |language| if votes(language) > 0 { language } else { Self::Other };
        let vietnamese = words.iter().filter(|word| word.contains(is_vietnamese)).count();
        match main_script(words) {
            Script::Latin if vietnamese > 0 && 10 * vietnamese >= words.len() => Self::Vietnamese,
            Script::Latin => {
                let all = LEXICONS.iter().map(|&(language, _)| language);
                let rivals = all.filter(|language| language.is_told_by_words());
                rivals.rev().max_by_key(|&language| votes(language)).unwrap_or_default()
            }
            // Ukrainian's letters, and those of Persian and Urdu.
            Script::Cyrillic if votes(Self::Russian) < 20 && has("ієї") => Self::Other,
            Script::Arabic if votes(Self::Arabic) < 20 && has("کیے") => Self::Other,
            Script::Cyrillic => Self::Russian,
            Script::Arabic => Self::Arabic,
            Script::Devanagari => known(Self::Hindi),
            Script::Thai => Self::Thai,
            Script::Han => Self::Chinese,
            Script::Kana => Self::Japanese,
            Script::Hangul => Self::Korean,
            Script::Indochinese | Script::Other => Self::Other,
        }
    }

    /// The script that only it is written in here, or Latin.
    pub(super) fn script(self) -> Script {
        match self {
            Self::Russian => Script::Cyrillic,
            Self::Arabic => Script::Arabic,
            Self::Hindi => Script::Devanagari,
            Self::Thai => Script::Thai,
            Self::Chinese => Script::Han,
            Self::Japanese => Script::Kana,
            Self::Korean => Script::Hangul,
            Self::Other => Script::Other,
            _ => Script::Latin,
        }
    }

    /// Without their tones, Vietnamese words are those of any language, so its letters tell it.
    fn is_told_by_words(self) -> bool {
        self.script() == Script::Latin && self != Self::Vietnamese
    }

    /// Of the languages in Latin letters, few need more than Latin-1 and French's `œ`.
    fn may_write(self, letter: char) -> bool {
        match self {
            Self::Polish | Self::Vietnamese => true,
            Self::French if matches!(letter, 'œ' | 'Œ') => true,
            _ => !is_beyond_latin_1(letter),
        }
    }

    /// Whether the Latin words in it are taken to be English.
    pub fn borrows_english(self) -> bool {
        !matches!(self.script(), Script::Latin | Script::Cyrillic)
    }

    /// Whether a capital inside a sentence marks a name. German gives every noun one.
    pub fn capitalises_only_names(self) -> bool {
        self != Self::German
    }

    /// Whether "more than" may follow its number.
    pub fn has_trailing_hedges(self) -> bool {
        matches!(self, Self::Hindi | Self::Chinese | Self::Japanese | Self::Korean)
    }

    /// Whether `1,5` is one and a half, and `1.500` fifteen hundred.
    pub fn has_decimal_comma(self) -> bool {
        self != Self::English && !self.borrows_english()
    }

    /// Whether `3/4/2021` is in March, as in the United States.
    pub(super) fn puts_month_first(self) -> bool {
        matches!(self, Self::English | Self::Chinese | Self::Japanese | Self::Korean)
    }

    pub(super) fn stemmer(self) -> Option<Algorithm> {
        Some(match self {
            Self::German => Algorithm::German,
            Self::French => Algorithm::French,
            Self::Spanish => Algorithm::Spanish,
            Self::Italian => Algorithm::Italian,
            Self::Portuguese => Algorithm::Portuguese,
            Self::Dutch => Algorithm::Dutch,
            Self::Swedish => Algorithm::Swedish,
            Self::Russian => Algorithm::Russian,
            Self::Polish | Self::Vietnamese => return None,
            _ => Algorithm::English,
        })
    }
}

/// The words of a short text that say what language it has: all but its names and numbers.
struct Ballot<'a> {
    words: Vec<&'a str>,
    folded: Vec<String>,
}

impl<'a> Ballot<'a> {
    fn of(text: &'a str) -> Self {
        let own = words(text).filter(|word| !has_own_capital(text, word.clone()));
        let mut words = own.map(|word| &text[word]).filter(|it| script(it).is_some()).collect_vec();
        let folded = words.iter().map(|word| fold(word)).filter(|word| word.len() > 1);
        let folded = folded.unique().collect_vec();
        // Terms in Latin letters are at home in any script, so long as they bring no grammar along.
        let is_grammar = |word: &String| {
            word.is_ascii()
                && LEXICONS.iter().any(|(it, _)| it.own_senses(word).has(Sense::Function))
        };
        let is_latin = |word: &&str| script(word) == Some(Script::Latin);
        if !words.iter().all(is_latin) && !folded.iter().any(is_grammar) {
            words.retain(|word| !is_latin(word));
        }
        Self { words, folded }
    }

    fn votes(&self, language: Language) -> usize {
        let senses = self.folded.iter().map(|word| language.own_senses(word)).collect_vec();
        let count = |sense| senses.iter().filter(|senses| senses.has(sense)).count();
        // A request such as "Zusammenfassung" has no function word to go by.
        let is_request = senses.iter().all(|senses| !senses.is_empty())
            && count(Sense::Overview) + count(Sense::Continuing) > 0;
        let votes = count(Sense::Function)
            + count(Sense::Interrogative)
            + CONFIDENT_LEAD * usize::from(is_request);
        // Short words recur in any language, so each letter that this one lacks counts against it.
        let letters = self.words.iter().flat_map(|word| word.chars());
        votes.saturating_sub(letters.filter(|&letter| !language.may_write(letter)).count())
    }

    /// Whether a language has a vote that is more than two letters, which any language may have.
    fn has_longer_voter(&self, language: Language) -> bool {
        let is_own = |word: &String| language.own_senses(word).has(Sense::Function);
        self.folded.iter().any(|word| word.len() > 2 && is_own(word))
    }

    fn winner(&self) -> Language {
        Language::elected(&self.words, |language| self.votes(language))
    }

    fn script(&self) -> Script {
        main_script(&self.words)
    }
}

/// That of a word. A number has none, nor has a lone letter of another, which is a symbol.
fn script(word: &str) -> Option<Script> {
    let script = word.chars().next().filter(|first| first.is_alphabetic()).map(Script::of);
    script.filter(|&script| script != Script::Other || word.chars().nth(1).is_some())
}

/// That of most words; Latin wins ties. Characters among which there are some kana count as those.
fn main_script(words: &[&str]) -> Script {
    let mut counts = BTreeMap::<Script, usize>::new();
    for script in words.iter().filter_map(|word| script(word)) {
        *counts.entry(script).or_default() += 1;
    }
    if let (Some(&han), Some(&kana)) = (counts.get(&Script::Han), counts.get(&Script::Kana))
        && 10 * kana >= han
    {
        counts.insert(Script::Kana, han + kana);
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(Script::Latin, |most| most.0)
}

fn has_accent(word: &str) -> bool {
    word.contains(|c| matches!(c, 'À'..='ɏ'))
}

fn is_beyond_latin_1(letter: char) -> bool {
    matches!(letter, 'Ā'..='ɏ')
}

fn is_vietnamese(letter: char) -> bool {
    matches!(letter, 'ơ' | 'ư' | 'đ' | 'Đ' | '\u{1EA0}'..='\u{1EF9}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_languages_apart() {
        for (text, language) in [
            ("What was the revenue in 2019?", Language::English),
            ("Wie hoch war der Umsatz im Jahr 2019?", Language::German),
            ("Quel est le chiffre d'affaires de la société ?", Language::French),
            ("¿Cuáles son los ingresos del año?", Language::Spanish),
            ("Какая была выручка за год?", Language::Russian),
            ("2019年の売上高はいくらですか", Language::Japanese),
            ("2019年的收入是多少？", Language::Chinese),
            ("2019년 매출은 얼마입니까?", Language::Korean),
            ("รายได้ปี 2562 เป็นเท่าไร", Language::Thai),
            ("كم بلغت الإيرادات في عام 2019؟", Language::Arabic),
            ("2019 में आय कितनी थी?", Language::Hindi),
            ("Doanh thu của công ty là bao nhiêu?", Language::Vietnamese),
            ("درآمد شرکت چقدر بود؟", Language::Other),
            ("Revenue 2019", Language::English),
        ] {
            assert_eq!(Language::detect(text), language, "{text}");
            assert_eq!(Language::of_short(text, Language::English), language, "{text}");
        }
    }

    #[test]
    fn prose_without_the_function_words_of_any_lexicon_is_in_another_language() {
        let detect = |text: &str| Language::detect(&text.repeat(20));
        assert_eq!(
            detect("Şirketin geliri geçen yıl yüzde beş arttı ve kâr azaldı. "),
            Language::Other
        );
        assert_eq!(
            detect("Pendapatan perusahaan naik tahun lalu tetapi laba turun. "),
            Language::Other
        );
        assert_eq!(
            detect("Net cash flow, gross margin, cost of sales, total assets. "),
            Language::English
        );
    }

    #[test]
    fn one_short_word_makes_no_table_foreign() {
        assert_eq!(Language::detect(&"MEASURE 4 | YES 120 | NO 95\n".repeat(9)), Language::English);
        assert_eq!(Language::detect(&"Umsatz 120 | Tausend Euro\n".repeat(9)), Language::German);
    }

    #[test]
    fn a_question_whose_words_are_strange_is_foreign_only_with_some_further_sign() {
        let language = |text| Language::of_stranger(text, |word| word == "battery");
        assert_eq!(
            language("Umsatzwachstum des gesamten vergangenen Jahres"),
            Some(Language::German)
        );
        assert_eq!(language("Online-Umsatz im Inland"), Some(Language::German));
        assert_eq!(language("Şirketin geliri ne kadar?"), Some(Language::Other));
        assert_eq!(language("Kaç çalışan var?"), Some(Language::Other));
        assert_eq!(language("coût de la manœuvre"), Some(Language::French));
        assert_eq!(language("Şirketin geliri kadar"), Some(Language::Other));
        assert_eq!(language("Berapa pendapatan perusahaan tahun lalu?"), Some(Language::Other));
        for text in [
            "quantum chromodynamics lagrangian renormalisation",
            "What is crème brûlée?",
            "café menu",
            "battery charging outdoors?",
            "de facto standards",
            "Tablet ownership among seniors?",
        ] {
            assert_eq!(language(text), None, "{text}");
        }
    }

    #[test]
    fn a_script_tells_a_short_text_apart_unless_it_is_only_quoted() {
        for (text, expected, language) in [
            ("Transformer的attention mechanism是什么", Language::English, Language::Chinese),
            ("What does 東京 mean?", Language::English, Language::English),
            ("α β coefficients", Language::English, Language::English),
            ("net sales", Language::Japanese, Language::English),
            ("PDF 2019", Language::Japanese, Language::Japanese),
            ("売上高", Language::Japanese, Language::Japanese),
            ("收入是多少", Language::Japanese, Language::Chinese),
        ] {
            assert_eq!(Language::of_short(text, expected), language, "{text}");
        }
    }

    #[test]
    fn a_short_text_has_the_expected_language_unless_it_clearly_has_another() {
        for text in
            ["MIT license terms", "die casting", "Los Angeles to Las Vegas", "EN 1090", "2019"]
        {
            assert_eq!(Language::of_short(text, Language::English), Language::English, "{text}");
        }
        for text in ["Wo steht das Haus?", "Warum?", "Zusammenfassung"] {
            assert_eq!(Language::of_short(text, Language::English), Language::German, "{text}");
        }
        assert_eq!(Language::of_short("Kaç çalışan var?", Language::Other), Language::Other);
        assert_eq!(Language::of_short("What is a shōgun?", Language::German), Language::English);
        assert_eq!(Language::of_short("Umsatz in 2019", Language::German), Language::German);
        assert_eq!(Language::of_short("What is Umsatz?", Language::German), Language::English);
    }
}

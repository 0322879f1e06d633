//! Telling languages apart by their function words, which are also the words that search ignores.

use std::sync::LazyLock;

use rust_stemmers::Algorithm;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{fold, is_unspaced, words};

/// A language whose words are stemmed, or [`Language::Other`].
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[expect(missing_docs, reason = "the names say it all")]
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
    Russian,
    /// Any other script. Its Latin words, being mostly English, are stemmed as such.
    Other,
}

/// Folded, as [`fold`] leaves them.
const FUNCTION_WORDS: [(Language, &str); 10] = [
    (
        Language::English,
        "a about also am an and any are as at be been being between both but by can could did do does \
         during each for from had has have he her here him his how i if in into is it its many me \
         might much my of on or our s shall she should so some such t than that the their them then \
         there these they this those to upon was we were what when where whether which while who \
         whom whose why will with would you your",
    ),
    (
        Language::German,
        "aber als am an auch auf aus bei das dass dem den der des die dies diese dieser durch ein eine \
         einem einen einer eines er es fur gibt haben hat ich im in ist mit nach oder sich sie sind \
         uber um und viel viele vom von wann war warum was welche welcher welches wer werden wie wir \
         wird wo wurde wurden zu zum zur",
    ),
    (
        Language::French,
        "a au aux avec c ce ces cette combien comment d dans de des du elle en est et ete etait il ils \
         je l la le les leur mais ne nous ont ou par pour pourquoi qu quand que quel quelle quelles \
         quels qui quoi s sa se ses son sont sur un une vous y",
    ),
    (
        Language::Spanish,
        "a al como con cual cuales cuando cuanta cuantas cuanto cuantos de del donde el en entre es \
         esta estas este estos fue ha han hay la las le lo los o para pero por que quien se sobre son \
         su sus un una y",
    ),
    (
        Language::Italian,
        "a ai al alla alle che chi come con cosa da dal dalla degli dei del della delle di dove e ed gli \
         ha hanno i il in l la le lo ma nel nella o per perche qual quale quali quando quanti quanto \
         questa questo si sono su sul un una",
    ),
    (
        Language::Portuguese,
        "a ao aos as com como da das de do dos e em esta este foi mas na nas no nos o onde os ou para \
         pela pelo por quais qual quando quantos que quem sao se seu sua um uma",
    ),
    (
        Language::Dutch,
        "aan als bij dat de deze die dit door een en er heeft het hoe hoeveel in is maar met naar of om \
         ook op te tot uit van voor waar waarom wanneer was wat welke werd wie worden wordt zijn",
    ),
    (
        Language::Swedish,
        "ar att av de den det detta en ett for fran har hur i med men nar och om pa sig som till vad \
         var varfor vem vilka vilken",
    ),
    (
        Language::Polish,
        "a co czy dla do gdzie i ile jak jaka jaki jakie jest kiedy kto ktore ktory lub na o od oraz po \
         przez sa sie to w z za ze",
    ),
    (
        Language::Russian,
        "а бы был была были было в во где для до же за и из или к как какая какие какои когда кто ли на \
         но о об он она они от по почему при с сколько у что это",
    ),
];

/// For each function word, a bit for each language that has it.
static SPEAKERS: LazyLock<FxHashMap<&str, u16>> = LazyLock::new(|| {
    let mut speakers = FxHashMap::default();
    for (language, list) in FUNCTION_WORDS {
        for word in list.split(' ') {
            *speakers.entry(word).or_default() |= language.bit();
        }
    }
    speakers
});

impl Language {
    /// The language of most of a text. English wins ties.
    pub fn detect(text: &str) -> Self {
        let mut votes = [0_usize; FUNCTION_WORDS.len()];
        let (mut latin, mut other) = (0, 0);
        for word in words(text).map(|range| fold(&text[range])) {
            match word.chars().next() {
                // Each unspaced character gives two words, and a real word has about two characters.
                Some(c) if is_unspaced(c) => other += 1,
                Some('\u{370}'..) => other += 4,
                Some(c) if c.is_alphabetic() => latin += 4,
                _ => {}
            }
            // Single letters are as often variables or list markers.
            let speakers = SPEAKERS.get(word.as_str()).filter(|_| word.len() > 1).unwrap_or(&0);
            for (votes, (language, _)) in votes.iter_mut().zip(FUNCTION_WORDS) {
                *votes += usize::from(speakers & language.bit() != 0);
            }
        }
        let tally = FUNCTION_WORDS.iter().map(|(language, _)| *language).zip(votes);
        match tally.rev().max_by_key(|&(_, votes)| votes) {
            Some((Self::Russian, _)) => Self::Russian,
            Some((language, _)) if latin >= other => language,
            _ => Self::Other,
        }
    }

    /// Whether a folded word carries grammar rather than meaning.
    pub fn is_function_word(self, folded: &str) -> bool {
        let language = if self == Self::Other { Self::English } else { self };
        SPEAKERS.get(folded).is_some_and(|speakers| speakers & language.bit() != 0)
    }

    pub(super) fn stemmer(self) -> Option<Algorithm> {
        Some(match self {
            Self::English | Self::Other => Algorithm::English,
            Self::German => Algorithm::German,
            Self::French => Algorithm::French,
            Self::Spanish => Algorithm::Spanish,
            Self::Italian => Algorithm::Italian,
            Self::Portuguese => Algorithm::Portuguese,
            Self::Dutch => Algorithm::Dutch,
            Self::Swedish => Algorithm::Swedish,
            Self::Russian => Algorithm::Russian,
            Self::Polish => return None,
        })
    }

    fn bit(self) -> u16 {
        1 << self as u16
    }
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
            ("2019年の売上高はいくらですか", Language::Other),
            ("Revenue 2019", Language::English),
        ] {
            assert_eq!(Language::detect(text), language, "{text}");
        }
    }
}

//! The languages that need a model of their own, and how its reading joins the common one.

use std::ops::Range;

use itertools::Itertools;

use super::line::Letter;

/// The languages whose letters PP-OCRv6 has, by their codes in tessdata.
const BUILT_IN: &str = "afr aze bos cat ces chi_sim chi_sim_vert chi_tra chi_tra_vert cym dan deu eng \
    est eus fil fin fra gle glg hrv hun ind isl ita jpn jpn_vert kmr lat lav lit ltz mlt mri msa nld \
    nor oci pol por que ron slk slv spa sqi srp_latn swa swe tur uzb";
/// A word of the common reading is considered if each of its letters is this sure.
const CLEAR: f32 = 0.85;
/// It must be this much surer than the script's own, since many letters only look Latin.
const LEAD: f32 = 0.04;
/// How far from a letter's centre the other model may have put it, in pixels.
const REACH: f32 = 10.0;
const HALF_LETTER: f32 = 16.0;

/// Those of some languages, such as `kor+eng`, that need a `.traineddata` file.
pub fn other_scripts(languages: &str) -> Vec<String> {
    let is_other = |code: &&str| !BUILT_IN.split(' ').contains(code);
    languages.split('+').filter(is_other).unique().map(str::to_owned).collect()
}

/// The columns of a line, read in another script, that may hold Latin words or numbers instead.
pub(super) fn doubtful(script: &[Letter], width: usize) -> Vec<Range<usize>> {
    let is_own = |letter: &Letter| !letter.character.is_ascii() && letter.confidence > CLEAR;
    let stretches = script.chunk_by(|a, b| is_own(a) == is_own(b));
    let mut start = 0.0;
    let mut columns = Vec::new();
    // A lone letter of the script among others is part of a misreading.
    for own in stretches.filter(|stretch| is_own(&stretch[0]) && stretch.len() > 1) {
        columns.push(start as usize..(own[0].centre - HALF_LETTER) as usize);
        start = own[own.len() - 1].centre + HALF_LETTER;
    }
    columns.push(start as usize..width);
    columns.retain(|columns| columns.len() as f32 > 3.0 * HALF_LETTER);
    columns
}

/// A line in another script, with the words and numbers that the common model read better.
pub(super) fn merge(mut script: Vec<Letter>, common: &[Letter]) -> Vec<Letter> {
    let is_clear = |word: &&[Letter]| word.iter().all(|letter| letter.confidence > CLEAR);
    for word in common.split(|letter| !letter.character.is_ascii_graphic()).filter(is_clear) {
        let [first, .., last] = word else { continue };
        let start = script.partition_point(|letter| letter.centre < first.centre - REACH);
        let end = script.partition_point(|letter| letter.centre <= last.centre + REACH);
        let own = &script[start..end];
        // A script's model spells a Latin word with digits and marks, and is sure of them.
        let is_foreign =
            2 * own.iter().filter(|letter| letter.character.is_ascii()).count() > own.len();
        if is_foreign || Letter::confidence(word) > Letter::confidence(own) + LEAD {
            let is_space = |letter: &&Letter| letter.character == ' ';
            let [before, after] =
                [own.first(), own.last()].map(|edge| edge.filter(is_space).copied());
            script.splice(start..end, before.into_iter().chain(word.iter().copied()).chain(after));
        }
    }
    script
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(words: &[(&str, f32)]) -> Vec<Letter> {
        let all = words.iter().flat_map(|&(word, sure)| word.chars().map(move |c| (c, sure)));
        let letter = |(at, (character, confidence))| Letter {
            character,
            centre: 20.0 * at as f32,
            confidence,
        };
        all.enumerate().map(letter).collect()
    }

    #[test]
    fn a_latin_word_is_taken_from_the_common_model_but_a_lookalike_is_not() {
        let script = letters(&[("ОРЕХ ", 0.98), ("1Р4О", 0.6), (" да ", 0.99), ("08.", 0.99)]);
        let common = letters(&[("OPEX ", 0.99), ("iPad", 0.99), (" Aa ", 0.5), ("OK.", 0.95)]);
        let merged: String = merge(script, &common).iter().map(|letter| letter.character).collect();
        assert_eq!(merged, "ОРЕХ iPad да OK.");
    }

    #[test]
    fn only_what_is_not_plainly_in_the_script_is_read_again() {
        let script = letters(&[("вот два ", 0.99), ("1Р40", 0.9), (" там", 0.99)]);
        assert_eq!(doubtful(&script, 320), vec![136..244]);
        assert_eq!(doubtful(&[], 320), vec![0..320]);
    }

    #[test]
    fn only_languages_in_other_scripts_need_a_file() {
        assert_eq!(other_scripts("deu+kor+eng+rus+kor+chi_tra"), ["kor", "rus"]);
    }
}

//! SentencePiece's unigram model, as XLM-RoBERTa uses it. The `tokenizers` crate reads the same
//! file, but into a trie of some hundreds of megabytes, which each of a browser's workers would hold.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokenizers::normalizers::PrecompiledNormalizer;
use tokenizers::pipeline::Normalize;

use super::{not_understood, unusable};
use crate::diagnostic::Result;

/// The tokens that open and close a text, and that of a character which no piece has.
pub const OPEN: u32 = 0;
pub const CLOSE: u32 = 2;
const UNKNOWN: u32 = 3;
/// Below the score of any piece.
const UNKNOWN_SCORE: f32 = -30.0;
/// What stands for the space before a word.
const SPACE: char = '▁';

/// A vocabulary, as a model's file has it.
#[derive(Serialize, Deserialize)]
pub struct PieceList {
    /// SentencePiece's own table of normal forms.
    normal_forms: Vec<u8>,
    /// The pieces in the order of their tokens, with spaces between.
    spellings: String,
    /// The logarithm of each one's frequency; zero for those that only mark.
    scores: Vec<f32>,
}

impl PieceList {
    /// Reads a `tokenizer.json`.
    pub fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            normalizer: Value,
            model: Model,
        }
        #[derive(Deserialize)]
        struct Model {
            unk_id: u32,
            vocab: Vec<(String, f32)>,
        }
        let File { normalizer, model } = serde_json::from_slice(json)
            .map_err(|error| not_understood("tokenizer.json", error))?;
        let table = ["/precompiled_charsmap", "/normalizers/0/precompiled_charsmap"]
            .into_iter()
            .find_map(|path| BASE64_STANDARD.decode(normalizer.pointer(path)?.as_str()?).ok());
        let normal_forms = (table.filter(|_| model.unk_id == UNKNOWN))
            .ok_or_else(|| unusable("its tokenizer is not that of XLM-RoBERTa"))?;
        let (spellings, scores): (Vec<_>, _) = model.vocab.into_iter().unzip();
        Ok(Self { normal_forms, spellings: spellings.join(" "), scores })
    }
}

/// A vocabulary, ready to cut texts.
pub struct Pieces {
    normaliser: PrecompiledNormalizer,
    lexicon: Lexicon,
}

impl Pieces {
    pub fn new(PieceList { normal_forms, spellings, scores }: PieceList) -> Result<Self> {
        let normaliser = PrecompiledNormalizer::from_charsmap(&normal_forms).map_err(unusable)?;
        Ok(Self { normaliser, lexicon: Lexicon::new(spellings.split(' ').zip(scores)) })
    }

    /// The tokens of a text, without markers.
    pub fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let text = self.normaliser.normalize(text).map_err(unusable)?;
        let words = text.split_whitespace().map(|word| format!("{SPACE}{word}"));
        Ok(words.flat_map(|word| self.lexicon.likeliest(&word)).collect())
    }
}

struct Lexicon {
    /// The token and the score of each piece.
    pieces: FxHashMap<Box<str>, (u32, f32)>,
    /// The most characters of one.
    longest: usize,
}

impl Lexicon {
    /// Markers are left out, so that no text can spell one.
    fn new<'a>(listed: impl Iterator<Item = (&'a str, f32)>) -> Self {
        let pieces = (0..).zip(listed).filter(|(_, (_, score))| *score < 0.0);
        let pieces: FxHashMap<Box<str>, _> =
            pieces.map(|(token, (piece, score))| (piece.into(), (token, score))).collect();
        let longest = pieces.keys().map(|piece| piece.chars().count()).max().unwrap_or(1);
        Self { pieces, longest }
    }

    /// The pieces of a word whose scores have the greatest sum, by Viterbi's algorithm.
    fn likeliest(&self, word: &str) -> Vec<u32> {
        let bounds = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect_vec();
        // For each bound: the best sum up to it, and where its last piece starts and which that is.
        let mut best = vec![(0.0_f64, 0, UNKNOWN)];
        for end in 1..bounds.len() {
            let last_pieces = (end.saturating_sub(self.longest)..end).filter_map(|start| {
                let known = self.pieces.get(&word[bounds[start]..bounds[end]]).copied();
                let (token, score) =
                    known.or((start + 1 == end).then_some((UNKNOWN, UNKNOWN_SCORE)))?;
                Some((best[start].0 + f64::from(score), start, token))
            });
            let chosen = last_pieces.min_by(|a, b| b.0.total_cmp(&a.0));
            best.push(chosen.expect("any one character is a piece"));
        }
        let before = |&end: &usize| Some(best[end].1).filter(|&start| start > 0);
        let ends = std::iter::successors(Some(bounds.len() - 1), before);
        let tokens = ends.map(|end| best[end].2).dedup_by(|&a, &b| [a, b] == [UNKNOWN; 2]);
        let mut tokens = tokens.collect_vec();
        tokens.reverse();
        tokens
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const MARKERS: [(&str, f32); 4] = [("<s>", 0.0), ("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0)];

    /// The greatest sum of any way to spell a word, by trying them all.
    fn best_sum(word: &str, listed: &[(&str, f32)]) -> f32 {
        let sums = listed
            .iter()
            .filter_map(|(piece, score)| Some(score + best_sum(word.strip_prefix(piece)?, listed)));
        sums.reduce(f32::max).unwrap_or(0.0)
    }

    #[test]
    fn what_no_piece_has_is_one_token_and_no_text_spells_a_marker() {
        let lexicon = Lexicon::new(MARKERS.into_iter().chain([("s", -1.0)]));
        assert_eq!(lexicon.likeliest("</s>"), [UNKNOWN, 4, UNKNOWN]);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn the_pieces_spell_the_word_and_no_others_are_likelier(
            longer in prop::collection::btree_map("[aé東]{2,4}", -9.0_f32..-0.5, 0..12),
            word in "[aé東]{1,9}",
        ) {
            let longer = longer.iter().map(|(piece, &score)| (piece.as_str(), score));
            let listed = [("a", -3.0), ("é", -4.0), ("東", -5.0)].into_iter().chain(longer).collect_vec();
            let lexicon = Lexicon::new(MARKERS.into_iter().chain(listed.iter().copied()));
            let tokens = lexicon.likeliest(&word).into_iter();
            let (pieces, scores): (String, Vec<f32>) =
                tokens.map(|token| listed[token as usize - MARKERS.len()]).unzip();
            prop_assert!((scores.iter().sum::<f32>() - best_sum(&word, &listed)).abs() < 1e-3);
            prop_assert_eq!(pieces, word);
        }
    }
}

//! A multilingual model, made small. Its vocabulary's vectors are most of it, and few of them are
//! ever used. All are kept, coarsely, so that what is downloaded says nothing of what is read.

use nalgebra::DMatrixView;
use serde::{Deserialize, Serialize};

use super::convert::{ModelFiles, required};
use super::pieces::{CLOSE, OPEN, PieceList};
use super::tensors::Tensors;
use super::unusable;
use crate::compute::weights::{Matrix, Weights};
use crate::compute::{Backend, Bert, Codes};
use crate::diagnostic::Result;

/// How many tokens keep their whole vectors. They are in order of frequency.
const COMMON_TOKENS: usize = 2048;
/// How many features one byte stands for. An encoder's errors cancel over a text, and a judge's do not.
pub const ENCODER_GROUP: usize = 12;
pub const JUDGE_GROUP: usize = 8;
/// The texts whose mean is an encoder's centre: so many, of so many of the first tokens.
const BABBLE: (u32, u32, u32) = (128, 8, 30_000);

/// What such a model's file has in place of a `tokenizer.json` and the rows of most tokens.
#[derive(Serialize, Deserialize)]
pub struct Compact {
    pub pieces: PieceList,
    pub rare_words: Codes,
}

impl Compact {
    /// Takes all but the common words out of `weights`.
    pub fn take(
        weights: &mut Weights,
        tensors: &Tensors,
        files: &dyn ModelFiles,
        group: usize,
    ) -> Result<Self> {
        let pieces = PieceList::parse(&required(files, "tokenizer.json")?)?;
        let (words, width) = (tensors.words()?, weights.width());
        let (common, rare) = (words.split_at_checked(COMMON_TOKENS * width))
            .filter(|(_, rare)| !rare.is_empty() && width.is_multiple_of(group))
            .ok_or_else(|| unusable("it has not the shape of a multilingual model"))?;
        weights.words = Matrix::quantise(common, width);
        Ok(Self { pieces, rare_words: Codes::fit(rare, width, group) })
    }
}

/// Moves an encoder's vectors so that unrelated texts have a cosine near zero, as search expects.
/// As it was published, any two have about a half.
pub async fn centre(weights: &mut Weights) -> Result<()> {
    let (texts, length, among) = BABBLE;
    let token = |nth: u32| CLOSE + 2 + nth.wrapping_mul(0x9E37_79B9) % among;
    let text = |at| [OPEN].into_iter().chain((at * length..(at + 1) * length).map(token));
    let babble: Vec<Vec<u32>> = (0..texts).map(|at| text(at).chain([CLOSE]).collect()).collect();
    // Other instructions round otherwise, and every machine should make the same file.
    let bert = Bert::new(weights.clone(), Backend::portable()).map_err(unusable)?;
    let rows = bert.rows(&babble).await.map_err(unusable)?;
    let mean = DMatrixView::from_slice(&rows, weights.width(), babble.len()).column_mean();
    let last = weights.layers.last_mut().expect("checked weights have a layer");
    last.output_norm.bias.iter_mut().zip(mean.iter()).for_each(|(bias, mean)| *bias -= mean);
    Ok(())
}

//! Text to tokens, for a model as it was published or for a compact one.

use itertools::chain;
use tokenizers::{DecodeOptions, EncodeOptions, Tokenizer, TruncationParams};

use super::compact::Compact;
use super::pieces::{CLOSE, OPEN, Pieces};
use super::unusable;
use crate::compute::weights::Weights;
use crate::diagnostic::Result;

/// The tokens that begin and end every text.
pub const MARKER_TOKENS: usize = 2;

pub enum Tokeniser {
    Published(Box<Tokenizer>),
    Compact(Box<Pieces>),
}

impl Tokeniser {
    /// That of a model's file. A compact one's rare words go to its `weights`.
    pub fn open(json: &str, compact: Option<Compact>, weights: &mut Weights) -> Result<Self> {
        let Some(Compact { pieces, rare_words }) = compact else {
            return Ok(Self::Published(tokenizers::from_json(json).map_err(unusable)?.into()));
        };
        weights.rare_words = Some(rare_words);
        Ok(Self::Compact(Pieces::new(pieces)?.into()))
    }

    /// Whether it has the vocabulary of the English BERT, uncased or cased.
    pub fn is_english(&self) -> bool {
        matches!(self, Self::Published(own) if matches!(own.token_to_id("the"), Some(1996 | 1103)))
    }

    /// A text between its markers, in at most so many tokens.
    pub fn marked(&self, text: &str, most: usize) -> Result<Vec<u32>> {
        match self {
            Self::Published(own) => {
                let options = EncodeOptions::default().with_truncation(TruncationParams::new(most));
                encode(own, text, options)
            }
            Self::Compact(pieces) => {
                let inner = pieces.tokens(text)?.into_iter().take(most - MARKER_TOKENS);
                Ok(chain!([OPEN], inner, [CLOSE]).collect())
            }
        }
    }

    /// A text alone. A document that prints "[SEP]" must not end its own text.
    pub fn plain(&self, text: &str) -> Result<Vec<u32>> {
        match self {
            Self::Published(own) => {
                let options = EncodeOptions::no_specials().with_encode_special_tokens(true);
                encode(own, text, options.without_truncation())
            }
            Self::Compact(pieces) => pieces.tokens(text),
        }
    }

    /// How many bytes some tokens stand for. RoBERTa's spell out every one.
    pub fn length(&self, tokens: &[u32]) -> Result<usize> {
        let Self::Published(own) = self else { return Err(unusable("it cannot point at words")) };
        Ok(own.decode(tokens, &DecodeOptions::keep_specials()).map_err(unusable)?.len())
    }
}

fn encode(tokenizer: &Tokenizer, text: &str, options: EncodeOptions) -> Result<Vec<u32>> {
    let mut tokens = Vec::new();
    tokenizer.encode_into(text, &options.without_padding(), &mut tokens).map_err(unusable)?;
    Ok(tokens.into_iter().map(u32::from).collect())
}

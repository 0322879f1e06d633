//! The models that read a text together with a question.

use itertools::{Itertools, chain};
use nalgebra::{DMatrix, DMatrixView, DVector};
use serde::{Deserialize, Serialize};
use tokenizers::{EncodeOptions, Tokenizer};

use super::compact::{self, Compact};
use super::convert::{ModelFiles, required, tokenizer};
use super::pieces::{CLOSE, OPEN};
use super::tensors::{Config, Tensors};
use super::tokeniser::Tokeniser;
use super::{BYTES_PER_TOKEN, file, unusable};
use crate::compute::weights::{Pooling, Weights};
use crate::compute::{Backend, Bert, Pair, Reading, Skill};
use crate::diagnostic::{Error, Result};

const MAGIC: [u8; 4] = *b"FRRD";
/// The most tokens of a question and of an answer.
const QUESTION_TOKENS: usize = 64;
const ANSWER_TOKENS: usize = 24;

#[derive(Serialize, Deserialize)]
struct ReaderFile {
    tokenizer: String,
    markers: Markers,
    weights: Weights,
    /// [`Weights::separator`], which an encoder's file has no place for.
    separator: Option<u32>,
    head: Head,
}

/// The tokens that stand before, between and after a question and its text.
#[derive(Serialize, Deserialize)]
struct Markers {
    open: u32,
    between: Vec<u32>,
    close: u32,
}

/// What makes odds of the last layer's states.
#[derive(Serialize, Deserialize)]
enum Head {
    Judge {
        pooler: Dense,
        classifier: Dense,
    },
    /// The odds that the answer starts at a token, and that it ends there.
    Point(Dense),
}

/// A linear layer that is too small to be worth rounding.
#[derive(Serialize, Deserialize)]
struct Dense {
    rows: Vec<f32>,
    bias: Vec<f32>,
}

/// A cross-encoder or a model of extractive question answering, ready to run.
pub struct Reader {
    tokeniser: Tokeniser,
    markers: Markers,
    bert: Bert,
    head: Head,
}

impl Reader {
    /// Makes the file that [`Self::load`] reads, from a `BertForSequenceClassification` that
    /// judges, a `RobertaForQuestionAnswering` that points, or an
    /// `XLMRobertaForSequenceClassification` that judges in many languages.
    ///
    /// # Errors
    /// If the model is incomplete, damaged or of another kind.
    pub fn convert(skill: Skill, files: &dyn ModelFiles) -> Result<Vec<u8>> {
        let (architecture, pooling) = match skill {
            Skill::Judge => ("bert", Pooling::First),
            Skill::Point => ("roberta", Pooling::None),
            Skill::MultilingualJudge => ("xlm-roberta", Pooling::First),
        };
        let config = Config::parse(&required(files, "config.json")?, architecture)?;
        let (markers, tokenizer) = if skill == Skill::MultilingualJudge {
            (Markers { open: OPEN, between: vec![CLOSE; 2], close: CLOSE }, String::new())
        } else {
            let json = tokenizer(files)?;
            (Markers::of(&tokenizers::from_json(&json).map_err(unusable)?)?, json)
        };
        let bytes = required(files, "model.safetensors")?;
        let tensors = Tensors::open(&bytes, &config)?;
        let head = Head::of(skill, &tensors)?;
        let separator = markers.between.last().copied().filter(|_| skill == Skill::Judge);
        let weights = tensors.weights(pooling, Pair::MOST_TOKENS, separator)?;
        let mut model = ReaderFile { tokenizer, markers, weights, separator, head };
        if skill != Skill::MultilingualJudge {
            return Ok(file::write(MAGIC, &model));
        }
        let compact = Compact::take(&mut model.weights, &tensors, files, compact::JUDGE_GROUP)?;
        Ok(file::write(MAGIC, &(model, compact)))
    }

    /// Reads a file that [`Self::convert`] wrote.
    ///
    /// # Errors
    /// If the file is damaged or comes from another release.
    pub fn load(bytes: &[u8], backend: Backend) -> Result<Self> {
        let (ReaderFile { tokenizer, markers, mut weights, separator, head }, compact) =
            file::read_with(MAGIC, bytes)?;
        let tokeniser = Tokeniser::open(&tokenizer, compact, &mut weights)?;
        let bert = Bert::new(Weights { separator, ..weights }, backend).map_err(unusable)?;
        let width = bert.weights().width();
        let fits = match &head {
            Head::Judge { pooler, classifier } => {
                pooler.maps(width, width) && classifier.maps(width, 1)
            }
            Head::Point(ends) => ends.maps(width, 2),
        };
        if !fits || bert.weights().max_tokens() < Pair::MOST_TOKENS {
            return Err(unusable("its tensors do not fit together"));
        }
        Ok(Self { tokeniser, markers, bert, head })
    }

    /// A reading of each pair, whatever the others are.
    ///
    /// # Errors
    /// If the model's tokenizer fails or does not fit its weights.
    pub async fn read(&self, pairs: &[Pair]) -> Result<Vec<Reading>> {
        let tokenised = pairs.iter().map(|pair| self.tokenise(pair));
        let (texts, starts): (Vec<_>, Vec<_>) = tokenised.collect::<Result<_>>()?;
        let states = self.bert.rows(&texts).await.map_err(unusable)?;
        let width = self.bert.weights().width();
        let states = DMatrixView::from_slice(&states, width, states.len() / width);
        match &self.head {
            Head::Judge { pooler, classifier } => {
                let odds = classifier.apply(pooler.apply(states).map(f32::tanh).as_view());
                Ok(odds.iter().map(|&odds| Reading { odds, ..Reading::default() }).collect())
            }
            Head::Point(ends) => {
                let odds = ends.apply(states);
                let mut rest = odds.as_slice().as_chunks().0;
                let point = |((tokens, first), pair): ((&Vec<u32>, usize), &Pair)| {
                    let own = rest.split_off(..tokens.len()).expect("each token has a state");
                    let (odds, span) = best_span(own, first);
                    let [start, end] = span.map(|at| self.offset(&tokens[first..at], &pair.text));
                    Ok::<_, Error>(Reading {
                        odds,
                        sharpness: sharpness(&own[first..], span.map(|at| at - first)),
                        start: start?,
                        end: end?,
                    })
                };
                texts.iter().zip(starts).zip(pairs).map(point).collect()
            }
        }
    }

    /// How many tokens are read of a pair.
    ///
    /// # Errors
    /// If the model's tokenizer fails.
    pub fn tokens(&self, pair: &Pair) -> Result<usize> {
        Ok(self.tokenise(pair)?.0.len())
    }

    /// The tokens of a pair, and the position of its text's first.
    fn tokenise(&self, Pair { question, text }: &Pair) -> Result<(Vec<u32>, usize)> {
        let first_tokens = |text: &str, most: usize| {
            let start = &text[..text.floor_char_boundary(most * BYTES_PER_TOKEN)];
            Ok::<_, Error>(self.tokeniser.plain(start)?.into_iter().take(most))
        };
        let Markers { open, between, close } = &self.markers;
        let question = first_tokens(question, QUESTION_TOKENS)?;
        let mut tokens = chain!([*open], question, between.iter().copied()).collect_vec();
        let first = tokens.len();
        tokens.extend(
            first_tokens(text, Pair::MOST_TOKENS.saturating_sub(first + 1))?.chain([*close]),
        );
        Ok((tokens, first))
    }

    /// The byte of a text that follows its first tokens.
    fn offset(&self, tokens: &[u32], text: &str) -> Result<usize> {
        Ok(text.floor_char_boundary(self.tokeniser.length(tokens)?))
    }
}

/// The likeliest run of tokens from `first` on, short of the closing marker, with its odds against
/// there being none. `ends` has each token's odds of starting and of ending the answer.
fn best_span(ends: &[[f32; 2]], first: usize) -> (f32, [usize; 2]) {
    const HOPELESS: f32 = -20.0;
    let (none, limit) = (ends[0][0] + ends[0][1], ends.len() - 1);
    let spans = (first..limit).flat_map(|start| {
        let lasts = start..limit.min(start + ANSWER_TOKENS);
        lasts.map(move |last| (ends[start][0] + ends[last][1] - none, [start, last + 1]))
    });
    spans.min_by(|a, b| b.0.total_cmp(&a.0)).unwrap_or((HOPELESS, [first; 2]))
}

/// The chance of a span's start among all starts, times that of its end among all ends.
fn sharpness(ends: &[[f32; 2]], [start, end]: [usize; 2]) -> f32 {
    let chance = |at: usize, side: usize| {
        ends.iter().map(|other| (other[side] - ends[at][side]).exp()).sum::<f32>().recip()
    };
    chance(start, 0) * chance(end.saturating_sub(1), 1)
}

impl Head {
    fn of(skill: Skill, tensors: &Tensors) -> Result<Self> {
        let dense = |name| tensors.dense(name).map(|(rows, bias)| Dense { rows, bias });
        let [pooler, classifier] = match skill {
            Skill::Point => return dense("qa_outputs").map(Self::Point),
            Skill::Judge => ["pooler.dense", "classifier"],
            Skill::MultilingualJudge => ["classifier.dense", "classifier.out_proj"],
        };
        Ok(Self::Judge { pooler: dense(pooler)?, classifier: dense(classifier)? })
    }
}

impl Markers {
    /// They are all that is left of a pair of empty texts.
    fn of(tokenizer: &Tokenizer) -> Result<Self> {
        let options = EncodeOptions::default().without_padding().without_truncation();
        let encoded = tokenizer.encode(("", ""), &options).wait().map_err(unusable)?;
        let tokens = encoded.iter().flat_map(|pair| pair.ids()).copied();
        match tokens.collect_vec()[..] {
            [open, ref between @ .., close] if !between.is_empty() => {
                Ok(Self { open, between: between.to_vec(), close })
            }
            _ => Err(unusable("its tokenizer cannot join two texts")),
        }
    }
}

impl Dense {
    fn maps(&self, inputs: usize, outputs: usize) -> bool {
        (self.rows.len(), self.bias.len()) == (inputs * outputs, outputs)
    }

    /// A column of outputs for each column of inputs.
    fn apply(&self, inputs: DMatrixView<f32>) -> DMatrix<f32> {
        let transposed = DMatrixView::from_slice(&self.rows, inputs.nrows(), self.bias.len());
        let (mut outputs, bias) = (transposed.tr_mul(&inputs), DVector::from_row_slice(&self.bias));
        outputs.column_iter_mut().for_each(|mut column| column += &bias);
        outputs
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn the_span_lies_in_the_text_and_none_is_likelier(
            ends in prop::collection::vec([-9.0_f32..9.0, -9.0_f32..9.0], 5..60),
            first in 1_usize..4,
        ) {
            let (odds, [start, end]) = best_span(&ends, first);
            prop_assert!(first <= start && start < end && end < ends.len());
            prop_assert!(end - start <= ANSWER_TOKENS);
            let none = ends[0][0] + ends[0][1];
            prop_assert!(ends[first..ends.len() - 1].iter().all(|one| one[0] + one[1] - none <= odds));
        }
    }
}

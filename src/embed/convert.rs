//! From a model as sentence-transformers saves it to our model file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::compact::{self, Compact};
use super::tensors::{Config, Tensors};
use super::{EncoderFile, MAGIC, Preparation, file, not_understood, unusable};
use crate::compute::weights::{Pooling, Weights};
use crate::diagnostic::Result;

/// The most tokens that a compact encoder reads, which are as many as the default one does.
const COMPACT_TOKENS: usize = 256;

/// The files of a published model, wherever they are.
pub trait ModelFiles {
    /// The file at this path within the model, or `None` if it has none.
    ///
    /// # Errors
    /// If the file cannot be read.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;
}

/// Makes the model file that [`super::Encoder::load`] reads. The small files are read first, so
/// that a model of another kind is refused before its weights are fetched.
///
/// # Errors
/// If the model is incomplete, damaged, or not a BERT sentence encoder.
pub fn convert(name: &str, files: &dyn ModelFiles) -> Result<Vec<u8>> {
    let config = Config::parse(&required(files, "config.json")?, "bert")?;
    let recipe = Recipe::of(name, files)?;
    let tokenizer = tokenizer(files)?;
    let tensors = required(files, "model.safetensors")?;
    let weights =
        Tensors::open(&tensors, &config)?.weights(recipe.pooling, recipe.max_tokens, None)?;
    Ok(recipe.write(name, tokenizer, weights, ()))
}

/// The same for an XLM-RoBERTa sentence encoder, whose vocabulary is made [compact].
pub async fn convert_compact(name: &str, files: &dyn ModelFiles) -> Result<Vec<u8>> {
    let config = Config::parse(&required(files, "config.json")?, "xlm-roberta")?;
    let recipe = Recipe::of(name, files)?;
    let bytes = required(files, "model.safetensors")?;
    let tensors = Tensors::open(&bytes, &config)?;
    let mut weights =
        tensors.weights(recipe.pooling, recipe.max_tokens.min(COMPACT_TOKENS), None)?;
    compact::centre(&mut weights).await?;
    let compact = Compact::take(&mut weights, &tensors, files, compact::ENCODER_GROUP)?;
    Ok(recipe.write(name, String::new(), weights, compact))
}

/// What a model's small files say of its use.
struct Recipe {
    pooling: Pooling,
    max_tokens: usize,
    preparation: Preparation,
}

impl Recipe {
    fn of(name: &str, files: &dyn ModelFiles) -> Result<Self> {
        let pooling = pooling(files)?;
        let settings: Settings = json(files, "sentence_bert_config.json")?;
        let max_tokens = max_tokens(&settings, files)?;
        let (query_prefix, passage_prefix) = prefixes(name, files)?;
        let preparation =
            Preparation { query_prefix, passage_prefix, lower_case: settings.do_lower_case };
        Ok(Self { pooling, max_tokens, preparation })
    }

    /// The file, whose id has a hash of all else in it.
    fn write(
        self,
        name: &str,
        tokenizer: String,
        weights: Weights,
        more: impl serde::Serialize,
    ) -> Vec<u8> {
        let Self { preparation, .. } = self;
        let mut model = EncoderFile { id: String::new(), tokenizer, preparation, weights };
        let hash: String = Sha256::digest(file::write(MAGIC, &(&model, &more)))[..6]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        model.id = format!("{}@{hash}", name.rsplit('/').next().unwrap_or(name));
        file::write(MAGIC, &(model, more))
    }
}

pub(super) fn required(files: &dyn ModelFiles, path: &str) -> Result<Vec<u8>> {
    files.read(path)?.ok_or_else(|| unusable(format!("it has no {path}")))
}

/// The canonical form of `tokenizer.json`.
pub(super) fn tokenizer(files: &dyn ModelFiles) -> Result<String> {
    tokenizers::canonicalize_str(&String::from_utf8_lossy(&required(files, "tokenizer.json")?))
        .map_err(|error| not_understood("tokenizer.json", error))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    max_seq_length: Option<usize>,
    do_lower_case: bool,
}

/// An optional file of settings.
fn json<T: DeserializeOwned + Default>(files: &dyn ModelFiles, path: &str) -> Result<T> {
    let Some(bytes) = files.read(path)? else { return Ok(T::default()) };
    serde_json::from_slice(&bytes).map_err(|error| not_understood(path, error))
}

/// Older releases state the longest text in their settings, and newer ones in the tokenizer's.
fn max_tokens(settings: &Settings, files: &dyn ModelFiles) -> Result<usize> {
    #[derive(Default, Deserialize)]
    struct TokenizerSettings {
        /// 1e30 if there is no limit.
        model_max_length: Option<f64>,
    }
    if let Some(length) = settings.max_seq_length {
        return Ok(length);
    }
    let TokenizerSettings { model_max_length } = json(files, "tokenizer_config.json")?;
    Ok(model_max_length.map_or(usize::MAX, |length| length as usize))
}

fn pooling(files: &dyn ModelFiles) -> Result<Pooling> {
    #[derive(Deserialize)]
    struct Module {
        r#type: String,
    }
    for module in json::<Vec<Module>>(files, "modules.json")? {
        let kind = module.r#type.rsplit('.').next().unwrap_or_default();
        if !matches!(kind, "Transformer" | "Pooling" | "Normalize") {
            return Err(unusable(format!("its {kind:?} module is not supported")));
        }
    }

    // Older releases set a flag for each mode, and newer ones name it.
    let config: BTreeMap<String, serde_json::Value> = json(files, "1_Pooling/config.json")?;
    let flagged = config.iter().filter(|(_, on)| **on == true);
    let flagged = flagged.filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    let named = config.get("pooling_mode").map(|mode| mode.as_str().unwrap_or("combined"));
    match flagged.chain(named).collect::<Vec<_>>()[..] {
        [] | ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Ok(Pooling::Mean),
        ["cls" | "cls_token"] => Ok(Pooling::First),
        ["max" | "max_tokens"] => Ok(Pooling::Max),
        ref modes => Err(unusable(format!("its pooling, {modes:?}, is not supported"))),
    }
}

/// For queries and for passages. The E5 and BGE families state theirs only in the model card.
fn prefixes(name: &str, files: &dyn ModelFiles) -> Result<(String, String)> {
    const BGE: &str = "Represent this sentence for searching relevant passages: ";

    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Declared {
        prompts: BTreeMap<String, String>,
    }
    let Declared { prompts } = json(files, "config_sentence_transformers.json")?;
    let prompt = |keys: &[&str]| {
        let mut declared = keys.iter().filter_map(|&key| prompts.get(key));
        declared.find(|prompt| !prompt.is_empty()).cloned().unwrap_or_default()
    };
    let declared = (prompt(&["query"]), prompt(&["document", "passage", "corpus"]));
    if declared != Default::default() {
        return Ok(declared);
    }

    let card = files.read("README.md")?.unwrap_or_default();
    let name = name.to_lowercase();
    let named = |family| name.split(['/', '-', '_']).any(|word| word == family);
    Ok(if named("e5") || String::from_utf8_lossy(&card).contains(r#""query: " or "passage: ""#) {
        ("query: ".into(), "passage: ".into())
    } else if named("bge") && named("en") {
        (BGE.into(), String::new())
    } else {
        declared
    })
}

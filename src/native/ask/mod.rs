//! `flowreader ask`.

mod batch;
mod each;
mod files;
mod output;
mod shelf;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;

use self::each::Tally;
pub use self::files::find;
use self::output::Style;
pub use self::shelf::Shelf;
use super::cache::Cache;
use super::encoder::EncoderArgs;
use super::provider::{NativeHttp, ProviderArgs};
use super::reading::ReadingArgs;
use super::terminal;
use crate::diagnostic::{Code, Error, Result};
use crate::engine::ask::{self, Answer, Config, Effort, Host, Question};
use crate::engine::{Tuning, check_question};
use crate::select::Selector;

/// Answer a question from PDFs, with citations
#[derive(Debug, Args)]
#[command(override_usage = "flowreader ask [OPTIONS] <PATH>... <QUESTION>\n       \
                            flowreader ask [OPTIONS] --batch <QUESTIONS.jsonl>")]
pub struct AskArgs {
    /// PDFs or folders of them, and last the question
    #[arg(value_name = "PATH... QUESTION", required_unless_present = "batch")]
    words: Vec<PathBuf>,
    /// Answer each line of a JSON Lines file, which has `id`, `question` and `files`
    #[arg(long, value_name = "QUESTIONS.jsonl", conflicts_with = "words")]
    batch: Option<PathBuf>,
    /// Ask every document on its own, and give an answer for each
    #[arg(long)]
    each: bool,
    /// Print those answers as CSV, with a row for each document and columns for each question
    #[arg(long, requires = "each", conflicts_with = "json")]
    csv: bool,
    /// Print one line of JSON for each answer
    #[arg(long)]
    json: bool,
    /// Add to the JSON every score and chain, and the flow network
    #[arg(long, requires = "json")]
    trace: bool,
    /// How evidence is chosen
    #[arg(long, value_enum, default_value_t)]
    selector: Selector,
    /// How much reading the model does
    #[arg(long, value_enum, default_value_t)]
    effort: Effort,
    /// Other constants of retrieval, to measure what each is worth
    #[arg(long, value_name = "JSON", default_value = "{}", hide_default_value = true, value_parser = tuning)]
    tuning: Tuning,
    /// The models that choose the quote: `default`, `none`, or a folder with `judge`, `pointer` and
    /// perhaps `multilingual` in it [default: `none` with `--encoder none`]
    #[arg(long, value_name = "default|none|FOLDER", default_value = "default")]
    #[arg(default_value_if("encoder", "none", "none"), hide_default_value = true)]
    reader: String,
    #[command(flatten)]
    encoder: EncoderArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    provider: ProviderArgs,
}

/// The default constants, with those that the JSON names in their place.
fn tuning(json: &str) -> serde_json::Result<Tuning> {
    fn overlay(base: &mut Value, changes: Value) {
        match changes {
            Value::Object(changes) if base.is_object() => {
                changes.into_iter().for_each(|(name, change)| overlay(&mut base[name], change));
            }
            change => *base = change,
        }
    }
    let mut constants = serde_json::to_value(Tuning::default())?;
    overlay(&mut constants, serde_json::from_str(json)?);
    serde_json::from_value(constants)
}

pub async fn run(args: &AskArgs, cache: &Cache) -> Result<()> {
    let style = Style { json: args.json, csv: args.csv, trace: args.trace };
    let config = Config {
        provider: args.provider.provider()?,
        effort: args.effort,
        selector: args.selector,
        tuning: args.tuning.clone(),
    };
    let shelf =
        Shelf::new(&args.reading, &args.encoder, args.tuning.evolution, &args.reader, cache)
            .await?;
    let mut desk = Desk { shelf, config, style, asks_each: args.each, tally: Tally::default() };
    let outcome = match (&args.batch, args.words.split_last()) {
        (Some(batch), _) => batch::run(batch, &mut desk).await,
        (None, Some((question, paths @ [_, ..]))) => {
            desk.serve(&Value::Null, Path::new(""), paths, &question.to_string_lossy()).await
        }
        (None, _) => Err(Error::new(Code::BadInput, "A file or the question is missing.")
            .with_hint("Write: flowreader ask report.pdf \"What did it cost?\"")),
    };
    desk.shelf.backend().warning().into_iter().for_each(terminal::warn);
    if args.csv {
        desk.tally.print()?;
    }
    outcome
}

/// What lasts from one question to the next.
struct Desk<'a> {
    shelf: Shelf<'a>,
    config: Config,
    style: Style,
    asks_each: bool,
    tally: Tally,
}

impl Desk<'_> {
    /// Asks a question and prints what comes of it.
    async fn serve(
        &mut self,
        id: &Value,
        base: &Path,
        paths: &[PathBuf],
        question: &str,
    ) -> Result<()> {
        if self.asks_each {
            return self.ask_each(id, base, paths, question).await;
        }
        let answer = self.ask(base, paths, question).await?;
        self.style.print_answer(id, &answer, self.shelf.backend())
    }

    /// Asks a question of the files and folders at `paths`, which are relative to `base`.
    async fn ask(&mut self, base: &Path, paths: &[PathBuf], question: &str) -> Result<Answer> {
        check_question(question)?;
        let mut library = self.shelf.hold(&find(base, paths)?).await?;
        let question = Question { text: question.to_owned(), ..Question::default() };
        self.shelf.prepare(&mut library, &question).await?;
        let mut answer =
            ask::ask(&library, &question, &self.config, &self.shelf, &NativeHttp).await?;
        answer.warnings.splice(0..0, self.shelf.left_out());
        Ok(answer)
    }
}

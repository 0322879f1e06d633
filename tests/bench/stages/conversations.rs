//! Two-turn conversations, each beside its second question spelled out.

use std::io::stdin;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::Outcome;
use crate::engine::ask::{self, Answer, Config, Exchange, Question};
use crate::graph::Evolution;
use crate::native::ask::{Shelf, find};
use crate::native::cache::Cache;
use crate::native::encoder::EncoderArgs;
use crate::native::provider::NativeHttp;
use crate::native::reading::ReadingArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that the conversations' files are in.
    base: PathBuf,
    #[arg(long, default_value = "default")]
    reader: String,
    #[command(flatten)]
    encoder: EncoderArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Deserialize)]
struct Conversation {
    files: Vec<PathBuf>,
    first: String,
    second: String,
    spelled_out: String,
}

/// For each line of standard input, prints the first page that the question cites when it is spelled
/// out, and the pages that it cites and finds when it is not.
pub async fn hold(args: &Args, cache: &Cache) -> Outcome {
    let Args { base, reader, encoder, reading } = args;
    let mut shelf = Shelf::new(reading, encoder, Evolution::default(), reader, cache).await?;
    for line in stdin().lines() {
        let Conversation { files, first, second, spelled_out } = serde_json::from_str(&line?)?;
        let library = shelf.hold(&find(base, &files)?).await?;
        let ask = async |text: String, earlier| {
            let question = Question { text, earlier, ..Question::default() };
            ask::ask(&library, &question, &Config::default(), &shelf, &NativeHttp).await
        };
        let answer = ask(first.clone(), Vec::new()).await?.body.text;
        let earlier = vec![Exchange { question: first, answer, ..Exchange::default() }];
        let (leaning, whole) = (ask(second, earlier).await?, ask(spelled_out, Vec::new()).await?);
        let evidence = leaning.selection.evidence.iter().map(|passage| passage.page);
        let line = json!({
            "searched": leaning.searched,
            "wanted": pages(&whole).first(),
            "cited": pages(&leaning),
            "found": evidence.unique().take(5).collect_vec(),
        });
        println!("{line}");
    }
    Ok(())
}

/// Those that it cites, in order, or else that of its best passage.
fn pages(answer: &Answer) -> Vec<u32> {
    let cited: Vec<_> = answer.body.citations.iter().map(|citation| citation.page).collect();
    let best = answer.selection.evidence.iter().take(1).map(|passage| passage.page);
    if cited.is_empty() { best.collect() } else { cited }
}

//! The number check, on claims whose truth is known.

use std::io::stdin;
use std::path::PathBuf;

use crate::answer::{Check, Checker};
use crate::graph::Node;
use crate::index::Segment;
use crate::native::cache::Cache;
use crate::native::reading::{ReadingArgs, Source};
use crate::select::Evidence;
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::json;

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {
    folder: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Deserialize)]
struct Claim {
    file: String,
    question: String,
    /// `{{36:Net sales}}` cites the passages of page 36 that have those words.
    answer: String,
}

/// Prints the checks of each claim on standard input, and the passages that it cites.
pub fn judge(Args { folder, reading }: &Args, cache: &Cache) -> Outcome {
    let marker = Regex::new(r"\{\{(\d+):(.*?)\}\}")?;
    let claims: Vec<Claim> =
        serde_json::Deserializer::from_reader(stdin()).into_iter().try_collect()?;
    for claims in claims.chunk_by(|a, b| a.file == b.file) {
        let source = Source::open(&folder.join(&claims[0].file), reading)?;
        let read = pollster::block_on(source.ingest(&reading.plan(), cache, None))?.read;
        let all = evidence(&claims[0].file, read.into_indexed().segment());
        for claim in claims {
            let mut sent: Vec<Evidence> = Vec::new();
            let reply = marker.replace_all(&claim.answer, |found: &Captures| {
                let number = |passage: &Evidence| {
                    let known = sent.iter().position(|known| known == passage);
                    sent.extend(known.is_none().then(|| passage.clone()));
                    format!("[{}]", known.map_or(sent.len(), |at| at + 1))
                };
                cited(&all, &found[1], &found[2]).into_iter().map(number).join("")
            });
            let mut checker = Checker::new(&claim.question, &sent, &[], &|_, _| Vec::new());
            let body = checker.check(&reply, false).body;
            let checks = body.checks().map(|(text, check)| json!({ "text": text, "check": check }));
            let is_flagged = body.checks().any(|(_, check)| *check == Check::Unverified);
            let passages = sent.iter().map(|passage| &passage.text).collect_vec();
            println!(
                "{}",
                json!({ "flagged": is_flagged, "checks": checks.collect_vec(), "passages": passages })
            );
        }
    }
    Ok(())
}

/// The passages of a page that have a phrase or, if none has, all of them.
fn cited<'a>(all: &'a [Evidence], page: &str, phrase: &str) -> Vec<&'a Evidence> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let on_page = all.iter().filter(|passage| passage.label == page).collect_vec();
    let having =
        on_page.iter().copied().filter(|own| letters(&own.text).contains(&letters(phrase)));
    Some(having.collect_vec()).filter(|having| !having.is_empty()).unwrap_or(on_page)
}

fn evidence(file: &str, segment: &Segment) -> Vec<Evidence> {
    let passage = |node: &Node| Evidence {
        file: file.to_owned(),
        page: node.page,
        label: node.page.to_string(),
        language: segment.language,
        headings: segment.sections_of(node).map(|section| section.title.clone()).collect(),
        modality: node.modality,
        text: node.text.clone(),
        title: node.title,
        lead: node.lead,
        table: node.table.clone(),
        ..Evidence::default()
    };
    segment.nodes().map(passage).collect()
}

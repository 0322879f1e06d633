//! Printing answers, for people and for programs.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::answer::{Check, TableQuote, corrections};
use crate::compute::Backend;
use crate::diagnostic::{Error, Result};
use crate::engine::ask::Answer;
use crate::native::terminal;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub json: bool,
    pub trace: bool,
}

impl Style {
    pub fn print_answer(self, id: &Value, answer: &Answer, backend: &Backend) -> Result<()> {
        if !self.json {
            return terminal::print(for_people(id, answer));
        }
        let mut line = for_programs(id, answer);
        if let Some(trials) = &answer.trials {
            line["trials"] = json!(trials);
        }
        if !answer.selection.trials.is_empty() {
            line["link_trials"] = json!(answer.selection.trials);
        }
        if self.trace {
            line["trace"] = json!(answer.selection);
            line["network"] = json!(answer.selection.network);
            line["gpu_kernels"] = json!(backend.gpu_kernels());
        }
        print_json(&line)
    }

    /// A failed question keeps its line, so that a program can match lines to questions.
    pub fn print_failure(self, id: &Value, error: &Error) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        print_json(&json!({
            "id": id, "answer": null,
            "short_answer": null,
            "sure": false, "citations": [], "evidence": [],
            "abstained": false, "second_pass": false, "calls": 0, "error": error,
        }))
    }
}

fn print_json(line: &Value) -> Result<()> {
    terminal::print(terminal::inert_json(&line.to_string()))
}

fn for_programs(id: &Value, answer: &Answer) -> Value {
    let citations = answer.body.citations.iter().map(|citation| {
        json!({
            "number": citation.number, "file": citation.file, "page": citation.page, "label": citation.label,
            "quote": citation.quote, "table": citation.table,
            "inferred": citation.inferred, "unverified": citation.unverified,
        })
    });
    let evidence = answer.selection.evidence.iter().map(|passage| {
        json!({
            "file": passage.file, "page": passage.page, "label": passage.label, "kind": passage.modality,
            "headings": passage.headings, "text": passage.text,
        })
    });
    let corrections = corrections(&answer.selection.words)
        .map(|(typed, searched)| json!({ "typed": typed, "searched": searched }));
    let checks = answer.body.checks().map(|(text, check)| json!({ "text": text, "check": check }));
    json!({
        "id": id,
        "answer": answer.body.text,
        "short_answer": answer.short_answer,
        "sure": answer.sure,
        "citations": citations.collect_vec(),
        "evidence": evidence.collect_vec(),
        "abstained": answer.abstained,
        "second_pass": answer.second_pass.is_some(),
        "calls": answer.usage.calls,
        "model": answer.model,
        "missing": answer.missing,
        "corrections": corrections.collect_vec(),
        "checks": checks.collect_vec(),
        "gate": answer.gate,
        "repair": answer.second_pass,
        "usage": answer.usage,
        "warnings": answer.warnings,
    })
}

fn for_people(id: &Value, answer: &Answer) -> String {
    let heading = (!id.is_null())
        .then(|| format!("## {}", id.as_str().map_or(id.to_string(), str::to_owned)));
    let is_quoted = answer.model.is_none() && answer.sure && !answer.body.citations.is_empty();
    let label = is_quoted.then(|| "Quoted from the documents:".to_owned());
    let cited = answer.body.citations.iter().unique_by(|citation| citation.number);
    let mut sources = cited.sorted_by_key(|citation| citation.number).map(|citation| {
        let physical = if citation.label == citation.page.to_string() {
            String::new()
        } else {
            format!(" (page {} of the file)", citation.page)
        };
        let caption = citation.table.as_ref().and_then(TableQuote::caption);
        let table = caption.map(|caption| format!(": {caption}")).unwrap_or_default();
        format!("[{}] {}, page {}{physical}{table}", citation.number, citation.file, citation.label)
    });
    let mut notes = answer.body.checks().filter_map(|(text, check)| match check {
        Check::Quoted => None,
        Check::Derived { working } => Some(format!("Derived: {text} = {working}")),
        Check::Picture => Some(format!("Read from a picture: {text}")),
        Check::Unverified => {
            Some(format!("Unverified, since no cited passage bears it out: {text}"))
        }
    });
    let second_pass =
        answer.second_pass.as_ref().map(|pass| format!("Searched a second time. {}", pass.reason));
    let usage = answer.model.as_ref().map(|model| {
        let usage = answer.usage;
        let about = if usage.estimated { "about " } else { "" };
        format!(
            "{model}: calls {}, tokens {about}{} in and {} out",
            usage.calls, usage.input_tokens, usage.output_tokens
        )
    });
    let (text, sources, notes) = (answer.body.text.clone(), sources.join("\n"), notes.join("\n"));
    let parts = [heading, label, Some(text), Some(sources), Some(notes), second_pass, usage];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).join("\n\n")
        + if id.is_null() { "" } else { "\n" }
}

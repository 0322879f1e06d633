//! Printing answers, for people and for programs.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::answer::{BodyBlock, Check, Citation, TableQuote, corrections};
use crate::compute::Backend;
use crate::diagnostic::{Error, Result};
use crate::document::Profile;
use crate::engine::ask::Answer;
use crate::engine::grid::{Cell, Status};
use crate::native::terminal;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub json: bool,
    /// CSV is printed once, at the end.
    pub csv: bool,
    pub trace: bool,
}

impl Style {
    pub fn print_answer(self, id: &Value, answer: &Answer, backend: &Backend) -> Result<()> {
        if !self.json {
            return terminal::print(for_people(id, answer));
        }
        print_json(&self.line(id, answer, backend))
    }

    /// One document's answer, of `--each`.
    pub fn print_share(
        self,
        id: &Value,
        file: &str,
        profile: &Profile,
        cell: &Cell,
        answer: &Answer,
        backend: &Backend,
    ) -> Result<()> {
        if self.json {
            let mut line = self.line(id, answer, backend);
            (line["file"], line["profile"], line["cell"]) =
                (json!(file), json!(profile), json!(cell));
            print_json(&line)
        } else if self.csv {
            Ok(())
        } else {
            let label = if id.is_null() { String::new() } else { format!("{}: ", name_of(id)) };
            terminal::print(label + &share(file, profile.title.as_deref(), cell) + "\n")
        }
    }

    fn line(self, id: &Value, answer: &Answer, backend: &Backend) -> Value {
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
        line
    }

    /// A failed question keeps its line, so that a program can match lines to questions.
    pub fn print_failure(self, id: &Value, file: Option<&str>, error: &Error) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        let mut line = json!({
            "id": id, "answer": null,
            "short_answer": null,
            "sure": false, "citations": [], "evidence": [],
            "abstained": false, "second_pass": false, "calls": 0, "error": error,
        });
        if let Some(file) = file {
            line["file"] = json!(file);
        }
        print_json(&line)
    }
}

fn print_json(line: &Value) -> Result<()> {
    terminal::print(terminal::inert_json(&line.to_string()))
}

fn for_programs(id: &Value, answer: &Answer) -> Value {
    let citations = answer.body.citations.iter().map(|citation| {
        json!({
            "number": citation.number, "file": citation.file, "title": title_of(answer, citation),
            "page": citation.page, "label": citation.label,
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
        "each": answer.each,
        "warnings": answer.warnings,
    })
}

fn name_of(id: &Value) -> String {
    id.as_str().map_or(id.to_string(), str::to_owned)
}

fn title_of<'a>(answer: &'a Answer, citation: &Citation) -> Option<&'a str> {
    answer.selection.evidence.get(citation.number - 1)?.profile.title.as_deref()
}

fn page(label: &str, physical: u32) -> String {
    match label == physical.to_string() {
        true => format!("page {label}"),
        false => format!("page {label} (page {physical} of the file)"),
    }
}

/// A document, and under it its answer.
fn share(file: &str, title: Option<&str>, Cell { status, text, source, .. }: &Cell) -> String {
    let said = match status {
        Status::Sure => text.clone(),
        Status::Unsure => format!("Not sure: {text}"),
        Status::NotFound => "Not found".to_owned(),
    };
    let place =
        source.iter().map(|source| format!(" [{}]", page(&source.label, source.page))).join("");
    format!("{}\n    {said}{place}", [file].into_iter().chain(title).join(": "))
}

fn for_people(id: &Value, answer: &Answer) -> String {
    let heading = (!id.is_null()).then(|| format!("## {}", name_of(id)));
    if let (Some(rows), None, false) = (&answer.each, &answer.model, answer.abstained) {
        let table = |block: &BodyBlock| matches!(block, BodyBlock::Table { .. });
        let opening =
            answer.body.text.lines().next().filter(|_| !answer.body.blocks.iter().all(table));
        let opening = answer.short_answer.clone().or(opening.map(str::to_owned));
        let shares = rows.iter().map(|row| share(&row.file, row.title.as_deref(), &row.cell));
        return heading.into_iter().chain(opening).chain(shares).join("\n\n");
    }
    let is_quoted = answer.model.is_none() && answer.sure && !answer.body.citations.is_empty();
    let label = is_quoted.then(|| "Quoted from the documents:".to_owned());
    let cited = answer.body.citations.iter().unique_by(|citation| citation.number);
    let mut sources = cited.sorted_by_key(|citation| citation.number).map(|citation| {
        let caption = citation.table.as_ref().and_then(TableQuote::caption);
        let table = caption.map(|caption| format!(": {caption}")).unwrap_or_default();
        let title =
            title_of(answer, citation).map(|title| format!("\n    {title}")).unwrap_or_default();
        let Citation { number, file, .. } = citation;
        format!("[{number}] {file}, {}{table}{title}", page(&citation.label, citation.page))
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

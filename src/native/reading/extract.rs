//! `flowreader extract`: a PDF as Markdown or JSON.

use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{ReadingArgs, Source, json, markdown, overlay};
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::document::{Document, TextSource};
use crate::engine::ingest::{Goal, Ingested, Plan};
use crate::engine::unread_scans;
use crate::native::cache::Cache;
use crate::native::terminal;
use crate::pdf::no_such_page;

/// The longer side of the page under an overlay.
const OVERLAY_PIXELS: u32 = 1600;

/// Print a PDF's text and structure as Markdown
#[derive(Debug, clap::Args)]
pub struct ExtractArgs {
    /// The PDF
    file: PathBuf,
    /// Print JSON, with the box of every block
    #[arg(long)]
    json: bool,
    /// Print only these physical pages: 3, 3-7 or 3-
    #[arg(long, value_name = "RANGE", default_value = "1-", value_parser = parse_range)]
    pages: RangeInclusive<u32>,
    /// Also draw each page with its blocks' boxes, kinds and order, as FOLDER/page-N.svg
    #[arg(long, value_name = "FOLDER")]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub async fn extract(args: &ExtractArgs, cache: &Cache) -> Result<()> {
    let in_file = |error: Error| error.in_file(args.file.display());
    let source = Source::open(&args.file, &args.reading).map_err(in_file)?;
    // Every page is laid out, since each one's role depends on the others.
    let plan = Plan { goal: Goal::Text, scans: args.pages.clone(), ..args.reading.plan() };
    let Ingested { read, setbacks } = source.ingest(&plan, cache, None).await.map_err(in_file)?;
    let mut document = read.into_document();
    select(&mut document, &args.pages).map_err(in_file)?;
    let cause = args.reading.no_ocr.then(|| "OCR is turned off.".to_owned());
    let unread = unread_scans(&document).map(|unread| Warning { hint: cause, ..unread });
    document.warnings.extend(unread.into_iter().chain(setbacks));
    document.warnings.iter().for_each(terminal::warn);
    if document.pages.iter().all(|page| page.source == TextSource::Unreadable) {
        return Err(in_file(Error::new(Code::Damaged, "No page could be read.")));
    }

    if let Some(folder) = &args.overlay {
        let unwritable =
            |error| Error::new(Code::Io, format!("The overlay cannot be written: {error}."));
        fs::create_dir_all(folder).map_err(unwritable)?;
        for page in document.pages.iter().filter(|page| page.source != TextSource::Unreadable) {
            let svg = overlay::draw(page, &source.crop(page.number, None, OVERLAY_PIXELS)?);
            fs::write(folder.join(format!("page-{}.svg", page.number)), svg).map_err(unwritable)?;
        }
    }

    terminal::print(match args.json {
        true => terminal::inert_json(&json::render(&document)?),
        false => markdown::render(&document),
    })
}

fn select(document: &mut Document, range: &RangeInclusive<u32>) -> Result<()> {
    if *range.start() as usize > document.pages.len() {
        return Err(no_such_page(*range.start(), document.pages.len()));
    }
    document.pages.retain(|page| range.contains(&page.number));
    document.warnings.retain(|warning| warning.page.is_none_or(|page| range.contains(&page)));
    Ok(())
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(u32::MAX) } else { last.parse() };
    match (first.parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a page or a range of pages from 1, such as 3 or 3-7"),
    }
}

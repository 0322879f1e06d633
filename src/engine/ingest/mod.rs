//! From a file to its index. Text comes first, then OCR and vectors. Every result is kept as it
//! comes, so the work can be dropped at any moment and begun again.
//!
//! [`State::next`] chooses each step, and [`Workers`] do its I/O.

mod ahead;
mod host;
mod job;
mod needs;
mod state;
mod stored;

use std::borrow::Cow;

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use itertools::Itertools;

pub use self::host::{Kept, Stage, Workers};
use self::job::Report;
pub use self::job::{Assembled, Job, decode, encode, opening_seconds};
pub use self::needs::needed_pages;
pub use self::state::{Goal, Plan, Reuse};
use self::state::{State, Step};
use self::stored::SCAN_FORMAT;
pub use self::stored::Stored;
use crate::diagnostic::{Code, Error, Result, Warning};
use crate::document::{Document, TextSource};
use crate::index::{Embeddings, Family};
use crate::layout::Draft;
use crate::ocr::other_scripts;

/// What failed pages may cost before the rest of a file is given up. A crash costs one.
const PATIENCE: u32 = 200;
const STALL_COST: u32 = 10;
/// The most pages that are offered to OCR at once. One that a question needs waits behind them.
const PARALLEL_SCANS: usize = 4;
/// Vectors are kept after each batch, of which a document has at most so many.
const MOST_BATCHES: usize = 50;
/// Smaller batches show progress more often, and larger ones keep more cores busy.
const SMALL_BATCH: usize = 64;
const LARGE_BATCH: usize = 256;

/// A file, read as far as it could be.
pub struct Ingested {
    pub read: Assembled,
    /// What went wrong with OCR or the encoder. It is not stored, since it may not happen again.
    pub setbacks: Vec<Warning>,
}

/// Does whatever a file still needs. Dropping the future stops it.
pub async fn ingest(plan: &Plan, workers: &impl Workers) -> Result<Ingested> {
    let mut ingest = Ingest::resume(plan, workers).await;
    loop {
        match ingest.state.next(plan.goal) {
            Step::Read => ingest.read().await?,
            Step::ListScans => ingest.list_scans().await,
            Step::Recognise(count) => ingest.recognise(count).await,
            Step::Encode => ingest.encode().await,
            Step::Publish => ingest.publish().await,
            Step::Done => return Ok(Ingested { read: ingest.read, setbacks: ingest.setbacks }),
        }
    }
}

struct Ingest<'a, W> {
    plan: &'a Plan,
    workers: &'a W,
    state: State,
    job: Job,
    read: Assembled,
    /// What failed pages have cost.
    wasted: u32,
    is_harmed: bool,
    setbacks: Vec<Warning>,
}

impl<'a, W: Workers> Ingest<'a, W> {
    async fn resume(plan: &'a Plan, workers: &'a W) -> Self {
        let indexes = plan.goal != Goal::Text;
        let mut ingest = Self {
            plan,
            workers,
            state: State::default(),
            job: Job {
                indexes,
                page_seconds: plan.page_seconds,
                in_parallel: plan.in_parallel,
                ..Job::default()
            },
            read: Assembled::Text(Document::default()),
            wasted: 0,
            is_harmed: false,
            setbacks: Vec::new(),
        };
        if indexes
            && let Some(bytes) = workers.recall(Kept::Index).await
            && let Ok(Stored { indexed, draft, is_harmed }) = Stored::from_bytes(&bytes)
        {
            ingest.state.had_vectors = indexed.encoder().is_some();
            if plan.reuse == Reuse::All || (plan.reuse == Reuse::Unharmed && !is_harmed) {
                ingest.state.pages = indexed.document().pages.len();
                ingest.job.draft = draft.map(Cow::into_owned);
                ingest.is_harmed = is_harmed;
                // It is as fit as any that was published before, so it waits for no encoder.
                workers.publish(&indexed);
                ingest.state.is_published = true;
                ingest.read = Assembled::Indexed(indexed);
            }
        }
        ingest
    }

    /// Runs the job, in a new worker after each page that is fatal to one.
    async fn read(&mut self) -> Result<()> {
        self.read = loop {
            if let Some(assembled) = self.attempt().await? {
                break assembled;
            }
        };
        let (state, pages) = (&mut self.state, self.read.document().pages.len());
        (state.pages, state.has_pending_pages) = (pages, false);
        (state.is_encoded, state.is_published) = (false, false);
        Ok(())
    }

    async fn attempt(&mut self) -> Result<Option<Assembled>> {
        let mut reports = self.workers.read(encode(&self.job));
        let mut total = 0;
        let fault = loop {
            let ended = || Err(Error::new(Code::Crashed, "The PDF reader ended early."));
            let report = match reports.next().await.unwrap_or_else(ended) {
                Ok(bytes) => decode(&bytes)?,
                Err(fault) => break fault,
            };
            if let Report::Opened(info) = &report {
                total = info.pages.len();
            }
            if let Some(assembled) = self.job.advance(report) {
                return Ok(Some(assembled));
            } else if self.state.pages == 0 {
                self.workers.progress(Stage::Reading, total - self.job.pending.len(), total);
            }
        };

        // Any thread may have been the one that died, so what is left is read a page at a time.
        if fault.code == Code::Crashed && total > 0 && std::mem::take(&mut self.job.in_parallel) {
            return Ok(None);
        }
        let message = match fault.code {
            Code::Crashed => "It is damaged in a way that stopped the PDF reader.".to_owned(),
            Code::Limit => format!("It took more than the limit of {} s.", self.plan.page_seconds),
            _ => return Err(fault),
        };
        let was_opened = total > 0;
        if !was_opened || !self.job.skip(Error { message, ..fault.clone() }) {
            // The file is at fault. A host that was told of a crash would take it for its own.
            let code = if fault.code == Code::Crashed { Code::Damaged } else { fault.code };
            return Err(Error { code, ..fault });
        }
        self.is_harmed = true;
        if let Err(exhausted) = self.charge(&fault) {
            while self.job.skip(exhausted.clone()) {}
        }
        Ok(None)
    }

    /// Counts a page's failure, and fails once the file has had too many.
    fn charge(&mut self, fault: &Error) -> Result<()> {
        self.wasted += if fault.code == Code::Limit { STALL_COST } else { 1 };
        if self.wasted < PATIENCE {
            return Ok(());
        }
        let stalls = PATIENCE / STALL_COST;
        let limit = format!("the limit of {stalls} pages that stall or {PATIENCE} that crash");
        Err(Error::new(Code::Limit, format!("The file had reached {limit}.")))
    }

    async fn list_scans(&mut self) {
        let Plan { scans: wanted, reuse, ocr, .. } = self.plan;
        let mut scans = self.job.draft.as_ref().map(Draft::awaiting_ocr).unwrap_or_default();
        scans.retain(|page| wanted.contains(page));
        let known = join_all(scans.iter().map(|&page| self.workers.recall(Kept::Ocr(page)))).await;
        for (&page, bytes) in scans.iter().zip(known) {
            if let Some(Ok(scan)) = bytes.map(|bytes| SCAN_FORMAT.read(&bytes)) {
                self.job.pending.insert(page, Some(scan));
                self.state.has_pending_pages = true;
            }
        }
        let is_known = |page: &u32| *reuse != Reuse::Nothing && self.job.pending.contains_key(page);
        scans.retain(|page| ocr.is_some() && !is_known(page));
        let document = self.read.document();
        let pages = scans.iter().filter_map(|&page| document.page(page));
        let unread = pages.filter(|page| page.source == TextSource::AwaitingOcr).count();
        self.state.is_mostly_scanned = 2 * unread >= self.state.pages;
        self.state.scans = Some(scans);
    }

    /// Reads so many pages. Those that a question needs go first, and nothing is begun after them,
    /// so that they are soon published.
    async fn recognise(&mut self, count: usize) {
        let mut scans = self.state.scans.replace(Vec::new()).unwrap_or_default();
        let (workers, total) = (self.workers, self.state.scans_done + scans.len());
        let scripts = &other_scripts(self.plan.ocr.as_deref().unwrap_or_default());
        let (mut turns, mut is_hurried) = (0..count, false);
        let mut running = FuturesUnordered::new();
        workers.progress(Stage::Ocr, self.state.scans_done, total);
        loop {
            while running.len() < PARALLEL_SCANS {
                let mut needed = workers.needed_pages().into_iter();
                let needed = needed.find_map(|page| scans.iter().position(|&scan| scan == page));
                is_hurried |= needed.is_some();
                let Some(at) = needed.or_else(|| turns.next().filter(|_| !is_hurried).map(|_| 0))
                else {
                    break;
                };
                let page = scans.remove(at);
                running.push(async move { (page, workers.recognise(page, scripts).await) });
            }
            let Some((page, result)) = running.next().await else { break };
            let went_on = match result {
                Ok(scan) => {
                    workers.keep(Kept::Ocr(page), SCAN_FORMAT.write(&scan)).await;
                    self.job.pending.insert(page, Some(scan));
                    self.state.has_pending_pages = true;
                    Ok(())
                }
                Err(fault) if fault.page.is_some() => {
                    self.setbacks.push(fault.clone());
                    self.charge(&fault)
                }
                Err(obstacle) => Err(obstacle),
            };
            if let Err(obstacle) = went_on {
                return self.setbacks.push(obstacle);
            }
            self.state.scans_done += 1;
            workers.progress(Stage::Ocr, self.state.scans_done, total);
        }
        self.state.scans = Some(scans);
    }

    /// Questions work without vectors, so no fault here ends the work.
    async fn encode(&mut self) {
        self.state.is_encoded = true;
        let Assembled::Indexed(indexed) = &self.read else { return };
        let further = self.plan.multilingual.then_some(Family::Multilingual);
        for family in [indexed.family()].into_iter().chain(further).dedup() {
            let fault = self.add_vectors(family).await.err();
            self.setbacks.extend(fault.filter(|fault| !self.setbacks.contains(fault)));
        }
    }

    async fn add_vectors(&mut self, family: Family) -> Result<()> {
        let (workers, Assembled::Indexed(indexed)) = (self.workers, &mut self.read) else {
            return Ok(());
        };
        let is_new = |encoder: &_| indexed.segment().vectors_of(encoder).is_none();
        let Some(encoder) = workers.encoder(family).await?.filter(is_new) else { return Ok(()) };
        let kept = workers.recall(Kept::Vectors(family)).await;
        let mut known = (kept.and_then(|bytes| Embeddings::from_bytes(&bytes).ok()))
            .filter(|known| *known.encoder() == encoder)
            .unwrap_or_else(|| Embeddings::new(encoder));

        let texts = indexed.texts_to_encode(&known);
        let least = if self.plan.goal == Goal::Progressive { SMALL_BATCH } else { LARGE_BATCH };
        let size = texts.len().div_ceil(MOST_BATCHES).max(least);
        for (batches, batch) in texts.chunks(size).enumerate() {
            workers.progress(Stage::Vectors, batches * size, texts.len());
            known.add(batch, &workers.encode(family, batch).await?);
            workers.keep(Kept::Vectors(family), known.to_bytes()).await;
        }
        *indexed = indexed.evolved(&known, self.plan.evolution, &workers.backend()).await?;
        (self.state.had_vectors, self.state.is_published) = (true, false);
        Ok(())
    }

    async fn publish(&mut self) {
        self.state.is_published = true;
        let Assembled::Indexed(indexed) = &self.read else { return };
        // Layouts serve only OCR, whose pages are listed by now.
        let has_scans = self.state.scans.as_ref().is_some_and(|scans| !scans.is_empty());
        let is_unread = |draft: &Draft| !draft.awaiting_ocr().is_empty();
        self.job.draft.take_if(|draft| !has_scans && !is_unread(draft));

        self.workers.publish(indexed);
        let draft = self.job.draft.as_ref().filter(|draft| is_unread(draft)).map(Cow::Borrowed);
        let stored = Stored { indexed: indexed.clone(), draft, is_harmed: self.is_harmed };
        self.workers.keep(Kept::Index, stored.to_bytes()).await;
    }
}

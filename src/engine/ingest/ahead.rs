//! Pages laid out on several threads, ahead of their turn.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::thread::{self, Scope};

use crate::layout::{PageLayout, read_page};
use crate::ocr::Scan;
use crate::pdf::Pdf;

/// Each thread reads the fonts for itself, which only so many pages repay.
const PAGES_A_THREAD: usize = 4;
const MOST_THREADS: usize = 8;
/// How many pages a thread may have ready.
const LEAD: usize = 8;
const STACK_BYTES: usize = 8 << 20;

/// The layouts of these pages, in order, if there are the cores and the pages for several threads.
pub fn layouts<'scope>(
    scope: &'scope Scope<'scope, '_>,
    pdf: &Pdf,
    pages: &'scope BTreeMap<u32, Option<Scan>>,
) -> Option<impl Iterator<Item = PageLayout>> {
    let cores = thread::available_parallelism().ok()?.get();
    let threads =
        Some(cores.min(MOST_THREADS).min(pages.len() / PAGES_A_THREAD)).filter(|&n| n > 1)?;
    let start = |first| {
        let (twin, (sender, receiver)) = (pdf.twin(), mpsc::sync_channel(LEAD));
        let work = move || {
            let (pdf, mut own) = (twin(), pages.iter().skip(first).step_by(threads));
            own.try_for_each(|(&page, scan)| sender.send(read_page(&pdf, page, scan.as_ref())).ok())
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(receiver)
    };
    let receivers: Vec<_> = (0..threads).map(start).collect::<Option<_>>()?;
    Some((0..threads).cycle().map_while(move |turn| receivers[turn].recv().ok()))
}

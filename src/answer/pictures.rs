//! Which pictures a model is shown, and what each must hold to be understood.

use itertools::Itertools;

use super::Shelf;
use crate::document::{Block, BlockKind, Page, Rect};
use crate::graph::{Label, Modality};
use crate::index::DocumentId;
use crate::score::Question;
use crate::select::Evidence;
use crate::text::{LabelKind, length_in_words};

/// A question that is not about looks gets at most this many pictures, from the pages of this many
/// of the best passages.
const USUAL_PICTURES: usize = 8;
const LEADING: usize = 16;
/// How many of the best passages show a table that its text does not make clear.
const BEST: usize = 8;
/// The share of its page from which a picture without words or caption is more than decoration.
const LEAST_AREA: f32 = 0.03;
/// A table with a smaller share of its cells filled is likely misread.
const LEAST_FILLED: f32 = 0.5;
/// A page that would come as this many crops comes whole.
const MANY_CROPS: usize = 3;
/// How far a title, legend or note may lie from a figure, in points, and how long it may be.
const LABEL_REACH: f32 = 18.0;
const LABEL_WORDS: usize = 40;
/// How many times a crop takes in what lies beside it: a subtitle, and then the title above that.
const RINGS: usize = 2;
/// The margin around a crop, in points.
const MARGIN: f32 = 6.0;

/// A part of a page to show a model.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    /// The document.
    pub document: DocumentId,
    /// The physical page, from 1.
    pub page: u32,
    /// The region, which may reach past the page's edge; without one, the whole page.
    pub region: Option<Rect>,
    /// The address of a file to show instead.
    pub address: Option<String>,
}

impl Picture {
    /// Whether a passage's text leaves out some of what its picture shows.
    pub fn is_needed(passage: &Evidence) -> bool {
        passage.scanned || passage.modality == Modality::Figure
    }

    /// The picture of each passage, if it has one that matters. Passages may share one.
    pub(crate) fn plan(
        question: &Question,
        evidence: &[Evidence],
        shelf: Shelf,
    ) -> Vec<Option<Self>> {
        let pictures = evidence.iter().enumerate().map(|(rank, passage)| {
            let page = shelf.source(passage).and_then(|(document, _)| document.page(passage.page));
            matters(question, passage, rank, page).then(|| Self::of(passage, page))
        });
        let mut pictures = pictures.collect_vec();
        for at in 0..pictures.len() {
            let Some(own) = pictures[at].clone() else { continue };
            // The region that the user drew stays as it is.
            let ours = pictures.iter_mut().zip(evidence).filter(|(_, it)| it.region.is_none());
            let beside =
                ours.flat_map(|(picture, _)| picture).filter(|other| other.is_beside(&own));
            merge(beside.collect());
        }

        if question.wishes.picture {
            return pictures;
        }
        // A figure has few words to be found by, so it ranks as the best passage of its page.
        let mut kept: Vec<Self> = Vec::new();
        for passage in evidence.iter().take(LEADING) {
            let on_page = |it: &&Self| (&it.document, it.page) == (&passage.document, passage.page);
            for picture in pictures.iter().flatten().filter(on_page) {
                if kept.len() < USUAL_PICTURES && !kept.contains(picture) {
                    kept.push(picture.clone());
                }
            }
        }
        pictures.into_iter().map(|picture| picture.filter(|it| kept.contains(it))).collect()
    }

    fn of(passage: &Evidence, page: Option<&Page>) -> Self {
        let is_cropped = !passage.scanned && passage.modality != Modality::Text;
        Self {
            document: passage.document.clone(),
            page: passage.page,
            region: passage.region.or_else(|| {
                is_cropped.then(|| crop(passage, page.map_or(&[], |page| &page.blocks)))
            }),
            address: passage.picture.clone(),
        }
    }

    /// Whether both are drawn from one page.
    fn is_beside(&self, other: &Self) -> bool {
        (&self.document, self.page) == (&other.document, other.page)
            && (self.address.is_none() && other.address.is_none())
    }
}

/// Whether the picture of the passage at this rank would tell a model anything.
fn matters(question: &Question, passage: &Evidence, rank: usize, page: Option<&Page>) -> bool {
    let is_named = passage.marked || passage.why.scores.signals.named > 0.5;
    let is_looked_at = question.wishes.picture && is_named && !question.places.is_empty();
    match passage.modality {
        _ if passage.page_number().is_none() => passage.picture.is_some(),
        _ if passage.scanned || passage.region.is_some() || is_looked_at => true,
        Modality::Figure => {
            let is_decoration = page.is_some_and(|page| is_decoration(passage, page));
            !is_decoration || is_named || (question.wishes.picture && rank < BEST)
        }
        Modality::Table => rank < BEST && (question.wishes.picture || !is_legible(passage)),
        Modality::Text => false,
    }
}

/// Whether a figure is small or a blank page, and has neither labels nor a caption.
fn is_decoration(figure: &Evidence, page: &Page) -> bool {
    (page.blocks.is_empty() || figure.rect.area() < LEAST_AREA * page.width * page.height)
        && figure.text.len() == figure.title as usize
        && captions(figure, &page.blocks).next().is_none()
}

fn captions<'a>(passage: &'a Evidence, blocks: &'a [Block]) -> impl Iterator<Item = &'a Block> {
    let spans = passage.spans.iter().filter(|span| span.block.page == passage.page);
    let own = spans.filter_map(|span| blocks.get(span.block.index as usize));
    own.filter(|block| block.kind == BlockKind::Caption)
}

/// Whether a table's text says all that it shows: it has headers, is mostly filled, and is no chart
/// whose labels were taken for cells.
fn is_legible(passage: &Evidence) -> bool {
    let Some(table) = &passage.table else { return false };
    let label = table.title.as_deref().and_then(Label::opening);
    let is_chart =
        label.is_some_and(|(it, _)| matches!(it.kind, LabelKind::Figure | LabelKind::Chart));
    let headed = table.columns.iter().filter(|header| !header.is_empty()).count();
    let cells = table.rows.iter().flat_map(|row| &row.cells);
    let filled = cells.clone().filter(|(start, end)| start < end).count();
    !is_chart
        && 2 * headed >= table.columns.len()
        && filled as f32 >= LEAST_FILLED * cells.count() as f32
}

/// The box of a figure or table with its caption and the short lines around it, among the blocks
/// of its page.
fn crop(passage: &Evidence, blocks: &[Block]) -> Rect {
    let mut rect = captions(passage, blocks).map(|it| it.rect).fold(passage.rect, Rect::union);
    let is_label = |block: &&Block| {
        !block.kind.is_running()
            && (1..=LABEL_WORDS).contains(&length_in_words(&block.text))
            && !matches!(block.kind, BlockKind::Figure(_) | BlockKind::Table(_))
    };
    for _ in 0..RINGS {
        let reach = rect.grown(LABEL_REACH);
        // A title may be wider than its figure. A line beside or below it that is belongs to the text.
        let belongs = |label: &Rect| {
            reach.intersects(*label) && (label.y0 < rect.y0 || label.width() <= 1.5 * rect.width())
        };
        let labels = blocks.iter().filter(is_label).map(|block| block.rect).filter(belongs);
        rect = labels.fold(rect, Rect::union);
    }
    let Rect { x0, y0, x1, y1 } = rect.grown(MARGIN);
    Rect::new(x0.max(0.0), y0.max(0.0), x1, y1)
}

/// Makes one picture of those of a page if they are many, or if they overlap.
fn merge(pictures: Vec<&mut Picture>) {
    let mut regions = Vec::new();
    for picture in &pictures {
        if !regions.contains(&picture.region) {
            regions.push(picture.region);
        }
    }
    let region = match regions[..] {
        [Some(a), Some(b)] if a.intersects(b) => Some(a.union(b)),
        _ if regions.len() >= MANY_CROPS || regions.contains(&None) => None,
        _ => return,
    };
    pictures.into_iter().for_each(|picture| picture.region = region);
}

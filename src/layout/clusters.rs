//! Boxes that lie close together, found in time linear in their number.

use petgraph::unionfind::UnionFind;

use crate::document::Rect;

/// The page is divided into this many cells each way.
const CELLS: usize = 96;

/// The indices of each group of boxes that touch, to within a cell of the page.
pub fn touching(rects: &[Rect], page: Rect) -> Vec<Vec<usize>> {
    if rects.is_empty() {
        return Vec::new();
    }
    let cell = |at: f32, extent: f32| ((at / extent * CELLS as f32) as usize).min(CELLS - 1);
    let mut owners = vec![None; CELLS * CELLS];
    let mut groups = UnionFind::new(rects.len());
    for (index, rect) in rects.iter().enumerate() {
        for row in cell(rect.y0, page.y1)..=cell(rect.y1, page.y1) {
            for column in cell(rect.x0, page.x1)..=cell(rect.x1, page.x1) {
                if let Some(owner) = owners[row * CELLS + column].replace(index) {
                    groups.union(owner, index);
                }
            }
        }
    }
    members(groups)
}

pub fn members(sets: UnionFind<usize>) -> Vec<Vec<usize>> {
    let labels = sets.into_labeling();
    let mut members = vec![Vec::new(); labels.len()];
    labels.iter().enumerate().for_each(|(index, &label)| members[label].push(index));
    members.retain(|set| !set.is_empty());
    members
}

//! Boxes filed by the horizontal bands of the page that they touch.

use std::cell::Cell;

use crate::document::Rect;

const BANDS: usize = 64;
/// The comparisons that one index may cost, which only a hostile page comes near.
const BUDGET: usize = 50_000_000;

/// Finds the boxes that touch another. It finds nothing once its budget is spent.
pub struct Bands {
    rects: Vec<Rect>,
    members: [Vec<u32>; BANDS],
    bands_per_point: f32,
    budget: Cell<usize>,
}

impl Bands {
    pub fn new(page_height: f32, rects: impl IntoIterator<Item = Rect>) -> Self {
        let mut bands = Self {
            rects: rects.into_iter().collect(),
            members: [const { Vec::new() }; BANDS],
            bands_per_point: BANDS as f32 / page_height,
            budget: Cell::new(BUDGET),
        };
        for (index, rect) in (0..).zip(&bands.rects) {
            for band in bands.band(rect.y0)..=bands.band(rect.y1) {
                bands.members[band].push(index);
            }
        }
        bands
    }

    fn band(&self, y: f32) -> usize {
        ((y * self.bands_per_point) as usize).min(BANDS - 1)
    }

    /// Charges for work, and says whether it may be done.
    pub fn afford(&self, comparisons: usize) -> bool {
        self.budget.set(self.budget.get().saturating_sub(comparisons));
        self.budget.get() > 0
    }

    /// The indices of the boxes that touch an area, in ascending order.
    pub fn touching(&self, area: Rect) -> Vec<usize> {
        let (top, bottom) = (self.band(area.y0), self.band(area.y1));
        let mut found = Vec::new();
        for band in top..=bottom {
            if !self.afford(self.members[band].len()) {
                return Vec::new();
            }
            found.extend(self.members[band].iter().map(|&index| index as usize).filter(|&index| {
                let rect = self.rects[index];
                touch(rect, area) && (band == top || band == self.band(rect.y0))
            }));
        }
        found.sort_unstable();
        found
    }
}

/// The box of one point.
pub fn dot(point: [f32; 2]) -> Rect {
    Rect::spanning(point, point)
}

fn touch(a: Rect, b: Rect) -> bool {
    a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn rect() -> impl Strategy<Value = Rect> {
        let corner = || [-50.0f32..850.0, -50.0f32..850.0];
        (corner(), corner()).prop_map(|(a, b)| Rect::spanning(a, b))
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn finds_what_a_full_search_does(rects in vec(rect(), 0..40), area in rect()) {
            let expected: Vec<_> = (0..rects.len()).filter(|&i| touch(rects[i], area)).collect();
            prop_assert_eq!(Bands::new(792.0, rects).touching(area), expected);
        }
    }

    #[test]
    fn finds_nothing_once_its_budget_is_spent() {
        let page = Rect::new(0.0, 0.0, 612.0, 792.0);
        let bands = Bands::new(792.0, [page]);
        assert!(!bands.afford(BUDGET));
        assert!(bands.touching(page).is_empty());
    }
}

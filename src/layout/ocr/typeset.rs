//! The lines that OCR read, as glyphs like the page's own, on a page that is straight.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use itertools::Itertools;
use kurbo::{Affine, Point, Vec2};

use crate::document::Rect;
use crate::layout::median;
use crate::ocr::{Scan, ScannedChar, ScannedLine};
use crate::pdf::{Content, Glyph, Style, to_rect};

/// A line within this many radians of level or upright is taken to be so.
const STRAY: f64 = 0.06;
/// Sizes within this ratio of the usual one are taken for it, since OCR only estimates them.
const SAME_SIZE: f32 = 1.13;

/// The turn that makes a scan's lines level.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tilt(Affine);

impl Tilt {
    fn of(lines: &[ScannedLine], content: &Content) -> Self {
        let skew = |line: &ScannedLine| {
            let [x, y] = line.direction;
            (y.atan2(x) + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4
        };
        let centre = point([0.5 * content.width, 0.5 * content.height]);
        Self(Affine::rotate_about(-f64::from(usual(lines, skew)), centre))
    }

    /// Where a box of the straightened page is displayed.
    pub fn displayed(self, Rect { x0, y0, x1, y1 }: Rect) -> Rect {
        to_rect(self.0.inverse().transform_rect_bbox((point([x0, y0]), point([x1, y1])).into()))
    }
}

/// Adds what the page's own words, in these boxes, do not cover. Returns the page's tilt if that
/// is most of its text, in which case it has been straightened.
pub fn typeset(scan: &Scan, own: &[Rect], content: &mut Content) -> Option<Tilt> {
    let lines = scan.lines.iter().filter_map(|line| {
        let own = own.iter().filter(|rect| rect.intersects(line.rect(&line.marks))).collect_vec();
        let is_new = |word: &&[ScannedChar]| {
            let rect = line.rect(word);
            own.iter().map(|own| own.shared_area(rect)).sum::<f32>() < 0.3 * rect.area()
        };
        let words = line.marks.chunk_by(|_, next| !next.after_space).filter(is_new);
        let marks = words.flatten().copied().collect_vec();
        (!marks.is_empty()).then_some(ScannedLine { marks, ..*line })
    });
    let lines = lines.collect_vec();
    let count: usize = lines.iter().map(|line| line.marks.len()).sum();
    let tilt = (count > content.glyphs.len()).then(|| Tilt::of(&lines, content));
    let Tilt(straighten) = tilt.unwrap_or_default();
    for glyph in &mut content.glyphs {
        glyph.origin = pair(straighten * point(glyph.origin));
    }

    let usual_size = usual(&lines, |line| line.size);
    for line in &lines {
        let is_usual = line.size.max(usual_size) < SAME_SIZE * line.size.min(usual_size);
        let size = if is_usual { usual_size } else { line.size };
        let (origin, along) = levelled(line, straighten);
        for &ScannedChar { character, start, end, after_space } in &line.marks {
            let first = content.text.len() as u32;
            content.text.push(character);
            content.glyphs.push(Glyph {
                text: first..content.text.len() as u32,
                origin: pair(origin + f64::from(start) * along),
                direction: pair(along.to_point()),
                advance: end - start,
                size,
                style: Style::default(),
                after_space,
            });
        }
    }
    tilt
}

/// A line's origin and direction on the straightened page. It is levelled about its middle.
fn levelled(line: &ScannedLine, straighten: Affine) -> (Point, Vec2) {
    let half = 0.5 * line.marks.last().map_or(0.0, |last| last.end + line.marks[0].start);
    let (middle, ahead) =
        (straighten * point(line.at(half)), straighten * point(line.at(half + 1.0)));
    let along = (ahead - middle).normalize();
    let along = if along.x.abs().min(along.y.abs()) < STRAY { along.round() } else { along };
    (middle - f64::from(half) * along, along)
}

/// What is usual among the characters of some lines.
fn usual(lines: &[ScannedLine], of: impl Fn(&ScannedLine) -> f32) -> f32 {
    median(lines.iter().flat_map(|line| std::iter::repeat_n(of(line), line.marks.len())))
        .unwrap_or(0.0)
}

fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

fn pair(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

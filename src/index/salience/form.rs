//! Which of a node's sentences and titles read well when they are quoted alone.

use std::mem::replace;
use std::ops::Range;

use itertools::Itertools;

use super::sentence::{Sentence, ends_sentence};
use crate::graph::{Label, Modality, Node, Origin, Role};
use crate::index::Segment;
use crate::text::{Language, length_in_words, sentences};

/// The lengths of a sentence, in words, that cost it nothing.
const SHORTEST: f32 = 12.0;
const LONGEST: f32 = 40.0;
/// With less than this share of prose, as on slides, lines and titles begin to count.
const PROSE: f32 = 0.4;
/// What is left to what is no sentence where there are enough that are, and to apparatus.
const FRAGMENT: f32 = 0.02;
/// What a sentence keeps that does not open its section.
const OPENS_PARAGRAPH: f32 = 0.7;
const WITHIN_PARAGRAPH: f32 = 0.45;

pub struct Form {
    language: Language,
    /// What a line or title counts for, beside a sentence.
    fragment: f32,
}

impl Form {
    pub fn of(segment: &Segment, nodes: Range<u32>) -> Self {
        let (mut prose, mut all) = (0, 1);
        for Node { text, modality, .. } in nodes.map(|node| segment.node(node)) {
            let lines =
                text.lines().filter(|line| *modality == Modality::Text && ends_sentence(line));
            prose += lines.map(str::len).sum::<usize>();
            all += text.len();
        }
        let fragment = (1.0 - prose as f32 / all as f32 / PROSE).max(FRAGMENT);
        Self { language: segment.language, fragment }
    }

    pub fn of_node(&self, node: &Node) -> f32 {
        match (node.role, node.modality) {
            (Role::Body, Modality::Text) => 1.0,
            (Role::Body, _) => self.fragment,
            _ => FRAGMENT * self.fragment,
        }
    }

    /// The sentences of a passage, or of the title of a table or figure, each with a factor that is
    /// 1 for a whole and plain statement that opens its section.
    pub fn sentences(&self, node: &Node, is_synopsis: bool) -> Vec<(Range<usize>, f32)> {
        let text = if node.modality == Modality::Text { &node.text } else { node.title() };
        let prose = sentences(text).into_iter();
        let prose = prose.filter(|own| Origin::code_at(&node.spans, own.start).is_none());
        let all = prose.map(|own| Sentence::read(text, own, self.language)).collect_vec();
        // Among risks and reservations, what is stated as a fact is only their premise.
        let supposed = all.iter().filter(|sentence| sentence.supposes()).count();
        let firmness = 1.0 - supposed as f32 / (all.len() + 1) as f32;

        let mut follows_title = false;
        let weigh = |sentence: Sentence| {
            let Range { start, end } = sentence.range;
            let line = &text[text[..start].rfind('\n').map_or(0, |at| at + 1)..];
            let (is_title, is_caption) =
                (end <= node.title as usize, Label::opening(line).is_some());
            let length = length_in_words(sentence.text) as f32;
            let size = (length / SHORTEST).min(LONGEST / length).min(1.0);
            let shape = match (is_title, is_caption) {
                (false, false) if sentence.is_whole() => {
                    size * size * firmness * sentence.plainness(is_synopsis)
                }
                (true, false) => self.fragment * size.sqrt(),
                _ => self.fragment * size / 2.0,
            };
            let position = match replace(&mut follows_title, is_title) || is_title {
                true => 1.0,
                false if is_synopsis || sentence.opens_block(node) => OPENS_PARAGRAPH,
                false => WITHIN_PARAGRAPH,
            };
            (sentence.range.clone(), shape * position * sentence.lettering())
        };
        all.into_iter().map(weigh).collect()
    }
}

//! The text of a block as it is gathered, and where it departs from the page's own.

use std::mem::take;
use std::ops::Range;

use scraper::ElementRef;

use super::inline::is_local;
use crate::article::{BlockType, SiteBlock};
use crate::text::is_unspaced;

/// Text with its white space collapsed, and the links in it.
#[derive(Debug, Default)]
pub struct Line {
    pub text: String,
    /// The words and address of each link into the site.
    pub links: Vec<(String, String)>,
    departures: Vec<Range<usize>>,
    space_is_due: bool,
    /// Whether the page has something before the next character that the text lacks.
    seam_is_due: bool,
}

impl Line {
    /// Adds text of the page.
    pub fn push(&mut self, text: &str) {
        for c in text.chars().filter(|c| !matches!(c, '\u{200B}' | '\u{AD}' | '\u{FEFF}')) {
            if c.is_whitespace() || c.is_control() {
                self.space_is_due = self.text.ends_with(|last: char| !last.is_whitespace());
            } else {
                self.settle();
                self.text.push(c);
            }
        }
    }

    /// Adds text of the page with its white space.
    pub fn push_preformatted(&mut self, text: &str) {
        let text = if self.text.is_empty() { text.trim_start_matches('\n') } else { text };
        if !text.is_empty() {
            self.settle();
            self.text.push_str(text);
        }
    }

    /// Adds words of ours for what the page shows in another way.
    pub fn write(&mut self, text: &str) {
        if text.trim().is_empty() {
            return self.skip();
        }
        self.settle();
        let start = self.text.len();
        self.push(text);
        self.departures.push(start..self.text.len());
    }

    /// Notes that something of the page is left out here.
    pub fn skip(&mut self) {
        self.seam_is_due = !self.text.is_empty();
    }

    /// Joins what the page shows on separate lines.
    pub fn gap(&mut self) {
        self.push(" ");
        self.skip();
    }

    /// The character that the next one would touch.
    pub fn last(&self) -> Option<char> {
        self.text.chars().next_back().filter(|last| !self.space_is_due && !last.is_whitespace())
    }

    /// Notes that the text from byte `start` on was a link, if its element leads into the site.
    pub fn end_link(&mut self, element: ElementRef, start: usize) {
        let Some(href) = element.attr("href").filter(|href| is_local(href)) else { return };
        let text = self.text.get(start..).unwrap_or_default().trim();
        self.links.push((text.to_owned(), href.to_owned()));
    }

    /// Whether the page has exactly this text, in one piece.
    pub fn is_verbatim(&self) -> bool {
        self.departures.is_empty()
    }

    pub fn finish(mut self, kind: BlockType) -> (SiteBlock, Vec<(String, String)>) {
        self.text.truncate(self.text.trim_end().len());
        let mut departures: Vec<Range<u32>> = Vec::new();
        let mut reached = 0;
        for departure in self.departures.iter().filter(|range| range.start < self.text.len()) {
            let words = whole_words(&self.text, departure, reached);
            reached = words.end;
            match departures.last_mut() {
                Some(last) if last.end as usize >= words.start => last.end = words.end as u32,
                _ => departures.push(words.start as u32..words.end as u32),
            }
        }
        (SiteBlock { departures, ..SiteBlock::new(kind, self.text) }, self.links)
    }

    fn settle(&mut self) {
        self.text.extend(take(&mut self.space_is_due).then_some(' '));
        let at = self.text.len();
        self.departures.extend(take(&mut self.seam_is_due).then_some(at..at));
    }
}

/// A range with the rest of the words that it touches, since browsers find only whole ones. The
/// bytes before `from` are not looked at again.
fn whole_words(text: &str, range: &Range<usize>, from: usize) -> Range<usize> {
    let in_word = |c: char| !c.is_whitespace() && !is_unspaced(c);
    let [start, end] = [range.start, range.end].map(|at| at.clamp(from, text.len()));
    let start = from + text[from..start].trim_end_matches(in_word).len();
    if start == end {
        return start..end;
    }
    start..text.len() - text[end..].trim_start_matches(in_word).len()
}

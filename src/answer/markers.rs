//! The marks by which a model cites: `[1]`, and the many variants that models write for it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::markdown::Sources;
use super::regex;

/// A range such as `[2-5]` that is longer than this is no citation of each of its passages.
const LONGEST_RANGE: usize = 12;
/// With more brackets than this before it, a marker that follows another is taken for a citation.
const MOST_INDICES: usize = 64;

static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:(?i:passages?|sources?) ?|[\^#])?\d{1,3}";
    let page = r"(?:[,;:] ?(?i:pp?\.|pages?) ?[\w–-]+|†[^】\]]{0,20})?";
    let list = format!("{number}(?: ?(?:[,;，、–-]|and) ?{number})*");
    regex(&format!(r"[\[【［]{{1,2}}({list}){page}[\]】］]{{1,2}}"))
});

/// One pair of brackets.
#[derive(Debug, PartialEq, Eq)]
pub struct Marker {
    /// Its bytes.
    pub range: Range<usize>,
    /// The passages that it names, from 1, whether or not they exist.
    pub numbers: Vec<usize>,
}

impl Marker {
    /// Whether it indexes the name before it, as in `array[0]`, and cites nothing.
    pub fn is_index(&self, text: &str, sources: &Sources) -> bool {
        let (before, after) = (&text[..self.range.start], &text[self.range.end..]);
        // The second of `grid[0][1]` is what the first is.
        if let Some(open) = before.strip_suffix(']').and_then(|inside| inside.rfind('[')) {
            let number = before[open + 1..before.len() - 1].parse().unwrap_or(0);
            let first = Self { range: open..self.range.start, numbers: vec![number] };
            return before[..open].matches('[').count() < MOST_INDICES
                && first.is_index(text, sources);
        }
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let name = &before[before.trim_end_matches(is_in_name).len()..];
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            return false;
        }
        let stands_alone =
            !before[..before.len() - name.len()].ends_with(|c: char| !c.is_whitespace());
        let goes_on =
            after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_lowercase))
                || after.starts_with(" =");
        self.numbers.iter().any(|number| !(1..=sources.count).contains(number))
            || name.contains('_')
            || (name.len() == 1 && stands_alone && name.starts_with(char::is_lowercase))
            || goes_on
            || text.contains(&format!("{name}[0]"))
            || (sources.has)(&text[self.range.start - name.len()..self.range.end])
    }
}

pub fn find(text: &str) -> impl Iterator<Item = Marker> {
    MARKER.captures_iter(text).filter_map(|found| {
        let numbers = numbers(&found[1]);
        // `[0, 1]` is an interval.
        let is_interval = numbers.len() > 1 && numbers.contains(&0);
        (!is_interval).then_some(Marker { range: found.get(0)?.range(), numbers })
    })
}

pub fn strip(text: &str) -> Cow<'_, str> {
    MARKER.replace_all(text, "")
}

fn numbers(list: &str) -> Vec<usize> {
    let items = list.split([',', ';', '，', '、']).flat_map(|item| item.split("and"));
    let expand = |item: &str| {
        let ends = item.split(|c: char| !c.is_ascii_digit()).filter_map(|end| end.parse().ok());
        match *ends.collect::<Vec<usize>>() {
            [first, last] if (first..first + LONGEST_RANGE).contains(&last) => {
                (first..=last).collect()
            }
            ref ends => ends.to_vec(),
        }
    };
    items.flat_map(expand).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cited(text: &str) -> Vec<usize> {
        find(text).flat_map(|marker| marker.numbers).collect()
    }

    #[test]
    fn every_common_spelling_is_read() {
        for text in ["[2][3]", "[2, 3]", "[2-3]", "[Passage 2 and 3]", "[^2] [[3]]", "【2†a】［3］"]
        {
            assert_eq!(cited(text), [2, 3], "{text}");
        }
        assert_eq!(cited("[1–3; 7, p. 12]"), [1, 2, 3, 7]);
    }

    #[test]
    fn other_brackets_are_left_alone() {
        assert_eq!(cited("in [2019], on [0, 1], [sic], [1.5]"), [0; 0]);
    }
}

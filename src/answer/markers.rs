//! The marks by which a model cites: `[1]`, and the many variants that models write for it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

/// A range such as `[2-5]` that is longer than this is no citation of each of its passages.
const LONGEST_RANGE: usize = 12;

static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:(?i:passages?|sources?) ?|[\^#])?\d{1,3}";
    let page = r"(?:[,;:] ?(?i:pp?\.|pages?) ?[\w–-]+|†[^】\]]{0,20})?";
    let pattern = format!(
        r"[\[【［]{{1,2}}({number}(?: ?(?:[,;，、–-]|and) ?{number})*){page}[\]】］]{{1,2}}"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// One pair of brackets.
#[derive(Debug, PartialEq, Eq)]
pub struct Marker {
    /// Its bytes.
    pub range: Range<usize>,
    /// The passages that it names, from 1, whether or not they exist.
    pub numbers: Vec<usize>,
}

/// The markers in a text.
pub fn find(text: &str) -> impl Iterator<Item = Marker> {
    MARKER.captures_iter(text).filter_map(|found| {
        let numbers = numbers(&found[1]);
        // `[0, 1]` is an interval.
        let is_interval = numbers.len() > 1 && numbers.contains(&0);
        (!is_interval).then_some(Marker { range: found.get(0)?.range(), numbers })
    })
}

/// The text without its markers.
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

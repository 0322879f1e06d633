//! From the order in which right-to-left text is drawn to that in which it is read.

use unicode_bidi::{BidiInfo, Level};

use super::line::{Line, Word};
use super::tokens::is_right_to_left;
use crate::text::Script;

const OPENING: [char; 3] = ['(', '[', '«'];
const CLOSING: [char; 3] = [')', ']', '»'];

/// Whether most of a line's words are of a script that runs from the right.
pub fn reads_leftward(line: &Line) -> bool {
    let reversed = line.words.iter().filter(|word| is_reversed(word)).count();
    reversed > 0 && 2 * reversed >= line.words.iter().filter(|word| has_letters(word)).count()
}

fn is_reversed(word: &Word) -> bool {
    !word.text.is_ascii() && word.text.contains(is_right_to_left)
}

fn has_letters(word: &Word) -> bool {
    word.text.contains(char::is_alphabetic)
}

fn is_left_to_right(word: &Word) -> bool {
    has_letters(word) && !is_reversed(word)
}

/// The line runs the way of most of its words, and each stretch of the others runs against it.
pub fn in_reading_order(line: &Line) -> Vec<&Word> {
    let mut words: Vec<&Word> = line.words.iter().collect();
    let reads_leftward = reads_leftward(line);
    if reads_leftward {
        words.reverse();
    }
    let runs_against = if reads_leftward { is_left_to_right } else { is_reversed };
    words.chunk_by_mut(|a, b| runs_against(a) && runs_against(b)).for_each(<[_]>::reverse);
    words
}

/// Puts the letters of right-to-left words, which are drawn from the left, into reading order, and
/// so too the signs around the numbers and Latin words among them.
pub fn restore_order(line: &mut Line) {
    if !line.words.iter().any(is_reversed) {
        return;
    }
    let reads_leftward = reads_leftward(line);
    let is_arabic = |word: &Word| word.text.contains(|c| Script::of(c) == Script::Arabic);
    let letter = if line.words.iter().any(is_arabic) { "ا" } else { "א" };
    for run in line.words.chunk_by_mut(|a, b| is_left_to_right(a) && is_left_to_right(b)) {
        match run {
            [word] if is_reversed(word) => word.text = reordered(&word.text),
            // The letter before decides: in Arabic, the ends of a range run leftward too.
            [word] if reads_leftward && !has_letters(word) => {
                word.text = reordered(&format!("{letter}{}", word.text)).replace(letter, "");
            }
            _ if reads_leftward => swap_outer_signs(run),
            _ => continue,
        }
        run.iter_mut().for_each(|word| word.text = facing_inward(&word.text));
    }
}

/// Reordering for display undoes itself.
fn reordered(text: &str) -> String {
    let bidi = BidiInfo::new(text, Some(Level::rtl()));
    bidi.paragraphs.iter().map(|part| bidi.reorder_line(part, part.range.clone())).collect()
}

/// What is drawn to the left of a left-to-right run is read after it.
fn swap_outer_signs(run: &mut [Word]) {
    let is_sign = |c: char| OPENING.contains(&c) || CLOSING.contains(&c) || ".,:;!".contains(c);
    let (first, last) = (0, run.len() - 1);
    let length = run[first].text.len() - run[first].text.trim_start_matches(is_sign).len();
    let left: String = run[first].text.drain(..length).rev().collect();
    let kept = run[last].text.trim_end_matches(is_sign).len();
    let right: String = run[last].text.drain(kept..).rev().collect();
    run[first].text.insert_str(0, &right);
    run[last].text.push_str(&left);
}

/// Some files name a mirrored bracket by its shape, and some by its meaning. One that stands at an
/// end of a word faces it.
fn facing_inward(word: &str) -> String {
    let inner = word.find(char::is_alphanumeric).zip(word.rfind(char::is_alphanumeric));
    let Some((first, last)) = inner else { return word.to_owned() };
    let turned = |(at, c): (usize, char)| {
        let (from, to) = if at < first { (CLOSING, OPENING) } else { (OPENING, CLOSING) };
        let kind = from.iter().position(|&own| own == c).filter(|_| at < first || at > last);
        kind.map_or(c, |kind| to[kind])
    };
    word.char_indices().map(turned).collect()
}

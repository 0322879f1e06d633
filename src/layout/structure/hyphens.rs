//! Puts back the hyphen of a compound that happened to be broken there, such as "long-term".

use rustc_hash::FxHashMap;

use super::Sheet;
use crate::document::{Block, BlockKind};

/// The longest word that is looked up.
const MAX_LENGTH: usize = 48;

pub fn restore(sheets: &mut [Sheet]) {
    let pieces = || sheets.iter().flat_map(|sheet| &sheet.pieces);
    // Which of the spellings in question the document uses elsewhere.
    let mut is_used = FxHashMap::<String, bool>::default();
    for piece in pieces() {
        let spellings = piece.broken_words.iter().flat_map(|&index| spellings(&piece.block, index));
        is_used.extend(spellings.map(|spelling| (spelling, false)));
    }
    if is_used.is_empty() {
        return;
    }
    let mut lowered = String::new();
    for piece in pieces() {
        let is_broken = |index: u32| piece.broken_words.contains(&index);
        let is_half = |index: u32| is_broken(index) || is_broken(index.wrapping_sub(1));
        for index in (0..piece.block.words.len() as u32).filter(|&index| !is_half(index)) {
            lowered.clear();
            lowered.push_str(word(&piece.block, index));
            lowered.make_ascii_lowercase();
            if let Some(is_used) = is_used.get_mut(&lowered) {
                *is_used = true;
            }
        }
    }

    let is_compound = |block: &Block, index: u32| {
        let [first, second, joined, hyphenated] = spellings(block, index);
        let are_words = [&first, &second].iter().all(|half| half.len() >= 3 && is_used[*half]);
        let has_hyphen = first.contains('-') || second.contains('-') && is_used[&first];
        let is_known = is_used[&joined] || is_used[&hyphenated] || are_words || has_hyphen;
        is_known.then(|| !is_used[&joined])
    };
    let known = pieces().flat_map(|piece| {
        piece.broken_words.iter().filter_map(|&index| is_compound(&piece.block, index))
    });
    let (compounds, words): (Vec<_>, Vec<_>) = known.partition(|&is_compound| is_compound);
    // Word processors break a line only at a hyphen that is there, and a document's known words
    // show whether it was set so.
    let never_hyphenates = compounds.len() >= 2 * (words.len() + 1);

    for piece in sheets.iter_mut().flat_map(|sheet| &mut sheet.pieces) {
        for &index in &piece.broken_words {
            if is_compound(&piece.block, index).unwrap_or(never_hyphenates) {
                insert_hyphen(&mut piece.block, index as usize);
            }
        }
    }
}

fn word(block: &Block, index: u32) -> &str {
    let word = block.words.get(index as usize);
    let text = word.map_or("", |word| &block.text[word.start as usize..word.end as usize]);
    if text.len() > MAX_LENGTH { "" } else { text.trim_matches(|c: char| !c.is_alphanumeric()) }
}

/// The two halves of a broken word, and the whole without and with a hyphen.
fn spellings(block: &Block, index: u32) -> [String; 4] {
    let [first, second] = [index, index + 1].map(|index| word(block, index).to_ascii_lowercase());
    let (joined, hyphenated) = (format!("{first}{second}"), format!("{first}-{second}"));
    [first, second, joined, hyphenated]
}

fn insert_hyphen(block: &mut Block, index: usize) {
    let at = block.words[index].end as usize;
    if let BlockKind::Table(table) = &mut block.kind {
        let ranges = table.cell_ranges().into_iter().flatten();
        let mut cells = table.rows.iter_mut().flatten().zip(ranges);
        if let Some((cell, range)) = cells.find(|(_, range)| range.contains(&at)) {
            cell.insert(at - range.start, '-');
        }
    }
    block.text.insert(at, '-');
    block.words[index].end += 1;
    for word in &mut block.words[index + 1..] {
        *word = word.shifted(1);
    }
}

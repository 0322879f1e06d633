//! The scripts of India and its neighbours, whose signs are not drawn in the order of reading.

use std::mem;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::letters::{Letter, Letters, Source};

const NUKTA_CLASS: u8 = 7;
const VIRAMA_CLASS: u8 = 9;
/// The most glyphs that a syllable is taken to have.
const LONGEST_SYLLABLE: usize = 12;
/// A glyph that is narrower, in ems, sits on another.
const MARK_WIDTH: f32 = 0.1;
/// What their characters start with in UTF-8, which is quick to look for.
const LEAD_BYTES: [u8; 2] = [0xe0, 0xe1];

/// Devanagari to Sinhala, Thai, Lao, Tibetan, Myanmar and Khmer.
fn is_brahmic(character: char) -> bool {
    matches!(character, '\u{900}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// The vowel signs that are drawn to the left of the consonants that they follow.
fn is_pre_base(character: char) -> bool {
    "\u{93f}\u{9bf}\u{9c7}\u{9c8}\u{a3f}\u{abf}\u{b47}\u{bc6}\u{bc7}\u{bc8}\u{d46}\u{d47}\u{d48}\
     \u{dd9}\u{ddb}\u{1031}\u{17c1}\u{17c2}\u{17c3}"
        .contains(character)
}

fn is_virama(character: char) -> bool {
    canonical_combining_class(character) == VIRAMA_CLASS
}

fn is_base(character: char) -> bool {
    is_brahmic(character) && character.is_alphabetic() && !is_combining_mark(character)
}

/// Whether a text ends in a consonant, and so can take a vowel sign.
fn is_open(text: &str) -> bool {
    text.ends_with(|c| is_base(c) || canonical_combining_class(c) == NUKTA_CLASS)
}

/// How many glyphs with no meaning may follow one that means this. Typesetters give all the
/// characters of a syllable to its first glyph.
pub fn spare_glyphs(text: &str) -> usize {
    let is_syllable = text.len() > 3 && text.starts_with(is_brahmic) && !text.ends_with(is_virama);
    if is_syllable { text.chars().count() } else { 0 }
}

/// Some typesetters draw a mark that is off the baseline apart from its letter, and give each of
/// them the characters of both.
pub fn drop_echoes(Letters { text, all, .. }: &mut Letters) {
    let text_of = |letter: &Letter| letter.glyph.text_in(text);
    all.dedup_by(|next, kept| {
        let is_echo = (is_mark(next) || is_mark(kept))
            && text_of(next) == text_of(kept)
            && text_of(kept).chars().skip(1).any(is_combining_mark)
            && adjoin(kept, next);
        if is_echo && is_mark(kept) {
            next.glyph.after_space = kept.glyph.after_space;
            mem::swap(kept, next);
        }
        is_echo
    });
}

fn is_mark(Letter { glyph, .. }: &Letter) -> bool {
    glyph.advance < MARK_WIDTH * glyph.size
}

/// Makes one letter of each syllable, with its characters in the order of reading.
pub fn reorder(letters: &mut Letters) {
    if !LEAD_BYTES.iter().any(|byte| letters.text.as_bytes().contains(byte)) {
        return;
    }
    let is_visual = is_in_visual_order(letters);
    let drawn = mem::take(&mut letters.all);
    let mut rest = &drawn[..];
    while let [first, ..] = rest {
        let is_drawn_first = is_visual && is_loose_sign(letters, first);
        let (syllable, after) = rest.split_at(syllable_length(letters, rest, is_drawn_first));
        let mut letter = first.clone();
        if syllable.len() > 1 {
            let text = spell(letters, syllable, is_drawn_first);
            letter.glyph.text = letters.write(&text);
            syllable.iter().for_each(|part| letter.glyph.reach_over(&part.glyph));
        }
        letters.all.push(letter);
        rest = after;
    }
}

/// Whether a glyph is a pre-base vowel sign alone, whose place in the text nothing states.
fn is_loose_sign(letters: &Letters, letter: &Letter) -> bool {
    letter.source != Source::Stated
        && !letter.ink.is_clear
        && letters.text_of(letter).starts_with(is_pre_base)
}

fn adjoin(Letter { glyph, .. }: &Letter, next: &Letter) -> bool {
    let (along, below) = glyph.offset_to(&next.glyph);
    !next.glyph.after_space
        && below.abs() < 0.6 * glyph.size
        && (-glyph.size..glyph.advance + 0.15 * glyph.size).contains(&along)
}

/// Some programs map glyphs so that the text is right as it stands. A sign that is in its place
/// always has a consonant before it, and one that is not always has one after it.
fn is_in_visual_order(letters: &Letters) -> bool {
    let mut lead = 0isize;
    for (at, sign) in letters.all.iter().enumerate().filter(|(_, l)| is_loose_sign(letters, l)) {
        let before = letters.all[..at].last().filter(|before| adjoin(before, sign));
        let next = letters.all.get(at + 1).filter(|next| adjoin(sign, next));
        lead += isize::from(next.is_some_and(|next| letters.text_of(next).starts_with(is_base)));
        lead -= isize::from(before.is_some_and(|before| is_open(letters.text_of(before))));
    }
    lead >= 0
}

/// The number of glyphs in the syllable with which these start.
fn syllable_length(letters: &Letters, rest: &[Letter], is_drawn_first: bool) -> usize {
    let continues = |(at, pair): &(usize, &[Letter])| {
        let (text, next) = (letters.text_of(&pair[0]), letters.text_of(&pair[1]));
        // Tamil shows its virama and joins nothing with it.
        let joins = text.ends_with(|c| is_virama(c) && c != '\u{bcd}');
        let belongs = match next.chars().next() {
            _ if is_reph(letters, &pair[1]) => true,
            Some(c) if is_base(c) => {
                (*at == 0 && is_drawn_first) || (joins && !is_reph(letters, &pair[0]))
            }
            Some(c) => is_combining_mark(c) && !is_pre_base(c),
            None => false,
        };
        text.starts_with(is_brahmic) && belongs && adjoin(&pair[0], &pair[1])
    };
    1 + rest.windows(2).take(LONGEST_SYLLABLE).enumerate().take_while(continues).count()
}

/// Whether a glyph is the hook for an "r" that starts a syllable, which is drawn at its end.
fn is_reph(letters: &Letters, letter: &Letter) -> bool {
    is_mark(letter)
        && letter.source != Source::Stated
        && matches!(letters.text_of(letter), "र्" | "র্" | "ર્" | "ର୍")
}

fn spell(letters: &Letters, syllable: &[Letter], is_drawn_first: bool) -> String {
    let mut parts: Vec<&Letter> = syllable.iter().collect();
    if is_drawn_first {
        let is_consonant = |part: &&Letter| {
            let text = letters.text_of(part);
            !is_reph(letters, part)
                && (is_open(text) || text.starts_with(is_base) || text.ends_with(is_virama))
        };
        let last_consonant = parts.iter().rposition(is_consonant).unwrap_or(0);
        parts[..=last_consonant].rotate_left(1);
    }
    parts.sort_by_key(|part| !is_reph(letters, part));
    let text = parts.iter().flat_map(|part| letters.text_of(part).chars());
    // The two halves of a vowel that stands on both sides of its consonant are one character.
    if is_drawn_first { text.nfc().collect() } else { text.collect() }
}

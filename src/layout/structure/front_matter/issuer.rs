//! The company or body that issued a document.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::{Front, Sheet, dating, folded, genre, is_label, is_running, title};
use crate::document::CELL_SEPARATOR;
use crate::document::profile::{OPENING_PAGES, Profile};
use crate::layout::compose::Piece;
use crate::layout::tokens::word_count;
use crate::text::{Language, Sense, Senses, regex};

/// How many blocks may come before a form's number and kind.
const HEAD_BLOCKS: usize = 16;
const NAME_WORDS: usize = 9;

/// The cover of a form that is filed with a regulator. Its largest words are the regulator's.
pub struct Statute<'a> {
    cover: &'a [Piece],
    /// Such as `10-K`.
    form: String,
    kind: &'static str,
}

impl<'a> Statute<'a> {
    /// The first page that is headed by a form's number and the kind of report that it makes.
    pub fn find(sheets: &'a [Sheet], front: &Front) -> Option<Self> {
        static FORM: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?:^|[\s\d])(?:FORM|Form)\s+(\w{1,2})\s?[-‐‑–]\s?(\w{1,3}(?:/A)?)(?:$|\s+[^a-z])",
            )
        });
        sheets.iter().take(OPENING_PAGES).find_map(|Sheet { pieces, .. }| {
            let head = &pieces[..pieces.len().min(HEAD_BLOCKS)];
            let texts =
                || head.iter().filter(|it| !is_running(it)).map(|piece| piece.block.text.as_str());
            let form = texts().find_map(|text| FORM.captures(text))?;
            let statutory = texts().join(" ").to_lowercase();
            let kind = genre(front.lex(statutory.rsplit_once("pursuant to")?.0))?;
            Some(Self {
                cover: pieces,
                form: format!("{}-{}", &form[1], &form[2]).to_uppercase(),
                kind,
            })
        })
    }

    pub fn profile(self, sheets: &[Sheet], front: &Front) -> Profile {
        let filer = self.captioned().or_else(|| labelled(self.cover)).or_else(|| commonest(sheets));
        let profile = Profile {
            organisation: filer.map(|name| name.replace(" .", ".").replace(" ,", ",")),
            date: dating::period(front, self.cover),
            kind: Some(self.kind.to_owned()),
            ..Profile::default()
        };
        Profile { title: Some(title::composed(&profile, Some(&self.form))), ..profile }
    }

    /// The name above its caption, in that block or one before it. It may be a logo instead.
    fn captioned(&self) -> Option<String> {
        static CAPTION: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\(\s*(?:exact )?name of (?:the )?(?:registrant|issuer)"));
        let texts = self.cover.iter().map(|piece| piece.block.text.as_str()).join("\n");
        let above = texts[..CAPTION.find(&texts)?.start()].lines().rev();
        let mut cells = above.flat_map(|line| line.rsplit(CELL_SEPARATOR));
        let words = cells
            .find(|cell| cell.contains(char::is_alphanumeric))?
            .split_whitespace()
            .collect_vec();
        // The file number may have run into the same paragraph.
        let is_number = |word: &&str| word.contains('-') && !word.contains(char::is_alphabetic);
        let name =
            words.rsplit(is_number).next()?.iter().filter(|word| !word.starts_with('_')).join(" ");
        (name.contains(char::is_alphabetic) && word_count(&name) <= NAME_WORDS).then_some(name)
    }
}

/// The first label that is a company's name and no more.
fn labelled(cover: &[Piece]) -> Option<String> {
    let labels = cover.iter().filter(|piece| is_label(piece));
    labels.map(|piece| piece.block.text.as_str()).find(|text| is_company(text)).map(str::to_owned)
}

/// The company that the first pages name most often.
fn commonest(sheets: &[Sheet]) -> Option<String> {
    let pieces = sheets.iter().take(OPENING_PAGES).flat_map(|sheet| &sheet.pieces);
    let names = pieces.flat_map(|piece| {
        let words = piece.block.text.split_whitespace().collect_vec();
        let ends = words
            .iter()
            .positions(|word| is_legal_form(word) && word.starts_with(char::is_uppercase));
        let name = |end: usize| {
            let is_own = |word: &&&str| is_in_name(word) && !is_function(word);
            let length = words[..end].iter().rev().take_while(is_own).count();
            as_name(&words[end - length..=end]).filter(|_| length > 0)
        };
        ends.filter_map(name).collect_vec()
    });
    let counted = names.counts().into_iter().map(|(name, count)| (count, name));
    counted.max().filter(|&(count, _)| count > 1).map(|(_, name)| name)
}

/// The name before a stock's symbol, a label that is a company's name, or the holder of the copyright.
pub fn organisation(front: &Front) -> Option<String> {
    static LISTED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\((?:[A-Z]{3,6}|Nasdaq|Euronext)[A-Za-z ]*: ?[A-Z.]{1,6}[);,]"));
    static HELD: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?:©|Copyright)[©\s\d,–-]*\d{4}[,.]?\s+(?:by )?(.+)"));
    let listed = front.cover.iter().find_map(|piece| {
        let before = &piece.block.text[..LISTED.find(&piece.block.text)?.start()];
        let mut words: Vec<_> = before.split_whitespace().rev().take_while(is_in_name).collect();
        words.reverse();
        as_name(&words)
    });
    let holder = || {
        front.pieces().find_map(|piece| {
            let notice = HELD.captures(&piece.block.text)?.get(1)?.as_str();
            let words: Vec<_> = notice.split_whitespace().take_while(is_in_name).collect();
            let ends = |word: &&str| {
                word.ends_with('.') && word.len() > 3 || is_legal_form(word) && !word.ends_with(',')
            };
            as_name(&words[..words.iter().position(ends).map_or(words.len(), |at| at + 1)])
        })
    };
    listed.or_else(|| labelled(front.cover)).or_else(holder)
}

fn is_in_name(word: &&str) -> bool {
    let is_capitalised =
        word.starts_with(char::is_alphanumeric) && word.contains(char::is_uppercase);
    (is_capitalised && !word.ends_with([')', ':']) && *word != "All")
        || *word == "&"
        || is_legal_form(word)
}

fn as_name(words: &[&str]) -> Option<String> {
    let name = words.join(" ");
    let is_short_form = words.last().is_some_and(|last| is_legal_form(last) && last.len() <= 5);
    let name = name.trim_end_matches(if is_short_form { &[','][..] } else { &[',', '.'] });
    (1..=NAME_WORDS).contains(&words.len()).then(|| name.to_owned())
}

fn is_company(text: &str) -> bool {
    (2..=NAME_WORDS).contains(&word_count(text))
        && text.split_whitespace().all(|word| is_in_name(&word))
        && text.split_whitespace().next_back().is_some_and(is_legal_form)
}

fn is_legal_form(word: &str) -> bool {
    Senses::in_any_language(&folded(word)).has(Sense::LegalForm)
}

fn is_function(word: &str) -> bool {
    Language::English.senses(&folded(word)).has(Sense::Function) && word != "&"
}

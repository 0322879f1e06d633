//! The few words of a sentence that answer.

use std::ops::Range;

use itertools::Itertools;

use super::list::Marker;
use super::sought::Sought;
use super::unit::{Unit, says};
use crate::answer::check::{Fact, Facts};
use crate::document::profile::ANNUAL;
use crate::graph::Modality;
use crate::score::{AnswerKind, Word};
use crate::text::quantity::{CURRENCY_SIGNS, Lexeme, Quantity, Shape, Value, lex, quantities};
use crate::text::{Analyzer, Language, Sense, fold, length_in_words, overlap};

/// The least odds of the pointer's at which its words are set apart.
const LEAST_ODDS: f32 = 0.0;
const MOST_WORDS: usize = 10;
/// How many words after a number may say what it counts.
const COUNTED_WITHIN: usize = 2;
/// What stands for a signature in a filing.
const SIGNED: [&str; 3] = ["/s/", "/S/", "(signed)"];

/// The pointer's bytes, widened to whole words and to the sign, scale and unit of a number.
pub fn widened(
    text: &str,
    within: &Range<usize>,
    span: Range<usize>,
    sought: &Sought,
) -> Range<usize> {
    let sentence = &text[within.clone()];
    let trimmed = text[span.clone()].trim_start();
    let start = span.end - trimmed.len() - within.start;
    let mut own = start..start + trimmed.trim_end_matches([' ', ',', ';', ':', '.']).len();
    let lexemes = lex(sentence, sought.question.language);
    let amounts =
        quantities(&lexemes).into_iter().filter(|it| it.amount().is_some()).map(|it| it.range);
    for whole in lexemes.iter().map(|lexeme| lexeme.range.clone()).chain(amounts) {
        if overlap(&whole, &own) {
            own = own.start.min(whole.start)..own.end.max(whole.end);
        }
    }
    // What is counted is the unit of a bare number: "44 items".
    if let Some(noun) = lexemes.iter().find(|next| next.range.start == own.end + 1)
        && sought.question.wishes.answer == Some(AnswerKind::Quantity)
        && !sentence[own.clone()].contains([' ', '%'])
        && sentence[own.end..].starts_with([' ', '-'])
        && noun.shape == Shape::Word
        && sought.in_text(&sentence[noun.range.clone()]) != 0
    {
        own.end = noun.range.end;
    }
    // A firm's name has its legal form.
    let is_form = |next: &&Lexeme| {
        next.range.start == own.end + 1 && next.has_capital && next.senses.has(Sense::LegalForm)
    };
    own.end = lexemes.iter().find(is_form).map_or(own.end, |form| form.range.end);
    let unclosed =
        sentence[own.clone()].matches('(').count() > sentence[own.clone()].matches(')').count();
    own.end += sentence[own.end..].find(')').filter(|_| unclosed).map_or(0, |at| at + 1);
    within.start + own.start..within.start + own.end
}

/// The bytes of the name in the one typed signature that some bytes of a text have.
pub fn signer(text: &str, within: Range<usize>, language: Language) -> Option<Range<usize>> {
    let marks = SIGNED.iter().flat_map(|mark| text[within.clone()].match_indices(mark));
    let (at, mark) = marks.exactly_one().ok()?;
    let (before, rest) = text[..within.end].split_at(within.start + at);
    // Of two that stand side by side, the second is followed by the role of the first.
    let above = before.trim_end().lines().next_back().unwrap_or_default();
    let is_paired = SIGNED.iter().any(|mark| above.starts_with(mark)) && !above.contains('|');
    let rest = rest[mark.len()..].trim_start();
    let (start, line) = (within.end - rest.len(), rest.split(['\n', '|']).next()?);
    // A firm's line may run on into its address, and a person's into the name as it is printed.
    let bare = |word: &str| fold(word.trim_matches(|c: char| !c.is_alphanumeric()));
    let words = line.split(' ').map(bare).collect_vec();
    let form = words.iter().position(|word| language.senses(word).has(Sense::LegalForm));
    let again = (2..words.len()).find(|&at| words[at] == words[0]);
    let count = form.map(|at| at + 1).or(again).unwrap_or(words.len());
    let name = line.split(' ').take(count).join(" ");
    let name = name.trim_end_matches([' ', ',']);
    let fits = (1..=MOST_WORDS / 2).contains(&length_in_words(name));
    (fits && !is_paired).then_some(start..start + name.len())
}

/// Whether some words are only the name of whoever issued their document. Asked who audits or
/// supplies a company, the pointer takes the one name that is everywhere.
pub fn is_issuer(unit: &Unit, words: &Range<usize>) -> bool {
    let issuer = unit.passage.profile.organisation.as_deref().unwrap_or_default();
    let first = issuer.split([' ', ',']).find(|word| !word.eq_ignore_ascii_case("the"));
    let said = unit.passage.text[words.clone()].split([' ', ',']);
    // A founder may have given the company its name.
    let is_firm = says(&unit.passage.text[words.clone()], Sense::LegalForm, &unit.passage)
        || issuer.eq_ignore_ascii_case(&unit.passage.text[words.clone()]);
    is_firm
        && first.is_some_and(|first| {
            !first.is_empty() && { said }.any(|word| word.eq_ignore_ascii_case(first))
        })
}

/// The bytes of the amount for the year that is asked about, where the pointer has taken a
/// neighbour of it in "5, 6 and 7 in 2020, 2021 and 2022".
pub fn of_year(unit: &Unit, sought: &Sought) -> Option<Range<usize>> {
    let asked = sought.question.words.iter().filter_map(Word::year).at_most_one().ok()?;
    let year = asked.or_else(|| implied_year(unit, sought))?;
    let answer = unit.answer.as_ref().filter(|_| unit.row.is_none())?;
    let facts = Facts::of(0, &unit.passage, &mut Analyzer::new(unit.passage.language)).amounts;
    let is_astray = |fact: &&Fact| !fact.years.is_empty() && !fact.years.contains(&year);
    let pointed = facts.iter().filter(|fact| overlap(&fact.range, answer)).find(is_astray)?;
    let is_meant =
        |fact: &&Fact| fact.years == [year] && fact.place == pointed.place && fact.is_like(pointed);
    Some(facts.iter().filter(is_meant).exactly_one().ok()?.range.clone())
}

/// An annual report's own year, which a question means unless it looks to others.
fn implied_year(unit: &Unit, sought: &Sought) -> Option<u32> {
    use Sense::{Change, Earlier, Fall, Greatest, Later, Least, Rise};
    let looks_to_others = sought.says(&[Earlier, Later, Greatest, Least, Change, Rise, Fall]);
    let profile = &unit.passage.profile;
    profile.year().filter(|_| profile.kind.as_deref() == Some(ANNUAL) && !looks_to_others)
}

/// The bytes of the date or the amount that is asked for, if a sentence has just one which the
/// question lacks. It stands in for the pointer in the languages that that does not know.
pub fn only_quantity(unit: &Unit, sought: &Sought) -> Option<Range<usize>> {
    let wants_date =
        sought.says(&[Sense::Dating]) && !sought.says(&[Sense::Quantity, Sense::Valuation]);
    if sought.question.wishes.answer != Some(AnswerKind::Quantity) || unit.row.is_some() {
        return None;
    }
    let excerpt = unit.excerpt();
    let (text, start) = (excerpt.text(), excerpt.range.start);
    let is_new = |quantity: &Quantity| sought.echo(&text[quantity.range.clone()]) == 0.0;
    let lexemes = lex(text, unit.passage.language);
    let all = quantities(&lexemes).into_iter().filter(is_new);
    let only = all.filter(|quantity| quantity.date().is_some() == wants_date).exactly_one().ok()?;
    let is_in_digits = text[only.range.clone()].contains(char::is_numeric);
    // A bare number may count something else, while the answer is in words that no lexicon has.
    let mut next = lexemes[only.lexemes.end..].iter().take(COUNTED_WITHIN);
    let is_meant = wants_date
        || only.lexemes.len() > 1
        || next.any(|word| sought.in_text(&text[word.range.clone()]) != 0);
    let own = hedged(&only, &lexemes);
    (is_in_digits && is_meant && !matches!(only.value, Value::Locator(_)))
        .then(|| start + own.start..start + own.end)
}

/// The bytes of a quantity with its "about" or "more than", without which it would say too much.
fn hedged(quantity: &Quantity, lexemes: &[Lexeme]) -> Range<usize> {
    let is_hedge = |it: &&Lexeme| it.senses.has_any(&[Sense::About, Sense::Above, Sense::Below]);
    let first = lexemes[..quantity.lexemes.start].iter().rev().take_while(is_hedge).last();
    let after = lexemes[quantity.lexemes.end..].iter().take_while(is_hedge);
    let last = after.filter(|it| it.language.has_trailing_hedges()).last();
    let Range { start, end } = quantity.range;
    first.map_or(start, |it| it.range.start)..last.map_or(end, |it| it.range.end)
}

/// A sentence's short answer, unless the question wants more than a few words or they are in doubt.
pub fn short_answer(unit: &Unit, sought: &Sought) -> Option<String> {
    let text = unit.passage.text[unit.answer.clone()?].replace('\n', " ");
    let text = unquoted(&text);
    let question = &sought.question;
    // "What were the costs?" asks an annual report for one sum, and not for a list.
    let is_line_item = text.starts_with(CURRENCY_SIGNS) && implied_year(unit, sought).is_some();
    let is_figure = is_line_item || question.wishes.number && text.contains(char::is_numeric);
    let is_number = question.wishes.answer == Some(AnswerKind::Quantity)
        || (is_figure && !sought.asks_whether());
    // The numbers of a chart stand in no order that says what each is of.
    let is_plain = unit.passage.modality != Modality::Figure && unit.cues.pointed >= LEAST_ODDS;
    // One item of a list is not the list.
    let lead_in = unit.excerpt().text().find(":\n").map(|at| unit.range.start + at);
    let is_item = lead_in.zip(unit.answer.as_ref()).is_some_and(|(colon, answer)| {
        colon < answer.start && Marker::of(&unit.passage.text[colon + 2..]).is_some()
    });
    let fits = length_in_words(&text) <= MOST_WORDS
        && (is_number
            || !(is_item
                || sought.wants_list()
                || sought.asks_whether()
                || sought.says(&[Sense::Reason])))
        && sought.is_informed_by(&text, &sought.tokens(&text));
    (is_plain && fits).then_some(text)
}

/// Some words without the quotation marks around them, and without any that has lost its partner.
fn unquoted(text: &str) -> String {
    const MARKS: [char; 3] = ['“', '”', '"'];
    let inner = text.trim_matches(MARKS);
    match inner.contains(MARKS) {
        false => inner.to_owned(),
        true if text.matches('“').count() == text.matches('”').count() => text.to_owned(),
        true => text.replace(['“', '”'], ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotation_marks_stay_in_pairs() {
        for (text, kept) in [
            ("“silt”", "silt"),
            ("the “silt”", "the “silt”"),
            ("“silt” of rivers", "“silt” of rivers"),
            ("the “silt", "the silt"),
            ("“silt” and “clay”", "“silt” and “clay”"),
        ] {
            assert_eq!(unquoted(text), kept);
        }
    }

    #[test]
    fn a_signature_gives_its_name_once_and_none_beside_another() {
        for (text, name) in [
            ("/s/ Roe & Lind LLP Corran, Maine", Some("Roe & Lind LLP")),
            ("(signed) Roe LLP", Some("Roe LLP")),
            ("/s/ ADA B. ROE (Ada B. Roe)\nTreasurer", Some("ADA B. ROE")),
            ("/s/ Ada Roe | Clerk\n/s/ Bo Lind | Treasurer", Some("Bo Lind")),
            ("/s/ Ada Roe\n/s/ Bo Lind\nAda Roe, Treasurer", None),
        ] {
            let last = text.rfind("/s/").unwrap_or(0)..text.len();
            assert_eq!(signer(text, last, Language::English).map(|it| &text[it]), name, "{text}");
        }
    }
}

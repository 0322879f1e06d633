//! Setting aside what a question says about the form of its answer.

use crate::text::{fold, is_listed, sentences, words};

/// Words that belong to the act of asking, and say nothing of the subject.
const ASKING: &str = "according answer answers based briefly calculate compute describe described \
    document documents enumerate explain following give given mentioned pdf please \
    provided question questions reply respond response said say says shown tell";

/// Words with which a sentence turns to the answer, and words for the form that it may take.
const ADDRESSING: &str = "answer answers reply respond response output result return give write";
const FORMS: &str = "format formatted decimal decimals integer int float string list json markdown \
    bullet bullets sentence sentences word words order units";

/// Whether a folded word belongs to the act of asking.
pub fn is_asking_word(folded: &str) -> bool {
    is_listed(ASKING, folded)
}

/// The question without the sentences that only prescribe a format. A lone sentence is kept.
pub fn subject(question: &str) -> String {
    let question = without_examples(question).replace('?', "? ");
    let all: Vec<&str> = sentences(&question).into_iter().map(|range| &question[range]).collect();
    let kept: Vec<&str> =
        all.iter().copied().filter(|sentence| !prescribes_format(sentence)).collect();
    if kept.is_empty() { all.join(" ") } else { kept.join(" ") }
}

fn prescribes_format(sentence: &str) -> bool {
    let folded: Vec<String> = words(sentence).map(|range| fold(&sentence[range])).collect();
    let mut rest = folded
        .iter()
        .map(String::as_str)
        .skip_while(|word| matches!(*word, "please" | "directly" | "just" | "only"));
    let has = |list: &str| folded.iter().any(|word| is_listed(list, word));
    let commands = match (rest.next(), rest.next()) {
        (Some("round" | "format" | "sort"), _) => true,
        (Some("answer" | "reply" | "respond"), Some("in" | "as" | "with")) => folded.len() <= 12,
        _ => false,
    };
    !sentence.contains('?') && (commands || (has(ADDRESSING) && has(FORMS)))
}

/// Drops lists in brackets with quoted items, which are examples of an answer.
fn without_examples(question: &str) -> String {
    let mut kept = String::new();
    let mut rest = question;
    while let Some((before, inside)) = rest.split_once('[')
        && let Some((list, after)) = inside.split_once(']')
    {
        kept.push_str(before);
        if !list.trim_start().starts_with(['"', '\'', '“']) {
            kept.extend(["[", list, "]"]);
        }
        rest = after;
    }
    kept + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_sentences_that_prescribe_a_format() {
        for instruction in [
            "Round to two places.",
            "Please write the answer as a list, like [\"Page 3\", \"Page 4\"].",
            "Answer in kilometres.",
        ] {
            assert_eq!(
                subject(&format!("How long is the weir? {instruction}")),
                "How long is the weir?"
            );
        }
    }

    #[test]
    fn keeps_sentences_that_say_where_to_look_or_stand_alone() {
        for question in
            ["What did it cost? Answer from the budget table.", "Give a list of the weirs."]
        {
            assert_eq!(subject(question), question);
        }
    }
}

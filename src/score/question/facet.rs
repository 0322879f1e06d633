//! Questions about the document itself, which its cover answers without saying so.

use super::{Question, Word};
use crate::text::Sense::{self, *};

/// A fact about a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facet {
    Title,
    Authors,
    /// The author at this position, from 0.
    Author(usize),
    LastAuthor,
    Date,
    Issuer,
}

impl Question {
    /// The fact that it asks for, if it asks for nothing else. `names` tells the words that only say
    /// which document is meant.
    pub fn facet(&self, names: impl Fn(&Word) -> bool) -> Option<Facet> {
        let says = |sense| self.words.iter().any(|word| word.is(sense));
        let rank = |series| self.words.iter().find_map(|word| word.senses.rank(series));
        let is_about_document = |word: &Word| {
            word.senses.has_any(&[Sense::Facet, Member, Issuer, Name, Dating, Ordinal, Last])
                || names(word)
        };
        if !self.subject().all(is_about_document) || !self.places.is_empty() || says(Quantity) {
            return None;
        }
        match (rank(Sense::Facet), rank(Ordinal)) {
            (Some(1), _) if says(Dating) || self.has_word("where") || says(Issuer) => None,
            (Some(1), Some(position)) => Some(Facet::Author(position as usize)),
            (Some(1), None) if says(Last) => Some(Facet::LastAuthor),
            (Some(1), None) => Some(Facet::Authors),
            (_, Some(_)) => None,
            (Some(0), _) => Some(Facet::Title),
            (Some(2), _) if says(Dating) => Some(Facet::Date),
            (Some(2), _) if self.has_word("who") => Some(Facet::Issuer),
            (None, _) if says(Issuer) && says(Name) && !says(Dating) && !self.has_word("where") => {
                Some(Facet::Issuer)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Facet, Question};

    fn facet(text: &str) -> Option<Facet> {
        Question::read(text, Default::default()).facet(|word| word.text == "Tarrow")
    }

    #[test]
    fn a_question_may_ask_what_the_document_is() {
        assert_eq!(facet("What is the title of this paper?"), Some(Facet::Title));
        assert_eq!(facet("Who wrote the Tarrow paper?"), Some(Facet::Authors));
        assert_eq!(facet("Who is the first author?"), Some(Facet::Author(0)));
        assert_eq!(facet("Last author"), Some(Facet::LastAuthor));
        assert_eq!(facet("When was it published?"), Some(Facet::Date));
        assert_eq!(facet("What is the name of the company?"), Some(Facet::Issuer));
    }

    #[test]
    fn other_titles_authors_and_dates_are_searched_for() {
        for text in [
            "What is the title of Table 2?",
            "What is the title of the second paper?",
            "Who wrote Hamlet?",
            "Where are the authors from?",
            "How many authors are there?",
            "When was the survey published?",
            "Where is the company?",
            "Which company audits it?",
        ] {
            assert_eq!(facet(text), None, "{text}");
        }
    }
}

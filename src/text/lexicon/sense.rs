//! What a word can mean to a rule.

use serde::{Deserialize, Serialize};

/// A class of words. Those from [`Sense::Cardinal`] on are series, whose words have ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    /// Carries grammar rather than meaning, and is in no index.
    Function,
    /// A function word that in capitals is a name, even among other capitals: "IT".
    Acronym,
    /// "Who", "why".
    Interrogative,
    /// "Is", "does".
    Auxiliary,
    /// "The", "these".
    Determiner,
    /// "A", "one", as in "a third".
    Indefinite,
    /// "In", "for".
    Preposition,
    /// Stands for a thing that was named before.
    Pronoun,
    /// Stands for several things, or for those who wrote the document.
    PluralPronoun,
    /// Stands for a person.
    PersonalPronoun,
    /// A pronoun only where nothing follows it: "that", "there".
    WeakPronoun,
    /// The person who asks.
    Speaker,
    /// Begins another part of a sentence: "and", "while".
    Joining,
    /// Begins a question that leans on the last: "what about".
    Connective,
    /// Joins two things of a kind: "and", "versus".
    Pairing,
    /// Says that things are set side by side: "compare", "both".
    Comparing,
    /// Opens a clause that describes a thing: "that", "whose".
    Relative,
    /// An auxiliary that needs another verb: "does", "will".
    Supporting,
    /// "With".
    Having,
    /// Asks for a measure when a quality follows: the "how" of "how long".
    Degree,
    /// Asks for steps: "how do I".
    Procedure,
    /// Asks for several things: "what are".
    Several,
    /// Asks for an explanation: "why".
    Reason,
    /// Gives one: "because".
    Cause,
    /// "Highest".
    Greatest,
    /// "Lowest".
    Least,
    /// The most recent.
    Latest,
    /// Asks nothing: "thanks".
    Thanks,
    /// Ties a sentence to the one before: "however", "for example".
    Leaning,
    /// Makes a statement a mere possibility: "may", "if".
    Supposing,
    /// Sends the reader elsewhere: "see", "below".
    Pointing,
    Yes,
    No,

    /// Softens a request: "please".
    Polite,
    /// Makes a request when it opens a sentence: "explain".
    Request,
    /// Says where the answer stands: "according", "mentioned".
    Framing,
    /// A name for the file that is asked about.
    Document,
    /// A name for it that is as often a subject: "file", "company".
    Container,
    /// A name for one of a library's documents: "paper", "filings".
    Member,
    /// A name for those who issue them: "company".
    Issuer,
    /// Ends a company's name: "Inc.", "plc".
    LegalForm,
    /// Takes things one at a time: "each".
    Each,
    /// Gives what is compared: "among".
    Among,
    /// What a document does with a subject: "mentions".
    Treating,
    /// A name for the answer, or for giving it.
    Reply,
    /// A form that an answer may take: "list", "decimals".
    Form,
    /// Asks for a form when it opens a sentence: "round".
    Formatting,
    /// Asks for more of the same: "elaborate".
    Continuing,
    /// A side of some subject, and none by itself: "reason".
    Dependent,
    Overview,
    /// Asks for an overview when a general noun follows: "main".
    Salient,
    /// Gives a request for an overview no subject: "points".
    General,
    /// Heads a document's own summary: "abstract".
    Synopsis,
    Quantity,
    /// Asks for an amount of money.
    Valuation,
    /// Asks for a date.
    Dating,
    Name,
    /// Asks about something seen.
    Visual,
    /// The table of contents.
    Contents,
    Bibliography,
    /// Running headers and footers.
    Running,

    Page,
    Figure,
    /// A numbered chart or map.
    Chart,
    Exhibit,
    Table,
    /// A numbered algorithm or listing.
    Algorithm,
    /// A numbered section or chapter.
    Section,
    Appendix,
    Note,
    Item,
    /// Anything else whose number only tells it apart: "step 2".
    Numbered,
    /// The first page.
    FrontPage,
    /// The last page.
    BackPage,
    /// The last of a series.
    Last,

    Year,
    /// Says only that a year follows: "FY".
    Fiscal,
    /// A point in a period: "the end of 2021".
    Moment,
    Earlier,
    Later,
    /// Introduces what something is compared with: "from", "than".
    Base,
    /// Introduces where a change or range ends: "to".
    Until,
    /// A change in either direction.
    Change,
    Rise,
    Fall,
    /// A rise where it follows an amount: "more".
    Larger,
    /// A fall where it follows an amount: "fewer".
    Smaller,
    /// A rise of a gain, and a fall of a cost.
    Better,
    /// Introduces the size of a change.
    By,
    /// Introduces a whole.
    Of,
    /// Pairs the items of two lists.
    Respectively,
    /// A gain that may be printed as a negative cost: "benefit".
    Credit,
    /// An amount above zero: "profit".
    Gain,
    /// An amount below zero: "loss".
    Loss,
    /// An amount that is written with either sign: "expense".
    Outlay,
    /// Says that a number is rounded.
    About,
    /// Says that the true number is a little higher.
    Above,
    /// Says that it is a little lower.
    Below,
    /// What is left of a whole.
    Rest,
    Sum,
    Mean,
    /// The result of dividing.
    Ratio,
    /// "Per", as in "per share".
    Per,
    /// Limits a table's unit.
    Except,
    Percent,
    /// Percentage points.
    Point,
    /// Hundredths of those.
    BasisPoint,
    /// Hundredths of a currency.
    Cent,
    Times,

    /// Zero to nineteen.
    Cardinal,
    /// Twenty to ninety.
    Tens,
    /// A hundred, a thousand, a million, a billion and a trillion.
    Scale,
    /// A lakh and a crore.
    IndianScale,
    /// Ten thousand and its powers.
    Myriad,
    Ordinal,
    /// A half, a third and so on.
    Fraction,
    Month,
    /// The words that count a year, a month and a day: `2021年8月29日`.
    Calendar,
    /// The reigns by which Japan counts years, the latest first.
    Era,
    /// Dollars, euros, pounds, yen, rupees and francs.
    Currency,
    /// Units that exclude each other.
    Measure,
    /// The kinds of document, the most particular first.
    Genre,
    /// A document's title, its authors and its date.
    Facet,
    /// Plus, minus, times and divided by.
    Operator,
}

/// The series that a label such as "Table 3" counts in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LabelKind {
    Page,
    Figure,
    Chart,
    Exhibit,
    Table,
    Algorithm,
    Section,
    Appendix,
    Note,
    Item,
}

/// All that one word can mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Senses {
    bits: u128,
    /// The series that it belongs to, and its position in that.
    rank: Option<(Sense, u8)>,
}

impl Senses {
    pub(super) fn of(sense: Sense, position: u8) -> Self {
        let rank = (sense >= Sense::Cardinal).then_some((sense, position));
        Self { bits: 1 << sense as u8, rank }
    }

    pub fn has(self, sense: Sense) -> bool {
        self.bits >> sense as u8 & 1 == 1
    }

    pub fn has_any(self, senses: &[Sense]) -> bool {
        senses.iter().any(|&sense| self.has(sense))
    }

    /// Its position in a series, from 0.
    pub fn rank(self, series: Sense) -> Option<u32> {
        self.rank.filter(|&(own, _)| own == series).map(|(_, position)| position.into())
    }

    /// The value of a number below a hundred that is one word.
    pub fn number(self) -> Option<u32> {
        self.rank(Sense::Cardinal).or(self.rank(Sense::Tens).map(|rank| 10 * (rank + 2)))
    }

    /// The part of a document that it names, whose number is no amount.
    pub fn label_kind(self) -> Option<LabelKind> {
        let kinds = [
            (Sense::Page, LabelKind::Page),
            (Sense::Figure, LabelKind::Figure),
            (Sense::Chart, LabelKind::Chart),
            (Sense::Exhibit, LabelKind::Exhibit),
            (Sense::Table, LabelKind::Table),
            (Sense::Algorithm, LabelKind::Algorithm),
            (Sense::Section, LabelKind::Section),
            (Sense::Appendix, LabelKind::Appendix),
            (Sense::Note, LabelKind::Note),
            (Sense::Item, LabelKind::Item),
        ];
        kinds.into_iter().find_map(|(sense, kind)| self.has(sense).then_some(kind))
    }

    /// Whether no lexicon has the word.
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits, rank: self.rank.or(other.rank) }
    }

    #[cfg(test)]
    pub(super) fn is_ranked(self) -> bool {
        self.rank.is_some()
    }
}

//! What a word or a phrase means, whatever its language.

use judge_input::operators::Comparison;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// Says nothing, and is dropped.
    Filler,

    // Where values stand.
    Line,
    Lines,
    Next,
    Last,
    /// "The only line".
    Sole,
    PerLine,
    Cases,
    /// A query or an operation, or a type of one.
    Query,
    Given,
    Input,
    EndOfInput,
    /// "The input ends with", which announces a last line of its own.
    Terminator,

    // Numbers in words. They become values.
    Cardinal(u32),
    Ordinal(u8),
    /// Makes the value before it an ordinal.
    Th,
    /// Makes the value before it a count.
    Counter,

    // What values are.
    Integer,
    Real,
    Text,
    Character,
    Pair,
    /// A general word for a list or for what it holds.
    Element,
    Alphabet(&'static str),
    /// Letters of either case, unless a case is named too.
    Letter,
    Places,

    // What is measured.
    Length,
    Sum,
    Magnitude,
    NumberOf,

    // Bounds.
    Before(Comparison),
    After(Comparison),
    Between,
    From,
    To,
    Positive,
    NonNegative,
    NonZero,
    NonEmpty,
    Exactly,
    Multiple,

    Property(Property),
    Graph(Graph),
    Figure(Figure),
    Directed,
    Undirected,
    /// Says that a graph is meant: "edge", "road".
    Edge,
    /// A loop or a repeated edge, which the sentence may allow or forbid.
    Defect(Graph),

    // How a sentence is built.
    Each,
    Is,
    /// Follows the subject.
    Topic,
    /// Follows an owner.
    Of,
    And,
    Or,
    Not,
    If,
    Then,
    Exists,
    /// Starts an explanation of what was just named.
    Gloss,
    /// Marks a sentence that explains.
    Means,
    /// Marks a sentence that allows.
    May,
    /// Marks a sentence that sets the task.
    Task,
    Guarantee,
    /// Marks a sentence that tells what follows from the constraints.
    Consequence,
    /// Asks something of the input that no rule reads.
    Demand,
    /// Marks a sentence that is not about this problem's tests.
    Aside,

    // Korean grammar, in which a phrase's role follows it.
    Subject,
    Object,
    /// Follows a place.
    At,
    /// Follows a material or a form.
    As,
    /// "Which is", before a noun.
    Being,
    /// "Which stands for", before a noun.
    Denoting,
    /// "Which is made of", before a noun.
    MadeOf,
    /// "Is made of".
    Consists,
    /// "Apiece".
    Apiece,
    /// A number or a digit. After a noun, the number of those things.
    Number,
    /// "Once each".
    Once,
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Distinct,
    /// How each value compares with the next.
    Ordered(Comparison),
    Permutation,
    Even,
    Odd,
    Prime,
    Balanced,
    /// Strings that are as long as each other.
    EqualLength,
    NoLeadingZero,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graph {
    Tree,
    Forest,
    Connected,
    Simple,
    NoLoops,
    NoRepeats,
    Acyclic,
    /// No directed cycle.
    Dag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Simple,
    Convex,
    Clockwise,
    Counterclockwise,
    NoThreeInLine,
}

pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
pub const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const DIGITS: &str = "0123456789";

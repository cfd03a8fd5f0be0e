//! What a tuning holds, and the options that its tables choose among.
//!
//! Version 1 depends on what each option that it lists does, down to the random numbers that it
//! takes. So give a new behaviour a new option, and leave the old ones as they are.

use crate::maths::decimal::Decimals;

/// Options, each as likely as its weight.
type Weights<T> = &'static [(usize, T)];

#[derive(Debug)]
pub struct Tuning {
    pub sizes: SizeTuning,
    pub values: ValueTuning,
    pub sums: SumTuning,
    pub graphs: GraphTuning,
    /// Whether to try again when `distinct(A, A[i + 1])` or the like would fail if the last row took
    /// part without its missing term.
    pub minds_partial_rows: bool,
    pub decimals: Decimals,
    /// Whether an input that proves hard to make is given up after about a second.
    pub gives_up_early: bool,
}

#[derive(Debug)]
pub struct SizeTuning {
    /// The number of test cases.
    pub cases: Weights<Spot>,
    /// A size such as a grid's height, in any input and in a large one.
    pub any_side: Weights<Spot>,
    pub large_side: Weights<Spot>,
    /// Every other size.
    pub any: Weights<Spot>,
    pub large: Weights<Spot>,
    /// How often a size that counts no rows may pass the number of rows wished for.
    pub oversized_one_in: usize,
}

#[derive(Debug)]
pub struct ValueTuning {
    /// For a single value, and for a list.
    pub single: Weights<Spread>,
    pub listed: Weights<Spread>,
    pub arrangements: Weights<Arrangement>,
    /// Small numbers: the size of a pool, the width of a cluster.
    pub few: &'static [i128],
    /// How often equal values are moved apart, in a list without and with an arrangement.
    pub apart_one_in: usize,
    pub arranged_apart_one_in: usize,
    /// How often a mixed list with no arrangement becomes [`Arrangement::Nested`].
    pub nested_one_in: u64,
    /// How often a name exceeds the wished magnitude, where the shape allows it.
    pub outlier_one_in: usize,
    /// How often each group of a mixed list has a style of its own.
    pub restyled_one_in: usize,
    /// How many values of each name are kept for [`Spread::Echo`].
    pub echoes_kept: usize,
    pub echoes: Weights<Echo>,
    /// The steps of [`Spread::Multiples`], each after the third of a range's width from which it is
    /// used, ascending by that; and the steps preferred where all of those are.
    pub steps: &'static [(i128, i128)],
    pub wide_steps: &'static [i128],
    /// Bucket counts of hash tables, most useful first.
    pub buckets: &'static [i128],
    pub landmarks: Weights<Landmark>,
    pub landmark_offsets: &'static [i128],
    pub small_factors: &'static [i128],
    /// Ascending.
    pub famous: &'static [i128],
}

#[derive(Debug)]
pub struct SumTuning {
    pub sharings: Weights<Sharing>,
    /// Where the rows that a `count` counts are put.
    pub counted_rows: Weights<Whereabouts>,
}

/// The `plain` tables are for a later try, which keeps close to the construction.
#[derive(Debug)]
pub struct GraphTuning {
    pub trees: Weights<Tree>,
    pub extras: Weights<Extra>,
    pub labels: Weights<Labels>,
    pub plain_labels: Weights<Labels>,
    pub turns: Weights<Turn>,
    pub orders: Weights<EdgeOrder>,
    pub plain_orders: Weights<EdgeOrder>,
    /// How often a graph that need not be connected starts from a tree.
    pub from_tree_one_in: usize,
    /// How often the first further edge joins the tree's first and last vertices.
    pub closed_one_in: usize,
    /// How often a list of parents has its vertices renumbered.
    pub renumbered_parents_one_in: usize,
}

/// Where in its range a size lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    One,
    Two,
    Low,
    /// The square root of the top.
    Root,
    AboveRoot,
    Logarithmic,
    Uniform,
    /// Anywhere, but more often near the top.
    Upper,
    BelowHigh,
    High,
}

/// How values lie in their range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    Uniform,
    Low,
    High,
    /// Halfway, which as a parent makes a balanced tree.
    Middle,
    /// At or beside either bound.
    Ends,
    NearLow,
    NearHigh,
    NearZero,
    /// Every number of digits equally often.
    Logarithmic,
    /// At or beside a power, a square or a round number.
    Landmark,
    /// Close together around one random value.
    Cluster,
    /// Multiples of one step, some of which collide in common hash tables.
    Multiples,
    /// Multiples of as many bucket counts at once as the range has room for.
    Colliding,
    /// A few values, over and over.
    Pool,
    /// One value, with rare exceptions.
    Mostly,
    /// At or beside values that the input already has, or their sums.
    Echo,
    /// Another spread for each value.
    Any,
}

/// How the values of a list lie along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    None,
    Rising,
    Falling,
    NearlySorted,
    Mountain,
    Valley,
    Zigzag,
    Periodic,
    Palindrome,
    Runs,
    /// Pairs of neighbouring values that open and close like brackets.
    Nested,
}

/// What becomes of one or two earlier values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Echo {
    Same,
    Above,
    Below,
    Sum,
    Product,
}

/// A kind of number at which programs tend to go wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landmark {
    PowerOfTwo,
    PowerOfTen,
    OtherPower,
    Square,
    /// One digit, then zeros.
    Round,
    ManyDivisors,
    Famous,
}

/// How the room under the upper bound of a sum is handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sharing {
    /// Each row takes what it likes of what is left.
    Greedy,
    Even,
    Uneven,
    /// One row gets nearly everything.
    One,
}

/// A row of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    Anywhere,
    First,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tree {
    Random,
    Path,
    Star,
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    Balanced,
    /// Each vertex hangs from one of the last few.
    Deep,
    /// Several paths from the root.
    Spider,
    Shallow,
}

/// Where the edges beyond a tree go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    Anywhere,
    /// Between vertices with close numbers.
    Local,
    /// From a few vertices.
    Hub,
    /// Within as few vertices as will hold the edges.
    Clique,
    Bipartite,
    /// Within either half.
    Halves,
    Lattice,
}

/// How the vertices are renumbered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    Kept,
    Reversed,
    ShuffledButEnds,
    ShuffledButFirst,
    Shuffled,
}

/// Which edges have their ends exchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    None,
    All,
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeOrder {
    Kept,
    Reversed,
    Shuffled,
}

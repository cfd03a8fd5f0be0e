//! FROZEN. Version 1 of the generator, which makes `[[generate]]` tests.
//!
//! Users store those tests and `judge verify` compares them with what is generated today, so no
//! weight, entry or order here may change. `tests/fixtures/v1/generate` pins these tables together
//! with the code that reads them. Tune `search.rs` instead.

use super::tables::{
    Arrangement, Echo, EdgeOrder, Extra, GraphTuning, Labels, Landmark, Sharing, SizeTuning, Spot,
    Spread, SumTuning, Tree, Tuning, Turn, ValueTuning, Whereabouts,
};
use crate::generate::shape::{Cases, Lean, Shape, Sizes};
use crate::maths::decimal::Decimals;

/// Large where the constraints leave a choice, and different from seed to seed.
pub const STORED_TEST_SHAPE: Shape = Shape {
    rows: 10_000_000,
    sizes: Sizes::Large,
    cases: Cases::Any,
    magnitude: None,
    outliers: false,
    scalars: Lean::Varied,
    lists: Lean::Varied,
};

/// For `varied_answers`. Small values make things coincide, and few rows make rare answers likely.
pub const DRAFT_SHAPES: [Shape; 10] = [
    STORED_TEST_SHAPE,
    Shape { lists: Lean::Uniform, scalars: Lean::Uniform, ..STORED_TEST_SHAPE },
    Shape { magnitude: Some(1000), ..STORED_TEST_SHAPE },
    Shape { magnitude: Some(30), lists: Lean::Uniform, ..STORED_TEST_SHAPE },
    Shape { magnitude: Some(5), ..STORED_TEST_SHAPE },
    Shape { magnitude: Some(2), lists: Lean::Uniform, ..STORED_TEST_SHAPE },
    Shape { magnitude: Some(1), ..STORED_TEST_SHAPE },
    Shape { rows: 1000, magnitude: Some(100), ..STORED_TEST_SHAPE },
    Shape { rows: 30, magnitude: Some(10), ..STORED_TEST_SHAPE },
    Shape { rows: 5, magnitude: Some(3), ..STORED_TEST_SHAPE },
];

pub const VERSION_1: Tuning = Tuning {
    sizes: SIZES,
    values: VALUES,
    sums: SUMS,
    graphs: GRAPHS,
    minds_partial_rows: true,
    decimals: Decimals::Trimmed,
    gives_up_early: false,
};

const SIZES: SizeTuning = SizeTuning {
    cases: &[
        (4, Spot::One),
        (2, Spot::Two),
        (2, Spot::Root),
        (2, Spot::Logarithmic),
        (3, Spot::High),
    ],
    any_side: &[(4, Spot::Root), (2, Spot::AboveRoot), (2, Spot::Logarithmic), (1, Spot::Uniform)],
    large_side: &[(6, Spot::High), (2, Spot::Root), (1, Spot::Logarithmic), (1, Spot::Low)],
    any: &[(3, Spot::High), (3, Spot::Upper), (3, Spot::Uniform), (1, Spot::Logarithmic)],
    large: &[
        (14, Spot::High),
        (1, Spot::BelowHigh),
        (2, Spot::Upper),
        (1, Spot::Root),
        (1, Spot::Logarithmic),
    ],
    oversized_one_in: 8,
};

const VALUES: ValueTuning = ValueTuning {
    single: &[
        (5, Spread::Uniform),
        (3, Spread::High),
        (2, Spread::Low),
        (2, Spread::Ends),
        (1, Spread::NearHigh),
        (2, Spread::NearZero),
        (4, Spread::Logarithmic),
        (3, Spread::Landmark),
        (2, Spread::Echo),
    ],
    listed: &[
        (10, Spread::Uniform),
        (4, Spread::High),
        (2, Spread::Low),
        (1, Spread::Middle),
        (3, Spread::Ends),
        (5, Spread::NearLow),
        (3, Spread::NearHigh),
        (3, Spread::NearZero),
        (4, Spread::Logarithmic),
        (2, Spread::Landmark),
        (1, Spread::Cluster),
        (2, Spread::Multiples),
        (4, Spread::Pool),
        (3, Spread::Mostly),
        (2, Spread::Echo),
        (3, Spread::Any),
    ],
    arrangements: &[
        (24, Arrangement::None),
        (4, Arrangement::Rising),
        (4, Arrangement::Falling),
        (1, Arrangement::NearlySorted),
        (1, Arrangement::Mountain),
        (1, Arrangement::Valley),
        (1, Arrangement::Zigzag),
        (2, Arrangement::Periodic),
        (1, Arrangement::Palindrome),
        (1, Arrangement::Runs),
    ],
    few: &[1, 1, 1, 2, 2, 3, 4, 9],
    apart_one_in: 12,
    arranged_apart_one_in: 3,
    nested_one_in: 8,
    outlier_one_in: 3,
    restyled_one_in: 3,
    echoes_kept: 4,
    echoes: &[
        (6, Echo::Same),
        (1, Echo::Above),
        (1, Echo::Below),
        (2, Echo::Sum),
        (1, Echo::Product),
    ],
    // Round steps, powers of two, and bucket counts that the hash tables of GCC's versions pass through.
    steps: &[
        (2, 2),
        (3, 3),
        (6, 6),
        (10, 10),
        (1000, 1000),
        (1 << 10, 1 << 10),
        (1 << 16, 1 << 16),
        (107_897, 1 << 20),
        (107_897, 85_229),
        (107_897, 107_897),
        (126_271, 126_271),
        (172_933, 172_933),
    ],
    wide_steps: &[85_229, 107_897, 126_271, 172_933],
    buckets: &[172_933, 85_229, 107_897, 126_271, 42_043, 20_753],
    landmarks: &[
        (2, Landmark::PowerOfTwo),
        (1, Landmark::PowerOfTen),
        (1, Landmark::OtherPower),
        (2, Landmark::Square),
        (1, Landmark::Round),
        (1, Landmark::ManyDivisors),
        (1, Landmark::Famous),
    ],
    landmark_offsets: &[0, 0, -1, -1, 1],
    small_factors: &[2, 2, 2, 3, 3, 5, 7, 11, 13],
    famous: &[1 << 15, 1 << 16, 998_244_353, 1_000_000_007, 1 << 31, 1 << 32, 1 << 53, 1 << 63],
};

const SUMS: SumTuning = SumTuning {
    sharings: &[(3, Sharing::Even), (3, Sharing::Uneven), (2, Sharing::One), (2, Sharing::Greedy)],
    counted_rows: &[(4, Whereabouts::Anywhere), (1, Whereabouts::First), (1, Whereabouts::Last)],
};

const GRAPHS: GraphTuning = GraphTuning {
    trees: &[
        (4, Tree::Random),
        (4, Tree::Path),
        (3, Tree::Star),
        (1, Tree::Caterpillar),
        (1, Tree::Broom),
        (2, Tree::Balanced),
        (2, Tree::Deep),
        (1, Tree::Spider),
        (1, Tree::Shallow),
    ],
    extras: &[
        (6, Extra::Anywhere),
        (2, Extra::Local),
        (1, Extra::Hub),
        (2, Extra::Clique),
        (1, Extra::Bipartite),
        (1, Extra::Halves),
        (1, Extra::Lattice),
    ],
    labels: &[
        (2, Labels::Kept),
        (1, Labels::Reversed),
        (1, Labels::ShuffledButEnds),
        (1, Labels::ShuffledButFirst),
        (3, Labels::Shuffled),
    ],
    plain_labels: &[(2, Labels::Kept), (1, Labels::Reversed)],
    turns: &[(1, Turn::None), (1, Turn::All), (2, Turn::Half)],
    orders: &[(1, EdgeOrder::Kept), (1, EdgeOrder::Reversed), (2, EdgeOrder::Shuffled)],
    plain_orders: &[(1, EdgeOrder::Kept)],
    from_tree_one_in: 2,
    closed_one_in: 4,
    renumbered_parents_one_in: 2,
};

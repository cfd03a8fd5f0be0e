//! English words and phrases.

use judge_input::operators::Comparison::{AtLeast, AtMost, Greater, Less, Unequal};

use crate::wording::term::Figure::{self, Clockwise, Convex, Counterclockwise, NoThreeInLine};
use crate::wording::term::Graph::*;
use crate::wording::term::Property::*;
use crate::wording::term::Term::{self, *};
use crate::wording::term::{DIGITS, LOWERCASE, UPPERCASE};

pub const ROWS: &[(Term, &str)] = &[
    (
        Filler,
        "the/a/an/of/in/on/at/by/for/with/as/that/this/these/those/it/its/them/they/their \
         |there/will/wo/do/does/also/both/either/only/just/itself/you/we/your/here/over/across/among \
         |such/satisfying/satisfies/satisfy/met/inclusive/inclusively/respectively \
         |english/latin/alphabet/standard/file/data/format/formats/form/forms/below/above/note \
         |additionally/furthermore/moreover/so/strictly/pairwise/mutually/within/constraints/constraint \
         |please/again/whose/similarly/now/additional/corresponding/one's/formally/given \
         |satisfying/satisfies/satisfy the following? condition/conditions |following/condition/inequality holds |in addition |in other words \
         |i e |that is |as follows |in the following format/form/way/manner |space/spaces separated \
         |single space separated |separated/delimited by/with a/one? single? space/spaces/whitespace/blank \
         |separated by exactly one space |without any? spaces/separators/delimiters |no spaces \
         |not separated by spaces |without quotes |without the quotes |in this/that order |one by one \
         |in any/arbitrary order |in an/the arbitrary order |in no particular order |in order \
         |from left to right |from top to bottom |from standard input |in the order … given \
         |in decimal notation |in the problem? statement |from the problem? statement |read the file \
         |in one of the? following? _? forms/formats |a single |spaced |if provided |in chronological order",
    ),
    (Line, "line/string_line"),
    (Lines, "lines"),
    (
        Next,
        "next/following/subsequent/follow/follows/followed/afterwards/another |after this/that/it/them",
    ),
    (Last, "last/final/finally/lastly/remaining"),
    (
        Sole,
        "single/sole |only input? line |first and the? only/single input? line |one and only line",
    ),
    (
        PerLine,
        "one per line |one on/in each line |one on/in a line |one _ per line |per line \
      |each on/in a/its separate/single/new/own line |on/in separate lines |each on a line",
    ),
    (
        Cases,
        "testcase/testcases/tests/test/cases/case/dataset/datasets/scenarios |overall test cases |test case/cases/set/sets \
      |data/input set/sets |set/sets of input/test data |input data set/sets",
    ),
    (
        Query,
        "query/queries/operation/operations/type/types/kind/command/commands/request/requests/event/events",
    ),
    (
        Given,
        "contains/contain/containing/has/have/having/consists/consist/consisting/includes/gives \
      |comes/come/go/goes/provides/specifies/specify/lists/composed/written/comprises/made/holding \
      |should/must contain/consist |are/is/be given |holds/hold |starts/begins/start/begin with a? line |line starts/begins with \
         |is a/one single? line with/containing",
    ),
    (Input, "input/inputs"),
    (EndOfInput, "eof |end of the? file |until the? end of the? input"),
    (Terminator, "terminated/terminates/terminate/terminating |input ends |end of the? input"),
    (Cardinal(0), "zero/zeros/zeroes"),
    (Cardinal(1), "one/ones/once"),
    (Cardinal(2), "two/twice"),
    (Cardinal(3), "three"),
    (Cardinal(4), "four"),
    (Cardinal(5), "five"),
    (Cardinal(6), "six"),
    (Cardinal(7), "seven"),
    (Cardinal(8), "eight"),
    (Cardinal(9), "nine"),
    (Cardinal(10), "ten"),
    (Cardinal(100), "hundred"),
    (Cardinal(1000), "thousand"),
    (Cardinal(1_000_000), "million"),
    (Cardinal(1_000_000_000), "billion"),
    (Ordinal(1), "first one?"),
    (Ordinal(2), "second one?"),
    (Ordinal(3), "third one?"),
    (Ordinal(4), "fourth one?"),
    (Ordinal(5), "fifth one?"),
    (Ordinal(6), "sixth"),
    (Th, "th/st/nd/rd |th one"),
    (
        Integer,
        "integer/integers/number/numbers/integral |integer/whole number/numbers/value/values",
    ),
    (Real, "real/reals |real/decimal number/numbers |floating point number/numbers?"),
    (Text, "string/strings/word/words"),
    (Character, "character/characters/symbol/symbols/char/chars"),
    (Pair, "pair/pairs/triple/triples/tuple/tuples"),
    (
        Element,
        "element/elements/value/values/array/arrays/sequence/sequences/list/entries/matrix/grid/table",
    ),
    (
        Alphabet(LOWERCASE),
        "lowercase/lowercased |lower case |small english/latin? letter/letters |lower",
    ),
    (Alphabet(UPPERCASE), "uppercase/capital |upper case |large/big english/latin? letter/letters"),
    (Alphabet(DIGITS), "digit/digits |decimal digits"),
    (Alphabet("01"), "binary/bit |zeros/zeroes and ones"),
    (Alphabet(" "), "spaces"),
    (Alphabet("_"), "underscores |underscore/underline symbols/characters"),
    (Alphabet("?"), "question marks"),
    (Alphabet("!"), "exclamation marks"),
    (Alphabet("*"), "asterisks"),
    (Alphabet("-"), "hyphens"),
    (Letter, "letter/letters/alphabets"),
    (Places, "digit/digits/places/characters after the? decimal? point |decimal place/places"),
    (Length, "length/lengths/long"),
    (Sum, "sum/sums/total |total sum |sum total |add/adds up to?"),
    (Magnitude, "absolute value/values"),
    (NumberOf, "number/amount/count/quantity of |numbers of"),
    (Before(AtMost), "at most |up to |less/smaller than? or equal to/than?"),
    (Before(AtLeast), "at least |greater/more/larger than? or equal to/than?"),
    (Before(Less), "less/smaller/fewer/shorter/lower than"),
    (Before(Greater), "exceed/exceeds/exceeding |greater/more/larger/longer/bigger/higher than"),
    (Before(Unequal), "other than |different from"),
    (After(AtMost), "or less/fewer/smaller"),
    (After(AtLeast), "or more/greater/larger"),
    (
        Between,
        "between |in/within the? range/interval of/from?  |ranging/ranges/range from \
         |belong/belongs to the? range/interval/segment from?",
    ),
    (From, "from"),
    (To, "to/through"),
    (Positive, "positive/natural"),
    (NonNegative, "nonnegative |non negative"),
    (NonZero, "nonzero |non zero"),
    (NonEmpty, "nonempty |non/not empty"),
    (Exactly, "exactly"),
    (Multiple, "multiple/multiples of |divisible by"),
    (
        Property(Distinct),
        "distinct/different/unique |different/distinct from each/one other/another \
      |no two … are the? same/equal/identical |no two … coincide |no duplicates \
         |no two … have/share/has the? same/equal _? |no two … located at the same _ |no _ appears/occurs more than once \
         |no _ appears/occurs twice \
         |no pair/segment/point/value/number/string is listed/given/repeated twice/again \
         |no pair/segment/point/value/number/string is listed/given more than once \
         |each/every pair/segment/point/value/number/string is? listed/given/appears/occurs at most once",
    ),
    (
        Property(Ordered(Less)),
        "strictly/strict increasing/ascending order? |increasing/ascending order? |sorted in strictly? increasing/ascending order",
    ),
    (
        Property(Ordered(AtMost)),
        "nondecreasing order? |non decreasing/descending order? |sorted in non decreasing/descending order",
    ),
    (
        Property(Ordered(Greater)),
        "strictly/strict decreasing/descending order? |decreasing/descending order?",
    ),
    (Property(Ordered(AtLeast)), "nonincreasing order? |non increasing/ascending order?"),
    (Property(Permutation), "permutation/permutations/rearrangement"),
    (Property(EqualLength), "same/equal length/lengths"),
    (Figure(Convex), "convex"),
    (Figure(Figure::Simple), "not intersect itself |no self intersections"),
    (Figure(Clockwise), "clockwise"),
    (Figure(Counterclockwise), "counterclockwise/anticlockwise |counter/anti clockwise"),
    (
        Figure(NoThreeInLine),
        "no three … collinear/colinear |no three … on the/a/one same/single? straight? line",
    ),
    (Property(Even), "even"),
    (Property(Odd), "odd"),
    (Property(Prime), "prime/primes"),
    (
        Property(Balanced),
        "regular/correct/balanced/valid bracket/parenthesis/parentheses sequence/string",
    ),
    (
        Property(NoLeadingZero),
        "no/without any? leading zero/zeros/zeroes |not contain/have any? leading zero/zeros/zeroes |not begin/start with a? 0/zero",
    ),
    (Graph(Tree), "tree/trees |valid/correct tree"),
    (Graph(Forest), "forest"),
    (
        Graph(Connected),
        "is/be/and connected |connected undirected/weighted/simple? undirected/weighted? graph \
         |possible to get/reach/travel/go/move … any/every/each … any/every/each other? _? \
         |can get/reach/travel/go/move … any/every/each … any/every/each other? _? \
         |possible to travel/move/go between any/every two/pair of? _ \
         |can travel/move/go between any/every two/pair of? _ \
         |any/every/each _ is/can be? reachable/reached from any/every/each other? _? \
         |a route/path/way between any/every/each two/pair of? _",
    ),
    (Graph(Simple), "simple"),
    (
        Graph(NoLoops),
        "between two different/distinct _ |connects/connect two? different/distinct _ \
         |no … connects/connect/connected … itself |not connect/connects … itself |no … from … to itself",
    ),
    (
        Graph(NoRepeats),
        "at most one _ _? between any/each/every/a two/pair of? _ \
         |no/not more than one _ between any/each/every/a two/pair of? _ \
         |between any/each/every two/pair of? _ there is/exists at most one _ \
         |any/each/every two/pair of? _ is/are connected by/with at most one _ \
         |any/each/every two/pair of? _ is/are connected by/with no more than one _ \
         |no two _ between/join the same pair/two of? _ \
         |no edge/road is? listed/given/appears/occurs twice |no edge/road is? listed/given/appears/occurs more than once \
         |each/every edge/road is? listed/given/appears/occurs at most once \
         |no two _ connect the same pair of _ |no two _ are connected by more than one _",
    ),
    (Graph(Dag), "dag |no directed cycles |directed acyclic"),
    (
        Graph(Acyclic),
        "acyclic |no cycles |not contain/have/form any? cycles |not form a cycle \
         |no cyclic route/routes |not form/contain cyclic routes",
    ),
    (Defect(NoLoops), "loop/loops |self loop/loops/edges"),
    (
        Defect(NoRepeats),
        "multiedges |multiple/multi/parallel/duplicate/repeated/double edges/roads/edge",
    ),
    (
        Directed,
        "directed/unidirectional/oriented |one directional |one way road/roads/street/streets/edge/edges/flight/flights/tunnel/tunnels",
    ),
    (
        Undirected,
        "undirected/bidirectional/unweighted/weighted |two way |bi directional |non directed/oriented",
    ),
    (Edge, "edge/edges/graph/graphs/road/roads"),
    (Each, "each/every/all/any"),
    (
        Is,
        "is/are/be/being/equals/was/were |equal to |is one of |can either/only be |can be either |either be",
    ),
    (And, "and/but/while/plus"),
    (Or, "or/nor"),
    (Not, "not/no/never/none/neither/cannot/without"),
    (If, "if/when/whenever/otherwise/unless/iff"),
    (Then, "then"),
    (Exists, "exist/exists/some/appears/appear/occurs/occur/present"),
    (
        Gloss,
        "where/which/denoting/representing/describing/indicating/meaning/specifying/defining/determining/giving \
         |corresponding to |that denote/denotes/represent/represents/describe/describes/mean/means",
    ),
    (
        Means,
        "denote/denotes/denoted/represent/represents/represented/describe/describes/described \
         |description/descriptions/means/mean/indicates/indicate/corresponds/correspond/numbered/indexed \
         |stand/stands for |defines/define/marks/shows/enumerated/information",
    ),
    (
        May,
        "may/might |can be/equal/stand/contain/have/repeat/coincide/appear/occur/also/intersect/overlap \
      |not necessarily/guaranteed/required |no additional? constraints/constraint/limit/restrictions |allowed |possible that |not have/need to |need not",
    ),
    (
        Task,
        "find/determine/print/output/calculate/compute/count/check/whether/task/help/how/what/want/wants \
      |called/call/recall/example/choose/minimize/maximize/definition/defined",
    ),
    (
        Guarantee,
        "guaranteed/guarantied/guarenteed/guarantee/guarantees/assured/ensured |may/can safely? assume |assume \
         |it is known/promised that |promise/promises that \
         |tests/testcases/input/inputs data? is/are chosen/generated/designed/constructed/given? so/such that \
         |test cases/data is/are chosen/generated/designed/constructed/given? so/such that",
    ),
    (
        Consequence,
        "we/one can show that |under the/these? given? constraints |at the given limits \
         |constraints guarantee/guarantees |constraints of this problem guarantee/guarantees",
    ),
    (
        Demand,
        "same/sorted/ordered/always/must/except/valid/correct \
         |intersect/overlap/coincide/reachable/consecutive/adjacent/random/randomly/uniformly/coprime \
         |symmetric/palindrome/divisible/power/leading/degenerate/collinear/bipartite/fits/fit/cactus \
         |possible to |can be reached |starts/begins/ends/start/begin/end with |should",
    ),
    (
        Aside,
        "hack/hacks/hacking/pretests/subtask/subproblem/cin/cout/scanf/printf/lld/i64d/specifier/specificator |fast input/io",
    ),
];

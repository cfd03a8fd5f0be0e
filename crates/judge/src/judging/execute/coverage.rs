//! What a traced run showed of a program's insides.
//!
//! A traced program writes a file, as `tracer.c` and `judge_tracer.py` in `compile/servers` do:
//!
//! | From byte | Holds |
//! |---|---|
//! | 0 | How many steps it may still take, and how many comparisons follow, in 64 bits each |
//! | 32 | The comparisons: a place and two operands, in 64 bits each |
//! | 8192 | A 32-bit count for each place |

/// Places are numbered below this. Two edges of a large program may share a number.
const PLACES: usize = 8192;
const OPERANDS_START: usize = 32;
const COUNTS_START: usize = 8192;

/// Numbers mean the same in every run of one program, and nothing in another program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The edges and branches that were reached, in order of place.
    pub hits: Vec<Hit>,
    /// The first few comparisons of unequal integers at each place.
    pub comparisons: Vec<Operands>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub place: u16,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operands {
    pub place: u16,
    pub left: i64,
    pub right: i64,
}

impl Hit {
    /// From 0 to 31. Counts of 1, 2 and 3 have one each, and after that each doubling has.
    pub fn bucket(self) -> u32 {
        match self.count {
            ..4 => self.count.saturating_sub(1),
            _ => (self.count.ilog2() + 1).min(31),
        }
    }
}

impl Coverage {
    pub(super) fn blank_trace(steps: u32) -> Vec<u8> {
        let mut trace = vec![0; COUNTS_START + PLACES * 4];
        trace[..8].copy_from_slice(&u64::from(steps).to_ne_bytes());
        trace
    }

    /// A program with a stray pointer may have written anything.
    pub(super) fn from_trace(trace: &[u8]) -> Self {
        const STRETCH: usize = 32;
        let (head, counts) = trace.split_at(COUNTS_START);
        let (words, _) = head.as_chunks::<8>();
        let recorded = u64::from_ne_bytes(words[1]) as usize;
        let (triples, _) = words[OPERANDS_START / 8..].as_chunks::<3>();
        let comparisons = triples.iter().take(recorded).map(|triple| {
            let [place, left, right] = triple.map(i64::from_ne_bytes);
            Operands { place: (place as usize % PLACES) as u16, left, right }
        });
        let mut hits = Vec::new();
        let stretches = counts.as_chunks::<4>().0.chunks(STRETCH).enumerate();
        for (index, stretch) in
            stretches.filter(|(_, stretch)| stretch.as_flattened() != [0; STRETCH * 4])
        {
            let places = (index * STRETCH) as u16..;
            let all = places
                .zip(stretch)
                .map(|(place, &count)| Hit { place, count: u32::from_ne_bytes(count) });
            hits.extend(all.filter(|hit| hit.count > 0));
        }
        Self { hits, comparisons: comparisons.collect() }
    }

    /// How much work the run was, free of the noise that times have.
    pub fn steps(&self) -> u64 {
        self.hits.iter().map(|hit| u64::from(hit.count)).sum()
    }
}

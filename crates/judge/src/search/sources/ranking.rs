//! The few items whose runs cost the most, by each measure.

const RANKED: usize = 4;

/// Time has noise, and steps miss the work of libraries.
#[derive(Clone, Copy)]
pub enum Measure {
    Time,
    Steps,
    Memory,
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub cpu_ms: f64,
    pub steps: Option<u64>,
    pub memory_kib: u64,
}

pub struct Ranking<T>([Vec<(f64, T)>; 3]);

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T: Clone + PartialEq> Ranking<T> {
    pub fn add(&mut self, item: &T, Effort { cpu_ms, steps, memory_kib }: Effort) {
        // Among runs that all use up their counted steps, the time decides.
        let scores =
            [Some(cpu_ms), steps.map(|steps| steps as f64 + cpu_ms), Some(memory_kib as f64)];
        for (ranked, score) in self.0.iter_mut().zip(scores) {
            let Some(score) = score else { continue };
            ranked
                .insert(ranked.partition_point(|(other, _)| *other > score), (score, item.clone()));
            ranked.truncate(RANKED);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    /// The item at this place, or the last one. Another measure stands in for one that has none.
    pub fn get(&self, measure: Measure, place: usize) -> Option<T> {
        let ranked = [&self.0[measure as usize]]
            .into_iter()
            .chain(&self.0)
            .find(|ranked| !ranked.is_empty())?;
        Some(ranked[place.min(ranked.len() - 1)].1.clone())
    }

    pub fn take_best(&mut self, measure: Measure) -> Option<T> {
        let best = self.get(measure, 0)?;
        self.0.iter_mut().for_each(|ranked| ranked.retain(|(_, item)| *item != best));
        Some(best)
    }
}

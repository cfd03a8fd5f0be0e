//! Binary trees in level order, where None is a missing child.

use std::collections::{BTreeMap, VecDeque};

const LEFT: i128 = 1;
const RIGHT: i128 = 2;

/// Any list of values, each with the children that it asks for, is a tree of all of them: the last
/// open node gets a child, and those past the end get none.
pub fn of_children(nodes: &[(i128, i128)]) -> Vec<Option<i128>> {
    let mut order = Vec::from_iter(nodes.first().map(|(value, _)| Some(*value)));
    let mut placed = order.len();
    for (at, &(_, children)) in nodes.iter().enumerate() {
        let is_last_open = placed == at + 1 && children & (LEFT | RIGHT) == 0;
        for side in [LEFT, RIGHT] {
            let has_child = children & side != 0 || is_last_open && side == LEFT;
            let child = nodes.get(placed).filter(|_| has_child);
            placed += usize::from(child.is_some());
            order.push(child.map(|(value, _)| *value));
        }
    }
    trimmed(order)
}

/// The inverse. None if a value has no parent.
pub fn children_of<T>(order: &[Option<T>]) -> Option<Vec<i128>> {
    let mut children = vec![0; order.iter().flatten().count()];
    for (placed, at) in (0..order.len()).filter(|at| order[*at].is_some()).enumerate() {
        if let Some(slot) = at.checked_sub(1) {
            *children[..placed].get_mut(slot / 2)? |= [LEFT, RIGHT][slot % 2];
        }
    }
    Some(children)
}

/// The search tree that these values make when they are put in one by one. A repeat is left out.
pub fn of_insertions(values: impl Iterator<Item = i128>) -> Vec<Option<i128>> {
    let mut nodes: Vec<(i128, [Option<usize>; 2])> = Vec::new();
    let mut places: BTreeMap<i128, usize> = BTreeMap::new();
    for value in values {
        if places.contains_key(&value) {
            continue;
        }
        // Its parent is the later of its two neighbours.
        let below = places.range(..value).next_back().map(|(_, place)| (*place, 1));
        let above = places.range(value..).next().map(|(_, place)| (*place, 0));
        if let Some((parent, side)) = below.max(above) {
            nodes[parent].1[side] = Some(nodes.len());
        }
        places.insert(value, nodes.len());
        nodes.push((value, [None; 2]));
    }
    let mut order = Vec::new();
    let mut waiting = VecDeque::from([Some(0).filter(|_| !nodes.is_empty())]);
    while let Some(place) = waiting.pop_front() {
        order.push(place.map(|place| nodes[place].0));
        waiting.extend(place.into_iter().flat_map(|place| nodes[place].1));
    }
    trimmed(order)
}

pub fn trimmed<T>(mut order: Vec<Option<T>>) -> Vec<Option<T>> {
    order.truncate(order.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_of_children_gives_a_whole_tree_that_reads_back() {
        for choice in 0..4_i128.pow(5) {
            let nodes: Vec<_> = (0..5).map(|at| (at, choice >> (2 * at) & 3)).collect();
            let order = of_children(&nodes);
            assert!(order.iter().flatten().copied().eq(0..5), "{order:?}");
            let again: Vec<_> = (0..).zip(children_of(&order).unwrap()).collect();
            assert_eq!(of_children(&again), order);
        }
        assert_eq!(children_of(&[Some(1), None, None, Some(2)]), None);
    }

    #[test]
    fn values_are_put_into_a_search_tree() {
        let order = of_insertions([5, 8, 2, 6, 5, 7].into_iter());
        let wanted = [5, 2, 8, 0, 0, 6, 0, 0, 7].map(|value| Some(value).filter(|_| value > 0));
        assert_eq!(order, wanted);
    }
}

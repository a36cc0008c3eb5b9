//! A tree of bounding boxes, so that choosing among many planets or fields looks at only a few.

use glam::Vec3;

/// What is known of an item, or of everything under a node, without looking at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    pub(crate) least: Vec3,
    pub(crate) greatest: Vec3,
    /// How far outside the box it can still matter, m.
    pub(crate) range: f32,
    pub(crate) priority: i32,
}

impl Summary {
    pub(crate) fn point(point: Vec3) -> Self {
        Self { least: point, greatest: point, range: f32::INFINITY, priority: 0 }
    }

    fn union(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
            range: self.range.max(other.range),
            priority: self.priority.max(other.priority),
        }
    }

    fn distance(&self, point: Vec3) -> f32 {
        (self.least - point).max(point - self.greatest).max(Vec3::ZERO).length()
    }
}

/// The best that a search has found: only a higher priority, or the same and nearer, beats it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bar {
    pub(crate) priority: i32,
    pub(crate) distance: f32,
}

impl Bar {
    pub(crate) const NONE: Self = Self { priority: i32::MIN, distance: f32::INFINITY };

    pub(crate) fn admits(self, priority: i32, distance: f32) -> bool {
        priority > self.priority || (priority == self.priority && distance <= self.distance)
    }
}

/// A balanced tree, stored depth first: a node over n items is followed by its two subtrees.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    items: Vec<(usize, Summary)>,
    nodes: Vec<Summary>,
}

impl Tree {
    /// Rebuilds it in the memory that it has.
    pub(crate) fn rebuild(&mut self, items: impl Iterator<Item = Summary>) {
        fn split(items: &mut [(usize, Summary)], nodes: &mut Vec<Summary>) {
            let Some(all) = items.iter().map(|&(_, summary)| summary).reduce(Summary::union) else { return };
            nodes.push(all);
            if items.len() > 1 {
                let axis = (all.greatest - all.least).max_position();
                let middle = |(_, each): &(usize, Summary)| each.least[axis] + each.greatest[axis];
                items.select_nth_unstable_by(items.len() / 2, |a, b| middle(a).total_cmp(&middle(b)));
                let (low, high) = items.split_at_mut(items.len() / 2);
                split(low, nodes);
                split(high, nodes);
            }
        }
        self.items.clear();
        self.nodes.clear();
        self.items.extend(items.enumerate());
        split(&mut self.items, &mut self.nodes);
    }

    /// Shows `visit` every item in range of `point` that might clear the bar, which it may raise.
    pub(crate) fn search(&self, point: Vec3, mut bar: Bar, visit: &mut impl FnMut(usize, &mut Bar)) {
        if let Some(root) = self.nodes.first() {
            descend(&self.nodes, &self.items, root.distance(point), point, &mut bar, visit);
        }
    }
}

fn descend(
    nodes: &[Summary],
    items: &[(usize, Summary)],
    distance: f32,
    point: Vec3,
    bar: &mut Bar,
    visit: &mut impl FnMut(usize, &mut Bar),
) {
    if distance > nodes[0].range || !bar.admits(nodes[0].priority, distance) {
        return;
    }
    if let [(item, _)] = *items {
        return visit(item, bar);
    }
    let (low_items, high_items) = items.split_at(items.len() / 2);
    let (low_nodes, high_nodes) = nodes[1..].split_at(2 * low_items.len() - 1);
    let mut halves = [(low_nodes, low_items), (high_nodes, high_items)]
        .map(|(nodes, items)| (nodes, items, nodes[0].distance(point)));
    if halves[1].2 < halves[0].2 {
        halves.swap(0, 1);
    }
    for (nodes, items, distance) in halves {
        descend(nodes, items, distance, point, bar, visit);
    }
}

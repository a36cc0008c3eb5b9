//! A tree of bounding boxes, so that choosing among many planets, fields or characters looks at only a few.

use glam::{Vec3, Vec3A};

/// What is known of an item, or of everything under a node, without looking at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    pub(crate) least: Vec3A,
    pub(crate) greatest: Vec3A,
    /// How far outside the box it can still matter, m.
    pub(crate) range: f32,
    pub(crate) priority: i32,
}

impl Summary {
    pub(crate) fn point(point: Vec3) -> Self {
        Self { least: point.into(), greatest: point.into(), range: f32::INFINITY, priority: 0 }
    }

    fn union(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
            range: self.range.max(other.range),
            priority: self.priority.max(other.priority),
        }
    }

    #[inline]
    fn distance(&self, point: Vec3A) -> f32 {
        (self.least - point).max(point - self.greatest).max(Vec3A::ZERO).length()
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

    #[inline]
    pub(crate) fn admits(self, priority: i32, distance: f32) -> bool {
        priority > self.priority || (priority == self.priority && distance <= self.distance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    summary: Summary,
    content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Content {
    Item(u32),
    /// The index of its second subtree. The first follows it.
    Fork(u32),
}

/// A nearly balanced tree, stored depth first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    /// Room to sort in.
    items: Vec<(usize, Summary)>,
    nodes: Vec<Node>,
}

impl Tree {
    /// Rebuilds it in the memory that it has.
    pub(crate) fn rebuild(&mut self, items: impl Iterator<Item = Summary>) {
        self.items.clear();
        self.nodes.clear();
        self.items.extend(items.enumerate());
        split(&mut self.items, &mut self.nodes);
    }

    /// Shows `visit` every item in range of `point` that might clear the bar, which it may raise.
    #[inline]
    pub(crate) fn search(&self, point: Vec3, mut bar: Bar, visit: &mut impl FnMut(usize, &mut Bar)) {
        if let Some(root) = self.nodes.first() {
            self.descend((0, root.summary.distance(point.into())), point.into(), &mut bar, visit);
        }
    }

    /// Shows `visit` every item whose box meets this one.
    pub(crate) fn within(&self, (least, greatest): (Vec3, Vec3), visit: &mut impl FnMut(usize)) {
        if !self.nodes.is_empty() {
            self.visit_within(0, (least.into(), greatest.into()), visit);
        }
    }

    fn visit_within(&self, mut at: usize, bounds: (Vec3A, Vec3A), visit: &mut impl FnMut(usize)) {
        let meets = |own: Summary| (own.least.cmple(bounds.1) & own.greatest.cmpge(bounds.0)).all();
        while meets(self.nodes[at].summary) {
            match self.nodes[at].content {
                Content::Item(item) => return visit(item as usize),
                Content::Fork(second) => {
                    self.visit_within(at + 1, bounds, visit);
                    at = second as usize;
                }
            }
        }
    }

    /// `at` is a node's index and its distance.
    fn descend(
        &self,
        mut at: (usize, f32),
        point: Vec3A,
        bar: &mut Bar,
        visit: &mut impl FnMut(usize, &mut Bar),
    ) {
        let is_worth = |(index, distance): (usize, f32), bar: &Bar| {
            let Summary { range, priority, .. } = self.nodes[index].summary;
            distance <= range && bar.admits(priority, distance)
        };
        while is_worth(at, bar) {
            let second = match self.nodes[at.0].content {
                Content::Item(item) => return visit(item as usize, bar),
                Content::Fork(second) => second as usize,
            };
            let [low, high] =
                [at.0 + 1, second].map(|index| (index, self.nodes[index].summary.distance(point)));
            let (near, far) = std::hint::select_unpredictable(high.1 < low.1, (high, low), (low, high));
            self.descend(near, point, bar, visit);
            at = far;
        }
    }
}

fn split(items: &mut [(usize, Summary)], nodes: &mut Vec<Node>) {
    let Some(summary) = items.iter().map(|&(_, summary)| summary).reduce(Summary::union) else { return };
    let own = nodes.len();
    nodes.push(Node { summary, content: Content::Item(items[0].0 as u32) });
    if items.len() == 1 {
        return;
    }
    let (axis, half) = ((summary.greatest - summary.least).max_position(), items.len() / 2);
    let middle = |(_, each): &(usize, Summary)| each.least[axis] + each.greatest[axis];
    let median = middle(items.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b))).1);
    // Planets in a row are kept together, or the two boxes would overlap and both be searched.
    let below = items[..half].iter().filter(|item| middle(item) < median).count();
    let above = items[half..].iter().filter(|item| middle(item) > median).count();
    let cut = if below >= above { below } else { items.len() - above };
    let cut = if 4 * below.max(above) >= items.len() { cut } else { half };
    if cut != half {
        items.select_nth_unstable_by(cut, |a, b| middle(a).total_cmp(&middle(b)));
    }
    let (low, high) = items.split_at_mut(cut);
    split(low, nodes);
    nodes[own].content = Content::Fork(nodes.len() as u32);
    split(high, nodes);
}

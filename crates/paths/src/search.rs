//! Spreading out from one spot, cheapest first.

use gravlab_core::glam::Vec3;
use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::{Ground, SpotId};
use crate::leaps::EFFORT;
use crate::pilot::Gait;
use crate::site::Site;

/// The library needs costs that are ordered, so they are whole numbers of this length, m.
const UNIT: f32 = 1e-3;
/// Longer than most ways round, m.
const LAST: f32 = 30.0;

#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// To wherever it can go from the root.
    Out,
    /// From wherever it can come to the root. It spreads first toward a ball round all that it looks for, as A* does.
    In { target: Vec3, radius: f32 },
}

/// Each spot that was reached, with the next one toward the root, and whether the link had to be tried.
pub(crate) type Tree = FxHashMap<SpotId, (SpotId, Option<Gait>)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    At(SpotId),
    /// A doubtful link from a spot that has been reached. It is tried only if its other end has not been by then.
    Doubt(SpotId, SpotId),
}

impl Ground {
    /// Shows `goes_on` each spot that it reaches, with the least that a path through it can cost, m. Returns whether it ran out.
    ///
    /// It also takes the `hops` that [`Ground::hops`] gives.
    pub(crate) fn search(
        &mut self,
        root: SpotId,
        way: Way,
        hops: &[[SpotId; 2]],
        site: &Site,
        mut goes_on: impl FnMut(SpotId, f32) -> bool,
    ) -> (Tree, bool) {
        let to_come = |ground: &Self, id| match way {
            Way::Out => 0.0,
            Way::In { target, radius } => (ground.centre(id, site).distance(target) - radius).max(0.0),
        };
        let ends = |known, other| if let Way::Out = way { (known, other) } else { (other, known) };
        let (least, effort) = (to_come(self, root), EFFORT * self.profile.spacing());
        let (mut reached, mut tried, mut tree) = (FxHashSet::default(), Vec::new(), Tree::default());
        let mut links = Vec::new();
        let successors = |node: &Node| match *node {
            Node::At(id) => {
                reached.insert(id);
                links.clone_from(&self.links(id, site).list);
                let far_ends =
                    hops.iter().filter(|hop| hop.contains(&id)).map(|&[a, b]| if a == id { b } else { a });
                links.extend(far_ends.map(|to| self.leap(self.centre(id, site), to, site)));
                let here = to_come(self, id);
                let onward = links.iter().filter(|link| !reached.contains(&link.to)).map(|link| {
                    let node = if link.is_plain { Node::At(link.to) } else { Node::Doubt(id, link.to) };
                    // To learn only where it can go, a link need not be tried until no plain way is left.
                    let delay = if matches!(way, Way::Out) && !link.is_plain { LAST } else { 0.0 };
                    (node, ((link.cost + delay + to_come(self, link.to) - here) / UNIT) as u64)
                });
                onward.collect()
            }
            Node::Doubt(known, other) => {
                let (from, to) = ends(known, other);
                let gait = (!reached.contains(&other)).then(|| self.gait(from, to, site)).flatten();
                tried.extend(gait.map(|gait| (known, other, gait)));
                let cost = |gait| if gait == Gait::Walk { 0 } else { (effort / UNIT) as u64 };
                Vec::from_iter(gait.map(|gait| (Node::At(other), cost(gait))))
            }
        };
        let ran_out = dijkstra_reach(&Node::At(root), successors).all(|item| {
            let Node::At(id) = item.node else { return true };
            let next = match item.parent {
                Some(Node::Doubt(next, _)) => (next, Some(Gait::Walk)),
                Some(Node::At(next)) => (next, None),
                None => (id, None),
            };
            tree.insert(id, next);
            goes_on(id, least + item.total_cost as f32 * UNIT)
        });
        for (known, other, gait) in tried {
            if let Some((_, Some(own))) = tree.get_mut(&other).filter(|(next, _)| *next == known) {
                *own = gait;
            }
        }
        (tree, ran_out)
    }

    /// Up to `limit` of the spots that can be reached from `root`, and whether that is all of them.
    pub(crate) fn flood(
        &mut self,
        root: SpotId,
        hops: &[[SpotId; 2]],
        limit: usize,
        site: &Site,
    ) -> (Vec<SpotId>, bool) {
        let mut spots = Vec::new();
        let (_, is_whole) = self.search(root, Way::Out, hops, site, |id, _| {
            spots.push(id);
            spots.len() < limit
        });
        (spots, is_whole)
    }
}

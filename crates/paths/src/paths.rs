//! Planning for every character of a level.

use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, Surroundings};
use rustc_hash::FxHashSet;

use crate::ground::{Ground, Place, SpotId};
use crate::layout::Layout;
use crate::pilot::Gait;
use crate::profile::Profile;
use crate::route::{Basis, Progress, Request, Route};
use crate::search::{Tree, Way};
use crate::site::Site;
use crate::spot::Foothold;

/// The most profiles whose ground is remembered.
const MAX_PROFILES: usize = 16;
/// The most spots in a place from which it looks for a way out, before it searches the whole level for a way in.
const POCKET: usize = 2000;
/// A straight walk that is no longer than this many times the distance needs no search.
const NEARLY_DIRECT: f32 = 1.05;

/// What has been seen of one level, and the searches through it.
#[derive(Clone, Debug)]
#[doc(alias("navmesh", "navigation", "pathfinding"))]
pub struct Paths {
    /// The most places that one search looks at. They are a [`spacing`](Profile::spacing) apart.
    pub limit: usize,
    layout: Layout,
    grounds: Vec<Ground>,
}

impl Default for Paths {
    fn default() -> Self {
        Self { limit: 50_000, layout: Layout::default(), grounds: Vec::new() }
    }
}

/// The ground that can be reached from somewhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reach {
    /// Roughly nearest first: what takes a jump or a step comes later.
    pub places: Vec<Foothold>,
    /// Whether that is all of it. If not, the search stopped at its [`limit`](Paths::limit).
    pub is_whole: bool,
}

impl Paths {
    /// Takes in where the level's bodies are, and forgets the ground round any that has changed. Call it first in each tick.
    pub fn update(&mut self, world: &dyn Surroundings) {
        match self.layout.update(world) {
            None => self.grounds.clear(),
            Some(balls) if balls.is_empty() => {}
            Some(balls) => {
                let site = Site { world, layout: &self.layout };
                self.grounds.iter_mut().for_each(|ground| ground.forget(&balls, &site));
            }
        }
        self.grounds.retain(|ground| ground.spots.len() <= self.limit.saturating_mul(8));
    }

    /// Where the level's bodies are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// All the ground that a character can get to from a point. Later searches there find it ready, so call it while a level loads.
    #[doc(alias("prepare", "bake"))]
    pub fn reach(&mut self, profile: Profile, from: Vec3, world: &dyn Surroundings) -> Reach {
        let (limit, site) = (self.limit, Site { world, layout: &self.layout });
        let ground = ground_for(&mut self.grounds, profile);
        let Some((root, _)) = ground.locate(from, &site) else {
            return Reach { places: Vec::new(), is_whole: true };
        };
        let hops = ground.hops(&site);
        let (spots, is_whole) = ground.flood(root, &hops, limit, &site);
        Reach { places: spots.into_iter().map(|id| ground.foot(id, &site)).collect(), is_whole }
    }

    /// The way from one point to another, as places of the capsule's centre that are close together but for jumps.
    ///
    /// The error is [`NoWay`](Progress::NoWay) or [`TooFar`](Progress::TooFar).
    pub fn find(
        &mut self,
        profile: Profile,
        [from, to]: [Vec3; 2],
        world: &dyn Surroundings,
    ) -> Result<Vec<Vec3>, Progress> {
        let (site, mut route) = (Site { world, layout: &self.layout }, Route::default());
        let ground = ground_for(&mut self.grounds, profile);
        ground.plan(vec![(from, &mut route)], to, self.limit, &site);
        let ends = [from].into_iter().chain(route.waypoints(site.layout));
        let ends: Vec<_> = ends.filter_map(|end| ground.locate(end, &site)).collect();
        let mut points = Vec::from_iter(ends.first().map(|&(_, centre)| centre));
        for leg in ends.windows(2) {
            let (before, longest) = (points.len(), 2.0 * leg[0].1.distance(leg[1].1));
            if !ground.march([leg[0], leg[1]], longest, &site, |point| points.push(point)) {
                points.truncate(before);
            }
            points.push(leg[1].1);
        }
        if route.progress() == Progress::Going { Ok(points) } else { Err(route.progress()) }
    }

    /// Gives a new plan to each route that asked for one when it last [steered](Route::steer).
    pub fn plan<'a>(&mut self, routes: impl IntoIterator<Item = &'a mut Route>, world: &dyn Surroundings) {
        let mut asking: Vec<_> =
            routes.into_iter().filter_map(|route| Some((route.request.take()?, route))).collect();
        if !asking.iter().any(|(request, _)| request.is_due) {
            return;
        }
        let goal = |request: &Request| request.ends[1].to_array().map(f32::to_bits);
        asking.sort_by_key(|(request, _)| goal(request));
        let site = Site { world, layout: &self.layout };
        for together in asking.chunk_by_mut(|a, b| goal(&a.0) == goal(&b.0)) {
            while let Some(&(due, _)) = together.iter().find(|(request, _)| request.is_due) {
                let alike = together.iter_mut().filter(|(request, _)| request.profile == due.profile);
                let alike = alike.map(|(request, route)| {
                    request.is_due = false;
                    (request.ends[0], &mut **route)
                });
                let ground = ground_for(&mut self.grounds, due.profile);
                ground.plan(alike.collect(), due.ends[1], self.limit, &site);
            }
        }
    }
}

fn ground_for(grounds: &mut Vec<Ground>, profile: Profile) -> &mut Ground {
    let known = grounds.iter().position(|ground| ground.profile == profile);
    let ground = known.map_or_else(|| Ground::new(profile), |index| grounds.remove(index));
    grounds.truncate(MAX_PROFILES - 1);
    grounds.insert(0, ground);
    &mut grounds[0]
}

impl Ground {
    /// Each route comes with where its character is.
    fn plan(&mut self, routes: Vec<(Vec3, &mut Route)>, goal: Vec3, limit: usize, site: &Site) {
        let end = self.locate(goal, site).map(|place| self.with_room(place, site));
        let starts: Vec<_> = routes.iter().map(|&(from, _)| self.locate(from, site)).collect();
        let (mut direct, mut far) = (Vec::new(), Vec::new());
        for &start in &starts {
            let is_direct = start.zip(end).is_some_and(|(start, end)| {
                self.march([start, end], NEARLY_DIRECT * start.1.distance(end.1) + 1e-3, site, drop)
            });
            direct.push(is_direct);
            far.extend(start.filter(|_| !is_direct));
        }
        let (tree, unsure) = match end {
            Some(end) if !far.is_empty() => self.ways_in(&far, end, limit, site),
            _ => Default::default(),
        };

        for (((from, route), start), is_direct) in routes.into_iter().zip(starts).zip(direct) {
            let plan = match start.zip(end) {
                Some((start, end)) if is_direct => Ok(self.straighten(&[(start, None), (end, None)], site)),
                Some((start, end)) if tree.contains_key(&start.0) => {
                    Ok(self.straighten(&self.path(&tree, start, end, site), site))
                }
                Some(((start, _), _)) if unsure.contains(&start) => Err(Progress::TooFar),
                _ => Err(Progress::NoWay),
            };
            let bodies = [start, end].map(|place| place.map_or(BodyId::NONE, |(id, _)| self.body(id)));
            let ends = [(bodies[0], from), (bodies[1], goal)]
                .map(|(body, point)| (body, site.pose(body).to_own(point)));
            let is_fleeting = site.layout.frame(bodies[0]) != site.layout.frame(bodies[1]);
            route.set(plan, Basis { signature: site.layout.signature, ends, is_fleeting });
        }
    }

    /// One search back from `end` to every start. Also returns those that it gave up on.
    fn ways_in(
        &mut self,
        starts: &[Place],
        end: Place,
        limit: usize,
        site: &Site,
    ) -> (Tree, FxHashSet<SpotId>) {
        let (root, end) = end;
        let centres = starts.iter().map(|start| start.1);
        let (low, high) = (centres.clone().fold(Vec3::MAX, Vec3::min), centres.fold(Vec3::MIN, Vec3::max));
        let way = Way::In { target: low.midpoint(high), radius: low.distance(high) / 2.0 };
        let frame = |id| site.layout.frame(self.body(id));
        let must_hop = starts.iter().any(|start| frame(start.0) != frame(root));
        let hops = if must_hop { self.hops(site) } else { Vec::new() };
        let farthest = starts.iter().map(|start| start.1.distance(end)).fold(0.0, f32::max);
        let mut wanted: FxHashSet<_> = starts.iter().map(|start| start.0).collect();
        let search = |ground: &mut Self, mut left: FxHashSet<SpotId>, longest: f32| {
            let mut count = 0;
            let (tree, ran_out) = ground.search(root, way, &hops, site, |id, cost| {
                count += 1;
                left.remove(&id);
                !left.is_empty() && cost <= longest && count < limit
            });
            (tree, if ran_out { FxHashSet::default() } else { left })
        };
        let (tree, left) = search(self, wanted.clone(), 2.0 * farthest + 10.0 * self.profile.spacing());

        // The way is long, if there is one. A character that is shut in would have the whole level searched in vain.
        let (mut seen, mut shut_in) = (FxHashSet::default(), 0);
        for &(start, _) in starts.iter().filter(|start| left.contains(&start.0)) {
            if !seen.contains(&start) {
                let (pocket, is_whole) = self.flood(start, &hops, POCKET, site);
                if is_whole && !pocket.iter().any(|id| tree.contains_key(id)) {
                    shut_in += pocket.iter().filter(|id| wanted.remove(id)).count();
                }
                seen.extend(pocket);
            }
        }
        if shut_in >= left.len() { (tree, FxHashSet::default()) } else { search(self, wanted, f32::INFINITY) }
    }

    /// Every place from `start` to `end`, with the gait that leads there if that was tried.
    fn path(&self, tree: &Tree, start: Place, end: Place, site: &Site) -> Vec<(Place, Option<Gait>)> {
        let (mut path, mut id) = (vec![(start, None)], start.0);
        // It need not go back to its own spot, unless a tried link begins there.
        if tree[&id].1.is_some_and(|gait| gait != Gait::Walk) {
            path.push(((id, self.centre(id, site)), None));
        }
        while id != end.0 {
            let (next, gait) = tree[&id];
            path.push(((next, self.centre(next, site)), gait));
            id = next;
        }
        path.push((end, None));
        path
    }
}

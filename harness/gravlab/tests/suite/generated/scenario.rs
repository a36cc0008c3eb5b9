//! A random course: a character of any size, a planet, things in its way, and a player who roams.

use fastrand::Rng;
use gravlab::gravlab_core::glam::{DQuat, DVec3, EulerRot};
use gravlab::{Course, Settings};
use gravlab_course::{Body, Row};
use gravlab_judge::Moment;

use super::dice::Dice;

/// The player roams until this time, then stands idle, then tries every way out in turn, s.
pub const IDLE_FROM: f64 = 2.0;
pub const ESCAPE_FROM: f64 = 3.2;
const ESCAPE: f64 = 3.2;
/// How long it tries each of eight ways, s.
pub const ONE_TRY: f64 = ESCAPE / 8.0;

/// A course's text, in pieces that can be left out.
#[derive(Clone)]
pub struct Scenario {
    level: String,
    /// Props, inputs and events. The name of each prop that moves starts with `mover`.
    pub parts: Vec<String>,
}

/// What the generator has settled so far.
struct Draft {
    dice: Dice,
    radius: f64,
    height: f64,
    /// Its size over the usual one.
    scale: f64,
    parts: Vec<String>,
}

pub fn parse(text: &str) -> gravlab::Result<Course> {
    Course::from_text("generated.toml", text, &Settings::new())
}

impl Scenario {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(Rng::with_seed(seed));
        let height = if dice.0.bool() { dice.within(1.0, 2.4) } else { dice.spread(0.1, 5.0) };
        let radius = height * dice.within(0.12, 0.5);
        let mut draft = Draft { dice, radius, height, scale: height / 1.8, parts: Vec::new() };
        let mut level = draft.character(seed);
        let is_flat = draft.dice.0.bool();
        let landing = if is_flat { draft.obstacle_course(&mut level) } else { draft.planets(&mut level) };
        for _ in 0..draft.dice.0.u32(..if is_flat { 5 } else { 12 }) {
            draft.clutter(landing);
        }
        if draft.dice.one_in(4) {
            draft.movers(landing);
        }
        level += &draft.start(&level, landing, is_flat);
        draft.roam(is_flat);
        Self { level: level + &escape(), parts: draft.parts }
    }

    pub fn text(&self) -> String {
        self.level.clone() + &self.parts.concat()
    }

    /// The same course without the props that move.
    pub fn fixed_text(&self) -> String {
        self.parts
            .iter()
            .filter(|part| !part.contains("'mover"))
            .fold(self.level.clone(), |text, part| text + part)
    }
}

impl Draft {
    fn character(&mut self, seed: u64) -> String {
        let Self { dice, radius, height, scale, .. } = self;
        let (far, fast) = (300.0 * scale.min(1.0), 8.0 * scale.min(1.0));
        format!(
            "name = 'generated-{seed}'\nduration = {}\ntick_rate = {}\n\n[character]\nradius = {radius}\nheight = {height}\nspeed = {}\n\
             jump_height = {}\ngravity = {}\nair_jumps = {}\nwall_jumps = true\n\n[world]\nrotation = {:?}\nposition = {:?}\nvelocity = {:?}\n",
            ESCAPE_FROM + ESCAPE,
            [20, 30, 50, 60, 60, 60, 120, 240][dice.0.usize(..8)],
            dice.within(2.0, 14.0) * scale.sqrt(),
            dice.within(0.5, 3.0) * *scale,
            dice.within(10.0, 50.0),
            dice.0.u32(..3),
            if dice.one_in(4) { [0.0; 3] } else { dice.triple(-180.0, 180.0) },
            if dice.one_in(4) { dice.triple(-far, far) } else { [0.0; 3] },
            if dice.one_in(6) { dice.triple(-fast, fast) } else { [0.0; 3] },
        )
    }

    fn add_prop(&mut self, shape: &str, position: DVec3, rotation: DQuat, motion: &str) {
        let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
        let name = if motion.is_empty() { "prop" } else { "mover" };
        self.parts.push(format!(
            "\n[[prop]]\nname = '{name} {}'\non = 'home'\nshape = {{ {shape} }}\nposition = {:?}\nrotation = {:?}\nwall_jump = true\n{motion}",
            self.parts.len(),
            position.to_array(),
            [x, y, z].map(f64::to_degrees),
        ));
    }

    /// One or two planets. Returns a place on the first.
    fn planets(&mut self, level: &mut String) -> DVec3 {
        let Self { dice, scale, .. } = self;
        let (size, hollow, spins) = (dice.within(4.0, 12.0) * *scale, dice.one_in(6), dice.one_in(4));
        let shape = match (hollow, dice.one_in(4)) {
            (false, _) => dice.planet(size),
            (true, true) => format!("kind = 'sphere', radius = {}", size + 3.0 * *scale),
            (true, false) => format!(
                "kind = 'box', size = {:?}",
                dice.triple(size + 6.0 * *scale, 2.0 * size + 6.0 * *scale)
            ),
        };
        let down = if dice.one_in(3) && !shape.contains("torus") { "centre" } else { "surface" };
        let spin = if spins { dice.triple(-30.0, 30.0) } else { [0.0; 3] };
        *level += &format!(
            "\n[[planet]]\nname = 'home'\nshape = {{ {shape} }}\nhollow = {hollow}\ndown = '{down}'\nspin = {spin:?}\n"
        );
        let feet = if hollow { 0.0 } else { -3.0 * size };
        let bare = parse(&format!("{level}[start]\nfeet = [0, {feet}, 0]\nup = [0, 1, 0]")).unwrap();
        let mesh = bare.bodies()[0].mesh();
        let corners = mesh.triangles[dice.0.usize(..mesh.triangles.len())]
            .map(|corner| mesh.vertices[corner as usize].as_dvec3());
        if !hollow && !spins && dice.0.bool() {
            let (other, gap) = (dice.within(2.0, 8.0) * *scale, dice.within(0.5, 5.0) * *scale);
            let position =
                (corners[0].normalize() + dice.direction()).normalize_or(DVec3::X) * (size + other + gap);
            *level += &format!(
                "\n[[planet]]\nshape = {{ {} }}\nposition = {:?}\n",
                dice.planet(other),
                position.to_array()
            );
        }
        corners[0].lerp(corners[1], dice.0.f64()).lerp(corners[2], dice.0.f64())
    }

    /// Flat ground, and ahead of the start something that the capsule only just fits or does not. Returns where.
    fn obstacle_course(&mut self, level: &mut String) -> DVec3 {
        let (dice, radius, height, scale) = (&mut self.dice, self.radius, self.height, self.scale);
        *level += &format!(
            "\n[[planet]]\nname = 'home'\nshape = {{ kind = 'box', size = {:?} }}\nposition = [0, {}, 0]\n",
            [80.0 * scale; 3],
            -40.0 * scale
        );
        let spare = dice.spread(0.001, 0.5) * radius * if dice.one_in(3) { 1.0 } else { -1.0 };
        let (thick, long, angle) =
            (dice.spread(0.02, 3.0) * scale, 8.0 * scale, dice.spread(0.5, 60.0).to_radians());
        let yaw = DQuat::from_rotation_y(if dice.0.bool() { dice.within(-0.8, 0.8) } else { 0.0 });
        let slope = DQuat::from_rotation_x(if dice.0.bool() { dice.within(-0.6, 0.6) } else { 0.0 });
        // Two slabs whose faces pass `half_gap` to either side of a point, each turned by `turn` or its mirror.
        let pair = |size: [f64; 3], at: DVec3, half_gap: f64, turn: DQuat| {
            let mirror = DQuat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w);
            [(1.0, turn), (-1.0, mirror)].map(|(side, turn)| {
                (size, at + DVec3::X * side * half_gap + turn * DVec3::X * side * size[0] / 2.0, turn)
            })
        };
        let above = |low: f64, turn: DQuat, size: [f64; 3]| {
            (size, DVec3::Y * low + turn * DVec3::Y * size[1] / 2.0, turn)
        };
        let slabs = match dice.0.u32(..7) {
            // Posts, a wedge of walls, a V or a pinch, and a slot.
            0 => pair([long, long, thick], DVec3::ZERO, radius + spare, DQuat::IDENTITY).to_vec(),
            1 => {
                pair([thick, long, long], DVec3::ZERO, radius + spare, DQuat::from_rotation_y(angle)).to_vec()
            }
            2 => pair(
                [thick, long, long],
                DVec3::Y * radius,
                radius + spare,
                slope * DQuat::from_rotation_z(-angle),
            )
            .to_vec(),
            3 => pair(
                [long, dice.within(0.2, 4.0) * radius, long],
                DVec3::ZERO,
                radius + spare,
                DQuat::IDENTITY,
            )
            .to_vec(),
            // A door, a ceiling that closes on a slope, and a kerb.
            4 => vec![above(height + spare, DQuat::IDENTITY, [long, long, thick])],
            5 => vec![
                above(height + spare, DQuat::from_rotation_x(-angle), [long, thick, long]),
                above(-thick, slope, [long, thick, long]),
            ],
            _ => vec![above(dice.spread(0.02, 0.6) * scale - long, slope, [long, long, thick])],
        };
        let ahead = DVec3::NEG_Z * dice.within(1.0, 2.5) * scale;
        for (size, position, turn) in slabs {
            let shape = self.dice.cuboid(size);
            self.add_prop(&shape, ahead + yaw * position, yaw * turn, "");
        }
        ahead
    }

    fn any_turn(&mut self) -> DQuat {
        DQuat::from_scaled_axis(self.dice.direction() * self.dice.within(0.0, 3.2))
    }

    fn clutter(&mut self, around: DVec3) {
        let position = around + self.dice.direction() * self.dice.within(0.5, 4.5) * self.scale;
        let (shape, turn) = (self.dice.prop(self.scale), self.any_turn());
        self.add_prop(&shape, position, turn, "");
    }

    /// Props that fly through, spin, or stop and start.
    fn movers(&mut self, around: DVec3) {
        for _ in 0..self.dice.0.u32(1..4) {
            let (dice, scale) = (&mut self.dice, self.scale);
            let near = around + dice.direction() * dice.within(0.0, 2.0) * scale;
            let (velocity, when) = (dice.direction() * dice.spread(1.0, 40.0) * scale, dice.within(0.3, 2.0));
            let way = velocity.clamp_length_max(6.0 * scale);
            let (position, motion) = match dice.0.u32(..3) {
                0 => (near - velocity * when, format!("velocity = {:?}\n", velocity.to_array())),
                1 => {
                    (near, format!("spin = {:?}\n", (dice.direction() * dice.spread(20.0, 720.0)).to_array()))
                }
                _ => {
                    let [there, leaves, back] =
                        [1.0, 2.0, 3.0].map(|legs| when + legs * way.length() / velocity.length());
                    let out = format!("offset = {:?}, turn = {:?}", way.to_array(), dice.triple(-40.0, 40.0));
                    let keyframes = format!(
                        "{{ at = {when} }}, {{ at = {there}, {out} }}, {{ at = {leaves}, {out} }}, {{ at = {back} }}"
                    );
                    (near - way, format!("animation.keyframes = [{keyframes}]\n"))
                }
            };
            let shape = self.dice.prop(self.scale);
            let turn = if self.dice.0.bool() { self.any_turn() } else { DQuat::IDENTITY };
            self.add_prop(&shape, position, turn, &motion);
        }
    }

    /// A start that is clear of everything.
    fn start(&mut self, level: &str, landing: DVec3, is_flat: bool) -> String {
        let props = self.parts.concat();
        let clear = (0..3000).find_map(|tries| {
            let away = self.dice.direction() * (1.0 + 0.3 * f64::from(tries % 50)) * self.scale;
            let feet = match (is_flat, tries) {
                (true, 0) if self.dice.one_in(3) => landing + DVec3::Y * 4.0 * self.scale + away / 10.0,
                (true, 0) => DVec3::X * if self.dice.0.bool() { away.x / 4.0 } else { 0.0 },
                _ => landing + away,
            };
            let start = format!("\n[start]\nfeet = {:?}\n", feet.to_array());
            let course = parse(&format!("{level}{start}{props}")).ok()?;
            let moment = Moment::of(&course, Row::new(0.0, course.start(), Default::default()), 0.0);
            // A slender capsule can have both ends and its centre clear of a thin mesh that cuts it.
            let is_clear = |body: &Body| {
                let point = |share| {
                    course
                        .start()
                        .to_world(DVec3::Y * (self.height / 2.0 - self.radius) * f64::from(share) / 4.0)
                };
                (-4..=4).all(|share| {
                    body.surface().nearest(body.place_at(0.0).to_local(point(share))).distance
                        > self.radius / 2.0
                })
            };
            (moment.gap > -1e-9 && course.bodies().iter().all(is_clear)).then_some(start)
        });
        clear.unwrap_or_else(|| panic!("no start is clear in:\n{level}{props}"))
    }

    fn roam(&mut self, is_flat: bool) {
        let Self { dice, parts, scale, .. } = self;
        let mut time = 0.0;
        while time < IDLE_FROM {
            let heads_in = is_flat && time == 0.0;
            let until = (time + dice.within(if heads_in { 0.8 } else { 0.05 }, 1.2)).min(IDLE_FROM);
            let [right, forward, turn] = if heads_in { [0.0, 1.0, 0.0] } else { dice.triple(-1.5, 1.5) };
            if heads_in || !dice.one_in(6) {
                let turn = if dice.one_in(3) { turn * 200.0 } else { 0.0 };
                parts.push(input(time, until, &format!("walk = [{right}, {forward}]\nturn = {turn}")));
            }
            if dice.one_in(3) {
                parts.push(input(time, until, &format!("jump = true\nevery = {}", dice.within(0.1, 1.0))));
            }
            time = until;
        }
        if dice.one_in(6) {
            let launch = dice.direction().with_y(-1.0) * dice.within(5.0, 60.0) * scale.sqrt();
            parts.push(format!(
                "\n[[event]]\nat = {}\nlaunch = {:?}\n",
                dice.within(0.0, 1.5),
                launch.to_array()
            ));
        }
    }
}

fn input(from: f64, to: f64, what: &str) -> String {
    format!("\n[[input]]\nfrom = {from}\nto = {to}\n{what}\n")
}

/// Every way in turn, backward first, with a jump for each.
fn escape() -> String {
    let way = |way: u32| {
        let (sin, cos) = (f64::from(4 + way * 3) * std::f64::consts::FRAC_PI_4).sin_cos();
        let from = ESCAPE_FROM + f64::from(way) * ESCAPE / 8.0;
        input(from, from + ONE_TRY, &format!("walk = [{sin:.4}, {cos:.4}]"))
            + &input(from + 0.2, from + 0.3, "jump = true")
    };
    (0..8).map(way).collect()
}

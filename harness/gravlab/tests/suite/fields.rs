//! Gravity fields, as a course authors them.

use gravlab::gravlab_core::field::{Field, Fields, Shape};
use gravlab::gravlab_core::glam::{Quat, Vec3};
use gravlab::gravlab_core::{BodyId, Marks, Planet, Pose};
use proptest::prelude::*;

use crate::fixture::{course, seeded};

/// Down at a point after `time`, with a travelling planet far away whose own field is short.
fn down(fields: &str, time: f64, point: [f32; 3]) -> Option<Vec3> {
    let level = format!(
        "duration = 9\nstart.feet = [0, 1002, 0]\nplanet = [{{ name = 'far', shape = {{ kind = 'box', size = [2, 2, 2] }}, position = [0, 1000, 0], velocity = [1, 0, 0] }}]\n\
         field = [{{ on = 'far', shape.kind = 'surface', range = 5 }}, {fields}]"
    );
    course(&level).gravity_at(time, &[point.into()])[0]
}

#[track_caller]
fn assert_pulls(fields: &str, from: [f32; 3], toward: [f32; 3]) {
    let (actual, expected) =
        (down(fields, 0.0, from).unwrap(), (Vec3::from(toward) - Vec3::from(from)).normalize());
    assert!(actual.abs_diff_eq(expected, 1e-5), "{fields} at {from:?}: {actual}, and not {expected}");
}

#[test]
fn each_kind_pulls_toward_its_nearest_point() {
    for (shape, from, toward) in [
        ("kind = 'point'", [3.0, 4.0, 0.0], [0.0, 0.0, 0.0]),
        ("kind = 'parallel', radius = 6", [3.0, 4.0, 0.0], [3.0, 0.0, 0.0]),
        ("kind = 'cube', size = [2, 2, 2]", [0.5, 4.0, 0.0], [0.5, 1.0, 0.0]),
        ("kind = 'cube', size = [2, 2, 2]", [3.0, 4.0, 0.5], [1.0, 1.0, 0.5]),
        ("kind = 'cube', size = [2, 2, 2]", [3.0, 4.0, -5.0], [1.0, 1.0, -1.0]),
        ("kind = 'disk', radius = 2", [1.0, -4.0, 0.0], [1.0, 0.0, 0.0]),
        ("kind = 'disk', radius = 2", [5.0, 4.0, 0.0], [2.0, 0.0, 0.0]),
        ("kind = 'torus', radius = 5", [0.0, 4.0, 1.0], [0.0, 0.0, 5.0]),
        ("kind = 'cone', radius = 2, height = 2", [3.0, 3.0, 0.0], [1.0, 1.0, 0.0]),
        ("kind = 'cone', radius = 2, height = 2", [1.0, -3.0, 0.0], [1.0, 0.0, 0.0]),
        ("kind = 'cone', radius = 2, height = 2", [1.0, 9.0, 0.0], [0.0, 2.0, 0.0]),
        ("kind = 'segment', length = 4", [3.0, 1.0, 0.0], [0.0, 1.0, 0.0]),
        ("kind = 'segment', length = 4", [3.0, 9.0, 0.0], [0.0, 2.0, 0.0]),
        ("kind = 'wire', points = [[0, 0, 0], [4, 0, 0], [4, 4, 0]]", [5.0, 3.0, 1.0], [4.0, 3.0, 0.0]),
    ] {
        assert_pulls(&format!("{{ shape = {{ {shape} }} }}"), from, toward);
    }
    assert_pulls("", [3.0, 1004.0, 0.5], [1.0, 1001.0, 0.5]);
}

#[test]
fn a_field_ends_at_its_range_or_its_region() {
    let point = "{ shape.kind = 'point', offset = 3, range = 2 }";
    assert!(down(point, 0.0, [4.9, 0.0, 0.0]).is_some() && down(point, 0.0, [5.1, 0.0, 0.0]).is_none());
    for (region, reaches_the_corner) in
        [("size = [4, 4, 4]", true), ("radius = 2, height = 4", false), ("radius = 2", false)]
    {
        let field = format!("{{ shape = {{ kind = 'parallel', {region} }}, rotation = [0, 0, 90] }}");
        assert!(down(&field, 0.0, [1.0, 1.0, 0.0]).unwrap().abs_diff_eq(Vec3::X, 1e-6));
        assert_eq!(down(&field, 0.0, [1.9, 1.9, 1.9]).is_some(), reaches_the_corner, "{region}");
    }
}

#[test]
fn priority_hides_equals_blend_and_inversion_pushes() {
    let pair = |first: &str| {
        format!(
            "{{ shape.kind = 'point', position = [3, 0, 0], offset = 2, {first} }}, {{ shape.kind = 'point', position = [0, 2, 0] }}"
        )
    };
    // At distances of 1 and 2, the weights are 1 and a quarter.
    assert_pulls(&pair("priority = 0"), [0.0; 3], [4.0, 1.0, 0.0]);
    assert_pulls(&pair("blend = 'alone'"), [0.0; 3], [1.0, 0.0, 0.0]);
    assert_pulls(&pair("priority = -1"), [0.0; 3], [0.0, 1.0, 0.0]);
    assert_pulls(&pair("priority = 1, inverted = true"), [0.0; 3], [-1.0, 0.0, 0.0]);
}

#[test]
fn a_field_rides_on_its_body() {
    let field = "{ on = 'far', shape.kind = 'point', position = [0, -1000, 0] }";
    assert!(down(field, 3.0, [0.0, 4.0, 0.0]).unwrap().abs_diff_eq(Vec3::new(0.6, -0.8, 0.0), 1e-4));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_index_chooses_as_a_scan_of_everything_would(
        planets in prop::collection::vec(([-50_f32..50.0, -50_f32..50.0, -50_f32..50.0], 1_f32..8.0, 5_f32..90.0, 0..3), 1..80),
        point in [-60_f32..60.0, -60_f32..60.0, -60_f32..60.0].prop_map(Vec3::from),
    ) {
        let (mut fields, mut marks) = (Fields::default(), Marks::default());
        fields.set(planets.iter().zip(0..).map(|(&(centre, radius, range, priority), id)| {
            let mut field = Field::implied(Shape::Point, radius);
            (field.pose, field.range, field.priority, field.body) = (Pose::new(centre.into(), Quat::IDENTITY), range, priority, Some(BodyId(id)));
            field
        }));
        marks.set_planets(planets.iter().zip(0..).map(|(&(centre, radius, ..), id)| Planet::new(BodyId(id), centre.into(), radius)));

        let to_centre = |index: usize| point.distance(planets[index].0.into());
        let to_ground = |index: usize| (to_centre(index) - planets[index].1).abs();
        let in_range = (0..planets.len()).filter(|&index| to_ground(index) <= planets[index].2);
        let strongest = in_range.min_by(|&a, &b| planets[b].3.cmp(&planets[a].3).then(to_ground(a).total_cmp(&to_ground(b))));
        prop_assert_eq!(fields.pull_at(point, None).and_then(|pull| pull.body), strongest.map(|index| BodyId(index as u64)));
        let nearest = (0..planets.len()).min_by(|&a, &b| to_centre(a).total_cmp(&to_centre(b)));
        prop_assert_eq!(marks.nearest_centre(point).map(|planet| planet.body.0 as usize), nearest);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The two share no code, so they can agree only by both being right.
    #[test]
    fn the_judge_means_the_down_that_contestants_are_given(
        kinds in [0_usize..9, 0_usize..9],
        places in [[-3.0..3.0_f64, -3.0..3.0, -3.0..3.0], [-3.0..3.0, -3.0..3.0, -3.0..3.0]],
        flags in [any::<(bool, bool, bool)>(), any::<(bool, bool, bool)>()],
        point in [-9_f32..9.0, -9_f32..9.0, -9_f32..9.0],
    ) {
        const SHAPES: [&str; 9] = [
            "kind = 'point'",
            "kind = 'parallel', size = [12, 8, 10]",
            "kind = 'parallel', radius = 6, height = 9",
            "kind = 'cube', size = [2, 3, 4]",
            "kind = 'disk', radius = 2",
            "kind = 'torus', radius = 3",
            "kind = 'cone', radius = 2, height = 3",
            "kind = 'segment', length = 4",
            "kind = 'wire', points = [[0, 0, 0], [4, 0, 0], [4, 4, 0]]",
        ];
        let field = |index: usize| {
            let ([x, y, z], (inverted, adds, is_first)) = (places[index], flags[index]);
            format!(
                "{{ shape = {{ {} }}, position = [{x}, {y}, {z}], rotation = [{}, {}, 0], range = 9, inverted = {inverted}, \
                 blend = '{}', priority = {} }}",
                SHAPES[kinds[index]], 50.0 * y, 50.0 * z, if adds { "add" } else { "alone" }, u8::from(is_first),
            )
        };
        let level = course(&format!(
            "duration = 1\nstart.feet = [0, 1001, 0]\nplanet = [{{ name = 'far', shape = {{ kind = 'sphere', radius = 1 }}, position = [0, 1000, 0] }}]\n\
             field = [{{ on = 'far', shape.kind = 'point', range = 5 }}, {}, {}]", field(0), field(1),
        ));
        let point = Vec3::from(point);
        let (given, meant) = (level.gravity_at(0.0, &[point])[0], level.authored_up(0.0, point.as_dvec3()));
        prop_assert_eq!(given.is_some(), meant.is_some());
        prop_assert!(given.zip(meant).is_none_or(|(down, up)| down.distance(-up.as_vec3()) < 1e-3), "{given:?} {meant:?}");
    }
}

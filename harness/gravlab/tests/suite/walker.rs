//! What `gravity-field` does beyond the courses.

use gravlab::Metric;
use gravlab::gravlab_core::glam::DVec3;

use crate::fixture::*;

fn presses(times: &[f64]) -> String {
    times
        .iter()
        .map(|from| format!("[[input]]\nfrom = {from}\nto = {}\njump = true\n", from + 0.02))
        .collect()
}

#[test]
fn a_press_just_after_a_ledge_still_jumps() {
    // The ledge ends 5 m on. The rounded foot holds it for 0.3 m more, until 1.06 s.
    let ledge = FLAT.replace("feet = [0, 0, 0]", "feet = [0, 3, 0]")
        + "[[prop]]\nshape = { kind = 'box', size = [10, 6, 10] }\n[[input]]\nwalk = [0, 1]\n";
    for (pressed, coyote_time, jumps) in [(1.13, 0.1, 1.0), (1.13, 0.0, 0.0), (1.25, 0.1, 0.0)] {
        let run = course(&format!("duration = 3\n{ledge}{}", presses(&[pressed])));
        assert_eq!(
            measure(&tuned("gravity-field", "coyote_time", coyote_time), &run, ENGINES[0], Metric::Jumps),
            jumps,
            "at {pressed} s"
        );
    }
}

#[test]
fn a_press_just_before_landing_is_kept() {
    // It lands at 0.5 + 2 sqrt(2 h / g), which is 1.394 s.
    for (pressed, buffer_time, jumps) in [(1.33, 0.1, 2.0), (1.33, 0.0, 1.0), (1.25, 0.1, 1.0)] {
        let run = course(&format!("duration = 3\n{FLAT}{}", presses(&[0.5, pressed])));
        assert_eq!(
            measure(&tuned("gravity-field", "buffer_time", buffer_time), &run, ENGINES[0], Metric::Jumps),
            jumps,
            "at {pressed} s"
        );
    }
}

#[test]
fn letting_go_cuts_a_jump_short_when_asked_to() {
    let held_for = |seconds: f64| {
        course(&format!(
            "duration = 2\ntick_rate = 1000\n{FLAT}[[input]]\nfrom = 0.5\nto = {}\njump = true",
            0.5 + seconds
        ))
    };
    let height = |seconds| {
        measure(&tuned("gravity-field", "release", 0.5), &held_for(seconds), ENGINES[0], Metric::JumpHeight)
    };
    // Half the speed that is left makes a quarter of the height that is left.
    let risen = 80_f64.sqrt() * 0.1 - 0.1;
    assert_near(height(0.1), risen + (2.0 - risen) / 4.0, 0.01, "a tap");
    assert_near(height(1.0), 2.0, 0.01, "held");
}

#[test]
fn it_does_not_snap_round_at_an_inside_corner() {
    let rows = contestant("gravity-field").record(&built_in("inside-corner", &[]), ENGINES[0]).rows;
    let fastest = rows
        .windows(2)
        .map(|pair| pair[0].place.up().angle_between(pair[1].place.up()).to_degrees() * 60.0)
        .fold(0.0, f64::max);
    assert!(fastest <= 721.0, "{fastest} degrees/s");
}

#[test]
fn it_rides_a_lift_and_leaves_with_its_speed() {
    let lift = "[[prop]]\nshape = { kind = 'box', size = [4, 1, 4] }\nposition = [0, 0.5, 0]\nvelocity = [3, 1, 0]\n";
    let run = course(&format!(
        "duration = 3\n{}{lift}{}",
        FLAT.replace("feet = [0, 0, 0]", "feet = [0, 1, 0]"),
        presses(&[1.0])
    ));
    for engine in ENGINES {
        let end = path_of(&contestant("gravity-field"), &run, engine)[180];
        assert!(end.abs_diff_eq(DVec3::new(9.0, 4.9, 0.0), 0.06), "{end} on {engine}");
    }
}

#[test]
fn a_level_launch_skids_as_far_as_its_grip_allows() {
    let run =
        course(&format!("duration = 2\ntick_rate = 1000\n{FLAT}[[event]]\nat = 0.5\nlaunch = [10, 0, 0]"));
    // Its grip is the lesser of its acceleration and its friction under a gravity of 20 m/s².
    for (key, value, grip) in
        [("acceleration", 10.0, 10.0), ("acceleration", 600.0, 20.0), ("skid_friction", 2.0, 40.0)]
    {
        let skid = measure(&tuned("gravity-field", key, value), &run, ENGINES[0], Metric::Displacement);
        assert_near(skid, 10.0 * 10.0 / (2.0 * grip), 0.02, "v^2 / 2a");
    }
}

#[test]
fn a_running_hop_between_planets_keeps_its_heading() {
    for (radius, aside) in [(2.0, 1.5), (2.5, -2.0), (3.0, 2.5)] {
        let run = course(&format!(
            "duration = 2.5\n{}[[planet]]\nshape = {{ kind = 'sphere', radius = {radius} }}\n\
             position = [{aside}, {}, -4]\n[[input]]\nto = 1.2\nwalk = [0, 1]\n{}",
            SPHERE.replace("10", "5"),
            7.3 + radius,
            presses(&[0.1])
        ));
        let of = |metric| measure(&contestant("gravity-field"), &run, ENGINES[0], metric);
        assert_eq!(of(Metric::PlanetChanges), 1.0, "radius {radius}");
        assert_near(of(Metric::HeadingDrift), 0.0, 0.1, "nothing asked it to turn");
    }
}

#[test]
fn it_does_not_zigzag_beside_the_seam_of_a_room() {
    let run = course(
        "duration = 2\n[[planet]]\nshape = { kind = 'box', size = [6, 6, 6] }\nhollow = true\n\
         [start]\nfeet = [0, -3, 0]\nup = [0, 1, 0]\nfacing = [-0.95, 0, -1]\n[[input]]\nwalk = [0, 1]",
    );
    assert_eq!(measure(&contestant("gravity-field"), &run, ENGINES[0], Metric::TiltReversals), 0.0);
}

#[test]
fn a_jump_into_a_steep_roof_is_over_when_it_jams() {
    // Slopes 20 degrees from upright meet 3 m up, and hold a head of radius 0.4 m at 0.4 / sin 20 below that.
    let roof = |side: f64| {
        format!(
            "[[prop]]\nshape = {{ kind = 'sheet', size = [8, 8] }}\nposition = [0, 3, 0]\nrotation = [{}, 0, 0]\n",
            20.0 * side
        )
    };
    let run = course(&format!("duration = 2\n{FLAT}{}{}{}", roof(1.0), roof(-1.0), presses(&[0.5])));
    let room = 3.0 - 0.4 / 20_f64.to_radians().sin() - 1.4;
    let (rising, falling) = ((80_f64.sqrt() - (80.0 - 40.0 * room).sqrt()) / 20.0, (room / 10.0).sqrt());
    let air_time = measure(&contestant("gravity-field"), &run, ENGINES[0], Metric::AirTime);
    assert_near(air_time, rising + falling, 0.05, "up to the roof, and a fall from rest");
}

#[test]
fn it_keeps_its_lean_where_there_is_no_room_to_turn() {
    // It lies in a slot 1.2 m high, and is 1.8 m tall.
    let slot = FLAT.replace("feet = [0, 0, 0]", "feet = [0, 0.6, 0]\nup = [1, 0, 0]")
        + "[[prop]]\nshape = { kind = 'box', size = [20, 2, 20] }\nposition = [0, 2.2, 0]\n";
    for engine in ENGINES {
        let depth = measure(
            &contestant("gravity-field"),
            &course(&format!("duration = 1\n{slot}")),
            engine,
            Metric::Penetration,
        );
        assert_near(depth, 0.0, 0.01, "depth");
    }
}

#[test]
fn it_leaves_a_wall_that_it_has_pushed_on_as_if_from_rest() {
    let wall = "[[prop]]\nshape = { kind = 'box', size = [6, 6, 1] }\nposition = [0, 0, -1.9]\n";
    let inputs = "[[input]]\nto = 2\nwalk = [0, 1]\n[[input]]\nfrom = 2\nwalk = [0, -1]";
    let run = course(&format!("duration = 2.4\n{FLAT}{wall}{inputs}"));
    for engine in ENGINES {
        let path = path_of(&tuned("gravity-field", "acceleration", 10), &run, engine);
        assert_near(
            path[144].z - path[120].z,
            10.0 * 0.4 * (0.4 + 1.0 / 60.0) / 2.0,
            0.01,
            "a t (t + dt) / 2",
        );
    }
}

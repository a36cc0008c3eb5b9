//! What changes from tick to tick.

use gravlab_course::caps::TICKS;
use gravlab_course::{Axes, Body, Course, Error, Input, Place, Result};

use crate::table::Table;

pub(super) fn follows_a_path(body: &Body) -> bool {
    !body.is_still() && !body.is_tracked()
}

pub(super) fn inputs(course: &Course, axes: Axes) -> Table {
    let mut header = vec!["tick", "time", "walk_right", "walk_forward", "turn", "jump"];
    if course.camera().is_some() || course.inputs().iter().any(|input| input.thrust != 0.0) {
        header.extend(["stick_right", "stick_forward", "thrust"]);
    }
    let columns = header.len();
    // A left-handed engine turns to the right by a positive angle.
    let has_yaw = axes == Axes::Unity;
    let mut table = Table::new(header.into_iter().chain(has_yaw.then_some("yaw")));
    for (tick, input) in course.inputs().iter().enumerate() {
        let Input { walk, turn, jump, stick, thrust, .. } = *input;
        let numbers =
            [tick as f64, course.time_of(tick), walk.x, walk.y, turn, jump.into(), stick.x, stick.y, thrust];
        let numbers = numbers.into_iter().take(columns).chain(has_yaw.then_some(0.0 - turn));
        table.push(numbers.map(|number| number.to_string()));
    }
    table
}

pub(super) fn motion(course: &Course, axes: Axes) -> Result<Table> {
    let moving: Vec<_> = course.bodies().iter().filter(|body| follows_a_path(body)).collect();
    if moving.len() * course.ticks() > TICKS {
        let message = format!("the moving bodies would need more than {TICKS} rows, which is the limit");
        return Err(Error::new(message).help("shorten the course"));
    }
    let mut table = Table::new(["body", "time", "x", "y", "z", "qx", "qy", "qz", "qw"]);
    for time in (0..=course.ticks()).map(|tick| course.time_of(tick)) {
        for body in &moving {
            let Place { position, rotation } = axes.convert(body.place_at(time));
            let numbers = [time].into_iter().chain(position.to_array()).chain(rotation.to_array());
            table.push([body.name().to_owned()].into_iter().chain(numbers.map(|number| number.to_string())));
        }
    }
    Ok(table)
}

//! Courses that code builds, changes and writes.

use gravlab::gravlab_core::glam::DVec3;
use gravlab::spec::{
    CourseSpec, Event, Field, FieldShape, Input, Number, Planet, Prop, Shape, Start, Teleport,
};
use gravlab::{Course, Engine, Metric, Settings};
use proptest::prelude::*;

use crate::fixture::*;

fn ball() -> CourseSpec {
    CourseSpec::new(2, Planet::new(Shape::sphere(10)), Start::new([0, 10, 0]))
}

#[test]
fn a_course_built_in_code_is_the_one_that_its_file_would_be() {
    let mut spec = ball();
    spec.planets[0].name = Some("home".into());
    spec.props.push(Prop::new(Shape::cuboid([2.0, 0.5, 2.0])));
    spec.props[0].position = [0, 10, -4].into();
    spec.fields.push(Field::new(FieldShape::point()));
    spec.inputs.push(Input::new());
    spec.inputs[0].walk = [0.into(), "1 / 2".into()];
    spec.events.push(Event::new(1.5));
    spec.events[0].teleport = Some(Teleport::new([10, 0, 0]));
    spec.expect.max.set(Metric::UpError, 5);
    let typed = course(&format!(
        "duration = 2\nprop = {{ shape = {{ kind = 'box', size = [2, 0.5, 2] }}, position = [0, 10, -4] }}\nfield.shape.kind = 'point'\n\
         input.walk = [0, '1 / 2']\nevent = {{ at = 1.5, teleport.feet = [10, 0, 0] }}\nexpect.max.up_error = 5\n{SPHERE}"
    ));
    assert_eq!(typed.spec(), &spec);
    let built = Course::new(spec, &Settings::new()).unwrap();
    assert_eq!(built.start().position, DVec3::Y * (10.0 + f64::from(0.9_f32)));
    assert_eq!(
        path_of(&contestant("pivot"), &built, Engine::Rapier),
        path_of(&contestant("pivot"), &typed, Engine::Rapier)
    );
}

#[test]
fn every_built_in_course_is_written_as_it_was_read() {
    for original in Course::built_in(&Settings::new()).unwrap() {
        assert_eq!(course(&original.spec().to_toml()).spec(), original.spec());
    }
}

#[test]
fn a_mistake_made_in_code_names_its_key_and_no_line_of_a_file() {
    let edit = |spec: &mut CourseSpec| spec.props[0].shape = Shape::stairs(8, -1, 0.3, 6);
    let error = built_in("stairs-up", &[]).edited(edit).err().unwrap().to_string();
    assert!(error.contains("prop[0].shape.rise: `rise` cannot be -1") && !error.contains(".toml"), "{error}");
}

#[test]
fn a_standalone_course_needs_none_of_the_settings_that_it_was_loaded_with() {
    let changes = [
        "character.speed=7",
        "params.radius=6",
        "tick_rate=50",
        "duration=2",
        "start.nudge=0.1,0,0",
        "world.position=3,4,5",
    ];
    let changed = built_in("equator-lap", &changes);
    let saved = course(&changed.to_standalone().to_toml());
    let [saved, changed] =
        [saved, changed].map(|course| contestant("pivot").record(&course, Engine::Rapier).rows);
    assert_eq!((saved.len(), changed.len()), (101, 101));
    assert!(saved.iter().zip(&changed).all(|(a, b)| a.place.position.abs_diff_eq(b.place.position, 1e-4)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_and_any_number_survive_the_file(name in any::<String>(), param in any::<String>(), value in -1e12..1e12) {
        let mut spec = ball();
        (spec.name, spec.about, spec.planets[0].name) = (Some(name.clone()), name.clone(), Some(name));
        spec.params.insert(param, Number::Plain(value));
        let read = course(&spec.to_toml());
        prop_assert_eq!(read.spec(), &spec);
    }
}

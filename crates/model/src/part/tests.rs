use serde_json::json;

use super::*;

#[test]
fn only_the_last_words_of_a_name_mark_it() {
    let named = |name| Part::of(name, &Value::Null).unwrap();
    let cave = Part::Planet { down: Some(Aim::Centre), hollow: true, strength: 1.0 };
    assert_eq!(named("Cave-Planet-center_hollow.002"), Some(cave));
    assert_eq!(named("Shaft walljump"), Some(Part::Prop { wall_jump: true }));
    assert_eq!(["prop_plane", "Rock_flat", "Planetarium", "loose-flat", ""].map(named), [None; 5]);
}

#[test]
fn properties_override_the_name_and_bad_ones_are_refused() {
    let read = |properties| Part::of("Moon-planet", &properties);
    assert_eq!(read(json!({ WORDS_KEY: "loose", MASS_KEY: 5 })), Ok(Some(Part::Loose { mass: 5.0 })));
    let weak = Part::Planet { down: None, hollow: false, strength: 0.5 };
    assert_eq!(read(json!({ STRENGTH_KEY: 0.5 })), Ok(Some(weak)));
    for bad in [json!({ WORDS_KEY: "plnaet" }), json!({ MASS_KEY: 5 }), json!({ STRENGTH_KEY: 0 })].map(read)
    {
        assert!(bad.unwrap_err().contains("Moon-planet"));
    }
}

use crate::model::Course;
use crate::settings::Settings;

#[test]
fn a_teleport_beyond_every_field_is_warned_of() {
    let warnings = |range: &str| {
        let text = format!(
            "duration = 1\n[start]\nfeet = [0, 4, 0]\n[[event]]\nat = 0.5\nteleport.feet = [0, -4, 0]\n\
             [[planet]]\ndown = 'fields'\nshape = {{ kind = 'sphere', radius = 4 }}\n\
             [[field]]\nshape.kind = 'point'\n{range}"
        );
        Course::from_text("own.toml", &text, &Settings::new()).unwrap().warnings().join("\n")
    };
    // The capsule's centre is 4.9 m from the field's point.
    assert!(
        warnings("range = 4.8").contains("no field reaches the character where it is teleported at 0.5 s")
    );
    assert_eq!([warnings("range = 5"), warnings("")], ["", ""]);
}

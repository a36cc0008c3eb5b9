use super::*;

#[test]
fn of_two_walls_that_are_equally_close_the_same_is_kept_in_either_order() {
    let [left, right] = [Vec3::X, Vec3::NEG_X].map(|normal| Contact::new(BodyId(0), -normal, normal, -0.1));
    let kept = |contacts: [Contact; 2]| {
        let mut slot = None;
        contacts.into_iter().for_each(|contact| contact.keep_if_closer(&mut slot));
        slot.unwrap()
    };
    assert_eq!(kept([left, right]), kept([right, left]));
}

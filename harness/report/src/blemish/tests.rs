use super::*;

#[test]
fn every_metric_has_a_symptom_of_its_own_kind() {
    for &metric in Metric::ALL {
        assert_ne!(symptom(Fault::Limit(metric)), "misbehaves", "{}", metric.key());
    }
}

#[test]
fn like_faults_are_told_once_by_the_worst_of_them() {
    let [lean, shake] = [Metric::UpError, Metric::ShakePeak].map(Fault::Limit);
    let flaws = [
        ("a", shake, Some(1.1)),
        ("b", lean, Some(2.0)),
        ("c", lean, Some(4.0)),
        ("d", Fault::OffIntoSpace, None),
    ];
    let told: Vec<_> =
        Blemish::gather(flaws.into_iter()).iter().map(|each| (each.words(), each.courses.concat())).collect();
    let expected = [("flies off into space", "d"), ("leans badly", "cb"), ("jitters slightly", "a")];
    assert_eq!(told, expected.map(|(words, courses)| (words.to_owned(), courses.to_owned())));
}

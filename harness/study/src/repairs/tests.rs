use std::collections::BTreeSet;

use super::*;

#[test]
fn the_repairs_are_exactly_what_sets_each_technique_apart_from_its_published_form() {
    let registry = Registry::standard();
    for published in registry.iter().filter(|each| each.is_preset()) {
        let pairs =
            published.describe().into_iter().zip(registry.get(published.technique()).unwrap().describe());
        let differing: BTreeSet<_> = pairs.filter(|(a, b)| a.value != b.value).map(|(a, _)| a.key).collect();
        let undone = Article::of(published).unwrap().repairs.iter().flat_map(|repair| &repair.undo);
        assert_eq!(undone.map(String::as_str).collect::<BTreeSet<_>>(), differing, "{}", published.name());
    }
}

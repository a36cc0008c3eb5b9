//! A walker and its level in a Bevy scene file, and a walker as RON.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::world_serialization::serde::WorldDeserializer;
use gravlab_bevy::prelude::*;
use gravlab_gravity_field::GravityField;
use serde::de::DeserializeSeed;

use crate::game::{ENGINES, game_with, position, run};

#[test]
fn a_game_that_is_saved_as_a_scene_goes_on_in_another() {
    Walker::register_technique::<GravityField>("gravity-field");
    for engine in ENGINES {
        let [mut old, mut new] = [(); 2].map(|()| game_with(engine, 60.0, AssetPlugin::default()));
        let mut steering = Steering::default();
        steering.set(Intent::new(Vec2::Y, 0.0, true));
        let walker = Walker::new(GravityField::default()).with_move(Jetpack::default());
        let ring = old.world_mut().spawn((Planet::SURFACE, LevelCollider(Solid::torus(10.0, 3.0)))).id();
        let hero = old.world_mut().spawn((walker, steering, Transform::from_xyz(10.0, 3.9, 0.0))).id();
        run(&mut old, 20);

        let as_ron = ron::to_string(old.world().get::<Walker>(hero).unwrap()).unwrap();
        assert_eq!(ron::to_string(&ron::from_str::<Walker>(&as_ron).unwrap()).unwrap(), as_ron);

        old.register_type::<Transform>();
        let registry = old.world().resource::<AppTypeRegistry>().clone();
        let scene = DynamicWorldBuilder::from_world(old.world(), &registry.read())
            .deny_all()
            .allow_component::<Transform>()
            .allow_component::<Walker>()
            .allow_component::<Steering>()
            .allow_component::<Planet>()
            .allow_component::<LevelCollider>()
            .extract_entities([hero, ring].into_iter())
            .build();
        let text = scene.serialize(&registry.read()).unwrap();

        let (mut entities, mut server) =
            (EntityHashMap::default(), new.world().resource::<AssetServer>().clone());
        let reader = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut server };
        let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
        run(&mut new, 3);
        scene.write_to_world_with(new.world_mut(), &mut entities, &registry.read()).unwrap();
        assert!(new.world().get::<Walker>(entities[&hero]).unwrap().special::<Jetpack>().is_some());
        for _ in 0..60 {
            [&mut old, &mut new].into_iter().for_each(App::update);
            assert!(position(&old, hero).distance(position(&new, entities[&hero])) < 1e-3, "{engine}");
        }
    }
}

//! Cloning, saving and inspecting a walker.

use bevy::prelude::*;
use bevy::reflect::GetPath;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_core::CharacterController;
use gravlab_gravity_field::GravityField;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::stage::*;

fn collider_height(stage: &mut Stage, walker: Thing) -> f32 {
    let entity = stage.entity(walker);
    let on_avian =
        entity.get::<avian::Collider>().map(|collider| collider.shape().compute_local_aabb().extents().y);
    on_avian
        .or(entity.get::<rapier::Collider>().map(|collider| collider.raw.compute_local_aabb().extents().y))
        .unwrap_or(0.0)
}

#[test]
fn the_collider_follows_a_walker_that_is_cloned_or_rolled_back_across_a_crouch() {
    on_each(&PLUGINS, |mut stage| {
        let walker = stage.standing(hero().with_move(Crouch::default()));
        let tall = stage.of(walker).clone();
        stage.special::<Crouch>(walker).is_held = true;
        stage.run(0.1);
        let low = stage.of(walker).clone();
        let twin = stage.walker(low, [3.0, -0.45, 0.0]);
        stage.entity(walker).insert((tall, Transform::from_xyz(0.0, 0.9, 0.0)));
        stage.tick();
        near("the rolled-back one's collider", collider_height(&mut stage, walker), 1.8, 1e-5)?;
        near("the clone's collider", collider_height(&mut stage, twin), 0.9, 1e-5)?;
        near("the clone's centre", stage.place(twin).y, 0.45, 0.01)
    });
}

/// One that is saved in mid-jump and loaded goes on just as one that was not. So does one that a release saved there.
fn survives_saving<T: CharacterController + Clone + Default + Serialize + DeserializeOwned + Reflect>(
    stored_as: Option<&str>,
) {
    let name = std::any::type_name::<T>();
    let released = stored_as.map(|file| {
        std::fs::read_to_string(format!("{}/tests/stored/walkers-1/{file}.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    });
    let [kept, loaded, older] = [(false, None), (true, None), (true, released)].map(|(reloads, stored)| {
        let mut stage = Stage::new(Host::PlainRapier);
        let walker = stage.standing(Walker::new(T::default()));
        stage.steer(walker, Vec2::Y, true);
        stage.run(0.2);
        if reloads {
            let text =
                stored.unwrap_or(serde_json::to_string(&stage.of(walker).save::<T>().unwrap()).unwrap());
            *stage.of(walker) = serde_json::from_str::<SavedWalker<T>>(&text).unwrap().into();
        }
        (stage.path(walker, 1.5), stage.events(walker).collect::<Vec<_>>())
    });
    assert_eq!(kept, loaded, "{name}");
    assert!(
        kept.0.iter().zip(&older.0).all(|(now, then)| now.distance(*then) < 0.01)
            && kept.1.len() == older.1.len(),
        "{name}"
    );
    assert!(highest(&kept.0) > 2.5);
}

#[test]
fn every_technique_is_saved_and_loaded_whole() {
    survives_saving::<GravityField>(Some("GravityField"));
    survives_saving::<gravlab_raycast_normal::RaycastNormal>(Some("RaycastNormal"));
    survives_saving::<gravlab_centre_attractor::CentreAttractor>(Some("CentreAttractor"));
    survives_saving::<gravlab_hybrid::Hybrid>(Some("Hybrid"));
    survives_saving::<gravlab_pivot::Pivot>(Some("Pivot"));
    survives_saving::<gravlab_nearest_planet::NearestPlanet>(Some("NearestPlanet"));
    survives_saving::<gravlab_down_ray::DownRay>(Some("DownRay"));
    survives_saving::<gravlab_summed_gravity::SummedGravity>(Some("SummedGravity"));
    survives_saving::<gravlab_wall_jump::WallJump>(Some("WallJump"));
    survives_saving::<OnMover<gravlab_hybrid::Hybrid>>(None);
    survives_saving::<OnMover<gravlab_raycast_normal::RaycastNormal>>(None);
}

#[test]
fn an_inspector_reads_and_changes_a_walker() {
    on_each(&PLUGINS, |mut stage| {
        let walker = stage.standing(hero());
        let registry = stage.app.world().resource::<AppTypeRegistry>().clone();
        let component = registry
            .read()
            .get_type_data::<ReflectComponent>(std::any::TypeId::of::<Walker>())
            .cloned()
            .ok_or("not registered")?;
        *component.reflect_mut(stage.entity(walker)).unwrap().path_mut::<f32>("character.speed").unwrap() =
            8.0;
        stage.steer(walker, Vec2::X, false);
        stage.run(0.1);
        near("its speed", stage.of(walker).path::<Vec3>("actor.status.velocity").unwrap().x, 8.0, 0.01)?;
        let technique = stage.of(walker).controller.downcast_ref::<GravityField>().unwrap();
        near("a setting", *technique.path::<f32>("settings.snap").unwrap(), technique.settings.snap, 0.0)
    });
}

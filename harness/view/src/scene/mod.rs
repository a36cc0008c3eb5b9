//! The things in the world: planets, props, characters and stars.

mod meshes;

use std::collections::HashMap;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use gravlab_camera::FollowCamera;
use gravlab_core::{Capsule, Pose};
use gravlab_course::Body;

use crate::overlays::Overlay;
use crate::palette::srgb;
use crate::panes::{Layout, Pane, View, own_layer};
use crate::show::Show;

const PLANET_COLOURS: [[u8; 3]; 3] = [[88, 150, 108], [88, 122, 168], [146, 116, 160]];

/// Despawned when the course or the line-up changes.
#[derive(Component)]
pub(crate) struct Staged;

/// What an entity stands for.
#[derive(Component)]
pub(crate) enum Stands {
    Body(usize),
    /// A loose prop or an NPC, which goes its own way in each take. `prop` counts only those.
    Tracked {
        body: usize,
        prop: usize,
        take: usize,
    },
    Take(usize),
    Sky,
}

pub(crate) fn light(mut commands: Commands) {
    commands.insert_resource(ClearColor(Color::srgb(0.025, 0.03, 0.07)));
    commands.insert_resource(GlobalAmbientLight {
        brightness: if cfg!(target_family = "wasm") { 520.0 } else { 260.0 },
        ..default()
    });
    // Lit from three sides, because every side is somebody's top. WebGL 2 has room for one light.
    let lights = if cfg!(target_family = "wasm") { 1 } else { 3 };
    for (from, colour, illuminance) in [
        (Vec3::new(0.5, 1.0, 0.6), [255, 244, 225], 3000.0),
        (Vec3::new(-1.0, -0.3, 0.2), [200, 215, 255], 1900.0),
        (Vec3::new(0.5, -0.5, -1.0), [255, 225, 215], 1900.0),
    ]
    .into_iter()
    .take(lights)
    {
        commands.spawn((
            DirectionalLight { color: srgb(colour), illuminance, ..default() },
            Transform::default().looking_to(-from, Vec3::Y),
        ));
    }
}

type Stores<'w> = (
    ResMut<'w, Assets<Mesh>>,
    ResMut<'w, Assets<StandardMaterial>>,
    ResMut<'w, Assets<Image>>,
    ResMut<'w, Assets<GizmoAsset>>,
);

pub(crate) fn rebuild(
    mut commands: Commands,
    show: NonSend<Show>,
    mut built: Local<u32>,
    old: Query<Entity, With<Staged>>,
    stores: Stores,
) {
    if std::mem::replace(&mut *built, show.edition) == show.edition {
        return;
    }
    let (mut meshes, mut materials, mut images, mut gizmos) = stores;
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    let (checks, mut made) = (images.add(meshes::checks()), HashMap::new());
    for (index, body) in show.course.bodies().iter().enumerate() {
        let mesh = made
            .entry(std::ptr::from_ref(body.mesh()))
            .or_insert_with(|| meshes.add(meshes::patterned(body.mesh())))
            .clone();
        let look = (Mesh3d(mesh), MeshMaterial3d(materials.add(ground(body, index, &show, checks.clone()))));
        let Some(prop) = show.course.tracked_number(index) else {
            commands.spawn((Staged, Stands::Body(index), look));
            continue;
        };
        for take in 0..show.takes.len() {
            commands.spawn((
                Staged,
                Stands::Tracked { body: index, prop, take },
                look.clone(),
                own_layer(take),
            ));
        }
    }
    let starlight = materials.add(StandardMaterial { unlit: true, cull_mode: None, ..default() });
    commands.spawn((Staged, Stands::Sky, Mesh3d(meshes.add(meshes::stars())), MeshMaterial3d(starlight)));

    let capsule = show.course.character().capsule;
    let (trunk, visor) = (
        meshes.add(Capsule3d::new(capsule.radius, 2.0 * capsule.half_segment())),
        meshes.add(Sphere::new(1.0)),
    );
    let mut painted = |base_color, perceptual_roughness| {
        MeshMaterial3d(materials.add(StandardMaterial { base_color, perceptual_roughness, ..default() }))
    };
    let dark = painted(Color::srgb(0.03, 0.04, 0.08), 0.25);
    for take in 0..show.takes.len() {
        let face = face(capsule).map(|place| (Mesh3d(visor.clone()), dark.clone(), place, own_layer(take)));
        commands.spawn((
            Staged,
            Stands::Take(take),
            Mesh3d(trunk.clone()),
            painted(srgb(show.takes[take].colour()), 0.6),
            own_layer(take),
            Children::spawn(SpawnIter(face.into_iter())),
        ));
        commands.spawn((Staged, Overlay::Take(take).with_lines(&mut gizmos), own_layer(take)));

        let mut camera = FollowCamera::default();
        camera.settings.distance = 2.5 + 3.2 * capsule.height;
        commands.spawn((
            Staged,
            Pane { take, camera, cut_at: None },
            Camera3d::default(),
            Camera { order: take as isize, is_active: false, ..default() },
            Projection::from(PerspectiveProjection { far: 2.0 * meshes::STAR_DISTANCE, ..default() }),
            // The default needs look-up tables, which are a large optional part of Bevy.
            Tonemapping::None,
            own_layer(take),
        ));
    }
    commands.spawn((Staged, Overlay::Level.with_lines(&mut gizmos)));
}

/// A visor and a nose, so that the facing shows from every side.
fn face(capsule: Capsule) -> [Transform; 2] {
    let (radius, eyes) = (capsule.radius, capsule.half_segment());
    [
        Transform::from_xyz(0.0, eyes + 0.1 * radius, -0.4 * radius)
            .with_scale(Vec3::new(0.92, 0.42, 0.8) * radius),
        Transform::from_xyz(0.0, eyes - 0.45 * radius, -1.05 * radius)
            .with_scale(Vec3::new(0.18, 0.18, 0.5) * radius),
    ]
}

fn ground(body: &Body, index: usize, show: &Show, checks: Handle<Image>) -> StandardMaterial {
    let colour = match (body.is_planet(), body.allows_wall_jump()) {
        (true, _) => PLANET_COLOURS[index % PLANET_COLOURS.len()],
        (false, _) if body.is_tracked() => [214, 150, 72],
        (false, true) => [176, 104, 92],
        (false, false) => [172, 162, 142],
    };
    let see_through = show.is_see_through(body);
    StandardMaterial {
        base_color: srgb(colour).with_alpha(if see_through { 0.33 } else { 1.0 }),
        alpha_mode: if see_through { AlphaMode::Blend } else { AlphaMode::Opaque },
        base_color_texture: Some(checks),
        perceptual_roughness: 0.95,
        // From outside a hollow world one sees in; anything else may be a sheet, seen from behind.
        cull_mode: body.is_hollow().then_some(Face::Back),
        double_sided: !body.is_hollow(),
        ..default()
    }
}

type Placed = (
    &'static Stands,
    &'static mut Transform,
    &'static mut Visibility,
    &'static MeshMaterial3d<StandardMaterial>,
);

pub(crate) fn place(
    show: NonSend<Show>,
    view: Res<View>,
    mut things: Query<Placed>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let time = show.shown_time();
    let shown_if = |is_shown| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    for (stands, mut transform, mut visibility, material) in &mut things {
        let Pose { position, rotation } = match *stands {
            Stands::Sky => Pose::new(show.course.start().position.as_vec3(), Quat::IDENTITY),
            Stands::Body(index) => {
                let body = &show.course.bodies()[index];
                visibility.set_if_neq(shown_if(body.exists_at(time)));
                body.place_at(time).to_pose()
            }
            Stands::Tracked { body, prop, take } => {
                // In one world, several copies of a crate would hide each other.
                let is_wanted = view.layout == Layout::Split || take == show.focus;
                visibility.set_if_neq(shown_if(is_wanted && show.course.bodies()[body].exists_at(time)));
                show.takes[take].prop_at(prop, show.ticks())
            }
            Stands::Take(take) => {
                let alpha = if view.layout == Layout::Ghosts && take != show.focus { 0.5 } else { 1.0 };
                if materials.get(material).is_some_and(|paint| paint.base_color.alpha() != alpha)
                    && let Some(mut paint) = materials.get_mut(material)
                {
                    paint.base_color.set_alpha(alpha);
                    paint.alpha_mode = if alpha < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
                }
                // Ghosts in one place would flicker through each other if they were the same size.
                transform.scale = Vec3::splat(if alpha < 1.0 { 0.98 - 0.005 * take as f32 } else { 1.0 });
                show.takes[take].pose_at(show.ticks())
            }
        };
        (transform.translation, transform.rotation) = (position, rotation);
    }
}

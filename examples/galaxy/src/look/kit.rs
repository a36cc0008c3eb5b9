//! The few shapes that everything but the ground is built from.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

/// Each fits a ball of radius 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Ball,
    Block,
    Cone,
    Disc,
    /// A ball that is smooth at a planet's size.
    Globe,
    Hoop,
    Jewel,
    Star,
}

/// A surface, with its colour as 0xRRGGBB.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Matt(u32),
    Shiny(u32),
    /// Takes no light.
    Glow(u32),
    /// Adds its light to what is behind it.
    Haze(u32),
    /// Is seen through, from either side.
    Glass(u32),
}

/// What has been made so far. Things that look alike share it, and are drawn together.
#[derive(Resource, Default)]
pub(super) struct Stock {
    meshes: HashMap<Shape, Handle<Mesh>>,
    materials: HashMap<Finish, Handle<StandardMaterial>>,
}

#[derive(SystemParam)]
pub(super) struct Kit<'w> {
    stock: ResMut<'w, Stock>,
    pub(super) meshes: ResMut<'w, Assets<Mesh>>,
    pub(super) materials: ResMut<'w, Assets<StandardMaterial>>,
}

pub(super) type Part = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

pub(super) fn rgb(colour: u32) -> Color {
    let [_, red, green, blue] = colour.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

/// Triangles that share no corner.
pub(super) fn triangles(corners: Vec<Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_computed_flat_normals()
}

impl Kit<'_> {
    pub(super) fn part(
        &mut self,
        shape: Shape,
        finish: Finish,
        place: [f32; 3],
        half_size: [f32; 3],
    ) -> Part {
        let mesh = self.stock.meshes.entry(shape).or_insert_with(|| self.meshes.add(shape.mesh())).clone();
        (
            Mesh3d(mesh),
            self.material(finish),
            Transform::from_translation(place.into()).with_scale(half_size.into()),
        )
    }

    pub(super) fn material(&mut self, finish: Finish) -> MeshMaterial3d<StandardMaterial> {
        MeshMaterial3d(
            self.stock
                .materials
                .entry(finish)
                .or_insert_with(|| self.materials.add(finish.material()))
                .clone(),
        )
    }
}

impl Shape {
    fn mesh(self) -> Mesh {
        match self {
            Self::Ball => Sphere::new(1.0).mesh().uv(16, 10),
            Self::Block => Cuboid::from_length(2.0).into(),
            Self::Cone => Cone::new(1.0, 2.0).mesh().resolution(10).into(),
            Self::Disc => Cylinder::new(1.0, 2.0).mesh().resolution(18).into(),
            Self::Globe => Sphere::new(1.0).mesh().uv(64, 32),
            Self::Hoop => Torus::new(0.8, 1.0).mesh().major_resolution(24).minor_resolution(6).into(),
            Self::Jewel => spindle(6, Vec3::Y, |_| 1.0),
            Self::Star => spindle(10, Vec3::Z, |corner| if corner % 2 == 0 { 1.0 } else { 0.48 }),
        }
    }
}

/// Two pyramids, base to base about `axis`. The first corner of the base is upward if it can be.
fn spindle(corners: u32, axis: Vec3, radius: fn(u32) -> f32) -> Mesh {
    let first = Vec3::Y.reject_from(axis).normalize_or(Vec3::X);
    let corner =
        |index: u32| Quat::from_axis_angle(axis, TAU * index as f32 / corners as f32) * first * radius(index);
    let faces = |index| [axis, corner(index), corner(index + 1), -axis, corner(index + 1), corner(index)];
    triangles((0..corners).flat_map(faces).collect())
}

impl Finish {
    fn material(self) -> StandardMaterial {
        match self {
            Self::Matt(colour) => {
                StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..rgb(colour).into() }
            }
            Self::Shiny(colour) => StandardMaterial {
                perceptual_roughness: 0.3,
                emissive: rgb(colour).to_linear() * 0.25,
                ..rgb(colour).into()
            },
            Self::Glow(colour) => StandardMaterial { unlit: true, ..rgb(colour).into() },
            Self::Glass(colour) => StandardMaterial {
                perceptual_roughness: 0.3,
                cull_mode: None,
                ..rgb(colour).with_alpha(0.55).into()
            },
            Self::Haze(colour) => {
                StandardMaterial { unlit: true, alpha_mode: AlphaMode::Add, ..rgb(colour).into() }
            }
        }
    }
}

//! Shapes, outlines and exact contacts, on this engine's version of parry.

use rapier3d::parry;

gravlab_core::parry_shapes!();

//! glTF, as text or binary.

mod accessor;
mod exported;
mod file;
mod mesh;
mod scene;

use std::path::Path;

use super::soup::Soup;
use crate::error::{Error, Result};

pub(crate) use exported::body_meshes;

pub(super) fn read(path: &Path) -> Result<Soup> {
    scene::soup(&file::File::read(path)?).map_err(|cause| Error::file("read", path, cause))
}

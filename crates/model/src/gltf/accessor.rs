//! An accessor's numbers, of whatever type they are stored in.

use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::{Accessor, buffer};
use gravlab_core::glam::{DMat4, Mat4};

use super::file::Gltf;
use crate::{MAX_MEGABYTES, MAX_TRIANGLES};

pub(super) fn damaged(accessor: &Accessor) -> String {
    format!("accessor {} does not match its buffer or its use; export the model again", accessor.index())
}

/// Declares a method that reads vectors of one length.
macro_rules! vectors {
    ($name:ident, $length:literal, $dimensions:ident) => {
        pub(super) fn $name(&self, accessor: &Accessor) -> Result<Vec<[f32; $length]>, String> {
            let dimensions = Dimensions::$dimensions;
            // A normalised whole number is a share of its type's greatest.
            let share = |value: f32, greatest: f32| {
                if accessor.normalized() { (value / greatest).max(-1.0) } else { value }
            };
            match accessor.data_type() {
                DataType::F32 => self.items(accessor, dimensions, |row| row),
                DataType::I8 => self.items(accessor, dimensions, |row: [i8; $length]| {
                    row.map(|part| share(part.into(), 127.0))
                }),
                DataType::U8 => self.items(accessor, dimensions, |row: [u8; $length]| {
                    row.map(|part| share(part.into(), 255.0))
                }),
                DataType::I16 => self.items(accessor, dimensions, |row: [i16; $length]| {
                    row.map(|part| share(part.into(), 32767.0))
                }),
                DataType::U16 => self.items(accessor, dimensions, |row: [u16; $length]| {
                    row.map(|part| share(part.into(), 65535.0))
                }),
                DataType::U32 => Err(damaged(accessor)),
            }
        }
    };
}

impl Gltf {
    vectors!(triples, 3, Vec3);
    vectors!(quadruples, 4, Vec4);

    pub(super) fn indices(&self, accessor: &Accessor) -> Result<Vec<u32>, String> {
        match accessor.data_type() {
            DataType::U8 => self.items(accessor, Dimensions::Scalar, |index: u8| index.into()),
            DataType::U16 => self.items(accessor, Dimensions::Scalar, |index: u16| index.into()),
            DataType::U32 => self.items(accessor, Dimensions::Scalar, |index: u32| index),
            _ => Err(damaged(accessor)),
        }
    }

    pub(super) fn matrices(&self, accessor: &Accessor) -> Result<Vec<DMat4>, String> {
        self.items(accessor, Dimensions::Mat4, |columns| Mat4::from_cols_array_2d(&columns).as_dmat4())
    }

    fn items<T: Item, U>(
        &self,
        accessor: &Accessor,
        dimensions: Dimensions,
        convert: impl Fn(T) -> U,
    ) -> Result<Vec<U>, String> {
        if accessor.dimensions() != dimensions || accessor.size() != size_of::<T>() || !is_sound(accessor) {
            return Err(damaged(accessor));
        }
        if accessor.view().is_none() && accessor.sparse().is_none() {
            return Ok(std::iter::repeat_with(T::zero).take(accessor.count()).map(convert).collect());
        }
        let items =
            Iter::new(accessor.clone(), |buffer| self.buffers.get(buffer.index()).map(|bytes| &bytes[..]));
        Ok(items.ok_or_else(|| damaged(accessor))?.take(accessor.count()).map(convert).collect())
    }
}

/// Whether the library can read an accessor without panicking or exhausting memory.
fn is_sound(accessor: &Accessor) -> bool {
    let counted = |count| (1..=3 * MAX_TRIANGLES).contains(&count);
    let in_a_file = |offset: usize| offset as u64 <= MAX_MEGABYTES << 20;
    let fits = |view: buffer::View, size| {
        view.stride().is_none_or(|stride| stride >= size)
            && in_a_file(view.offset())
            && in_a_file(view.length())
    };
    counted(accessor.count())
        && in_a_file(accessor.offset())
        && accessor.view().is_none_or(|view| fits(view, accessor.size()))
        && accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            counted(sparse.count())
                && in_a_file(indices.offset().max(values.offset()))
                && fits(indices.view(), indices.index_type().size())
                && fits(values.view(), accessor.size())
        })
}

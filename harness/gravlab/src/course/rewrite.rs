//! Writing a course file out again with other inputs.

use std::fmt::Write;

use crate::geometry::degrees_from_rotation;
use gravlab_core::glam::DVec3;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use super::{Course, Input};
use crate::read::{canonical, same_name};
use crate::{Error, Result};

impl Course {
    /// The text of a course file with this one's level, start and numbers, but these inputs: one
    /// for each tick. It has no pilot and no checkpoints, and expects only what every course does.
    pub fn with_inputs(&self, name: &str, about: &str, inputs: &[Input]) -> Result<String> {
        let mut document: DocumentMut =
            self.0.file.source.text().parse().map_err(|cause| Error::new(format!("{cause}")))?;
        let dropped = ["name", "about", "tags", "duration", "input", "pilot", "checkpoint", "expect"];
        document.retain(|key, _| !dropped.iter().any(|dropped| same_name(dropped, key)));
        self.bake_settings(document.as_table_mut());
        self.anchor_models(document.as_table_mut());

        let (name, about) = (Value::from(name), Value::from(about));
        let mut text = format!(
            "name = {name}\nabout = {about}\nduration = {:?}\n{document}",
            self.time_of(inputs.len().max(1))
        );
        let mut tick = 0;
        for held in inputs.chunk_by(Input::eq) {
            let (Input { walk, turn, jump }, from) = (held[0], self.time_of(tick));
            tick += held.len();
            if held[0] != Input::default() {
                let to = self.time_of(tick);
                _ = write!(
                    text,
                    "\n[[input]]\nfrom = {from:?}\nto = {to:?}\nwalk = {:?}\nturn = {turn:?}\njump = {jump}\n",
                    walk.to_array()
                );
            }
        }
        Ok(text)
    }

    /// Writes into the file what settings changed, so that it needs none to replay.
    fn bake_settings(&self, root: &mut dyn TableLike) {
        let (parts, vector) =
            (&self.0, |vector: DVec3| Value::from(vector.to_array().into_iter().collect::<Array>()));
        for (name, value) in
            parts.scope.iter().filter(|&(name, _)| name != "duration" && parts.settings.get(name).is_some())
        {
            put(root, name, value.into());
        }
        if parts.settings.get("character.wall_jumps").is_some() {
            put(root, "character.wall_jumps", parts.character.wall_jumps.into());
        }
        if parts.settings.get("start.nudge").is_some() {
            put(root, "start.nudge", vector(parts.settings.vector("start.nudge")));
        }
        if parts.settings.iter().any(|(key, _)| canonical(key).starts_with("world.")) {
            let (start, later) = (parts.world.at(0.0), parts.world.at(1.0));
            put(root, "world.rotation", vector(degrees_from_rotation(start.rotation)));
            put(root, "world.position", vector(start.position));
            put(root, "world.velocity", vector(later.position - start.position));
        }
    }

    /// Makes the paths of models absolute, so that the file can be saved anywhere.
    fn anchor_models(&self, table: &mut dyn TableLike) {
        let folder = self.0.file.path.as_deref().and_then(std::path::Path::parent).unwrap_or("".as_ref());
        for (key, item) in table.iter_mut() {
            if let Some(file) = item.as_str().filter(|_| same_name(key.get(), "file")) {
                let path = folder.join(file.replace('\\', "/"));
                *item = std::path::absolute(&path).unwrap_or(path).display().to_string().into();
            } else if let Some(inner) = item.as_table_like_mut() {
                self.anchor_models(inner);
            } else if let Some(tables) = item.as_array_of_tables_mut() {
                tables.iter_mut().for_each(|inner| self.anchor_models(inner));
            } else if let Some(values) = item.as_array_mut() {
                values
                    .iter_mut()
                    .filter_map(Value::as_inline_table_mut)
                    .for_each(|inner| self.anchor_models(inner));
            }
        }
    }
}

/// Sets a dotted key, in whatever spelling the file already has it.
fn put(table: &mut dyn TableLike, key: &str, value: Value) {
    let (first, rest) = key.split_once('.').map_or((key, None), |(first, rest)| (first, Some(rest)));
    let first = table
        .iter()
        .map(|(known, _)| known)
        .find(|known| same_name(known, first))
        .unwrap_or(first)
        .to_owned();
    match rest {
        None => _ = table.insert(&first, Item::Value(value)),
        Some(rest) => {
            if let Some(inner) = table.entry(&first).or_insert(toml_edit::table()).as_table_like_mut() {
                put(inner, rest, value);
            }
        }
    }
}

//! Wavefront OBJ.

use std::collections::HashMap;

use gravlab_core::glam::{DVec3, Vec3};
use gravlab_model::{Part, Soup};

use crate::error::{Error, Result, check_cap};
use crate::source::Source;

/// Cutting a concave face takes time as the square of this.
const MAX_CORNERS: usize = 10_000;

pub(super) fn read(source: &Source) -> Result<Soup> {
    let placed = |start: usize| move |error: Error| error.at(source.line_at(start)).within(source);
    // A face may name a vertex that comes after it.
    let vertices = statements(source.text())
        .filter(|(_, words)| words[0] == "v")
        .map(|(start, words)| vertex(&words[1..]).map_err(placed(start)))
        .collect::<Result<Vec<_>>>()?;
    let mut reader = Reader { vertices, ..Reader::default() };
    for (start, words) in statements(source.text()) {
        reader.take(words[0], &words[1..]).map_err(placed(start))?;
    }
    Ok(reader.soup)
}

/// The words of each statement, with the byte at which it starts. A backslash joins a line to the next.
fn statements(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let (mut lines, mut offset) = (text.split_inclusive('\n'), 0);
    std::iter::from_fn(move || {
        let (mut start, mut words) = (offset, Vec::new());
        for line in lines.by_ref() {
            offset += line.len();
            let code = line.split('#').next().unwrap_or_default().trim_end();
            words.extend(code.trim_end_matches('\\').split_whitespace());
            if words.is_empty() {
                start = offset;
            } else if !code.ends_with('\\') {
                break;
            }
        }
        (!words.is_empty()).then_some((start, words))
    })
}

/// A weight or a colour may follow the three numbers.
fn vertex(words: &[&str]) -> Result<DVec3> {
    let numbers: Vec<f32> = words.iter().take(3).map_while(|word| word.parse().ok()).collect();
    let invalid = |_| Error::new("this vertex is not valid OBJ").help("write `v x y z`, with decimal points");
    Ok(Vec3::from_array(numbers.try_into().map_err(invalid)?).as_dvec3())
}

#[derive(Default)]
struct Reader {
    vertices: Vec<DVec3>,
    /// How many of them have been passed.
    so_far: usize,
    soup: Soup,
    /// The piece of each marked name.
    marked: HashMap<String, usize>,
    /// Those of the present object and group, if they are marked.
    object: Option<usize>,
    group: Option<usize>,
}

impl Reader {
    fn take(&mut self, keyword: &str, words: &[&str]) -> Result<()> {
        match keyword {
            "v" => self.so_far += 1,
            "o" => (self.object, self.group) = (self.piece(words.join(" "))?, None),
            "g" => self.group = self.piece(words.join(" "))?,
            "f" | "fo" => self.face(words)?,
            "surf" | "call" => {
                return Err(Error::new(format!(
                    "gravlab reads only faces, and `{keyword}` would add other ground"
                ))
                .help("convert it to a mesh, and export it as one file"));
            }
            _ => {}
        }
        Ok(())
    }

    fn piece(&mut self, name: String) -> Result<Option<usize>> {
        let Some(mark) = Part::of(&name, &serde_json::Value::Null).map_err(Error::new)? else {
            self.soup.pass_over(&name);
            return Ok(None);
        };
        if !self.marked.contains_key(&name) {
            self.marked.insert(name.clone(), self.soup.mark(&name, mark, None).map_err(Error::new)?);
        }
        Ok(self.marked.get(&name).copied())
    }

    fn face(&mut self, words: &[&str]) -> Result<()> {
        check_cap(words.len(), "this face has", MAX_CORNERS, "corners")
            .map_err(|error| error.help("export it as triangles"))?;
        let corners = words.iter().map(|word| self.corner(word)).collect::<Result<Vec<_>>>()?;
        if corners.len() >= 3 {
            self.soup.make_room(corners.len() - 2).map_err(Error::new)?;
            let piece = self.group.or(self.object).unwrap_or(Soup::UNMARKED);
            self.soup.pieces[piece].triangles.extend(triangulate(&corners));
        }
        Ok(())
    }

    /// Vertices count from 1, or back from -1.
    fn corner(&self, word: &str) -> Result<DVec3> {
        let number = word.split('/').next().unwrap_or_default();
        let index = number.parse::<isize>().ok().and_then(|number| match number {
            ..0 => self.so_far.checked_add_signed(number),
            _ => number.unsigned_abs().checked_sub(1),
        });
        index.and_then(|index| self.vertices.get(index).copied()).ok_or_else(|| {
            Error::new(format!("this face is not valid OBJ: there is no vertex `{number}`"))
                .help(format!("the file has {}, which count from 1; export it again", self.vertices.len()))
        })
    }
}

/// Triangles that cover a face and no more, wound as it is. It may be concave, and need not be quite flat.
fn triangulate(corners: &[DVec3]) -> Vec<[DVec3; 3]> {
    let fan = || corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
    let facing = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
    let normal = fan().map(facing).sum::<DVec3>().normalize_or_zero();
    let bend = |index: usize| facing([0, 1, 2].map(|step| corners[(index + step) % corners.len()]));
    if normal == DVec3::ZERO || (0..corners.len()).all(|index| bend(index).dot(normal) > 0.0) {
        return fan().collect();
    }
    let (across, along) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&corner| [across, along].map(|axis| (corner - corners[0]).dot(axis)));
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let wound = |triangle: &[usize; 3]| {
        let [a, b, c] = triangle.map(|index| corners[index]);
        if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(wound).collect()
}

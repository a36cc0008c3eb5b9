//! Copies the Rust in the README and the manual to where the `manual` test compiles it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../README.md\ncargo::rerun-if-changed=../docs");
    let mut pages = vec![PathBuf::from("../README.md")];
    for entry in fs::read_dir("../docs")?.chain(fs::read_dir("../docs/techniques")?) {
        pages.extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|end| end == "md")));
    }
    let mut code = String::new();
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        for (index, block) in fs::read_to_string(&page)?.split("```rust").skip(1).enumerate() {
            let block = block.split("```").next().filter(|block| block.starts_with(['\n', '\r']));
            let block = block.ok_or(format!("{}: mark each block plainly `rust`", page.display()))?;
            code += &format!("mod {name}_{index} {{\nuse super::*;\n{block}}}\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), code)?)
}

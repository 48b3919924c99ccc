//! Reads the example dramas, for tests and benchmarks.

use std::fs;
use std::path::Path;

use footlights_casting::SetFile;
use footlights_library::Library;
use footlights_mind::{Direction, Drama, MAIN_FILE, Page};

/// One in `examples/`, or at a path.
pub fn example(name: &str) -> Drama<'static> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
    let page = |path: &Path| Page {
        name: path.file_name().unwrap().to_string_lossy().into_owned(),
        text: fs::read_to_string(path).unwrap(),
    };
    let mut pages: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| page(&entry.unwrap().path())).collect();
    let set_file =
        pages.extract_if(.., |page| page.name == "set.toml").next().map(|it| SetFile::parse(&it.text).unwrap());
    pages.retain(|page| page.name != "README.md");
    pages.sort_by_key(|page| (page.name != MAIN_FILE, page.name.clone()));
    let direction = Direction { set_file: set_file.unwrap_or_default(), ..Direction::default() };
    Drama::new(pages, &direction, Library::builtin()).unwrap()
}

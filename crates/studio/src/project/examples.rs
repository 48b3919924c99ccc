//! The repository's examples, which are in the binary, and are copied into the folder when they are chosen.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use footlights::backstage::{self, Backstage, Cuts, Easel, Screen, Showing};
use footlights::{DramaOptions, Play, Production, ProductionOptions, SetFile, Size};
use footlights_world::Time;
use include_dir::{Dir, DirEntry, include_dir};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::disk::Part;
use super::folder::DRAMA_FILE;
use crate::counter::{Counter, Order, Request};
use crate::studio::Studio;
use crate::{Refusal, lock};

static FILES: Dir = include_dir!("$OUT_DIR/examples");
static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let mut file: BTreeMap<String, _> = toml::from_str(include_str!("examples.toml")).expect("the list is sound");
    file.remove("example").unwrap_or_default()
});

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskExamples>();
    counter.offer::<OpenExample>();
    counter.stock::<ExamplePicture>();
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[ts(rename = "ExamplePlay")]
struct Example {
    path: String,
    sort: String,
    title: String,
    about: String,
    #[serde(skip_serializing)]
    #[ts(skip)]
    moment: f64,
}

#[derive(Deserialize, TS)]
struct AskExamples {}

impl Request for AskExamples {
    type Reply = Vec<Example>;

    fn answer(self, _: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        Ok(EXAMPLES.clone())
    }
}

/// Copies an example into the folder under a free name, opens it, and gives that name.
#[derive(Deserialize, TS)]
struct OpenExample {
    path: String,
}

impl Request for OpenExample {
    type Reply = String;

    fn answer(self, studio: &Arc<Studio>) -> Result<String, Refusal> {
        let (_, entry) = find(&self.path)?;
        let name = file_name(entry.path());
        match entry {
            DirEntry::File(script) => studio.add_and_open(name, script.contents()),
            DirEntry::Dir(drama) => {
                let folder = studio.folder();
                let home = folder.free_path(name)?;
                // Until it has its main file it is not a drama, so half of one is never offered.
                let mut files = files_of(drama).into_iter().rev();
                files.try_for_each(|(name, text)| folder.create(&home.join(name), text.as_bytes()))?;
                studio.open_path(&home)
            }
        }
    }
}

/// A moment of an example, as the director shoots it.
#[derive(Deserialize, TS)]
struct ExamplePicture {
    path: String,
}

impl Order for ExamplePicture {
    const MEDIA_TYPE: &str = "image/jpeg";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        // They are taken one at a time, which leaves a core for the user's own play.
        static CAMERA: Mutex<()> = Mutex::new(());
        let _turn = lock(&CAMERA);
        let (example, entry) = find(&self.path)?;
        let name = format!("{}-{}.jpg", file_name(entry.path()), env!("CARGO_PKG_VERSION"));
        let kept = studio.options.cache.as_ref().map(|cache| cache.join("examples").join(name));
        if let Some(picture) = kept.as_ref().and_then(|file| std::fs::read(file).ok()) {
            return Ok(picture);
        }
        let picture = photograph(entry, example.moment)?;
        _ = kept.map(|file| Part::write(&file, &picture).and_then(Part::replace));
        Ok(picture)
    }
}

fn photograph(entry: &DirEntry, moment: f64) -> Result<Vec<u8>, Refusal> {
    const QUALITY: u8 = 88;
    let play = match entry {
        DirEntry::File(script) => Play::read(script.contents())?,
        DirEntry::Dir(drama) => {
            let (set, pages): (Vec<_>, Vec<_>) = files_of(drama).into_iter().partition(|(name, _)| *name == "set.toml");
            let mut options = DramaOptions::default();
            options.set_file = set.first().map(|(_, text)| SetFile::parse(text)).transpose()?;
            let mut story = backstage::read_drama(&pages, &options)?.begin(0);
            story.advance(Duration::from_secs_f64(moment + 2.0));
            story.to_play()
        }
    };
    let production = Arc::new(Production::new(play, ProductionOptions::default())?);
    let time = Time::from(moment).min(production.played(0).length - Time::millis(10)).max(Time::ZERO);
    let (cuts, mut easel) = (Cuts::default(), Easel::new(Size::new(560, 315)?));
    let screen = Screen::new(production, 0, &cuts);
    screen.cut(&cuts, &|| true);
    screen.draw(&mut easel, time, Showing::default());
    Ok(footlights_export::jpeg(&easel.image, QUALITY))
}

fn find(path: &str) -> Result<(&'static Example, &'static DirEntry<'static>), Refusal> {
    let example = EXAMPLES.iter().find(|example| example.path == path);
    example.zip(FILES.get_entry(path)).ok_or_else(|| Refusal::new("there is no such example"))
}

/// The names and texts of a drama's files, the main one first.
fn files_of<'a>(drama: &'a Dir<'a>) -> Vec<(&'a str, &'a str)> {
    let mut files: Vec<_> = drama.files().filter_map(|it| Some((file_name(it.path()), it.contents_utf8()?))).collect();
    files.sort_by_key(|&(name, _)| (name != DRAMA_FILE, name));
    files
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

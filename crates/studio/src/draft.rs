//! One revision of the project, put on its feet.

use std::sync::{Arc, Mutex, OnceLock};

use footlights::backstage::{self, Backstage, Cuts, Reader, Screen};
use footlights::{Drama, DramaOptions, Error, Library, Play, Production, ProductionOptions, SetFile};
use footlights_camera::Shot;
use footlights_motion::Stock;
use footlights_world::PlayedScene;

use crate::locator::Locator;
use crate::project::{Kind, Papers, Subject};
use crate::{Refusal, lock};

/// It never changes, so whoever holds it gets answers that agree. Scenes are counted from 0.
pub struct Draft {
    pub papers: Papers,
    pub production: Arc<Production>,
    /// The one that the production is a story of.
    pub drama: Option<Drama>,
    locator: OnceLock<Locator>,
    /// The last to be shown, latest first. They are heavy.
    screens: Mutex<Vec<(usize, ScreenSlot)>>,
    cuts: Arc<Cuts>,
}

/// Whoever first needs the screen puts it up, and any others wait for that.
type ScreenSlot = Arc<OnceLock<Arc<Screen>>>;

/// Makes one draft after another, and keeps what the next can use again.
pub struct Workshop {
    /// With the hashes of the documents that its library was read from.
    reader: Option<(Vec<String>, Arc<Reader>)>,
    cuts: Arc<Cuts>,
    stock: Arc<Stock>,
}

impl Default for Workshop {
    fn default() -> Self {
        Self { reader: None, cuts: Arc::default(), stock: Arc::new(Stock::new(64, 12)) }
    }
}

impl Workshop {
    /// `None` if there is nothing to stage.
    pub fn draft(&mut self, papers: &Papers) -> Result<Option<Draft>, Error> {
        let reader = self.reader(papers)?;
        let library = reader.library().clone();
        let set_file = papers.first(Kind::Set).map(|set| backstage::read_set_file(&set.text, &papers.folder_of(set)));
        let set_file = set_file.transpose()?.unwrap_or_default();
        let (play, drama) = match (papers.subject, papers.first(Kind::Script)) {
            (Subject::Script, Some(script)) if !script.text.trim().is_empty() => {
                (reader.read(script.text.as_bytes(), &papers.folder_of(script))?, None)
            }
            (Subject::Script | Subject::Nothing, _) => return Ok(None),
            (Subject::Performance, _) => (Play::open_with(papers.folder.join(&papers.name), &library)?, None),
            (Subject::Drama, _) => improvise(papers, library, &set_file)?,
        };
        let mut options = ProductionOptions::default();
        (options.set_file, options.seed) = (set_file, papers.seed);
        let mut production = Production::new(play, options)?;
        production.draw_on(self.stock.clone());
        Ok(Some(Draft {
            papers: papers.clone(),
            production: Arc::new(production),
            drama,
            locator: OnceLock::new(),
            screens: Mutex::default(),
            cuts: self.cuts.clone(),
        }))
    }

    fn reader(&mut self, papers: &Papers) -> Result<Arc<Reader>, Error> {
        let files = papers.documents.iter().filter(|it| it.kind == Kind::Library && !it.text.is_empty());
        let hashes: Vec<_> = files.map(|document| document.hash.clone()).collect();
        if let Some((_, reader)) = self.reader.as_ref().filter(|(known, _)| *known == hashes) {
            return Ok(reader.clone());
        }
        let library = if hashes.is_empty() { Library::default() } else { Library::open(&papers.library)? };
        let reader = Arc::new(Reader::new(library));
        *self = Self { reader: Some((hashes, reader.clone())), ..Self::default() };
        Ok(reader)
    }
}

fn improvise(papers: &Papers, library: Library, set_file: &SetFile) -> Result<(Play, Option<Drama>), Error> {
    let mut options = DramaOptions::default();
    (options.library, options.set_file) = (library, Some(set_file.clone()));
    let drama = Drama::open_with(papers.folder.join(&papers.name), &options)?;
    let mut story = drama.begin(papers.seed);
    story.play_out();
    Ok((story.to_play(), Some(drama)))
}

impl Draft {
    const SCREENS_KEPT: usize = 3;

    /// Performs the scene, if that has not been done.
    pub fn scene(&self, scene: usize) -> Result<&PlayedScene, Refusal> {
        match scene < self.production.scene_count() {
            true => Ok(self.production.played(scene)),
            false => Err(Refusal::stale(format!("there is no scene {} now", scene.saturating_add(1)))),
        }
    }

    pub fn screen(&self, scene: usize) -> Result<Arc<Screen>, Refusal> {
        self.scene(scene)?;
        let mut screens = lock(&self.screens);
        let known = screens.iter().position(|&(index, _)| index == scene).map(|at| screens.remove(at).1);
        let slot = known.unwrap_or_default();
        screens.insert(0, (scene, slot.clone()));
        screens.truncate(Self::SCREENS_KEPT);
        drop(screens);
        Ok(slot.get_or_init(|| self.new_screen(scene)).clone())
    }

    /// The shots of a scene, which are chosen now if they have not been, unless they stop being wanted.
    pub fn cut(&self, scene: usize, is_wanted: &dyn Fn() -> bool) -> Option<Arc<[Shot]>> {
        let showing = || lock(&self.screens).iter().find(|it| it.0 == scene).and_then(|it| it.1.get().cloned());
        let shots = showing().unwrap_or_else(|| self.new_screen(scene)).cut(&self.cuts, is_wanted)?;
        // It may have been put up meanwhile.
        showing().into_iter().for_each(|screen| screen.adopt(shots.clone()));
        Some(shots)
    }

    pub fn locator(&self) -> &Locator {
        self.locator.get_or_init(|| Locator::new(self))
    }

    fn new_screen(&self, scene: usize) -> Arc<Screen> {
        Arc::new(Screen::new(self.production.clone(), scene, &self.cuts))
    }
}

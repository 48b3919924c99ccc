//! What a room plays. Its text is kept with the room, so a change to the author's files cannot strand a game.

use std::path::Path;
use std::sync::Arc;

use footlights::backstage::{self, Backstage, drama};
use footlights::{Drama, DramaOptions, Library, Production, ProductionOptions};
use footlights_motion::Stock;
use footlights_world::Person;
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::draft::Draft;
use crate::project::Kind;
use crate::rehearse::cue;

pub struct Work {
    pub hash: String,
    pub title: String,
    /// The names that players know them by, and how each is cast.
    pub roles: Vec<(String, Person)>,
    pub matter: Matter,
    pub library: Library,
    /// For all the rooms that play it.
    pub stock: Arc<Stock>,
}

pub enum Matter {
    Drama(Drama),
    /// With the index of the scene to start at.
    Script(Arc<Production>, usize),
}

/// This is stored, as JSON.
#[derive(Serialize, Deserialize)]
pub struct Text {
    /// Its path in the project.
    pub name: String,
    /// The names and texts of a drama's files, or of the one script.
    files: Vec<(String, String)>,
    set: String,
    script: Option<Staging>,
}

#[derive(Serialize, Deserialize)]
struct Staging {
    seed: u64,
    scene: usize,
}

impl Text {
    /// A script is read from one of its scenes on.
    pub fn of(draft: &Draft, scene: usize) -> Result<Self, Refusal> {
        let papers = &draft.papers;
        // A drama that is the whole folder has no path in it.
        let own = || papers.folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = if papers.name.is_empty() { own() } else { papers.name.clone() };
        let set = papers.first(Kind::Set).map(|it| it.text.to_string());
        let (files, script) = match (&draft.drama, papers.first(Kind::Script)) {
            (Some(drama), _) => {
                let pages = drama::within(drama, |it| it.pages().to_vec());
                (pages.into_iter().map(|page| (page.name, page.text)).collect(), None)
            }
            (None, Some(script)) => {
                draft.scene(scene)?;
                (vec![(script.name.clone(), script.text.to_string())], Some(Staging { seed: papers.seed, scene }))
            }
            (None, None) => {
                return Err(Refusal::new("a saved performance cannot be played").with_hint("open its script or drama"));
            }
        };
        Ok(Self { name, files, set: set.unwrap_or_default(), script })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(bytes).map_err(|_| Refusal::new("the text that this room plays is damaged"))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn hash(&self) -> String {
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&self.to_bytes()))
    }

    /// Casts it and builds its sets, with what is in the project's `folder` now.
    pub fn mount(&self, folder: &Path, library: Library) -> Result<Work, Refusal> {
        let path = folder.join(&self.name);
        let home = if self.script.is_some() { path.parent().unwrap_or(folder) } else { folder };
        let set_file = backstage::read_set_file(&self.set, home)?;
        let files: Vec<_> = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let (title, roles, matter) = match (&self.script, &files[..]) {
            (Some(Staging { seed, scene }), [(_, script)]) => {
                let mut options = ProductionOptions::default();
                (options.set_file, options.seed) = (set_file, *seed);
                let production = Production::new(backstage::read_play(script.as_bytes(), home, &library)?, options)?;
                let (title, roles) = (production.play().title().map(str::to_owned), roles_of(&production, *scene));
                (title, roles, Matter::Script(production.into(), *scene))
            }
            _ => {
                let mut options = DramaOptions::default();
                (options.library, options.set_file) = (library.clone(), Some(set_file));
                let drama = drama::read_drama(&files, &options)?;
                let roles = drama.roles().into_iter().zip(drama::within(&drama, |it| it.company().to_vec()));
                (drama.title(), roles.collect(), Matter::Drama(drama))
            }
        };
        let (title, stock) = (title.unwrap_or_else(|| self.name.clone()), Stock::new(96, 16).into());
        Ok(Work { hash: self.hash(), title, roles, matter, library, stock })
    }
}

impl Work {
    pub fn role(&self, name: &str) -> Option<usize> {
        self.roles.iter().position(|(own, _)| own == name)
    }

    pub fn entries(&self) -> &footlights_library::Library {
        backstage::casting::entries(&self.library)
    }

    /// Where a role's portrait is, from a seat's own address.
    pub fn portrait(&self, role: usize, feeling: &str) -> String {
        self.picture(&format!("person/{role}/{}", if feeling.is_empty() { "-" } else { feeling }))
    }

    /// It has another address whenever it may have changed.
    pub fn picture(&self, path: &str) -> String {
        format!("{path}?{}", &self.hash[..8])
    }
}

/// Those who have a cue from a scene on, in the order of their first.
fn roles_of(production: &Production, first: usize) -> Vec<(String, Person)> {
    let mut roles: Vec<(String, Person)> = Vec::new();
    for (scene, reading) in production.understanding().iter().flat_map(|it| it.scenes.iter().enumerate().skip(first)) {
        for name in reading.intents.iter().filter_map(|intent| cue::owner(intent, production.entries())) {
            if roles.iter().all(|(own, _)| own != name) {
                let person = production.played(scene).company.iter().find(|it| it.name == name && it.group.is_none());
                roles.extend(person.map(|person| (name.to_owned(), person.clone())));
            }
        }
    }
    roles
}

//! What all requests share: the project, and its latest draft.

use std::sync::{Arc, Mutex};

use footlights::backstage::Screen;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use ts_rs::TS;

use crate::draft::Draft;
use crate::project::{self, Papers, Project, ProjectStatus};
use crate::room::House;
use crate::stager::{Stager, Trouble};
use crate::watch::Easels;
use crate::{Options, Refusal, export, lock, prompt, rehearse, sound};

pub struct Studio {
    pub options: Options,
    project: Mutex<Project>,
    pub stager: Stager,
    pub easels: Easels,
    pub booth: sound::Booth,
    pub green_room: crate::cast::GreenRoom,
    pub prompt_desk: prompt::Desk,
    pub rehearsal_room: rehearse::Room,
    pub print_shop: export::Shop,
    pub house: House,
    pub surveyor: crate::survey::Surveyor,
    /// Every page is sent each change to this.
    pub status: watch::Sender<Status>,
}

/// Enough for the page to tell what it must ask for again.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub project: ProjectStatus,
    /// The latest revision that has been read, whether or not it could be staged.
    pub read: u64,
    /// The revision that is on stage. There is none while the script is blank.
    pub staged: Option<u64>,
    /// Why the latest that was read is not the one on stage.
    pub trouble: Option<Trouble>,
    /// The latest revision of which every scene has been played, so that all remarks are in.
    pub checked: u64,
    /// It goes up whenever the shots of the scene that is being watched have been chosen.
    pub cuts: u64,
}

/// A playing of a scene that can be seen and heard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Source {
    /// From 0.
    Scene {
        scene: usize,
    },
    Rehearsal,
}

impl Studio {
    /// Its threads run for as long as the program does. `address` is the one that guests know it by.
    pub fn open(project: Project, options: Options, address: String) -> Arc<Self> {
        let status = Status { project: project.status(), read: 0, staged: None, trouble: None, checked: 0, cuts: 0 };
        let studio = Arc::new(Self {
            house: House::new(&options.hosting, address, &project.papers()),
            options,
            surveyor: Default::default(),
            stager: Stager::new(project.papers()),
            project: Mutex::new(project),
            easels: Easels::default(),
            booth: sound::Booth::default(),
            green_room: Default::default(),
            prompt_desk: prompt::Desk::default(),
            rehearsal_room: rehearse::Room::default(),
            print_shop: export::Shop::default(),
            status: watch::Sender::new(status),
        });
        Stager::start(&studio);
        House::start(&studio);
        project::keep_watch(&studio);
        studio
    }

    /// The only way to the project, so that no change to it goes unstaged or untold.
    pub fn with_project<T>(&self, work: impl FnOnce(&mut Project) -> T) -> T {
        let mut project = lock(&self.project);
        let before = project.revision();
        let outcome = work(&mut project);
        if project.revision() != before {
            self.stager.hand_in(project.papers());
        }
        let now = project.status();
        self.status.send_if_modified(|status| std::mem::replace(&mut status.project, now.clone()) != now);
        outcome
    }

    pub fn papers(&self) -> Papers {
        self.with_project(|project| project.papers())
    }

    /// What is on stage, which may be a moment behind the text, or further while that has a mistake in it.
    pub fn draft(&self) -> Result<Arc<Draft>, Refusal> {
        self.stager.draft()
    }

    /// The draft of the text as it now stands, which a correction must be made from.
    pub fn fresh_draft(&self) -> Result<Arc<Draft>, Refusal> {
        self.stager.draft_of(self.with_project(|project| project.revision()))
    }

    pub fn screen(&self, source: Source) -> Result<Arc<Screen>, Refusal> {
        match source {
            Source::Scene { scene } => self.draft()?.screen(scene),
            Source::Rehearsal => self.rehearsal_room.screen(),
        }
    }
}

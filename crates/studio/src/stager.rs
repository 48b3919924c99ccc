//! Keeps the stage up with the text.
//!
//! One thread reads the latest revision and skips any that were overtaken. Another does what nobody should wait for:
//! it chooses the shots of the scene that is being watched, then plays the rest for their remarks, then cuts those too.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use footlights::backstage::Backstage;
use footlights::{Diagnostic, Error};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::{Draft, Workshop};
use crate::project::{Kind, Papers};
use crate::studio::Studio;
use crate::{Refusal, lock};

/// The scenes that are not being watched wait until the typing has stopped for this long.
const LULL: Duration = Duration::from_millis(350);

/// Time for the picture of a new draft to be drawn, before a core is taken for anything else.
const COURTESY: Duration = Duration::from_millis(150);

pub struct Stager {
    desk: Mutex<Desk>,
    changed: Condvar,
    /// The latest revision that has been handed in.
    latest: AtomicU64,
    /// The scene of the last frame that was asked for.
    watched: AtomicUsize,
}

#[derive(Default)]
struct Desk {
    waiting: Option<Papers>,
    read: u64,
    draft: Option<Arc<Draft>>,
    trouble: Option<Trouble>,
}

/// A mistake that keeps the text from being staged at all.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Trouble {
    pub message: String,
    pub hint: Option<String>,
    /// The name of the document that it is in.
    pub document: Option<String>,
    pub line: Option<usize>,
}

impl Stager {
    pub fn new(papers: Papers) -> Self {
        let latest = papers.revision.into();
        let desk = Mutex::new(Desk { waiting: Some(papers), ..Desk::default() });
        Self { desk, changed: Condvar::new(), latest, watched: 0.into() }
    }

    pub fn start(studio: &Arc<Studio>) {
        for work in [Self::read_on, Self::finish_off] {
            let studio = studio.clone();
            thread::spawn(move || work(&studio.stager, &studio));
        }
    }

    pub fn hand_in(&self, papers: Papers) {
        self.latest.store(papers.revision, Relaxed);
        lock(&self.desk).waiting = Some(papers);
        self.changed.notify_all();
    }

    pub fn watch(&self, scene: usize) {
        self.watched.store(scene, Relaxed);
    }

    pub fn draft(&self) -> Result<Arc<Draft>, Refusal> {
        let desk = self.wait_until(|desk| desk.read > 0);
        desk.draft.clone().ok_or_else(|| desk.refusal())
    }

    /// Waits for a revision to be read, or a later one.
    pub fn draft_of(&self, revision: u64) -> Result<Arc<Draft>, Refusal> {
        let desk = self.wait_until(|desk| desk.read >= revision);
        desk.draft.clone().filter(|_| desk.trouble.is_none()).ok_or_else(|| desk.refusal())
    }

    /// Waits for a later revision than one to be read, and then to stay the latest for a while. Gives that revision.
    pub fn wait_for_a_lull(&self, mut revision: u64, lull: Duration) -> u64 {
        loop {
            revision = self.wait_until(|desk| desk.read > revision).read;
            thread::sleep(lull);
            if self.latest.load(Relaxed) == revision {
                return revision;
            }
        }
    }

    fn wait_until(&self, is_ready: impl Fn(&Desk) -> bool) -> MutexGuard<'_, Desk> {
        self.changed.wait_while(lock(&self.desk), |desk| !is_ready(desk)).unwrap_or_else(PoisonError::into_inner)
    }

    fn read_on(&self, studio: &Studio) {
        let mut workshop = Workshop::default();
        loop {
            let Some(papers) = self.wait_until(|desk| desk.waiting.is_some()).waiting.take() else { continue };
            let made = catch_unwind(AssertUnwindSafe(|| workshop.draft(&papers)));
            let made = made.unwrap_or_else(|_| Err(Error::Unreadable(Refusal::breakdown().message)));
            let mut desk = lock(&self.desk);
            // What was last staged stays in view while a mistake is mended, unless it is another play.
            let earlier = desk.draft.take();
            let kept = earlier.clone().filter(|draft| draft.papers.name == papers.name);
            (desk.draft, desk.trouble) = match made {
                Ok(draft) => (draft.map(Arc::new), None),
                Err(error) => (kept, Some(Trouble::new(error, &papers))),
            };
            desk.read = papers.revision;
            studio.status.send_modify(|status| {
                (status.read, status.trouble) = (desk.read, desk.trouble.clone());
                status.staged = desk.draft.as_ref().map(|draft| draft.papers.revision);
            });
            drop(desk);
            self.changed.notify_all();
            // A long play takes a while to free, which the picture need not compete with.
            drop(self.changed.wait_timeout_while(lock(&self.desk), COURTESY, |desk| desk.waiting.is_none()));
            drop(earlier);
        }
    }

    fn finish_off(&self, studio: &Studio) {
        let mut done = 0;
        loop {
            let desk = self.wait_until(|desk| desk.read > done);
            let draft;
            (done, draft) = (desk.read, desk.draft.clone());
            drop(desk);
            let is_current = || self.latest.load(Relaxed) == done;
            // A scene that cannot be played is reported to whoever asks for it.
            catch_unwind(AssertUnwindSafe(|| self.finish(&*draft?, studio, &is_current))).ok();
        }
    }

    /// `None` once the draft has been overtaken.
    fn finish(&self, draft: &Draft, studio: &Studio, is_current: &dyn Fn() -> bool) -> Option<()> {
        let scenes = 0..draft.production.scene_count();
        let watched = || self.watched.load(Relaxed).min(scenes.end - 1);
        let mut is_cut = vec![false; scenes.end];
        let mut cut = |scene: usize| {
            let (was_watched, is_abandoned) = (watched(), std::cell::Cell::new(false));
            let is_wanted = || {
                is_abandoned.set(is_abandoned.get() || !is_current() || watched() != was_watched);
                !is_abandoned.get()
            };
            if !is_cut[scene] && draft.cut(scene, &is_wanted).is_some() {
                is_cut[scene] = true;
                studio.status.send_if_modified(|status| (scene == watched()).then(|| status.cuts += 1).is_some());
            }
            is_current().then_some(is_cut[scene])
        };

        // The scene's old shots will do until its new picture has been drawn.
        draft.screen(watched()).ok()?;
        drop(self.changed.wait_timeout_while(lock(&self.desk), COURTESY, |_| is_current()));
        while !cut(watched())? {}
        if scenes.end > 1 {
            drop(self.changed.wait_timeout_while(lock(&self.desk), LULL, |_| is_current()));
        }
        for scene in scenes.clone() {
            cut(watched())?;
            draft.production.played(scene);
        }
        studio.status.send_modify(|status| status.checked = draft.papers.revision);
        let from = watched();
        for scene in (from..scenes.end).chain(0..from) {
            while !(cut(watched())? && cut(scene)?) {}
        }
        Some(())
    }
}

impl Desk {
    fn refusal(&self) -> Refusal {
        match &self.trouble {
            Some(Trouble { message, hint, .. }) => Refusal { hint: hint.clone(), ..Refusal::new(message) },
            None => Refusal::new("there is nothing on stage yet").with_hint("write a line or two first"),
        }
    }
}

impl Trouble {
    /// With its place, for someone who has no page to show that.
    pub fn refusal(&self) -> Refusal {
        let place = self.document.as_ref().zip(self.line).map(|(document, line)| format!("{document}:{line}: "));
        Refusal { hint: self.hint.clone(), ..Refusal::new(place.unwrap_or_default() + &self.message) }
    }

    fn new(error: Error, papers: &Papers) -> Self {
        let of_kind = |kind| papers.first(kind).map(|document| document.name.clone());
        let at = |mistake: &Diagnostic, document| Self {
            message: mistake.message.clone(),
            hint: mistake.hint.clone(),
            document,
            line: Some(mistake.line),
        };
        let named = |file: Option<&Path>| papers.name_of(file?);
        match &error {
            Error::Script(mistake) => at(mistake, of_kind(Kind::Script)),
            Error::SetFile(mistake) => at(mistake, of_kind(Kind::Set)),
            Error::Library { file, mistake, .. } => at(mistake, named(Some(file))),
            Error::Drama(mistakes) if let Some(first) = mistakes.first() => at(first, named(first.file.as_deref())),
            other => Self { message: other.to_string(), hint: None, document: None, line: None },
        }
    }
}

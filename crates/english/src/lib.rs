//! Turns the sentences of a script into intents.
//!
//! A direction goes through five steps: `token` splits it into words, `term` finds names and phrases among them,
//! `grammar` parses those into the clauses of `syntax`, `reference` resolves their nouns, and `meaning` picks a sense
//! from the library. `direction` runs the steps, with `subject` to say whom each clause is about and `ambiguity` to
//! choose among readings, and `enact` turns what comes out into intents. `groups`, `events`, `bustle` and `cues` add
//! people in numbers, what befalls them, and measured times. `camera` takes out what is said to the camera.
//!
//! Invariant: only what the text settles is settled here; where anything ends up is the stage's affair.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod dialogue;

mod advice;
mod ambiguity;
mod bustle;
mod camera;
mod caption;
mod cast;
mod cues;
mod direction;
mod discourse;
mod enact;
mod events;
mod gender;
mod gloss;
mod grammar;
mod groups;
mod habits;
mod hints;
mod inner_voice;
mod introduction;
mod inventory;
mod lexicon;
mod listening;
mod looks;
mod meaning;
mod morphology;
mod narration;
mod orders;
mod overlap;
mod presence;
mod prompting;
mod pronunciation;
mod prosody;
mod recital;
mod reference;
mod report;
mod scene;
mod sequence;
mod speech;
mod stranger;
mod subject;
mod syntax;
mod term;
mod token;
mod traffic;
mod verbs;
mod wording;

use std::sync::Arc;

use footlights_library::Library;
use footlights_script::{Diagnostic, Script};
use footlights_world::{CameraCue, Framing, Intent, Mention, Portrait, SceneBrief};

use crate::cast::Cast;
use crate::habits::Habits;
use crate::lexicon::Lexicon;
use crate::recital::Repertoire;
use crate::scene::Reader;

pub use gloss::{Gloss, Glossed};
pub use inner_voice::InnerVoice;
pub use narration::{Gap, Narrator, Notebook, Strand, Told, Viewpoint, protagonist};
pub use pronunciation::pronounce;
pub use report::{ActionReport, CameraReport, DirectionReport, SpeechReport, Tally, UnknownWord};
pub use verbs::{Verb, verbs};

/// All that the words of a script say.
#[derive(Debug, Clone, PartialEq)]
pub struct Understanding {
    /// The whole cast, with the most speeches first. The members of groups are only in the briefs of their scenes.
    pub portraits: Vec<Portrait>,
    /// One for each scene of the script.
    pub scenes: Vec<Reading>,
}

impl Tally {
    /// Counts the directions of some scenes, and those of them that were understood in full.
    pub fn of(scenes: &[Reading]) -> Self {
        let directions = scenes.iter().flat_map(|scene| &scene.directions);
        let understood = directions.clone().filter(|direction| direction.unread.is_empty()).count();
        Self { directions: directions.count(), understood }
    }
}

/// All that the words of one scene say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    pub brief: SceneBrief,
    pub intents: Vec<Intent>,
    /// What is asked of the camera, in order.
    pub camera: Vec<CameraCue>,
    pub speeches: Vec<SpeechReport>,
    pub directions: Vec<DirectionReport>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the words of its directions were taken for.
    pub glosses: Vec<Gloss>,
    /// Why it cannot be staged at all, if it is past a limit.
    pub refusal: Option<Diagnostic>,
}

/// Understands as much of `script` as the library has words for. The rest is reported and captioned.
pub fn understand(script: &Script, library: &Library) -> Understanding {
    Linguist::new(library).understand(script)
}

/// Has a library's words indexed, for understanding one script after another.
pub struct Linguist<'l>(Arc<Lexicon<'l>>);

impl<'l> Linguist<'l> {
    pub fn new(library: &'l Library) -> Self {
        Self(Lexicon::new(library).into())
    }

    /// One that is quicker with a script that is much like the last.
    pub fn for_drafts(library: &'l Library) -> Self {
        let mut lexicon = Lexicon::new(library);
        lexicon.repertoire = Some(Repertoire::default());
        Self(lexicon.into())
    }

    pub fn understand(&self, script: &Script) -> Understanding {
        let Self(lexicon) = self;
        lexicon.repertoire.iter().for_each(Repertoire::turn_over);
        let mut cast = Cast::new(script, lexicon);
        let habits = Habits::of(script, lexicon);
        if !habits.is_foreign {
            gender::survey(script, lexicon, &mut cast);
            introduction::survey(script, lexicon, &mut cast);
        }

        let mut scenes: Vec<Reading> = Vec::new();
        for (index, scene) in script.scenes.iter().enumerate() {
            let reader = Reader { habits, ..Reader::new(script, lexicon, cast) };
            let last = scenes.last().filter(|_| script.scenes[index - 1].play == scene.play);
            let earlier = reader.carried_on_from(last.map(|last| &last.brief), scene);
            let mut reading;
            (reading, cast) = reader.following(&scenes, scene).read(scene);
            reading.brief.hints.earlier = earlier;
            scenes.push(reading);
        }
        if let Some(note) = habits.note(script) {
            let line = script.source.line_of(note.span.start);
            let scene = script.scenes.iter().rposition(|scene| scene.line <= line).unwrap_or(0);
            scenes[scene].diagnostics.push(note);
        }
        Understanding { portraits: cast.portraits(), scenes }
    }

    /// Reads the `words` of a shot that is pinned in one of a script's scenes, which has this `company`.
    /// The things that they name come with it. The error is a clause that says why they cannot be used.
    pub fn read_shot(
        &self,
        words: &str,
        script: &Script,
        scene: usize,
        company: &[Portrait],
    ) -> Result<(Framing, Vec<Mention>), String> {
        let Self(lexicon) = self;
        let mut cast = Cast::new(script, lexicon);
        cast.play = script.scenes[scene].play;
        let named = company.iter().filter(|portrait| portrait.group.is_none());
        cast.speaking = named.map(|it| cast.person(&it.name).unwrap_or_else(|| cast.add(&it.name))).collect();
        Reader::new(script, lexicon, cast).read_pinned_shot(words)
    }
}

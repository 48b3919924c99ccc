//! Writes what is said at the prompt into the script, and a spot that was pointed at into the set file.

use footlights::backstage::{Addition, Backstage, Interjection};
use footlights::{Dialogue, ProductionOptions, Reply};
use footlights_english::dialogue::BareSpot;
use footlights_world::{Cause, PassageKind, PlayedScene, Time};
use serde::Serialize;
use ts_rs::TS;

use super::{Conversation, Hearing, PrompterReply};
use crate::Refusal;
use crate::project::{Document, Kind, Subject};
use crate::studio::Studio;

const LABEL: &str = "a sentence at the prompt";
/// How far into a shot that was asked for the playhead is left.
const GLIMPSE: Time = Time::millis(200);

pub struct Statement {
    pub addition: Addition,
    /// The spot of the floor that it is about.
    pub spot: Option<BareSpot>,
}

#[derive(Serialize, TS)]
pub struct Added {
    /// What was assumed.
    words: String,
    /// As it is in the script, and where.
    written: String,
    document: String,
    line: u32,
    /// When it is played.
    start: f64,
    end: f64,
    revision: u64,
}

impl Hearing<'_> {
    pub(super) fn add(&self, statement: Statement, conversation: &mut Conversation) -> Result<PrompterReply, Refusal> {
        let (papers, before) = (&self.draft.papers, &*self.draft.production);
        let Some(script) = papers.first(Kind::Script).filter(|_| before.script().is_some()) else {
            let words = match papers.subject {
                Subject::Drama => "A drama is improvised, so it has no script to add to. You can ask about it.",
                _ => "A saved performance cannot be changed. You can ask about it.",
            };
            return Ok(PrompterReply::Objection { words: words.to_owned() });
        };
        let last_added = conversation.last_added.filter(|&(revision, _)| revision == papers.revision);
        let after = last_added.map_or_else(|| line_playing(before.played(self.scene), self.time), |(_, line)| line);
        let write = |addition: &Addition| Interjection::new((before, &script.text), (self.scene, after), addition);
        let reviewed = self.spot_on(statement, write).and_then(|(addition, interjection, remark)| {
            let scene = (before.played(self.scene), self.scene);
            Ok((interjection.review(&addition, scene, &mut conversation.recollection)? + &remark, interjection))
        });
        let (words, Interjection { text, lines, production }) = match reviewed {
            Ok(reviewed) => reviewed,
            Err(words) => return Ok(PrompterReply::Objection { words }),
        };
        let revision = self.save((script, &text), production.set_file().text())?;

        let scene = production.played(self.scene);
        let shots = || scene.camera_calls.iter().map(|it| (it.origin.line, it.start, it.start + GLIMPSE));
        let own = || doings(scene).chain(shots()).filter(|(line, ..)| lines.contains(line));
        let start = own().map(|(_, start, _)| start).min().unwrap_or(self.time);
        let end = own().map(|(.., end)| end).max().unwrap_or(self.time).min(scene.length);
        (conversation.moment, conversation.last_added) = (Some((self.scene, end)), Some((revision, *lines.end())));
        let line = *lines.start();
        let written = text.lines().skip(line as usize - 1).take(lines.count()).collect::<Vec<_>>().join(" ");
        let (document, start, end) = (script.name.clone(), start.into(), end.into());
        Ok(PrompterReply::Added(Added { words, written, document, line, start, end, revision }))
    }

    /// Saves the script and the set file as one change, and gives the revision that this makes.
    fn save(&self, (script, text): (&Document, &str), set_text: &str) -> Result<u64, Refusal> {
        self.studio.with_project(|project| {
            if project.revision() != self.draft.papers.revision {
                return Err(Refusal::stale("the play has been changed meanwhile").with_hint("say it again"));
            }
            project.change(LABEL, &script.name, &script.hash, text)?;
            if let Some(set) = self.draft.papers.first(Kind::Set).filter(|set| *set.text != *set_text) {
                project.change(LABEL, &set.name, &set.hash, set_text)?;
                project.join_changes();
            }
            Ok(project.revision())
        })
    }
}

/// A blank script has no stage to speak of, so its first sentence is taken as `footlights direct` takes it.
pub(super) fn open_blank_script(studio: &Studio, line: &str) -> Result<Option<PrompterReply>, Refusal> {
    let papers = studio.papers();
    let is_blank = |script: &&Document| papers.subject == Subject::Script && script.text.trim().is_empty();
    let Some(script) = papers.first(Kind::Script).filter(is_blank) else { return Ok(None) };
    let mut options = ProductionOptions::default();
    options.seed = papers.seed;
    let mut dialogue = Dialogue::new(None, options)?;
    let (blank, reply) = (dialogue.script(), dialogue.say(line));
    let words = if let Reply::Words(words) = reply { words } else { "There is nothing on stage yet.".to_owned() };
    let Some(text) = dialogue.script().filter(|text| Some(text) != blank.as_ref()) else {
        return Ok(Some(PrompterReply::Objection { words }));
    };
    let (document, revision) = (script.name.clone(), studio.rewrite(LABEL, script, &text)?.revision);
    let (line, written) = (text.lines().count() as u32, text.lines().last().unwrap_or_default().to_owned());
    let end = dialogue.production().played(0).length.into();
    Ok(Some(PrompterReply::Added(Added { words, written, document, line, start: 0.0, end, revision })))
}

/// A line of the passage that is playing, or of the last after that which only describes.
fn line_playing(scene: &PlayedScene, time: Time) -> u32 {
    let begun = doings(scene).filter(|&(_, start, _)| start <= time).map(|(line, ..)| line).max().unwrap_or_default();
    let calls = scene.camera_calls.iter().map(|it| it.origin.line);
    let cuts = calls.chain(scene.transitions.iter().map(|it| it.origin.line));
    let next = doings(scene).map(|(line, ..)| line).chain(cuts).filter(|&line| line > begun).min();
    let passages = scene.script.iter().filter(|it| it.kind == PassageKind::Direction);
    let described = passages.map(|it| it.origin.line).filter(|&line| next.is_none_or(|next| line < next));
    described.fold(begun, u32::max)
}

/// All that the script has brought about, each with its line, its start and its end.
fn doings(scene: &PlayedScene) -> impl Iterator<Item = (u32, Time, Time)> {
    let steps = scene.steps.iter().filter(|step| matches!(step.cause, Cause::Direction | Cause::Need | Cause::Pin));
    (steps.map(|it| (it.origin.line, it.start, it.end)))
        .chain(scene.lines.iter().map(|it| (it.origin.line, it.start, it.end)))
        .chain(scene.captions.iter().map(|it| (it.origin.line, it.start, it.start)))
        .chain(scene.situations.iter().map(|it| (it.origin.line, it.start, it.arrived)))
        .chain(scene.incidents.iter().map(|it| (it.origin.line, it.start, it.start)))
}

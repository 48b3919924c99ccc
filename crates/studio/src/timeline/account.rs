//! Says why something in a scene is as it is, after Strassmann's inspectors.

use std::sync::Arc;

use footlights::backstage::{ASPECT, Backstage};
use footlights_library::Library;
use footlights_script::Voice;
use footlights_world::{Cause, Line, Origin, PersonId, PlayedScene, Situation, Step, Target, Time, Tracks};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::graph::cue_in_words;
use super::pinning::{Pinboard, passage_at};
use super::shots::{self, ShotMakings, shot_in_words};
use super::wording::{cause_in_words, is_worth_showing, parties, spaced, step_in_words};
use super::{Inspected, InspectedKind as Kind, among};
use crate::Refusal;
use crate::counter::Request;
use crate::locator::Caret;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskWhy {
    scene: usize,
    time: f64,
    /// With none, it is about all that is going on at `time`.
    of: Option<Inspected>,
}

#[derive(Serialize, TS)]
pub struct WhyAccounts {
    revision: u64,
    accounts: Vec<WhyAccount>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WhyAccount {
    of: Inspected,
    title: String,
    /// What sort of thing it is, or what brought it about.
    sort: String,
    /// The place in the company of whoever it belongs to.
    person: Option<usize>,
    why: String,
    times: Option<[f64; 2]>,
    facts: Vec<WhyFact>,
    /// The words of the script that it comes of, and where they start.
    source: Option<(String, Caret)>,
    is_pinned: bool,
    /// If it is a shot that can be swapped.
    makings: Option<ShotMakings>,
}

#[derive(Serialize, TS)]
struct WhyFact {
    label: &'static str,
    mentions: Vec<WhyMention>,
}

/// Some words, and what they lead to.
#[derive(Serialize, TS)]
pub struct WhyMention {
    pub words: String,
    pub of: Option<Inspected>,
}

pub struct Inspector<'a> {
    pub board: Pinboard<'a>,
    pub scene: &'a PlayedScene,
    pub tracks: Tracks<'a>,
    pub library: &'a Library,
    pub time: Time,
}

impl Request for AskWhy {
    type Reply = WhyAccounts;

    fn answer(self, studio: &Arc<Studio>) -> Result<WhyAccounts, Refusal> {
        let draft = studio.draft()?;
        let (board, scene) = (Pinboard::new(&draft, self.scene)?, draft.scene(self.scene)?);
        let (library, time) = (draft.production.entries(), self.time.clamp(0.0, scene.length.into()).into());
        let inspector = Inspector { board, scene, tracks: Tracks::new(scene), library, time };
        let subjects = self.of.map_or_else(|| inspector.going_on(), |of| vec![of]);
        let accounts = subjects.into_iter().map(|of| inspector.account(of)).collect::<Result<_, _>>()?;
        Ok(WhyAccounts { revision: draft.papers.revision, accounts })
    }
}

impl Inspector<'_> {
    fn going_on(&self) -> Vec<Inspected> {
        const MOST: usize = 12;
        let shots = shots::chosen(&self.board).unwrap_or_default();
        let shot = shots.iter().rposition(|shot| shot.start <= self.time).map(|index| Kind::Shot.at(index));
        let situations = self.scene.situations.iter().enumerate().filter(|(_, it)| self.is_now(it.start, it.end));
        let situations = situations.map(|(index, _)| Kind::Situation.at(index));
        let steps = self.steps_under_way().map(|(index, _)| Kind::Step.at(index));
        shot.into_iter().chain(steps).chain(situations).take(MOST).collect()
    }

    fn account(&self, of: Inspected) -> Result<WhyAccount, Refusal> {
        let scene = self.scene;
        let account = match of.kind {
            Kind::Step => self.step(of, among(&scene.steps, of.index)?),
            Kind::Line => self.line(of, among(&scene.lines, of.index)?),
            Kind::Shot => self.shot(of)?,
            Kind::Situation => self.situation(of, among(&scene.situations, of.index)?),
            Kind::Person => self.person(of, among(&scene.company, of.index)?),
            Kind::Thing => self.thing(of, among(&scene.set.things, of.index)?),
            Kind::Region => self.region(of, among(&scene.set.marks, of.index)?),
            Kind::Incident => {
                let it = among(&scene.incidents, of.index)?;
                let account = WhyAccount::new(of, spaced(&it.event), "Event").fact("Cue", [cue_in_words(it.timing)]);
                self.played(account, (it.start, it.end.min(scene.length)), "", it.origin)
            }
            Kind::Cue => {
                let cue = among(&scene.cues, of.index)?;
                let account = WhyAccount::new(of, &cue.text, &format!("{} cue", cue.department.name()));
                let account = account.fact("Cause", [cause_in_words(cue.cause).to_owned()]);
                self.played(account, (cue.start, cue.start), "", cue.origin)
            }
        };
        Ok(WhyAccount { is_pinned: !self.board.entries_behind(of)?.is_empty(), ..account })
    }

    fn step(&self, of: Inspected, step: &Step) -> WhyAccount {
        let rules = step.rules.iter().filter_map(|rule| self.library.rule.get(rule)).map(|rule| rule.summary.clone());
        let kin = || self.scene.steps.iter().enumerate().filter(|(_, it)| it.origin.span == step.origin.span);
        let kin = || kin().filter(|(_, it)| is_worth_showing(it) && it.skill != "look");
        let purpose = kin().find(|(_, it)| it.cause == Cause::Direction && it.start >= step.start);
        let errands = kin().filter(|(_, it)| it.cause == Cause::Need && it.start <= step.start);
        let (thing, target) = parties(step);
        let title =
            format!("{}: {}", self.scene.company[step.actor.0].name, step_in_words(step, self.scene, self.library));
        let account = WhyAccount::new(of, title, cause_in_words(step.cause))
            .belonging_to(Some(step.actor))
            .fact("Who", self.mention(Target::Person(step.actor)))
            .fact("Involves", thing.into_iter().chain(target).filter_map(|party| self.mention(party)))
            .fact("Needed for", purpose.filter(|_| step.cause == Cause::Need).map(|it| self.mention_step(it)))
            .fact("Needs", errands.filter(|_| step.cause == Cause::Direction).map(|it| self.mention_step(it)))
            .fact("Rules", rules);
        self.played(account, (step.start, step.end), &step.why, step.origin)
    }

    fn line(&self, of: Inspected, line: &Line) -> WhyAccount {
        let speakers = line.speakers.iter().map(|who| self.scene.company[who.0].name.as_str());
        let voice = match line.voice {
            Voice::OnStage => line.delivery.aside.then_some("aside"),
            Voice::OffStage => Some("off stage"),
            Voice::Over => Some("voice-over"),
        };
        let manner = voice.into_iter().chain(line.delivery.tone.as_deref());
        let manner = manner.chain(line.delivery.interrupted.then_some("cut short")).map(spaced);
        let pause = self.board.pause_before(line).map(|it| format!("{} s", it.pin.delay.seconds()));
        let title = format!("{} speaks", speakers.collect::<Vec<_>>().join(" and "));
        let account = WhyAccount::new(of, title, "Line")
            .belonging_to(line.speakers.first().copied())
            .fact("Who", line.speakers.iter().filter_map(|&who| self.mention(Target::Person(who))))
            .fact("To", line.to.and_then(|who| self.mention(Target::Person(who))))
            .fact("Manner", manner)
            .fact("Feeling", line.speakers.first().and_then(|&who| self.feeling(who, line.start)))
            .fact("Held back", pause);
        self.played(account, (line.start, line.end), "", line.origin)
    }

    fn shot(&self, of: Inspected) -> Result<WhyAccount, Refusal> {
        let shots = shots::chosen(&self.board)?;
        let shot = among(&shots, of.index)?;
        let call = shots::call_for(shot, self.scene);
        let sort = match call.map(|call| self.board.behind_call(call)) {
            Some(Some(_)) => cause_in_words(Cause::Pin),
            Some(None) => cause_in_words(Cause::Direction),
            None => "The director's choice",
        };
        let things = shot.things.iter().map(|&thing| Target::Thing(thing));
        let subjects = things.chain(shot.subjects.iter().map(|&who| Target::Person(who)));
        let makings = self.board.draft.production.script().map(|_| ShotMakings::of(shot, &self.tracks));
        let account = WhyAccount { makings, ..WhyAccount::new(of, shot_in_words(shot, self.scene), sort) }
            .fact("Shows", subjects.filter_map(|subject| self.mention(subject)))
            .fact("Lens", [format!("{:.0} mm", shot.focal_length(ASPECT))])
            .fact("Angle", shot.angles.iter().copied().map(spaced))
            .fact("Leaves out", shot.cleared.iter().filter_map(|&who| self.mention(Target::Person(who))).take(6))
            .fact("Struck", shot.struck.iter().map(|struck| struck.name.clone()));
        Ok(self.played(account, (shot.start, shot.end), &shot.why, call.map(|it| it.origin).unwrap_or_default()))
    }

    fn situation(&self, of: Inspected, it: &Situation) -> WhyAccount {
        let stage = match self.time {
            now if now < it.start => "still to come",
            now if now < it.arrived => "on their way",
            now if now <= it.end => "in their places",
            _ => "over",
        };
        let others = self.scene.situations.iter().enumerate();
        let others = others.filter(|&(index, other)| other.group == it.group && index != of.index);
        let others = others.map(|(index, other)| WhyMention {
            words: other.telling(self.library),
            of: Some(Kind::Situation.at(index)),
        });
        let account = WhyAccount::new(of, format!("{} {}", it.group, it.telling(self.library)), "Group")
            .fact("People", [it.members.len().to_string()])
            .fact("Cue", [cue_in_words(it.timing)])
            .fact("Now", [stage.to_owned()])
            .fact("At other times", others);
        self.played(account, (it.start, it.end.min(self.scene.length)), &it.why, it.origin)
    }

    /// Adds when something happens, why, and the words that it comes of.
    fn played(&self, account: WhyAccount, (start, end): (Time, Time), why: &str, origin: Origin) -> WhyAccount {
        let passage = passage_at(self.scene, origin.span).filter(|_| origin.line > 0);
        let source = passage.map(|it| (it.text.clone(), self.board.draft.locator().caret(it.origin.span.start)));
        WhyAccount { times: Some([start.into(), end.into()]), why: why.to_owned(), source, ..account }
    }
}

impl WhyAccount {
    pub fn new(of: Inspected, title: impl Into<String>, sort: &str) -> Self {
        let (person, why, times, facts, source, is_pinned, makings) = Default::default();
        Self { of, title: title.into(), sort: sort.to_owned(), person, why, times, facts, source, is_pinned, makings }
    }

    pub fn belonging_to(self, who: Option<PersonId>) -> Self {
        Self { person: who.map(|who| who.0), ..self }
    }

    /// One with nothing to mention is left out.
    pub fn fact(mut self, label: &'static str, mentions: impl IntoIterator<Item: Into<WhyMention>>) -> Self {
        let mentions: Vec<_> = mentions.into_iter().map(Into::into).collect();
        self.facts.extend((!mentions.is_empty()).then_some(WhyFact { label, mentions }));
        self
    }
}

impl From<String> for WhyMention {
    fn from(words: String) -> Self {
        Self { words, of: None }
    }
}

//! Keeps a stage open in each place where anything is done, and keeps the scenes that were worth seeing.

use footlights_library::action::Kind;
use footlights_library::stagecraft::Register;
use footlights_script::{LineId, Voice};
use footlights_stage::{Call, Stage, mark_up_passages};
use footlights_world::{
    self as world, Act, Intent, Inward, Origin, PassageKind, PersonId, PlayedScene, Posture, Request, Stance, ThingId,
    Time, Timing, Visit, Whereabouts,
};
use serde::{Deserialize, Serialize};

use super::{CURTAIN_UP, Story, Stretch};
use crate::affairs::{Company, Control, Keeping};
use crate::drama::model::Reach;
use crate::drama::names::PlaceId;
use crate::drama::passage::{Bookmark, Study};
use crate::drama::{At, Drama};

/// A scene in which nothing is done for this long is ended, and the next thing starts another. The lead is waited for
/// longer, and a player for ever.
const LULL: Time = Time::millis(15_000);
const LEADS_LULL: Time = Time::millis(45_000);
/// How far past the present a glimpse goes.
const FORESEEN: Time = Time::millis(8000);
/// The least time that a passage takes.
const BRIEFEST: Time = Time::millis(500);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Theatre {
    /// For each place.
    open: Vec<Option<Scene>>,
    /// Until the story is finished, scenes are numbered as they are opened, whether or not they are kept.
    pub played: Vec<(Visit, PlayedScene)>,
    opened: usize,
    bookmark: Bookmark,
    /// Those whose looks the script has given.
    introduced: Company,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Scene {
    visit: Visit,
    stage: Stage,
    /// As its house had them. They are kept so that a saved scene can go on though the set would now be built otherwise.
    props: Vec<Option<ThingId>>,
    is_seen: bool,
    has_had_deed: bool,
    script: Vec<world::Passage>,
    /// The intents that are for the lights or the sound.
    cues: Vec<Intent>,
}

/// Some script, and who plays it to whom.
pub(super) struct Playing<'a> {
    pub study: &'a Study,
    /// Where it was written, unless it is the story's own or a player's.
    pub at: Option<At>,
    pub doer: PersonId,
    pub target: Option<PersonId>,
    pub reach: Reach,
    pub audience: Company,
}

#[derive(Default)]
pub(super) struct Played {
    pub ends: Time,
    pub scene: Option<usize>,
    pub passages: Vec<LineId>,
}

impl Theatre {
    pub fn new(places: usize) -> Self {
        let (played, opened, bookmark, introduced) = Default::default();
        Self { open: vec![None; places], played, opened, bookmark, introduced }
    }
}

impl Scene {
    fn standing_by(self, now: Time, drama: &Drama) -> (Visit, PlayedScene) {
        let mut played = self.stage.standing_by(now - self.visit.opens + FORESEEN, drama.library);
        mark_up_passages(&mut played, self.script, &self.cues, drama.library);
        (self.visit, played)
    }
}

impl Story {
    pub(super) fn play(&mut self, place: PlaceId, playing: &Playing, drama: &Drama) -> Played {
        let mut scene = self.theatre.open[place].take().unwrap_or_else(|| self.open(place, Company::default(), drama));
        self.introduce(&mut scene, drama);
        let bookmark = self.theatre.bookmark;
        let mut copy = playing.study.written_at(&mut self.theatre.bookmark);
        self.fit_to_players(&mut copy, place, playing, drama);
        self.tell_of(&copy.script, place, playing.audience, drama);

        let is_cue =
            |intent: &&Intent| matches!(&intent.request, Request::Act(act) if kind_of(act, drama) == Some(Kind::Cue));
        scene.cues.extend(copy.intents.iter().filter(is_cue).cloned());
        let opens = scene.visit.opens;
        let ends = opens + scene.stage.play_at(self.now.time - opens, copy.intents, drama.library);
        let ends = ends.max(self.now.time + BRIEFEST).on_grid();
        let (there, on_stage) = (self.now.those_in(place), &scene.stage.state().people);
        let sees =
            |who: &PersonId| if there.has(*who) { playing.audience.has(*who) } else { on_stage[who.0].is_some() };
        self.stretches.push(Stretch {
            scene: scene.visit.scene,
            script: bookmark.offset()..self.theatre.bookmark.offset(),
            start: self.now.time,
            end: ends,
            doer: playing.doer,
            is_secret: playing.reach == Reach::Secret,
            seen_by: self.now.everyone().filter(sees).collect(),
            heard_by: playing.audience,
        });
        for note in scene.stage.take_notes() {
            playing
                .at
                .into_iter()
                .for_each(|at| drama.remark(playing.study.mistake(&note, bookmark, at, drama.pages())));
        }
        let mut passages: Vec<_> = copy.script.iter().map(|passage| passage.origin.id).collect();
        passages.dedup();
        scene.script.append(&mut copy.script);
        scene.has_had_deed |= playing.at.is_some() || self.is_watched(place);
        let number = scene.is_seen.then_some(scene.visit.scene);
        self.theatre.open[place] = Some(scene);
        Played { ends, scene: number, passages }
    }

    /// Has lines said to the other party, those who are elsewhere only heard, and walks taken as the walker has chosen.
    fn fit_to_players(&self, copy: &mut Study, place: PlaceId, playing: &Playing, drama: &Drama) {
        let company = &drama.troupe.company;
        let called = |name: &str| company.iter().position(|person| person.name == name).map(PersonId);
        let mut there = self.now.those_in(place);
        for intent in &mut copy.intents {
            match &mut intent.request {
                Request::Say(say) => {
                    let Some(speaker) = called(&say.speakers[0]) else { continue };
                    let opposite = if speaker == playing.doer { playing.target } else { Some(playing.doer) };
                    let is_party = speaker == playing.doer || Some(speaker) == playing.target;
                    let is_plain = say.manner.register != Register::Aside;
                    say.to = say
                        .to
                        .take()
                        .or(opposite.filter(|_| is_party && is_plain).map(|it| company[it.0].name.clone()));
                    if !there.has(speaker) && say.voice == Voice::OnStage {
                        let is_afar = playing.reach == Reach::Afar;
                        say.voice = if is_afar { Voice::Over } else { Voice::OffStage };
                        let is_before = |it: &&mut world::Passage| it.origin.span.start <= intent.origin.span.start;
                        let cue = copy.script.iter_mut().rfind(|it| is_before(it) && it.kind == PassageKind::Speaker);
                        let cue = cue.filter(|cue| !cue.text.ends_with(')'));
                        cue.into_iter().for_each(|cue| cue.text += if is_afar { " (voice-over)" } else { " (off)" });
                    }
                }
                Request::Act(act) => {
                    let (actor, kind) = (act.actor.as_deref().and_then(called), kind_of(act, drama));
                    there = there.and(actor.filter(|_| kind == Some(Kind::Enter)));
                    if let (Some(actor), Some(Kind::Enter | Kind::Exit | Kind::Move)) = (actor, kind) {
                        act.manner.gait = self.now.minds[actor.0].gait.clone().or(act.manner.gait.take());
                    }
                }
                _ => {}
            }
        }
        // Nobody can be made to gesture over the telephone.
        copy.intents.retain(|intent| match &intent.request {
            Request::Act(Act { actor: Some(actor), .. }) => called(actor).is_none_or(|who| there.has(who)),
            _ => true,
        });
    }

    /// Has the script describe those who are seen for the first time.
    fn introduce(&mut self, scene: &mut Scene, drama: &Drama) {
        for who in self.now.those_in(scene.visit.place).iter().filter(|_| scene.is_seen) {
            if let Some(looks) = drama.book.roles[who.0].looks.as_ref().filter(|_| !self.theatre.introduced.has(who)) {
                let study = drama.prompter.lines(&format!("{{me}} is {}.", looks.trim_end_matches('.')), who, None);
                scene.script.append(&mut study.written_at(&mut self.theatre.bookmark).script);
                self.theatre.introduced = self.theatre.introduced.and([who]);
            }
        }
    }

    /// Readies a place for some who are about to come on.
    pub(super) fn receive(&mut self, place: PlaceId, party: Company, drama: &Drama) {
        if self.is_followed(self.now.those_in(place).and(party.iter()), drama) {
            let seen = self.theatre.open[place].take().filter(|scene| scene.is_seen);
            let mut scene = seen.unwrap_or_else(|| self.open(place, party, drama));
            self.set_out_things(&mut scene, |keeping| keeping.keeper().is_some_and(|it| party.has(it)));
            self.theatre.open[place] = Some(scene);
        }
    }

    /// Whether a place is on stage while these are there.
    pub(super) fn is_followed(&self, there: Company, drama: &Drama) -> bool {
        there.len() > 1
            || there.iter().any(|who| who.0 == drama.book.lead || self.now.minds[who.0].control == Control::Player)
    }

    pub(super) fn is_watched(&self, place: PlaceId) -> bool {
        self.now.those_in(place).iter().any(|who| self.now.minds[who.0].control == Control::Player)
    }

    fn open(&mut self, place: PlaceId, coming: Company, drama: &Drama) -> Scene {
        let (house, there, company) = (&drama.houses[place], self.now.those_in(place), &drama.troupe.company);
        self.theatre.opened += 1;
        let (number, opens) = (self.theatre.opened, (self.now.time - CURTAIN_UP).max(Time::ZERO).on_grid());
        let mut dice = self.now.dice.about("scene").number(number as u64);
        let setting = house.setting.written_at(&mut self.theatre.bookmark);

        // A setting tells how people are found when the story starts. After that they are as they were left.
        let is_found = |name: &String| {
            there.iter().any(|who| company[who.0].name == *name && self.now.minds[who.0].active_until.is_zero())
        };
        let states = setting.intents.into_iter().filter(|intent| match &intent.request {
            Request::Act(act) => intent.timing == Timing::Already && act.actor.as_ref().is_none_or(is_found),
            _ => false,
        });
        let seated = there.iter().filter(|who| self.now.minds[who.0].is_seated).map(|who| {
            let sit = Act { actor: Some(company[who.0].name.clone()), action: "sit".into(), ..Act::default() };
            Intent::new(Request::Act(sit), Timing::Already, Origin::default())
        });
        let call = Call {
            id: LineId(dice.bits()),
            number,
            intents: states.chain(seated).collect(),
            discovered: there.iter().map(|who| company[who.0].name.clone()).collect(),
            dice,
            ..house.call.clone()
        };
        let mut scene = Scene {
            visit: Visit { scene: number, place, opens },
            stage: Stage::open(call, drama.library),
            props: house.props.clone(),
            is_seen: self.is_followed(there.and(coming.iter()), drama),
            has_had_deed: false,
            script: setting.script,
            cues: Vec::new(),
        };
        self.set_out_things(&mut scene, |keeping| keeping != Keeping::Untouched(place));
        for who in there.and(coming.iter()).iter() {
            scene.stage.turn_inward(&self.inward_afresh(who, drama), Time::ZERO);
        }
        scene
    }

    fn set_out_things(&self, scene: &mut Scene, is_wanted: impl Fn(Keeping) -> bool) {
        for (&keeping, prop) in self.now.things.iter().zip(&scene.props) {
            let whereabouts = match keeping {
                Keeping::Kept(whereabouts) => whereabouts,
                Keeping::Left(place, whereabouts) if place == scene.visit.place => whereabouts,
                Keeping::Left(..) | Keeping::Untouched(_) => Whereabouts::Gone,
            };
            if let Some(prop) = prop.filter(|_| is_wanted(keeping)) {
                scene.stage.preset(prop, whereabouts);
            }
        }
    }

    /// Learns from the stage where things are and who is sitting, and gives those who are on it.
    pub(super) fn take_stock(&mut self, place: PlaceId) -> Option<Company> {
        let scene = self.theatre.open[place].as_ref()?;
        let (state, there) = (scene.stage.state(), self.now.those_in(place));
        let now = &mut *self.now;
        for (keeping, thing) in now.things.iter_mut().zip(&scene.props) {
            let is_here = keeping.lies_in() == Some(place) || keeping.keeper().is_some_and(|it| there.has(it));
            match thing.filter(|_| is_here).map(|thing| state.things[thing.0]) {
                Some(resting @ Whereabouts::Resting { .. }) => *keeping = Keeping::Left(place, resting),
                Some(kept) => *keeping = Keeping::Kept(kept),
                None => {}
            }
        }
        for who in there.iter() {
            now.minds[who.0].is_seated =
                state.people[who.0].is_some_and(|it| matches!(it.posture, Posture::Sitting { .. }));
        }
        Some(now.everyone().filter(|who| state.people[who.0].is_some()).collect())
    }

    /// Where and how someone stands now, if they are on a stage.
    pub fn stance_of(&self, who: PersonId) -> Option<Stance> {
        let scene = self.theatre.open[self.now.minds.get(who.0)?.place?].as_ref()?;
        scene.stage.stance_at(who, self.now.time - scene.visit.opens)
    }

    /// The scene of a number as it stands, whether or not it is over. It goes on for a while with nothing new done.
    pub fn glimpse(&self, number: usize, drama: &Drama) -> Option<(Visit, PlayedScene)> {
        let open = self.theatre.open.iter().flatten().find(|scene| scene.visit.scene == number);
        let played = || self.theatre.played.iter().find(|(visit, _)| visit.scene == number).cloned();
        open.map(|scene| scene.clone().standing_by(self.now.time, drama)).or_else(played)
    }

    /// The same for the scene that would open in a place, if anything were done there now.
    pub fn glimpse_of(&self, place: usize, drama: &Drama) -> (Visit, PlayedScene) {
        self.clone().open(place, Company::default(), drama).standing_by(self.now.time, drama)
    }

    /// The number of the scene that is open in a place.
    pub fn scene_in(&self, place: usize) -> Option<usize> {
        Some(self.theatre.open.get(place)?.as_ref()?.visit.scene)
    }

    pub(super) fn visits(&self) -> impl Iterator<Item = Visit> {
        let open = self.theatre.open.iter().flatten().map(|scene| scene.visit);
        self.theatre.played.iter().map(|&(visit, _)| visit).chain(open)
    }

    /// Whether a thought of theirs would be in a scene, or reach a player.
    pub(super) fn is_overheard(&self, who: PersonId) -> bool {
        self.now.minds[who.0].place.is_some_and(|place| self.theatre.open[place].is_some() || self.is_watched(place))
    }

    /// Passes on how someone is within, if they are on a stage.
    pub(super) fn turn_inward(&mut self, who: PersonId, inward: &Inward) {
        let time = self.now.time;
        if let Some(scene) = self.now.minds[who.0].place.and_then(|place| self.theatre.open[place].as_mut()) {
            scene.stage.turn_inward(inward, (time - scene.visit.opens).max(Time::ZERO));
        }
    }

    pub(super) fn strike_scenes(&mut self, drama: &Drama) {
        for place in 0..self.floors.len() {
            let Some(is_seen) = self.theatre.open[place].as_ref().map(|scene| scene.is_seen) else { continue };
            let there = self.now.those_in(place);
            let lull = if there.has(PersonId(drama.book.lead)) { LEADS_LULL } else { LULL };
            let is_dead = self.floors[place] + lull < self.now.time && !self.is_watched(place);
            let is_left = there == Company::default() || is_seen != self.is_followed(there, drama);
            let is_in_use = self.doings.iter().any(|it| it.place == place)
                || self.beat.as_ref().is_some_and(|it| it.place == place);
            if self.is_over || ((is_dead || is_left) && !is_in_use) {
                self.strike(place, drama);
            }
        }
    }

    /// Ends every scene. A performance needs one, even if nothing was done in it.
    pub(super) fn ring_down(&mut self, drama: &Drama) {
        (0..self.floors.len()).for_each(|place| self.strike(place, drama));
        if self.theatre.played.is_empty() {
            let place = self.now.minds[drama.book.lead].bound_for().unwrap_or_default();
            self.theatre.open[place] =
                Some(Scene { is_seen: true, has_had_deed: true, ..self.open(place, Company::default(), drama) });
            self.strike(place, drama);
        }
    }

    pub(super) fn strike(&mut self, place: PlaceId, drama: &Drama) {
        let Some(scene) = self.theatre.open[place].take().filter(|it| it.is_seen && it.has_had_deed) else { return };
        // Only the last exit of the story is worth watching all the way off.
        let close = if self.is_over { Stage::curtain } else { Stage::cut_away };
        let (mut played, _) = close(scene.stage, drama.library);
        let length = played.length;
        played.episodes.retain(|thought| thought.start < length);
        played.feelings.retain(|felt| felt.start < length);
        mark_up_passages(&mut played, scene.script, &scene.cues, drama.library);
        self.theatre.played.push((scene.visit, PlayedScene { voices: drama.troupe.voices.clone(), ..played }));
    }
}

fn kind_of(act: &Act, drama: &Drama) -> Option<Kind> {
    drama.library.action.get(&act.action).map(|action| action.kind)
}

//! A script, rehearsed in a room. Each player takes their own cues, and understudies take the rest on time.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights::backstage::drama::as_a_play;
use footlights::{Play, Production};
use footlights_world::{Line, Performance, PersonId, PlayedScene, ThingId, Time, Tracks, Whereabouts};
use serde::{Deserialize, Serialize};

use super::game::{Act, Event, Game, Showing, Stamp};
use super::view::{Form, Move, Offer, Rebuff, ScriptLine, Sight, Situation};
use super::work::Work;
use crate::rehearse::cue::{Cue, Task};
use crate::rehearse::deed::{self, Aim};
use crate::rehearse::notes::Delivery;
use crate::rehearse::rehearsal::{Outlook, READY, Rehearsal};

/// How long before an outlook runs out it is made again.
const MARGIN: Time = Time::millis(10_000);
/// How many cues are shown before the next, and from it on.
const CONTEXT: [usize; 2] = [2, 5];
const MOST_THINGS: usize = 10;

pub struct Reading {
    work: Arc<Work>,
    held: Vec<bool>,
    rehearsal: Rehearsal,
    outlook: Outlook,
    /// When its scene opened.
    opens: Time,
    played: Vec<PlayedScene>,
    /// How many outlooks there have been.
    plans: usize,
    is_over: bool,
    record: Record,
}

/// This is stored, as JSON.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    time: Time,
    events: Vec<Event>,
}

impl Reading {
    pub fn open(
        work: &Arc<Work>,
        production: &Arc<Production>,
        scene: usize,
        saved: Option<&[u8]>,
    ) -> Result<Self, String> {
        let (rehearsal, held) = (rehearse(work, production, scene)?, vec![false; work.roles.len()]);
        let (opens, played, plans, is_over, record) = Default::default();
        let outlook = rehearsal.outlook();
        let mut reading = Self { work: work.clone(), held, rehearsal, outlook, opens, played, plans, is_over, record };
        if let Some(saved) = saved {
            let Record { time, events } = serde_json::from_slice(saved).map_err(|error| error.to_string())?;
            events.iter().for_each(|event| _ = reading.apply(event));
            reading.advance(time);
        }
        Ok(reading)
    }

    fn now(&self) -> Time {
        self.record.time - self.opens
    }

    fn cue(&self) -> Option<&Cue> {
        self.rehearsal.cues.get(self.rehearsal.next()).filter(|_| !self.is_over)
    }

    fn role_of(&self, who: PersonId) -> Option<usize> {
        self.work.role(&self.outlook.scene.company[who.0].name)
    }

    fn person(&self, role: usize) -> Option<PersonId> {
        self.outlook.scene.company.iter().position(|it| it.name == self.work.roles[role].0).map(PersonId)
    }

    /// The player whom the next cue waits for.
    fn holder(&self) -> Option<usize> {
        self.role_of(self.cue()?.who).filter(|&role| self.held[role])
    }

    fn is_due(&self) -> bool {
        self.outlook.due.is_some_and(|due| due < self.now() + READY)
    }

    fn plan(&mut self, change: impl FnOnce(&mut Rehearsal) -> Result<(), String>) -> Result<(), String> {
        self.rehearsal.run_to(self.now());
        let changed = change(&mut self.rehearsal);
        (self.outlook, self.plans) = (self.rehearsal.outlook(), self.plans + 1);
        changed
    }

    /// When the next thing is to be done that needs no player.
    fn next_chore(&self) -> Time {
        let understudied = self.outlook.due.filter(|_| self.holder().is_none());
        let renewal = self.outlook.until.map_or(self.outlook.scene.length, |until| until - MARGIN);
        (self.opens + understudied.map_or(renewal, |due| due.min(renewal))).max(self.record.time)
    }

    fn do_chore(&mut self) {
        if self.outlook.until.is_some() {
            let is_understudied = self.holder().is_none() && self.is_due();
            // One that cannot be taken would be waited for for ever.
            self.is_over = self.plan(|it| if is_understudied { it.take_cue(Delivery::Given) } else { Ok(()) }).is_err();
            return;
        }
        self.played.push(self.outlook.scene.clone());
        match rehearse(&self.work, &self.rehearsal.production, self.rehearsal.scene + 1) {
            Ok(next) => (self.outlook, self.rehearsal, self.opens) = (next.outlook(), next, self.record.time),
            Err(_) => self.is_over = true,
        }
        self.plans += 1;
    }

    /// With what each would have done.
    fn offers(&self, role: usize) -> (Vec<Sight>, Vec<(Offer, Act)>) {
        let (scene, now, mut sights, mut offers) = (&self.outlook.scene, self.now(), Vec::new(), Vec::new());
        if let Some(cue) = self.cue().filter(|_| self.holder() == Some(role) && self.is_due()) {
            let label = if matches!(cue.task, Task::Line { .. }) { "Say my line" } else { "Do it as it is written" };
            let id = format!("cue-{}-{}", self.rehearsal.scene, self.rehearsal.next());
            offers.push((Offer { id, label: label.to_owned(), cost: 0.0, about: Vec::new() }, Act::Cue));
        }
        let tracks = Tracks::new(scene);
        let Some(who) = self.person(role).filter(|&who| tracks.on_stage(who, now) && !self.is_over) else {
            return (sights, offers);
        };
        let people = (0..scene.company.len()).filter(|&index| tracks.on_stage(PersonId(index), now));
        let people = people.filter_map(|index| {
            let name = if index == who.0 { "Yourself" } else { &scene.company[index].name };
            Some((Aim::Person { index }, name, self.work.portrait(self.role_of(PersonId(index))?, "")))
        });
        let things = scene.set.things.iter().enumerate().filter(|&(index, thing)| {
            let is_of_use = thing.grip.is_some() || !thing.seats.is_empty() || thing.surface.is_some();
            is_of_use && matches!(tracks.whereabouts(ThingId(index), now), Whereabouts::Resting { .. })
        });
        let things = things.take(MOST_THINGS).map(|(index, thing)| {
            (Aim::Thing { index }, thing.name.as_str(), self.work.picture(&format!("thing/{}", thing.kind)))
        });
        for (aim, name, picture) in people.chain(things) {
            let id = format!("{aim:?}");
            offers.extend(deed::choices(who, aim, scene, now).into_iter().map(|deed::Choice { label, deed }| {
                (Offer { id: format!("{id} {label}"), label, cost: 0.0, about: vec![id.clone()] }, Act::Business(deed))
            }));
            sights.push(Sight { id, name: name.to_owned(), picture: Some(picture) });
        }
        (sights, offers)
    }
}

impl Game for Reading {
    fn time(&self) -> Time {
        self.record.time
    }

    fn stamp(&self) -> Stamp {
        Stamp { passages: self.plans, moves: self.record.events.len(), moment: self.next_moment() }
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn is_held(&self, role: usize) -> bool {
        self.held[role]
    }

    /// What is on offer changes as people move, so it is looked at again every second.
    fn next_moment(&self) -> Time {
        Time::millis((self.record.time.ticks() / Time::TICKS_A_SECOND + 1) * 1000)
    }

    fn advance(&mut self, to: Time) {
        while !self.is_over && self.next_chore() <= to {
            self.record.time = self.next_chore();
            self.do_chore();
        }
        if !self.is_over {
            self.record.time = self.record.time.max(to);
        }
    }

    /// The company stays alive while it waits, so the clock never stops.
    fn waits_for(&self, _: usize, _: bool) -> bool {
        false
    }

    fn consider(&self, role: usize, wanted: &Move) -> Result<Act, Rebuff> {
        let Move::Choose { id } = wanted else { return Err("a reading keeps to its script".into()) };
        let chosen = self.offers(role).1.into_iter().find(|(offer, _)| offer.id == *id);
        chosen.map(|(_, act)| act).ok_or_else(|| "that is not on offer now".into())
    }

    fn act(&mut self, role: usize, act: &Act) -> Result<(), String> {
        self.held.get(role).ok_or("there is no such role")?;
        match act {
            Act::Hold(is_held) => self.held[role] = *is_held,
            Act::Cue => {
                // Another version of Footlights may come to a stored cue a little later.
                let ready = self.outlook.due.filter(|_| self.holder() == Some(role)).ok_or("it is not your cue")?;
                self.advance(self.opens + ready - READY + Time::millis(1));
                self.plan(|rehearsal| rehearsal.take_cue(Delivery::Given))?;
            }
            Act::Business(deed) => {
                let who = self.person(role).ok_or("you are not in this scene")?;
                self.plan(|rehearsal| rehearsal.act(who, *deed))?;
            }
            Act::Begin | Act::Input(_) => {}
        }
        self.record.events.push(Event { time: self.time(), role, act: act.clone(), until: self.time() });
        Ok(())
    }

    fn situation(&self, role: Option<usize>) -> Situation {
        let (sights, offers) = role.map(|role| self.offers(role)).unwrap_or_default();
        let (next, scene) = (self.rehearsal.next(), &self.outlook.scene);
        let cues = self.rehearsal.cues.iter().enumerate().take(next + CONTEXT[1]).skip(next.saturating_sub(CONTEXT[0]));
        let line = |(index, cue): (usize, &Cue)| ScriptLine {
            role: self.role_of(cue.who),
            words: cue.words.clone(),
            is_spoken: matches!(cue.task, Task::Line { .. }),
            is_next: index == next,
        };
        let awaited = self.holder().filter(|&holder| Some(holder) != role && self.is_due());
        Situation {
            form: Form::Reading,
            introduction: "Press as you start each line. Understudies read for whoever is not here".to_owned(),
            whereabouts: if scene.heading.is_empty() {
                format!("scene {}", scene.number)
            } else {
                scene.heading.clone()
            },
            hindrance: awaited.map(|holder| format!("it is {}'s cue", self.work.roles[holder].0)),
            sights,
            offers: offers.into_iter().map(|(offer, _)| offer).collect(),
            script: cues.map(line).collect(),
            ..Situation::default()
        }
    }

    fn showing(&self, _: Option<usize>) -> Option<(Showing, Option<PersonId>)> {
        Some((Showing::Scene(self.rehearsal.scene), None))
    }

    fn scene(&self, showing: Showing) -> Option<(Time, PlayedScene)> {
        (showing == Showing::Scene(self.rehearsal.scene)).then(|| (self.opens, self.outlook.scene.clone()))
    }

    fn lets_hear(&self, _: Option<usize>, _: &Line) -> bool {
        true
    }

    /// Those that have been played to their end.
    fn scenes_to_take_home(&self) -> usize {
        self.played.len()
    }

    fn play(&self, _: Option<usize>) -> Option<Play> {
        let (production, scenes) = (&self.rehearsal.production, self.played.clone());
        let [title, author] = [production.play().title(), production.play().author()].map(|it| it.map(str::to_owned));
        let performance = Performance { title, author, seed: 0, scenes, chronicle: None };
        (!self.played.is_empty()).then(|| as_a_play(performance, production.own_library()))
    }

    fn save(&self) -> Vec<u8> {
        serde_json::to_vec(&self.record).unwrap_or_default()
    }
}

fn rehearse(work: &Work, production: &Arc<Production>, scene: usize) -> Result<Rehearsal, String> {
    let played =
        (scene < production.scene_count()).then(|| production.played(scene)).ok_or("there is no such scene")?;
    let roles = played.company.iter().map(|person| person.name.as_str()).filter(|name| work.role(name).is_some());
    Rehearsal::begin(production.clone(), scene, &roles.collect::<Vec<_>>(), 0)
}

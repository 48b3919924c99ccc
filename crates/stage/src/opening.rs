//! Sets the scene: who is where, and holding what, when the lights come up.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{
    Act, Felt, House, Intent, Origin, PersonId, PlayedScene, Request, Stance, State, Target, Time, Timing, Whereabouts,
    same_name,
};

use crate::boards::{Actor, Boards, Mark};
use crate::interpret::{Job, Spirit};
use crate::{Call, Preset};

impl Boards {
    /// Takes from `intents` the states that the scene opens in. Those who are `in_groups` are left for the crowd to
    /// place, unless a state is about them.
    pub fn open(call: Call, intents: &mut Vec<Intent>, in_groups: &BTreeSet<&str>, library: &Library) -> Self {
        let (discovered, presets) = (call.discovered.clone(), call.presets.clone());
        let mut boards = Self::bare(call, library);
        boards.expect(intents.iter(), library);
        let mut unplaced: Vec<_> = discovered.iter().filter_map(|name| boards.person_called(name)).collect();
        for preset in &presets {
            boards.preset(preset, &mut unplaced, library);
        }
        // The first to speak get the best places.
        unplaced.sort_by_key(|who| boards.next_speakers.iter().position(|next| next == who).unwrap_or(usize::MAX));

        // A state is set up by acting it with the curtain down.
        let prologue = ..intents.iter().position(|intent| is_event(intent, library)).unwrap_or(intents.len());
        let states: Vec<_> =
            intents.extract_if(prologue, |it| it.timing == Timing::Already && actor_of(it).is_some()).collect();
        let mut unacted = Vec::new();
        for state in states {
            let who = actor_of(&state).and_then(|name| boards.person_called(name));
            for who in unplaced.extract_if(.., |&mut waiting| Some(waiting) == who).collect::<Vec<_>>() {
                boards.discover(who);
            }
            if boards.put_in_hand(&state, library).is_none() || !state.pins.is_empty() {
                boards.carry_out(&state, Time::ZERO, library);
            }
            // One card stands in for the state, and any more describe it.
            unacted.extend(boards.scene.captions.drain(..).enumerate().map(|(index, card)| Intent {
                is_description: index > 0,
                ..Intent::new(Request::Caption(card.text), state.timing, state.origin)
            }));
        }
        intents.splice(..0, unacted);
        unplaced.retain(|&who| !in_groups.contains(boards.name(who)));
        for who in unplaced {
            boards.discover(who);
            if rises_first(boards.name(who), intents, library) {
                // With no seat to be had, the rise will simply have nothing to do.
                let _ = boards.run("sit", &mut Job::new(who, Origin::default(), String::new(), Time::ZERO, library));
            }
        }
        boards.raise_curtain(&presets);
        boards
    }

    fn bare(call: Call, library: &Library) -> Self {
        let Call { id, number, heading, company, set, tempo, formality, blocking, rules, player, dice, .. } = call;
        let in_force = library.rule.iter().filter(|(_, rule)| rule.layer <= blocking);
        let strengths = in_force.map(|(name, _)| (name.clone(), rules.get(name).copied().unwrap_or(1.0))).collect();
        let called = |name: &String| company.iter().position(|person| person.name == *name).map(PersonId);
        let things = set.things.iter().map(|thing| match thing.carried_by.as_ref().and_then(called) {
            Some(by) => Whereabouts::Carried { by },
            None => Whereabouts::Resting { at: thing.at, facing: thing.facing },
        });
        let now = State { people: vec![None; company.len()], things: things.collect() };
        let actors = vec![Actor::default(); company.len()];
        let (player, house) = (player.as_ref().and_then(called), House::of(&set));
        let scene = PlayedScene {
            id,
            number,
            heading,
            length: Time::ZERO,
            company,
            set,
            opening: now.clone(),
            beats: Vec::new(),
            steps: Vec::new(),
            lines: Vec::new(),
            gazes: Vec::new(),
            feelings: Vec::new(),
            captions: Vec::new(),
            episodes: Vec::new(),
            script: Vec::new(),
            cues: Vec::new(),
            voices: Vec::new(),
            lights: Vec::new(),
            situations: Vec::new(),
            incidents: Vec::new(),
            camera_calls: Vec::new(),
            transitions: Vec::new(),
            style: None,
        };
        let (doors, next_speakers, speaker, story_clock, stirred_at, notes) = Default::default();
        Self {
            scene,
            now,
            actors,
            doors,
            next_speakers,
            coming: Vec::new(),
            joining: Vec::new(),
            party: Vec::new(),
            deeds: Vec::new(),
            fused: String::new(),
            speaker,
            player,
            house,
            grounds: Default::default(),
            crowd_ground: Vec::new(),
            story_clock,
            stirred_at,
            tempo,
            formality,
            strengths,
            dice,
            notes,
            shot_seen_by: None,
            describing_from: None,
            wanted_at: BTreeMap::new(),
        }
    }

    fn preset(&mut self, preset: &Preset, unplaced: &mut Vec<PersonId>, library: &Library) {
        let Some(who) = self.person_called(&preset.name) else { return };
        self.actors[who.0].spirit = Spirit::of(&preset.character, library);
        if let Some(at) = preset.at {
            unplaced.retain(|&waiting| waiting != who);
            self.actors[who.0].wings = Some(at);
            if self.place_of(who).floor().distance(at) <= 0.0 {
                self.now.people[who.0] = Some(Stance { facing: self.facing_company(who, at), ..self.standing_at(at) });
                self.actors[who.0].mark = Some(Mark { at, since: 0.0, is_told: true });
            }
        }
        for (name, closeness) in &preset.rapport {
            self.person_called(name).into_iter().for_each(|other| self.warm(who, other, *closeness));
        }
        for name in &preset.holding {
            let prop = self.things().find(|(_, thing)| thing.grip.is_some() && same_name(&thing.name, name));
            if let Some((prop, _)) = prop {
                let held = self.free_hand(who).map(|hand| Whereabouts::Held { by: who, hand });
                self.now.things[prop.0] = held.unwrap_or(Whereabouts::Carried { by: who });
            }
        }
    }

    /// Has someone on stage hold what a state says that they do. To fetch it would take them out of their chair.
    fn put_in_hand(&mut self, state: &Intent, library: &Library) -> Option<()> {
        let Request::Act(act) = &state.request else { return None };
        library.action.get(&act.action).filter(|action| action.kind == Kind::Take)?;
        let who = self.person_called(act.actor.as_ref()?).filter(|&who| self.stance(who).is_some())?;
        let Target::Thing(thing) = self.bind(act.object.as_ref()?, who).ok()? else { return None };
        self.thing(thing).grip?;
        let told = act.manner.hand.filter(|&hand| self.holdings(who).all(|(held, full)| full != hand || held == thing));
        let already = self.holdings(who).find_map(|(held, hand)| (held == thing).then_some(hand));
        let hand = told.or(already).or_else(|| self.free_hand(who))?;
        self.now.things[thing.0] = Whereabouts::Held { by: who, hand };
        Some(())
    }

    fn discover(&mut self, who: PersonId) {
        let (point, facing) = self.spot_in_company(who);
        self.now.people[who.0] = Some(Stance { facing, ..self.standing_at(point) });
    }

    /// Makes how things stand now the opening of the scene, and forgets how they came to be so.
    fn raise_curtain(&mut self, presets: &[Preset]) {
        let feelings = std::mem::take(&mut self.scene.feelings);
        let moods: Vec<_> = self.actors.iter().map(|actor| actor.spirit.mood).collect();
        let mut looks = Vec::new();
        for who in (0..self.actors.len()).map(PersonId) {
            let Some(mut stance) = self.stance(who) else { continue };
            let told = presets.iter().find(|preset| preset.name == self.name(who)).and_then(|preset| preset.facing);
            if self.is_standing(who) && self.actors[who.0].moves.is_empty() {
                stance.facing = told.unwrap_or_else(|| self.facing_company(who, stance.point()));
            }
            self.now.people[who.0] = Some(stance);
            let asked = self.scene.steps.iter().rfind(|step| step.actor == who && step.kind == Kind::Look);
            let partner = self.partner_of(who).filter(|_| told.is_none()).map(Target::Person);
            looks.push((who, asked.map_or(partner, |step| step.target)));
        }
        self.scene.opening = self.now.clone();
        self.retract(Time::ZERO);
        for (who, target) in looks {
            self.look(who, target, Time::ZERO);
        }
        self.show_tempers();
        for (index, felt) in feelings.into_iter().enumerate() {
            match moods.contains(&Some(index)) {
                true => self.set_mood(felt.who, &felt.feeling, felt.strength, Time::ZERO),
                false => self.scene.feelings.push(Felt { start: Time::ZERO, end: Time::millis(8000), ..felt }),
            }
        }
    }
}

/// A change of mood moves nothing, so the states that follow one still tell how the scene opens.
pub(crate) fn is_event(intent: &Intent, library: &Library) -> bool {
    match &intent.request {
        _ if intent.timing == Timing::Already => false,
        Request::Caption(_) => false,
        Request::Act(act) => {
            !library.action.get(&act.action).is_some_and(|action| matches!(action.kind, Kind::Emote | Kind::Manner))
        }
        _ => true,
    }
}

fn actor_of(intent: &Intent) -> Option<&str> {
    match &intent.request {
        Request::Act(act) => act.actor.as_deref(),
        _ => None,
    }
}

/// Someone who gets up before they have sat down or gone anywhere must have been sitting all along.
fn rises_first(name: &str, intents: &[Intent], library: &Library) -> bool {
    let kind = |intent: &Intent| match &intent.request {
        Request::Act(Act { actor: Some(actor), action, .. }) if actor == name => {
            library.action.get(action).map(|action| (action.kind, intent.timing))
        }
        _ => None,
    };
    let moves = |&(kind, _): &(Kind, Timing)| {
        matches!(kind, Kind::Stand | Kind::Sit | Kind::Kneel | Kind::Lie | Kind::Move | Kind::Enter | Kind::Exit)
    };
    intents
        .iter()
        .filter_map(kind)
        .find(moves)
        .is_some_and(|(kind, timing)| kind == Kind::Stand && timing != Timing::Already)
}

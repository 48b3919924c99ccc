//! The stage's working memory: the record so far, and how things will stand once all of it has happened.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::{Diagnostic, LineId};
use footlights_steering::Grounds;
use footlights_world::{
    Act, Body, Cause, Dice, Effect, Facing, Felt, Footprint, Gaze, Hand, House, Intent, Light, Manner, PersonId, Place,
    PlayedScene, Point, Posture, Request, Stance, State, Step, Target, Thing, ThingId, Time, Timing, TransitionKind,
    Whereabouts,
};
use serde::{Deserialize, Serialize};

use crate::blocking::rule;
use crate::interpret::{Claims, Deed, Spirit};
use crate::live::Cue;
use crate::operations::{Companion, Door};
use crate::pins::{Course, Hold};

/// How long a feeling goes on showing after what it was felt in.
const LINGERS: Time = Time::millis(3200);
/// The audience has seen enough of an exit after this long.
pub(crate) const SEEN_GOING: Time = Time::millis(3000);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Boards {
    /// Its lists are in order of planning until [`Boards::finish`].
    pub scene: PlayedScene,
    pub now: State,
    pub actors: Vec<Actor>,
    pub doors: BTreeMap<ThingId, Door>,
    /// Those who are about to speak, in order.
    pub next_speakers: Vec<PersonId>,
    /// The next few acts that handle things, touch people or take seats.
    pub coming: Vec<Act>,
    /// The acts that start with the one in hand, and those of their actors who are to walk with its own.
    pub joining: Vec<Act>,
    pub party: Vec<Companion>,
    /// The last few that were done.
    pub deeds: Vec<Deed>,
    /// Why the act in hand does for two, if it does.
    pub fused: String,
    /// Whose line is being blocked.
    pub speaker: Option<PersonId>,
    pub player: Option<PersonId>,
    pub house: House,
    #[serde(skip)]
    pub grounds: Grounds,
    /// The places that members of groups have, or are on their way to.
    pub crowd_ground: Vec<Point>,
    /// Seconds, with each line's length rounded coarsely, so that rewording one seldom changes the blocking after it.
    pub story_clock: f32,
    /// When, by that clock, anyone last moved.
    pub stirred_at: f32,
    pub tempo: f32,
    pub formality: f32,
    /// Of each rule that applies.
    pub strengths: BTreeMap<String, f32>,
    pub dice: Dice,
    pub notes: Vec<Diagnostic>,
    /// While the last of the camera calls is running, when it will have been seen for long enough.
    #[serde(default)]
    pub shot_seen_by: Option<Time>,
    /// If the last captions are description, when the first of them goes up.
    #[serde(default)]
    pub describing_from: Option<Time>,
    /// When a direction last had anyone do anything with each thing, even if that took no step.
    #[serde(default)]
    pub wanted_at: BTreeMap<ThingId, Time>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Actor {
    /// Until when any part of them has a hard claim on it.
    pub busy_until: Time,
    pub claims: Claims,
    pub spirit: Spirit,
    /// A tool that they have kept in hand for more business, and where it is to go back to.
    pub borrowed: Option<(ThingId, Whereabouts)>,
    /// A look that the script asked for is not taken over by the rules before this.
    pub gaze_held_until: Time,
    /// Nor is a place or a facing.
    pub stance_held_until: Time,
    /// Their steps that change their stance, as indices into the scene's, each with the stance before it.
    pub moves: Vec<(usize, Option<Stance>)>,
    /// Whom they last dealt with.
    pub partner: Option<PersonId>,
    /// Whom their last act was to go along with.
    pub walks_with: Option<PersonId>,
    /// Where they last came on or went off, or were told to wait.
    pub wings: Option<Point>,
    /// The sort of move that the script next has for them, and how many intents off it is.
    pub next_move: Option<(Kind, usize)>,
    pub mark: Option<Mark>,
    /// The direction that brought them on, and when by the story's clock, as the times below are.
    pub entrance: Option<(LineId, f32)>,
    pub directed_at: Option<f32>,
    pub rose_at: Option<f32>,
    /// With each of those after them in the company, from -1 to 1.
    pub rapport: BTreeMap<PersonId, f32>,
    /// A mind tells how they feel, and the stage does not know their words in advance.
    #[serde(default)]
    pub is_improvising: bool,
    /// Those whom they have spoken to with deference.
    pub betters: BTreeSet<PersonId>,
    /// How angry their last few lines have been, where 1 is a quarrel.
    pub heat: f32,
    /// They are moved with a group, and the blocking takes no account of them.
    pub is_in_crowd: bool,
    /// They are hiding, or looking on unseen.
    pub is_apart: bool,
    /// The director has put them where they are, and no rule may move or turn them.
    pub hold: Option<Hold>,
    pub course: Option<Course>,
}

/// Where someone was last sent.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub at: Point,
    /// By the story's clock. Business that is done there renews it.
    pub since: f32,
    /// The script or the set file named the place, and it was not just somewhere to stand.
    pub is_told: bool,
}

impl Actor {
    fn note_move(&mut self, step: &Step, after: Option<Stance>, now: f32) {
        // An errand to another person is over when it is done, and leaves the mark where it was.
        let is_errand = step.cause == Cause::Need && matches!(step.target, Some(Target::Person(_)));
        if step.cause != Cause::Stagecraft && !is_errand {
            let is_told = step.kind != Kind::Enter && (step.target.is_some() || step.cause == Cause::Pin);
            self.mark = after.map(|stance| Mark { at: stance.point(), since: now, is_told });
        } else if step.cause == Cause::Stagecraft && !self.mark.is_some_and(|mark| mark.is_told) {
            self.mark = None;
        }
        match step.kind {
            Kind::Enter => self.entrance = Some((step.origin.id, now)),
            Kind::Stand => self.rose_at = Some(now),
            _ => {}
        }
        self.hold = self.hold.filter(|hold| hold.line == step.origin.id);
        self.is_apart &= step.kind == Kind::Move && step.rules.iter().any(|it| it == rule::EAVESDROP);
    }
}

/// Whether an action of this kind is likely to take its actor somewhere.
pub(crate) fn moves(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Enter | Exit | Move | Sit | Stand | Kneel | Lie | Take | Put | Give | Open | Close | Touch)
}

impl Boards {
    pub fn carry_out(&mut self, intent: &Intent, start: Time, library: &Library) -> Cue {
        let actor = if let Request::Act(act) = &intent.request { act.actor.as_ref() } else { None };
        let (own, others): (Vec<_>, Vec<_>) = intent.pins.iter().partition(|pin| Some(&pin.who) == actor);
        // Those of a speech wait for their words.
        for pin in others.into_iter().filter(|_| !matches!(intent.request, Request::Say(_))) {
            self.obey(pin, intent.origin, start, library);
        }
        if let Some(cue) = self.light_cue(intent, start, library) {
            return cue;
        }
        match (&intent.request, own.last()) {
            (Request::Act(act), Some(pin)) => self.act_as_pinned(act, pin, intent, start, library),
            (Request::Act(act), None) => self.act(act, intent, start, library),
            (Request::Caption(text), _) if intent.is_description => self.describe(text, intent.origin, start),
            (Request::Caption(text), _) => self.caption(text, intent.origin, start),
            // These are the crowd's to carry out.
            (Request::Ensemble(_) | Request::Befall(_), _) => Cue::between(start, start),
            (Request::Inward(inward), _) => self.turn_inward(inward, start),
            (Request::Say(say), _) => self.say(say, intent, start, library),
        }
    }

    /// Takes note of who speaks and who moves in the intents to come.
    pub fn expect<'a>(&mut self, intents: impl Iterator<Item = &'a Intent>, library: &Library) {
        const SPEAKERS_HEEDED: usize = 12;
        const ACTS_HEEDED: usize = 8;
        self.next_speakers.clear();
        self.coming.clear();
        self.actors.iter_mut().for_each(|actor| actor.next_move = None);
        self.joining.clear();
        let mut is_joining = true;
        for (soon, intent) in intents.enumerate() {
            is_joining &= intent.timing == Timing::With || matches!(intent.request, Request::Inward(_));
            match &intent.request {
                Request::Say(say) if self.next_speakers.len() < SPEAKERS_HEEDED => {
                    self.next_speakers.extend(say.speakers.first().and_then(|name| self.person_called(name)));
                }
                Request::Act(act) => {
                    let kind = library.action.get(&act.action).map(|action| action.kind);
                    let is_business =
                        matches!(kind, Some(Kind::Take | Kind::Put | Kind::Give | Kind::Use | Kind::Touch | Kind::Sit));
                    if is_business && self.coming.len() < ACTS_HEEDED {
                        self.coming.push(act.clone());
                    }
                    if is_joining && matches!(kind, Some(Kind::Enter | Kind::Exit | Kind::Move)) {
                        self.joining.push(act.clone());
                    }
                    let kind = kind.filter(|&kind| moves(kind));
                    if let Some((kind, who)) = kind.zip(act.actor.as_ref().and_then(|name| self.person_called(name))) {
                        self.actors[who.0].next_move.get_or_insert((kind, soon));
                    }
                }
                _ => {}
            }
        }
    }

    /// Adds a step to the record, and brings about its effect.
    pub fn record(&mut self, step: Step) {
        if step.cause == Cause::Group && matches!(step.effect, Effect::Walk { .. } | Effect::Settle { .. }) {
            return self.record_for_crowd(self.now.people[step.actor.0], step);
        }
        let is_hard = step.hand.is_some() || matches!(step.effect, Effect::Walk { .. } | Effect::Settle { .. });
        let is_hard = is_hard && step.cause != Cause::Character;
        if is_hard && step.kind != Kind::Look {
            self.let_go(step.actor, step.start);
        }
        let (who, actor) = (step.actor, &mut self.actors[step.actor.0]);
        match step.effect {
            Effect::Walk { .. } | Effect::Settle { .. } => {
                let before = self.now.people[who.0];
                actor.moves.push((self.scene.steps.len(), before));
                self.now.people[who.0] = step.stance(before, step.end);
                if step.kind != Kind::Look {
                    actor.note_move(&step, self.now.people[who.0], self.story_clock);
                    self.stirred_at = self.story_clock;
                }
            }
            Effect::Handle { thing, to, .. } => self.now.things[thing.0] = to,
            Effect::Swing { door, hinge, open, .. } => self.doors.entry(door).or_default().swung(hinge, open, step.end),
            Effect::None => {}
        }
        if is_hard {
            actor.claims.stake(&step);
            actor.busy_until = actor.busy_until.max(step.end);
        }
        self.scene.steps.push(step);
    }

    /// Adds a change of stance that one of a group has already made, and that is no concern of the blocking.
    pub fn record_for_crowd(&mut self, before: Option<Stance>, step: Step) {
        self.actors[step.actor.0].moves.push((self.scene.steps.len(), before));
        self.now.people[step.actor.0] = step.stance(before, step.end);
        self.scene.steps.push(step);
    }

    /// Forgets all that was planned to start at `horizon` or later.
    pub fn retract(&mut self, horizon: Time) {
        (0..self.actors.len()).for_each(|who| self.let_go(PersonId(who), horizon));
        self.deeds.retain(|deed| deed.start < horizon);
        let scene = &mut self.scene;
        for Actor { spirit, .. } in &mut self.actors {
            let is_kept = |felt: &&Felt| felt.start < horizon;
            let mood = spirit.mood.filter(|&mood| scene.feelings.get(mood).filter(is_kept).is_some());
            spirit.mood = mood.map(|mood| scene.feelings[..mood].iter().filter(is_kept).count());
        }
        scene.beats.retain(|beat| beat.start < horizon);
        scene.lines.retain(|line| line.start < horizon);
        scene.gazes.retain(|gaze| gaze.start < horizon);
        scene.feelings.retain(|felt| felt.start < horizon);
        scene.captions.retain(|caption| caption.start < horizon);
        self.describing_from.take_if(|from| *from >= horizon);
        scene.episodes.retain(|episode| episode.start < horizon);
        // A lamp changes part of the way through the step that reaches for it, and is kept or forgotten with that step.
        scene.lights.retain(|change| {
            let Light::Lamp { thing, .. } = change.to else { return change.start < horizon };
            let is_reaching = |step: &Step| {
                step.origin == change.origin && step.target == Some(Target::Thing(thing)) && change.start <= step.end
            };
            change.start < horizon || scene.steps.iter().any(|step| step.start < horizon && is_reaching(step))
        });
        // A fade out is recorded at its end, and is seen through once it has begun.
        scene.transitions.retain(|transition| {
            let is_fading = || scene.lights.iter().any(|change| change.origin == transition.origin);
            transition.at < horizon || (transition.kind == TransitionKind::FadeOut && is_fading())
        });
        if scene.camera_calls.extract_if(.., |call| call.start >= horizon).count() > 0 {
            self.shot_seen_by = None;
        }

        self.now = scene.opening.clone();
        self.doors.clear();
        self.party.clear();
        for actor in &mut self.actors {
            (actor.busy_until, actor.gaze_held_until, actor.stance_held_until, actor.moves) = Default::default();
            actor.claims = Claims::default();
        }
        for step in std::mem::take(&mut scene.steps).into_iter().filter(|step| step.start < horizon) {
            self.record(step);
        }
    }

    pub fn last_moment(&self) -> Time {
        self.last_of(|step| step.end)
    }

    /// The last moment, but for the rest of any long way off.
    pub fn last_worth_seeing(&self) -> Time {
        self.last_of(|step| if step.kind == Kind::Exit { step.end.min(step.start + SEEN_GOING) } else { step.end })
    }

    fn last_of(&self, end: impl Fn(&Step) -> Time) -> Time {
        let steps = self.scene.steps.iter().filter(|step| step.cause != Cause::Group).map(end);
        let lines = self.scene.lines.iter().map(|line| line.end);
        steps.chain(lines).chain(self.scene.captions.last().map(|caption| caption.end)).max().unwrap_or_default()
    }

    pub fn finish(mut self) -> (PlayedScene, Vec<Diagnostic>) {
        // Whatever is still being kept up outlasts the curtain by a little, and so is not seen to end.
        let end = self.scene.length + LINGERS;
        (0..self.actors.len()).for_each(|who| self.let_go(PersonId(who), end));
        self.scene.feelings.iter_mut().for_each(|felt| felt.end = felt.end.min(end));
        let length = self.scene.length;
        self.scene.steps.retain(|step| step.cause != Cause::Group || step.start < length);
        self.scene.steps.sort_by_key(|step| step.start);
        self.scene.incidents.iter_mut().for_each(|incident| incident.end = incident.end.min(end));
        self.scene.lines.sort_by_key(|line| line.start);
        self.scene.gazes.sort_by_key(|gaze| gaze.start);
        self.scene.feelings.sort_by_key(|felt| felt.start);
        self.finish_camera_calls();
        crate::lighting::complete(&mut self.scene);
        self.notes.dedup();
        (self.scene, self.notes)
    }

    pub fn look(&mut self, who: PersonId, target: Option<Target>, start: Time) {
        self.scene.gazes.push(Gaze { who, start, target });
    }

    /// Has someone show the feeling in a manner, if it has one, and for a little while after.
    pub fn feel(&mut self, who: PersonId, manner: &Manner, start: Time, end: Time) {
        if let Some(feeling) = manner.feeling.clone() {
            self.scene.feelings.push(Felt { who, feeling, strength: manner.strength, start, end: end + LINGERS });
        }
    }

    pub fn person_called(&self, name: &str) -> Option<PersonId> {
        self.scene.company.iter().position(|person| person.name == name).map(PersonId)
    }

    /// Those of some names who are in the scene.
    pub fn people_called(&self, names: &[String]) -> Vec<PersonId> {
        let company: BTreeMap<_, _> = self.scene.company.iter().enumerate().map(|(who, it)| (&it.name, who)).collect();
        names.iter().filter_map(|name| company.get(name).copied().map(PersonId)).collect()
    }

    pub fn name(&self, who: PersonId) -> &str {
        &self.scene.company[who.0].name
    }

    /// A target as a sentence would speak of it.
    pub fn phrase(&self, target: Target) -> String {
        match (target, self.scene.name_of(target)) {
            (Target::Person(_), Some(name)) => name.to_owned(),
            (_, Some(name)) => format!("the {name}"),
            (_, None) => "the place".to_owned(),
        }
    }

    pub fn body(&self, who: PersonId) -> &Body {
        &self.scene.company[who.0].body
    }

    pub fn thing(&self, thing: ThingId) -> &Thing {
        &self.scene.set.things[thing.0]
    }

    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.scene.set.inventory()
    }

    pub fn stance(&self, who: PersonId) -> Option<Stance> {
        self.now.people[who.0]
    }

    /// How someone stands at a moment, as things are planned.
    pub fn stance_at(&self, who: PersonId, time: Time) -> Option<Stance> {
        let moves = &self.actors[who.0].moves;
        let begun = moves.partition_point(|&(step, _)| self.scene.steps[step].start <= time);
        match (moves[..begun].last(), moves.first()) {
            (Some(&(step, before)), _) => self.scene.steps[step].stance(before, time),
            (None, Some(&(_, before))) => before,
            (None, None) => self.stance(who),
        }
    }

    /// Where someone is, or will come on from.
    pub fn position(&self, who: PersonId) -> Point {
        let wings = self.actors[who.0].wings;
        self.stance(who).map(|stance| stance.point()).or(wings).unwrap_or(self.scene.set.places[0].centre)
    }

    pub fn is_standing(&self, who: PersonId) -> bool {
        self.stance(who).is_some_and(|stance| stance.posture == Posture::Standing)
    }

    pub fn is_seated(&self, who: PersonId) -> bool {
        self.stance(who).is_some_and(|stance| matches!(stance.posture, Posture::Sitting { .. }))
    }

    /// Everyone else who is on stage, and is not just one of a crowd.
    pub fn others(&self, than: PersonId) -> impl Iterator<Item = (PersonId, Stance)> + Clone + '_ {
        let people = self
            .now
            .people
            .iter()
            .enumerate()
            .filter(move |&(index, _)| index != than.0 && !self.actors[index].is_in_crowd);
        people.filter_map(|(index, stance)| Some((PersonId(index), (*stance)?)))
    }

    /// Whom someone is most likely to be dealing with: the last one, else the next to speak, else the nearest.
    pub fn partner_of(&self, who: PersonId) -> Option<PersonId> {
        let likely = self.actors[who.0].partner.into_iter().chain(self.next_speakers.iter().copied());
        let here = self.position(who);
        let is_with = |other: PersonId| other != who && self.actors[other.0].is_apart == self.actors[who.0].is_apart;
        let company = self.others(who).filter(|&(other, _)| is_with(other));
        let nearest = || cheapest(company, |(_, stance)| stance.point().distance(here)).map(|(other, _)| other);
        likely.into_iter().find(|&other| is_with(other) && self.stance(other).is_some()).or_else(nearest)
    }

    /// The place that someone is in.
    pub fn place_of(&self, who: PersonId) -> &Place {
        let (here, places) = (self.position(who), &self.scene.set.places);
        cheapest(places, |place| place.floor().distance(here)).unwrap_or(&places[0])
    }

    /// The floor that a target covers, if it is there to be found.
    pub fn extent(&self, target: Target) -> Option<Footprint> {
        let point = |centre| Footprint { centre, half: Point::ZERO, facing: Facing::FRONT };
        match target {
            Target::Person(who) => self.stance(who).map(|stance| point(stance.point())),
            Target::Thing(thing) => match self.now.things[thing.0] {
                Whereabouts::Resting { at, facing } => {
                    Some(Footprint { centre: at.truncate(), facing, ..self.thing(thing).footprint() })
                }
                Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => self.extent(Target::Person(by)),
                Whereabouts::Gone => None,
            },
            Target::Mark(mark) => Some(point(self.scene.set.marks[mark].at)),
            Target::Spot(spot) => Some(point(spot.truncate())),
            Target::Audience => {
                let floor = self.scene.set.places[0].floor();
                Some(point(floor.centre - Point::Y * (floor.half.y + 8.0)))
            }
        }
    }

    /// What someone is holding, and in which hand.
    pub fn holdings(&self, who: PersonId) -> impl Iterator<Item = (ThingId, Hand)> + '_ {
        self.now.things.iter().enumerate().filter_map(move |(index, &whereabouts)| match whereabouts {
            Whereabouts::Held { by, hand } if by == who => Some((ThingId(index), hand)),
            _ => None,
        })
    }

    /// Someone's better hand, and then their worse.
    pub fn hands(&self, who: PersonId) -> [Hand; 2] {
        match self.scene.company[who.0].handedness {
            Hand::Left => [Hand::Left, Hand::Right],
            Hand::Right | Hand::Both => [Hand::Right, Hand::Left],
        }
    }

    /// The better of someone's empty hands.
    pub fn free_hand(&self, who: PersonId) -> Option<Hand> {
        self.hands(who).into_iter().find(|&hand| self.holdings(who).all(|(_, full)| full != hand && full != Hand::Both))
    }
}

/// The first of the options that cost least.
pub(crate) fn cheapest<T>(options: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let costed = options.into_iter().map(|option| (cost(&option), option));
    costed.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, option)| option)
}

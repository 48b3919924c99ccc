//! How things stand at any moment of a scene. Trace, camera and motion all ask here, and so agree.

use glam::{FloatExt, Vec3};

use crate::trail::Trail;
use crate::{
    Effect, Facing, Felt, Gaze, Hinge, Line, PersonId, PlayedScene, Point, Spot, Stance, Step, Target, ThingId, Time,
    Whereabouts,
};

/// An index of a scene by person and by thing.
#[derive(Debug, Clone)]
pub struct Tracks<'a> {
    scene: &'a PlayedScene,
    /// For each person, the steps that change their stance, with the stance before each.
    moves: Vec<Vec<(&'a Step, Option<Stance>)>>,
    parts: Vec<Part<'a>>,
    handlings: Vec<Vec<(Time, Whereabouts)>>,
    swings: Vec<Vec<Swing>>,
}

/// One person's share of a scene's lists, so that nobody need search those of a whole crowd.
#[derive(Debug, Clone, Default)]
pub struct Part<'a> {
    pub steps: Vec<&'a Step>,
    pub lines: Vec<&'a Line>,
    pub gazes: Vec<&'a Gaze>,
    pub feelings: Vec<&'a Felt>,
}

#[derive(Debug, Clone, Copy)]
struct Swing {
    hinge: usize,
    open: bool,
    start: Time,
    end: Time,
}

impl<'a> Tracks<'a> {
    pub fn new(scene: &'a PlayedScene) -> Self {
        let (people, things) = (scene.company.len(), scene.set.things.len());
        let mut tracks = Self {
            scene,
            moves: vec![Vec::new(); people],
            parts: vec![Part::default(); people],
            handlings: vec![Vec::new(); things],
            swings: vec![Vec::new(); things],
        };
        let mut stances = scene.opening.people.clone();
        for step in &scene.steps {
            tracks.parts[step.actor.0].steps.push(step);
            match step.effect {
                Effect::Walk { .. } | Effect::Settle { .. } => {
                    let stance = &mut stances[step.actor.0];
                    tracks.moves[step.actor.0].push((step, *stance));
                    *stance = step.stance(*stance, step.end);
                }
                Effect::Handle { thing, contact, to, .. } => tracks.handlings[thing.0].push((contact, to)),
                Effect::Swing { door, hinge, open, reach } => {
                    tracks.swings[door.0].push(Swing { hinge, open, start: step.start + reach, end: step.end - reach });
                }
                Effect::None => {}
            }
        }
        tracks.handlings.iter_mut().for_each(|handlings| handlings.sort_by_key(|&(contact, _)| contact));
        scene.gazes.iter().for_each(|gaze| tracks.parts[gaze.who.0].gazes.push(gaze));
        scene.feelings.iter().for_each(|felt| tracks.parts[felt.who.0].feelings.push(felt));
        for line in &scene.lines {
            line.speakers.iter().for_each(|who| tracks.parts[who.0].lines.push(line));
        }
        tracks
    }

    pub fn scene(&self) -> &'a PlayedScene {
        self.scene
    }

    pub fn part(&self, who: PersonId) -> &Part<'a> {
        &self.parts[who.0]
    }

    /// Each moment at which a thing is handled, with where it is from then on.
    pub fn handlings(&self, thing: ThingId) -> &[(Time, Whereabouts)] {
        &self.handlings[thing.0]
    }

    /// The steps that change a person's stance, each with the stance that it starts from.
    pub fn moves(&self, who: PersonId) -> &[(&'a Step, Option<Stance>)] {
        &self.moves[who.0]
    }

    /// `None` when the person is off stage. A posture changes half way through its step.
    pub fn stance(&self, who: PersonId, time: Time) -> Option<Stance> {
        match latest(&self.moves[who.0], time, |(step, _)| step.start) {
            Some(&(step, before)) => step.stance(before, time),
            None => self.scene.opening.people[who.0],
        }
    }

    /// Whether the person is within an acting area, and not in a passage or the wings.
    pub fn on_stage(&self, who: PersonId, time: Time) -> bool {
        let within = |point: Point| self.scene.set.places.iter().any(|place| place.floor().distance(point) <= 0.0);
        self.stance(who, time).is_some_and(|stance| within(stance.point()))
    }

    /// About where the middle of the head is, moving smoothly as a posture changes.
    pub fn head(&self, who: PersonId, time: Time) -> Option<Spot> {
        let body = &self.scene.company[who.0].body;
        if let Some(&(step, Some(before))) = latest(&self.moves[who.0], time, |(step, _)| step.start)
            && let Effect::Settle { to } = step.effect
        {
            return Some(before.head(body).lerp(to.head(body), ease(time.share_of(step.start, step.end))));
        }
        self.stance(who, time).map(|stance| stance.head(body) + Vec3::Z * self.altitude(who, time))
    }

    /// How far a bird in flight is above its stance.
    pub fn altitude(&self, who: PersonId, time: Time) -> f32 {
        let flight = self.scene.company[who.0].body.beast.and_then(|beast| {
            let &(step, before) = latest(&self.moves[who.0], time, |(step, _)| step.start)?;
            Some(beast.altitude(&Walk::of(step, before)?, (time - step.start).seconds()))
        });
        flight.unwrap_or_default()
    }

    pub fn gaze(&self, who: PersonId, time: Time) -> Option<Target> {
        latest(&self.parts[who.0].gazes, time, |gaze| gaze.start).and_then(|gaze| gaze.target)
    }

    /// The way that the person is looking, within the turn of a neck.
    pub fn looking(&self, who: PersonId, time: Time) -> Option<Facing> {
        const NECK: f32 = 85.0;
        let stance = self.stance(who, time)?;
        let target = self.gaze(who, time).and_then(|target| self.spot(target, time));
        let turn = target.map_or(0.0, |spot| stance.facing.turn_to(Facing::along(spot.truncate() - stance.point())));
        Some(stance.facing.turned(turn.clamp(-NECK, NECK)))
    }

    pub fn whereabouts(&self, thing: ThingId, time: Time) -> Whereabouts {
        let handled = latest(&self.handlings[thing.0], time, |&(contact, _)| contact);
        handled.map_or(self.scene.opening.things[thing.0], |&(_, to)| to)
    }

    /// From 0, shut, to 1, wide open: one of a thing's hinges.
    pub fn openness(&self, thing: ThingId, hinge: usize, time: Time) -> f32 {
        let swings = &self.swings[thing.0];
        let begun = &swings[..swings.partition_point(|swing| swing.start <= time)];
        let Some(swing) = begun.iter().rfind(|swing| swing.hinge == hinge) else {
            return self.scene.set.things[thing.0].hinges.get(hinge).map_or(0.0, Hinge::at_rest);
        };
        let swung = ease(time.share_of(swing.start, swing.end));
        if swing.open { swung } else { 1.0 - swung }
    }

    /// The spot to look or point at, if the target is there to be seen.
    pub fn spot(&self, target: Target, time: Time) -> Option<Spot> {
        match target {
            Target::Person(who) => self.head(who, time),
            Target::Thing(thing) => match self.whereabouts(thing, time) {
                Whereabouts::Resting { at, .. } => Some(at + Vec3::Z * self.scene.set.things[thing.0].size.z * 0.6),
                Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => {
                    let ahead = self.stance(by, time)?.facing.direction() * 0.35;
                    Some(self.head(by, time)? + ahead.extend(-0.5))
                }
                Whereabouts::Gone => None,
            },
            Target::Mark(mark) => {
                let at = self.scene.set.marks[mark].at;
                Some(at.extend(self.scene.set.height_at(at) + 0.8))
            }
            Target::Spot(spot) => Some(spot),
            Target::Audience => {
                let floor = self.scene.set.places.first()?.floor();
                Some(Vec3::new(floor.centre.x, floor.centre.y - floor.half.y - 8.0, 1.6))
            }
        }
    }
}

/// The last of `items`, which are in order of starting, to have started by `time`.
fn latest<T>(items: &[T], time: Time, start: impl Fn(&T) -> Time) -> Option<&T> {
    items[..items.partition_point(|item| start(item) <= time)].last()
}

fn ease(share: f32) -> f32 {
    share.smoothstep(0.0, 1.0)
}

impl Step {
    /// Whether it is a walk that was steered among others.
    pub fn is_steered(&self) -> bool {
        Trail::of(self).is_some()
    }

    /// The actor's stance at `time`, during this step or after it, given their stance `before` it.
    pub fn stance(&self, before: Option<Stance>, time: Time) -> Option<Stance> {
        match &self.effect {
            Effect::Walk { leaves: true, .. } if time >= self.end => None,
            Effect::Walk { .. } => {
                let elapsed = (time - self.start).seconds();
                let steered = Trail::of(self).map(|trail| trail.stance(elapsed));
                steered.or_else(|| Some(Walk::of(self, before)?.stance(elapsed)))
            }
            &Effect::Settle { to } => {
                let (from, share) = (before.unwrap_or(to), ease(time.share_of(self.start, self.end)));
                let posture = if share < 0.5 { from.posture } else { to.posture };
                Some(Stance { at: from.at.lerp(to.at, share), facing: from.facing.lerp(to.facing, share), posture })
            }
            _ => before,
        }
    }
}

/// Progress along a path: a turn to set off, a steady pace, and a turn into the final facing while slowing down.
/// One that was steered goes as it was recorded.
#[derive(Debug, Clone, Copy)]
pub struct Walk<'a> {
    path: &'a [Spot],
    from: Option<Facing>,
    to: Facing,
    /// The turns, in degrees, on to the path and off it.
    turns: (f32, f32),
    trail: Option<Trail<'a>>,
    /// Metres of level floor that take as long as the path does, and so more than its length where there are steps.
    pub length: f32,
    pub seconds: f32,
}

impl<'a> Walk<'a> {
    /// The time taken to get up to speed, and to stop.
    const GATHER: f32 = 0.5;
    /// Degrees a second.
    const TURN_RATE: f32 = 200.0;
    /// A metre up or down takes as long as this many along.
    const CLIMB: f32 = 2.8;
    /// A move shorter than this is a step to the side or back, made without turning to face the way.
    pub const SHUFFLE: f32 = 0.65;

    /// The walk of a step, if it has one, for someone who starts it `before`.
    pub fn of(step: &'a Step, before: Option<Stance>) -> Option<Self> {
        let Effect::Walk { path, facing, .. } = &step.effect else { return None };
        let walk = Self::plan(path, before.map(|stance| stance.facing), *facing, 1.0)?;
        Some(Self { seconds: (step.end - step.start).seconds(), trail: Trail::of(step), ..walk })
    }

    /// A walk at `speed` metres a second, which takes as long as it needs. An empty path is no walk.
    pub fn plan(path: &'a [Spot], from: Option<Facing>, to: Facing, speed: f32) -> Option<Self> {
        path.first()?;
        let length = path.windows(2).map(Self::effort).sum();
        let mut walk = Self { path, from, to, turns: (0.0, 0.0), trail: None, length, seconds: 0.0 };
        walk.turns = (from.map_or(0.0, |from| from.turn_to(walk.heading(0.0))), walk.heading(length).turn_to(to));
        walk.seconds = if walk.is_shuffle() {
            let turn = from.map_or(0.0, |from| from.turn_to(to).abs());
            0.55 + (turn / Self::TURN_RATE).max(length / speed.min(0.9))
        } else {
            let (setting_off, arriving) = walk.turns;
            length / speed + Self::GATHER + Self::standing_time(setting_off) + Self::standing_time(arriving)
        };
        Some(walk)
    }

    pub fn is_shuffle(&self) -> bool {
        self.length < Self::SHUFFLE
    }

    /// Where the walker is, `elapsed` seconds after starting.
    pub fn stance(&self, elapsed: f32) -> Stance {
        if let Some(trail) = self.trail {
            return trail.stance(elapsed);
        }
        let distance = self.distance(elapsed);
        let facing = if self.is_shuffle() {
            self.from.unwrap_or(self.to).lerp(self.to, ease(elapsed / self.seconds.max(1e-3)))
        } else {
            let (setting_off, arriving) = self.turns;
            let over = |turn: f32| (0.45 + turn.abs() / Self::TURN_RATE).min(self.seconds / 2.0).max(1e-3);
            let still_to_turn = setting_off * (1.0 - ease(elapsed / over(setting_off)));
            let turned = arriving * (1.0 - ease((self.seconds - elapsed) / over(arriving)));
            self.heading(distance).turned(turned - still_to_turn)
        };
        Stance { at: self.spot(distance), facing, posture: crate::Posture::Standing }
    }

    /// Metres gone, `elapsed` seconds after starting.
    pub fn distance(&self, elapsed: f32) -> f32 {
        if let Some(trail) = self.trail {
            return trail.distance(elapsed);
        }
        if self.is_shuffle() {
            return self.length * ease(elapsed / self.seconds.max(1e-3));
        }
        let (setting_off, arriving) = self.turns;
        let wait = Self::standing_time(setting_off).min(self.seconds * 0.3);
        let moving = (self.seconds - wait - Self::standing_time(arriving).min(self.seconds * 0.3)).max(1e-3);
        let gather = Self::GATHER.min(moving / 2.0);
        let time = (elapsed - wait).clamp(0.0, moving);
        let lost_in = |ramp: f32| (gather - ramp).max(0.0).powi(2) / (2.0 * gather);
        self.length * (time - gather / 2.0 + lost_in(time) - lost_in(moving - time)) / (moving - gather)
    }

    /// The spot that is `distance` metres along the path.
    pub fn spot(&self, distance: f32) -> Spot {
        let mut left = distance.max(0.0);
        for leg in self.path.windows(2) {
            let length = Self::effort(leg);
            if left < length {
                return leg[0].lerp(leg[1], left / length);
            }
            left -= length;
        }
        self.path[self.path.len() - 1]
    }

    /// The way that the path runs, taken over a stride so that the body swings smoothly round a corner.
    fn heading(&self, distance: f32) -> Facing {
        Facing::along((self.spot(distance + 0.35) - self.spot(distance - 0.25)).truncate())
    }

    fn effort(leg: &[Spot]) -> f32 {
        ((leg[1] - leg[0]) * Vec3::new(1.0, 1.0, Self::CLIMB)).length()
    }

    /// A small turn is made in one's stride; the rest of a large one, on the spot.
    fn standing_time(turn: f32) -> f32 {
        (turn.abs() - 50.0).max(0.0) / Self::TURN_RATE
    }
}

//! Checks all that later phases take for granted of a performance: its indices, its order and its numbers.

mod chronicle;

use std::ops::RangeInclusive;

use footlights_world::{
    CameraCall, Casting, Effect, Facing, Level, Light, Line, MOST_PEOPLE, Passage, Performance, Person, PersonId,
    Place, PlayedScene, Posture, Situation, Spot, Stance, Step, Target, Thing, ThingId, Time, Whereabouts,
};
use glam::Vec2;

/// What is wrong, and where.
type Verdict = Result<(), String>;

const OVERRUN: Time = Time::millis(3600 * 1000);
/// Twice what a set file may pin, since the place's own furniture and the script's props come on top of those.
const MOST_THINGS: usize = 10_000;
const LONGEST_SCENE: Time = Time::millis(1000 * 3600 * 1000);
/// Metres from centre stage.
const DISTANCE: RangeInclusive<f32> = -1000.0..=1000.0;
const EXTENT: RangeInclusive<f32> = 0.0..=1000.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;

pub(super) fn check(performance: &Performance) -> Verdict {
    let scenes = &performance.scenes;
    require(!scenes.is_empty(), "it has no scenes")?;
    require(
        scenes[0].number > 0 && scenes.is_sorted_by(|one, next| one.number < next.number),
        "scenes are misnumbered",
    )?;
    each("scenes", scenes, |scene| Inspector(scene).scene())?;
    let Some(kept) = &performance.chronicle else { return Ok(()) };
    chronicle::check(kept, scenes).map_err(|fault| format!("chronicle: {fault}"))
}

struct Inspector<'a>(&'a PlayedScene);

impl Inspector<'_> {
    fn scene(&self) -> Verdict {
        let scene = self.0;
        require(scene.length > Time::ZERO && scene.length <= LONGEST_SCENE, "its length is not possible")?;
        require(scene.company.len() <= MOST_PEOPLE, &format!("it has more than {MOST_PEOPLE} people"))?;
        require(scene.set.things.len() <= MOST_THINGS, &format!("it has more than {MOST_THINGS} things"))?;
        require(!scene.set.places.is_empty(), "its set has no place")?;
        each("company", &scene.company, person)?;
        require([0, scene.company.len()].contains(&scene.voices.len()), "its voices do not match its company")?;
        each("voices", &scene.voices, voice)?;
        each("set.places", &scene.set.places, place)?;
        each("set.things", &scene.set.things, thing)?;
        each("set.levels", &scene.set.levels, level)?;
        each("set.marks", &scene.set.marks, |mark| {
            spot(mark.at.extend(0.0)).and(within("size", &mark.size.unwrap_or_default().to_array(), EXTENT))
        })?;

        require(scene.opening.people.len() == scene.company.len(), "its opening does not match its company")?;
        require(scene.opening.things.len() == scene.set.things.len(), "its opening does not match its set")?;
        each("opening.people", &scene.opening.people, |stance| stance.map_or(Ok(()), |stance| self.stance(stance)))?;
        each("opening.things", &scene.opening.things, |&whereabouts| self.whereabouts(whereabouts))?;

        self.timeline("beats", &scene.beats, |beat| (beat.start, beat.start), |_| Ok(()))?;
        self.timeline("steps", &scene.steps, |step| (step.start, step.end), |step| self.step(step))?;
        self.timeline("lines", &scene.lines, |line| (line.start, line.end), |line| self.line(line))?;
        self.timeline("captions", &scene.captions, |caption| (caption.start, caption.end), |_| Ok(()))?;
        self.timeline("cues", &scene.cues, |cue| (cue.start, cue.start), |_| Ok(()))?;
        self.timeline("lights", &scene.lights, |change| (change.start, change.end), |change| self.light(change.to))?;
        self.timeline("situations", &scene.situations, |it| (it.start, it.end), |it| self.situation(it))?;
        self.timeline("incidents", &scene.incidents, |it| (it.start, it.end), |it| spot(it.at.extend(0.0)))?;
        self.timeline("camera_calls", &scene.camera_calls, |it| (it.start, it.end), |it| self.camera_call(it))?;
        require(scene.camera_calls.is_sorted_by(|one, next| one.end <= next.start), "its camera calls overlap")?;
        self.timeline(
            "transitions",
            &scene.transitions,
            |it| (it.at, it.at),
            |it| require(it.at <= scene.length, "it is after the end of the scene"),
        )?;
        each("script", &scene.script, passage)?;
        self.timeline("episodes", &scene.episodes, |one| (one.start, one.start), |one| self.who(one.who))?;
        self.timeline(
            "gazes",
            &scene.gazes,
            |gaze| (gaze.start, gaze.start),
            |gaze| self.who(gaze.who).and(self.target(gaze.target)),
        )?;
        self.timeline(
            "feelings",
            &scene.feelings,
            |felt| (felt.start, felt.end),
            |felt| self.who(felt.who).and(within("strength", &[felt.strength], 0.0..=2.0)),
        )
    }

    /// A list that is in order of starting. What is under way at the curtain may run on a little after it.
    fn timeline<T>(
        &self,
        name: &str,
        items: &[T],
        times: impl Fn(&T) -> (Time, Time),
        check: impl Fn(&T) -> Verdict,
    ) -> Verdict {
        let mut latest = Time::ZERO;
        each(name, items, |item| {
            let (start, end) = times(item);
            require(start >= std::mem::replace(&mut latest, start), "it starts out of order")?;
            require(end >= start, "it ends before it starts")?;
            require(end <= self.0.length + OVERRUN, "it is after the end of the scene")?;
            check(item)
        })
    }

    fn step(&self, step: &Step) -> Verdict {
        self.who(step.actor).and(self.target(step.target))?;
        require(
            step.held >= Time::ZERO && step.end + step.held <= self.0.length + OVERRUN,
            "it is held beyond the scene",
        )?;
        match &step.effect {
            Effect::None => Ok(()),
            Effect::Walk { path, facing: end, facings, .. } => {
                require([0, path.len()].contains(&facings.len()), "its facings do not match its path")?;
                each("facings", facings, |&it| facing(it))?;
                require(!path.is_empty(), "its path is empty")?;
                each("path", path, |&at| spot(at)).and(facing(*end))
            }
            &Effect::Settle { to } => self.stance(to),
            &Effect::Handle { thing, at, contact, to, flight } => {
                require(
                    flight >= Time::ZERO && contact + flight <= self.0.length + OVERRUN,
                    "its flight is not within the scene",
                )?;
                require((step.start..=step.end).contains(&contact), "its contact is not within it")?;
                self.which(thing).and(spot(at)).and(self.whereabouts(to))
            }
            &Effect::Swing { door, reach, .. } => {
                require(reach >= Time::ZERO && reach + reach <= step.end - step.start, "its reach is not within it")?;
                self.which(door)
            }
        }
    }

    fn situation(&self, situation: &Situation) -> Verdict {
        each("members", &situation.members, |&who| self.who(who))?;
        require((situation.start..=situation.end).contains(&situation.arrived), "its arrival is not within it")?;
        spot(situation.centre.extend(0.0)).and(within("radius", &[situation.radius], EXTENT))
    }

    fn camera_call(&self, call: &CameraCall) -> Verdict {
        each("subjects", &call.subjects, |&subject| self.target(Some(subject)))?;
        call.viewer.map_or(Ok(()), |who| self.who(who))
    }

    fn light(&self, light: Light) -> Verdict {
        match light {
            Light::Level(level) => within("level", &[level], SHARE),
            Light::Lamp { thing, .. } => self.which(thing),
            Light::Hour(_) | Light::Curtain { .. } | Light::Flash => Ok(()),
        }
    }

    fn line(&self, line: &Line) -> Verdict {
        require(!line.speakers.is_empty(), "nobody speaks it")?;
        line.speakers.iter().chain(&line.to).try_for_each(|&who| self.who(who))?;
        let from = line.delivery.recording.as_ref().map_or(Time::ZERO, |recording| recording.from);
        require(from >= Time::ZERO, "its recording starts before its file does")?;
        self.timeline("words", &line.words, |word| (word.start, word.end), |_| Ok(()))
    }

    fn stance(&self, stance: Stance) -> Verdict {
        if let Posture::Sitting { on, height } | Posture::Lying { on, height } = stance.posture {
            on.map_or(Ok(()), |thing| self.which(thing)).and(within("height", &[height], DISTANCE))?;
        }
        spot(stance.at).and(facing(stance.facing))
    }

    fn whereabouts(&self, whereabouts: Whereabouts) -> Verdict {
        match whereabouts {
            Whereabouts::Resting { at, facing: turn } => spot(at).and(facing(turn)),
            Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => self.who(by),
            Whereabouts::Gone => Ok(()),
        }
    }

    fn target(&self, target: Option<Target>) -> Verdict {
        match target {
            Some(Target::Person(who)) => self.who(who),
            Some(Target::Thing(thing)) => self.which(thing),
            Some(Target::Mark(mark)) => index("mark", mark, self.0.set.marks.len()),
            Some(Target::Spot(at)) => spot(at),
            Some(Target::Audience) | None => Ok(()),
        }
    }

    fn who(&self, person: PersonId) -> Verdict {
        index("person", person.0, self.0.company.len())
    }

    fn which(&self, thing: ThingId) -> Verdict {
        index("thing", thing.0, self.0.set.things.len())
    }
}

fn person(Person { body, features: face, .. }: &Person) -> Verdict {
    const STATURE: RangeInclusive<f32> = 0.05..=5.0;
    within("height", &[body.height], STATURE)?;
    within("age", &[body.age], 0.0..=10_000.0)?;
    within("build", &[body.girth, body.curves], SHARE)?;
    if let Some(beast) = body.beast {
        beast.head.iter().try_for_each(|head| within("head", &head.to_array(), -5.0..=5.0))?;
        within("beast", &[beast.head_radius, beast.hips, beast.breadth, beast.reach, beast.pace], 0.0..=5.0)?;
    }
    within("face", &[face.jaw, face.face_length, face.nose_size, face.nose_bridge, face.mouth_width], SHARE)?;
    within("face", &[face.eye_size, face.eye_spacing, face.eye_shape, face.brow_weight], SHARE)
}

fn passage(passage: &Passage) -> Verdict {
    let words = passage.words().count();
    require(words > 0, "it has no words")?;
    require(passage.offsets.len() <= words, "it has more offsets than words")
}

fn voice(voice: &Casting) -> Verdict {
    require(Casting::is_a_name(&voice.model), "its model has no possible name")?;
    within("pitch", &[voice.pitch], Casting::PITCHES)?;
    within("timbre", &[voice.timbre], Casting::TIMBRES)?;
    within("rate", &[voice.rate], Casting::RATES)?;
    within("tremor", &[voice.tremor], 0.0..=2.0)
}

fn place(place: &Place) -> Verdict {
    spot(place.centre.extend(0.0)).and(within("size", &place.size.to_array(), 0.5..=200.0))
}

fn level(level: &Level) -> Verdict {
    const MOST_FLIGHTS: usize = 8;
    spot(level.centre.extend(0.0)).and(within("size", &level.size.to_array(), 0.1..=200.0))?;
    within("height", &[level.height], 0.0..=10.0)
        .and(require(level.steps.len() <= MOST_FLIGHTS, "it has too many steps"))?;
    each("steps", &level.steps, |it| {
        spot(it.head.extend(0.0)).and(facing(it.facing)).and(within("width", &[it.width], 0.1..=200.0))
    })
}

fn thing(thing: &Thing) -> Verdict {
    let extent = |size: Vec2| within("size", &size.to_array(), EXTENT);
    spot(thing.at).and(facing(thing.facing)).and(within("size", &thing.size.to_array(), EXTENT))?;
    thing.grip.map_or(Ok(()), spot)?;
    thing.surface.map_or(Ok(()), |surface| spot(surface.offset).and(extent(surface.size)))?;
    each("hinges", &thing.hinges, |hinge| {
        require(!hinge.names.is_empty(), "it has no name")?;
        each("gather", &hinge.gather, |stage| within("gather", &stage.to_array(), DISTANCE))?;
        [hinge.pivot, hinge.turn, hinge.slide, hinge.handle].into_iter().try_for_each(spot)
    })?;
    each("seats", &thing.seats, |seat| spot(seat.offset).and(within("depth", &[seat.depth], EXTENT)))
}

fn spot(spot: Spot) -> Verdict {
    within("position", &spot.to_array(), DISTANCE)
}

fn facing(facing: Facing) -> Verdict {
    within("facing", &[facing.0], -3600.0..=3600.0)
}

fn within(what: &str, numbers: &[f32], range: RangeInclusive<f32>) -> Verdict {
    let Some(stray) = numbers.iter().find(|number| !range.contains(number)) else { return Ok(()) };
    Err(format!("its {what} has {stray:?}, which is not between {} and {}", range.start(), range.end()))
}

fn index(what: &str, index: usize, count: usize) -> Verdict {
    if index < count { Ok(()) } else { Err(format!("there is no {what} {index}")) }
}

fn require(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn each<T>(name: &str, items: &[T], mut check: impl FnMut(&T) -> Verdict) -> Verdict {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(at, item)| check(item).map_err(|fault| format!("{name}[{at}]: {fault}")))
}

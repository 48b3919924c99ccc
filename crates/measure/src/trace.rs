//! A blocking as samples: all that is known of a real production, and so the form in which two are compared.

use std::collections::BTreeMap;

use footlights_world::{Effect, Facing, Footprint, Person, PersonId, PlayedScene, Point, Time, Tracks, name_key};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace {
    pub cast: Vec<String>,
    /// In order of time.
    pub frames: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub time: Time,
    /// How many speeches have begun.
    pub speech: usize,
    /// The acting area.
    pub floor: Footprint,
    /// In the order of the cast, though some of it may be missing.
    pub poses: Vec<Pose>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    /// An index into the trace's cast.
    pub who: usize,
    pub on_stage: bool,
    pub at: Point,
    /// Where they look.
    pub facing: Facing,
}

impl Trace {
    pub const INTERVAL: Time = Time::millis(250);

    /// Of the named characters. `scenes` come with the times at which they open.
    pub fn of(scenes: &[(Time, &PlayedScene)]) -> Self {
        let (cast, frames) = Self::sample(scenes, |person| person.group.is_none());
        Self { cast, frames: frames.collect() }
    }

    /// The cast and the frames of a trace, without keeping them all. Poses are to the centimetre and the degree.
    ///
    /// Someone who is off stage is where they went off, facing as they were last seen, or else where they will come on.
    pub fn sample<'a>(
        scenes: &'a [(Time, &PlayedScene)],
        is_traced: fn(&Person) -> bool,
    ) -> (Vec<String>, impl Iterator<Item = Frame> + use<'a>) {
        let (mut cast, mut poses, mut numbers) = (Vec::new(), Vec::new(), BTreeMap::new());
        let mut speeches = 0;
        let mut samplers = Vec::new();
        for &(opens, scene) in scenes {
            let tracks = Tracks::new(scene);
            let traced = scene.company.iter().enumerate().filter(|(_, person)| is_traced(person));
            let parts = traced.map(|(who, person)| {
                let part = *numbers.entry(person.name.as_str()).or_insert_with(|| {
                    let at = to_centimetres(first_place(&tracks, PersonId(who)));
                    poses.push(Pose { who: cast.len(), at, ..Pose::default() });
                    cast.push(person.name.clone());
                    cast.len() - 1
                });
                (PersonId(who), part)
            });
            let parts = parts.collect();
            let cues: Vec<_> = scene.lines.iter().filter(|line| line.opens_speech).map(|line| line.start).collect();
            let earlier_speeches = speeches;
            speeches += cues.len();
            samplers.push(Sampler { opens, tracks, parts, cues, earlier_speeches });
        }
        // Frames fall on the production's clock, so those of its scenes add up to those of the whole.
        let opens = scenes.first().map_or(0.0, |&(opens, _)| f64::from(opens));
        let interval = f64::from(Self::INTERVAL);
        let mut now = Time::from((opens / interval).ceil() * interval);
        let mut samplers = samplers.into_iter().peekable();
        let frames = std::iter::from_fn(move || {
            while samplers.next_if(|sampler| now >= sampler.opens + sampler.tracks.scene().length).is_some() {}
            let frame = samplers.peek()?.frame(now, &mut poses);
            now += Self::INTERVAL;
            Some(frame)
        });
        (cast, frames)
    }
}

/// Where a name comes in a cast.
pub fn part_of(name: &str, cast: &[String]) -> Option<usize> {
    let key = name_key(name);
    cast.iter().position(|other| name_key(other) == key)
}

impl Frame {
    pub fn on_stage(&self) -> impl Iterator<Item = &Pose> {
        self.poses.iter().filter(|pose| pose.on_stage)
    }

    pub fn pose(&self, who: usize) -> Option<&Pose> {
        self.poses.binary_search_by_key(&who, |pose| pose.who).ok().map(|at| &self.poses[at])
    }
}

struct Sampler<'a> {
    opens: Time,
    tracks: Tracks<'a>,
    /// Where each who is traced comes in the cast.
    parts: Vec<(PersonId, usize)>,
    /// When each speech begins.
    cues: Vec<Time>,
    earlier_speeches: usize,
}

impl Sampler<'_> {
    /// Brings `poses` up to a moment of the production.
    fn frame(&self, now: Time, poses: &mut [Pose]) -> Frame {
        let (time, tracks) = ((now - self.opens).max(Time::ZERO), &self.tracks);
        poses.iter_mut().for_each(|pose| pose.on_stage = false);
        for &(who, part) in &self.parts {
            let pose = &mut poses[part];
            let Some(stance) = tracks.stance(who, time) else { continue };
            (pose.at, pose.on_stage) = (to_centimetres(stance.point()), tracks.on_stage(who, time));
            if let Some(looking) = tracks.looking(who, time).filter(|_| pose.on_stage) {
                pose.facing = Facing::FRONT.turned(looking.0.round());
            }
        }
        let speech = self.earlier_speeches + self.cues.partition_point(|&start| start <= time);
        Frame { time: now, speech, floor: tracks.scene().set.places[0].floor(), poses: poses.to_vec() }
    }
}

pub(crate) fn to_centimetres(point: Point) -> Point {
    // Adding zero keeps a minus sign off a distance that rounds to nothing.
    (point * 100.0).round() / 100.0 + 0.0
}

/// Where someone is first seen. One who never appears is put in the wings, stage right.
fn first_place(tracks: &Tracks, who: PersonId) -> Point {
    let scene = tracks.scene();
    let entrance = || {
        tracks.moves(who).iter().find_map(|(step, _)| match &step.effect {
            Effect::Walk { path, .. } => path.first().map(|spot| spot.truncate()),
            _ => None,
        })
    };
    let wings =
        || scene.set.places.first().map_or(Point::ZERO, |place| place.centre - Point::X * (place.size.x / 2.0 + 1.0));
    scene.opening.people[who.0].map(|stance| stance.point()).or_else(entrance).unwrap_or_else(wings)
}

//! Places the camera for people in numbers: high enough to see over heads and under trees, and moving if they do.

mod subject;

use footlights_library::shot::ShotSize;
use footlights_mesh::Lens;
use footlights_world::{CameraMove, Facing, Footprint, PersonId, Spot, Time, Tracks, to_picture, to_stage};
use glam::{Vec2, Vec3};

use self::subject::Subject;
use crate::Shot;
use crate::continuity::is_jolt;
use crate::framing::{Composition, lenses_from, tangent, way_back};
use crate::location::Location;
use crate::room::HOUSE;
use crate::rota::{Survey, Topic};
use crate::shot::Travel;
use crate::stand_in::StandIn;

/// How many moments of a shot it is framed by, and how many of its people are checked for being hidden.
const SAMPLES: usize = 5;
const WITNESSES: usize = 16;
/// The camera goes with people who move further than this many metres, and than their own breadth.
const FOLLOWED: f32 = 2.5;

pub(crate) struct Crane<'c, 'a> {
    location: &'c Location<'a>,
    tracks: &'c Tracks<'a>,
    aspect: f32,
    /// The least share of the height that is left above the heads.
    pub clear_above: f32,
    floor: Footprint,
    /// How high, and how far in front of the acting area, a camera can go.
    room: Vec2,
}

/// A subject through the length of a shot.
struct Study<'s> {
    size: &'s ShotSize,
    samples: Vec<Vec<StandIn>>,
    /// How far the camera goes from the first sample to the last.
    travel: Vec3,
    /// The spots that must be in frame, as seen from where the camera starts.
    outline: Vec<Spot>,
}

impl<'c, 'a> Crane<'c, 'a> {
    pub fn new(location: &'c Location<'a>, aspect: f32) -> Self {
        let Location { tracks, library, .. } = location;
        let (set, place) = (&tracks.scene().set, &tracks.scene().set.places[0]);
        let room = match place.walled {
            true => Vec2::new(set.ceiling_of(place, library) - 0.35, HOUSE.max(place.size.x - 1.0)),
            false => Vec2::splat(10.0 + place.size.max_element()),
        };
        Self { location, tracks, aspect, clear_above: 0.0, floor: place.floor(), room }
    }

    /// `before` is the shot that it is cut from.
    pub fn shoot(&self, &Survey { start, end, topic }: &Survey, before: Option<&Shot>) -> Shot {
        let mut shot = self.frame(self.subject(topic, start, end), start, end, before);
        if let Topic::Group(situation) | Topic::Few(situation) = topic {
            shot.groups = vec![situation.group.clone()];
        }
        shot
    }

    /// The whole of a large place.
    pub fn overview(&self) -> Lens {
        let ground = self.floor.corners().into_iter().flat_map(|corner| [corner.extend(0.0), corner.extend(2.0)]);
        let size = self.location.size("establishing");
        let study = Study { size, samples: Vec::new(), travel: Vec3::ZERO, outline: ground.collect() };
        let lenses = [1.0, 0.7, 0.5, 0.3].map(|lower| self.fit(&study, Facing::FRONT, size.pitch * lower));
        lenses.into_iter().find(|&lens| self.lacks_room(lens) == 0.0).unwrap_or(lenses[3])
    }

    fn frame(&self, subject: Subject, start: Time, end: Time, before: Option<&Shot>) -> Shot {
        let study = self.study(&subject, start, end);
        let steps = (study.size.swing / 12.0) as i32;
        let angles = (-steps..=steps).map(|step| Facing(step as f32 * 12.0));
        let set_ups = angles.flat_map(|angle| [1.0, 0.7, 0.45, 0.2, 1.5, 2.1].map(|steepness| (angle, steepness)));
        let judged = set_ups.map(|(angle, steepness): (Facing, f32)| {
            let lens = self.fit(&study, angle, study.size.pitch * steepness);
            let widened = ((lens.field / 2.0).tan() / tangent(study.size.lens, self.aspect) - 1.0).max(0.0);
            let taste = angle.0.abs() * 0.009 + steepness.ln().abs() + widened * 0.6;
            let jolt = before.is_some_and(|before| {
                let chiefs = before
                    .subjects
                    .first()
                    .into_iter()
                    .chain(subject.people.iter().find(|who| self.location.cast.contains(who)));
                let mut spots = chiefs.filter_map(|&who| self.tracks.head(who, start)).chain([to_stage(lens.focus)]);
                spots.any(|spot| is_jolt(&before.lens(start), &lens, spot, 1.05))
            });
            (taste + self.faults(&study, lens) + self.lacks_room(lens) * 20.0 + 12.0 * f32::from(jolt), lens)
        });
        let lens =
            judged.min_by(|one, other| one.0.total_cmp(&other.0)).map_or_else(|| self.overview(), |(_, lens)| lens);
        let way = to_picture(study.travel);
        let is_named = |who: &PersonId| self.tracks.scene().company[who.0].group.is_none();
        let moves = way != Vec3::ZERO;
        let travel =
            [lens].into_iter().chain(moves.then(|| Lens { eye: lens.eye + way, focus: lens.focus + way, ..lens }));
        Shot {
            situation: "crowd".to_owned(),
            subjects: subject.people.iter().copied().filter(is_named).collect(),
            movement: moves.then_some(CameraMove::Track),
            why: subject.why,
            ..Shot::bare(start, end, subject.size, Travel(travel.collect()))
        }
        .with_a_clear_view(&subject.people, self.tracks, self.aspect)
    }

    fn samples(&self, people: &[PersonId], start: Time, end: Time) -> Vec<Vec<StandIn>> {
        let times = (0..SAMPLES).map(|sample| start.towards(end, share_of(sample)));
        let wings = if self.tracks.scene().set.places[0].walled { 0.0 } else { 3.0 };
        let seen = |time| {
            let present = people.iter().filter_map(|&who| StandIn::of(who, self.tracks, time));
            present.filter(|person| self.floor.distance(person.feet.truncate()) <= wings).collect()
        };
        times.map(seen).collect()
    }

    fn study(&self, subject: &Subject, start: Time, end: Time) -> Study<'a> {
        let (size, samples) = (self.location.size(subject.size), self.samples(&subject.people, start, end));
        let travel = if subject.ground.is_empty() { travel(&samples) } else { Vec3::ZERO };
        let mut people: Vec<_> = (samples.iter().enumerate())
            .flat_map(|(sample, people)| people.iter().map(move |person| (person, travel * share_of(sample))))
            .collect();
        // A straggler is not worth making all the rest small for.
        if subject.size == "group"
            && let Some(middle) = centre(people.iter().map(|(person, gone)| person.head - *gone))
        {
            people.sort_by_key(|(person, gone)| (middle.distance(person.head - *gone) * 100.0) as u32);
            people.truncate(people.len() - if subject.people.len() > 12 { people.len() / 12 } else { 0 });
        }
        let mut outline = subject.ground.clone();
        for (person, gone) in people {
            // There is room for arms that are flung out or up.
            let (crown, reach) = (person.head + Vec3::Z * person.head_radius * 1.5, Vec3::X * person.radius * 2.0);
            let lowest = crown.with_z((crown.z - person.height * size.shows).max(person.feet.z - 0.1));
            outline.extend([crown, lowest, person.head + reach, person.head - reach].map(|spot| spot - gone));
        }
        if outline.is_empty() {
            outline.extend(self.floor.corners().map(|corner| corner.extend(1.0)));
        }
        Study { size, samples, travel, outline }
    }

    /// The nearest camera that has the outline in frame. Where there is no room to stand back, a wider lens goes on.
    fn fit(&self, study: &Study, angle: Facing, pitch: f32) -> Lens {
        // What height is to spare goes to the place behind them, more than to the ground in front.
        let composition = Composition {
            aspect: self.aspect,
            headroom: study.size.headroom.max(self.clear_above.min(0.7)),
            margin: Vec2::splat(0.04),
            lead: 0.0,
            sky: 0.88,
        };
        let fit = |lens: f32| composition.frame(&study.outline, way_back(angle, pitch), tangent(lens, self.aspect));
        let has_room = |lens: &Lens| self.lacks_room(*lens) == 0.0;
        lenses_from(study.size.lens).take(5).map(fit).find(has_room).unwrap_or_else(|| fit(18.0))
    }

    /// By how many metres a camera is through a wall or the ceiling, or among the scenery at the sides.
    fn lacks_room(&self, lens: Lens) -> f32 {
        let (eye, floor) = (to_stage(lens.eye), self.floor);
        let beyond =
            [(eye.x - floor.centre.x).abs() - floor.half.x + 0.25, floor.centre.y - floor.half.y - eye.y - self.room.y];
        beyond.into_iter().chain([eye.z - self.room.x, 0.6 - eye.z]).map(|metres| metres.max(0.0)).sum()
    }

    /// The cost of faces that are hidden or turned away, and of a tree in the way of the camera itself.
    fn faults(&self, study: &Study, lens: Lens) -> f32 {
        let mut faults = 0.0;
        for (sample, people) in study.samples.iter().enumerate() {
            let eye = to_stage(lens.eye) + study.travel * share_of(sample);
            let witnesses: Vec<_> = people.iter().step_by(people.len().div_ceil(WITNESSES).max(1)).collect();
            for person in &witnesses {
                let others = witnesses.iter().filter(|other| other.who != person.who);
                let masked = others.map(|other| other.masks(eye, person.head, person.head_radius)).fold(0.0, f32::max);
                let screened = f32::from(self.location.furniture.hides(eye, person.head));
                let averted = 0.5 - 0.5 * person.looking.dot((eye - person.head).with_z(0.0).normalize_or_zero());
                faults += (screened * 9.0 + masked * 2.0 + averted * 3.5) / witnesses.len() as f32;
            }
            faults += self.location.furniture.looms(eye, to_stage(lens.focus - lens.eye)) * 6.0;
            faults += self.lacks_room(Lens { eye: to_picture(eye), ..lens }) * 2.0;
        }
        faults / SAMPLES as f32
    }
}

/// How far a camera must go to keep up with people; or nothing, if it can hold them from where it is.
fn travel(samples: &[Vec<StandIn>]) -> Vec3 {
    // Only those who are there throughout count, or someone's coming on would seem to move the rest.
    let (first, last) = (&samples[0], &samples[SAMPLES - 1]);
    let mut places: Vec<_> = last.iter().map(|person| (person.who, person.feet)).collect();
    places.sort_by_key(|&(who, _)| who);
    let ways = first.iter().filter_map(|person| {
        let found = places.binary_search_by_key(&person.who, |&(who, _)| who).ok()?;
        Some(places[found].1 - person.feet)
    });
    let way = centre(ways).unwrap_or_default();
    let middle = centre(first.iter().map(|person| person.feet)).unwrap_or_default();
    let breadth = first.iter().map(|person| person.feet.distance(middle)).sum::<f32>() / first.len().max(1) as f32;
    if way.length() > FOLLOWED.max(breadth) { way } else { Vec3::ZERO }
}

fn share_of(sample: usize) -> f32 {
    sample as f32 / (SAMPLES - 1) as f32
}

fn centre(spots: impl Iterator<Item = Spot>) -> Option<Spot> {
    let (sum, count) = spots.fold((Spot::ZERO, 0.0), |(sum, count), spot| (sum + spot, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

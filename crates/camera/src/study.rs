//! What a take has to show, sampled over its length.

use footlights_library::shot::ShotSize;
use footlights_world::{Hand, PersonId, Point, Spot, Target, Time, Whereabouts};
use glam::Vec3;

use crate::location::Location;
use crate::proposal::{MASTER, Proposal};
use crate::sightlines::Piece;
use crate::stand_in::StandIn;

/// The seconds over which a camera that follows someone smooths out their moves.
const SMOOTHING: f32 = 0.7;
/// More subjects than this cannot all be seen, and so many of their faces stand for the rest.
const THRONG: usize = 24;
const FACES_OF_A_THRONG: usize = 8;

/// Everyone who could be seen or be in the way, at evenly spaced moments.
pub(crate) struct Rushes {
    pub start: Time,
    pub end: Time,
    pub samples: Vec<(Time, Vec<StandIn>)>,
    pub props: Vec<Piece>,
}

/// A face, or a thing, that has to be seen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Feature {
    /// Whose it is, or who holds it.
    pub owner: Option<PersonId>,
    pub is_face: bool,
    pub spot: Spot,
    pub radius: f32,
    /// The way that it is best seen from, or zero.
    pub looking: Vec3,
}

pub(crate) struct Study<'s> {
    pub size: &'s ShotSize,
    /// For each sample. The chief comes first, and is `None` while out of sight.
    pub features: Vec<(Option<Feature>, Vec<Feature>)>,
    /// For each sample, the spots that must be in frame.
    outlines: Vec<Vec<Spot>>,
    /// For each sample, how far a camera that follows has gone from where it is halfway.
    pub drift: Vec<Vec3>,
}

impl Rushes {
    /// `extras` are any of a crowd who matter. The rest are cleared from the shot if they are in the way.
    pub fn new(location: &Location, start: Time, end: Time, extras: impl Iterator<Item = PersonId>) -> Self {
        let count = if start < end { ((end - start).seconds() * 3.0).clamp(6.0, 24.0) as usize } else { 0 };
        let mut people: Vec<_> = location.cast.iter().copied().chain(extras).collect();
        people.sort();
        people.dedup();
        let sample = |sample: usize| {
            let time = start.towards(end, sample as f32 / count.max(1) as f32);
            (time, people.iter().filter_map(|&who| location.stand_in(who, time)).collect())
        };
        Self {
            start,
            end,
            props: Piece::props(&location.tracks, start, end),
            samples: (0..=count).map(sample).collect(),
        }
    }
}

impl<'s> Study<'s> {
    pub fn new(location: &Location<'s>, rushes: &Rushes, proposal: &Proposal) -> Self {
        let (size, floor) = (location.size(proposal.size), location.room.floor);
        let (mut features, mut outlines) = (Vec::new(), Vec::new());
        for (time, people) in &rushes.samples {
            let in_sight = || people.iter().filter(|person| floor.distance(person.feet.truncate()) < 0.05);
            let subjects =
                in_sight().filter(|person| proposal.shows(person.who) && proposal.viewer != Some(person.who));
            let mut outline: Vec<_> = subjects.clone().flat_map(|person| outline_of(person, size)).collect();
            // The door that someone is about to come in by, or has just left by, is part of the shot.
            let is_at_the_door = |it: &&StandIn| {
                Some(it.who) == proposal.chief()
                    && size.shows >= 1.0
                    && (0.05..1.3).contains(&floor.distance(it.feet.truncate()))
            };
            let threshold = people.iter().find(is_at_the_door).map(|person| floor.nearest(person.feet.truncate()));
            outline.extend(threshold.into_iter().flat_map(|it| [it.extend(0.0), it.extend(1.9)]));
            let mut faces: Vec<_> = subjects.map(face_of).collect();
            let mut spots: Vec<_> =
                proposal.spots.iter().filter_map(|&it| spot_of(it, people, *time, location)).collect();
            for Feature { spot, radius, .. } in &spots {
                outline.extend(
                    Vec3::AXES.into_iter().flat_map(|axis| [spot + axis * radius * 1.5, spot - axis * radius * 1.2]),
                );
            }
            let chief = match proposal.spots.is_empty() {
                true => faces.iter().position(|face| face.owner == proposal.chief()).map(|at| faces.remove(at)),
                false => (!spots.is_empty()).then(|| spots.remove(0)),
            };
            if let (Some(near), Some(chief)) = (in_sight().find(|it| Some(it.who) == proposal.past), chief) {
                outline.push(near.head.with_z(near.head.z.clamp(chief.spot.z - 0.3, chief.spot.z + 0.1)));
            }
            let every = if faces.len() > THRONG { faces.len() / FACES_OF_A_THRONG } else { 1 };
            features.push((chief, faces.into_iter().step_by(every).chain(spots).collect()));
            outlines.push(outline);
        }
        let all: Vec<_> = outlines.iter().flatten().map(|spot| spot.truncate()).collect();
        if all.is_empty() || proposal.size == MASTER {
            let among = middle(all.iter().map(|point| point.extend(0.0))).map_or(floor.centre, Vec3::truncate);
            // It leans towards centre stage, though not across a whole square.
            let middle = among + ((floor.centre - among) / 2.0).clamp_length_max(3.0);
            let half = Point::X * (floor.half.x * 0.62).min(2.6);
            outlines.iter_mut().for_each(|it| it.extend([(middle - half).extend(0.0), (middle + half).extend(1.9)]));
        }
        Self { size, features, drift: drift(&outlines, (rushes.end - rushes.start).seconds()), outlines }
    }

    /// All that must be in frame, as a camera sees it that `follows` or that holds still.
    pub fn outline(&self, follows: bool) -> Vec<Spot> {
        let samples = self.outlines.iter().zip(&self.drift);
        samples
            .flat_map(|(spots, &drift)| spots.iter().map(move |&spot| if follows { spot - drift } else { spot }))
            .collect()
    }

    pub fn chiefs(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter_map(|(chief, _)| chief.as_ref())
    }
}

fn face_of(person: &StandIn) -> Feature {
    // The face is the front of the head, without the hair.
    let radius = person.head_radius * 0.72;
    Feature { owner: Some(person.who), is_face: true, spot: person.head, radius, looking: person.looking }
}

fn outline_of(person: &StandIn, size: &ShotSize) -> [Spot; 6] {
    let radius = person.head_radius / 1.25;
    // A crop is of the front of the head, and goes with it when it nods.
    let middle = person.head + person.looking * radius * if size.top < 1.0 { 0.7 } else { 0.0 };
    let hat = if size.top < 1.0 { 0.0 } else { (person.brim - person.head_radius).max(0.0) * 0.5 };
    let top = middle + Vec3::Z * (radius * size.top + hat);
    let is_down = person.head.z - person.feet.z < person.height * 0.45 && size.shows > 0.5;
    let lowest =
        if is_down { person.feet } else { top.with_z((top.z - person.height * size.shows).max(person.feet.z - 0.1)) };
    let [x, y] = [Vec3::X, Vec3::Y].map(|axis| axis * radius * size.breadth);
    [top, lowest, middle + x, middle - x, middle + y, middle - y]
}

fn spot_of(target: Target, people: &[StandIn], time: Time, location: &Location) -> Option<Feature> {
    let spot = location.tracks.spot(target, time)?;
    let plain = Feature { owner: None, is_face: false, spot, radius: 0.8, looking: Vec3::ZERO };
    let Target::Thing(id) = target else { return Some(plain) };
    let thing = &location.scene.set.things[id.0];
    let radius = (thing.size.max_element() * 0.45).max(0.13);
    Some(match location.tracks.whereabouts(id, time) {
        Whereabouts::Held { by, hand } => {
            let holder = people.iter().find(|person| person.who == by)?;
            let spot = match hand {
                Hand::Left => holder.hands[0],
                Hand::Right => holder.hands[1],
                Hand::Both => holder.hands[0].midpoint(holder.hands[1]),
            };
            // It is seen best as its holder sees it.
            Feature { owner: Some(by), spot, radius, looking: (holder.head - spot).normalize_or_zero(), ..plain }
        }
        Whereabouts::Carried { by } => Feature { owner: Some(by), radius: radius.max(0.3), ..plain },
        _ if thing.grip.is_some() => Feature { radius, ..plain },
        _ => Feature { radius, looking: thing.facing.direction().extend(0.0), ..plain },
    })
}

fn middle(spots: impl Iterator<Item = Spot>) -> Option<Spot> {
    spots
        .map(|spot| (spot, spot))
        .reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
        .map(|(least, most)| least.midpoint(most))
}

fn drift(outlines: &[Vec<Spot>], seconds: f32) -> Vec<Vec3> {
    let middles: Vec<_> =
        outlines.iter().enumerate().filter_map(|(at, it)| Some((at, middle(it.iter().copied())?))).collect();
    let step = seconds / outlines.len().max(2) as f32 / SMOOTHING;
    let smoothed = |sample: usize| {
        let weights = middles
            .iter()
            .map(|&(at, middle)| (middle, (-(at.abs_diff(sample) as f32 * step).powi(2)).exp().max(1e-9)));
        let (sum, weight) =
            weights.fold((Spot::ZERO, 1e-12), |(sum, all), (middle, weight)| (sum + middle * weight, all + weight));
        sum / weight
    };
    let halfway = smoothed(outlines.len() / 2);
    (0..outlines.len()).map(|sample| smoothed(sample) - halfway).collect()
}

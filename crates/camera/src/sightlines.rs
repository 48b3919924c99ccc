//! What of the set is in the way, judged from a box for each piece and a ball for the crown of a tree.

use footlights_library::Library;
use footlights_library::thing::Shape;
use footlights_world::{Facing, Footprint, Spot, Struck, Thing, ThingId, Time, Tracks, Whereabouts};
use glam::{Vec2, Vec3};

/// The pieces of a set that are big enough to hide someone.
pub(crate) struct Furniture {
    pub pieces: Vec<Piece>,
}

pub(crate) struct Piece {
    pub id: ThingId,
    pub middle: Spot,
    pub half: Vec3,
    facing: Facing,
    /// Turns a way across the stage into one across the piece.
    unturn: Vec2,
    /// What spreads overhead: a middle and a radius.
    crown: Option<(Spot, f32)>,
}

impl Piece {
    fn new(id: ThingId, thing: &Thing, at: Spot, facing: Facing) -> Self {
        let (half, unturn) = (thing.size / 2.0, Vec2::from_angle(-facing.radians()));
        Self { id, middle: at + Vec3::Z * half.z, half, facing, unturn, crown: None }
    }

    /// The props that are moved in the scene, and that stand tall enough to hide a face at some time in a take.
    pub fn props(tracks: &Tracks, start: Time, end: Time) -> Vec<Self> {
        let things = tracks.scene().set.inventory();
        let moved = things.filter(|&(id, thing)| thing.size.z > 0.25 && !tracks.handlings(id).is_empty());
        let standing = |(id, thing)| {
            [start, end].into_iter().find_map(|time| match tracks.whereabouts(id, time) {
                Whereabouts::Resting { at, facing } => Some(Self::new(id, thing, at, facing)),
                _ => None,
            })
        };
        moved.filter_map(standing).collect()
    }

    fn local(&self, spot: Spot) -> Vec3 {
        let offset = spot - self.middle;
        self.unturn.rotate(offset.truncate()).extend(offset.z)
    }

    /// Whether a spot is in it, or within `margin` of it.
    pub fn holds(&self, spot: Spot, margin: f32) -> bool {
        self.local(spot).abs().cmplt(self.half + margin).all()
            || self.crown.is_some_and(|(middle, radius)| spot.distance(middle) < radius + margin)
    }

    /// Whether it comes between `eye` and a ball. What someone sits or lies in does not.
    pub fn hides(&self, eye: Spot, spot: Spot, radius: f32) -> bool {
        let way = spot - eye;
        let nearest = eye + way * ((self.middle - eye).dot(way) / way.length_squared().max(1e-6)).clamp(0.0, 1.0);
        if self.crown.is_none() && nearest.distance_squared(self.middle) > (self.half + radius).length_squared() {
            return false;
        }
        let is_behind = |(middle, reach): (Spot, f32)| {
            let nearest = ((middle - eye).dot(spot - eye) / eye.distance_squared(spot).max(1e-6)).clamp(0.0, 1.0);
            eye.lerp(spot, nearest).distance(middle) < reach && spot.distance(middle) > reach
        };
        let (from, to, half) = (self.local(eye), self.local(spot), self.half + radius);
        let [one, other] = [-half, half].map(|side| (side - from) / (to - from));
        let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
        (enters < leaves && leaves > 0.0 && leaves < 1.0) || self.crown.is_some_and(is_behind)
    }

    /// The floor that it stands over, with a little to spare.
    pub fn ground(&self) -> Footprint {
        let half = self.half.truncate().max(Vec2::splat(self.crown.map_or(0.0, |(_, radius)| radius * 1.3)));
        Footprint { centre: self.middle.truncate(), half: half + 0.08, facing: self.facing }
    }

    /// All that goes when it is taken away, with whatever stands on it.
    pub fn struck(&self, name: &str) -> Struck {
        let heights = self.middle.z - self.half.z - 0.02..self.middle.z + self.half.z + 0.9;
        Struck { name: name.to_owned(), ground: self.ground(), heights }
    }
}

impl Furniture {
    pub fn of(tracks: &Tracks, library: &Library) -> Self {
        // A lamp on a table is not solid to walk round, but it hides as much as many things that are.
        let is_large = |thing: &Thing| thing.solid || (thing.at.z > 0.3 && thing.size.z > 0.25);
        let things = tracks.scene().set.inventory();
        let stays = |&(id, thing): &(ThingId, &Thing)| {
            is_large(thing) && thing.doorway.is_none() && thing.carried_by.is_none() && tracks.handlings(id).is_empty()
        };
        let piece = |(id, thing): (ThingId, &Thing)| Piece {
            crown: crown(thing, library),
            ..Piece::new(id, thing, thing.at, thing.facing)
        };
        Self { pieces: things.filter(stays).map(piece).collect() }
    }

    /// About how much of the picture is filled by crowns that are nearer than the subject, which is `way` from `eye`.
    pub fn looms(&self, eye: Spot, way: Vec3) -> f32 {
        const HALF_FIELD: f32 = 0.4;
        let (ahead, distance) = way.normalize_and_length();
        let fills = |&(middle, radius): &(Spot, f32)| {
            let depth = (middle - eye).dot(ahead);
            let frame = depth.max(0.1) * HALF_FIELD;
            let within = ((frame + radius - (middle - eye - ahead * depth).length()) / (2.0 * radius)).clamp(0.0, 1.0);
            if (-radius..distance * 0.8).contains(&depth) { within * (radius / frame).min(1.0).powi(2) } else { 0.0 }
        };
        self.pieces.iter().filter_map(|piece| piece.crown.as_ref()).map(fills).sum()
    }

    /// Whether any piece stands between `eye` and `spot`, other than one that the spot is itself in.
    pub fn hides(&self, eye: Spot, spot: Spot) -> bool {
        self.pieces.iter().any(|piece| piece.hides(eye, spot, 0.12))
    }
}

/// The ball that holds what a tall thing has overhead, if that is wider than the ground that it stands on.
fn crown(thing: &Thing, library: &Library) -> Option<(Spot, f32)> {
    const OVERHEAD: f32 = 2.5;
    let entry = library.thing.get(&thing.kind).filter(|_| thing.size.z > OVERHEAD)?;
    let spreads = entry.parts.iter().filter_map(|part| {
        let radius = match &part.shape {
            Shape::Blob(size) => size.x / 2.0,
            Shape::Lathe(profile) => profile.iter().map(|ring| ring.x).fold(0.0, f32::max),
            _ => return None,
        };
        Some((part.at.truncate().length() + radius) * thing.size.x / entry.size.x)
    });
    let radius = spreads.fold(0.0, f32::max).min(thing.size.z / 2.0) * 0.9;
    (radius > thing.size.x).then(|| (thing.at + Vec3::Z * (thing.size.z - radius * 0.8), radius))
}

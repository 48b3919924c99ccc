//! What is in the way of what, judged from simple stand-ins for people and furniture.

use footlights_library::Library;
use footlights_library::thing::Shape;
use footlights_world::{Footprint, PersonId, Posture, Spot, Thing, Time, Tracks};
use glam::Vec3;

/// A person at one moment: a ball for the head and hair, on a column for the body.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StandIn {
    pub who: PersonId,
    pub head: Spot,
    pub head_radius: f32,
    /// The way that the face is turned, level with the floor.
    pub looking: Spot,
    /// The floor under the feet.
    pub feet: Spot,
    /// How tall they would be, standing.
    pub height: f32,
    pub radius: f32,
}

impl StandIn {
    /// `None` for someone who is off stage.
    pub fn of(who: PersonId, tracks: &Tracks, time: Time) -> Option<Self> {
        let (stance, body) = (tracks.stance(who, time)?, &tracks.scene().company[who.0].body);
        let reach = match stance.posture {
            _ if body.beast.is_some() => -body.overhang() - body.radius(),
            Posture::Lying { .. } => body.hip_height(),
            Posture::Sitting { .. } => body.hip_height() / 2.0,
            Posture::Standing | Posture::Kneeling => 0.0,
        };
        let perched = body.beast.map_or(0.0, |_| stance.posture.height());
        // A head takes only part of a turn; the eyes do the rest.
        let looking = stance.facing.lerp(tracks.looking(who, time)?, 0.5);
        Some(Self {
            who,
            head: tracks.head(who, time)?,
            // Hair adds a little to a head, and ears and a muzzle add more.
            head_radius: body.head_radius() * if body.beast.is_some() { 2.2 } else { 1.25 },
            looking: looking.direction().extend(0.0),
            feet: stance.at + (stance.facing.direction() * reach).extend(perched),
            // An animal's head is large for its height, and is given as much room as a person's.
            height: body.beast.map_or(body.height, |_| body.height.max(body.head_radius() * 11.0)),
            radius: body.radius() * 1.25,
        })
    }

    /// From 0 to 1, how much of a face at `face` this person hides from `eye`.
    pub fn hides(&self, eye: Spot, face: &StandIn) -> f32 {
        let (along, length) = (face.head - eye).normalize_and_length();
        let ball = |share: f32, radius: f32| {
            let centre = self.head.lerp(self.feet, share) - eye;
            let depth = centre.dot(along);
            if depth < 0.0 || depth > length {
                return 0.0;
            }
            let cone = face.head_radius * depth / length;
            ((radius + cone - (centre - along * depth).length()) / (2.0 * cone + 1e-3)).clamp(0.0, 1.0)
        };
        [0.28, 0.5, 0.75].map(|share| ball(share, self.radius)).into_iter().fold(ball(0.0, self.head_radius), f32::max)
    }
}

/// The pieces of a set that are big enough to hide someone.
pub(crate) struct Furniture {
    /// Each with its height.
    pieces: Vec<(Footprint, f32)>,
    /// What spreads overhead, as the crown of a tree does: a middle and a radius.
    crowns: Vec<(Spot, f32)>,
}

impl Furniture {
    pub fn of(tracks: &Tracks, library: &Library) -> Self {
        // A lamp on a table is not solid to walk round, but it hides as much as many things that are.
        let is_large = |thing: &&Thing| thing.solid || (thing.at.z > 0.3 && thing.size.z > 0.35 && thing.size.y > 0.15);
        let pieces = tracks.scene().set.things.iter().filter(is_large).filter(|thing| thing.doorway.is_none());
        Self {
            crowns: pieces.clone().filter_map(|thing| crown(thing, library)).collect(),
            pieces: pieces.map(|thing| (thing.footprint(), thing.at.z + thing.size.z)).collect(),
        }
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
        self.crowns.iter().map(fills).sum()
    }

    /// Whether any piece stands between `eye` and `spot`, other than one that the spot is itself on.
    pub fn hides(&self, eye: Spot, spot: Spot) -> bool {
        let (from, to) = (eye.truncate(), spot.truncate());
        let is_behind = |&(middle, radius): &(Spot, f32)| {
            let nearest = ((middle - eye).dot(spot - eye) / eye.distance_squared(spot).max(1e-6)).clamp(0.0, 1.0);
            eye.lerp(spot, nearest).distance(middle) < radius && spot.distance(middle) > radius
        };
        self.crowns.iter().any(is_behind)
            || self.pieces.iter().filter(|(_, top)| *top > eye.z.min(spot.z)).any(|(piece, top)| {
                let nearest =
                    ((piece.centre - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0);
                let passing = eye.lerp(spot, nearest);
                passing.z < *top && piece.distance(passing.truncate()) < 0.12 && piece.distance(to) > 0.0
            })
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

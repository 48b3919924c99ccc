//! Who holds what and how, and where a prop is as it goes between table, hand and pocket.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use footlights_figure::rig::SIDES;
use footlights_world::{
    Effect, Facing, Hand, PersonId, PlayedScene, Spot, Thing, ThingId, Time, Whereabouts, to_picture,
};
use glam::{Affine3A, Quat, Vec3};

use crate::timeline::{LONG_AGO, Span, Spans, TICK, after, ease, ramp, since};

/// Where a prop is, by its grip.
#[derive(Debug, Clone, Copy)]
pub struct Placing {
    pub grip: Vec3,
    pub rotation: Quat,
}

/// A thing in a hand.
#[derive(Debug, Clone, Copy)]
pub struct Grasp {
    pub thing: ThingId,
    pub hand: Hand,
    /// The arm pose that carries it.
    pub carry: &'static str,
    /// Moves the hand from that pose, to keep the thing clear of the body and the floor.
    pub nudge: Vec3,
    /// The same, for someone who is not standing.
    pub nudge_seated: Vec3,
    /// Half the distance between two hands that hold it.
    pub breadth: f32,
    /// From the palm to the grip, which for a ball or a book is in the thick of it.
    pub seat: Vec3,
    /// How much of it is below the grip.
    pub shaft: f32,
    /// How it is turned from facing the way that its holder does.
    pub turn: Quat,
}

pub type Grasps = Spans<Grasp>;

/// The index of a hand's arm. The right leads when both are used.
pub fn hand_index(hand: Hand) -> usize {
    usize::from(hand != Hand::Left)
}

impl Grasp {
    /// A thing's shape tells how to carry it. `hand_height` is that of a hand that hangs.
    fn new(id: ThingId, thing: &Thing, hand: Hand, hand_height: f32) -> Self {
        /// What fingers can close round.
        const HANDFUL: f32 = 0.125;
        let (size, grip) = (thing.size, thing.grip.unwrap_or_default());
        let (side, narrowest, breadth) = (SIDES[hand_index(hand)], size.x.min(size.y), size.x.min(0.6) / 2.0);
        let has_handle = grip.truncate().length() > 0.02;
        let is_flat = size.z < 0.06 && size.z < 0.3 * narrowest;
        let inward = |metres: f32| if has_handle { Vec3::ZERO } else { Vec3::NEG_X * side * metres.max(0.0) };

        let turn = Quat::from_rotation_y(if has_handle { handle_to_hand(to_picture(grip), side) } else { 0.0 });
        let held = |carry, nudge, seat| Self {
            thing: id,
            hand,
            carry,
            nudge,
            nudge_seated: nudge,
            breadth,
            seat,
            shaft: grip.z,
            turn,
        };
        if hand == Hand::Both {
            Self { turn: Quat::IDENTITY, ..held("carry-before", Vec3::new(breadth, 0.0, size.y / 2.0), Vec3::ZERO) }
        } else if size.z > 0.2 && grip.z > 0.8 * size.z {
            let lift = (grip.z + 0.08 - hand_height).max(0.0);
            let turn = Quat::from_rotation_y(if size.x > size.y { FRAC_PI_2 } else { 0.0 });
            // A sitter stands it on the floor beside their knee.
            let nudge_seated = Vec3::new(narrowest / 2.0, (grip.z - 0.17).max(0.05), 0.34);
            Self {
                turn,
                nudge_seated,
                ..held("carry-hanging", Vec3::new(narrowest / 2.0, lift, lift.min(0.2)), Vec3::ZERO)
            }
        } else if is_flat && !has_handle {
            held("carry-flat", Vec3::ZERO, inward(size.x / 2.0 - 0.04) + Vec3::Z * size.y * 0.25)
        } else if narrowest > HANDFUL && !has_handle && (grip.z - size.z / 2.0).abs() < 0.01 {
            held("carry-upon", Vec3::Z * (size.y / 2.0 - 0.1).max(0.0), Vec3::Y * grip.z)
        } else {
            held("carry-level", Vec3::Z * (narrowest / 2.0 - 0.06).max(0.0), inward(narrowest.min(0.1) * 0.25))
        }
    }

    pub fn fills(&self, index: usize) -> bool {
        self.hand == Hand::Both || hand_index(self.hand) == index
    }
}

/// The yaw that brings a handle round to the hand: to the side for a cup, and behind for a pistol or a tray.
fn handle_to_hand(grip: Vec3, side: f32) -> f32 {
    let round = if grip.z.abs() > grip.x.abs() { PI } else { FRAC_PI_2 * (1.0 + 0.5 * ramp(grip.x.abs(), 0.06, 0.12)) };
    side * round - grip.x.atan2(grip.z)
}

/// Each thing's whereabouts through a scene.
#[derive(Debug)]
pub struct Journeys {
    legs: Vec<Vec<Span<Leg>>>,
    /// For each person, the things that they hold.
    held: Vec<Vec<Span<(ThingId, Hand)>>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Leg {
    At(Whereabouts),
    /// In the air, between the legs on either side.
    Flying,
}

impl Journeys {
    /// Seconds over which a prop settles into a hand, and is squared up to leave it.
    const SETTLE: f32 = 0.6;
    /// Seconds that a prop takes to come out of a pocket.
    const EMERGE: f32 = 0.18;

    pub fn new(scene: &PlayedScene) -> Self {
        let mut changes: Vec<_> =
            scene.opening.things.iter().map(|&opening| vec![(LONG_AGO, Leg::At(opening))]).collect();
        for step in &scene.steps {
            if let Effect::Handle { thing, contact, to, flight, .. } = step.effect {
                changes[thing.0].extend((flight > Time::ZERO).then_some((contact, Leg::Flying)));
                changes[thing.0].push((contact + flight, Leg::At(to)));
            }
        }
        let journey = |mut changes: Vec<(Time, Leg)>| {
            changes.sort_by_key(|&(contact, _)| contact);
            changes.dedup();
            let ends = changes.iter().skip(1).map(|&(contact, _)| contact).chain([after(scene.length, 60.0)]);
            changes.iter().zip(ends).map(|(&(start, what), end)| Span { start, end, what }).collect()
        };
        let legs: Vec<Vec<Span<Leg>>> = changes.into_iter().map(journey).collect();
        let mut held = vec![Vec::new(); scene.company.len()];
        for (index, journey) in legs.iter().enumerate() {
            for &Span { start, end, what } in journey {
                if let Leg::At(Whereabouts::Held { by, hand }) = what {
                    held[by.0].push(Span { start, end, what: (ThingId(index), hand) });
                }
            }
        }
        Self { legs, held }
    }

    pub fn grasps(&self, scene: &PlayedScene, who: PersonId) -> Grasps {
        let hand_height = scene.company[who.0].body.hip_height() * 0.85;
        let grasp = |&Span { start, end, what: (id, hand) }: &Span<(ThingId, Hand)>| Span {
            start,
            end,
            what: Grasp::new(id, &scene.set.things[id.0], hand, hand_height),
        };
        self.held[who.0].iter().map(grasp).collect()
    }

    /// Where a prop is resting, or where it last was.
    pub fn last_rest(&self, id: ThingId, time: Time) -> Option<(Spot, Facing)> {
        self.legs[id.0].iter().rev().filter(|leg| leg.start <= time).find_map(|leg| match leg.what {
            Leg::At(Whereabouts::Resting { at, facing }) => Some((at, facing)),
            _ => None,
        })
    }

    /// Where a prop's mesh is and how much of its size shows, or `None` if it is out of sight. `in_hand` tells where
    /// a person's hand would have it at a moment when they hold it.
    pub fn place(
        &self,
        id: ThingId,
        thing: &Thing,
        time: Time,
        in_hand: impl Fn(PersonId, Time) -> Option<Placing>,
    ) -> Option<(Affine3A, f32)> {
        let (journey, grip) = (&self.legs[id.0], to_picture(thing.grip?));
        let index = journey.partition_point(|leg| leg.start <= time).saturating_sub(1);
        let placing = |leg: Leg, time: Time| match leg {
            Leg::At(Whereabouts::Resting { at, facing }) => {
                let rotation = Quat::from_rotation_y(facing.radians());
                Some(Placing { grip: to_picture(at) + rotation * grip, rotation })
            }
            Leg::At(Whereabouts::Held { by, .. }) => in_hand(by, time),
            _ => None,
        };
        let leg = &journey[index];
        let placed = match leg.what {
            Leg::Flying => {
                let from = placing(journey[index - 1].what, leg.start - TICK)?;
                Some(flying(from, placing(journey.get(index + 1)?.what, leg.end)?, leg, time))
            }
            there => placing(there, time),
        };
        let (mut placed, mut size) = (placed?, 1.0);
        let is_held = |leg: Leg| matches!(leg, Leg::At(Whereabouts::Held { .. }));
        if is_held(leg.what) {
            // Whatever gap there is as the prop changes places is taken up in the hand that is getting it, or is
            // putting it down.
            let before = index.checked_sub(1).map(|before| (journey[before].what, leg.start - TICK, leg.start));
            let next = journey.get(index + 1).filter(|next| !is_held(next.what));
            let ends = before.into_iter().chain(next.map(|next| (next.what, leg.end, leg.end - TICK)));
            for (there, then, held) in ends.filter(|&(there, ..)| there != Leg::Flying) {
                let off = since(held, time).abs();
                let share = 1.0 - ease(off / Self::SETTLE.min(since(leg.start, leg.end)));
                if share <= 0.0 {
                    continue;
                }
                match placing(there, then).zip(placing(leg.what, held)) {
                    Some((there, here)) => {
                        placed.grip += (there.grip - here.grip) * share;
                        placed.rotation =
                            Quat::IDENTITY.slerp(there.rotation * here.rotation.inverse(), share) * placed.rotation;
                    }
                    None => size *= ease(off / Self::EMERGE),
                }
            }
        }
        let base = placed.grip - placed.rotation * grip * size;
        (size > 0.01).then(|| (Affine3A::from_rotation_translation(placed.rotation.normalize(), base), size))
    }
}

/// Where a thing is that falls freely from one placing to another, turning over once if it has the time.
fn flying(from: Placing, to: Placing, flight: &Span<Leg>, time: Time) -> Placing {
    const GRAVITY: f32 = 9.8;
    let (share, seconds) = (flight.share(time), since(flight.start, flight.end));
    let height = GRAVITY / 2.0 * seconds * seconds * share * (1.0 - share);
    let axle = Vec3::Y.cross(to.grip - from.grip).normalize_or(Vec3::X);
    let tumble = Quat::from_axis_angle(axle, if seconds > 0.5 { TAU * share } else { 0.0 });
    Placing {
        grip: from.grip.lerp(to.grip, share) + Vec3::Y * height,
        rotation: tumble * from.rotation.slerp(to.rotation, share),
    }
}

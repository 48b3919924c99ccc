//! Looks through a camera at the stand-ins, and says what is wrong with the picture and what could be cheated away.

use footlights_world::{CameraAngle, Facing, PersonId, Point, Struck, ThingId};

use glam::Vec3;

use crate::cinematographer::{Brief, Rigour};
use crate::framing::Viewfinder;
use crate::location::Location;
use crate::proposal::{MASTER, Proposal};
use crate::room::Standing;
use crate::shot::Travel;
use crate::sightlines::Piece;
use crate::stand_in::StandIn;
use crate::study::{Feature, Rushes, Study};

/// The cosine of the furthest that a face can be turned from the camera and still be read: in a tight shot, short of
/// its profile, and in a wide one a little past it.
const AVERTED: [f32; 2] = [0.15, -0.06];
/// The same for how far it can be bowed, since its brow or a brim then hides it.
const BOWED: f32 = 0.7;
/// The most of a face that may be hidden, by the reckoning of the stand-ins, which are generous.
const HIDDEN: f32 = 0.12;
/// The cost of what would fail a shot, when it has to be taken anyway.
const FAILING: f32 = 30.0;
const CHEAT: f32 = 0.45;

#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    pub cost: f32,
    walls: Vec<Facing>,
    pieces: Vec<ThingId>,
    pub cleared: Vec<PersonId>,
}

pub(crate) struct Judge<'j, 'a> {
    pub location: &'j Location<'a>,
    pub brief: &'j Brief<'j>,
    pub rushes: &'j Rushes,
    pub proposal: &'j Proposal<'a>,
    pub study: &'j Study<'a>,
    pub rigour: Rigour,
}

impl Verdict {
    pub fn struck(&self, location: &Location) -> Vec<Struck> {
        let pieces = location.furniture.pieces.iter().filter(|piece| self.pieces.contains(&piece.id));
        let pieces = pieces.map(|piece| piece.struck(&location.scene.set.things[piece.id.0].name));
        self.walls.iter().flat_map(|&wall| location.room.strike(wall)).chain(pieces).collect()
    }
}

impl Judge<'_, '_> {
    /// `None` if the shot fails, or would cost more than `budget`.
    pub fn judge(&self, travel: &Travel, budget: f32) -> Option<Verdict> {
        let (mut verdict, count) = (Verdict::default(), self.rushes.samples.len());
        let mut lapses = 0;
        for (sample, ((_, people), (chief, others))) in self.rushes.samples.iter().zip(&self.study.features).enumerate()
        {
            let lens = travel.at(sample as f32 / (count - 1).max(1) as f32);
            let finder = Viewfinder::new(&lens, self.brief.aspect);
            let nearest = chief
                .iter()
                .chain(others)
                .map(|it| finder.depth(it.spot))
                .reduce(f32::min)
                .unwrap_or(lens.eye.distance(lens.focus));
            self.find_room(&finder, nearest, people, &mut verdict)?;
            let mut cost = 0.0;
            if let Some(chief) = chief {
                let hidden = self.hidden(chief, &finder, nearest, people, &mut verdict);
                let cropped = chief.radius * if self.study.size.top < 0.5 { 0.2 } else { 0.8 };
                let is_lost = hidden > HIDDEN
                    || finder.holds(chief.spot, cropped) < 0.99
                    || self.is_averted(chief, (finder.eye - chief.spot).normalize_or_zero(), 0.0);
                lapses += usize::from(is_lost && self.is_telling(sample));
                cost +=
                    hidden * 4.0 + f32::from(is_lost) * if self.is_telling(sample) { FAILING } else { FAILING / 6.0 };
            }
            for other in others {
                let hidden = self.hidden(other, &finder, nearest, people, &mut verdict);
                let is_out = finder.holds(other.spot, other.radius) < 0.9;
                let is_wanted = other.owner.is_some_and(|who| self.proposal.people.contains(&who));
                lapses += usize::from(count == 1 && is_wanted && (is_out || hidden > HIDDEN * 2.0));
                cost += (hidden * 5.0 + f32::from(is_out) * 8.0) / (others.len() as f32).sqrt();
            }
            let is_party = |who| self.proposal.shows(who) || chief.is_some_and(|chief| chief.owner == Some(who));
            let bystanders = people.iter().filter(|it| !is_party(it.who) && !self.is_cleared(it.who, &verdict));
            cost += bystanders.map(|person| self.intrusion(person, &finder, nearest, chief.as_ref())).sum::<f32>();
            cost += self.clutter(&finder, nearest, &mut verdict);
            verdict.cost += cost / count as f32;
            if verdict.cost > budget || self.rigour == Rigour::Strict && lapses > 0 {
                return None;
            }
        }
        verdict.cost +=
            CHEAT * (verdict.walls.len() + verdict.pieces.len()) as f32 + 3.0 * verdict.cleared.len() as f32;
        Some(verdict).filter(|verdict| verdict.cost < budget)
    }

    /// Whether a face cannot be read from the way `back`, by more than a margin.
    fn is_averted(&self, feature: &Feature, back: Vec3, margin: f32) -> bool {
        let is_seen_from_behind = self.proposal.angle == Some(CameraAngle::Overhead) || self.proposal.viewer.is_some();
        let is_turned = feature.looking.dot(back) + margin < AVERTED[usize::from(self.study.size.shows >= 1.0)];
        let bow = back.z - feature.looking.z;
        feature.is_face && !is_seen_from_behind && (is_turned || bow - margin > BOWED && self.study.size.shows < 1.0)
    }

    /// The least that a picture from about the way `back` will cost, for the times that its subject is turned away.
    pub fn foresee(&self, back: Vec3) -> f32 {
        let is_lost = |(sample, (chief, _)): (usize, &(Option<Feature>, _))| {
            self.is_telling(sample) && chief.is_some_and(|chief| self.is_averted(&chief, back, 0.2))
        };
        let (lapses, count) =
            (self.study.features.iter().enumerate().filter(|&it| is_lost(it)).count(), self.study.features.len());
        if self.rigour == Rigour::Strict && lapses > 0 { f32::INFINITY } else { lapses as f32 * FAILING / count as f32 }
    }

    /// A cut may fall on a turn of the head, or as someone goes by, so the ends of a shot matter less.
    fn is_telling(&self, sample: usize) -> bool {
        let last = self.rushes.samples.len() - 1;
        last == 0 || (0.14..0.86).contains(&(sample as f32 / last as f32))
    }

    fn is_cleared(&self, who: PersonId, verdict: &Verdict) -> bool {
        self.proposal.viewer == Some(who) || verdict.cleared.contains(&who)
    }

    /// Sees that the camera is in nothing, and takes away what it has to for that.
    fn find_room(&self, finder: &Viewfinder, nearest: f32, people: &[StandIn], verdict: &mut Verdict) -> Option<()> {
        let (location, eye) = (self.location, finder.eye);
        match location.room.standing(eye) {
            _ if self.proposal.viewer.is_some() => return Some(()),
            Standing::Inside => {}
            Standing::Behind(wall) if self.may_cheat() && !location.room.shows_the_gap(wall, eye, finder.corners()) => {
                let is_in_it = |person: &StandIn| {
                    location.room.floor.distance(person.feet.truncate()) > -0.1 && finder.holds(person.head, 0.5) > 0.0
                };
                (!people.iter().any(is_in_it)).then_some(())?;
                verdict.walls.extend((!verdict.walls.contains(&wall)).then_some(wall));
            }
            _ => return None,
        }
        (eye.z > location.scene.set.height_at(eye.truncate()) + 0.25).then_some(())?;
        for piece in location.furniture.pieces.iter().filter(|piece| piece.holds(eye, 0.25)) {
            self.cheat(piece, finder, nearest, people, verdict).then_some(())?;
        }
        for person in people.iter().filter(|it| it.head.distance(eye) < it.height + 0.5 && it.distance(eye) < 0.4) {
            self.clear(person.who, verdict).then_some(())?;
        }
        Some(())
    }

    fn may_cheat(&self) -> bool {
        self.location.style.cheats && self.proposal.size != MASTER
    }

    /// Takes a piece away if that cannot be noticed: it is all in front of the subjects, nobody is at it, and the floor
    /// that it stood on is out of frame.
    fn cheat(
        &self,
        piece: &Piece,
        finder: &Viewfinder,
        nearest: f32,
        people: &[StandIn],
        verdict: &mut Verdict,
    ) -> bool {
        if verdict.pieces.contains(&piece.id) {
            return true;
        }
        let ground = piece.ground().corners().map(|corner| corner.extend(0.0));
        let is_missed = |corner: &Vec3| {
            finder.depth(corner.with_z(finder.eye.z)) > nearest - 0.1 || finder.holds(*corner, 0.05) > 0.0
        };
        let is_used = |person: &StandIn| {
            piece.holds(person.feet.lerp(person.head, 0.4), 0.12) && !self.is_cleared(person.who, verdict)
        };
        let goes = self.may_cheat()
            && !ground.iter().any(is_missed)
            && !people.iter().any(is_used)
            && !self.proposal.is_of(piece.id);
        verdict.pieces.extend(goes.then_some(piece.id));
        goes
    }

    /// When all else has failed, someone who is in the way is asked to step out of the shot. A master would miss them.
    fn clear(&self, who: PersonId, verdict: &mut Verdict) -> bool {
        let is_party = self.proposal.shows(who) || self.proposal.past == Some(who);
        let goes = self.rigour != Rigour::Strict && self.location.style.cheats && !is_party;
        verdict.cleared.extend((goes && !verdict.cleared.contains(&who)).then_some(who));
        goes
    }

    fn hidden(
        &self,
        feature: &Feature,
        finder: &Viewfinder,
        nearest: f32,
        people: &[StandIn],
        verdict: &mut Verdict,
    ) -> f32 {
        let (eye, &Feature { spot, radius, .. }) = (finder.eye, feature);
        let mut hidden = 0.0f32;
        for person in people {
            let share = match Some(person.who) == feature.owner {
                _ if self.is_cleared(person.who, verdict) => 0.0,
                true if feature.is_face => person.bars(eye, spot, radius),
                true => person.masks(eye, spot, radius * 0.5),
                false => person.hides(eye, spot, radius),
            };
            hidden = if share > HIDDEN && self.clear(person.who, verdict) { hidden } else { hidden.max(share) };
        }
        let reach = if feature.is_face { radius } else { 0.02 };
        let mut screens = self.location.furniture.pieces.iter().filter(|piece| piece.hides(eye, spot, reach));
        let is_own = |piece: &Piece| self.proposal.is_of(piece.id);
        if self.rushes.props.iter().any(|prop| !is_own(prop) && prop.hides(eye, spot, reach))
            || screens.any(|piece| !is_own(piece) && !self.cheat(piece, finder, nearest, people, verdict))
        {
            1.0
        } else {
            hidden
        }
    }

    /// The cost of furniture that looms in the foreground. What can be is cheated away.
    fn clutter(&self, finder: &Viewfinder, nearest: f32, verdict: &mut Verdict) -> f32 {
        let looming = self.location.furniture.pieces.iter().filter(|piece| {
            let (top, depth) = (piece.middle + Vec3::Z * piece.half.z, finder.depth(piece.middle));
            let level = finder.place(top, piece.half.truncate().max_element());
            depth < nearest * 0.6 && level.is_some_and(|(at, size)| at.y > -0.6 && at.x.abs() < size.x + 0.9)
        });
        let kept = looming.filter(|piece| !self.cheat(piece, finder, nearest, &self.rushes.samples[0].1, verdict));
        kept.count() as f32 * 1.2 + self.location.furniture.looms(finder.eye, finder.ahead * nearest.min(30.0)) * 6.0
    }

    /// How much someone who is not a subject spoils the picture, by looming in front or being cut by its edge.
    fn intrusion(&self, person: &StandIn, finder: &Viewfinder, nearest: f32, chief: Option<&Feature>) -> f32 {
        let Some((at, size)) = finder.place(person.head, person.radius) else { return 0.0 };
        let (depth, in_frame) =
            (finder.depth(person.head), ((1.0 + size.x - at.x.abs()) / (2.0 * size.x)).clamp(0.0, 1.0));
        let looming = (nearest / depth - 1.0).clamp(0.0, 3.0);
        if self.proposal.past == Some(person.who) {
            // The shoulder belongs at the edge and in front, but not so near that it is all there is to see.
            let is_ill_placed = [
                (0.5 - at.x.abs()) * 3.0,
                (looming - 0.9) * 4.0,
                (0.34 - looming) * 70.0,
                (0.4 - in_frame) * 6.0,
                (at.y.abs() - 0.6) * 12.0,
            ];
            return is_ill_placed.into_iter().map(|cost| cost.max(0.0)).sum();
        }
        if at.y + size.y < -1.0 {
            return 0.0;
        }
        // The back of a head at the edge is a lesser blemish than half a face there, or a head with its top cut off.
        let from_behind = (person.looking.dot(finder.ahead) * 3.0 - 0.5).clamp(0.0, 1.0);
        let is_topped = at.y + size.y * 0.3 > 1.0;
        let blemish =
            in_frame * (1.0 - in_frame) * 2.4 + in_frame.sqrt() * looming * 3.0 + in_frame * f32::from(is_topped) * 2.4;
        let peeps = chief.and_then(|it| finder.place(it.spot, it.radius)).is_some_and(|(own, reach)| {
            Point::new((own.x - at.x) / (reach.x + size.x), (own.y - at.y) / (reach.y + size.y)).length() < 0.8
        });
        in_frame * (0.12 + looming * 9.0 * (0.85 - at.x.abs()).max(0.0))
            + blemish * (1.0 - 0.6 * from_behind)
            + f32::from(peeps) * 0.7
    }
}

//! Finds a group its ground: where the script says, as nearly as there is room, and clear of everyone else.

use footlights_library::group::{Formation, Motion};
use footlights_steering::{Solid, gap_among};
use footlights_world::{Facing, Footprint, PersonId, Point};

use super::formation::{CRUSH, Shape, Slot, spiral};
use super::troupe::Troupe;
use super::whereabouts::{Locus, Whereabouts};
use super::{Marshal, mean};
use crate::boards::cheapest;

/// The room that a member needs to stand in, and that is left between one group's ground and another's members.
pub(super) const FOOTING: f32 = 0.32;
const ELBOW: f32 = 0.55;
/// Groups would sooner be this far apart.
const PRIVACY: f32 = 2.2;
/// What it costs, in metres that a group would sooner stray, to have all of its places blocked.
const BLOCKED: f32 = 22.0;
/// How many of the set's things are looked at in choosing one by chance.
const LANDMARKS: usize = 14;

/// What a group needs of its ground.
pub(super) struct Need<'a> {
    pub shape: Shape<'a>,
    pub members: &'a [PersonId],
    /// What it must face.
    pub faces: Option<Point>,
    /// Where it comes from.
    pub from: Option<Point>,
    /// It is only coming on, and need go no further than it must.
    pub is_entrance: bool,
    /// The room that others will want round it.
    pub margin: f32,
}

/// The ground that was found.
#[derive(Debug, Clone)]
pub(super) struct Pitch {
    pub slots: Vec<Slot>,
    pub centre: Point,
    pub radius: f32,
    pub claim: Solid,
    pub name: Option<String>,
    /// How many of the slots are not where the group was put.
    pub spilt: usize,
}

struct Candidate {
    centre: Point,
    front: Facing,
    cost: f32,
    name: Option<String>,
}

impl Marshal<'_> {
    pub(super) fn find_pitch(&self, wanted: &Whereabouts, need: &Need) -> Pitch {
        let mut shape = need.shape;
        if let Locus::Round(solid) = wanted.locus {
            shape.inner = solid.circumradius() + if shape.formation == Formation::Huddle { 0.55 } else { 0.9 };
            if !(shape.formation.encloses() || matches!(shape.formation, Formation::Cluster | Formation::Knots)) {
                shape.formation = Formation::Ring;
            }
        }
        let taken = self.ground_taken(need.members);
        let is_free = |point: Point| self.terrain.room(point) > FOOTING && gap_among(&taken, point) > ELBOW;
        let model = shape.lay(Point::ZERO, Facing::FRONT, |_| true);
        let on_the_move = self.crowd.troupes.iter().filter(|troupe| !troupe.members.is_empty());
        let roads: Vec<_> = on_the_move.flat_map(|troupe| troupe.road.still_to_go()).collect();
        let cost = |candidate: &Candidate| candidate.cost + self.hindrance(candidate, &model, need, &taken, &roads);
        let best = cheapest(self.candidates(wanted, &model, need), cost);
        let Candidate { centre, front, name, .. } = best.unwrap_or(Candidate {
            centre: self.terrain.floor().centre,
            front: Facing::FRONT,
            cost: 0.0,
            name: None,
        });

        let bounds = match wanted.locus {
            Locus::Within(region) => region.grown(0.1),
            Locus::Between(gap) => gap.grown(gap.radius * 0.4 + 0.3),
            Locus::Anywhere | Locus::AwayFrom(_) => *self.terrain.floor(),
            _ => Solid::disc(centre, reach_of(&model) * 1.6 + 2.0),
        };
        // People stand closer before they give up a place.
        let tries = [1.0, 0.8, 0.62]
            .map(|squeeze| Shape { spacing: (shape.spacing * squeeze).max(CRUSH.min(shape.spacing)), ..shape });
        let mut slots = Vec::new();
        for shape in tries {
            let laid = shape.lay(centre, front, |point| bounds.distance(point) <= 0.0 && is_free(point));
            slots = if laid.len() > slots.len() { laid } else { slots };
            if slots.len() >= shape.count {
                break;
            }
        }
        // The rest get as near as they can, in no formation.
        let laid = slots.len();
        let floor_area = self.terrain.floor().circumradius().powi(2) * 13.0;
        let spare = spiral(CRUSH + 0.06, 0.0).take((floor_area / 0.44) as usize).map(|at| centre + at);
        let spare = spare.filter(|&at| is_free(at) && slots.iter().all(|slot| slot.at.distance(at) > CRUSH));
        let spare: Vec<_> = spare.take(shape.count.saturating_sub(laid)).collect();
        let spilt = spare.iter().filter(|&&at| bounds.distance(at) > 0.0).count();
        slots.extend(spare.into_iter().map(|at| Slot {
            at,
            facing: Facing::along(centre - at),
            hub: centre,
            is_passive: true,
            ..Slot::default()
        }));

        let radius = slots.iter().map(|slot| slot.at.distance(centre)).fold(0.0, f32::max) + FOOTING;
        // A group that goes round and round needs all of its circle.
        let (circle, block) = (Solid::disc(centre, radius), outline(&slots, centre, front));
        let is_round =
            matches!(shape.behaviour.motion, Motion::Wheel { .. } | Motion::Tag) || circle.area() < block.area() * 1.2;
        let claim = if is_round { circle } else { block };
        Pitch { slots, centre, radius, claim, name: wanted.name.clone().or(name), spilt }
    }

    /// The ground that some people have already, if they are all well on stage.
    pub(super) fn pitch_under(&self, people: &[PersonId]) -> Option<Pitch> {
        let slot = |&who: &PersonId| {
            let (member, at) = (&self.crowd.members[who.0], self.place_of(who)?);
            let is_seated = member.slot.seat.is_some() && member.is_in_place;
            let here = Slot { at, facing: member.facing, hub: at, ..Slot::default() };
            (self.terrain.floor().distance(at) < -0.2).then_some(if is_seated { member.slot } else { here })
        };
        let (slots, claim) = (people.iter().map(slot).collect::<Option<_>>()?, self.ground_under(people)?);
        Some(Pitch { slots, centre: claim.centre, radius: claim.radius, claim, name: None, spilt: 0 })
    }

    /// What other groups have claimed, and where named characters are or will come in.
    fn ground_taken(&self, members: &[PersonId]) -> Vec<Solid> {
        let mut is_own = vec![false; self.crowd.members.len()];
        members.iter().for_each(|who| is_own[who.0] = true);
        let others = self.crowd.troupes.iter().filter(|troupe| troupe.members.iter().any(|who| !is_own[who.0]));
        let cast =
            (0..is_own.len()).map(PersonId).filter(|who| !is_own[who.0] && !self.boards.actors[who.0].is_in_crowd);
        let cast =
            cast.filter_map(|who| Some(Solid::person(&self.boards.stance(who)?, self.boards.body(who)).grown(0.15)));
        let doors =
            self.crowd.gates.iter().filter(|gate| gate.door.is_some()).map(|gate| Solid::disc(gate.inside(), 0.3));
        let kept =
            |troupe: &Troupe| self.crowd.watched.get(&troupe.order.group.name).map_or(0.0, |margin| margin * 0.75);
        others
            .filter_map(|troupe| Some(troupe.claim?.grown(kept(troupe))))
            .chain(cast)
            .chain(doors)
            .chain(self.crowd.shunned.iter().copied())
            .collect()
    }

    /// How much is in the way of a formation at a candidate's place, judging by a sample of it.
    fn hindrance(&self, candidate: &Candidate, model: &[Slot], need: &Need, taken: &[Solid], roads: &[Solid]) -> f32 {
        const SAMPLES: usize = 24;
        let slots = model.iter().step_by(model.len().div_ceil(SAMPLES).max(1));
        // What is in the middle of a knot is in its way too.
        let is_hollow = need.shape.formation.encloses();
        let points = slots.flat_map(|slot| [slot.at, if is_hollow { slot.at } else { slot.at.midpoint(slot.hub) }]);
        let ringside = (0..8).map(|eighth| Facing(eighth as f32 * 45.0).direction() * (reach_of(model) + need.margin));
        let cost = |at: Point| {
            let at = candidate.centre + candidate.front.rotate(at);
            let (room, gap) = (self.terrain.room(at), gap_among(taken, at));
            let costs = [
                (room < FOOTING + 0.1 || gap < ELBOW, BLOCKED),
                (gap_among(roads, at) < ELBOW, BLOCKED / 2.0),
                (room < 0.8, 1.5),
            ];
            let crowding = (PRIVACY - gap).max(0.0) * 2.5;
            crowding + costs.into_iter().filter_map(|(is_so, cost)| is_so.then_some(cost)).sum::<f32>()
        };
        let hemming = mean(ringside.filter(|_| need.margin > 0.0).map(cost)).unwrap_or_default();
        // Two groups that are in line from the front mask each other.
        let reach = reach_of(model) + need.margin;
        let masks = |other: &Solid| {
            (1.0 - (other.centre.x - candidate.centre.x).abs() / (reach + other.circumradius())).max(0.0)
        };
        let masking: f32 = taken.iter().filter(|other| other.circumradius() > 0.8).map(masks).sum();
        mean(points.map(cost)).unwrap_or_default() + hemming * 0.6 + masking * 2.5
    }

    fn candidates(&self, wanted: &Whereabouts, model: &[Slot], need: &Need) -> Vec<Candidate> {
        let (floor, formation) = (self.terrain.floor(), need.shape.formation);
        let front_at = |centre: Point, landmark: Option<Point>| match (formation, need.faces.or(landmark)) {
            (Formation::Rows | Formation::Wedge | Formation::File, Some(point)) => Facing::along(point - centre),
            (Formation::Column, _) => need.from.map_or(Facing::FRONT, |from| Facing::along(centre - from)),
            (Formation::File, None) => Facing(if centre.x > floor.centre.x { 75.0 } else { 285.0 }),
            _ => Facing::FRONT,
        };
        let at = |centre: Point, cost: f32| Candidate { centre, front: front_at(centre, None), cost, name: None };
        let about = |centre: Point, pitch: f32, dear: f32| {
            let offsets = [Point::ZERO].into_iter().chain(spiral(pitch, pitch * 0.7).take(48));
            offsets.map(|offset| at(centre + offset, offset.length() * dear)).collect::<Vec<_>>()
        };
        let by = |solid: Solid, gap: f32, side: Option<Facing>, ways: u16| {
            let ways = (0..ways).map(move |way| Facing(f32::from(way) * 360.0 / f32::from(ways)));
            ways.flat_map(|way| [0.0, 0.9, 2.2].map(|further| (way, further))).map(move |(way, further)| {
                let far = solid.centre + way.direction() * 1000.0;
                let rim = solid.centre + way.direction() * (1000.0 - solid.distance(far));
                let front = front_at(rim + way.direction(), Some(solid.centre));
                let nose = model.iter().map(|slot| -front.rotate(slot.at).dot(way.direction())).fold(0.0, f32::max);
                // What is behind a thing is hidden by it, but those who face someone from downstage show only backs.
                let unseen = need.faces.map_or(way.direction().y.max(0.0), |_| (way.direction().y - 0.4).abs()) * 1.8;
                let astray = side.map_or(unseen, |side| side.turn_to(way).abs() / 9.0);
                Candidate {
                    centre: rim + way.direction() * (gap + nose + further),
                    front,
                    cost: astray + further,
                    name: None,
                }
            })
        };
        let stroll = |centre: Point| need.from.map_or(0.0, |from| from.distance(centre) * 0.15);
        let pitch = (reach_of(model) * 0.45).max(0.7);
        match wanted.locus {
            Locus::At(point) => about(point, pitch, 1.0),
            Locus::Between(gap) => about(gap.centre, 0.3, 8.0),
            Locus::Within(region) => {
                let mut all = about(region.centre, (region.circumradius() / 4.5).max(0.2), 0.15);
                all.retain(|it| region.distance(it.centre) <= 0.0);
                all.iter_mut().for_each(|it| it.cost += (reach_of(model) + region.distance(it.centre)).max(0.0) * 3.0);
                all
            }
            Locus::By(solid, gap, side) => {
                by(solid, gap, side, 16).map(|it| Candidate { cost: it.cost + stroll(it.centre), ..it }).collect()
            }
            Locus::Round(solid) => {
                let turns = [0.0f32, 35.0, -35.0, 75.0, -75.0, 120.0, -120.0, 180.0].into_iter();
                turns
                    .map(|turn| Candidate { front: Facing::FRONT.turned(turn), ..at(solid.centre, turn.abs() / 30.0) })
                    .collect()
            }
            Locus::AwayFrom(point) => {
                let all = about(floor.centre, floor.circumradius() / 4.5, 0.0).into_iter();
                all.map(|it| Candidate { cost: stroll(it.centre) * 3.0 - it.centre.distance(point).min(16.0), ..it })
                    .collect()
            }
            Locus::Anywhere => {
                let mut dice = need.shape.dice.about("landmark");
                let things = self
                    .boards
                    .things()
                    .filter(|(_, it)| it.solid && it.grip.is_none() && floor.distance(it.at.truncate()) < 0.0);
                let mut things: Vec<_> = things.map(|(_, thing)| (dice.share(), thing)).collect();
                things.sort_by(|one, other| one.0.total_cmp(&other.0));
                let by_things = things.into_iter().take(LANDMARKS).flat_map(|(luck, thing)| {
                    let name = Some(format!("the {}", thing.name.replace('-', " ")));
                    by(Solid::block(thing.footprint()), 1.0, None, 6).map(move |it| Candidate {
                        name: name.clone(),
                        cost: it.cost * 0.3 + luck,
                        ..it
                    })
                });
                let in_the_open = about(floor.centre, floor.circumradius() / 4.5, 0.0)
                    .into_iter()
                    .map(|it| Candidate { cost: 1.0, ..it });
                by_things
                    .chain(in_the_open)
                    .map(|it| Candidate { cost: it.cost + self.remoteness(it.centre, need), ..it })
                    .collect()
            }
        }
    }

    /// How poor a place is for a group that may be anywhere. A journey is the better for being long. The middle is
    /// best, unless named characters will need it.
    fn remoteness(&self, centre: Point, need: &Need) -> f32 {
        let floor = self.boards.scene.set.places[0].floor();
        let share = (centre - floor.centre) / floor.half;
        let is_background = !self.boards.next_speakers.is_empty() || !self.boards.scene.lines.is_empty();
        let stagecraft = match is_background {
            true => (0.7 - share.y).abs() * 4.0 + (0.6 - share.x.abs()).abs() * 3.0,
            false => (share * Point::new(1.0, 1.3)).length() * 3.5,
        };
        let journey = need.from.map_or(0.0, |from| match need.is_entrance {
            true => from.distance(centre) * 0.45,
            false => (floor.half.max_element().min(16.0) - from.distance(centre)).max(0.0),
        });
        stagecraft + journey
    }
}

fn reach_of(slots: &[Slot]) -> f32 {
    slots.iter().map(|slot| slot.at.length()).fold(0.0, f32::max)
}

/// The least rectangle that holds some slots and is square to their front.
fn outline(slots: &[Slot], centre: Point, front: Facing) -> Solid {
    let local = slots.iter().map(|slot| Facing(-front.0).rotate(slot.at - centre));
    let (least, most) =
        local.map(|at| (at, at)).reduce(|all, it| (all.0.min(it.0), all.1.max(it.1))).unwrap_or_default();
    let centre = centre + front.rotate(least.midpoint(most));
    Solid::block(Footprint { centre, half: (most - least) / 2.0, facing: front }).grown(FOOTING)
}

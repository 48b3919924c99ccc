//! Puts a step in a stage manager's shorthand: `X DL to table`, `p/u letter`.

use footlights_library::action::Kind;
use footlights_world::{
    Cause, Effect, Facing, PersonId, Point, Posture, Set, Spot, Stance, Step, Target, Thing, ThingId, Time, Tracks,
    Unit, Whereabouts,
};

use crate::plan::area;

/// A walk of fewer metres than this is a shift of weight.
pub(super) const LEAST_CROSS: f32 = 0.3;
/// A turn of fewer degrees than this is left to the actor.
const LEAST_TURN: f32 = 40.0;
/// Within so many metres, someone is at a piece of furniture or with a person.
const AT_THING: f32 = 0.6;
const WITH_PERSON: f32 = 1.8;

pub(super) struct Notation<'a>(pub &'a Tracks<'a>);

impl Notation<'_> {
    /// `None` for what is not worth a note: looks, feelings, small turns, and what goes without saying.
    pub fn of(&self, step: &Step, before: Option<Stance>) -> Option<String> {
        match (&step.effect, before) {
            (Effect::Walk { path, .. }, None) => Some(self.entrance(step, path)),
            (_, None) => None,
            (Effect::Walk { path, leaves: true, .. }, _) => {
                Some(format!("EXT {}{}{}", self.way(step, path.iter().rev()), gait(step), self.burden(step)))
            }
            (Effect::Walk { path, facing, .. }, Some(before)) if length(path) < LEAST_CROSS => {
                self.turn(step, before.facing, *facing)
            }
            (Effect::Walk { path, .. }, Some(before)) => {
                Some(self.cross(step, before.point(), path.last()?.truncate()))
            }
            (Effect::Settle { to }, _) => Some(self.posture(to.posture, "")),
            (&Effect::Handle { thing, to, .. }, _) => self.handling(step, thing, to),
            (Effect::Swing { .. }, _) if step.cause == Cause::Need => None,
            (Effect::Swing { .. } | Effect::None, _) => self.business(step),
        }
    }

    /// Where someone is found: "seated on sofa DC".
    pub fn station(&self, stance: Stance) -> String {
        let (point, area) = (stance.point(), area(self.set(), stance.point()));
        match stance.posture {
            Posture::Standing => format!("{area}{}", self.landmark(point)),
            posture => self.posture(posture, &format!(" {area}")),
        }
    }

    /// Where a prop lies: "on table DL".
    pub fn resting_place(&self, at: Spot) -> String {
        let bears =
            |thing: &&Thing| thing.grip.is_none() && thing.solid && thing.footprint().distance(at.truncate()) < 0.05;
        let is_raised = at.z > self.set().height_at(at.truncate()) + 0.05;
        let on = self.set().things.iter().find(bears).filter(|_| is_raised);
        format!("on {} {}", on.map_or("floor".to_owned(), name), area(self.set(), at.truncate()))
    }

    /// The place at which a walk first meets the stage, with its door: "UL door".
    pub fn way<'p>(&self, step: &Step, mut path: impl Iterator<Item = &'p Spot>) -> String {
        if let Some(Target::Thing(door)) = step.target
            && let door = &self.set().things[door.0]
            && door.doorway.is_some()
        {
            return format!("{} {}", area(self.set(), door.at.truncate()), name(door));
        }
        path.next().map(|spot| area(self.set(), spot.truncate())).unwrap_or_default()
    }

    /// What someone has in their hands.
    pub fn holdings(&self, who: PersonId, time: Time) -> Vec<ThingId> {
        let is_held =
            |&thing: &ThingId| matches!(self.0.whereabouts(thing, time), Whereabouts::Held { by, .. } if by == who);
        (0..self.set().things.len()).map(ThingId).filter(is_held).collect()
    }

    pub fn thing(&self, thing: ThingId) -> String {
        name(&self.set().things[thing.0])
    }

    fn set(&self) -> &Set {
        &self.0.scene().set
    }

    fn target(&self, step: &Step) -> Option<String> {
        match step.target? {
            Target::Thing(thing) => Some(self.thing(thing)),
            other => self.0.scene().name_of(other).map(str::to_owned),
        }
    }

    fn entrance(&self, step: &Step, path: &[Spot]) -> String {
        let end = path.last().map_or(Point::ZERO, |spot| spot.truncate());
        let (way, area) = (self.way(step, path.iter()), area(self.set(), end));
        format!("ENT {way}{}{}, X {area}{}", gait(step), self.burden(step), self.landmark(end))
    }

    fn burden(&self, step: &Step) -> String {
        let things: Vec<_> = self.holdings(step.actor, step.start).into_iter().map(|it| self.thing(it)).collect();
        if things.is_empty() { String::new() } else { format!(" with {}", things.join(" and ")) }
    }

    fn cross(&self, step: &Step, from: Point, to: Point) -> String {
        let (set, end) = (self.set(), area(self.set(), to));
        let place = if area(set, from) == end { format!("{} to {end}", self.stride(to - from)) } else { end };
        let aim = self.target(step).zip(step.target).and_then(|(name, target)| {
            let there = self.0.spot(target, step.end)?.truncate();
            let gap = match target {
                Target::Thing(thing) if set.things[thing.0].grip.is_none() => {
                    set.things[thing.0].footprint().distance(to)
                }
                _ => there.distance(to),
            };
            Some(match target {
                Target::Audience => ", facing out".to_owned(),
                Target::Person(_) if gap > there.distance(from) + LEAST_CROSS => format!(", away from {name}"),
                Target::Person(_) if gap < WITH_PERSON => format!(", {} {name}", side(to - there)),
                _ if gap < AT_THING * 2.0 => format!(" @ {name}"),
                _ if there.distance(to) < there.distance(from) => format!(", towards {name}"),
                _ => format!(", away from {name}"),
            })
        });
        format!("X {place}{}{}", gait(step), aim.unwrap_or_else(|| self.landmark(to)))
    }

    /// A move within one area is told by its length and its way: "0.8 m DS".
    fn stride(&self, by: Point) -> String {
        const WAYS: [&str; 8] = ["DS", "DSL", "SL", "USL", "US", "USR", "SR", "DSR"];
        let way = WAYS[(Facing::along(by).0 / 45.0).round() as usize % WAYS.len()];
        match self.set().unit {
            Unit::Metres => format!("{:.1} m {way}", by.length()),
            Unit::Feet => format!("{:.0} ft {way}", by.length() / Unit::Feet.metres()),
        }
    }

    /// The furniture or the level that tells a spot from the rest of its area, after a comma.
    fn landmark(&self, point: Point) -> String {
        let set = self.set();
        let furniture = set.things.iter().filter(|thing| thing.is_obstacle());
        let nearest =
            furniture.map(|it| (it, it.footprint().distance(point))).min_by(|one, other| one.1.total_cmp(&other.1));
        if let Some((thing, _)) = nearest.filter(|&(_, gap)| gap < AT_THING) {
            return format!(", {} {}", side(point - thing.footprint().nearest(point)), name(thing));
        }
        let level = set.levels.iter().find(|level| level.footprint().distance(point) <= 0.0);
        level.map(|level| format!(", on {}", level.name)).unwrap_or_default()
    }

    fn turn(&self, step: &Step, from: Facing, to: Facing) -> Option<String> {
        let is_meant = step.cause == Cause::Direction || step.target == Some(Target::Audience);
        let is_noted = step.cause == Cause::Pin || (is_meant && from.turn_to(to).abs() >= LEAST_TURN);
        let angle = Facing::FRONT.turn_to(to);
        let position = ["full front", "¼", "profile", "¾", "full back"][(angle.abs() / 45.0).round() as usize];
        let hand = match position.starts_with("full") {
            true => "",
            false if angle > 0.0 => " L",
            false => " R",
        };
        is_noted.then(|| format!("turns {position}{hand}"))
    }

    /// With a `place`, as a state and not as a deed.
    fn posture(&self, posture: Posture, place: &str) -> String {
        let on = |thing: Option<ThingId>| thing.map_or("floor".to_owned(), |thing| self.thing(thing));
        match (posture, place) {
            (Posture::Standing, _) => "rises".to_owned(),
            (Posture::Kneeling, "") => "kneels".to_owned(),
            (Posture::Kneeling, _) => format!("kneeling{place}"),
            (Posture::Sitting { on: seat, .. }, "") => format!("sits on {}", on(seat)),
            (Posture::Sitting { on: seat, .. }, _) => format!("seated on {}{place}", on(seat)),
            (Posture::Lying { on: bed, .. }, "") => format!("lies on {}", on(bed)),
            (Posture::Lying { on: bed, .. }, _) => format!("lying on {}{place}", on(bed)),
        }
    }

    fn handling(&self, step: &Step, id: ThingId, to: Whereabouts) -> Option<String> {
        let thing = self.thing(id);
        Some(match to {
            Whereabouts::Held { by, .. } | Whereabouts::Carried { by } if by != step.actor => {
                format!("gives {thing} to {}", self.0.scene().company[by.0].name)
            }
            Whereabouts::Held { .. } if step.kind == Kind::Give => return None,
            Whereabouts::Held { .. } => match self.0.whereabouts(id, step.start) {
                Whereabouts::Resting { .. } => format!("p/u {thing}"),
                Whereabouts::Held { by, .. } | Whereabouts::Carried { by } if by != step.actor => {
                    format!("takes {thing} from {}", self.0.scene().company[by.0].name)
                }
                _ => format!("takes out {thing}"),
            },
            Whereabouts::Carried { .. } => format!("puts away {thing}"),
            Whereabouts::Resting { at, .. } => format!("p/d {thing} {}", self.resting_place(at)),
            Whereabouts::Gone => format!("gets rid of {thing}"),
        })
    }

    fn business(&self, step: &Step) -> Option<String> {
        let with = |verb: String, link: &str| self.target(step).map_or(verb.clone(), |it| format!("{verb} {link}{it}"));
        let verb = third_person(&step.skill);
        match step.kind {
            Kind::Open => Some(with("opens".to_owned(), "")),
            Kind::Close => Some(with("shuts".to_owned(), "")),
            Kind::Give => {
                let offered = self.holdings(step.actor, step.start).first().map(|&it| format!(" {}", self.thing(it)));
                Some(with(format!("offers{}", offered.unwrap_or_default()), "to "))
            }
            Kind::Point => Some(with(verb, "at ")),
            Kind::Touch if step.skill.contains('-') => Some(with(verb, "with ")),
            Kind::Touch | Kind::Use => Some(with(verb, "")),
            Kind::Gesture if !matches!(step.cause, Cause::Stagecraft | Cause::Character) => Some(verb),
            _ => None,
        }
    }
}

pub(super) fn length(path: &[Spot]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

fn name(thing: &Thing) -> String {
    thing.name.replace('-', " ")
}

/// Any way of going but a walk is worth a word.
fn gait(step: &Step) -> String {
    if matches!(step.skill.as_str(), "walk" | "turn") {
        String::new()
    } else {
        format!(" ({})", third_person(&step.skill))
    }
}

/// Which side of something an offset from it is on.
fn side(offset: Point) -> &'static str {
    match (offset.x.abs() >= offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
        (true, true, _) => "L of",
        (true, false, _) => "R of",
        (false, _, true) => "b/h",
        (false, _, false) => "i/f",
    }
}

/// "shakes hands", for the skill `shake-hands`.
fn third_person(skill: &str) -> String {
    let (verb, rest) = skill.split_at(skill.find('-').unwrap_or(skill.len()));
    let (stem, ending) = match verb.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => (stem, "ies"),
        _ if ["s", "sh", "ch", "x", "o"].iter().any(|end| verb.ends_with(end)) => (verb, "es"),
        _ => (verb, "s"),
    };
    format!("{stem}{ending}{}", rest.replace('-', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skill_is_spelt_as_someone_does_it() {
        let skills = ["run", "shake-hands", "march", "hurry", "dry-eyes", "pray"];
        assert_eq!(skills.map(third_person), ["runs", "shakes hands", "marches", "hurries", "dries eyes", "prays"]);
    }
}

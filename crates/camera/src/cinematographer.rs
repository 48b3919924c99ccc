//! Places the camera for a take: tries the angles that the front of the house allows, and keeps the best picture.

use footlights_library::Library;
use footlights_library::shot::ShotSize;
use footlights_mesh::Lens;
use footlights_world::{Facing, Footprint, PersonId, Place, Point, Spot, Time, Tracks, to_picture};
use glam::{Vec2, Vec3};

use crate::editor::Take;
use crate::sightlines::{Furniture, StandIn};
use crate::{Shot, Travel};

/// How far in front of the acting area the set is built, and so how far back a camera may go.
pub(crate) const HOUSE: f32 = 7.5;
/// A face is seen best from this many degrees off straight on.
const THREE_QUARTERS: f32 = 24.0;
/// The share of its distance by which the camera creeps in on a long close-up, or on an empty stage.
const PUSH_IN: f32 = 0.07;
/// For a library that lacks a size.
const PLAIN: ShotSize = ShotSize { shows: 1.0, field: 30.0, pitch: 5.0, headroom: 0.12, swing: 0.0, hold: 0.0 };

pub(crate) fn size_called<'l>(name: &str, library: &'l Library) -> &'l ShotSize {
    library.shot.get(name).unwrap_or(&PLAIN)
}

pub(crate) struct Cinematographer<'a> {
    tracks: &'a Tracks<'a>,
    library: &'a Library,
    furniture: Furniture,
    aspect: f32,
}

/// A camera in stage space.
#[derive(Debug, Clone, Copy)]
struct SetUp {
    eye: Spot,
    right: Vec3,
    /// From the subject towards the eye.
    back: Vec3,
    distance: f32,
    /// The tangents of half the field, across and up.
    spread: Vec2,
}

/// What a take has to show, sampled over its length.
struct Coverage<'a> {
    take: &'a Take,
    size: &'a ShotSize,
    samples: Vec<Vec<StandIn>>,
    floor: Footprint,
}

impl Coverage<'_> {
    fn is_subject(&self, person: &StandIn) -> bool {
        let in_sight = self.floor.distance(person.feet.truncate()) < 0.1;
        in_sight && (self.take.proposal.size == "master" || self.take.proposal.subjects.contains(&person.who))
    }

    fn subjects(&self) -> impl Iterator<Item = &StandIn> {
        self.samples.iter().flatten().filter(|person| self.is_subject(person))
    }

    /// The spots that must be in frame.
    fn outline(&self) -> Vec<Spot> {
        let mut outline = Vec::new();
        for person in self.subjects() {
            let crown = person.head + Vec3::Z * person.head_radius * 0.8;
            let lowest = if person.head.z - person.feet.z < person.height * 0.55 {
                person.feet
            } else {
                crown.with_z((crown.z - person.height * self.size.shows).max(person.feet.z - 0.1))
            };
            let elbow_room = Vec3::X * person.radius * 1.2;
            outline.extend([crown, lowest, person.head + elbow_room, person.head - elbow_room]);
        }
        if outline.is_empty() || self.take.proposal.size == "master" {
            let (centre, half) = (self.floor.centre, (self.floor.half.x * 0.62).min(2.6));
            let among = outline.iter().map(|spot| spot.truncate()).reduce(Point::midpoint).unwrap_or(centre);
            // It leans towards centre stage, though not across a whole square.
            let middle = among + ((centre - among) / 2.0).clamp_length_max(3.0);
            outline.extend([(middle - Point::X * half).extend(0.0), (middle + Point::X * half).extend(1.9)]);
        }
        outline
    }
}

impl<'a> Cinematographer<'a> {
    pub fn new(tracks: &'a Tracks<'a>, library: &'a Library, aspect: f32) -> Self {
        Self { tracks, library, furniture: Furniture::of(tracks, library), aspect }
    }

    pub fn shoot(&self, take: &Take) -> Shot {
        let coverage = self.coverage(take);
        let outline = coverage.outline();
        let steps = (coverage.size.swing / 6.0) as i32;
        let angles = (-steps..=steps).map(|step| Facing(step as f32 * 6.0));
        let framings = angles.flat_map(|angle| {
            [(1.0, 0.2), (1.0, 0.34), (1.0, 0.05), (1.12, 0.3)].map(|(looseness, lead)| (angle, looseness, lead))
        });
        let judged = framings.map(|(angle, looseness, lead)| {
            let set_up = self.frame(&coverage, &outline, angle, looseness, lead);
            (
                self.faults(&coverage, &set_up) + angle.0.abs() * 0.006 + (looseness - 1.0) + (lead - 0.2).abs(),
                angle,
                set_up,
            )
        });
        let best = judged.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, angle, set_up)| (angle, set_up));
        let (angle, set_up) =
            best.unwrap_or_else(|| (Facing::FRONT, self.frame(&coverage, &outline, Facing::FRONT, 1.0, 0.0)));

        let lens = self.spare_heads(&coverage, outline, angle, set_up).lens();
        let deserted = coverage.subjects().next().is_none();
        let lingers = (take.proposal.size == "close" || deserted) && take.end - take.start > Time::millis(4000);
        let opening = Lens { eye: lens.eye.lerp(lens.focus, if lingers { -PUSH_IN } else { 0.0 }), ..lens };
        let mut subjects = take.proposal.subjects.clone();
        if take.proposal.size == "master" {
            subjects = coverage.subjects().map(|person| person.who).collect();
            subjects.sort();
            subjects.dedup();
        }
        let (size, why) = (take.proposal.size.to_owned(), take.proposal.why.clone());
        Shot {
            start: take.start,
            end: take.end,
            size,
            subjects,
            groups: Vec::new(),
            why,
            cleared: Vec::new(),
            travel: Travel::Eased([if lingers { opening } else { lens }, lens]),
        }
    }

    /// Loosens a wider shot until nobody who is well inside it has their head cut off by the top of the frame.
    fn spare_heads(&self, coverage: &Coverage, mut outline: Vec<Spot>, angle: Facing, set_up: SetUp) -> SetUp {
        let cut_off = |person: &&StandIn| {
            let place = set_up.lens().project(to_picture(person.head + Vec3::Z * person.head_radius), self.aspect);
            place.is_some_and(|place| place.x.abs() < 0.8 && place.y > 1.0)
                && (person.head - set_up.eye).length() > set_up.distance * 0.7
        };
        let subjects = outline.len();
        outline.extend(
            coverage
                .samples
                .iter()
                .flatten()
                .filter(cut_off)
                .map(|person| person.head + Vec3::Z * person.head_radius * 0.5),
        );
        if outline.len() == subjects || coverage.take.proposal.size == "close" {
            set_up
        } else {
            self.frame(coverage, &outline, angle, 1.0, 0.2)
        }
    }

    fn coverage<'t>(&'t self, take: &'t Take) -> Coverage<'t> {
        let length = take.end - take.start;
        let count = (length.seconds() * 1.5).clamp(2.0, 16.0) as usize;
        let times =
            (0..=count).map(|sample| take.start + length.scaled((sample as f32 / count as f32).clamp(0.02, 0.97)));
        // A crowd is no obstacle, since whoever of it is in the way is cleared from the shot.
        let company = &self.tracks.scene().company;
        let is_cast = |who: &PersonId| company[who.0].group.is_none() || take.proposal.subjects.contains(who);
        let cast: Vec<_> = (0..company.len()).map(PersonId).filter(is_cast).collect();
        let stand_ins = |time| cast.iter().filter_map(|&who| StandIn::of(who, self.tracks, time)).collect();
        let samples: Vec<Vec<_>> = times.map(stand_ins).collect();

        let places = &self.tracks.scene().set.places;
        let subject = samples.iter().flatten().find(|person| take.proposal.subjects.contains(&person.who));
        let holds = |place: &&Place| subject.is_some_and(|it| place.floor().distance(it.feet.truncate()) <= 0.0);
        let floor = places.iter().find(holds).unwrap_or(&places[0]).floor();
        Coverage { take, size: size_called(take.proposal.size, self.library), samples, floor }
    }

    /// The nearest camera at `angle` round from the front that has all of the outline in frame.
    /// `lead` is how far off centre a lone subject is put, to leave room for their look.
    fn frame(&self, coverage: &Coverage, outline: &[Spot], angle: Facing, looseness: f32, lead: f32) -> SetUp {
        let (size, floor) = (coverage.size, coverage.floor);
        let (sin, cos) = size.pitch.to_radians().sin_cos();
        let back = (angle.direction() * cos).extend(sin);
        let right = Vec3::Z.cross(back).normalize();
        let up = back.cross(right);
        let depth = outline.iter().map(|spot| spot.dot(back)).sum::<f32>() / outline.len() as f32;

        // Each side of the frame is a plane through the eye, pushed in until it touches the outline.
        let reach = |axis: Vec3, slope: f32| {
            outline.iter().map(|spot| spot.dot(axis) + spot.dot(back) * slope).fold(f32::MIN, f32::max)
        };
        let fit = |tangent: f32| {
            let spread = Vec2::new(tangent * self.aspect, tangent);
            let (side, top, bottom) = (spread.x * 0.84, spread.y * (1.0 - 2.0 * size.headroom), spread.y * 0.94);
            let (rightmost, leftmost) = (reach(right, side), reach(-right, side));
            let (highest, lowest) = (reach(up, top), reach(-up, bottom));
            let nearest = ((rightmost + leftmost) / (2.0 * side)).max((highest + lowest) / (top + bottom));
            let away = depth + (nearest - depth) * looseness;

            let level = (highest - top * away) * 0.5 + (bottom * away - lowest) * 0.5;
            let looks = coverage.subjects().map(|person| person.looking.dot(right)).sum::<f32>()
                / coverage.subjects().count().max(1) as f32;
            let spare = (side * away - (rightmost + leftmost) / 2.0).max(0.0);
            let alone = coverage.take.proposal.subjects.len() == 1 && coverage.take.proposal.size != "master";
            let shift = if alone {
                ((looks * 3.0).clamp(-1.0, 1.0) * lead * spread.x * (away - depth)).clamp(-spare, spare)
            } else {
                0.0
            };
            let eye = right * ((rightmost - leftmost) / 2.0 + shift) + up * level + back * away;
            SetUp { eye, right, back, distance: away - depth, spread }
        };

        // Where there is no room to stand back, a wider lens goes on.
        let has_room = |set_up: &SetUp| {
            let from_centre = set_up.eye.truncate() - floor.centre;
            from_centre.x.abs() < floor.half.x - 0.25 && from_centre.y > -floor.half.y - HOUSE
        };
        let tangent = (size.field / 2.0).to_radians().tan() * (1.6 / self.aspect).max(1.0).sqrt();
        [1.0, 1.2, 1.45, 1.8]
            .map(|wider| fit(tangent * wider))
            .into_iter()
            .find(has_room)
            .unwrap_or_else(|| fit(tangent * 2.2))
    }

    /// All that is wrong with a picture, as a cost.
    fn faults(&self, coverage: &Coverage, set_up: &SetUp) -> f32 {
        let mut faults = 0.0;
        for people in &coverage.samples {
            let subjects: Vec<_> = people.iter().filter(|person| coverage.is_subject(person)).collect();
            for subject in &subjects {
                let others = people.iter().filter(|other| other.who != subject.who);
                // A head that peeps out from behind the subject's is a lesser fault than one in front of it.
                let hidden: f32 = others
                    .map(|other| other.hides(set_up.eye, subject) + subject.hides(set_up.eye, other) * 0.15)
                    .sum();
                let screened = self.furniture.hides(set_up.eye, subject.head - Vec3::Z * subject.head_radius);
                let turned = subject.looking.angle_between((set_up.eye - subject.head).with_z(0.0)).to_degrees();
                let ill_seen = ((turned - THREE_QUARTERS) / if subjects.len() == 1 { 24.0 } else { 40.0 }).powi(2);
                faults += (hidden * 8.0 + f32::from(screened) * 8.0 + ill_seen) / subjects.len() as f32;
            }
            let bystanders = people.iter().filter(|person| !coverage.is_subject(person));
            faults += bystanders.map(|person| set_up.intrusion(person)).sum::<f32>();
            faults += f32::from(crosses_line(coverage, people, set_up.eye.truncate())) * 30.0;
        }
        let beyond_wall = (set_up.eye.x - coverage.floor.centre.x).abs() - coverage.floor.half.x + 0.25;
        let widened = set_up.spread.y / (coverage.size.field / 2.0).to_radians().tan();
        faults / coverage.samples.len() as f32 + beyond_wall.clamp(0.0, 0.1) * 200.0 + widened * 0.5
    }
}

/// Whether `eye` is on the far side, from the audience, of the line between the two who are dealing with each other.
fn crosses_line(coverage: &Coverage, people: &[StandIn], eye: Point) -> bool {
    let head = |who| people.iter().find(|person| person.who == who).map(|person| person.head.truncate());
    let Some((one, other)) = coverage.take.axis.and_then(|(one, other)| head(one).zip(head(other))) else {
        return false;
    };
    let house = coverage.floor.centre - Point::Y * (coverage.floor.half.y + HOUSE / 2.0);
    let side = |point: Point| (other - one).perp_dot(point - one) > 0.0;
    side(eye) != side(house)
}

impl SetUp {
    fn lens(&self) -> Lens {
        let focus = self.eye - self.back * self.distance;
        Lens { eye: to_picture(self.eye), focus: to_picture(focus), field: self.spread.y.atan() * 2.0, roll: 0.0 }
    }

    /// How much someone who is not a subject spoils the picture, by looming in front or being cut by its edge.
    fn intrusion(&self, person: &StandIn) -> f32 {
        let seen = person.head - self.eye;
        let depth = -seen.dot(self.back);
        if depth < 0.3 {
            return if seen.truncate().length() < 0.6 { 20.0 } else { 0.0 };
        }
        let half_width = depth * self.spread.x;
        let (across, radius) = (seen.dot(self.right).abs() / half_width, person.radius / half_width);
        let in_frame = ((1.0 + radius - across) / (2.0 * radius)).clamp(0.0, 1.0);
        let looming = (self.distance / depth - 1.0).max(0.0);
        // The back of a head at the edge makes an over-the-shoulder shot; half a face there is a blemish.
        let from_behind = (person.looking.dot(-self.back) * 3.0 - 0.5).clamp(0.0, 1.0);
        let blemish = in_frame * (1.0 - in_frame) * 4.0 + in_frame.sqrt() * looming * 3.0;
        in_frame * (0.15 + looming * 9.0 * (0.85 - across).max(0.0)) + blemish * (1.0 - 0.75 * from_behind)
    }
}

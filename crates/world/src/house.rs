//! Where the audience sits, and what it can see from there.

use serde::{Deserialize, Serialize};

use crate::{Body, Facing, Footprint, Point, Set, Spot, Stance};

/// The seats of a row, as shares of the half-length of its side of the stage.
const ROW: [f32; 7] = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9];
/// A row near the front and one near the back: metres from the edge of the stage, and the height of the eyes.
const ROWS: [(f32, f32); 2] = [(3.0, 1.2), (8.0, 2.2)];
/// Nothing lower than this hides even a seated face.
const LOW: f32 = 0.95;

/// Which sides of the stage have seats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// The front.
    #[default]
    Proscenium,
    /// The front and both sides.
    Thrust,
    /// The front and the back.
    Traverse,
    /// All four.
    Round,
}

impl Shape {
    /// The ways to face that look at seats.
    pub fn sides(self) -> &'static [Facing] {
        match self {
            Self::Proscenium => &[Facing(0.0)],
            Self::Thrust => &[Facing(0.0), Facing(90.0), Facing(270.0)],
            Self::Traverse => &[Facing(0.0), Facing(180.0)],
            Self::Round => &[Facing(0.0), Facing(90.0), Facing(180.0), Facing(270.0)],
        }
    }

    /// Whether things can stand against, and doors be set in, the side that one sees when facing this way.
    /// A place that is not `walled` has only a back.
    pub fn has_wall(self, side: Facing, walled: bool) -> bool {
        let is = |other: &Facing| side.turn_to(*other).abs() < 1.0;
        let walls: &[Facing] = if walled { &[Facing(180.0), Facing(90.0), Facing(270.0)] } else { &[Facing(180.0)] };
        walls.iter().any(is) && !self.sides().iter().any(is)
    }

    /// How much stronger downstage is than upstage, from 0 to 1.
    pub fn frontality(self) -> f32 {
        match self {
            Self::Proscenium => 1.0,
            Self::Thrust => 0.5,
            Self::Traverse | Self::Round => 0.0,
        }
    }

    /// The side with seats that it takes the least turn to face.
    pub fn nearest_side(self, facing: Facing) -> Facing {
        let turn = |side: &&Facing| facing.turn_to(**side).abs();
        self.sides().iter().min_by(|one, other| turn(one).total_cmp(&turn(other))).copied().unwrap_or_default()
    }
}

/// An upright cylinder that hides what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub centre: Point,
    pub radius: f32,
    pub top: f32,
}

impl Screen {
    pub fn of(stance: &Stance, body: &Body) -> Self {
        let head = stance.head(body);
        Self { centre: head.truncate(), radius: body.radius(), top: head.z + body.head_radius() }
    }

    fn hides(&self, face: Spot, eye: Spot) -> bool {
        let (sight, offset) = ((eye - face).truncate(), self.centre - face.truncate());
        let share = offset.dot(sight) / sight.length_squared();
        share > 0.0
            && offset.distance_squared(sight * share) < self.radius * self.radius
            && face.z + (eye.z - face.z) * share < self.top
    }
}

/// A sample of the seats on every side that has any, and the furniture that stands in their way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct House {
    /// The eyes of those who sit in them.
    pub seats: Vec<Spot>,
    furniture: Vec<Screen>,
}

impl House {
    pub fn of(set: &Set) -> Self {
        let floor = set.places[0].floor();
        let seats = set.shape.sides().iter().flat_map(|side| {
            let (out, along) = (side.direction(), side.direction().perp());
            ROWS.into_iter().flat_map(move |(back, height)| {
                ROW.map(|share| (floor.centre + (out + along * share) * floor.half + out * back).extend(height))
            })
        });
        let tall = set.things.iter().filter(|thing| thing.is_obstacle() && thing.at.z + thing.size.z > LOW);
        let furniture = tall.flat_map(|thing| screens_along(thing.footprint(), thing.at.z + thing.size.z));
        Self { seats: seats.collect(), furniture: furniture.collect() }
    }

    /// The share of the seats from which furniture or any of `people` hides a face.
    pub fn hidden_share(&self, face: Spot, people: &[Screen]) -> f32 {
        self.share(|&eye| people.iter().chain(&self.furniture).any(|screen| screen.hides(face, eye)))
    }

    /// The share of the seats from which one person hides a face.
    pub fn share_hidden_by(&self, face: Spot, person: &Screen) -> f32 {
        self.share(|&eye| person.hides(face, eye))
    }

    fn share(&self, is_counted: impl Fn(&Spot) -> bool) -> f32 {
        self.seats.iter().filter(|eye| is_counted(eye)).count() as f32 / self.seats.len() as f32
    }
}

/// A row of screens that fills a rectangle.
fn screens_along(footprint: Footprint, top: f32) -> impl Iterator<Item = Screen> {
    let radius = footprint.half.min_element().max(0.05);
    let reach = footprint.facing.rotate((footprint.half - radius).max(Point::ZERO));
    let each_way = (reach.length() / radius).ceil().min(12.0) as i32;
    (-each_way..=each_way).map(move |at| {
        let centre = footprint.centre + reach * at as f32 / each_way.max(1) as f32;
        Screen { centre, radius, top }
    })
}

//! Talbot's force-directed layout, after Fruchterman and Reingold.
//!
//! The forces are those of her Table 4.1, quadratic in the distance. Hers have one resting length for each edge, which
//! draws the whole cast into a knot; here an edge between two people has a slack range, which is wide for bystanders.
//! A push sideways from each side that has seats keeps people from covering each other.

use std::f32::consts::PI;

use footlights_world::{Footprint, Point, Shape};

use super::picture::COVER;

const ROUNDS: usize = 60;
/// The furthest that anyone goes in the first round, in metres. It cools in a straight line to nothing.
const HEAT: f32 = 0.3;
/// Metres moved for a unit of force.
const GAIN: f32 = 0.05;

#[derive(Debug, Clone, Default)]
pub(super) struct Character {
    pub at: Point,
    pub is_fixed: bool,
    /// Points that they are held to, each with its strength, which is her β.
    pub marks: Vec<(Point, f32)>,
    /// How far from the front edge they would stand, as a share of the depth.
    pub depth: f32,
    /// Whether they are of the conversation, and so are drawn into its arc.
    pub is_talking: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Edge {
    /// Pushes apart two who are nearer than `near`, and with `pull` draws together two who are further than `far`.
    Between { ends: [usize; 2], near: f32, far: f32, pull: f32 },
    /// Draws a character towards the person in the cast.
    ToPlayer { from: usize, player: usize, near: f32, pull: f32 },
}

#[derive(Debug, Clone)]
pub(super) struct Graph {
    pub characters: Vec<Character>,
    pub edges: Vec<Edge>,
    pub floor: Footprint,
    pub shape: Shape,
    /// Her α: the distance between neighbours in a conversation.
    pub spacing: f32,
    /// The strengths of the pulls to the audience and to the centre line, and of the push out of line.
    pub downstage: f32,
    pub centring: f32,
    pub uncovering: f32,
}

impl Graph {
    /// Where each character comes to rest.
    pub fn settle(&self) -> Vec<Point> {
        let mut points: Vec<_> = self.characters.iter().map(|character| character.at).collect();
        let room = self.floor.shrunk(0.6);
        for round in 0..ROUNDS {
            let temperature = HEAT * (1.0 - round as f32 / ROUNDS as f32);
            let forces = self.forces(&points);
            for ((point, force), character) in points.iter_mut().zip(forces).zip(&self.characters) {
                if !character.is_fixed {
                    *point = room.nearest(*point + (force * GAIN).clamp_length_max(temperature));
                }
            }
        }
        points
    }

    fn forces(&self, points: &[Point]) -> Vec<Point> {
        let own = self.characters.iter().zip(points).map(|(character, &at)| self.own_force(character, at));
        let mut forces: Vec<_> = own.zip(self.arc(points)).map(|(own, arc)| own + arc).collect();
        for edge in &self.edges {
            match *edge {
                Edge::Between { ends: [one, other], near, far, pull } => {
                    // Two on the very same spot part along the stage.
                    let (way, apart) = way_and_distance(points[other] - points[one]);
                    let spring =
                        (apart * apart - far * far).max(0.0) * pull - (near * near - apart * apart).max(0.0) * 3.0;
                    let force = way * spring + self.out_of_line(way * apart);
                    forces[one] += force;
                    forces[other] -= force;
                }
                Edge::ToPlayer { from, player, near, pull } => {
                    let (way, apart) = way_and_distance(points[player] - points[from]);
                    forces[from] += way * (apart * apart / 2.0 - near * near).max(0.0) * pull;
                }
            }
        }
        forces
    }

    /// The pulls of a character's marks, of the audience and of the centre line.
    fn own_force(&self, character: &Character, at: Point) -> Point {
        let marks: Point = character.marks.iter().map(|&(mark, hold)| (mark - at) * mark.distance(at) * hold).sum();
        let depth = self.floor.half.y * 2.0;
        let (up, wanted) = (at.y - self.floor.centre.y + self.floor.half.y, depth * character.depth);
        let audience = (up * up - wanted * wanted) / depth * self.downstage * self.shape.frontality();
        let centre_line = (at.x - self.floor.centre.x) / self.floor.half.x * self.centring;
        marks - Point::new(centre_line, audience)
    }

    /// The pull of the centre node on each of a conversation of three or more. The audience draws that node down out
    /// of their middle, which opens their ring into an arc.
    fn arc(&self, points: &[Point]) -> Vec<Point> {
        let talkers: Vec<_> = (0..points.len()).filter(|&who| self.characters[who].is_talking).collect();
        let mut pulls = vec![Point::ZERO; points.len()];
        if talkers.len() < 3 {
            return pulls;
        }
        let (count, frontality) = (talkers.len() as f32, self.shape.frontality());
        let radius = self.spacing * (count / (PI * (2.0 - frontality * 1.2))).max(0.7);
        let centre =
            talkers.iter().map(|&who| points[who]).sum::<Point>() / count - Point::Y * radius * 0.7 * frontality;
        for &who in &talkers {
            let (way, apart) = way_and_distance(centre - points[who]);
            pulls[who] = way * (apart * apart - radius * radius).clamp(-4.0, 4.0) * 0.5;
        }
        // The node goes with the group, so any pull that they all share would carry them off across the stage.
        let drift = pulls.iter().sum::<Point>() / count;
        talkers.iter().for_each(|&who| pulls[who] -= drift);
        pulls
    }

    /// The push on someone who has another at `offset`, out of the line between that other and each side's seats.
    fn out_of_line(&self, offset: Point) -> Point {
        let sides = self.shape.sides();
        let push = |across: Point| {
            let apart = offset.dot(across);
            across * -apart.signum() * (COVER + 0.2 - apart.abs()).max(0.0)
        };
        sides.iter().map(|side| push(side.direction().perp())).sum::<Point>() * 5.0 * self.uncovering
            / sides.len() as f32
    }
}

fn way_and_distance(offset: Point) -> (Point, f32) {
    (offset.normalize_or(Point::X), offset.length())
}

#[cfg(test)]
mod tests {
    use footlights_world::Facing;

    use super::*;

    fn conversation(points: &[Point], shape: Shape) -> Graph {
        let character = |&at| Character { at, depth: 0.5, is_talking: true, ..Character::default() };
        let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        Graph {
            characters: points.iter().map(character).collect(),
            edges: pairs.map(|ends| Edge::Between { ends, near: 1.2, far: 4.5, pull: 0.2 }).collect(),
            floor: Footprint { centre: Point::ZERO, half: Point::new(5.0, 3.0), facing: Facing::FRONT },
            shape,
            spacing: 1.4,
            downstage: 0.5,
            centring: 0.5,
            uncovering: 1.0,
        }
    }

    fn row() -> Vec<Point> {
        (-2..=2).map(|place| Point::new(place as f32 * 1.1, 0.5)).collect()
    }

    #[test]
    fn a_row_bends_into_an_arc_that_is_open_to_the_audience_and_keeps_its_order() {
        let arc = conversation(&row(), Shape::Proscenium).settle();
        assert!(arc[0].y < arc[2].y - 0.5 && arc[4].y < arc[2].y - 0.5, "{arc:?}");
        assert!(arc.windows(2).all(|pair| pair[0].x + 0.5 < pair[1].x), "{arc:?}");
    }

    #[test]
    fn a_layout_that_has_settled_stays_put() {
        for shape in [Shape::Proscenium, Shape::Thrust, Shape::Traverse, Shape::Round] {
            let once = conversation(&conversation(&row(), shape).settle(), shape).settle();
            let twice = conversation(&once, shape).settle();
            assert!(
                once.iter().zip(&twice).all(|(one, other)| one.distance(*other) < 0.3),
                "{shape:?}: {once:?} {twice:?}"
            );
        }
    }

    #[test]
    fn a_fresh_mark_holds_and_a_faded_one_gives() {
        let strayed = |hold| {
            let mut graph = conversation(&[Point::new(-4.0, 0.0), Point::new(4.0, 0.0)], Shape::Proscenium);
            graph.characters[0].marks.push((Point::new(-4.0, 0.0), hold));
            graph.characters[1].is_fixed = true;
            graph.settle()[0].x + 4.0
        };
        assert!(strayed(20.0) < 0.8 && strayed(0.5) > 2.0, "{} {}", strayed(20.0), strayed(0.5));
    }

    #[test]
    fn two_on_one_spot_part() {
        let parted = conversation(&[Point::ZERO; 2], Shape::Round).settle();
        assert!(parted[0].distance(parted[1]) > 1.0, "{parted:?}");
    }
}

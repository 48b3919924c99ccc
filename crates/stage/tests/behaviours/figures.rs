//! What can be measured of a group from above.

use footlights_world::{PersonId, PlayedScene, Point, Posture, Stance, Time, Tracks};

use crate::MEMBERS;

/// Each is a mean over the members, and over the seconds from the second to the twelfth.
#[derive(Debug, Clone, Copy, Default)]
pub struct Figures {
    /// Metres a second: of each member, of the group's middle, and round that middle.
    pub speed: f32,
    pub drift: f32,
    pub whirl: f32,
    /// Metres: to the nearest neighbour, and from the middle.
    pub gap: f32,
    pub spread: f32,
    /// How far from the middle the nearest is, as a share of the mean.
    pub hollow: f32,
    /// Its length over its breadth.
    pub long: f32,
    /// From -1 to 1: how squarely they face the middle, their nearest neighbour, and all one way.
    pub inward: f32,
    pub paired: f32,
    pub aligned: f32,
    /// From 0 to 1: how nearly neighbours are in rank and file.
    pub ranked: f32,
    /// How much broader it is behind its middle than before it.
    pub taper: f32,
    /// The shares who are sitting, and kneeling.
    pub seated: f32,
    pub kneeling: f32,
}

impl Figures {
    pub fn of(scene: &PlayedScene) -> Self {
        let tracks = Tracks::new(scene);
        let moment = |half_seconds: u64| {
            let stance = |who, on| tracks.stance(PersonId(who), Time::of_frame(half_seconds + on, 2));
            let moves = (0..MEMBERS).filter_map(|who| Some((stance(who, 0)?, stance(who, 1)?.point())));
            moves.map(|(now, next)| (now, (next - now.point()) * 2.0)).collect::<Vec<_>>()
        };
        let moments: Vec<_> =
            (4..24).map(moment).filter(|people| people.len() > MEMBERS / 2).map(|it| Self::at(&it)).collect();
        let over_time = |figure: fn(&Self) -> f32| mean(moments.iter().map(figure));
        Self {
            speed: over_time(|it| it.speed),
            drift: over_time(|it| it.drift),
            whirl: over_time(|it| it.whirl).abs(),
            gap: over_time(|it| it.gap),
            spread: over_time(|it| it.spread),
            hollow: over_time(|it| it.hollow),
            long: over_time(|it| it.long),
            inward: over_time(|it| it.inward),
            paired: over_time(|it| it.paired),
            aligned: over_time(|it| it.aligned),
            ranked: over_time(|it| it.ranked),
            taper: over_time(|it| it.taper),
            seated: over_time(|it| it.seated),
            kneeling: over_time(|it| it.kneeling),
        }
    }

    pub fn is_still(&self) -> bool {
        self.speed < 0.02
    }

    fn at(people: &[(Stance, Point)]) -> Self {
        let each = |figure: &dyn Fn(&Stance, Point) -> f32| {
            mean(people.iter().map(|(stance, velocity)| figure(stance, *velocity)))
        };
        let centre = |point: &dyn Fn(&Stance, Point) -> Point| {
            Point::new(each(&|it, v| point(it, v).x), each(&|it, v| point(it, v).y))
        };
        let middle = centre(&|it, _| it.point());
        let out = |stance: &Stance| stance.point() - middle;
        let neighbour = |stance: &Stance| {
            let others =
                people.iter().map(|(other, _)| other.point() - stance.point()).filter(|&way| way != Point::ZERO);
            others.min_by(|one, other| one.length().total_cmp(&other.length())).unwrap()
        };
        let faces = |stance: &Stance, way: Point| stance.facing.direction().dot(way.normalize_or_zero());
        let (spread, inertia) = (each(&|it, _| out(it).length()), each(&|it, _| out(it).length_squared()));
        let front = centre(&|it, _| it.facing.direction()).normalize_or_zero();
        let skew = centre(&|it, _| out(it).rotate(out(it))).length();
        Self {
            speed: each(&|_, velocity| velocity.length()),
            drift: centre(&|_, velocity| velocity).length(),
            whirl: each(&|it, velocity| out(it).normalize_or_zero().perp_dot(velocity)),
            gap: each(&|it, _| neighbour(it).length()),
            spread,
            hollow: people.iter().map(|(it, _)| out(it).length()).fold(f32::MAX, f32::min) / spread,
            long: ((inertia + skew) / (inertia - skew).max(0.01)).sqrt(),
            inward: each(&|it, _| faces(it, -out(it))),
            paired: each(&|it, _| faces(it, neighbour(it))),
            aligned: centre(&|it, _| it.facing.direction()).length(),
            ranked: centre(&|it, _| Point::from_angle(neighbour(it).to_angle() * 4.0)).length(),
            taper: each(&|it, _| -front.dot(out(it)) * front.perp_dot(out(it)).abs()) / inertia,
            seated: each(&|it, _| f32::from(matches!(it.posture, Posture::Sitting { .. }))),
            kneeling: each(&|it, _| f32::from(it.posture == Posture::Kneeling)),
        }
    }
}

fn mean(figures: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = figures.len().max(1);
    figures.sum::<f32>() / count as f32
}

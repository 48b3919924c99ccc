//! Each of the eight steerings, on a floor of twenty metres by twelve.

mod crossing;

use std::sync::Arc;

use crossing::{Crossing, TICK};
use footlights_steering::steerings::{Triangle, along_wall, approach, beat_within, keep_station, place_by, walk_along};
use footlights_steering::{Course, Ground, Mesh, Mover, Solid, Terrain, Throng};
use footlights_world::{Facing, Footprint, Point, Set};

const FLOOR: Footprint = Footprint { centre: Point::ZERO, half: Point::new(10.0, 6.0), facing: Facing::FRONT };
const RADIUS: f32 = 0.22;

fn terrain(furniture: &[Solid]) -> Terrain {
    let mesh = Mesh::new(FLOOR, furniture.iter());
    Terrain::new(Arc::new(Ground { furniture: furniture.to_vec(), mesh, ..Ground::survey(FLOOR, &Set::default()) }), [])
}

fn block(x: f32, y: f32, width: f32, depth: f32) -> Solid {
    Solid::block(Footprint { centre: Point::new(x, y), half: Point::new(width, depth) / 2.0, ..FLOOR })
}

/// Where everyone is at each tick, when `steer` sets their wishes before it.
fn walk<const N: usize>(
    terrain: &Terrain,
    from: [[f32; 2]; N],
    seconds: f32,
    mut steer: impl FnMut(&mut [Mover]),
) -> Vec<[Point; N]> {
    let mut throng = Throng { movers: from.iter().map(|&at| Mover::standing(at.into(), RADIUS)).collect() };
    let tick = |_| {
        steer(&mut throng.movers);
        throng.step(TICK, terrain);
        std::array::from_fn(|who| throng.movers[who].at)
    };
    (0..(seconds / TICK) as usize).map(tick).collect()
}

fn head_for(mover: &mut Mover, x: f32, y: f32) {
    mover.wish = approach(mover.at, Point::new(x, y), 1.3);
    mover.stopping_in = mover.at.distance(Point::new(x, y)) / 1.3;
}

fn least(figures: impl Iterator<Item = f32>) -> f32 {
    figures.fold(f32::MAX, f32::min)
}

#[test]
fn a_target_is_reached_and_not_overshot() {
    let track = walk(&terrain(&[]), [[-5.0, 0.0]], 12.0, |people| head_for(&mut people[0], 5.0, 0.0));
    assert!(track.last().unwrap()[0].distance(Point::X * 5.0) < 0.05);
    assert!(track.iter().all(|[at]| at.x < 5.2));
}

#[test]
fn an_obstacle_is_skirted_without_a_path() {
    let pillar = block(0.0, 0.2, 0.6, 0.6);
    let track = walk(&terrain(&[pillar]), [[-5.0, -0.1]], 14.0, |people| head_for(&mut people[0], 5.0, -0.3));
    assert!(least(track.iter().map(|&[at]| pillar.distance(at))) > RADIUS - 0.01);
    assert!(track.last().unwrap()[0].x > 4.9);
}

#[test]
fn a_path_leads_out_of_a_dead_end() {
    let terrain = terrain(&[block(0.0, 0.0, 0.3, 6.0), block(-2.0, 3.0, 4.0, 0.3), block(-2.0, -3.0, 4.0, 0.3)]);
    let (mut course, goal) = (Course::default(), Point::X * 5.0);
    let track = walk(&terrain, [[-1.0, 0.5]], 20.0, |people| {
        course.review(&people[0], goal, &terrain);
        let next = course.next_corner(people[0].at).unwrap_or(goal);
        head_for(&mut people[0], next.x, next.y);
    });
    assert!(track.last().unwrap()[0].distance(goal) < 0.1);
    assert!(least(track.iter().map(|&[at]| terrain.gap(at))) > RADIUS - 0.01);
}

#[test]
fn a_follower_keeps_their_distance_and_their_angle() {
    for (distance, angle, offset) in [(2.0, 180.0, [-2.0, 0.0]), (1.0, 90.0, [0.0, 1.0]), (1.5, 0.0, [1.5, 0.0])] {
        let track = walk(&terrain(&[]), [[-8.0, 0.0], [-8.0, 2.0]], 9.0, |people| {
            people[0].wish = Point::X;
            let place = place_by(people[0].at, Facing(90.0), distance, angle);
            people[1].wish = keep_station(people[1].at, place, people[0].velocity, 1.8);
        });
        let [leader, follower] = track[track.len() - 1];
        assert!((follower - leader).distance(offset.into()) < 0.1, "{}", follower - leader);
    }
}

#[test]
fn a_wall_is_followed_round_its_corners() {
    let beat = beat_within(FLOOR, 1.0);
    let track = walk(&terrain(&[]), [[0.0, -5.0]], 45.0, |people| {
        people[0].wish = approach(people[0].at, along_wall(people[0].at, &beat, 1.2), 1.3);
    });
    assert!(track.iter().all(|&[at]| (0.7..1.7).contains(&-FLOOR.distance(at))));
    assert!(FLOOR.corners().iter().all(|&corner| least(track.iter().map(|[at]| at.distance(corner))) < 2.5));
}

#[test]
fn two_who_meet_head_on_keep_right_and_the_meeker_goes_further_round() {
    let track = walk(&terrain(&[]), [[-5.0, 0.0], [5.0, 0.0]], 12.0, |people| {
        people[1].deference = 4.0;
        head_for(&mut people[0], 5.0, 0.0);
        head_for(&mut people[1], -5.0, 0.0);
    });
    assert!(least(track.iter().map(|[one, other]| one.distance(*other))) > RADIUS * 2.0 + 0.05);
    let (bold, meek) = (-least(track.iter().map(|[at, _]| at.y)), -least(track.iter().map(|[_, at]| -at.y)));
    assert!(bold > 0.0 && meek > bold * 2.0, "{bold} and {meek}");
}

#[test]
fn two_who_walk_along_together_draw_level_at_the_distance_that_suits_them() {
    for apart in [0.55, 1.4] {
        let track = walk(&terrain(&[]), [[-7.0, 1.0], [-9.0, -1.0]], 10.0, |people| {
            for (who, speed) in [1.1, 1.0].into_iter().enumerate() {
                people[who].wish = walk_along(people[who].at, Point::X * speed, &people[1 - who], apart);
                people[who].party = Some(0);
            }
        });
        let [one, other] = track[track.len() - 1];
        assert!((one - other).distance(Point::Y * apart) < 0.12, "{}", one - other);
    }
}

#[test]
fn the_third_in_a_quarrel_meets_every_condition_on_their_own_side() {
    let triangle = Triangle { distances: [1.0..=1.5, 1.5..=2.5], angle: 40.0..=80.0, heading: 0.0 };
    let others = [Point::NEG_X, Point::X];
    for side in [-1.0, 1.0] {
        let at = triangle.place(Point::new(3.0, side), others);
        assert!(at.y * side > 0.0 && (0..2).all(|it| triangle.distances[it].contains(&at.distance(others[it]))));
        assert!(triangle.angle.contains(&(others[0] - at).angle_to(others[1] - at).abs().to_degrees()));
        assert!(triangle.facing(at, others).direction().dot((others[0] - at).normalize()) > 0.999);
    }
    // No ground suits someone whose opponents are far apart, or on one spot.
    assert!(triangle.place(Point::Y * 3.0, [Point::X * -4.0, Point::X * 4.0]).y < 3.0);
    assert!(triangle.place(Point::ZERO, [Point::ZERO; 2]).is_finite());
}

#[test]
fn four_streams_cross_with_nobody_overlapping_or_stuck() {
    let mut crossing = Crossing::of(120);
    for _ in 0..(crossing.unhindered() * 2.0 / TICK) as usize {
        crossing.step();
        assert_eq!(crossing.throng.overlaps(), Vec::<[usize; 2]>::new());
    }
    assert_eq!(crossing.on_the_way(), 0);
}

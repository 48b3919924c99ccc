//! What a comic draws for movement and for sound: speed lines, rays and noises spelt out.

use std::f32::consts::TAU;

use footlights_library::Colour;
use footlights_world::{Dice, PersonId, Time, Tracks, to_picture};
use glam::{Vec2, Vec3};

use super::balloon::Balloon;
use super::breakdown::{Moment, Noise};
use super::geometry::{Hull, Segment, depth, way_out};
use super::ink::{BLACK, Ink, Stroke, WHITE, Words, measure};
use super::sight::{Face, Sight, View};
use crate::drawing::Rect;
use crate::fonts::{self, Fonts};

/// Metres a second above which someone leaves lines behind them.
const HURRY: f32 = 1.7;
/// A noise of more decibels than this is in the hotter colour.
const LOUD: f32 = -10.0;
const COLOURS: [Colour; 2] = [Colour::hex(0xffd23f), Colour::hex(0xf0452f)];

/// The lines behind those who run, and the rays of a panel that has them.
pub(super) fn lines(
    moment: &Moment,
    time: Time,
    tracks: &Tracks,
    view: &View,
    window: &[Vec2],
    sight: &Sight,
) -> Vec<Ink> {
    let mut dice = Dice::new(time.ticks() as u64);
    let subjects: Vec<_> = sight.faces.iter().filter(|face| face.is_subject).collect();
    let mut inks = Vec::new();
    if moment.sort.rays && !subjects.is_empty() {
        inks.extend(rays(&subjects, window, sight, &mut dice));
    }
    for face in subjects {
        inks.extend(wake(face.who, time, tracks, view, &mut dice).into_iter().flatten().filter_map(|line| {
            let [near, far] = clear_of_faces(line, sight).filter(|&[near, _]| depth(window, near) > 0.0)?;
            let far = if depth(window, far) > 0.0 { far } else { way_out(window, near, far - near) };
            Some(streak([near.lerp(far, 0.15), far], [near], 0.8, BLACK))
        }));
    }
    inks
}

/// A sliver that is widest at the start of `line`, and comes to a point at its end and at any `other` point.
fn streak<const N: usize>([wide, tip]: Segment, other: [Vec2; N], width: f32, colour: Colour) -> Ink {
    let side = (tip - wide).normalize_or_zero().perp() * width;
    let points = [wide - side, tip, wide + side].into_iter().chain(other).collect();
    Ink::Shape { points, closed: true, fill: Some(colour), stroke: None }
}

/// As much of a line as comes before any face.
fn clear_of_faces([from, to]: Segment, sight: &Sight) -> Option<Segment> {
    let stops = sight.faces.iter().filter(|face| face.matters).filter_map(|face| face.hair.cut([from, to]));
    let share = stops.map(|(enters, _)| enters).fold(1.0, f32::min);
    (from.distance(to) * share > 6.0).then(|| [from, from.lerp(to, share)])
}

fn rays(subjects: &[&Face], window: &[Vec2], sight: &Sight, dice: &mut Dice) -> Vec<Ink> {
    let bounds = Rect::bounding(window.iter().copied());
    let middle = subjects.iter().map(|face| face.centre).sum::<Vec2>() / subjects.len() as f32;
    let focus = middle.lerp(bounds.centre(), if depth(window, middle) > 0.0 { 0.2 } else { 1.0 });
    let count = (bounds.size().element_sum() / 6.0) as usize;
    let ray = |at: usize| {
        let way = Vec2::from_angle((at as f32 + dice.between(-0.45, 0.45)) * TAU / count as f32) * bounds.size();
        let edge = way_out(window, focus, way);
        let line = clear_of_faces([edge, edge.lerp(focus, dice.between(0.14, 0.42))], sight)?;
        let mut ray = streak(line, [], dice.between(0.4, 1.7), WHITE);
        if let Ink::Shape { points, .. } = &mut ray {
            // Its foot must not stray over the border.
            points
                .iter_mut()
                .filter(|point| depth(window, **point) < 0.0)
                .for_each(|point| *point = way_out(window, focus, *point - focus));
        }
        Some(ray)
    };
    (0..count).filter_map(ray).collect()
}

/// Lines from the back of someone who is hurrying, along the way that they have come.
fn wake(who: PersonId, time: Time, tracks: &Tracks, view: &View, dice: &mut Dice) -> Option<Vec<Segment>> {
    const LINES: usize = 9;
    const GLANCE: Time = Time::millis(200);
    let here = to_picture(tracks.stance(who, time)?.at);
    let back = (to_picture(tracks.stance(who, time - GLANCE)?.at) - here) / GLANCE.seconds();
    let body = &tracks.scene().company[who.0].body;
    if back.length() < HURRY * body.pace() {
        return None;
    }
    let line = |at: usize| {
        let height = body.height * (0.15 + 0.7 * (at as f32 + dice.share() * 0.7) / LINES as f32);
        let near = here + Vec3::Y * height + back.normalize() * dice.between(0.3, 0.5);
        let (start, end) = (view.on_page(near)?, view.on_page(near + back * dice.between(0.2, 0.45))?);
        // Someone who runs at the lens or away from it would be scribbled over.
        ((end.x - start.x).abs() > 0.25 * view.scale_at(near)).then_some([start, end])
    };
    Some((0..LINES).filter_map(line).collect())
}

/// A noise, as large as it is loud, and as near the subjects as it can be without hiding a face or a balloon.
pub(super) fn noise(noise: Noise, room: &[Vec2], sight: &Sight, balloons: &[Balloon], fonts: &Fonts) -> Option<Ink> {
    const STEPS: usize = 14;
    let panel = Rect::bounding(room.iter().copied());
    let balloons: Vec<_> = balloons.iter().map(|balloon| Hull::of(&balloon.outline)).collect();
    let subjects = sight.faces.iter().filter(|face| face.is_subject);
    let near = subjects.map(|face| face.centre + Vec2::Y * face.radius).reduce(Vec2::midpoint);
    let near = near.unwrap_or(panel.min + panel.size() * Vec2::new(0.5, 0.3));
    let turn: f32 = if noise.time.ticks() % 3 == 0 { 7.0 } else { -9.0 };
    let (along, length) = (Vec2::from_angle(turn.to_radians()), measure(fonts, noise.spelt, fonts::Face::Display, 1.0));
    let largest = ((48.0 + noise.loudness * 1.3).max(20.0) * (panel.size().y / 200.0).min(2.4))
        .min(panel.size().x * 0.8 / length);

    [1.0, 0.8, 0.62, 0.45, 0.3].into_iter().find_map(|share| {
        let size = largest * share;
        let corners =
            Rect::around(Vec2::ZERO, Vec2::new(length + 0.15, 0.9) * size).corners().map(|it| along.rotate(it));
        let cost = |centre: Vec2| {
            let hull = Hull::of(&corners).moved(centre);
            let is_clear = corners.iter().all(|&corner| depth(room, centre + corner) > 2.0)
                && balloons.iter().all(|it| it.gap(&hull) > 3.0);
            Some((sight.cost_of_hiding(&hull, 2.0).filter(|_| is_clear)? * 2.0 + centre.distance(near) / 40.0, centre))
        };
        let places = (0..STEPS * STEPS).map(|at| Vec2::new((at % STEPS) as f32, (at / STEPS) as f32) + 0.5);
        let places = places.filter_map(|place| cost(panel.min + panel.size() * place / STEPS as f32));
        let (_, centre) = places.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let at = centre + along.rotate(Vec2::new(-length / 2.0, 0.36) * size);
        let words =
            Words::new(noise.spelt, at, fonts::Face::Display, size, COLOURS[usize::from(noise.loudness > LOUD)]);
        Some(Ink::Words(Words { turn, edge: Some(Stroke::new(1.2 + size * 0.07, BLACK)), ..words }))
    })
}

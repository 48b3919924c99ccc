//! A small plan of one shot from above: the set, the people and their moves, and the camera with what it takes in.

use footlights_camera::Shot;
use footlights_library::Colour;
use footlights_mesh::Lens;
use footlights_world::{PersonId, Point, Posture, Time, Tracks, to_stage};
use glam::Vec2;

use super::geometry::way_out;
use super::ink::{Page, Stroke};
use super::storyboard::{CAMERA, STORYBOARD_ASPECT, way};
use crate::drawing::{BLACK, Canvas, DIM, Pen, RULE, Rect, TINT};
use crate::fonts::Fonts;
use crate::plan::acting_area;
use crate::plan::symbols::Source;

const FIELD: Colour = Colour::hex(0xdcebfb);
/// Of a floor that is wider than this many metres, only the part round the shot is shown.
const WIDEST: f32 = 16.0;

pub(super) fn overhead(
    page: &mut Page,
    paper: Rect,
    shot: &Shot,
    time: Time,
    walks: &[PersonId],
    tracks: &Tracks,
    fonts: &Fonts,
) {
    let (scene, lens) = (tracks.scene(), shot.lens(time));
    let on_floor = |point| to_stage(point).truncate();
    let floor = acting_area(&scene.set);
    let stage =
        if floor.size().x <= WIDEST { floor } else { Rect::around(on_floor(lens.focus), Vec2::splat(WIDEST / 2.0)) };
    let eyes = [shot.start, time, shot.end].map(|time| on_floor(shot.lens(time).eye));
    let shown = Rect::bounding(stage.corners().into_iter().chain(eyes));
    let scale = ((paper.size() - 16.0) / shown.size()).min_element();
    let on_paper = |point: Point| paper.centre() + (point - shown.centre()) * Vec2::new(scale, -scale);
    let clipped = |point: Point| paper.nearest(on_paper(point));

    let Lens { eye, focus, field, .. } = lens;
    let (camera, ahead) =
        (on_paper(on_floor(eye)), (on_paper(on_floor(focus)) - on_paper(on_floor(eye))).normalize_or(Vec2::NEG_Y));
    let half = ((field / 2.0).tan() * STORYBOARD_ASPECT).atan();
    let fan = (-30..=30)
        .map(|step| way_out(&paper.corners(), camera, Vec2::from_angle(half * step as f32 / 30.0).rotate(ahead)));
    page.fill(fan.chain([camera]).collect::<Vec<_>>(), FIELD);

    let mut canvas = Canvas::new(fonts, page.size);
    canvas.polygon(floor.corners().map(clipped), None, Some(Pen::new(0.7, DIM)));
    for thing in
        scene.set.things.iter().filter(|thing| thing.grip.is_none() && (thing.solid || thing.doorway.is_some()))
    {
        if paper.contains(on_paper(thing.footprint().centre)) {
            canvas.polygon(thing.footprint().corners().map(clipped), Some(TINT), Some(Pen::new(0.3, RULE)));
        }
    }
    for &who in walks {
        let path = way(who, shot.start, shot.end, tracks).into_iter().map(|spot| on_paper(spot.truncate()));
        canvas.arrow(&path.filter(|&point| paper.contains(point)).collect::<Vec<_>>(), Source::Script);
    }
    for (who, person) in scene.company.iter().enumerate().map(|(who, person)| (PersonId(who), person)) {
        let Some(stance) = tracks.stance(who, time).filter(|it| paper.grown(-4.0).contains(on_paper(it.point())))
        else {
            continue;
        };
        match person.group {
            Some(_) => canvas.circle(on_paper(stance.point()), (scale * 0.17).max(0.5), Some(DIM), None),
            None => {
                let initials: String =
                    person.name.split_whitespace().filter_map(|word| word.chars().next()).take(2).collect();
                let pose = (stance.facing, Posture::Standing);
                canvas.person(&initials, on_paper(stance.point()), 4.8, pose, shot.subjects.contains(&who));
            }
        }
    }
    canvas.polygon(paper.corners(), None, Some(Pen::new(0.4, BLACK)));
    page.paste(canvas.drawing);

    let travel = eyes.map(on_paper);
    if travel[0].distance(travel[2]) > 2.0 {
        page.line(travel, Stroke { dashes: &[2.0, 1.2], ..Stroke::new(1.0, CAMERA) });
    }
    let body =
        [(2.0, -2.6), (2.0, 2.6), (-1.0, 1.0), (-1.0, 2.6), (-7.0, 2.6), (-7.0, -2.6), (-1.0, -2.6), (-1.0, -1.0)];
    page.fill(body.map(|point| camera + ahead.rotate(point.into())), CAMERA);
}

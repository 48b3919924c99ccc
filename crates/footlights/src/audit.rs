//! Checks the shots against what the renderer really sees in them, and not against the camera's own stand-ins.

use std::f32::consts::PI;
use std::sync::Arc;

use footlights_camera::continuity::{MOVE, NEUTRAL, is_jolt, off_the_line};
use footlights_camera::{Shot, on_stage};
use footlights_export::report::{Audit, Blemish};
use footlights_mesh::{Lens, Mesh, Pattern, Scene};
use footlights_render::{Sighting, census};
use footlights_world::{PersonId, PlayedScene, Time, Tracks, to_picture};
use glam::{Affine3A, Vec3};

use crate::crew::Shoot;
use crate::{Production, Size};

const SIZE: (usize, usize) = (512, 288);
/// The shares of a shot at which it is looked at.
const GLANCES: [f32; 3] = [0.25, 0.5, 0.75];
const VISIBLE: f32 = 0.9;
/// A face that takes up less than this share of the disc of its head is turned away. A profile has about twice that.
const AVERTED: f32 = 0.15;
/// Whatever is nearer to the lens than this many metres is as good as round it.
const TOUCHING: f32 = 0.15;

impl Production {
    pub(crate) fn audit(&self) -> Audit {
        let mut audit = Audit::default();
        for (opens, scene) in self.running_order() {
            let viewer =
                Viewer { scene, tracks: Tracks::new(scene), shoot: Shoot::new(scene, self.library(), Size::default()) };
            let shots = viewer.shoot.shots();
            for (at, shot) in shots.iter().enumerate().filter(|(_, shot)| shot.picture.is_none()) {
                let face = viewer.face(shot);
                let blemishes = [
                    face.flatten(),
                    GLANCES.iter().any(|&share| viewer.is_inside(moment(shot, share))).then_some(Blemish::Inside),
                    shots[..at].last().is_some_and(|before| viewer.jumps(before, shot)).then_some(Blemish::JumpCut),
                    viewer.crosses_the_line(&shots[..at], shot).then_some(Blemish::CrossesTheLine),
                ];
                audit.add(opens + shot.start, scene.number, face.is_some(), blemishes.into_iter().flatten());
            }
        }
        audit
    }
}

struct Viewer<'a> {
    scene: &'a PlayedScene,
    tracks: Tracks<'a>,
    shoot: Shoot<'a>,
}

fn moment(shot: &Shot, share: f32) -> Time {
    shot.start + (shot.end - shot.start).scaled(share)
}

impl Viewer<'_> {
    /// What is wrong with the face of a shot's chief subject at any glance, or `None` if there is no such person in sight.
    fn face(&self, shot: &Shot) -> Option<Option<Blemish>> {
        let who = *shot.subjects.first().filter(|_| shot.things.is_empty() && shot.situation != "crowd")?;
        let times =
            GLANCES.map(|share| moment(shot, share)).into_iter().filter(|&time| self.tracks.on_stage(who, time));
        times.filter(|_| self.scene.company[who.0].body.beast.is_none()).map(|time| self.face_at(who, time)).max()
    }

    /// The face is counted in the picture, and again alone in one that reaches twice as far each way.
    fn face_at(&self, who: PersonId, time: Time) -> Option<Blemish> {
        let (person, (scene, lens)) = (&self.scene.company[who.0], self.shoot.view_at(time));
        let models = scene.models.iter().filter(|model| model.name == person.name).cloned().collect();
        let alone = Scene { set: Arc::new(Mesh::default()), models, lighting: scene.lighting.clone() };
        let tangent = (lens.field / 2.0).tan();
        let wider = Lens { field: (tangent * 2.0).atan() * 2.0, ..lens };
        let whole = samples_of_face(&person.name, &alone, &census(&alone, &wider, (SIZE.0 * 2, SIZE.1 * 2)));
        let seen = samples_of_face(&person.name, &scene, &census(&scene, &lens, SIZE));
        let distance = lens.eye.distance(to_picture(self.tracks.head(who, time)?));
        let disc = PI * (person.body.head_radius() / distance / tangent * SIZE.1 as f32).powi(2);
        match whole {
            0.0 if lens
                .project(to_picture(self.tracks.head(who, time)?), 2.0)
                .is_none_or(|at| at.abs().max_element() > 1.0) =>
            {
                Some(Blemish::FaceHidden)
            }
            _ if whole < disc * AVERTED => Some(Blemish::FaceAverted),
            _ => (seen < whole * VISIBLE).then_some(Blemish::FaceHidden),
        }
    }

    /// Whether something touches the lens, or the camera has only the backs of surfaces all round it.
    fn is_inside(&self, time: Time) -> bool {
        let (scene, lens) = self.shoot.view_at(time);
        let meshes = || {
            scene.models.iter().map(|model| (&*model.mesh, model.placement)).chain([(&*scene.set, Affine3A::IDENTITY)])
        };
        let meets_a_back = |way: Vec3| {
            let hits = meshes().filter_map(|(mesh, placement)| {
                let inverse = placement.inverse();
                first_hit(mesh, inverse.transform_point3(lens.eye), inverse.transform_vector3(way))
            });
            hits.min_by(|one, other| one.0.total_cmp(&other.0)).is_some_and(|(_, is_back)| is_back)
        };
        census(&scene, &lens, (SIZE.0 / 2, 160)).iter().any(|sighting| sighting.nearest < TOUCHING)
            || [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(meets_a_back)
    }

    /// Whether the chief subject of either shot is seen on both sides of a cut, and looks nearly the same.
    fn jumps(&self, before: &Shot, after: &Shot) -> bool {
        let (one, other) = (before.lens(before.end), after.lens(after.start));
        let is_uncut = one.eye.distance(other.eye) < 0.01 && one.focus.distance(other.focus) < 0.01;
        let is_seen = |who: PersonId, shot: &Shot| {
            let (scene, lens) = self.shoot.view_of(shot, after.start, Size::default());
            samples_of_face(&self.scene.company[who.0].name, &scene, &census(&scene, &lens, SIZE)) > 0.0
        };
        let is_marked = self.scene.transitions.iter().any(|it| it.at.on_grid() == after.start);
        let mut chiefs = [before, after].into_iter().filter_map(|shot| shot.subjects.first().copied());
        !is_uncut
            && !is_marked
            && before.picture.is_none()
            && chiefs.any(|who| {
                self.tracks.head(who, after.start).is_some_and(|head| is_jolt(&one, &other, head, 1.0))
                    && is_seen(who, before)
                    && is_seen(who, after)
            })
    }

    /// Whether two people are seen from the other side than when last they were, with no move or neutral shot between.
    fn crosses_the_line(&self, earlier: &[Shot], shot: &Shot) -> bool {
        let Some(pair) = shot.axis else { return false };
        let is_of_them = |it: &&Shot| it.axis.is_some_and(|axis| pair.iter().all(|who| axis.contains(who)));
        let side = |shot: &Shot, time| {
            let [one, other] = pair.map(|who| self.tracks.stance(who, time).map(|stance| stance.point()));
            Some((off_the_line([one?, other?], on_stage(shot.lens(time).eye).truncate()), [one?, other?]))
        };
        let sides = earlier.iter().rfind(is_of_them).and_then(|last| side(last, last.end)).zip(side(shot, shot.start));
        sides.is_some_and(|((then, were), (now, are))| {
            then * now < 0.0
                && then.abs().min(now.abs()) > NEUTRAL
                && (0..2).all(|it| were[it].distance(are[it]) < MOVE)
        })
    }
}

fn samples_of_face(name: &str, scene: &Scene, sightings: &[Sighting]) -> f32 {
    let is_face = |it: &&Sighting| {
        let model = it.model.map(|model| &scene.models[model]).filter(|model| model.name == name);
        model.is_some_and(|model| model.mesh.materials[it.material].pattern == Pattern::Drawing)
    };
    sightings.iter().filter(is_face).map(|it| it.samples as f32).sum()
}

/// How far along a ray the first triangle is, and whether it is met from behind.
fn first_hit(mesh: &Mesh, from: Vec3, way: Vec3) -> Option<(f32, bool)> {
    let hits = mesh.triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.corners.map(|corner| mesh.vertices[corner as usize].position - from);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(way));
        let normal = (b - a).cross(c - a);
        let is_met = sides.iter().all(|&it| it > 0.0) || sides.iter().all(|&it| it < 0.0);
        let is_back = normal.dot(way) > 0.0 && !mesh.materials[usize::from(triangle.material.0)].two_sided;
        is_met.then(|| (normal.dot(a) / normal.dot(way), is_back)).filter(|hit| hit.0 > 0.0)
    });
    hits.min_by(|one, other| one.0.total_cmp(&other.0))
}

//! Checks the shots against what the renderer really sees in them, and not against the camera's own stand-ins.

use std::f32::consts::PI;
use std::sync::Arc;

use footlights_camera::Shot;
use footlights_camera::continuity::{MOVE, NEUTRAL, is_jolt, off_the_line};
use footlights_export::report::{Audit, Blemish};
use footlights_mesh::{Lens, Mesh, Pattern, Scene};
use footlights_render::{Sighting, census, is_enclosed};
use footlights_world::{PersonId, PlayedScene, Time, Tracks, to_picture, to_stage};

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
        let (mut audit, size) = (Audit::default(), Size::new(SIZE.0 as u32, SIZE.1 as u32).unwrap_or_default());
        for (opens, scene) in self.running_order() {
            let viewer =
                Viewer { scene, tracks: Tracks::new(scene), shoot: Shoot::new(scene, self.library(), size), size };
            let shots = viewer.shoot.shots();
            for (at, shot) in shots.iter().enumerate().filter(|(_, shot)| shot.picture.is_none()) {
                let glances =
                    GLANCES.map(|share| viewer.glance(shot, shot.start + (shot.end - shot.start).scaled(share)));
                let face = glances.iter().filter_map(|glance| viewer.face(shot, glance)).max();
                let blemishes = [
                    face.flatten(),
                    glances.iter().any(Glance::is_inside).then_some(Blemish::Inside),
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
    size: Size,
}

/// One frame of a shot, with all that is seen in it.
struct Glance {
    time: Time,
    scene: Scene,
    lens: Lens,
    sightings: Vec<Sighting>,
}

impl Glance {
    /// Whether something touches the lens, or the camera has only the backs of surfaces all round it.
    fn is_inside(&self) -> bool {
        self.sightings.iter().any(|sighting| sighting.nearest < TOUCHING) || is_enclosed(&self.scene, self.lens.eye)
    }
}

impl Viewer<'_> {
    fn glance(&self, shot: &Shot, time: Time) -> Glance {
        let (scene, lens) = self.shoot.view_of(shot, time, self.size);
        Glance { time, sightings: census(&scene, &lens, SIZE), scene, lens }
    }

    /// What is wrong with the face of a shot's chief subject, or `None` if there is no such person on stage.
    fn face(&self, shot: &Shot, glance: &Glance) -> Option<Option<Blemish>> {
        let who = *shot.subjects.first().filter(|_| shot.things.is_empty() && shot.situation != "crowd")?;
        let is_there = self.tracks.on_stage(who, glance.time) && self.scene.company[who.0].body.beast.is_none();
        is_there.then(|| self.face_of(who, glance))
    }

    /// The face is counted in the picture, and again alone in one that reaches twice as far each way.
    fn face_of(&self, who: PersonId, &Glance { time, ref scene, lens, ref sightings }: &Glance) -> Option<Blemish> {
        let person = &self.scene.company[who.0];
        let models = scene.models.iter().filter(|model| model.name == person.name).cloned().collect();
        let alone = Scene { set: Arc::new(Mesh::default()), models, lighting: scene.lighting.clone() };
        let tangent = (lens.field / 2.0).tan();
        let wider = Lens { field: (tangent * 2.0).atan() * 2.0, ..lens };
        let whole = samples_of_face(&person.name, &alone, &census(&alone, &wider, (SIZE.0 * 2, SIZE.1 * 2)));
        let seen = samples_of_face(&person.name, scene, sightings);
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

    /// Whether the chief subject of either shot is seen on both sides of a cut, and looks nearly the same.
    fn jumps(&self, before: &Shot, after: &Shot) -> bool {
        let (one, other) = (before.lens(before.end), after.lens(after.start));
        let is_uncut = one.eye.distance(other.eye) < 0.01 && one.focus.distance(other.focus) < 0.01;
        let is_seen = |who: PersonId, shot: &Shot| {
            let Glance { scene, sightings, .. } = self.glance(shot, after.start);
            samples_of_face(&self.scene.company[who.0].name, &scene, &sightings) > 0.0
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
            Some((off_the_line([one?, other?], to_stage(shot.lens(time).eye).truncate()), [one?, other?]))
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

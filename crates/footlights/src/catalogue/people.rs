//! Draws feelings, costumes and animals, each on a plain floor.

use std::sync::Arc;

use footlights_casting::{mannequin, specimen};
use footlights_mesh::{Finish, Image, Lens, Lighting, Material, Mesh, Scene};
use footlights_motion::Player;
use footlights_world::{Dice, Effect, Facing, Felt, Person, PersonId, PlayedScene, Posture, Stance, Step, Time};
use glam::Vec3;

use super::Strip;
use crate::crew::Easel;
use crate::{Error, Library, Play, Production, ProductionOptions, SetFile, Size};

/// A scene to put each subject in, whose one step is a walk.
const FITTING: &[u8] = b"The character is Ann. Ann walks downstage left.";
/// Whoever shows the feelings. Nothing hangs over his brows.
const SITTER: &str = "a clean-shaven man of thirty with short dark hair, tanned, with large eyes, in a teal jumper";
const SUBJECT: PersonId = PersonId(0);
/// By then a feeling has come on, and a walk is in its stride.
const MOMENT: Time = Time::millis(1200);
const FIELD: f32 = 0.33;

const THREE_QUARTERS: Facing = Facing(28.0);
const SIDE_ON: Facing = Facing(70.0);
const ON_THE_FLOOR: Posture = Posture::Sitting { on: None, height: 0.0 };
const LYING: Posture = Posture::Lying { on: None, height: 0.0 };

/// A face at full strength; or by degrees, in profile and with the whole body.
pub(super) fn feeling(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let mut studio = Studio::new(library, size)?;
    let sitter = specimen(SITTER, library.entries(), Dice::new(0));
    let face = |strength, facing| Sitting { feeling: Some((name, strength)), is_close: true, facing, ..Sitting::PLAIN };
    let sittings = [
        (face(1.0, Facing::FRONT), name),
        (face(0.67, Facing::FRONT), "two thirds"),
        (face(0.33, Facing::FRONT), "a third"),
        (face(1.0, SIDE_ON), "from the side"),
        (Sitting { is_close: false, ..face(1.0, THREE_QUARTERS) }, "in the body"),
    ];
    Ok(studio.strip(&sitter, &sittings, is_full))
}

pub(super) fn costume(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let Some(wearer) = mannequin(name, library.entries(), Dice::new(0)) else { return Ok(Strip::new()) };
    Ok(Studio::new(library, size)?.strip(&wearer, &postures(name), is_full))
}

pub(super) fn animal(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let mut words = library.entries().animal[name].breeds.iter().take(1).flat_map(|breed| breed.words.iter());
    let Some(word) = words.next() else { return Ok(Strip::new()) };
    let animal = specimen(word, library.entries(), Dice::new(0).about(name));
    Ok(Studio::new(library, size)?.strip(&animal, &postures(name), is_full))
}

fn postures(name: &str) -> [(Sitting<'_>, &str); 5] {
    [
        (Sitting::PLAIN, name),
        (Sitting { goes: true, facing: SIDE_ON, ..Sitting::PLAIN }, "going"),
        (Sitting { posture: ON_THE_FLOOR, ..Sitting::PLAIN }, "sitting"),
        (Sitting { posture: LYING, facing: SIDE_ON, ..Sitting::PLAIN }, "lying"),
        (Sitting { facing: Facing(200.0), ..Sitting::PLAIN }, "from behind"),
    ]
}

/// How a subject is shown in one picture.
#[derive(Clone, Copy)]
struct Sitting<'a> {
    facing: Facing,
    posture: Posture,
    goes: bool,
    /// With its strength.
    feeling: Option<(&'a str, f32)>,
    /// Only the head is in frame.
    is_close: bool,
}

impl Sitting<'_> {
    const PLAIN: Self =
        Self { facing: THREE_QUARTERS, posture: Posture::Standing, goes: false, feeling: None, is_close: false };
}

struct Studio<'a> {
    library: &'a Library,
    fitting: PlayedScene,
    floor: Arc<Mesh>,
    easel: Easel,
    size: Size,
}

impl<'a> Studio<'a> {
    fn new(library: &'a Library, size: Size) -> Result<Self, Error> {
        let options =
            ProductionOptions { set_file: SetFile::parse("[stage]\nplace = 'bare-stage'")?, ..Default::default() };
        let fitting = Production::new(Play::read_with(FITTING, library)?, options)?.scene(0).clone();
        let mut floor = Mesh::default();
        let boards = Material { casts_shadow: false, ..Material::new(Vec3::new(0.86, 0.8, 0.72), Finish::Scenery) };
        let boards = floor.add_material(boards);
        floor.block(Vec3::NEG_Y * 0.1, Vec3::new(40.0, 0.1, 40.0), [boards; 3]);
        Ok(Self { library, fitting, floor: Arc::new(floor), easel: Easel::new(size), size })
    }

    /// All the sittings, or only the first.
    fn strip(&mut self, subject: &Person, sittings: &[(Sitting, &str)], is_full: bool) -> Strip {
        let shown = sittings.iter().take(if is_full { sittings.len() } else { 1 });
        shown.map(|&(sitting, label)| (self.picture(subject, sitting), label.to_owned())).collect()
    }

    fn picture(&mut self, subject: &Person, sitting: Sitting) -> Image {
        let scene = self.scene(subject, sitting);
        let player = Player::new(&scene, self.library.entries());
        let models: Vec<_> = player.scene_at(MOMENT).models.into_iter().take(1).collect();
        let points = models.iter().flat_map(|model| &model.mesh.vertices).map(|vertex| vertex.position);
        let (least, most) = points.fold((Vec3::MAX, Vec3::MIN), |(least, most), at| (least.min(at), most.max(at)));

        let head = player.pose_at(SUBJECT, MOMENT).filter(|_| sitting.is_close).map(|pose| pose.joints.head.position);
        let radius = subject.body.head_radius();
        let (focus, extent) = match head {
            Some(head) => (head + Vec3::Y * 0.65 * radius, Vec3::splat(2.5 * radius)),
            None => (least.midpoint(most), most - least),
        };
        let half = 0.56 * extent.y.max(extent.x / self.size.aspect());
        let distance = half / (FIELD / 2.0).tan() + extent.z / 2.0;
        let lens = Lens { eye: focus + Vec3::new(0.0, 0.1, 1.0) * distance, focus, field: FIELD, roll: 0.0 };
        let lighting = Lighting { pool: (Vec3::Y, 4.0), ..Lighting::default() };
        self.easel.draw(&(Scene { set: self.floor.clone(), models, lighting }, lens));
        self.easel.image.clone()
    }

    fn scene(&self, subject: &Person, sitting: Sitting) -> PlayedScene {
        let Sitting { facing, posture, .. } = sitting;
        let (start, end) = (Time::ZERO, MOMENT + MOMENT);
        let way = (facing.direction() * subject.body.pace() * end.seconds() * 0.8).extend(0.0);
        let walk = self.fitting.steps.iter().find(|step| matches!(step.effect, Effect::Walk { .. }));
        let effect = Effect::Walk { path: vec![Vec3::ZERO, way], facing, leaves: false, facings: Vec::new() };
        let walk = walk.filter(|_| sitting.goes).map(|step| Step { start, end, effect, target: None, ..step.clone() });
        let felt =
            |(name, strength): (&str, f32)| Felt { who: SUBJECT, feeling: name.to_owned(), strength, start, end };

        let mut scene = PlayedScene {
            company: vec![subject.clone()],
            steps: walk.into_iter().collect(),
            gazes: Vec::new(),
            feelings: sitting.feeling.map(felt).into_iter().collect(),
            ..self.fitting.clone()
        };
        scene.opening.people = vec![Some(Stance { at: Vec3::ZERO, facing, posture })];
        scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_picture_of_a_strip_differs_from_the_rest() {
        let (library, size) = (Library::default(), Size::new(48, 56).unwrap());
        let strips = [
            feeling(&library, "pain", true, size),
            costume(&library, "nun", true, size),
            animal(&library, "cat", true, size),
        ];
        for strip in strips.map(Result::unwrap) {
            assert_eq!(strip.len(), 5);
            for (index, (picture, label)) in strip.iter().enumerate() {
                assert!(strip[..index].iter().all(|(earlier, _)| earlier != picture), "{label}");
            }
        }
    }
}

//! Shows one person alone, on a plain floor.

use std::sync::Arc;

use footlights_library as library;
use footlights_mesh::{Finish, Lens, Lighting, Material, Mesh, Scene};
use footlights_motion::Player;
use footlights_world::{Effect, Facing, Felt, Person, PersonId, PlayedScene, Posture, Stance, Step, Time};
use glam::Vec3;

use crate::{Error, Library, Play, Production, ProductionOptions, SetFile};

/// A scene to put each subject in, whose one step is a walk.
const FITTING: &[u8] = b"The character is Ann. Ann walks downstage left.";
/// By then a feeling has come on, and a walk is in its stride.
const MOMENT: Time = Time::millis(1200);
const FIELD: f32 = 0.33;
pub(crate) const THREE_QUARTERS: Facing = Facing(28.0);

/// How a subject is shown in one picture.
#[derive(Clone, Copy)]
pub struct Sitting<'a> {
    /// The lens is in the house.
    pub facing: Facing,
    /// On the floor itself.
    pub posture: Posture,
    /// They are walking.
    pub goes: bool,
    /// With its strength.
    pub feeling: Option<(&'a str, f32)>,
    /// Only the head is in frame.
    pub is_close: bool,
}

impl Sitting<'_> {
    /// Standing at ease.
    pub const PLAIN: Self =
        Self { facing: THREE_QUARTERS, posture: Posture::Standing, goes: false, feeling: None, is_close: false };
}

/// It serves for any number of sittings.
pub struct FittingRoom {
    fitting: PlayedScene,
    floor: Arc<Mesh>,
}

impl FittingRoom {
    /// The subject's place in the company.
    pub const SUBJECT: PersonId = PersonId(0);

    pub(crate) fn new(library: &Library) -> Result<Self, Error> {
        let options =
            ProductionOptions { set_file: SetFile::parse("[stage]\nplace = 'bare-stage'")?, ..Default::default() };
        let fitting = Production::new(Play::read_with(FITTING, library)?, options)?.scene(0).clone();
        let mut floor = Mesh::default();
        let boards = Material { casts_shadow: false, ..Material::new(Vec3::new(0.86, 0.8, 0.72), Finish::Scenery) };
        let boards = floor.add_material(boards);
        floor.block(Vec3::NEG_Y * 0.1, Vec3::new(40.0, 0.1, 40.0), [boards; 3]);
        Ok(Self { fitting, floor: Arc::new(floor) })
    }

    /// What there is to draw, and a lens that it fills.
    pub fn view(&self, subject: &Person, sitting: Sitting, library: &library::Library, aspect: f32) -> (Scene, Lens) {
        let scene = self.scene(subject, sitting);
        let player = Player::new(&scene, library);
        let picture = self.picture(&player, MOMENT);
        let points = picture.models.iter().flat_map(|model| &model.mesh.vertices).map(|vertex| vertex.position);
        let (least, most) = points.fold((Vec3::MAX, Vec3::MIN), |(least, most), at| (least.min(at), most.max(at)));

        let pose = player.pose_at(Self::SUBJECT, MOMENT).filter(|_| sitting.is_close);
        let radius = subject.body.head_radius();
        let lens = match pose {
            Some(pose) => {
                Self::lens(pose.joints.head.position + Vec3::Y * 0.65 * radius, Vec3::splat(2.5 * radius), aspect)
            }
            None => Self::lens(least.midpoint(most), most - least, aspect),
        };
        (picture, lens)
    }

    /// One that takes in a box of some `extent` about `focus`.
    pub fn lens(focus: Vec3, extent: Vec3, aspect: f32) -> Lens {
        let half = 0.56 * extent.y.max(extent.x / aspect);
        let distance = half / (FIELD / 2.0).tan() + extent.z / 2.0;
        Lens { eye: focus + Vec3::new(0.0, 0.1, 1.0) * distance, focus, field: FIELD, roll: 0.0 }
    }

    /// The subject and the floor, at a moment of a scene that was made here.
    pub fn picture(&self, player: &Player, time: Time) -> Scene {
        let models = player.scene_at(time).models.into_iter().take(1).collect();
        Scene { set: self.floor.clone(), models, lighting: Lighting { pool: (Vec3::Y, 4.0), ..Lighting::default() } }
    }

    pub(crate) fn walk(&self) -> Option<&Step> {
        self.fitting.steps.iter().find(|step| matches!(step.effect, Effect::Walk { .. }))
    }

    pub(crate) fn scene(&self, subject: &Person, sitting: Sitting) -> PlayedScene {
        let Sitting { facing, posture, .. } = sitting;
        let (start, end) = (Time::ZERO, MOMENT + MOMENT);
        let way = (facing.direction() * subject.body.pace() * end.seconds() * 0.8).extend(0.0);
        let effect = Effect::Walk { path: vec![Vec3::ZERO, way], facing, leaves: false, facings: Vec::new() };
        let walk = self.walk().filter(|_| sitting.goes);
        let walk = walk.map(|step| Step { start, end, effect, target: None, ..step.clone() });
        let felt =
            |(name, strength): (&str, f32)| Felt { who: Self::SUBJECT, feeling: name.to_owned(), strength, start, end };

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

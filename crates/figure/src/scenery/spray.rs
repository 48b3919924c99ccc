//! Flames, smoke and falling water at any moment.

use footlights_library::thing::Spray;
use footlights_mesh::Mesh;
use footlights_world::{Dice, Time, to_picture};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::palette::Palette;
use super::{joinery, without_shadows};

/// How many different copies there are to choose from, where the parts have a choice of paints.
const SHAPES: u64 = 4;
/// The turn from each copy's way outwards to the next one's, which spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// What is smaller than this is not drawn.
const LEAST_SCALE: f32 = 0.02;

/// Some sprays, ready to be shown.
#[derive(Debug, Clone, Default)]
pub struct Sprays(Vec<(Spray, Vec<Mesh>, Dice)>);

impl Sprays {
    pub fn new(sprays: &[Spray], main: Vec3, palette: &Palette, dice: Dice) -> Self {
        let prepare = |(index, spray): (usize, &Spray)| {
            let dice = dice.number(index as u64);
            let shape = |number| without_shadows(joinery::build(&spray.parts, main, palette, dice.number(number)));
            (spray.clone(), (0..SHAPES).map(shape).collect(), dice)
        };
        Self(sprays.iter().enumerate().map(prepare).collect())
    }

    /// Those of a thing that is so many times as wide, as deep and as tall as usual.
    pub fn scaled(mut self, by: Vec3) -> Self {
        for (spray, ..) in &mut self.0 {
            for measure in [&mut spray.at, &mut spray.spread, &mut spray.throw, &mut spray.drift] {
                *measure *= by;
            }
            spray.fan *= by.x;
            spray.sizes.iter_mut().for_each(|size| *size *= by.z);
        }
        self
    }

    /// All their copies at a time as one mesh, if there are any.
    pub fn at(&self, time: Time, strength: f32) -> Option<Mesh> {
        let mut mesh = Mesh::default();
        for (shape, placement) in self.copies(time, strength).flatten() {
            if mesh.materials.len() + shape.materials.len() <= usize::from(u16::MAX) {
                mesh.append(shape, placement);
            }
        }
        (!mesh.triangles.is_empty()).then_some(mesh)
    }

    /// Each copy, or `None` if it is too small to see. With less `strength` than 1 they are smaller and go less far.
    pub fn copies(&self, time: Time, strength: f32) -> impl Iterator<Item = Option<(&Mesh, Affine3A)>> {
        self.0.iter().flat_map(move |(spray, shapes, dice)| {
            (0..spray.count).map(move |index| {
                let lives = time.seconds() / spray.seconds.max(0.05) + f32::from(index) / f32::from(spray.count);
                let (age, mut dice) =
                    (lives - lives.floor(), dice.number(index.into()).number(lives.floor().to_bits().into()));
                let scale = size_at(&spray.sizes, age) * strength * dice.between(0.8, 1.2);
                let start = spray.spread * Vec3::from([(); 3].map(|()| dice.between(-1.0, 1.0)));
                let outwards = Vec2::from_angle(GOLDEN_ANGLE * f32::from(index)).extend(0.0) * spray.fan;
                let way = start + (spray.throw + outwards) * age + spray.drift * age * age;
                let shape = dice.pick(shapes).filter(|_| scale > LEAST_SCALE)?;
                let at = to_picture(spray.at + way * strength);
                Some((shape, Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, at)))
            })
        })
    }

    /// The same, for sprays that `stand` somewhere.
    pub fn placed(&self, time: Time, strength: f32, stands: Affine3A) -> Vec<Option<(&Mesh, Affine3A)>> {
        self.copies(time, strength).map(|copy| copy.map(|(shape, placement)| (shape, stands * placement))).collect()
    }
}

/// The size at a share of a life, between those that are given at even intervals through it.
fn size_at(sizes: &[f32], age: f32) -> f32 {
    let along = age * sizes.len().saturating_sub(1) as f32;
    let before = sizes.get(along as usize).copied().unwrap_or(1.0);
    sizes.get(along as usize + 1).map_or(before, |after| before + (after - before) * along.fract())
}

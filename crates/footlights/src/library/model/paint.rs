//! The colours of a model. Each triangle takes one, and those that are nearly alike become the same.

use std::collections::btree_map::{BTreeMap, Entry};
use std::rc::Rc;

use footlights_library::Colour;
use footlights_library::thing::Patch;
use glam::{Affine2, Vec2, Vec3};
use gltf::image::Source;
use gltf::{Image, Material};

use super::Fault;
use super::files::Files;
use crate::raster::{LONGEST_SIDE, Raster};

/// A texture is thinned out to this many pixels each way, which is plenty for a colour to each triangle.
const KEPT_SIDE: usize = 512;
const MOST_COLOURS: usize = 256;

pub(super) struct Facet {
    pub corners: [(Vec3, Vec3); 3],
    /// In linear light.
    pub colour: Vec3,
    pub surface: u8,
}

/// The textures that have been decoded, by the index of their image.
#[derive(Default)]
pub(super) struct Paints(BTreeMap<usize, Rc<Texture>>);

pub(super) struct Paint {
    pub surface: u8,
    pub uv_set: u32,
    factor: Vec3,
    texture: Option<(Rc<Texture>, Affine2)>,
}

/// A square of [`KEPT_SIDE`], row by row from the top.
struct Texture(Vec<[u8; 3]>);

impl Paints {
    pub fn of(&mut self, material: &Material, files: &Files) -> Result<Paint, Fault> {
        let base = material.pbr_metallic_roughness();
        let surface = material.index().map_or(0, |index| index % 254 + 1) as u8;
        let mut paint =
            Paint { surface, uv_set: 0, factor: Vec3::from_slice(&base.base_color_factor()), texture: None };
        let Some(info) = base.base_color_texture() else { return Ok(paint) };
        let image = info.texture().source();
        let texture = match self.0.entry(image.index()) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(room) => Rc::clone(room.insert(Rc::new(Texture::of(&image, files)?))),
        };
        let placing = info.texture_transform().map_or(Affine2::IDENTITY, |it| {
            Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into())
        });
        (paint.uv_set, paint.texture) = (info.tex_coord(), Some((texture, placing)));
        Ok(paint)
    }
}

impl Paint {
    /// In linear light.
    pub fn colour_at(&self, uv: Vec2) -> Vec3 {
        let Some((texture, placing)) = &self.texture else { return self.factor };
        let at = (placing.transform_point2(uv).fract_gl() * KEPT_SIDE as f32).to_array();
        let [column, row] = at.map(|at| (at as usize).min(KEPT_SIDE - 1));
        self.factor * Vec3::from(texture.0[row * KEPT_SIDE + column].map(|level| linear(f32::from(level) / 255.0)))
    }
}

impl Texture {
    fn of(image: &Image, files: &Files) -> Result<Self, Fault> {
        let texture = match image.source() {
            Source::View { view, .. } => Self::decode(files.view(&view).unwrap_or_default()),
            Source::Uri { uri, .. } => Self::decode(&files.fetch(uri)?),
        };
        texture.ok_or_else(|| {
            format!("image {} is not a PNG or a JPEG of up to {LONGEST_SIDE} pixels a side", image.index())
        })
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let raster = Raster::decode(bytes).ok()?;
        let (width, height) = raster.size();
        let sample = |index: usize| {
            let place = |kept: usize, side: usize| (2 * kept + 1) * side / (2 * KEPT_SIDE);
            let [red, green, blue, _] = raster.pixel(place(index % KEPT_SIDE, width), place(index / KEPT_SIDE, height));
            [red, green, blue]
        };
        Some(Self((0..KEPT_SIDE * KEPT_SIDE).map(sample).collect()))
    }
}

/// Groups facets by their colours, told apart as finely as keeps the groups few. Each takes the mean of its own.
pub(super) fn patches(facets: &[Facet]) -> Vec<Patch> {
    let grouped = |shades: f32| {
        let mut groups = BTreeMap::<_, Vec<&Facet>>::new();
        for facet in facets {
            let shade = facet.colour.to_array().map(|light| (encoded(light) * shades).round() as u8);
            groups.entry((facet.surface, shade)).or_default().push(facet);
        }
        groups
    };
    let fine = [24.0, 12.0, 6.0].into_iter().map(grouped).find(|groups| groups.len() <= MOST_COLOURS);
    let patch = |((surface, _), facets): (_, Vec<&Facet>)| {
        let mean = facets.iter().map(|facet| facet.colour).sum::<Vec3>() / facets.len() as f32;
        let [red, green, blue] = mean.to_array().map(|light| (encoded(light) * 255.0).round() as u8);
        let colour = Colour::hex(u32::from_be_bytes([0, red, green, blue]));
        Patch { colour, surface, corners: facets.iter().flat_map(|facet| facet.corners).collect() }
    };
    fine.unwrap_or_else(|| grouped(2.0)).into_iter().map(patch).collect()
}

/// From one channel of sRGB to the light in it.
fn linear(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

fn encoded(light: f32) -> f32 {
    let light = light.clamp(0.0, 1.0);
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

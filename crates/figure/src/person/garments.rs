//! Dresses a figure in layers, and models whatever skin they leave bare.

use std::f32::consts::{PI, TAU};

use footlights_library::Library;
use footlights_library::wardrobe::{Garment, Hat, Ornament, Paint, Print, Shell, Tube};
use footlights_mesh::{Material, MaterialId};
use footlights_world::{Body, Person};
use glam::{Vec2, Vec3, vec3};

use super::body::{Fit, Physique};
use super::detail::Detail;
use super::limbs::{Covering, Limb};
use super::skinning::{Bone, Form, Tie};
use super::{shoes, trimmings};
use crate::curve::{polyline, ramp, steps};
use crate::dye::Dye;

/// The gap between one layer and the next, in metres. Flat facets need more, to stay clear of each other.
const LAYER: [f32; 4] = [0.0065, 0.0075, 0.009, 0.011];
/// A trimming that stands off by more than this many metres, as a wing does, is seen from any distance.
const OUTSTANDING: f32 = 0.2;
/// The level of a waistband.
const WAISTBAND: f32 = 0.27;

/// A plain garment, its colour, and the test of whether another does its job.
type Need = (&'static str, Vec3, fn(&Garment) -> bool);
const NEEDS: [Need; 3] = [
    ("shirt", vec3(0.93, 0.9, 0.84), |garment| garment.bare_chest || wraps(garment, 0.7)),
    ("trousers", vec3(0.3, 0.3, 0.36), |garment| garment.legs.is_some() || wraps(garment, -0.35)),
    ("shoes", vec3(0.3, 0.2, 0.17), |garment| garment.shoes.is_some()),
];

#[derive(Debug, Clone, Copy)]
pub struct Layer<'a> {
    pub garment: &'a Garment,
    pub dye: Dye,
    pub fit: Fit,
}

/// What someone wears, from the skin outwards.
pub struct Outfit<'a> {
    pub layers: Vec<Layer<'a>>,
    detail: Detail,
}

impl<'a> Outfit<'a> {
    /// Unknown garments are left off, and anyone left without a top, a bottom or shoes is given plain ones.
    pub fn of(person: &Person, detail: Detail, library: &'a Library) -> Self {
        let find = |kind: &str, dye| Some(Layer { garment: library.garment.get(kind)?, dye, fit: Fit::default() });
        let worn = person.costume.garments.iter();
        let mut layers: Vec<_> =
            worn.filter_map(|worn| find(&worn.kind, Dye { main: worn.colour.rgb(), trim: worn.trim.rgb() })).collect();

        for (kind, main, meets) in NEEDS {
            if !layers.iter().any(|layer| meets(layer.garment)) {
                layers.splice(0..0, find(kind, Dye { main, trim: main }));
            }
        }
        layers.sort_by_key(|layer| tier(layer.garment));

        let mut fit = Fit::default();
        for layer in &mut layers {
            if let Some(shell) = &layer.garment.shell {
                fit.loose = fit.loose.max(shell.loose);
                // A full skirt keeps its folds under a coat, which must follow them.
                if fit.folds == 0.0 && !detail.is_rough() {
                    fit.folds = shell.folds;
                }
                fit.flare = fit.flare.max(shell.flare);
                fit.hoop = fit.hoop.max(shell.hoop);
            }
            if layer.garment.shell.is_some() || layer.garment.legs.is_some() {
                fit.ease += detail.pick(LAYER);
            }
            layer.fit = fit;
        }
        Self { layers, detail }
    }

    /// A body, as it is in these clothes.
    pub fn physique(&self, body: &Body) -> Physique {
        let mut physique = Physique::of(body, self.detail);
        let outermost = self.layers.last().map(|layer| layer.fit).unwrap_or_default();
        physique.skeleton.flare = outermost.flare * (1.0 + 1.5 * outermost.hoop) * physique.scale;
        physique
    }

    pub fn is_hooded(&self) -> bool {
        self.layers.iter().any(|layer| layer.garment.hood.is_some())
    }

    pub fn gloves(&self) -> Option<Material> {
        let gloves = self.layers.iter().rfind(|layer| layer.garment.ornament == Some(Ornament::Gloves))?;
        Some(Material { two_sided: false, ..gloves.dye.material(Paint::Main) })
    }

    /// Only the last hat put on is worn.
    pub fn hat(&self) -> Option<(&'a Hat, Dye)> {
        self.layers.iter().rev().find_map(|layer| Some((layer.garment.hat.as_ref()?, layer.dye)))
    }
}

/// Whether a garment goes all the way round at a level.
fn wraps(garment: &Garment, level: f32) -> bool {
    garment.shell.as_ref().is_some_and(|shell| (shell.hem..=shell.top).contains(&level) && opening(shell, level) < 0.01)
}

/// Shirts go on first, then ties, then trousers and skirts, and then the rest in the order given.
fn tier(garment: &Garment) -> u8 {
    let has_top = garment.shell.as_ref().is_some_and(|shell| shell.top > 0.5 || shell.reversed);
    match (garment.tucked, has_top) {
        (true, true) => 0,
        (true, false) => 1,
        (false, false) if garment.shell.is_some() || garment.legs.is_some() => 2,
        _ => 3,
    }
}

/// The azimuth of the edge of a shell's opening, in radians.
pub fn opening(shell: &Shell, level: f32) -> f32 {
    polyline(&shell.opening, level).clamp(0.0, 180.0).to_radians()
}

pub fn dress(form: &mut Form, physique: &Physique, outfit: &Outfit, flesh: MaterialId, library: &Library) {
    let (layers, detail) = (&outfit.layers, physique.detail);
    let is_buttoned_up = detail.is_rough() && layers.iter().any(|layer| hidden(&[*layer], 0.0, 0.86, detail));
    let is_stripped = layers.iter().any(|layer| layer.garment.bare_chest);
    let hem = if is_buttoned_up {
        0.86
    } else if is_stripped {
        WAISTBAND - 0.07
    } else {
        0.62
    };
    let neck = Shell { top: physique.levels()[0], hem, ..Shell::default() };
    model_shell(form, physique, &neck, Fit::default(), layers, Cloth { main: flesh, border: flesh, hooped: false });

    let mut cloths = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let (garment, over) = (layer.garment, &layers[index + 1..]);
        let cloth = Cloth {
            main: form.mesh.add_material(layer.dye.printed(garment.print)),
            border: form.mesh.add_material(layer.dye.material(Paint::Trim)),
            hooped: garment.print == Print::Hoops,
        };
        if let Some(shell) = &garment.shell {
            model_shell(form, physique, shell, layer.fit, over, cloth);
        }
        if garment.legs.is_some() && !over.iter().any(|layer| wraps(layer.garment, -0.2)) {
            let ease = layer.fit.ease - if wraps(garment, 0.1) { detail.pick(LAYER) } else { 0.0 };
            model_seat(form, physique, Fit { ease, ..layer.fit }, cloth.main);
        }
        let trimmings = garment.trimmings.iter().filter_map(|name| library.trimming.get(name));
        for trimming in trimmings.filter(|it| detail > Detail::Far || it.lift[1] > OUTSTANDING) {
            trimmings::sew(form, physique, trimming, layer, |azimuth, level| hidden(over, azimuth, level, detail));
        }
        cloths.push(cloth);
    }

    let skirted =
        physique.levels().iter().copied().filter(|&level| layers.iter().any(|layer| wraps(layer.garment, level)));
    let under_skirt = (-skirted.fold(0.0, f32::min) - 0.07).max(0.0);
    let footwear = layers.iter().rev().find_map(|layer| Some((layer.garment.shoes.as_ref()?, layer.dye)));
    let boot_top = footwear.map_or(1.0, |(shoes, _)| 1.0 - shoes.shaft);
    clothe_limbs(form, physique, Limb::Arm, (0.0, 1.0), layers, &cloths, flesh);
    clothe_limbs(form, physique, Limb::Leg, (under_skirt, boot_top), layers, &cloths, flesh);
    if let Some((footwear, dye)) = footwear {
        shoes::model(form, physique, footwear, dye, flesh);
    }
}

#[derive(Debug, Clone, Copy)]
struct Cloth {
    main: MaterialId,
    border: MaterialId,
    hooped: bool,
}

/// Works inwards, so that each layer is modelled only where the others leave it showing between `start` and `end`.
fn clothe_limbs(
    form: &mut Form,
    physique: &Physique,
    limb: Limb,
    (mut start, end): (f32, f32),
    layers: &[Layer],
    cloths: &[Cloth],
    flesh: MaterialId,
) {
    let cut_of = |garment: &Garment| match limb {
        Limb::Arm => garment.sleeves.clone(),
        Limb::Leg => garment.legs.clone(),
    };
    let cuts: Vec<_> =
        layers.iter().zip(cloths).filter_map(|(layer, cloth)| Some((cut_of(layer.garment)?, layer, cloth))).collect();
    let mut beyond = flesh;
    for (depth, (cut, layer, cloth)) in cuts.iter().enumerate().rev() {
        let cut = if cut.length > end { &Tube { length: end + 0.03, cuff: 0.0, ..cut.clone() } } else { cut };
        let is_plain = physique.detail.pick([false, false, cut.cuff < 0.08, true]);
        let cut = if is_plain { &Tube { cuff: 0.0, ..cut.clone() } } else { cut };
        if let Some(paint) = cut.beyond {
            beyond = form.mesh.add_material(layer.dye.material(paint));
        }
        if cut.length <= start + 0.06 {
            continue;
        }
        let cuff = form.mesh.add_material(layer.dye.material(cut.cuff_paint));
        let ease = 0.002 + 0.002 * depth as f32 + 0.22 * layer.fit.ease;
        limb.cover(form, physique, start, &Covering { cut, ease, cloth: cloth.main, cuff, hooped: cloth.hooped });
        start = cut.length - 0.05;
    }
    if start < end - physique.detail.pick([0.03, 0.03, 0.03, 0.13]) {
        limb.bare(form, physique, start, beyond);
    }
}

/// Whether a place is well inside one of the layers `over` it. From far off, nobody sees up under a hem.
fn hidden(over: &[Layer], azimuth: f32, level: f32, detail: Detail) -> bool {
    let (above_hem, below_top) = if detail.is_rough() { (0.0, -0.02) } else { (0.06, 0.04) };
    over.iter().filter_map(|layer| layer.garment.shell.as_ref()).any(|shell| {
        let from_front = ((azimuth + PI).rem_euclid(TAU) - PI).abs();
        let from_opening = if shell.reversed { PI - from_front } else { from_front };
        let gap = opening(shell, level - 0.08).max(opening(shell, level + 0.08));
        (shell.hem + above_hem..shell.top - shell.scoop - below_top).contains(&level)
            && (gap == 0.0 || from_opening > gap + 0.3)
    })
}

fn model_shell(form: &mut Form, physique: &Physique, shell: &Shell, fit: Fit, over: &[Layer], cloth: Cloth) {
    let detail = physique.detail;
    let border = shell.hem + if detail == Detail::Far && shell.border < 0.1 { 0.0 } else { shell.border };
    let corners = shell.opening.iter().map(|corner| corner[0]).filter(|_| detail > Detail::Far);
    let mut levels: Vec<_> =
        physique.levels().iter().copied().chain(corners).chain([shell.top, border, shell.hem]).collect();
    levels.retain(|level| (shell.hem..=shell.top).contains(level));
    levels.sort_by(|a, b| b.total_cmp(a));
    levels.dedup();

    let is_folded = fit.folds > 0.0 && shell.hem < -0.2;
    let columns = if is_folded { detail.pick([54, 32, 10, 6]) } else { physique.columns() };
    let places = |&level: &f32| {
        let gap = opening(shell, level);
        steps(columns).map(move |share| {
            // Columns stay upright, and those in the opening close up on its edge.
            let azimuth = (share * TAU).clamp(gap, TAU - gap) + if shell.reversed { PI } else { 0.0 };
            (azimuth, level - shell.scoop * ramp(0.6, 1.0, level) * ramp(-0.6, 1.1, azimuth.cos()))
        })
    };
    let point = |(azimuth, level)| {
        let (point, uv) = physique.surface(azimuth, level, fit);
        (point, if cloth.hooped { Vec2::new(uv.y, uv.x) } else { uv })
    };
    let rows: Vec<Vec<_>> = levels.iter().map(|level| places(level).map(point).collect()).collect();
    let first_triangle = form.mesh.triangles.len();
    let material = |band: usize| if levels[band] <= border { cloth.border } else { cloth.main };
    let added = form.mesh.loft(&rows, false, Some(physique.skeleton.joints.spine), material);

    for row in form.mesh.vertices[added.clone()].chunks_mut(columns + 1) {
        if row[0].position.distance(row[columns].position) < 1e-3 {
            let shared = (row[0].normal + row[columns].normal).normalize_or(Vec3::Z);
            (row[0].normal, row[columns].normal) = (shared, shared);
        }
    }
    let unseen: Vec<_> =
        levels.iter().flat_map(places).map(|(azimuth, level)| hidden(over, azimuth, level, detail)).collect();
    form.drop_unseen(first_triangle, added.start, &unseen);
    form.tie(added, |point| physique.tie(point, fit.ease));
}

/// The part of a pair of trousers between the waistband and the legs.
fn model_seat(form: &mut Form, physique: &Physique, fit: Fit, cloth: MaterialId) {
    let hips = physique.skeleton.joints.hips;
    let ring = |(level, drop, width, depth): (f32, f32, f32, f32)| {
        let point = |share: f32| {
            let (point, uv) = physique.surface(share * TAU, level, fit);
            (point * vec3(width, 1.0, depth) - Vec3::Y * drop * physique.scale, uv)
        };
        steps(physique.detail.pick([28, 16, 10, 6])).skip(1).map(point).collect()
    };
    let above = [WAISTBAND, 0.14, 0.0].map(|level| (level, 0.0, 1.0, 1.0));
    let below = [(0.0, 0.04, 0.93, 0.86), (0.0, 0.075, 0.75, 0.62), (0.0, 0.1, 0.4, 0.3), (0.0, 0.105, 0.0, 0.0)];
    let all: Vec<_> = above.into_iter().chain(below).collect();
    let rows: Vec<_> = all.into_iter().step_by(if physique.detail.is_rough() { 2 } else { 1 }).map(ring).collect();
    let added = form.mesh.loft(&rows, true, None, |_| cloth);
    form.tie(added, |point| {
        if point.y >= hips.y - 1e-3 {
            return physique.tie(point, fit.ease);
        }
        let share = 0.5 * ramp(0.0, 0.08, hips.y - point.y) * ramp(0.0, 0.06, point.x.abs());
        Tie::between(Bone::Hips, Bone::Thigh(usize::from(point.x < 0.0)), share)
    });
}

//! Collars, lapels, ties, belts and buttons, laid on the garment that they belong to.

use footlights_library::wardrobe::{Beads, Trimming};
use footlights_mesh::{MaterialId, Pattern};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::body::{Fit, Physique};
use super::garments::{Layer, opening};
use super::skinning::Form;
use crate::curve::{mix, spline, steps};
use crate::rig::SIDES;

/// The longest step, in degrees and in levels, over which a strip stays clear of the curve beneath it.
const STEP: Vec2 = Vec2::new(12.0, 0.035);

/// `hidden` says whether an azimuth and a level are under another garment.
pub fn sew(
    form: &mut Form,
    physique: &Physique,
    trimming: &Trimming,
    layer: &Layer,
    hidden: impl Fn(f32, f32) -> bool,
) {
    let beads = trimming.beads.as_ref().filter(|beads| !physique.detail.is_rough() || beads.size[2] > 0.03);
    let mut material = layer.dye.material(trimming.paint);
    material.pattern =
        trimming.spots.map_or(Pattern::Plain, |spots| Pattern::Dots { colour: spots.rgb(), pitch: 0.05 });
    material.ink.weight = if trimming.beads.is_some() { 0.5 } else { 0.75 };
    // Two materials by turns put a line between beads that touch.
    let materials = [material; 2].map(|material| form.mesh.add_material(material));
    for side in SIDES.into_iter().take(1 + usize::from(trimming.mirror)) {
        let seam = Seam { physique, trimming, layer, side };
        if let Some(beads) = beads {
            seam.beads(form, beads, materials, &hidden);
        }
        if trimming.rungs.len() > 1 {
            seam.strip(form, materials[0], &hidden);
        }
    }
}

struct Seam<'a> {
    physique: &'a Physique,
    trimming: &'a Trimming,
    layer: &'a Layer<'a>,
    side: f32,
}

impl Seam<'_> {
    /// The azimuth of one of the trimming's own places, in radians from the front.
    fn azimuth(&self, place: Vec2) -> f32 {
        let edge = self.layer.garment.shell.as_ref().filter(|_| self.trimming.on_edge);
        let azimuth = place.x.to_radians() + edge.map_or(0.0, |shell| opening(shell, place.y));
        self.side * azimuth.min(std::f32::consts::PI)
    }

    fn point(&self, place: Vec2, lift: f32) -> (Vec3, Vec2) {
        let lift = lift + self.physique.detail.pick([0.0, 0.002, 0.005, 0.005]);
        let fit = Fit { ease: self.layer.fit.ease + lift, ..self.layer.fit };
        self.physique.surface(self.azimuth(place), place.y, fit)
    }

    fn strip(&self, form: &mut Form, material: MaterialId, hidden: impl Fn(f32, f32) -> bool) {
        let step = STEP
            * self.physique.detail.pick([Vec2::ONE, Vec2::new(2.0, 3.0), Vec2::new(3.0, 7.0), Vec2::new(3.0, 7.0)]);
        let count = |span: Vec2| ((span.abs() / step).max_element().ceil() as usize).clamp(1, 32);
        let corners: Vec<_> = self.trimming.rungs.iter().map(|&rung| Vec4::from(rung)).collect();
        let across = corners.iter().map(|rung| count(rung.zw() - rung.xy())).max().unwrap_or(1);
        let mut rungs = vec![corners[0]];
        for pair in corners.windows(2) {
            let span = pair[1] - pair[0];
            rungs.extend(steps(count(span.xy()).max(count(span.zw()))).skip(1).map(|share| pair[0] + span * share));
        }
        let [near, far] = self.trimming.lift;
        let places = |rung: &Vec4| {
            let rung = *rung;
            steps(across).map(move |share| (mix(rung.xy(), rung.zw(), share), mix(near, far, share)))
        };
        let rows: Vec<Vec<_>> =
            rungs.iter().map(|rung| places(rung).map(|(place, lift)| self.point(place, lift)).collect()).collect();
        let unseen: Vec<_> = rungs.iter().flat_map(places).map(|(at, _)| hidden(self.azimuth(at), at.y)).collect();

        let first_triangle = form.mesh.triangles.len();
        let inside = Vec3::Y * (rows[0][0].0.y - 0.05);
        let added = form.mesh.loft(&rows, false, Some(inside), |_| material);
        form.drop_unseen(first_triangle, added.start, &unseen);
        form.tie(added, |point| self.physique.tie(point, self.layer.fit.ease + near.max(far)));
    }

    fn beads(&self, form: &mut Form, beads: &Beads, materials: [MaterialId; 2], hidden: impl Fn(f32, f32) -> bool) {
        let path: Vec<_> = beads.path.iter().map(|&place| Vec2::from(place)).collect();
        let size = Vec3::from(beads.size).max(Vec3::splat(1e-3)) * self.physique.scale;
        for (index, share) in steps(usize::from(beads.count.saturating_sub(1))).enumerate() {
            let place = spline(&path, share);
            if hidden(self.azimuth(place), place.y) {
                continue;
            }
            let (centre, _) = self.point(place, self.trimming.lift[0]);
            let added =
                form.mesh.blob(Vec3::ZERO, size, 1.0, self.physique.detail.pick([8, 4, 4, 4]), materials[index % 2]);
            let facing = Quat::from_rotation_y(self.azimuth(place));
            form.mesh.transform(added.clone(), Affine3A::from_rotation_translation(facing, centre));
            form.tie(added, |_| {
                self.physique.tie(centre.with_y(centre.y.max(self.physique.skeleton.joints.hips.y)), 0.0)
            });
        }
    }
}

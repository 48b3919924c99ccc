//! Hoods, veils and headscarves, in head radii.

use std::f32::consts::{FRAC_PI_2, TAU};

use footlights_library::wardrobe::{Hood, Paint};
use footlights_mesh::Mesh;
use glam::{Vec2, Vec3, vec2, vec3};

use super::head::Head;
use crate::curve::{mix, ramp, steps};
use crate::dye::Dye;
use crate::lobe;

/// The azimuth of its edge beside the face, in radians.
const OPENING: f32 = 1.2;
/// How far below the brow the opening is at its widest.
const ARCH: f32 = 0.55;

pub fn model(mesh: &mut Mesh, head: &Head, hood: &Hood, dye: Dye) {
    let [cloth, band] = [Paint::Main, Paint::Trim].map(|paint| mesh.add_material(dye.material(paint)));
    let (brow, radii) = (
        hood.brow.clamp(0.0, 0.95),
        vec3(head.width, 1.0, 0.95) + hood.ease + head.detail.pick([0.0, 0.01, 0.08, 0.16]),
    );
    let [over, down, round] = head.detail.pick([[6, 12, 32], [4, 5, 16], [2, 3, 8], [1, 2, 5]]);
    let gathered = |height: f32| hood.gather * ramp(head.chin + 0.75, head.chin - 0.2, height);
    let opening = |height: f32| {
        let arch = 1.0 - ((brow - height) / ARCH).clamp(0.0, 1.0);
        OPENING * (1.0 - arch * arch).sqrt() * (1.0 - gathered(height).powi(3))
    };
    let point = |height: f32, azimuth: f32| {
        let out = (1.0 - (height.max(0.0) / radii.y).powi(2)).max(0.0).sqrt() * (1.0 - 0.32 * gathered(height));
        let fold = 1.0 + 0.035 * (azimuth * 7.0).cos() * ramp(0.0, -1.2, height);
        // What hangs free falls behind the shoulders.
        let back = 0.4 * (1.0 - hood.gather) * ramp(-0.5, -1.6, height) * ramp(-1.0, 0.4, azimuth.cos());
        vec3(azimuth.sin() * out * fold * radii.x, height, azimuth.cos() * out * fold * radii.z - back)
    };
    let crown = steps(over).map(|share| mix(brow, radii.y, (share * FRAC_PI_2).cos()));
    let arch = steps(over).skip(1).map(|share| brow - ARCH * (1.0 - (share * FRAC_PI_2).cos()));
    let fall = steps(down).skip(1).map(|share| mix(brow - ARCH, -hood.length, share));
    let heights: Vec<_> = crown.chain(arch).chain(fall).collect();
    let row = |&height: &f32| {
        let gap = opening(height);
        steps(round).map(|share| (point(height, mix(gap, TAU - gap, share)), Vec2::ZERO)).collect()
    };
    mesh.loft(&heights.iter().map(row).collect::<Vec<_>>(), false, Some(Vec3::ZERO), |_| cloth);

    if hood.band > 0.0 && !head.detail.is_rough() {
        let edge =
            heights.iter().filter(|&&height| height < brow).step_by(2).map(|&height| point(height, opening(height)));
        let right = edge.clone().map(|point| point * vec3(-1.0, 1.0, 1.0)).collect::<Vec<_>>().into_iter().rev();
        let path: Vec<_> = right.chain([point(brow, 0.0)]).chain(edge).collect();
        lobe::tube(mesh, &path, |_| vec2(1.0, 0.8) * hood.band, Vec3::Z, 8, band);
    }
}

//! Makes up a hairstyle on a head, in head radii: a cap that follows the scalp, with locks, curls and buns on it.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use footlights_library::Library;
use footlights_library::wardrobe::{Bun, Hairstyle, Locks};
use footlights_mesh::{Finish, Material, MaterialId, Mesh, Pattern, Vertex};
use footlights_world::{Dice, Person};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::body::HAIR;
use super::detail::Detail;
use super::garments::Outfit;
use super::hats;
use super::head::Head;
use crate::curve::{bump, mix, polyline, ramp, spline, steps};
use crate::rig::SIDES;

/// Where a bun is worn under a hat.
const NAPE: Vec3 = vec3(180.0, -22.0, 1.04);
/// The degrees round a lock at which it has a seam, from one edge over its crest. Most are on the side that shows.
const LOCK_SEAMS: [f32; 10] = [0.0, 28.0, 60.0, 90.0, 120.0, 152.0, 180.0, 225.0, 270.0, 315.0];
/// The same for a tail, which shows all round.
const TAIL_SEAMS: [f32; 12] = [0.0, 30.0, 60.0, 90.0, 120.0, 150.0, 180.0, 210.0, 240.0, 270.0, 300.0, 330.0];
/// The same for either, when it is seen from further off.
const FEW_SEAMS: [f32; 4] = [0.0, 90.0, 180.0, 270.0];
const CREST: usize = 3;
/// The height on the head at which hair catches the light, and half the depth of that band.
const SHEEN: (f32, f32) = (0.74, 0.06);

pub fn model(mesh: &mut Mesh, head: &Head, person: &Person, outfit: &Outfit, library: &Library) {
    let wig = outfit.layers.iter().find_map(|layer| Some((layer.garment.wig.as_ref()?, layer.dye.main)));
    let (style, colour) = wig.unwrap_or((&person.hair.style, person.hair.colour.rgb()));
    let Some(style) = library.hairstyle.get(style).or_else(|| library.hairstyle.get("cropped")) else { return };
    // Under a hood, only the hairline is seen.
    let close = Hairstyle { hairline: style.hairline.clone(), depth: 0.04, ..Hairstyle::default() };
    let (style, hat) = (if outfit.is_hooded() { &close } else { style }, outfit.hat().map(|(hat, _)| hat));
    let shine = (mix(colour, vec3(1.0, 0.9, 0.8), 0.15) * 1.1).min(Vec3::ONE);
    let mut material = Material::new(colour, Finish::Hair);
    material.ink.group = HAIR;
    material.two_sided = head.detail.is_rough();
    let matt = mesh.add_material(material);
    let sheen = Material { pattern: Pattern::Sheen { colour: shine }, ..material };
    let glossy = if head.detail == Detail::Far { matt } else { mesh.add_material(sheen) };
    let strand =
        mesh.add_material(Material { colour: colour * vec3(0.7, 0.64, 0.68), casts_shadow: false, ..material });
    let mut dice = Dice::new(person.seed.into()).about("hair");
    let parting = if dice.chance(0.5) { 1.0 } else { -1.0 };
    let mut barber = Barber { mesh, head, style, dice, parting, matt, glossy, strand };

    let first = barber.mesh.vertices.len();
    barber.cap();
    barber.curls();
    style.locks.iter().for_each(|locks| barber.locks(locks));
    // Hair is shaded as one mass, or each lock would have a shadow of its own.
    for vertex in &mut barber.mesh.vertices[first..] {
        let mass = vertex.position.with_y(vertex.position.y.max(-0.15)).normalize_or(Vec3::Y);
        vertex.normal = mix(vertex.normal, mass, 0.7).normalize_or(mass);
    }
    let ribbon = person.costume.garments.first().map_or(vec3(0.8, 0.25, 0.3), |garment| garment.colour.rgb());
    style.buns.iter().for_each(|bun| barber.bun(bun, ribbon, hat.is_some_and(|hat| !hat.open)));
    if let Some(hat) = hat {
        hats::flatten(&mut mesh.vertices[first..], head, hat);
    }
}

/// An azimuth of a style, in degrees, as radians on the head, whose ears are forward of its middle.
pub fn towards_face(azimuth: f32) -> f32 {
    let azimuth = (azimuth + 180.0).rem_euclid(360.0) - 180.0;
    (azimuth - 7.0 * bump(azimuth.abs() - 88.0, 34.0) * azimuth.signum()).to_radians()
}

fn is_tail(cut: &Locks) -> bool {
    cut.size[1] > 0.8 * cut.size[0]
}

struct Barber<'a> {
    mesh: &'a mut Mesh,
    head: &'a Head,
    style: &'a Hairstyle,
    dice: Dice,
    /// -1 swaps the style's left and right.
    parting: f32,
    matt: MaterialId,
    glossy: MaterialId,
    strand: MaterialId,
}

impl Barber<'_> {
    /// Where a [`HairPoint`](footlights_library::wardrobe::HairPoint) is.
    fn place(&self, point: Vec3) -> Vec3 {
        let (azimuth, elevation) = (towards_face(point.x) * self.parting, point.y.to_radians());
        let (height, out) = if elevation > 0.0 { elevation.sin_cos() } else { (elevation, 1.0) };
        let depth = if azimuth.cos() > 0.0 { 0.92 } else { 0.95 };
        let point_on_scalp = vec3(self.head.width * azimuth.sin() * out, height, depth * azimuth.cos() * out);
        point_on_scalp * vec3(point.z, if height > 0.0 { point.z } else { 1.0 }, point.z)
    }

    /// The elevation of the hairline, in degrees, at an azimuth in degrees.
    fn hairline(&self, azimuth: f32) -> f32 {
        polyline(&self.style.hairline, ((azimuth + 180.0).rem_euclid(360.0) - 180.0).abs())
    }

    fn cap(&mut self) {
        if self.style.hairline.is_empty() {
            return;
        }
        // Rows from the crown to the hairline, each with its share of the hair's depth.
        let (detail, edge) = (self.head.detail, [(0.81, 0.94), (0.89, 0.8), (0.96, 0.5), (1.0, 0.0)]);
        let crown = steps(detail.pick([10, 4, 3, 2])).map(|share| (share * 0.72, 1.0));
        let rows = crown.chain(edge.into_iter().skip(detail.pick([0, 1, 2, 3])).step_by(detail.pick([1, 2, 2, 1])));
        let corners = self.style.hairline.iter().flat_map(|corner| [corner[0], 360.0 - corner[0]]);
        let evenly = steps(detail.pick([36, 8, 14, 8])).map(|share| share * 360.0);
        let mut azimuths: Vec<_> =
            corners.filter(|_| !detail.is_rough()).chain(evenly).filter(|&at| at < 360.0).collect();
        // A rough cap makes up for the curls that it lacks, and for its flat facets.
        let curls = if detail.is_rough() { 0.6 * self.style.curls } else { 0.0 };
        let (fullness, clearance) =
            (curls + detail.pick([0.0, 0.01, 0.04, 0.07]), detail.pick([0.004, 0.012, 0.05, 0.1]));
        azimuths.sort_by(f32::total_cmp);
        azimuths.dedup_by(|a, b| *a - *b < 0.5);
        let point = |(down, share): (f32, f32), azimuth: f32| {
            let height = mix(90.0, self.hairline(azimuth), down).to_radians().sin();
            let scalp = self.head.point(towards_face(azimuth), height);
            let roll = self.style.roll * ramp(0.1, 0.75, down) * ramp(-0.1, 0.5, height);
            let depth = (self.style.depth * mix(0.5, 1.0, ramp(-0.4, 0.5, height)) + roll + fullness) * share;
            let point = scalp + scalp.normalize() * (depth + clearance);
            (point, vec2((azimuth.to_radians() * 6.0).sin(), (point.y - SHEEN.0) / SHEEN.1))
        };
        let rows: Vec<_> = rows.map(|row| azimuths.iter().map(|&azimuth| point(row, azimuth)).collect()).collect();
        let material = if self.style.curls > 0.0 { self.matt } else { self.glossy };
        self.mesh.loft(&rows, true, Some(Vec3::ZERO), |_| material);
    }

    fn locks(&mut self, locks: &Locks) {
        let last = if locks.to.len() == locks.path.len() { &locks.to } else { &locks.path };
        for side in SIDES.into_iter().take(1 + usize::from(locks.mirror)) {
            let path_at = |share: f32| -> Vec<_> {
                let point = |(&from, &to)| mix(Vec3::from(from), Vec3::from(to), share) * vec3(side, 1.0, 1.0);
                locks.path.iter().zip(last).map(point).collect()
            };
            // Locks that lie on the cap are lost in it.
            let is_on_the_cap = |point: &Vec3| point.z < 1.3 && point.y > self.hairline(point.x) - 8.0;
            let is_lost =
                !self.style.hairline.is_empty() && [0.0, 1.0].map(path_at).iter().flatten().all(is_on_the_cap);
            if self.head.detail == Detail::Far && is_lost {
                continue;
            }
            if self.head.detail.is_rough() && locks.count > 1 && !is_tail(locks) {
                self.sheet(path_at, locks);
                continue;
            }
            for share in steps(usize::from(locks.count.saturating_sub(1))) {
                let mut path = path_at(share);
                if let Some(tip) = path.last_mut() {
                    tip.y += self.dice.between(-2.5, 2.5);
                }
                self.lock(&path, locks);
            }
        }
    }

    /// A row of locks as one sheet. `path_at` gives the path of a lock at each share of the way along the row.
    fn sheet(&mut self, path_at: impl Fn(f32) -> Vec<Vec3>, cut: &Locks) {
        let spans = path_at(0.0).into_iter().zip(path_at(1.0)).map(|(from, to)| (to.x - from.x).abs());
        let (widest, bands) = (spans.fold(0.0, f32::max), self.head.detail.pick([4, 4, 4, 3]));
        let strips = ((widest / self.head.detail.pick([30.0, 30.0, 34.0, 50.0])).ceil() as usize).clamp(1, 8);
        let lock = |share: f32| -> Vec<_> {
            let path: Vec<_> = path_at(share).into_iter().map(|point| self.place(point)).collect();
            let raised = |centre: Vec3| centre + centre.with_y(centre.y.max(0.0)).normalize_or(Vec3::Y) * cut.size[1];
            steps(bands).map(|along| raised(spline(&path, along))).collect()
        };
        let mut locks: Vec<_> = steps(strips).map(lock).collect();
        // It reaches to the far edges of the outermost locks.
        let middles = locks.clone();
        for (edge, inner) in [(0, 1), (strips, strips - 1)] {
            for (point, inner) in locks[edge].iter_mut().zip(&middles[inner]) {
                *point += (*point - *inner).normalize_or_zero() * cut.size[0] * 0.6;
            }
        }
        let with_sheen = |point: Vec3| (point, vec2(0.5, (point.y - SHEEN.0) / SHEEN.1));
        let rows: Vec<_> = locks.into_iter().map(|lock| lock.into_iter().map(with_sheen).collect()).collect();
        self.mesh.loft(&rows, false, Some(Vec3::ZERO), |_| self.glossy);
    }

    fn lock(&mut self, path: &[Vec3], cut: &Locks) {
        let path: Vec<_> = path.iter().map(|&point| self.place(point)).collect();
        let length: f32 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let (is_tail, detail) = (is_tail(cut), self.head.detail);
        let (seams, per_radius): (&[f32], _) = if is_tail { (&TAIL_SEAMS, 8.5) } else { (&LOCK_SEAMS, 4.2) };
        let bands = ((length * per_radius) as usize + 6 + if cut.wave > 0.0 { 4 } else { 0 }).min(26);
        let (seams, bands) =
            (if detail == Detail::Full { seams } else { &FEW_SEAMS }, detail.pick([bands, bands / 2, 4, 3]));
        let section = |share: f32| {
            // Bands crowd towards the tip, where the outline turns fastest.
            let along = mix(share, (share * PI / 2.0).sin(), if is_tail { 0.2 } else { 0.5 });
            let centre = spline(&path, along);
            let up = centre.with_y(centre.y.max(0.0)).normalize_or(Vec3::Y);
            let taper = (1.0 - along.powf(2.5 + 8.0 * cut.blunt)).max(0.0).powf(mix(0.9, 0.55, cut.blunt));
            let wave = cut.wave * (centre.y * 5.2).sin() * ramp(0.6, 0.0, centre.y);
            let radii = Vec2::from(cut.size) * mix(0.4, 1.0, ramp(0.0, 0.3, along)) * taper;
            (centre + up * wave, radii, up)
        };
        let ring = |share: f32| {
            let (centre, radii, up) = section(share);
            let along = (section((share + 0.01).min(1.0)).0 - section((share - 0.01).max(0.0)).0).normalize_or(Vec3::Y);
            // A round tail may point straight out from the scalp, so it is squared to its side instead.
            let square = if is_tail { Vec3::Y.cross(up) } else { up };
            let across = along.cross(square).normalize_or(along.any_orthonormal_vector());
            let point = |seam: &f32| {
                let round = Vec2::from_angle(seam.to_radians());
                let offset = round * radii * detail.plumpness(seams.len());
                // A flat lock bends round the head, or its edges would stand out as corners.
                let bend = if is_tail { 0.0 } else { 0.4 * offset.x * offset.x };
                (centre + across * offset.x + across.cross(along) * (offset.y - bend), vec2(round.x, 0.0))
            };
            seams.iter().map(point).collect()
        };
        let added = self.mesh.loft(&steps(bands).map(ring).collect::<Vec<_>>(), true, None, |_| self.glossy);
        let shift = self.dice.between(-0.4, 0.4);
        for vertex in &mut self.mesh.vertices[added.clone()] {
            vertex.uv.y = (vertex.position.y - SHEEN.0) / SHEEN.1 + shift;
        }
        if detail == Detail::Full {
            self.strand(added, seams.len());
        }
    }

    /// A tapering line along the crest of a lock, which shows the way that the hair lies.
    fn strand(&mut self, lock: Range<usize>, seams: usize) {
        let rings: Vec<_> = self.mesh.vertices[lock].chunks(seams).collect();
        let (start, end) = (self.dice.between(0.15, 0.4), self.dice.between(0.85, 1.0));
        let row = |(ring, along): (&&[Vertex], f32)| {
            let (crest, flank) = (ring[CREST], ring[CREST + 1]);
            let width = 0.024 * (PI * ((along - start) / (end - start)).clamp(0.0, 1.0)).sin();
            let edge = crest.position + crest.normal * 0.006;
            vec![(edge, Vec2::ZERO), (edge.move_towards(flank.position + crest.normal * 0.006, width), Vec2::ZERO)]
        };
        let rows: Vec<_> = rings.iter().zip(steps(rings.len() - 1)).map(row).collect();
        let strand = self.strand;
        self.mesh.loft(&rows, false, Some(Vec3::ZERO), |_| strand);
    }

    /// Spreads curls evenly over the cap, as seeds are spread on a sunflower, with a row along the hairline.
    fn curls(&mut self) {
        if self.style.curls <= 0.0 || self.head.detail.is_rough() {
            return;
        }
        let (size, out) = (self.style.curls.max(0.15), 1.0 + self.style.depth);
        let count = (4.8 * (out / size).powi(2)).min(96.0) as usize;
        for index in 0..count {
            let azimuth = index as f32 * 137.508;
            let elevation = (1.0 - 2.0 * (index as f32 + 0.5) / count as f32).asin().to_degrees();
            let above = elevation - self.hairline(azimuth);
            let on_sideburn = elevation < 20.0 && azimuth.to_radians().cos() > 0.1;
            if above > 12.0 && !on_sideburn {
                self.curl(vec3(azimuth, elevation, mix(1.0, out, ramp(-10.0, 35.0, above)) - 0.25 * size), size);
            }
        }
        for azimuth in steps(8).map(|share| mix(-72.0, 72.0, share)) {
            self.curl(vec3(azimuth, self.hairline(azimuth) + 7.0, 1.0), size.min(0.22) * 0.9);
        }
    }

    fn curl(&mut self, at: Vec3, size: f32) {
        let centre = self.place(at);
        let radius = size * self.dice.between(0.9, 1.15);
        let turn = Quat::from_rotation_arc(Vec3::Y, centre.normalize());
        let sides = if size > 0.28 { 16 } else { 13 } / self.head.detail.pick([1, 2, 2, 2]);
        // Curls on the crown each catch a crescent of light.
        let glint = |out: Vec3| vec2(out.x * 2.0, (out.y - 0.55) * 6.0 + 9.0 * ramp(0.45, 0.2, centre.y));
        let ring = |down: f32| {
            let (out, up) = (down.powf(0.85) * 1.9).sin_cos();
            let point = |share: f32| vec3(out * (share * TAU).sin(), up, out * (share * TAU).cos());
            steps(sides)
                .skip(1)
                .map(|share| turn * point(share))
                .map(|out| (centre + out * radius, glint(out)))
                .collect()
        };
        let rows: Vec<_> = steps(sides / 3).map(ring).collect();
        self.mesh.loft(&rows, true, Some(centre), |_| self.glossy);
    }

    fn bun(&mut self, bun: &Bun, ribbon: Vec3, under_hat: bool) {
        let mut material = self.mesh.materials[usize::from(self.matt.0)];
        material.ink.group = 0;
        let material = self.mesh.add_material(if bun.ribbon { Material::new(ribbon, Finish::Cloth) } else { material });
        let at = if under_hat && !bun.ribbon { NAPE } else { Vec3::from(bun.at) };
        let [across, out] = bun.size.map(|radius| radius.max(0.01));
        for side in SIDES.into_iter().take(1 + usize::from(bun.mirror)) {
            let centre = self.place(at * vec3(side, 1.0, 1.0));
            let radii = vec3(across, out, across);
            let sides = self.head.detail.pick([if bun.ribbon { 16 } else { 28 }, 10, 6, 5]);
            let first = self.mesh.blob(Vec3::ZERO, radii, 1.0, sides, material).start;
            if !bun.ribbon && self.head.detail == Detail::Full {
                self.coils(radii);
            }
            let turn = Quat::from_rotation_arc(Vec3::Y, centre.normalize_or(Vec3::Y));
            self.mesh.transform(first..self.mesh.vertices.len(), Affine3A::from_rotation_translation(turn, centre));
        }
    }

    /// Strands that wind up a bun at the origin.
    fn coils(&mut self, radii: Vec3) {
        for start in steps(6).skip(1) {
            let row = |along: f32| {
                let edge = |side: f32| {
                    let (out, up) = (mix(2.3, 0.3, along) + side * 0.03 * (PI * along).sin()).sin_cos();
                    let (sin, cos) = (start * TAU + along * 2.4).sin_cos();
                    (vec3(out * sin, up, out * cos) * (radii + 0.008), Vec2::ZERO)
                };
                SIDES.map(edge).to_vec()
            };
            self.mesh.loft(&steps(12).map(row).collect::<Vec<_>>(), false, Some(Vec3::ZERO), |_| self.strand);
        }
    }
}

//! Where on a head each point of its drawing falls.

use footlights_mesh::{Mesh, Pattern};
use glam::{Vec2, Vec3};

/// Points across each unit of the drawing.
const FINENESS: f32 = 48.0;
/// No drawing reaches further than this from its origin, so what does is the back of a head.
const REACH: f32 = 4.0;

pub struct Chart {
    corner: Vec2,
    width: usize,
    /// Positions and normals, row by row.
    points: Vec<(Vec3, Vec3)>,
    /// About how long one unit of the drawing is on the head.
    pub unit: f32,
}

impl Chart {
    pub fn of(head: &Mesh) -> Self {
        let drawn =
            head.triangles.iter().filter(|it| head.materials[usize::from(it.material.0)].pattern == Pattern::Drawing);
        let facing: Vec<_> = drawn
            .map(|triangle| triangle.corners.map(|corner| head.vertices[corner as usize]))
            .filter(|[a, b, c]| a.uv.length() < REACH && (b.uv - a.uv).perp_dot(c.uv - a.uv) > 1e-7)
            .collect();
        let corners = || facing.iter().flatten();
        let low = corners().fold(Vec2::ZERO, |low, it| low.min(it.uv));
        let high = corners().fold(Vec2::ZERO, |high, it| high.max(it.uv));
        let [width, height] = ((high - low) * FINENESS).to_array().map(|cells| cells as usize + 2);

        let mut found: Vec<Option<(Vec3, Vec3)>> = vec![None; width * height];
        for vertices in &facing {
            let [a, b, c] = vertices.map(|vertex| (vertex.uv - low) * FINENESS);
            let (from, to, area) = (a.min(b).min(c).ceil(), a.max(b).max(c), (b - a).perp_dot(c - a));
            for (x, y) in
                (from.y as usize..=to.y as usize).flat_map(|y| (from.x as usize..=to.x as usize).map(move |x| (x, y)))
            {
                let at = Vec2::new(x as f32, y as f32);
                let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(at - from) / area);
                let (position, normal) =
                    vertices.iter().zip(shares).fold((Vec3::ZERO, Vec3::ZERO), |sum, (it, share)| {
                        (sum.0 + it.position * share, sum.1 + it.normal * share)
                    });
                let cell = &mut found[y * width + x];
                if shares.iter().all(|&share| share > -1e-4) && cell.is_none_or(|(under, _)| under.z < position.z) {
                    *cell = Some((position, normal));
                }
            }
        }
        // It is measured upwards, since an eye may be turned to the side.
        let rise = |pick: fn(f32, f32) -> f32, from| corners().map(|it| it.position.y).fold(from, pick);
        let unit = (rise(f32::max, f32::MIN) - rise(f32::min, f32::MAX)).max(0.0) / (high.y - low.y).max(1e-3);
        Self { corner: low, width, points: spread(found, width), unit }
    }

    /// The position and the normal. A point that is off the head is brought to its edge.
    pub fn at(&self, uv: Vec2) -> (Vec3, Vec3) {
        let last = Vec2::new(self.width as f32, (self.points.len() / self.width) as f32) - 1.001;
        let at = ((uv - self.corner) * FINENESS).clamp(Vec2::ZERO, last);
        let (first, share) = (at.y as usize * self.width + at.x as usize, at.fract());
        let blend =
            |one: (Vec3, Vec3), other: (Vec3, Vec3), share| (one.0.lerp(other.0, share), one.1.lerp(other.1, share));
        let row = |first: usize| blend(self.points[first], self.points[first + 1], share.x);
        blend(row(first), row(first + self.width), share.y)
    }
}

/// Fills each empty cell from the nearest full one.
fn spread(mut cells: Vec<Option<(Vec3, Vec3)>>, width: usize) -> Vec<(Vec3, Vec3)> {
    let mut reached: std::collections::VecDeque<_> = (0..cells.len()).filter(|&at| cells[at].is_some()).collect();
    while let Some(at) = reached.pop_front() {
        let across = [(at % width > 0).then(|| at - 1), (at % width + 1 < width).then_some(at + 1)];
        for next in [at.checked_sub(width), Some(at + width)].into_iter().chain(across).flatten() {
            if cells.get(next) == Some(&None) {
                cells[next] = cells[at];
                reached.push_back(next);
            }
        }
    }
    cells.into_iter().map(Option::unwrap_or_default).collect()
}

//! The set without the parts that have been taken away for a shot.

use std::sync::{Arc, Mutex, PoisonError};

use footlights_mesh::{Mesh, Triangle};
use footlights_world::{Struck, to_stage};
use glam::Vec3;

/// Enough for the shots that are being drawn at once.
const KEPT: usize = 4;
/// What is no higher than this is the floor, or a rug on it.
const FLOOR: f32 = 0.03;

/// The latest sets that were struck, each with what it was made from. A renderer keeps its work while a set is the same
/// allocation.
#[derive(Default)]
pub struct Strikes(Mutex<Vec<Strike>>);

struct Strike {
    whole: Arc<Mesh>,
    struck: Vec<Struck>,
    left: Arc<Mesh>,
}

/// Whether a door or a prop whose base is at `base` goes with what is struck.
pub fn goes_with(struck: &[Struck], base: Vec3) -> bool {
    is_struck(struck, base + Vec3::Y * 0.01)
}

fn is_struck(struck: &[Struck], point: Vec3) -> bool {
    struck.iter().any(|part| part.holds(to_stage(point)))
}

impl Strikes {
    pub fn without(&self, whole: Arc<Mesh>, struck: &[Struck]) -> Arc<Mesh> {
        if struck.is_empty() {
            return whole;
        }
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(strike) = kept.iter().find(|it| Arc::ptr_eq(&it.whole, &whole) && it.struck == struck) {
            return Arc::clone(&strike.left);
        }
        let is_gone: Vec<_> = whole.vertices.iter().map(|vertex| is_struck(struck, vertex.position)).collect();
        let stays = |triangle: &Triangle| {
            let corners = triangle.corners.map(|corner| corner as usize);
            corners.iter().any(|&it| !is_gone[it]) || corners.iter().all(|&it| whole.vertices[it].position.y < FLOOR)
        };
        let mut left = Mesh::clone(&whole);
        left.triangles.retain(stays);
        let left = Arc::new(left);
        kept.insert(0, Strike { whole, struck: struck.to_vec(), left: Arc::clone(&left) });
        kept.truncate(KEPT);
        left
    }
}

#[cfg(test)]
mod tests {
    use footlights_mesh::{Finish, Material};
    use footlights_world::Footprint;
    use glam::Vec2;

    use super::*;

    #[test]
    fn what_is_wholly_in_the_box_goes_but_the_floor_stays() {
        let mut set = Mesh::default();
        let material = set.add_material(Material::new(Vec3::ONE, Finish::Scenery));
        for (reach, height) in [(0.5, 0.0), (0.5, 0.7), (3.0, 0.7)] {
            set.face(&[Vec3::ZERO, Vec3::Z * reach, Vec3::X * reach].map(|corner| corner.with_y(height)), material);
        }
        let (set, strikes) = (Arc::new(set), Strikes::default());
        let struck = [Struck {
            name: "table".into(),
            ground: Footprint { half: Vec2::ONE, ..Footprint::default() },
            heights: -0.1..1.0,
        }];
        let left = strikes.without(Arc::clone(&set), &struck);
        assert_eq!(left.triangles, [set.triangles[0], set.triangles[2]]);
        assert!(Arc::ptr_eq(&left, &strikes.without(set, &struck)));
    }
}

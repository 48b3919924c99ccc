//! The shadows that sets cast, for renderers that go from one set to another and back to share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_mesh::{Lighting, Mesh};
use glam::Vec3;

use crate::shadow_map::ShadowMap;

/// It saves time, and makes no difference to a picture.
pub struct SetShadows {
    /// The latest to be used is first.
    kept: Mutex<Vec<Cast>>,
    room: usize,
}

struct Cast {
    /// Holding the set keeps its address from being used for another.
    set: Arc<Mesh>,
    light: (Vec3, (Vec3, f32)),
    shadow: Option<Arc<ShadowMap>>,
}

impl SetShadows {
    /// With room for so many, of up to 17 MB each.
    pub fn new(room: usize) -> Self {
        Self { kept: Mutex::default(), room }
    }

    pub(crate) fn of(
        &self,
        set: &Arc<Mesh>,
        lighting: &Lighting,
        cast: impl FnOnce() -> Option<ShadowMap>,
    ) -> Option<Arc<ShadowMap>> {
        let light = (lighting.sun, lighting.pool);
        let is_it = |known: &Cast| Arc::ptr_eq(&known.set, set) && known.light == light;
        let mut kept = self.kept();
        if let Some(at) = kept.iter().position(is_it) {
            kept[..=at].rotate_right(1);
            return kept[0].shadow.clone();
        }
        drop(kept);
        let shadow = cast().map(Arc::new);
        let mut kept = self.kept();
        kept.retain(|known| !is_it(known));
        kept.insert(0, Cast { set: set.clone(), light, shadow: shadow.clone() });
        kept.truncate(self.room);
        shadow
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Cast>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

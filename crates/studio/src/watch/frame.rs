//! Draws a frame for the page.

use std::sync::Mutex;

use footlights::Size;
use footlights::backstage::{ASPECT, Backstage, Easel, Screen, Showing};
use footlights_camera::house_view;
use footlights_mesh::Lens;
use footlights_world::{Spot, Time, to_picture, to_stage};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::studio::{Source, Studio};
use crate::{Refusal, cores, lock};

const WIDTHS: std::ops::RangeInclusive<u32> = 64..=1920;
/// Of a JPEG that is on show for a moment, and of one that may be looked at.
const MOVING_QUALITY: u8 = 80;
const STILL_QUALITY: u8 = 91;

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// It is given back on the frame's label.
    pub ticket: u32,
    source: Source,
    /// Seconds from the opening of the scene.
    time: f64,
    /// In pixels.
    width: u32,
    vantage: Vantage,
    has_titles: bool,
    is_moving: bool,
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Vantage {
    /// The director's.
    Cut,
    /// A seat: `across` is from -1 at the audience's left to 1, and `up` from 0 in the stalls to 1 in the gallery.
    House {
        across: f32,
        up: f32,
    },
    Free {
        camera: Camera,
    },
}

/// A lens in stage space. Its angles are in radians.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
pub struct Camera {
    pub eye: [f32; 3],
    pub focus: [f32; 3],
    /// From the bottom of the picture to the top.
    pub field: f32,
    pub roll: f32,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FrameLabel {
    ticket: u32,
    /// That of the draft that it shows.
    revision: u64,
    camera: Camera,
    /// The scene's shots were still being chosen, so others stood in for them.
    is_makeshift: bool,
}

/// Those that are not in use, latest first. Each remembers the backdrop that it last drew.
#[derive(Default)]
pub struct Easels(Mutex<Vec<Easel>>);

impl Frame {
    pub fn draw(&self, studio: &Studio) -> Result<(FrameLabel, Vec<u8>), Refusal> {
        let draft = studio.draft()?;
        let screen = match self.source {
            Source::Scene { scene } => {
                studio.stager.watch(scene);
                draft.screen(scene)?
            }
            other => studio.screen(other)?,
        };
        let lens = self.vantage.lens(&screen);
        let is_makeshift = lens.is_none() && screen.shots().is_none();
        let time = Time::from(self.time).min(screen.scene().length - Time::millis(10)).max(Time::ZERO);
        let showing = Showing { lens, has_titles: self.has_titles, dips: self.is_moving && lens.is_none() };
        let width = self.width.clamp(*WIDTHS.start(), *WIDTHS.end());
        studio.easels.lend(Size::new(width, (width as f32 / ASPECT).round() as u32)?, |easel| {
            let camera = screen.draw(easel, time, showing).into();
            let jpeg =
                footlights_export::jpeg(&easel.image, if self.is_moving { MOVING_QUALITY } else { STILL_QUALITY });
            Ok((FrameLabel { ticket: self.ticket, revision: draft.papers.revision, camera, is_makeshift }, jpeg))
        })
    }
}

impl Vantage {
    fn lens(self, screen: &Screen) -> Option<Lens> {
        /// How far round the side seats are, and how far up the gallery, in radians.
        const ROUND: f32 = 0.42;
        const RAKE: f32 = 0.42;
        match self {
            Self::Cut => None,
            Self::Free { camera } => Some(camera.into()),
            Self::House { across, up } => {
                let lens = house_view(screen.scene(), screen.production().entries(), ASPECT);
                let turn = Quat::from_rotation_y(across.clamp(-1.0, 1.0) * ROUND)
                    * Quat::from_rotation_x(-up.clamp(0.0, 1.0) * RAKE);
                Some(Lens { eye: lens.focus + turn * (lens.eye - lens.focus), ..lens })
            }
        }
    }
}

impl From<Lens> for Camera {
    fn from(Lens { eye, focus, field, roll }: Lens) -> Self {
        Self { eye: to_stage(eye).into(), focus: to_stage(focus).into(), field, roll }
    }
}

impl From<Camera> for Lens {
    /// Whatever numbers it has, this is a lens that can be drawn through.
    fn from(Camera { eye, focus, field, roll }: Camera) -> Self {
        const FURTHEST: Vec3 = Vec3::splat(1000.0);
        let [eye, focus] = [eye, focus].map(|point| to_picture(Spot::from(point).clamp(-FURTHEST, FURTHEST)));
        let focus = if eye.distance(focus) < 0.05 { eye - Vec3::Z } else { focus };
        Self { eye, focus, field: field.clamp(0.02, 2.4), roll: roll.clamp(-4.0, 4.0) }
    }
}

impl Easels {
    /// How many frames are drawn at once for one page.
    pub fn at_once() -> usize {
        cores().min(4)
    }

    pub fn lend<T>(&self, size: Size, draw: impl FnOnce(&mut Easel) -> T) -> T {
        let mut idle = lock(&self.0);
        let own = idle.iter().position(|easel| easel.size() == size).map(|at| idle.remove(at));
        drop(idle);
        let mut easel = own.unwrap_or_else(|| Easel::sharing(size));
        let drawn = draw(&mut easel);
        let mut idle = lock(&self.0);
        idle.insert(0, easel);
        idle.truncate(Self::at_once() + 2);
        drawn
    }
}

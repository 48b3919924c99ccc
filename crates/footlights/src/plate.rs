//! An author's own pictures, which are shown in place of the scene.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use footlights_mesh::Image;
use footlights_script as script;
use footlights_world::{CameraCall, CameraCue, CameraOrder, PlayedScene};
use glam::Vec3;

use crate::files::read_up_to;
use crate::play::Contents;
use crate::raster::Raster;
use crate::{Diagnostic, Document, Production, Severity, Size, fence};

const MOST_BYTES: usize = 64 << 20;
/// A picture fills the frame if that leaves this share of it in view. Otherwise all of it is shown, between bars.
const LEAST_KEPT: f32 = 0.84;
const BARS: [u8; 4] = [0, 0, 0, 255];
/// What shows through where a picture is transparent, since most such are drawn in dark lines.
const PAPER: Vec3 = Vec3::splat(255.0);

/// Why a picture cannot be shown, as a clause, and what to do about it.
#[derive(Clone)]
pub(crate) struct Flaw {
    pub message: String,
    pub hint: &'static str,
}

/// The picture in a file that a shot names, at any size and shape. With `None`, the scene is to be shown instead.
pub(crate) fn plate(file: &str, size: Size) -> Option<Image> {
    Some(fitted(&open(Path::new(file)).ok()?, size))
}

/// The full path of a picture that is named from `folder`, if it can be shown.
pub(crate) fn find(name: &str, folder: &Path) -> Result<String, Flaw> {
    let path = folder.join(name);
    open(&path).map_err(|reason| Flaw {
        message: format!("cannot show the picture {name}: {reason}"),
        hint: match &path {
            path if fence::bars(path) => "copy it into that folder",
            path if path.exists() => "save it again as a PNG or a JPEG",
            _ => "give its path from the folder of the file that names it",
        },
    })?;
    // A saved performance then finds it from anywhere.
    Ok(std::path::absolute(&path).unwrap_or(path).to_string_lossy().into_owned())
}

/// The same for a script, which may be a stranger's and so is kept to its own folder.
fn find_for_script(name: &str, folder: Option<&Path>) -> Result<String, Flaw> {
    let refusal = |reason: &str, hint| Flaw { message: format!("cannot show the picture {name}: {reason}"), hint };
    let folder = folder.ok_or_else(|| refusal("the script was not read from a file", "open the script by its path"))?;
    if fence::bars(&folder.join(name)) {
        return Err(refusal(fence::OUTSIDE, "copy it into that folder"));
    }
    let is_downward = Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let real = |name: &str| folder.join(".").join(name).canonicalize().ok();
    let is_linked_out = || real(name).zip(real("")).is_some_and(|(file, folder)| !file.starts_with(folder));
    if !is_downward || is_linked_out() {
        return Err(refusal("it is outside the script's folder", "copy it into that folder, or name it in a pin"));
    }
    find(name, folder)
}

/// Gives the script's own cues the full paths of their pictures. Those that cannot be shown are reported and left out.
pub(crate) fn find_all(cues: &mut Vec<CameraCue>, folder: Option<&Path>) -> Vec<script::Diagnostic> {
    let (mut found, mut remarks) = (BTreeMap::new(), Vec::new());
    cues.retain_mut(|cue| {
        let CameraOrder::Shot(framing) = &mut cue.order else { return true };
        let Some(name) = &mut framing.picture else { return true };
        let path = found.entry(name.clone()).or_insert_with(|| find_for_script(name, folder)).clone();
        let remark = |Flaw { message, hint }| script::Diagnostic::warning(cue.origin.span, message).with_hint(hint);
        path.map(|path| *name = path).map_err(|flaw| remarks.push(remark(flaw))).is_ok()
    });
    remarks
}

/// What there is to tell of the pictures of a saved performance, which may have gone since it was made.
pub(crate) fn missing(scenes: &[PlayedScene]) -> Vec<Diagnostic> {
    let mut found = BTreeMap::new();
    let remark = |call: &CameraCall| {
        let file = call.picture.as_ref()?;
        let Flaw { message, .. } =
            found.entry(file.clone()).or_insert_with(|| find(file, Path::new("")).err()).clone()?;
        Some(Diagnostic {
            file: None,
            severity: Severity::Warning,
            message,
            hint: Some("put it back, or stage the script again".to_owned()),
            document: Document::Script,
            line: call.origin.line as usize,
            excerpt: call.words.clone(),
            highlight: 0..call.words.len(),
        })
    };
    scenes.iter().flat_map(|scene| &scene.camera_calls).filter_map(remark).collect()
}

impl Production {
    /// The files of the pictures that its script and its pins name, whether or not they can be shown.
    pub fn pictures(&self) -> Vec<PathBuf> {
        match &self.play.0 {
            Contents::Saved(saved) => {
                let calls = saved.scenes.iter().flat_map(|scene| &scene.camera_calls);
                calls.filter_map(|call| Some(call.picture.as_ref()?.into())).collect()
            }
            Contents::Script(study) => {
                let cues = study.understanding.scenes.iter().flat_map(|scene| &scene.camera);
                let written =
                    cues.filter_map(|cue| Some(study.folder.as_ref()?.join(cue.framing()?.picture.as_ref()?)));
                written.chain(self.pinned_pictures(study)).collect()
            }
        }
    }
}

fn open(path: &Path) -> Result<Raster, String> {
    if fence::bars(path) {
        return Err(fence::OUTSIDE.to_owned());
    }
    if !path.is_file() {
        return Err("there is no such file".to_owned());
    }
    Raster::decode(&read_up_to(path, MOST_BYTES, "a picture").map_err(|error| error.to_string())?)
}

fn fitted(raster: &Raster, size: Size) -> Image {
    let ((width, height), (own_width, own_height)) = (size.pixels(), raster.size());
    let (across, down) = (width as f32 / own_width as f32, height as f32 / own_height as f32);
    let (whole, filling) = (across.min(down), across.max(down));
    let scale = if whole / filling >= LEAST_KEPT { filling } else { whole };
    let (columns, rows) = (taps(width, own_width, scale), taps(height, own_height, scale));

    let mut image = Image::filled(width, height, BARS);
    let colour = |column, row| {
        let [red, green, blue, alpha] = raster.pixel(column, row).map(f32::from);
        PAPER.lerp(Vec3::new(red, green, blue), alpha / 255.0)
    };
    let mut line = vec![Vec3::ZERO; own_width];
    for (pixels, rows) in image.pixels.chunks_exact_mut(width).zip(&rows).filter(|(_, rows)| !rows.is_empty()) {
        for (column, blend) in line.iter_mut().enumerate() {
            *blend = rows.iter().map(|&(row, weight)| colour(column, row) * weight).sum();
        }
        for (pixel, columns) in pixels.iter_mut().zip(&columns).filter(|(_, columns)| !columns.is_empty()) {
            let blend: Vec3 = columns.iter().map(|&(column, weight)| line[column] * weight).sum();
            let [red, green, blue] = blend.to_array().map(|level| (level + 0.5) as u8);
            *pixel = [red, green, blue, 255];
        }
    }
    image
}

/// For each pixel along a side of the frame, those of the picture that it is blended from, with their weights.
/// The picture is in the middle, and a pixel beyond it has none.
fn taps(length: usize, own_length: usize, scale: f32) -> Vec<Vec<(usize, f32)>> {
    let reach = scale.recip().max(1.0);
    let taps_of = |pixel: usize| {
        let middle = (pixel as f32 + 0.5 - length as f32 / 2.0) / scale + own_length as f32 / 2.0;
        if !(0.0..=own_length as f32).contains(&middle) {
            return Vec::new();
        }
        let near = (middle - reach).max(0.0) as usize..own_length.min((middle + reach).ceil() as usize);
        let weight = |own: usize| (reach - (own as f32 + 0.5 - middle).abs()).max(0.0);
        let total: f32 = near.clone().map(weight).sum();
        near.map(|own| (own, weight(own) / total)).collect()
    };
    (0..length).map(taps_of).collect()
}

//! The film in the forms that other tools take.

mod cameras;
mod model;
mod timeline;
mod web_page;

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use footlights_export::film::SAMPLES_A_SECOND;
use footlights_export::gif::{self, Flipbook};
use footlights_export::html::html;
use footlights_export::timeline::{otio, shot_list};
use footlights_export::{subtitles, wav};

use crate::projection::{Projection, Shown};
use crate::soundtrack::Soundtrack;
use crate::{Error, FilmOptions, Production, Progress};

/// Something that agrees, to the frame, with the film that is made with the same options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// Animated binary glTF: skinned people with their faces, animals, the set, its props, and the cameras.
    Glb,
    /// An OpenTimelineIO timeline, with a clip for each shot and markers for scenes and lines.
    Otio,
    /// The same as a CMX 3600 edit decision list, which holds up to 999 shots.
    Edl,
    /// The same as a shot list.
    ShotsCsv,
    /// Subtitles and captions in SubRip.
    Srt,
    /// Subtitles and captions in WebVTT.
    Vtt,
    /// The sound, as one channel of 16 bits at 48 kHz.
    Wav,
    /// The pictures as a GIF that loops, at up to 50 frames a second.
    Gif,
    /// A web page that plays the film beside its script.
    Html,
}

/// What to export.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The film that it is to agree with.
    pub film: FilmOptions,
    /// Where a timeline or a web page is to find that film, from its own folder. The default is `film.mp4`.
    pub film_file: PathBuf,
    /// The other files that a web page links to, from its own folder, each after its label.
    pub links: Vec<(String, PathBuf)>,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { film: FilmOptions::default(), film_file: "film.mp4".into(), links: Vec::new() }
    }
}

impl Production {
    /// Writes `export` to `out`, which needs no buffer of its own.
    ///
    /// For those that take long, `progress` is told now and then how many frames are done, and may stop the work.
    ///
    /// ```
    /// # let play = footlights::Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
    /// # let production = footlights::Production::new(play, Default::default())?;
    /// use std::ops::ControlFlow;
    ///
    /// use footlights::{Export, ExportOptions};
    ///
    /// let mut subtitles = Vec::new();
    /// production.export(Export::Srt, &ExportOptions::default(), &mut subtitles, |_| ControlFlow::Continue(()))?;
    /// assert!(String::from_utf8_lossy(&subtitles).contains("At last."));
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn export(
        &self,
        export: Export,
        options: &ExportOptions,
        out: impl Write,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (projection, mut out) = (Projection::new(self, &options.film)?, BufWriter::new(out));
        let timeline = || timeline::of(&projection, &options.film_file);
        match export {
            Export::Glb => model::write(&projection, &mut out, progress)?,
            Export::Otio => otio(&timeline(), &mut out)?,
            Export::Edl => timeline::write_edl(&timeline(), &mut out)?,
            Export::ShotsCsv => shot_list(&timeline(), &mut out)?,
            Export::Srt => subtitles::srt(&projection.cues(), &mut out)?,
            Export::Vtt => subtitles::vtt(&projection.cues(), &mut out)?,
            Export::Wav => write_wav(&projection, &mut out, progress)?,
            Export::Gif => write_gif(&projection, &mut out, progress)?,
            Export::Html => html(&web_page::of(&projection, options)?, &mut out)?,
        }
        Ok(out.flush()?)
    }
}

fn write_wav(
    projection: &Projection,
    mut out: impl Write,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(), Error> {
    let reel = projection.reel();
    let samples = reel.samples_before(reel.frames);
    if !reel.has_sound {
        return Err(Error::BadOption("a film with no voices is silent, so it has no sound to write".into()));
    }
    if samples > u64::from(wav::MOST_HOURS * 3600 * SAMPLES_A_SECOND) {
        return Err(Error::TooMuch(format!("a WAV file may be up to {} hours long", wav::MOST_HOURS)));
    }
    wav::header(samples as u32, &mut out)?;
    let mut sound = Soundtrack::new(projection);
    (0..=reel.frames).try_for_each(|done| {
        wav::samples(&sound.until(reel.samples_before(done))?, &mut out)?;
        Progress::new(done, reel.frames, Some(&sound)).tell(&mut progress)
    })
}

fn write_gif(
    projection: &Projection,
    out: impl Write,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(), Error> {
    let reel = projection.reel();
    if reel.frames_a_second > gif::FASTEST {
        return Err(Error::BadOption(format!("a GIF may have up to {} frames a second", gif::FASTEST)));
    }
    let mut flipbook = Flipbook::start(out, (reel.width, reel.height), reel.frames_a_second)?;
    projection.run(Clone::clone, |Shown { count, opens_shot, made }| {
        flipbook.add(&made, opens_shot)?;
        Progress::new(count, reel.frames, None).tell(&mut progress)
    })?;
    Ok(flipbook.finish()?)
}

/// A path as a URL, which is relative if the path is. No name can be taken for a scheme or a query.
fn url_of(path: &Path) -> String {
    let names = path.components().filter(|part| *part != Component::RootDir).map(|part| match part {
        Component::Prefix(drive) => drive.as_os_str().to_string_lossy(),
        _ => urlencoding::encode_binary(part.as_os_str().as_encoded_bytes()),
    });
    format!("{}{}", if path.has_root() { "file:///" } else { "" }, names.collect::<Vec<_>>().join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_only_ever_a_path() {
        assert_eq!(url_of("../cuts/take #2?.mp4".as_ref()), "../cuts/take%20%232%3F.mp4");
        assert_eq!(url_of("/films/é.mp4".as_ref()), "file:///films/%C3%A9.mp4");
        assert_eq!(url_of("javascript:go()".as_ref()), "javascript%3Ago%28%29");
    }
}

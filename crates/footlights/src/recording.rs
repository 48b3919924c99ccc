//! Users' recordings, each tied to a line of the script as a pin is, and setting its length.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use footlights_casting::{RecordingPin, SetFileError};
use footlights_script::{Concordance, Mooring};
use footlights_voice::{Bursts, Clip, read_wav};
use footlights_world::{Intent, Recording, Request};

use crate::files::read_up_to;
use crate::play::Study;
use crate::{Error, Production, fence};

const MOST_BYTES: usize = 256 << 20;
const MOST_MINUTES: f32 = 10.0;

/// A recording that has been listened to.
#[derive(Debug, Clone)]
pub(crate) struct Take {
    pub file: String,
    bursts: Bursts,
}

impl Take {
    /// `folder` is the set file's.
    pub fn open(pin: &RecordingPin, folder: &Path) -> Result<Self, SetFileError> {
        let path = folder.join(&pin.file);
        let refusal = |reason: String, hint: &str| SetFileError {
            line: pin.file_line,
            message: format!("cannot use the recording {}: {reason}", path.display()),
            hint: hint.to_owned(),
        };
        let clip = read(&path).map_err(|reason| match &path {
            path if fence::bars(path) => refusal(reason, "copy it into that folder"),
            path if path.exists() => refusal(reason, "save the line by itself, as a WAV file"),
            _ => refusal(reason, "give its path from the folder that the set file is in"),
        })?;
        let bursts = Bursts::of(&clip).ok_or_else(|| refusal("it is silent".into(), "record the line again"))?;
        Ok(Self { file: path.to_string_lossy().into_owned(), bursts })
    }
}

/// Reads WAV, or whatever ffmpeg can where that is installed. The error is the end of a sentence.
pub(crate) fn read(path: &Path) -> Result<Clip, String> {
    if fence::bars(path) {
        return Err(fence::OUTSIDE.into());
    }
    if !path.is_file() {
        return Err("there is no such file".into());
    }
    let bytes = read_up_to(path, MOST_BYTES, "a recording").map_err(|error: Error| error.to_string())?;
    let clip = read_wav(&bytes).or_else(|fault| match decode(path) {
        Ok(clip) => clip.ok_or("it is damaged, or has no sound in it".to_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(format!("{fault}, and other sorts need ffmpeg")),
        Err(error) => Err(format!("ffmpeg cannot be run: {error}")),
    })?;
    if clip.seconds() > MOST_MINUTES * 60.0 {
        return Err(format!("a recording may be up to {MOST_MINUTES} minutes long"));
    }
    Ok(clip)
}

fn decode(path: &Path) -> io::Result<Option<Clip>> {
    const RATE: u32 = 48_000;
    let mut input = std::ffi::OsString::from("file:");
    input.push(path);
    let mut ffmpeg = Command::new("ffmpeg");
    if fence::is_up() {
        // None of these formats can name another file.
        ffmpeg.args(["-format_whitelist", "aac,aiff,amr,asf,au,caf,flac,matroska,mov,mp3,ogg,w64,wav"]);
    }
    // A file may be a playlist, which is not to send it anywhere else.
    ffmpeg.args(["-v", "quiet", "-xerror", "-protocol_whitelist", "file", "-i"]).arg(input);
    ffmpeg.args(["-t", &(MOST_MINUTES * 60.0 + 1.0).to_string(), "-vn", "-ac", "1", "-ar", &RATE.to_string()]);
    let output = ffmpeg.args(["-f", "s16le", "-"]).stdin(Stdio::null()).output()?;
    let samples = output.stdout.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32768.0);
    Ok(output.status.success().then(|| Clip { rate: RATE, samples: samples.collect() }))
}

impl Production {
    /// Times to its recording each of a scene's lines that has one.
    pub(crate) fn dub(&self, study: &Study, scene: usize, intents: &mut [Intent]) {
        for (take, mooring) in self.options.set_file.takes.iter().zip(self.moored_takes(study)) {
            let Some(mooring) = mooring.as_ref().filter(|mooring| mooring.scene == scene) else { continue };
            for intent in intents.iter_mut().filter(|intent| intent.origin.id == mooring.line) {
                if let Request::Say(say) = &mut intent.request
                    && say.delivery.recording.is_none()
                {
                    take.bursts.fit(&mut say.words);
                    say.delivery.recording = Some(Recording { file: take.file.clone(), from: take.bursts.start() });
                }
            }
        }
    }

    /// What there is to tell of the recordings that have no line, or more than one, or that of another.
    pub(crate) fn loose_takes(&self, study: &Study) -> Vec<SetFileError> {
        let number = |span: &footlights_script::Span| study.script.source.line_of(span.start).to_string();
        let mut dubbed = std::collections::BTreeSet::new();
        let remark = |(pin, mooring): (&RecordingPin, &Option<Mooring>)| {
            let is_spoken = |mooring: &Mooring| {
                let mut intents = study.understanding.scenes[mooring.scene].intents.iter();
                intents.any(|it| it.origin.id == mooring.line && matches!(it.request, Request::Say(_)))
            };
            let (message, hint) = match mooring {
                None => (
                    "the line of this recording is no longer in the script, so it is not heard".to_owned(),
                    "change `words` to those of another line, or remove the recording",
                ),
                Some(it) if !is_spoken(it) => (
                    format!("line {} is not spoken, so this recording is not heard", number(&it.span)),
                    "change `words` to those of a speech",
                ),
                Some(it) if !dubbed.insert(it.span.end) => (
                    format!("line {} has a recording already, so this one is not heard", number(&it.span)),
                    "remove one of the two, or tell their lines apart with `occurrence`",
                ),
                Some(it) if !it.rivals.is_empty() => {
                    let rivals = it.rivals.iter().take(5).map(number).collect::<Vec<_>>().join(", ");
                    let message =
                        format!("this recording is put at line {}, but fits as well at {rivals}", number(&it.span));
                    (message, "add `occurrence = 2` for the second, or give more `words`")
                }
                Some(_) => return None,
            };
            Some(SetFileError { line: pin.line, message, hint: hint.to_owned() })
        };
        self.options.set_file.pins.recordings.iter().zip(self.moored_takes(study)).filter_map(remark).collect()
    }

    fn moored_takes(&self, study: &Study) -> &[Option<Mooring>] {
        self.take_moorings.get_or_init(|| {
            let pins = &self.options.set_file.pins.recordings;
            let concordance = (!pins.is_empty()).then(|| Concordance::of(&study.script));
            pins.iter().map(|pin| concordance.as_ref()?.moor(&pin.anchor)).collect()
        })
    }
}

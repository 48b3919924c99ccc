//! The keys for what is heard: a character's voice, and a `[[recording]]` of a line.

use footlights_script::Anchor;
use footlights_world::Casting;

use super::SetFileError;
use super::fields::{Field, Result, Table};
use super::line_pins::{LINE_KEYS, anchor};

pub(super) const VOICE_KEYS: [&str; 5] = ["voice", "speaker", "pitch", "timbre", "rate"];

/// What a director fixes of a [`Casting`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct VoicePin {
    pub model: Option<String>,
    pub speaker: Option<String>,
    pub pitch: Option<f32>,
    pub timbre: Option<f32>,
    pub rate: Option<f32>,
}

/// A recording that is to be heard in place of one line of the script.
#[derive(Debug, Clone, PartialEq)]
pub struct RecordingPin {
    pub anchor: Anchor,
    /// As it is written.
    pub file: String,
    /// The lines of the set file that give the words and the file.
    pub line: usize,
    pub file_line: usize,
}

pub(super) fn voice(table: &Table) -> Result<VoicePin> {
    let model = |field: Field| {
        let name = Some(field.text()?).filter(|name| Casting::is_a_name(name));
        name.map(|name| name.trim_end_matches(".onnx").to_owned())
            .ok_or_else(|| field.refusal("the name of a Piper voice, like \"en_US-john-medium\", with no folder"))
    };
    let speaker = |field: Field| {
        let number = || field.number(0.0..=65535.0, "speakers").map(|number| number.to_string());
        field.text().or_else(|_| number()).map_err(|_| field.refusal("a name in double quotes, or a number"))
    };
    let pin = VoicePin {
        model: table.read("voice", model)?,
        speaker: table.read("speaker", speaker)?,
        pitch: table.read("pitch", |field| field.number(Casting::PITCHES, "semitones"))?,
        timbre: table.read("timbre", |field| field.number(Casting::TIMBRES, "times the usual"))?,
        rate: table.read("rate", |field| field.number(Casting::RATES, "times the usual"))?,
    };
    if pin.speaker.is_some() && pin.model.is_none() {
        let message = "`speaker` chooses among the speakers of a voice, and no voice is named".to_owned();
        let hint = "add a line like `voice = \"en_GB-vctk-medium\"`".to_owned();
        return Err(SetFileError { line: table.line_of("speaker"), message, hint });
    }
    Ok(pin)
}

pub(super) fn recording(table: &Table) -> Result<RecordingPin> {
    table.allow(&[&["file"][..], &LINE_KEYS].concat())?;
    Ok(RecordingPin {
        anchor: anchor(table, "this recording")?,
        file: table.need("file", "this recording", "\"takes/ada-1.wav\"", Field::text)?,
        line: table.line_of("words"),
        file_line: table.line_of("file"),
    })
}

//! A film's sound. Each thing is made as the film reaches it and let go once it is heard, so length costs no memory.

mod cache;
mod crowd;
pub(crate) mod effects;
pub(crate) mod live_voices;
pub(crate) mod playback;
mod speech;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use footlights_export::film::SAMPLES_A_SECOND;
use footlights_library::Library;
use footlights_motion::Player;
use footlights_script::Voice;
use footlights_voice::{Clip, Mixer, Utterance, strike};
use footlights_world::{Line, PersonId, PlayedScene, Recording, Time};

use self::effects::Stroke;
use self::speech::{Part, Speaker, Studio};
use crate::production::Billed;
use crate::projection::Projection;
use crate::{Error, recording};

pub(crate) struct Soundtrack<'a> {
    library: &'a Library,
    /// The stretch of the production that is in the film.
    passage: Range<Time>,
    /// The scenes whose sounds have not been looked for yet.
    to_come: &'a [Billed<'a>],
    /// By when each starts in the production, and then by the order in which they were found.
    due: BTreeMap<(Time, usize), Event<'a>>,
    found: usize,
    speaker: Box<dyn Speaker + 'a>,
    mixer: Mixer,
    /// The numbers of the lines that have been heard so far, and of those of which any part had to be synthesised.
    heard: BTreeSet<usize>,
    spoken: BTreeSet<usize>,
}

enum Event<'a> {
    /// It becomes utterances when it is due.
    Line(&'a PlayedScene, &'a Line),
    Utterance {
        of: usize,
        utterance: Utterance<'a>,
        part: Part<'a>,
        heard: Hearing,
    },
    Stroke(Stroke<'a>),
}

/// What is done to speech on its way to the audience.
#[derive(Clone, Copy)]
struct Hearing {
    decibels: f32,
    from: Voice,
}

/// Whether any of a line, in a scene that `opens` then, is within `passage`.
pub(crate) fn is_heard(opens: Time, line: &Line, passage: &Range<Time>) -> bool {
    opens + line.start - Utterance::MARGIN < passage.end && opens + line.end + Utterance::MARGIN > passage.start
}

/// Those whose voices are synthesised for a line. A few are enough for a crowd.
pub(crate) fn voiced_by(line: &Line) -> &[PersonId] {
    let most = if line.delivery.recording.is_some() || line.words.is_empty() { 0 } else { 4 };
    &line.speakers[..line.speakers.len().min(most)]
}

impl<'a> Soundtrack<'a> {
    pub fn new(Projection { production, options, scenes, clock }: &'a Projection) -> Self {
        Self { to_come: scenes, ..Self::blank(production.library(), clock.passage.clone(), Studio::new(options)) }
    }

    fn blank(library: &'a Library, passage: Range<Time>, speaker: impl Speaker + 'a) -> Self {
        let (speaker, mixer) = (Box::new(speaker), Mixer::new(SAMPLES_A_SECOND));
        let (due, heard, spoken) = Default::default();
        Self { library, passage, to_come: &[], due, found: 0, speaker, mixer, heard, spoken }
    }

    /// Adds the sounds of a scene, which the film must not have gone into yet.
    fn cue(&mut self, opens: Time, scene: &'a PlayedScene, strokes: Vec<(Time, Stroke<'a>)>) {
        for line in &scene.lines {
            if is_heard(opens, line, &self.passage) {
                self.expect(opens + line.start - Utterance::MARGIN, Event::Line(scene, line));
            }
        }
        for (start, stroke) in strokes {
            if opens + start + Time::from_seconds(stroke.sound.seconds()) > self.passage.start {
                self.expect(opens + start, Event::Stroke(stroke));
            }
        }
    }

    /// The sound from where it was last left, up to the film's sample `end`.
    pub fn until(&mut self, end: u64) -> Result<Vec<f32>, Error> {
        while let [(opens, scene), later @ ..] = self.to_come
            && self.mixer.sample_at(*opens - Utterance::MARGIN - self.passage.start) < end as i64
        {
            self.to_come = later;
            let strokes = effects::of(scene, Player::new(scene, self.library).footsteps(), self.library);
            self.cue(*opens, scene, strokes);
        }
        while let Some(next) = self.due.first_entry()
            && self.mixer.sample_at(next.key().0 - self.passage.start) < end as i64
        {
            let ((start, number), event) = next.remove_entry();
            let clip = match event {
                Event::Line(scene, line) => self.start_line(start, number, scene, line)?,
                Event::Utterance { of, utterance, part, heard } => {
                    let (clip, is_new) = self.speaker.speak(&utterance, part)?;
                    self.heard.insert(of);
                    self.spoken.extend(is_new.then_some(of));
                    Some(heard.of(clip))
                }
                Event::Stroke(Stroke { sound, decibels, dice }) => {
                    let mut clip = strike(sound, SAMPLES_A_SECOND, dice);
                    clip.amplify(decibels);
                    Some(clip)
                }
            };
            clip.into_iter().for_each(|clip| self.mixer.lay(start - self.passage.start, clip));
        }
        Ok(self.mixer.take(end))
    }

    /// How many lines have been synthesised so far, and how many have come whole from the cache.
    pub fn tally(&self) -> (u64, u64) {
        (self.spoken.len() as u64, (self.heard.len() - self.spoken.len()) as u64)
    }

    /// Gives a line's recording, or else expects its utterances. `due` is a margin before the line starts.
    fn start_line(&mut self, due: Time, of: usize, scene: &'a PlayedScene, line: &Line) -> Result<Option<Clip>, Error> {
        /// People who speak together are never quite together.
        const RAGGEDNESS: Time = Time::millis(17);
        let speakers = voiced_by(line);
        let heard = Hearing { decibels: -7.0 * (speakers.len().max(1) as f32).log10(), from: line.voice };
        for (place, &speaker) in speakers.iter().enumerate() {
            let (part, colour) = speech::part_of(speaker, line, scene, self.library);
            for (start, utterance) in Utterance::all_of(&line.words, &colour, self.library) {
                let start = due + Utterance::MARGIN + start + RAGGEDNESS.scaled(place as f32);
                if start + utterance.length() > self.passage.start {
                    self.expect(start, Event::Utterance { of, utterance, part, heard });
                }
            }
        }
        line.delivery.recording.as_ref().map(|recording| Ok(heard.of(play(recording, line)?))).transpose()
    }

    fn expect(&mut self, start: Time, event: Event<'a>) {
        if start < self.passage.end {
            self.due.insert((start, self.found), event);
            self.found += 1;
        }
    }
}

impl Hearing {
    fn of(self, mut clip: Clip) -> Clip {
        clip.amplify(self.decibels);
        if self.from == Voice::OffStage {
            clip.muffle();
        }
        clip
    }
}

/// A line's recording at the level of the other voices, with a margin on each side.
fn play(Recording { file, from }: &Recording, line: &Line) -> Result<Clip, Error> {
    let unusable = |reason| Error::Unreadable(format!("cannot use the recording {file}: {reason}"));
    let mut clip = recording::read(Path::new(file)).map_err(unusable)?;
    let margin = Utterance::MARGIN.seconds();
    clip.samples.splice(..0, Clip::silence(margin, clip.rate).samples);
    clip.trim(from.seconds(), (*from + line.end - line.start).seconds() + 2.0 * margin);
    clip.level();
    Ok(clip)
}

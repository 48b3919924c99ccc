//! Times a line, and settles whom it is said to.

use footlights_library::Library;
use footlights_library::action::Need;
use footlights_library::stagecraft::Register;
use footlights_script::Voice;
use footlights_world::{Intent, Line, Say, Time, Word};

use crate::blocking::Speaking;
use crate::boards::Boards;
use crate::interpret::Job;
use crate::live::Cue;

/// The breath before a reply, and between two runs of one speech.
const REPLY: Time = Time::millis(380);
/// The least time that a line is given, so that even one word can be read.
const SHORTEST: Time = Time::millis(900);

impl Boards {
    pub fn say(&mut self, say: &Say, intent: &Intent, start: Time, library: &Library) -> Cue {
        let (origin, pauses) = (intent.origin, intent.pins.iter().filter(|pin| pin.is_only_timing()));
        let start = start + pauses.map(|pin| pin.delay).max().unwrap_or_default();
        let speakers: Vec<_> = say.speakers.iter().filter_map(|name| self.person_called(name)).collect();
        let Some(&speaker) = speakers.first() else { return Cue::between(start, start) };
        let mut job = Job::new(speaker, origin, String::new(), start, library);
        let seen = say.voice == Voice::OnStage && self.meet(Need::OnStage, &mut job).is_ok();
        let start = job.clock.on_grid();

        // Feeling changes the pace of speech less than that of movement: the words must still be read.
        let stretch = (self.tempo / self.tempo_of(&say.manner, library)).sqrt() / self.tempo;
        let retime =
            |word: &Word| Word { start: word.start.scaled(stretch), end: word.end.scaled(stretch), ..word.clone() };
        let words: Vec<_> = say.words.iter().map(retime).collect();
        let end = start + words.last().map_or(Time::ZERO, |word| word.end);

        let named = say.to.as_deref().and_then(|name| self.person_called(name));
        let named = named.filter(|&to| to != speaker && self.stance(to).is_some());
        let partner = || self.partner_of(speaker).filter(|_| say.manner.register != Register::Aside);
        let to = named.or_else(partner).filter(|_| seen);
        let line = Line { speakers, opens_speech: say.opens_speech, voice: say.voice, to, start, end, words, origin };
        for &who in &line.speakers {
            self.feel(who, &say.manner, start, end);
        }
        if say.opens_speech {
            self.count_speech();
        }
        self.obey_in(&line, &intent.pins, library);
        if seen && !line.words.is_empty() {
            self.converse(&Speaking { line: &line, say, library });
        }
        self.story_clock += (end - start).seconds().max(2.0).log2().round().exp2();
        let least = if line.words.is_empty() { Time::ZERO } else { SHORTEST };
        self.scene.lines.push(line);
        Cue::between(start, (end + REPLY.scaled(1.0 / self.tempo)).max(start + least))
    }

    fn converse(&mut self, speaking: &Speaking) {
        let speaker = speaking.line.speakers[0];
        self.actors[speaker.0].partner = speaking.line.to.or(self.actors[speaker.0].partner);
        // Whoever speaks next is answering this speaker, unless they say otherwise.
        for listener in self.hearers(speaking) {
            self.actors[listener.0].partner = Some(speaker);
        }
        self.speaker = Some(speaker);
        self.block_line(speaking);
        self.speaker = None;
    }
}

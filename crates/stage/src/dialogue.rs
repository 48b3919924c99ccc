//! Times a line, and settles whom it is said to.

use footlights_library::Library;
use footlights_library::action::Need;
use footlights_script::Voice;
use footlights_world::{Line, Origin, Say, Time, Word};

use crate::Blocking;
use crate::boards::Boards;
use crate::interpret::Job;
use crate::live::Cue;

/// The breath before a reply, and between two runs of one speech.
const REPLY: Time = Time::millis(380);
/// The least time that a line is given, so that even one word can be read.
const SHORTEST: Time = Time::millis(900);

impl Boards {
    pub fn say(&mut self, say: &Say, origin: Origin, start: Time, library: &Library) -> Cue {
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
        let to = named.or_else(|| self.partner_of(speaker)).filter(|_| seen);
        let line = Line { speakers, opens_speech: say.opens_speech, voice: say.voice, to, start, end, words, origin };
        for &who in &line.speakers {
            self.feel(who, &say.manner, start, end);
        }
        if seen && !line.words.is_empty() {
            self.converse(&line, library);
        }
        let least = if line.words.is_empty() { Time::ZERO } else { SHORTEST };
        self.scene.lines.push(line);
        Cue::between(start, (end + REPLY.scaled(1.0 / self.tempo)).max(start + least))
    }

    fn converse(&mut self, line: &Line, library: &Library) {
        let speaker = line.speakers[0];
        self.actors[speaker.0].partner = line.to;
        // Whoever speaks next is answering this speaker, unless they say otherwise.
        for (listener, _) in self.others(speaker).collect::<Vec<_>>() {
            self.actors[listener.0].partner = Some(speaker);
        }
        if self.blocking > Blocking::Literal {
            self.apply_stagecraft(line, library);
            self.attend_to(line);
        }
    }
}

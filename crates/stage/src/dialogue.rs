//! Times a line, and settles whom it is said to.

use footlights_library::Library;
use footlights_library::action::Need;
use footlights_library::stagecraft::Register;
use footlights_script::Voice;
use footlights_world::{Intent, Line, Say, Time};

use crate::blocking::Speaking;
use crate::boards::Boards;
use crate::interpret::Job;
use crate::live::Cue;

/// The breath before a reply, and between two runs of one speech.
const REPLY: Time = Time::millis(380);
/// The least time that a line is given, so that even one word can be read.
const SHORTEST: Time = Time::millis(900);
/// How long before the end of a line the next may start: of one that breaks off, and of one that would have gone on.
const CUT_OFF: Time = Time::millis(200);
const TALKED_OVER: Time = Time::millis(550);
/// The least gap between two lines of one speaker's.
const BREATH: Time = Time::millis(250);
/// How many lines back one may still be under way.
const MOST_AT_ONCE: usize = 8;

impl Boards {
    pub fn say(&mut self, say: &Say, intent: &Intent, start: Time, library: &Library) -> Cue {
        let (origin, pauses) = (intent.origin, intent.pins.iter().filter(|pin| pin.is_only_timing()));
        let start = start + pauses.map(|pin| pin.delay).max().unwrap_or_default();
        let speakers: Vec<_> = say.speakers.iter().filter_map(|name| self.person_called(name)).collect();
        let Some(&speaker) = speakers.first() else { return Cue::between(start, start) };
        let mut job = Job::new(speaker, origin, String::new(), start, library);
        let seen = say.voice == Voice::OnStage && self.meet(Need::OnStage, &mut job).is_ok();
        // Nobody talks over themselves, whoever else they cut short or join.
        let own = self.scene.lines.iter().rev().take(MOST_AT_ONCE).find(|line| line.speakers.contains(&speaker));
        let start = own.map_or(job.clock, |line| job.clock.max(line.end + BREATH)).on_grid();

        let stretch = self.stretch_of(say, library);
        let words: Vec<_> = say.words.iter().map(|word| word.stretched(stretch)).collect();
        let end = start + words.last().map_or(Time::ZERO, |word| word.end);

        let named = say.to.as_deref().and_then(|name| self.person_called(name));
        let named = named.filter(|&to| to != speaker && self.stance(to).is_some());
        let partner = || self.partner_of(speaker).filter(|_| say.manner.register != Register::Aside);
        let to = named.or_else(partner).filter(|_| seen);
        let (opens_speech, voice, delivery) = (say.opens_speech, say.voice, say.delivery.clone());
        let line = Line { speakers, opens_speech, voice, to, start, end, words, delivery, origin };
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
        let cue = Cue::between(start, self.cue_after(&line));
        self.scene.lines.push(line);
        cue
    }

    /// What the times of a line's words are multiplied by.
    fn stretch_of(&self, say: &Say, library: &Library) -> f32 {
        if say.delivery.recording.is_some() {
            return 1.0;
        }
        let tone = say.delivery.tone.as_ref().and_then(|tone| library.tone.get(tone));
        // Feeling changes the pace of speech less than that of movement: the words must still be read.
        (self.tempo / self.tempo_of(&say.manner, library)).sqrt() / self.tempo / tone.map_or(1.0, |it| it.pace.max(0.1))
    }

    /// When whatever follows a line may start.
    fn cue_after(&self, line: &Line) -> Time {
        let least = if line.words.is_empty() { Time::ZERO } else { SHORTEST };
        let early = match line.words.last() {
            Some(last) if last.is_broken_off() => CUT_OFF,
            Some(_) if line.delivery.interrupted => TALKED_OVER,
            _ => return (line.end + REPLY.scaled(1.0 / self.tempo)).max(line.start + least),
        };
        line.end - early.min((line.end - line.start).scaled(0.5))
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

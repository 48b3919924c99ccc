//! Chooses what hands and head do, unasked, as people talk and listen.

use footlights_library::Library;
use footlights_library::skill::{Occasion, Skill};
use footlights_script::Voice;
use footlights_world::{Dice, Line, Posture, Target, Time, Word};

use crate::aim::Object;
use crate::course::Course;
use crate::cue::{Cue, Flow};
use crate::idle::pick;
use crate::mood::Moods;
use crate::props::{Grasps, hand_index};
use crate::timeline::{Span, Spans, after, since};

/// What a person's gestures must fit round.
pub struct Talker<'t, 'a> {
    pub course: Course<'t, 'a>,
    pub library: &'a Library,
    pub dice: Dice,
    pub moods: &'t Moods<'a>,
    pub grasps: &'t Grasps,
    /// What the script asks for.
    pub asked: &'t Spans<Cue<'a>>,
}

impl<'a> Talker<'_, 'a> {
    pub fn gestures(&self) -> Vec<Span<Cue<'a>>> {
        let (mut hands, mut head) = (Vec::new(), Vec::new());
        // One of a crowd does not nod at each speech, which would be people times lines of work.
        let (is_named, scene) = (self.course.person().group.is_none(), self.course.tracks.scene());
        let lines = if is_named { scene.lines.iter().collect() } else { self.course.part().lines.clone() };
        for line in lines.into_iter().filter(|line| line.voice != Voice::Over) {
            for (index, phrase) in line.words.split_inclusive(ends_phrase).enumerate() {
                let dice = self.dice.number(line.origin.id.0).about(&phrase[0].text).number(index as u64);
                if line.speakers.contains(&self.course.who) {
                    self.accompany(line, phrase, index, dice, &mut head);
                    // The hands need not wait for the end of a long phrase.
                    let is_weighty = |word: &&Word| word.accented || phrase.len() > 7 && word.syllables.len() > 1;
                    for word in phrase.iter().filter(is_weighty) {
                        hands.extend(self.illustrate(
                            line,
                            phrase,
                            stress(line, word),
                            dice.about(&word.text),
                            hands.last(),
                        ));
                    }
                } else {
                    head.extend(self.listen(line, phrase, dice, head.last()));
                }
            }
        }
        hands.append(&mut head);
        hands
    }

    /// The head marks most accents, and the eyes may wander while a long sentence is found.
    fn accompany(&self, line: &Line, phrase: &[Word], index: usize, mut dice: Dice, cues: &mut Vec<Span<Cue<'a>>>) {
        if index.is_multiple_of(3) && phrase.len() > 5 && dice.chance(0.3) {
            cues.extend(self.choose(
                Occasion::Thought,
                phrase,
                after(line.start + phrase[0].start, 0.3),
                &mut dice,
                None,
            ));
        }
        for word in phrase {
            // A long phrase has lesser stresses on the way to its accent.
            let likelihood = if word.accented { 0.85 } else { 0.12 * word.syllables.len().min(3) as f32 };
            let stroke = stress(line, word);
            if dice.chance(likelihood) && cues.last().is_none_or(|last| since(last.what.contact, stroke) > 0.55) {
                let mut cue = self.choose(Occasion::Accent, phrase, stroke, &mut dice, None);
                cue.iter_mut().for_each(|cue| cue.what.size *= if word.accented { 1.0 } else { 0.55 });
                cues.extend(cue);
            }
        }
    }

    /// A gesture whose stroke falls on a word, if the speaker is inclined to one and has a hand for it.
    fn illustrate(
        &self,
        line: &Line,
        phrase: &[Word],
        stroke: Time,
        mut dice: Dice,
        last: Option<&Span<Cue>>,
    ) -> Option<Span<Cue<'a>>> {
        let last = last.filter(|last| last.end > line.start);
        if last.is_some_and(|last| since(last.end, stroke) < -0.1) {
            return None;
        }
        let talkative = self.dice.about("talkative").between(0.42, 0.68);
        let brevity = if phrase.len() < 3 { 0.5 } else { 1.0 };
        if !dice.chance(talkative * brevity * self.moods.vigour(stroke)) {
            return None;
        }
        let mut cue = self.choose(Occasion::Phrase, phrase, stroke, &mut dice, last.map(|last| last.what.skill))?;
        let is_lying = matches!(self.course.stance(stroke).posture, Posture::Lying { .. });
        if is_lying || self.asked.during(cue.start, cue.end).any(|asked| asked.what.uses_arms()) {
            return None;
        }
        let full = [0, 1].map(|index| self.grasps.during(cue.start, cue.end).any(|grasp| grasp.what.fills(index)));
        let preferred = hand_index(self.course.person().handedness);
        // A gesture that has not finished is followed by one of the same hand, and they flow together.
        let unfinished = last.filter(|last| last.end > cue.start).map(|last| last.what.lead);
        let lead = unfinished.unwrap_or(if dice.chance(0.68) { preferred } else { 1 - preferred });
        cue.what.lead = if full[lead] { 1 - lead } else { lead };
        cue.what.spared = full;
        cue.what.object = line.to.filter(|&to| to != self.course.who).map(Object::Person);
        (full != [true; 2]).then_some(cue)
    }

    fn listen(&self, line: &Line, phrase: &[Word], mut dice: Dice, last: Option<&Span<Cue>>) -> Option<Span<Cue<'a>>> {
        let heard = after(line.start + phrase.last()?.end, dice.between(0.0, 0.35));
        let watched = self.course.tracks.gaze(self.course.who, heard);
        let is_attending = line.speakers.iter().any(|&speaker| watched == Some(Target::Person(speaker)));
        let likelihood = if line.to == Some(self.course.who) { 0.4 } else { 0.18 };
        if !is_attending || !dice.chance(likelihood) || last.is_some_and(|last| since(last.end, heard) < 1.2) {
            return None;
        }
        self.choose(Occasion::Listening, phrase, heard, &mut dice, None)
    }

    /// A habit that suits the words and the mood, other than `last`, timed to make its contact at `stroke`.
    fn choose(
        &self,
        occasion: Occasion,
        phrase: &[Word],
        stroke: Time,
        dice: &mut Dice,
        last: Option<&Skill>,
    ) -> Option<Span<Cue<'a>>> {
        const SUITED: f32 = 3.0;
        let mood = self.moods.name(stroke);
        let habits = self.library.skill.values().filter(|&skill| last.is_none_or(|last| !std::ptr::eq(last, skill)));
        let likelihoods = habits.filter_map(|skill| {
            let habit = skill.habit.as_ref().filter(|habit| habit.of == occasion)?;
            let is_said = habit.words.iter().any(|sought| phrase.iter().any(|word| says(word, sought)));
            let is_felt = habit.feelings.iter().any(|feeling| Some(feeling.as_str()) == mood);
            Some((skill, habit.likelihood + SUITED * (f32::from(is_said) + 2.0 * f32::from(is_felt))))
        });
        let skill = pick(dice, likelihoods)?;
        let vigour = self.moods.vigour(stroke);
        let seconds = skill.seconds * dice.between(0.9, 1.15) / vigour.powf(0.3);
        let (lead, size) = (usize::from(dice.chance(0.5)), vigour * dice.between(0.75, 1.1));
        let (attack, held, breadth, object) = (self.moods.attack(stroke), Time::ZERO, None, None);
        let what = Cue {
            skill,
            contact: stroke,
            lead,
            spared: [false; 2],
            breadth,
            follows_its_lead: false,
            size,
            attack,
            held,
            object,
            flow: Flow::default(),
        };
        Some(Span {
            start: after(stroke, -seconds * skill.contact),
            end: after(stroke, seconds * (1.0 - skill.contact)),
            what,
        })
    }
}

fn ends_phrase(word: &Word) -> bool {
    word.text.trim_end_matches(['"', '\'', '’', '”', ')']).ends_with([',', '.', ';', ':', '?', '!', '—', '…'])
}

/// Whether `word` is the word `sought`, or carries it as a mark.
fn says(word: &Word, sought: &str) -> bool {
    let is_mark = !sought.starts_with(char::is_alphabetic);
    if is_mark {
        word.text.contains(sought)
    } else {
        word.text.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case(sought)
    }
}

/// When the stressed syllable of a word is under way.
fn stress(line: &Line, word: &Word) -> Time {
    let before = word.syllables.iter().position(|syllable| syllable.stressed).unwrap_or(0);
    line.start + word.start.towards(word.end, (before as f32 + 0.3) / word.syllables.len().max(1) as f32)
}

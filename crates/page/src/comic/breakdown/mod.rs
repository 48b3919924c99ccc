//! Breaks a scene down into panels, as the writer of a comic does: what each shows, and what is said in it.
//!
//! Nothing here knows how large a panel will be or where its balloons will go.

mod actions;
mod pacing;
#[cfg(test)]
mod tests;

use footlights_camera::Highlight;
use footlights_library::Library;
use footlights_library::comic::{Outline, Panel};
use footlights_world::{Felt, PersonId, PlayedScene, Target, Time, Tracks, Vowel};

use super::commentary::Commentary;
use super::instalment::Extract;
use super::parcel::{Parcel, parcels};

/// The most that one panel holds.
const MOST_LETTERS: usize = 200;
const MOST_BALLOONS: usize = 3;
/// Two who are further apart than this many metres do not share a panel to talk.
const EARSHOT: f32 = 2.8;
/// What comes later than this after a panel is not part of the same moment.
const SOON: Time = Time::millis(2500);

/// A sound that is written into the picture.
#[derive(Debug, Clone, Copy)]
pub struct Noise<'a> {
    pub time: Time,
    pub spelt: &'a str,
    /// In decibels from the loudest that there can be.
    pub loudness: f32,
}

/// What one panel shows.
#[derive(Debug, Clone)]
pub(super) struct Moment<'a> {
    pub sort: &'a Panel,
    pub time: Time,
    /// The chief first. With none it is of the whole scene.
    pub subjects: Vec<Target>,
    /// A size of shot that it insists on, whatever its sort.
    pub size: Option<&'a str>,
    pub words: Vec<Parcel<'a>>,
    pub noise: Option<Noise<'a>>,
    /// From 0 to 1.
    intensity: f32,
    /// Its instant is that of something done, and no other would do.
    is_action: bool,
    pub start: Time,
    end: Time,
}

struct Writer<'a, 't> {
    tracks: &'t Tracks<'a>,
    library: &'a Library,
    moments: Vec<Moment<'a>>,
}

/// Never empty: the first sets the scene.
pub(super) fn breakdown<'a>(
    tracks: &Tracks<'a>,
    highlights: &[Highlight],
    noises: &[Noise<'a>],
    commentary: Option<&Commentary>,
    library: &'a Library,
) -> Vec<Moment<'a>> {
    let mut writer = Writer { tracks, library, moments: Vec::new() };
    let mut actions: Vec<_> = highlights.iter().filter_map(|highlight| writer.action(highlight)).collect();
    actions.extend(tracks.scene().camera_calls.iter().filter_map(|call| writer.called_for(call)));
    actions.extend(writer.spectacles());
    writer.write(actions, parcels(tracks.scene(), commentary, &|_| true, library), noises, commentary);
    writer.establish(commentary.map_or(&[], |it| &it.opening), Time::ZERO);
    writer.find_climaxes();
    commentary.into_iter().flat_map(|it| &it.ending).for_each(|title| writer.conclude(title));
    writer.moments
}

/// The same for some of a scene that is still being played. There may be nothing in it to show.
pub(super) fn breakdown_of<'a>(
    extract: &Extract,
    tracks: &Tracks<'a>,
    highlights: &[Highlight],
    noises: &[Noise<'a>],
    library: &'a Library,
) -> Vec<Moment<'a>> {
    let (mut writer, commentary) = (Writer { tracks, library, moments: Vec::new() }, extract.commentary);
    let is_within = |time: Time| extract.times.iter().any(|times| times.contains(&time));
    let actions = highlights.iter().filter(|it| is_within(it.start)).filter_map(|it| writer.action(it)).collect();
    let noises: Vec<_> = noises.iter().copied().filter(|noise| is_within(noise.time)).collect();
    writer.write(actions, parcels(tracks.scene(), Some(commentary), extract.has, library), &noises, Some(commentary));
    if let Some(first) = extract.times.first().filter(|_| extract.opens) {
        writer.establish(&commentary.opening, first.start);
    }
    commentary.ending.iter().for_each(|title| writer.conclude(title));
    writer.moments
}

impl<'a> Moment<'a> {
    fn new(sort: &'a Panel, time: Time, subjects: Vec<Target>) -> Self {
        Self {
            sort,
            time,
            subjects,
            size: sort.size.as_deref(),
            words: Vec::new(),
            noise: None,
            intensity: 0.0,
            is_action: false,
            start: time,
            end: time,
        }
    }

    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.subjects.iter().filter_map(|target| target.person())
    }

    fn is(&self, sort: &Panel) -> bool {
        std::ptr::eq(self.sort, sort)
    }

    fn has_room_for(&self, words: &[Parcel], letters: usize) -> bool {
        let all = self.words.iter().chain(words);
        all.clone().count() <= MOST_BALLOONS && all.map(Parcel::letters).sum::<usize>() <= letters
    }

    fn include(&mut self, people: &[PersonId]) {
        for person in people.iter().copied().map(Target::Person) {
            if !self.subjects.contains(&person) {
                self.subjects.push(person);
            }
        }
    }
}

impl<'a> Writer<'a, '_> {
    fn write(
        &mut self,
        mut actions: Vec<Moment<'a>>,
        parcels: Vec<Parcel<'a>>,
        noises: &[Noise<'a>],
        commentary: Option<&Commentary>,
    ) {
        actions.sort_by_key(|action| action.time);
        let mut actions = actions.into_iter().peekable();
        for parcel in parcels {
            // What is under way when a line starts comes before it, unless one picture can show both.
            let comes_first = |action: &Moment, writer: &Writer| {
                action.time < parcel.start || action.start < parcel.start && !writer.can_carry(action, &parcel)
            };
            while let Some(action) = actions.next_if(|action| comes_first(action, self)) {
                self.show(action);
            }
            let during = actions.next_if(|action| action.time < parcel.end && self.can_carry(action, &parcel));
            self.say(parcel, during);
        }
        actions.for_each(|action| self.show(action));
        self.vary_long_speeches();
        self.sound(noises);
        self.illustrate_narration();
        commentary.into_iter().for_each(|it| self.add_legends(&it.remarks));
    }

    fn scene(&self) -> &'a PlayedScene {
        self.tracks.scene()
    }

    fn sort(&self, name: &str) -> &'a Panel {
        &self.library.panel[name]
    }

    fn is_rested(&self, sort: &Panel) -> bool {
        !self.moments.iter().rev().take(sort.rest).any(|moment| moment.is(sort))
    }

    fn are_there(&self, people: &[PersonId], time: Time) -> bool {
        people.iter().all(|&who| self.tracks.on_stage(who, time))
    }

    fn are_near(&self, people: impl Iterator<Item = PersonId>, others: &[PersonId], time: Time) -> bool {
        let place = |who: PersonId| Some(self.tracks.stance(who, time)?.point());
        let mut apart =
            people.flat_map(|one| others.iter().map(move |&other| Some(place(one)?.distance(place(other)?))));
        apart.all(|apart| apart.is_some_and(|apart| apart <= EARSHOT))
    }

    fn can_carry(&self, action: &Moment, parcel: &Parcel) -> bool {
        let speakers = parcel.speakers();
        let is_among = speakers.iter().all(|who| action.people().any(|subject| subject == *who));
        let is_near = action.people().next().is_some() && self.are_near(action.people(), speakers, action.time);
        action.size.is_none() && self.are_there(speakers, action.time) && (is_among || is_near && !action.sort.inset)
    }

    fn say(&mut self, parcel: Parcel<'a>, during: Option<Moment<'a>>) {
        let felt = self.feeling_in(&parcel);
        let calls_for = |sort: &&Panel| {
            felt.is_some_and(|felt| sort.feelings.contains(&felt.feeling) && felt.strength >= sort.least)
                && self.is_rested(sort)
        };
        let (glare, speakers) = (self.sort("glare"), parcel.speakers().to_vec());
        let heated = self.library.panel.values().filter(|sort| !std::ptr::eq(*sort, glare)).find(calls_for);
        // A feeling tells more than a cross or a gesture that goes with it.
        let during = during.filter(|action| heated.is_none() || !action.is(self.sort("business")));
        let (time, is_shouted) = (self.telling_instant(&parcel), parcel.style.outline == Outline::Burst);
        if during.is_none() && calls_for(&glare) && self.are_there(&speakers, time) {
            self.moments.push(Moment::new(glare, time, vec![Target::Person(speakers[0])]));
        }
        let plain = self.sort(if speakers.is_empty() { "narration" } else { "talk" });
        let mut moment = during.unwrap_or_else(|| Moment::new(heated.unwrap_or(plain), time, Vec::new()));
        let heat = felt.filter(|_| heated.is_some()).map_or(0.0, |felt| felt.strength * 0.85);
        moment.intensity = moment.intensity.max(if is_shouted { 0.6 + heat * 0.4 } else { heat });
        moment
            .include(&speakers.iter().copied().filter(|&who| self.are_there(&[who], moment.time)).collect::<Vec<_>>());
        (moment.end, moment.words) = (parcel.end, vec![parcel]);
        match self.moments.last().and_then(|last| self.joined(last, &moment)) {
            Some(joined) => *self.moments.last_mut().expect("it was just joined") = joined,
            None => self.moments.push(moment),
        }
    }

    /// One panel for two, if it would tell both as well.
    fn joined(&self, last: &Moment<'a>, next: &Moment<'a>) -> Option<Moment<'a>> {
        let (talk, exchange, narration) = (self.sort("talk"), self.sort("exchange"), self.sort("narration"));
        let parcel = &next.words[0];
        let is_plain = |moment: &Moment| moment.is(talk) || moment.is(exchange) || moment.is(narration);
        let is_mid_sentence =
            last.words.last().is_some_and(|before| before.text.ends_with(|it: char| it.is_alphabetic() || it == ','));
        let is_roomy = is_plain(last) && is_plain(next) || is_mid_sentence;
        let letters = if is_roomy { MOST_LETTERS } else { MOST_LETTERS * 2 / 3 };
        if parcel.start > last.end + SOON || !last.has_room_for(&next.words, letters) || last.size.is_some() {
            return None;
        }
        let is_afterthought = parcel.line.is_none()
            && !parcel.speakers().is_empty()
            && last.words.last().is_some_and(|before| before.line.is_some() && before.source == parcel.source);
        let goes_on = is_afterthought || last.words.last().is_some_and(|before| parcel.continues(before));
        let is_newcomer = |who: &PersonId| last.people().all(|subject| subject != *who);
        let is_answer = parcel.speakers().iter().any(is_newcomer) && !last.subjects.is_empty();
        // Someone who comes back after an answer would be read before it, and one two-shot after another is dull.

        let is_third_voice = !goes_on && last.is(exchange);
        let is_another = is_answer && self.moments.iter().rev().nth(1).is_some_and(|before| before.is(exchange));
        // A caption leads in to what it tells of.
        let is_lead_in = parcel.line.is_none() && !is_afterthought && !last.is(narration) && !last.words.is_empty();

        // An answer from the left must go well below its question, which takes a tall panel unless both are short.
        let across = |who: PersonId| self.tracks.stance(who, next.time).map_or(0.0, |stance| stance.at.x);
        let is_backwards = is_answer && last.people().any(|asker| across(asker) > across(parcel.speakers()[0]));
        if is_lead_in
            || is_third_voice
            || (is_another || is_backwards) && !last.has_room_for(&next.words, MOST_LETTERS / 3)
        {
            return None;
        }
        let keeps_last = match (is_plain(last), is_plain(next)) {
            (_, true) if parcel.speakers().is_empty() => true,
            _ if last.is(narration) => false,
            (false, true) if !is_answer && (goes_on || last.is_action) => true,
            (false, false) if goes_on && last.is(next.sort) && !next.is_action => true,
            (true, true) => !is_answer,
            // Someone who sits down in a rage and speaks needs one panel, not two.
            (false, false) if last.is(self.sort("business")) && last.words.is_empty() && !is_answer => false,
            _ => return None,
        };
        let mut joined = if keeps_last { last.clone() } else { next.clone() };
        joined.words = [&last.words[..], &next.words].concat();
        let speakers: Vec<_> = joined.words.iter().flat_map(Parcel::speakers).copied().collect();
        if is_answer {
            joined.subjects.clear();
            joined.sort = exchange;
        }
        joined.include(&speakers);
        joined.end = next.end;
        let is_together = joined.subjects.len() <= 2 && self.are_near(joined.people(), &speakers, joined.time);
        (self.are_there(&speakers, joined.time) && (is_together || !is_answer)).then_some(joined)
    }

    /// A feeling that comes on with a line. A mood that lasts the scene is no reason for one panel to stand out.
    fn feeling_in(&self, parcel: &Parcel) -> Option<&'a Felt> {
        let (line, who) = (parcel.line?, *parcel.speakers().first()?);
        let feelings = &self.tracks.part(who).feelings;
        let felt = *feelings[..feelings.partition_point(|felt| felt.start < parcel.end)].last()?;
        (felt.start + SOON >= line.start && felt.end > parcel.start).then_some(felt)
    }

    /// When the speaker is there, with their mouth open on a word that they lean on, and their gesture has had time.
    fn telling_instant(&self, parcel: &Parcel) -> Time {
        let middle = parcel.start.towards(parcel.end, 0.55);
        let Some(line) = parcel.line else { return middle };
        let syllables =
            line.words.iter().filter(|it| (parcel.start..parcel.end).contains(&(line.start + it.start))).flat_map(
                |word| {
                    word.syllables.iter().enumerate().map(move |(at, syllable)| {
                        let time = line.start
                            + word.start
                            + (word.end - word.start).scaled((at as f32 + 0.55) / word.syllables.len() as f32);
                        let merit = f32::from(word.accented) * 0.5
                            + f32::from(syllable.stressed)
                            + f32::from(syllable.vowel == Vowel::Aa);
                        (
                            time,
                            merit + 10.0 * f32::from(self.are_there(parcel.speakers(), time))
                                - (time - middle).seconds().abs() * 0.5,
                        )
                    })
                },
            );
        syllables.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(middle, |(time, _)| time)
    }
}

//! Finds the sound effects of a scene: those of its feet, its doors, its skills, its cues and its events.

use footlights_library::Library;
use footlights_library::place::Shelter;
use footlights_library::sound::{Occasion, Sound};
use footlights_motion::Footstep;
use footlights_world::{Department, Dice, Effect, Incident, PersonId, PlayedScene, Step, Time};

use super::crowd;

/// One sounding of an effect.
pub(crate) struct Stroke<'l> {
    pub sound: &'l Sound,
    /// Above its usual loudness.
    pub decibels: f32,
    pub dice: Dice,
}

/// Each with its time in the scene, in no order.
pub(crate) fn of<'l>(
    scene: &PlayedScene,
    footsteps: impl Iterator<Item = Footstep>,
    library: &'l Library,
) -> Vec<(Time, Stroke<'l>)> {
    let is_outdoors = library.place.get(&scene.set.places[0].kind).is_some_and(|it| it.shelter == Shelter::Outdoors);
    let tread = on(if is_outdoors { Occasion::FootfallOutdoors } else { Occasion::FootfallIndoors }, library);
    let foot = |Footstep { who, time, force }| {
        const ADULT_HEIGHT: f32 = 1.7;
        let weight = scene.company[who.0].body.height / ADULT_HEIGHT;
        Some((time, tread?, 20.0 * (force * weight).log10()))
    };
    let is_named = |who: PersonId| scene.company[who.0].group.is_none();
    let (feet, many_feet): (Vec<_>, Vec<_>) = footsteps.partition(|footstep| is_named(footstep.who));
    let (steps, many_steps): (Vec<_>, Vec<_>) = scene.steps.iter().partition(|step| is_named(step.actor));
    let [own, members] = [(feet, steps), (many_feet, many_steps)].map(|(feet, steps)| {
        feet.into_iter().filter_map(foot).chain(steps.into_iter().flat_map(|step| of_step(step, scene, library)))
    });
    let crowd = crowd::thinned(members).chain(crowd::swells(scene, library));
    let cues = scene.cues.iter().filter(|cue| cue.department == Department::Sound).flat_map(|cue| {
        let strokes = |sound: &'l Sound| sound.strokes_for(&cue.text, library).into_iter().map(move |at| (at, sound));
        let strokes = library.sound_named_in(&cue.text).into_iter().flat_map(strokes);
        strokes.map(|(at, sound)| (cue.start + Time::from_seconds(at), sound, 0.0)).collect::<Vec<_>>()
    });
    let events = scene.incidents.iter().flat_map(|incident| of_incident(incident, scene, library));
    // Chance goes by the beat's own clock, so that a longer line does not change the sounds that follow it.
    let stroke = |(time, sound, decibels): (Time, &'l Sound, f32)| {
        let beat = scene.beats[..scene.beats.partition_point(|beat| beat.start <= time)].last();
        let (id, since) = beat.map_or((0, time), |beat| (beat.id.0, time - beat.start));
        (time, Stroke { sound, decibels, dice: Dice::new(id).number(since.ticks() as u64) })
    };
    own.chain(crowd).chain(cues).chain(events).map(stroke).collect()
}

/// The sounds of a step's skill, or else that of what it swings.
fn of_step<'l>(step: &Step, scene: &PlayedScene, library: &'l Library) -> Vec<(Time, &'l Sound, f32)> {
    /// A lid or a drawer, against a door.
    const SMALL: f32 = -8.0;
    let at = |share: f32| step.start + (step.end - step.start).scaled(share);
    let own = library.sound.values().filter_map(|sound| Some((sound, sound.skills.get(&step.skill)?)));
    let mut strokes: Vec<_> =
        own.flat_map(|(sound, shares)| shares.iter().map(move |&it| (at(it), sound, 0.0))).collect();
    if let (&Effect::Swing { door, open, reach, .. }, []) = (&step.effect, &strokes[..]) {
        let (time, sound) = if open {
            (step.start + reach, on(Occasion::DoorOpens, library))
        } else {
            let slam = library.sound_named_in(&words_of(step, scene)).filter(|it| it.on == Some(Occasion::DoorSlams));
            (step.end - reach - Time::millis(40), slam.or_else(|| on(Occasion::DoorShuts, library)))
        };
        let decibels = if scene.set.things[door.0].doorway.is_some() { 0.0 } else { SMALL };
        strokes.extend(sound.map(|sound| (time, sound, decibels)));
    }
    strokes
}

/// The sounds of an event as it starts, while it lasts and as it ends. Those that go on swell and die away with it.
fn of_incident<'l>(incident: &Incident, scene: &PlayedScene, library: &'l Library) -> Vec<(Time, &'l Sound, f32)> {
    /// Weather that is heard through a roof.
    const MUFFLED: f32 = -9.0;
    let Some(event) = library.event.get(&incident.event) else { return Vec::new() };
    let decibels = if event.look.rain > 0.0 && scene.set.places[0].walled { MUFFLED } else { 0.0 };
    let once = [(incident.start, &event.sounds.start), (incident.end, &event.sounds.end)];
    let once = once.into_iter().filter_map(|(time, sound)| Some((time, sound.as_ref()?, 1.0)));
    let over = (incident.end + Time::from_seconds(event.onset)).min(scene.length);
    let during = event.sounds.during.iter().flat_map(|(sound, apart)| {
        let apart = Time::from_seconds(*apart);
        let times = std::iter::successors(Some(incident.start), move |&time| Some(time + apart));
        times.take_while(|&time| time < over).map(move |time| (time, sound, incident.strength(event, time + apart)))
    });
    let heard = once.chain(during).filter(|&(time, _, strength)| time < scene.length && strength > 0.0);
    let stroke = |(time, sound, strength): (_, _, f32)| {
        Some((time, library.sound.get(sound)?, decibels + 20.0 * strength.log10()))
    };
    heard.filter_map(stroke).collect()
}

/// The words of the direction that a step comes from.
fn words_of(step: &Step, scene: &PlayedScene) -> String {
    let span = step.origin.span;
    let passage = scene.script[..scene.script.partition_point(|it| it.origin.span.start <= span.start)].last();
    let words = passage.into_iter().flat_map(|passage| passage.words().zip(&passage.offsets));
    words
        .filter(|&(_, offset)| (span.start..span.end).contains(offset))
        .map(|(word, _)| word)
        .collect::<Vec<_>>()
        .join(" ")
}

fn on(occasion: Occasion, library: &Library) -> Option<&Sound> {
    library.sound.values().find(|sound| sound.on == Some(occasion))
}

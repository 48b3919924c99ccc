//! How much of the time the audience cannot see who is speaking.

use std::ops::AddAssign;

use footlights_script::Voice;
use footlights_world::{House, Line, PersonId, PlayedScene, Screen, Spot, Time, Tracks};
use serde::Serialize;

use crate::tally::moments;
use crate::{Mean, Trace};

/// A face is masked when it is hidden from more than this share of the seats.
const MOST_SEATS: f32 = 1.0 / 3.0;
/// How many of the longest maskings are kept.
const WORST: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Sightlines {
    /// The percentage of the time spent speaking on stage for which the speaker is masked.
    pub hidden: Mean,
    /// The longest first.
    pub worst: Vec<Masking>,
}

/// A stretch of one line for which its speaker is masked.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Masking {
    pub scene: usize,
    pub start: Time,
    pub end: Time,
    pub line: u32,
    pub speaker: String,
    /// The percentage of the seats that cannot see the face, at the worst.
    pub seats: u32,
    /// Who is most in the way then; `None` if it is the furniture.
    pub by: Option<String>,
}

impl Sightlines {
    /// A good blocking masks its speakers for less than this percentage of the time.
    pub const MOST_HIDDEN: f64 = 2.0;

    /// Times are on the scene's clock.
    pub fn of(scene: &PlayedScene) -> Self {
        let (tracks, house, mut sightlines) = (Tracks::new(scene), House::of(&scene.set), Self::default());
        for line in scene.lines.iter().filter(|line| line.voice == Voice::OnStage) {
            line.speakers.iter().for_each(|&speaker| sightlines.watch(line, speaker, &tracks, &house));
        }
        sightlines.keep_the_worst();
        sightlines
    }

    fn watch(&mut self, line: &Line, speaker: PersonId, tracks: &Tracks, house: &House) {
        let scene = tracks.scene();
        let name = |who: PersonId| scene.company[who.0].name.clone();
        let (mut last, mut share, mut masking) = (None, 0.0, None::<Masking>);
        for start in moments(line.start, line.end, Trace::INTERVAL) {
            let Some(view) = View::of(speaker, start, tracks) else { continue };
            if last.as_ref() != Some(&view) {
                share = house.hidden_share(view.face, &view.screens);
            }
            let (view, end) = (last.insert(view), line.end.min(start + Trace::INTERVAL));
            // Shares of an even number of seats could fall either side of a third by rounding alone.
            let (is_masked, seconds) = (share > MOST_SEATS + 1e-4, f64::from(end - start));
            self.hidden.add_sum(if is_masked { 100.0 * seconds } else { 0.0 }, seconds);
            if !is_masked {
                self.worst.extend(masking.take());
                continue;
            }
            let (scene, line, seats) = (scene.number, line.origin.line, (share * 100.0).round() as u32);
            let begun = || Masking { scene, start, end, line, speaker: name(speaker), seats: 0, by: None };
            let masking = masking.get_or_insert_with(begun);
            masking.end = end;
            if seats > masking.seats {
                (masking.seats, masking.by) = (seats, view.most_in_the_way(house).map(name));
            }
        }
        self.worst.extend(masking);
    }

    fn keep_the_worst(&mut self) {
        self.worst.sort_by_key(|masking| masking.start - masking.end);
        self.worst.truncate(WORST);
    }
}

impl AddAssign<&Self> for Sightlines {
    fn add_assign(&mut self, other: &Self) {
        self.hidden += other.hidden;
        self.worst.extend_from_slice(&other.worst);
        self.keep_the_worst();
    }
}

/// A face, and all who might hide it.
#[derive(PartialEq)]
struct View {
    face: Spot,
    others: Vec<PersonId>,
    screens: Vec<Screen>,
}

impl View {
    /// `None` for a speaker who is off stage.
    fn of(speaker: PersonId, time: Time, tracks: &Tracks) -> Option<Self> {
        let face = tracks.head(speaker, time).filter(|_| tracks.on_stage(speaker, time))?;
        let others = tracks.scene().company.iter().enumerate().filter(|&(who, _)| who != speaker.0);
        let screens = others.filter_map(|(who, person)| {
            Some((PersonId(who), Screen::of(&tracks.stance(PersonId(who), time)?, &person.body)))
        });
        let (others, screens) = screens.unzip();
        Some(Self { face, others, screens })
    }

    fn most_in_the_way(&self, house: &House) -> Option<PersonId> {
        let shares = self.screens.iter().map(|screen| house.share_hidden_by(self.face, screen));
        let (&who, share) = self.others.iter().zip(shares).max_by(|one, other| one.1.total_cmp(&other.1))?;
        (share > house.hidden_share(self.face, &[])).then_some(who)
    }
}

//! Builds small performances a step at a time.

pub mod repertoire;

use footlights_library::action::Kind;
use footlights_library::people::Gender;
use footlights_library::{Colour, Library};
use footlights_script::{LineId, Voice};
use footlights_world::*;
use glam::{Vec2, Vec3};

pub const CHILD: Body = Body { height: 1.18, age: 7.0, girth: 0.3, curves: 0.0, beast: None };
pub const WOMAN: Body = Body { height: 1.62, age: 30.0, girth: 0.25, curves: 1.0, beast: None };
pub const TALL: Body = Body { height: 1.9, age: 40.0, girth: 0.3, curves: 0.0, beast: None };
pub const STOUT: Body = Body { height: 1.68, age: 60.0, girth: 0.95, curves: 0.0, beast: None };

/// The one who acts, and someone to act towards.
pub const ADA: PersonId = PersonId(0);
pub const BEN: PersonId = PersonId(1);

/// A scene whose length is the end of the last thing added, which is when the next thing starts.
pub struct Rehearsal {
    pub scene: PlayedScene,
}

impl Rehearsal {
    /// Ada stands centre, facing front.
    pub fn of(body: Body) -> Self {
        let (name, kind, period) = ("stage".into(), "stage".into(), "modern".into());
        let stage =
            Place { name, kind, period, centre: Vec2::ZERO, size: Vec2::new(12.0, 8.0), walled: false, seed: 1 };
        let scene = PlayedScene {
            id: LineId(1),
            number: 1,
            heading: String::new(),
            length: Time::millis(500),
            company: Vec::new(),
            set: Set { places: vec![stage], things: Vec::new(), marks: Vec::new(), hour: Hour::Day, ..Set::default() },
            opening: State::default(),
            beats: Vec::new(),
            steps: Vec::new(),
            lines: Vec::new(),
            gazes: Vec::new(),
            feelings: Vec::new(),
            captions: Vec::new(),
            episodes: Vec::new(),
            script: Vec::new(),
            cues: Vec::new(),
            voices: Vec::new(),
            lights: Vec::new(),
            situations: Vec::new(),
            incidents: Vec::new(),
            camera_calls: Vec::new(),
            transitions: Vec::new(),
            style: None,
        };
        Self { scene }.with(body, Stance::standing(Vec2::ZERO, Facing::FRONT))
    }

    pub fn with(mut self, body: Body, stance: Stance) -> Self {
        self.scene.company.push(person(body, self.scene.company.len() as u32));
        self.scene.opening.people.push(Some(stance));
        self
    }

    /// Adds a thing, facing front.
    pub fn thing(mut self, kind: &str, at: Spot) -> Self {
        let (size, grip) = match kind {
            "cup" => ([0.16, 0.16, 0.09], Some([0.06, 0.0, 0.05])),
            "letter" => ([0.21, 0.14, 0.012], Some([0.0, 0.0, 0.006])),
            "suitcase" => ([0.17, 0.52, 0.42], Some([0.0, 0.0, 0.41])),
            "parcel" => ([0.22, 0.16, 0.13], Some([0.0, 0.0, 0.065])),
            "chair" => ([0.48, 0.48, 0.92], None),
            _ => ([1.8, 0.6, 0.4], None),
        };
        self.scene.set.things.push(Thing {
            name: kind.into(),
            kind: kind.into(),
            at,
            facing: Facing::FRONT,
            size: size.into(),
            colour: Colour::hex(0xb06a50),
            solid: grip.is_none(),
            grip: grip.map(Vec3::from),
            seats: Vec::new(),
            surface: None,
            doorway: None,
            hinges: Vec::new(),
            carried_by: None,
            named: false,
            mention: None,
        });
        self.scene.opening.things.push(Whereabouts::Resting { at, facing: Facing::FRONT });
        self
    }

    /// Ada opens the scene with its first thing in her hand.
    pub fn holding(mut self) -> Self {
        self.scene.opening.things[0] = repertoire::IN_HAND;
        self
    }

    pub fn wait(mut self, seconds: f32) -> Self {
        self.scene.length += Time::from_seconds(seconds);
        self
    }

    /// Goes through `points` from where Ada is.
    pub fn go(self, skill: &str, points: &[[f32; 2]], facing: f32) -> Self {
        let from = self.stance();
        let path: Vec<_> = [from.at].into_iter().chain(points.iter().map(|&[x, y]| Vec3::new(x, y, 0.0))).collect();
        let speed =
            Library::builtin().skill[skill].speed.unwrap_or(1.0) * (self.scene.company[0].body.height / 1.7).sqrt();
        let seconds = Walk::plan(&path, Some(from.facing), Facing(facing), speed).unwrap().seconds;
        self.step(
            ADA,
            skill,
            None,
            seconds,
            Effect::Walk { path, facing: Facing(facing), leaves: false, facings: Vec::new() },
        )
    }

    /// Is steered for so many seconds, with the speeds forward and leftward and the rate of turn that `steer` gives.
    pub fn steered(self, skill: &str, seconds: f32, steer: impl Fn(f32) -> [f32; 3]) -> Self {
        let from = self.stance();
        let (mut path, mut facings, mut pace) = (vec![from.at], vec![from.facing], Vec3::ZERO);
        for sample in 0..(seconds * 6.0) as usize {
            pace = pace.lerp(steer(sample as f32 / 6.0).into(), 0.6);
            let (at, facing) = (path[sample], facings[sample]);
            path.push(at + (facing.rotate(Vec2::new(pace.y, -pace.x)) / 6.0).extend(0.0));
            facings.push(facing.turned(pace.z / 6.0));
        }
        let facing = facings[facings.len() - 1];
        self.step(ADA, skill, None, seconds, Effect::Walk { path, facing, leaves: false, facings })
    }

    /// All that has been done so far was done as one of a group.
    pub fn in_a_group(mut self) -> Self {
        self.scene.company[0].group = Some("Group1".into());
        self.scene.steps.iter_mut().for_each(|step| step.cause = Cause::Group);
        self
    }

    pub fn settle(self, skill: &str, [x, y]: [f32; 2], facing: f32, posture: Posture) -> Self {
        let to = Stance { at: Vec3::new(x, y, 0.0), facing: Facing(facing), posture };
        self.step(ADA, skill, None, seconds(skill), Effect::Settle { to })
    }

    pub fn play(self, who: PersonId, skill: &str, target: Option<Target>) -> Self {
        self.step(who, skill, target, seconds(skill), Effect::None)
    }

    /// The first thing of the set changes places, half way through the step.
    pub fn handle(self, who: PersonId, skill: &str, at: Spot, to: Whereabouts) -> Self {
        let seconds = seconds(skill) * if at.z < 0.4 { 1.35 } else { 1.0 };
        let (thing, contact) = (ThingId(0), self.scene.length + Time::from_seconds(seconds / 2.0));
        self.step(
            who,
            skill,
            Some(Target::Thing(thing)),
            seconds,
            Effect::Handle { thing, at, contact, to, flight: Time::ZERO },
        )
    }

    /// Starts the next step when the last one did.
    pub fn together(mut self) -> Self {
        self.scene.length = self.scene.steps.last().unwrap().start;
        self
    }

    pub fn look(mut self, who: PersonId, target: Target) -> Self {
        self.scene.gazes.push(Gaze { who, start: self.scene.length, target: Some(target) });
        self
    }

    pub fn feel(mut self, feeling: &str, seconds: f32) -> Self {
        let (start, end) = (self.scene.length, self.scene.length + Time::from_seconds(seconds));
        self.scene.feelings.push(Felt { who: ADA, feeling: feeling.into(), strength: 1.0, start, end });
        self
    }

    /// A beat in which Ada speaks: a syllable for every three letters, and an accent on each long word.
    pub fn say(mut self, id: u64, text: &str, voice: Voice) -> Self {
        let (start, mut clock) = (self.scene.length, Time::ZERO);
        let word = |text: &str| {
            let syllable = |(index, letters): (usize, &[u8])| Syllable {
                vowel: [Vowel::Aa, Vowel::Ee, Vowel::Ih, Vowel::Oh, Vowel::Ou][usize::from(letters[0]) % 5],
                stressed: index == 0,
                labial: b"bmp".contains(&letters[0]),
            };
            let syllables: Vec<_> = text.as_bytes().chunks(3).enumerate().map(syllable).collect();
            let (start, end) = (clock, clock + Time::millis(180 * syllables.len() as i64));
            clock = end + Time::millis(if text.ends_with(char::is_alphabetic) { 0 } else { 400 });
            let phones = |syllable: &Syllable| if syllable.labial { "m aa1" } else { "d eh" };
            let phones = syllables.iter().map(phones).collect::<Vec<_>>().join(" ");
            Word { text: text.into(), start, end, syllables, phones, accented: text.len() > 5 }
        };
        let words = text.split(' ').map(word).collect();
        let (origin, end) = (Origin { id: LineId(id), ..Origin::default() }, start + clock);
        self.scene.beats.push(Beat { id: origin.id, start });
        self.scene.lines.push(Line {
            speakers: vec![ADA],
            opens_speech: true,
            voice,
            to: None,
            start,
            end,
            words,
            delivery: Default::default(),
            origin,
        });
        self.scene.length = end;
        self
    }

    fn stance(&self) -> Stance {
        Tracks::new(&self.scene).stance(ADA, self.scene.length).unwrap()
    }

    fn step(mut self, actor: PersonId, skill: &str, target: Option<Target>, seconds: f32, effect: Effect) -> Self {
        let (start, end) = (self.scene.length, self.scene.length + Time::from_seconds(seconds));
        let (kind, skill, origin, why) = (Kind::Gesture, skill.into(), Origin::default(), String::new());
        self.scene.steps.push(Step {
            actor,
            kind,
            skill,
            target,
            hand: Some(Hand::Right),
            start,
            end,
            held: Time::ZERO,
            effect,
            origin,
            cause: Default::default(),
            rules: Vec::new(),
            why,
        });
        self.scene.length = end;
        self
    }
}

fn seconds(skill: &str) -> f32 {
    Library::builtin().skill.get(skill).map_or(1.0, |skill| skill.seconds)
}

fn person(body: Body, seed: u32) -> Person {
    let garment =
        |kind: &str, colour| Garment { kind: kind.into(), colour: Colour::hex(colour), trim: Colour::hex(0xf0e8d8) };
    Person {
        name: format!("ROLE {seed}"),
        gender: if body.curves > 0.5 { Gender::Female } else { Gender::Male },
        importance: seed + 1,
        handedness: Hand::Right,
        body,
        features: Features {
            skin: Colour::hex(0xd9a27c),
            eyes: Colour::hex(0x50381f),
            jaw: 0.5,
            face_length: 0.5,
            nose_size: 0.5,
            nose_bridge: 0.5,
            eye_size: 0.5,
            eye_spacing: 0.5,
            eye_shape: 0.5,
            brow_weight: 0.5,
            mouth_width: 0.5,
            freckles: false,
        },
        hair: Hair {
            style: "parted".into(),
            colour: Colour::hex(0x4a3020),
            moustache: false,
            beard: false,
            whiskers: None,
        },
        costume: Costume {
            garments: vec![
                garment("shoes", 0x403028),
                garment("trousers", 0x606878),
                garment("jumper", 0xc05040 + seed * 0x4060),
            ],
            spares: Vec::new(),
        },
        seed,
        ghost: false,
        animal: None,
        group: None,
    }
}

//! One person's part in a scene, as the behaviours of BML.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::feeling::Expression;
use footlights_script::Voice;
use footlights_world::{Effect, Hand, Line, PersonId, Posture, Stance, Step, Target, Time, Tracks, Whereabouts};

use super::targets::Targets;
use crate::xml::escape;

/// A walk that ends within so many metres of its target has gone to it.
const ARRIVED: f32 = 2.0;
/// How far off the spot is that someone turns to face.
const AHEAD: f32 = 3.0;

pub(super) struct Behaviour {
    pub element: &'static str,
    pub start: Time,
    pub end: Time,
    pub attributes: Vec<(&'static str, String)>,
    /// As XML.
    pub content: Option<String>,
}

impl Behaviour {
    fn new(element: &'static str, start: Time, end: Time) -> Self {
        Self { element, start, end, attributes: Vec::new(), content: None }
    }

    fn with(self, name: &'static str, value: impl Into<String>) -> Self {
        self.with_any(name, Some(value))
    }

    fn with_any(mut self, name: &'static str, value: Option<impl Into<String>>) -> Self {
        self.attributes.extend(value.map(|value| (name, value.into())));
        self
    }

    fn holding(self, content: String) -> Self {
        Self { content: Some(content), ..self }
    }
}

/// In order of starting.
pub(super) fn of(who: PersonId, tracks: &Tracks, targets: &mut Targets, library: &Library) -> Vec<Behaviour> {
    let (scene, part) = (tracks.scene(), tracks.part(who));
    let mut behaviours = Vec::new();
    let mut stance = scene.opening.people[who.0];
    let found = stance.filter(|stance| stance.posture != Posture::Standing);
    behaviours.extend(found.map(|stance| posture(stance, Time::ZERO, Time::ZERO, targets)));
    for step in &part.steps {
        behaviours.extend(deed(step, stance, tracks, targets));
        stance = step.stance(stance, step.end);
    }
    behaviours.extend(part.lines.iter().copied().filter(|line| !line.words.is_empty()).map(speech));

    let mut gazes = part.gazes.clone();
    gazes.dedup_by_key(|gaze| gaze.target);
    let ends = gazes.iter().skip(1).map(|next| next.start).chain([scene.length]);
    for (gaze, end) in gazes.iter().zip(ends).filter(|(gaze, end)| gaze.start < *end) {
        let look = |target| Behaviour::new("gaze", gaze.start, end).with("target", targets.id(target));
        behaviours.extend(gaze.target.map(look).map(|look| look.with("influence", "HEAD")));
    }
    for felt in &part.feelings {
        let lexemes = library.feeling.get(&felt.feeling).into_iter().flat_map(|feeling| face_lexemes(&feeling.face));
        behaviours.extend(lexemes.map(|(lexeme, amount)| {
            let amount = format!("{:.2}", (amount * felt.strength).min(1.0));
            Behaviour::new("faceLexeme", felt.start, felt.end).with("lexeme", lexeme).with("amount", amount)
        }));
    }
    behaviours.sort_by_key(|behaviour| behaviour.start);
    behaviours
}

fn speech(line: &Line) -> Behaviour {
    let voice = match line.voice {
        Voice::OnStage => None,
        Voice::OffStage => Some("off"),
        Voice::Over => Some("over"),
    };
    let text = format!("<text>{}</text>", escape(&line.text()));
    Behaviour::new("speech", line.start, line.end).with_any("fl:voice", voice).holding(text)
}

/// Looks and feelings are left to the scene's gazes and feelings, which have their substance.
fn deed(step: &Step, before: Option<Stance>, tracks: &Tracks, targets: &mut Targets) -> Option<Behaviour> {
    let behaviour = |element| Behaviour::new(element, step.start, step.end);
    let mode = step.hand.map(|hand| match hand {
        Hand::Left => "LEFT_HAND",
        Hand::Right => "RIGHT_HAND",
        Hand::Both => "BOTH_HANDS",
    });
    let gesture =
        behaviour("gesture").with("lexeme", step.skill.to_uppercase().replace('-', "_")).with_any("mode", mode);
    Some(match (&step.effect, step.skill.as_str()) {
        (Effect::Walk { path, facing, .. }, _) if path.len() == 1 => {
            let ahead = Target::Spot(path[0] + (facing.direction() * AHEAD).extend(1.5));
            behaviour("gaze").with("target", targets.id(ahead)).with("influence", "WHOLE")
        }
        (Effect::Walk { path, leaves, .. }, skill) => {
            let (&from, &to) = (path.first()?, path.last()?);
            let is_reached = |&target: &Target| {
                let spot =
                    tracks.spot(target, step.end).filter(|_| !matches!(target, Target::Spot(_) | Target::Audience));
                spot.is_some_and(|spot| spot.truncate().distance(to.truncate()) < ARRIVED)
            };
            behaviour("locomotion")
                .with("target", targets.id(Target::Spot(to)))
                .with("manner", skill.to_uppercase())
                .with_any("fl:to", step.target.filter(is_reached).map(|target| targets.id(target)))
                .with_any("fl:enters", before.is_none().then(|| targets.id(Target::Spot(from))))
                .with_any("fl:exits", leaves.then_some("true"))
        }
        (&Effect::Settle { to }, _) => posture(to, step.start, step.end, targets),
        (&Effect::Handle { thing, to, .. }, _) => {
            let receiver = match to {
                Whereabouts::Held { by, .. } if by != step.actor => Some(targets.id(Target::Person(by))),
                _ => None,
            };
            gesture.with("fl:object", targets.id(Target::Thing(thing))).with_any("fl:to", receiver)
        }
        (Effect::Swing { .. }, "door" | "push-through") | (_, "look" | "feel") => return None,
        (&Effect::Swing { door, open, .. }, _) => behaviour("gesture")
            .with("lexeme", if open { "OPEN" } else { "CLOSE" })
            .with_any("mode", mode)
            .with("fl:object", targets.id(Target::Thing(door))),
        (_, "nod") => behaviour("head").with("lexeme", "NOD"),
        (_, "shake-head") => behaviour("head").with("lexeme", "SHAKE"),
        _ if step.kind == Kind::Point => {
            behaviour("pointing").with("target", targets.id(step.target?)).with_any("mode", mode)
        }
        _ => {
            let party = if matches!(step.kind, Kind::Gesture | Kind::Give) { "fl:to" } else { "fl:object" };
            gesture.with_any(party, step.target.map(|target| targets.id(target)))
        }
    })
}

fn posture(stance: Stance, start: Time, end: Time, targets: &mut Targets) -> Behaviour {
    let name = match stance.posture {
        Posture::Standing => "STANDING",
        Posture::Sitting { .. } => "SITTING",
        Posture::Kneeling => "CROUCHING",
        Posture::Lying { .. } => "LYING",
    };
    let on = stance.posture.support().map(|thing| targets.id(Target::Thing(thing)));
    Behaviour::new("postureShift", start, end).with_any("fl:on", on).holding(format!(r#"<stance type="{name}"/>"#))
}

/// The parts of an expression that BML has words for and that can be seen, with their amounts.
fn face_lexemes(face: &Expression) -> impl Iterator<Item = (&'static str, f32)> + use<> {
    let lexemes = [
        ("RAISE_MOUTH_CORNERS", face.smile),
        ("LOWER_BROWS", -face.brow_inner),
        ("OBLIQUE_BROWS", face.brow_inner - face.brow_outer.max(0.0)),
        ("WIDEN_EYES", face.stare),
        ("RAISE_BROWS", face.brow_outer),
        ("LOWER_MOUTH_CORNERS", -face.smile),
        ("OPEN_MOUTH", face.jaw),
    ];
    lexemes.into_iter().filter(|&(_, amount)| amount >= 0.3)
}

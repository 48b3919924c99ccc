//! Puts a behaviour into the words of a stage direction.

use std::collections::BTreeMap;

use crate::xml::Element;

/// Whose block it is, if it does not say.
const NAMELESS: &str = "ACTOR";

#[rustfmt::skip]
const FACES: [(&str, &str); 8] = [
    ("RAISE_MOUTH_CORNERS", "smiles"), ("LOWER_MOUTH_CORNERS", "looks sad"), ("OBLIQUE_BROWS", "looks sad"),
    ("LOWER_BROWS", "frowns"), ("RAISE_BROWS", "looks surprised"), ("WIDEN_EYES", "looks surprised"),
    ("RAISE_LEFT_BROW", "looks doubtful"), ("RAISE_RIGHT_BROW", "looks doubtful"),
];

/// What the ids of a scene stand for.
pub(super) struct Names {
    /// Each with the line that first has it.
    people: BTreeMap<String, (String, u32)>,
    targets: BTreeMap<String, Target>,
}

enum Target {
    Thing(String),
    /// A spot with no name is known by its part of the stage.
    Area(String),
}

impl Names {
    pub fn of(scene: &Element, blocks: &[&Element]) -> Self {
        let mut people = BTreeMap::new();
        for person in scene.all("character").chain(blocks.iter().copied()) {
            let id = if person.name == "bml" { character(person) } else { text(person, "id") };
            let name = Some(spoken(&text(person, "name"))).filter(|name| !name.is_empty()).unwrap_or(spoken(&id));
            people.entry(id).or_insert((name.to_uppercase(), person.line));
        }
        let target = |it: &Element| {
            let named = it.attribute("name").map(|name| Target::Thing(spoken(&name)));
            Some((text(it, "id"), named.or_else(|| area(it, scene).map(Target::Area))?))
        };
        Self { people, targets: scene.all("target").filter_map(target).collect() }
    }

    pub fn people(&self) -> impl Iterator<Item = (&str, u32)> {
        self.people.values().map(|(name, line)| (name.as_str(), *line))
    }

    pub fn actor(&self, block: &Element) -> &str {
        self.people.get(&character(block)).map_or(NAMELESS, |(name, _)| name)
    }

    /// Where each person is who is on stage as the scene opens.
    pub fn discovered<'a>(&'a self, scene: &'a Element) -> impl Iterator<Item = (String, u32)> {
        scene.all("character").filter_map(|person| {
            let (name, _) = self.people.get(&text(person, "id"))?;
            Some((format!("{name} is standing {}.", area(person, scene)?), person.line))
        })
    }

    /// `None` for a speech, and for what the actors do of themselves: beats, taking what is given, and looking at whoever is `speaking`.
    pub fn direction(&self, behaviour: &Element, who: &str, start: f32, speaking: Option<&str>) -> Option<String> {
        let phrase = |attribute: &str| behaviour.attribute(attribute).map(|id| self.phrase(&id));
        let with = |link: &str, attribute: &str| phrase(attribute).map(|it| format!(" {link}{it}")).unwrap_or_default();
        let lexeme =
            behaviour.child("lexeme").unwrap_or(behaviour).attribute("lexeme").unwrap_or_default().to_uppercase();
        let is_spot =
            behaviour.attribute("target").is_some_and(|id| matches!(self.targets.get(&*id), Some(Target::Area(_))));
        let predicate = match behaviour.name {
            "locomotion" if behaviour.attribute("exits").is_some() => "exits".to_owned(),
            "locomotion" if behaviour.attribute("enters").is_some() => format!("enters{}", with("and goes ", "target")),
            "locomotion" => {
                let manner = behaviour.attribute("manner").map_or("walks".to_owned(), |manner| verb(&manner));
                let way = if is_spot && phrase("to").is_none() { "" } else { "to " };
                format!("{manner} {way}{}", phrase("to").or_else(|| phrase("target"))?)
            }
            "gaze" | "gazeShift" | "headDirectionShift" => {
                let target = phrase("target").filter(|it| !is_spot && start > 0.0 && Some(it.as_str()) != speaking)?;
                let is_whole = matches!(behaviour.attribute("influence").as_deref(), Some("WHOLE" | "WAIST"));
                format!("{} {target}", if is_whole { "turns to" } else { "looks at" })
            }
            "pointing" => format!("points{}", with(if is_spot { "" } else { "at " }, "target")),
            "head" if lexeme == "SHAKE" => "shakes their head".to_owned(),
            "head" | "gesture" if !["", "BEAT", "RECEIVE"].contains(&&*lexeme) => {
                format!("{}{}{}", verb(&lexeme), with("", "object"), with("to ", "to"))
            }
            "face" | "faceLexeme" | "faceShift" => FACES.iter().find(|(name, _)| *name == lexeme)?.1.to_owned(),
            "posture" | "postureShift" => {
                let [event, state] = match &*behaviour.child("stance")?.attribute("type")?.to_uppercase() {
                    "SITTING" => ["sits", "is sitting"],
                    "CROUCHING" => ["kneels", "is kneeling"],
                    "LYING" => ["lies down", "is lying"],
                    _ => ["stands up", "is standing"],
                };
                let is_state = behaviour.attribute("end").is_some_and(|end| end.parse() == Ok(0.0));
                format!("{}{}", if is_state { state } else { event }, with("on ", "on"))
            }
            "wait" => "pauses".to_owned(),
            _ => return None,
        };
        Some(format!("{who} {predicate}."))
    }

    fn phrase(&self, id: &str) -> String {
        let person = self
            .people
            .get(id)
            .or_else(|| self.people.get(&id.to_lowercase()))
            .or_else(|| self.people.get(&id.to_uppercase()));
        match (person, self.targets.get(id)) {
            (Some((name, _)), _) | (_, Some(Target::Area(name))) => name.clone(),
            (_, Some(Target::Thing(name))) => format!("the {name}"),
            (None, None) => format!("the {}", spoken(id).to_lowercase()),
        }
    }
}

fn text(element: &Element, attribute: &str) -> String {
    element.attribute(attribute).unwrap_or_default().trim().to_owned()
}

fn character(block: &Element) -> String {
    Some(text(block, "characterId")).filter(|id| id.contains(char::is_alphanumeric)).unwrap_or(NAMELESS.to_owned())
}

/// An id as words, with nothing in it that would make more of a cue or a direction.
fn spoken(id: &str) -> String {
    let words = id.split(|letter: char| !letter.is_alphanumeric() && !"'’.-".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// "picks up", for `PICK_UP`.
fn verb(lexeme: &str) -> String {
    let words = spoken(lexeme).to_lowercase();
    let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let is_hissed = ["s", "sh", "ch", "x", "o"].iter().any(|end| verb.ends_with(end));
    format!("{verb}{}{rest}", if is_hissed { "es" } else { "s" })
}

/// The part of a scene's stage that something with coordinates is in: "down left".
fn area(placed: &Element, scene: &Element) -> Option<String> {
    let number = |element: &Element, name| element.attribute(name)?.trim().parse::<f32>().ok();
    let part = |along, size, count: f32| {
        Some(((number(placed, along)? / number(scene, size)? + 0.5) * count).min(count - 1.0) as usize)
    };
    let depth = ["down ", "", "up "][part("y", "depth", 3.0)?];
    Some(format!("{depth}{}", ["right", "right centre", "centre", "left centre", "left"][part("x", "width", 5.0)?]))
}

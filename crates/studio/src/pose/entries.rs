//! The entries of a library that make a sketch something that a script can ask for.

use footlights_library::Library;
use toml_edit::{Array, InlineTable, Key, Value};

use super::dials::{Part, fields};
use super::phrases::Phrases;
use super::sketch::{Arm, Sketch};
use crate::Refusal;
use crate::entry::{number, numbers};

/// The shares of a skill's time at which its pose is reached, and at which it is left.
const REACHED: f32 = 0.35;
pub const LEFT: f32 = 0.65;
/// A key's own feet and arms are played, but not those of a pose that it is like.
const FEET: [&str; 2] = ["foot", "other-foot"];
const ARMS: [&str; 2] = ["hand", "other"];

pub struct Entry {
    pub catalogue: &'static str,
    pub name: String,
    /// The keys that the editor looks after. Those with no value are not to be there.
    pub keys: Vec<(String, Option<Value>)>,
}

/// The catalogue and the name of each entry that a pose of some name may have.
pub fn names(name: &str) -> Vec<(&'static str, String)> {
    let own = ["sense", "action", "skill", "pose"].map(|catalogue| (catalogue, name.to_owned()));
    own.into_iter().chain(ARMS.map(|arm| ("arm", format!("{name}-{arm}")))).collect()
}

pub fn entries(name: &str, sketch: &Sketch, phrases: &Phrases) -> Result<Vec<Entry>, Refusal> {
    let (mut body, mut key, mut parts) = (Vec::new(), InlineTable::from_iter([("like", name)]), Vec::new());
    let mut face = InlineTable::new();
    for field in fields() {
        let own = sketch.numbers.get(&field.key).filter(|own| own.iter().any(|&it| rounded(it) != 0.0));
        let value = match own.map(Vec::as_slice) {
            Some(own) if own.len() != field.dials.len() => {
                return Err(Refusal::new(format!("`{}` takes {} numbers", field.key, field.dials.len())));
            }
            Some(&[only]) => Some(number(rounded(only))),
            own => own.map(|own| numbers(own.iter().copied().map(rounded))),
        };
        parts.extend(value.as_ref().map(|_| field.part));
        match field.key.strip_prefix("face.") {
            Some(part) => face.extend(value.map(|value| (part, value))),
            None if FEET.contains(&&*field.key) => key.extend(value.map(|value| (&*field.key, value))),
            None => body.push((field.key, value)),
        }
    }
    body.push(("face".to_owned(), (!face.is_empty()).then(|| face.into())));
    let arms = ARMS.into_iter().zip(&sketch.arms).filter_map(|(side, arm)| Some((side, arm.as_ref()?)));
    key.extend(arms.clone().map(|(side, _)| (side, format!("{name}-{side}"))));

    let (uses_head, uses_legs) = (parts.contains(&Part::Head), parts.contains(&Part::Legs));
    let claims = [uses_head.then_some("head"), (uses_legs || parts.contains(&Part::Trunk)).then_some("legs")];
    let needs = [Some("on-stage"), uses_legs.then_some("standing")];
    let hold = InlineTable::from_iter([("at", number(LEFT)), ("seconds", number(rounded(sketch.hold.min(60.0))))]);
    let sense = [("action", Some(name.into())), ("verbs", list(&phrases.patterns)), ("nouns", list(&phrases.nouns))];
    let action = [
        ("kind", Some("gesture".into())),
        ("needs", Some(Array::from_iter(needs.into_iter().flatten()).into())),
        ("steps", Some(Array::from_iter([InlineTable::from_iter([("skill", name)])]).into())),
        ("while_speaking", Some(true.into())),
    ];
    let skill = [
        ("example", Some(phrases.example.as_str().into())),
        ("seconds", Some(number(rounded(sketch.seconds.clamp(0.2, 20.0))))),
        ("hands", Some((sketch.arms.iter().take_while(|arm| arm.is_some()).count() as i64).into())),
        ("claims", Some(Array::from_iter(claims.into_iter().flatten()).into())),
        ("hold", (sketch.hold > 0.0).then(|| hold.into())),
        ("keys", Some(keys(&key))),
    ];
    let whole = [
        Entry::new("sense", name, sense),
        Entry::new("action", name, action),
        Entry::new("skill", name, skill),
        Entry { catalogue: "pose", name: name.to_owned(), keys: body },
    ];
    Ok(whole.into_iter().chain(arms.map(|(side, own)| arm(&format!("{name}-{side}"), own))).collect())
}

/// Adds the entries of a file's `text` to a library, unless they have a mistake in them.
pub fn add(library: &mut Library, text: &str) -> Result<(), Refusal> {
    library.add(text).map_err(|mistake| Refusal::new(format!("the library would not load: {mistake}")))
}

impl Entry {
    fn new<const N: usize>(catalogue: &'static str, name: &str, keys: [(&str, Option<Value>); N]) -> Self {
        Self { catalogue, name: name.to_owned(), keys: keys.map(|(key, value)| (key.to_owned(), value)).into() }
    }

    /// As a table, after a blank line.
    pub fn text(&self) -> String {
        let lines = self.keys.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?)));
        format!("\n[{}.{}]\n{}", self.catalogue, Key::new(&self.name), lines.collect::<String>())
    }
}

fn arm(name: &str, arm: &Arm) -> Entry {
    let way = |way: [f32; 3]| numbers(way.map(rounded));
    let keys = [
        ("from", Some(format!("{:?}", arm.from).to_lowercase().into())),
        ("at", Some(way(arm.at))),
        ("palm", Some(way(arm.palm))),
        ("along", arm.along.map(way)),
        ("elbow", Some(number(rounded(arm.elbow)))),
        ("fingers", Some(arm.fingers.as_str().into())),
    ];
    Entry::new("arm", name, keys)
}

/// One to a line.
fn keys(pose: &InlineTable) -> Value {
    let mut keys = Array::new();
    for share in [REACHED, LEFT] {
        let key = Array::from_iter([number(share), pose.clone().into()]);
        keys.push_formatted(Value::from(key).decorated("\n    ", ""));
    }
    keys.set_trailing_comma(true);
    keys.set_trailing("\n");
    keys.into()
}

fn list(phrases: &[String]) -> Option<Value> {
    (!phrases.is_empty()).then(|| phrases.join(", ").into())
}

/// No finer than can be seen, and no further than a body could go.
fn rounded(number: f32) -> f32 {
    (number.clamp(-180.0, 180.0) * 100.0).round() / 100.0
}

//! The keys of a `[[pin]]`: which line it is at, and what it fixes there.

use footlights_script::Anchor;
use footlights_world::{Area, Bearing, Pin, Point, Reference, Spot, Time, name_key};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Value, value};

use super::fields::{Field, Result, Table};
use super::read::{facing, point};
use super::{Fix, LinePin, SetFileError};

pub(super) const LINE_KEYS: [&str; 6] = ["words", "speaker", "scene", "occurrence", "after", "before"];
const MOVE_KEYS: [&str; 6] = ["at", "via", "facing", "delay", "seconds", "hold"];
const CAMERA_KEYS: [&str; 2] = ["from", "height"];
/// That of a camera, in metres.
const USUAL_HEIGHT: f32 = 1.5;
const USUAL_HOLD: u32 = 3;
const MOST_STOPS: usize = 50;
const MOST_LETTERS: usize = 1000;

pub(super) fn line_pin(table: &Table) -> Result<LinePin> {
    table.allow(&[&["who", "shot"][..], &LINE_KEYS, &MOVE_KEYS, &CAMERA_KEYS].concat())?;
    let (anchor, line) = (anchor(table, "this pin")?, table.line_of("words"));
    let hold = table.read("hold", |field| field.number(0.0..=100_000.0, "speeches"))?.map(|it| it as u32);
    if let Some(words) = table.read("shot", shot)? {
        let is_for_a_move = |key: &str| key == "who" || (MOVE_KEYS.contains(&key) && key != "hold");
        if let Some(other) = table.fields().into_iter().find(|field| is_for_a_move(field.key())) {
            let message = format!("a pin with a `shot` cannot have `{}`", other.key());
            return Err(other.error(message, "give the move a [[pin]] of its own"));
        }
        let fix = Fix::Shot { words, hold: hold.unwrap_or(0), eye: eye(table)?, line: table.line_of("shot") };
        return Ok(LinePin { anchor, fix, line });
    }
    if let Some(other) = table.fields().into_iter().find(|field| CAMERA_KEYS.contains(&field.key())) {
        let message = format!("only a pin with a `shot` can have `{}`", other.key());
        return Err(other.error(message, "use `at` for where someone is to be"));
    }
    let seconds = |key, least| table.read(key, |field| field.number(least..=600.0, "seconds").map(Time::from_seconds));
    let pin = Pin {
        who: table.need("who", "this pin", "\"ADA\"", Field::text)?,
        at: table.read("at", place)?,
        via: table.read("via", stops)?.unwrap_or_default(),
        facing: table.read("facing", bearing)?,
        letters: 0,
        delay: seconds("delay", 0.0)?.unwrap_or_default(),
        length: seconds("seconds", 0.5)?,
        hold: hold.unwrap_or(USUAL_HOLD),
    };
    if pin.is_only_timing() && pin.delay == Time::ZERO && pin.length.is_none() {
        return Err(table.error("this pin fixes nothing".to_owned(), "add `at`, `via`, `facing`, `delay` or `seconds`"));
    }
    Ok(LinePin { anchor, fix: Fix::Move(Box::new(pin)), line })
}

/// Which line `what` is at.
pub(super) fn anchor(table: &Table, what: &str) -> Result<Anchor> {
    Ok(Anchor {
        words: table.need("words", what, "\"the words that it is at\"", words)?,
        speaker: table.read("speaker", Field::text)?,
        scene: table.read("scene", Field::text)?,
        occurrence: table.read("occurrence", Field::count)?,
        after: table.read("after", words)?,
        before: table.read("before", words)?,
    })
}

fn words(field: Field) -> Result<String> {
    let words = Some(field.text()?).filter(|words| !name_key(words).is_empty() && words.len() <= MOST_LETTERS);
    words.ok_or_else(|| field.refusal("a few words of the script"))
}

fn shot(field: Field) -> Result<String> {
    words(field).map_err(|_| field.refusal("a shot such as \"CLOSE ON the letter\""))
}

fn eye(table: &Table) -> Result<Option<Spot>> {
    let Some(height) = table.read("height", |field| field.length(0.1..=100.0))? else {
        return Ok(table.read("from", point)?.map(|from| from.extend(USUAL_HEIGHT)));
    };
    Ok(Some(table.need("from", "a shot with a `height`", "[1.5, -4]", point)?.extend(height)))
}

fn place(field: Field) -> Result<Reference> {
    let Ok(name) = field.text() else { return point(field).map(Reference::Point) };
    let area = area(&name.to_uppercase()).map(Reference::Area);
    area.ok_or_else(|| field.refusal("two numbers like [1.5, -2], or an area such as \"DL\", \"C\" or \"URC\""))
}

/// One of the fifteen that the prompt book names.
fn area(name: &str) -> Option<Area> {
    let (up, across) =
        [("D", -1.0), ("U", 1.0), ("", 0.0)].into_iter().find_map(|(row, up)| Some((up, name.strip_prefix(row)?)))?;
    let column = ["R", "RC", "C", "LC", "L"].iter().position(|&column| column == across)?;
    Some(Area { across: Some(column as f32 / 2.0 - 1.0), up: Some(up) })
}

fn stops(field: Field) -> Result<Vec<Point>> {
    let is_a_list = |items: &Vec<Field>| items.len() <= MOST_STOPS && items.iter().all(|item| item.items().is_some());
    let wanted = || field.refusal(&format!("up to {MOST_STOPS} points, like [[1, 2], [0, -1]]"));
    field.items().filter(is_a_list).ok_or_else(wanted)?.into_iter().map(point).collect()
}

fn bearing(field: Field) -> Result<Bearing> {
    Ok(match field.text() {
        Ok(name) if name_key(&name) == "audience" => Bearing::Towards(Reference::Audience),
        Ok(name) => Bearing::Towards(Reference::Person(name)),
        Err(_) => Bearing::Angle(facing(field)?),
    })
}

/// A value for one of the keys that say what a pin fixes.
#[derive(Debug, Clone, PartialEq)]
pub enum Setting {
    Number(f32),
    Name(String),
    Point([f32; 2]),
    Points(Vec<[f32; 2]>),
}

/// The text of a set file with a pin added, or with the one at index `old` brought up to date. All else stays as written.
pub fn write_pin(text: &str, old: Option<usize>, anchor: &Anchor, settings: &[(&str, Setting)]) -> Result<String> {
    let (mark, body) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let refusal =
        |message: String| SetFileError { line: 1, message, hint: "write each pin under a [[pin]] heading".to_owned() };
    let mut document: DocumentMut =
        body.parse().map_err(|error| refusal(format!("cannot add to this file: {error}")))?;
    let pins = document.entry("pin").or_insert(Item::ArrayOfTables(ArrayOfTables::new())).as_array_of_tables_mut();
    let pins = pins.ok_or_else(|| refusal("cannot add to pins that are written as a list".to_owned()))?;
    let mut new = toml_edit::Table::new();
    let table = old.and_then(|old| pins.get_mut(old)).unwrap_or(&mut new);

    for (key, setting) in settings {
        table[key] = value(setting.to_toml());
    }
    let Anchor { words, speaker, scene, occurrence, after, before } = anchor;
    let text = |text: &Option<String>| text.as_ref().map(Value::from);
    let occurrence = occurrence.map(|nth| Value::from(i64::from(nth)));
    let values = [Some(Value::from(words)), text(speaker), text(scene), occurrence, text(after), text(before)];
    for (key, known) in LINE_KEYS.into_iter().zip(values) {
        table[key] = known.map_or(Item::None, value);
    }
    if !new.is_empty() {
        // A comment at the end of the file belongs to what is above it.
        let trailing = document.trailing().as_str().unwrap_or_default().to_owned();
        new.decor_mut().set_prefix(if body.trim().is_empty() { String::new() } else { format!("{trailing}\n") });
        document.set_trailing("");
        document["pin"].as_array_of_tables_mut().into_iter().for_each(|pins| pins.push(new.clone()));
    }
    let written = document.to_string().replace("\r\n", "\n");
    Ok(format!("{mark}{}", if body.contains("\r\n") { written.replace('\n', "\r\n") } else { written }))
}

impl Setting {
    fn to_toml(&self) -> Value {
        let number = |number: f32| match (f64::from(number) * 1000.0).round() / 1000.0 {
            whole if whole.fract() == 0.0 => Value::from(whole as i64),
            number => Value::from(number),
        };
        let point = |point: &[f32; 2]| Value::from_iter(point.map(number));
        match self {
            Self::Number(it) => number(*it),
            Self::Name(name) => Value::from(name),
            Self::Point(it) => point(it),
            Self::Points(points) => points.iter().map(point).collect(),
        }
    }
}

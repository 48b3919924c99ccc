//! The keys of a set file, and the values that each may have.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use footlights_library::Colour;
use footlights_library::people::{Formality, Gender};
use footlights_world::{Character, Facing, Hand, Hour, Mark, Point, Shape, Unit, name_key, same_name};

use super::fields::{Field, Result, Source, TOP_KEYS, Table};
use super::misfits::excerpt;
use super::{
    CharacterPin, CrowdPin, Pace, RegionPin, RulePin, ScenePin, SetFile, SetFileError, StagePin, ThingPin, levels,
    line_pins, voices,
};

const MOST_CHARACTERS: usize = 1_000;
const MOST_THINGS: usize = 5_000;
const MOST_ENTRANCES: usize = 50;
const MOST_LEVELS: usize = 50;
const MOST_REGIONS: usize = 200;
const MOST_PINS: usize = 10_000;
const STAGE_METRES: RangeInclusive<f32> = 2.0..=SetFile::WIDEST;
const POSITION_METRES: RangeInclusive<f32> = -500.0..=500.0;
const HEIGHT_METRES: RangeInclusive<f32> = 0.6..=2.6;
const YEARS: RangeInclusive<f32> = 1.0..=120.0;

pub(super) fn set_file(text: &str) -> Result<SetFile> {
    let mut source = Source::new(text);
    let document = source.parse()?;
    // A newer file is best reported as that, not by the first key that is unknown here.
    source.top(&document).read("format", format)?;
    source.unit = source.top(&document).read("units", unit)?.unwrap_or_default();
    let top = source.top(&document);
    top.allow(
        &[
            &TOP_KEYS[..],
            &["stage", "rules", "character", "prop", "mark", "entrance", "level", "region", "pin", "recording"],
        ]
        .concat(),
    )?;

    let entries = |key| top.read(key, Field::tables).map(Option::unwrap_or_default);
    let (characters, props, marks) = (entries("character")?, entries("prop")?, entries("mark")?);
    let (entrances, levels, regions) = (entries("entrance")?, entries("level")?, entries("region")?);
    check_names(characters.iter(), MOST_CHARACTERS, "characters")?;
    check_names(props.iter().chain(&marks), MOST_THINGS, "props and marks")?;
    check_names(entrances.iter(), MOST_ENTRANCES, "entrances")?;
    check_names(levels.iter(), MOST_LEVELS, "levels")?;
    check_names(marks.iter().chain(&entrances).chain(&levels), usize::MAX, "marks, entrances and levels")?;
    check_count(&regions, MOST_REGIONS, "regions")?;
    let is_unique = |table: &&Table| !name(table).is_ok_and(|name| same_name(&name, Mark::SHELTER));
    let named = marks.iter().chain(&entrances).chain(&levels).chain(regions.iter().filter(is_unique));
    check_names(named, usize::MAX, "regions, marks, entrances and levels")?;
    let pins = entries("pin")?;
    check_count(&pins, MOST_PINS, "pins")?;
    let recordings = entries("recording")?;
    check_count(&recordings, MOST_PINS, "recordings")?;

    let paces = [("slow", Pace::Slow), ("medium", Pace::Medium), ("fast", Pace::Fast)];
    let manners = [("formal", Formality::Formal), ("ordinary", Formality::Ordinary), ("informal", Formality::Informal)];
    let stage = top.read("stage", |field| stage(&field.table()?))?.unwrap_or_default();
    Ok(SetFile {
        pace: top.read("pace", |field| field.choice(&paces))?.unwrap_or_default(),
        period: top.read("period", Field::text)?,
        period_line: top.line_of("period"),
        style: top.read("style", Field::text)?,
        style_line: top.line_of("style"),
        unit: source.unit,
        formality: top.read("formality", |field| field.choice(&manners))?,
        crowd: top.read("crowd", crowd)?,
        rules: top.read("rules", |field| rules(&field.table()?))?.unwrap_or_default(),
        characters: characters.iter().map(character).collect::<Result<_>>()?,
        props: props.iter().map(thing).collect::<Result<_>>()?,
        marks: marks.iter().map(|table| fixed(table, "mark")).collect::<Result<_>>()?,
        entrances: entrances.iter().map(entrance).collect::<Result<_>>()?,
        levels: levels.iter().map(|table| levels::level(table, &stage)).collect::<Result<_>>()?,
        regions: regions.iter().map(|table| region(table, &stage)).collect::<Result<_>>()?,
        line_pins: pins.iter().map(line_pins::line_pin).collect::<Result<_>>()?,
        recordings: recordings.iter().map(voices::recording).collect::<Result<_>>()?,
        stage,
    })
}

fn format(field: Field) -> Result<()> {
    let (found, known) = (field.count()?, SetFile::FORMAT);
    if found > known {
        let message = format!("this set file is in format {found}, and this version reads formats up to {known}");
        return Err(field.error(message, "use a newer version of Footlights"));
    }
    Ok(())
}

fn unit(field: Field) -> Result<Unit> {
    field
        .choice(&[("meters", Unit::Metres)])
        .or_else(|_| field.choice(&[("metres", Unit::Metres), ("feet", Unit::Feet)]))
}

fn crowd(field: Field) -> Result<CrowdPin> {
    const DENSEST: f32 = 60.0;
    let named = field.choice(&["deserted", "quiet", "busy", "packed"].map(|name| (name, name)));
    let pin =
        named.map(|name| CrowdPin::Named(name.to_owned())).or(field.number(0.0..=DENSEST, "").map(CrowdPin::Density));
    let wanted =
        format!("\"deserted\", \"quiet\", \"busy\", \"packed\" or from 0 to {DENSEST} people to 100 square metres");
    pin.map_err(|_| field.refusal(&wanted))
}

fn rules(table: &Table) -> Result<Vec<RulePin>> {
    table.refuse_top_keys()?;
    let rule = |field: Field| {
        let strength = field.flag().map(f32::from).or_else(|| field.number(0.0..=2.0, "").ok());
        let strength = strength.ok_or_else(|| field.refusal("true, false or a strength from 0 to 2"))?;
        Ok(RulePin { name: field.key().to_owned(), strength, line: field.line() })
    };
    table.fields().into_iter().map(rule).collect()
}

fn stage(table: &Table) -> Result<StagePin> {
    table.allow(&["shape", "width", "depth", "place", "hour"])?;
    let shapes = [
        ("proscenium", Shape::Proscenium),
        ("thrust", Shape::Thrust),
        ("traverse", Shape::Traverse),
        ("round", Shape::Round),
    ];
    let hours = Hour::ALL.map(|hour| (hour.name(), hour));
    Ok(StagePin {
        shape: table.read("shape", |field| field.choice(&shapes))?.unwrap_or_default(),
        width: table.read("width", |field| field.length(STAGE_METRES))?,
        depth: table.read("depth", |field| field.length(STAGE_METRES))?,
        place: table.read("place", Field::text)?,
        place_line: table.line_of("place"),
        hour: table.read("hour", |field| field.choice(&hours))?,
    })
}

fn character(table: &Table) -> Result<CharacterPin> {
    let casting = ["importance", "gender", "age", "height", "looks", "handed", "traits", "habits", "never"];
    table.allow(
        &[&["name", "at", "facing", "holding", "close_to", "distant_from"], &casting[..], &voices::VOICE_KEYS].concat(),
    )?;
    let roles = |key| table.read(key, |field| names(field, "characters like [\"ADA\"]")).map(Option::unwrap_or_default);
    let (close_to, distant_from) = (roles("close_to")?, roles("distant_from")?);
    let close: BTreeSet<_> = close_to.iter().map(|name| name_key(name)).collect();
    if let Some(both) = distant_from.iter().find(|name| close.contains(&name_key(name))) {
        let message = format!("\"{}\" is in both `close_to` and `distant_from`", excerpt(both));
        return Err(SetFileError { line: table.line_of("distant_from"), message, hint: "remove one".to_owned() });
    }
    let list = |key, like| table.read(key, |field| names(field, like)).map(Option::unwrap_or_default);
    let (habits, never) = (list("habits", "skills like [\"stroke-chin\"]")?, list("never", "skills like [\"shrug\"]")?);
    Ok(CharacterPin {
        character: Character { traits: list("traits", "traits like [\"nervous\"]")?, habits, never },
        close_to,
        voice: voices::voice(table)?,
        distant_from,
        name: name(table)?,
        line: table.line_of("name"),
        at: table.read("at", point)?,
        facing: table.read("facing", facing)?,
        importance: table.read("importance", Field::count)?,
        holding: table.read("holding", |field| names(field, "props like [\"letter\"]"))?.unwrap_or_default(),
        gender: table.read("gender", |field| field.choice(&[("female", Gender::Female), ("male", Gender::Male)]))?,
        age: table.read("age", |field| field.number(YEARS, "years"))?,
        height: table.read("height", |field| field.length(HEIGHT_METRES))?,
        looks: table.read("looks", Field::text)?,
        handed: table.read("handed", |field| field.choice(&[("left", Hand::Left), ("right", Hand::Right)]))?,
    })
}

fn thing(table: &Table) -> Result<ThingPin> {
    table.allow(&["name", "at", "facing", "colour", "kind", "from", "scene"])?;
    let from = table.read("from", point)?;
    if from.is_some() {
        table.need("at", "an entry with `from`", "[1.5, -2]", point)?;
    }
    Ok(ThingPin {
        from,
        scene: scene(table)?,
        name: name(table)?,
        line: table.line_of("name"),
        at: table.read("at", point)?,
        facing: table.read("facing", facing)?,
        colour: table.read("colour", colour)?,
        kind: table.read("kind", Field::text)?,
        kind_line: table.line_of("kind"),
    })
}

fn scene(table: &Table) -> Result<Option<ScenePin>> {
    table.read("scene", |field| Ok(ScenePin { heading: field.text()?, line: field.line() }))
}

/// An entrance faces into the stage, wherever it is.
fn entrance(table: &Table) -> Result<ThingPin> {
    table.allow(&["name", "at", "colour", "kind", "from", "scene"])?;
    fixed(table, "entrance")
}

fn fixed(table: &Table, what: &str) -> Result<ThingPin> {
    let pin = thing(table)?;
    if pin.at.is_none() {
        return Err(table
            .error(format!("the {what} \"{}\" has no position", excerpt(&pin.name)), "add one like `at = [1.5, -2]`"));
    }
    Ok(pin)
}

/// A region may overhang the stage or lie just beyond it, as a track or the sea does.
fn region(table: &Table, stage: &StagePin) -> Result<RegionPin> {
    const VERGE: f32 = 6.0;
    table.allow(&["name", "at", "size", "scene"])?;
    let name = name(table)?;
    let what = format!("the region \"{}\"", excerpt(&name));
    let (at, size) = (table.need("at", &what, "[0, 2]", point)?, table.need("size", &what, "[6, 4]", levels::size)?);
    let half = Point::from([stage.width, stage.depth].map(|side| side.unwrap_or(SetFile::WIDEST))) / 2.0;
    if (at.abs() - size / 2.0).cmpgt(half + VERGE).any() {
        let hint = "move it (`at` is its middle, from centre stage), or make the stage larger".to_owned();
        return Err(SetFileError { line: table.line_of("at"), message: format!("{what} is far off the stage"), hint });
    }
    Ok(RegionPin { mark: Mark { name, at, size: Some(size) }, scene: scene(table)? })
}

pub(super) fn name(table: &Table) -> Result<String> {
    let named = |field: Field| match field.text()? {
        name if name_key(&name).is_empty() => Err(field.refusal("a name with a letter or a figure in it")),
        name => Ok(name),
    };
    let Some(name) = table.read("name", named)? else {
        table.refuse_misspelling_of("name")?;
        return Err(table.error(format!("this {} has no name", table.heading()), "add a line `name = \"...\"`"));
    };
    Ok(name)
}

fn check_count(tables: &[Table], most: usize, what: &str) -> Result<()> {
    tables.get(most).map_or(Ok(()), |table| Err(one_too_many(table, most, what)))
}

fn one_too_many(table: &Table, most: usize, what: &str) -> SetFileError {
    table.error(format!("a set file can have at most {most} {what}"), "remove some")
}

/// Refuses more than `most` entries, and two that give one name to different things in the same scenes.
fn check_names<'a>(tables: impl Iterator<Item = &'a Table<'a>>, most: usize, what: &str) -> Result<()> {
    let mut lines = BTreeMap::new();
    for (count, table) in tables.enumerate() {
        if count == most {
            return Err(one_too_many(table, most, what));
        }
        let (name, line) = (name(table)?, table.line_of("name"));
        if table.read("from", Ok)?.is_some() {
            continue;
        }
        let scene = scene(table)?.map(|scene| name_key(&scene.heading));
        if let Some(other) = lines.insert((name_key(&name), scene), line) {
            return Err(SetFileError {
                line: line.max(other),
                message: format!("\"{}\" is already among the {what}, on line {}", excerpt(&name), line.min(other)),
                hint: "merge the two entries, or rename one".to_owned(),
            });
        }
    }
    Ok(())
}

pub(super) fn point(field: Field) -> Result<Point> {
    let Some(&[x, y]) = field.items().as_deref() else {
        let unit = field.unit().name();
        return Err(field.refusal(&format!("two numbers like [1.5, -2]: {unit} stage left and upstage of centre")));
    };
    Ok(Point::new(x.length(POSITION_METRES)?, y.length(POSITION_METRES)?))
}

pub(super) fn facing(field: Field) -> Result<Facing> {
    Ok(Facing::FRONT.turned(field.number(-360.0..=360.0, "degrees")?))
}

fn names(field: Field, wanted: &str) -> Result<Vec<String>> {
    let items = field.items().ok_or_else(|| field.refusal(&format!("a list of {wanted}")))?;
    items.into_iter().map(Field::text).collect()
}

fn colour(field: Field) -> Result<Colour> {
    field.text().ok().and_then(|text| text.try_into().ok()).ok_or_else(|| field.refusal("a colour like \"#a04c3c\""))
}

//! The keys of a set file, and the values that each may have.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use footlights_library::Colour;
use footlights_library::people::Gender;
use footlights_world::{Facing, Hand, Hour, Point, name_key};

use super::fields::{Field, Source, TOP_KEYS, Table};
use super::{CharacterPin, Pace, SetFile, SetFileError, StagePin, ThingPin};

type Result<T> = std::result::Result<T, SetFileError>;

const MOST_CHARACTERS: usize = 1_000;
const MOST_THINGS: usize = 5_000;
const STAGE_METRES: RangeInclusive<f32> = 2.0..=200.0;
const POSITION_METRES: RangeInclusive<f32> = -500.0..=500.0;
const HEIGHT_METRES: RangeInclusive<f32> = 0.6..=2.6;
const YEARS: RangeInclusive<f32> = 1.0..=120.0;

pub(super) fn set_file(text: &str) -> Result<SetFile> {
    let source = Source::new(text);
    let document = source.parse()?;
    let top = source.top(&document);
    // A newer file is best reported as that, not by the first key that is unknown here.
    top.read("format", format)?;
    top.allow(&[&TOP_KEYS[..], &["stage", "character", "prop", "mark"]].concat())?;

    let paces = [("slow", Pace::Slow), ("medium", Pace::Medium), ("fast", Pace::Fast)];
    let [characters, props, marks] = ["character", "prop", "mark"].map(|key| top.read(key, Field::tables));
    let [characters, props, marks] = [characters?, props?, marks?].map(Option::unwrap_or_default);
    check_names(characters.iter(), MOST_CHARACTERS, "characters")?;
    check_names(props.iter().chain(&marks), MOST_THINGS, "props and marks")?;
    Ok(SetFile {
        pace: top.read("pace", |field| field.choice(&paces))?.unwrap_or_default(),
        period: top.read("period", Field::text)?,
        period_line: top.line_of("period"),
        stage: top.read("stage", |field| stage(&field.table()?))?.unwrap_or_default(),
        characters: characters.iter().map(character).collect::<Result<_>>()?,
        props: props.iter().map(thing).collect::<Result<_>>()?,
        marks: marks.iter().map(mark).collect::<Result<_>>()?,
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

fn stage(table: &Table) -> Result<StagePin> {
    table.allow(&["width", "depth", "place", "hour"])?;
    let hours = [("day", Hour::Day), ("evening", Hour::Evening), ("night", Hour::Night)];
    Ok(StagePin {
        width: table.read("width", |field| field.number(STAGE_METRES, "metres"))?,
        depth: table.read("depth", |field| field.number(STAGE_METRES, "metres"))?,
        place: table.read("place", Field::text)?,
        place_line: table.line_of("place"),
        hour: table.read("hour", |field| field.choice(&hours))?,
    })
}

fn character(table: &Table) -> Result<CharacterPin> {
    table.allow(&["name", "at", "facing", "importance", "holding", "gender", "age", "height", "looks", "handed"])?;
    Ok(CharacterPin {
        name: name(table)?,
        line: table.line_of("name"),
        at: table.read("at", point)?,
        facing: table.read("facing", facing)?,
        importance: table.read("importance", Field::count)?,
        holding: table.read("holding", holding)?.unwrap_or_default(),
        gender: table.read("gender", |field| field.choice(&[("female", Gender::Female), ("male", Gender::Male)]))?,
        age: table.read("age", |field| field.number(YEARS, "years"))?,
        height: table.read("height", |field| field.number(HEIGHT_METRES, "metres"))?,
        looks: table.read("looks", Field::text)?,
        handed: table.read("handed", |field| field.choice(&[("left", Hand::Left), ("right", Hand::Right)]))?,
    })
}

fn thing(table: &Table) -> Result<ThingPin> {
    table.allow(&["name", "at", "facing", "colour", "kind"])?;
    Ok(ThingPin {
        name: name(table)?,
        line: table.line_of("name"),
        at: table.read("at", point)?,
        facing: table.read("facing", facing)?,
        colour: table.read("colour", colour)?,
        kind: table.read("kind", Field::text)?,
        kind_line: table.line_of("kind"),
    })
}

fn mark(table: &Table) -> Result<ThingPin> {
    let pin = thing(table)?;
    if pin.at.is_none() {
        return Err(table.error(format!("the mark \"{}\" has no position", pin.name), "add one like `at = [1.5, -2]`"));
    }
    Ok(pin)
}

fn name(table: &Table) -> Result<String> {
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

/// Refuses more than `most` entries, and two of one name.
fn check_names<'a>(tables: impl Iterator<Item = &'a Table<'a>>, most: usize, what: &str) -> Result<()> {
    let mut lines = BTreeMap::new();
    for (count, table) in tables.enumerate() {
        if count == most {
            return Err(table.error(format!("a set file can have at most {most} {what}"), "remove some"));
        }
        let (name, line) = (name(table)?, table.line_of("name"));
        if let Some(other) = lines.insert(name_key(&name), line) {
            return Err(SetFileError {
                line: line.max(other),
                message: format!("\"{name}\" is already among the {what}, on line {}", line.min(other)),
                hint: "merge the two entries, or rename one".to_owned(),
            });
        }
    }
    Ok(())
}

fn point(field: Field) -> Result<Point> {
    let Some(&[x, y]) = field.items().as_deref() else {
        return Err(field.refusal("two numbers like [1.5, -2]: metres stage left and upstage of centre"));
    };
    Ok(Point::new(x.number(POSITION_METRES, "metres")?, y.number(POSITION_METRES, "metres")?))
}

fn facing(field: Field) -> Result<Facing> {
    Ok(Facing::FRONT.turned(field.number(-360.0..=360.0, "degrees")?))
}

fn holding(field: Field) -> Result<Vec<String>> {
    let items = field.items().ok_or_else(|| field.refusal("a list of props like [\"letter\"]"))?;
    items.into_iter().map(Field::text).collect()
}

fn colour(field: Field) -> Result<Colour> {
    field.text().ok().and_then(|text| text.try_into().ok()).ok_or_else(|| field.refusal("a colour like \"#a04c3c\""))
}

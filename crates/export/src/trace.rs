//! The blocking as a table: where everyone is, four times a second.

use std::collections::BTreeMap;
use std::io::{self, Write};

use footlights_world::{Effect, PersonId, PlayedScene, Point, Time, Tracks};

const INTERVAL: Time = Time::millis(250);

/// Writes CSV with a row for each character at each moment. `scenes` come with the times at which they open.
///
/// Someone who is off stage is where they went off, facing as they were last seen, or else where they will come on.
pub fn trace(scenes: &[(Time, &PlayedScene)], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "time,speech,character,on_stage,x,y,facing")?;
    let (mut cast, mut places) = (Vec::new(), BTreeMap::new());
    for (_, scene) in scenes {
        for (who, person) in scene.company.iter().enumerate() {
            places.entry(person.name.as_str()).or_insert_with(|| {
                cast.push((person.name.as_str(), field(&person.name)));
                (first_place(scene, PersonId(who)), 0)
            });
        }
    }
    let (mut now, mut earlier_speeches) = (Time::ZERO, 0);
    for &(opens, scene) in scenes {
        let tracks = Tracks::new(scene);
        let speeches: Vec<Time> = scene.lines.iter().filter(|line| line.opens_speech).map(|line| line.start).collect();
        let parts: Vec<_> =
            cast.iter().map(|(name, _)| scene.company.iter().position(|one| one.name == *name)).collect();
        while now < opens + scene.length {
            let time = now - opens;
            let speech = earlier_speeches + speeches.partition_point(|&start| start <= time);
            for ((name, field), who) in cast.iter().zip(parts.iter().map(|part| part.map(PersonId))) {
                let (at, facing) = places.entry(name).or_default();
                let on_stage = who.is_some_and(|who| tracks.on_stage(who, time));
                *at = who.and_then(|who| tracks.stance(who, time)).map_or(*at, |stance| stance.point());
                if let Some(looking) = who.and_then(|who| tracks.looking(who, time)).filter(|_| on_stage) {
                    *facing = (looking.0.round() as i32).rem_euclid(360);
                }
                let on_stage = u8::from(on_stage);
                // Adding zero keeps a minus sign off a distance that rounds to nothing.
                let [x, y] = at.to_array().map(|metres| (metres * 100.0).round() / 100.0 + 0.0);
                writeln!(out, "{:.2},{speech},{field},{on_stage},{x:.2},{y:.2},{facing}", f64::from(now))?;
            }
            now += INTERVAL;
        }
        earlier_speeches += speeches.len();
    }
    Ok(())
}

/// Where someone is first seen. One who never appears is put in the wings, stage right.
fn first_place(scene: &PlayedScene, who: PersonId) -> Point {
    let entrance = || {
        scene.steps.iter().find_map(|step| match &step.effect {
            Effect::Walk { path, .. } if step.actor == who => path.first().map(|spot| spot.truncate()),
            _ => None,
        })
    };
    let wings =
        || scene.set.places.first().map_or(Point::ZERO, |place| place.centre - Point::X * (place.size.x / 2.0 + 1.0));
    scene.opening.people[who.0].map(|stance| stance.point()).or_else(entrance).unwrap_or_else(wings)
}

/// A name as one field, which a spreadsheet will not run as a formula.
fn field(name: &str) -> String {
    let guard =
        if name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']) { "'" } else { "" };
    if name.contains([',', ';', '"', '\t', '\n', '\r']) {
        return format!("\"{guard}{}\"", name.replace('"', "\"\""));
    }
    format!("{guard}{name}")
}

#[cfg(test)]
mod tests {
    use super::field;

    #[test]
    fn a_name_is_one_field_and_never_a_formula() {
        assert_eq!(field("MISS FINCH"), "MISS FINCH");
        assert_eq!(field("ADA, \"THE BOLD\""), "\"ADA, \"\"THE BOLD\"\"\"");
        assert_eq!(field("=SUM(A1)"), "'=SUM(A1)");
        assert_eq!(field("@A,B"), "\"'@A,B\"");
    }
}

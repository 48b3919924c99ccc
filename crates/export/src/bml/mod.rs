//! The performance in BML 1.0, for other realizers.
//!
//! BML has one character to a block and no way to say where anything is. So each scene is an element of our own, which
//! lists its characters and targets and then has a block for each character, all timed from the scene's opening.

mod behaviours;
mod targets;

use std::io::{self, Write};

use footlights_library::Library;
use footlights_world::{PlayedScene, Tracks};

use self::behaviours::Behaviour;
use self::targets::Targets;
use crate::xml::escape;

const BML: &str = "http://www.bml-initiative.org/bml/bml-1.0";
/// The figure is the version of what we add to BML.
const OURS: &str = "urn:footlights:bml:1";

pub fn bml<'a>(
    title: Option<&str>,
    scenes: impl IntoIterator<Item = &'a PlayedScene>,
    library: &Library,
    mut out: impl Write,
) -> io::Result<()> {
    let title = title.map(|title| format!(r#" title="{}""#, escape(title))).unwrap_or_default();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<performance xmlns="{OURS}"{title}>"#)?;
    scenes.into_iter().try_for_each(|played| scene(played, library, &mut out))?;
    writeln!(out, "</performance>")
}

fn scene(scene: &PlayedScene, library: &Library, out: &mut impl Write) -> io::Result<()> {
    let (tracks, mut targets) = (Tracks::new(scene), Targets::of(scene));
    let company = scene.everyone();
    let parts: Vec<_> = company.map(|who| (who, behaviours::of(who, &tracks, &mut targets, library))).collect();

    let (number, heading, length) = (scene.number, escape(&scene.heading), f64::from(scene.length));
    let [width, depth] = scene.set.places[0].size.to_array();
    writeln!(
        out,
        r#"  <scene number="{number}" heading="{heading}" length="{length:.2}" width="{width:.2}" depth="{depth:.2}">"#
    )?;
    targets.write(out)?;
    for (who, behaviours) in parts.into_iter().filter(|(_, behaviours)| !behaviours.is_empty()) {
        let id = targets.person(who);
        writeln!(out, r#"    <bml xmlns="{BML}" xmlns:fl="{OURS}" id="scene{number}_{id}" characterId="{id}">"#)?;
        behaviours.iter().zip(1..).try_for_each(|(behaviour, count)| write(behaviour, count, out))?;
        writeln!(out, "    </bml>")?;
    }
    writeln!(out, "  </scene>")
}

fn write(
    Behaviour { element, start, end, attributes, content }: &Behaviour,
    count: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"      <{element} id="b{count}" start="{:.2}" end="{:.2}""#, f64::from(*start), f64::from(*end))?;
    attributes.iter().try_for_each(|(name, value)| write!(out, r#" {name}="{}""#, escape(value)))?;
    match content {
        Some(content) => writeln!(out, ">{content}</{element}>"),
        None => writeln!(out, "/>"),
    }
}

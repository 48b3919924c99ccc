//! The command line that makes the same as an export does, when it is typed in the project's folder.

use super::folder;
use super::order::Docket;
use crate::project::{Kind, Papers, Subject};

pub fn line(docket: &Docket, papers: &Papers) -> String {
    let file = format!("{}/{}", folder::NAME, docket.file);
    let bare = file.rsplit_once('.').map_or(&*file, |(bare, _)| bare);
    let mut words = vec!["footlights".to_owned()];
    words.extend(docket.format.command.split(' ').map(|word| match word.strip_prefix("DIR") {
        Some(rest) => format!("{bare}{rest}"),
        None if word == "FILE" => file.clone(),
        None => word.to_owned(),
    }));
    words.insert(2, if papers.name.is_empty() { ".".to_owned() } else { as_path(&papers.name) });
    for (flag, value) in inputs(papers).into_iter().chain(settings(docket)).chain(sound(docket)) {
        words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]).filter(|word| !word.is_empty()));
    }
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// A flag with no value is left out, and one with an empty value is a switch.
type Flag = (&'static str, Option<String>);

fn inputs(papers: &Papers) -> Vec<Flag> {
    let written = |kind| papers.documents.iter().find(|it| it.kind == kind && !it.text.is_empty());
    let library = papers.library.strip_prefix(&papers.folder).unwrap_or(&papers.library);
    let is_staged = papers.subject != Subject::Performance;
    vec![
        ("--set", written(Kind::Set).filter(|_| is_staged).map(|set| as_path(&set.name))),
        ("--library", written(Kind::Library).map(|_| as_path(&library.to_string_lossy()))),
        ("--seed", (papers.seed != 0 && is_staged).then(|| papers.seed.to_string())),
    ]
}

fn settings(Docket { order, format, scene_number, film_file, .. }: &Docket) -> Vec<Flag> {
    let switch = |is_on: Option<bool>| is_on.filter(|&it| it).map(|_| String::new());
    vec![
        ("--scene", scene_number.map(|it| it.to_string())),
        (if format.command.starts_with("still") { "--at" } else { "--from" }, order.from.map(|it| it.to_string())),
        ("--to", order.to.map(|it| it.to_string())),
        (if format.command.starts_with("book") { "--role" } else { "--as" }, order.role.clone()),
        ("--size", order.size.clone()),
        ("--aspect", order.shape.clone()),
        ("--fps", order.rate.map(|it| it.to_string())),
        ("--frames", order.count.map(|it| it.to_string())),
        ("--style", order.style.clone()),
        ("--paper", switch(order.is_letter).map(|_| "letter".to_owned())),
        ("--dpi", order.resolution.map(|it| it.to_string())),
        ("--title-cards", switch(order.has_cards)),
        ("--clean", switch(order.is_clean)),
        ("--film-file", format.making.points_to_film().then(|| film_file.clone())),
    ]
}

fn sound(Docket { sound, format, .. }: &Docket) -> Vec<Flag> {
    match &sound.sources {
        _ if !format.making.has_sound() => vec![],
        _ if sound.is_silent => vec![("--voices", Some("none".to_owned()))],
        None => vec![("--voices", Some("embedded".to_owned()))],
        Some(sources) => vec![("--voice-folder", sources.folder.as_ref().map(|it| as_path(&it.to_string_lossy())))],
    }
}

/// So that it cannot be taken for a flag.
fn as_path(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.to_owned() }
}

/// For a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || "-_./:".contains(it));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

//! A drama in place of a script, and the commands that start one and check one.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use footlights::{Control, Drama, DramaOptions, Error, Play, SetFile, Story};

use crate::arguments::{Blocking, Input, ProductionChoices};
use crate::failure::Failure;
use crate::output::{self, Folder, Output};
use crate::{commands, library, seconds, terminal};

const RUNS: u32 = 20;

pub fn open(
    folder: &Path,
    set: Option<&Path>,
    words: Option<&Path>,
    blocking: Option<Blocking>,
) -> Result<Drama, Failure> {
    let mut options = DramaOptions::default();
    (options.library, options.blocking) = (library::open(words)?, commands::blocking(blocking));
    options.set_file =
        set.map(|path| SetFile::open(path).map_err(|error| Failure::reading(path, error))).transpose()?;
    output::protect(Drama::files_in(folder));
    Drama::open_with(folder, &options).map_err(|error| match (&error, set) {
        (Error::SetFile(_), Some(set)) => Failure::reading(set, error),
        _ => Failure::reading(folder, error),
    })
}

/// Plays the story that the seed gives, to its end.
pub fn improvise(folder: &Path, choices: &ProductionChoices) -> Result<Play, Failure> {
    let drama = open_as_chosen(folder, choices)?;
    let mut story = begin(&drama, choices.seed.unwrap_or_default(), &choices.random, choices.minds)?;
    story.play_out();
    terminal::first_few_of(&drama.diagnostics(), folder, choices.set.as_deref());
    Ok(story.to_play())
}

fn open_as_chosen(folder: &Path, choices: &ProductionChoices) -> Result<Drama, Failure> {
    if choices.player.is_some() {
        let refusal = Failure::usage("--player is for a script, and this is a drama".into());
        return Err(refusal.with_hint("use --random ROLE, or take the role yourself with `footlights play`"));
    }
    open(folder, choices.set.as_deref(), choices.library.as_deref(), choices.blocking)
}

pub fn begin(drama: &Drama, seed: u64, random: &[String], minds: bool) -> Result<Story, Failure> {
    let mut story = drama.begin(seed);
    if minds {
        story.hand(&drama.player(), Control::Mind)?;
    }
    random.iter().try_for_each(|role| story.hand(role, Control::Random)).map_err(|error| miscast(error, drama))?;
    Ok(story)
}

pub fn miscast(error: Error, drama: &Drama) -> Failure {
    Failure::from(error).with_hint(format!("the roles are {}", drama.roles().join(", ")))
}

pub fn new(folder: &Path) -> Result<(), Failure> {
    let path = folder.join("drama.toml");
    if path.symlink_metadata().is_ok() {
        let refusal = Failure::input(format!("there is a drama in {} already", folder.display()));
        return Err(refusal.with_hint("give the new one another folder"));
    }
    let _folder = Folder::make(folder)?;
    Output::claim(&path, &[])?.fill(|file| Ok(file.write_all(Drama::STARTER.as_bytes())?))?;
    terminal::say(&format!("Wrote {}. Try `footlights play {}`.", path.display(), terminal::typed(folder)));
    Ok(())
}

/// Some mistakes show only in the playing, so this plays it too.
pub fn check(Input { script: folder, choices }: &Input, runs: Option<u32>) -> Result<(), Failure> {
    let (drama, runs) = (open_as_chosen(folder, choices)?, runs.unwrap_or(RUNS));
    let is_cast = choices.minds || !choices.random.is_empty();
    let mut endings: BTreeMap<Option<String>, Vec<(u64, bool)>> = BTreeMap::new();
    let mut lengths = Vec::new();
    for run in 0..runs {
        let (seed, is_random) = (choices.seed.unwrap_or_default().wrapping_add(run.into()), !is_cast && run % 2 == 1);
        let random = if is_random { vec![drama.player()] } else { choices.random.clone() };
        let mut story = begin(&drama, seed, &random, choices.minds || !is_cast)?;
        story.play_out();
        endings.entry(story.ending().map(|ending| ending.name)).or_default().push((seed, is_random));
        lengths.push(story.time());
    }

    let diagnostics = drama.diagnostics();
    terminal::each(&diagnostics, folder, choices.set.as_deref());
    let (roles, all) = (terminal::count(drama.roles().len(), "role"), drama.endings());
    terminal::say(&format!("{roles} and {}: {}.", terminal::count(all.len(), "ending"), terminal::tally(&diagnostics)));
    let Some((&shortest, &longest)) = lengths.iter().min().zip(lengths.iter().max()) else { return Ok(()) };
    let [shortest, longest] = [shortest, longest].map(|length: Duration| seconds::in_words(length));
    terminal::say(&format!("Played {}, running from {shortest} to {longest}:", terminal::count(runs as usize, "time")));
    let titles = all.into_iter().map(|ending| (Some(ending.name), ending.title));
    for (name, title) in titles.chain(endings.contains_key(&None).then(|| (None, "(the time ran out)".to_owned()))) {
        let stories = endings.get(&name).map_or(&[][..], Vec::as_slice);
        let example = stories.first().map_or("never".to_owned(), |&(seed, is_random)| match (is_cast, is_random) {
            (true, _) => format!("as with --seed {seed}"),
            (_, true) => format!("as with --seed {seed} --random {}", drama.player().to_lowercase()),
            (_, false) => format!("as with --seed {seed} --minds"),
        });
        terminal::say(&format!("{:>6}  {title}: {example}", stories.len()));
    }
    Ok(())
}

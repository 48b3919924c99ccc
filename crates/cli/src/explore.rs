//! `footlights explore` and `merge`: many stories of one drama, in a store.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use footlights::Error;
use footlights_atlas::{Expedition, Haul, Tactic};

use crate::drama;
use crate::failure::Failure;
use crate::output::Folder;
use crate::progress::Counter;
use crate::terminal::{self, count};

#[derive(Debug, Args)]
#[command(after_help = "\
If it is interrupted, run it again: the stories that are there are kept.

Examples:
  footlights explore examples/two-dates --runs 1000 -o stories && footlights analyse stories -o report.html
  footlights explore examples/two-dates --runs 500 --player explorer -o stories
  footlights explore examples/two-dates --runs 200 --for 'greta_stays && caught' -o stories
  footlights comic stories --story 77 -o story.pdf")]
pub struct Arguments {
    /// A drama's folder
    drama: PathBuf,
    /// The folder that its stories are kept in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many stories to play
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroU64,
    /// Who plays
    #[arg(long, value_enum, default_value_t = Player::Random)]
    player: Player,
    /// Search for stories where this holds in the end: a formula, or the name or title of an ending or an action
    #[arg(long = "for", value_name = "CONDITION", conflicts_with_all = ["player", "against"])]
    towards: Option<String>,
    /// Search for stories where it does not
    #[arg(long, value_name = "CONDITION", conflicts_with = "player")]
    against: Option<String>,
    /// The role that is played [default: the drama's own choice]
    #[arg(long = "as", value_name = "ROLE")]
    role: Option<String>,
    /// The seed of the first story; each has the next
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Play only this share of the runs, such as 2/8, for `footlights merge` to join with the rest
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (u64, u64),
    /// A set file, in place of the drama's own
    #[arg(long, value_name = "FILE.toml")]
    set: Option<PathBuf>,
    /// A folder of your own actions, words and things
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Player {
    /// Takes any choice that is offered, every so often
    Random,
    /// Steers away from the sequences of sub-scenes that it has seen
    Explorer,
    /// Nobody: every role is left to its own mind
    Mind,
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  footlights merge shard-1 shard-2 shard-3 -o stories")]
pub struct Merging {
    /// Folders that `footlights explore` has made, of one drama
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder that they are added to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { output, set, seed, shard, .. } = arguments;
    let drama = drama::open(&arguments.drama, set.as_deref(), arguments.library.as_deref(), None)?;
    let search = |condition: &String, is_wanted| Tactic::Search { condition: condition.clone(), is_wanted };
    let tactic = match (&arguments.towards, &arguments.against, arguments.player) {
        (Some(condition), ..) => search(condition, true),
        (_, Some(condition), _) => search(condition, false),
        (.., Player::Random) => Tactic::Random,
        (.., Player::Explorer) => Tactic::Explorer,
        (.., Player::Mind) => Tactic::Mind,
    };
    let expedition =
        Expedition { tactic, role: arguments.role.clone(), runs: arguments.runs.get(), seed: *seed, shard: *shard };

    let _folder = Folder::make(output)?;
    let mut counter = Counter::new("Playing story");
    let haul = expedition.run(&drama, output, |done, wanted| counter.show(done, wanted));
    let spent = counter.finish();
    let haul =
        haul.map_err(
            |error| if matches!(error, Error::NoSuchRole(_)) { drama::miscast(error, &drama) } else { error.into() },
        )?;
    terminal::first_few_of(&drama.diagnostics(), &arguments.drama, set.as_deref());
    tell_of(&haul, &expedition, &spent);
    terminal::say(&format!("Next, try `footlights analyse {} -o report.html`.", terminal::typed(output)));
    Ok(())
}

pub fn merge(Merging { shards, output }: &Merging) -> Result<(), Failure> {
    let (_folder, mut added) = (Folder::make(output)?, 0);
    for shard in shards {
        added += footlights_atlas::merge(shard, output, |trouble| terminal::warn(&trouble))?;
    }
    terminal::say(&format!("Added {} to {}.", stories(added), output.display()));
    Ok(())
}

fn tell_of(Haul { stories: all, resumed, sequences, endings, sought }: &Haul, expedition: &Expedition, spent: &str) {
    let before = if *resumed > 0 { format!(", and had {resumed} from before") } else { String::new() };
    terminal::say(&format!("Played {} in {spent}{before}.", stories(all - resumed)));
    terminal::say(&format!("They have {} of sub-scenes, and end:", count(*sequences, "different sequence")));
    endings.iter().for_each(|(title, number)| terminal::say(&format!("{number:>6}  {title}")));
    if matches!(expedition.tactic, Tactic::Search { .. }) {
        let such_as = sought
            .last()
            .map_or(String::new(), |id| format!(", such as {id}. `analyse --only sought=yes` keeps to those"));
        terminal::say(&format!("{} of them are what was sought{such_as}.", sought.len()));
    }
}

fn stories(number: usize) -> String {
    format!("{number} {}", if number == 1 { "story" } else { "stories" })
}

/// From 0.
fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(own, all)| own.parse::<u64>().ok().zip(all.parse::<u32>().ok()));
    let shard = numbers.filter(|&(own, all)| (1..=all.into()).contains(&own)).map(|(own, all)| (own - 1, all.into()));
    shard.ok_or_else(|| "write it as 2/8, counting from 1".to_owned())
}

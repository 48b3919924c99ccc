//! The `export` command, which hands a production over to other tools.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use footlights::backstage::hand_over;
use footlights::{Export, FilmOptions, Markup, Production, ProseOptions, Report};

use crate::arguments::{FilmChoices, Input};
use crate::commands::{claim, format_of, produce, report};
use crate::failure::Failure;
use crate::output::{Folder, numbered};
use crate::progress::Meter;
use crate::terminal;

#[derive(Debug, Args)]
#[command(after_help = "\
Formats:
  .glb         animated glTF: skinned people, faces, props, the set and the cameras
  .otio .edl   a timeline with a clip for each shot: OpenTimelineIO, or CMX 3600
  .csv         the shot list
  .srt .vtt    subtitles
  .wav         the sound
  .png         every frame: -o frames/shot.png writes frames/shot-000001.png and on
  .gif         a looping GIF
  .html        a page that plays the film beside the script
  .json        the performance, which every command takes in place of a script
  .bml         what everyone says and does, in the Behavior Markup Language
  .fountain    what was played, as a screenplay: the script of an improvised story
  .txt .md     the story in prose, from one character's point of view

Those from .glb to .html agree with the film that is made with the same options.

Examples:
  footlights export play.fountain -o scene.glb --scene 2
  footlights export examples/first-date --seed 3 -o story.fountain
  footlights export play.fountain -o out/film.otio
  footlights export play.fountain -o story.md --as Ada
  footlights export play.fountain -o bow.gif --from 1:30 --to 1:36 --aspect 1:1")]
pub struct Arguments {
    /// The file to write; its extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where a timeline or a page is to find the film, from its own folder
    #[arg(long, value_name = "FILE.mp4", default_value = hand_over::FILM_FILE)]
    film_file: PathBuf,
    /// Tell the prose as this role sees it, and leave out what they miss [default: a drama's lead]
    #[arg(long = "as", value_name = "ROLE")]
    observer: Option<String>,
    #[command(flatten)]
    film: FilmChoices,
    #[command(flatten)]
    input: Input,
}

pub fn run(Arguments { output, film_file, observer, film, input }: &Arguments) -> Result<(), Failure> {
    let formats = [
        "json", "srt", "vtt", "bml", "fountain", "glb", "otio", "edl", "csv", "wav", "png", "gif", "html", "txt", "md",
    ];
    let export = match format_of(output, &formats)? {
        format if observer.is_some() && !["txt", "md"].contains(&format) => {
            return Err(Failure::usage("--as applies only to prose".into()).with_hint("write a .txt or .md file"));
        }
        "json" | "bml" | "fountain" if !film.passage.from.is_zero() || film.passage.to.is_some() => {
            let refusal =
                Failure::usage("--from and --to do not apply to this format, which holds whole scenes".into());
            return Err(refusal.with_hint("for one scene, give --scene N"));
        }
        "json" => return report(input, Some(output), Report::PerformanceJson),
        "bml" => return report(input, Some(output), Report::Bml),
        "fountain" => return report(input, Some(output), Report::Fountain),
        format @ ("txt" | "md") => {
            let mut options = ProseOptions::default();
            options.markup = if format == "md" { Markup::Markdown } else { Markup::Text };
            (options.observer, options.from, options.to) = (observer.clone(), film.passage.from, film.passage.to);
            return prose(input, output, &options);
        }
        "png" => return frames(input, output, &film.options()?),
        "glb" => Export::Glb,
        "otio" => Export::Otio,
        "edl" => Export::Edl,
        "csv" => Export::ShotsCsv,
        "srt" => Export::Srt,
        "vtt" => Export::Vtt,
        "wav" => Export::Wav,
        "gif" => Export::Gif,
        _ => Export::Html,
    };
    let production = produce(input)?;
    write(&production, export, input, output, film, film_file)?;
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

pub fn write(
    production: &Production,
    export: Export,
    input: &Input,
    path: &Path,
    film: &FilmChoices,
    film_file: &Path,
) -> Result<(), Failure> {
    let output = claim(path, input, production)?;
    let chosen = if export == Export::Gif { film.options_or(hand_over::usual_gif()) } else { film.options() };
    let mut options = hand_over::export_options(chosen?, film_file, |file| path.with_file_name(file).is_file());
    if export == Export::Wav {
        film.sound.apply(production, &mut options.film)?;
    }

    let mut meter = None;
    output.fill(|file| {
        production.export(export, &options, file, |progress| {
            let new = || Meter::new(options.film.frames_a_second, production.scene_count());
            meter.get_or_insert_with(new).show(progress);
            ControlFlow::Continue(())
        })
    })?;
    meter.into_iter().for_each(|meter| meter.finish(path));
    Ok(())
}

fn prose(input: &Input, path: &Path, options: &ProseOptions) -> Result<(), Failure> {
    let production = produce(input)?;
    claim(path, input, &production)?.fill(|file| production.write_prose(options, file))?;
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

fn frames(input: &Input, path: &Path, options: &FilmOptions) -> Result<(), Failure> {
    let production = produce(input)?;
    let _folder = path.parent().map(Folder::make).transpose()?;
    let (mut meter, mut written, mut count) =
        (Meter::new(options.frames_a_second, production.scene_count()), Ok(()), 0);
    let outcome = production.frames(options, |png, progress| {
        count = progress.done;
        let path = numbered(path, &format!("{count:06}"));
        written = claim(&path, input, &production).and_then(|output| output.fill(|file| Ok(file.write_all(png)?)));
        meter.show(progress);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    outcome?;
    meter.finish(&numbered(path, "*"));
    let next = numbered(path, &format!("{:06}", count + 1));
    if next.exists() {
        terminal::warn(&format!("{} and any later frames are left over from before", next.display()));
    }
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

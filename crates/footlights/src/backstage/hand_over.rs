//! What the command line and the studio must agree on, for their files to be the same.

use std::path::Path;

use crate::{
    Chart, ComicOptions, Error, ExportOptions, FilmOptions, GroundPlan, Paper, Production, ProductionOptions, Size,
};

/// The files of a package, in the order in which they are made.
pub const BOOK_FILE: &str = "prompt-book.pdf";
pub const COMIC_FILE: &str = "comic.pdf";
pub const FILM_FILE: &str = "film.mp4";
pub const PAGE_FILE: &str = "index.html";

pub fn usual_gif() -> FilmOptions {
    FilmOptions { size: Size::THUMBNAIL, frames_a_second: 12, ..FilmOptions::default() }
}

/// The comic that goes with a film: the pages of the same passage.
pub fn comic_beside(film: &FilmOptions, paper: Paper) -> ComicOptions {
    ComicOptions { from: film.from, to: film.to, threads: film.threads, paper, ..ComicOptions::default() }
}

/// A web page that is made with these links to its film, and to each file of a package that `is_beside` it.
pub fn export_options(film: FilmOptions, film_file: &Path, is_beside: impl Fn(&str) -> bool) -> ExportOptions {
    let companions =
        [("Prompt book", BOOK_FILE), ("Comic", COMIC_FILE)].into_iter().filter(|(_, file)| is_beside(file));
    let links = companions.map(|(label, file)| (label, Path::new(file))).chain([("Film", film_file)]);
    let links = links.map(|(label, file)| (label.to_owned(), file.to_owned())).collect();
    ExportOptions { film, film_file: film_file.to_owned(), links }
}

pub fn plan_file(plan: &GroundPlan) -> String {
    format!("page-{:03}-{}.svg", plan.page(), plan.number())
}

pub fn chart_file(chart: Chart) -> String {
    format!("{}.csv", chart.name())
}

/// The same play, with other options.
pub fn remount(production: Production, change: impl FnOnce(&mut ProductionOptions)) -> Result<Production, Error> {
    let mut options = production.options.clone();
    change(&mut options);
    Production::new(production.play, options)
}

pub fn is_improvised(production: &Production) -> bool {
    production.chronicle().is_some()
}

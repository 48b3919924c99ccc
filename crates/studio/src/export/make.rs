//! Writes what a docket asks for.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use footlights::backstage::Backstage;
use footlights::backstage::hand_over::{self, BOOK_FILE, COMIC_FILE, FILM_FILE, PAGE_FILE};
use footlights::{
    Book, BookOptions, Chart, Comic, ComicOptions, Error, Export, FilmOptions, Layout, Markup, Production, Progress,
    ProseOptions, Report, SheetOptions,
};

use super::bundle::Bundle;
use super::catalogue::{Binding, Making};
use super::folder::Folder;
use super::order::Docket;

pub struct Maker<'a> {
    pub docket: &'a Docket,
    pub production: &'a Production,
    pub folder: &'a Folder,
    /// It is told what is being done, with how many of how many are done if that is known. It may stop the work.
    pub progress: &'a dyn Fn(&'static str, Option<(u64, u64)>) -> ControlFlow<()>,
}

impl Maker<'_> {
    /// Gives anything about the file that the user would not expect.
    pub fn make(&self, out: &mut File) -> Result<Option<String>, Error> {
        let (production, making, order) = (self.production, self.docket.format.making, &self.docket.order);
        let mut film = self.docket.film.clone();
        if order.scene.is_none() && !matches!(making, Making::Data(Report::ReadingText | Report::ReadingJson)) {
            self.perform()?;
        }
        if making.has_sound() {
            self.begin("Finding the voices")?;
            self.docket.sound.apply(production, &mut film, |_| ControlFlow::Continue(()))?;
        }
        self.begin("Writing")?;
        match making {
            Making::Package => Bundle::write(out, |bundle| self.package(&film, bundle))?,
            Making::Film => production.film(&film, out, self.frames_of("Filming"))?,
            Making::Frames => Bundle::write(out, |bundle| self.frames(&film, bundle))?,
            Making::Cut(export) => {
                let options = hand_over::export_options(film.clone(), Path::new(&self.docket.film_file), |_| false);
                production.export(export, &options, out, self.frames_of("Writing"))?;
            }
            Making::Still => {
                let still = production.still(film.from, film.size)?;
                let picture = if order.is_clean == Some(true) { still.clean_picture() } else { still.picture() };
                out.write_all(&picture.to_png())?;
            }
            Making::Tableau => out.write_all(&production.still(film.from, film.size)?.to_glb())?,
            Making::Sheet => self.sheet(out)?,
            Making::Pages(layout, binding) => self.pages(layout, binding, out)?,
            Making::Book | Making::Sides => self.book()?.write_pdf(out)?,
            Making::Plans => Bundle::write(out, |bundle| self.plans(bundle))?,
            Making::Tables => Bundle::write(out, |bundle| self.tables(bundle))?,
            Making::Prose(markup) => self.prose(markup, out)?,
            Making::Data(report) | Making::Story(report) => production.write(report, out)?,
            Making::MeasuresText => production.measure().write_text(out)?,
            Making::MeasuresJson => production.measure().write_json(out)?,
        }
        Ok(film.voices.notice().map(|_| "the built-in voice stood in for any that are not downloaded".to_owned()))
    }

    /// They would be performed anyway, but this way it can be followed and stopped.
    fn perform(&self) -> Result<(), Error> {
        let count = self.production.scene_count();
        for scene in 0..count {
            go_on((self.progress)("Staging", Some((scene as u64, count as u64))))?;
            self.production.played(scene);
        }
        Ok(())
    }

    fn package(&self, film: &FilmOptions, bundle: &mut Bundle) -> Result<(), Error> {
        bundle.add(BOOK_FILE, |out| self.book()?.write_pdf(out))?;
        let comic = self.lay_out(&hand_over::comic_beside(film, self.docket.paper()))?;
        bundle.add(COMIC_FILE, |out| comic.write_pdf(out, self.pages_of(&comic)))?;
        // A film's index is filled in last, and a zip cannot go back.
        let mut reel = self.folder.part()?;
        self.production.film(film, reel.as_file_mut(), self.frames_of("Filming"))?;
        self.begin("Packing")?;
        reel.rewind()?;
        bundle.add(FILM_FILE, |out| Ok(io::copy(&mut reel, out).map(drop)?))?;
        let page = hand_over::export_options(film.clone(), Path::new(FILM_FILE), |_| true);
        bundle.add(PAGE_FILE, |out| self.production.export(Export::Html, &page, out, self.frames_of("Packing")))
    }

    fn frames(&self, film: &FilmOptions, bundle: &mut Bundle) -> Result<(), Error> {
        let (mut tell, mut added) = (self.frames_of("Drawing the frames"), Ok(()));
        let drawn = self.production.frames(film, |png, progress| {
            added = bundle.add(&format!("frame-{:06}.png", progress.done), |out| Ok(out.write_all(png)?));
            if added.is_ok() { tell(progress) } else { ControlFlow::Break(()) }
        });
        added.and(drawn)
    }

    fn sheet(&self, out: &mut File) -> Result<(), Error> {
        let (film, mut options) = (&self.docket.film, SheetOptions::default());
        (options.size, options.from, options.to, options.threads) = (film.size, film.from, film.to, film.threads);
        options.frames = self.docket.order.count.and_then(NonZeroUsize::new);
        self.begin("Drawing the frames")?;
        Ok(out.write_all(&self.production.sheet(&options)?.to_png())?)
    }

    fn pages(&self, layout: Layout, binding: Binding, out: &mut File) -> Result<(), Error> {
        let (order, mut options) =
            (&self.docket.order, hand_over::comic_beside(&self.docket.film, self.docket.paper()));
        (options.layout, options.observer) = (layout, order.role.clone());
        options.resolution = order.resolution.unwrap_or(options.resolution);
        let comic = self.lay_out(&options)?;
        let mut tell = self.pages_of(&comic);
        match binding {
            Binding::Pdf => comic.write_pdf(out, tell),
            Binding::Cbz => comic.write_cbz(out, tell),
            Binding::Loose => Bundle::write(out, |bundle| {
                let mut added = Ok(());
                let drawn = comic.for_each_png(|number, png| {
                    added = bundle.add(&format!("page-{number:03}.png"), |out| Ok(out.write_all(&png)?));
                    if added.is_ok() { tell(number) } else { ControlFlow::Break(()) }
                });
                added.and(drawn)
            }),
        }
    }

    fn lay_out(&self, options: &ComicOptions) -> Result<Comic<'_>, Error> {
        self.begin("Laying out the pages")?;
        self.production.comic(options)
    }

    fn book(&self) -> Result<Book, Error> {
        let mut options = BookOptions::default();
        (options.paper, options.role) = (self.docket.paper(), self.docket.order.role.clone());
        self.begin("Laying out the book")?;
        self.production.book(&options)
    }

    fn plans(&self, bundle: &mut Bundle) -> Result<(), Error> {
        self.book()?.plans().try_for_each(|plan| bundle.add(&hand_over::plan_file(&plan), |out| plan.write_svg(out)))
    }

    fn tables(&self, bundle: &mut Bundle) -> Result<(), Error> {
        let book = self.book()?;
        Chart::ALL.iter().try_for_each(|&it| bundle.add(&hand_over::chart_file(it), |out| book.write_csv(it, out)))
    }

    fn prose(&self, markup: Markup, out: &mut File) -> Result<(), Error> {
        let (Docket { film, order, .. }, mut options) = (self.docket, ProseOptions::default());
        (options.markup, options.observer, options.from, options.to) = (markup, order.role.clone(), film.from, film.to);
        self.production.write_prose(&options, out)
    }

    fn begin(&self, work: &'static str) -> Result<(), Error> {
        go_on((self.progress)(work, None))
    }

    fn frames_of(&self, work: &'static str) -> impl FnMut(Progress) -> ControlFlow<()> {
        move |Progress { done, frames, .. }| (self.progress)(work, Some((done, frames)))
    }

    fn pages_of(&self, comic: &Comic) -> impl FnMut(usize) -> ControlFlow<()> {
        let pages = comic.pages().count() as u64;
        move |done| (self.progress)("Drawing the pages", Some((done as u64, pages)))
    }
}

fn go_on(answer: ControlFlow<()>) -> Result<(), Error> {
    answer.continue_value().ok_or(Error::Stopped)
}

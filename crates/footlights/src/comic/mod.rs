//! The comic and the storyboard.

pub(crate) mod commentary;
pub(crate) mod layout;
mod press;

use std::fmt;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::time::Duration;

use footlights_export::{Cbz, ComicPdf, jpeg, png};
use footlights_page::book::Bookmark;
use footlights_page::{Fonts, comic};
use footlights_world::Time;

use crate::production::Billed;
use crate::{Error, Paper, Production, fonts};

const RESOLUTIONS: RangeInclusive<u32> = 20..=600;
/// Of a picture under lettering that is text, and of a page whose lettering is in the picture.
const PANEL_QUALITY: u8 = 80;
const PAGE_QUALITY: u8 = 86;

/// Which comic to make. The default is all of it, on A4, at 180 pixels to the inch.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ComicOptions {
    /// The size of its pages.
    pub paper: Paper,
    /// Whether it is for a reader or for a film's crew.
    pub layout: Layout,
    /// The role whose narration and inner voice are its captions. With none, an improvised performance has its lead's,
    /// and a script has neither. A storyboard never has them.
    pub observer: Option<String>,
    /// Only these pages are written, from 1. They are as they would be in the whole. The range may run past the end.
    pub pages: RangeInclusive<usize>,
    /// Of those, only the pages that show something from this time in the production on.
    pub from: Duration,
    /// And only those that show something before this time.
    pub to: Option<Duration>,
    /// Pixels to the inch, from 20 to 600.
    pub resolution: u32,
    /// How many threads work on it. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// What is on the pages of a [`Comic`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Panels with balloons.
    #[default]
    Comic,
    /// A frame for each shot of the film, with its lens, its action, its dialogue and an overhead plan.
    Storyboard,
}

/// What a whole comic has in it, and what is wrong with its lettering.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// All of them, whichever are written.
    pub pages: usize,
    /// Or the frames of a storyboard.
    pub panels: usize,
    /// With captions.
    pub balloons: usize,
    /// Of the dialogue.
    pub words: usize,
    /// Words that are not on the page in their turn.
    pub words_missing: usize,
    /// Times that a balloon is over some part of a face.
    pub faces_covered: usize,
    /// Times that one is over another.
    pub balloons_covered: usize,
    /// Lines that are not within their balloons, and balloons that are not within their panels.
    pub overflows: usize,
    /// Pairs of balloons whose tails cross.
    pub tails_crossed: usize,
    /// Panels with no room among the faces, whose balloons are on bare paper above the picture.
    pub panels_lettered_above: usize,
}

/// A comic that has been laid out. Its pictures are drawn as it is written.
///
/// Each way of writing it tells `progress` how many pages are done, from 0, and may be stopped by it.
pub struct Comic<'a> {
    production: &'a Production,
    scenes: Vec<Billed<'a>>,
    comic: comic::Comic,
    fonts: Fonts,
    /// Indices of the pages that are written.
    chosen: Range<usize>,
    /// Pixels to the point.
    scale: f32,
    threads: Option<NonZeroUsize>,
}

impl Default for ComicOptions {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            layout: Layout::Comic,
            observer: None,
            pages: 1..=usize::MAX,
            from: Duration::ZERO,
            to: None,
            resolution: 180,
            threads: None,
        }
    }
}

impl Production {
    /// Performs every scene, and lays it out in panels and balloons.
    ///
    /// ```no_run
    /// # let play = footlights::Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
    /// # let production = footlights::Production::new(play, Default::default())?;
    /// use std::{fs::File, ops::ControlFlow};
    ///
    /// let mut options = footlights::ComicOptions::default();
    /// options.pages = 1..=2;
    /// production.comic(&options)?.write_pdf(File::create("comic.pdf")?, |_| ControlFlow::Continue(()))?;
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn comic(&self, options: &ComicOptions) -> Result<Comic<'_>, Error> {
        let (first, last) = (*options.pages.start(), *options.pages.end());
        if !RESOLUTIONS.contains(&options.resolution) {
            let (least, most) = RESOLUTIONS.into_inner();
            return Err(Error::BadOption(format!("a comic may have from {least} to {most} pixels to the inch")));
        } else if first == 0 || last < first {
            return Err(Error::BadOption("pages count from 1, and the last may not come before the first".into()));
        }
        let scenes: Vec<_> = self.running_order().collect();
        let (title, author) = (self.play.title(), self.play.author());
        let more = scenes.iter().flat_map(|(_, scene)| {
            scene.script.iter().map(|passage| &passage.text).chain(scene.episodes.iter().map(|episode| &episode.text))
        });
        let commentaries = self.commentaries(options.observer.as_deref(), &scenes)?;
        let more = more.map(String::as_str).chain(commentaries.iter().flat_map(comic::Commentary::texts));
        let fonts = fonts::for_texts(fonts::texts_of(&scenes).chain(more).chain(title).chain(author));
        let edition = comic::Edition { title, author, paper: options.paper.of_book() };
        let comic = match options.layout {
            Layout::Comic => layout::comic(edition, &scenes, &commentaries, &fonts, self.library(), options.threads),
            Layout::Storyboard => layout::storyboard(edition, &scenes, &fonts, self.library(), options.threads),
        }?;
        if first > comic.pages.len() {
            return Err(Error::BadOption(format!("there is no page {first}: the last is page {}", comic.pages.len())));
        }
        let (_, passage) = self.passage(options.from, options.to)?;
        let asked = first - 1..last.min(comic.pages.len());
        let opens_by = |time: Time| {
            let is_open = |page: &usize| comic.pages[*page].exposures().any(|it| scenes[it.scene].0 + it.time < time);
            asked.clone().rfind(is_open).unwrap_or(asked.start)
        };
        let chosen = opens_by(passage.start)..options.to.map_or(asked.end, |_| opens_by(passage.end) + 1);
        let scale = options.resolution as f32 / 72.0;
        Ok(Comic { production: self, scenes, comic, fonts, chosen, scale, threads: options.threads })
    }
}

impl Comic<'_> {
    /// The numbers of the pages that are written, from 1.
    pub fn pages(&self) -> RangeInclusive<usize> {
        self.chosen.start + 1..=self.chosen.end
    }

    /// Counts what is in it and what is wrong with it, without drawing anything.
    pub fn proof(&self) -> Proof {
        let comic::Proof {
            panels,
            balloons,
            words,
            words_missing,
            faces_covered,
            balloons_covered,
            overflows,
            tails_crossed,
            banded,
        } = self.comic.proof;
        let pages = self.comic.pages.len();
        Proof {
            pages,
            panels,
            balloons,
            words,
            words_missing,
            faces_covered,
            balloons_covered,
            overflows,
            tails_crossed,
            panels_lettered_above: banded,
        }
    }

    /// Writes a PDF whose lettering is text, with a bookmark for each scene.
    pub fn write_pdf(&self, out: impl Write, progress: impl FnMut(usize) -> ControlFlow<()>) -> Result<(), Error> {
        let mut pdf = ComicPdf::new(BufWriter::new(out), &self.fonts, self.scale)?;
        self.run_off(
            |page, develop| page.exposures().map(|exposure| jpeg(&develop(exposure), PANEL_QUALITY)).collect(),
            |number, jpegs: Vec<_>| Ok(pdf.add(&self.comic.pages[number - 1], &jpegs)?),
            progress,
        )?;
        let bookmarks = self.comic.bookmarks.iter().filter(|bookmark| self.chosen.contains(&bookmark.page));
        let bookmarks: Vec<_> =
            bookmarks.map(|it| Bookmark { page: it.page - self.chosen.start, ..it.clone() }).collect();
        let play = self.production.play();
        Ok(pdf.finish(play.title(), play.author(), &bookmarks)?)
    }

    /// Writes a zip of JPEG pages, for comic readers.
    pub fn write_cbz(&self, out: impl Write, progress: impl FnMut(usize) -> ControlFlow<()>) -> Result<(), Error> {
        let mut cbz = Cbz::new(BufWriter::new(out));
        self.run_off(
            |page, develop| jpeg(&page.print(self.scale, &self.fonts, develop), PAGE_QUALITY),
            |number, jpeg| Ok(cbz.add(number, &jpeg)?),
            progress,
        )?;
        Ok(cbz.finish(self.production.play().title(), self.production.play().author())?)
    }

    /// Gives `take` the number of each page in turn, and the bytes of a PNG file of it. It may stop the work.
    pub fn for_each_png(&self, mut take: impl FnMut(usize, Vec<u8>) -> ControlFlow<()>) -> Result<(), Error> {
        self.run_off(
            |page, develop| png(&page.print(self.scale, &self.fonts, develop)),
            |number, png| take(number, png).continue_value().ok_or(Error::Stopped),
            |_| ControlFlow::Continue(()),
        )
    }
}

impl fmt::Debug for Comic<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Comic").field("pages", &self.pages()).finish_non_exhaustive()
    }
}

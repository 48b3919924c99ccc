//! The prompt book.

use std::io::{BufWriter, Write};

use footlights_export::{csv, pdf, svg};
use footlights_page::Fonts;
use footlights_page::book::{self, Edition};

use crate::{Error, Production, fonts};

/// Which prompt book to make. The default is the whole, on A4.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct BookOptions {
    /// The size of its pages.
    pub paper: Paper,
    /// The name of a role, for that actor's sides and track in place of the whole.
    pub role: Option<String>,
}

/// A size of page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

/// One of the lists in a prompt book. Columns may be added, but none is renamed or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chart {
    /// Each role, with its initials, its scenes and its time on stage.
    Cast,
    /// When each scene starts, and how long it runs.
    RunningTimes,
    /// Who is on stage between each entrance or exit and the next.
    FrenchScenes,
    /// Where each prop is preset, who handles it and where it ends.
    Props,
    /// The light, sound and fly cues.
    Cues,
    /// Every numbered move.
    Moves,
}

/// A prompt book that has been laid out.
#[derive(Debug, Clone)]
pub struct Book {
    book: book::Book,
    fonts: Fonts,
}

/// One of the ground plans of a [`Book`], with the notes of the moves that it shows.
#[derive(Debug, Clone, Copy)]
pub struct GroundPlan<'a>(&'a book::Plate);

impl Production {
    /// Performs every scene, and lays out the script with its moves, ground plans and cues.
    ///
    /// ```
    /// # let play = footlights::Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
    /// # let production = footlights::Production::new(play, Default::default())?;
    /// use footlights::{BookOptions, Chart};
    ///
    /// let book = production.book(&BookOptions::default())?;
    /// let (mut pdf, mut props) = (Vec::new(), Vec::new());
    /// book.write_pdf(&mut pdf)?;
    /// book.write_csv(Chart::Props, &mut props)?;
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn book(&self, options: &BookOptions) -> Result<Book, Error> {
        let (scenes, role) = (self.running_order().collect::<Vec<_>>(), options.role.as_deref());
        let mut company = scenes.iter().flat_map(|(_, scene)| &scene.company);
        if let Some(role) = role.filter(|role| !company.any(|person| person.is_billed_as(role))) {
            return Err(Error::NoSuchRole(role.to_owned()));
        }
        let paper = options.paper.of_book();
        let (title, author) = (self.play.title(), self.play.author());
        let written = scenes.iter().flat_map(|(_, scene)| {
            let things = scene.set.things.iter().map(|thing| &thing.name);
            let places =
                scene.set.marks.iter().map(|mark| &mark.name).chain(scene.set.levels.iter().map(|it| &it.name));
            scene.script.iter().map(|passage| &passage.text).chain(things).chain(places).map(String::as_str)
        });
        let fonts = fonts::for_texts(fonts::texts_of(&scenes).chain(written).chain(title).chain(author));
        let book = book::book(Edition { title, author, paper, role }, &scenes, &fonts, self.library());
        Ok(Book { book, fonts })
    }
}

impl Paper {
    pub(crate) fn of_book(self) -> book::Paper {
        match self {
            Self::A4 => book::Paper::A4,
            Self::Letter => book::Paper::Letter,
        }
    }
}

impl Chart {
    /// Every one that there is.
    pub const ALL: &[Self] =
        &[Self::Cast, Self::RunningTimes, Self::FrenchScenes, Self::Props, Self::Cues, Self::Moves];

    /// What its file is called, without the extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cast => "cast",
            Self::RunningTimes => "running-times",
            Self::FrenchScenes => "french-scenes",
            Self::Props => "props",
            Self::Cues => "cues",
            Self::Moves => "moves",
        }
    }
}

impl Book {
    /// How many pages it has.
    pub fn page_count(&self) -> usize {
        self.book.pages.len()
    }

    /// Writes the whole of it.
    pub fn write_pdf(&self, mut out: impl Write) -> Result<(), Error> {
        Ok(out.write_all(&pdf(&self.book, &self.fonts)?)?)
    }

    /// Writes one of its lists.
    pub fn write_csv(&self, chart: Chart, out: impl Write) -> Result<(), Error> {
        let (charts, mut out) = (&self.book.charts, BufWriter::new(out));
        let table = match chart {
            Chart::Cast => &charts.cast,
            Chart::RunningTimes => &charts.running_times,
            Chart::FrenchScenes => &charts.french_scenes,
            Chart::Props => &charts.props,
            Chart::Cues => &charts.cues,
            Chart::Moves => &charts.moves,
        };
        csv(table, &mut out)?;
        Ok(out.flush()?)
    }

    /// Its ground plans, in order.
    pub fn plans(&self) -> impl ExactSizeIterator<Item = GroundPlan<'_>> {
        self.book.plates.iter().map(GroundPlan)
    }
}

impl GroundPlan<'_> {
    /// The page that it is on, from 1.
    pub fn page(&self) -> usize {
        self.0.place.0
    }

    /// Which of that page's plans it is, from 1.
    pub fn number(&self) -> usize {
        self.0.place.1 + 1
    }

    /// Writes it by itself, at the scale that it states.
    pub fn write_svg(&self, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        svg(&self.0.drawing, &self.0.title, &mut out)?;
        Ok(out.flush()?)
    }
}

//! The prompt book: the script on each left-hand page, and facing it the moves, in notes and on ground plans.
//!
//! Each scene is marked up (`notes`, `calls`, `french`), set in `rows` and cut into `spreads`. Only then, with every
//! page number known, is anything drawn.

mod calls;
mod cast;
mod charts;
mod french;
mod front;
mod groups;
mod key;
mod libretto;
mod notation;
mod notes;
mod notes_page;
mod pages;
mod props;
mod rows;
mod script_page;
mod sides;
mod spreads;
mod table;
mod text;

use footlights_library::Library;
use footlights_world::{PersonId, PlayedScene, Time, Tracks, same_name};

use self::calls::{Call, Series};
use self::cast::Cast;
pub use self::charts::Charts;
use self::french::FrenchScene;
pub use self::libretto::{Libretto, Phrase, TimedPassage};
use self::notes::Note;
use self::pages::Pages;
pub use self::pages::Paper;
use self::spreads::Spread;
pub use self::table::Table;
use self::text::Script;
use crate::drawing::Drawing;
use crate::fonts::Fonts;

/// Which book to make.
#[derive(Debug, Clone, Copy)]
pub struct Edition<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub paper: Paper,
    /// The name of a role, for that actor's sides in place of the whole.
    pub role: Option<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Book {
    pub title: String,
    pub author: Option<String>,
    /// The first is a right-hand page.
    pub pages: Vec<Drawing>,
    pub bookmarks: Vec<Bookmark>,
    /// Every ground plan in it, in order.
    pub plates: Vec<Plate>,
    pub charts: Charts,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bookmark {
    pub title: String,
    /// An index into the pages.
    pub page: usize,
    pub within: Vec<Bookmark>,
}

/// A ground plan with its notes, to be shown by itself.
#[derive(Debug, Clone)]
pub struct Plate {
    pub title: String,
    /// The page that it is on, from 1, and which of that page's plans it is, from 0.
    pub place: (usize, usize),
    pub drawing: Drawing,
}

/// What every page is made with.
struct Press<'a> {
    edition: Edition<'a>,
    fonts: &'a Fonts,
    library: &'a Library,
    cast: Cast<'a>,
}

/// A scene with all that a stage manager would write on it.
struct Marked<'a> {
    opens: Time,
    scene: &'a PlayedScene,
    tracks: Tracks<'a>,
    script: Script,
    notes: Vec<Note>,
    /// For each person, which of the notes are theirs.
    notes_of: Vec<Vec<usize>>,
    calls: Vec<Call<'a>>,
    french: Vec<FrenchScene>,
    /// The one whose sides these are.
    reader: Option<PersonId>,
    /// The number of its first page.
    first_page: usize,
}

/// Lays out the book of `scenes`, which come with the times at which they open.
pub fn book(edition: Edition, scenes: &[(Time, &PlayedScene)], fonts: &Fonts, library: &Library) -> Book {
    let press = Press { edition, fonts, library, cast: Cast::of(scenes) };
    let mut series = Series::default();
    let marked =
        scenes.iter().filter_map(|&(opens, scene)| Marked::new(opens, scene, edition.role, &mut series, library));
    let mut marked: Vec<_> = marked.collect();
    let spreads: Vec<Vec<Spread>> = marked.iter_mut().map(|scene| press.spreads(scene)).collect();

    let length = marked.iter().fold(Time::ZERO, |length, marked| length + marked.scene.length);
    // The front lists page numbers, but how long it is does not depend on what they are.
    let mut next_page = press.front(&press.charts(&marked), length).count() + 1;
    for (scene, spreads) in marked.iter_mut().zip(&spreads) {
        scene.first_page = next_page;
        next_page += 2 * spreads.len();
    }
    let charts = press.charts(&marked);
    let (mut pages, mut plates) = (press.front(&charts, length), Vec::new());
    for (scene, spreads) in marked.iter().zip(&spreads) {
        pages.bookmarks.push(scene.bookmark());
        for spread in spreads {
            press.script_page(scene, spread, &mut pages);
            plates.extend(press.notes_page(scene, spread, &mut pages));
        }
    }
    press.back(&marked, &charts, &mut pages);
    let Pages { done: pages, bookmarks, .. } = pages.finished();
    Book { title: press.title(), author: edition.author.map(str::to_owned), pages, bookmarks, plates, charts }
}

impl Press<'_> {
    /// What the book is: "Prompt book", or "Sides for ADA".
    fn kind(&self) -> String {
        let named = self.edition.role.and_then(|role| self.cast.names.iter().find(|name| same_name(name, role)));
        named.map_or("Prompt book".to_owned(), |name| format!("Sides for {name}"))
    }

    fn title(&self) -> String {
        self.edition.title.map_or(self.kind(), |title| format!("{title} · {}", self.kind()))
    }
}

impl<'a> Marked<'a> {
    /// `None` for a scene that `role` is not in.
    fn new(
        opens: Time,
        scene: &'a PlayedScene,
        role: Option<&str>,
        series: &mut Series,
        library: &Library,
    ) -> Option<Self> {
        let script = Script::of(scene);
        // Cues are numbered even in a scene that is left out, so that sides agree with the book.
        let calls = series.calls(scene, &script);
        let reader = match role {
            Some(role) => Some(PersonId(scene.company.iter().position(|person| person.is_billed_as(role))?)),
            None => None,
        };
        let tracks = Tracks::new(scene);
        let notes = notes::notes(&tracks, &script, library);
        let mut notes_of = vec![Vec::new(); scene.company.len()];
        for (at, note) in notes.iter().enumerate() {
            note.parts.iter().for_each(|part| notes_of[part.who.0].push(at));
        }
        let french = french::french_scenes(scene, &script, &notes);
        Some(Self { opens, scene, tracks, script, notes, notes_of, calls, french, reader, first_page: 0 })
    }

    /// The number of the script's page in one of the scene's spreads.
    fn page(&self, spread: usize) -> usize {
        self.first_page + 2 * spread
    }

    /// Whether a note belongs in this book.
    fn shows(&self, note: &Note) -> bool {
        self.reader.is_none_or(|reader| note.is_for(reader))
    }

    /// A member of a group goes by its name.
    fn name(&self, who: PersonId) -> &'a str {
        self.scene.company[who.0].billing()
    }

    /// Its number and its heading.
    fn title(&self) -> String {
        let (number, heading) = (self.scene.number, self.scene.heading.trim());
        if heading.is_empty() { format!("Scene {number}") } else { format!("{number} · {heading}") }
    }

    fn bookmark(&self) -> Bookmark {
        const MOST_NAMES: usize = 6;
        let french = self.french.iter().filter(|_| self.french.len() > 1 && self.reader.is_none()).map(|french| {
            let names: Vec<_> = french.people.keys().take(MOST_NAMES).map(|&who| self.name(who)).collect();
            let more = if french.people.len() > MOST_NAMES { " and others" } else { "" };
            let title = format!("{} · {}{more}", french.label, names.join(", "));
            Bookmark { title, page: self.page(french.spread) - 1, within: Vec::new() }
        });
        Bookmark { title: self.title(), page: self.first_page - 1, within: french.collect() }
    }
}

/// To the second: "1:05", "2:03:09".
fn clock(time: Time) -> String {
    let seconds = f64::from(time).round() as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

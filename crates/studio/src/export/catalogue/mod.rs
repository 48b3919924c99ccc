//! What can be exported, and the settings that each thing takes.

mod wares;

use footlights::backstage::hand_over;
use footlights::{Export, FilmOptions, Layout, Markup, Report, SheetOptions};
use serde::Serialize;
use ts_rs::TS;
pub use wares::GROUPS;

use crate::Refusal;

pub struct Ware {
    pub title: &'static str,
    pub about: &'static str,
    /// The first is the usual one.
    pub formats: &'static [Format],
}

#[derive(Debug)]
pub struct Format {
    /// It is unlike any other's, and the name of its file ends with it.
    pub name: &'static str,
    pub label: &'static str,
    pub making: Making,
    /// What makes the same at the command line. `FILE` stands for the file, and `DIR` for that without its extension.
    pub command: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Making {
    Package,
    Film,
    Frames,
    /// Something that agrees with the film to the frame.
    Cut(Export),
    Still,
    /// A still in three dimensions.
    Tableau,
    Sheet,
    Pages(Layout, Binding),
    Book,
    Sides,
    Plans,
    Tables,
    Prose(Markup),
    Data(Report),
    /// Only an improvised play has one.
    Story(Report),
    MeasuresText,
    MeasuresJson,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Binding {
    Pdf,
    Cbz,
    Loose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ExportSetting")]
pub enum Setting {
    /// It may be of one scene.
    Scene,
    /// It may be of a part of one.
    Stretch,
    /// It must be of one moment.
    Moment,
    /// It must be for one role.
    Role,
    /// It may be as one role sees things.
    Observer,
    Size,
    Shape,
    Rate,
    Count,
    Style,
    Paper,
    Resolution,
    Cards,
    Clean,
    Silent,
}

impl Format {
    pub fn named(name: &str) -> Result<(&'static Ware, &'static Self), Refusal> {
        let mut wares = GROUPS.iter().flat_map(|(_, wares)| *wares);
        let found = wares.find_map(|ware| Some((ware, ware.formats.iter().find(|format| format.name == name)?)));
        found.ok_or_else(|| Refusal::new(format!("nothing is exported as {name}")))
    }
}

impl Making {
    pub fn settings(self) -> &'static [Setting] {
        use Setting::*;
        match self {
            Self::Package => &[Scene, Stretch, Size, Shape, Rate, Style, Paper, Cards, Silent],
            Self::Film => &[Scene, Stretch, Size, Shape, Rate, Style, Cards, Silent],
            Self::Frames | Self::Cut(Export::Gif) => &[Scene, Stretch, Size, Shape, Rate, Style, Cards],
            Self::Cut(Export::Glb) => &[Scene, Stretch, Shape, Rate, Style],
            Self::Cut(Export::Otio | Export::Edl | Export::ShotsCsv) => {
                &[Scene, Stretch, Size, Shape, Rate, Style, Cards]
            }
            Self::Cut(_) => &[Scene, Stretch, Cards],
            Self::Still => &[Moment, Size, Shape, Style, Clean],
            Self::Tableau => &[Moment, Shape, Style],
            Self::Sheet => &[Scene, Stretch, Count, Size, Shape, Style],
            Self::Pages(Layout::Storyboard, _) => &[Scene, Paper, Resolution, Style],
            Self::Pages(..) => &[Scene, Paper, Resolution, Observer],
            Self::Book | Self::Plans => &[Scene, Paper],
            Self::Sides => &[Scene, Role, Paper],
            Self::Prose(_) => &[Scene, Stretch, Observer],
            Self::Data(Report::ShotsText | Report::ShotsJson | Report::ShotAuditText | Report::ShotAuditJson) => {
                &[Scene, Style]
            }
            Self::Tables | Self::Data(_) | Self::MeasuresText | Self::MeasuresJson => &[Scene],
            Self::Story(_) => &[],
        }
    }

    /// The size and rate of its pictures, unless others are asked for.
    pub fn usual_film(self) -> FilmOptions {
        let mut film = if self == Self::Cut(Export::Gif) { hand_over::usual_gif() } else { FilmOptions::default() };
        if self == Self::Sheet {
            film.size = SheetOptions::default().size;
        }
        film
    }

    /// Whether a whole play would make more of it than anyone is likely to want.
    pub fn is_bulky(self) -> bool {
        matches!(self, Self::Frames | Self::Cut(Export::Gif | Export::Glb))
    }

    pub fn has_sound(self) -> bool {
        matches!(self, Self::Package | Self::Film | Self::Cut(Export::Wav))
    }

    /// Whether it names a film that is to be found beside it.
    pub fn points_to_film(self) -> bool {
        matches!(self, Self::Cut(Export::Html | Export::Otio | Export::Edl))
    }
}

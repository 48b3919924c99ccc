//! The conventions of the comic page: sorts of panel, the tiers that they are set in, and styles of balloon.

use serde::Deserialize;

use crate::Colour;

/// What a sort of moment asks of the page.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Panel {
    /// The director's situations that it shows.
    #[serde(default)]
    pub situations: Vec<String>,
    /// The feelings of a speaker that call for it.
    #[serde(default)]
    pub feelings: Vec<String>,
    /// From 0 to 1: a moment that is less intense than this does not get one.
    #[serde(default)]
    pub least: f32,
    /// It is shown even where the script does not ask for it.
    #[serde(default)]
    pub unbidden: bool,
    /// How many other panels must come between two of them.
    #[serde(default)]
    pub rest: usize,
    /// The share of a page that it would like. Many words add to it.
    pub area: f32,
    /// The width that it would like, over its height.
    pub aspect: f32,
    /// How much that shape matters, where 1 is as much as its area.
    pub firmness: f32,
    /// A size of shot that it insists on.
    pub size: Option<String>,
    /// The gutters at its sides lean.
    #[serde(default)]
    pub slanted: bool,
    /// It may be set into the panel before it.
    #[serde(default)]
    pub inset: bool,
    /// Lines rush in from its border.
    #[serde(default)]
    pub rays: bool,
}

/// A row of panels across the page.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tier {
    /// How many panels are stacked in each of its columns, from the left.
    pub columns: Vec<usize>,
    /// One more panel is set into the last.
    #[serde(default)]
    pub inset: bool,
    /// The least and the most of a page's height that it asks for.
    pub height: [f32; 2],
    /// What counts against using it. A panel of half the area that it would like counts about 1.
    #[serde(default)]
    pub cost: f32,
}

/// A style of balloon or caption.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Balloon {
    /// The tones of voice that call for it.
    pub tones: Vec<String>,
    pub outline: Outline,
    pub tail: Tail,
    pub dashed: bool,
    pub bold: bool,
    /// In a printer's italics, which have no bold, and not a letterer's hand.
    pub italic: bool,
    pub capitals: bool,
    /// It goes in the last corner of its panel.
    pub at_foot: bool,
    /// Of its letters, in points.
    pub size: f32,
    pub paper: Colour,
    pub ink: Colour,
    /// What is put before and after the words.
    pub marks: [String; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    Oval,
    Burst,
    Cloud,
    Box,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tail {
    Point,
    Bubbles,
    None,
}

impl Tier {
    pub fn panels(&self) -> usize {
        self.columns.iter().sum::<usize>() + usize::from(self.inset)
    }
}

impl Default for Balloon {
    fn default() -> Self {
        Self {
            tones: Vec::new(),
            outline: Outline::Oval,
            tail: Tail::Point,
            dashed: false,
            bold: false,
            italic: false,
            capitals: true,
            at_foot: false,
            size: 8.0,
            paper: Colour::hex(0xffffff),
            ink: Colour::hex(0x1a1618),
            marks: Default::default(),
        }
    }
}

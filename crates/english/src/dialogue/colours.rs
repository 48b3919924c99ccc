//! The names of colours.

use footlights_library::Colour;
use footlights_library::words::Class;

use super::Prompter;

impl<'a> Prompter<'a> {
    /// The nearest that there is a word for: "dark red".
    pub(super) fn colour_name(&self, colour: Colour) -> &'a str {
        let dyes = self.library.dye.iter();
        let shades = dyes.flat_map(|(name, dye)| [dye.bright, dye.deep].map(|shade| (shade, name.as_str())));
        let unlikeness = |&(other, _): &(Colour, &str)| {
            let apart = colour.rgb() - other.rgb();
            // A lighter or darker shade is still the same colour.
            let lightness = apart.element_sum() / 3.0;
            (apart - lightness).length() * 2.5 + lightness.abs()
        };
        let nearest =
            self.colour_words().chain(shades).min_by(|one, other| unlikeness(one).total_cmp(&unlikeness(other)));
        nearest.map_or("plain", |(_, name)| name)
    }

    /// Whether a colour is one that the writer gave, as it is if it is exactly that of a word.
    pub(super) fn is_given(&self, colour: Colour) -> bool {
        self.colour_words().any(|(worded, _)| worded == colour)
    }

    /// Dark red is red, but red is not dark red.
    pub(super) fn is_coloured(&self, colour: Colour, asked: Colour) -> bool {
        let (name, asked) = (self.colour_name(colour), self.colour_name(asked));
        name == asked || hue(name) == asked
    }

    fn colour_words(&self) -> impl Iterator<Item = (Colour, &'a str)> + use<'a> {
        let groups = self.library.words.values().filter(|group| group.class == Class::Colour);
        groups.filter_map(|group| group.colour.zip(group.list.iter().next()))
    }
}

/// "Red", of "dark red".
pub(super) fn hue(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or(name)
}

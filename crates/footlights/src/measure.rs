//! How good a blocking is.

use std::io::{BufWriter, Write};

use footlights_export::report::{self, Measured};
use footlights_measure as measure;

use crate::{Error, Production};

/// The measures of a blocking, and its faults. Fields of its JSON may be added, but none is renamed or removed.
#[derive(Debug, Clone)]
pub struct Measures(pub(crate) measure::Measures);

impl Production {
    /// Performs every scene, and measures the stage picture, the sightlines and the movement.
    pub fn measure(&self) -> Measures {
        let player = self.options.player.as_ref().map(|player| player.role.as_str());
        Measures(measure::Measures::of(&self.running_order().collect::<Vec<_>>(), player))
    }
}

impl Measures {
    /// Whether nobody passes through a person or a piece of furniture, nobody jumps, and the speaker's face is hidden
    /// from over a third of the seats for less than 2% of the time.
    pub fn passes(&self) -> bool {
        self.0.passes
    }

    /// Writes them for a program.
    pub fn write_json(&self, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        report::json(&self.0, &mut out)?;
        Ok(out.flush()?)
    }

    /// Writes them for a person, in a layout that may change.
    pub fn write_text(&self, out: impl Write) -> Result<(), Error> {
        Ok(report::text(&Measured(&self.0), out)?)
    }
}

//! The blocking as a table: where everyone is, four times a second.

use std::io::{self, Write};

use footlights_measure::{Frame, Pose, Trace};
use footlights_world::{PlayedScene, Time};

use crate::csv::field;

/// Writes CSV with a row for each character at each moment. `scenes` come with the times at which they open.
pub fn trace(scenes: &[(Time, &PlayedScene)], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "time,speech,character,on_stage,x,y,facing")?;
    let (cast, frames) = Trace::sample(scenes, |_| true);
    let names: Vec<_> = cast.iter().map(|name| field(name)).collect();
    for Frame { time, speech, poses, .. } in frames {
        for Pose { who, on_stage, at, facing } in poses {
            let (time, name, on_stage, facing) = (f64::from(time), &names[who], u8::from(on_stage), facing.0 as u32);
            writeln!(out, "{time:.2},{speech},{name},{on_stage},{:.2},{:.2},{facing}", at.x, at.y)?;
        }
    }
    Ok(())
}

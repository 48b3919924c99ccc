//! Where everyone is from moment to moment: traces, their plots, and the comparison of two.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use footlights_export::report::{self, Compared};
use footlights_export::svg;
use footlights_measure::{self as measure, Frame, Pose, Trace};
use footlights_page::{Plot, plots};
use footlights_script::MAX_ROLES;
use footlights_world::{Facing, Footprint, Point, Time, name_key};

use crate::{Error, Production, SetFile, fonts, table};

/// A blocking as samples, which is all that need be known of it to compare it with another.
#[derive(Debug, Clone)]
pub struct Staging {
    trace: Trace,
    /// Whether the size of its stage is known, and not just guessed from where people go.
    is_measured: bool,
}

/// How alike two stagings are. Fields of its JSON may be added, but none is renamed or removed.
#[derive(Debug, Clone)]
pub struct Comparison {
    figures: measure::Comparison,
    traces: [Trace; 2],
}

impl Production {
    /// Performs every scene, and samples where everyone is.
    pub fn staging(&self) -> Staging {
        Staging { trace: Trace::of(&self.running_order().collect::<Vec<_>>()), is_measured: true }
    }

    pub(crate) fn write_trace_plot(&self, out: impl Write) -> std::io::Result<()> {
        let scenes: Vec<_> = self.running_order().collect();
        let traces: Vec<_> = scenes.iter().map(|&scene| Trace::of(&[scene])).collect();
        let each = scenes.iter().zip(&traces).map(|((_, scene), trace)| Plot {
            title: format!("Scene {}  {}", scene.number, scene.heading),
            scene: Some(scene),
            traces: vec![("", trace)],
        });
        let fonts = fonts::for_texts(fonts::texts_of(&scenes));
        svg(&plots(&each.collect::<Vec<_>>(), &fonts), self.play.title().unwrap_or("Trace"), out)
    }
}

impl Staging {
    /// Reads a trace in CSV, such as one that was mapped from a real production.
    ///
    /// It has the columns `time`, `character`, `x` and `y`, and may have `speech`, `on_stage` and `facing`. Its stage is
    /// as large as the set file says, or else as that of the staging that it is compared with.
    pub fn from_csv(table: &[u8], set_file: &SetFile) -> Result<Self, Error> {
        let (mut cast, mut parts, mut moments) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        table::each_row(table, "time, character, x and y", |row| {
            // A trace guards a name from being taken for a formula.
            let name = row.text("character")?.trim_start_matches('\'');
            let who = *parts.entry(name_key(name)).or_insert_with(|| {
                cast.push(name.to_owned());
                cast.len() - 1
            });
            if who == MAX_ROLES {
                return Err(Error::Unreadable(format!("a trace may have up to {MAX_ROLES} characters")));
            }
            let facing = Facing::FRONT.turned(row.number_or(0.0, "facing", -360.0..=360.0)? as f32);
            let pose =
                Pose { who, on_stage: row.number_or(1.0, "on_stage", 0.0..=1.0)? > 0.0, at: row.point()?, facing };
            let (speech, poses): &mut (usize, BTreeMap<_, _>) = moments.entry(Time::from(row.seconds()?)).or_default();
            *speech = row.number_or(0.0, "speech", 0.0..=1e7)? as usize;
            poses.insert(who, pose);
            Ok(())
        })?;
        if moments.is_empty() {
            return Err(Error::Unreadable("the trace has no rows".to_owned()));
        }
        let on_stage = moments.values().flat_map(|(_, poses)| poses.values()).filter(|pose| pose.on_stage);
        let reach = on_stage.fold(Point::ONE, |reach, pose| reach.max(pose.at.abs()));
        let size = set_file.pins.stage.width.zip(set_file.pins.stage.depth).map(Point::from);
        let floor =
            Footprint { centre: Point::ZERO, half: size.map_or(reach, |size| size / 2.0), facing: Facing::FRONT };
        let frames = moments.into_iter().scan(0, |begun, (time, (speech, poses))| {
            *begun = speech.max(*begun);
            Some(Frame { time, speech: *begun, floor, poses: poses.into_values().collect() })
        });
        Ok(Self { trace: Trace { cast, frames: frames.collect() }, is_measured: size.is_some() })
    }

    /// How nearly this does what `reference` does.
    pub fn compare(mut self, mut reference: Self) -> Comparison {
        match (self.is_measured, reference.is_measured) {
            (true, true) => {}
            (true, false) => reference.move_to_stage_of(&self),
            (false, _) => self.move_to_stage_of(&reference),
        }
        Comparison {
            figures: measure::Comparison::of(&self.trace, &reference.trace),
            traces: [self.trace, reference.trace],
        }
    }

    fn move_to_stage_of(&mut self, other: &Self) {
        let (count, theirs) = (self.trace.frames.len(), &other.trace.frames);
        for (at, frame) in self.trace.frames.iter_mut().enumerate() {
            frame.floor = theirs.get(at * theirs.len() / count).map_or(frame.floor, |theirs| theirs.floor);
        }
    }
}

impl Comparison {
    /// Writes its figures for a program.
    pub fn write_json(&self, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        report::json(&self.figures, &mut out)?;
        Ok(out.flush()?)
    }

    /// Writes them for a person, in a layout that may change.
    pub fn write_text(&self, out: impl Write) -> Result<(), Error> {
        Ok(report::text(&Compared(&self.figures), out)?)
    }

    /// Writes a plot of each character's two tracks.
    pub fn write_svg(&self, out: impl Write) -> Result<(), Error> {
        const TITLE: &str = "Two stagings";
        let ([staging, reference], mut out) = (&self.traces, BufWriter::new(out));
        let plot =
            Plot { title: TITLE.to_owned(), scene: None, traces: vec![("staging", staging), ("reference", reference)] };
        let fonts = fonts::for_texts(self.traces.iter().flat_map(|trace| &trace.cast).map(String::as_str));
        svg(&plots(&[plot], &fonts), TITLE, &mut out)?;
        Ok(out.flush()?)
    }
}

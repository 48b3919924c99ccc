//! The production as data.

use std::io::{BufWriter, Write};

use footlights_camera::shoot;
use footlights_export::report::{self, Account, Graphs, Read, Shots, Steps};
use footlights_export::{bml, fountain, performance, subtitles, svg, trace};
use footlights_page::{self as page, Cue};
use footlights_world::{Chronicle, Performance, Time};

use crate::play::Contents;
use crate::production::Billed;
use crate::{Error, Production, Size, fonts};

/// Something that a production can be written as. Fields and columns may be added, but none is renamed or removed.
/// The reports in text are for people, and their layout may change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// The cast, scenes, speeches and directions as they were understood. Nothing is performed for it.
    ReadingJson,
    /// The same, for people.
    ReadingText,
    /// Every step that the actors take, with its times and its reason.
    StepsJson,
    /// The same, for people.
    StepsText,
    /// The shots of a film of the usual shape.
    ShotsJson,
    /// The same, for people.
    ShotsText,
    /// The faults that are found by drawing those shots: faces that are hidden, jump cuts and the like.
    ShotAuditJson,
    /// The same, for people.
    ShotAuditText,
    /// Where everyone is, four times a second.
    TraceCsv,
    /// A plan for each character in each scene, of everywhere that they go.
    TraceSvg,
    /// The whole performance, which [`Play::read`](crate::Play::read) takes in place of the script.
    PerformanceJson,
    /// Subtitles and captions in SubRip.
    Srt,
    /// Subtitles and captions in WebVTT.
    Vtt,
    /// What everyone says and does, in the Behavior Markup Language 1.0.
    Bml,
    /// The animation graph of each scene: its moments, and the situations that start at each.
    GraphJson,
    /// The same, drawn.
    GraphSvg,
    /// What was played, as a Fountain screenplay that reads back with the same speeches.
    Fountain,
    /// Who decided what in an improvised story and why, what they did, how they felt, and how it ended. It is always
    /// of the whole story. A play that was not improvised gives [`Error::NotImprovised`].
    StoryJson,
    /// The decisions and the ending, for people.
    StoryText,
    /// Plots of that story over time: tension, feelings, moods, places, goals, focus and deeds.
    StorySvg,
}

impl Production {
    /// Writes `report` to `out`, which needs no buffer of its own.
    ///
    /// ```
    /// # let play = footlights::Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
    /// # let production = footlights::Production::new(play, Default::default())?;
    /// use footlights::{Play, Report};
    ///
    /// let mut saved = Vec::new();
    /// production.write(Report::PerformanceJson, &mut saved)?;
    /// assert!(Play::read(&saved)?.is_performed());
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn write(&self, report: Report, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        let scenes = || self.running_order().collect::<Vec<_>>();
        match report {
            Report::ReadingJson => report::json(&self.reading(), &mut out),
            Report::ReadingText => report::text(&self.reading(), &mut out),
            Report::StepsJson => report::json(&Steps::of(&scenes()), &mut out),
            Report::StepsText => report::text(&Steps::of(&scenes()), &mut out),
            Report::ShotsJson => report::json(&self.shots(), &mut out),
            Report::ShotsText => report::text(&self.shots(), &mut out),
            Report::ShotAuditJson => report::json(&self.audit(), &mut out),
            Report::ShotAuditText => report::text(&self.audit(), &mut out),
            Report::TraceCsv => trace(&scenes(), &mut out),
            Report::TraceSvg => self.write_trace_plot(&mut out),
            Report::GraphJson => report::json(&Graphs::of(&scenes(), self.library()), &mut out),
            Report::GraphSvg => self.write_graph(&scenes(), &mut out),
            Report::StoryJson => report::json(&self.account()?, &mut out),
            Report::StoryText => report::text(&self.account()?, &mut out),
            Report::StorySvg => self.write_story_plots(self.chronicle().ok_or(Error::NotImprovised)?, &mut out),
            Report::Fountain => fountain(&self.performance(), &mut out),
            Report::PerformanceJson => performance::save(&self.performance(), &mut out),
            Report::Srt => subtitles::srt(&cues(&scenes()), &mut out),
            Report::Vtt => subtitles::vtt(&cues(&scenes()), &mut out),
            Report::Bml => {
                bml(self.play.title(), self.running_order().map(|(_, scene)| scene), self.library(), &mut out)
            }
        }?;
        Ok(out.flush()?)
    }

    fn reading(&self) -> Read<'_> {
        match &self.play.0 {
            Contents::Script(study) => Read::of_script(&study.script, &study.understanding, self.scenes.clone()),
            Contents::Saved(saved) => {
                Read::of_performance(self.play.title(), self.play.author(), &saved.scenes[self.scenes.clone()])
            }
        }
    }

    fn write_graph(&self, scenes: &[Billed], out: impl Write) -> std::io::Result<()> {
        let directions = scenes.iter().flat_map(|(_, scene)| &scene.script).map(|passage| passage.text.as_str());
        let fonts = fonts::for_texts(fonts::texts_of(scenes).chain(directions));
        svg(&page::graphs(scenes, self.library(), &fonts), self.play.title().unwrap_or("Animation graph"), out)
    }

    fn account(&self) -> Result<Account<'_>, Error> {
        Ok(Account::of(self.play.title(), self.seed(), self.chronicle().ok_or(Error::NotImprovised)?, self.library()))
    }

    fn write_story_plots(&self, chronicle: &Chronicle, out: impl Write) -> std::io::Result<()> {
        let title = self.play.title().unwrap_or("A story");
        let fonts = fonts::for_texts(chronicle.names().chain([title]));
        svg(&page::story_plots(title, self.seed(), chronicle, self.library(), &fonts), title, out)
    }

    fn seed(&self) -> u64 {
        if let Contents::Saved(saved) = &self.play.0 { saved.seed } else { self.options.seed }
    }

    fn shots(&self) -> Shots<'_> {
        let mut shots = Shots::default();
        for (opens, scene) in self.running_order() {
            shots.add(opens, scene, shoot(scene, self.library(), Size::default().aspect()), Size::default().aspect());
        }
        shots
    }

    fn performance(&self) -> Performance {
        Performance {
            title: self.play.title().map(str::to_owned),
            author: self.play.author().map(str::to_owned),
            seed: self.seed(),
            scenes: self.running_order().map(|(_, scene)| scene.clone()).collect(),
            chronicle: self.chronicle().cloned(),
        }
    }
}

/// The subtitles and captions of `scenes`, in order of starting and in the production's time.
pub(crate) fn cues(scenes: &[Billed]) -> Vec<Cue> {
    let shift = |opens: Time, cue: Cue| Cue { start: opens + cue.start, end: opens + cue.end, ..cue };
    let cues = scenes.iter().flat_map(|&(opens, scene)| {
        page::captions(scene).into_iter().chain(page::subtitles(scene)).map(move |cue| shift(opens, cue))
    });
    let mut cues: Vec<Cue> = cues.filter(|cue| cue.start < cue.end).collect();
    cues.sort_by_key(|cue| cue.start);
    cues
}
